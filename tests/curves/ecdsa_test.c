/* Signing, and verifying with and without a table, against the model. */
#include "kernels/curves/comb.h"
#include "kernels/curves/key_table.h"
#include "tests/curves/fixture.h"

static model_curve *const model = &fixture.model;

static unsigned char digest_bytes[80];

/* The public key under test, and its table on each back end. */
static pmns_point public_key;
static pmns_vault vault;
static pmns_key_table *tables[PMNS_ISA_COUNT];

static void use_public_key(const model_point *point)
{
    public_key = model_export_point(point);
    pmns_vault_clear(&vault);
    for (int isa = 0; fixture.curves[isa] != NULL; isa++) {
        pmns_progress progress;
        tables[isa] = pmns_key_table_new(&vault, fixture.curves[isa], &public_key);
        while ((progress = pmns_key_table_prepare(tables[isa])) == PMNS_WORKING)
            continue;
        ck_assert_int_eq(progress, PMNS_READY);
    }
}

static void use_private_key(void)
{
    model_multiply(model, &fixture.point, fixture.key, &model->generator);
    use_public_key(&fixture.point);
}

static void assert_verdict(pmns_digest digest, pmns_signature signature, pmns_curve_status expected)
{
    for (int isa = 0; fixture.curves[isa] != NULL; isa++) {
        ck_assert_int_eq(
            pmns_ecdsa_verify_vartime(fixture.curves[isa], &public_key, digest, &signature),
            expected);
        ck_assert_int_eq(pmns_ecdsa_verify_warm_vartime(tables[isa], digest, &signature), expected);
    }
}

static pmns_digest random_digest(size_t length)
{
    for (size_t i = 0; i < length; i++)
        digest_bytes[i] = (unsigned char)gmp_urandomb_ui(model->random, 8);
    return (pmns_digest){digest_bytes, length};
}

/* The digest that stands for x modulo the order.  Overwrites x. */
static pmns_digest digest_of(mpz_t x)
{
    size_t bits = mpz_sizeinbase(model->order, 2), length = (bits + 7) / 8;
    mpz_mod(x, x, model->order);
    mpz_mul_2exp(x, x, 8 * length - bits);
    memset(digest_bytes, 0, length);
    mpz_export(digest_bytes + length - (mpz_sizeinbase(x, 2) + 7) / 8, NULL, 1, 1, 0, 0, x);
    return (pmns_digest){digest_bytes, length};
}

static pmns_curve_status sign(const pmns_curve *curve, pmns_signature *signature,
                              pmns_digest digest)
{
    model_limbs seed = model_export(fixture.k);
    size_t bits = (curve->size + PMNS_CURVE_SEED_EXTRA_LIMBS) * PMNS_LIMB_BITS;
    *signature = (pmns_signature){};
    return pmns_ecdsa_sign(curve, signature, model_export(fixture.key).limbs, digest,
                           (pmns_number){seed.limbs, bits});
}

START_TEST(signatures_match_the_model_and_verify)
{
    static const size_t lengths[] = {0, 1, 20, 28, 32, 48, 64, 65, 66, 80};
    fixture_open(_i);
    mpz_urandomm(fixture.key, model->random, model->order);
    use_private_key();
    for (size_t round = 0; round < PMNS_COUNT(lengths); round++) {
        pmns_digest digest = random_digest(lengths[round]);
        if (digest.length == sizeof digest_bytes) /* above the order */
            memset(digest_bytes, 0xff, sizeof digest_bytes);
        mpz_urandomb(fixture.k, model->random,
                     (fixture.curves[0]->size + PMNS_CURVE_SEED_EXTRA_LIMBS) * PMNS_LIMB_BITS);
        pmns_signature found, expected = model_sign(model, fixture.key, digest, fixture.k);
        for (const pmns_curve *const *curve = fixture.curves; *curve != NULL; curve++) {
            ck_assert_int_eq(sign(*curve, &found, digest), PMNS_CURVE_OK);
            ck_assert_mem_eq(&found, &expected, sizeof found);
        }
        assert_verdict(digest, expected, PMNS_CURVE_OK);
        (round % 2 ? expected.r : expected.s)[0] ^= 1;
        assert_verdict(digest, expected, PMNS_CURVE_REJECTED);
    }
}
END_TEST

