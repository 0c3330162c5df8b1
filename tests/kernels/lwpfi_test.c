/* What only the lwpfi kernel has: forms to recognise, and divisions by t. */
#include "certs/lwpfi.h"
#include "kernels/lwpfi/divide.h"
#include "kernels/rsa/crt.h"
#include "paramgen/lwpfi/recognise.h"
#include "paramgen/lwpfi_engine.h"
#include "tests/integer/rsa_key.h"
#include "tests/kernels/kernels.h"
#include "tests/support/harness.h"

static pmns_vault vault;
static gmp_randstate_t randomness;
static mpz_t p, t, x, expected;

static void set_up(void)
{
    test_seed(randomness, 7);
    mpz_inits(p, t, x, expected, NULL);
}

static void tear_down(void)
{
    mpz_clears(p, t, x, expected, NULL);
    gmp_randclear(randomness);
    pmns_vault_clear(&vault);
}

static pmns_number number_of(const mpz_t value)
{
    return test_number(&vault, value, mpz_sizeinbase(value, 2));
}

/* NULL if the engine declines p. */
static void *prepared(void)
{
    const pmns_modulus *modulus = test_modulus(&vault, p);
    void *state = pmns_lwpfi_engine.open(&vault, &modulus, 1, pmns_cpu_isa());
    ck_assert_ptr_nonnull(state);
    pmns_progress progress;
    while ((progress = pmns_lwpfi_engine.prepare(state)) == PMNS_WORKING)
        continue;
    return progress == PMNS_READY ? state : NULL;
}

static void expect_power(const void *state)
{
    ck_assert_ptr_nonnull(state);
    mpz_urandomm(x, randomness, p);
    mpz_powm_ui(expected, x, 0xfedcba987, p);
    pmns_power job = {
        test_limbs(&vault, p, mpz_sizeinbase(p, 2)), number_of(x), {&(pmns_limb){0xfedcba987}, 36}};
    ck_assert(pmns_lwpfi_engine.power(state, &job, PMNS_SECRET_EXPONENTS));
    ck_assert(test_limbs_equal(job.result, mpz_size(p), expected));
}

/* Each shape of t: random, a power of two, and just below and above one. */
static void draw_t(size_t bits, unsigned shape)
{
    mpz_ui_pow_ui(t, 2, bits);
    if (shape % 5 == 0)
        mpz_rrandomb(t, randomness, bits);
    else if (shape % 5 == 1)
        mpz_urandomm(t, randomness, t), mpz_setbit(t, bits - 1);
    else if (shape % 5 == 2)
        mpz_sub_ui(t, t, 1 + gmp_urandomb_ui(randomness, 1 + shape % 64));
    else if (shape % 5 == 3)
        mpz_add_ui(t, t, 2);
}

START_TEST(every_form_is_recognised_and_served)
{
    size_t degree = _i;
    for (unsigned code = 0; code < 81; code++) {
        int f[PMNS_LWPFI_MAX_DEGREE] = {};
        for (unsigned i = 0, rest = code; i < degree; i++, rest /= 3)
            f[i] = (int)((degree <= 4 ? rest : gmp_urandomm_ui(randomness, 3)) % 3) - 1;
        draw_t(degree == 2 ? 65 + code : degree == 3 ? 50 + code : 34 + code, code);
        test_lwpfi_value(p, t, f, degree);

        pmns_lwpfi_form form;
        ck_assert(pmns_lwpfi_recognise_vartime(&form, number_of(p), degree));
        test_lwpfi_value(x, mpz_roinit_n((mpz_t){}, form.t, PMNS_LWPFI_T_LIMBS), form.f, degree);
        ck_assert(mpz_cmp(x, p) == 0);
        if (mpz_odd_p(p))
            expect_power(prepared());
    }
}

START_TEST(the_largest_forms_are_served)
{
    mpz_rrandomb(t, randomness, PMNS_LWPFI_MAX_BITS / _i);
    mpz_clrbit(t, 0);
    test_lwpfi_value(p, t, (const int[PMNS_LWPFI_MAX_DEGREE]){1, 1, -1}, _i);
    expect_power(prepared());
}

START_TEST(other_moduli_are_declined)
{
    test_random_prime(p, randomness, 512);
    ck_assert_ptr_null(prepared());

    /* P-384 is a polynomial in 2^32, but of degree 12. */
    mpz_ui_pow_ui(t, 2, 32);
    test_lwpfi_value(p, t, (const int[12]){1, -1, 0, 1, 1}, 12);
    ck_assert(mpz_probab_prime_p(p, 5));
    ck_assert_ptr_null(prepared());

    mpz_rrandomb(t, randomness, 200);
    mpz_clrbit(t, 0);
    test_lwpfi_value(p, t, (const int[]){-1, 0}, 2);
    mpz_add_ui(p, p, 2);
    ck_assert_ptr_null(prepared());
}

