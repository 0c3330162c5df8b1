/* The quad kernel and the inversion, against GMP. */
#include "kernels/curves/invert.h"
#include "kernels/curves/notation.h"
#include "kernels/curves/work.h"
#include "tests/curves/checked.h"
#include "tests/curves/model.h"
#include "tests/support/harness.h"
#include "tests/support/numbers.h"

enum { LEFT, RIGHT, RESULT };

static const pmns_formula product = FORMULA(PRODUCT(RESULT, PLAIN(LEFT), PLAIN(RIGHT)));

/* What a slot stands for, times 2^64, by the certificate's powers of gamma. */
static void value_of(mpz_t r, const pmns_work *work, int index, int slot)
{
    const pmns_quad_params *params = pmns_quad_params_of(work->curve->field);
    const pmns_quad_coefficient *quad = pmns_work_quad(work, index);
    mpz_t power, coefficient;
    mpz_inits(power, coefficient, NULL);
    mpz_set_ui(r, 0);
    for (int i = 0; i < params->degree; i++) {
        mpz_import(power, PMNS_CURVE_MAX_LIMBS, -1, sizeof(pmns_limb), 0, 0, params->powers[i]);
        mpz_set_d(coefficient, quad[i][slot]);
        mpz_addmul(r, power, coefficient);
    }
    mpz_clears(power, coefficient, NULL);
}

/* Coefficients at weight times their bound, or just below so that the low bits vary.  Patterns 0
 * and 1 give the signs that drive column `column` to its extreme; later ones are random. */
static void fill_at_bounds(pmns_work *work, model_curve *model, const unsigned weights[2],
                           int column, int pattern)
{
    const pmns_quad_params *params = pmns_quad_params_of(work->curve->field);
    for (int side = LEFT; side <= RIGHT; side++) {
        pmns_quad_coefficient *quad = pmns_work_quad(work, side);
        for (int i = 0; i < params->degree; i++) {
            for (int slot = 0; slot < PMNS_SLOTS; slot++) {
                bool opposed = side == LEFT && (pattern == 1) != (params->wrap < 0 && i > column);
                bool negative = pattern < 2 ? opposed : gmp_urandomb_ui(model->random, 1);
                double size = weights[side] * params->bounds[i] -
                              (double)gmp_urandomb_ui(model->random, 9 * slot);
                quad[i][slot] = negative ? -size : size;
            }
        }
    }
}

static void assert_product(pmns_work *work, const model_curve *model)
{
    mpz_t left, right, result;
    mpz_inits(left, right, result, NULL);
    pmns_work_run(work, &product, 0);
    for (int slot = 0; slot < PMNS_SLOTS; slot++) {
        checked_assert_weight(work->curve->field, pmns_work_quad(work, RESULT), slot, 1);
        value_of(left, work, LEFT, slot);
        value_of(right, work, RIGHT, slot);
        value_of(result, work, RESULT, slot);
        mpz_mul(left, left, right);
        mpz_mul_2exp(result, result, PMNS_LIMB_BITS);
        if (!mpz_congruent_p(left, result, model->p))
            ck_abort_msg("%s: slot %d has a wrong product", work->curve->name, slot);
    }
    mpz_clears(left, right, result, NULL);
}

START_TEST(products_are_exact_at_the_certified_bounds)
{
    model_curve model;
    model_curve_init(&model, _i);
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        pmns_work work;
        ck_assert(pmns_work_open(&work, pmns_curve_at(_i, isa), 0));
        const pmns_quad_params *params = pmns_quad_params_of(work.curve->field);
        for (unsigned left = 1; left <= params->weight; left++) {
            for (int round = 0; params->weight % left == 0 && round < 40 * params->degree;
                 round++) {
                fill_at_bounds(&work, &model, (unsigned[]){left, params->weight / left},
                               round % params->degree, round / params->degree);
                assert_product(&work, &model);
            }
        }
        pmns_work_close(&work);
    }
    model_curve_clear(&model);
}
END_TEST

START_TEST(conversions_keep_the_value)
{
    model_curve model;
    mpz_t x, value;
    model_curve_init(&model, _i);
    mpz_inits(x, value, NULL);
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        checked_curve checked;
        pmns_work work;
        ck_assert(pmns_work_open(&work, checked_curve_init(&checked, pmns_curve_at(_i, isa)), 0));
        for (int round = 0; round < 200; round++) {
            static const pmns_residue zero;
            const pmns_limb *residues[PMNS_SLOTS] = {zero, zero, zero, zero};
            int slot = round % PMNS_SLOTS;
            mpz_set_si(x, round - 4);
            if (round > 8)
                mpz_rrandomb(x, model.random, work.curve->p.bits);
            mpz_mod(x, x, model.p);
            model_limbs in = model_export(x), out;
            residues[slot] = in.limbs;
            checked.ops.load(&checked.field, pmns_work_quad(&work, LEFT), residues);
            pmns_work_store(&work, out.limbs, LEFT, slot);
            ck_assert(test_limbs_equal(out.limbs, work.curve->size, x));

            unsigned weight = pmns_quad_params_of(&checked.field)->weight;
            fill_at_bounds(&work, &model, (unsigned[]){weight, 1}, 0, round / PMNS_SLOTS);
            pmns_work_store(&work, out.limbs, LEFT, slot);
            value_of(value, &work, LEFT, slot);
            mpz_import(x, work.curve->size, -1, sizeof(pmns_limb), 0, 0, out.limbs);
            ck_assert(mpz_cmp(x, model.p) < 0);
            mpz_mul_2exp(x, x, PMNS_LIMB_BITS);
            ck_assert(mpz_congruent_p(x, value, model.p));
        }
        pmns_work_close(&work);
    }
    mpz_clears(x, value, NULL);
    model_curve_clear(&model);
}
END_TEST

