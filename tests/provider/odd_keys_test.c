/* Any key that OpenSSL accepts gives OpenSSL's answer, on the kernel where it can be. */
#include "kernels/base/compiler.h"
#include "provider/names.h"
#include "tests/provider/evp_rsa.h"

#define USES 4

/* 2^1000 + 1. */
#define ZEROS_50 "00000000000000000000000000000000000000000000000000"
#define HUGE_E                                                                                     \
    "1" ZEROS_50 ZEROS_50 ZEROS_50 ZEROS_50 "00000000000000000000000000000000000000000000000001"

static void order_primes(test_rsa_key *key, int wanted_sign)
{
    if (mpz_cmp(key->primes[0], key->primes[1]) * wanted_sign < 0)
        mpz_swap(key->primes[0], key->primes[1]);
    test_rsa_key_derive(key);
}

static void make_p_smaller(test_rsa_key *key)
{
    order_primes(key, -1);
}

static void make_p_larger(test_rsa_key *key)
{
    order_primes(key, 1);
}

static void make_p_one_modulo_2_to_200(test_rsa_key *key)
{
    mpz_t multiplier;
    mpz_init(multiplier);
    mpz_fdiv_q_2exp(multiplier, key->primes[0], 200);
    do {
        mpz_add_ui(multiplier, multiplier, 1);
        mpz_mul_2exp(key->primes[0], multiplier, 200);
        mpz_add_ui(key->primes[0], key->primes[0], 1);
    } while (!mpz_probab_prime_p(key->primes[0], 20));
    mpz_clear(multiplier);
    test_rsa_key_derive(key);
}

static void drop_last_prime(test_rsa_key *key)
{
    key->count--;
    mpz_clears(key->primes[key->count], key->exponents[key->count], key->coefficients[key->count],
               NULL);
}

static void drop_crt_parameters(test_rsa_key *key)
{
    while (key->count > 0)
        drop_last_prime(key);
}

/* Merges the last two of three primes, and derives its exponent as if it were prime.  d stays
 * right: with a wrong one, even libcrypto's answer would vary with its blinding. */
static void make_q_composite(test_rsa_key *key)
{
    mpz_t true_d;
    mpz_init_set(true_d, key->d);
    mpz_mul(key->primes[1], key->primes[1], key->primes[2]);
    drop_last_prime(key);
    test_rsa_key_derive(key);
    mpz_swap(key->d, true_d);
    mpz_clear(true_d);
}

static void spoil_exponent(test_rsa_key *key)
{
    mpz_combit(key->exponents[1], 7);
}

static void spoil_coefficient(test_rsa_key *key)
{
    mpz_combit(key->coefficients[0], 7);
}

static void spoil_prime(test_rsa_key *key)
{
    mpz_nextprime(key->primes[0], key->primes[0]);
}

static void leave_exponent_unreduced(test_rsa_key *key)
{
    mpz_set(key->exponents[0], key->d);
}

static void spoil_d(test_rsa_key *key)
{
    mpz_combit(key->d, 7);
}

static const struct {
    const char *name;
    size_t prime_bits[PMNS_MAX_MODULI];
    const char *e;
    void (*alter)(test_rsa_key *key);
    bool on_kernel;
} keys[] = {
    {"odd size", {1025, 1024}, "10001", NULL, true},
    {"size off the limb grid", {777, 777}, "10001", NULL, true},
    {"long p", {1500, 548}, "10001", NULL, true},
    {"long q", {548, 1500}, "10001", NULL, true},
    {"p < q", {1024, 1024}, "10001", make_p_smaller, true},
    {"p > q", {1024, 1024}, "10001", make_p_larger, true},
    {"e = 3", {1024, 1024}, "3", NULL, true},
    {"huge e", {768, 768}, HUGE_E, NULL, true},
    {"three primes", {683, 683, 682}, "10001", NULL, true},
    {"four primes", {1024, 1024, 1024, 1024}, "10001", NULL, true},
    {"five primes", {1024, 900, 1024, 1100, 700}, "10001", NULL, true},
    {"wrong d, which CRT never reads", {512, 512}, "10001", spoil_d, true},
    {"small primes", {256, 256}, "10001", NULL, false},
    {"one small prime", {1024, 128}, "10001", NULL, false},
    {"p = 1 mod 2^200", {1024, 1024}, "10001", make_p_one_modulo_2_to_200, false},
    {"no CRT parameters", {512, 512}, "10001", drop_crt_parameters, false},
    {"wrong exponent", {512, 512}, "10001", spoil_exponent, false},
    {"wrong coefficient", {512, 512}, "10001", spoil_coefficient, false},
    {"wrong prime", {512, 512}, "10001", spoil_prime, false},
    {"unreduced exponent", {512, 512}, "10001", leave_exponent_unreduced, false},
    {"composite q", {1024, 512, 512}, "10001", make_q_composite, false},
};

