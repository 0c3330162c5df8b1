/* The complex FFT of a folded polynomial, on tiles.  Its rounding error is bounded in
 * docs/spectral.md, operation by operation: a change here needs a change there. */
#ifndef PMNS_SPECTRAL_FFT_H
#define PMNS_SPECTRAL_FFT_H

#include "kernels/spectral/tile.h"

typedef struct {
    vec re, im;
} cvec;

PMNS_INLINE cvec cvec_add(cvec a, cvec b)
{
    return (cvec){vec_add(a.re, b.re), vec_add(a.im, b.im)};
}

PMNS_INLINE cvec cvec_subtract(cvec a, cvec b)
{
    return (cvec){vec_subtract(a.re, b.re), vec_subtract(a.im, b.im)};
}

STAGE cvec cvec_multiply(cvec a, cvec b)
{
    return (cvec){vec_fnma(a.im, b.im, vec_multiply(a.re, b.re)),
                  vec_fma(a.im, b.re, vec_multiply(a.re, b.im))};
}

/* a + i b, and a - i b */
PMNS_INLINE cvec cvec_add_i(cvec a, cvec b)
{
    return (cvec){vec_subtract(a.re, b.im), vec_add(a.im, b.re)};
}

PMNS_INLINE cvec cvec_subtract_i(cvec a, cvec b)
{
    return (cvec){vec_add(a.re, b.im), vec_subtract(a.im, b.re)};
}

PMNS_INLINE cvec cvec_scale(cvec a, vec real)
{
    return (cvec){vec_multiply(a.re, real), vec_multiply(a.im, real)};
}

/* sum + a * real */
PMNS_INLINE cvec cvec_add_scaled(cvec sum, cvec a, vec real)
{
    return (cvec){vec_fma(a.re, real, sum.re), vec_fma(a.im, real, sum.im)};
}

PMNS_INLINE void cvec_exchange(cvec *x, cvec *y, int distance)
{
    vec_exchange(&x->re, &y->re, distance);
    vec_exchange(&x->im, &y->im, distance);
}

STAGE void fft_split(cvec *x, cvec *y, cvec twiddle)
{
    cvec turned = cvec_multiply(*y, twiddle);
    *y = cvec_subtract(*x, turned);
    *x = cvec_add(*x, turned);
}

STAGE void fft_merge(cvec *x, cvec *y, cvec inverse_twiddle)
{
    cvec difference = cvec_subtract(*x, *y);
    *x = cvec_add(*x, *y);
    *y = cvec_multiply(difference, inverse_twiddle);
}

/* Two layers at once, on z[0], z[step], z[2 step] and z[3 step].  The second layer's twiddles are
 * w and i w and the first's is w^2, so three multiplications do. */
STAGE void fft_split_twice(cvec *z, int step, cvec w, cvec squared, cvec cubed)
{
    cvec a = z[0], b = cvec_multiply(z[step], w), c = z[2 * step],
         d = cvec_multiply(z[3 * step], cubed);
    fft_split(&a, &c, squared);
    cvec sum = cvec_add(b, d), difference = cvec_subtract(b, d);
    z[0] = cvec_add(a, sum);
    z[step] = cvec_subtract(a, sum);
    z[2 * step] = cvec_add_i(c, difference);
    z[3 * step] = cvec_subtract_i(c, difference);
}

STAGE void fft_merge_twice(cvec *z, int step, cvec w, cvec squared, cvec cubed)
{
    cvec low = cvec_subtract(z[0], z[step]), high = cvec_subtract(z[2 * step], z[3 * step]);
    z[0] = cvec_add(z[0], z[step]);
    z[2 * step] = cvec_add(z[2 * step], z[3 * step]);
    fft_merge(&z[0], &z[2 * step], squared);
    z[step] = cvec_multiply(cvec_subtract_i(low, high), w);
    z[3 * step] = cvec_multiply(cvec_add_i(low, high), cubed);
}

/* cos and sin of 2 pi sign k / radix, correctly rounded, for 0 < k < radix. */
PMNS_INLINE cvec root_of_unity(int radix, int k, int sign)
{
    int folded = 2 * k < radix ? k : radix - k;
    double cosine = radix == 3    ? -0.5
                    : folded == 1 ? 0.30901699437494742410
                                  : -0.80901699437494742410;
    double sine = radix == 3    ? 0.86602540378443864676
                  : folded == 1 ? 0.95105651629515357212
                                : 0.58778525229247312917;
    return (cvec){vec_all(cosine), vec_all((folded == k) == (sign > 0) ? sine : -sine)};
}

/* The DFT of z[0], z[stride], ..., in place, for an odd radix; sign -1 gives the inverse. */
STAGE void odd_dft(cvec *z, int stride, int radix, int sign)
{
    cvec first = z[0], sums[PMNS_SPECTRAL_MAX_RADIX / 2], differences[PMNS_SPECTRAL_MAX_RADIX / 2];
    EACH (j, radix / 2) {
        sums[j] = cvec_add(z[(j + 1) * stride], z[(radix - 1 - j) * stride]);
        differences[j] = cvec_subtract(z[(j + 1) * stride], z[(radix - 1 - j) * stride]);
        z[0] = cvec_add(z[0], sums[j]);
    }
    EACH (k, radix / 2) {
        cvec even = first, odd = {};
        EACH (j, radix / 2) {
            cvec root = root_of_unity(radix, (k + 1) * (j + 1), sign);
            even = cvec_add_scaled(even, sums[j], root.re);
            odd = j == 0 ? cvec_scale(differences[j], root.im)
                         : cvec_add_scaled(odd, differences[j], root.im);
        }
        z[(k + 1) * stride] = cvec_add_i(even, odd);
        z[(radix - 1 - k) * stride] = cvec_subtract_i(even, odd);
    }
}

