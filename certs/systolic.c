#include "certs/systolic.h"

/* A sum takes two products of blocks and part of the partial result, each below t 2^34 for
 * t = 1 + |lambda| (n - 1), and the carry of the sum before it. */
static pmns_mask sums_fit(size_t degree, int64_t lambda)
{
    const uint64_t limit = UINT64_C(1) << (PMNS_SYSTOLIC_SUM_BITS - 1);
    pmns_mask negative = pmns_ct_from_bit((uint64_t)lambda >> 63);
    uint64_t magnitude = ((uint64_t)lambda ^ negative) - negative;
    uint64_t t = 1 + magnitude * (degree - 1);
    uint64_t sum = (3 * t << 2 * PMNS_SYSTOLIC_WORD_BITS) + (limit >> PMNS_SYSTOLIC_WORD_BITS);
    return pmns_ct_less(magnitude, PMNS_SYSTOLIC_MAX_LAMBDA + 1) & pmns_ct_less(sum, limit);
}

/* Copies a number into the limbs of phi, and says whether it is below phi/2 in magnitude. */
static PMNS_NOINLINE pmns_mask narrow(pmns_limb *r, size_t phi_bits, const pmns_limb *x,
                                      size_t width)
{
    memcpy(r, x, PMNS_LIMBS(phi_bits) * sizeof *r);
    return pmns_wide_less(pmns_wide_abs(pmns_wide_load(x, width)),
                          pmns_wide_power_of_two(phi_bits - 1));
}

pmns_mask pmns_systolic_admits(const pmns_systolic_params *params, size_t words, pmns_limb *scratch)
{
    size_t n = params->degree, phi_bits = words * PMNS_SYSTOLIC_WORD_BITS;
    size_t limbs = PMNS_LIMBS(phi_bits);
    if (n < 2 || n > PMNS_EXTERNAL_MAX_DEGREE || words == 0 ||
        phi_bits > PMNS_MONTGOMERY_MAX_PHI_BITS || limbs > params->width)
        return 0;

    pmns_limb *rho = scratch, *m = scratch + limbs;
    pmns_mask fits = sums_fit(n, params->lambda);
    fits &= narrow(rho, phi_bits, params->rho, params->width);
    for (size_t k = 0; k < n; k++)
        fits &= narrow(m + k * limbs, phi_bits, params->m + k * params->width, params->width);

    pmns_montgomery_params product = {
        .external = {.degree = n, .lambda = params->lambda},
        .phi_bits = phi_bits,
        .polynomial = true,
        .rho = rho,
        .coefficients = m,
    };
    return fits & pmns_montgomery_fits_words(&product) & pmns_montgomery_is_closed(&product);
}