static test_pair altered_pair(const size_t prime_bits[PMNS_MAX_MODULI], const char *e,
                              void (*alter)(test_rsa_key *key))
{
    test_load("eager");
    test_rsa_key key;
    test_seeded_key(&key, 3, prime_bits, e);
    if (alter != NULL)
        alter(&key);
    test_pair pair = test_pair_import(&key);
    test_rsa_key_clear(&key);
    return pair;
}

START_TEST(the_answer_is_openssls)
{
    test_pair pair = altered_pair(keys[_i].prime_bits, keys[_i].e, keys[_i].alter);
    test_compare_signatures(pair, USES);
    const char *kernel = keys[_i].on_kernel ? "spectral" : "libcrypto";
    ck_assert_msg(test_served_by(kernel) == USES, "%s: not served by %s", keys[_i].name, kernel);
    if (!keys[_i].on_kernel)
        ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_BYTES), 0);
    test_pair_free(pair);
    test_unload();
}
END_TEST

static void make_p_even(test_rsa_key *key)
{
    mpz_clrbit(key->primes[0], 0);
}

START_TEST(a_key_that_openssl_cannot_use_gets_its_error)
{
    test_pair pair = altered_pair((size_t[PMNS_MAX_MODULI]){512, 512}, "10001", make_p_even);
    test_bytes message = test_message(128, 1);
    ck_assert(!test_compare(pair, TEST_SIGN, TEST_RAW, &message).ok);
    ASSERT_SERVED(0, 1);
    test_pair_free(pair);
}
END_TEST

/* Moves one exponent by (p - 1) / 2, so that results are right only for squares modulo p.  The
 * rehearsal's input, -1/2 modulo p, is one when p is 1 or 3 modulo 8. */
static void make_half_the_results_wrong(test_rsa_key *key)
{
    while (mpz_fdiv_ui(key->primes[0], 8) != 3)
        mpz_nextprime(key->primes[0], key->primes[0]);
    test_rsa_key_derive(key);
    mpz_t half;
    mpz_init(half);
    mpz_fdiv_q_2exp(half, key->primes[0], 1);
    (mpz_cmp(key->exponents[0], half) < 0 ? mpz_add : mpz_sub)(key->exponents[0], key->exponents[0],
                                                               half);
    mpz_clear(half);
}

START_TEST(a_key_that_keeps_faulting_is_given_up)
{
    test_pair pair =
        altered_pair((size_t[PMNS_MAX_MODULI]){512, 512}, "10001", make_half_the_results_wrong);
    test_compare_signatures(pair, 80);
    ck_assert_uint_gt(test_size_param(PMNS_PARAM_CACHE_BYTES), 0);
    unsigned long by_spectral = test_served_by("spectral");
    test_compare_signatures(pair, 40);
    ASSERT_SERVED(by_spectral, 120 - by_spectral);
    test_pair_free(pair);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("odd keys");
    TCase *odd = pmns_test_case(suite, "odd keys");
    tcase_add_loop_test(odd, the_answer_is_openssls, 0, PMNS_COUNT(keys));
    tcase_add_test(odd, a_key_that_openssl_cannot_use_gets_its_error);
    tcase_add_test(odd, a_key_that_keeps_faulting_is_given_up);
    return suite;
}
