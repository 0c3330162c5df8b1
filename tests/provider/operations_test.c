/* Every RSA private operation, from every kind of key, against the default provider. */
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include "kernels/base/compiler.h"
#include "provider/names.h"
#include "tests/provider/evp_rsa.h"
#include "tests/provider/stack_probe.h"

#define KEY_BYTES 256

static const test_scheme pkcs1_sha256 = {"pkcs1", "SHA256"}, pss_sha256 = {"pss", "SHA256"};
static test_pair pair;
static test_bytes digest;

static void load_with_key(void)
{
    test_load("eager");
    pair = test_plain_pair(1, 2048);
    digest = test_message(32, 1);
}

static void unload(void)
{
    test_pair_free(pair);
    test_unload();
}

START_TEST(deterministic_signatures_match)
{
    ck_assert(test_compare(pair, TEST_SIGN, pkcs1_sha256, &digest).ok);
    ck_assert(test_compare(pair, TEST_SIGN, (test_scheme){"pkcs1", NULL}, &digest).ok);
    ck_assert(test_compare(pair, TEST_SIGN, (test_scheme){"x931", "SHA256"}, &digest).ok);
    test_compare_signatures(pair, 20);
    ASSERT_SERVED(23, 0);
}
END_TEST

static unsigned blinders_drawn;
static bool has_no_entropy;

/* Takes the C library's place for the module too. */
__attribute__((visibility("default"))) ssize_t getrandom(void *buffer, size_t length,
                                                         unsigned int flags)
{
    blinders_drawn += length == sizeof(pmns_crt_blinder);
    return has_no_entropy ? -1 : syscall(SYS_getrandom, buffer, length, flags);
}

START_TEST(each_signature_draws_a_blinder_if_it_can)
{
    test_compare_signatures(pair, 1);
    blinders_drawn = 0;
    test_compare_signatures(pair, 5);
    ck_assert_uint_eq(blinders_drawn, 5);
    has_no_entropy = true;
    test_compare_signatures(pair, 5);
    ASSERT_SERVED(11, 0);
}
END_TEST

START_TEST(pss_signatures_verify_both_ways)
{
    test_bytes ours = test_run(pmns_context, pair.ours, TEST_SIGN, pss_sha256, &digest);
    test_bytes stock = test_run(stock_context, pair.stock, TEST_SIGN, pss_sha256, &digest);
    ck_assert(test_verifies(stock_context, pair.stock, pss_sha256, &digest, &ours));
    ck_assert(test_verifies(pmns_context, pair.ours, pss_sha256, &digest, &stock));
    stock.data[9] ^= 1;
    ck_assert(!test_verifies(pmns_context, pair.ours, pss_sha256, &digest, &stock));
    ASSERT_SERVED(1, 0);
}
END_TEST

static const test_scheme ciphers[] = {{"pkcs1", NULL}, {"oaep", NULL}, {"oaep", "SHA512"}};

/* A spoiled PKCS #1 ciphertext gives a made-up message where OpenSSL rejects implicitly. */
START_TEST(decryption_matches_on_good_and_spoiled_ciphertexts)
{
    test_bytes sent = test_run(stock_context, pair.stock, TEST_ENCRYPT, ciphers[_i], &digest);
    test_bytes received = test_compare(pair, TEST_DECRYPT, ciphers[_i], &sent);
    ck_assert(test_same(&received, &digest));

    sent.data[KEY_BYTES - 1] ^= 1;
    received = test_compare(pair, TEST_DECRYPT, ciphers[_i], &sent);
    ck_assert(!test_same(&received, &digest));
    ASSERT_SERVED(2, 0);
}
END_TEST

