/* Stands in for a back end at build time: a vector is a node of a graph, and arithmetic adds
 * nodes.  So traced code uses vec_add() and its like, never operators, and has no lane access. */
#ifndef PMNS_VECTOR_TRACE_H
#define PMNS_VECTOR_TRACE_H

#include <inttypes.h>

#include "kernels/base/compiler.h"
#include "kernels/schedule/graph.h"

#define PMNS_BACKEND_SUFFIX traced
#define PMNS_LANES PMNS_TRACED_LANES
#define PMNS_MADD52 PMNS_TRACED_MADD52

typedef pmns_node vec;
typedef pmns_node ivec;

/* Latencies are Zen 4's and 5's, with the cycle that a result takes to cross between units. */
#define TRACE(format, unit, latency, a, b, c)                                                      \
    pmns_graph_apply((pmns_operation){format, PMNS_UNIT_##unit, latency}, a, b, c)
#define TRACE_WORDS(name, a, b) TRACE("(vec)" name "((ivec)$, (ivec)$)", ADDER, 2, a, b, 0)
#define TRACE_MADD(name, c, a, b)                                                                  \
    TRACE("(vec)" name "((ivec)$, (ivec)$, (ivec)$)", MULTIPLIER, 4, c, a, b)

#define vec_all(x) pmns_graph_leaf("vec_all(%a)", (double)(x))
#define ivec_all(x) pmns_graph_leaf("(vec)ivec_all(%#" PRIx64 ")", (uint64_t)(x))
#define vec_add(a, b) TRACE("$ + $", ADDER, 2, a, b, 0)
#define vec_subtract(a, b) TRACE("$ - $", ADDER, 2, a, b, 0)
#define vec_multiply(a, b) TRACE("$ * $", MULTIPLIER, 3, a, b, 0)
#define vec_fma(a, b, c) TRACE("vec_fma($, $, $)", MULTIPLIER, 4, a, b, c)
#define vec_fms(a, b, c) TRACE("vec_fms($, $, $)", MULTIPLIER, 4, a, b, c)
#define vec_fnma(a, b, c) TRACE("vec_fnma($, $, $)", MULTIPLIER, 4, a, b, c)
#define ivec_add(a, b) TRACE_WORDS("ivec_add", a, b)
#define ivec_subtract(a, b) TRACE_WORDS("ivec_subtract", a, b)
#define ivec_or(a, b) TRACE_WORDS("ivec_or", a, b)
#define ivec_madd_low(c, a, b) TRACE_MADD("ivec_madd_low", c, a, b)
#define ivec_madd_high(c, a, b) TRACE_MADD("ivec_madd_high", c, a, b)

static inline void vec_exchange(vec *x, vec *y, int distance)
{
    static const char *const halves[][2] = {
        [1] = {"vec_exchanged($, $, 1, 0)", "vec_exchanged($, $, 1, 1)"},
        [2] = {"vec_exchanged($, $, 2, 0)", "vec_exchanged($, $, 2, 1)"},
        [4] = {"vec_exchanged($, $, 4, 0)", "vec_exchanged($, $, 4, 1)"},
    };
    int latency = distance == 1 ? 2 : PMNS_LANES == 4 ? 3 : distance == 2 ? 4 : 5;
    vec a = *x, b = *y;
    *x = TRACE(halves[distance][0], ADDER, latency, a, b, 0);
    *y = TRACE(halves[distance][1], ADDER, latency, a, b, 0);
}

#endif
