#include "kernels/babai/reduce.h"

#include "kernels/base/ct.h"
#include "kernels/polynomial/dot.h"

#define WORD 64

/* The degrees of the curves' fields get straight-line rows.  Other loops run in blocks. */
#define GREATEST_SMALL 12
#define EACH_SMALL(X) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12)
#define BLOCK 6

/* Nearest plane holds the remainder times 2^(64 - h2), so that its high word is the paper's
 * s >> h2 and the inner loop shifts nothing.  The basis takes as much of that factor as fits a
 * word, and each quotient takes the rest, its lift. */
typedef struct {
    uint64_t basis, quotient;
} plane_factors;

typedef struct {
    int64_t basis; /* scaled and negated */
    int64_t dual;  /* of the row that comes next */
} plane_entry;

static plane_factors split_factor(const int64_t *basis, size_t n, unsigned h2)
{
    uint64_t magnitudes = 0;
    for (size_t i = 0; i < n * n; i++) {
        pmns_mask negative = pmns_ct_from_bit((uint64_t)basis[i] >> (WORD - 1));
        magnitudes |= (basis[i] ^ negative) - negative;
    }
    plane_factors factors = {1, UINT64_C(1) << (WORD - h2)};
    for (unsigned bits = 1; bits <= WORD - h2; bits++) {
        pmns_mask fits = pmns_ct_is_zero(magnitudes >> (WORD - 1 - bits));
        factors.basis = pmns_ct_select(fits, factors.basis << 1, factors.basis);
        factors.quotient = pmns_ct_select(fits, factors.quotient >> 1, factors.quotient);
    }
    return factors;
}

uint64_t pmns_babai_lift(const int64_t *basis, size_t degree, unsigned h2)
{
    return split_factor(basis, degree, h2).quotient;
}

size_t pmns_babai_reducer_size(const pmns_babai_method *method)
{
    size_t n = method->degree;
    return sizeof(pmns_babai_reducer) +
           (method->plane ? (n + 1) * n * sizeof(plane_entry) : 2 * n * n * sizeof(int64_t));
}

/* Step k subtracts row n - k, and finds the quotient of row n - 1 - k. */
static void arrange_for_plane(pmns_babai_reducer *reducer, const int64_t *basis,
                              const int64_t *dual)
{
    size_t n = reducer->method.degree;
    plane_entry *entry = (plane_entry *)reducer->matrices;
    plane_factors factors = split_factor(basis, n, reducer->method.h2);
    reducer->lift = factors.quotient;
    for (size_t k = 0; k <= n; k++) {
        for (size_t j = 0; j < n; j++, entry++) {
            entry->basis = k > 0 ? (int64_t)-(factors.basis * basis[(n - k) * n + j]) : 0;
            entry->dual = k < n ? dual[(n - 1 - k) * n + j] : 0;
        }
    }
}

/* G transposed, then -B. */
static void arrange_for_rounding(int64_t *matrices, size_t n, const int64_t *basis,
                                 const int64_t *dual)
{
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            matrices[pmns_matrix_index(n, j, i)] = dual[i * n + j];
            matrices[n * n + pmns_matrix_index(n, i, j)] = (int64_t)-(uint64_t)basis[i * n + j];
        }
    }
}

void pmns_babai_reducer_init(pmns_babai_reducer *reducer, const pmns_babai_method *method,
                             const int64_t *basis, const int64_t *dual)
{
    reducer->method = *method;
    if (method->plane)
        arrange_for_plane(reducer, basis, dual);
    else
        arrange_for_rounding(reducer->matrices, method->degree, basis, dual);
}

/* The low word of x >> bits, for 0 < bits < 64.  A double shift is microcoded on some CPUs. */
PMNS_INLINE int64_t word_at(pmns_u128 x, unsigned bits)
{
    return (int64_t)((uint64_t)x >> bits | (uint64_t)(x >> WORD) << (WORD - bits));
}

PMNS_INLINE int64_t quotient_of(const pmns_babai_method *method, pmns_u128 sum)
{
    unsigned shift = method->h1 - method->h2;
    return shift < WORD ? word_at(sum, shift) : (int64_t)(sum >> WORD) >> (shift - WORD);
}

/* The terms of one quotient so far: whole, or their high words alone in the optimised form. */
typedef struct {
    pmns_u128 whole;
    uint64_t high;
} terms;

/* Here and below, the barriers keep compilers from forming all products first and spilling them. */
PMNS_INLINE void add_term(terms *sum, int64_t top, int64_t dual, bool optimised)
{
    pmns_u128 product = (pmns_u128)((__int128)top * dual);
    if (optimised) {
        sum->high = pmns_ct_barrier(sum->high + (uint64_t)(product >> WORD));
    } else {
        sum->whole += product;
        __asm__("" : "+r"(sum->whole));
    }
}

PMNS_INLINE uint64_t total(const pmns_babai_method *method, terms sum, bool optimised)
{
    return optimised ? sum.high : (uint64_t)quotient_of(method, sum.whole);
}

