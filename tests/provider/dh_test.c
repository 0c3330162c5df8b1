/* Diffie-Hellman through EVP, against the default provider. */
#include <openssl/core_names.h>

#include "kernels/base/compiler.h"
#include "tests/provider/evp_dh.h"

static const struct {
    const char *type, *name;
} named[] = {
    {"DH", "ffdhe2048"},    {"DH", "ffdhe3072"},    {"DH", "ffdhe4096"},  {"DH", "ffdhe6144"},
    {"DH", "ffdhe8192"},    {"DH", "modp_1536"},    {"DH", "modp_2048"},  {"DH", "modp_3072"},
    {"DH", "modp_4096"},    {"DH", "modp_6144"},    {"DH", "modp_8192"},  {"DHX", "dh_1024_160"},
    {"DHX", "dh_2048_224"}, {"DHX", "dh_2048_256"}, {"DHX", "ffdhe2048"},
};

static gmp_randstate_t generator;

static void start(const char *setup)
{
    test_seed(generator, 1);
    test_load(setup);
}

static BIGNUM *random_bits(size_t bits)
{
    mpz_t x;
    mpz_init(x);
    mpz_urandomb(x, generator, bits);
    BIGNUM *converted = test_bignum(x);
    mpz_clear(x);
    return converted;
}

/* Derives on both sides, asserts that they agree in everything, and returns that. */
static test_dh_outcome compare(test_group in, const BIGNUM *secret, const BIGNUM *peer_value,
                               int how)
{
    OSSL_LIB_CTX *libraries[] = {stock_context, pmns_context};
    test_dh_outcome results[2];
    for (size_t i = 0; i < 2; i++) {
        EVP_PKEY *key = test_dh_import(libraries[i], in, secret, in.g);
        EVP_PKEY *peer = test_dh_import(libraries[i], in, NULL, peer_value);
        results[i] = test_dh_derive(libraries[i], key, peer, how);
        EVP_PKEY_free(key);
        EVP_PKEY_free(peer);
    }
    ck_assert_int_eq(results[1].accepted, results[0].accepted);
    ck_assert_int_eq(results[1].derived, results[0].derived);
    ck_assert_uint_eq(results[1].error, results[0].error);
    if (results[0].derived) {
        ck_assert_uint_eq(results[1].size, results[0].size);
        ck_assert_mem_eq(results[1].secret, results[0].secret, results[0].size);
    }
    return results[0];
}

/* The key's public value is right, and so is a secret derived from it. */
static void check_generated(test_group in, EVP_PKEY *key)
{
    BIGNUM *secret = test_part_of(key, OSSL_PKEY_PARAM_PRIV_KEY);
    BIGNUM *public = test_part_of(key, OSSL_PKEY_PARAM_PUB_KEY), *expected = BN_new();
    BN_CTX *scratch = BN_CTX_new();
    ck_assert(BN_mod_exp(expected, in.g, secret, in.p, scratch));
    ck_assert_int_eq(BN_cmp(public, expected), 0);

    test_dh_outcome own = test_dh_derive(pmns_context, key, key, TEST_DH_PADDED | TEST_DH_CHECKED);
    unsigned char bytes[TEST_DH_MAX_BYTES];
    ck_assert(own.derived && BN_mod_exp(expected, public, secret, in.p, scratch));
    ck_assert_int_eq(BN_bn2binpad(expected, bytes, BN_num_bytes(in.p)), own.size);
    ck_assert_mem_eq(own.secret, bytes, own.size);
    BN_CTX_free(scratch);
    BN_free(secret);
    BN_free(public);
    BN_free(expected);
    EVP_PKEY_free(key);
}

START_TEST(a_named_group_runs_on_the_kernel_from_its_first_use)
{
    start("gradual");
    test_group in = test_named_group(named[_i].type, named[_i].name);
    EVP_PKEY *key = test_dh_generate(EVP_PKEY_CTX_new_from_name(pmns_context, in.type, NULL),
                                     named[_i].name, 0);
    ASSERT_SERVED(1, 0);
    check_generated(in,
                    test_dh_generate(EVP_PKEY_CTX_new_from_pkey(pmns_context, key, NULL), NULL, 0));
    check_generated(in, EVP_PKEY_dup(key));
    check_generated(in, key);
    ASSERT_SERVED(5, 0);

    BIGNUM *secret = random_bits(160), *peer = random_bits(BN_num_bits(in.p) - 1);
    ck_assert(compare(in, secret, peer, TEST_DH_PLAIN).derived);
    ASSERT_SERVED(6, 0);
    ck_assert_uint_eq(test_size_param("pmns-cache-entries"), 0);
    BN_free(secret);
    BN_free(peer);
    test_group_free(in);
}
END_TEST

START_TEST(every_back_end_serves_every_length_of_exponent)
{
    static const char *const ceilings[] = {"portable", "avx2", "native"};
    static const int lengths[] = {1, 2, 64, 224, 225, 226, 257, 1000, 2047, 2048};
    setenv("PMNS_ISA", ceilings[_i], 1);
    start("gradual");
    test_group in = test_named_group("DH", "ffdhe2048");
    for (size_t i = 0; i < PMNS_COUNT(lengths); i++) {
        BIGNUM *secret = random_bits(lengths[i]), *peer = random_bits(2047);
        ck_assert(BN_set_bit(secret, lengths[i] - 1) &&
                  compare(in, secret, peer, TEST_DH_PADDED).derived);
        BN_free(secret);
        BN_free(peer);
    }
    for (int bits = 224; bits < 2047; bits = 2 * bits + 1)
        check_generated(in, test_dh_generate(EVP_PKEY_CTX_new_from_name(pmns_context, "DH", NULL),
                                             "ffdhe2048", bits));
    ASSERT_SERVED(PMNS_COUNT(lengths) + 8, 0);
    test_group_free(in);
}
END_TEST

