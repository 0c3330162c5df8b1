/* What the spectral kernel's scalar half and its vector back ends know of each other. */
#ifndef PMNS_SPECTRAL_BACKEND_H
#define PMNS_SPECTRAL_BACKEND_H

#include "kernels/integer/evaluate.h"
#include "kernels/ring.h"
#include "kernels/spectral/shape.h"
#include "kernels/spectral/small_field.h"

typedef struct pmns_spectral_ring pmns_spectral_ring;

typedef struct {
    int lanes;
    bool madd52;
    int r_bits; /* elements hold their NTT times 2^r_bits */
    const pmns_ring_ops *ops;

    void (*encode_field)(uint64_t *words, const pmns_small_field *field);
    void (*encode_factor)(uint64_t words[2], const pmns_small_field *field, uint64_t w,
                          bool centring);

    /* Sets the ring's functions and fills in ring->constants, once the tables are complete. */
    void (*finish)(pmns_spectral_ring *ring, pmns_workspace *work);
} pmns_spectral_backend;

extern const pmns_spectral_backend pmns_spectral_portable, pmns_spectral_avx2, pmns_spectral_avx512,
    pmns_spectral_ifma;

/* The elements in ring->constants. */
enum {
    /* Not a number but the neutral element of the pointwise product, so that multiplying by it
     * reduces a pointwise sum of products. */
    PMNS_SPECTRAL_NEUTRAL,
    PMNS_SPECTRAL_POWERS, /* 2^(i * digit_bits), for i up to and with PMNS_SPECTRAL_DIGITS */
    PMNS_SPECTRAL_ELEMENTS = PMNS_SPECTRAL_POWERS + PMNS_SPECTRAL_DIGITS + 1,
};

struct pmns_spectral_ring {
    pmns_ring base;
    const pmns_spectral_backend *backend;
    void (*product)(void), (*square)(void); /* the back end's, of a type that only it knows */
    pmns_spectral_shape shape;
    unsigned digit_bits;
    const pmns_evaluator *evaluators[PMNS_RING_MAX_SLOTS];
    uint64_t *tables;
    pmns_element *constants;

    /* A workspace holds the product's own state, then these, at byte offsets: an element for
     * pointwise sums, and a polynomial as integers followed by the evaluator's scratch. */
    size_t sum_offset, integers_offset;
};

/* A lone modulus in a product of two shares fills both. */
static inline size_t pmns_spectral_slot_of(const pmns_spectral_ring *ring, int lane)
{
    return ring->base.slots > 1 && lane >= ring->shape.width;
}

#endif