/* The result fits a word, so the quotients and their multiples of B are needed modulo 2^64. */
static void round_off(const pmns_babai_reducer *reducer, int64_t *r, pmns_u128 *v, int64_t *scratch)
{
    const pmns_babai_method method = reducer->method;
    size_t n = method.degree;
    int64_t *tops = scratch, *quotients = tops + n;
    for (size_t j = 0; j < n; j++) {
        r[j] = (int64_t)v[j];
        tops[j] = word_at(v[j], method.h2);
    }

    pmns_dots dots = pmns_matrix_dots(tops, reducer->matrices, n);
    if (method.optimised) {
        pmns_dots_high(quotients, NULL, &dots);
    } else {
        pmns_dots_wide(v, NULL, &dots);
        for (size_t i = 0; i < n; i++)
            quotients[i] = quotient_of(&method, v[i]);
    }
    dots = pmns_matrix_dots(quotients, reducer->matrices + n * n, n);
    pmns_dots_low(r, r, &dots);
}

/* The same for a small constant degree, where the calls would cost a third of the time. */
PMNS_INLINE void round_off_small(const pmns_babai_reducer *reducer, int64_t *r, const pmns_u128 *v,
                                 size_t n, bool optimised)
{
    const pmns_babai_method method = reducer->method;
    int64_t tops[GREATEST_SMALL];
    uint64_t rest[GREATEST_SMALL];
    PMNS_UNROLLED
    for (size_t j = 0; j < n; j++) {
        rest[j] = (uint64_t)v[j];
        tops[j] = word_at(v[j], method.h2);
    }
    PMNS_ROLLED
    for (size_t i = 0; i < n; i++) {
        terms sum = {};
        PMNS_UNROLLED
        for (size_t j = 0; j < n; j++)
            add_term(&sum, tops[j], reducer->matrices[pmns_matrix_index(n, j, i)], optimised);
        uint64_t quotient = total(&method, sum, optimised);
        PMNS_UNROLLED
        for (size_t j = 0; j < n; j++)
            rest[j] = pmns_ct_barrier(
                rest[j] + quotient * reducer->matrices[n * n + pmns_matrix_index(n, i, j)]);
    }
    PMNS_UNROLLED
    for (size_t j = 0; j < n; j++)
        r[j] = (int64_t)rest[j];
}

/* Moves one coefficient of the remainder, and adds its term to the next quotient. */
PMNS_INLINE void move(pmns_u128 *s, terms *sum, int64_t quotient, const plane_entry *entry,
                      bool optimised)
{
    pmns_u128 moved = *s + (pmns_u128)((__int128)quotient * entry->basis);
    uint64_t *words = (uint64_t *)s;
    words[0] = pmns_ct_barrier((uint64_t)moved);
    words[1] = pmns_ct_barrier((uint64_t)(moved >> WORD));
    add_term(sum, (int64_t)words[1], entry->dual, optimised);
}

PMNS_INLINE void descend(const pmns_babai_reducer *reducer, int64_t *r, pmns_u128 *s, size_t n,
                         bool small, bool optimised)
{
    const pmns_babai_method method = reducer->method;
    const plane_entry *row = (const plane_entry *)reducer->matrices;
    uint64_t lift = reducer->lift;

    terms sum = {};
    for (size_t j = 0; j < n; j++) {
        uint64_t *words = (uint64_t *)&s[j];
        words[1] = (uint64_t)word_at(s[j], method.h2);
        words[0] <<= WORD - method.h2;
        add_term(&sum, (int64_t)words[1], row[j].dual, optimised);
    }
    PMNS_ROLLED
    for (size_t k = 1; k <= n; k++) {
        int64_t quotient = (int64_t)pmns_ct_barrier(total(&method, sum, optimised) * lift);
        sum = (terms){};
        row += n;
        size_t block = small ? n : BLOCK, j = 0;
        for (; j + block <= n; j += block) {
            PMNS_UNROLLED
            for (size_t i = 0; i < block; i++)
                move(&s[j + i], &sum, quotient, &row[j + i], optimised);
        }
        for (; j < n; j++)
            move(&s[j], &sum, quotient, &row[j], optimised);
    }
    for (size_t j = 0; j < n; j++)
        r[j] = word_at(s[j], WORD - method.h2);
}

PMNS_INLINE void reduce_as(const pmns_babai_reducer *reducer, int64_t *r, pmns_u128 *v,
                           int64_t *scratch, size_t n, bool small)
{
    bool optimised = reducer->method.optimised;
    if (reducer->method.plane)
        optimised ? descend(reducer, r, v, n, small, true)
                  : descend(reducer, r, v, n, small, false);
    else if (small)
        optimised ? round_off_small(reducer, r, v, n, true)
                  : round_off_small(reducer, r, v, n, false);
    else
        round_off(reducer, r, v, scratch);
}

#define SMALL_CASE(n)                                                                              \
    case n:                                                                                        \
        reduce_as(reducer, r, v, scratch, n, true);                                                \
        break;

void pmns_babai_reduce(const pmns_babai_reducer *reducer, int64_t *r, pmns_u128 *v,
                       int64_t *scratch)
{
    switch (reducer->method.degree) {
        EACH_SMALL(SMALL_CASE)
    default:
        reduce_as(reducer, r, v, scratch, reducer->method.degree, false);
    }
}