/* With a secret of 1 the shared value is the peer's, so its length can be chosen. */
START_TEST(leading_zeros_are_kept_or_stripped_alike)
{
    start("gradual");
    test_group in = test_named_group("DH", "ffdhe2048");
    static const size_t zeros[] = {1, 7, 8, 9, 255};
    for (size_t i = 0; i < PMNS_COUNT(zeros); i++) {
        BIGNUM *peer = random_bits(2048 - 8 * zeros[i]);
        ck_assert(BN_set_bit(peer, 2047 - 8 * (int)zeros[i]));
        ck_assert_uint_eq(compare(in, BN_value_one(), peer, TEST_DH_PLAIN).size, 256 - zeros[i]);
        ck_assert_uint_eq(compare(in, BN_value_one(), peer, TEST_DH_PADDED).size, 256);
        BN_free(peer);
    }
    ASSERT_SERVED(2 * PMNS_COUNT(zeros), 0);
    test_group_free(in);
}
END_TEST

START_TEST(peers_get_the_verdict_that_they_get_without_pmns)
{
    start("eager");
    test_group in = _i == 0   ? test_named_group("DH", "ffdhe2048")
                    : _i == 1 ? test_named_group("DHX", "dh_1024_160")
                              : test_custom_group(generator, 1024, _i == 2);
    BIGNUM *secret = random_bits(159), *peer = BN_new();
    BN_CTX *scratch = BN_CTX_new();
    int accepted = 0, refused = 0;
    for (int i = 0; i < 40; i++) {
        BIGNUM *random = random_bits(BN_num_bits(in.p) - 1);
        if (i < 4) /* 0 to 3 */
            ck_assert(BN_set_word(peer, i));
        else if (i < 9) /* p - 2 to p + 2 */
            ck_assert(BN_copy(peer, in.p) && BN_add_word(peer, i) && BN_sub_word(peer, 6));
        else if (i < 11) /* longer than p */
            ck_assert(BN_lshift(peer, random, i == 9 ? 3 : 100));
        else if (i < 20) /* inside the subgroup */
            ck_assert(BN_mod_exp(peer, in.g, random, in.p, scratch));
        else /* outside it, half the time or more */
            ck_assert(BN_copy(peer, random));
        compare(in, secret, peer, TEST_DH_PLAIN);
        ++*(compare(in, secret, peer, TEST_DH_CHECKED).accepted ? &accepted : &refused);
        BN_free(random);
    }
    ck_assert(accepted >= 9 && refused >= 7);
    ck_assert_uint_ge(test_served_by("spectral"), 29 + accepted);
    BN_CTX_free(scratch);
    BN_free(secret);
    BN_free(peer);
    test_group_free(in);
}
END_TEST

START_TEST(a_custom_group_warms_up_across_its_keys)
{
    start("gradual");
    test_group in = test_custom_group(generator, 1100, _i);
    EVP_PKEY *parameters = test_dh_import(pmns_context, in, NULL, NULL);
    int keys = 0;
    for (; test_served_by("spectral") < 4; keys++) {
        ck_assert_int_lt(keys, 5000);
        check_generated(
            in,
            test_dh_generate(EVP_PKEY_CTX_new_from_pkey(pmns_context, parameters, NULL), NULL, 0));
    }
    ck_assert_uint_ge(test_served_by("libcrypto"), 3);
    ck_assert_uint_eq(test_served_by("libcrypto") + test_served_by("spectral"), 2UL * keys);
    EVP_PKEY_free(parameters);
    test_group_free(in);
}
END_TEST

/* An even modulus, a composite one, one too small for libcrypto, and one too large for pmns. */
START_TEST(odd_moduli_are_handed_back)
{
    static const int lengths[] = {1024, 1024, 500, 8193};
    start("eager");
    test_group in = {"DH", random_bits(lengths[_i] - 1), NULL, random_bits(8)};
    ck_assert(BN_set_bit(in.p, lengths[_i] - 1) && BN_set_bit(in.p, 0));
    ck_assert(_i != 0 || BN_clear_bit(in.p, 0));
    BIGNUM *secret = random_bits(200), *peer = random_bits(400);
    if (_i != 3) {
        ck_assert_int_eq(compare(in, secret, peer, TEST_DH_PADDED).derived, _i == 1);
    } else {
        EVP_PKEY *parameters = test_dh_import(pmns_context, in, NULL, NULL);
        EVP_PKEY_free(test_dh_generate(EVP_PKEY_CTX_new_from_pkey(pmns_context, parameters, NULL),
                                       NULL, 256));
        EVP_PKEY_free(parameters);
    }
    ASSERT_SERVED(0, _i % 2);
    BN_free(secret);
    BN_free(peer);
    test_group_free(in);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("Diffie-Hellman");
    TCase *test_case = pmns_test_case(suite, "EVP");
    tcase_add_loop_test(test_case, a_named_group_runs_on_the_kernel_from_its_first_use, 0,
                        PMNS_COUNT(named));
    tcase_add_loop_test(test_case, every_back_end_serves_every_length_of_exponent, 0, 3);
    tcase_add_test(test_case, leading_zeros_are_kept_or_stripped_alike);
    tcase_add_loop_test(test_case, peers_get_the_verdict_that_they_get_without_pmns, 0, 4);
    tcase_add_loop_test(test_case, a_custom_group_warms_up_across_its_keys, 0, 2);
    tcase_add_loop_test(test_case, odd_moduli_are_handed_back, 0, 4);
    return suite;
}
