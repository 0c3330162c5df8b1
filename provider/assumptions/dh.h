/* Diffie-Hellman's share of the assumptions that common.h lists. */
#ifndef PMNS_PROVIDER_ASSUMPTIONS_DH_H
#define PMNS_PROVIDER_ASSUMPTIONS_DH_H

#include "provider/assumptions/common.h"

/* A part that the key lacks is NULL. */
typedef struct {
    const BIGNUM *p, *q, *g, *public_value;
    bool is_named;       /* libcrypto has recognised p, q and g as a standard group's */
    size_t private_bits; /* the length asked of the private value, or 0 */
} pmns_dh_parts;

pmns_dh_parts pmns_dh_get_parts(const void *key_data);

/* What DH keys call instead of libcrypto.  There is one set of hooks in a process. */
typedef struct {
    /* out = base^secret mod p.  `cached` is libcrypto's own form of p, or NULL. */
    bool (*power)(const pmns_dh_parts *key, BIGNUM *out, const BIGNUM *base, const BIGNUM *secret,
                  BN_CTX *scratch, BN_MONT_CTX *cached);
    /* Whether a key being generated will do without that form, which is then not computed. */
    bool (*is_ready)(const pmns_dh_parts *key);
} pmns_dh_hooks;

/* Comes before the functions below.  False when memory runs out. */
bool pmns_dh_install(const pmns_dh_hooks *hooks);

/* For key data that has not been used yet.  A key that an ENGINE has works as it did. */
void pmns_dh_attach(void *key_data);

/* The stock generator makes a key and its public value in one call.  This has the hooks attached
 * to the next key that the calling thread creates, until it is called with false. */
void pmns_dh_attach_at_creation(bool wanted);

/* Whether the hooks are attached. */
bool pmns_dh_is_hooked(const void *key_data);

#endif
