/* The integer matrix that takes the exact basis to the rows that mu now describes.  Its columns
 * are independent, so a panel of them stays in the cache for a whole batch of row operations.
 * A passenger is never added to another row, so its column is known and is not kept. */
#include "paramgen/lattice/stages.h"

typedef struct {
    vec part[PANEL_VECTORS];
} panel_row;

/* The pitch leaves room for the idle partner of an odd round's last row. */
static panel_row *panel_of(const pmns_lattice *lattice, size_t panel)
{
    return (panel_row *)lattice->transform + panel * pmns_level_pitch(lattice->level);
}

static void start_as_identity(panel_row *rows, const pmns_level *level, size_t first_column)
{
    memset(rows, 0, pmns_level_pitch(level) * sizeof *rows);
    for (size_t c = 0; c < PANEL_COLUMNS && first_column + c < level->degree; c++)
        rows[first_column + c].part[c / PMNS_LANES][c % PMNS_LANES] = 1;
}

PMNS_INLINE void step(panel_row *first, panel_row *second, const gauss_steps *steps, size_t lane)
{
    vec quotient = vec_all(steps->quotient[lane]);
    ivec swap = ivec_all(steps->swap[lane]);
    UNROLLED
    for (size_t v = 0; v < PANEL_VECTORS; v++) {
        vec a = first->part[v], b = vec_fnma(quotient, a, second->part[v]);
        ivec difference = swap & ((ivec)a ^ (ivec)b);
        first->part[v] = (vec)((ivec)a ^ difference);
        second->part[v] = (vec)((ivec)b ^ difference);
    }
}

PMNS_INLINE void copy_row(panel_row *to, const panel_row *from)
{
    UNROLLED
    for (size_t v = 0; v < PANEL_VECTORS; v++)
        to->part[v] = from->part[v];
}

/* The odd round follows one pair behind the even one, so each row is loaded and stored once. */
static void repeat_sweep(panel_row *rows, const gauss_steps *even, const gauss_steps *odd,
                         size_t strips)
{
    panel_row waiting, first, second;
    copy_row(&first, &rows[0]);
    copy_row(&waiting, &rows[1]);
    step(&first, &waiting, even, 0);
    copy_row(rows++, &first);

    for (size_t strip = 0; strip < strips; strip++) {
        UNROLLED
        for (size_t lane = 0; lane < PMNS_LANES; lane += 2, rows += 2) {
            copy_row(&first, &rows[1]);
            copy_row(&second, &rows[2]);
            if (lane + 2 < PMNS_LANES)
                step(&first, &second, &even[strip], lane + 2);
            else if (strip + 1 < strips)
                step(&first, &second, &even[strip + 1], 0);
            step(&waiting, &first, &odd[strip], lane);
            copy_row(&rows[0], &waiting);
            copy_row(&rows[1], &first);
            copy_row(&waiting, &second);
        }
    }
}

/* Later tiles go first, since the quotients refer to the strip's own rows as they were. */
static void repeat_size_reduction(panel_row *rows, const vec *quotients, size_t first_row)
{
    for (size_t end = PMNS_LANES; end > 0; end -= TILE) {
        size_t lane = end - TILE;
        panel_row sums[TILE];
        UNROLLED
        for (size_t t = 0; t < TILE; t++)
            sums[t] = (panel_row){};
        for (ptrdiff_t k = (ptrdiff_t)(first_row + end) - 1; k >= 0; k--) {
            UNROLLED
            for (size_t t = 0; t < TILE; t++) {
                vec quotient = vec_all(quotients[k][lane + t]);
                UNROLLED
                for (size_t v = 0; v < PANEL_VECTORS; v++)
                    sums[t].part[v] = vec_fma(quotient, rows[k].part[v], sums[t].part[v]);
            }
        }
        UNROLLED
        for (size_t t = 0; t < TILE; t++)
            copy_row(&rows[first_row + lane + t], &sums[t]);
    }
}

void pmns_lattice_accumulate(pmns_lattice *lattice, size_t panel)
{
    const pmns_level *level = lattice->level;
    size_t strips = strip_count(level);
    panel_row *rows = panel_of(lattice, panel);

    if (lattice->batch == 0) {
        start_as_identity(rows, level, panel * PANEL_COLUMNS);
    } else {
        for (size_t round = 0; round < 2 * lattice->pass.effort.sweeps; round += 2)
            repeat_sweep(rows, steps_of_round(lattice, round), steps_of_round(lattice, round + 1),
                         strips);
    }
    for (size_t strip = 0; strip < strips; strip++)
        repeat_size_reduction(rows, strip_of(lattice->quotients, level, strip), strip * PMNS_LANES);
}

void pmns_lattice_split(pmns_lattice *lattice, size_t strip)
{
    const pmns_level *level = lattice->level;
    size_t first_row = strip * PMNS_LANES;
    vec *low = strip_of(lattice->transform_low, level, strip);
    vec *high = strip_of(lattice->transform_high, level, strip);

    for (size_t k = 0; k < level->degree; k++) {
        const panel_row *rows = panel_of(lattice, k / PANEL_COLUMNS) + first_row;
        vec entries = {};
        UNROLLED
        for (size_t lane = 0; lane < PMNS_LANES; lane++)
            entries[lane] = ((const double *)&rows[lane])[k % PANEL_COLUMNS];
        high[k] = nearest_integers(entries * (1 / DIGIT_BASE));
        low[k] = vec_fnma(high[k], vec_all(DIGIT_BASE), entries);
    }
}
