#include "tests/fuzz/compare.h"

#include <string.h>

#include <openssl/err.h>
#include <openssl/x509.h>

void fuzz_push(fuzz_parts *parts, const char *name, const mpz_t value)
{
    BIGNUM *number = parts->numbers[parts->count++] = test_bignum(value);
    /* OpenSSL 3.0 gives zero no bytes, and then cannot read it. */
    ck_assert(OSSL_PARAM_BLD_push_BN_pad(parts->builder, name, number, BN_num_bytes(number) + 1));
}

EVP_PKEY *fuzz_from_data(OSSL_LIB_CTX *side, const char *type, OSSL_PARAM *params)
{
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new_from_name(side, type, NULL);
    EVP_PKEY *key = NULL;
    ck_assert_int_gt(EVP_PKEY_fromdata_init(importer), 0);
    EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, params);
    EVP_PKEY_CTX_free(importer);
    return key;
}

static EVP_PKEY *copied(EVP_PKEY *key)
{
    EVP_PKEY *copy = key == NULL ? NULL : EVP_PKEY_dup(key);
    EVP_PKEY_free(key);
    return copy;
}

/* As from a file: the key is the default provider's, and reaches pmns at its first use. */
static void reload(test_pair *pair)
{
    unsigned char *der = NULL;
    int size = i2d_PrivateKey(pair->stock, &der);
    if (size <= 0)
        return;
    int type = EVP_PKEY_get_base_id(pair->stock);
    test_pair_free(*pair);
    pair->stock =
        d2i_PrivateKey_ex(type, NULL, &(const unsigned char *){der}, size, stock_context, NULL);
    pair->ours =
        d2i_PrivateKey_ex(type, NULL, &(const unsigned char *){der}, size, pmns_context, NULL);
    OPENSSL_free(der);
}

static void compare_contents(test_pair pair)
{
    OSSL_PARAM *stock = NULL, *ours = NULL;
    int exported = EVP_PKEY_todata(pair.stock, EVP_PKEY_KEYPAIR, &stock);
    ck_assert_int_eq(EVP_PKEY_todata(pair.ours, EVP_PKEY_KEYPAIR, &ours), exported);
    for (size_t i = 0; exported && (stock[i].key != NULL || ours[i].key != NULL); i++) {
        ck_assert_pstr_eq(ours[i].key, stock[i].key);
        ck_assert_uint_eq(ours[i].data_size, stock[i].data_size);
        ck_assert_msg(stock[i].data_size == 0 ||
                          memcmp(ours[i].data, stock[i].data, stock[i].data_size) == 0,
                      "%s differs", stock[i].key);
    }
    OSSL_PARAM_free(stock);
    OSSL_PARAM_free(ours);
}

test_pair fuzz_import(const char *type, fuzz_parts *parts)
{
    OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(parts->builder);
    test_pair pair = {fuzz_from_data(stock_context, type, params),
                      fuzz_from_data(pmns_context, type, params)};
    OSSL_PARAM_free(params);
    OSSL_PARAM_BLD_free(parts->builder);
    while (parts->count > 0)
        BN_free(parts->numbers[--parts->count]);
    ck_assert_int_eq(pair.ours == NULL, pair.stock == NULL);
    if (pair.stock != NULL)
        compare_contents(pair);

    if (fuzz_rarely(8))
        pair = (test_pair){copied(pair.stock), copied(pair.ours)};
    else if (pair.stock != NULL && fuzz_rarely(16))
        reload(&pair);
    ck_assert_int_eq(pair.ours == NULL, pair.stock == NULL);
    return pair;
}

static EVP_PKEY *key_on(OSSL_LIB_CTX *side, test_pair pair)
{
    return side == stock_context ? pair.stock : pair.ours;
}

static EVP_PKEY_CTX *open_on(OSSL_LIB_CTX *side, test_pair pair)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(side, key_on(side, pair), NULL);
    ck_assert_ptr_nonnull(context);
    ERR_clear_error();
    return context;
}

