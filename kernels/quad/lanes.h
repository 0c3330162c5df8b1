/* Quads in vectors.  Four lanes hold one coefficient of each slot, so a vector of eight holds two
 * neighbouring coefficients and does their work at once. */
#ifndef PMNS_QUAD_LANES_H
#define PMNS_QUAD_LANES_H

#include "kernels/quad/params.h"
#include "kernels/vector/vector.h"

#define PER_VECTOR (PMNS_LANES / PMNS_SLOTS)
#define VECTORS(coefficients) (((coefficients) + PER_VECTOR - 1) >> (PER_VECTOR - 1))
#define MAX_VECTORS VECTORS(PMNS_QUAD_MAX_DEGREE)
#define MAX_COLUMN_VECTORS VECTORS(PMNS_QUAD_MAX_COLUMNS)

#ifdef PMNS_TRACED_LANES
#define IS_TRACED true
#else
#define IS_TRACED false
#endif

/* The portable back end's vectors live on the stack.  Calling each stage, not inlining it, lets
 * stages reuse that space, and so keeps it within what is wiped. */
#if defined(PMNS_BACKEND_PORTABLE)
#define STAGE [[maybe_unused]] static PMNS_NOINLINE
#elif defined(PMNS_TRACED_LANES)
#define STAGE static inline
#else
#define STAGE PMNS_INLINE
#endif

/* by_coefficient(x, y)   x for the first coefficient in a vector, and y for any second one.
 * by_slot(type, a, ...)  A vec or ivec with one value for each slot, in all its coefficients.
 * pinned(x)              x, computed by this point.  Left alone, compilers run one long chain of
 *                        operations after another, and the CPU cannot look far enough ahead.
 * parked(x)              x, which with 16 registers waits in memory and is read at each use. */
#ifdef PMNS_TRACED_LANES

#define by_coefficient(x, y) pmns_graph_leaf("by_coefficient(%a, %a)", (double)(x), (double)(y))
#define pinned(x) TRACE("pinned($)", NONE, 0, x, 0, 0)
#define ivec_and(a, b) TRACE_WORDS("ivec_and", a, b)

static inline vec vec_join_quads(vec x, int x_quad, vec y, int y_quad)
{
    static const char *const formats[2][2] = {
        {"vec_join_quads($, 0, $, 0)", "vec_join_quads($, 0, $, 1)"},
        {"vec_join_quads($, 1, $, 0)", "vec_join_quads($, 1, $, 1)"},
    };
    return PER_VECTOR == 1 ? TRACE("$", NONE, 0, x, 0, 0)
                           : TRACE(formats[x_quad][y_quad], ADDER, 5, x, y, 0);
}

vec parked(vec x);

#else

#define ivec_and(a, b) ((a) & (b))
#define parked(x) (x)

#if PER_VECTOR == 1
#define by_coefficient(x, y) ((void)(y), vec_all(x))
#define by_slot(type, a, b, c, d) ((type){a, b, c, d})
#else
#define by_coefficient(x, y) ((vec){x, x, x, x, y, y, y, y})
#define by_slot(type, a, b, c, d) ((type){a, b, c, d, a, b, c, d})
#endif

PMNS_INLINE vec pinned(vec x)
{
#if defined(PMNS_BACKEND_PORTABLE)
    __asm__ volatile("" : "+m"(x));
#elif !defined(PMNS_WITHOUT_BARRIERS) /* MemorySanitizer cannot follow one */
    __asm__ volatile("" : "+v"(x));
#endif
    return x;
}

#endif

#endif
