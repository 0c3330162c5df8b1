/* The vector half of kernels/curves/field.h.  But for the portable back end, the degree is a
 * constant wherever these are inlined.  run_formula() interprets any formula, and the build
 * compiles the busiest. */
#ifndef PMNS_QUAD_OPERATIONS_H
#define PMNS_QUAD_OPERATIONS_H

#include "kernels/curves/field.h"
#include "kernels/quad/lanes.h"

// NOLINTBEGIN(bugprone-macro-parentheses): i is a name that these declare
#ifdef PMNS_BACKEND_PORTABLE
#define EACH(i, count) for (int i = 0; i < (count); i++)
#else
#define EACH(i, count)                                                                             \
    PMNS_UNROLLED                                                                                  \
    for (int i = 0; i < (count); i++)
#endif
// NOLINTEND(bugprone-macro-parentheses)

/* With 16 registers a quad is read from memory at each use: holding it would push out the sums. */
#if PER_VECTOR == 1
typedef volatile vec stored_vec;
#else
typedef vec stored_vec;
#endif

typedef void quad_product(const pmns_field_kernel *field, vec *r, const stored_vec *a,
                          const stored_vec *b);

PMNS_INLINE vec *quad_at(int degree, char *registers, unsigned index)
{
    return (vec *)(registers + index * PMNS_QUAD_SIZE(degree));
}

/* r = term or, if `onto`, r += term.  All of it is exact.  Each choice is 0 or 1. */
STAGE void add_term(int degree, vec *r, char *registers, const pmns_term *term, vec choices,
                    bool onto)
{
    const stored_vec *source = quad_at(degree, registers, term->source);
    vec times =
        vec_fma(choices, (vec)ivec_repeat_quad(term->change), (vec)ivec_repeat_quad(term->times));
#define ADD_EACH(x)                                                                                \
    EACH (v, VECTORS(degree))                                                                      \
    r[v] = pinned(onto ? (vec)vec_fma(x, times, r[v]) : (x) * times)
    if (term->routing == PMNS_FROM_OWN) {
        ADD_EACH(source[v]);
    } else if (PER_VECTOR == 1 && term->routing == PMNS_FROM_ONE) {
        const double *slot = (const double *)source + term->one;
        ADD_EACH(vec_all(slot[PMNS_SLOTS * v]));
    } else {
        ivec from = ivec_repeat_quad(term->from);
        ADD_EACH(vec_permute_quads(source[v], from));
    }
}

STAGE void copy_quad(int degree, vec *r, const vec *a)
{
    EACH (v, VECTORS(degree))
        r[v] = a[v];
}

/* Returns a factor, which may be in `scratch`. */
STAGE const vec *evaluate(int degree, vec *scratch, char *registers, pmns_sum sum, vec choices)
{
    if (sum.plain)
        return quad_at(degree, registers, sum.terms->source);
    vec r[MAX_VECTORS];
    add_term(degree, r, registers, sum.terms, choices, false);
    for (unsigned i = 1; i < sum.count; i++)
        add_term(degree, r, registers, &sum.terms[i], choices, true);
    copy_quad(degree, scratch, r);
    return scratch;
}

/* Four words that the caller has just stored.  One load of them all could not be forwarded from
 * those stores, and would wait for everything before them to finish. */
PMNS_INLINE ivec fresh_words(const volatile uint64_t *words)
{
    uint64_t a = words[0], b = words[1], c = words[2], d = words[3];
    return by_slot(ivec, a, b, c, d);
}

/* 0 or 1 in each slot. */
PMNS_INLINE vec choices_of(const pmns_mask *masks)
{
    return (vec)(fresh_words(masks) & (ivec)vec_all(1));
}

PMNS_INLINE void run_formula(const pmns_field_kernel *field, int degree, quad_product *multiply,
                             char *registers, const pmns_formula *formula, const pmns_mask *masks)
{
    vec choices = choices_of(masks);
    for (const pmns_step *step = formula->steps; step < formula->steps + formula->count; step++) {
        vec r[MAX_VECTORS];
        if (step->left.count == 0) {
            EACH (v, VECTORS(degree))
                r[v] = (vec){};
        } else {
            vec left[MAX_VECTORS], right[MAX_VECTORS];
            const vec *b = evaluate(degree, right, registers, step->right, choices);
            multiply(field, r, evaluate(degree, left, registers, step->left, choices), b);
        }
        for (unsigned i = 0; i < step->addend.count; i++)
            add_term(degree, r, registers, &step->addend.terms[i], choices, true);
        copy_quad(degree, quad_at(degree, registers, step->result), r);
    }
}

PMNS_INLINE void select_quad(int degree, ivec *r, const char *table, size_t stride, size_t count,
                             const uint64_t *indexes)
{
    ivec found[MAX_VECTORS], distance = fresh_words(indexes);
    EACH (v, VECTORS(degree))
        found[v] = (ivec){};
    for (; count > 0; count--, table += stride, distance -= 1) {
        ivec wanted = (ivec)pinned((vec)(((distance | -distance) >> 63) - 1));
        EACH (v, VECTORS(degree))
            found[v] |= ((const ivec *)table)[v] & wanted;
    }
    EACH (v, VECTORS(degree))
        r[v] = found[v];
}

PMNS_INLINE void gather_quad(int degree, ivec *r, const void *const *sources)
{
    static const pmns_mask only[PMNS_SLOTS][PMNS_SLOTS] = {
        {-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}};
    const ivec *from[PMNS_SLOTS] = {sources[0], sources[1], sources[2], sources[3]};
    EACH (v, VECTORS(degree)) {
        ivec found = {};
        EACH (slot, PMNS_SLOTS)
            found |= from[slot][v] & ivec_repeat_quad(only[slot]);
        r[v] = found;
    }
}

#endif
