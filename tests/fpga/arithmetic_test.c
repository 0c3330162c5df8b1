/* The host's side of the arithmetic, against GMP: the checker, set-up, conversions and DH's double
 * run.  The card is a model, so this needs no Verilator. */
#include "certs/systolic.h"
#include "fpga-offload/engines.h"
#include "fpga-offload/system.h"
#include "tests/fpga/model_card.h"
#include "tests/integer/rsa_key.h"
#include "tests/support/harness.h"

static gmp_randstate_t generator;
static pmns_vault vault;
static mpz_t p, x, y, expected;
static size_t complaints, last_words;
static int32_t last_lambda;

static void count_complaint(const char *cause)
{
    (void)cause;
    complaints++;
}

static void note_job(pmns_card_job *job)
{
    last_words = job->words;
    last_lambda =
        (int32_t)job->inputs[PMNS_FPGA_ELEMENT_HEADER][0][PMNS_FPGA_HEADER_LAMBDA].fields[0];
}

static void set_up(void)
{
    test_seed(generator, 1);
    mpz_inits(p, x, y, expected, NULL);
    model_card = (model_card_state){.shape = {.degree = 5, .rows = 26}, .on_arrival = note_job};
    pmns_health_reset(count_complaint);
}

static void tear_down(void)
{
    pmns_vault_clear(&vault);
    mpz_clears(p, x, y, expected, NULL);
    gmp_randclear(generator);
}

/* For p.  NULL if set-up declines. */
static void *group_on_card(void)
{
    const pmns_modulus *modulus = test_modulus(&vault, p);
    void *state = pmns_card_dh_engine.open(&vault, &modulus, 1, pmns_cpu_isa());
    pmns_progress progress = state == NULL ? PMNS_DECLINED : PMNS_WORKING;
    while (progress == PMNS_WORKING)
        progress = pmns_card_dh_engine.prepare(state);
    return progress == PMNS_READY ? state : NULL;
}

/* Whether the card took y^x.  If so, its answer must be right. */
static bool raises(const void *group, size_t exponent_bits)
{
    size_t bits = mpz_sizeinbase(p, 2);
    pmns_power job = {test_limbs(&vault, p, bits), test_number(&vault, y, bits),
                      test_number(&vault, x, exponent_bits)};
    ck_assert_ptr_nonnull(group);
    if (!pmns_card_dh_engine.power(group, &job, PMNS_SECRET_EXPONENTS))
        return false;
    mpz_powm(expected, y, x, p);
    ck_assert(test_limbs_equal(job.result, PMNS_LIMBS(bits), expected));
    return true;
}

static bool raises_at_random(const void *group, size_t exponent_bits)
{
    mpz_urandomb(x, generator, exponent_bits);
    mpz_urandomm(y, generator, p);
    return raises(group, exponent_bits);
}

static const struct {
    uint32_t degree, rows;
    size_t primes[PMNS_MAX_MODULI];
    const char *e;
} keys[] = {
    {5, 26, {1024, 1024}, "10001"},
    {5, 26, {224, 700}, "3"},
    {5, 8, {400, 399, 401}, "1000000000000000000000000000000000000000d"},
    {5, 6, {256, 256, 256, 256, 256}, "10001"},
    {3, 12, {512, 512}, "10001"},
    {7, 6, {500, 500}, "10001"},
};

START_TEST(rsa_keys_of_any_shape_take_a_job_for_two_primes)
{
    model_card.shape = (pmns_card_shape){.degree = keys[_i].degree, .rows = keys[_i].rows};
    test_rsa_key key;
    test_rsa_key_init(&key, generator, keys[_i].primes, keys[_i].e);
    pmns_rsa_key exported = test_rsa_key_export(&vault, &key);
    pmns_crt *crt = pmns_crt_open(&vault, &exported, &pmns_card_rsa_engine, pmns_cpu_isa());
    ck_assert_ptr_nonnull(crt);
    pmns_progress progress;
    while ((progress = pmns_crt_prepare(crt)) == PMNS_WORKING)
        continue;
    ck_assert_int_eq(progress, PMNS_READY);
    ck_assert_uint_eq(model_card.jobs, 0);

    mpz_urandomm(y, generator, key.n);
    mpz_powm(expected, y, key.d, key.n);
    pmns_limb *limbs = test_limbs(&vault, y, exported.n.bits);
    ck_assert_int_eq(pmns_crt_private(crt, limbs, limbs), PMNS_CRT_DONE);
    ck_assert(test_limbs_equal(limbs, PMNS_LIMBS(exported.n.bits), expected));
    ck_assert_uint_eq(model_card.jobs, (key.count + 1) / 2); /* so the check ran on the CPU */
    test_rsa_key_clear(&key);
}
END_TEST

