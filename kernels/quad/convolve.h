/* Products of polynomials, whose coefficients have up to 102 bits.  Three kinds of sum serve:
 *
 *   approximate   One FMA a term gives the leading bits.
 *   wrapped       One 52-bit multiply-add a term gives the trailing bits.
 *   exact         Four operations a term give both.  The sum starts at a bias that makes each FMA
 *                 round to a multiple of the split, and a second FMA recovers what that lost.
 *
 * The portable back end runs this code, and the build traces it for the others. */
#ifndef PMNS_QUAD_CONVOLVE_H
#define PMNS_QUAD_CONVOLVE_H

#include "kernels/quad/window.h"

/* Adding this rounds anything within 2^51 to an integer, and leaves that in the low bits. */
#define ROUNDER 0x1.8p52

/* The second factor of a product, as a matrix whose row i is X^i times it.  Unless it is a constant
 * `matrix`, its rows are windows on a quad, and on `wrapped` where they pass the degree.  Without
 * that they are not reduced modulo E, and have more columns. */
typedef struct {
    int degree, columns;
    const pmns_quad_polynomial *matrix;
    const vec *quad, *wrapped;
    bool is_trinomial;
} factor;

STAGE factor quad_factor(const pmns_quad_params *params, vec *scaled, const vec *b)
{
    const vec *wrapped = params->wrap == 0 ? NULL : params->wrap == 1 ? b : scaled;
    for (int v = PER_VECTOR == 1; wrapped == scaled && v < VECTORS(params->degree); v++)
        scaled[v] = parked(vec_multiply(b[v], vec_all(params->wrap)));
    return (factor){params->degree, pmns_quad_columns(params), NULL, b,
                    wrapped,        params->is_trinomial};
}

static inline factor constant_factor(const pmns_quad_params *params,
                                     const pmns_quad_polynomial *matrix)
{
    return (factor){params->degree, params->degree, .matrix = matrix};
}

/* Some rows of a product, or some of its vectors: from `start` up to `end`. */
typedef struct {
    int start, end;
} span;

static inline span whole(factor b)
{
    return (span){0, VECTORS(b.columns)};
}

/* Sums run side by side to hide each other's latency.  Exact ones take two registers each, so with
 * 16 they go in even groups, which are smaller if a fold is under way beside them.  The highest
 * come first, because the fold works downwards. */
static inline span group_below(factor b, int end)
{
#if PER_VECTOR == 1
    int most = b.columns == b.degree || b.degree > 8 ? 6 : 4, groups = (end + most - 1) / most;
    return (span){end == 0 ? 0 : end - (end + groups - 1) / groups, end};
#else
    (void)b;
    return (span){0, end};
#endif
}

#define EACH_GROUP(group, b)                                                                       \
    for (span group = group_below(b, whole(b).end); (group).end > 0;                               \
         (group) = group_below(b, (group).start))

/* The vectors of a group that row i has a part in.  Unless it is folded, it moves up with i. */
static inline span reach(factor b, int i, span group)
{
    if (b.columns == b.degree)
        return group;
    int start = i >> (PER_VECTOR - 1), end = VECTORS(i + b.degree);
    return (span){start > group.start ? start : group.start, end < group.end ? end : group.end};
}

/* What coefficient i is multiplied by, for vector v. */
static inline vec partner(factor b, int v, int i)
{
    int k = PER_VECTOR * v;
    if (b.matrix != NULL)
        return by_coefficient(b.matrix[i][k], b.matrix[i][k + PER_VECTOR - 1]);
    vec entry = window(b.quad, b.wrapped, b.degree, k - i);
    if (!b.is_trinomial || i == 0 || k > i || k + PER_VECTOR == 1)
        return entry;

    /* X^n = 1 + X, so the i coefficients that wrap around come again in columns 1 to i. */
    int first = b.degree - i;
    return vec_add(entry, k > 0 ? window(b.quad, NULL, b.degree, first + k - 1)
                                : vec_join_quads((vec){}, 0, b.quad[first >> 1], first & 1));
}

/* One kind of sum: it adds x y to vector v of `sums`, or starts that vector if `first`. */
typedef void accumulator(const void *sums, int v, bool first, vec x, vec y);

/* Adds the terms in these rows to a group of vectors.  Row i is coefficient i of `a` times `b`.
 * Rows that all have one length start from the top where that is ready first. */
STAGE void convolve(const void *sums, accumulator *add, const vec *a, span rows, factor b,
                    span group)
{
    bool downwards = PER_VECTOR == 1 && b.columns == b.degree;
    for (int turn = 0; turn < rows.end - rows.start; turn++) {
        int i = downwards ? rows.end - 1 - turn : rows.start + turn;
        span part = reach(b, i, group), before = turn == 0 ? (span){} : reach(b, i - 1, group);
        if (part.start >= part.end)
            continue;
        vec x = coefficient(a, i);
        for (int v = part.end; v-- > part.start;)
            add(sums, v, v >= before.end, x, partner(b, v, i));
    }
}