START_TEST(a_zero_nonce_or_s_is_refused)
{
    fixture_open(_i);
    const pmns_curve *curve = fixture.curves[0];
    pmns_signature signature;
    mpz_urandomm(fixture.key, model->random, model->order);
    mpz_mul_ui(fixture.k, model->order, 3);
    ck_assert_int_eq(sign(curve, &signature, random_digest(32)), PMNS_CURVE_REJECTED);

    /* With the nonce 1, s = digest + key * x(G). */
    mpz_set_ui(fixture.k, 1);
    mpz_submul(fixture.value, fixture.key, model->generator.x);
    ck_assert_int_eq(sign(curve, &signature, digest_of(fixture.value)), PMNS_CURVE_REJECTED);
}
END_TEST

/* Forges the signature whose verification computes base G + key Q, and asserts the verdict. */
static void assert_combination(long base, long key)
{
    mpz_ptr r = fixture.k, s = fixture.value;
    mpz_set_si(s, base);
    mpz_set_si(r, key);
    mpz_addmul(s, r, fixture.key);
    mpz_mod(s, s, model->order);
    model_multiply(model, &fixture.other, s, &model->generator);
    mpz_mod(r, fixture.other.infinite ? model->generator.x : fixture.other.x, model->order);

    mpz_set_si(s, key);
    mpz_invert(s, s, model->order);
    mpz_mul(s, s, r);
    mpz_mod(s, s, model->order);
    pmns_signature signature = model_export_signature(r, s);
    mpz_mul_si(s, s, base);
    assert_verdict(digest_of(s), signature,
                   fixture.other.infinite ? PMNS_CURVE_INFINITY : PMNS_CURVE_OK);
}

static bool comb_gives_up(pmns_limb base, pmns_limb key)
{
    pmns_work work;
    pmns_residue z;
    ck_assert(pmns_work_open(&work, fixture.curves[0], 0));
    pmns_comb_multiply_two_vartime(&work, (pmns_residue){base}, (pmns_residue){key},
                                   tables[0]->comb);
    pmns_work_store(&work, z, PMNS_TOTAL, PMNS_SLOT_Z);
    pmns_work_close(&work);
    return mpn_zero_p(z, (mp_size_t)fixture.curves[0]->size);
}

/* With Q = G these add a point to itself, to its negative and to infinity, in the last addition. */
START_TEST(exceptional_sums_get_the_right_verdict)
{
    static const long pairs[][2] = {{0, 1},  {0, -2}, {1, 1},   {5, 5},  {5, -5},
                                    {-1, 1}, {1, 2},  {31, 33}, {-31, 1}};
    fixture_open(_i);
    mpz_set_ui(fixture.key, 1);
    use_private_key();
    for (size_t i = 0; i < PMNS_COUNT(pairs); i++)
        assert_combination(pairs[i][0], pairs[i][1]);

    /* Within a slot, only a key chosen for it collides.  The digits of 1 make the lowest slot
     * 1 - 2^span, and the first of them is 1 - 2^window, so Q is their ratio times G. */
    const pmns_group *group = fixture.curves[0]->group;
    mpz_set_ui(fixture.key, (1u << group->window) - 1);
    mpz_invert(fixture.key, fixture.key, model->order);
    mpz_ui_pow_ui(fixture.value, 2, group->rows * group->window);
    mpz_sub_ui(fixture.value, fixture.value, 1);
    mpz_mul(fixture.key, fixture.key, fixture.value);
    use_private_key();
    assert_combination(1, 1);
    ck_assert(comb_gives_up(1, 1));
}
END_TEST

/* With m = 2^span, the digits of 1 and 3 make slot 0 (1 - m) G + (3 - m) Q, and slot 1
 * m (1 - m)(G + Q).  Q is chosen to make those equal, and then opposite. */
