/* Keys, points and signatures on the curves. */
#include <openssl/core_names.h>
#include <openssl/objects.h>

#include "tests/fuzz/compare.h"
#include "tests/fuzz/targets.h"

#define FOREIGN_CURVE "prime192v1"

typedef struct {
    const char *name;
    EC_GROUP *group;
    mpz_t p, order;
} curve;

static const curve *choose_curve(void)
{
    static curve curves[TEST_CURVES + 1];
    size_t index = fuzz_rarely(64) ? TEST_CURVES : fuzz_below(TEST_CURVES);
    curve *on = &curves[index];
    if (on->group == NULL) {
        on->name = index == TEST_CURVES ? FOREIGN_CURVE : test_curve((int)index);
        on->group = test_ec_group(on->name);
        mpz_inits(on->p, on->order, NULL);
        fuzz_from_bignum(on->p, EC_GROUP_get0_field(on->group));
        fuzz_from_bignum(on->order, EC_GROUP_get0_order(on->group));
    }
    return on;
}

/* a G + b Q; Q and b may be NULL. */
static EC_POINT *combine(const curve *on, const mpz_t a, const EC_POINT *q, mpz_srcptr b)
{
    BIGNUM *of_g = test_bignum(a), *of_q = b == NULL ? NULL : test_bignum(b);
    EC_POINT *sum = EC_POINT_new(on->group);
    ck_assert(EC_POINT_mul(on->group, sum, of_g, q, of_q, NULL));
    BN_free(of_g);
    BN_free(of_q);
    return sum;
}

/* A chosen multiple of G, or the first point from a chosen x on.  An x above the order is an edge
 * too, since r is reduced. */
static EC_POINT *choose_point(const curve *on)
{
    mpz_t x;
    mpz_init(x);
    EC_POINT *point;
    if (fuzz_rarely(2)) {
        fuzz_number(x, fuzz_rarely(4) ? on->order : on->p);
        BIGNUM *trial = test_bignum(x);
        int parity = fuzz_rarely(2);
        point = EC_POINT_new(on->group);
        while (!EC_POINT_set_compressed_coordinates(on->group, point, trial, parity, NULL))
            ck_assert(BN_add_word(trial, 1));
        BN_free(trial);
    } else {
        fuzz_number(x, on->order);
        point = combine(on, x, NULL, NULL);
    }
    mpz_clear(x);
    return point;
}

static test_bytes encode(const curve *on, const EC_POINT *point)
{
    static const point_conversion_form_t forms[] = {
        POINT_CONVERSION_UNCOMPRESSED, POINT_CONVERSION_COMPRESSED, POINT_CONVERSION_HYBRID};
    test_bytes bytes = {};
    bytes.size =
        EC_POINT_point2oct(on->group, point, FUZZ_PICK(forms), bytes.data, TEST_MAX_BYTES, NULL);
    return bytes;
}

/* The curve by its numbers, which may give it another generator, order or cofactor. */
static void push_numbers(fuzz_parts *parts, const curve *on, test_bytes *generator)
{
    BIGNUM *a = BN_new(), *b = BN_new();
    ck_assert(EC_GROUP_get_curve(on->group, NULL, a, b, NULL));
    mpz_t x;
    mpz_init(x);
    fuzz_push(parts, OSSL_PKEY_PARAM_EC_P, on->p);
    fuzz_from_bignum(x, a);
    fuzz_push(parts, OSSL_PKEY_PARAM_EC_A, x);
    fuzz_from_bignum(x, b);
    fuzz_push(parts, OSSL_PKEY_PARAM_EC_B, x);
    fuzz_push(parts, OSSL_PKEY_PARAM_EC_ORDER, on->order);
    mpz_set_ui(x, fuzz_rarely(2) ? fuzz_below(4) : 1);
    fuzz_push(parts, OSSL_PKEY_PARAM_EC_COFACTOR, x);

    mpz_set_ui(x, fuzz_rarely(4) ? 2 : 1);
    EC_POINT *point = combine(on, x, NULL, NULL);
    *generator = encode(on, point);
    OSSL_PARAM_BLD_push_octet_string(parts->builder, OSSL_PKEY_PARAM_EC_GENERATOR, generator->data,
                                     generator->size);
    OSSL_PARAM_BLD_push_utf8_string(parts->builder, OSSL_PKEY_PARAM_EC_FIELD_TYPE,
                                    SN_X9_62_prime_field, 0);
    if (fuzz_rarely(2))
        OSSL_PARAM_BLD_push_utf8_string(parts->builder, OSSL_PKEY_PARAM_EC_ENCODING,
                                        OSSL_PKEY_EC_ENCODING_GROUP, 0);
    EC_POINT_free(point);
    mpz_clear(x);
    BN_free(a);
    BN_free(b);
}