static int perform(EVP_PKEY_CTX *context, const fuzz_request *request, EVP_PKEY *peer,
                   test_bytes *out)
{
    const test_bytes *in = request->input, *signature = request->signature;
    out->size = request->operation == FUZZ_VERIFY ? 0 : TEST_MAX_BYTES;
    switch (request->operation) {
    case FUZZ_SIGN:
        return EVP_PKEY_sign(context, out->data, &out->size, in->data, in->size);
    case FUZZ_DECRYPT:
        return EVP_PKEY_decrypt(context, out->data, &out->size, in->data, in->size);
    case FUZZ_ENCRYPT:
        return EVP_PKEY_encrypt(context, out->data, &out->size, in->data, in->size);
    case FUZZ_VERIFY: {
        /* A block of its own, so that the sanitizer sees a read past its end. */
        unsigned char *exact = OPENSSL_memdup(signature->data, signature->size);
        int result = EVP_PKEY_verify(context, exact == NULL ? signature->data : exact,
                                     signature->size, in->data, in->size);
        OPENSSL_free(exact);
        return result;
    }
    default:
        return EVP_PKEY_derive_set_peer_ex(context, peer, request->checks_peer) > 0
                   ? EVP_PKEY_derive(context, out->data, &out->size)
                   : -1;
    }
}

fuzz_answer fuzz_run(OSSL_LIB_CTX *side, const fuzz_request *request)
{
    static int (*const inits[])(EVP_PKEY_CTX *, const OSSL_PARAM[]) = {
        [FUZZ_SIGN] = EVP_PKEY_sign_init_ex,       [FUZZ_DECRYPT] = EVP_PKEY_decrypt_init_ex,
        [FUZZ_ENCRYPT] = EVP_PKEY_encrypt_init_ex, [FUZZ_VERIFY] = EVP_PKEY_verify_init_ex,
        [FUZZ_DERIVE] = EVP_PKEY_derive_init_ex,
    };
    fuzz_answer answer = {};
    EVP_PKEY_CTX *context = open_on(side, request->key);
    int result = inits[request->operation](context, request->params);
    if (result > 0)
        result = perform(context, request, key_on(side, request->peer), &answer.output);
    answer.verdict = test_verdict_of(result);
    answer.output.ok = result > 0;
    if (!answer.output.ok)
        answer.output.size = 0;
    EVP_PKEY_CTX_free(context);
    return answer;
}

bool fuzz_agree(const fuzz_answer *a, const fuzz_answer *b)
{
    return a->verdict.result == b->verdict.result &&
           a->verdict.first_error == b->verdict.first_error &&
           a->verdict.last_error == b->verdict.last_error && test_same(&a->output, &b->output);
}

void fuzz_assert_agreement(const fuzz_answer *ours, const fuzz_answer *stock)
{
    test_assert_same_verdict(ours->verdict, stock->verdict);
    ck_assert(test_same(&ours->output, &stock->output));
}

void fuzz_compare(const fuzz_request *request)
{
    fuzz_answer stock = fuzz_run(stock_context, request), ours = fuzz_run(pmns_context, request);
    fuzz_assert_agreement(&ours, &stock);
}

static test_verdict check_on(OSSL_LIB_CTX *side, test_pair key, int (*check)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *context = open_on(side, key);
    test_verdict verdict = test_verdict_of(check(context));
    EVP_PKEY_CTX_free(context);
    return verdict;
}

void fuzz_compare_check(test_pair key, int (*check)(EVP_PKEY_CTX *))
{
    test_verdict stock = check_on(stock_context, key, check);
    test_assert_same_verdict(check_on(pmns_context, key, check), stock);
}

static test_verdict generate_on(OSSL_LIB_CTX *side, EVP_PKEY **key, test_pair model,
                                const OSSL_PARAM params[])
{
    EVP_PKEY_CTX *context = open_on(side, model);
    test_verdict verdict =
        test_verdict_of(EVP_PKEY_keygen_init(context) > 0 &&
                        (params == NULL || EVP_PKEY_CTX_set_params(context, params) > 0) &&
                        EVP_PKEY_keygen(context, key) > 0);
    EVP_PKEY_CTX_free(context);
    return verdict;
}

EVP_PKEY *fuzz_compare_generation(test_pair model, const OSSL_PARAM params[])
{
    test_pair made = {};
    test_verdict stock = generate_on(stock_context, &made.stock, model, params);
    test_assert_same_verdict(generate_on(pmns_context, &made.ours, model, params), stock);
    EVP_PKEY_free(made.stock);
    return made.ours;
}
