/* ECDSA, ECDH and key generation through EVP, against the default provider. */
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>

#include "tests/provider/evp_ec.h"
#include "tests/provider/stack_probe.h"

#define P256 "prime256v1"

/* Around the length of each order, and of each usual hash. */
static const size_t digest_sizes[] = {0, 1, 20, 27, 28, 29, 32, 33, 48, 49, 64, 65, 66, 67, 200};

/* Each side signs once and verifies three times: both signatures, and one for another digest. */
static void cross_sign(test_pair pair, const test_bytes *digest)
{
    test_bytes ours = test_ec_sign(pmns_context, pair.ours, digest);
    test_bytes theirs = test_ec_sign(stock_context, pair.stock, digest);
    ck_assert(test_ec_both_verify(pair, digest, &ours));
    ck_assert(test_ec_both_verify(pair, digest, &theirs));

    test_bytes other = *digest;
    other.data[0] ^= 0x80;
    other.size += digest->size == 0;
    ck_assert(!test_ec_both_verify(pair, &other, &ours));
}

static void cross_check(test_pair pair, test_pair peer)
{
    test_bytes digest = test_message(32, 1);
    cross_sign(pair, &digest);
    ck_assert(test_ec_both_derive(pair, peer, NULL));
}

static test_pair with_stock_twin(EVP_PKEY *ours)
{
    return (test_pair){test_ec_reload(stock_context, ours), ours};
}

static void assert_stock_finds_sound(EVP_PKEY *key)
{
    EVP_PKEY_CTX *checker = EVP_PKEY_CTX_new_from_pkey(stock_context, key, NULL);
    ck_assert_int_eq(EVP_PKEY_check(checker), 1);
    EVP_PKEY_CTX_free(checker);
}

static const char *const ceilings[] = {"portable", "avx2", "native"};

static const char *load_curve_and_back_end(int index)
{
    setenv("PMNS_ISA", ceilings[index / TEST_CURVES], 1);
    test_ec_load();
    return test_curve(index % TEST_CURVES);
}

START_TEST(signatures_verify_both_ways_at_every_digest_length)
{
    const char *curve = load_curve_and_back_end(_i);
    unsigned count = PMNS_COUNT(digest_sizes);
    for (unsigned i = 0; i < count; i++) {
        test_pair pair = test_ec_pair(curve, i);
        test_bytes digest = test_message(digest_sizes[i], i);
        memset(digest.data, 0xff, i % 2 == 0 ? digest.size : 1);
        cross_sign(pair, &digest);
        test_pair_free(pair);
    }
    test_ec_assert_served("ecdsa-sign", curve, count, 0);
    test_ec_assert_served("ecdsa-verify", curve, 3 * count, 0);
}
END_TEST

START_TEST(generated_keys_are_sound_and_agree_on_secrets)
{
    const char *curve = load_curve_and_back_end(_i);
    for (unsigned seed = 0; seed < 4; seed++) {
        test_pair pair = with_stock_twin(test_ec_generate(pmns_context, curve, NULL));
        test_pair peer = test_ec_pair(curve, seed);
        assert_stock_finds_sound(pair.stock);
        ck_assert(test_ec_both_derive(pair, peer, NULL));
        ck_assert(test_ec_both_derive(peer, pair, NULL));
        test_pair_free(pair);
        test_pair_free(peer);
    }
    test_ec_assert_served("ec-keygen", curve, 4, 0);
    test_ec_assert_served("ecdh", curve, 8, 0);
}
END_TEST

/* Of 700 signatures, several have an r or an s that is a byte shorter than the order. */
START_TEST(short_numbers_are_written_canonically)
{
    test_ec_load();
    test_pair pair = test_ec_pair(P256, 1);
    for (unsigned i = 0; i < 700; i++) {
        test_bytes digest = test_message(32, i);
        test_bytes signature = test_ec_sign(pmns_context, pair.ours, &digest);
        ck_assert(test_ec_both_verify(pair, &digest, &signature));
    }
    test_ec_assert_served("ecdsa-verify", P256, 700, 0);
    test_pair_free(pair);
}
END_TEST

