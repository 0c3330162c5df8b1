/* Rounds of LLL's step on disjoint pairs of neighbouring rows, with the swap under a mask.
 * A pair sits in two neighbouring lanes: rows (0, 1), (2, 3), ... in an even round, and
 * (1, 2), (3, 4), ... in an odd one, whose vectors therefore start at row 1. */
#include "paramgen/lattice/stages.h"

/* A swap turns the pair's Gram-Schmidt vectors, so its columns (a, b) of mu become
 * (first_a * a + first_b * b, second_a * a + second_b * b). */
typedef struct {
    vec first_a, first_b, second_a, second_b;
} rotations;

PMNS_INLINE vec choose(ivec mask, vec if_set, vec if_clear)
{
    return (vec)((ivec)if_clear ^ (mask & ((ivec)if_set ^ (ivec)if_clear)));
}

/* Each pair's first and second entry, in both of its lanes. */
PMNS_INLINE void spread(vec *first, vec *second, vec pairs)
{
    *first = *second = pairs;
    vec_exchange(first, second, 1);
}

PMNS_INLINE vec pair_up(vec first, vec second)
{
    vec_exchange(&first, &second, 1);
    return first;
}

/* Decides the steps of one vector of pairs, and updates their norms.  `diagonal` points at the
 * first pair's corner of mu. */
PMNS_INLINE void decide(gauss_steps *steps, rotations *turn, double *norms, const double *diagonal,
                        size_t pitch, double tolerance)
{
    vec mu = {}, first, second, zero = {}, one = vec_all(1);
    UNROLLED
    for (size_t lane = 0; lane < PMNS_LANES; lane++)
        mu[lane] = diagonal[(lane & ~(size_t)1) * (pitch + 1) + 1];
    spread(&first, &second, *(unaligned_vec *)norms);

    vec quotient = nearest_integers(mu), rest = mu - quotient;
    vec swapped_first = vec_fma(rest * first, rest, second), inverse = reciprocals(swapped_first);
    /* The barrier keeps the compiler from knowing that this is a comparison's mask. */
    ivec swap = pmns_ct_barrier(0) - ((ivec)(swapped_first - first * tolerance) >> 63);

    *steps = (gauss_steps){quotient, swap};
    turn->first_a = choose(swap, rest * first * inverse, one);
    turn->first_b = choose(swap, second * inverse, zero);
    turn->second_a = choose(swap, one, zero);
    turn->second_b = choose(swap, -rest, one);
    *(unaligned_vec *)norms =
        choose(swap, pair_up(swapped_first, second * inverse * first), pair_up(first, second));
}

PMNS_INLINE vec step_rows(vec column, vec of_first, vec of_second)
{
    vec first, second;
    spread(&first, &second, column);
    return vec_fma(first, of_first, second * of_second);
}

/* Steps one vector of rows, and turns its first `columns` columns. */
PMNS_INLINE void update(double *rows, gauss_steps steps, const rotations *turns, size_t columns,
                        size_t pitch, size_t parity)
{
    vec zero = {}, one = vec_all(1), minus = -steps.quotient;
    vec of_first = choose(steps.swap, pair_up(minus, one), pair_up(one, minus));
    vec of_second = choose(steps.swap, pair_up(one, zero), pair_up(zero, one));

    if (parity == 1) {
        *(unaligned_vec *)rows = step_rows(*(unaligned_vec *)rows, of_first, of_second);
        rows += pitch;
    }
    for (size_t column = parity; column < columns; turns++) {
        UNROLLED
        for (size_t lane = 0; lane < PMNS_LANES; lane += 2, column += 2, rows += 2 * pitch) {
            unaligned_vec *left = (unaligned_vec *)rows, *right = (unaligned_vec *)(rows + pitch);
            vec a = step_rows(*left, of_first, of_second);
            vec b = step_rows(*right, of_first, of_second);
            *left = vec_fma(a, vec_all(turns->first_a[lane]), b * turns->first_b[lane]);
            *right = vec_fma(a, vec_all(turns->second_a[lane]), b * turns->second_b[lane]);
        }
    }
}

static PMNS_NOINLINE void run_round(pmns_lattice *lattice, gauss_steps *steps, size_t parity)
{
    size_t degree = lattice->level->degree, pitch = pmns_level_pitch(lattice->level);
    size_t strips = strip_count(lattice->level);
    rotations *turns = (rotations *)lattice->rotations;
    double *mu = lattice->mu, *norms = lattice->norms;

    for (size_t strip = 0, row = parity; strip < strips; strip++, row += PMNS_LANES)
        decide(&steps[strip], &turns[strip], &norms[row], &mu[row * (pitch + 1)], pitch,
               lattice->tolerance);

    for (size_t strip = 0, row = parity; strip < strips; strip++, row += PMNS_LANES) {
        size_t columns = row + PMNS_LANES < degree ? row + PMNS_LANES : degree;
        update(&mu[row], steps[strip], turns, columns, pitch, parity);
        /* Rounding must not build up on the diagonal, which the next round takes as exact. */
        for (size_t column = row; column < columns; column += 2)
            mu[column * (pitch + 1)] = 1;
    }
}

void pmns_lattice_sweep(pmns_lattice *lattice, size_t sweep)
{
    run_round(lattice, steps_of_round(lattice, 2 * sweep), 0);
    run_round(lattice, steps_of_round(lattice, 2 * sweep + 1), 1);
}
