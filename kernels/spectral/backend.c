/* The ring contract for one back end.  All but the product is a pointwise sum of products in both
 * spectra, which one product by the neutral element then reduces. */
#include "kernels/spectral/backend.h"

#include "kernels/spectral/product.h"
#include "kernels/spectral/products.h"

static const pmns_spectral_ring *spectral(const pmns_ring *ring)
{
    return (const pmns_spectral_ring *)ring;
}

static const vec *constant(const pmns_spectral_ring *ring, size_t index)
{
    return (const vec *)pmns_element_at(&ring->base, ring->constants, index);
}

static void ring_begin(const pmns_ring *ring, pmns_workspace *work)
{
    (void)ring;
    ((ivec *)work)[PMNS_SPECTRAL_TRIPPED] = (ivec){};
}

static pmns_mask ring_failed(const pmns_ring *ring, const pmns_workspace *work)
{
    (void)ring;
    uint64_t tripped = 0;
    for (int lane = 0; lane < PMNS_LANES; lane++)
        tripped |= ((const ivec *)work)[PMNS_SPECTRAL_TRIPPED][lane];
    return pmns_ct_from_bit(tripped >> 63);
}

static void ring_multiply(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                          const pmns_element *a, const pmns_element *b)
{
    const pmns_spectral_ring *own = spectral(ring);
    ((product_function *)own->product)((const vec *)own->tables, (vec *)work, (vec *)r,
                                       (const vec *)a, (const vec *)b, &own->shape);
}

static void ring_square(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                        const pmns_element *a, unsigned times)
{
    const pmns_spectral_ring *own = spectral(ring);
    for (; times > 0; times--, a = r)
        ((product_function *)own->square)((const vec *)own->tables, (vec *)work, (vec *)r,
                                          (const vec *)a, (const vec *)a, &own->shape);
}

static void ring_one(const pmns_ring *ring, pmns_element *r)
{
    memcpy(r, constant(spectral(ring), PMNS_SPECTRAL_POWERS), ring->element_size);
}

/* r = a b + the sum of digits[i] * terms[i], where terms are consecutive elements. */
static void combine(const pmns_spectral_ring *ring, pmns_workspace *work, pmns_element *r,
                    const vec *a, const vec *b, const vec *digits, const vec *terms, int count)
{
    const pmns_spectral_shape *s = &ring->shape;
    const residue_field *field = field_of((const vec *)ring->tables);
    const cvec *scales = (const cvec *)ring->tables + s->fft_scale;
    vec *sum = (vec *)((char *)work + ring->sum_offset);

    for (int k = 0; k < s->padded; k++) {
        cvec total = {};
        for (int i = 0; i < count; i++)
            total = cvec_add_scaled(total, ((const cvec *)(terms + i * s->element))[k], digits[i]);
        ((cvec *)sum)[k] = cvec_add(cvec_multiply(total, scales[k]),
                                    cvec_multiply(((const cvec *)a)[k], ((const cvec *)b)[k]));
    }
    for (int k = 2 * s->padded; k < s->element; k++)
        sum[k] = residue_product(field, a[k], b[k]);
    for (int i = 0; i < count; i++) {
        residue digit = residue_from_digits(field, digits[i]);
        for (int k = 2 * s->padded; k < s->element; k++)
            sum[k] = residue_add(sum[k], residue_product(field, digit, terms[i * s->element + k]));
    }
    ring_multiply(&ring->base, work, r, (const pmns_element *)sum,
                  (const pmns_element *)constant(ring, PMNS_SPECTRAL_NEUTRAL));
}

static void add_multiple(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                         const pmns_element *a, const pmns_element *b, double multiple)
{
    vec digit = vec_all(multiple);
    combine(spectral(ring), work, r, (const vec *)a, constant(spectral(ring), PMNS_SPECTRAL_POWERS),
            &digit, (const vec *)b, 1);
}

static void ring_add(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    add_multiple(ring, work, r, a, b, 1);
}

static void ring_subtract(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                          const pmns_element *a, const pmns_element *b)
{
    add_multiple(ring, work, r, a, b, -1);
}