static const struct {
    const char *curve, *encoding, *subject;
} foreign[] = {
    {"prime192v1", "named_curve", "prime192v1"},
    {"brainpoolP256t1", "named_curve", "brainpoolP256t1"},
    {P256, "explicit", "explicit"},
#ifndef OPENSSL_NO_EC2M
    {"sect283k1", "named_curve", "sect283k1"},
#endif
};

/* Cofactor mode makes libcrypto copy a key on a binary curve, hook and all. */
START_TEST(other_groups_stay_with_libcrypto)
{
    test_ec_load();
    const OSSL_PARAM encoding[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, (char *)foreign[_i].encoding,
                                         0),
        OSSL_PARAM_END,
    };
    const OSSL_PARAM cofactor[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &(int){1}),
        OSSL_PARAM_END,
    };
    test_pair pair = with_stock_twin(test_ec_generate(pmns_context, foreign[_i].curve, encoding));
    test_pair peer = test_ec_pair(foreign[_i].curve, 1);
    ck_assert(test_ec_both_derive(pair, peer, cofactor));
    cross_check(pair, peer);
    test_ec_assert_served("ec-keygen", foreign[_i].subject, 0, 1);
    test_ec_assert_served("ecdsa-sign", foreign[_i].subject, 0, 1);
    test_ec_assert_served("ecdsa-verify", foreign[_i].subject, 0, 3);
    test_ec_assert_served("ecdh", foreign[_i].subject, 0, 2);
    test_pair_free(pair);
    test_pair_free(peer);
}
END_TEST

static EVP_PKEY *read_from_file(EVP_PKEY *key)
{
    return test_ec_reload(pmns_context, key);
}

static EVP_PKEY *(*const ways_to_copy[])(EVP_PKEY *) = {EVP_PKEY_dup, read_from_file};

START_TEST(a_copy_outlives_its_original_and_reaches_the_kernel)
{
    test_ec_load();
    test_pair pair = test_ec_pair(P256, 1), peer = test_ec_pair(P256, 2);
    EVP_PKEY *original = pair.ours;
    pair.ours = ways_to_copy[_i](original);
    EVP_PKEY_free(original);
    cross_check(pair, peer);
    test_ec_assert_served("ecdsa-sign", P256, 1, 0);
    test_ec_assert_served("ecdsa-verify", P256, 3, 0);
    test_ec_assert_served("ecdh", P256, 1, 0);
    test_pair_free(pair);
    test_pair_free(peer);
    test_unload();
}
END_TEST

START_TEST(a_template_gives_its_group_and_parameters_come_without_a_pair)
{
    test_ec_load();
    EVP_PKEY *template = NULL, *key = NULL;
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(pmns_context, "EC", NULL);
    ck_assert_int_gt(EVP_PKEY_paramgen_init(generator), 0);
    ck_assert_int_gt(EVP_PKEY_CTX_set_group_name(generator, "P-384"), 0);
    ck_assert_int_gt(EVP_PKEY_generate(generator, &template), 0);
    test_ec_assert_served("ec-keygen", "secp384r1", 0, 0);
    EVP_PKEY_CTX_free(generator);

    generator = EVP_PKEY_CTX_new_from_pkey(pmns_context, template, NULL);
    ck_assert_int_gt(EVP_PKEY_keygen_init(generator), 0);
    ck_assert_int_gt(EVP_PKEY_generate(generator, &key), 0);
    test_ec_assert_served("ec-keygen", "secp384r1", 1, 0);
    test_pair pair = with_stock_twin(key);
    assert_stock_finds_sound(pair.stock);
    test_pair_free(pair);
    EVP_PKEY_CTX_free(generator);
    EVP_PKEY_free(template);
}
END_TEST

static const struct {
    const char *kernel, *isa;
} without_curves[] = {{"spectral", "native"}, {"libcrypto", "native"}, {"auto", "portable"}};

START_TEST(settings_that_allow_no_kernel_hand_back)
{
    pmns_context = test_new_context("eager");
    setenv("PMNS_KERNEL", without_curves[_i].kernel, 1);
    setenv("PMNS_ISA", without_curves[_i].isa, 1);
    test_load(NULL);
    test_pair pair = test_ec_pair("secp256k1", 1);
    cross_check(pair, pair);
    test_ec_assert_served("ecdsa-sign", "secp256k1", 0, 1);
    test_ec_assert_served("ecdsa-verify", "secp256k1", 0, 3);
    test_ec_assert_served("ecdh", "secp256k1", 0, 1);
    test_pair_free(pair);
}
END_TEST