/* A warm key's signatures take their own way to the kernel, so the first warms it. */
START_TEST(extreme_inputs_match)
{
    test_operation operation = _i == 0 ? TEST_SIGN : TEST_DECRYPT;
    test_compare_signatures(pair, 1);
    test_bytes input = {.size = KEY_BYTES};
    ck_assert(test_compare(pair, operation, TEST_RAW, &input).ok);
    input.data[KEY_BYTES - 1] = 1;
    ck_assert(test_compare(pair, operation, TEST_RAW, &input).ok);

    const char *multiples[] = {OSSL_PKEY_PARAM_RSA_FACTOR1, OSSL_PKEY_PARAM_RSA_N};
    for (size_t i = 0; i < PMNS_COUNT(multiples); i++) {
        BIGNUM *value = NULL;
        ck_assert(EVP_PKEY_get_bn_param(pair.stock, multiples[i], &value));
        BN_bn2binpad(value, input.data, KEY_BYTES);
        ck_assert_int_eq(test_compare(pair, operation, TEST_RAW, &input).ok, i == 0);
        BN_free(value);
    }
    input.data[KEY_BYTES - 1]--;
    ck_assert(test_compare(pair, operation, TEST_RAW, &input).ok);
    ASSERT_SERVED(5, 0);
}
END_TEST

/* On a cold key and then a warm one. */
START_TEST(bad_input_gets_the_same_error)
{
    test_compare_signatures(pair, (unsigned)_i);
    test_bytes too_long = test_message(KEY_BYTES + 1, 1), too_large = {.size = KEY_BYTES};
    memset(too_large.data, 0xff, KEY_BYTES);
    ck_assert_int_eq(test_compare(pair, TEST_SIGN, TEST_RAW, &too_large).reason,
                     RSA_R_DATA_TOO_LARGE_FOR_MODULUS);
    ck_assert(!test_compare(pair, TEST_DECRYPT, TEST_RAW, &too_large).ok);
    ck_assert(!test_compare(pair, TEST_DECRYPT, ciphers[1], &too_long).ok);
    ck_assert(!test_compare(pair, TEST_SIGN, TEST_RAW, &digest).ok);
    ck_assert(!test_compare(pair, TEST_SIGN, pkcs1_sha256, &too_long).ok);
    too_long.size = KEY_BYTES - 10;
    ck_assert(!test_compare(pair, TEST_SIGN, (test_scheme){"pkcs1", NULL}, &too_long).ok);
    ASSERT_SERVED(_i, 0);
}
END_TEST

START_TEST(kem_recovers_the_secret)
{
    test_bytes wrapped = {.size = KEY_BYTES}, sent = wrapped, received = wrapped;
    EVP_PKEY_CTX *sender = EVP_PKEY_CTX_new_from_pkey(stock_context, pair.stock, NULL);
    EVP_PKEY_CTX *receiver = EVP_PKEY_CTX_new_from_pkey(pmns_context, pair.ours, NULL);
    ck_assert(EVP_PKEY_encapsulate_init(sender, NULL) > 0 &&
              EVP_PKEY_CTX_set_kem_op(sender, "RSASVE") > 0 &&
              EVP_PKEY_encapsulate(sender, wrapped.data, &wrapped.size, sent.data, &sent.size) > 0);
    ck_assert(EVP_PKEY_decapsulate_init(receiver, NULL) > 0 &&
              EVP_PKEY_CTX_set_kem_op(receiver, "RSASVE") > 0 &&
              EVP_PKEY_decapsulate(receiver, received.data, &received.size, wrapped.data,
                                   wrapped.size) > 0);
    ck_assert(test_same(&received, &sent));
    ASSERT_SERVED(1, 0);
    EVP_PKEY_CTX_free(sender);
    EVP_PKEY_CTX_free(receiver);
}
END_TEST

static EVP_PKEY *through_pem(OSSL_LIB_CTX *destination, const EVP_PKEY *key)
{
    BIO *text = BIO_new(BIO_s_mem());
    ck_assert(PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL));
    EVP_PKEY *copy = PEM_read_bio_PrivateKey_ex(text, NULL, NULL, NULL, destination, NULL);
    ck_assert_ptr_nonnull(copy);
    BIO_free(text);
    return copy;
}

