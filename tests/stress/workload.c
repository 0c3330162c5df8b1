#include "tests/stress/workload.h"

#include <stdlib.h>

#include <openssl/err.h>

#include "tests/provider/evp_dh.h"
#include "tests/provider/evp_ec.h"

static EVP_PKEY *from_data(OSSL_LIB_CTX *context, const char *type, OSSL_PARAM *params)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new_from_name(context, type, NULL);
    bool made = importer != NULL && EVP_PKEY_fromdata_init(importer) > 0 &&
                EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, params) > 0;
    EVP_PKEY_CTX_free(importer);
    if (made)
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

EVP_PKEY *test_workload_key(const test_workload *work, OSSL_LIB_CTX *context)
{
    return from_data(context, work->type, work->key);
}

static test_bytes derive(OSSL_LIB_CTX *context, EVP_PKEY *key, EVP_PKEY *peer)
{
    test_bytes secret = {.size = TEST_MAX_BYTES};
    EVP_PKEY_CTX *deriver = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    secret.ok = deriver != NULL && peer != NULL && EVP_PKEY_derive_init(deriver) > 0 &&
                EVP_PKEY_derive_set_peer(deriver, peer) > 0 &&
                EVP_PKEY_derive(deriver, secret.data, &secret.size) > 0;
    EVP_PKEY_CTX_free(deriver);
    return secret;
}

/* The output says whether a new key and the old one agree on a secret. */
static test_bytes generate(OSSL_LIB_CTX *context, EVP_PKEY_CTX *generator, EVP_PKEY *old)
{
    test_bytes output = {};
    EVP_PKEY *fresh = NULL;
    if (EVP_PKEY_keygen_init(generator) > 0 && EVP_PKEY_keygen(generator, &fresh) > 0) {
        test_bytes one = derive(context, fresh, old), other = derive(context, old, fresh);
        output = (test_bytes){one.ok && other.ok, .size = 1, .data = {test_same(&one, &other)}};
    }
    EVP_PKEY_free(fresh);
    return output;
}

static test_bytes sign(const test_workload *work, EVP_PKEY_CTX *signer)
{
    test_bytes output = {.size = TEST_MAX_BYTES};
    output.ok =
        EVP_PKEY_sign_init(signer) > 0 &&
        EVP_PKEY_sign(signer, output.data, &output.size, work->input.data, work->input.size) > 0;
    return output;
}

static test_bytes decrypt(const test_workload *work, EVP_PKEY_CTX *decrypter)
{
    test_bytes output = {.size = TEST_MAX_BYTES};
    output.ok = EVP_PKEY_decrypt_init(decrypter) > 0 &&
                EVP_PKEY_decrypt(decrypter, output.data, &output.size, work->input.data,
                                 work->input.size) > 0;
    return output;
}

/* libcrypto answers 0 to some failures too, but then queues an error, if it has the memory. */
static test_bytes verify(const test_workload *work, EVP_PKEY_CTX *verifier,
                         const test_bytes *signature)
{
    int verdict = EVP_PKEY_verify_init(verifier) <= 0
                      ? -1
                      : EVP_PKEY_verify(verifier, signature->data, signature->size,
                                        work->input.data, work->input.size);
    bool ok = verdict == 1 || (verdict == 0 && ERR_peek_error() == 0);
    return (test_bytes){ok, .size = 1, .data = {verdict == 1}};
}

test_bytes test_workload_use(const test_workload *work, OSSL_LIB_CTX *context, EVP_PKEY *key)
{
    test_bytes output = {};
    ERR_clear_error();
    EVP_PKEY_CTX *operation = key == NULL ? NULL : EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    if (operation == NULL)
        return output;
    if (work->kind == TEST_DH_KEYGEN || work->kind == TEST_EC_KEYGEN) {
        output = generate(context, operation, key);
    } else if (work->kind == TEST_RSA_DECRYPT) {
        output = decrypt(work, operation);
    } else if (work->peer != NULL) {
        EVP_PKEY *peer = from_data(context, work->type, work->peer);
        output = derive(context, key, peer);
        EVP_PKEY_free(peer);
    } else {
        output =
            work->signature.ok ? verify(work, operation, &work->signature) : sign(work, operation);
    }
    EVP_PKEY_CTX_free(operation);
    return output;
}

