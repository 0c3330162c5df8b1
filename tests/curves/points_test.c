/* Multiples of the generator and of other points, against the model. */
#include <pthread.h>
#include <xmmintrin.h>

#include "kernels/curves/comb.h"
#include "kernels/curves/multiply.h"
#include "tests/curves/fixture.h"
#include "tests/support/numbers.h"

static model_curve *const model = &fixture.model;

static void assert_point(const pmns_curve *curve, const pmns_point *found,
                         const model_point *expected)
{
    ck_assert_msg(test_limbs_equal(found->x, curve->size, expected->x) &&
                      test_limbs_equal(found->y, curve->size, expected->y),
                  "%s, back end %td: a wrong point", curve->name,
                  (const checked_curve *)curve->field - fixture.checked);
}

static void assert_base_multiple(const mpz_t k)
{
    model_multiply(model, &fixture.other, k, &model->generator);
    for (const pmns_curve *const *curve = fixture.curves; *curve != NULL; curve++) {
        pmns_point found;
        ck_assert_int_eq(pmns_curve_multiply_base(*curve, &found, model_export(k).limbs),
                         fixture.other.infinite ? PMNS_CURVE_REJECTED : PMNS_CURVE_OK);
        if (!fixture.other.infinite)
            assert_point(*curve, &found, &fixture.other);
    }
}

/* Through ECDH, and as verification does it, which also yields y. */
static void assert_multiple(const mpz_t k, const model_point *point)
{
    pmns_point peer = model_export_point(point), found;
    model_multiply(model, &fixture.other, k, point);
    mpz_mod(fixture.value, k, model->order);
    for (const pmns_curve *const *curve = fixture.curves; *curve != NULL; curve++) {
        ck_assert_int_eq(pmns_ecdh(*curve, found.x, model_export(k).limbs, &peer),
                         fixture.other.infinite ? PMNS_CURVE_REJECTED : PMNS_CURVE_OK);
        if (fixture.other.infinite)
            continue;
        ck_assert(test_limbs_equal(found.x, (*curve)->size, fixture.other.x));

        pmns_work work;
        ck_assert(pmns_multiply_open(&work, *curve));
        pmns_multiply_vartime(&work, model_export(fixture.value).limbs, &peer);
        pmns_work_move(&work, PMNS_TOTAL, PMNS_OTHER);
        pmns_work_store_total(&work, &found);
        pmns_work_close(&work);
        assert_point(*curve, &found, &fixture.other);
    }
}

static void choose_point(void)
{
    mpz_urandomm(fixture.key, model->random, model->order);
    model_multiply(model, &fixture.point, fixture.key, &model->generator);
}

static void assert_both_multiples(const mpz_t k)
{
    assert_base_multiple(k);
    assert_multiple(k, &fixture.point);
}

START_TEST(random_scalars)
{
    fixture_open(_i);
    for (int round = 0; round < 6; round++) {
        choose_point();
        (round % 2 ? mpz_rrandomb : mpz_urandomb)(fixture.k, model->random,
                                                  fixture.curves[0]->size * PMNS_LIMB_BITS);
        assert_both_multiples(fixture.k);
    }
}
END_TEST

/* Near 0, n/2 and n, and where the ladder's padding changes from 2n to n. */
START_TEST(scalars_at_the_edges)
{
    fixture_open(_i);
    choose_point();
    for (int edge = 0; edge < 4; edge++) {
        for (unsigned offset = 0; offset < 6; offset++) {
            mpz_mul_ui(fixture.k, model->order, edge);
            mpz_fdiv_q_2exp(fixture.k, fixture.k, 1);
            if (edge == 3) {
                mpz_ui_pow_ui(fixture.k, 2, mpz_sizeinbase(model->order, 2));
                mpz_sub(fixture.k, fixture.k, model->order);
            }
            mpz_add_ui(fixture.k, fixture.k, offset);
            mpz_sub_ui(fixture.k, fixture.k, edge == 0 ? 0 : 3);
            assert_both_multiples(fixture.k);
        }
    }
}
END_TEST

/* With L = n mod 2^m, the scalar n - 2L is the sum of -L and n - L.  If the slots meet at bit m,
 * the comb adds those two, which are the same point. */
START_TEST(scalars_whose_slots_are_equal)
{
    fixture_open(_i);
    const pmns_group *group = fixture.curves[0]->group;
    for (int slot = 1; slot < PMNS_SLOTS; slot++) {
        mpz_fdiv_r_2exp(fixture.value, model->order, slot * group->rows * group->window);
        mpz_mul_2exp(fixture.k, fixture.value, 1);
        assert_base_multiple(fixture.k);
        mpz_sub(fixture.k, model->order, fixture.k);
        assert_base_multiple(fixture.k);
    }
}
END_TEST

/* Zero is among them on the NIST curves from P-256 up, and the ladder cannot take that. */
START_TEST(points_with_extreme_abscissas)
{
    fixture_open(_i);
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int x = direction < 0 ? -1 : 0;; x += direction) {
            mpz_set_si(fixture.key, x);
            mpz_mod(fixture.key, fixture.key, model->p);
            if (model_lift(model, &fixture.point, fixture.key))
                break;
        }
        for (unsigned round = 0; round < 5; round++) {
            mpz_set_ui(fixture.k, round);
            if (round == 0 || round > 2)
                mpz_urandomm(fixture.k, model->random, model->order);
            assert_multiple(fixture.k, &fixture.point);
        }
    }
}
END_TEST

