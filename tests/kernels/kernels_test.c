/* Every kernel in table.c, from set-up to exponentiation, against GMP. */
#include "kernels/base/real.h"
#include "tests/kernels/kernels.h"
#include "tests/support/harness.h"

#define SIZES PMNS_COUNT(test_kernels[0].bits)
#define REGISTERS 8

static const test_kernel *kernel;
static test_ring fixture;

/* Each register is an element, and the residue that it must stand for. */
static pmns_element *elements[REGISTERS];
static mpz_t values[REGISTERS];

#define EXPECT(condition)                                                                          \
    ck_assert_msg(condition, "%s at %zu bits: " #condition, kernel->engine->name,                  \
                  fixture.modulus->bits)

static void set_up(void)
{
    fixture = (test_ring){};
    test_seed(fixture.random, 5);
    mpz_init(fixture.p);
    for (size_t i = 0; i < REGISTERS; i++)
        mpz_init(values[i]);
}

static void tear_down(void)
{
    for (size_t i = 0; i < REGISTERS; i++)
        mpz_clear(values[i]);
    mpz_clear(fixture.p);
    gmp_randclear(fixture.random);
    pmns_vault_clear(&fixture.vault);
}

static void draw_modulus(size_t bits)
{
    (kernel->modulus != NULL ? kernel->modulus : test_random_prime)(fixture.p, fixture.random,
                                                                    bits);
    fixture.modulus = test_modulus(&fixture.vault, fixture.p);
}

static void *prepared(const pmns_modulus *const *moduli, size_t count, pmns_isa isa)
{
    void *state = kernel->engine->open(&fixture.vault, moduli, count, isa);
    EXPECT(state != NULL);
    pmns_progress progress;
    while ((progress = kernel->engine->prepare(state)) == PMNS_WORKING)
        continue;
    EXPECT(progress == PMNS_READY);
    return state;
}

static void adopt(const void *state)
{
    EXPECT(state != NULL);
    fixture.state = state;
    fixture.ring = pmns_ring_engine_ring_of(state);
    fixture.work = pmns_vault_alloc_scratch(&fixture.vault, fixture.ring->workspace_size);
    memset(fixture.work, 0xa5, fixture.ring->workspace_size);
    fixture.ring->ops->begin(fixture.ring, fixture.work);
    char *table = pmns_vault_alloc(&fixture.vault, REGISTERS * fixture.ring->element_size);
    memset(table, 0xa5, REGISTERS * fixture.ring->element_size);
    for (size_t i = 0; i < REGISTERS; i++)
        elements[i] = pmns_element_at(fixture.ring, table, i);
}

static void read_back(mpz_t x, size_t i)
{
    mp_size_t size = (mp_size_t)fixture.modulus->size;
    pmns_limb *limbs = mpz_limbs_write(x, size);
    fixture.ring->ops->store(fixture.ring, fixture.work, &limbs, elements[i]);
    mpz_limbs_finish(x, size);
}

static void expect_register(size_t i)
{
    mpz_t stored;
    mpz_init(stored);
    read_back(stored, i);
    mpz_mod(values[i], values[i], fixture.p);
    EXPECT(mpz_cmp(stored, values[i]) == 0);
    EXPECT(kernel->within_bounds == NULL || kernel->within_bounds(&fixture, elements[i]));
    EXPECT(!fixture.ring->ops->failed(fixture.ring, fixture.work));
    mpz_clear(stored);
}

static void load_register(size_t i)
{
    pmns_number x = test_number(&fixture.vault, values[i], mpz_sizeinbase(values[i], 2));
    fixture.ring->ops->load(fixture.ring, fixture.work, elements[i], &x);
    expect_register(i);
}

typedef enum { ADD, SUBTRACT, MULTIPLY, SQUARE, OPERATIONS } operation;

static void operate(operation which, size_t r, size_t a, size_t b)
{
    const pmns_ring_ops *ops = fixture.ring->ops;
    if (which == SQUARE) {
        unsigned times = 1 + b % 3;
        ops->square(fixture.ring, fixture.work, elements[r], elements[a], times);
        mpz_powm_ui(values[r], values[a], 1UL << times, fixture.p);
    } else {
        (which == ADD ? ops->add
         : which == SUBTRACT
             ? ops->subtract
             : ops->multiply)(fixture.ring, fixture.work, elements[r], elements[a], elements[b]);
        (which == ADD        ? mpz_add
         : which == SUBTRACT ? mpz_sub
                             : mpz_mul)(values[r], values[a], values[b]);
    }
    expect_register(r);
}

