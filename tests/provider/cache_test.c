/* The cache's bounds and its sealing, on a cache small enough to fill. */
#include <string.h>

#include <openssl/evp.h>

#include "provider/cache/cache.h"
#include "provider/settings.h"
#include "tests/support/harness.h"

#define MAX_ENTRIES 4
#define MAX_BYTES 10000

static pmns_cache cache = PMNS_CACHE_INITIALIZER(cache, pmns_entry, MAX_ENTRIES, MAX_BYTES);

/* All in one bucket. */
static pmns_entry *pin(unsigned key)
{
    return pmns_cache_pin(&cache, &(pmns_fingerprint){.name = {0, key}, .secret = {key, 1, 2, 3}});
}

/* A block of zeros, or NULL if the cache had no room for it. */
static unsigned char *grow(pmns_entry *entry, size_t size)
{
    ck_assert(pmns_cache_claim(entry, false));
    unsigned char *block = pmns_vault_alloc(&entry->vault, size);
    bool fits = pmns_cache_recount(entry);
    pmns_cache_unclaim(entry);
    ck_assert_uint_le(cache.bytes, MAX_BYTES);
    return fits ? block : NULL;
}

static void visit(unsigned key, size_t size)
{
    pmns_entry *entry = pin(key);
    ck_assert_ptr_nonnull(grow(entry, size));
    pmns_cache_unpin(entry);
}

static bool is_remembered(unsigned key)
{
    return pin(key)->vault.bytes > 0;
}

static const unsigned char zeros[2048];

START_TEST(the_seal_is_chacha20)
{
    pmns_active_settings.isa_ceiling = (pmns_isa)_i;
    pmns_seal seal = {{1, 2, 3, 4, 5, 6, 7, 0x80000008}, {9, 10, 11}};
    pmns_vault vault = {};
    unsigned char *second = pmns_vault_alloc(&vault, 100), *first = pmns_vault_alloc(&vault, 700);
    pmns_seal_toggle(&vault, &seal);

    uint32_t counter_and_nonce[4] = {0, 9, 10, 11};
    unsigned char stream[sizeof zeros];
    int size;
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    ck_assert(EVP_EncryptInit(cipher, EVP_chacha20(), (const unsigned char *)seal.key,
                              (const unsigned char *)counter_and_nonce));
    ck_assert(EVP_EncryptUpdate(cipher, stream, &size, zeros, sizeof zeros));
    ck_assert_mem_eq(first, stream, 700);
    ck_assert_mem_eq(second, stream + 1024, 100);
    EVP_CIPHER_CTX_free(cipher);
    pmns_vault_clear(&vault);
}
END_TEST

START_TEST(an_entry_is_sealed_exactly_while_it_has_no_pin)
{
    enum { SIZE = 64 };
    pmns_entry *entry = pin(1);
    ck_assert_ptr_eq(pin(1), entry);
    unsigned char *secret = grow(entry, SIZE), first_sealing[SIZE];
    pmns_cache_unpin(entry);
    ck_assert_mem_eq(secret, zeros, SIZE);

    pmns_cache_unpin(entry);
    ck_assert_mem_ne(secret, zeros, SIZE);
    ck_assert_mem_eq(entry->seal.key, zeros, sizeof entry->seal.key);
    memcpy(first_sealing, secret, SIZE);

    ck_assert_ptr_eq(pin(1), entry);
    ck_assert_mem_eq(secret, zeros, SIZE);
    pmns_cache_unpin(entry);
    ck_assert_mem_ne(secret, first_sealing, SIZE);

    pmns_cache_pin(&cache, &(pmns_fingerprint){.name = {0, 1}, .secret = {2}});
    ck_assert_mem_ne(secret, zeros, SIZE);
}
END_TEST

START_TEST(the_entry_idle_longest_makes_room)
{
    for (unsigned key = 0; key < MAX_ENTRIES; key++)
        visit(key, 10);
    visit(0, 10);
    visit(MAX_ENTRIES, 10);
    ck_assert_uint_eq(cache.entries, MAX_ENTRIES);
    ck_assert(is_remembered(0) && is_remembered(2) && is_remembered(3));
    ck_assert(!is_remembered(1));
}
END_TEST

START_TEST(pinned_entries_are_never_evicted)
{
    pmns_entry *first = pin(0);
    for (unsigned key = 1; key < MAX_ENTRIES; key++)
        ck_assert_ptr_nonnull(pin(key));
    ck_assert_ptr_null(pin(MAX_ENTRIES));
    pmns_cache_flush(&cache);
    ck_assert_uint_eq(cache.entries, MAX_ENTRIES);
    pmns_cache_unpin(first);
    ck_assert_ptr_nonnull(pin(MAX_ENTRIES));
}
END_TEST

START_TEST(bytes_stay_within_the_bound)
{
    visit(0, 4000);
    visit(1, 4000);
    pmns_entry *large = pin(2), *late = pin(3);
    ck_assert(pmns_cache_has_room(late));
    ck_assert_ptr_nonnull(grow(large, 8000));
    ck_assert_uint_eq(cache.entries, 2);

    ck_assert(!pmns_cache_has_room(late));
    ck_assert_ptr_null(grow(late, 3000));
    ck_assert_uint_eq(late->vault.bytes, 0);
    ck_assert_uint_eq(cache.bytes, large->vault.bytes);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("cache");
    TCase *bounds = pmns_test_case(suite, "cache");
    tcase_add_loop_test(bounds, the_seal_is_chacha20, 0, PMNS_ISA_COUNT);
    tcase_add_test(bounds, an_entry_is_sealed_exactly_while_it_has_no_pin);
    tcase_add_test(bounds, the_entry_idle_longest_makes_room);
    tcase_add_test(bounds, pinned_entries_are_never_evicted);
    tcase_add_test(bounds, bytes_stay_within_the_bound);
    return suite;
}
