#include "tests/provider/evp_ec.h"

#include <stdio.h>
#include <stdlib.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/param_build.h>
#include <openssl/x509.h>

const char *test_curve(int index)
{
    static const char *const names[TEST_CURVES] = {
        "secp224r1", "prime256v1",      "secp384r1",       "secp521r1",
        "secp256k1", "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1",
    };
    return names[index];
}

void test_ec_load(void)
{
    pmns_context = test_new_context("gradual");
    setenv("PMNS_KERNEL", TEST_CURVE_KERNEL, 1);
    test_load(NULL);
}

void test_ec_assert_served(const char *operation, const char *curve, unsigned long by_kernel,
                           unsigned long by_libcrypto)
{
    const char *kernels[] = {TEST_CURVE_KERNEL, "libcrypto"};
    const unsigned long expected[] = {by_kernel, by_libcrypto};
    for (int i = 0; i < 2; i++) {
        char line[96];
        snprintf(line, sizeof line, "%s %s %s", operation, curve, kernels[i]);
        unsigned long count = test_served_by(line);
        ck_assert_msg(count == expected[i], "%s %lu, not %lu", line, count, expected[i]);
    }
}

EC_GROUP *test_ec_group(const char *curve)
{
    EC_GROUP *group = EC_GROUP_new_by_curve_name_ex(stock_context, NULL, OBJ_sn2nid(curve));
    ck_assert_ptr_nonnull(group);
    return group;
}

BIGNUM *test_ec_scalar(const char *curve, unsigned seed)
{
    EC_GROUP *group = test_ec_group(curve);
    test_bytes bytes = test_message(100, seed);
    BIGNUM *scalar = BN_bin2bn(bytes.data, (int)bytes.size, NULL);
    BN_CTX *scratch = BN_CTX_new();
    ck_assert(BN_nnmod(scalar, scalar, EC_GROUP_get0_order(group), scratch));
    BN_CTX_free(scratch);
    EC_GROUP_free(group);
    return scalar;
}

test_bytes test_ec_multiple(const char *curve, const BIGNUM *scalar)
{
    EC_GROUP *group = test_ec_group(curve);
    EC_POINT *point = EC_POINT_new(group);
    ck_assert(EC_POINT_mul(group, point, scalar, NULL, NULL, NULL));
    test_bytes encoded = {.ok = true};
    encoded.size = EC_POINT_point2oct(group, point, POINT_CONVERSION_UNCOMPRESSED, encoded.data,
                                      TEST_MAX_BYTES, NULL);
    EC_POINT_free(point);
    EC_GROUP_free(group);
    return encoded;
}

EVP_PKEY *test_ec_import(OSSL_LIB_CTX *context, const char *curve, const BIGNUM *private_key,
                         const test_bytes *public_key)
{
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    ck_assert(OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, curve, 0));
    if (private_key != NULL)
        ck_assert(OSSL_PARAM_BLD_push_BN_pad(builder, OSSL_PKEY_PARAM_PRIV_KEY, private_key, 100));
    if (public_key != NULL)
        ck_assert(OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY,
                                                   public_key->data, public_key->size));
    return test_import_built(context, "EC", builder);
}

test_pair test_ec_pair(const char *curve, unsigned seed)
{
    BIGNUM *scalar = test_ec_scalar(curve, seed);
    test_bytes point = test_ec_multiple(curve, scalar);
    test_pair pair = {test_ec_import(stock_context, curve, scalar, &point),
                      test_ec_import(pmns_context, curve, scalar, &point)};
    ck_assert(pair.stock != NULL && pair.ours != NULL);
    BN_free(scalar);
    return pair;
}

EVP_PKEY *test_ec_generate(OSSL_LIB_CTX *context, const char *curve, const OSSL_PARAM params[])
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(context, "EC", NULL);
    ck_assert_int_gt(EVP_PKEY_keygen_init(generator), 0);
    ck_assert_int_gt(EVP_PKEY_CTX_set_group_name(generator, curve), 0);
    ck_assert(params == NULL || EVP_PKEY_CTX_set_params(generator, params));
    ck_assert_int_gt(EVP_PKEY_generate(generator, &key), 0);
    EVP_PKEY_CTX_free(generator);
    return key;
}

