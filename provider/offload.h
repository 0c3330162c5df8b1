/* Which operations go to the FPGA card.  A key has a set-up for the card beside its set-up for the
 * CPU, so whatever the card leaves or fails at takes the CPU's best path. */
#ifndef PMNS_PROVIDER_OFFLOAD_H
#define PMNS_PROVIDER_OFFLOAD_H

#include "provider/cache/setup.h"

/* With the first library context and the last, under the active settings. */
void pmns_offload_start(void);
void pmns_offload_stop(void);

/* Whether the settings let the card work; and whether it is also there, and holds such moduli. */
bool pmns_offload_is_on(void);
bool pmns_offload_fits(size_t least_bits, size_t most_bits);

/* The card's entry for a key, which the caller unpins; or NULL.  Spends the key's fingerprint. */
pmns_setup *pmns_offload_pin(pmns_cache *cache, pmns_fingerprint *fingerprint);

/* For a recipe's `open`. */
pmns_choice pmns_offload_choice(const pmns_engine *engine);

/* What an algorithm supplies.  In its recipe, the CPU's best path takes libcrypto's place. */
typedef struct {
    pmns_recipe recipe;

    /* Both do the operation in hand, and take note of it.  The card may decline. */
    bool (*on_card)(void *job, const void *state);
    bool (*on_cpu)(void *job, bool may_set_up);
} pmns_offload_paths;

typedef struct {
    pmns_setup *card_setup;
    bool cpu_is_settled; /* its set-up can make it no faster; read only before a race */
    size_t powers, modulus_bits, exponent_bits;
} pmns_offer;

/* Does the operation on one path or the other, and advances at most one of the two set-ups. */
bool pmns_offload(const pmns_offload_paths *paths, void *job, const pmns_offer *offer);

/* For the plan: a line on the card's present state, and what comes before the CPU's choice for a
 * size.  Nothing while the card is off. */
void pmns_offload_print_card(FILE *out);
void pmns_offload_print_choice(FILE *out, size_t bits);

#endif
