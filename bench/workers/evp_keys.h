/* Keys and contexts for the workers that use EVP.  These compile against OpenSSL and AWS-LC, and
 * end the worker rather than fail. */
#ifndef PMNS_BENCH_EVP_KEYS_H
#define PMNS_BENCH_EVP_KEYS_H

#include <openssl/evp.h>

/* The first `count` private keys of a file of DER, one after another. */
void evp_read_keys(EVP_PKEY **keys, size_t count, const char *path);

/* type is EVP_PKEY_EC or EVP_PKEY_DH, and group a short name. */
EVP_PKEY *evp_generate(int type, const char *group);

EVP_PKEY_CTX *evp_start(EVP_PKEY *key, int (*initialise)(EVP_PKEY_CTX *));

#endif
