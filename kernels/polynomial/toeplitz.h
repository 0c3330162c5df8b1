/* Products of a vector by a Toeplitz matrix, in fewer than n^2 multiplications.
 *
 * Cut the matrix into k by k blocks, and number the vector's pieces from the end, so that piece i
 * of the product is the sum over j of H[i + j] v[j].  That is also the sum over j of P[i][j], with
 *
 *     P[i][j] = P[j][i] = H[i + j] (v[i] + v[j])    P[i][i] = (H[2i] - sum of other H[i + j]) v[i]
 *
 * These *parts* are Toeplitz products again: 3 of them for k = 2, and 6 for k = 3.  Each level
 * doubles the vector's entries and multiplies the matrix's by k; for an exact product, those must
 * still fit signed words. */
#ifndef PMNS_POLYNOMIAL_TOEPLITZ_H
#define PMNS_POLYNOMIAL_TOEPLITZ_H

#include "kernels/polynomial/dot.h"

#define PMNS_TOEPLITZ_MAX_LEVELS 5
#define PMNS_TOEPLITZ_PARTS(ways) ((ways) * ((ways) + 1) / 2)

/* Loops take two words at a time, so every array here needs this many after its end. */
#define PMNS_TOEPLITZ_SLACK 2

/* After `level` splits there are counts[level] products of size sizes[level].  Those of the last
 * level are the leaves. */
typedef struct {
    size_t levels, ways[PMNS_TOEPLITZ_MAX_LEVELS];
    size_t counts[PMNS_TOEPLITZ_MAX_LEVELS + 1], sizes[PMNS_TOEPLITZ_MAX_LEVELS + 1];
    size_t
        leaf_words[PMNS_TOEPLITZ_MAX_LEVELS + 1]; /* of the leaves' diagonals below one product */
} pmns_toeplitz_plan;

/* The cheapest plan of size n or a little more.  Its last level splits two ways. */
pmns_toeplitz_plan pmns_toeplitz_plan_for(size_t n);

/* Words in a matrix that has been split down to its leaves, and words of scratch.  Both are even,
 * and include the slack. */
static inline size_t pmns_toeplitz_words(const pmns_toeplitz_plan *plan)
{
    return plan->leaf_words[0] + PMNS_TOEPLITZ_SLACK;
}
#define PMNS_TOEPLITZ_SCRATCH(plan) (3 * pmns_toeplitz_words(plan))

/* From 2 sizes[0] diagonals, of which the last does not matter.  For a constant matrix. */
void pmns_toeplitz_split(const pmns_toeplitz_plan *plan, int64_t *leaves, const int64_t *diagonals,
                         int64_t *scratch);

typedef struct {
    const pmns_toeplitz_plan *plan;
    bool wide;  /* sums are pmns_u128, and not int64_t modulo 2^64 */
    bool split; /* the matrix is given as its leaves, and not as its diagonals */
    const int64_t *vector, *matrix;
    void *sums;
} pmns_toeplitz_product;

/* The scratch must be aligned for pmns_u128. */
void pmns_toeplitz_multiply(const pmns_toeplitz_product *product, int64_t *scratch);

/* Some of the products after `level` splits, for 0 < level < plan->levels. */
typedef struct {
    size_t level, first, count;
} pmns_toeplitz_range;

/* The same in two steps: ranges that cover one level, in any order or at once, which put their sums
 * at their places in `parts`; then the sum of those.  A range's scratch serves both. */
void pmns_toeplitz_multiply_range(const pmns_toeplitz_product *product, pmns_toeplitz_range range,
                                  void *parts, int64_t *scratch);
size_t pmns_toeplitz_range_scratch(const pmns_toeplitz_plan *plan, pmns_toeplitz_range range);
void pmns_toeplitz_join(const pmns_toeplitz_product *product, size_t level, const void *parts,
                        int64_t *scratch);

#endif