START_TEST(a_named_kernel_with_a_ring_serves_the_curves_too)
{
    pmns_context = test_new_context("gradual");
    setenv("PMNS_KERNEL", "sequential", 1);
    test_load(NULL);
    test_pair pair = with_stock_twin(test_ec_generate(pmns_context, test_curve(_i), NULL));
    cross_check(pair, pair);
    ck_assert_uint_eq(test_served_by("sequential"), 6);
    ck_assert_uint_eq(test_served_by("libcrypto"), 0);
    test_pair_free(pair);
}
END_TEST

static void use_every_operation(test_pair pair, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        cross_check(pair, pair);
        EVP_PKEY_free(test_ec_generate(pmns_context, "secp384r1", NULL));
    }
}

/* Who wins is the machine's affair, but each race ends, and its result stands. */
START_TEST(auto_settles_on_one_server_for_each_operation)
{
    static const char *const lines[] = {"ecdsa-sign secp384r1 libcrypto",
                                        "ecdh secp384r1 libcrypto",
                                        "ec-keygen secp384r1 libcrypto"};
    bool eager = _i == 1;
    pmns_context = test_new_context(eager ? "eager" : "gradual");
    setenv("PMNS_KERNEL", "auto", 1);
    test_load(NULL);
    test_pair pair = test_ec_pair("secp384r1", 1);
    use_every_operation(pair, eager ? 0 : 8);
    unsigned long before[PMNS_COUNT(lines)];
    for (size_t i = 0; i < PMNS_COUNT(lines); i++) {
        before[i] = test_served_by(lines[i]);
        ck_assert(eager || pmns_cpu_isa() == PMNS_ISA_AVX2 || before[i] >= 4);
    }
    use_every_operation(pair, 5);
    for (size_t i = 0; i < PMNS_COUNT(lines); i++) {
        unsigned long handed_back = test_served_by(lines[i]) - before[i];
        ck_assert(handed_back == 0 || handed_back == 5);
    }
    test_pair_free(pair);
}
END_TEST

typedef struct {
    EVP_PKEY_CTX *signer, *verifier, *deriver, *generator;
    bool succeeded;
} workload;

/* Enough verifications to build the key's table and to use it. */
static void run_workload(void *untyped)
{
    workload *work = untyped;
    static test_bytes output;
    const unsigned char digest[32] = {1};
    EVP_PKEY *key = NULL;
    output.size = TEST_MAX_BYTES;
    bool ok = EVP_PKEY_sign(work->signer, output.data, &output.size, digest, sizeof digest) > 0;
    for (int use = 0; use < 5; use++)
        ok &= EVP_PKEY_verify(work->verifier, output.data, output.size, digest, sizeof digest) > 0;
    work->succeeded = ok && EVP_PKEY_derive(work->deriver, output.data, &output.size) > 0 &&
                      EVP_PKEY_generate(work->generator, &key) > 0;
    EVP_PKEY_free(key);
}

static EVP_PKEY_CTX *started(EVP_PKEY *key, int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(pmns_context, key, NULL);
    ck_assert_int_gt(init(operation), 0);
    return operation;
}

/* `auto` adds the frames of the race, and `sequential` those of its set-up. */
static const char *const deepest_kernels[] = {TEST_CURVE_KERNEL, "auto", "sequential"};

START_TEST(every_operation_fits_an_async_job)
{
    const char *curve = test_curve(_i % TEST_CURVES), *kernel = deepest_kernels[_i / TEST_CURVES];
    pmns_context = test_new_context("eager");
    setenv("PMNS_KERNEL", kernel, 1);
    test_load(NULL);
    test_pair pair = test_ec_pair(curve, 1);
    workload work = {
        started(pair.ours, EVP_PKEY_sign_init), started(pair.ours, EVP_PKEY_verify_init),
        started(pair.ours, EVP_PKEY_derive_init), started(pair.ours, EVP_PKEY_keygen_init), false};
    ck_assert_int_gt(EVP_PKEY_derive_set_peer_ex(work.deriver, pair.ours, 0), 0);
    test_assert_fits_async_job(run_workload, &work);
    ck_assert(work.succeeded);
    ck_assert(strcmp(kernel, "auto") == 0 || test_served_by(kernel) == 8);
    EVP_PKEY_CTX_free(work.signer);
    EVP_PKEY_CTX_free(work.verifier);
    EVP_PKEY_CTX_free(work.deriver);
    EVP_PKEY_CTX_free(work.generator);
    test_pair_free(pair);
}
END_TEST

