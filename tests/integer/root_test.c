/* paramgen/root against Euler's criterion, and certs/irreducible.h against known factorisations. */
#include "certs/irreducible.h"
#include "paramgen/root/root.h"
#include "tests/support/harness.h"
#include "tests/support/numbers.h"

static const size_t degrees[] = {16, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256, 320, 2, 180};

/* The most factors 2, 3 and 5 in p - 1 that docs/roots.md promises to handle. */
enum { TWOS = 16, THREES = 8, FIVES = 5 };

static gmp_randstate_t random_state;
static mpz_t p, x, y;

static void set_up(void)
{
    test_seed(random_state, 1);
    mpz_inits(p, x, y, NULL);
}

static void tear_down(void)
{
    mpz_clears(p, x, y, NULL);
    gmp_randclear(random_state);
}

/* Returns beta, or 0 for a clear mask.  A root that is claimed must be one. */
static unsigned search_for_beta(pmns_root_query query)
{
    pmns_vault vault = {};
    pmns_modulus *modulus = test_modulus(&vault, p);
    pmns_limb *gamma = test_limbs(&vault, p, modulus->bits);
    pmns_root_search *search = pmns_root_search_new(&vault, modulus, query);
    ck_assert_ptr_nonnull(search);
    while (pmns_root_search_step(search) == PMNS_WORKING)
        continue;

    uint64_t beta;
    pmns_mask found = pmns_root_search_result(search, &beta, gamma);
    if (found) {
        mpz_t root;
        ck_assert_uint_eq(found, UINT64_MAX);
        ck_assert(beta <= query.max_beta && pmns_binomial_is_irreducible(query.degree, beta));
        ck_assert_int_lt(mpz_cmp(mpz_roinit_n(root, gamma, modulus->size), p), 0);
        mpz_powm_ui(x, root, query.degree, p);
        mpz_add_ui(x, x, beta);
        ck_assert(mpz_divisible_p(x, p));
    }
    pmns_vault_clear(&vault);
    return beta & found;
}

static size_t list_bases(unsigned *bases, pmns_root_query query)
{
    size_t count = 0;
    bool all_squares = true;
    for (mpz_set_ui(x, 2); mpz_cmp_ui(x, query.max_beta) <= 0; mpz_nextprime(x, x)) {
        bool square = mpz_legendre(x, p) == 1;
        if (count < query.bases)
            bases[count++] = mpz_get_ui(x);
        else if (count > 0 && all_squares && !square)
            bases[count - 1] = mpz_get_ui(x);
        all_squares &= square;
    }
    return count;
}

static bool power_is_one(long base, const mpz_t exponent)
{
    mpz_set_si(x, base);
    mpz_powm(x, x, exponent, p);
    return mpz_cmp_ui(x, 1) == 0;
}

/* The least product of bases whose negative is an n-th power within the group that the bases and
 * -1 generate, which is nearly always the whole group as far as n can tell. */
static unsigned expected_beta(pmns_root_query query)
{
    unsigned bases[PMNS_ROOT_MAX_BASES];
    size_t count = list_bases(bases, query);

    mpz_sub_ui(y, p, 1);
    for (unsigned prime = 2; prime <= 5; prime += prime - 1) {
        for (bool shrinks = true; shrinks && mpz_divisible_ui_p(y, prime);) {
            mpz_divexact_ui(y, y, prime);
            shrinks = power_is_one(-1, y);
            for (size_t i = 0; i < count; i++)
                shrinks = shrinks && power_is_one(bases[i], y);
            if (!shrinks)
                mpz_mul_ui(y, y, prime);
        }
    }
    mpz_divexact_ui(y, y, mpz_gcd_ui(NULL, y, query.degree));

    for (unsigned beta = 1; beta <= query.max_beta; beta++) {
        unsigned rest = beta;
        for (size_t i = 0; i < count; i++) {
            while (rest % bases[i] == 0)
                rest /= bases[i];
        }
        if (rest == 1 && pmns_binomial_is_irreducible(query.degree, beta) &&
            power_is_one(-(long)beta, y))
            return beta;
    }
    return 0;
}

/* A prime with exactly these many factors 2, 3 and 5 in p - 1. */
static void choose_prime(unsigned twos, unsigned threes, unsigned fives)
{
    mpz_ui_pow_ui(x, 3, threes);
    mpz_ui_pow_ui(y, 5, fives);
    mpz_mul(x, x, y);
    mpz_mul_2exp(x, x, twos);
    do {
        mpz_urandomb(y, random_state, 70);
        mpz_mul(p, x, y);
        mpz_add_ui(p, p, 1);
    } while (mpz_gcd_ui(NULL, y, 30) != 1 || !mpz_probab_prime_p(p, 10));
}

START_TEST(the_least_beta_is_found_for_random_primes)
{
    static const unsigned limits[] = {1, 2, 15, 80, PMNS_ROOT_MAX_BETA};
    for (unsigned trial = 0; trial < 170; trial++) {
        pmns_root_query query = {degrees[_i], trial % (PMNS_ROOT_MAX_BASES + 1),
                                 limits[trial % PMNS_COUNT(limits)]};
        test_random_prime(p, random_state, 30 + trial);
        ck_assert_uint_eq(search_for_beta(query), expected_beta(query));
    }
}

START_TEST(the_least_beta_is_found_up_to_the_caps)
{
    pmns_root_query query = {degrees[_i], 10, PMNS_ROOT_MAX_BETA};
    unsigned found_at_caps = 0;
    for (unsigned trial = 0; trial < TWOS * (THREES + 1); trial++) {
        choose_prime(1 + trial % TWOS, trial % (THREES + 1), trial % (FIVES + 1));
        ck_assert_uint_eq(search_for_beta(query), expected_beta(query));
    }
    for (unsigned trial = 0; trial < 20; trial++) {
        choose_prime(TWOS, THREES, FIVES);
        unsigned beta = search_for_beta(query);
        ck_assert_uint_eq(beta, expected_beta(query));
        found_at_caps += beta != 0;
    }
    ck_assert_uint_gt(found_at_caps, 0);
}

