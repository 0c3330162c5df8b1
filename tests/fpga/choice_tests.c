/* What goes to the card, and when.  The simulated card is slower than any CPU, so the tests that
 * need a faster one move the clock whenever libcrypto works. */
#include <stdlib.h>

#include "kernels/base/cpu.h"
#include "tests/fpga/rig.h"
#include "tests/provider/stack_probe.h"

/* Enough for gradual set-up of both kinds, however the clock treats it. */
#define MOST_USES 20000

static const char *const setups[] = {"eager", "gradual"};

static void use_until_on_card(bool dh)
{
    for (unsigned uses = 0; test_served_by("fpga") == 0; uses++) {
        ck_assert_uint_lt(uses, MOST_USES);
        rig_use(dh, 1);
    }
}

static void load_with_slow_cpu(const char *setup)
{
    setenv("PMNS_ISA", "portable", 1);
    rig_load("auto", setup);
    rig_libcrypto_delay = HOUR;
}

START_TEST(by_name_the_card_takes_all_that_fits)
{
    rig_load("fpga", "eager");
    test_pair rsa = rig_rsa_key();
    test_bytes message = test_message(32, 1);
    test_scheme oaep = {"oaep", NULL};
    test_bytes sealed = test_run(stock_context, rsa.stock, TEST_ENCRYPT, oaep, &message);
    ck_assert(test_compare(rsa, TEST_DECRYPT, oaep, &sealed).ok);

    for (size_t i = 0; i < 2; i++) {
        test_scheme pkcs1 = {"pkcs1", "SHA256"};
        ck_assert(test_compare(rsa, TEST_SIGN, pkcs1, &message).ok);
    }

    test_rsa_key three_primes;
    test_seeded_key(&three_primes, 1, (size_t[PMNS_MAX_MODULI]){341, 341, 342}, "3");
    test_compare_signatures(test_pair_import(&three_primes), 1);

    rig_compare_derivations(rig_dh_key(pmns_context, "ffdhe2048"),
                            rig_dh_key(stock_context, "ffdhe2048"), 1);
    ASSERT_ON_CARD(6);
    ASSERT_SERVED(0, 0);
    rig_assert_log(0, NULL);
    test_rsa_key_clear(&three_primes);
}
END_TEST

START_TEST(what_does_not_fit_takes_the_best_cpu_path)
{
    rig_load("fpga", "eager");
    unsigned transfers = rig_mailbox->transfers;
    rig_compare_derivations(rig_dh_key(stock_context, "ffdhe8192"),
                            rig_dh_key(stock_context, "ffdhe8192"), 1);
    bool has_vectors = pmns_cpu_isa() > PMNS_ISA_PORTABLE;
    ASSERT_SERVED(has_vectors, !has_vectors);

    /* The root search gives up on a prime with so many fives in p - 1. */
    test_rsa_key key;
    test_plain_key(&key, 1, 1024);
    mpz_sub_ui(key.primes[0], key.primes[0], mpz_fdiv_ui(key.primes[0], 2 * 390625) - 1);
    do
        mpz_add_ui(key.primes[0], key.primes[0], 2 * 390625);
    while (!mpz_probab_prime_p(key.primes[0], 10));
    test_rsa_key_derive(&key);
    test_compare_signatures(test_pair_import(&key), 2);
    ASSERT_ON_CARD(0);
    ck_assert_uint_eq(rig_mailbox->transfers, transfers);
    rig_assert_log(0, NULL);
    test_rsa_key_clear(&key);
}
END_TEST

START_TEST(gradual_set_up_brings_a_key_to_the_card)
{
    rig_load("fpga", "gradual");
    rig_use(_i, 3);
    ASSERT_ON_CARD(0);
    use_until_on_card(_i);
    rig_use(_i, 1);
    ASSERT_ON_CARD(2);
}
END_TEST

START_TEST(another_kernel_by_name_leaves_the_card_alone)
{
    rig_inject("missing");
    rig_load("spectral", "eager");
    rig_use(false, 1);
    ASSERT_SERVED(1, 0);
    rig_assert_log(0, NULL);
}
END_TEST

