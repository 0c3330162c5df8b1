/* What only the Montgomery kernels have: certificates, admission, split plans and two word sizes.
 */
#include "certs/montgomery_catalogue.h"
#include "kernels/fios/fios.h"
#include "kernels/sequential/sequential.h"
#include "kernels/toeplitz/toeplitz.h"
#include "kernels/wide128/wide128.h"
#include "paramgen/lattice/lattice.h"
#include "paramgen/montgomery/family.h"
#include "paramgen/montgomery_engines.h"
#include "tests/kernels/kernels.h"
#include "tests/support/harness.h"

static test_ring fixture;
static mpz_t x, y;

static void set_up(void)
{
    fixture = (test_ring){};
    test_seed(fixture.random, 3);
    mpz_inits(fixture.p, x, y, NULL);
}

static void tear_down(void)
{
    mpz_clears(fixture.p, x, y, NULL);
    gmp_randclear(fixture.random);
    pmns_vault_clear(&fixture.vault);
}

static void use_modulus_of(const pmns_montgomery_certificate *set)
{
    mpz_import(fixture.p, PMNS_LIMBS(set->p.bits), -1, sizeof(pmns_limb), 0, 0, set->p.limbs);
    fixture.modulus = test_modulus(&fixture.vault, fixture.p);
}

static void store(mpz_t value, const pmns_element *element)
{
    pmns_limb *limbs = mpz_limbs_write(value, (mp_size_t)fixture.modulus->size);
    fixture.ring->ops->store(fixture.ring, fixture.work, &limbs, element);
    mpz_limbs_finish(value, (mp_size_t)fixture.modulus->size);
}

/* Returns the last product. */
static const pmns_element *multiply_at_the_bounds(const pmns_ring *ring)
{
    ck_assert_ptr_nonnull(ring);
    fixture.ring = ring;
    fixture.work = pmns_vault_alloc(&fixture.vault, ring->workspace_size);
    ring->ops->begin(ring, fixture.work);
    pmns_element *a = pmns_vault_alloc(&fixture.vault, 2 * ring->element_size);
    pmns_element *b = pmns_element_at(ring, a, 1);
    for (unsigned round = 0; round < 6; round++) {
        test_montgomery_extreme(&fixture, a, round, false);
        test_montgomery_extreme(&fixture, b, round, true);
        store(x, a);
        store(y, b);
        mpz_mul(x, x, y);
        mpz_mod(x, x, fixture.p);
        ring->ops->multiply(ring, fixture.work, a, a, b);
        store(y, a);
        ck_assert(mpz_cmp(x, y) == 0 && test_montgomery_within_bounds(&fixture, a));
    }
    return a;
}

static const struct {
    const pmns_engine *engine;
    const pmns_montgomery_catalogue *catalogue;
    size_t largest;
} certified[] = {
    {&pmns_sequential_engine, &pmns_sequential_catalogue, 2048},
    {&pmns_toeplitz_engine, &pmns_toeplitz_catalogue, 8192},
    {&pmns_threaded_engine, &pmns_toeplitz_catalogue, 8192},
    {&pmns_avx512_engine, &pmns_avx512_catalogue, 4096},
    {&pmns_wide128_engine, &pmns_wide128_catalogue, 8192},
};

START_TEST(every_certificate_opens_and_holds_at_the_bounds)
{
    const pmns_engine *engine = certified[_i].engine;
    const pmns_montgomery_catalogue *catalogue = certified[_i].catalogue;
    for (size_t i = 0; i < catalogue->count; i++) {
        ck_assert(engine->has_certificate(catalogue->rows[i].p));
        use_modulus_of(&catalogue->rows[i]);
        const void *state = engine->open_certified(&fixture.vault, fixture.modulus, pmns_cpu_isa());
        ck_assert_ptr_nonnull(state);
        multiply_at_the_bounds(engine->ring_of(state));
    }
    ck_assert_uint_eq(fixture.modulus->bits, certified[_i].largest);
    mpz_add_ui(fixture.p, fixture.p, 2);
    ck_assert(
        !engine->has_certificate(test_number(&fixture.vault, fixture.p, fixture.modulus->bits)));
}

/* The certificate's lattice times `factor` still vanishes at gamma. */
static const pmns_ring *ring_of_multiple(const pmns_montgomery_kernel *kernel,
                                         const pmns_montgomery_certificate *set, pmns_limb factor)
{
    pmns_montgomery_family family =
        PMNS_MONTGOMERY_FAMILY(.kernel = kernel, .phi_bits = 64, .from_certificate = true);
    size_t count = set->e.degree * (kernel->polynomial ? 1 : set->e.degree);
    pmns_limb *lattice = pmns_vault_alloc(&fixture.vault, count * sizeof *lattice);
    for (size_t i = 0; i < count; i++)
        lattice[i] = factor * set->lattice[i];
    use_modulus_of(set);
    pmns_system system = {.p = fixture.modulus, .e = set->e, .width = 1};
    return pmns_family_certified_ring(&family.family, &fixture.vault, system, set->gamma, lattice,
                                      pmns_cpu_isa());
}