PMNS_INLINE void fft_forward_layers(const layered_tile *t, const cvec *heap, const cvec *cubes,
                                    cvec *z)
{
    int span = t->least_span << t->layers >> 1;
    if (t->layers % 2 != 0) {
        EACH_BUTTERFLY (i, t->count, span)
            fft_split(&z[i], &z[i + span], heap[heap_node(t, i, 2 * span)]);
    }
    EACH (pair, t->layers / 2) {
        int step = t->least_span << 2 * (t->layers / 2 - 1 - pair);
        EACH_BUTTERFLY (i, t->count, 3 * step) {
            size_t node = heap_node(t, i, 4 * step);
            fft_split_twice(z + i, step, heap[2 * node], heap[node], cubes[node]);
        }
    }
}

PMNS_INLINE void fft_inverse_layers(const layered_tile *t, const cvec *heap, const cvec *cubes,
                                    cvec *z)
{
    EACH (pair, t->layers / 2) {
        int step = t->least_span << 2 * pair;
        EACH_BUTTERFLY (i, t->count, 3 * step) {
            size_t node = heap_node(t, i, 4 * step);
            fft_merge_twice(z + i, step, heap[2 * node], heap[node], cubes[node]);
        }
    }
    int span = t->least_span << t->layers >> 1;
    if (t->layers % 2 != 0) {
        EACH_BUTTERFLY (i, t->count, span)
            fft_merge(&z[i], &z[i + span], heap[heap_node(t, i, 2 * span)]);
    }
}

PMNS_INLINE layered_tile fft_columns(const pmns_spectral_shape *s)
{
    tiling t = tiling_of(s);
    return column_layers(&t, t.column_tile / 2);
}

/* The tile of rows that starts at complex vector `at`. */
PMNS_INLINE layered_tile fft_rows(const pmns_spectral_shape *s, size_t at)
{
    tiling t = tiling_of(s);
    return row_layers(&t, &s->fft_plan, t.fft_rows, s->complexes, at);
}

PMNS_INLINE void fft_forward_columns(const pmns_spectral_shape *s, const cvec *tables, cvec *z)
{
    layered_tile t = fft_columns(s);
    const cvec *heap = tables + s->fft_forward;
    int part = even_part(t.count);
    EACH (i, t.count - part)
        z[part + i] = cvec_multiply(z[part + i], heap[1 + over(i, part)]);
    EACH (i, part)
        odd_dft(z + i, part, s->radix, 1);
    fft_forward_layers(&t, heap, heap + s->fft_cubes, z);
}

PMNS_INLINE void fft_inverse_columns(const pmns_spectral_shape *s, const cvec *tables, cvec *z)
{
    layered_tile t = fft_columns(s);
    const cvec *heap = tables + s->fft_inverse;
    int part = even_part(t.count);
    fft_inverse_layers(&t, heap, heap + s->fft_cubes, z);
    EACH (i, part)
        odd_dft(z + i, part, s->radix, -1);
    EACH (i, t.count - part)
        z[part + i] = cvec_multiply(z[part + i], heap[1 + over(i, part)]);
}

PMNS_INLINE void cvec_transpose_step(const pmns_spectral_shape *s, cvec *z, int step)
{
    transpose_step(s, (vec *)z, 2, step);
    transpose_step(s, (vec *)z + 1, 2, step);
}

PMNS_INLINE void fft_forward_rows(const pmns_spectral_shape *s, const cvec *tables, cvec *z,
                                  size_t at)
{
    layered_tile t = fft_rows(s, at);
    const cvec *heap = tables + s->fft_forward, *lanes = heap + s->fft_lanes;
    fft_forward_layers(&t, heap, heap + s->fft_cubes, z);
    EACH (layer, s->fft_plan.paired) {
        EACH_BUTTERFLY (i, t.count, 1) {
            cvec_exchange(&z[i], &z[i + 1], s->width >> (layer + 1));
            fft_split(&z[i], &z[i + 1], lanes[at / 2 + (layer * s->padded + i) / 2]);
        }
    }
    EACH_QUARTET (i, t.count, s->fft_plan) {
        const cvec *w = lanes + s->fft_plan.quartet_twiddles + at / 4 * 3 + i / 4 * 3;
        cvec_transpose_step(s, z + i, 1);
        cvec_transpose_step(s, z + i, 0);
        fft_split_twice(z + i, 1, w[1], w[0], w[2]);
    }
}

PMNS_INLINE void fft_inverse_rows(const pmns_spectral_shape *s, const cvec *tables, cvec *z,
                                  size_t at)
{
    layered_tile t = fft_rows(s, at);
    const cvec *heap = tables + s->fft_inverse, *lanes = heap + s->fft_lanes;
    EACH_QUARTET (i, t.count, s->fft_plan) {
        const cvec *w = lanes + s->fft_plan.quartet_twiddles + at / 4 * 3 + i / 4 * 3;
        fft_merge_twice(z + i, 1, w[1], w[0], w[2]);
        cvec_transpose_step(s, z + i, 0);
        cvec_transpose_step(s, z + i, 1);
    }
    EACH (step, s->fft_plan.paired) {
        int layer = s->fft_plan.paired - 1 - step;
        EACH_BUTTERFLY (i, t.count, 1) {
            fft_merge(&z[i], &z[i + 1], lanes[at / 2 + (layer * s->padded + i) / 2]);
            cvec_exchange(&z[i], &z[i + 1], s->width >> (layer + 1));
        }
    }
    fft_inverse_layers(&t, heap, heap + s->fft_cubes, z);
}

#endif
