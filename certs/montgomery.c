#include "certs/montgomery.h"

#include "certs/column.h"
#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

static pmns_wide load(const pmns_montgomery_params *params, const pmns_limb *numbers, size_t index)
{
    size_t width = PMNS_LIMBS(params->phi_bits);
    return pmns_wide_load(numbers + index * width, width);
}

/* A row of M's matrix is X^row M, whose terms from X^n up fold once by X^n = alpha X + lambda. */
static pmns_wide entry(const pmns_montgomery_params *params, size_t row, size_t column)
{
    const pmns_external *e = &params->external;
    const pmns_limb *m = params->coefficients;
    if (!params->polynomial)
        return load(params, m, row * e->degree + column);

    size_t folded = e->degree + column - row;
    pmns_wide x = load(params, m, column >= row ? column - row : folded), term = x;
    if (column < row) {
        pmns_mask negative = pmns_ct_from_bit((uint64_t)e->lambda >> 63);
        memset(&x, 0, sizeof x);
        mpn_addmul_1(x.limbs, term.limbs, PMNS_WIDE_LIMBS, (e->lambda ^ negative) - negative);
        pmns_limbs_negate_if(negative, x.limbs, PMNS_WIDE_LIMBS);
    }
    if (e->alpha && column >= 1 && column <= row) {
        term = load(params, m, folded - 1);
        mpn_add_n(x.limbs, x.limbs, term.limbs, PMNS_WIDE_LIMBS);
    }
    return x;
}

static pmns_mask bit_of(const uint64_t *row, size_t column)
{
    return pmns_ct_from_bit(row[column / PMNS_LIMB_BITS] >> column % PMNS_LIMB_BITS & 1);
}

static void add_row_if(pmns_mask mask, uint64_t *row, const uint64_t *other, size_t words)
{
    for (size_t i = 0; i < words; i++)
        row[i] ^= mask & other[i];
}

/* Gaussian elimination modulo 2.  A pivot that is missing is fetched by adding a later row. */
pmns_mask pmns_montgomery_is_invertible(const pmns_montgomery_params *params, uint64_t *scratch)
{
    size_t n = params->external.degree, words = PMNS_LIMBS(n);
    memset(scratch, 0, PMNS_MONTGOMERY_SCRATCH(n) * sizeof *scratch);
    for (size_t i = 0; i < n; i++)
        for (size_t k = 0; k < n; k++)
            scratch[i * words + k / PMNS_LIMB_BITS] |= (entry(params, i, k).limbs[0] & 1)
                                                       << k % PMNS_LIMB_BITS;

    pmns_mask invertible = ~(pmns_mask)0;
    for (size_t k = 0; k < n; k++) {
        uint64_t *pivot = scratch + k * words;
        for (size_t i = k + 1; i < n; i++) {
            uint64_t *row = scratch + i * words;
            add_row_if(~bit_of(pivot, k), pivot, row, words);
            add_row_if(bit_of(row, k), row, pivot, words);
        }
        invertible &= bit_of(pivot, k);
    }
    return invertible;
}

/* These three keep apart, since each number passed takes stack for as long as its caller runs. */
static PMNS_NOINLINE void sum_column(pmns_column *column, const pmns_montgomery_params *params,
                                     size_t k)
{
    memset(column, 0, sizeof *column);
    for (size_t i = 0; i < params->external.degree; i++)
        pmns_column_add(column, entry(params, i, k));
}

/* A coefficient of q L is at most phi/2 times the greatest of what this offers. */
static PMNS_NOINLINE void raise_twice_reach(pmns_wide *worst, const pmns_column *column,
                                            bool signed_quotient)
{
    *worst =
        pmns_wide_max(*worst, signed_quotient ? column->norm : pmns_column_twice_one_sided(column));
}

static PMNS_NOINLINE pmns_mask reduces_below_rho(const pmns_montgomery_params *params,
                                                 const pmns_wide *twice_reach)
{
    pmns_wide rho = load(params, params->rho, 0);
    pmns_wide sum = pmns_product_bound(&params->external, rho);
    pmns_wide multiple = pmns_wide_shift_up(*twice_reach, params->phi_bits - 1);
    mpn_add_n(sum.limbs, sum.limbs, multiple.limbs, PMNS_WIDE_LIMBS);
    return pmns_wide_less(sum, pmns_wide_shift_up(rho, params->phi_bits));
}

pmns_mask pmns_montgomery_is_closed(const pmns_montgomery_params *params)
{
    pmns_wide twice_reach = {};
    pmns_column column;
    for (size_t k = 0; k < params->external.degree; k++) {
        sum_column(&column, params, k);
        raise_twice_reach(&twice_reach, &column, params->signed_quotient);
    }
    return reduces_below_rho(params, &twice_reach);
}

pmns_mask pmns_montgomery_fits_words(const pmns_montgomery_params *params)
{
    return pmns_wide_less(pmns_operand_bound(&params->external, load(params, params->rho, 0)),
                          pmns_wide_power_of_two(params->phi_bits - 1));
}
