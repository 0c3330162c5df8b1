/* Montgomery's reduction by any short M: r = (a b + q M) / phi, with q = -a b / M modulo phi.
 * That is an integer of under 50 bits, so an approximate sum rounds to it. */
#ifndef PMNS_QUAD_DENSE_H
#define PMNS_QUAD_DENSE_H

#include "kernels/quad/convolve.h"

/* find_quotient() sets `sum` to about a b, and finds q within phi / 2. */
#if PMNS_MADD52

static inline void find_quotient(const pmns_quad_params *params, vec *sum, vec *q, const vec *a,
                                 factor b)
{
    vec low[MAX_VECTORS];
    wrapped_product(low, 0, a, false, b);
    centred_product(q, low, true, constant_factor(params, params->inverse), params->split);
    approximate_product(sum, a, b, false);
}

#else

/* x less the nearest multiple of phi. */
static inline vec centred(vec x, double phi)
{
    vec bias = vec_all(ROUNDER * phi);
    return vec_subtract(x, vec_subtract(vec_add(x, bias), bias));
}

static inline void find_quotient(const pmns_quad_params *params, vec *sum, vec *q, const vec *a,
                                 factor b)
{
    double phi = params->split;
    vec high[MAX_VECTORS], low[MAX_VECTORS];
    EACH_GROUP(group, b)
    {
        exact_product(high, low, a, b, phi, group);
        for (int v = group.end; v-- > group.start;) {
            sum[v] = parked(vec_add(vec_subtract(high[v], vec_all(ROUNDER * phi)), low[v]));
            low[v] = parked(centred(low[v], phi));
        }
    }
    EACH_GROUP(group, b)
    {
        exact_product(high, q, low, constant_factor(params, params->inverse), phi, group);
        for (int v = group.end; v-- > group.start;)
            q[v] = parked(centred(q[v], phi));
    }
}

#endif

STAGE void dense_multiply(const pmns_quad_params *params, vec *r, const vec *a, factor b)
{
    vec q[MAX_VECTORS];
    find_quotient(params, r, q, a, b);
    approximate_product(r, q, constant_factor(params, params->short_vector), true);
    for (int v = VECTORS(b.degree); v-- > 0;)
        r[v] = vec_subtract(vec_fma(r[v], vec_all(params->over_split), vec_all(ROUNDER)),
                            vec_all(ROUNDER));
    clear_padding(r, b.degree);
}

#endif
