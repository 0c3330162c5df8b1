#include "certs/wide.h"

#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

static pmns_mask sign_of(pmns_limb top)
{
    return pmns_ct_from_bit(top >> (PMNS_LIMB_BITS - 1));
}

pmns_wide pmns_wide_load(const pmns_limb *limbs, size_t size)
{
    pmns_wide x;
    pmns_mask sign = sign_of(limbs[size - 1]);
    for (size_t i = 0; i < PMNS_WIDE_LIMBS; i++)
        x.limbs[i] = i < size ? limbs[i] : sign;
    return x;
}

pmns_wide pmns_wide_of(__int128 x)
{
    const pmns_limb halves[] = {(pmns_limb)x, (pmns_limb)(x >> PMNS_LIMB_BITS)};
    return pmns_wide_load(halves, PMNS_COUNT(halves));
}

pmns_wide pmns_wide_power_of_two(size_t exponent)
{
    pmns_wide x = {};
    x.limbs[exponent / PMNS_LIMB_BITS] = (pmns_limb)1 << exponent % PMNS_LIMB_BITS;
    return x;
}

pmns_wide pmns_wide_add(pmns_wide a, pmns_wide b)
{
    mpn_add_n(a.limbs, a.limbs, b.limbs, PMNS_WIDE_LIMBS);
    return a;
}

pmns_wide pmns_wide_subtract(pmns_wide a, pmns_wide b)
{
    mpn_sub_n(a.limbs, a.limbs, b.limbs, PMNS_WIDE_LIMBS);
    return a;
}

pmns_wide pmns_wide_multiply(pmns_wide a, pmns_wide b)
{
    pmns_wide product = {};
    for (size_t i = 0; i < PMNS_WIDE_LIMBS; i++)
        mpn_addmul_1(product.limbs + i, a.limbs, (mp_size_t)(PMNS_WIDE_LIMBS - i), b.limbs[i]);
    return product;
}

/* These four call no other, since every number passed takes a quarter of a kilobyte of stack. */
pmns_wide pmns_wide_shift_up(pmns_wide a, size_t bits)
{
    pmns_wide product = {};
    size_t skipped = bits / PMNS_LIMB_BITS;
    mpn_addmul_1(product.limbs + skipped, a.limbs, (mp_size_t)(PMNS_WIDE_LIMBS - skipped),
                 (pmns_limb)1 << bits % PMNS_LIMB_BITS);
    return product;
}

pmns_mask pmns_wide_less(pmns_wide a, pmns_wide b)
{
    mpn_sub_n(a.limbs, a.limbs, b.limbs, PMNS_WIDE_LIMBS);
    return sign_of(a.limbs[PMNS_WIDE_LIMBS - 1]);
}

pmns_wide pmns_wide_max(pmns_wide a, pmns_wide b)
{
    mpn_sub_n(a.limbs, a.limbs, b.limbs, PMNS_WIDE_LIMBS);
    pmns_limb greater = ~a.limbs[PMNS_WIDE_LIMBS - 1] >> (PMNS_LIMB_BITS - 1);
    mpn_cnd_add_n(greater, b.limbs, b.limbs, a.limbs, PMNS_WIDE_LIMBS);
    return b;
}

pmns_wide pmns_wide_abs(pmns_wide a)
{
    pmns_limbs_negate_if(sign_of(a.limbs[PMNS_WIDE_LIMBS - 1]), a.limbs, PMNS_WIDE_LIMBS);
    return a;
}
