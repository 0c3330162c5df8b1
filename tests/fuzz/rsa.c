/* RSA keys of two to five primes, sound or spoiled, under every padding. */
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include <openssl/core_names.h>
#include <openssl/rsa.h>

#include "tests/fuzz/compare.h"
#include "tests/fuzz/targets.h"

#define PRIMES_PER_SIZE 6
#define TLS_VERSION 0x0303

/* An answer that depends on the blinding comes out the same this often once in 2^40 keys. */
#define REPEATS 40

/* A shorter modulus has so few blinding factors that a run may meet the only one that fails. */
#define TINY_BITS 40

static const size_t sizes[] = {384, 384, 384, 385, 447, 448, 511, 512,  512,  512,
                               513, 576, 640, 705, 768, 383, 64,  1024, 1024, 1536};

/* Most keys draw on a small stock of primes, so that their set-up is in the cache. */
static void choose_prime(mpz_t p, size_t size_index, size_t position)
{
    static mpz_t stock[PMNS_COUNT(sizes)][PRIMES_PER_SIZE];
    size_t bits = sizes[size_index];
    if (fuzz_rarely(16) && bits >= 384 && bits <= 768) {
        fuzz_prime(p, bits);
        return;
    }
    size_t index = fuzz_rarely(16) ? fuzz_below(PRIMES_PER_SIZE) : position;
    mpz_ptr prime = stock[size_index][index];
    if (mpz_sgn(prime) == 0) {
        gmp_randstate_t random;
        test_seed(random, size_index * PRIMES_PER_SIZE + index);
        mpz_init(prime);
        test_random_prime(prime, random, bits);
        gmp_randclear(random);
    }
    mpz_set(p, prime);
}

static void choose_key(test_rsa_key *key)
{
    mpz_inits(key->n, key->d, NULL);
    mpz_init_set_ui(key->e, 65537);
    key->count = fuzz_rarely(5) ? 3 + fuzz_below(PMNS_MAX_MODULI - 2) : 2;
    if (OpenSSL_version_num() >= 0x30100000) /* whose stock import may spoil more */
        key->count = MIN(key->count, 3);
    size_t size_index = fuzz_below(PMNS_COUNT(sizes)), widest = 0;
    for (size_t i = 0; i < key->count; i++) {
        mpz_inits(key->primes[i], key->exponents[i], key->coefficients[i], NULL);
        choose_prime(key->primes[i], fuzz_rarely(12) ? fuzz_below(PMNS_COUNT(sizes)) : size_index,
                     i);
        widest = MAX(widest, mpz_sizeinbase(key->primes[i], 2));
    }
    fuzz_choose_kernel("spectral", widest);

    mpz_ptr factor = key->primes[fuzz_below(key->count)];
    if (fuzz_spoil(factor, factor, 32) && mpz_cmp_ui(factor, 2) < 0)
        mpz_set_ui(factor, 2);
    if (fuzz_rarely(12)) {
        fuzz_number(key->e, factor);
        mpz_nextprime(key->e, key->e);
    }
    test_rsa_key_derive(key);
}

static void spoil_key(test_rsa_key *key)
{
    while (fuzz_rarely(8)) {
        size_t i = fuzz_below(key->count);
        mpz_ptr parts[] = {
            key->n, key->e, key->d, key->primes[i], key->exponents[i], key->coefficients[i]};
        size_t part = fuzz_below(PMNS_COUNT(parts));
        if (mpz_sizeinbase(parts[part], 2) < 8192)
            fuzz_spoil(parts[part], part == 0 || part == 2 ? key->n : key->primes[i], 1);
    }
}

static test_pair import(const test_rsa_key *key, const char *type)
{
    char names[3 * PMNS_MAX_MODULI][32];
    /* Any other incomplete key makes libcrypto 3.0 leak by itself. */
    size_t kinds = key->count == 2 && fuzz_rarely(32) ? fuzz_below(2) : 3;
    fuzz_parts parts = {.builder = OSSL_PARAM_BLD_new()};
    fuzz_push(&parts, OSSL_PKEY_PARAM_RSA_N, key->n);
    fuzz_push(&parts, OSSL_PKEY_PARAM_RSA_E, key->e);
    fuzz_push(&parts, OSSL_PKEY_PARAM_RSA_D, key->d);
    for (size_t at = 0; at < 3 * key->count; at++) {
        static const char *const stems[] = {OSSL_PKEY_PARAM_RSA_FACTOR,
                                            OSSL_PKEY_PARAM_RSA_EXPONENT,
                                            OSSL_PKEY_PARAM_RSA_COEFFICIENT};
        size_t i = at / 3, kind = at % 3;
        mpz_srcptr values[] = {key->primes[i], key->exponents[i], key->coefficients[i]};
        snprintf(names[at], sizeof names[at], "%s%zu", stems[kind], kind == 2 && i > 0 ? i : i + 1);
        if (kind < kinds && !(kind == 2 && i == 1))
            fuzz_push(&parts, names[at], values[kind]);
    }
    return fuzz_import(type, &parts);
}