test_bytes test_ec_sign(OSSL_LIB_CTX *context, EVP_PKEY *key, const test_bytes *digest)
{
    return test_run(context, key, TEST_SIGN, (test_scheme){}, digest);
}

test_bytes test_ec_encode(BIGNUM *r, BIGNUM *s)
{
    ECDSA_SIG *numbers = ECDSA_SIG_new();
    ck_assert(ECDSA_SIG_set0(numbers, r, s));
    test_bytes der = {.ok = true};
    unsigned char *at = der.data;
    der.size = (size_t)i2d_ECDSA_SIG(numbers, &at);
    ECDSA_SIG_free(numbers);
    return der;
}

test_verdict test_verdict_of(int result)
{
    test_verdict verdict = {result, ERR_peek_error(), ERR_peek_last_error()};
    ERR_clear_error();
    return verdict;
}

void test_assert_same_verdict(test_verdict actual, test_verdict expected)
{
    ck_assert_int_eq(actual.result, expected.result);
    ck_assert_uint_eq(actual.first_error, expected.first_error);
    ck_assert_uint_eq(actual.last_error, expected.last_error);
}

test_verdict test_ec_verify(OSSL_LIB_CTX *context, EVP_PKEY *key, const test_bytes *digest,
                            const test_bytes *signature)
{
    EVP_PKEY_CTX *verifier = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    ck_assert_int_gt(EVP_PKEY_verify_init(verifier), 0);
    ERR_clear_error();
    test_verdict verdict = test_verdict_of(
        EVP_PKEY_verify(verifier, signature->data, signature->size, digest->data, digest->size));
    EVP_PKEY_CTX_free(verifier);
    return verdict;
}

bool test_ec_both_verify(test_pair pair, const test_bytes *digest, const test_bytes *signature)
{
    test_verdict expected = test_ec_verify(stock_context, pair.stock, digest, signature);
    test_assert_same_verdict(test_ec_verify(pmns_context, pair.ours, digest, signature), expected);
    return expected.result == 1;
}

test_bytes test_ec_derive(OSSL_LIB_CTX *context, EVP_PKEY *key, EVP_PKEY *peer,
                          const OSSL_PARAM params[])
{
    test_bytes secret = {.size = TEST_MAX_BYTES};
    EVP_PKEY_CTX *deriver = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    ck_assert_int_gt(EVP_PKEY_derive_init_ex(deriver, params), 0);
    ERR_clear_error();
    secret.ok = EVP_PKEY_derive_set_peer_ex(deriver, peer, 0) > 0 &&
                EVP_PKEY_derive(deriver, secret.data, &secret.size) > 0;
    secret.reason = ERR_GET_REASON(ERR_peek_error());
    if (!secret.ok)
        secret.size = 0;
    EVP_PKEY_CTX_free(deriver);
    return secret;
}

bool test_ec_both_derive(test_pair pair, test_pair peer, const OSSL_PARAM params[])
{
    test_bytes expected = test_ec_derive(stock_context, pair.stock, peer.stock, params);
    test_bytes actual = test_ec_derive(pmns_context, pair.ours, peer.ours, params);
    ck_assert(test_same(&actual, &expected));
    return expected.ok;
}

EVP_PKEY *test_ec_reload(OSSL_LIB_CTX *context, EVP_PKEY *key)
{
    unsigned char *der = NULL;
    int size = i2d_PrivateKey(key, &der);
    const unsigned char *at = der;
    EVP_PKEY *reloaded = d2i_PrivateKey_ex(EVP_PKEY_EC, NULL, &at, size, context, NULL);
    ck_assert_ptr_nonnull(reloaded);
    OPENSSL_free(der);
    return reloaded;
}
