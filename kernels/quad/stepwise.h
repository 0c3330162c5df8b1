/* The product of sparse.h, in the order that suits 16 registers of four lanes.  Columns are made
 * from the top down, and each is carried and folded at once, by X^n = X^n - E.  What that leaves
 * above the degree is folded in its turn.  The result is the same to the bit.
 *
 * It is only ever traced, so a sum that has not been started is the node 0. */
#ifndef PMNS_QUAD_STEPWISE_H
#define PMNS_QUAD_STEPWISE_H

#include "kernels/quad/sparse.h"

static inline void add_times(vec *sum, vec x, double times)
{
    if (*sum == 0)
        *sum = times == 1 ? x : pinned(vec_multiply(x, vec_all(times)));
    else if (times * times == 1)
        *sum = pinned(times > 0 ? vec_add(*sum, x) : vec_subtract(*sum, x));
    else
        *sum = pinned(vec_fma(x, vec_all(times), *sum));
}

/* Adds column k, which is rest + radix carry.  That completes the column that the carry goes to. */
static inline void add_column(const pmns_quad_params *params, vec *sums, int k, vec rest, vec carry)
{
    int n = params->degree, above = k + params->stride;
    add_times(&sums[above], carry, 1);
    add_times(&sums[k], rest, 1);
    for (int i = n; above >= n && i-- > 0;) {
        if (params->folds[0][i] != 0)
            add_times(&sums[above - n + i], sums[above], params->folds[0][i]);
    }
}

static inline void stepwise_multiply(const pmns_quad_params *params, vec *r, const vec *a, factor b)
{
    vec biased[MAX_COLUMN_VECTORS], rest[MAX_COLUMN_VECTORS];
    vec first[MAX_COLUMN_VECTORS] = {}, second[MAX_COLUMN_VECTORS] = {};
    EACH_GROUP(group, b)
    {
        exact_product(biased, rest, a, b, params->split, group);
        for (int k = group.end; k-- > group.start;)
            add_column(params, first, k, rest[k], first_carry(params, biased[k]));
    }
    for (int k = b.degree; k-- > 0;) {
        vec carry = second_carry(params, &first[k]);
        add_column(params, second, k, first[k], carry);
    }
    for (int k = 0; k < b.degree; k++)
        r[k] = second[k];
}

#endif
