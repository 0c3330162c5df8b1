/* The quad kernel does four independent products at once, modulo a curve's prime p.  An element is
 * a polynomial modulo a monic E, with integer coefficients held in doubles, and stands for its
 * value at a root gamma of E.  docs/curves.md proves the bounds. */
#ifndef PMNS_QUAD_PARAMS_H
#define PMNS_QUAD_PARAMS_H

#include "kernels/curves/curve.h"
#include "kernels/curves/formula.h"

#define PMNS_QUAD_MAX_DEGREE 14

/* Coefficients of a product and its carries, before they are folded modulo E. */
#define PMNS_QUAD_MAX_COLUMNS 24

/* Integers come in as digits of this size. */
#define PMNS_QUAD_DIGIT_BITS 30

/* No coefficient of any sum reaches this, so adding it leaves none negative. */
#define PMNS_QUAD_OFFSET (INT64_C(1) << 51)

typedef double pmns_quad_polynomial[PMNS_QUAD_MAX_DEGREE];

/* A polynomial's matrix, whose row i is X^i times it modulo E. */
typedef pmns_quad_polynomial pmns_quad_matrix[PMNS_QUAD_MAX_DEGREE];

typedef struct {
    int degree;
    double wrap;       /* E = X^degree - wrap, or 0 if E is not of that form */
    bool is_trinomial; /* E = X^degree - X - 1 with a dense M, for which `wrap` is 1 as well */

    /* Products are split into a multiple of this power of two, and a small rest. */
    double split;

    /* Row j is X^(degree + j) modulo E. */
    pmns_quad_polynomial folds[PMNS_QUAD_MAX_COLUMNS];

    /* With a sparse M = X^stride - radix, reduction is carrying.  The stride is 0 for a dense M. */
    int stride;
    double radix, over_radix;
    bool folds_stepwise; /* whether the sums of stepwise.h are exact too */

    /* With a dense M it is Montgomery's, which divides by phi = split; else phi = 1. */
    double over_split;
    pmns_quad_matrix short_vector, inverse; /* M, and -1/M modulo phi */

    /* If the weights of two factors multiply to at most `weight`, the coefficients of their product
     * are within `bounds`. */
    unsigned weight;
    pmns_quad_polynomial bounds;

    /* Polynomials whose values are 2^PMNS_QUAD_DIGIT_BITS phi and phi^2. */
    pmns_quad_polynomial digit_base, entry;

    /* gamma^j 2^64 / phi, then minus the sum of those times PMNS_QUAD_OFFSET, all modulo p. */
    pmns_limb powers[PMNS_QUAD_MAX_DEGREE][PMNS_CURVE_MAX_LIMBS], correction[PMNS_CURVE_MAX_LIMBS];
} pmns_quad_params;

/* A row of the catalogue. */
typedef struct {
    pmns_number p;
    pmns_quad_params params;
} pmns_quad_certificate;

/* A quad is an array of these, one for each coefficient, and a last one of zeros if that makes the
 * count even.  Every back end has this layout, so they share their tables. */
typedef double pmns_quad_coefficient[PMNS_SLOTS];

#define PMNS_QUAD_SIZE(degree) (((degree) + (degree) % 2) * sizeof(pmns_quad_coefficient))

/* How many coefficients a product has before it is reduced. */
static inline int pmns_quad_columns(const pmns_quad_params *params)
{
    return params->wrap != 0 ? params->degree : 2 * params->degree - 1;
}

#endif
