/* Diffie-Hellman on named, custom and spoiled groups. */
#include <openssl/core_names.h>

#include "tests/fuzz/compare.h"
#include "tests/fuzz/targets.h"

typedef struct {
    const char *type;
    mpz_t p, q, g;
    bool has_q;
} group;

/* Without a name, a custom group. */
static const struct {
    const char *type, *name;
    size_t bits;
} usual[] = {
    {"DH", NULL, 512},       {"DHX", NULL, 512},        {"DHX", NULL, 513},
    {"DH", NULL, 575},       {"DHX", NULL, 576},        {"DH", NULL, 704},
    {"DHX", NULL, 1024},     {"DHX", "dh_1024_160", 0}, {"DHX", "dh_2048_224", 0},
    {"DH", "ffdhe2048", 0},  {"DH", "modp_1536", 0},    {"DHX", "dh_1024_160", 0},
    {"DHX", "modp_1536", 0},
};

static const test_group *usual_group(size_t index)
{
    static test_group made[PMNS_COUNT(usual)];
    if (made[index].p == NULL && usual[index].name != NULL) {
        made[index] = test_named_group(usual[index].type, usual[index].name);
    } else if (made[index].p == NULL) {
        gmp_randstate_t random;
        test_seed(random, index);
        made[index] = test_custom_group(random, usual[index].bits, true);
        gmp_randclear(random);
    }
    return &made[index];
}

static void choose_group(group *in)
{
    size_t index = fuzz_below(PMNS_COUNT(usual));
    const test_group *model = usual_group(index);
    mpz_inits(in->p, in->q, in->g, NULL);
    fuzz_from_bignum(in->p, model->p);
    fuzz_from_bignum(in->q, model->q);
    fuzz_from_bignum(in->g, model->g);
    in->type = usual[index].type;
    in->has_q = (in->type[2] == 'X') != fuzz_rarely(8);
    if (fuzz_rarely(12)) {
        fuzz_prime(in->p, 505 + fuzz_below(256));
        mpz_fdiv_q_2exp(in->q, in->p, 1);
        mpz_set_ui(in->g, 4);
    }
    if (mpz_sizeinbase(in->p, 2) <= 1024)
        fuzz_spoil(in->p, in->p, 24);
    fuzz_spoil(in->q, fuzz_rarely(2) ? in->p : in->q, 16);
    fuzz_spoil(in->g, in->p, 16);
    fuzz_choose_kernel("spectral", mpz_sizeinbase(in->p, 2));
}

static void raise_generator(mpz_t y, const group *in, const mpz_t x)
{
    if (mpz_sgn(in->p) > 0)
        mpz_powm(y, in->g, x, in->p);
}

static test_pair import(const group *in, mpz_srcptr secret, mpz_srcptr public)
{
    fuzz_parts parts = {.builder = OSSL_PARAM_BLD_new()};
    fuzz_push(&parts, OSSL_PKEY_PARAM_FFC_P, in->p);
    fuzz_push(&parts, OSSL_PKEY_PARAM_FFC_G, in->g);
    if (in->has_q)
        fuzz_push(&parts, OSSL_PKEY_PARAM_FFC_Q, in->q);
    if (secret != NULL)
        fuzz_push(&parts, OSSL_PKEY_PARAM_PRIV_KEY, secret);
    if (public != NULL)
        fuzz_push(&parts, OSSL_PKEY_PARAM_PUB_KEY, public);
    if (fuzz_rarely(8))
        OSSL_PARAM_BLD_push_int(parts.builder, OSSL_PKEY_PARAM_DH_PRIV_LEN,
                                (int)fuzz_below(mpz_sizeinbase(in->p, 2) + 130));
    return fuzz_import(in->type, &parts);
}

static test_pair choose_key(const group *in, bool is_private)
{
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    mpz_ui_pow_ui(y, 2, 224);
    fuzz_number(x, fuzz_rarely(8) ? in->p : y);
    if (!is_private && fuzz_rarely(3))
        fuzz_number(y, in->p);
    else
        raise_generator(y, in, x);
    fuzz_spoil(x, in->p, 24);
    fuzz_spoil(y, in->p, 16);
    /* A peer without a public value crashes libcrypto 3.0 by itself. */
    test_pair pair = import(in, is_private ? x : NULL, is_private && fuzz_rarely(64) ? NULL : y);
    mpz_clears(x, y, NULL);
    return pair;
}

static void derive(const group *in)
{
    unsigned padded = fuzz_rarely(2);
    const OSSL_PARAM params[] = {OSSL_PARAM_uint(OSSL_EXCHANGE_PARAM_PAD, &padded), OSSL_PARAM_END};
    fuzz_request request = {FUZZ_DERIVE, .checks_peer = fuzz_rarely(2), .params = params};
    request.key = choose_key(in, true);
    request.peer = choose_key(in, false);
    if (request.key.stock != NULL && request.peer.stock != NULL) {
        fuzz_compare(&request);
        if (fuzz_rarely(4))
            fuzz_compare_check(request.peer, EVP_PKEY_public_check);
        if (fuzz_rarely(4))
            fuzz_compare_check(request.key, EVP_PKEY_pairwise_check);
    }
    test_pair_free(request.key);
    test_pair_free(request.peer);
}

static void read_part(mpz_t x, const EVP_PKEY *key, const char *name)
{
    BIGNUM *part = test_part_of(key, name);
    mpz_init(x);
    if (part != NULL) /* OpenSSL 3.0 cannot give zero */
        fuzz_from_bignum(x, part);
    BN_free(part);
}

static void generate(const group *in)
{
    int length = fuzz_rarely(4) ? (int)fuzz_below(mpz_sizeinbase(in->p, 2) + 2) : 0;
    const OSSL_PARAM params[] = {OSSL_PARAM_int(OSSL_PKEY_PARAM_DH_PRIV_LEN, &length),
                                 OSSL_PARAM_END};
    test_pair model = import(in, NULL, NULL);
    EVP_PKEY *key = model.stock == NULL ? NULL : fuzz_compare_generation(model, params);
    if (key != NULL) {
        mpz_t x, y;
        read_part(x, key, OSSL_PKEY_PARAM_PRIV_KEY);
        read_part(y, key, OSSL_PKEY_PARAM_PUB_KEY);
        raise_generator(x, in, x);
        ck_assert_int_eq(mpz_cmp(x, y), 0);
        mpz_clears(x, y, NULL);
    }
    EVP_PKEY_free(key);
    test_pair_free(model);
}

void fuzz_dh(void)
{
    group in;
    choose_group(&in);
    (fuzz_rarely(4) ? generate : derive)(&in);
    mpz_clears(in.p, in.q, in.g, NULL);
}
