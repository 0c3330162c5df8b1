/* The product of two quads, slot by slot. */
#ifndef PMNS_QUAD_PRODUCT_H
#define PMNS_QUAD_PRODUCT_H

#include "kernels/quad/dense.h"
#include "kernels/quad/sparse.h"

#if PER_VECTOR == 1
#include "kernels/quad/stepwise.h"
#endif

/* r overlaps neither factor. */
static inline void multiply_quads(const pmns_quad_params *params, vec *r, const vec *a,
                                  const vec *b)
{
    vec wrapped[MAX_VECTORS];
#if PER_VECTOR == 1
    if (params->folds_stepwise) {
        stepwise_multiply(params, r, a, quad_factor(params, wrapped, b));
        return;
    }
#endif
    if (params->stride != 0)
        sparse_multiply(params, r, a, quad_factor(params, wrapped, b));
    else
        dense_multiply(params, r, a, quad_factor(params, wrapped, b));
}

#endif