static bool is_inverse(const pmns_limb *inverse, const mpz_t x, const mpz_t modulus)
{
    mpz_t expected;
    mpz_init(expected);
    if (!mpz_invert(expected, x, modulus))
        mpz_set_ui(expected, 0);
    mpz_mul_2exp(expected, expected, mpz_size(modulus) * PMNS_LIMB_BITS);
    mpz_mod(expected, expected, modulus);
    bool equal = test_limbs_equal(inverse, mpz_size(modulus), expected);
    mpz_clear(expected);
    return equal;
}

/* Small numbers, powers of two, their negatives, long runs of equal bits, and random numbers. */
START_TEST(inversion_matches_gmp)
{
    const pmns_group *group = pmns_curve_at(_i, PMNS_ISA_PORTABLE)->group;
    model_curve model;
    mpz_t x, y;
    model_curve_init(&model, _i);
    mpz_inits(x, y, NULL);
    for (size_t round = 0; round < 5 * group->p.bits; round++) {
        size_t family = round / group->p.bits, position = round % group->p.bits;
        mpz_set_ui(x, family == 0 ? position : 0);
        if (family == 1)
            mpz_setbit(x, position);
        else if (family == 2)
            mpz_rrandomb(x, model.random, group->p.bits);
        else if (family > 2)
            mpz_urandomm(x, model.random, model.p);
        mpz_neg(y, x);
        mpz_mod(x, x, model.p);
        mpz_mod(y, y, model.order);

        model_limbs first = model_export(x), second = model_export(y), alone = second;
        pmns_invert_both(&group->p, first.limbs, &group->order, second.limbs);
        pmns_invert(&group->order, alone.limbs);
        ck_assert(is_inverse(first.limbs, x, model.p) && is_inverse(second.limbs, y, model.order) &&
                  is_inverse(alone.limbs, y, model.order));
    }
    mpz_clears(x, y, NULL);
    model_curve_clear(&model);
}
END_TEST

/* Every coefficient of every register at its weight times its bound, or just below. */
static void fill_registers_at_bounds(pmns_work *work, const pmns_weights *weights,
                                     model_curve *model, bool same_sign)
{
    const pmns_quad_params *params = pmns_quad_params_of(work->curve->field);
    for (int index = 0; index < PMNS_REGISTERS; index++) {
        pmns_quad_coefficient *quad = pmns_work_quad(work, index);
        for (int slot = 0; slot < PMNS_SLOTS; slot++) {
            bool negative = gmp_urandomb_ui(model->random, 1);
            for (int i = 0; i < params->degree; i++) {
                double size = weights->of[index][slot] * params->bounds[i] -
                              (double)gmp_urandomb_ui(model->random, 20);
                negative = same_sign ? negative : gmp_urandomb_ui(model->random, 1);
                quad[i][slot] = negative ? -size : size;
            }
        }
    }
}

static void run_at_bounds(pmns_work *work, const checked_curve *checked, model_curve *model,
                          const pmns_formula *const *formulas)
{
    for (; *formulas != NULL; formulas++) {
        for (unsigned round = 0; round < 2U << PMNS_SLOTS; round++) {
            pmns_mask choices[PMNS_SLOTS];
            for (int slot = 0; slot < PMNS_SLOTS; slot++)
                choices[slot] = pmns_ct_from_bit(round >> slot & 1);
            fill_registers_at_bounds(work, &checked->weights, model, round >> PMNS_SLOTS);
            pmns_work_run_each(work, *formulas, choices);
        }
    }
}

/* The checked field makes the assertions. */
START_TEST(compiled_formulas_match_their_steps_at_the_bounds)
{
    model_curve model;
    model_curve_init(&model, _i);
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        checked_curve checked;
        pmns_work work;
        ck_assert(pmns_work_open(&work, checked_curve_init(&checked, pmns_curve_at(_i, isa)), 0));
        run_at_bounds(&work, &checked, &model, pmns_common_formulas);
        if (work.curve->group->has_endomorphism)
            run_at_bounds(&work, &checked, &model, pmns_split_formulas);
        pmns_work_close(&work);
    }
    model_curve_clear(&model);
}
END_TEST

/* docs/curves.md gives these, and the generator assumes the first. */
START_TEST(formulas_need_the_documented_weights)
{
    ck_assert_int_eq((int)pmns_formula_weights(false).needed, 9);
    ck_assert_int_eq((int)pmns_formula_weights(true).needed, 484);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("curve fields");
    TCase *tests = pmns_test_case(suite, "fields");
    int curves = (int)model_curve_count();
    tcase_add_loop_test(tests, products_are_exact_at_the_certified_bounds, 0, curves);
    tcase_add_loop_test(tests, compiled_formulas_match_their_steps_at_the_bounds, 0, curves);
    tcase_add_loop_test(tests, conversions_keep_the_value, 0, curves);
    tcase_add_loop_test(tests, inversion_matches_gmp, 0, curves);
    tcase_add_test(tests, formulas_need_the_documented_weights);
    return suite;
}
