/* The curves' kernel on a chosen nonce or scalar, and a leak planted beside it. */
#include "bench/timing/cases.h"
#include "kernels/curves/group.h"

static const pmns_curve *curve;
static pmns_limb private_key[PMNS_CURVE_MAX_LIMBS];
static pmns_limb secret[PMNS_CURVE_MAX_LIMBS + PMNS_CURVE_SEED_EXTRA_LIMBS];

static void open_curve(const char *name, pmns_isa isa)
{
    curve = pmns_curve_find(name, isa);
    bench_require(curve != NULL, "find the curve");
    timing_draw_number(private_key, curve->order.bits - 1, 0);
}

/* The fixed secret is 1: a short nonce is what attacks on ECDSA look for. */
static double draw_secret(pmns_mask is_fixed)
{
    for (size_t i = 0; i < PMNS_COUNT(secret); i++)
        secret[i] = pmns_ct_select(is_fixed, i == 0, timing_random());
    return 0;
}

static bool sign(void)
{
    static const unsigned char digest[32] = {1};
    pmns_signature signature;
    pmns_number seed = {secret, (curve->size + PMNS_CURVE_SEED_EXTRA_LIMBS) * PMNS_LIMB_BITS};
    return pmns_ecdsa_sign(curve, &signature, private_key, (pmns_digest){digest, sizeof digest},
                           seed) == PMNS_CURVE_OK;
}

static bool multiply_base(void)
{
    pmns_point point;
    return pmns_curve_multiply_base(curve, &point, secret) == PMNS_CURVE_OK;
}

/* One bit of the nonce decides whether one more product is taken. */
static bool sign_with_leak(void)
{
    pmns_limb scratch[PMNS_CURVE_SCRATCH], product[PMNS_CURVE_MAX_LIMBS];
    if (secret[0] & 2)
        pmns_mont_multiply(&curve->group->order, product, private_key, private_key, scratch);
    return sign();
}

const timing_case timing_ecdsa_nonce = {"ecdsa-nonce", NULL, open_curve, draw_secret, sign};
const timing_case timing_ec_scalar = {"ec-scalar", NULL, open_curve, draw_secret, multiply_base};
const timing_case timing_planted = {"planted", NULL, open_curve, draw_secret, sign_with_leak};
