/* Leaks that the memory checker must report, or its silence on the other cases means nothing.
 * scripts/secrecy expects the case planted-NAME to be caught in the function planted_NAME. */
#include "kernels/integer/gmp.h"
#include "paramgen/spectral_engine.h"
#include "tests/secrecy/cases.h"
#include "tests/support/numbers.h"

static volatile unsigned char sink, table[256];

static PMNS_NOINLINE void planted_branch(pmns_limb secret)
{
    if (secret & 1)
        sink = 1;
}

static PMNS_NOINLINE void planted_index(pmns_limb secret)
{
    sink = table[secret & 0xff];
}

static void branch_on_a_carry(const void *parameters, pmns_isa isa)
{
    (void)parameters, (void)isa;
    pmns_limb a[16] = {}, b[16] = {};
    taint_mark_secret(a, sizeof *a);
    planted_branch(mpn_sub_n(a, a, b, PMNS_COUNT(a)));
}

/* With only one limb of the exponent secret, the leak is seen only if taint survives the table
 * scans, the transforms and the conversion back. */
static void index_by_a_power(const void *parameters, pmns_isa isa)
{
    (void)parameters;
    enum { BITS = 512 };
    gmp_randstate_t random;
    mpz_t p, x;
    pmns_vault vault = {};
    test_seed(random, 1);
    mpz_inits(p, x, NULL);
    test_random_prime(p, random, BITS);
    mpz_urandomm(x, random, p);

    const pmns_modulus *modulus = test_modulus(&vault, p);
    void *state = pmns_spectral_engine.open(&vault, &modulus, 1, isa);
    REQUIRE(state != NULL);
    pmns_progress progress;
    while ((progress = pmns_spectral_engine.prepare(state)) == PMNS_WORKING)
        continue;
    REQUIRE(progress == PMNS_READY);

    pmns_limb *base = test_limbs(&vault, x, BITS);
    pmns_power job = {base, {base, BITS}, test_number(&vault, x, BITS)};
    taint_mark_secret(&job.exponent.limbs[4], sizeof(pmns_limb));
    REQUIRE(pmns_spectral_engine.power(state, &job, PMNS_SECRET_EXPONENTS));
    planted_index(job.result[0]);

    pmns_vault_clear(&vault);
    mpz_clears(p, x, NULL);
    gmp_randclear(random);
}

const secrecy_case planted_cases[] = {
    {"planted-branch", branch_on_a_carry, NULL},
    {"planted-index", index_by_a_power, NULL},
    {},
};
