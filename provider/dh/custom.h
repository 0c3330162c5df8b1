/* Groups without a certificate, which earn a kernel by set-up, in the public cache. */
#ifndef PMNS_PROVIDER_DH_CUSTOM_H
#define PMNS_PROVIDER_DH_CUSTOM_H

#include "provider/cache/setup.h"
#include "provider/dh/operands.h"

/* The `job` that the recipe's functions take. */
typedef struct {
    const pmns_dh_parts *key;
    const pmns_dh_operands *operands;
    BN_CTX *scratch;
    BN_MONT_CTX *cached;
} pmns_dh_job;

/* Its state is a pmns_dh_group. */
extern const pmns_recipe pmns_dh_recipe;

/* Its first three steps, which the card's recipe shares. */
void *pmns_dh_open_group(void *job, pmns_vault *vault, pmns_choice *choice);
pmns_progress pmns_dh_prepare_group(void *group);
bool pmns_dh_rehearse(void *untyped, const void *group);

pmns_fingerprint pmns_dh_fingerprint(pmns_number p);

/* NULL if the cache has no place; otherwise the caller unpins the entry. */
pmns_setup *pmns_dh_pin(pmns_number p);

#endif