/* A sum of one operation a term waits on itself, unless eight run side by side.  So a product with
 * fewer vectors gives its rows from this one up a second set of sums.  The portable back end has no
 * stack to spare for them. */
static inline int second_half(factor b)
{
    bool is_narrow = b.columns == b.degree && VECTORS(b.degree) < 8;
    return is_narrow && IS_TRACED ? (b.degree + 1) >> 1 : b.degree;
}

typedef struct {
    vec *sum;
    bool onto;
} approximate_sums;

STAGE void add_approximately(const void *sums, int v, bool first, vec x, vec y)
{
    const approximate_sums *to = sums;
    to->sum[v] = pinned(first && !to->onto ? vec_multiply(x, y) : vec_fma(x, y, to->sum[v]));
}

/* sum = a b or, if `onto`, sum += a b. */
static inline void approximate_product(vec *sum, const vec *a, factor b, bool onto)
{
    vec other[IS_TRACED ? MAX_VECTORS : 1];
    span first = {0, onto ? second_half(b) : b.degree}, second = {first.end, b.degree};
    convolve(&(approximate_sums){sum, onto}, add_approximately, a, first, b, whole(b));
    convolve(&(approximate_sums){other, false}, add_approximately, a, second, b, whole(b));
    for (int v = 0; first.end < b.degree && v < VECTORS(b.degree); v++)
        sum[v] = vec_add(sum[v], other[v]);
}

#if PMNS_MADD52

typedef struct {
    vec *sum;
    uint64_t start;
    bool x_is_wrapped;
} wrapped_sums;

/* x modulo 2^51, in the low bits. */
static inline ivec low_bits(vec x)
{
    return (ivec)vec_add(x, vec_all(ROUNDER));
}

STAGE void add_wrapped(const void *sums, int v, bool first, vec x, vec y)
{
    const wrapped_sums *to = sums;
    to->sum[v] = pinned((vec)ivec_madd_low(first ? ivec_all(to->start) : (ivec)to->sum[v],
                                           to->x_is_wrapped ? (ivec)x : low_bits(x), low_bits(y)));
}

/* The low 51 bits of sum are start + a b.  `a` holds low bits already if `is_wrapped`. */
static inline void wrapped_product(vec *sum, uint64_t start, const vec *a, bool is_wrapped,
                                   factor b)
{
    vec other[IS_TRACED ? MAX_VECTORS : 1];
    span first = {0, second_half(b)}, second = {first.end, b.degree};
    convolve(&(wrapped_sums){sum, start, is_wrapped}, add_wrapped, a, first, b, whole(b));
    convolve(&(wrapped_sums){other, 0, is_wrapped}, add_wrapped, a, second, b, whole(b));
    for (int v = 0; first.end < b.degree && v < VECTORS(b.degree); v++)
        sum[v] = (vec)ivec_add((ivec)sum[v], (ivec)other[v]);
}

/* r = a b modulo the split, within half of it. */
static inline void centred_product(vec *r, const vec *a, bool is_wrapped, factor b, double split)
{
    uint64_t modulus = (uint64_t)(int64_t)split;
    wrapped_product(r, modulus >> 1, a, is_wrapped, b);
    for (int v = 0; v < VECTORS(b.columns); v++) {
        ivec offset = ivec_or(ivec_and((ivec)r[v], ivec_all(modulus - 1)), (ivec)vec_all(0x1p52));
        r[v] = vec_subtract((vec)offset, vec_all(0x1p52 + 0.5 * split));
    }
}

#endif

/* For a group of vectors, exact_product() makes a b = (biased - ROUNDER split) + rest, with the
 * first part a multiple of the split.  Without a true FMA, it is the wrapped sum that corrects the
 * approximate one. */
#ifdef PMNS_BACKEND_PORTABLE

static inline void exact_product(vec *biased, vec *rest, const vec *a, factor b, double split,
                                 span group)
{
    (void)group; /* it is the whole */
    centred_product(rest, a, false, b, split);
    approximate_product(biased, a, b, false);
    for (int lane = 0; lane < VECTORS(b.columns) * PMNS_LANES; lane++)
        ((double *)biased)[lane] =
            (((double *)biased)[lane] - ((double *)rest)[lane]) + ROUNDER * split;
}

#else

typedef struct {
    vec *biased, *rest;
    double split;
} exact_sums;

static inline void add_exactly(const void *sums, int v, bool first, vec x, vec y)
{
    const exact_sums *to = sums;
    vec before = first ? vec_all(ROUNDER * to->split) : to->biased[v];
    to->biased[v] = pinned(vec_fma(x, y, before));
    vec lost = vec_fma(x, y, vec_subtract(before, to->biased[v]));
    to->rest[v] = pinned(first ? lost : vec_add(to->rest[v], lost));
}

static inline void exact_product(vec *biased, vec *rest, const vec *a, factor b, double split,
                                 span group)
{
    convolve(&(exact_sums){biased, rest, split}, add_exactly, a, (span){0, b.degree}, b, group);
}

#endif

#endif
