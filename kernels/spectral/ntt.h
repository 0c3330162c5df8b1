/* The NTT modulo m, on tiles of biased residues.  It is exact and never reduces.
 *
 * The inverse multiplies before it adds, as the forward transform does, so values grow by 2m a
 * layer instead of doubling.  That leaves coefficient j short of a factor, which the last layer
 * supplies. */
#ifndef PMNS_SPECTRAL_NTT_H
#define PMNS_SPECTRAL_NTT_H

#include "kernels/spectral/residue.h"
#include "kernels/spectral/tile.h"

/* The odd layer, as a matrix.  Its outputs add up to radix * x[0], which gives the last. */
STAGE void ntt_first_layer(const residue_field *field, residue *x, int stride, int radix,
                           const factor *matrix)
{
    residue first = x[0], last = first, others[PMNS_SPECTRAL_MAX_RADIX - 1];
    EACH (j, radix - 1)
        others[j] = x[(j + 1) * stride];
    EACH (k, radix - 1) {
        const factor *row = matrix + k * (radix - 1);
        x[k * stride] = residue_add_products(field, first, others, row, radix - 1);
        last = residue_add(last, residue_subtract(first, x[k * stride]));
    }
    x[(radix - 1) * stride] = last;
}

/* Two layers.  The first joins x[0] with x[far], and x[near] with x[near + far], by w[0]; the
 * second x[0] with x[near] by w[1], and the other two by w[2].  The squares of those are w[0] and
 * -w[0], so with their cubes the second layer need not wait for the first. */
STAGE void ntt_two_layers(const pmns_spectral_shape *s, const residue_field *field, residue *x,
                          int far, int near, const factor *const w[3])
{
    residue_butterfly(field, &x[0], &x[far], w[0]);
    if (!s->shallow) {
        residue_butterfly(field, &x[near], &x[near + far], w[0]);
        residue_butterfly(field, &x[0], &x[near], w[1]);
        residue_butterfly(field, &x[far], &x[near + far], w[2]);
        return;
    }
#if PMNS_MADD52
    const residue others[2] = {x[near], x[near + far]};
    EACH (half, 2) {
        const factor *twiddle = w[1 + half];
        residue sum = residue_two_products(field, others, twiddle, twiddle + s->ntt_cubes);
        x[half * far + near] = residue_subtract(x[half * far], sum);
        x[half * far] = residue_add(x[half * far], sum);
    }
#endif
}

PMNS_INLINE void ntt_forward_layers(const pmns_spectral_shape *s, const layered_tile *t,
                                    const factor *tables, const residue_field *field, residue *x)
{
    const factor *heap = tables + s->ntt_forward;
    int span = t->least_span << t->layers >> 1;
    if (t->layers % 2 != 0) {
        EACH_BUTTERFLY (i, t->count, span)
            residue_butterfly(field, &x[i], &x[i + span], heap + heap_node(t, i, 2 * span));
    }
    EACH (pair, t->layers / 2) {
        int step = t->least_span << 2 * (t->layers / 2 - 1 - pair);
        EACH_BUTTERFLY (i, t->count, 3 * step) {
            size_t node = heap_node(t, i, 4 * step);
            const factor *w[] = {heap + node, heap + 2 * node, heap + 2 * node + 1};
            ntt_two_layers(s, field, x + i, 2 * step, step, w);
        }
    }
}

PMNS_INLINE void ntt_forward_columns(const pmns_spectral_shape *s, const factor *tables,
                                     const residue_field *field, residue *x)
{
    tiling t = tiling_of(s);
    layered_tile columns = column_layers(&t, t.column_tile);
    int part = even_part(columns.count);
    EACH (i, part)
        ntt_first_layer(field, x + i, part, s->radix, tables + s->ntt_first);
    ntt_forward_layers(s, &columns, tables, field, x);
}

/* x is the tile of rows that starts at vector `at`. */
PMNS_INLINE void ntt_forward_rows(const pmns_spectral_shape *s, const factor *tables,
                                  const residue_field *field, residue *x, size_t at)
{
    tiling t = tiling_of(s);
    layered_tile rows = row_layers(&t, &s->ntt_plan, t.ntt_rows, s->reals, at);
    const factor *lanes = tables + s->ntt_forward_lanes;
    ntt_forward_layers(s, &rows, tables, field, x);
    EACH (layer, s->ntt_plan.paired) {
        EACH_BUTTERFLY (i, rows.count, 1) {
            vec_exchange(&x[i], &x[i + 1], s->width >> (layer + 1));
            residue_butterfly(field, &x[i], &x[i + 1], lanes + at / 2 + (layer * s->reals + i) / 2);
        }
    }
    EACH_QUARTET (i, rows.count, s->ntt_plan) {
        const factor *w = lanes + s->ntt_plan.quartet_twiddles + at / 4 * 3 + i / 4 * 3;
        transpose_step(s, x + i, 1, 1);
        transpose_step(s, x + i, 1, 0);
        ntt_two_layers(s, field, x + i, 2, 1, (const factor *[]){w, w + 1, w + 2});
    }
}

