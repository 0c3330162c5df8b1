/* Set-up, a power, and the sums that curves need, on each ring kernel at a small size.  Everything
 * is secret, but for the modulus of an engine that takes only public ones. */
#include "certs/montgomery_catalogue.h"
#include "kernels/base/real.h"
#include "kernels/ring.h"
#include "kernels/threaded/pool.h"
#include "paramgen/babai_engines.h"
#include "paramgen/lwpfi_engine.h"
#include "paramgen/montgomery_engines.h"
#include "paramgen/rns_engine.h"
#include "tests/kernels/kernels.h"
#include "tests/secrecy/cases.h"

#define EXPONENT_BITS 40

typedef struct {
    const pmns_engine *engine;
    struct {
        size_t bits;
        typeof(test_random_prime) *draw;
    } moduli[5]; /* then zeros */
} ring_shape;

static pmns_number secret_number(pmns_vault *vault, const mpz_t x, size_t bits)
{
    pmns_number number = test_number(vault, x, bits);
    taint_mark_secret(number.limbs, PMNS_LIMBS(bits) * sizeof *number.limbs);
    return number;
}

static const void *set_up(const pmns_engine *engine, pmns_vault *vault, const mpz_t p, pmns_isa isa)
{
    size_t bits = mpz_sizeinbase(p, 2);
    pmns_number named = test_number(vault, p, bits);
    if (engine->has_certificate(named)) {
        const void *certified = engine->open_certified(vault, pmns_modulus_new(vault, named), isa);
        REQUIRE(certified != NULL);
        secrecy_take_disclosures();
        return certified;
    }
    const pmns_modulus *modulus = pmns_modulus_new(
        vault, (engine->public_moduli_only ? test_number : secret_number)(vault, p, bits));
    void *state = engine->open(vault, &modulus, 1, isa);
    REQUIRE(state != NULL);
    pmns_progress progress;
    while ((progress = engine->prepare(state)) == PMNS_WORKING)
        continue;
    REQUIRE(progress == PMNS_READY);

    /* Each degree tried has a verdict on its root, and at most one each on a form and on admission.
     * Then come those of the ring's trial run. */
    secrecy_disclosures seen = secrecy_take_disclosures();
    REQUIRE(seen.made[PMNS_REVEAL_DEGREE] <= 12 && seen.made[PMNS_REVEAL_ADMISSION] <= 3);
    REQUIRE(seen.made[PMNS_REVEAL_MONITOR] == 1 && seen.made[PMNS_REVEAL_FAULT] == 1);
    return state;
}

/* x = 2x - x^2 */
static void add_and_subtract(const pmns_ring *ring, pmns_vault *vault, pmns_limb *x, size_t bits)
{
    pmns_workspace *work = pmns_vault_alloc(vault, ring->workspace_size);
    pmns_element *a = pmns_vault_alloc(vault, 2 * ring->element_size);
    pmns_element *square = pmns_element_at(ring, a, 1);
    unsigned host_mode = pmns_real_enter();
    ring->ops->begin(ring, work);
    ring->ops->load(ring, work, a, &(pmns_number){x, bits});
    ring->ops->square(ring, work, square, a, 1);
    ring->ops->add(ring, work, a, a, a);
    ring->ops->subtract(ring, work, a, a, square);
    ring->ops->store(ring, work, &x, a);
    pmns_real_leave(host_mode);
}

static void run_modulus(const pmns_engine *engine, const mpz_t p, gmp_randstate_t random,
                        pmns_isa isa)
{
    size_t bits = mpz_sizeinbase(p, 2), size = PMNS_LIMBS(bits);
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    mpz_urandomm(x, random, p);
    mpz_urandomb(y, random, EXPONENT_BITS);

    pmns_vault vault = {};
    const void *state = set_up(engine, &vault, p, isa);
    pmns_power job = {test_limbs(&vault, p, bits), secret_number(&vault, x, bits),
                      secret_number(&vault, y, EXPONENT_BITS)};
    REQUIRE(engine->power(state, &job, PMNS_SECRET_EXPONENTS));
    add_and_subtract(engine->ring_of(state), &vault, job.result, bits);

    secrecy_disclosures seen = secrecy_take_disclosures();
    for (pmns_disclosure what = 0; what < PMNS_COUNT(seen.made); what++)
        REQUIRE(seen.made[what] == (what == PMNS_REVEAL_MONITOR));
    for (size_t i = 0; i < size; i++)
        REQUIRE(taint_is_secret(&job.result[i], sizeof *job.result));
    taint_mark_public(job.result, size * sizeof *job.result);
    mpz_powm(x, x, y, p);
    mpz_ui_sub(y, 2, x);
    mpz_mul(x, x, y);
    mpz_mod(x, x, p);
    REQUIRE(test_limbs_equal(job.result, size, x));

    pmns_vault_clear(&vault);
    mpz_clears(x, y, NULL);
}

static void run(const void *parameters, pmns_isa isa)
{
    const ring_shape *shape = parameters;
    gmp_randstate_t random;
    mpz_t p;
    test_seed(random, 1);
    mpz_init(p);
    for (size_t i = 0; i < PMNS_COUNT(shape->moduli) && shape->moduli[i].bits != 0; i++) {
        shape->moduli[i].draw(p, random, shape->moduli[i].bits);
        run_modulus(shape->engine, p, random, isa);
    }
    mpz_clear(p);
    gmp_randclear(random);
}

/* Threads share a product only at sizes whose set-up is too slow here, so this one is certified. */
static void shared_group(mpz_t p, gmp_randstate_t random, size_t bits)
{
    (void)random;
    const pmns_montgomery_certificate *set = pmns_toeplitz_catalogue.rows;
    while (set->p.bits != bits)
        set++;
    mpz_import(p, PMNS_LIMBS(bits), -1, sizeof(pmns_limb), 0, 0, set->p.limbs);
    pmns_pool_set_threads(2);
}

#define SHAPE(engine, ...)                                                                         \
    run, &(const ring_shape)                                                                       \
    {                                                                                              \
        &(engine),                                                                                 \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define PRIME(bits) {(bits), test_random_prime}

/* The Babai kernels' sizes are chosen to meet both forms, and both unrolled and looped rows. */
const secrecy_case ring_cases[] = {
    {"sequential", SHAPE(pmns_sequential_engine, PRIME(256), PRIME(640))},
    {"toeplitz", SHAPE(pmns_toeplitz_engine, PRIME(256), PRIME(1024))},
    {"avx512", SHAPE(pmns_avx512_engine, PRIME(256), PRIME(448), PRIME(768), PRIME(1024))},
    {"wide128", SHAPE(pmns_wide128_engine, PRIME(512))},
    {"threaded", SHAPE(pmns_threaded_engine, PRIME(256), {4096, shared_group})},
    {"fios", SHAPE(pmns_fios_engine, PRIME(512))},
    {"rns", SHAPE(pmns_rns_engine, PRIME(512))},
    {"babai-round", SHAPE(pmns_babai_round_engine, PRIME(224), PRIME(256), PRIME(400), PRIME(640))},
    {"babai-plane", SHAPE(pmns_babai_plane_engine, PRIME(224), PRIME(256), PRIME(400), PRIME(640))},
    {"lwpfi",
     SHAPE(pmns_lwpfi_engine, {224, test_lwpfi_nist}, {256, test_lwpfi_nist},
           {384, test_lwpfi_quadratic}, {384, test_lwpfi_cubic}, {384, test_lwpfi_crandall})},
    {},
};
