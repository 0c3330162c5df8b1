/* The public plan of a reduction, which depends on the degree and the length of p alone.
 * docs/lattice.md explains levels, passengers, feeds and passes. */
#ifndef PMNS_LATTICE_SCHEDULE_H
#define PMNS_LATTICE_SCHEDULE_H

#include <stddef.h>

/* Exact integers are signed digits of this many bits, held in doubles. */
#define PMNS_DIGIT_BITS 24

/* The ground level and one for each prime factor of a degree up to PMNS_LATTICE_MAX_DEGREE. */
#define PMNS_MAX_LEVELS 9

/* A sweep is an even and an odd round of Gauss steps.  A batch is some sweeps and then a size
 * reduction.  A pass is some batches between two visits to the exact basis. */
typedef struct {
    size_t sweeps, batches; /* in a batch, and in a pass */
} pmns_effort;

typedef struct {
    size_t feed; /* bits a pass */
    pmns_effort feeding;
    size_t annealing_passes; /* after the last feed */
    pmns_effort annealing;
} pmns_pace;

/* The lattice of polynomials in X^spacing that vanish at gamma. */
typedef struct {
    size_t degree, spacing; /* their product is the degree asked for */
    size_t radix;           /* degree over that of the level below */
    size_t rows;            /* the basis, then the passengers that the levels above need */
    size_t bits;            /* of p per coefficient, rounded up */
    pmns_pace pace;
} pmns_level;

/* One kind of coordinate during a pass. */
typedef struct {
    size_t digits; /* enough for its entries before and after the pass */
    size_t shift;  /* the pass sees them divided by 2^shift */
} pmns_scale;

typedef struct {
    pmns_scale inherited, fresh; /* the coordinates of the level below, and the others */
    size_t withheld;             /* inherited.shift - fresh.shift: the bits still to feed */
    size_t annealed;             /* passes since the last feed, this one included */
    pmns_effort effort;
} pmns_pass;

/* Fills in the levels from degree 1 upwards and returns their number.  A direct plan has no
 * level between the ground and the top. */
size_t pmns_plan_levels(pmns_level *levels, size_t degree, size_t bits, bool direct);

/* The state before a level's first pass, with the most digits that any pass will need.  Levels
 * come as pointers into the array above. */
pmns_pass pmns_pass_origin(const pmns_level *level);

/* Moves on to the next pass of a level above the ground; false if there is none. */
bool pmns_pass_advance(pmns_pass *pass, const pmns_level *level);

/* A batch, counted from 1, swaps two rows unless that multiplies the first's squared norm by this
 * or more.  It is below 2. */
double pmns_pass_tolerance(const pmns_pass *pass, const pmns_level *level, size_t batch);

pmns_pace pmns_level_pace(const pmns_level *level, bool top);

/* a / b rounded up, for public numbers, by shifts: no object may hold a division instruction. */
size_t pmns_ceiling_quotient(size_t a, size_t b);

#endif