START_TEST(a_lattice_that_is_long_or_singular_is_not_admitted)
{
    const pmns_montgomery_kernel *kernel = _i ? &pmns_toeplitz_kernel : &pmns_sequential_kernel;
    const pmns_montgomery_certificate *set = certified[_i].catalogue->rows;
    multiply_at_the_bounds(ring_of_multiple(kernel, set, -(pmns_limb)1));
    ck_assert_ptr_null(ring_of_multiple(kernel, set, 9));
    ck_assert_ptr_null(ring_of_multiple(kernel, set, 0));
}

START_TEST(an_e_beyond_a_kernels_words_is_not_taken)
{
    ck_assert(pmns_montgomery_takes(&pmns_sequential_kernel, &(pmns_sparse){20, true, 1}));
    ck_assert(!pmns_montgomery_takes(&pmns_toeplitz_kernel, &(pmns_sparse){20, true, 1}));
    ck_assert(pmns_montgomery_takes(&pmns_wide128_kernel, &(pmns_sparse){103, false, -5}));
    ck_assert(!pmns_montgomery_takes(&pmns_wide128_kernel, &(pmns_sparse){104, false, -5}));
    ck_assert(!pmns_montgomery_takes(&pmns_wide128_kernel, &(pmns_sparse){103, false, -6}));
    ck_assert(!pmns_montgomery_takes(&pmns_wide128_kernel, &(pmns_sparse){103, false, 6}));
}

static int64_t *random_words(size_t count, unsigned bits)
{
    int64_t *words =
        pmns_vault_alloc(&fixture.vault, (count + PMNS_TOEPLITZ_SLACK) * sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = (int64_t)gmp_urandomb_ui(fixture.random, bits) - (INT64_C(1) << (bits - 1));
    return words;
}

static void multiply_in_ranges(const pmns_toeplitz_product *product, size_t level)
{
    const pmns_toeplitz_plan *plan = product->plan;
    int64_t *parts = random_words(2 * plan->counts[level] * plan->sizes[level], 1), *scratch = NULL;
    const pmns_toeplitz_range ranges[] = {{level, 1, plan->counts[level] - 1}, {level, 0, 1}};
    for (size_t i = 0; i < PMNS_COUNT(ranges); i++) {
        scratch = random_words(pmns_toeplitz_range_scratch(plan, ranges[i]), 63);
        pmns_toeplitz_multiply_range(product, ranges[i], parts, scratch);
    }
    pmns_toeplitz_join(product, level, parts, scratch);
}

START_TEST(every_plan_gives_the_schoolbook_product)
{
    size_t level = _i;
    for (size_t degree = 2; degree <= PMNS_LATTICE_MAX_DEGREE; degree++) {
        pmns_toeplitz_plan plan = pmns_toeplitz_plan_for(degree);
        size_t n = plan.sizes[0];
        ck_assert_uint_ge(n, degree);
        const int64_t *vector = random_words(n, 58), *diagonals = random_words(2 * n, 55);
        pmns_toeplitz_product product = {&plan,  true,      false,
                                         vector, diagonals, random_words(2 * n, 1)};
        const pmns_u128 *sums = product.sums;
        if (level > 0 && level < plan.levels)
            multiply_in_ranges(&product, level);
        else
            pmns_toeplitz_multiply(&product, random_words(PMNS_TOEPLITZ_SCRATCH(&plan), 63));

        bool equal = true;
        for (size_t k = 0; k < n; k++) {
            __int128 expected = 0;
            for (size_t i = 0; i < n; i++)
                expected += (__int128)vector[i] * diagonals[n - 1 + k - i];
            equal &= sums[k] == (pmns_u128)expected;
        }
        ck_assert_msg(equal, "degree %zu", degree);
        pmns_vault_clear(&fixture.vault);
    }
}

START_TEST(fios_gives_the_same_coefficients_with_the_hardwares_word)
{
    const pmns_montgomery_kernel *kernels[] = {&pmns_fios_kernel, &pmns_fios_hardware_kernel};
    const pmns_element *products[2];
    test_random_prime(fixture.p, fixture.random, 1024);
    fixture.modulus = test_modulus(&fixture.vault, fixture.p);
    for (size_t i = 0; i < 2; i++) {
        const pmns_montgomery_family family =
            PMNS_MONTGOMERY_FAMILY(.kernel = kernels[i], .phi_bits = PMNS_FIOS_WORD,
                                   .any_multiple = true);
        void *search = pmns_family_search_begin(&family.family, &fixture.vault, &fixture.modulus,
                                                &(size_t){1}, pmns_cpu_isa());
        pmns_progress progress;
        while ((progress = pmns_family_search_step(search)) == PMNS_WORKING)
            continue;
        ck_assert_int_eq(progress, PMNS_READY);
        gmp_randseed_ui(fixture.random, 1);
        products[i] = multiply_at_the_bounds(pmns_family_search_ring(search, 0));
    }
    ck_assert_mem_eq(products[0], products[1], fixture.ring->element_size);
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("Montgomery kernels");
    TCase *all = pmns_test_case(suite, "all");
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_add_loop_test(all, every_certificate_opens_and_holds_at_the_bounds, 0,
                        PMNS_COUNT(certified));
    tcase_add_loop_test(all, a_lattice_that_is_long_or_singular_is_not_admitted, 0, 2);
    tcase_add_test(all, an_e_beyond_a_kernels_words_is_not_taken);
    tcase_add_loop_test(all, every_plan_gives_the_schoolbook_product, 0, 3);
    tcase_add_test(all, fios_gives_the_same_coefficients_with_the_hardwares_word);
    return suite;
}
