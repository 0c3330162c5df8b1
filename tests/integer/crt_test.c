/* kernels/rsa over an engine that is right unless a test tells it to misbehave. */
#include "tests/integer/rsa_key.h"
#include "tests/support/harness.h"

static struct {
    bool declines_set_up;
    enum { NO_MISHAP, FLIPS_BASE, FLIPS_RESULT, DECLINES } mishap;
    pmns_exponent_kind kind; /* the call that the mishap strikes */
    size_t modulus;
    size_t halves; /* the bit flipped: 0 the lowest, 1 the middle, 2 the highest */
} plan;

typedef struct {
    const pmns_modulus *const *moduli;
    size_t count;
    int slices_left;
} oracle;

static bool oracle_covers(size_t bits)
{
    return bits >= 8;
}

static void *oracle_open(pmns_vault *vault, const pmns_modulus *const *moduli, size_t count,
                         pmns_isa isa)
{
    (void)isa;
    oracle *state = pmns_vault_alloc(vault, sizeof *state);
    *state = (oracle){moduli, count, 3};
    return state;
}

static pmns_progress oracle_prepare(void *opaque)
{
    oracle *state = opaque;
    if (--state->slices_left > 0)
        return PMNS_WORKING;
    return plan.declines_set_up ? PMNS_DECLINED : PMNS_READY;
}

static void flip(pmns_limb *limbs, size_t size)
{
    size_t bit = (size * PMNS_LIMB_BITS - 1) * plan.halves / 2;
    limbs[bit / PMNS_LIMB_BITS] ^= (pmns_limb)1 << bit % PMNS_LIMB_BITS;
}

static bool oracle_power(const void *opaque, const pmns_power *jobs, pmns_exponent_kind kind)
{
    const oracle *state = opaque;
    ck_assert_int_eq(state->slices_left, 0);
    for (size_t i = 0; i < state->count; i++) {
        bool struck = kind == plan.kind && i == plan.modulus;
        size_t size = state->moduli[i]->size;
        mpz_t power, base, exponent, p;
        mpz_roinit_n(p, state->moduli[i]->p, size);
        mpz_roinit_n(exponent, jobs[i].exponent.limbs, PMNS_LIMBS(jobs[i].exponent.bits));
        ck_assert_int_lt(mpz_cmp(mpz_roinit_n(base, jobs[i].base.limbs, size), p), 0);

        /* In place, as a fault in the caller's own reduction would be. */
        if (struck && plan.mishap == FLIPS_BASE)
            flip((pmns_limb *)jobs[i].base.limbs, size);
        mpz_init(power);
        mpz_powm(power, mpz_roinit_n(base, jobs[i].base.limbs, size), exponent, p);
        for (size_t limb = 0; limb < size; limb++)
            jobs[i].result[limb] = mpz_getlimbn(power, limb);
        mpz_clear(power);
        if (struck && plan.mishap == FLIPS_RESULT)
            flip(jobs[i].result, size);
    }
    return !(plan.mishap == DECLINES && kind == plan.kind);
}

static const pmns_engine oracle_engine = {
    .name = "oracle",
    .covers = oracle_covers,
    .open = oracle_open,
    .prepare = oracle_prepare,
    .power = oracle_power,
};

static const struct {
    size_t bits[PMNS_MAX_MODULI];
    const char *e;
} shapes[] = {
    {{512, 512}, "10001"},
    {{256, 256}, "3"},
    {{257, 255}, "10001"},
    {{129, 129}, "1000000000000000000000000000000000000000d"},
    {{640, 61}, "10001"},
    {{61, 640}, "10001"},
    {{171, 171, 170}, "10001"},
    {{64, 321, 128, 65}, "3"},
    {{130, 17, 200, 64, 449}, "10001"},
};

static gmp_randstate_t random_state;
static pmns_vault vault;
static test_rsa_key key;
static mpz_t input, expected;

