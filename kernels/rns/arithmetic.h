/* The ring's arithmetic, written once over a register of channels.  A back end first defines:
 *
 *   WIDTH, LANES            the channels' width, and how many a register holds
 *   OPS, SCAN               the table to define, and its `select`
 *   BLOCK                   how many registers a base extension accumulates at once, from 2 to 5
 *   residues, accumulator   a register, and a sum of up to 162 products of two
 *   broadcast(word)
 *   accumulator_of(x)       for x below 2^63
 *   accumulate(sum, a, b)   sum + a * b, for reduced a and b
 *   reduce(sum, offsets)    a reduced residue: one below 2^WIDTH (1 + 2^-22), maybe not the least
 *   reduce_product(a, b, offsets)
 *   lane_sum(x)
 */
#include "kernels/polynomial/system.h"
#include "kernels/rns/layout.h"

#define EACH_REGISTER(ring, g) for (size_t g = 0; (g) * LANES < (ring)->count; (g)++)

PMNS_INLINE const residues *constant(const pmns_rns_ring *ring, pmns_rns_constant which,
                                     pmns_rns_base base)
{
    return (const residues *)pmns_rns_row(ring, which, base);
}

PMNS_INLINE residues *row(const pmns_rns_ring *ring, const void *element, pmns_rns_base base)
{
    return (residues *)((const uint64_t *)element + base * ring->stride);
}

/* Kawamura's estimate of k + x/M, where x = sum of element[j] M_j - k M.  It errs by under 2^-23.
 */
PMNS_INLINE uint64_t estimate(const pmns_rns_ring *ring, const void *element)
{
    residues sum = broadcast(0);
    EACH_REGISTER (ring, g)
        sum += row(ring, element, PMNS_RNS_RESULT)[g] >> (WIDTH - PMNS_RNS_FRACTION_BITS);
    return lane_sum(sum);
}

typedef struct {
    residues *targets;
    const uint64_t *sources;
    const residues *matrix, *offsets;
    const residues *extra, *extra_factors; /* one more product for each sum */
    size_t count;
} extension;

PMNS_INLINE void extend_block(const extension *e, size_t first, size_t block)
{
    const residues *matrix = e->matrix + first * e->count;
    accumulator sums[BLOCK];
    PMNS_UNROLLED
    for (size_t g = 0; g < block; g++)
        sums[g] = accumulator_of(broadcast(0));
    for (size_t i = 0; i < e->count; i++) {
        residues source = broadcast(e->sources[i]);
        PMNS_UNROLLED
        for (size_t g = 0; g < block; g++)
            sums[g] = accumulate(sums[g], source, matrix[g * e->count + i]);
    }
    PMNS_UNROLLED
    for (size_t g = 0; g < block; g++) {
        accumulator sum = accumulate(sums[g], e->extra[first + g], e->extra_factors[first + g]);
        e->targets[first + g] = reduce(sum, e->offsets[first + g]);
    }
}

static void extend(const extension *e)
{
    size_t registers = (e->count + LANES - 1) / LANES, first = 0;
    for (; first + BLOCK <= registers; first += BLOCK)
        extend_block(e, first, BLOCK);
    PMNS_UNROLLED
    for (size_t block = 1; block < BLOCK; block++)
        if (first + block == registers)
            extend_block(e, first, block);
}

PMNS_INLINE void extend_to(const pmns_rns_ring *ring, pmns_element *r, pmns_rns_base base,
                           const residues *sources, const residues *extra,
                           pmns_rns_constant extra_factors)
{
    extend(&(extension){
        .targets = row(ring, r, base),
        .sources = (const uint64_t *)sources,
        .matrix = (const residues *)ring->extensions[base],
        .offsets = constant(ring, PMNS_RNS_OFFSETS, base),
        .extra = extra,
        .extra_factors = constant(ring, extra_factors, base),
        .count = ring->count,
    });
}

