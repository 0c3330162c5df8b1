/* The spectral ring against GMP: every degree, on every back end that this CPU runs, with one
 * modulus and with two. */
#include <fenv.h>
#include <math.h>

#include "kernels/window.h"
#include "tests/spectral/fixture.h"
#include "tests/support/harness.h"

#define MAX_DEGREE PMNS_SPECTRAL_MAX_DEGREE

/* The first beta of each pair is near the greatest that the checker admits at that degree. */
static const struct {
    int degree;
    unsigned betas[2];
} cases[] = {
    {16, {101, 2}}, {24, {83, 3}}, {32, {59, 2}},  {40, {53, 3}},  {48, {47, 2}},
    {64, {37, 3}},  {80, {29, 2}}, {96, {23, 3}},  {128, {19, 0}}, {160, {13, 0}},
    {192, {11, 0}}, {256, {6, 0}}, {320, {23, 0}},
};

static gmp_randstate_t generator;
static pmns_vault vault;

static void assert_holds(const test_ring *t, const pmns_element *element, mpz_t *expected)
{
    pmns_limb limbs[PMNS_RING_MAX_SLOTS][MAX_DEGREE / 2];
    t->ring->ops->store(t->ring, t->work, (pmns_limb *[]){limbs[0], limbs[1]}, element);
    ck_assert_uint_eq(t->ring->ops->failed(t->ring, t->work), 0);
    for (size_t slot = 0; slot < t->ring->slots; slot++) {
        mpz_mod(expected[slot], expected[slot], t->systems[slot].p);
        ck_assert(test_limbs_equal(limbs[slot], mpz_size(t->systems[slot].p), expected[slot]));
    }
}

/* Rounds 0 to 2 take 0, p - 1 and all ones past p's length; the rest are random. */
static void load(const test_ring *t, pmns_element *element, mpz_t *values, int round)
{
    pmns_number numbers[PMNS_RING_MAX_SLOTS];
    for (size_t slot = 0; slot < t->ring->slots; slot++) {
        size_t bits = t->systems[slot].slot.modulus->bits + (round == 2 ? 130 : 0);
        mpz_set_ui(values[slot], 0);
        if (round == 1) {
            mpz_sub_ui(values[slot], t->systems[slot].p, 1);
        } else if (round == 2) {
            mpz_setbit(values[slot], bits);
            mpz_sub_ui(values[slot], values[slot], 1);
        } else if (round > 2) {
            mpz_urandomm(values[slot], generator, t->systems[slot].p);
        }
        numbers[slot] = test_number(&vault, values[slot], bits);
    }
    t->ring->ops->load(t->ring, t->work, element, numbers);
}

static void check_arithmetic(const test_ring *t)
{
    const pmns_ring_ops *ops = t->ring->ops;
    const struct {
        void (*ours)(const pmns_ring *, pmns_workspace *, pmns_element *, const pmns_element *,
                     const pmns_element *);
        void (*gmp)(mpz_ptr, mpz_srcptr, mpz_srcptr);
    } operations[] = {{ops->add, mpz_add}, {ops->subtract, mpz_sub}, {ops->multiply, mpz_mul}};

    mpz_t a[2], b[2];
    mpz_inits(a[0], a[1], b[0], b[1], NULL);
    for (int round = 0; round < 8; round++) {
        load(t, t->a, a, round);
        load(t, t->b, b, (round + 1) % 8);
        for (size_t i = 0; i < PMNS_COUNT(operations); i++) {
            operations[i].ours(t->ring, t->work, t->a, t->a, t->b);
            for (size_t slot = 0; slot < t->ring->slots; slot++)
                operations[i].gmp(a[slot], a[slot], b[slot]);
            assert_holds(t, t->a, a);
        }
    }
    mpz_clears(a[0], a[1], b[0], b[1], NULL);
}

static void check_power(const test_ring *t, size_t exponent_bits, pmns_exponent_kind kind)
{
    mpz_t base[2], exponent[2];
    pmns_power jobs[2];
    for (size_t slot = 0; slot < t->ring->slots; slot++) {
        size_t bits = t->systems[slot].slot.modulus->bits;
        mpz_inits(base[slot], exponent[slot], NULL);
        mpz_urandomm(base[slot], generator, t->systems[slot].p);
        mpz_urandomb(exponent[slot], generator, exponent_bits);
        if (kind == PMNS_PUBLIC_EXPONENT)
            mpz_set(exponent[slot], exponent[0]);
        jobs[slot] = (pmns_power){test_limbs(&vault, base[slot], bits),
                                  test_number(&vault, base[slot], bits),
                                  test_number(&vault, exponent[slot], exponent_bits)};
    }
    ck_assert(pmns_window_power(t->ring, jobs, kind));
    for (size_t slot = 0; slot < t->ring->slots; slot++) {
        const mpz_srcptr p = t->systems[slot].p;
        mpz_powm(base[slot], base[slot], exponent[slot], p);
        ck_assert(test_limbs_equal(jobs[slot].result, mpz_size(p), base[slot]));
        mpz_clears(base[slot], exponent[slot], NULL);
    }
}

