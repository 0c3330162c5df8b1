/* Set-up for the kernels that reduce by Montgomery's method: from a reduced basis to M or L, its
 * inverse and the radius r, all judged by certs/montgomery.h. */
#ifndef PMNS_PARAMGEN_MONTGOMERY_FAMILY_H
#define PMNS_PARAMGEN_MONTGOMERY_FAMILY_H

#include "kernels/polynomial/montgomery_ring.h"
#include "paramgen/polynomial/search.h"

typedef struct {
    pmns_family family;
    const pmns_montgomery_kernel *kernel;
    size_t phi_bits; /* or with `any_multiple`, the word of which phi takes as many as needed */
    bool any_multiple;
    bool
        from_certificate; /* a polynomial kernel is given M alone, and not a basis to choose from */
} pmns_montgomery_family;

bool pmns_montgomery_promising(const pmns_family *family, size_t bits, size_t degree,
                               unsigned beta);
size_t pmns_montgomery_width(const pmns_family *family, size_t bits, size_t degree);
void *pmns_montgomery_begin(const pmns_family *family, pmns_vault *vault, const pmns_system *system,
                            const pmns_limb *rows, pmns_isa isa);
pmns_progress pmns_montgomery_step(void *state, pmns_mask *admitted);
pmns_ring *pmns_montgomery_ring(void *state, pmns_vault *vault);

/* What an admitted derivation has found.  rho has at least the system's width. */
const pmns_montgomery_set *pmns_montgomery_set_of(const void *state);
const pmns_limb *pmns_montgomery_rho_of(const void *state);

#define PMNS_MONTGOMERY_FAMILY(...)                                                                \
    {.family = {pmns_montgomery_promising, pmns_montgomery_width, pmns_montgomery_begin,           \
                pmns_montgomery_step, .ring = pmns_montgomery_ring},                               \
     __VA_ARGS__}

/* Whether E is within the kernel's own limits. */
pmns_mask pmns_montgomery_takes(const pmns_montgomery_kernel *kernel, const pmns_sparse *e);

/* The bits of phi at that degree. */
size_t pmns_montgomery_phi_bits(const pmns_montgomery_family *family, size_t bits, size_t degree);

#endif