/* r = (a b + q p) / M', with q congruent to -a b / p modulo M' and below about count * M'. */
static void multiply(const pmns_ring *base, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    const pmns_rns_ring copy = *(const pmns_rns_ring *)base, *ring = &copy;
    residues *product = row(ring, work, PMNS_RNS_RESULT), *q = row(ring, work, PMNS_RNS_QUOTIENT);

    EACH_REGISTER (ring, g) {
        residues offsets = constant(ring, PMNS_RNS_OFFSETS, PMNS_RNS_QUOTIENT)[g];
        residues s = reduce_product(row(ring, a, PMNS_RNS_QUOTIENT)[g],
                                    row(ring, b, PMNS_RNS_QUOTIENT)[g], offsets);
        q[g] = reduce_product(s, constant(ring, PMNS_RNS_FACTORS, PMNS_RNS_QUOTIENT)[g], offsets);
    }
    EACH_REGISTER (ring, g)
        product[g] =
            reduce_product(row(ring, a, PMNS_RNS_RESULT)[g], row(ring, b, PMNS_RNS_RESULT)[g],
                           constant(ring, PMNS_RNS_OFFSETS, PMNS_RNS_RESULT)[g]);
    extend_to(ring, r, PMNS_RNS_RESULT, q, product, PMNS_RNS_FACTORS);

    /* r/M is below 0.26, so rounding to the nearest integer finds k. */
    uint64_t half = UINT64_C(1) << (PMNS_RNS_FRACTION_BITS - 1);
    residues k = broadcast((estimate(ring, r) + half) >> PMNS_RNS_FRACTION_BITS);
    EACH_REGISTER (ring, g)
        q[g] = k;
    extend_to(ring, r, PMNS_RNS_QUOTIENT, row(ring, r, PMNS_RNS_RESULT), q, PMNS_RNS_OVERFLOW);
}

static void square(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                   const pmns_element *a, unsigned times)
{
    for (; times > 0; times--, a = r)
        multiply(ring, work, r, a, a);
}

/* r = v + (3 - steps) D, where v = a + b or a - b and steps = floor(8 v/M + 5/2), from 0 to 6.
 * That is within W/16 + 3p, and the estimate's error, of W/8. */
static void combine(const pmns_rns_ring *ring, pmns_element *r, const pmns_element *a,
                    const pmns_element *b, bool negate)
{
    uint64_t fraction = estimate(ring, a) + (negate ? 0 - estimate(ring, b) : estimate(ring, b));
    residues steps = broadcast(((fraction >> (PMNS_RNS_FRACTION_BITS - 4)) + 5) >> 1 & 7);

    for (pmns_rns_base base = 0; base < PMNS_RNS_BASES; base++) {
        EACH_REGISTER (ring, g) {
            residues offsets = constant(ring, PMNS_RNS_OFFSETS, base)[g];
            residues term = row(ring, b, base)[g];
            if (negate)
                term = 2 * (broadcast(UINT64_C(1) << WIDTH) - offsets) - term;
            term += row(ring, a, base)[g] + constant(ring, PMNS_RNS_LIFT, base)[g];
            row(ring, r, base)[g] = reduce(
                accumulate(accumulator_of(term), steps, constant(ring, PMNS_RNS_STEP, base)[g]),
                offsets);
        }
    }
}

static void add(const pmns_ring *ring, pmns_workspace *work, pmns_element *r, const pmns_element *a,
                const pmns_element *b)
{
    (void)work;
    combine((const pmns_rns_ring *)ring, r, a, b, false);
}

static void subtract(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    (void)work;
    combine((const pmns_rns_ring *)ring, r, a, b, true);
}

const pmns_ring_ops OPS = {
    .begin = pmns_unmonitored_begin,
    .failed = pmns_unmonitored_failed,
    .load = pmns_rns_load,
    .store = pmns_rns_store,
    .one = pmns_rns_one,
    .add = add,
    .subtract = subtract,
    .multiply = multiply,
    .square = square,
    .select = SCAN,
};