static void check_powers(const test_ring *t)
{
    static const size_t lengths[] = {1, 17, 65, 521};
    for (size_t i = 0; i < PMNS_COUNT(lengths); i++) {
        check_power(t, lengths[i], PMNS_SECRET_EXPONENTS);
        check_power(t, lengths[i], PMNS_PUBLIC_EXPONENT);
    }
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < PMNS_COUNT(modes); i++) {
        fesetround(modes[i]);
        unsigned before = _mm_getcsr();
        check_power(t, 40, PMNS_SECRET_EXPONENTS);
        ck_assert_uint_eq(_mm_getcsr() & ~_MM_EXCEPT_MASK, before & ~_MM_EXCEPT_MASK);
    }
    fesetround(FE_TONEAREST);
}

/* The worst cases of the proof, by where an operand's spectrum has its weight. */
typedef enum {
    FLAT,        /* its square over M is a constant: the greatest q */
    FLAT_TURNED, /* the same with q negative */
    AT_PEAK,     /* all where M is largest: the greatest norm, and so rounding error */
    AT_TROUGH,
    SCATTERED,
    PATTERNS,
} pattern;

/* A polynomial whose energy is within a thousandth of `share` times the limit. */
static void extreme_operand(int64_t *polynomial, const test_system *system, pattern kind,
                            double share)
{
    int half = system->params.degree / 2, chosen = 0;
    long double complex m[MAX_DEGREE / 2];
    long double sums[MAX_DEGREE] = {};
    for (int k = 0; k < half; k++) {
        m[k] = test_value(system, system->params.short_vector, k);
        if ((cabsl(m[k]) > cabsl(m[chosen])) == (kind == AT_PEAK))
            chosen = k;
    }
    for (int k = 0; k < half; k++) {
        long double complex term = csqrtl(m[k] * share * 0.9995 * system->params.limit);
        if (kind == FLAT_TURNED)
            term *= I;
        else if (kind == SCATTERED)
            term *= cexpl(I * (long double)gmp_urandomm_ui(generator, 1000));
        else if (kind != FLAT)
            term *= k == chosen ? sqrtl(half) : 0;
        long double complex step = 1 / test_root(system, k);
        for (int j = 0; j < 2 * half; j++, term *= step)
            sums[j] += creall(term) / half;
    }
    for (int j = 0; j < 2 * half; j++)
        polynomial[j] = llroundl(sums[j]);
    ck_assert_double_eq_tol(test_energy(system, polynomial) / system->params.limit / share, 0.9995,
                            0.0005);
}

/* Such a product may trip the monitor, but the certificate says that it is exact all the same. */
static void check_bounds(const test_ring *t)
{
    bool signed_residues = ((const pmns_spectral_ring *)t->ring)->backend->r_bits == 0;
    int64_t operand[2][MAX_DEGREE], product[MAX_DEGREE];
    mpz_t expected, found;
    mpz_inits(expected, found, NULL);
    for (pattern kind = 0; kind < PATTERNS; kind++) {
        for (size_t slot = 0; slot < t->ring->slots; slot++) {
            extreme_operand(operand[slot], &t->systems[slot], kind, 1);
            test_encode(t, t->a, slot, operand[slot], signed_residues ? -3 : 3);
            test_encode(t, t->b, slot, operand[slot], signed_residues ? 2 : 3);
        }
        t->ring->ops->multiply(t->ring, t->work, t->r, t->a, t->b);
        for (size_t slot = 0; slot < t->ring->slots; slot++) {
            test_residue(expected, &t->systems[slot], operand[slot]);
            mpz_powm_ui(expected, expected, 2, t->systems[slot].p);
            test_last_product(t, product, slot);
            test_residue(found, &t->systems[slot], product);
            ck_assert_msg(mpz_cmp(found, expected) == 0, "pattern %d, slot %zu", kind, slot);
        }
        t->ring->ops->multiply(t->ring, t->work, t->r, t->a, t->a);
        t->ring->ops->square(t->ring, t->work, t->b, t->a, 1);
        ck_assert_mem_eq(t->b, t->r, t->ring->element_size);
    }
    mpz_clears(expected, found, NULL);
}