START_TEST(the_checker_refuses_a_false_form)
{
    pmns_lwpfi_form form = {8, {1, 0, 0, -1, 0, 0, -1, 1}, {UINT64_C(1) << 32}};
    test_lwpfi_nist(p, randomness, 256);
    ck_assert(pmns_lwpfi_admits_vartime(&form, number_of(p)));
    form.f[1] = 1;
    ck_assert(!pmns_lwpfi_admits_vartime(&form, number_of(p)));

    for (int too_small = 0; too_small < 2; too_small++) {
        form.t[0] = (1 << (3 * 8 + 4)) - too_small;
        mpz_set_ui(t, form.t[0]);
        test_lwpfi_value(p, t, form.f, 8);
        ck_assert(pmns_lwpfi_admits_vartime(&form, number_of(p)) == !too_small);
    }
}

START_TEST(no_rsa_prime_is_examined)
{
    test_rsa_key key;
    test_rsa_key_init(&key, randomness, (const size_t[PMNS_MAX_MODULI]){256, 256}, "10001");
    pmns_rsa_key exported = test_rsa_key_export(&vault, &key);
    ck_assert(pmns_lwpfi_engine.covers(256));
    ck_assert_ptr_null(pmns_crt_open(&vault, &exported, &pmns_lwpfi_engine, pmns_cpu_isa()));
    test_rsa_key_clear(&key);
}

#define MARGIN 8

static pmns_limb *twos_complement(const mpz_t value, size_t size)
{
    mpz_t wrapped;
    mpz_init(wrapped);
    mpz_fdiv_r_2exp(wrapped, value, size * PMNS_LIMB_BITS);
    pmns_limb *limbs = test_limbs(&vault, wrapped, size * PMNS_LIMB_BITS);
    mpz_clear(wrapped);
    return limbs;
}

/* Divides expected * t + remainder + MARGIN. */
static void expect_division(const pmns_divisor *divisor, const pmns_range *range,
                            const mpz_t remainder, pmns_limb *scratch)
{
    mpz_add_ui(x, remainder, MARGIN);
    mpz_addmul(x, expected, t);
    pmns_limb *limbs = twos_complement(x, range->size), *quotient = twos_complement(x, range->size);
    pmns_divide(divisor, range, quotient, limbs, scratch);
    ck_assert(test_limbs_equal(limbs, divisor->size, remainder));
    ck_assert_mem_eq(quotient, twos_complement(expected, range->size), range->size * sizeof *limbs);
}

/* An estimate errs most at the greatest quotient, and shows it at the least or greatest remainder.
 */
START_TEST(division_is_exact_at_the_ends_of_its_range)
{
    mpz_t remainder;
    mpz_init(remainder);
    size_t by_crandall = 0;
    for (unsigned shape = 0; shape < 320; shape++) {
        draw_t(30 + shape * 7 % 173, shape);
        if (mpz_sgn(t) <= 0 || mpz_sizeinbase(t, 2) < 28)
            continue;
        pmns_divisor divisor;
        pmns_divisor_init(&divisor, twos_complement(t, PMNS_LWPFI_T_LIMBS));
        size_t reach = _i == 0   ? 3
                       : _i == 1 ? divisor.k + 8
                                 : divisor.crandall_reach + 3 * (_i - 2);
        pmns_range range = pmns_range_plan(&divisor, reach);
        pmns_limb *scratch = pmns_vault_alloc(&vault, PMNS_DIVIDE_SCRATCH(range) * sizeof *scratch);
        pmns_range_fill(&range, &divisor, MARGIN, twos_complement(t, 2 * range.size), scratch);
        by_crandall += reach > 0 && reach <= divisor.crandall_reach;

        for (unsigned round = 0; reach > 0 && round < 12; round++) {
            mpz_ui_pow_ui(expected, 2, reach);
            mpz_sub_ui(expected, expected, 1);
            if (round >= 6)
                mpz_rrandomb(expected, randomness, reach);
            mpz_mul_si(expected, expected, (int)(round % 3) - 1);
            mpz_sub_ui(remainder, t, 1);
            mpz_mul_ui(remainder, remainder, round % 2);
            expect_division(&divisor, &range, remainder, scratch);
        }
        pmns_vault_clear(&vault);
    }
    ck_assert(_i == 3 ? by_crandall == 0 : by_crandall > 50);
    mpz_clear(remainder);
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("lwpfi");
    TCase *all = pmns_test_case(suite, "forms and divisions");
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_add_loop_test(all, every_form_is_recognised_and_served, 2, PMNS_LWPFI_MAX_DEGREE + 1);
    tcase_add_loop_test(all, the_largest_forms_are_served, 2, PMNS_LWPFI_MAX_DEGREE + 1);
    tcase_add_test(all, other_moduli_are_declined);
    tcase_add_test(all, the_checker_refuses_a_false_form);
    tcase_add_test(all, no_rsa_prime_is_examined);
    tcase_add_loop_test(all, division_is_exact_at_the_ends_of_its_range, 0, 4);
    return suite;
}
