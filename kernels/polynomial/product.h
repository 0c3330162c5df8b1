/* Products of polynomials with 64-bit coefficients modulo a sparse E: the external reduction.
 * Constant time; lambda may be secret. */
#ifndef PMNS_POLYNOMIAL_PRODUCT_H
#define PMNS_POLYNOMIAL_PRODUCT_H

#include "kernels/polynomial/dot.h"

/* E = X^degree - alpha X - lambda, with degree >= 2. */
typedef struct {
    size_t degree;
    bool alpha;
    int64_t lambda;
} pmns_sparse;

/* The 2n - 1 diagonals, modulo 2^64, of the Toeplitz matrix that multiplies by b modulo E.  With
 * alpha, the constant coefficient of such a product is too large by that of X^(n-1) in a b. */
void pmns_product_diagonals(const pmns_sparse *e, int64_t *diagonals, const int64_t *b);

/* Words of scratch for the next two, which must be aligned as their sums are. */
#define PMNS_PRODUCT_SCRATCH(degree) (6 * (degree))

/* v = a b and v = a^2 modulo E.  2a and b's diagonals must fit signed words.  For a binomial E, the
 * square takes half the multiplications. */
void pmns_product(const pmns_sparse *e, pmns_u128 *v, const int64_t *a, const int64_t *b,
                  int64_t *scratch);
void pmns_product_square(const pmns_sparse *e, pmns_u128 *v, const int64_t *a, int64_t *scratch);

#endif
