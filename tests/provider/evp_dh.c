#include "tests/provider/evp_dh.h"

#include <stdlib.h>

#include <openssl/core_names.h>
#include <openssl/dh.h>
#include <openssl/err.h>

#include "kernels/base/compiler.h"

BIGNUM *test_bignum(const mpz_t x)
{
    char *hex = mpz_get_str(NULL, 16, x);
    BIGNUM *converted = NULL;
    ck_assert(BN_hex2bn(&converted, hex));
    free(hex);
    return converted;
}

BIGNUM *test_part_of(const EVP_PKEY *key, const char *name)
{
    BIGNUM *part = NULL;
    EVP_PKEY_get_bn_param(key, name, &part);
    return part;
}

EVP_PKEY *test_dh_generate(EVP_PKEY_CTX *context, const char *group_name, int private_bits)
{
    EVP_PKEY *key = NULL;
    OSSL_PARAM length[] = {OSSL_PARAM_int(OSSL_PKEY_PARAM_DH_PRIV_LEN, &private_bits),
                           OSSL_PARAM_END};
    ck_assert_int_eq(EVP_PKEY_keygen_init(context), 1);
    ck_assert(group_name == NULL || EVP_PKEY_CTX_set_group_name(context, group_name) == 1);
    ck_assert(private_bits == 0 || EVP_PKEY_CTX_set_params(context, length) == 1);
    ck_assert_int_eq(EVP_PKEY_keygen(context, &key), 1);
    EVP_PKEY_CTX_free(context);
    return key;
}

test_group test_named_group(const char *type, const char *name)
{
    EVP_PKEY *key =
        test_dh_generate(EVP_PKEY_CTX_new_from_name(stock_context, type, NULL), name, 0);
    test_group found = {type, test_part_of(key, OSSL_PKEY_PARAM_FFC_P),
                        test_part_of(key, OSSL_PKEY_PARAM_FFC_Q),
                        test_part_of(key, OSSL_PKEY_PARAM_FFC_G)};
    EVP_PKEY_free(key);
    return found;
}

test_group test_custom_group(gmp_randstate_t random, size_t bits, bool with_q)
{
    mpz_t p, q, cofactor, g;
    mpz_inits(p, q, cofactor, NULL);
    mpz_init_set_ui(g, 2);
    test_random_prime(q, random, 224);
    do {
        mpz_urandomb(cofactor, random, bits - 224);
        mpz_mul(p, q, cofactor);
        mpz_add_ui(p, p, 1);
    } while (mpz_sizeinbase(p, 2) != bits || !mpz_probab_prime_p(p, 10));
    mpz_powm(g, g, cofactor, p);
    test_group made = {with_q ? "DHX" : "DH", test_bignum(p), with_q ? test_bignum(q) : NULL,
                       test_bignum(g)};
    mpz_clears(p, q, cofactor, g, NULL);
    return made;
}

void test_group_free(test_group in)
{
    BN_free(in.p);
    BN_free(in.q);
    BN_free(in.g);
}

EVP_PKEY *test_dh_import(OSSL_LIB_CTX *library, test_group in, const BIGNUM *secret,
                         const BIGNUM *public)
{
    const struct {
        const char *name;
        const BIGNUM *value;
    } parts[] = {
        {OSSL_PKEY_PARAM_FFC_P, in.p},     {OSSL_PKEY_PARAM_FFC_Q, in.q},
        {OSSL_PKEY_PARAM_FFC_G, in.g},     {OSSL_PKEY_PARAM_PRIV_KEY, secret},
        {OSSL_PKEY_PARAM_PUB_KEY, public},
    };
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    for (size_t i = 0; i < PMNS_COUNT(parts); i++)
        ck_assert(!parts[i].value ||
                  OSSL_PARAM_BLD_push_BN(builder, parts[i].name, parts[i].value));
    EVP_PKEY *key = test_import_built(library, in.type, builder);
    ck_assert_ptr_nonnull(key);
    return key;
}

test_dh_outcome test_dh_derive(OSSL_LIB_CTX *library, EVP_PKEY *key, EVP_PKEY *peer, int how)
{
    test_dh_outcome result = {.size = TEST_DH_MAX_BYTES};
    ERR_clear_error();
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    ck_assert_int_eq(EVP_PKEY_derive_init(context), 1);
    ck_assert_int_eq(EVP_PKEY_CTX_set_dh_pad(context, how & TEST_DH_PADDED), 1);
    result.accepted = EVP_PKEY_derive_set_peer_ex(context, peer, how & TEST_DH_CHECKED) == 1;
    result.derived = result.accepted && EVP_PKEY_derive(context, result.secret, &result.size) == 1;
    result.error = ERR_peek_error();
    EVP_PKEY_CTX_free(context);
    return result;
}
