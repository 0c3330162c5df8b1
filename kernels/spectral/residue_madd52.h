/* Residues as the low 52 bits of a word, with R = 2^52.  Include residue.h, which describes these.
 *
 * The multiplier ignores the top 12 bits of its operands, so they are left to overflow.  Factors
 * use Shoup's method, and the product of two residues uses Montgomery's. */
#ifndef PMNS_SPECTRAL_RESIDUE_MADD52_H
#define PMNS_SPECTRAL_RESIDUE_MADD52_H

#define RESIDUE_R_BITS 52
#define LOW_52 ((UINT64_C(1) << 52) - 1)

typedef struct {
    ivec m, minus_m;
    ivec inverse;      /* 1/m modulo 2^52 */
    ivec r_squared;    /* modulo m */
    vec bias;          /* 2^52 + B, so that its low 52 bits are the bias B, near 2^51 */
    ivec small_offset; /* B - m: small residues are never negative */
    vec centre;        /* 2^52 + (m - 1)/2 */
    ivec minus_2m;
} residue_field;

PMNS_INLINE vec residue_bias(const residue_field *field)
{
    return field->bias;
}

/* w.high is floor(2^52 w/m) and w.low is w.  Each term lands in [0, 2m). */
STAGE residue residue_add_products(const residue_field *field, residue x, const residue *y,
                                   const factor *w, int count)
{
    ivec sum = (ivec)x, quotient = {};
    EACH (i, count) {
        quotient = ivec_madd_high(quotient, (ivec)y[i], (ivec)w[i].high);
        sum = ivec_madd_low(sum, (ivec)y[i], (ivec)w[i].low);
    }
    return (residue)ivec_madd_low(sum, quotient, field->minus_m);
}

STAGE void residue_butterfly(const residue_field *field, residue *x, residue *y, const factor *w)
{
    ivec first = (ivec)*x;
    *x = residue_add_products(field, *x, y, w, 1);
    *y = (residue)ivec_subtract(ivec_add(first, first), (ivec)*x);
}

/* y[0] first + y[1] second, with no bias and within 2m, as one product of a butterfly is. */
STAGE residue residue_two_products(const residue_field *field, const residue *y,
                                   const factor *first, const factor *second)
{
    return residue_add_products(field, (residue)field->minus_2m, y, (factor[]){*first, *second}, 2);
}

/* Here w is the first 104 bits of w/m.  The fraction wraps modulo 1 for free, and starts at 1/2 so
 * that m times it is half an integer: truncating that forgives the 2^-51 that each term loses. */
STAGE vec residue_centre_products(const residue_field *field, const residue *y, const factor *w,
                                  int count)
{
    ivec coarse = ivec_all(UINT64_C(1) << 51), fine = {};
    EACH (i, count) {
        coarse = ivec_madd_low(coarse, (ivec)y[i], (ivec)w[i].high);
        fine = ivec_madd_high(fine, (ivec)y[i], (ivec)w[i].low);
    }
    ivec shifted = ivec_madd_high((ivec)vec_all(0x1p52), ivec_add(coarse, fine), field->m);
    return vec_subtract((vec)shifted, field->centre);
}

PMNS_INLINE residue residue_add(residue x, residue y)
{
    return (residue)ivec_add((ivec)x, (ivec)y);
}

PMNS_INLINE residue residue_subtract(residue x, residue y)
{
    return (residue)ivec_subtract((ivec)x, (ivec)y);
}

/* a b / 2^52 < m because 16m < 2^52, so the result is in (0, 2m). */
STAGE residue residue_product(const residue_field *field, residue a, residue b)
{
    ivec zero = {}, low = ivec_madd_low(zero, (ivec)a, (ivec)b);
    ivec multiple = ivec_madd_high(zero, ivec_madd_low(zero, low, field->inverse), field->m);
    return (residue)ivec_subtract(ivec_madd_high(field->m, (ivec)a, (ivec)b), multiple);
}

PMNS_INLINE residue residue_enlarge(const residue_field *field, residue small)
{
    return (residue)ivec_add((ivec)small, field->small_offset);
}

PMNS_INLINE residue residue_shrink(const residue_field *field, residue biased)
{
    return (residue)ivec_subtract((ivec)biased, field->small_offset);
}

PMNS_INLINE residue residue_from_digits(const residue_field *field, vec digits)
{
    return residue_product(field, residue_shrink(field, vec_add(digits, field->bias)),
                           (residue)field->r_squared);
}

static inline void residue_encode_field(uint64_t *words, const pmns_small_field *field)
{
    uint64_t middle = UINT64_C(1) << 51, bias = middle - pmns_small_reduce(field, middle);
    uint64_t r = pmns_small_reduce(field, LOW_52 + 1);
    words[0] = field->m;
    words[1] = 0 - field->m;
    words[2] = (uint64_t)field->inverse;
    words[3] = pmns_small_multiply(field, r, r);
    words[4] = pmns_real_bits(0x1p52) + bias;
    words[5] = bias - field->m;
    words[6] = pmns_real_bits(0x1p52) + field->m / 2;
    words[7] = 0 - 2 * field->m;
}

static inline void residue_encode_factor(uint64_t words[2], const pmns_small_field *field,
                                         uint64_t w, bool centring)
{
    pmns_u128 fraction = pmns_small_fraction(field, w);
    words[0] = (uint64_t)(fraction >> 76);
    words[1] = centring ? (uint64_t)(fraction >> 24) & LOW_52 : w;
}

#endif