/* Each slot's value in every lane of its share. */
static ivec spread(const pmns_spectral_ring *ring, const uint64_t *values)
{
    ivec lane;
    for (int i = 0; i < PMNS_LANES; i++)
        lane[i] = i;
    ivec first = (ivec){} - ((lane - (uint64_t)ring->shape.width) >> 63);
    return (ivec_all(values[0]) & first) | (ivec_all(values[ring->base.slots - 1]) & ~first);
}

/* Horner's rule, PMNS_SPECTRAL_DIGITS digits at a time. */
static void ring_load(const pmns_ring *base, pmns_workspace *work, pmns_element *r,
                      const pmns_number *numbers)
{
    const pmns_spectral_ring *ring = spectral(base);
    size_t step = (size_t)PMNS_SPECTRAL_DIGITS * ring->digit_bits, from = 0;
    while (from < numbers[0].bits || from < numbers[base->slots - 1].bits)
        from += step;

    memset(r, 0, base->element_size);
    while (from > 0) {
        from -= step;
        vec digits[PMNS_SPECTRAL_DIGITS];
        for (size_t i = 0; i < PMNS_SPECTRAL_DIGITS; i++) {
            uint64_t values[PMNS_RING_MAX_SLOTS] = {};
            for (size_t slot = 0; slot < base->slots; slot++) {
                uint64_t digit =
                    pmns_number_bits(numbers[slot], from + i * ring->digit_bits, ring->digit_bits);
                values[slot] = pmns_real_bits((double)(int64_t)digit);
            }
            digits[i] = (vec)spread(ring, values);
        }
        combine(ring, work, r, (const vec *)r,
                constant(ring, PMNS_SPECTRAL_POWERS + PMNS_SPECTRAL_DIGITS), digits,
                constant(ring, PMNS_SPECTRAL_POWERS), PMNS_SPECTRAL_DIGITS);
    }
}

/* A product leaves its coefficients in the workspace, so this multiplies by one. */
static void ring_store(const pmns_ring *base, pmns_workspace *work, pmns_limb *const *residues,
                       const pmns_element *a)
{
    const pmns_spectral_ring *ring = spectral(base);
    const pmns_spectral_shape *s = &ring->shape;
    ring_multiply(base, work, (pmns_element *)((char *)work + ring->sum_offset), a,
                  (const pmns_element *)constant(ring, PMNS_SPECTRAL_POWERS));

    const double *coefficients = (const double *)((const vec *)work + PMNS_SPECTRAL_COEFFICIENTS);
    int64_t *integers = (int64_t *)((char *)work + ring->integers_offset);
    for (size_t slot = 0; slot < base->slots; slot++) {
        for (int j = 0; j < s->degree; j++) {
            size_t at = over(j, s->width) * PMNS_LANES + slot * s->width + (j & (s->width - 1));
            /* Not a cast: after a trip this may be NaN, and is then only reduced to range. */
            uint64_t rounded = pmns_real_bits(coefficients[at] + 0x1.8p52);
            integers[j] = (int64_t)(rounded & ((UINT64_C(1) << 52) - 1)) - (INT64_C(1) << 51);
        }
        integers[s->degree] = 0;
        pmns_evaluate(ring->evaluators[slot], residues[slot], integers,
                      (pmns_limb *)(integers + s->degree + 1));
    }
}

/* Scans `length` vectors of each entry, the result staying in registers.  `marks` has a bit for
 * each entry from the top down, set for the one that a lane wants. */
PMNS_INLINE void scan(ivec *r, const ivec *table, size_t stride, ivec marks, size_t count,
                      int length)
{
    ivec picked[8] = {};
    for (size_t entry = 0; entry < count; entry++, table += stride, marks += marks) {
        ivec mask = ivec_mask_of_bit(marks, 63);
        EACH (i, length)
            picked[i] = ivec_pick(picked[i], &table[i], mask);
    }
    EACH (i, length)
        r[i] = picked[i];
}

/* By constant shifts, since a shift by a secret sets the flags by it. */
PMNS_INLINE ivec marks_of(const pmns_spectral_ring *ring, const uint64_t *indexes)
{
    ivec wanted = spread(ring, indexes), marks = ivec_all(UINT64_C(1) << 63);
    EACH (bit, PMNS_RING_MAX_WINDOW)
        marks ^= (marks ^ marks >> (1 << bit)) & ivec_mask_of_bit(wanted, bit);
    return marks;
}