START_TEST(auto_sends_nothing_to_a_slower_card)
{
    rig_counts_cpu_time = true;
    rig_load("auto", setups[_i]);
    unsigned transfers = rig_mailbox->transfers;
    rig_use(false, 300);
    rig_use(true, 300);
    ASSERT_ON_CARD(0);
    ck_assert_uint_eq(test_served_by("spectral") + test_served_by("libcrypto"), 600);
    ck_assert_uint_eq(rig_mailbox->transfers, transfers);
    rig_assert_log(0, NULL);
}
END_TEST

START_TEST(auto_uses_a_faster_card)
{
    load_with_slow_cpu(setups[_i / 2]);
    use_until_on_card(_i % 2);
    unsigned long on_cpu = test_served_by("libcrypto");
    rig_use(_i % 2, 1);
    ASSERT_ON_CARD(2);
    ASSERT_SERVED(0, on_cpu);
}
END_TEST

START_TEST(auto_drops_a_card_that_is_slower_than_its_cycles_promise)
{
    load_with_slow_cpu("eager");
    rig_poll_delay = 2 * HOUR;
    unsigned before = rig_mailbox->transfers;
    rig_use(_i, 1);
    unsigned after_race = rig_mailbox->transfers;
    ck_assert_uint_gt(after_race, before);
    rig_use(_i, 3);
    ASSERT_SERVED(0, 4);
    ck_assert_uint_eq(rig_mailbox->transfers, after_race);
    rig_assert_log(0, NULL);
}
END_TEST

START_TEST(auto_does_not_wait_for_a_busy_card)
{
    load_with_slow_cpu("eager");
    use_until_on_card(true);
    unsigned strikes = rig_mailbox->strikes;
    rig_inject("busy");
    rig_use(true, 1);
    rig_inject(NULL);
    ck_assert_uint_eq(rig_mailbox->strikes - strikes, rig_get(PMNS_FPGA_REG_CORES));
    ASSERT_ON_CARD(1);

    rig_free_cores();
    rig_use(true, 1);
    ASSERT_ON_CARD(2);
    rig_assert_log(0, NULL);
}
END_TEST

static void sign_once(void *signer)
{
    static unsigned char digest[32], signature[128];
    ck_assert_int_eq(
        EVP_PKEY_sign(signer, signature, &(size_t){sizeof signature}, digest, sizeof digest), 1);
}

static void generate_once(void *generator)
{
    EVP_PKEY *key = NULL;
    ck_assert_int_eq(EVP_PKEY_keygen(generator, &key), 1);
    EVP_PKEY_free(key);
}

/* The first round has set-up and a job, and the second a fault, its log line and the CPU's path. */
START_TEST(an_operation_fits_the_stack_of_an_async_job)
{
    rig_load("fpga", "eager");
    EVP_PKEY_CTX *context = _i ? EVP_PKEY_CTX_new_from_name(pmns_context, "DHX", NULL)
                               : EVP_PKEY_CTX_new_from_pkey(pmns_context, rig_rsa_key().ours, NULL);
    ck_assert_int_eq(_i ? EVP_PKEY_keygen_init(context) : EVP_PKEY_sign_init(context), 1);
    ck_assert(!_i || EVP_PKEY_CTX_set_group_name(context, "dh_1024_160") == 1);
    for (size_t round = 0; round < 2; round++) {
        test_assert_fits_async_job(_i ? generate_once : sign_once, context);
        ASSERT_ON_CARD(1);
        rig_assert_log(round, "cut short");
        rig_inject("short-receive");
    }
}
END_TEST

void add_choice_tests(Suite *suite)
{
    TCase *tests = pmns_test_case(suite, "choice");
    tcase_add_test(tests, by_name_the_card_takes_all_that_fits);
    tcase_add_test(tests, what_does_not_fit_takes_the_best_cpu_path);
    tcase_add_loop_test(tests, gradual_set_up_brings_a_key_to_the_card, 0, 2);
    tcase_add_test(tests, another_kernel_by_name_leaves_the_card_alone);
    tcase_add_loop_test(tests, auto_sends_nothing_to_a_slower_card, 0, 2);
    tcase_add_loop_test(tests, auto_uses_a_faster_card, 0, 4);
    tcase_add_loop_test(tests, auto_drops_a_card_that_is_slower_than_its_cycles_promise, 0, 2);
    tcase_add_test(tests, auto_does_not_wait_for_a_busy_card);
    tcase_add_loop_test(tests, an_operation_fits_the_stack_of_an_async_job, 0, 2);
}
