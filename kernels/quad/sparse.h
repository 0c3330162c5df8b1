/* Reduction by M = X^stride - radix, in linear time: each coefficient hands its multiples of the
 * radix to the one `stride` places up, and all do so at once. */
#ifndef PMNS_QUAD_SPARSE_H
#define PMNS_QUAD_SPARSE_H

#include "kernels/quad/convolve.h"

/* sum + x times the coefficients at `times`, where NULL stands for a sum of zero. */
STAGE vec add_multiple(const vec *sum, vec x, const double *times)
{
    vec multiplier = by_coefficient(times[0], times[PER_VECTOR - 1]);
    return sum == NULL ? vec_multiply(x, multiplier) : vec_fma(x, multiplier, *sum);
}

/* Adds the coefficients from the degree up back in, modulo E.  Those past `count` are bare carries.
 * Latency is the limit, so the highest, which are ready first, get their own sum. */
STAGE void fold(const pmns_quad_params *params, vec *rest, const vec *carries, int count)
{
    int n = params->degree, excess = count + params->stride - n;
    vec early[MAX_VECTORS], first_excess = {};
    bool started[MAX_VECTORS] = {};
    if (count > n) /* it may share a vector with the last coefficient */
        first_excess = coefficient(rest, n);
    clear_padding(rest, n);
    for (int j = excess; j-- > 0;) {
        vec x = first_excess;
        if (n + j >= count)
            x = coefficient(carries, n + j - params->stride);
        else if (j > 0)
            x = coefficient(rest, n + j);
        PMNS_ROLLED
        for (int v = 0; v < VECTORS(n); v++) {
            const double *times = &params->folds[j][PER_VECTOR * v];
            if (times[0] == 0 && times[PER_VECTOR - 1] == 0)
                continue;
            if (j < 2 * PER_VECTOR) {
                rest[v] = add_multiple(&rest[v], x, times);
            } else {
                early[v] = add_multiple(started[v] ? &early[v] : NULL, x, times);
                started[v] = true;
            }
        }
    }
    PMNS_ROLLED
    for (int v = 0; v < VECTORS(n); v++)
        rest[v] = started[v] ? vec_add(rest[v], early[v]) : rest[v];
}

/* rest += X^stride carries, as far as the `count` coefficients of both reach. */
STAGE void add_carries(const pmns_quad_params *params, vec *rest, const vec *carries, int count)
{
    for (int v = 0; v < VECTORS(count); v++) {
        int from = PER_VECTOR * v - params->stride;
        if (overlaps(from, count))
            rest[v] = vec_add(rest[v], window(carries, NULL, count, from));
    }
}

/* Turns the biased part of a product into a count of radixes. */
static inline vec first_carry(const pmns_quad_params *params, vec biased)
{
    return vec_fms(biased, vec_all(params->over_radix),
                   vec_all(ROUNDER * params->split * params->over_radix));
}

/* Takes radixes out of x, to leave it within half of one, and returns their count. */
static inline vec second_carry(const pmns_quad_params *params, vec *x)
{
    vec rounded = vec_fma(*x, vec_all(params->over_radix), vec_all(ROUNDER));
    vec carry = vec_subtract(rounded, vec_all(ROUNDER));
    *x = vec_fnma(carry, vec_all(params->radix), *x);
    return carry;
}

/* r = a b.  The first round of carries comes with the split product, and leaves coefficients below
 * 2^53; the second brings them to about half the radix. */
STAGE void sparse_multiply(const pmns_quad_params *params, vec *r, const vec *a, factor b)
{
    vec carries[MAX_COLUMN_VECTORS] = {}, rest[MAX_COLUMN_VECTORS] = {};
    exact_product(carries, rest, a, b, params->split, whole(b));
    for (int v = 0; v < VECTORS(b.columns); v++)
        carries[v] = first_carry(params, carries[v]);
    add_carries(params, rest, carries, b.columns);
    fold(params, rest, carries, b.columns);

    for (int v = 0; v < VECTORS(b.degree); v++) {
        r[v] = rest[v];
        carries[v] = second_carry(params, &r[v]);
    }
    add_carries(params, r, carries, b.degree);
    fold(params, r, carries, b.degree);
}

#endif
