/* Bernstein and Yang's division steps, adding where they subtract, so that both numbers stay
 * positive and reciprocity can follow the sign from their low bits alone.  The steps run in batches
 * on the lowest limbs, and each batch is then applied to the whole numbers. */
#include "kernels/dh/jacobi.h"

#include "kernels/base/compiler.h"

/* The last step of a batch still needs three true bits. */
#define BATCH 62

/* Random numbers take about three batches for each limb. */
#define BATCHES_PER_LIMB 8

/* One number during a batch: its low bits, and 2^steps times it as a sum of the starting two. */
typedef struct {
    uint64_t low, of_n, of_a;
} partial;

typedef struct {
    partial n, a;
    int64_t lead;   /* about how many bits longer a is than n */
    uint64_t flips; /* of the sign, in the lowest bit */
} steps;

static void run_batch(steps *s)
{
    partial n = s->n, a = s->a;
    for (int left = BATCH;;) {
        int zeros = __builtin_ctzll(a.low | UINT64_C(1) << left);
        a.low >>= zeros;
        n.of_n <<= zeros;
        n.of_a <<= zeros;
        s->lead -= zeros;
        s->flips ^= (uint64_t)zeros & (n.low >> 1 ^ n.low >> 2);
        left -= zeros;
        if (left == 0)
            break;
        if (s->lead < 0) {
            partial other = n;
            n = a;
            a = other;
            s->lead = -s->lead;
            s->flips ^= (n.low & a.low) >> 1;
        }
        /* Clears up to six bits of a at once; n (n^2 - 2) is -1/n modulo 64. */
        int64_t bits = s->lead < left ? s->lead + 1 : left;
        uint64_t times = a.low * n.low * (n.low * n.low - 2) & 63 & ((UINT64_C(1) << bits) - 1);
        a = (partial){a.low + times * n.low, a.of_n + times * n.of_n, a.of_a + times * n.of_a};
    }
    s->n = n;
    s->a = a;
}

/* Each row of the matrix adds up to 2^BATCH at most, so neither number outgrows the greater. */
static void apply_batch(const steps *s, pmns_limb *a, pmns_limb *n, size_t size)
{
    pmns_u128 next_n = 0, next_a = 0;
    for (size_t i = 0; i <= size; i++) {
        pmns_limb below_n = (pmns_limb)next_n, below_a = (pmns_limb)next_a;
        next_n >>= PMNS_LIMB_BITS;
        next_a >>= PMNS_LIMB_BITS;
        if (i < size) {
            next_n += (pmns_u128)s->n.of_n * n[i] + (pmns_u128)s->n.of_a * a[i];
            next_a += (pmns_u128)s->a.of_n * n[i] + (pmns_u128)s->a.of_a * a[i];
        }
        if (i > 0) {
            n[i - 1] = below_n >> BATCH | (pmns_limb)next_n << (PMNS_LIMB_BITS - BATCH);
            a[i - 1] = below_a >> BATCH | (pmns_limb)next_a << (PMNS_LIMB_BITS - BATCH);
        }
    }
}

static bool is_one(const pmns_limb *x, size_t size)
{
    while (size > 1 && x[size - 1] == 0)
        size--;
    return size == 1 && x[0] == 1;
}

int pmns_jacobi_vartime(pmns_limb *a, pmns_limb *n, size_t size)
{
    steps s = {.lead = -1};
    for (size_t batches = BATCHES_PER_LIMB * (size + 1); batches > 0; batches--) {
        if (is_one(n, size))
            return s.flips & 1 ? -1 : 1;
        s.n = (partial){n[0], 1, 0};
        s.a = (partial){a[0], 0, 1};
        run_batch(&s);
        apply_batch(&s, a, n, size);
        while (size > 1 && (n[size - 1] | a[size - 1]) == 0)
            size--;
    }
    return 0;
}