START_TEST(pem_keys_and_duplicates_reach_the_kernel)
{
    EVP_PKEY *keys[] = {through_pem(pmns_context, pair.stock), EVP_PKEY_dup(pair.ours)};
    for (size_t i = 0; i < PMNS_COUNT(keys); i++) {
        ck_assert_int_eq(EVP_PKEY_eq(keys[i], pair.ours), 1);
        test_compare_signatures((test_pair){pair.stock, keys[i]}, 1);
        EVP_PKEY_free(keys[i]);
    }
    ASSERT_SERVED(2, 0);
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 1);
}
END_TEST

static const char *const key_types[] = {"RSA", "RSA-PSS"};

/* Key generation cannot be seeded, and the kernel declines a rare key, so this may take a few. */
START_TEST(generated_keys_reach_the_kernel)
{
    for (int tries = 0; tries < 5 && test_served_by("spectral") == 0; tries++) {
        EVP_PKEY *key = NULL;
        EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(pmns_context, key_types[_i], NULL);
        ck_assert(EVP_PKEY_keygen_init(generator) > 0 &&
                  EVP_PKEY_CTX_set_rsa_keygen_bits(generator, 1024) > 0 &&
                  EVP_PKEY_generate(generator, &key) > 0);
        test_pair generated = {through_pem(stock_context, key), key};
        test_bytes signature = test_run(pmns_context, key, TEST_SIGN, pss_sha256, &digest);
        ck_assert(test_verifies(stock_context, generated.stock, pss_sha256, &digest, &signature));
        test_pair_free(generated);
        EVP_PKEY_CTX_free(generator);
    }
    ck_assert_uint_eq(test_served_by("spectral"), 1);
}
END_TEST

START_TEST(a_duplicate_keeps_its_pss_restrictions)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(pmns_context, "RSA-PSS", NULL);
    ck_assert(EVP_PKEY_keygen_init(generator) > 0 &&
              EVP_PKEY_CTX_set_rsa_keygen_bits(generator, 1024) > 0 &&
              EVP_PKEY_CTX_set_rsa_pss_keygen_md_name(generator, "SHA384", NULL) > 0 &&
              EVP_PKEY_generate(generator, &key) > 0);
    EVP_PKEY *copy = EVP_PKEY_dup(key);
    char name[32];
    ck_assert(
        EVP_PKEY_get_utf8_string_param(copy, OSSL_PKEY_PARAM_RSA_DIGEST, name, sizeof name, NULL));
    ck_assert_str_eq(name, "SHA2-384");
    ck_assert_str_eq(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(copy)), PMNS_PROVIDER_NAME);
    EVP_PKEY_free(copy);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(generator);
}
END_TEST

/* Here the import that each step could involve must keep the primes in their order. */
START_TEST(a_key_of_many_primes_survives_copying_and_saving)
{
    test_rsa_key key;
    test_seeded_key(&key, 3, (size_t[PMNS_MAX_MODULI]){512, 520, 530, 540, 550}, "10001");
    EVP_PKEY *imported = test_import(pmns_context, &key), *copy = EVP_PKEY_dup(imported);
    EVP_PKEY *saved = through_pem(stock_context, copy);
    BIGNUM *third = NULL;
    ck_assert(EVP_PKEY_get_bn_param(saved, OSSL_PKEY_PARAM_RSA_FACTOR3, &third));
    ck_assert_int_eq(BN_num_bits(third), 530);

    test_pair reloaded = {saved, through_pem(pmns_context, saved)};
    test_compare_signatures(reloaded, 1);
    ASSERT_SERVED(1, 0);
    test_pair_free(reloaded);
    BN_clear_free(third);
    EVP_PKEY_free(copy);
    EVP_PKEY_free(imported);
    test_rsa_key_clear(&key);
}
END_TEST

