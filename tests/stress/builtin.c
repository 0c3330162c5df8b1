#include "tests/stress/builtin.h"

#include <stdlib.h>

#include "provider/names.h"

OSSL_LIB_CTX *test_builtin_context(const char *kernel, const char *setup)
{
    OSSL_LIB_CTX *context = test_new_context(setup);
    setenv("PMNS_KERNEL", kernel, 1);
    ck_assert(OSSL_PROVIDER_add_builtin(context, PMNS_PROVIDER_NAME, OSSL_provider_init));
    return context;
}

void test_load_builtin(const char *kernel, const char *setup)
{
    pmns_context = test_builtin_context(kernel, setup);
    test_load(NULL);
}

static size_t count_in(pmns_cache *cache, pmns_setup_phase phase)
{
    size_t count = 0;
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0; i < PMNS_CACHE_BUCKETS; i++)
        for (pmns_entry *entry = LIST_FIRST(&cache->buckets[i]); entry != NULL;
             entry = LIST_NEXT(entry, in_bucket))
            count += ((pmns_setup *)entry)->phase == phase;
    pthread_mutex_unlock(&cache->lock);
    return count;
}

size_t test_entries_in(pmns_setup_phase phase)
{
    return count_in(&pmns_private_cache, phase) + count_in(&pmns_public_cache, phase);
}
