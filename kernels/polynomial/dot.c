#include "kernels/polynomial/dot.h"

/* A loop's bookkeeping costs as much as its product, so each length up to this has straight-line
 * code, and a longer dot product is made of pieces. */
#define LONGEST 24

/* clang-format off */
#define EACH_HALF(X, run)                                                                          \
    X(run, 4) X(run, 5) X(run, 6) X(run, 7) X(run, 8) X(run, 9) X(run, 10) X(run, 11) X(run, 12)   \
    X(run, 13) X(run, 14) X(run, 15) X(run, 16)
#define EACH_LENGTH(X, run)                                                                        \
    X(run, 1) X(run, 2) X(run, 3) EACH_HALF(X, run) X(run, 17) X(run, 18) X(run, 19) X(run, 20)    \
    X(run, 21) X(run, 22) X(run, 23) X(run, 24)
/* clang-format on */

/* The last two pieces share what is left, since a short piece is mostly overhead. */
static size_t next_piece(size_t left)
{
    return left <= LONGEST ? left : left < 2 * LONGEST ? left / 2 : LONGEST;
}

#define DOTS_CASE(dot, length)                                                                     \
    case length:                                                                                   \
        for (size_t k = 0; k < count; k++, x += x_step, y += y_step)                               \
            sums[k] = dot(start != NULL ? start[k] : 0, x, y, length);                             \
        break;

#define DEFINE_DOTS(name, type, dot)                                                               \
    void name(type sums[], const type start[], const pmns_dots *dots)                              \
    {                                                                                              \
        ptrdiff_t x_step = dots->x_step, y_step = dots->y_step;                                    \
        size_t count = dots->count;                                                                \
        for (size_t done = 0, piece; done < dots->length; done += piece, start = sums) {           \
            const int64_t *x = dots->x + done, *y = dots->y - done;                                \
            piece = next_piece(dots->length - done);                                               \
            switch (piece) {                                                                       \
                EACH_LENGTH(DOTS_CASE, dot)                                                        \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_DOTS(pmns_dots_wide, pmns_u128, pmns_dot_wide)
DEFINE_DOTS(pmns_dots_low, int64_t, pmns_dot_low)
DEFINE_DOTS(pmns_dots_high, int64_t, pmns_dot_high)

/* Each row's shared part stays in registers.  The barrier stops compilers from hoisting more of the
 * vector than registers hold. */
#define HALVES_CASE(dot, m)                                                                        \
    case m:                                                                                        \
        for (; count > 0; count--, vectors += 2 * (m), sums += (m), parts += 5 * (m)) {            \
            PMNS_UNROLLED                                                                          \
            for (size_t i = 0; i < (m); i++)                                                       \
                both[i] = (int64_t)((uint64_t)vectors[i] + vectors[(m) + i]);                      \
            for (const int64_t *end = parts + (m); parts < end; parts++, sums++) {                 \
                __asm__ volatile("" : : "r"(both) : "memory");                                     \
                typeof(*sums) shared = dot(0, both, parts + 3 * (m) - 1, m);                       \
                sums[0] = dot(shared, vectors + (m), parts + (m) - 1, m);                          \
                sums[m] = dot(shared, vectors, parts + 5 * (m) - 1, m);                            \
            }                                                                                      \
        }                                                                                          \
        break;

#define DEFINE_HALVES(name, type, dot)                                                             \
    void name(type sums[], const int64_t *vectors, const int64_t *parts, size_t count,             \
              size_t half)                                                                         \
    {                                                                                              \
        int64_t both[PMNS_HALVES_MOST];                                                            \
        switch (half) {                                                                            \
            EACH_HALF(HALVES_CASE, dot)                                                            \
        }                                                                                          \
    }
DEFINE_HALVES(pmns_halves_wide, pmns_u128, pmns_dot_wide)
DEFINE_HALVES(pmns_halves_low, int64_t, pmns_dot_low)
