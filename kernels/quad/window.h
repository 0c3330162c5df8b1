/* Views of a polynomial that start at any coefficient. */
#ifndef PMNS_QUAD_WINDOW_H
#define PMNS_QUAD_WINDOW_H

#include "kernels/quad/lanes.h"

/* Coefficient i of x in every quad of a vector. */
STAGE vec coefficient(const vec *x, int i)
{
    vec home = x[i >> (PER_VECTOR - 1)];
    return vec_join_quads(home, i & (PER_VECTOR - 1), home, i & (PER_VECTOR - 1));
}

/* Whether a vector that starts at coefficient `first` meets any of the first `count`. */
static inline bool overlaps(int first, int count)
{
    return first > -PER_VECTOR && first < count;
}

/* The vector that starts at coefficient `first` of x, where x has zeros past its `count`.  Before
 * its start come the last of `below`, which has as many, or zeros if that is NULL. */
STAGE vec window(const vec *x, const vec *below, int count, int first)
{
    vec zero = {};
    if (first <= -PER_VECTOR) {
        if (below == NULL)
            return zero;
        x = below;
        first += count;
    }
    if (PER_VECTOR == 1)
        return coefficient(x, first);
    if ((first & 1) == 0)
        return x[first >> 1];
    if (first < 0)
        return vec_join_quads(below == NULL ? zero : below[(count - 1) >> 1], (count - 1) & 1, x[0],
                              0);
    return vec_join_quads(x[first >> 1], 1, first + 1 < count ? x[(first + 1) >> 1] : zero, 0);
}

/* Clears the second half of the last vector, if `count` coefficients do not fill it. */
static inline void clear_padding(vec *x, int count)
{
    if (PER_VECTOR == 2 && (count & 1) != 0)
        x[count >> 1] = vec_multiply(x[count >> 1], by_coefficient(1, 0));
}

#endif
