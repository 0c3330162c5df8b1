#include "kernels/ring_engine.h"

#include "kernels/base/real.h"

/* The rings serve the moduli in order, each taking as many as it has slots. */
typedef struct {
    const pmns_ring_maker *maker;
    pmns_vault *vault;
    pmns_isa isa;
    const pmns_modulus *moduli[PMNS_MAX_MODULI];
    size_t count;
    const pmns_ring *rings[PMNS_MAX_MODULI];
    size_t ring_count;

    /* Set-up has moduli [0, served) in tested rings, and a search for [first, end). */
    size_t served, first, end;
    void *search;
    bool found;
} batch;

static batch *new_batch(const pmns_ring_maker *maker, pmns_vault *vault,
                        const pmns_modulus *const *moduli, size_t count, pmns_isa isa)
{
    batch *b = pmns_vault_alloc(vault, sizeof *b);
    if (b != NULL) {
        *b = (batch){.maker = maker, .vault = vault, .isa = isa, .count = count};
        for (size_t i = 0; i < count; i++)
            b->moduli[i] = moduli[i];
    }
    return b;
}

void *pmns_ring_engine_open(const pmns_ring_maker *maker, pmns_vault *vault,
                            const pmns_modulus *const *moduli, size_t count, pmns_isa isa)
{
    for (size_t i = 0; i < count; i++)
        if (!maker->covers(moduli[i]->bits))
            return NULL;
    return new_batch(maker, vault, moduli, count, isa);
}

void *pmns_ring_engine_open_certified(const pmns_ring_maker *maker, pmns_vault *vault,
                                      const pmns_modulus *p, pmns_isa isa)
{
    batch *b = new_batch(maker, vault, &p, 1, isa);
    if (b == NULL)
        return NULL;
    unsigned host_mode = pmns_real_enter();
    b->rings[b->ring_count++] = maker->certified_ring(vault, p, isa);
    pmns_real_leave(host_mode);
    return b->rings[0] != NULL && pmns_window_self_test(b->rings[0], &p) ? b : NULL;
}

static pmns_progress begin_search(batch *b)
{
    size_t count = b->count - b->served;
    b->search = b->maker->begin(b->vault, b->moduli + b->served, &count, b->isa);
    b->first = b->served;
    b->end = b->first + count;
    b->found = false;
    return b->search != NULL ? PMNS_WORKING : PMNS_DECLINED;
}

static pmns_progress test_ring(batch *b)
{
    const pmns_ring *ring = b->rings[b->ring_count++];
    if (!pmns_window_self_test(ring, b->moduli + b->served))
        return PMNS_DECLINED;
    b->served += ring->slots;
    if (b->served == b->end) {
        b->maker->end(b->search);
        b->search = NULL;
    }
    return b->served == b->count ? PMNS_READY : PMNS_WORKING;
}

static pmns_progress step(batch *b)
{
    if (b->search == NULL)
        return begin_search(b);
    if (!b->found) {
        pmns_progress progress = b->maker->step(b->search);
        b->found = progress == PMNS_READY;
        return b->found ? PMNS_WORKING : progress;
    }
    if (b->rings[b->ring_count] != NULL)
        return test_ring(b);
    b->rings[b->ring_count] = b->maker->ring(b->search, b->served - b->first);
    return b->rings[b->ring_count] != NULL ? PMNS_WORKING : PMNS_DECLINED;
}

pmns_progress pmns_ring_engine_prepare(void *state)
{
    unsigned host_mode = pmns_real_enter();
    pmns_progress progress = step(state);
    pmns_real_leave(host_mode);
    return progress;
}

bool pmns_ring_engine_power(const void *state, const pmns_power *jobs, pmns_exponent_kind kind)
{
    const batch *b = state;
    for (size_t i = 0; i < b->ring_count; jobs += b->rings[i++]->slots)
        if (!pmns_window_power(b->rings[i], jobs, kind))
            return false;
    return true;
}

bool pmns_ring_engine_power_blinded(const void *state, const pmns_power *jobs,
                                    const pmns_blinding *blinding)
{
    const batch *b = state;
    for (size_t i = 0; i < b->ring_count; jobs += b->rings[i++]->slots)
        if (!pmns_window_power_blinded(b->rings[i], jobs, blinding))
            return false;
    return true;
}

const pmns_ring *pmns_ring_engine_ring_of(const void *state)
{
    return ((const batch *)state)->rings[0];
}

pmns_comb *pmns_ring_engine_fix_base(const void *state, pmns_vault *vault, pmns_number base,
                                     size_t exponent_bits)
{
    return pmns_window_comb_new(vault, pmns_ring_engine_ring_of(state), base, exponent_bits);
}

bool pmns_has_no_certificate(pmns_number p)
{
    (void)p;
    return false;
}