#if OPENSSL_VERSION_PREREQ(3, 2)
static test_bytes sign_deterministically(OSSL_LIB_CTX *context, EVP_PKEY *key)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_SIGNATURE_PARAM_NONCE_TYPE, &(unsigned){1}),
        OSSL_PARAM_END,
    };
    test_bytes message = test_message(50, 1), signature = {.ok = true, .size = TEST_MAX_BYTES};
    EVP_MD_CTX *signer = EVP_MD_CTX_new();
    ck_assert(EVP_DigestSignInit_ex(signer, NULL, "SHA256", context, NULL, key, params));
    ck_assert(EVP_DigestSign(signer, signature.data, &signature.size, message.data, message.size));
    EVP_MD_CTX_free(signer);
    return signature;
}

START_TEST(rfc_6979_signatures_match_and_count_as_libcryptos)
{
    test_ec_load();
    test_pair pair = test_ec_pair(test_curve(_i), 1);
    test_bytes expected = sign_deterministically(stock_context, pair.stock);
    test_bytes actual = sign_deterministically(pmns_context, pair.ours);
    ck_assert(test_same(&actual, &expected));
    test_ec_assert_served("ecdsa-sign", test_curve(_i), 0, 1);
    test_pair_free(pair);
}
END_TEST

START_TEST(the_kem_recovers_its_secret_with_a_seeded_key)
{
    test_ec_load();
    test_bytes seed = test_message(32, 1);
    const OSSL_PARAM seeded[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_DHKEM_IKM, seed.data, seed.size),
        OSSL_PARAM_END,
    };
    const OSSL_PARAM dhkem[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KEM_PARAM_OPERATION, "DHKEM", 0),
        OSSL_PARAM_END,
    };
    test_pair pair = {test_ec_generate(stock_context, P256, seeded),
                      test_ec_generate(pmns_context, P256, seeded)};
    test_bytes wrapped = {.size = TEST_MAX_BYTES}, sent = wrapped, received = wrapped;

    EVP_PKEY_CTX *sender = EVP_PKEY_CTX_new_from_pkey(stock_context, pair.stock, NULL);
    ck_assert_int_gt(EVP_PKEY_encapsulate_init(sender, dhkem), 0);
    ck_assert_int_gt(
        EVP_PKEY_encapsulate(sender, wrapped.data, &wrapped.size, sent.data, &sent.size), 0);
    EVP_PKEY_CTX *receiver = EVP_PKEY_CTX_new_from_pkey(pmns_context, pair.ours, NULL);
    ck_assert_int_gt(EVP_PKEY_decapsulate_init(receiver, dhkem), 0);
    ck_assert_int_gt(
        EVP_PKEY_decapsulate(receiver, received.data, &received.size, wrapped.data, wrapped.size),
        0);

    ck_assert(test_same(&received, &sent));
    test_ec_assert_served("ec-keygen", P256, 0, 1);
    test_ec_assert_served("ecdh", P256, 1, 0);
    EVP_PKEY_CTX_free(sender);
    EVP_PKEY_CTX_free(receiver);
    test_pair_free(pair);
}
END_TEST
#endif

/* Each is added to a key's name and pair.  Some are wrong, and some make the import libcrypto's. */
static const OSSL_PARAM import_options[] = {
    OSSL_PARAM_END,
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "compressed", 10),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "squashed", 8),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, "explicit", 8),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, "named-nist", 10),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 5),
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PRIV_KEY, "no number", 9),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, "\4 no point", 10),
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, "seed", 4),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, (int[]){0}),
    OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, (int[]){7}),
    OSSL_PARAM_int("decoded-from-explicit", (int[]){1}),
};

