/* The provider linked into a test, which can so see its cache and wrap its calls. */
#ifndef PMNS_STRESS_BUILTIN_H
#define PMNS_STRESS_BUILTIN_H

#include "provider/cache/setup.h"
#include "tests/provider/contexts.h"

/* Like test_new_context(), for the linked-in provider. */
OSSL_LIB_CTX *test_builtin_context(const char *kernel, const char *setup);

/* Like test_load(). */
void test_load_builtin(const char *kernel, const char *setup);

/* How many entries of the private and the public cache are in this phase. */
size_t test_entries_in(pmns_setup_phase phase);

#endif
