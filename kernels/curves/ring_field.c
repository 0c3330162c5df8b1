#include "kernels/curves/ring_field.h"

#include "kernels/base/real.h"

/* Field operations are given no scratch, so a ring's workspace goes on the stack. */
#define SCRATCH_BYTES 4096

typedef struct {
    pmns_field_kernel field;
    const pmns_ring *ring;
    size_t bits;
    pmns_element *zero;
} ring_field;

/* The elements that follow the workspace. */
enum { LEFT, RIGHT, MULTIPLE, OTHER_MULTIPLE, RESULTS, TEMPORARIES = RESULTS + PMNS_SLOTS };

typedef struct {
    const ring_field *own;
    const pmns_ring *ring;
    alignas(PMNS_VAULT_ALIGNMENT) char bytes[SCRATCH_BYTES];
} scratch;

static pmns_workspace *begin(scratch *s, const pmns_field_kernel *field)
{
    s->own = (const ring_field *)field;
    s->ring = s->own->ring;
    s->ring->ops->begin(s->ring, (pmns_workspace *)s->bytes);
    return (pmns_workspace *)s->bytes;
}

static pmns_element *temporary(scratch *s, size_t index)
{
    return pmns_element_at(s->ring, s->bytes + s->ring->workspace_size, index);
}

static void copy_if(const pmns_ring *ring, pmns_mask mask, void *to, const void *from)
{
    uint64_t *words = to;
    for (size_t i = 0; i < ring->element_size / sizeof *words; i++)
        words[i] = pmns_ct_select(mask, ((const uint64_t *)from)[i], words[i]);
}

/* r = times * x, by doubling and adding.  Multipliers are public. */
static void scale(scratch *s, pmns_element *r, const pmns_element *x, int times)
{
    const pmns_ring_ops *ops = s->ring->ops;
    pmns_workspace *work = (pmns_workspace *)s->bytes;
    unsigned size = times < 0 ? -times : times;
    memcpy(r, size == 0 ? s->own->zero : x, s->ring->element_size);
    for (int bit = 30 - __builtin_clz(size | 1); bit >= 0; bit--) {
        ops->add(s->ring, work, r, r, r);
        if (size >> bit & 1)
            ops->add(s->ring, work, r, r, x);
    }
    if (times < 0)
        ops->subtract(s->ring, work, r, s->own->zero, r);
}

/* Adds one slot of a sum to r, or sets r to it if r is `empty`.  Returns whether it still is. */
static bool accumulate(scratch *s, pmns_element *r, bool empty, void *registers, pmns_sum sum,
                       size_t slot, pmns_mask choice)
{
    const pmns_ring *ring = s->ring;
    for (size_t i = 0; i < sum.count; i++) {
        const pmns_term *term = &sum.terms[i];
        int if_clear = (int)term->times[slot], if_set = if_clear + (int)term->change[slot];
        if (if_clear == 0 && if_set == 0)
            continue;
        const pmns_element *x = pmns_element_at(
            ring, registers, PMNS_SLOTS * term->source + pmns_term_from(term, (int)slot));
        bool subtracts = !empty && if_clear == if_set && if_set < 0;
        pmns_element *multiple = empty ? r : temporary(s, MULTIPLE);
        scale(s, multiple, x, subtracts ? -if_clear : if_clear);
        if (if_set != if_clear) {
            scale(s, temporary(s, OTHER_MULTIPLE), x, if_set);
            copy_if(ring, choice, multiple, temporary(s, OTHER_MULTIPLE));
        }
        if (!empty)
            (subtracts ? ring->ops->subtract : ring->ops->add)(ring, (pmns_workspace *)s->bytes, r,
                                                               r, multiple);
        empty = false;
    }
    return empty;
}

static void run(const pmns_field_kernel *field, void *registers, const pmns_formula *formula,
                const pmns_mask choices[PMNS_SLOTS])
{
    scratch s;
    pmns_workspace *work = begin(&s, field);
    pmns_element *left = temporary(&s, LEFT), *right = temporary(&s, RIGHT);
    for (const pmns_step *step = formula->steps; step < formula->steps + formula->count; step++) {
        for (size_t slot = 0; slot < PMNS_SLOTS; slot++) {
            pmns_element *result = temporary(&s, RESULTS + slot);
            bool empty = accumulate(&s, left, true, registers, step->left, slot, choices[slot]) ||
                         accumulate(&s, right, true, registers, step->right, slot, choices[slot]);
            if (!empty)
                s.ring->ops->multiply(s.ring, work, result, left, right);
            if (accumulate(&s, result, empty, registers, step->addend, slot, choices[slot]))
                memcpy(result, s.own->zero, s.ring->element_size);
        }
        memcpy(pmns_element_at(s.ring, registers, PMNS_SLOTS * step->result),
               temporary(&s, RESULTS), field->quad_size);
    }
}

static void select_slots(const pmns_field_kernel *field, void *r, const void *table, size_t stride,
                         size_t count, const uint64_t indexes[PMNS_SLOTS])
{
    const pmns_ring *ring = ((const ring_field *)field)->ring;
    memset(r, 0, field->quad_size);
    for (size_t entry = 0; entry < count; entry++)
        for (size_t slot = 0; slot < PMNS_SLOTS; slot++)
            copy_if(ring, pmns_ct_equal(entry, indexes[slot]), pmns_element_at(ring, r, slot),
                    (const char *)table + entry * stride + slot * ring->element_size);
}

static void gather(const pmns_field_kernel *field, void *r, const void *const sources[PMNS_SLOTS])
{
    const pmns_ring *ring = ((const ring_field *)field)->ring;
    for (size_t slot = 0; slot < PMNS_SLOTS; slot++)
        memmove(pmns_element_at(ring, r, slot),
                (const char *)sources[slot] + slot * ring->element_size, ring->element_size);
}

static void load(const pmns_field_kernel *field, void *r,
                 const pmns_limb *const residues[PMNS_SLOTS])
{
    scratch s;
    pmns_workspace *work = begin(&s, field);
    for (size_t slot = 0; slot < PMNS_SLOTS; slot++)
        s.ring->ops->load(s.ring, work, pmns_element_at(s.ring, r, slot),
                          &(pmns_number){residues[slot], s.own->bits});
}

static void store(const pmns_field_kernel *field, pmns_limb *residue, const void *quad,
                  unsigned slot)
{
    scratch s;
    pmns_workspace *work = begin(&s, field);
    s.ring->ops->store(s.ring, work, &residue, pmns_element_at(s.ring, (void *)quad, slot));
}

const pmns_field_kernel *pmns_ring_field_new(pmns_vault *vault, const pmns_ring *ring, size_t bits)
{
    static const pmns_field_ops ops = {run, select_slots, gather, load, store};
    if (ring->slots != 1 || ring->can_fail ||
        ring->workspace_size + TEMPORARIES * ring->element_size > SCRATCH_BYTES)
        return NULL;
    ring_field *own = pmns_vault_alloc(vault, sizeof *own);
    pmns_element *zero = pmns_vault_alloc(vault, ring->element_size);
    if (own == NULL || zero == NULL)
        return NULL;
    *own = (ring_field){{&ops, PMNS_SLOTS * ring->element_size, NULL}, ring, bits, zero};

    scratch s;
    unsigned host_mode = pmns_real_enter();
    ring->ops->load(ring, begin(&s, &own->field), zero, &(pmns_number){(pmns_limb[]){0}, 1});
    pmns_real_leave(host_mode);
    return &own->field;
}