/* An operand far out of bounds in any one slot trips it, and it stays tripped. */
static void check_monitor_trips(const test_ring *t)
{
    const pmns_ring_ops *ops = t->ring->ops;
    int64_t operand[MAX_DEGREE];
    for (size_t slot = 0; slot <= t->ring->slots; slot++) {
        ops->begin(t->ring, t->work);
        ops->one(t->ring, t->a);
        ops->square(t->ring, t->work, t->r, t->a, 1);
        ck_assert_uint_eq(ops->failed(t->ring, t->work), 0);
        if (slot < t->ring->slots) {
            extreme_operand(operand, &t->systems[slot], SCATTERED, 1e6);
            test_encode(t, t->a, slot, operand, 0);
        } else {
            *(double *)t->a = NAN;
        }
        ops->square(t->ring, t->work, t->r, t->a, 1);
        ck_assert_uint_ne(ops->failed(t->ring, t->work), 0);
        ops->one(t->ring, t->a);
        ops->square(t->ring, t->work, t->r, t->a, 1);
        ck_assert_uint_ne(ops->failed(t->ring, t->work), 0);
    }
}

static void set_limit(const test_ring *t, size_t slot, double limit)
{
    const pmns_spectral_ring *ring = (const pmns_spectral_ring *)t->ring;
    for (int lane = 0; lane < ring->backend->lanes; lane++)
        if (pmns_spectral_slot_of(ring, lane) == slot)
            ring->tables[PMNS_SPECTRAL_LIMIT * ring->backend->lanes + lane] = pmns_real_bits(limit);
}

/* The monitor measures what the proof calls energy, and a trip makes an exponentiation decline. */
static void check_monitor_threshold(const test_ring *t)
{
    const pmns_ring_ops *ops = t->ring->ops;
    size_t slot = t->ring->slots - 1;
    int64_t product[MAX_DEGREE];
    mpz_t a[2];
    mpz_inits(a[0], a[1], NULL);
    load(t, t->a, a, 3);
    ops->multiply(t->ring, t->work, t->r, t->a, t->a);
    test_last_product(t, product, slot);
    double energy = (double)test_energy(&t->systems[slot], product);
    for (int side = 1; side >= -1; side -= 2) {
        set_limit(t, slot, energy * (1 + side * 1e-9));
        ops->begin(t->ring, t->work);
        ops->square(t->ring, t->work, t->r, t->a, 1);
        ck_assert_int_eq(ops->failed(t->ring, t->work) != 0, side < 0);
    }

    set_limit(t, slot, energy / 100);
    const pmns_modulus *moduli[] = {t->systems[0].slot.modulus, t->systems[slot].slot.modulus};
    ck_assert(!pmns_window_self_test(t->ring, moduli));
    set_limit(t, slot, t->systems[slot].params.limit);
    ck_assert(pmns_window_self_test(t->ring, moduli));
    mpz_clears(a[0], a[1], NULL);
}

/* A wrong table entry gives small but wrong products, which only the known answer shows. */
static void check_self_test(const test_ring *t)
{
    const pmns_spectral_ring *ring = (const pmns_spectral_ring *)t->ring;
    const pmns_modulus *moduli[] = {t->systems[0].slot.modulus,
                                    t->systems[t->ring->slots - 1].slot.modulus};
    memcpy(pmns_element_at(t->ring, ring->constants, PMNS_SPECTRAL_POWERS + 2),
           pmns_element_at(t->ring, ring->constants, PMNS_SPECTRAL_POWERS + 3),
           t->ring->element_size);
    ck_assert(!pmns_window_self_test(t->ring, moduli));
}

START_TEST(every_back_end_agrees_with_gmp)
{
    static void (*const checks[])(const test_ring *) = {
        check_arithmetic,    check_powers,    check_bounds,
        check_monitor_trips, check_self_test, check_monitor_threshold,
    };
    static test_system systems[2];
    int degree = cases[_i].degree;
    size_t count = cases[_i].betas[1] != 0 ? 2 : 1;
    test_seed(generator, degree);
    for (size_t i = 0; i < count; i++)
        test_system_init(&systems[i], &vault, degree, cases[_i].betas[i]);

    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        ck_assert_uint_le(pmns_spectral_max_slots(degree, isa), count);
        for (size_t slots = 1; slots <= pmns_spectral_max_slots(degree, isa); slots++) {
            for (size_t i = 0; i < PMNS_COUNT(checks); i++) {
                test_ring t = test_ring_new(&vault, systems, slots, isa);
                checks[i](&t);
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        mpz_clears(systems[i].p, systems[i].gamma, NULL);
    gmp_randclear(generator);
    pmns_vault_clear(&vault);
}
END_TEST

START_TEST(the_cases_cover_every_degree)
{
    static const int degrees[] = PMNS_SPECTRAL_DEGREE_LIST;
    ck_assert_uint_eq(PMNS_COUNT(degrees), PMNS_COUNT(cases));
    for (size_t i = 0; i < PMNS_COUNT(degrees); i++)
        ck_assert_int_eq(degrees[i], cases[i].degree);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("spectral ring");
    TCase *test_case = pmns_test_case(suite, "degrees");
    tcase_add_test(test_case, the_cases_cover_every_degree);
    tcase_add_loop_test(test_case, every_back_end_agrees_with_gmp, 0, PMNS_COUNT(cases));
    return suite;
}