static void choose_key(int shape)
{
    test_seed(random_state, shape);
    test_rsa_key_init(&key, random_state, shapes[shape].bits, shapes[shape].e);
    mpz_inits(input, expected, NULL);
    mpz_urandomm(input, random_state, key.n);
}

static void tear_down(void)
{
    memset(&plan, 0, sizeof plan);
    mpz_clears(input, expected, NULL);
    test_rsa_key_clear(&key);
    gmp_randclear(random_state);
    pmns_vault_clear(&vault);
}

/* NULL if set-up declines.  The exported key is gone before set-up starts. */
static pmns_crt *prepare_key(void)
{
    pmns_vault source = {};
    pmns_rsa_key exported = test_rsa_key_export(&source, &key);
    pmns_crt *crt = pmns_crt_open(&vault, &exported, &oracle_engine, PMNS_ISA_PORTABLE);
    pmns_vault_clear(&source);
    ck_assert_ptr_nonnull(crt);

    pmns_progress progress;
    while ((progress = pmns_crt_prepare(crt)) == PMNS_WORKING)
        continue;
    return progress == PMNS_READY ? crt : NULL;
}

/* Runs in place, and expects input^d or else zero. */
static void expect(const pmns_crt *crt, pmns_crt_outcome outcome)
{
    ck_assert_ptr_nonnull(crt);
    pmns_limb *limbs = test_limbs(&vault, input, mpz_sizeinbase(key.n, 2));
    ck_assert_int_eq(pmns_crt_private(crt, limbs, limbs), outcome);
    mpz_set_ui(expected, 0);
    if (outcome == PMNS_CRT_DONE)
        mpz_powm(expected, input, key.d, key.n);
    ck_assert(test_limbs_equal(limbs, mpz_size(key.n), expected));
}

START_TEST(results_match_in_either_order_of_the_primes)
{
    choose_key(_i);
    for (int order = 0; order < 2; order++) {
        mpz_swap(key.primes[0], key.primes[1]);
        test_rsa_key_derive(&key);
        pmns_crt *crt = prepare_key();
        for (int small = -2; small <= 2; small++) {
            mpz_set_si(input, small);
            mpz_mod(input, input, key.n);
            expect(crt, PMNS_CRT_DONE);
        }
        for (size_t i = 0; i < key.count; i++) {
            mpz_set(input, key.primes[i]);
            expect(crt, PMNS_CRT_DONE);
            mpz_divexact(input, key.n, key.primes[i]);
            expect(crt, PMNS_CRT_DONE);
            mpz_sub(input, key.n, input);
            expect(crt, PMNS_CRT_DONE);
        }
        for (int trial = 0; trial < 10; trial++) {
            mpz_urandomm(input, random_state, key.n);
            expect(crt, PMNS_CRT_DONE);
        }
    }
}

START_TEST(wrong_coefficients_are_declined)
{
    choose_key(_i);
    for (size_t i = 0; i < key.count; i += i == 0 ? 2 : 1) {
        mpz_combit(key.coefficients[i], 3);
        ck_assert_ptr_null(prepare_key());
        mpz_set_ui(key.coefficients[i], 0);
        ck_assert_ptr_null(prepare_key());
        test_rsa_key_derive(&key);
    }
}

START_TEST(a_wrong_modulus_is_declined)
{
    choose_key(_i);
    size_t bits = mpz_sizeinbase(key.n, 2);
    const size_t flipped[] = {1, bits - 1, bits, bits + 1000};
    for (size_t i = 0; i < PMNS_COUNT(flipped); i++) {
        mpz_combit(key.n, flipped[i]);
        ck_assert_ptr_null(prepare_key());
        mpz_combit(key.n, flipped[i]);
    }
    mpz_fdiv_r_2exp(key.n, key.n, PMNS_LIMB_BITS);
    ck_assert_ptr_null(prepare_key());
}