/* A butterfly whose twiddle is 1.  It adds y's whole drift to x, not 2m. */
PMNS_INLINE void ntt_plain_butterfly(residue *x, residue *y, residue y_unbiased)
{
    *y = residue_subtract(*x, y_unbiased);
    *x = residue_add(*x, y_unbiased);
}

/* The inverse's first two layers, in which three twiddles of four are 1. */
STAGE void ntt_inverse_quartet(const residue_field *field, residue *x, const factor *minus_i)
{
    residue third = residue_shrink(field, x[2]), fourth = residue_shrink(field, x[3]);
    ntt_plain_butterfly(&x[0], &x[1], residue_shrink(field, x[1]));
    x[3] = residue_subtract(x[2], fourth);
    ntt_plain_butterfly(&x[0], &x[2], residue_add(third, fourth));
    residue_butterfly(field, &x[1], &x[3], minus_i);
}

/* An inverse twiddle depends on the position within the span, not on the block.  In a tile of
 * columns, `t` spreads the entries over the rows; in one of rows it is NULL. */
PMNS_INLINE const factor *inverse_twiddle(const factor *twiddles, const tiling *t, int span, int i)
{
    int position = span + (i & (span - 1));
    return twiddles + (t != NULL ? column_offset(t, position) : (size_t)position);
}

PMNS_INLINE void ntt_inverse_layers(const pmns_spectral_shape *s, const layered_tile *tile,
                                    const tiling *t, const factor *twiddles,
                                    const residue_field *field, residue *x)
{
    EACH (pair, tile->layers / 2) {
        int step = tile->least_span << 2 * pair;
        EACH_BUTTERFLY (i, tile->count, 3 * step) {
            const factor *w[] = {inverse_twiddle(twiddles, t, step, i),
                                 inverse_twiddle(twiddles, t, 2 * step, i),
                                 inverse_twiddle(twiddles, t, 2 * step, i + step)};
            ntt_two_layers(s, field, x + i, step, 2 * step, w);
        }
    }
    int span = tile->least_span << tile->layers >> 1;
    if (tile->layers % 2 != 0) {
        EACH_BUTTERFLY (i, tile->count, span)
            residue_butterfly(field, &x[i], &x[i + span], inverse_twiddle(twiddles, t, span, i));
    }
}

PMNS_INLINE void ntt_inverse_rows(const pmns_spectral_shape *s, const factor *tables,
                                  const residue_field *field, residue *x)
{
    tiling t = tiling_of(s);
    layered_tile rows = row_layers(&t, &s->ntt_plan, t.ntt_rows, s->reals, 0);
    const factor *lanes = tables + s->ntt_inverse_lanes;
    EACH_QUARTET (i, rows.count, s->ntt_plan) {
        ntt_inverse_quartet(field, x + i, lanes);
        transpose_step(s, x + i, 1, 0);
        transpose_step(s, x + i, 1, 1);
    }
    EACH (step, s->ntt_plan.paired) {
        int layer = s->lane_layers - s->ntt_plan.paired + step;
        EACH_BUTTERFLY (i, rows.count, 1) {
            if (layer == 0)
                ntt_plain_butterfly(&x[i], &x[i + 1], residue_shrink(field, x[i + 1]));
            else
                residue_butterfly(field, &x[i], &x[i + 1], lanes + layer);
            vec_exchange(&x[i], &x[i + 1], 1 << layer);
        }
    }
    ntt_inverse_layers(s, &rows, NULL, tables + s->ntt_inverse, field, x);
}

/* x holds the columns from `column` on, and ends as their coefficients, in plain doubles. */
PMNS_INLINE void ntt_inverse_columns(const pmns_spectral_shape *s, const factor *tables,
                                     const residue_field *field, residue *x, size_t column)
{
    tiling t = tiling_of(s);
    layered_tile columns = column_layers(&t, t.column_tile);
    columns.layers -= s->last_radix == 2;
    ntt_inverse_layers(s, &columns, &t, tables + s->ntt_inverse + column, field, x);

    int radix = s->last_radix, part = columns.least_span << columns.layers;
    EACH (i, part) {
        residue inputs[PMNS_SPECTRAL_MAX_RADIX];
        EACH (k, radix)
            inputs[k] = x[i + k * part];
        EACH (k, radix) {
            size_t at = column + column_offset(&t, i + k * part);
            x[i + k * part] =
                residue_centre_products(field, inputs, tables + s->ntt_last + at * radix, radix);
        }
    }
}

#endif