/* 297 bits are the most that four words can hold, so the harder primes need five. */
START_TEST(primes_get_their_own_lambda_and_the_fewest_words)
{
    bool large_lambda = false, words_seen[6] = {};
    for (int i = 0; i < 150; i++) {
        do
            test_random_prime(p, generator, 297);
        while (i % 4 != 0 && mpz_fdiv_ui(p, 5) != 1);
        ck_assert(raises_at_random(group_on_card(), 40));
        large_lambda |= last_lambda < -16;
        ck_assert_uint_lt(last_words, PMNS_COUNT(words_seen));
        words_seen[last_words] = true;
    }
    ck_assert(large_lambda && words_seen[4] && words_seen[5]);
}
END_TEST

START_TEST(the_largest_moduli_fill_the_rows)
{
    model_card.shape.rows = 64;
    test_modp_prime(p, 4096);
    ck_assert(raises_at_random(group_on_card(), 40));
    ck_assert_uint_eq(last_words, 49);
    ck_assert(!pmns_card_covers(4097) && !pmns_card_covers(223));
    model_card.shape.rows = 48;
    ck_assert_ptr_null(group_on_card());
}
END_TEST

START_TEST(a_modulus_with_no_usable_lambda_is_declined)
{
    model_card.shape.degree = 7;
    do
        test_random_prime(p, generator, 300);
    while (mpz_fdiv_ui(p, 7) != 1);
    ck_assert_ptr_null(group_on_card());

    model_card.shape.degree = 5;
    test_random_prime(x, generator, 200);
    mpz_mul(p, p, x);
    ck_assert_ptr_null(group_on_card());
}
END_TEST

START_TEST(dh_takes_extreme_exponents_and_leaves_bases_that_cannot_be_blinded)
{
    static const size_t lengths[] = {1, 31, 32, 33, 64, 65, 300};
    test_random_prime(p, generator, 300);
    const void *group = group_on_card();
    for (size_t i = 0; i < PMNS_COUNT(lengths); i++) {
        ck_assert(raises_at_random(group, lengths[i]));
        mpz_set_ui(x, 0);
        ck_assert(raises(group, lengths[i]));
        mpz_setbit(x, lengths[i]);
        mpz_sub_ui(x, x, 1);
        ck_assert(raises(group, lengths[i]));
    }
    for (long base = -1; base <= 1; base++) {
        mpz_set_si(y, base);
        mpz_mod(y, y, p);
        ck_assert(!raises(group, 300));
    }
    ck_assert_uint_eq(complaints, 0);
}
END_TEST

static pmns_card_block seen[2][PMNS_FPGA_LANES][2];

static void keep_operands(pmns_card_job *job)
{
    for (size_t lane = 0; lane < PMNS_FPGA_LANES; lane++) {
        seen[model_card.jobs - 1][lane][0] = job->inputs[PMNS_FPGA_LEFT(0)][lane][0];
        seen[model_card.jobs - 1][lane][1] = job->inputs[PMNS_FPGA_ELEMENT_EXPONENT][lane][0];
    }
}

START_TEST(no_two_runs_of_a_power_share_a_base_or_an_exponent)
{
    test_random_prime(p, generator, 300);
    const void *group = group_on_card();
    model_card.on_arrival = keep_operands;
    ck_assert(raises_at_random(group, 200) && raises(group, 200));
    const pmns_card_block *blocks = seen[0][0];
    for (size_t i = 0; i < sizeof seen / sizeof *blocks; i++)
        for (size_t k = 0; k < i; k++)
            ck_assert_mem_ne(&blocks[i], &blocks[k], sizeof *blocks);
}
END_TEST

