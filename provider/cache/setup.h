/* A key's way from libcrypto to a kernel: when set-up runs, for how long, and whether its result
 * is kept.  Nothing here knows which algorithm the key belongs to. */
#ifndef PMNS_PROVIDER_SETUP_H
#define PMNS_PROVIDER_SETUP_H

#include "provider/cache/cache.h"
#include "provider/clock.h"
#include "provider/selection.h"

/* Uses of a new key that pay nothing, so that one-shot commands never do. */
#define PMNS_FREE_USES 2

/* The race compares the best of this many timings on each side, since noise only ever adds. */
#define PMNS_RACE_LAPS 3

/* After this many results that fail their check, the key stays with libcrypto. */
#define PMNS_MAX_FAULTS 3

/* What an algorithm supplies.  `job` is the operation in hand, which holds the live key. */
typedef struct {
    /* Chooses a kernel and starts on the key.  NULL declines. */
    void *(*open)(void *job, pmns_vault *vault, pmns_choice *choice);
    pmns_progress (*prepare)(void *state);

    /* One operation on public input, for its timing alone. */
    bool (*rehearse_kernel)(void *job, const void *state);
    bool (*rehearse_libcrypto)(void *job);
} pmns_recipe;

typedef enum {
    PMNS_SETUP_COLD,
    PMNS_SETUP_PREPARING,
    PMNS_SETUP_RACING,
    PMNS_SETUP_WARM,
    PMNS_SETUP_HANDED_BACK,
} pmns_setup_phase;

/* The claim on the entry guards all but the atomics.  Once the phase is warm, nothing else
 * changes. */
typedef struct {
    pmns_entry entry;
    _Atomic pmns_setup_phase phase;
    atomic_uint faults;

    void *state;
    pmns_choice choice;
    pmns_nanoseconds stock_times[PMNS_RACE_LAPS]; /* libcrypto's latest */
    uint64_t stock_runs;
    unsigned laps_lost;
    pmns_nanoseconds prepaid, saving;
} pmns_setup;

/* Peers choose what enters the public cache, so it is apart from the one for secret keys. */
extern pmns_cache pmns_private_cache, pmns_public_cache;

pmns_setup *pmns_setup_pin(pmns_cache *cache, const pmns_fingerprint *fingerprint);

/* The kernel's state if the key is warm, else NULL.  Takes no lock. */
const void *pmns_setup_state(const pmns_setup *setup);

/* Whether set-up has ended, either way. */
bool pmns_setup_is_settled(const pmns_setup *setup);

/* Hands back a key whose set-up has not begun. */
void pmns_setup_forgo(pmns_setup *setup);

/* Eager set-up: all that remains of it, or a wait for the thread that is doing it. */
void pmns_setup_finish(pmns_setup *setup, const pmns_recipe *recipe, void *job);

/* Gradual set-up: libcrypto has just served the key in `stock_time`, and set-up may take nearly as
 * long again.  Never waits for another thread's set-up. */
void pmns_setup_advance(pmns_setup *setup, const pmns_recipe *recipe, void *job,
                        pmns_nanoseconds stock_time);

void pmns_setup_note_success(const pmns_setup *setup);
void pmns_setup_note_fault(pmns_setup *setup);

#endif