START_TEST(neighbouring_slots_that_meet_get_the_right_verdict)
{
    fixture_open(_i);
    const pmns_group *group = fixture.curves[0]->group;
    mpz_t first, second;
    mpz_inits(first, second, NULL);
    for (long sign = 1; sign >= -1; sign -= 2) {
        mpz_ui_pow_ui(second, 2, group->rows * group->window);
        mpz_ui_sub(first, 1, second);
        mpz_mul(second, second, first);
        mpz_mul_si(second, second, sign);
        mpz_sub(second, second, first);
        mpz_ui_sub(fixture.key, 2, second);
        mpz_invert(fixture.key, fixture.key, model->order);
        mpz_mul(fixture.key, fixture.key, second);
        mpz_mod(fixture.key, fixture.key, model->order);
        use_private_key();
        assert_combination(1, 3);
        ck_assert(comb_gives_up(1, 3) == (sign == 1));
    }
    mpz_clears(first, second, NULL);
}
END_TEST

/* With a digest of zero and s = r, verification computes Q itself. */
START_TEST(r_is_compared_modulo_the_order_and_must_be_in_range)
{
    fixture_open(_i);
    mpz_ptr x = fixture.value, r = fixture.k;
    mpz_add_ui(x, model->order, 1);
    while (!model_lift(model, &fixture.point, x))
        mpz_add_ui(x, x, 1);
    use_public_key(&fixture.point);
    mpz_sub(r, x, model->order);

    pmns_digest zero = {};
    assert_verdict(zero, model_export_signature(r, r), PMNS_CURVE_OK);
    assert_verdict(zero, model_export_signature(x, r), PMNS_CURVE_REJECTED);
    assert_verdict(zero, model_export_signature(r, x), PMNS_CURVE_REJECTED);
    assert_verdict(zero, model_export_signature(r, model->order), PMNS_CURVE_REJECTED);
    assert_verdict(zero, model_export_signature(r, fixture.key), PMNS_CURVE_REJECTED);
    assert_verdict(zero, model_export_signature(fixture.key, r), PMNS_CURVE_REJECTED);

    pmns_signature signature = model_export_signature(r, r);
    public_key.y[0] ^= 1;
    ck_assert_int_eq(pmns_ecdsa_verify_vartime(fixture.curves[0], &public_key, zero, &signature),
                     PMNS_CURVE_REJECTED);

    /* Here r + order is the abscissa plus p, which must not count. */
    for (mpz_set_ui(x, 1); !model_lift(model, &fixture.point, x);)
        mpz_add_ui(x, x, 1);
    use_public_key(&fixture.point);
    mpz_add(r, x, model->p);
    mpz_sub(r, r, model->order);
    assert_verdict(zero, model_export_signature(r, r), PMNS_CURVE_REJECTED);
}
END_TEST

START_TEST(the_generators_combs_fit_in_two_mebibytes)
{
    size_t bytes = 0;
    for (size_t i = 0; i < model_curve_count(); i++) {
        const pmns_curve *curve = pmns_curve_at(i, PMNS_ISA_PORTABLE);
        bytes += curve->group->rows * pmns_comb_row_size(curve);
        ck_assert_ptr_eq(curve->comb, pmns_curve_at(i, PMNS_ISA_IFMA)->comb);
    }
    ck_assert_uint_le(bytes, 2 << 20);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("ecdsa");
    TCase *tests = fixture_case(suite, "ecdsa");
    fixture_add_test(tests, signatures_match_the_model_and_verify);
    fixture_add_test(tests, a_zero_nonce_or_s_is_refused);
    fixture_add_test(tests, exceptional_sums_get_the_right_verdict);
    fixture_add_test(tests, neighbouring_slots_that_meet_get_the_right_verdict);
    fixture_add_test(tests, r_is_compared_modulo_the_order_and_must_be_in_range);
    tcase_add_test(pmns_test_case(suite, "tables"), the_generators_combs_fit_in_two_mebibytes);
    return suite;
}
