/* One product of the spectral kernel:  q = round(A B / M),  S = A B - q M  modulo X^n + beta.
 *
 * An element holds two spectra of its polynomial: the FFT divided by sqrt(n/2 * M's), so that a
 * pointwise product is already the quotient's spectrum, and the NTT. */
#ifndef PMNS_SPECTRAL_PRODUCT_H
#define PMNS_SPECTRAL_PRODUCT_H

#include "kernels/spectral/fft.h"
#include "kernels/spectral/ntt.h"

typedef struct {
    const vec *tables;
    vec *state, *r;
    const vec *a, *b;
    vec *between; /* the polynomial between passes; when folded, real parts and then imaginary */
} product;

PMNS_INLINE const residue_field *field_of(const vec *tables)
{
    return (const residue_field *)(tables + PMNS_SPECTRAL_FIELD);
}

/* Pass 1: the quotient's spectrum, and the inner half of its inverse FFT. */
STAGE void quotient_rows(const pmns_spectral_shape *s, const product *p, size_t at)
{
    int count = tiling_of(s).fft_rows;
    cvec z[MAX_TILE / 2];
    EACH (i, count)
        z[i] = cvec_multiply(((const cvec *)p->a)[at + i], ((const cvec *)p->b)[at + i]);
    fft_inverse_rows(s, (const cvec *)p->tables, z, at);
    EACH (i, count - (s->padded - s->complexes)) {
        p->between[at + i] = z[i].re;
        p->between[at + i + s->complexes] = z[i].im;
    }
}

/* Pass 2: the rest of that FFT, the rounding that gives q, and the outer half of q's NTT. */
STAGE void quotient_columns(const pmns_spectral_shape *s, const product *p, size_t column)
{
    tiling t = tiling_of(s);
    const residue_field *field = field_of(p->tables);
    int half = t.column_tile / 2;
    vec *between = p->between + column;
    cvec z[MAX_TILE / 2];
    residue q[MAX_TILE];
    EACH (i, half)
        z[i] = (cvec){between[column_offset(&t, i)], between[column_offset(&t, half + i)]};
    fft_inverse_columns(s, (const cvec *)p->tables, z);
    EACH (i, half) {
        q[i] = vec_add(z[i].re, residue_bias(field));
        q[half + i] =
            vec_fma(z[i].im, p->tables[PMNS_SPECTRAL_INVERSE_ROOT_BETA], residue_bias(field));
    }
    ntt_forward_columns(s, (const factor *)p->tables, field, q);
    EACH (i, 2 * half)
        between[column_offset(&t, i)] = q[i];
}

/* Pass 3: the rest of q's NTT, then S = A B - q M pointwise, and the inner half of its inverse. */
STAGE void remainder_rows(const pmns_spectral_shape *s, const product *p, size_t at)
{
    const residue_field *field = field_of(p->tables);
    const factor *tables = (const factor *)p->tables;
    int count = tiling_of(s).ntt_rows;
    size_t ntt = 2 * s->padded + at;
    residue x[MAX_TILE];
    EACH (i, count)
        x[i] = p->between[at + i];
    ntt_forward_rows(s, tables, field, x, at);
    EACH (i, count) {
        residue ab = residue_enlarge(field, residue_product(field, p->a[ntt + i], p->b[ntt + i]));
        x[i] = residue_add_products(field, ab, &x[i], tables + s->ntt_minus_m + at + i, 1);
        p->r[ntt + i] = residue_shrink(field, x[i]);
    }
    ntt_inverse_rows(s, tables, field, x);
    EACH (i, count)
        p->between[at + i] = x[i];
}

/* Pass 4: S's exact coefficients, folded by X^(n/2) = i sqrt(beta), and half of their FFT. */
STAGE void remainder_columns(const pmns_spectral_shape *s, const product *p, size_t column)
{
    tiling t = tiling_of(s);
    int half = t.column_tile / 2;
    vec *between = p->between + column;
    residue x[MAX_TILE];
    cvec z[MAX_TILE / 2];
    EACH (i, 2 * half)
        x[i] = between[column_offset(&t, i)];
    ntt_inverse_columns(s, (const factor *)p->tables, field_of(p->tables), x, column);
    EACH (i, 2 * half)
        p->state[PMNS_SPECTRAL_COEFFICIENTS + column + column_offset(&t, i)] = x[i];
    EACH (i, half)
        z[i] = (cvec){x[i], vec_multiply(x[half + i], p->tables[PMNS_SPECTRAL_ROOT_BETA])};
    fft_forward_columns(s, (const cvec *)p->tables, z);
    EACH (i, half) {
        between[column_offset(&t, i)] = z[i].re;
        between[column_offset(&t, half + i)] = z[i].im;
    }
}

/* Pass 5: the rest of S's FFT, scaled.  Adds its squares to `energy`. */
STAGE void spectrum_rows(const pmns_spectral_shape *s, const product *p, size_t at, cvec *energy)
{
    const cvec *tables = (const cvec *)p->tables;
    int count = tiling_of(s).fft_rows;
    cvec z[MAX_TILE / 2];
    z[count - 1] = (cvec){};
    EACH (i, count - (s->padded - s->complexes))
        z[i] = (cvec){p->between[at + i], p->between[at + i + s->complexes]};
    fft_forward_rows(s, tables, z, at);
    EACH (i, count) {
        cvec scaled = cvec_multiply(z[i], tables[s->fft_scale + at + i]);
        ((cvec *)p->r)[at + i] = scaled;
        energy->re = vec_fma(scaled.re, scaled.re, energy->re);
        energy->im = vec_fma(scaled.im, scaled.im, energy->im);
    }
}

/* Doubles that are not negative order as their bits do, with NaN above them all. */
STAGE void monitor(const pmns_spectral_shape *s, const product *p, vec energy)
{
    EACH (layer, s->lane_layers) {
        vec other = energy;
        vec_exchange(&energy, &other, 1 << layer);
        energy = vec_add(energy, other);
    }
    ivec spare = ivec_subtract((ivec)p->tables[PMNS_SPECTRAL_LIMIT], (ivec)energy);
    p->state[PMNS_SPECTRAL_TRIPPED] =
        (vec)ivec_or((ivec)p->state[PMNS_SPECTRAL_TRIPPED], ivec_or(spare, (ivec)energy));
}

/* r may be a or b. */
PMNS_INLINE void multiply(const pmns_spectral_shape *s, const vec *tables, vec *state, vec *r,
                          const vec *a, const vec *b)
{
    const product *p =
        &(product){tables, state, r, a, b, state + PMNS_SPECTRAL_COEFFICIENTS + s->reals};
    tiling t = tiling_of(s);
    cvec energy = {};
    PMNS_ROLLED
    for (size_t at = 0; at < (size_t)s->padded; at += t.fft_rows)
        quotient_rows(s, p, at);
    PMNS_ROLLED
    for (size_t column = 0; column < (size_t)t.block; column += t.columns)
        quotient_columns(s, p, column);
    PMNS_ROLLED
    for (size_t at = 0; at < (size_t)s->reals; at += t.ntt_rows)
        remainder_rows(s, p, at);
    PMNS_ROLLED
    for (size_t column = 0; column < (size_t)t.block; column += t.columns)
        remainder_columns(s, p, column);
    PMNS_ROLLED
    for (size_t at = 0; at < (size_t)s->padded; at += t.fft_rows)
        spectrum_rows(s, p, at, &energy);
    monitor(s, p, vec_add(energy.re, energy.im));
}

#endif
