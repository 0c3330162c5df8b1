/* The host's side of the FPGA card: set-up, conversions, DH's blinding and both checks.  The card
 * is a model, which sees its inputs in the clear; its results are secret again. */
#include "fpga-offload/engines.h"
#include "kernels/dh/group.h"
#include "tests/fpga/model_card.h"
#include "tests/integer/rsa_key.h"
#include "tests/secrecy/cases.h"

#define BITS 320

static void disclose(pmns_card_job *job)
{
    for (size_t lane = 0; lane < PMNS_FPGA_LANES; lane++) {
        REQUIRE(taint_is_secret(job->inputs[PMNS_FPGA_ELEMENT_EXPONENT][lane], 1));
        REQUIRE(taint_is_secret(job->inputs[PMNS_FPGA_LEFT(0)][lane], 1));
    }
    taint_mark_public(job->inputs, sizeof job->inputs);
}

static void conceal(pmns_card_job *job)
{
    taint_mark_secret(job->results, sizeof job->results);
}

static void begin(gmp_randstate_t random)
{
    test_seed(random, 1);
    model_card = (model_card_state){.shape = {.degree = 5, .rows = 26},
                                    .on_arrival = disclose,
                                    .on_return = conceal,
                                    .on_draw = taint_mark_secret};
}

static void require_result(const pmns_limb *result, size_t size, const mpz_t expected,
                           size_t admissions)
{
    secrecy_disclosures seen = secrecy_take_disclosures();
    REQUIRE(seen.made[PMNS_REVEAL_FAULT] == 1 && seen.made[PMNS_REVEAL_ADMISSION] == admissions);
    REQUIRE(seen.made[PMNS_REVEAL_DEGREE] == 0 && seen.made[PMNS_REVEAL_MONITOR] == 0);
    REQUIRE(model_card.jobs == 1 && taint_is_secret(result, sizeof *result));
    taint_mark_public(result, size * sizeof *result);
    REQUIRE(test_limbs_equal(result, size, expected));
}

static void run_rsa(const void *unused, pmns_isa isa)
{
    (void)unused;
    gmp_randstate_t random;
    test_rsa_key key;
    mpz_t message, input;
    begin(random);
    test_rsa_key_init(&key, random, (size_t[PMNS_MAX_MODULI]){BITS, BITS}, "10001");
    mpz_inits(message, input, NULL);
    mpz_urandomm(message, random, key.n);
    mpz_powm(input, message, key.e, key.n);

    pmns_vault vault = {};
    pmns_rsa_key exported = test_rsa_key_export(&vault, &key);
    for (size_t i = 0; i < exported.count; i++) {
        taint_mark_number(exported.factors[i].prime);
        taint_mark_number(exported.factors[i].exponent);
        taint_mark_number(exported.factors[i].coefficient);
    }
    pmns_crt *crt = pmns_crt_open(&vault, &exported, &pmns_card_rsa_engine, isa);
    REQUIRE(crt != NULL);
    pmns_progress progress;
    while ((progress = pmns_crt_prepare(crt)) == PMNS_WORKING)
        continue;
    REQUIRE(progress == PMNS_READY);

    /* For each prime, its root and its ring; for the key, its soundness and two counts of words. */
    secrecy_disclosures seen = secrecy_take_disclosures();
    REQUIRE(seen.made[PMNS_REVEAL_DEGREE] == 2 && seen.made[PMNS_REVEAL_ADMISSION] <= 2 + 1 + 2);

    pmns_limb *limbs = test_limbs(&vault, input, exported.n.bits);
    taint_mark_number((pmns_number){limbs, exported.n.bits});
    REQUIRE(pmns_crt_private(crt, limbs, limbs) == PMNS_CRT_DONE);
    require_result(limbs, PMNS_LIMBS(exported.n.bits), message, 0);

    pmns_vault_clear(&vault);
    mpz_clears(message, input, NULL);
    test_rsa_key_clear(&key);
    gmp_randclear(random);
}

static void run_dh(const void *unused, pmns_isa isa)
{
    (void)unused;
    enum { EXPONENT_BITS = 100 };
    gmp_randstate_t random;
    mpz_t p, x, y;
    begin(random);
    mpz_inits(p, x, y, NULL);
    test_random_prime(p, random, BITS);
    mpz_urandomb(x, random, EXPONENT_BITS);
    mpz_urandomm(y, random, p);

    pmns_vault vault = {};
    pmns_dh_group *group =
        pmns_dh_open(&vault, test_number(&vault, p, BITS), &pmns_card_dh_engine, isa);
    REQUIRE(group != NULL);
    pmns_progress progress;
    while ((progress = pmns_dh_prepare(group)) == PMNS_WORKING)
        continue;
    REQUIRE(progress == PMNS_READY);
    secrecy_take_disclosures();

    pmns_limb result[PMNS_LIMBS(BITS)];
    pmns_number exponent = test_number(&vault, x, EXPONENT_BITS);
    taint_mark_number(exponent);
    REQUIRE(pmns_dh_power(group, result, test_number(&vault, y, BITS), exponent, 1));
    mpz_powm(y, y, x, p);
    require_result(result, PMNS_COUNT(result), y, 1);

    pmns_vault_clear(&vault);
    mpz_clears(p, x, y, NULL);
    gmp_randclear(random);
}

const secrecy_case card_cases[] = {
    {"card-rsa", run_rsa, NULL},
    {"card-dh", run_dh, NULL},
    {},
};
