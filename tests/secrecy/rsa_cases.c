/* Set-up and the private operation on the spectral kernel, with all of the key and the input
 * secret. */
#include "paramgen/spectral/ladder.h"
#include "paramgen/spectral_engine.h"
#include "tests/integer/rsa_key.h"
#include "tests/secrecy/cases.h"

typedef struct {
    size_t bits[PMNS_MAX_MODULI];
    size_t degree; /* the first prime's, which the case is meant to cover */
    enum { SOUND, WRONG_EXPONENT, WRONG_COEFFICIENT } flaw;
    bool signs; /* with a blinder of its own */
} key_shape;

/* NULL if set-up declines.  Counts how often it had to climb to a higher degree. */
static pmns_crt *set_up(pmns_vault *vault, size_t *climbs, const pmns_rsa_key *key, pmns_isa isa)
{
    for (size_t i = 0; i < key->count; i++) {
        taint_mark_number(key->factors[i].prime);
        taint_mark_number(key->factors[i].exponent);
        taint_mark_number(key->factors[i].coefficient);
    }
    pmns_crt *crt = pmns_crt_open(vault, key, &pmns_spectral_engine, isa);
    REQUIRE(crt != NULL);
    pmns_progress progress;
    while ((progress = pmns_crt_prepare(crt)) == PMNS_WORKING)
        continue;

    /* One verdict on the key, true if it is sound.  One on the root and one on the certificate for
     * each prime and degree, true to climb.  Then those of each ring's two trial runs. */
    secrecy_disclosures seen = secrecy_take_disclosures();
    bool sound = seen.made[PMNS_REVEAL_DEGREE] > 0;
    *climbs = seen.set[PMNS_REVEAL_DEGREE] + seen.set[PMNS_REVEAL_ADMISSION] - sound;
    REQUIRE(seen.made[PMNS_REVEAL_ADMISSION] >= 1 && *climbs <= 2 * key->count);
    REQUIRE(seen.made[PMNS_REVEAL_ADMISSION] <= 1 + key->count + *climbs);
    REQUIRE(seen.made[PMNS_REVEAL_DEGREE] <= key->count + *climbs);
    REQUIRE(seen.made[PMNS_REVEAL_MONITOR] <= 2 * key->count);
    REQUIRE(seen.made[PMNS_REVEAL_FAULT] <= key->count);
    return progress == PMNS_READY ? crt : NULL;
}

static pmns_crt_outcome operate(const pmns_crt *crt, const key_shape *shape, size_t primes,
                                pmns_limb *out, pmns_number in)
{
    taint_mark_number(in);
    pmns_crt_blinder blinder = {{3, 1, 4}};
    taint_mark_secret(&blinder, sizeof blinder);
    pmns_crt_outcome outcome = shape->signs ? pmns_crt_sign(crt, out, in.limbs, &blinder)
                                            : pmns_crt_private(crt, out, in.limbs);

    /* Whether an input to sign is below n.  At most the monitor's flag for each prime's two powers,
     * then the fault verdict. */
    secrecy_disclosures seen = secrecy_take_disclosures();
    REQUIRE(seen.made[PMNS_REVEAL_DEGREE] == 0 && seen.made[PMNS_REVEAL_ADMISSION] == shape->signs);
    REQUIRE(seen.made[PMNS_REVEAL_MONITOR] >= 2 && seen.made[PMNS_REVEAL_MONITOR] <= 2 * primes);
    REQUIRE(seen.made[PMNS_REVEAL_FAULT] == 1);
    return outcome;
}

/* Returns whether the key stayed at the shape's degree. */
static bool run_key(const key_shape *shape, unsigned seed, pmns_isa isa)
{
    gmp_randstate_t random;
    test_rsa_key key;
    mpz_t message, input;
    test_seed(random, seed);
    test_rsa_key_init(&key, random, shape->bits, "10001");
    if (shape->flaw != SOUND)
        mpz_combit(shape->flaw == WRONG_EXPONENT ? key.exponents[0] : key.coefficients[0], 1);
    mpz_inits(message, input, NULL);
    mpz_urandomm(message, random, key.n);
    mpz_powm(input, message, key.e, key.n);

    pmns_vault vault = {};
    pmns_rsa_key exported = test_rsa_key_export(&vault, &key);
    pmns_number in = test_number(&vault, input, exported.n.bits);
    size_t size = PMNS_LIMBS(in.bits);
    pmns_limb *out = test_limbs(&vault, input, in.bits);
    REQUIRE(pmns_ladder_rung(shape->bits[0], 0).degree == shape->degree);

    size_t climbs;
    pmns_crt *crt = set_up(&vault, &climbs, &exported, isa);
    REQUIRE((crt == NULL) == (shape->flaw == WRONG_COEFFICIENT));
    if (shape->flaw == WRONG_EXPONENT) {
        REQUIRE(operate(crt, shape, key.count, out, in) == PMNS_CRT_FAULT);
        REQUIRE(!taint_is_secret(out, size * sizeof *out));
    } else if (shape->flaw == SOUND) {
        REQUIRE(operate(crt, shape, key.count, out, in) == PMNS_CRT_DONE);
        for (size_t i = 0; i < size; i++)
            REQUIRE(taint_is_secret(&out[i], sizeof *out));
        taint_mark_public(out, size * sizeof *out);
        REQUIRE(test_limbs_equal(out, size, message));
    }

    pmns_vault_clear(&vault);
    mpz_clears(message, input, NULL);
    test_rsa_key_clear(&key);
    gmp_randclear(random);
    return climbs == 0;
}

static void run_shape(const void *shape, pmns_isa isa)
{
    for (unsigned seed = 1; !run_key(shape, seed, isa); seed++)
        REQUIRE(seed < 4);
}

const secrecy_case rsa_cases[] = {
    {"rsa-three-primes", run_shape, &(const key_shape){{512, 511, 505}, 16, SOUND, true}},
    {"rsa-radix-3", run_shape, &(const key_shape){{768, 768}, 24, SOUND, false}},
    {"rsa-radix-2", run_shape, &(const key_shape){{1024, 1024}, 32, SOUND, true}},
    {"rsa-radix-5", run_shape, &(const key_shape){{1280, 1280}, 40, SOUND, false}},
    {"rsa-unbalanced", run_shape, &(const key_shape){{2048, 449}, 64, SOUND, true}},
    {"rsa-wrong-exponent", run_shape, &(const key_shape){{512, 512}, 16, WRONG_EXPONENT, true}},
    {"rsa-wrong-coefficient", run_shape,
     &(const key_shape){{512, 512}, 16, WRONG_COEFFICIENT, false}},
    {},
};
