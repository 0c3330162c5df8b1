/* How the transforms walk a polynomial that does not fit in the registers.
 *
 * Its vectors are read as rows of `block`.  The outer layers join vectors of one column and the
 * inner layers those of one row, so each pass loads a tile of columns or rows, runs all its layers
 * a layer at a time, and stores it.  A tile has enough butterflies to hide their latency.
 * Where the shape is a constant so is everything here, and tiles unroll into registers. */
#ifndef PMNS_SPECTRAL_TILE_H
#define PMNS_SPECTRAL_TILE_H

#include <stddef.h>

#include "kernels/spectral/shape.h"
#include "kernels/vector/vector.h"

/* The portable back end runs one product for all shapes.  Its tiles are small and its stages stay
 * separate functions, or their temporaries would take some 20 KiB of stack. */
// NOLINTBEGIN(bugprone-macro-parentheses): i is a name that these declare
#if defined(PMNS_BACKEND_PORTABLE)
#define EACH(i, count) for (int i = 0; i < (count); i++)
#define STAGE [[maybe_unused]] static PMNS_NOINLINE
#define TILE_VECTORS 8
#else
#define EACH(i, count)                                                                             \
    PMNS_UNROLLED                                                                                  \
    for (int i = 0; i < (count); i++)
#define STAGE PMNS_INLINE
#define TILE_VECTORS 16
#endif
#define MAX_TILE (3 * TILE_VECTORS / 2)

/* Visits the lower index of each butterfly that joins entries `span` apart among `count`. */
#define EACH_BUTTERFLY(i, count, span)                                                             \
    EACH (i, count)                                                                                \
        if ((i & (span)) == 0)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    int block;
    int columns;     /* in a tile of columns */
    int column_tile; /* vectors in that tile */
    int ntt_rows;    /* vectors in a tile of NTT rows */
    int fft_rows;    /* pairs of vectors in a tile of FFT rows; all, if one is padding */
} tiling;

PMNS_INLINE int log2_of(int power_of_two)
{
    return __builtin_ctz((unsigned)power_of_two);
}

/* x / power_of_two, with no division instruction even where it is not a constant. */
PMNS_INLINE size_t over(size_t x, int power_of_two)
{
    return x >> log2_of(power_of_two);
}

/* The greatest power of two that divides count: the size of each part of the odd layer. */
PMNS_INLINE int even_part(int count)
{
    return count & -count;
}

PMNS_INLINE int least(int a, int b)
{
    return a < b ? a : b;
}

PMNS_INLINE int row_tile(int count, int wanted)
{
    return count <= wanted ? count : least(even_part(count), wanted);
}

PMNS_INLINE tiling tiling_of(const pmns_spectral_shape *s)
{
    /* With 16 registers, the loops of large shapes do better on shorter rows. */
    int row = PMNS_LANES == 4 && s->reals >= 32 ? TILE_VECTORS / 4 : TILE_VECTORS / 2;
    tiling t = {.block = least(even_part(s->complexes), row)};
    int height = (int)over(s->reals, t.block), doublings = 0;
    EACH (i, 4)
        doublings += height << (i + 1) <= TILE_VECTORS;
    t.columns = least(t.block, 1 << doublings);
    t.column_tile = height * t.columns;
    t.ntt_rows = row_tile(s->reals, TILE_VECTORS);
    t.fft_rows = s->padded > s->complexes ? s->padded : row_tile(s->complexes, row);
    return t;
}

/* A tile, and the layers of it that join whole vectors: those whose spans are least_span times 1,
 * 2, ..., 2^(layers - 1).  Twiddles form a heap, in which the tile's entries are leaves at + total
 * onwards. */
typedef struct {
    int count, total, least_span, layers;
    size_t at;
} layered_tile;

PMNS_INLINE size_t heap_node(const layered_tile *t, int i, int block)
{
    return over(t->at, block) + over(t->total + i, block);
}

PMNS_INLINE layered_tile column_layers(const tiling *t, int count)
{
    int layers = log2_of(even_part(count)) - log2_of(t->columns);
    return (layered_tile){count, count, t->columns, layers, 0};
}

PMNS_INLINE layered_tile row_layers(const tiling *t, const pmns_lane_plan *plan, int count,
                                    int total, size_t at)
{
    int layers = log2_of(t->block) - log2_of(plan->least_span);
    return (layered_tile){count, total, plan->least_span, layers, at};
}

/* One of the two exchanges that transpose the quartet x[0], x[stride], x[2 stride], x[3 stride].
 * The forward transform takes step 1 and then step 0, and each undoes itself. */
STAGE void transpose_step(const pmns_spectral_shape *s, vec *x, int stride, int step)
{
    if (step == 1 && s->width == 2) {
        vec second = x[stride];
        x[stride] = x[2 * stride];
        x[2 * stride] = second;
        return;
    }
    EACH_BUTTERFLY (i, 4, 1 << step)
        vec_exchange(&x[i * stride], &x[(i + (1 << step)) * stride], 1 << step);
}

/* Visits the first vector of each quartet, if the plan has them. */
#define EACH_QUARTET(i, count, plan) EACH_BUTTERFLY (i, (plan).quartets * (count), 3)

/* Where entry i of a tile of columns lies in the polynomial, counted from the tile's first. */
PMNS_INLINE size_t column_offset(const tiling *t, int i)
{
    return over(i, t->columns) * t->block + (i & (t->columns - 1));
}

#endif
