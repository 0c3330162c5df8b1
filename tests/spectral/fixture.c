#include "tests/spectral/fixture.h"

#include <math.h>

#include "certs/spectral.h"
#include "paramgen/lattice/lattice.h"
#include "paramgen/spectral/ladder.h"
#include "paramgen/spectral/ntt_primes.h"
#include "tests/support/harness.h"

static void reduce(test_system *system, pmns_vault *vault, const pmns_limb *gamma)
{
    pmns_spectral_params *params = &system->params;
    pmns_lattice *lattice = pmns_lattice_new(vault, system->slot.modulus, params->degree,
                                             params->beta, gamma, pmns_cpu_isa());
    while (pmns_lattice_step(lattice) == PMNS_WORKING)
        continue;
    pmns_lattice_row(lattice, params->short_vector, 0);
    pmns_vault_free(vault, lattice);
}

void test_system_init(test_system *system, pmns_vault *vault, int degree, unsigned beta)
{
    size_t bits = 32 * degree < PMNS_SPECTRAL_MAX_BITS ? 32 * degree : PMNS_SPECTRAL_MAX_BITS;
    gmp_randstate_t random;
    test_seed(random, 1000UL * degree + beta);
    mpz_inits(system->p, system->gamma, NULL);
    test_modulus_with_root(system->p, system->gamma, random, bits, degree, beta);
    gmp_randclear(random);

    pmns_spectral_params *params = &system->params;
    *params = (pmns_spectral_params){.degree = degree,
                                     .digit_bits = pmns_ladder_digit_bits(bits, degree),
                                     .beta = beta,
                                     .ntt = pmns_ntt_prime_for(degree, beta)};
    pmns_modulus *p = test_modulus(vault, system->p);
    const pmns_limb *gamma = test_limbs(vault, system->gamma, bits);
    uint64_t *scratch =
        pmns_vault_alloc(vault, pmns_spectral_check_scratch(degree, p) * sizeof *scratch);
    pmns_evaluator *evaluator = pmns_evaluator_new(vault, p, gamma, degree + 1);
    while (pmns_evaluator_prepare(evaluator, scratch) == PMNS_WORKING)
        continue;
    system->slot = (pmns_spectral_slot){p, evaluator, params, NULL};

    unsigned mode = pmns_real_enter();
    reduce(system, vault, gamma);
    system->slot.spectrum = pmns_spectrum_new(vault, params);
    params->limit = pmns_spectral_greatest_limit(params, system->slot.spectrum);
    ck_assert_uint_eq(pmns_spectral_check(&system->slot, scratch), 0);
    pmns_real_leave(mode);
}

test_ring test_ring_new(pmns_vault *vault, const test_system *systems, size_t slots, pmns_isa isa)
{
    pmns_spectral_slot chosen[] = {systems[0].slot, systems[slots - 1].slot};
    test_ring t = {.ring = pmns_spectral_ring_new(vault, chosen, slots, isa), .systems = systems};
    ck_assert_ptr_nonnull(t.ring);
    t.work = pmns_vault_alloc(vault, t.ring->workspace_size);
    t.a = pmns_vault_alloc(vault, 3 * t.ring->element_size);
    t.b = pmns_element_at(t.ring, t.a, 1);
    t.r = pmns_element_at(t.ring, t.a, 2);
    t.ring->ops->begin(t.ring, t.work);
    return t;
}

long double complex test_root(const test_system *system, int k)
{
    long double n = system->params.degree;
    return powl(system->params.beta, 1 / n) * cexpl(I * M_PIl * (4 * k + 1) / n);
}

long double complex test_value(const test_system *system, const int64_t *polynomial, int k)
{
    long double complex root = test_root(system, k), sum = 0;
    for (int j = system->params.degree - 1; j >= 0; j--)
        sum = sum * root + polynomial[j];
    return sum;
}

long double test_energy(const test_system *system, const int64_t *polynomial)
{
    int half = system->params.degree / 2;
    long double sum = 0;
    for (int k = 0; k < half; k++) {
        long double size = cabsl(test_value(system, polynomial, k));
        sum += size * size / cabsl(test_value(system, system->params.short_vector, k));
    }
    return sum / half;
}

/* The value at root * zeta^e times 2^r_bits, in [0, m). */
static uint64_t ntt_value(const pmns_spectral_params *params, const int64_t *polynomial, int e,
                          int r_bits)
{
    __int128 m = params->ntt.m, point = params->ntt.root, sum = 0;
    for (int i = 0; i < e; i++)
        point = point * params->ntt.zeta % m;
    for (int j = params->degree - 1; j >= 0; j--)
        sum = (sum * point + polynomial[j] % m + m) % m;
    return (uint64_t)((sum << r_bits) % m);
}

static int leaf_at(const pmns_spectral_shape *s, const pmns_lane_plan *plan, int vector,
                   size_t lane)
{
    return pmns_spectral_entry_at(s, plan->paired, plan->quartets, vector, (int)lane % s->width);
}

void test_encode(const test_ring *t, pmns_element *element, size_t slot, const int64_t *polynomial,
                 int extra)
{
    const pmns_spectral_ring *ring = (const pmns_spectral_ring *)t->ring;
    const pmns_spectral_shape *s = &ring->shape;
    const test_system *system = &t->systems[slot];
    const size_t lanes = ring->backend->lanes;
    const double *scales = (const double *)ring->tables + 2 * lanes * s->fft_scale;
    double *fft = (double *)element, *ntt = fft + 2 * lanes * s->padded;

    for (size_t lane = 0; lane < lanes; lane++) {
        if (pmns_spectral_slot_of(ring, (int)lane) != slot)
            continue;
        for (int vector = 0; vector < s->reals; vector++) {
            int e =
                1 + 2 * pmns_spectral_root_of(s->degree, leaf_at(s, &s->ntt_plan, vector, lane));
            int64_t value =
                (int64_t)ntt_value(&system->params, polynomial, e, ring->backend->r_bits) +
                extra * (int64_t)system->params.ntt.m;
            ntt[vector * lanes + lane] =
                ring->backend->r_bits == 0 ? (double)value : pmns_real_from_bits(value);
        }
        for (int vector = 0; vector < s->padded; vector++) {
            int leaf = leaf_at(s, &s->fft_plan, vector, lane);
            if (leaf >= s->degree / 2)
                continue;
            size_t re = 2 * lanes * vector + lane, im = re + lanes;
            long double complex scaled =
                test_value(system, polynomial, pmns_spectral_root_of(s->degree / 2, leaf)) *
                (scales[re] + I * (long double)scales[im]);
            fft[re] = (double)creall(scaled);
            fft[im] = (double)cimagl(scaled);
        }
    }
}

void test_last_product(const test_ring *t, int64_t *polynomial, size_t slot)
{
    const pmns_spectral_ring *ring = (const pmns_spectral_ring *)t->ring;
    size_t lanes = ring->backend->lanes, width = ring->shape.width;
    const double *coefficients = (const double *)t->work + PMNS_SPECTRAL_COEFFICIENTS * lanes;
    for (int j = 0; j < ring->shape.degree; j++)
        polynomial[j] = (int64_t)coefficients[j / width * lanes + slot * width + j % width];
}

void test_residue(mpz_t residue, const test_system *system, const int64_t *polynomial)
{
    mpz_t sum;
    mpz_init(sum);
    mpz_set_ui(residue, 0);
    for (int j = system->params.degree - 1; j >= 0; j--) {
        mpz_set_si(sum, polynomial[j]);
        mpz_addmul(sum, residue, system->gamma);
        mpz_mod(residue, sum, system->p);
    }
    mpz_clear(sum);
}
