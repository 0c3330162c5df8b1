/* Key generation and derivation in a certified group, with the exponent and the salt secret. */
#include "kernels/dh/group.h"
#include "paramgen/spectral_engine.h"
#include "tests/secrecy/cases.h"
#include "tests/support/numbers.h"

#define MAX_BITS 8192

typedef struct {
    size_t bits, exponent_bits;
    bool with_comb;
} exchange;

static void run(const void *parameters, pmns_isa isa)
{
    const exchange *given = parameters;
    size_t bits = given->bits, exponent_bits = given->exponent_bits, size = PMNS_LIMBS(bits);
    gmp_randstate_t random;
    mpz_t p, x, y;
    test_seed(random, 1);
    mpz_inits(p, x, y, NULL);
    test_modp_prime(p, bits);
    mpz_urandomb(x, random, exponent_bits);
    mpz_urandomm(y, random, p);

    pmns_vault vault = {};
    pmns_number modulus = test_number(&vault, p, bits), base = test_number(&vault, y, bits);
    pmns_number exponent = test_number(&vault, x, exponent_bits);
    REQUIRE(pmns_spectral_engine.has_certificate(modulus));
    const pmns_dh_group *group =
        pmns_dh_open_certified(&vault, modulus, &pmns_spectral_engine, isa);
    REQUIRE(group != NULL);
    const pmns_comb *comb = given->with_comb
                                ? group->engine->fix_base(group->state, &vault, base, exponent_bits)
                                : NULL;
    secrecy_take_disclosures();

    pmns_limb result[PMNS_LIMBS(MAX_BITS)], salt = 0x0123456789abcdef;
    taint_mark_secret(exponent.limbs, PMNS_LIMBS(exponent_bits) * sizeof(pmns_limb));
    taint_mark_secret(&salt, sizeof salt);
    REQUIRE(given->with_comb ? pmns_dh_power_of_fixed(group, comb, result, exponent)
                             : pmns_dh_power(group, result, base, exponent, salt));

    secrecy_disclosures seen = secrecy_take_disclosures();
    for (pmns_disclosure what = 0; what < PMNS_COUNT(seen.made); what++)
        REQUIRE(seen.made[what] == (what == PMNS_REVEAL_MONITOR));
    for (size_t i = 0; i < size; i++)
        REQUIRE(taint_is_secret(&result[i], sizeof *result));
    taint_mark_public(result, sizeof result);
    mpz_powm(y, y, x, p);
    REQUIRE(test_limbs_equal(result, size, y));

    pmns_vault_clear(&vault);
    mpz_clears(p, x, y, NULL);
    gmp_randclear(random);
}

const secrecy_case dh_cases[] = {
    {"dh-generate", run, &(const exchange){1536, 100, true}},
    {"dh-derive", run, &(const exchange){1536, 100, false}},
    {"dh-degree-96", run, &(const exchange){3072, 24, false}},
    {"dh-degree-128", run, &(const exchange){4096, 24, false}},
    {"dh-degree-192", run, &(const exchange){6144, 24, false}},
    {"dh-degree-320", run, &(const exchange){8192, 24, false}},
    {},
};