START_TEST(primes_of_real_sizes_get_roots)
{
    static const struct {
        size_t bits, degree;
    } cases[] = {{512, 16}, {767, 24}, {1024, 32}, {1281, 40}};
    pmns_root_query query = {cases[_i].degree, 8, 120};
    test_random_prime(p, random_state, cases[_i].bits);
    ck_assert_uint_ne(expected_beta(query), 0);
    ck_assert_uint_eq(search_for_beta(query), expected_beta(query));
}

START_TEST(a_distant_non_residue_becomes_a_base)
{
    /* Modulo this prime, which is 3 mod 4, every prime below 43 is a square. */
    mpz_set_ui(p, 366791);
    ck_assert_uint_eq(search_for_beta((pmns_root_query){32, 4, 80}), 43);
    ck_assert_uint_eq(search_for_beta((pmns_root_query){32, 4, 42}), 0);
}

/* search_for_beta() checks any root that is claimed all the same. */
START_TEST(composites_and_primes_beyond_the_caps_get_no_false_root)
{
    pmns_root_query query = {degrees[_i], 5, 80};
    unsigned refused = 0;
    for (unsigned excess = 1; excess < 100; excess += 7) {
        choose_prime(TWOS + excess, 0, 0);
        refused += search_for_beta(query) == 0;
        choose_prime(1, THREES + excess, FIVES + excess);
        search_for_beta(query);
    }
    ck_assert_uint_gt(refused, 0);

    for (unsigned trial = 0; trial < 20; trial++) {
        test_random_prime(x, random_state, 90);
        test_random_prime(y, random_state, 90 + trial);
        mpz_mul(p, x, trial % 4 == 0 ? x : y);
        ck_assert_uint_eq(search_for_beta(query), 0);
    }
    for (mpz_set_ui(p, 3); mpz_cmp_ui(p, 130) < 0; mpz_add_ui(p, p, 2))
        search_for_beta(query);
}

/* Raising to such a degree permutes the residues, so the least irreducible binomial has a root. */
START_TEST(a_degree_prime_to_the_order_takes_beta_two)
{
    static const size_t odd_degrees[] = {3, 5, 7, 15, 19, 39, 187};
    for (size_t trial = 0; trial < 20 * PMNS_COUNT(odd_degrees); trial++) {
        size_t degree = odd_degrees[trial % PMNS_COUNT(odd_degrees)];
        test_random_prime(p, random_state, 128);
        mpz_sub_ui(x, p, 1);
        bool permutes = mpz_gcd_ui(NULL, x, degree) == 1;
        unsigned beta = search_for_beta((pmns_root_query){degree, 3, 32});
        ck_assert_msg(beta == 2 || !permutes, "degree %zu: beta %u", degree, beta);
    }
}

START_TEST(queries_out_of_range_are_refused)
{
    static const pmns_root_query queries[] = {
        {0, 5, 80}, {1, 5, 80}, {1025, 5, 80}, {32, 17, 80}, {32, 5, 256},
    };
    pmns_vault vault = {};
    mpz_set_ui(p, 65537);
    for (size_t i = 0; i < PMNS_COUNT(queries); i++)
        ck_assert_ptr_null(pmns_root_search_new(&vault, test_modulus(&vault, p), queries[i]));
    pmns_vault_clear(&vault);
}

START_TEST(exactly_the_known_binomials_are_reducible)
{
    static const struct {
        size_t degree;
        uint64_t reducible[10];
    } cases[] = {
        {2, {0}},
        {6, {1, 8, 27, 64, 125, 216, 343}},
        {14, {1, 128}},
        {32, {4, 64, 324}},
        {40, {1, 4, 32, 64, 243, 324}},
        {48, {1, 4, 8, 27, 64, 125, 216, 324, 343}},
    };
    for (size_t i = 0; i < PMNS_COUNT(cases); i++) {
        const uint64_t *next = cases[i].reducible;
        for (uint64_t beta = 1; beta < 500; beta++) {
            bool reducible = beta == *next;
            next += reducible;
            ck_assert_uint_eq(pmns_binomial_is_irreducible(cases[i].degree, beta),
                              reducible ? 0 : UINT64_MAX);
        }
        ck_assert(!pmns_binomial_is_irreducible(cases[i].degree, 0));
        ck_assert(!pmns_binomial_is_irreducible(cases[i].degree, PMNS_IRREDUCIBLE_MAX_BETA + 1));
    }
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("roots");
    TCase *cases = pmns_test_case(suite, "against mpz");
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_loop_test(cases, the_least_beta_is_found_for_random_primes, 0, PMNS_COUNT(degrees));
    tcase_add_loop_test(cases, the_least_beta_is_found_up_to_the_caps, 0, PMNS_COUNT(degrees));
    tcase_add_loop_test(cases, primes_of_real_sizes_get_roots, 0, 4);
    tcase_add_test(cases, a_distant_non_residue_becomes_a_base);
    tcase_add_loop_test(cases, composites_and_primes_beyond_the_caps_get_no_false_root, 0,
                        PMNS_COUNT(degrees));
    tcase_add_test(cases, a_degree_prime_to_the_order_takes_beta_two);
    tcase_add_test(cases, queries_out_of_range_are_refused);
    tcase_add_test(cases, exactly_the_known_binomials_are_reducible);
    return suite;
}
