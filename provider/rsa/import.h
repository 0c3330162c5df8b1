/* Newer releases of OpenSSL (3.5 and 4.0, but not 3.0) import a key's third and later primes in
 * reverse order, which spoils the CRT coefficients of a key with four or five.  Keys from files
 * reach pmns by import, so it must undo that. */
#ifndef PMNS_PROVIDER_RSA_IMPORT_H
#define PMNS_PROVIDER_RSA_IMPORT_H

#include <openssl/core_dispatch.h>

/* Gives pmns_rsa_import() the unpatched `keymgmt`. */
void pmns_rsa_import_through(const OSSL_DISPATCH *keymgmt);

OSSL_FUNC_keymgmt_import_fn pmns_rsa_import;

#endif
