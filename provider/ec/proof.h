/* The proof, at each load, that OpenSSL's ECDSA still ends in our hook. */
#ifndef PMNS_PROVIDER_EC_PROOF_H
#define PMNS_PROVIDER_EC_PROOF_H

#include <openssl/core.h>

/* Verifies with an empty key, made by the unpatched `keymgmt` and given a hook of its own. */
bool pmns_ec_hook_is_reached(void *provider_context, const OSSL_DISPATCH *keymgmt,
                             const OSSL_DISPATCH *signature);

#endif
