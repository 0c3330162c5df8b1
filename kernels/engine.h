/* The engine contract: all that RSA and DH know of a kernel.  An engine prepares a batch of odd
 * moduli in slices, then raises one number to a power modulo each of them, or declines. */
#ifndef PMNS_KERNELS_ENGINE_H
#define PMNS_KERNELS_ENGINE_H

#include "kernels/base/cpu.h"
#include "kernels/base/progress.h"
#include "kernels/base/vault.h"
#include "kernels/integer/montgomery.h"

#define PMNS_MAX_MODULI 5

/* result = base^exponent modulo one modulus of the batch.  The base may have any length; the
 * result is a plain residue, and may take the base's limbs. */
typedef struct {
    pmns_limb *result;
    pmns_number base, exponent;
} pmns_power;

/* A public, odd e, and a fresh secret r that no modulus divides. */
typedef struct {
    pmns_number e, r;
} pmns_blinding;

typedef struct pmns_comb pmns_comb;

typedef enum {
    PMNS_SECRET_EXPONENTS,
    PMNS_PUBLIC_EXPONENT, /* the same one for every modulus; the bases stay secret */
} pmns_exponent_kind;

typedef struct {
    const char *name;

    /* The least back end on which it runs natively.  Below that only the portable one can emulate
     * it, and the provider refuses to load it unless that is asked for. */
    pmns_isa least_isa;

    /* Set if set-up branches on the modulus, which must then never be an RSA prime. */
    bool public_moduli_only;

    /* Whether the engine may find parameters for an uncertified modulus of this size. */
    bool (*covers)(size_t bits);

    /* Starts on `count` moduli, which must outlive the state.  All memory comes from the vault,
     * and clearing it is the only clean-up.  NULL if a size is not covered or memory runs out. */
    void *(*open)(pmns_vault *vault, const pmns_modulus *const *moduli, size_t count, pmns_isa isa);

    /* One slice of set-up.  Successive slices may run on different threads. */
    pmns_progress (*prepare)(void *state);

    /* Runs one job for each modulus, once prepare has answered PMNS_READY.  Any number of threads
     * may call it at once.  False means declined, this time only: the results are then garbage. */
    bool (*power)(const void *state, const pmns_power *jobs, pmns_exponent_kind kind);

    /* Optional: `power` for secret exponents that invert e, at a cost of one power by e.  The
     * exponents meet only base * r^e. */
    bool (*power_blinded)(const void *state, const pmns_power *jobs, const pmns_blinding *blinding);

    /* Whether the build holds a certificate for this public modulus. */
    bool (*has_certificate)(pmns_number p);

    /* For such a modulus, a state that needs no prepare.  NULL if memory runs out or the kernel
     * fails its known-answer test. */
    void *(*open_certified)(pmns_vault *vault, const pmns_modulus *p, pmns_isa isa);

    /* Optional, for a state with one modulus: a table that speeds up powers of one public base, or
     * NULL; and such a power, for a secret exponent of at most exponent_bits. */
    pmns_comb *(*fix_base)(const void *state, pmns_vault *vault, pmns_number base,
                           size_t exponent_bits);
    bool (*power_of_fixed)(const pmns_comb *comb, pmns_limb *result, pmns_number exponent);

    /* Optional: the ring that serves a ready state's first modulus, for curves and benchmarks. */
    const struct pmns_ring *(*ring_of)(const void *state);
} pmns_engine;

#endif
