/* A key's life in the real module: gradual set-up, re-imports, threads and fork. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "provider/cache/setup.h"
#include "provider/names.h"
#include "tests/provider/evp_rsa.h"

/* Every use runs at least one slice, and a set-up has far fewer than this. */
#define ENOUGH_USES 50000

#define THREADS 8

static test_rsa_key key;
static test_pair pair;
static test_bytes message, expected;

static void load(const char *setup, size_t bits)
{
    test_load(setup);
    test_plain_key(&key, 4, bits);
    pair = test_pair_import(&key);
    message = test_message(bits / 8, 1);
    expected = test_run(stock_context, pair.stock, TEST_SIGN, TEST_RAW, &message);
    ck_assert(expected.ok);
}

static void sign_with(EVP_PKEY *signer)
{
    test_bytes signature = test_run(pmns_context, signer, TEST_SIGN, TEST_RAW, &message);
    ck_assert(test_same(&signature, &expected));
}

static void sign_with_shared_key(void)
{
    sign_with(pair.ours);
}

static void sign_with_fresh_import(void)
{
    EVP_PKEY *fresh = test_import(pmns_context, &key);
    sign_with(fresh);
    EVP_PKEY_free(fresh);
}

static void (*const ways_to_sign[])(void) = {sign_with_shared_key, sign_with_fresh_import};

static void warm_up(void (*sign)(void))
{
    for (int uses = 0; uses < ENOUGH_USES && test_served_by("spectral") == 0; uses++)
        sign();
    ck_assert_uint_gt(test_served_by("spectral"), 0);
}

static size_t cache_bytes(void)
{
    return test_size_param(PMNS_PARAM_CACHE_BYTES);
}

START_TEST(set_up_starts_at_the_third_use_and_ends_for_good)
{
    load("gradual", 2048);
    for (int use = 0; use < PMNS_FREE_USES; use++)
        ways_to_sign[_i]();
    ck_assert_uint_eq(cache_bytes(), 0);
    ways_to_sign[_i]();
    ck_assert_uint_gt(cache_bytes(), 0);
    ASSERT_SERVED(0, 3);

    warm_up(ways_to_sign[_i]);
    unsigned long cold_uses = test_served_by("libcrypto");
    for (int use = 0; use < 10; use++)
        ways_to_sign[_i]();
    ASSERT_SERVED(11, cold_uses);
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 1);
}
END_TEST

START_TEST(keys_that_differ_in_one_secret_share_nothing)
{
    load("eager", 1024);
    sign_with_shared_key();
    mpz_combit(key.exponents[0], 7);
    sign_with_fresh_import();
    ASSERT_SERVED(1, 1);
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 2);
}
END_TEST

START_TEST(a_warm_4096_bit_key_holds_at_most_128_kib)
{
    load("eager", 4096);
    sign_with_shared_key();
    ASSERT_SERVED(1, 0);
    ck_assert_uint_le(cache_bytes() + sizeof(pmns_setup), 131072);
}
END_TEST

START_TEST(the_last_unload_empties_the_cache)
{
    load("eager", 1024);
    sign_with_shared_key();
    ASSERT_SERVED(1, 0);
    test_pair_free(pair);
    test_unload();

    test_load("gradual");
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 0);
    sign_with_fresh_import();
    ASSERT_SERVED(0, 1);
}
END_TEST

static void start_threads(pthread_t *threads, size_t count, void *(*work)(void *))
{
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, (void *)&ways_to_sign[i % 2]), 0);
}

static void join_threads(pthread_t *threads, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
}

static void *sign_until_warm(void *way)
{
    void (*sign)(void) = *(void (**)(void))way;
    sign();
    warm_up(sign);
    sign();
    return NULL;
}

static const char *const setups[] = {"gradual", "eager"};

START_TEST(threads_share_one_cold_key)
{
    load(setups[_i], 2048);
    pthread_t threads[THREADS];
    start_threads(threads, THREADS, sign_until_warm);
    join_threads(threads, THREADS);
    ck_assert_uint_ge(test_served_by("spectral"), THREADS);
    ck_assert_int_eq(test_served_by("libcrypto") == 0, _i == 1);
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 1);
}
END_TEST

static pid_t fork_and_warm_up(EVP_PKEY *signer)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    ASSERT_SERVED(0, 0);
    pair.ours = signer;
    warm_up(sign_with_shared_key);
    _exit(EXIT_SUCCESS);
}

START_TEST(parent_and_child_each_finish_a_set_up)
{
    load("gradual", 2048);
    for (int use = 0; use <= PMNS_FREE_USES; use++)
        sign_with_shared_key();
    ck_assert(test_child_succeeds(fork_and_warm_up(pair.ours)));
    ASSERT_SERVED(0, 3);
    warm_up(sign_with_shared_key);
}
END_TEST

static void *sign_once(void *way)
{
    (*(void (**)(void))way)();
    return NULL;
}

/* Bytes in the cache show that the thread is inside set-up, where it holds the entry's lock. */
START_TEST(fork_while_another_thread_is_in_set_up)
{
    load("eager", 4096);
    EVP_PKEY *childs_key = test_import(pmns_context, &key);
    pthread_t thread;
    start_threads(&thread, 1, sign_once);
    while (cache_bytes() == 0)
        sched_yield();
    pid_t child = fork_and_warm_up(childs_key);
    join_threads(&thread, 1);
    ck_assert(test_child_succeeds(child));
    ASSERT_SERVED(1, 0);
    EVP_PKEY_free(childs_key);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("lifecycle");
    TCase *life = pmns_test_case(suite, "lifecycle");
    tcase_add_loop_test(life, set_up_starts_at_the_third_use_and_ends_for_good, 0,
                        PMNS_COUNT(ways_to_sign));
    tcase_add_test(life, keys_that_differ_in_one_secret_share_nothing);
    tcase_add_test(life, a_warm_4096_bit_key_holds_at_most_128_kib);
    tcase_add_test(life, the_last_unload_empties_the_cache);
    tcase_add_loop_test(life, threads_share_one_cold_key, 0, PMNS_COUNT(setups));
    tcase_add_test(life, parent_and_child_each_finish_a_set_up);
    tcase_add_test(life, fork_while_another_thread_is_in_set_up);
    return suite;
}
