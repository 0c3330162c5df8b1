/* What only the rns kernel has: channels, and moduli that collide with them. */
#include "certs/rns.h"
#include "paramgen/rns_engine.h"
#include "tests/support/harness.h"
#include "tests/support/numbers.h"

#define EXPONENT 0xb5

/* Whether the engine serves p, which need not be prime.  If it does, a power must be right. */
static bool serves(const mpz_t p, pmns_isa isa)
{
    pmns_vault vault = {};
    const pmns_modulus *modulus = test_modulus(&vault, p);
    void *state = pmns_rns_engine.open(&vault, &modulus, 1, isa);
    pmns_progress progress = state != NULL ? PMNS_WORKING : PMNS_DECLINED;
    while (progress == PMNS_WORKING)
        progress = pmns_rns_engine.prepare(state);

    if (progress == PMNS_READY) {
        mpz_t x;
        mpz_init(x);
        mpz_fdiv_q_ui(x, p, 3);
        pmns_power job = {test_limbs(&vault, p, modulus->bits),
                          test_number(&vault, x, modulus->bits),
                          {&(pmns_limb){EXPONENT}, 8}};
        mpz_powm_ui(x, x, EXPONENT, p);
        ck_assert(pmns_rns_engine.power(state, &job, PMNS_SECRET_EXPONENTS));
        ck_assert(test_limbs_equal(job.result, modulus->size, x));
        mpz_clear(x);
    }
    pmns_vault_clear(&vault);
    return progress == PMNS_READY;
}

START_TEST(the_greatest_modulus_is_served)
{
    mpz_t p;
    mpz_init(p);
    mpz_setbit(p, 8192);
    mpz_sub_ui(p, p, 3);
    ck_assert(serves(p, _i));
    mpz_add_ui(p, p, 4);
    ck_assert(!serves(p, _i));
    mpz_clear(p);
}

/* Montgomery's method divides by M' alone. */
START_TEST(only_a_factor_in_the_quotient_base_is_declined)
{
    mpz_t p;
    mpz_init(p);
    for (pmns_rns_base base = 0; base < PMNS_RNS_BASES; base++) {
        mpz_ui_pow_ui(p, 3, 200);
        mpz_mul_ui(p, p, pmns_channel_at(pmns_rns_width(_i), base, 2).modulus);
        ck_assert(serves(p, _i) == (base == PMNS_RNS_RESULT));
    }
    mpz_clear(p);
}

START_TEST(room_ends_where_the_proof_does)
{
    ck_assert(pmns_rns_has_room(52, 5, 5 * 52 - 6) && !pmns_rns_has_room(52, 5, 5 * 52 - 5));
    ck_assert(pmns_rns_has_room(60, 32, 32 * 60 - 8) && !pmns_rns_has_room(60, 32, 32 * 60 - 7));
    ck_assert(pmns_rns_has_room(60, 33, 33 * 60 - 9) && !pmns_rns_has_room(60, 33, 33 * 60 - 8));
    ck_assert(!pmns_rns_has_room(60, PMNS_RNS_MAX_CHANNELS + 1, 1024));
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("rns");
    TCase *all = pmns_test_case(suite, "channels");
    int back_ends = (int)pmns_cpu_isa() + 1;
    tcase_add_loop_test(all, the_greatest_modulus_is_served, 0, back_ends);
    tcase_add_loop_test(all, only_a_factor_in_the_quotient_base_is_declined, 0, back_ends);
    tcase_add_test(all, room_ends_where_the_proof_does);
    return suite;
}
