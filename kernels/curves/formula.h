/* Point formulas are data: a field kernel runs them, and certs/formulas.c bounds the same tables.
 *
 * A register is a quad: four field elements, one in each slot.  A step does four independent
 * products, result = left * right + addend, where each operand is a small integer combination of
 * slots of registers.  Every slot also has a secret choice bit, which picks between two sets of
 * multipliers: that is how formulas swap, negate and select. */
#ifndef PMNS_CURVES_FORMULA_H
#define PMNS_CURVES_FORMULA_H

#include <stddef.h>
#include <stdint.h>

#define PMNS_SLOTS 4

/* How a term's slots draw on those of its register.  Slots that gain nothing do not count. */
typedef enum { PMNS_FROM_OWN, PMNS_FROM_ONE, PMNS_FROM_ANY } pmns_routing;

/* Gives slot s the value (times[s] + choice of s * change[s]) * (slot f(s) of `source`). */
typedef struct {
    double times[PMNS_SLOTS], change[PMNS_SLOTS]; /* integers */
    uint32_t from[2 * PMNS_SLOTS]; /* 2 f(s) and 2 f(s) + 1, as a shuffle of halves needs */
    unsigned source;
    unsigned one; /* the slot, for PMNS_FROM_ONE */
    pmns_routing routing;
} pmns_term;

static inline unsigned pmns_term_from(const pmns_term *term, int slot)
{
    return term->from[2 * slot] >> 1;
}

/* A sum of terms.  It is absent if count is 0. */
typedef struct {
    const pmns_term *terms;
    unsigned count;
    bool plain; /* just the source of its one term, as it stands */
} pmns_sum;

/* Has both factors or neither.  It reads all its operands before it writes. */
typedef struct {
    unsigned result;
    pmns_sum left, right, addend;
} pmns_step;

typedef struct {
    const pmns_step *steps;
    size_t count;
} pmns_formula;

#endif
