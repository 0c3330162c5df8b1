/* The one exponentiation behind DH key generation and derivation, on the CPU. */
#ifndef PMNS_PROVIDER_DH_POWER_H
#define PMNS_PROVIDER_DH_POWER_H

#include "provider/dh/operands.h"

extern const char pmns_dh_operation[]; /* its name in the report */

/* The arguments of the `power` hook. */
typedef struct {
    const pmns_dh_parts *key;
    BIGNUM *out;
    const BIGNUM *base, *secret;
    BN_CTX *scratch;
    BN_MONT_CTX *cached;
} pmns_dh_request;

/* The name of the kernel that did it, for the caller to count; NULL if none could. */
const char *pmns_dh_power_on_cpu(const pmns_dh_request *request, bool may_set_up);

/* Whether the key's group has no set-up left to do. */
bool pmns_dh_is_settled(const pmns_dh_parts *key);

/* The `is_ready` hook. */
bool pmns_dh_is_ready(const pmns_dh_parts *key);

/* out = the operands' result.  The name of their kernel, or NULL if memory runs out. */
const char *pmns_dh_deliver(BIGNUM *out, const pmns_dh_operands *operands);

#endif
