/* Makes an engine of any kernel that can make rings: it shares a batch of moduli among them, tests
 * each ring before its first use, and exponentiates with window.c. */
#ifndef PMNS_KERNELS_RING_ENGINE_H
#define PMNS_KERNELS_RING_ENGINE_H

#include "kernels/window.h"

/* All but the first two run in pmns_real_enter()'s mode, and cost a slice at most. */
typedef struct {
    bool (*covers)(size_t bits);
    bool (*has_certificate)(pmns_number p);

    /* For a modulus that has one.  NULL when memory runs out. */
    pmns_ring *(*certified_ring)(pmns_vault *vault, const pmns_modulus *p, pmns_isa isa);

    /* Starts to search for parameters, in constant time, for the first of `*count` moduli and for
     * as many after it as may share a ring; sets *count to that number.  NULL declines. */
    void *(*begin)(pmns_vault *vault, const pmns_modulus *const *moduli, size_t *count,
                   pmns_isa isa);
    pmns_progress (*step)(void *search);

    /* After PMNS_READY: a ring for the search's moduli from `first` on, one for each of its slots.
     * NULL declines. */
    pmns_ring *(*ring)(void *search, size_t first);

    /* Frees whatever the rings do not use. */
    void (*end)(void *search);
} pmns_ring_maker;

void *pmns_ring_engine_open(const pmns_ring_maker *maker, pmns_vault *vault,
                            const pmns_modulus *const *moduli, size_t count, pmns_isa isa);
void *pmns_ring_engine_open_certified(const pmns_ring_maker *maker, pmns_vault *vault,
                                      const pmns_modulus *p, pmns_isa isa);
pmns_progress pmns_ring_engine_prepare(void *state);
bool pmns_ring_engine_power(const void *state, const pmns_power *jobs, pmns_exponent_kind kind);
bool pmns_ring_engine_power_blinded(const void *state, const pmns_power *jobs,
                                    const pmns_blinding *blinding);
pmns_comb *pmns_ring_engine_fix_base(const void *state, pmns_vault *vault, pmns_number base,
                                     size_t exponent_bits);
const pmns_ring *pmns_ring_engine_ring_of(const void *state);

/* `has_certificate` for a kernel without a catalogue. */
bool pmns_has_no_certificate(pmns_number p);

/* Defines `const pmns_engine engine`; any further initialisers follow the maker. */
#define PMNS_DEFINE_RING_ENGINE(engine, maker, ...)                                                \
    static bool engine##_covers(size_t bits)                                                       \
    {                                                                                              \
        return (maker).covers(bits);                                                               \
    }                                                                                              \
    static bool engine##_has_certificate(pmns_number p)                                            \
    {                                                                                              \
        return (maker).has_certificate(p);                                                         \
    }                                                                                              \
    static void *engine##_open(pmns_vault *vault, const pmns_modulus *const *moduli, size_t count, \
                               pmns_isa isa)                                                       \
    {                                                                                              \
        return pmns_ring_engine_open(&(maker), vault, moduli, count, isa);                         \
    }                                                                                              \
    static void *engine##_open_certified(pmns_vault *vault, const pmns_modulus *p, pmns_isa isa)   \
    {                                                                                              \
        return pmns_ring_engine_open_certified(&(maker), vault, p, isa);                           \
    }                                                                                              \
    const pmns_engine engine = {.covers = engine##_covers,                                         \
                                .open = engine##_open,                                             \
                                .prepare = pmns_ring_engine_prepare,                               \
                                .power = pmns_ring_engine_power,                                   \
                                .power_blinded = pmns_ring_engine_power_blinded,                   \
                                .has_certificate = engine##_has_certificate,                       \
                                .open_certified = engine##_open_certified,                         \
                                .fix_base = pmns_ring_engine_fix_base,                             \
                                .power_of_fixed = pmns_window_comb_power,                          \
                                .ring_of = pmns_ring_engine_ring_of,                               \
                                __VA_ARGS__}

#endif
