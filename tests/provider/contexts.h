/* Two library contexts, one with pmns and one without.  libcheck gives each test a process of its
 * own, so a test starts with a cold cache and chooses its own settings. */
#ifndef PMNS_TESTS_CONTEXTS_H
#define PMNS_TESTS_CONTEXTS_H

#include <openssl/param_build.h>
#include <openssl/provider.h>

#include "tests/support/harness.h"

extern OSSL_LIB_CTX *stock_context, *pmns_context;

/* A context that can find the module, with the environment set for the spectral kernel, the given
 * `setup`, and a report. */
OSSL_LIB_CTX *test_new_context(const char *setup);

/* Makes both contexts.  pmns_context may exist already, to be adjusted before the load. */
void test_load(const char *setup);

/* Unloads and frees both. */
void test_unload(void);

/* The private operations that the report credits to a kernel, over all sizes. */
unsigned long test_served_by(const char *kernel);

#define ASSERT_SERVED(by_spectral, by_libcrypto)                                                   \
    do {                                                                                           \
        ck_assert_uint_eq(test_served_by("spectral"), by_spectral);                                \
        ck_assert_uint_eq(test_served_by("libcrypto"), by_libcrypto);                              \
    } while (0)

size_t test_size_param(const char *name);

/* The key that the builder describes, or NULL if it is refused.  Frees the builder. */
EVP_PKEY *test_import_built(OSSL_LIB_CTX *context, const char *type, OSSL_PARAM_BLD *builder);

/* Whether a child process exits with status 0. */
bool test_child_succeeds(pid_t child);

#endif