static void load_awkward_numbers(void)
{
    size_t bits = fixture.modulus->bits;
    mpz_set_ui(values[0], 0);
    mpz_sub_ui(values[1], fixture.p, 1);
    mpz_set(values[2], fixture.p);
    mpz_ui_pow_ui(values[3], 2, bits);
    mpz_sub_ui(values[3], values[3], 1);
    mpz_rrandomb(values[4], fixture.random, 3 * bits + 5);
    mpz_rrandomb(values[5], fixture.random, bits - 1);
    mpz_urandomm(values[6], fixture.random, fixture.p);
    for (size_t i = 0; i < REGISTERS - 1; i++)
        load_register(i);
    mpz_set_ui(values[REGISTERS - 1], 1);
    fixture.ring->ops->one(fixture.ring, elements[REGISTERS - 1]);
    expect_register(REGISTERS - 1);
}

static void run_random_program(void)
{
    for (int step = 0; step < 120; step++) {
        unsigned long choice = gmp_urandomb_ui(fixture.random, 32);
        operate(choice % OPERATIONS, (choice >> 8) % REGISTERS, (choice >> 16) % REGISTERS,
                (choice >> 24) % REGISTERS);
    }
}

/* Were sums left unreduced, these would outgrow any word. */
static void double_repeatedly(void)
{
    mpz_urandomm(values[0], fixture.random, fixture.p);
    load_register(0);
    for (int step = 0; step < 70; step++)
        operate(ADD, 0, 0, 0);
    operate(MULTIPLY, 1, 0, 0);
}

static void select_each_entry(void)
{
    for (uint64_t index = 0; index < REGISTERS - 1; index++) {
        fixture.ring->ops->select(fixture.ring, elements[REGISTERS - 1], elements[0], REGISTERS - 1,
                                  &index);
        mpz_set(values[REGISTERS - 1], values[index]);
        expect_register(REGISTERS - 1);
    }
}

static void operate_at_the_bounds(void)
{
    for (unsigned round = 0; kernel->extreme != NULL && round < 12; round++) {
        for (size_t i = 0; i < 2; i++) {
            kernel->extreme(&fixture, elements[i], round, i == 1);
            read_back(values[i], i);
        }
        for (operation which = 0; which < OPERATIONS; which++) {
            operate(which, 2, 0, 1);
            operate(which, 2, 1, 0);
        }
    }
}

static void expect_powers(const void *state, mpz_t *moduli, size_t count, pmns_exponent_kind kind)
{
    pmns_power jobs[PMNS_MAX_MODULI];
    mpz_t base, exponent;
    mpz_inits(base, exponent, NULL);
    for (size_t i = 0; i < count; i++) {
        size_t bits = mpz_sizeinbase(moduli[i], 2), exponent_bits = bits < 256 ? bits : 256;
        mpz_urandomb(base, fixture.random, 2 * bits);
        mpz_urandomb(exponent, fixture.random, exponent_bits);
        if (kind == PMNS_PUBLIC_EXPONENT) {
            mpz_set_ui(exponent, 65537);
            exponent_bits = 17;
        }
        jobs[i] = (pmns_power){test_limbs(&fixture.vault, moduli[i], bits),
                               test_number(&fixture.vault, base, 2 * bits),
                               test_number(&fixture.vault, exponent, exponent_bits)};
        mpz_powm(values[i], base, exponent, moduli[i]);
    }
    EXPECT(kernel->engine->power(state, jobs, kind));
    for (size_t i = 0; i < count; i++)
        EXPECT(test_limbs_equal(jobs[i].result, mpz_size(moduli[i]), values[i]));
    mpz_clears(base, exponent, NULL);
}

