/* Modified Gram-Schmidt, which is as accurate for mu as Householder's method and takes no square
 * root.  It does not care that some coordinates have just been scaled up. */
#include "kernels/base/real.h"
#include "paramgen/lattice/stages.h"

/* Passengers and padding get huge norms, each twice the last, so no Gauss step moves them. */
#define IMMOVABLE_EXPONENT 400

/* Digits this many bits below the mean size of an entry cannot affect a double. */
#define NEGLIGIBLE_BITS 160

static double power_of_two(ptrdiff_t exponent)
{
    return pmns_real_from_bits((uint64_t)(1023 + exponent) << 52);
}

/* One coordinate of a strip of the exact basis, scaled and weighted. */
static vec approximate(const pmns_lattice *lattice, size_t index, size_t first_row)
{
    pmns_coordinate coordinate = lattice->basis.coordinates[index];
    pmns_scale scale = scale_of(lattice, coordinate);
    size_t height = pmns_level_height(lattice->level);
    size_t digit =
        scale.shift > NEGLIGIBLE_BITS ? (scale.shift - NEGLIGIBLE_BITS) / PMNS_DIGIT_BITS : 0;

    vec sum = {};
    for (; digit < scale.digits; digit++) {
        double place = power_of_two((ptrdiff_t)(digit * PMNS_DIGIT_BITS) - (ptrdiff_t)scale.shift);
        sum = vec_fma(*(vec *)&coordinate.digits[digit * height + first_row], vec_all(place), sum);
    }
    return sum * lattice->weights[index * lattice->level->spacing];
}

PMNS_INLINE vec inner_products(const vec *rows, const double *other, size_t length)
{
    vec sums[TILE] = {};
    for (size_t c = 0; c < length; c += TILE) {
        UNROLLED
        for (size_t t = 0; t < TILE; t++)
            sums[t] = vec_fma(rows[c + t], vec_all(other[c + t]), sums[t]);
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

PMNS_INLINE void subtract_multiples(vec *rows, vec multiples, const double *other, size_t length)
{
    for (size_t c = 0; c < length; c += TILE) {
        UNROLLED
        for (size_t t = 0; t < TILE; t++)
            rows[c + t] = vec_fnma(multiples, vec_all(other[c + t]), rows[c + t]);
    }
}

/* 1 in the lanes after `lane`, and 0 in the others. */
PMNS_INLINE vec lanes_after(size_t lane)
{
    static const double edge[2 * PMNS_WIDEST] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    return *(const unaligned_vec *)&edge[PMNS_WIDEST - 1 - lane];
}

static void clear(pmns_lattice *lattice)
{
    size_t pitch = pmns_level_pitch(lattice->level);
    memset(lattice->mu, 0, pitch * pitch * sizeof(double));
    for (size_t j = 0; j < pitch; j++)
        lattice->norms[j] = power_of_two(IMMOVABLE_EXPONENT + (ptrdiff_t)j);
}

void pmns_lattice_orthogonalise(pmns_lattice *lattice, size_t strip)
{
    const pmns_level *level = lattice->level;
    size_t degree = level->degree, length = (degree + TILE - 1) / TILE * TILE;
    size_t first_row = strip * PMNS_LANES, pitch = pmns_level_pitch(level);
    if (strip == 0)
        clear(lattice);

    vec *rows = (vec *)lattice->projection;
    for (size_t c = 0; c < length; c++)
        rows[c] = c < degree ? approximate(lattice, c, first_row) : vec_all(0);

    for (size_t j = 0; j < degree && j < first_row + PMNS_LANES; j++) {
        double *orthogonal = &lattice->orthogonal[j * length];
        bool in_strip = j >= first_row;
        if (in_strip) {
            for (size_t c = 0; c < length; c++)
                orthogonal[c] = rows[c][j - first_row];
        }
        vec products = inner_products(rows, orthogonal, length);
        if (in_strip) {
            lattice->norms[j] = products[j - first_row];
            products *= lanes_after(j - first_row);
        }
        vec mu = products * reciprocals(vec_all(lattice->norms[j]));
        subtract_multiples(rows, mu, orthogonal, length);
        *(vec *)&lattice->mu[j * pitch + first_row] = mu;
        lattice->mu[j * pitch + j] = 1;
    }
}
