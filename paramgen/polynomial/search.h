/* From a secret modulus to a ring of any kernel that needs a binomial E and a reduced basis, in
 * slices and in constant time: root, lattice, then the kernel's own derivation and check.  A
 * failure climbs to the next degree. */
#ifndef PMNS_PARAMGEN_POLYNOMIAL_SEARCH_H
#define PMNS_PARAMGEN_POLYNOMIAL_SEARCH_H

#include "kernels/polynomial/system.h"

/* What one family of kernels adds to the search.  A family's own description starts with this. */
typedef struct pmns_family pmns_family;
struct pmns_family {
    /* Whether X^degree + beta is worth a lattice reduction, for a modulus of that many bits.  It
     * must not turn true as beta grows.  A wrong guess costs time, never correctness. */
    bool (*promising)(const pmns_family *family, size_t bits, size_t degree, unsigned beta);

    /* The limbs in a coefficient. */
    size_t (*width)(const pmns_family *family, size_t bits, size_t degree);

    /* Starts to derive parameters from the rows of a reduced basis.  They vanish at gamma and
     * outlive the state, but nothing is promised of their size or rank.  The state is one block of
     * the vault, or NULL. */
    void *(*begin)(const pmns_family *family, pmns_vault *vault, const pmns_system *system,
                   const pmns_limb *rows, pmns_isa isa);

    /* One slice.  With PMNS_READY, it sets whether the checker admits the result. */
    pmns_progress (*step)(void *derivation, pmns_mask *admitted);

    /* Once admitted.  The ring may keep the system's modulus and evaluator, and nothing else. */
    pmns_ring *(*ring)(void *derivation, pmns_vault *vault);

    /* The greatest beta to look for, or 0 for the usual one. */
    unsigned max_beta;
};

/* The degree that the search tries first, or 0 if none is promising. */
size_t pmns_family_first_degree(const pmns_family *family, size_t bits);

/* As kernels/ring_engine.h describes them.  Every ring has one slot. */
void *pmns_family_search_begin(const pmns_family *family, pmns_vault *vault,
                               const pmns_modulus *const *moduli, size_t *count, pmns_isa isa);
pmns_progress pmns_family_search_step(void *state);
pmns_ring *pmns_family_search_ring(void *state, size_t first);
void pmns_family_search_end(void *state);

/* Between PMNS_READY and the end: the family's admitted derivation. */
const void *pmns_family_search_derivation(const void *state);

/* For a public modulus, the derivation alone, run to its end.  gamma and the rows, which are as the
 * family's `begin` expects them, come from a certificate.  NULL if it is not admitted. */
pmns_ring *pmns_family_certified_ring(const pmns_family *family, pmns_vault *vault,
                                      pmns_system system, const pmns_limb *gamma,
                                      const pmns_limb *rows, pmns_isa isa);

/* 16 log2(x), within 2, for forecasts. */
static inline size_t pmns_log2_sixteenths(size_t x)
{
    size_t whole = 63 - (size_t)__builtin_clzl(x);
    return 16 * whole + ((x << 4) >> whole) - 16;
}

#endif
