/* Keys of two bytes, for finding out how OpenSSL treats RSA keys. */
#ifndef PMNS_PROVIDER_RSA_TOY_KEY_H
#define PMNS_PROVIDER_RSA_TOY_KEY_H

#include <openssl/core.h>

#define PMNS_TOY_THIRD_PRIME 11

extern const OSSL_PARAM pmns_toy_rsa_key[], pmns_toy_four_prime_key[];

/* The first as key data of `keymgmt`, or NULL. */
void *pmns_toy_rsa_import(void *provider_context, const OSSL_DISPATCH *keymgmt);

#endif