bool test_workload_is_right(const test_workload *work, const test_bytes *output)
{
    if (work->kind != TEST_ECDSA_SIGN)
        return test_same(output, &work->expected);
    EVP_PKEY *key = test_workload_key(work, stock_context);
    EVP_PKEY_CTX *verifier = EVP_PKEY_CTX_new_from_pkey(stock_context, key, NULL);
    bool right = output->ok && verify(work, verifier, output).data[0];
    EVP_PKEY_CTX_free(verifier);
    EVP_PKEY_free(key);
    return right;
}

static EVP_PKEY *rsa_key(const size_t bits[PMNS_MAX_MODULI])
{
    static unsigned long seed;
    test_rsa_key numbers;
    test_seeded_key(&numbers, ++seed, bits, "10001");
    EVP_PKEY *key = test_import(stock_context, &numbers);
    test_rsa_key_clear(&numbers);
    return key;
}

static EVP_PKEY *dh_key(const char *name)
{
    gmp_randstate_t random;
    test_seed(random, 1);
    test_group in =
        name == NULL ? test_custom_group(random, 768, true) : test_named_group("DHX", name);
    EVP_PKEY *model = test_dh_import(stock_context, in, NULL, NULL);
    EVP_PKEY *key =
        test_dh_generate(EVP_PKEY_CTX_new_from_pkey(stock_context, model, NULL), NULL, 0);
    EVP_PKEY_free(model);
    test_group_free(in);
    gmp_randclear(random);
    return key;
}

static EVP_PKEY *new_key(test_workload_kind kind, const char *subject)
{
    /* Too long for the stack.  After 3.0, the stock import may spoil more than three primes. */
    static const size_t five[] = {832, 832, 832, 832, 832}, three[] = {1400, 1400, 1400, 0, 0};
    if (kind == TEST_RSA_OF_MANY_PRIMES)
        return rsa_key(OpenSSL_version_num() < 0x30100000 ? five : three);
    if (kind < TEST_DH_CUSTOM) {
        size_t bits = subject == NULL ? 1024 : strtoul(subject, NULL, 10);
        return rsa_key((size_t[PMNS_MAX_MODULI]){bits / 2, bits / 2});
    }
    if (kind <= TEST_DH_KEYGEN)
        return dh_key(subject != NULL || kind == TEST_DH_CUSTOM ? subject : "dh_1024_160");
    return test_ec_generate(stock_context, subject == NULL ? "prime256v1" : subject, NULL);
}

void test_workload_init(test_workload *work, test_workload_kind kind, const char *subject)
{
    EVP_PKEY *key = new_key(kind, subject);
    *work = (test_workload){
        .kind = kind,
        .type = kind < TEST_DH_CUSTOM    ? "RSA"
                : kind <= TEST_DH_KEYGEN ? "DHX"
                                         : "EC",
        .input = test_message(28, 1),
    };
    ck_assert(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &work->key));
    if (kind == TEST_DH_CUSTOM || kind == TEST_DH_NAMED || kind == TEST_ECDH) {
        EVP_PKEY *peer = new_key(kind, subject);
        ck_assert(EVP_PKEY_todata(peer, EVP_PKEY_PUBLIC_KEY, &work->peer));
        EVP_PKEY_free(peer);
    }
    if (kind == TEST_ECDSA_VERIFY || kind == TEST_ECDSA_REJECT)
        work->signature = test_ec_sign(stock_context, key, &work->input);
    if (kind == TEST_RSA_DECRYPT)
        work->input = test_run(stock_context, key, TEST_ENCRYPT, (test_scheme){}, &work->input);
    work->input.data[1] ^= kind == TEST_ECDSA_REJECT;
    work->expected = test_workload_use(work, stock_context, key);
    ck_assert(work->expected.ok);
    EVP_PKEY_free(key);
}

void test_workload_clear(test_workload *work)
{
    OSSL_PARAM_free(work->key);
    OSSL_PARAM_free(work->peer);
}