static void push_option(OSSL_PARAM_BLD *builder)
{
    static const char *const texts[][2] = {
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "compressed"},
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "hybrid"},
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "unknown"},
        {OSSL_PKEY_PARAM_EC_ENCODING, "explicit"},
        {OSSL_PKEY_PARAM_EC_ENCODING, "unknown"},
        {OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, "named-nist"},
        {OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, "unknown"},
    };
    static const char *const numbers[] = {OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC,
                                          OSSL_PKEY_PARAM_USE_COFACTOR_ECDH};
    if (fuzz_rarely(3)) {
        const char *name = FUZZ_PICK(numbers);
        OSSL_PARAM_BLD_push_int(builder, name, (int)fuzz_below(4) - 1);
    } else {
        const char *const *option = FUZZ_PICK(texts);
        OSSL_PARAM_BLD_push_utf8_string(builder, option[0], option[1], 0);
    }
}

static test_pair import(const curve *on, mpz_srcptr secret, const EC_POINT *point)
{
    fuzz_parts parts = {.builder = OSSL_PARAM_BLD_new()};
    test_bytes generator, public = encode(on, point);
    if (fuzz_rarely(24))
        push_numbers(&parts, on, &generator);
    else
        OSSL_PARAM_BLD_push_utf8_string(parts.builder, OSSL_PKEY_PARAM_GROUP_NAME, on->name, 0);
    if (secret != NULL)
        fuzz_push(&parts, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    fuzz_spoil_bytes(&public, 24);
    if (!fuzz_rarely(64))
        OSSL_PARAM_BLD_push_octet_string(parts.builder, OSSL_PKEY_PARAM_PUB_KEY, public.data,
                                         public.size);
    while (fuzz_rarely(16))
        push_option(parts.builder);
    return fuzz_import("EC", &parts);
}

static test_pair choose_private_key(const curve *on)
{
    mpz_t secret;
    mpz_init(secret);
    fuzz_number(secret, on->order);
    EC_POINT *point = combine(on, secret, NULL, NULL);
    fuzz_spoil(secret, on->order, 12);
    test_pair pair = import(on, fuzz_rarely(64) ? NULL : secret, point);
    EC_POINT_free(point);
    mpz_clear(secret);
    return pair;
}

/* The digest that stands for e, then cut or lengthened at times. */
static test_bytes digest_for(const curve *on, mpz_t e)
{
    size_t bits = mpz_sizeinbase(on->order, 2), size = (bits + 7) / 8;
    size_t extra = fuzz_rarely(4) ? fuzz_below(70) : 0;
    mpz_mul_2exp(e, e, 8 * (size + extra) - bits);
    test_bytes digest = fuzz_bytes_of(e, size + extra);
    fuzz_spoil_bytes(&digest, 12);
    return digest;
}

/* Signatures are random, so libcrypto's verdict on each is compared. */
static void sign(const curve *on)
{
    mpz_t e;
    mpz_init(e);
    fuzz_number(e, on->order);
    test_bytes digest = digest_for(on, e);
    if (fuzz_rarely(2))
        digest.size = fuzz_below(digest.size + 1);
    fuzz_request request = {FUZZ_SIGN, choose_private_key(on), .input = &digest};
    if (request.key.stock != NULL) {
        fuzz_answer stock = fuzz_run(stock_context, &request);
        fuzz_answer ours = fuzz_run(pmns_context, &request);
        test_assert_same_verdict(ours.verdict, stock.verdict);
        request.operation = FUZZ_VERIFY;
        request.signature = &stock.output;
        stock = fuzz_run(stock_context, &request);
        request.signature = &ours.output;
        ours = fuzz_run(stock_context, &request);
        fuzz_assert_agreement(&ours, &stock);
    }
    test_pair_free(request.key);
    mpz_clear(e);
}

static void invert_or_one(mpz_t inverse, const mpz_t x, const curve *on)
{
    if (!mpz_invert(inverse, x, on->order))
        mpz_set_ui(inverse, 1);
}

/* The key Q for which u G + v Q is a chosen point. */
static EC_POINT *solve_for_key(const curve *on, const mpz_t u, const mpz_t v)
{
    mpz_t of_g, of_sum;
    mpz_inits(of_g, of_sum, NULL);
    invert_or_one(of_sum, v, on);
    mpz_submul(of_g, u, of_sum);
    mpz_mod(of_g, of_g, on->order);
    EC_POINT *sum = choose_point(on), *key = combine(on, of_g, sum, of_sum);
    EC_POINT_free(sum);
    mpz_clears(of_g, of_sum, NULL);
    return key;
}

/* A valid signature whose check computes u G + v Q, and its digest; then spoiled at times.  Picking
 * the scalars lets the input steer the sum into doublings and infinity. */
static test_bytes signature_for(const curve *on, test_bytes *digest, const EC_POINT *key,
                                const mpz_t u, const mpz_t v)
{
    mpz_t r, s, e;
    mpz_inits(r, s, e, NULL);
    EC_POINT *sum = combine(on, u, key, v);
    BIGNUM *x = BN_new();
    if (!EC_POINT_get_affine_coordinates(on->group, sum, x, NULL, NULL))
        ck_assert(BN_one(x));
    fuzz_from_bignum(r, x);
    mpz_mod(r, r, on->order);
    invert_or_one(s, v, on);
    mpz_mul(s, s, r);
    mpz_mod(s, s, on->order);
    mpz_mul(e, s, u);
    mpz_mod(e, e, on->order);

    fuzz_spoil(r, fuzz_rarely(2) ? on->p : on->order, 12);
    fuzz_spoil(s, on->order, 12);
    fuzz_spoil(e, on->order, 12);
    *digest = digest_for(on, e);
    test_bytes der = test_ec_encode(test_bignum(r), test_bignum(s));
    fuzz_spoil_bytes(&der, 8);
    BN_free(x);
    EC_POINT_free(sum);
    mpz_clears(r, s, e, NULL);
    return der;
}

/* From its fourth valid signature on, a key is served from a table. */
static void verify(const curve *on)
{
    mpz_t u, v;
    mpz_inits(u, v, NULL);
    fuzz_number(u, on->order);
    fuzz_number(v, on->order);
    EC_POINT *key = fuzz_rarely(4) ? solve_for_key(on, u, v) : choose_point(on);
    test_bytes digest, signature;
    fuzz_request request = {FUZZ_VERIFY, import(on, NULL, key), .input = &digest,
                            .signature = &signature};
    for (int uses = fuzz_rarely(12) ? 5 : 1; request.key.stock != NULL && uses > 0; uses--) {
        signature = signature_for(on, &digest, key, u, v);
        fuzz_compare(&request);
        fuzz_number(fuzz_rarely(2) ? u : v, on->order);
    }
    test_pair_free(request.key);
    EC_POINT_free(key);
    mpz_clears(u, v, NULL);
}

static void derive(const curve *on)
{
    static int (*const checks[])(EVP_PKEY_CTX *) = {
        EVP_PKEY_public_check, EVP_PKEY_public_check_quick, EVP_PKEY_private_check,
        EVP_PKEY_pairwise_check, EVP_PKEY_check};
    int cofactor_mode = (int)fuzz_below(3) - 1;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &cofactor_mode), OSSL_PARAM_END};
    fuzz_request request = {FUZZ_DERIVE, .checks_peer = fuzz_rarely(2), .params = params};
    request.key = choose_private_key(on);
    const curve *peers = fuzz_rarely(64) ? choose_curve() : on;
    EC_POINT *point = choose_point(peers);
    request.peer = import(peers, NULL, point);
    if (request.key.stock != NULL && request.peer.stock != NULL) {
        fuzz_compare(&request);
        test_pair checked = fuzz_rarely(2) ? request.key : request.peer;
        if (fuzz_rarely(3))
            fuzz_compare_check(checked, FUZZ_PICK(checks));
    }
    EC_POINT_free(point);
    test_pair_free(request.key);
    test_pair_free(request.peer);
}

static void generate(const curve *on)
{
    test_pair model = choose_private_key(on);
    EVP_PKEY *key = model.stock == NULL ? NULL : fuzz_compare_generation(model, NULL);
    if (key != NULL) {
        EVP_PKEY_CTX *checker = EVP_PKEY_CTX_new_from_pkey(pmns_context, key, NULL);
        ck_assert_int_eq(EVP_PKEY_pairwise_check(checker), 1); /* libcrypto's arithmetic */
        EVP_PKEY_CTX_free(checker);
    }
    EVP_PKEY_free(key);
    test_pair_free(model);
}

void fuzz_ec(void)
{
    static void (*const operations[])(const curve *) = {verify, derive, sign,    verify,
                                                        derive, verify, generate};
    const curve *on = choose_curve();
    fuzz_choose_kernel(TEST_CURVE_KERNEL, mpz_sizeinbase(on->p, 2));
    FUZZ_PICK(operations)(on);
}
