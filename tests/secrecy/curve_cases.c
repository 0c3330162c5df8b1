/* Key generation, ECDH and signing on every curve, with the keys and the nonce seed secret. */
#include "kernels/curves/on_engine.h"
#include "paramgen/montgomery_engines.h"
#include "tests/curves/model.h"
#include "tests/secrecy/cases.h"

static model_limbs secret(const mpz_t x)
{
    model_limbs limbs = model_export(x);
    taint_mark_secret(&limbs, sizeof limbs);
    return limbs;
}

/* The output came from secrets, and is right. */
static void require_output(const pmns_curve *curve, const pmns_limb *output,
                           const pmns_limb *expected)
{
    size_t size = curve->size * sizeof *output;
    REQUIRE(taint_is_secret(output, size));
    taint_mark_public(output, size);
    REQUIRE(memcmp(output, expected, size) == 0);
}

/* The only facts revealed are that a scalar, or the pair r and s, is not zero. */
static void require_admissions(size_t count)
{
    secrecy_disclosures seen = secrecy_take_disclosures();
    for (pmns_disclosure what = 0; what <= PMNS_REVEAL_FAULT; what++)
        REQUIRE(seen.made[what] == (what == PMNS_REVEAL_ADMISSION ? count : 0));
}

static void generate_key(const pmns_curve *curve, const model_curve *model, const mpz_t key)
{
    model_point expected;
    pmns_point point;
    model_point_init(&expected);
    model_multiply(model, &expected, key, &model->generator);
    REQUIRE(pmns_curve_multiply_base(curve, &point, secret(key).limbs) == PMNS_CURVE_OK);
    require_admissions(1);
    require_output(curve, point.x, model_export(expected.x).limbs);
    require_output(curve, point.y, model_export(expected.y).limbs);
    model_point_clear(&expected);
}

/* The peer has the least abscissa.  On some curves that is zero, which takes its own path. */
static void agree(const pmns_curve *curve, const model_curve *model, const mpz_t key)
{
    model_point peer;
    model_limbs shared;
    mpz_t x;
    model_point_init(&peer);
    for (mpz_init(x); !model_lift(model, &peer, x);)
        mpz_add_ui(x, x, 1);
    pmns_point exported = model_export_point(&peer);
    model_multiply(model, &peer, key, &peer);
    REQUIRE(pmns_ecdh(curve, shared.limbs, secret(key).limbs, &exported) == PMNS_CURVE_OK);
    require_admissions(1);
    require_output(curve, shared.limbs, model_export(peer.x).limbs);
    mpz_clear(x);
    model_point_clear(&peer);
}

static void sign(const pmns_curve *curve, model_curve *model, const mpz_t key)
{
    size_t seed_bits = (curve->size + PMNS_CURVE_SEED_EXTRA_LIMBS) * PMNS_LIMB_BITS;
    pmns_digest digest = {(const unsigned char *)"thirty-two bytes stand for a hash", 32};
    mpz_t nonce;
    mpz_init(nonce);
    mpz_urandomb(nonce, model->random, seed_bits);
    model_limbs seed = secret(nonce), private_key = secret(key);
    pmns_signature signature, expected = model_sign(model, key, digest, nonce);

    REQUIRE(pmns_ecdsa_sign(curve, &signature, private_key.limbs, digest,
                            (pmns_number){seed.limbs, seed_bits}) == PMNS_CURVE_OK);
    require_admissions(2);
    require_output(curve, signature.r, expected.r);
    require_output(curve, signature.s, expected.s);
    mpz_clear(nonce);
}

static void run_curve(const pmns_curve *curve, size_t index)
{
    model_curve model;
    mpz_t key;
    model_curve_init(&model, index);
    mpz_init(key);
    mpz_urandomm(key, model.random, model.order);
    generate_key(curve, &model, key);
    agree(curve, &model, key);
    sign(curve, &model, key);
    mpz_clear(key);
    model_curve_clear(&model);
}

static void run_curves(const void *unused, pmns_isa isa)
{
    (void)unused;
    for (size_t i = 0; i < model_curve_count(); i++)
        run_curve(pmns_curve_at(i, isa), i);
}

/* The adapter is the same for every curve and ring, and ring_cases.c covers each ring. */
static void run_on_engine(const void *engine, pmns_isa isa)
{
    pmns_vault vault = {};
    const pmns_curve *moved = pmns_curve_on_engine(&vault, pmns_curve_at(0, isa), engine, isa);
    REQUIRE(moved != NULL);
    secrecy_take_disclosures();
    run_curve(moved, 0);
    pmns_vault_clear(&vault);
}

const secrecy_case curve_cases[] = {
    {"curves", run_curves, NULL},
    {"curve-on-a-ring", run_on_engine, &pmns_sequential_engine},
    {},
};
