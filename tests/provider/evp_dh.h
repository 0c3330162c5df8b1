/* Diffie-Hellman through EVP, in whichever library context. */
#ifndef PMNS_TESTS_EVP_DH_H
#define PMNS_TESTS_EVP_DH_H

#include <openssl/evp.h>

#include "tests/provider/contexts.h"
#include "tests/support/numbers.h"

#define TEST_DH_MAX_BYTES 1024

typedef struct {
    const char *type;
    BIGNUM *p, *q, *g;
} test_group;

BIGNUM *test_bignum(const mpz_t x);

/* One of a key's numbers, or NULL if it has no such part. */
BIGNUM *test_part_of(const EVP_PKEY *key, const char *name);

test_group test_named_group(const char *type, const char *name);

/* A subgroup of 224 bits; without its q this is what a dhparam file holds. */
test_group test_custom_group(gmp_randstate_t random, size_t bits, bool with_q);

void test_group_free(test_group in);

/* Frees the context.  The name may be NULL, and the length zero. */
EVP_PKEY *test_dh_generate(EVP_PKEY_CTX *context, const char *group_name, int private_bits);

/* Either part may be NULL. */
EVP_PKEY *test_dh_import(OSSL_LIB_CTX *library, test_group in, const BIGNUM *secret,
                         const BIGNUM *public);

typedef struct {
    bool accepted, derived;
    unsigned long error;
    size_t size;
    unsigned char secret[TEST_DH_MAX_BYTES];
} test_dh_outcome;

/* Flags for `how`. */
enum { TEST_DH_PLAIN = 0, TEST_DH_PADDED = 1, TEST_DH_CHECKED = 2 };

test_dh_outcome test_dh_derive(OSSL_LIB_CTX *library, EVP_PKEY *key, EVP_PKEY *peer, int how);

#endif
