#include "kernels/spectral/spectral.h"

#include "kernels/spectral/tables.h"

static const pmns_spectral_backend *const backends[PMNS_ISA_COUNT] = {
    [PMNS_ISA_PORTABLE] = &pmns_spectral_portable,
    [PMNS_ISA_AVX2] = &pmns_spectral_avx2,
    [PMNS_ISA_AVX512] = &pmns_spectral_avx512,
    [PMNS_ISA_IFMA] = &pmns_spectral_ifma,
};

size_t pmns_spectral_max_slots(int degree, pmns_isa isa)
{
    return pmns_spectral_has_product(degree, backends[isa]->lanes, 2) ? 2 : 1;
}

/* Everything about a ring but its memory. */
static pmns_spectral_ring describe(const pmns_spectral_slot *slots, size_t count,
                                   const pmns_spectral_backend *backend)
{
    int degree = slots[0].params->degree;
    int shares = count == 1 && pmns_spectral_has_product(degree, backend->lanes, 1) ? 1 : 2;
    pmns_spectral_ring ring = {
        .base = {.ops = backend->ops, .slots = count, .entries_per_product = 36, .can_fail = true},
        .backend = backend,
        .shape = pmns_spectral_shape_of(degree, backend->lanes >> (shares - 1), backend->madd52),
        .digit_bits = slots[0].params->digit_bits,
    };
    size_t limbs = 0;
    for (size_t i = 0; i < count; i++) {
        ring.evaluators[i] = slots[i].evaluator;
        if (slots[i].modulus->size > limbs)
            limbs = slots[i].modulus->size;
        if (slots[i].params->digit_bits < ring.digit_bits)
            ring.digit_bits = slots[i].params->digit_bits;
    }

    size_t vector = backend->lanes * sizeof(double);
    size_t integers = degree + 1 + PMNS_MONT_SCRATCH(limbs);
    ring.base.element_size = ring.shape.element * vector;
    ring.sum_offset = pmns_aligned_size((1 + 2 * ring.shape.reals) * vector);
    ring.integers_offset = ring.sum_offset + ring.base.element_size;
    ring.base.workspace_size = pmns_aligned_size(ring.integers_offset + integers * sizeof(int64_t));
    return ring;
}

static bool finish(pmns_spectral_ring *ring)
{
    pmns_vault vault = {};
    pmns_workspace *work = pmns_vault_alloc(&vault, ring->base.workspace_size);
    if (work == NULL)
        return false;
    ring->base.ops->begin(&ring->base, work);
    ring->backend->finish(ring, work);
    pmns_mask failed = ring->base.ops->failed(&ring->base, work);
    pmns_vault_clear(&vault);
    return !pmns_declassify(failed, PMNS_REVEAL_MONITOR);
}

pmns_ring *pmns_spectral_ring_new(pmns_vault *vault, const pmns_spectral_slot *slots, size_t count,
                                  pmns_isa isa)
{
    pmns_spectral_ring plan = describe(slots, count, backends[isa]);
    size_t header = pmns_aligned_size(sizeof plan);
    size_t tables = 2 * sizeof(double) * plan.backend->lanes * plan.shape.table_pairs;
    char *memory =
        pmns_vault_alloc(vault, header + tables + PMNS_SPECTRAL_ELEMENTS * plan.base.element_size);
    if (memory == NULL)
        return NULL;
    pmns_spectral_ring *ring = memcpy(memory, &plan, sizeof plan);
    ring->tables = (uint64_t *)(memory + header);
    ring->constants = (pmns_element *)(memory + header + tables);

    bool built = true;
    for (size_t i = 0; built && i < count; i++)
        built = pmns_spectral_fill_tables(ring, i, slots[i].params, slots[i].spectrum);
    if (built && finish(ring))
        return &ring->base;
    pmns_vault_free(vault, memory);
    return NULL;
}
