/* Which kernel serves a modulus. */
#ifndef PMNS_PROVIDER_SELECTION_H
#define PMNS_PROVIDER_SELECTION_H

#include "provider/settings.h"

typedef struct {
    const pmns_engine *engine; /* NULL: libcrypto */
    pmns_isa isa;
    bool must_race; /* keep the engine only if it proves faster than libcrypto */
    bool skips_lap; /* the engine is not even tried once before its first real use */
} pmns_choice;

/* Under any policy but `auto`: the kernel that it asks for at this size, whether or not that kernel
 * covers it. */
const pmns_engine *pmns_requested_engine(const pmns_settings *settings, pmns_isa isa, size_t bits);

/* The choice for a batch of moduli, such as an RSA key's primes, on a CPU of class `cpu`. */
pmns_choice pmns_select(const pmns_settings *settings, pmns_isa cpu, size_t least_bits,
                        size_t most_bits);

/* The same for moduli that are secret. */
pmns_choice pmns_select_for_secrets(const pmns_settings *settings, pmns_isa cpu, size_t least_bits,
                                    size_t most_bits);

/* The kernel, its back end and any condition, then a newline. */
void pmns_choice_print(FILE *out, pmns_choice choice);

#endif
