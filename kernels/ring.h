/* The ring contract: arithmetic on opaque elements, each a batch of one residue per slot.  All of
 * it is constant time.  Outputs may alias inputs, and the caller sets the floating-point mode. */
#ifndef PMNS_KERNELS_RING_H
#define PMNS_KERNELS_RING_H

#include "kernels/base/ct.h"
#include "kernels/integer/number.h"

#define PMNS_RING_MAX_SLOTS 2
#define PMNS_RING_MAX_WINDOW 5
#define PMNS_RING_MAX_ENTRIES (1 << PMNS_RING_MAX_WINDOW) /* in a table given to select */

typedef struct pmns_ring pmns_ring;
typedef struct pmns_element pmns_element;

/* One thread's scratch, which also holds the failure flag.  A prepared ring is read-only. */
typedef struct pmns_workspace pmns_workspace;

typedef struct {
    /* Readies a workspace of arbitrary contents, with its failure flag clear. */
    void (*begin)(const pmns_ring *ring, pmns_workspace *work);

    /* Set once any operation since begin has left the certified bounds: no result counts then. */
    pmns_mask (*failed)(const pmns_ring *ring, const pmns_workspace *work);

    /* Conversions, from one number of any length per slot, and to one plain residue per slot. */
    void (*load)(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                 const pmns_number *numbers);
    void (*store)(const pmns_ring *ring, pmns_workspace *work, pmns_limb *const *residues,
                  const pmns_element *a);

    void (*one)(const pmns_ring *ring, pmns_element *r);
    void (*add)(const pmns_ring *ring, pmns_workspace *work, pmns_element *r, const pmns_element *a,
                const pmns_element *b);
    void (*subtract)(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b);
    void (*multiply)(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b);

    /* r = a^(2^times), for times >= 1. */
    void (*square)(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                   const pmns_element *a, unsigned times);

    /* Each slot of r comes from table[indexes[slot]].  Reads all `count` entries; r is not one. */
    void (*select)(const pmns_ring *ring, pmns_element *r, const pmns_element *table, size_t count,
                   const uint64_t *indexes);

    /* Optional: square on `power` in place, and select, in whatever order is fastest. */
    void (*square_and_select)(const pmns_ring *ring, pmns_workspace *work, pmns_element *power,
                              unsigned times, pmns_element *r, const pmns_element *table,
                              size_t count, const uint64_t *indexes);
} pmns_ring_ops;

/* A kernel's own ring starts with this. */
struct pmns_ring {
    const pmns_ring_ops *ops;
    size_t slots;
    size_t element_size, workspace_size; /* multiples of PMNS_VAULT_ALIGNMENT, and so aligned */
    unsigned entries_per_product;        /* how many select reads in the time of one multiply */
    bool can_fail;                       /* whether ops->failed is ever set */
};

static inline pmns_element *pmns_element_at(const pmns_ring *ring, void *elements, size_t index)
{
    return (pmns_element *)((char *)elements + index * ring->element_size);
}

#endif
