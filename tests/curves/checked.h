/* The checked form of a curve: its field runs one step at a time, and asserts that every result is
 * made of integers within the bounds that the certificate and the formulas' weights promise.
 * The whole formula, which may be compiled, must then give the same coefficients. */
#ifndef PMNS_TESTS_CURVES_CHECKED_H
#define PMNS_TESTS_CURVES_CHECKED_H

#include "certs/checker/formula_weight.h"
#include "kernels/quad/quad.h"

typedef struct {
    pmns_field_kernel field;
    pmns_field_ops ops;
    pmns_weights weights;
    const pmns_field_kernel *real;
    pmns_curve curve;
} checked_curve;

/* Returns checked->curve, which must not move. */
const pmns_curve *checked_curve_init(checked_curve *checked, const pmns_curve *real);

/* Asserts that one slot of a quad has at most this weight. */
void checked_assert_weight(const pmns_field_kernel *field, const void *quad, int slot,
                           double weight);

#endif