/* Vectors [at, end) of r, which are even in number. */
PMNS_INLINE void select_part(const pmns_spectral_ring *ring, pmns_element *r,
                             const pmns_element *table, ivec marks, size_t count, size_t at,
                             size_t end)
{
    size_t size = ring->shape.element;
    for (; at + 8 <= end; at += 8)
        scan((ivec *)r + at, (const ivec *)table + at, size, marks, count, 8);
    if (at + 4 <= end)
        scan((ivec *)r + at, (const ivec *)table + at, size, marks, count, 4);
    if ((end - at) % 4 != 0)
        scan((ivec *)r + end - 2, (const ivec *)table + end - 2, size, marks, count, 2);
}

static void ring_select(const pmns_ring *base, pmns_element *r, const pmns_element *table,
                        size_t count, const uint64_t *indexes)
{
    select_part(spectral(base), r, table, marks_of(spectral(base), indexes), count, 0,
                spectral(base)->shape.element);
}

/* A square starts and ends with little to do at once, so a part of the scan between two of them
 * runs in their idle time. */
static void ring_square_and_select(const pmns_ring *base, pmns_workspace *work, pmns_element *power,
                                   unsigned times, pmns_element *r, const pmns_element *table,
                                   size_t count, const uint64_t *indexes)
{
    const pmns_spectral_ring *ring = spectral(base);
    size_t size = ring->shape.element, part = (size + 7) / 8 * 2, at = 0;
    ivec marks = marks_of(ring, indexes);
    for (; times > 0; times--) {
        ring_square(base, work, power, power, 1);
        size_t end = times > 1 && at + part < size ? at + part : size;
        select_part(ring, r, table, marks, count, at, end);
        at = end;
    }
}

/* The spectra of a constant polynomial are that constant, scaled. */
static void make_integer(const pmns_spectral_ring *ring, vec *r, double value)
{
    const pmns_spectral_shape *s = &ring->shape;
    const vec *tables = (const vec *)ring->tables;
    for (int k = 0; k < 2 * s->padded; k++)
        r[k] = tables[2 * s->fft_scale + k] * value;
    for (int k = 2 * s->padded; k < s->element; k++)
        r[k] = residue_from_digits(field_of(tables), vec_all(value));
}

static void finish(pmns_spectral_ring *ring, pmns_workspace *work)
{
    pmns_products products = PMNS_PER_BACKEND(pmns_spectral_products)(&ring->shape);
    ring->product = (void (*)(void))products.product;
    ring->square = (void (*)(void))products.square;

    const pmns_ring *base = &ring->base;
    cvec *neutral = (cvec *)pmns_element_at(base, ring->constants, PMNS_SPECTRAL_NEUTRAL);
    make_integer(ring, (vec *)neutral, 1);
    for (int k = 0; k < ring->shape.padded; k++)
        neutral[k] = (cvec){vec_all(1), vec_all(0)};

    pmns_element *powers = pmns_element_at(base, ring->constants, PMNS_SPECTRAL_POWERS);
    pmns_element *radix = pmns_element_at(base, powers, 1);
    make_integer(ring, (vec *)powers, 1);
    make_integer(ring, (vec *)radix, (double)(INT64_C(1) << ring->digit_bits));
    for (size_t i = 2; i <= PMNS_SPECTRAL_DIGITS; i++)
        ring_multiply(base, work, pmns_element_at(base, powers, i),
                      pmns_element_at(base, powers, i - 1), radix);
}

static const pmns_ring_ops ops = {
    .begin = ring_begin,
    .failed = ring_failed,
    .load = ring_load,
    .store = ring_store,
    .one = ring_one,
    .add = ring_add,
    .subtract = ring_subtract,
    .multiply = ring_multiply,
    .square = ring_square,
    .select = ring_select,
    .square_and_select = ring_square_and_select,
};

const pmns_spectral_backend PMNS_PER_BACKEND(pmns_spectral) = {
    .lanes = PMNS_LANES,
    .madd52 = PMNS_MADD52,
    .r_bits = RESIDUE_R_BITS,
    .ops = &ops,
    .encode_field = residue_encode_field,
    .encode_factor = residue_encode_factor,
    .finish = finish,
};
