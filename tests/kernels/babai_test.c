/* What only the Babai kernels have: two forms of each reduction, and duals derived from a basis. */
#include <stdlib.h>

#include "kernels/babai/babai.h"
#include "kernels/base/real.h"
#include "paramgen/babai/family.h"
#include "tests/support/harness.h"
#include "tests/support/numbers.h"

#define MAX_DEGREE 32

static const pmns_family *const families[] = {&pmns_rounding_family.family,
                                              &pmns_plane_family.family};

static pmns_vault vault;
static gmp_randstate_t randomness;
static mpz_t p;

static void set_up(void)
{
    test_seed(randomness, 11);
    mpz_init(p);
}

static void tear_down(void)
{
    mpz_clear(p);
    gmp_randclear(randomness);
    pmns_vault_clear(&vault);
}

static size_t least_degree;

static bool from_least_degree(const pmns_family *family, size_t bits, size_t degree, unsigned beta)
{
    return degree >= least_degree && families[0]->promising(family, bits, degree, beta);
}

/* The search as the engine runs it, except that it passes over lower degrees. */
static const pmns_babai_ring *ring_for(bool plane, size_t bits, size_t degree)
{
    pmns_babai_family family = {*families[plane], plane};
    family.family.promising = from_least_degree;
    least_degree = degree;

    test_random_prime(p, randomness, bits);
    const pmns_modulus *modulus = test_modulus(&vault, p);
    size_t count = 1;
    unsigned host_mode = pmns_real_enter();
    void *search =
        pmns_family_search_begin(&family.family, &vault, &modulus, &count, pmns_cpu_isa());
    pmns_progress progress = PMNS_WORKING;
    while (progress == PMNS_WORKING)
        progress = pmns_family_search_step(search);
    pmns_real_leave(host_mode);
    ck_assert_int_eq(progress, PMNS_READY);
    return (const pmns_babai_ring *)pmns_family_search_ring(search, 0);
}

static void value_of(const pmns_babai_ring *ring, mpz_t value, const int64_t *coefficients)
{
    mp_size_t size = (mp_size_t)ring->system.p->size;
    pmns_limb *scratch = pmns_vault_alloc(&vault, PMNS_MONT_SCRATCH(size) * sizeof *scratch);
    pmns_evaluate(ring->system.evaluator, mpz_limbs_write(value, size), coefficients, scratch);
    mpz_limbs_finish(value, size);
}

/* No product has every coefficient at V, but the proof covers such a vector. */
static void reduce_a_corner(const pmns_babai_ring *ring)
{
    size_t n = ring->system.e.degree;
    int64_t greatest = ring->rho - 1;
    int64_t factor = greatest * (1 + labs(ring->system.e.lambda) * (int64_t)(n - 1));
    int64_t corner[MAX_DEGREE], r[MAX_DEGREE], scratch[2 * MAX_DEGREE];
    pmns_u128 v[MAX_DEGREE];
    for (size_t j = 0; j < n; j++) {
        corner[j] = gmp_urandomb_ui(randomness, 1) ? greatest : -greatest;
        v[j] = (pmns_u128)((__int128)corner[j] * factor);
    }
    pmns_babai_reduce(ring->reducer, r, v, scratch);
    for (size_t j = 0; j < n; j++)
        ck_assert_int_le(labs(r[j]), greatest);

    mpz_t before, after;
    mpz_inits(before, after, NULL);
    value_of(ring, before, corner);
    value_of(ring, after, r);
    mpz_mul_si(before, before, factor);
    ck_assert(mpz_congruent_p(before, after, p));
    mpz_clears(before, after, NULL);
}

/* The most bits that a degree holds call for the standard form, and far fewer allow the other. */
START_TEST(both_forms_reduce_the_greatest_vectors)
{
    bool plane = _i & 1, optimised = _i & 2;
    for (size_t degree = 4; degree <= 25; degree += degree < 13 ? 1 : 6) {
        size_t bits = (optimised ? 33 : 64) * degree;
        while (!families[plane]->promising(families[plane], bits, degree, 4))
            bits--;
        const pmns_babai_ring *ring;
        int tries = 0;
        do {
            ck_assert_int_lt(tries++, 60);
            ring = ring_for(plane, bits, degree);
        } while (ring->system.e.degree != degree || ring->reducer->method.optimised != optimised);
        for (int round = 0; round < 100; round++)
            reduce_a_corner(ring);
        pmns_vault_clear(&vault);
    }
}

#define DEGREE 6
#define ROW_BITS 40

static bool admits(const pmns_family *family, const int64_t *rows)
{
    test_random_prime(p, randomness, DEGREE * ROW_BITS);
    pmns_system system = {.p = test_modulus(&vault, p), .e = {DEGREE, false, -2}, .width = 1};
    void *derivation = family->begin(family, &vault, &system, (const pmns_limb *)rows, 0);
    pmns_mask admitted = 0;
    unsigned host_mode = pmns_real_enter();
    while (family->step(derivation, &admitted) == PMNS_WORKING)
        continue;
    pmns_real_leave(host_mode);
    return admitted != 0;
}

/* The search does not promise a good basis, or even one of full rank. */
START_TEST(a_poor_basis_is_refused)
{
    const int64_t size = INT64_C(1) << ROW_BITS;
    const int64_t last_rows[][2] = {
        {0, size}, {0, 0}, {size, 0}, {0, size >> 12}, {0, size << 20}, {0, INT64_MIN},
    };
    for (size_t i = 0; i < PMNS_COUNT(last_rows); i++) {
        int64_t rows[DEGREE * DEGREE] = {};
        for (size_t k = 0; k < DEGREE; k++)
            rows[k * DEGREE + k] = size;
        memcpy(rows + PMNS_COUNT(rows) - 2, last_rows[i], sizeof last_rows[i]);
        ck_assert_msg(admits(families[_i], rows) == (i == 0), "last row %zu", i);
    }
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("babai");
    TCase *all = pmns_test_case(suite, "forms and duals");
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_add_loop_test(all, both_forms_reduce_the_greatest_vectors, 0, 4);
    tcase_add_loop_test(all, a_poor_basis_is_refused, 0, 2);
    return suite;
}