static const unsigned rounding_modes[] = {_MM_ROUND_UP, _MM_ROUND_DOWN, _MM_ROUND_TOWARD_ZERO};

START_TEST(the_rounding_mode_neither_matters_nor_changes)
{
    _MM_SET_ROUNDING_MODE(rounding_modes[_i]);
    test_compare_signatures(pair, 3);
    ck_assert_uint_eq(_MM_GET_ROUNDING_MODE(), rounding_modes[_i]);
    ASSERT_SERVED(3, 0);
}
END_TEST

static const char *const ceilings[] = {"portable", "avx2", "avx512"};

START_TEST(each_ceiling_gives_the_same_answers)
{
    setenv("PMNS_ISA", ceilings[_i], 1);
    load_with_key();
    test_compare_signatures(pair, 3);
    ASSERT_SERVED(3, 0);
}
END_TEST

typedef struct {
    EVP_PKEY_CTX *signer;
    test_bytes signature;
} signing;

static void sign_digest(void *untyped)
{
    signing *job = untyped;
    job->signature.ok = EVP_PKEY_sign(job->signer, job->signature.data, &job->signature.size,
                                      digest.data, digest.size) > 0;
}

static const size_t async_prime_bits[][PMNS_MAX_MODULI] = {
    {1024, 1024}, {2048, 2048}, {3000, 1500, 1024}};

/* The one operation includes the whole of the key's set-up. */
START_TEST(an_operation_fits_an_async_job)
{
    test_load("eager");
    test_rsa_key key;
    test_seeded_key(&key, 2, async_prime_bits[_i], "10001");
    pair = test_pair_import(&key);
    test_rsa_key_clear(&key);
    digest = test_message(32, 1);
    test_bytes expected = test_run(stock_context, pair.stock, TEST_SIGN, ciphers[0], &digest);

    signing job = {EVP_PKEY_CTX_new_from_pkey(pmns_context, pair.ours, NULL),
                   {.size = TEST_MAX_BYTES}};
    ck_assert_int_gt(EVP_PKEY_sign_init(job.signer), 0);
    test_assert_fits_async_job(sign_digest, &job);
    EVP_PKEY_CTX_free(job.signer);
    ck_assert(test_same(&job.signature, &expected));
    ASSERT_SERVED(1, 0);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("operations");
    TCase *one_key = pmns_test_case(suite, "one key");
    tcase_add_checked_fixture(one_key, load_with_key, unload);
    tcase_add_test(one_key, deterministic_signatures_match);
    tcase_add_test(one_key, each_signature_draws_a_blinder_if_it_can);
    tcase_add_test(one_key, pss_signatures_verify_both_ways);
    tcase_add_loop_test(one_key, decryption_matches_on_good_and_spoiled_ciphertexts, 0,
                        PMNS_COUNT(ciphers));
    tcase_add_loop_test(one_key, extreme_inputs_match, 0, 2);
    tcase_add_loop_test(one_key, bad_input_gets_the_same_error, 0, 2);
    tcase_add_test(one_key, kem_recovers_the_secret);
    tcase_add_test(one_key, pem_keys_and_duplicates_reach_the_kernel);
    tcase_add_loop_test(one_key, generated_keys_reach_the_kernel, 0, PMNS_COUNT(key_types));
    tcase_add_test(one_key, a_duplicate_keeps_its_pss_restrictions);
    tcase_add_test(one_key, a_key_of_many_primes_survives_copying_and_saving);
    tcase_add_loop_test(one_key, the_rounding_mode_neither_matters_nor_changes, 0,
                        PMNS_COUNT(rounding_modes));

    TCase *hosts = pmns_test_case(suite, "hosts");
    tcase_add_loop_test(hosts, each_ceiling_gives_the_same_answers, 0, PMNS_COUNT(ceilings));
    tcase_add_loop_test(hosts, an_operation_fits_an_async_job, 0, PMNS_COUNT(async_prime_bits));
    return suite;
}