START_TEST(even_and_repeated_factors_are_declined)
{
    choose_key(_i);
    for (size_t i = 0; i < key.count; i++) {
        mpz_sub_ui(key.primes[i], key.primes[i], 1);
        test_rsa_key_derive(&key);
        ck_assert_ptr_null(prepare_key());
        mpz_add_ui(key.primes[i], key.primes[i], 1);
    }
    mpz_set(key.primes[key.count - 1], key.primes[0]);
    test_rsa_key_derive(&key);
    ck_assert_ptr_null(prepare_key());
}

START_TEST(wrong_exponents_give_no_result)
{
    choose_key(_i);
    for (size_t i = 0; i < key.count; i++) {
        mpz_combit(key.exponents[i], 1);
        expect(prepare_key(), PMNS_CRT_FAULT);
        mpz_combit(key.exponents[i], 1);
    }
    mpz_add_ui(key.e, key.e, 2);
    expect(prepare_key(), PMNS_CRT_FAULT);
}

START_TEST(a_composite_factor_gives_no_result)
{
    choose_key(_i);
    mpz_mul_ui(key.primes[0], key.primes[0], 1019);
    test_rsa_key_derive(&key);
    expect(prepare_key(), PMNS_CRT_FAULT);
}

START_TEST(injected_faults_give_no_result)
{
    choose_key(_i);
    pmns_crt *crt = prepare_key();
    for (plan.modulus = 0; plan.modulus < key.count; plan.modulus++) {
        for (int fault = 0; fault < 12; fault++) {
            plan.mishap = fault & 1 ? FLIPS_BASE : FLIPS_RESULT;
            plan.kind = fault & 2 ? PMNS_PUBLIC_EXPONENT : PMNS_SECRET_EXPONENTS;
            plan.halves = fault / 4;
            expect(crt, PMNS_CRT_FAULT);
        }
    }
    plan.mishap = NO_MISHAP;
    expect(crt, PMNS_CRT_DONE);
}

START_TEST(the_engine_may_decline_at_any_point)
{
    choose_key(0);
    pmns_crt *crt = prepare_key();
    plan.mishap = DECLINES;
    plan.kind = PMNS_SECRET_EXPONENTS;
    expect(crt, PMNS_CRT_DECLINED);
    plan.kind = PMNS_PUBLIC_EXPONENT;
    expect(crt, PMNS_CRT_DECLINED);
    plan.declines_set_up = true;
    ck_assert_ptr_null(prepare_key());
}

START_TEST(keys_out_of_range_are_not_opened)
{
    choose_key(0);
    pmns_rsa_key exported = test_rsa_key_export(&vault, &key);
    exported.count = 1;
    ck_assert_ptr_null(pmns_crt_open(&vault, &exported, &oracle_engine, PMNS_ISA_PORTABLE));
    exported.count = PMNS_MAX_MODULI + 1;
    ck_assert_ptr_null(pmns_crt_open(&vault, &exported, &oracle_engine, PMNS_ISA_PORTABLE));

    mpz_set_ui(key.primes[1], 11);
    test_rsa_key_derive(&key);
    exported = test_rsa_key_export(&vault, &key);
    ck_assert_ptr_null(pmns_crt_open(&vault, &exported, &oracle_engine, PMNS_ISA_PORTABLE));
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("RSA by CRT");
    TCase *cases = pmns_test_case(suite, "over mpz");
    tcase_add_checked_fixture(cases, NULL, tear_down);
    tcase_add_loop_test(cases, results_match_in_either_order_of_the_primes, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, wrong_coefficients_are_declined, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, a_wrong_modulus_is_declined, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, even_and_repeated_factors_are_declined, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, wrong_exponents_give_no_result, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, a_composite_factor_gives_no_result, 0, PMNS_COUNT(shapes));
    tcase_add_loop_test(cases, injected_faults_give_no_result, 0, PMNS_COUNT(shapes));
    tcase_add_test(cases, the_engine_may_decline_at_any_point);
    tcase_add_test(cases, keys_out_of_range_are_not_opened);
    return suite;
}
