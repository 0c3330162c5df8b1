/* Every built-in curve on every kernel that can serve its field, against the curve's own kernel. */
#include "kernels/curves/on_engine.h"
#include "paramgen/spectral_engine.h"
#include "tests/kernels/kernels.h"
#include "tests/support/harness.h"

static void random_scalar(pmns_limb *k, gmp_randstate_t random, const pmns_curve *curve)
{
    mpz_t x;
    mpz_init(x);
    mpz_urandomb(x, random, curve->order.bits - 1);
    memset(k, 0, PMNS_CURVE_MAX_LIMBS * sizeof *k);
    mpz_export(k, NULL, -1, sizeof *k, 0, 0, x);
    mpz_clear(x);
}

static void compare(const pmns_curve *moved, const pmns_curve *builtin, gmp_randstate_t random)
{
    const pmns_curve *curves[] = {builtin, moved};
    const pmns_digest digest = {(const unsigned char *)"a digest of any length", 22};
    pmns_limb key[PMNS_CURVE_MAX_LIMBS], nonce[PMNS_CURVE_MAX_LIMBS];
    struct {
        pmns_point public_key;
        pmns_limb shared[PMNS_CURVE_MAX_LIMBS];
        pmns_signature signature;
    } results[2] = {};
    random_scalar(key, random, builtin);
    random_scalar(nonce, random, builtin);

    for (size_t i = 0; i < 2; i++) {
        const pmns_curve *curve = curves[i];
        pmns_point *point = &results[i].public_key;
        ck_assert_int_eq(pmns_curve_multiply_base(curve, point, key), PMNS_CURVE_OK);
        ck_assert_int_eq(pmns_ecdh(curve, results[i].shared, nonce, point), PMNS_CURVE_OK);
        ck_assert_int_eq(pmns_ecdsa_sign(curve, &results[i].signature, key, digest,
                                         (pmns_number){nonce, curve->order.bits}),
                         PMNS_CURVE_OK);
    }
    ck_assert_mem_eq(&results[1], &results[0], sizeof *results);

    pmns_signature *signature = &results[1].signature;
    for (int round = 0; round < 2; round++, signature->s[0] ^= 1)
        ck_assert_int_eq(
            pmns_ecdsa_verify_vartime(moved, &results[1].public_key, digest, signature),
            round == 0 ? PMNS_CURVE_OK : PMNS_CURVE_REJECTED);
}

START_TEST(a_kernel_serves_the_curves)
{
    const pmns_engine *engine = test_kernels[_i].engine;
    gmp_randstate_t random;
    test_seed(random, _i);
    const pmns_curve *builtin;
    for (size_t i = 0; (builtin = pmns_curve_at(i, pmns_cpu_isa())) != NULL; i++) {
        pmns_vault vault = {};
        const pmns_curve *moved = pmns_curve_on_engine(&vault, builtin, engine, pmns_cpu_isa());
        bool has_special_form =
            strcmp(builtin->name, "secp224r1") == 0 || strcmp(builtin->name, "prime256v1") == 0;
        ck_assert_msg(moved != NULL || (engine->public_moduli_only && !has_special_form),
                      "%s declines %s", engine->name, builtin->name);
        if (moved != NULL) {
            ck_assert_str_eq(moved->kernel, engine->name);
            compare(moved, builtin, random);
        }
        pmns_vault_clear(&vault);
    }
    gmp_randclear(random);
}
END_TEST

/* Point formulas have no way to report a tripped monitor. */
START_TEST(a_ring_that_can_fail_is_refused)
{
    pmns_vault vault = {};
    const pmns_curve *builtin = pmns_curve_find("brainpoolP512r1", pmns_cpu_isa());
    ck_assert_ptr_null(
        pmns_curve_on_engine(&vault, builtin, &pmns_spectral_engine, pmns_cpu_isa()));
    pmns_vault_clear(&vault);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("curves on other kernels");
    TCase *test_case = pmns_test_case(suite, "against quad");
    tcase_add_loop_test(test_case, a_kernel_serves_the_curves, 0, (int)test_kernel_count);
    tcase_add_test(test_case, a_ring_that_can_fail_is_refused);
    return suite;
}
