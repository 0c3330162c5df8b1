/* How fast each level is fed, and how much work follows.  The figures are empirical: they keep
 * well inside the limits that docs/lattice.md lists, and no proof relies on them. */
#include "paramgen/lattice/schedule.h"

#include "paramgen/lattice/lattice.h"

/* A large feed saves passes, but it widens the spread of the norms, which grows with the degree
 * too.  Between size reductions mu grows doubly exponentially, and faster after a large feed.
 * An anneal is cut into passes so that rounding errors do not build up. */
static const struct {
    unsigned up_to_degree, feed, feeding_sweeps, annealing_sweeps, annealing_passes;
    unsigned annealing_length; /* in all, in units of degree^2 / 12 sweeps */
} classes[] = {
    {8, 24, 4, 8, 1, 2},
    {32, 16, 4, 12, 1, 2},
    {96, 12, 6, 12, 1, 2},
    {160, 8, 8, 16, 2, 3},
    {256, 4, 10, 16, 16, 6}, /* the largest primes have the least room in their certificates */
    {PMNS_LATTICE_MAX_DEGREE, 3, 10, 16, 16, 2},
};

pmns_pace pmns_level_pace(const pmns_level *level, bool top)
{
    size_t n = level->degree, class = 0;
    while (n > classes[class].up_to_degree)
        class++;
    size_t feed = classes[class].feed, passes = classes[class].annealing_passes;
    pmns_effort feeding = {.sweeps = classes[class].feeding_sweeps};
    pmns_effort annealing = {.sweeps = classes[class].annealing_sweeps};

    /* A feed lengthens the first d Gram-Schmidt vectors, and the excess must flow down the basis
     * through single swaps.  A longer basis can afford less of a slope to drive it. */
    size_t d = level[-1].degree;
    size_t flow = level->radix == 2 ? feed * d : 3 * feed * d;
    feeding.batches = pmns_ceiling_quotient(4 + flow * (56 + n) / 256, feeding.sweeps);

    /* Annealing is diffusion, so its time is quadratic.  A lower level gains nothing from it. */
    size_t annealing_sweeps = 16 + classes[class].annealing_length * n * n / 12;
    annealing.batches = pmns_ceiling_quotient(annealing_sweeps, passes * annealing.sweeps);
    return (pmns_pace){feed, feeding, top ? passes : 0, annealing};
}