/* Imports a key and exports it again, or leaves `exported` NULL. */
static test_verdict round_trip(OSSL_LIB_CTX *context, OSSL_PARAM *params, int selection,
                               OSSL_PARAM **exported)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new_from_name(context, "EC", NULL);
    ck_assert_int_eq(EVP_PKEY_fromdata_init(importer), 1);
    test_verdict verdict = test_verdict_of(EVP_PKEY_fromdata(importer, &key, selection, params));
    if (verdict.result == 1)
        ck_assert_int_eq(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, exported), 1);
    EVP_PKEY_CTX_free(importer);
    EVP_PKEY_free(key);
    return verdict;
}

static void assert_same_import(OSSL_PARAM *params, int selection)
{
    OSSL_PARAM *ours = NULL, *theirs = NULL;
    test_assert_same_verdict(round_trip(pmns_context, params, selection, &ours),
                             round_trip(stock_context, params, selection, &theirs));
    ck_assert((ours == NULL) == (theirs == NULL));
    for (size_t i = 0;
         ours != NULL && theirs != NULL && (ours[i].key != NULL || theirs[i].key != NULL); i++) {
        ck_assert_pstr_eq(ours[i].key, theirs[i].key);
        ck_assert_uint_eq(ours[i].data_size, theirs[i].data_size);
        ck_assert_mem_eq(ours[i].data, theirs[i].data, ours[i].data_size);
    }
    OSSL_PARAM_free(ours);
    OSSL_PARAM_free(theirs);
}

/* Imports share a group, which no key's options may reach. */
START_TEST(an_import_gives_the_default_providers_key_or_errors)
{
    test_ec_load();
    char *curve = (char *)test_curve(_i);
    BIGNUM *scalar = test_ec_scalar(curve, 1);
    test_bytes point = test_ec_multiple(curve, scalar);
    unsigned char secret[80];
    ck_assert_int_gt(BN_bn2nativepad(scalar, secret, sizeof secret), 0);
    for (size_t i = 0; i < PMNS_COUNT(import_options); i++) {
        OSSL_PARAM params[] = {
            import_options[i],
            OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve, strlen(curve)),
            OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data, point.size),
            OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, secret, sizeof secret),
            OSSL_PARAM_END,
        };
        assert_same_import(params, EVP_PKEY_KEYPAIR);
        assert_same_import(params, EVP_PKEY_PUBLIC_KEY);
        assert_same_import(params + 1, EVP_PKEY_KEYPAIR);
    }
    BN_free(scalar);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("ec operations");
    TCase *all = pmns_test_case(suite, "ec operations");
    int every_back_end = TEST_CURVES * PMNS_COUNT(ceilings);
    tcase_add_loop_test(all, signatures_verify_both_ways_at_every_digest_length, 0, every_back_end);
    tcase_add_loop_test(all, generated_keys_are_sound_and_agree_on_secrets, 0, every_back_end);
    tcase_add_loop_test(all, an_import_gives_the_default_providers_key_or_errors, 0, TEST_CURVES);
    tcase_add_test(all, short_numbers_are_written_canonically);
    tcase_add_loop_test(all, other_groups_stay_with_libcrypto, 0, PMNS_COUNT(foreign));
    tcase_add_loop_test(all, a_copy_outlives_its_original_and_reaches_the_kernel, 0,
                        PMNS_COUNT(ways_to_copy));
    tcase_add_test(all, a_template_gives_its_group_and_parameters_come_without_a_pair);
    tcase_add_loop_test(all, settings_that_allow_no_kernel_hand_back, 0,
                        PMNS_COUNT(without_curves));
    tcase_add_loop_test(all, a_named_kernel_with_a_ring_serves_the_curves_too, 0, TEST_CURVES);
    tcase_add_loop_test(all, auto_settles_on_one_server_for_each_operation, 0, 2);
    tcase_add_loop_test(all, every_operation_fits_an_async_job, 0,
                        PMNS_COUNT(deepest_kernels) * TEST_CURVES);
#if OPENSSL_VERSION_PREREQ(3, 2)
    tcase_add_loop_test(all, rfc_6979_signatures_match_and_count_as_libcryptos, 0, TEST_CURVES);
    tcase_add_test(all, the_kem_recovers_its_secret_with_a_seeded_key);
#endif
    return suite;
}