static OSSL_PARAM *choose_scheme(int padding, const char *digest)
{
    static const unsigned char label[] = "label";
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_int(builder, OSSL_PKEY_PARAM_PAD_MODE, padding);
    if (digest != NULL)
        OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_DIGEST, digest, 0);
    if (padding == RSA_PKCS1_PSS_PADDING)
        OSSL_PARAM_BLD_push_int(builder, OSSL_SIGNATURE_PARAM_PSS_SALTLEN, 0);
    if (padding == RSA_PKCS1_OAEP_PADDING && fuzz_rarely(3))
        OSSL_PARAM_BLD_push_octet_string(builder, OSSL_ASYM_CIPHER_PARAM_OAEP_LABEL, label,
                                         sizeof label);
    if (padding == RSA_PKCS1_WITH_TLS_PADDING)
        OSSL_PARAM_BLD_push_uint(builder, OSSL_ASYM_CIPHER_PARAM_TLS_CLIENT_VERSION, TLS_VERSION);
    OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(builder);
    OSSL_PARAM_BLD_free(builder);
    return params;
}

static size_t modulus_bytes(const test_rsa_key *key)
{
    return (mpz_sizeinbase(key->n, 2) + 7) / 8;
}

/* Multiples of a prime are among the edges. */
static test_bytes choose_message(const test_rsa_key *key, size_t size)
{
    mpz_t x;
    mpz_init(x);
    fuzz_number(x, key->n);
    if (fuzz_rarely(16))
        mpz_mul_ui(x, key->primes[fuzz_below(key->count)], fuzz_below(256));
    test_bytes message = fuzz_bytes_of(x, size);
    mpz_clear(x);
    return message;
}

static bool is_steady(fuzz_request request)
{
    OSSL_PARAM *parts = NULL;
    const char *type = EVP_PKEY_get0_type_name(request.key.stock);
    ck_assert(EVP_PKEY_todata(request.key.stock, EVP_PKEY_KEYPAIR, &parts));
    fuzz_answer first = {};
    bool steady = true;
    for (int i = 0; steady && i < REPEATS; i++) {
        /* A fresh key draws fresh blinding, where a used one would square it. */
        request.key.stock = fuzz_from_data(stock_context, type, parts);
        fuzz_answer answer = fuzz_run(stock_context, &request);
        EVP_PKEY_free(request.key.stock);
        if (i == 0)
            first = answer;
        steady = fuzz_agree(&answer, &first);
    }
    OSSL_PARAM_free(parts);
    return steady;
}

/* With a wrong n, d or e, blinding makes libcrypto disagree with itself.  A decryption then nearly
 * always gives the same error, so a raw signature is tried in its place. */
static bool has_one_answer(const fuzz_request *request, const test_rsa_key *key)
{
    if (request->operation == FUZZ_SIGN)
        return is_steady(*request);
    OSSL_PARAM *raw = choose_scheme(RSA_NO_PADDING, NULL);
    mpz_t half;
    mpz_init(half);
    mpz_fdiv_q_2exp(half, key->n, 1);
    test_bytes message = fuzz_bytes_of(half, modulus_bytes(key));
    bool steady =
        is_steady((fuzz_request){FUZZ_SIGN, request->key, .params = raw, .input = &message});
    mpz_clear(half);
    OSSL_PARAM_free(raw);
    return steady;
}

/* TLS's padding hides a refusal behind a random secret. */
static fuzz_answer compare(const fuzz_request *request, const test_rsa_key *key, bool may_be_random)
{
    fuzz_answer stock = fuzz_run(stock_context, request), ours = fuzz_run(pmns_context, request);
    bool is_tiny = mpz_sizeinbase(key->n, 2) < TINY_BITS;
    for (int i = 0; is_tiny && i < REPEATS && !fuzz_agree(&ours, &stock); i++) {
        stock = fuzz_run(stock_context, request);
        ours = fuzz_run(pmns_context, request);
    }
    if (may_be_random) {
        fuzz_answer again = fuzz_run(stock_context, request);
        if (!fuzz_agree(&again, &stock))
            ours.output = stock.output;
    }
    if (!fuzz_agree(&ours, &stock) && has_one_answer(request, key))
        fuzz_assert_agreement(&ours, &stock);
    return stock;
}