static void assert_refused(const model_point *point)
{
    const pmns_curve *curve = fixture.curves[0];
    pmns_point peer = model_export_point(point);
    pmns_vault vault = {};
    ck_assert(!pmns_curve_contains(curve, &peer));
    ck_assert_int_eq(pmns_ecdh(curve, (pmns_residue){}, (pmns_residue){5}, &peer),
                     PMNS_CURVE_REJECTED);
    ck_assert_int_eq(pmns_key_table_prepare(pmns_key_table_new(&vault, curve, &peer)),
                     PMNS_DECLINED);
    pmns_vault_clear(&vault);
}

START_TEST(points_off_the_curve_are_refused)
{
    fixture_open(_i);
    assert_refused(&fixture.point); /* (0, 0) */
    while (!model_lift(model, &fixture.point, fixture.key))
        mpz_add_ui(fixture.key, fixture.key, 1);
    pmns_point genuine = model_export_point(&fixture.point);
    ck_assert(pmns_curve_contains(fixture.curves[0], &genuine));

    mpz_add(fixture.point.x, fixture.point.x, model->p); /* congruent, and still fits */
    assert_refused(&fixture.point);
    choose_point();
    mpz_combit(fixture.point.y, 0);
    assert_refused(&fixture.point);
}
END_TEST

START_TEST(the_hosts_rounding_mode_is_ignored_and_kept)
{
    fixture_open(_i);
    choose_point();
    unsigned usual = _mm_getcsr(), hostile = (usual | _MM_ROUND_TOWARD_ZERO) & ~_MM_EXCEPT_MASK;
    _mm_setcsr(hostile);
    assert_both_multiples(fixture.key);
    ck_assert_uint_eq(_mm_getcsr(), hostile);
    _mm_setcsr(usual);
}
END_TEST

START_TEST(curves_are_found_by_name)
{
    fixture_open(_i);
    for (pmns_isa isa = 0; isa < PMNS_ISA_COUNT; isa++) {
        const pmns_curve *curve = pmns_curve_at(_i, isa);
        ck_assert_ptr_eq(pmns_curve_find(curve->name, isa), curve);
        ck_assert(test_limbs_equal(curve->p.limbs, curve->size, model->p));
        ck_assert(test_limbs_equal(curve->order.limbs, curve->size, model->order));
        ck_assert_uint_eq(curve->order.bits, mpz_sizeinbase(model->order, 2));
    }
    ck_assert_ptr_null(pmns_curve_find("sect163k1", PMNS_ISA_PORTABLE));
    ck_assert_ptr_null(pmns_curve_at(model_curve_count(), PMNS_ISA_PORTABLE));
}
END_TEST

/* pmns_wipe_traces() covers 8 KiB, and the frames above a multiplication take less than one. */
#define WIPED_STACK 7168
#define PAINT 0xa5

static alignas(4096) unsigned char thread_stack[1 << 18];

/* These are the deepest steps on secrets, and no wipe then hides how deep that is. */
static void *multiply(void *curve)
{
    pmns_work work;
    if (!pmns_work_open(&work, curve, 0))
        return NULL;
    pmns_work_run(&work, &pmns_formula_ladder_step, 0);
    pmns_work_run(&work, &pmns_formula_split_add, 0);
    pmns_work_run(&work, &pmns_formula_split_double, 0);
    pmns_comb_multiply(&work, (pmns_residue){7});
    pmns_work_store_total(&work, &(pmns_point){});
    pmns_work_close(&work);
    return __builtin_frame_address(0);
}

START_TEST(operations_stay_within_the_stack_that_is_wiped)
{
    fixture_open(_i);
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        void *curve = (void *)pmns_curve_at(_i, isa), *top;
        pthread_attr_t attributes;
        pthread_t thread;
        multiply(curve); /* the dynamic linker's first look-ups go deep */
        memset(thread_stack, PAINT, sizeof thread_stack);
        pthread_attr_init(&attributes);
        pthread_attr_setstack(&attributes, thread_stack, sizeof thread_stack);
        ck_assert_int_eq(pthread_create(&thread, &attributes, multiply, curve), 0);
        pthread_join(thread, &top);
        pthread_attr_destroy(&attributes);

        ck_assert_ptr_nonnull(top);
        const unsigned char *deepest = thread_stack;
        while (*deepest == PAINT)
            deepest++;
        ck_assert_int_le((unsigned char *)top - deepest, WIPED_STACK);
    }
}
END_TEST

/* Sanitizers and unoptimised builds make every frame larger. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) &&    \
    !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
#define FRAMES_ARE_AS_SHIPPED true
#else
#define FRAMES_ARE_AS_SHIPPED false
#endif

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("curve points");
    TCase *tests = fixture_case(suite, "points");
    fixture_add_test(tests, random_scalars);
    fixture_add_test(tests, scalars_at_the_edges);
    fixture_add_test(tests, scalars_whose_slots_are_equal);
    fixture_add_test(tests, points_with_extreme_abscissas);
    fixture_add_test(tests, points_off_the_curve_are_refused);
    fixture_add_test(tests, the_hosts_rounding_mode_is_ignored_and_kept);
    fixture_add_test(tests, curves_are_found_by_name);
    if (FRAMES_ARE_AS_SHIPPED)
        fixture_add_test(tests, operations_stay_within_the_stack_that_is_wiped);
    return suite;
}
