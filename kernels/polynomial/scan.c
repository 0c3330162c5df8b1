/* Picks one element from a table by reading all of it. */
#include "kernels/polynomial/system.h"
#include "kernels/vector/vector.h"

void PMNS_PER_BACKEND(pmns_scan)(const pmns_ring *ring, pmns_element *r, const pmns_element *table,
                                 size_t count, const uint64_t *indexes)
{
    pmns_mask wanted[PMNS_RING_MAX_ENTRIES];
    for (size_t i = 0; i < count; i++)
        wanted[i] = pmns_ct_equal(i, indexes[0]);

    size_t vectors = ring->element_size / sizeof(ivec);
    for (size_t v = 0; v < vectors; v++) {
        ivec found = {};
        for (size_t i = 0; i < count; i++)
            found |= ((const ivec *)table)[i * vectors + v] & wanted[i];
        ((ivec *)r)[v] = found;
    }
}
