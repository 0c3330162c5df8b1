/* Runs the AVX-512 machine code of every kernel that has some, against GMP.  A static program with
 * no test framework, so that boot.S can run it under bochs. */
#include <stdio.h>
#include <string.h>

#include "provider/engines.h"
#include "tests/support/numbers.h"

#define EXPONENT_BITS 24

static gmp_randstate_t generator;
static int tests;

static bool agrees(const pmns_engine *engine, const void *state, pmns_vault *vault, const mpz_t p,
                   size_t count)
{
    size_t bits = mpz_sizeinbase(p, 2);
    mpz_t base[2], exponent;
    pmns_power jobs[2];
    mpz_inits(base[0], base[1], exponent, NULL);
    mpz_urandomb(exponent, generator, EXPONENT_BITS);
    for (size_t i = 0; i < count; i++) {
        mpz_urandomm(base[i], generator, p);
        jobs[i] = (pmns_power){test_limbs(vault, base[i], bits), test_number(vault, base[i], bits),
                               test_number(vault, exponent, EXPONENT_BITS)};
    }
    bool right = engine->power(state, jobs, PMNS_SECRET_EXPONENTS);
    for (size_t i = 0; i < count; i++) {
        mpz_powm(base[i], base[i], exponent, p);
        right = right && test_limbs_equal(jobs[i].result, PMNS_LIMBS(bits), base[i]);
    }
    mpz_clears(base[0], base[1], exponent, NULL);
    return right;
}

/* A certified modulus runs alone, and any other is set up as a pair. */
static void check(const pmns_engine *engine, pmns_isa isa, const mpz_t p, bool certified)
{
    pmns_vault vault = {};
    const pmns_modulus *modulus = test_modulus(&vault, p), *pair[] = {modulus, modulus};
    void *state = certified ? engine->open_certified(&vault, modulus, isa)
                            : engine->open(&vault, pair, 2, isa);
    pmns_progress progress = state == NULL ? PMNS_DECLINED : certified ? PMNS_READY : PMNS_WORKING;
    while (progress == PMNS_WORKING)
        progress = engine->prepare(state);
    bool right = progress == PMNS_READY && agrees(engine, state, &vault, p, certified ? 1 : 2);
    printf("%s %d - %s on %s, %zu bits\n", right ? "ok" : "not ok", ++tests, engine->name,
           pmns_isa_name(isa), modulus->bits);
    pmns_vault_clear(&vault);
}

/* Small moduli go through set-up, which has vector code too; a certificate spares the large. */
static void check_kernel(const char *kernel, pmns_isa isa)
{
    static const size_t small[] = {512, 768}, large[] = {1536, 2048, 3072, 4096, 6144, 8192};
    const pmns_engine *const *engine = pmns_engines;
    while (*engine != NULL && strcmp((*engine)->name, kernel) != 0)
        engine++;
    if (*engine == NULL) {
        printf("not ok %d - there is no kernel %s\n", ++tests, kernel);
        return;
    }

    mpz_t p;
    mpz_init(p);
    for (size_t i = 0; i < PMNS_COUNT(small); i++) {
        test_random_prime(p, generator, small[i]);
        check(*engine, isa, p, false);
    }
    for (size_t i = 0; i < PMNS_COUNT(large); i++) {
        test_modp_prime(p, large[i]);
        if ((*engine)->has_certificate((pmns_number){mpz_limbs_read(p), large[i]}))
            check(*engine, isa, p, true);
    }
    mpz_clear(p);
}

/* Bochs 2.7 gets some FMAs that cancel wrong, which the back end without IFMA lives on. */
__attribute__((target("fma"))) static bool fma_is_exact(void)
{
    for (int i = 0; i < 20000; i++) {
        int64_t a = (int64_t)gmp_urandomb_ui(generator, 53),
                b = (int64_t)gmp_urandomb_ui(generator, 53);
        double rounded = (double)a * (double)b;
        if ((__int128)__builtin_fma((double)a, (double)b, -rounded) !=
            (__int128)a * b - (__int128)rounded)
            return false;
    }
    return true;
}

int main(void)
{
    if (pmns_cpu_isa() < PMNS_ISA_IFMA) {
        puts("1..0 # SKIP this CPU has no AVX-512 IFMA");
        return 0;
    }
    test_seed(generator, 1);
    if (fma_is_exact())
        check_kernel("spectral", PMNS_ISA_AVX512);
    else
        printf("ok %d - spectral on avx512 # SKIP this FMA is not exact\n", ++tests);
    check_kernel("spectral", PMNS_ISA_IFMA);
    check_kernel("avx512", PMNS_ISA_IFMA);
    check_kernel("rns", PMNS_ISA_IFMA);
    printf("1..%d\n", tests);
    return 0;
}
