/* Macros that spell the tables of formula.h.  A value is one slot of one register. */
#ifndef PMNS_CURVES_NOTATION_H
#define PMNS_CURVES_NOTATION_H

#include "kernels/base/compiler.h"
#include "kernels/curves/formula.h"

#define FIRST_OF(quad) (PMNS_SLOTS * (quad))

/* What one slot gains from a term: a multiplier for a clear choice, one for a set choice, a value.
 */
#define EITHER(if_clear, if_set, value) if_clear, if_set, value
#define TIMES(k, value) k, k, value
#define PLUS(value) 1, 1, value
#define MINUS(value) -1, -1, value
#define SIGNED(value) 1, -1, value
#define IF_CLEAR(value) 1, 0, value
#define IF_SET(value) 0, 1, value
#define NOTHING 0, 0, 0

/* Four of those, whose values all lie in one register. */
#define TERM(...) SPELL_TERM(__VA_ARGS__)
#define IS_FROM(slot, if_clear, if_set, value)                                                     \
    (((if_clear) == 0 && (if_set) == 0) || (value) % PMNS_SLOTS == (slot))
#define ARE_FROM(i, j, k, l, a0, a1, a, b0, b1, b, c0, c1, c, d0, d1, d)                           \
    (IS_FROM(i, a0, a1, a) && IS_FROM(j, b0, b1, b) && IS_FROM(k, c0, c1, c) &&                    \
     IS_FROM(l, d0, d1, d))
#define ROUTING(one, ...)                                                                          \
    (ARE_FROM(0, 1, 2, 3, __VA_ARGS__)           ? PMNS_FROM_OWN                                   \
     : ARE_FROM(one, one, one, one, __VA_ARGS__) ? PMNS_FROM_ONE                                   \
                                                 : PMNS_FROM_ANY)
#define HALVES(value) (value) % PMNS_SLOTS * 2, (value) % PMNS_SLOTS * 2 + 1
#define SPELL_TERM(a0, a1, a, b0, b1, b, c0, c1, c, d0, d1, d)                                     \
    {                                                                                              \
        .times = {a0, b0, c0, d0},                                                                 \
        .change = {(a1) - (a0), (b1) - (b0), (c1) - (c0), (d1) - (d0)},                            \
        .from = {HALVES(a), HALVES(b), HALVES(c), HALVES(d)},                                      \
        .source = ((a) | (b) | (c) | (d)) / PMNS_SLOTS,                                            \
        .one = ((a) | (b) | (c) | (d)) % PMNS_SLOTS,                                               \
        .routing = ROUTING(((a) | (b) | (c) | (d)) % PMNS_SLOTS, a0, a1, a, b0, b1, b, c0, c1, c,  \
                           d0, d1, d),                                                             \
    }

/* A term that treats every slot alike: ALL(PLUS(quad)) takes each from its own slot of a register,
 * and SPREAD(value) gives them all one value. */
#define ALL(...) SPELL_ALL(__VA_ARGS__)
#define SPELL_ALL(k0, k1, quad)                                                                    \
    SPELL_TERM(k0, k1, FIRST_OF(quad), k0, k1, FIRST_OF(quad) + 1, k0, k1, FIRST_OF(quad) + 2, k0, \
               k1, FIRST_OF(quad) + 3)
#define SPREAD(value) TERM(PLUS(value), PLUS(value), PLUS(value), PLUS(value))

/* Counts up to 16 arguments.  They come pasted to a comma, which keeps them from expanding first.
 */
#define COUNT_AFTER(_, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count

/* Operands: a sum of terms, one TERM, a whole register, or none. */
#define SUM(...)                                                                                   \
    {(const pmns_term[]){__VA_ARGS__},                                                             \
     COUNT_AFTER(_, ##__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0),      \
     false}
#define JUST(...) SUM(TERM(__VA_ARGS__))
#define PLAIN(quad) {(const pmns_term[]){ALL(PLUS(quad))}, 1, true}
#define ABSENT {NULL, 0, false}

/* Steps. */
#define PRODUCT_PLUS(result, left, right, addend) {result, left, right, addend}
#define PRODUCT(result, left, right) {result, left, right, ABSENT}
#define LINEAR(result, sum) {result, ABSENT, ABSENT, sum}

#define FORMULA(...)                                                                               \
    {(const pmns_step[]){__VA_ARGS__},                                                             \
     COUNT_AFTER(_, ##__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)}

#endif