static struct {
    size_t element, block, field;
    uint32_t bit;
} stuck;

static void stick_bit(pmns_card_job *job)
{
    for (size_t lane = 0; lane < PMNS_FPGA_LANES; lane++) {
        pmns_card_block *blocks = stuck.element < PMNS_COUNT(job->inputs)
                                      ? job->inputs[stuck.element][lane]
                                      : job->results[lane];
        blocks[stuck.block].fields[stuck.field] |= stuck.bit;
    }
}

/* `raises` fails the test on a wrong answer.  A stuck bit that was set anyway does no harm. */
START_TEST(a_bit_stuck_in_both_lanes_never_gives_a_wrong_dh_result)
{
    test_random_prime(p, generator, 256);
    const void *group = group_on_card();
    model_card.on_arrival = model_card.on_return = stick_bit;
    size_t caught = 0;
    for (int i = 0; i < 600; i++) {
        stuck.element = gmp_urandomm_ui(generator, PMNS_FPGA_RIGHT(1) + 2);
        stuck.block = gmp_urandomm_ui(generator, 3);
        stuck.field = gmp_urandomm_ui(generator, 5);
        stuck.bit = 1u << gmp_urandomm_ui(generator, PMNS_FPGA_WORD_BITS);
        pmns_health_reset(count_complaint);
        caught += !raises_at_random(group, 160);
    }
    ck_assert_uint_gt(caught, 100);
    ck_assert_uint_eq(complaints, caught);
}
END_TEST

/* M is the constant m, in two limbs. */
static bool admits(size_t degree, int64_t lambda, size_t words, pmns_u128 m, pmns_u128 rho)
{
    pmns_u128 coefficients[PMNS_EXTERNAL_MAX_DEGREE] = {m};
    pmns_limb scratch[2 * (PMNS_EXTERNAL_MAX_DEGREE + 1)];
    pmns_systolic_params params = {degree, 2, lambda, (pmns_limb *)&rho, (pmns_limb *)coefficients};
    return pmns_systolic_admits(&params, words, scratch) != 0;
}

START_TEST(the_checker_holds_each_bound_of_the_core)
{
    ck_assert(admits(5, 255, 3, 1, 3) && admits(5, -255, 3, 1, 3));
    ck_assert(!admits(5, 256, 3, 1, 3) && !admits(5, -256, 3, 1, 3));
    ck_assert(!admits(5, INT64_MIN, 3, 1, 3));

    /* The 48-bit sums hold t = 1 + |lambda| (n - 1) up to 2730. */
    ck_assert(admits(12, 248, 3, 1, 3) && !admits(12, 249, 3, 1, 3));

    /* Closure, t r < phi/2 with t = 9, and coefficients that are small only modulo a limb. */
    ck_assert(admits(5, -2, 3, 1001, 1003) && !admits(5, -2, 3, 1001, 1001));
    pmns_u128 most = ((pmns_u128)1 << 50) / 9;
    ck_assert(admits(5, -2, 3, 1, most + 1) && !admits(5, -2, 3, 1, most + 2));
    pmns_u128 limb = (pmns_u128)1 << 64;
    ck_assert(!admits(5, -2, 3, limb + 1, 3) && !admits(5, -2, 3, 1, limb + 3));
    ck_assert(!admits(5, -2, 8, 1, 3));
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("card arithmetic");
    TCase *all = pmns_test_case(suite, "model");
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_add_loop_test(all, rsa_keys_of_any_shape_take_a_job_for_two_primes, 0, PMNS_COUNT(keys));
    tcase_add_test(all, primes_get_their_own_lambda_and_the_fewest_words);
    tcase_add_test(all, the_largest_moduli_fill_the_rows);
    tcase_add_test(all, a_modulus_with_no_usable_lambda_is_declined);
    tcase_add_test(all, dh_takes_extreme_exponents_and_leaves_bases_that_cannot_be_blinded);
    tcase_add_test(all, no_two_runs_of_a_power_share_a_base_or_an_exponent);
    tcase_add_test(all, a_bit_stuck_in_both_lanes_never_gives_a_wrong_dh_result);
    tcase_add_test(all, the_checker_holds_each_bound_of_the_core);
    return suite;
}
