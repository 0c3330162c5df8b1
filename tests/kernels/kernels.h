/* The kernels that the suite runs over, and what its tests share. */
#ifndef PMNS_TESTS_KERNELS_H
#define PMNS_TESTS_KERNELS_H

#include "kernels/polynomial/product.h"
#include "kernels/ring_engine.h"
#include "tests/support/numbers.h"

/* A ring that is ready, with a workspace that has begun. */
typedef struct {
    pmns_vault vault;
    gmp_randstate_t random;
    mpz_t p;
    const pmns_modulus *modulus;
    const void *state;
    const pmns_ring *ring;
    pmns_workspace *work;
} test_ring;

typedef struct {
    const pmns_engine *engine; /* made by PMNS_DEFINE_RING_ENGINE, with one slot in a ring */
    size_t bits[6];            /* the sizes to test, then zeros; the first runs on every back end */

    /* Draws a modulus of that size for the kernel.  NULL for a random prime. */
    void (*modulus)(mpz_t p, gmp_randstate_t random, size_t bits);

    /* Writes an element that is as large as the kernel's proof allows, for a product's first or
     * second factor.  Round 0 must give the pair with the largest product, and others may be
     * random. NULL if only the ring's own operations can make elements. */
    void (*extreme)(test_ring *fixture, pmns_element *element, unsigned round, bool second);

    /* Whether an element is within those bounds; NULL likewise. */
    bool (*within_bounds)(const test_ring *fixture, const pmns_element *element);
} test_kernel;

extern const test_kernel test_kernels[];
extern const size_t test_kernel_count;

/* Those last two, for rings made by kernels/polynomial/montgomery_ring.h. */
void test_montgomery_extreme(test_ring *fixture, pmns_element *element, unsigned round,
                             bool second);
bool test_montgomery_within_bounds(const test_ring *fixture, const pmns_element *element);

/* The same for the kernels with bounds of their own. */
typeof(test_montgomery_extreme) test_babai_extreme, test_lwpfi_extreme, test_rns_extreme;
typeof(test_montgomery_within_bounds) test_babai_within_bounds, test_lwpfi_within_bounds,
    test_rns_within_bounds;

/* Primes for lwpfi: of degree 2 or 3 with any t, with a t just below a power of two, and NIST's. */
typeof(test_random_prime) test_lwpfi_quadratic, test_lwpfi_cubic, test_lwpfi_crandall,
    test_lwpfi_nist;

/* p = f(t) */
void test_lwpfi_value(mpz_t p, const mpz_t t, const int *f, size_t degree);

/* The sign of an extreme polynomial's coefficient j.  In round 0, every term of the product's
 * constant coefficient has one sign. */
static inline bool test_extreme_is_negative(test_ring *fixture, const pmns_sparse *e, size_t j,
                                            unsigned round, bool second)
{
    return round == 0   ? second && j == 0 && e->lambda < 0
           : round == 1 ? second
                        : gmp_urandomb_ui(fixture->random, 1);
}

#endif
