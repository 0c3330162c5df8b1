/* Exponentiation over any ring: what turns a ring into an engine. */
#ifndef PMNS_KERNELS_WINDOW_H
#define PMNS_KERNELS_WINDOW_H

#include "kernels/engine.h"
#include "kernels/ring.h"

/* Runs one job for each slot of the ring.  The time depends on the exponents' lengths alone, or
 * on the value of a public one.  False if the ring failed or memory ran out. */
bool pmns_window_power(const pmns_ring *ring, const pmns_power *jobs, pmns_exponent_kind kind);

/* The same as an engine's power_blinded. */
bool pmns_window_power_blinded(const pmns_ring *ring, const pmns_power *jobs,
                               const pmns_blinding *blinding);

/* Lim and Lee's comb, for a ring of one slot: building it costs about half an exponentiation, and
 * so does each use.  One block of the vault; NULL if the ring failed or memory ran out. */
pmns_comb *pmns_window_comb_new(pmns_vault *vault, const pmns_ring *ring, pmns_number base,
                                size_t exponent_bits);
bool pmns_window_comb_power(const pmns_comb *comb, pmns_limb *result, pmns_number exponent);

/* A known-answer test that fits any ring: conversions, products and table scans must find that
 * (p - 2)^e is 2^e, for an even e just below p's length.  Costs a few dozen products. */
bool pmns_window_self_test(const pmns_ring *ring, const pmns_modulus *const *moduli);

#endif
