/* The proof, at each load, that OpenSSL's RSA still ends in our hook. */
#ifndef PMNS_PROVIDER_RSA_PROOF_H
#define PMNS_PROVIDER_RSA_PROOF_H

#include <openssl/core.h>

/* Signs with the toy key, made by the unpatched `keymgmt` and given a hook of its own. */
bool pmns_rsa_hook_is_reached(void *provider_context, const OSSL_DISPATCH *keymgmt,
                              const OSSL_DISPATCH *signature);

#endif