static const struct {
    const char *name;
    size_t size;
} digests[] = {{"SHA256", 32}, {"SHA1", 20}, {"SHA512", 64}, {NULL, 36}};

static void sign_and_verify(test_pair pair, const test_rsa_key *key)
{
    static const int paddings[] = {RSA_NO_PADDING, RSA_PKCS1_PADDING, RSA_PKCS1_PSS_PADDING,
                                   RSA_X931_PADDING};
    int padding = EVP_PKEY_is_a(pair.stock, "RSA") ? FUZZ_PICK(paddings) : RSA_PKCS1_PSS_PADDING;
    size_t digest = fuzz_below(PMNS_COUNT(digests));
    bool is_raw = padding == RSA_NO_PADDING;
    OSSL_PARAM *scheme = choose_scheme(padding, is_raw ? NULL : digests[digest].name);
    test_bytes message = choose_message(key, is_raw ? modulus_bytes(key) : digests[digest].size);
    fuzz_spoil_bytes(&message, 16);

    fuzz_request request = {FUZZ_SIGN, pair, .params = scheme, .input = &message};
    test_bytes signature = compare(&request, key, false).output;
    fuzz_spoil_bytes(&signature, 2);
    request.operation = FUZZ_VERIFY;
    request.signature = &signature;
    fuzz_compare(&request);
    OSSL_PARAM_free(scheme);
}

/* Damages the padded block inside a ciphertext, which keeps the rest of it well formed. */
static void spoil_padding(test_bytes *ciphertext, test_pair pair)
{
    OSSL_PARAM *raw = choose_scheme(RSA_NO_PADDING, NULL);
    fuzz_request request = {FUZZ_DECRYPT, pair, .params = raw, .input = ciphertext};
    test_bytes block = fuzz_run(stock_context, &request).output;
    block.data[fuzz_below(block.size + 1)] = (unsigned char)fuzz_below(256);
    request.operation = FUZZ_ENCRYPT;
    request.input = &block;
    *ciphertext = fuzz_run(stock_context, &request).output;
    OSSL_PARAM_free(raw);
}

static void encrypt_and_decrypt(test_pair pair, const test_rsa_key *key)
{
    static const int paddings[] = {RSA_NO_PADDING, RSA_PKCS1_PADDING, RSA_PKCS1_OAEP_PADDING,
                                   RSA_PKCS1_WITH_TLS_PADDING};
    int padding = FUZZ_PICK(paddings);
    bool is_tls = padding == RSA_PKCS1_WITH_TLS_PADDING;
    const char *digest = padding == RSA_PKCS1_OAEP_PADDING ? FUZZ_PICK(digests).name : NULL;
    OSSL_PARAM *sending = choose_scheme(is_tls ? RSA_PKCS1_PADDING : padding, digest);
    OSSL_PARAM *receiving = choose_scheme(padding, digest);
    test_bytes ciphertext = choose_message(key, modulus_bytes(key));
    if (padding != RSA_NO_PADDING && !fuzz_rarely(8)) {
        test_bytes message = choose_message(key, is_tls ? 48 : fuzz_below(32));
        message.data[0] = message.data[1] = TLS_VERSION & 0xff;
        fuzz_request request = {FUZZ_ENCRYPT, pair, .params = sending, .input = &message};
        ciphertext = fuzz_run(stock_context, &request).output;
        if (fuzz_rarely(3))
            spoil_padding(&ciphertext, pair);
    }
    fuzz_spoil_bytes(&ciphertext, 8);
    compare(&(fuzz_request){FUZZ_DECRYPT, pair, .params = receiving, .input = &ciphertext}, key,
            is_tls);
    OSSL_PARAM_free(sending);
    OSSL_PARAM_free(receiving);
}

void fuzz_rsa(void)
{
    test_rsa_key key;
    choose_key(&key);
    spoil_key(&key);
    bool is_pss = fuzz_rarely(16);
    test_pair pair = import(&key, is_pss ? "RSA-PSS" : "RSA");
    for (size_t uses = 1 + fuzz_below(3); pair.stock != NULL && uses > 0; uses--)
        (!is_pss && fuzz_rarely(2) ? encrypt_and_decrypt : sign_and_verify)(pair, &key);
    test_pair_free(pair);
    test_rsa_key_clear(&key);
}
