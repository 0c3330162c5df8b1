/* Residues as doubles, with R = 1.  Include residue.h, which describes these.
 *
 * A biased residue lies in [2^52, 2^53), where every double is an integer, and a factor holds
 * W = 1 + w/m as two doubles.  Then y * W.high rounds to an integer by itself, an FMA recovers the
 * fraction that was lost, and m times that is y w modulo m to within rounding, which adding it to
 * a biased residue removes.  That is four operations for a product, with no constant but m. */
#ifndef PMNS_SPECTRAL_RESIDUE_FMA_H
#define PMNS_SPECTRAL_RESIDUE_FMA_H

#define RESIDUE_R_BITS 0

typedef struct {
    vec m, inverse, bias;
} residue_field;

PMNS_INLINE vec residue_bias(const residue_field *field)
{
    return field->bias;
}

/* The integer nearest to a b, for |a b| < 2^50. */
PMNS_INLINE vec rounded_product(const residue_field *field, vec a, vec b)
{
    return vec_subtract(vec_fma(a, b, field->bias), field->bias);
}

/* y * high, less the integer that it rounds to: exact, and at most 1. */
PMNS_INLINE vec lost_fraction(residue y, vec high)
{
    return vec_fms(y, high, vec_multiply(y, high));
}

/* w.low is m (W - w.high).  Each term is at most 2m, and within m/2^50 of an integer. */
PMNS_INLINE vec sum_of_products(const residue_field *field, const residue *y, const factor *w,
                                int count)
{
    vec fractions = lost_fraction(y[0], w[0].high), rest = vec_multiply(y[0], w[0].low);
    EACH (i, count - 1) {
        fractions = vec_add(fractions, lost_fraction(y[i + 1], w[i + 1].high));
        rest = vec_fma(y[i + 1], w[i + 1].low, rest);
    }
    return vec_fma(fractions, field->m, rest);
}

PMNS_INLINE residue residue_add_products(const residue_field *field, residue x, const residue *y,
                                         const factor *w, int count)
{
    return vec_add(x, sum_of_products(field, y, w, count));
}

PMNS_INLINE void residue_butterfly(const residue_field *field, residue *x, residue *y,
                                   const factor *w)
{
    vec product = sum_of_products(field, y, w, 1);
    *y = vec_subtract(*x, product);
    *x = vec_add(*x, product);
}

/* Here w.low is W - w.high, so that the sum is a fraction of m and its integer part can go. */
PMNS_INLINE vec residue_centre_products(const residue_field *field, const residue *y,
                                        const factor *w, int count)
{
    vec fraction = {};
    EACH (i, count) {
        vec term = vec_fma(y[i], w[i].low, lost_fraction(y[i], w[i].high));
        fraction = i == 0 ? term : vec_add(fraction, term);
    }
    fraction = vec_subtract(fraction, vec_subtract(vec_add(fraction, field->bias), field->bias));
    return rounded_product(field, fraction, field->m);
}

PMNS_INLINE residue residue_add(residue x, residue y)
{
    return vec_add(x, y);
}

PMNS_INLINE residue residue_subtract(residue x, residue y)
{
    return vec_subtract(x, y);
}

/* a b = high + low exactly, and high/m <= 9m < 2^50, so the result is within m. */
PMNS_INLINE residue residue_product(const residue_field *field, residue a, residue b)
{
    vec high = vec_multiply(a, b), quotient = rounded_product(field, high, field->inverse);
    return vec_add(vec_fnma(quotient, field->m, high), vec_fms(a, b, high));
}

PMNS_INLINE residue residue_enlarge(const residue_field *field, residue small)
{
    return vec_add(small, field->bias);
}

PMNS_INLINE residue residue_shrink(const residue_field *field, residue biased)
{
    return vec_subtract(biased, field->bias);
}

PMNS_INLINE residue residue_from_digits(const residue_field *field, vec digits)
{
    (void)field;
    return digits;
}

static inline void residue_encode_field(uint64_t *words, const pmns_small_field *field)
{
    uint64_t middle = UINT64_C(3) << 51;
    double m = (double)(int64_t)field->m;
    words[0] = pmns_real_bits(m);
    words[1] = pmns_real_bits(pmns_pair_reciprocal((pmns_pair){m, 0}).high);
    words[2] = pmns_real_bits((double)(int64_t)(middle - pmns_small_reduce(field, middle)));
}

static inline void residue_encode_factor(uint64_t words[2], const pmns_small_field *field,
                                         uint64_t w, bool centring)
{
    pmns_u128 fraction = pmns_small_fraction(field, w);
    uint64_t high = (uint64_t)((fraction + ((pmns_u128)1 << 75)) >> 76);
    int64_t low = (int64_t)(uint64_t)((fraction - ((pmns_u128)high << 76)) >> 13);
    words[0] = pmns_real_bits(1) + high;
    words[1] = pmns_real_bits((double)low * 0x1p-115 * (centring ? 1 : (double)(int64_t)field->m));
}

#endif
