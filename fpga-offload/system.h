/* Number systems at the card's degree for a batch of secret moduli, and powers in them.  Constant
 * time.  The host converts with a `fios` ring on the same M, whose phi is a little larger. */
#ifndef PMNS_FPGA_OFFLOAD_SYSTEM_H
#define PMNS_FPGA_OFFLOAD_SYSTEM_H

#include "fpga-offload/card.h"
#include "kernels/engine.h"

typedef struct pmns_card_system pmns_card_system;

/* The fewest rows that a modulus of that size needs, or 0 if the card cannot hold it. */
size_t pmns_card_words(const pmns_card_shape *shape, size_t bits);

/* As in kernels/engine.h, for the card that pmns_card_find() gives.  Set-up asks nothing of it. */
bool pmns_card_covers(size_t bits);
void *pmns_card_system_open(pmns_vault *vault, const pmns_modulus *const *moduli, size_t count,
                            pmns_isa isa);
pmns_progress pmns_card_system_prepare(void *state);

size_t pmns_card_system_count(const pmns_card_system *system);
const pmns_modulus *pmns_card_system_modulus(const pmns_card_system *system, size_t index);

/* Runs `count` powers, two at a time: each modulo its own modulus, or all modulo the only one.  The
 * results are unchecked. */
bool pmns_card_system_raise(const pmns_card_system *system, const pmns_power *powers, size_t count);

#endif
