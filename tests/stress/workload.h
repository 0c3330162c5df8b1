/* One use of one key, for tests that repeat it under hard conditions. */
#ifndef PMNS_STRESS_WORKLOAD_H
#define PMNS_STRESS_WORKLOAD_H

#include "tests/provider/evp_rsa.h"

typedef enum {
    TEST_RSA,
    TEST_RSA_DECRYPT,
    TEST_RSA_OF_MANY_PRIMES,
    TEST_DH_CUSTOM,
    TEST_DH_NAMED,
    TEST_DH_KEYGEN,
    TEST_ECDSA_SIGN,
    TEST_ECDSA_VERIFY,
    TEST_ECDSA_REJECT,
    TEST_ECDH,
    TEST_EC_KEYGEN,
} test_workload_kind;

typedef struct {
    test_workload_kind kind;
    const char *type;
    OSSL_PARAM *key, *peer;
    test_bytes input, signature, expected;
} test_workload;

/* Needs stock_context.  The subject is RSA's bits, a named group or a curve; NULL gives a small
 * one. Each call makes another key. */
void test_workload_init(test_workload *work, test_workload_kind kind, const char *subject);
void test_workload_clear(test_workload *work);

/* These two assert nothing, and survive any failure: the key is then NULL, or the output not ok. */
EVP_PKEY *test_workload_key(const test_workload *work, OSSL_LIB_CTX *context);
test_bytes test_workload_use(const test_workload *work, OSSL_LIB_CTX *context, EVP_PKEY *key);

bool test_workload_is_right(const test_workload *work, const test_bytes *output);

#endif
