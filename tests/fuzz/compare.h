/* One request on both sides.  Unlike the tests' helpers, these let any step be refused. */
#ifndef PMNS_FUZZ_COMPARE_H
#define PMNS_FUZZ_COMPARE_H

#include "tests/fuzz/input.h"
#include "tests/provider/evp_dh.h"
#include "tests/provider/evp_ec.h"

#define FUZZ_MAX_PARTS (3 + 3 * PMNS_MAX_MODULI)

/* The builder points to the numbers. */
typedef struct {
    OSSL_PARAM_BLD *builder;
    size_t count;
    BIGNUM *numbers[FUZZ_MAX_PARTS];
} fuzz_parts;

void fuzz_push(fuzz_parts *parts, const char *name, const mpz_t value);

/* NULL if the key is refused. */
EVP_PKEY *fuzz_from_data(OSSL_LIB_CTX *side, const char *type, OSSL_PARAM *params);

/* Makes the key on both sides, by a route that the input picks, and frees the parts.  Either both
 * keys are NULL or neither is. */
test_pair fuzz_import(const char *type, fuzz_parts *parts);

typedef enum { FUZZ_SIGN, FUZZ_DECRYPT, FUZZ_ENCRYPT, FUZZ_VERIFY, FUZZ_DERIVE } fuzz_operation;

typedef struct {
    fuzz_operation operation;
    test_pair key, peer;
    bool checks_peer;
    const OSSL_PARAM *params;
    const test_bytes *input, *signature;
} fuzz_request;

typedef struct {
    test_verdict verdict;
    test_bytes output;
} fuzz_answer;

/* `side` is stock_context or pmns_context. */
fuzz_answer fuzz_run(OSSL_LIB_CTX *side, const fuzz_request *request);

bool fuzz_agree(const fuzz_answer *a, const fuzz_answer *b);
void fuzz_assert_agreement(const fuzz_answer *ours, const fuzz_answer *stock);

/* For a request with only one right answer. */
void fuzz_compare(const fuzz_request *request);

/* `check` is EVP_PKEY_public_check() or the like. */
void fuzz_compare_check(test_pair key, int (*check)(EVP_PKEY_CTX *));

/* Generates a key like the model on both sides, and returns pmns's; NULL if both refuse. */
EVP_PKEY *fuzz_compare_generation(test_pair model, const OSSL_PARAM params[]);

#endif