/* With a d that does not invert e the blinder shows: the result is x^d r^(e d - 1). */
static void expect_blinded_power(const void *state, unsigned long e)
{
    size_t bits = fixture.modulus->bits;
    mpz_t x, d, r, public;
    mpz_inits(x, d, r, NULL);
    mpz_init_set_ui(public, e);
    mpz_urandomm(x, fixture.random, fixture.p);
    mpz_urandomb(r, fixture.random, 192);
    mpz_urandomb(d, fixture.random, 70);
    mpz_setbit(d, 0);
    pmns_power job = {test_limbs(&fixture.vault, x, bits), test_number(&fixture.vault, x, bits),
                      test_number(&fixture.vault, d, 70)};
    pmns_blinding blinding = {test_number(&fixture.vault, public, mpz_sizeinbase(public, 2)),
                              test_number(&fixture.vault, r, 192)};
    EXPECT(kernel->engine->power_blinded(state, &job, &blinding));

    mpz_powm(x, x, d, fixture.p);
    mpz_mul_ui(d, d, e);
    mpz_sub_ui(d, d, 1);
    mpz_powm(r, r, d, fixture.p);
    mpz_mul(x, x, r);
    mpz_mod(x, x, fixture.p);
    EXPECT(test_limbs_equal(job.result, fixture.modulus->size, x));
    mpz_clears(x, d, r, public, NULL);
}

static void exercise(const void *state)
{
    adopt(state);
    unsigned host_mode = pmns_real_enter();
    load_awkward_numbers();
    select_each_entry();
    run_random_program();
    double_repeatedly();
    operate_at_the_bounds();
    pmns_real_leave(host_mode);
    expect_powers(state, &fixture.p, 1, PMNS_SECRET_EXPONENTS);
    expect_powers(state, &fixture.p, 1, PMNS_PUBLIC_EXPONENT);
    for (unsigned long e = 1; e < 100; e = 6 * e - 3)
        expect_blinded_power(state, e);
}

START_TEST(every_size_agrees_with_gmp)
{
    kernel = &test_kernels[_i];
    for (size_t i = 0; i < SIZES && kernel->bits[i] != 0; i++) {
        draw_modulus(kernel->bits[i]);
        EXPECT(kernel->engine->covers(kernel->bits[i]));
        exercise(prepared(&fixture.modulus, 1, pmns_cpu_isa()));
    }
}

START_TEST(every_back_end_agrees_with_gmp)
{
    kernel = &test_kernels[_i];
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++) {
        draw_modulus(kernel->bits[0]);
        exercise(prepared(&fixture.modulus, 1, isa));
    }
}

START_TEST(a_batch_of_unequal_moduli_is_served)
{
    kernel = &test_kernels[_i];
    mpz_t primes[3];
    const pmns_modulus *moduli[PMNS_COUNT(primes)];
    for (size_t i = 0; i < PMNS_COUNT(primes); i++) {
        draw_modulus(kernel->bits[i == 1 && kernel->bits[1] != 0]);
        mpz_init_set(primes[i], fixture.p);
        moduli[i] = fixture.modulus;
    }
    expect_powers(prepared(moduli, PMNS_COUNT(primes), pmns_cpu_isa()), primes, PMNS_COUNT(primes),
                  PMNS_SECRET_EXPONENTS);
    for (size_t i = 0; i < PMNS_COUNT(primes); i++)
        mpz_clear(primes[i]);
}

/* Their special forms make lopsided lattices. */
START_TEST(the_primes_of_the_curves_are_served)
{
    static const struct {
        size_t bits;
        const char *below; /* 2^bits - p, in hexadecimal */
    } primes[] = {
        {224, "ffffffffffffffffffffffff"},
        {256, "fffffffeffffffffffffffffffffffff000000000000000000000001"},
        {256, "1000003d1"},
        {384, "100000000ffffffffffffffff00000001"},
        {521, "1"},
    };
    kernel = &test_kernels[_i];
    for (size_t i = 0; kernel->modulus == NULL && i < PMNS_COUNT(primes); i++) {
        mpz_set_str(values[0], primes[i].below, 16);
        mpz_ui_pow_ui(fixture.p, 2, primes[i].bits);
        mpz_sub(fixture.p, fixture.p, values[0]);
        ck_assert(mpz_probab_prime_p(fixture.p, 5));
        fixture.modulus = test_modulus(&fixture.vault, fixture.p);
        exercise(prepared(&fixture.modulus, 1, pmns_cpu_isa()));
    }
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("kernels");
    TCase *all = pmns_test_case(suite, "against GMP");
    int count = (int)test_kernel_count;
    tcase_add_checked_fixture(all, set_up, tear_down);
    tcase_add_loop_test(all, every_size_agrees_with_gmp, 0, count);
    tcase_add_loop_test(all, every_back_end_agrees_with_gmp, 0, count);
    tcase_add_loop_test(all, a_batch_of_unequal_moduli_is_served, 0, count);
    tcase_add_loop_test(all, the_primes_of_the_curves_are_served, 0, count);
    return suite;
}
