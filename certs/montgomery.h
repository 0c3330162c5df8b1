/* The bounds of Montgomery's reduction S = (V + q L)/phi, where L is a basis or the matrix of one
 * polynomial M.  docs/certificates.md derives them.  Constant time in lambda, rho and L.
 *
 * The caller shows the rest: that E and L's rows vanish at gamma. */
#ifndef PMNS_CERTS_MONTGOMERY_H
#define PMNS_CERTS_MONTGOMERY_H

#include "certs/external.h"

#define PMNS_MONTGOMERY_MAX_PHI_BITS 952

/* rho and each coefficient take PMNS_LIMBS(phi_bits) limbs of two's complement, and are below
 * phi/2 in magnitude.  rho is positive. */
typedef struct {
    pmns_external external;
    size_t phi_bits;
    bool signed_quotient; /* q lies in [-phi/2, phi/2), and not in [0, phi) */
    bool polynomial;      /* the coefficients are M's n, and not L's n^2 by rows */
    const pmns_limb *rho;
    const pmns_limb *coefficients;
} pmns_montgomery_params;

/* L is invertible modulo phi.  Takes PMNS_MONTGOMERY_SCRATCH(n) words of scratch. */
pmns_mask pmns_montgomery_is_invertible(const pmns_montgomery_params *params, uint64_t *scratch);
#define PMNS_MONTGOMERY_SCRATCH(degree) ((degree) * PMNS_LIMBS(degree))

/* A product of two operands reduces to coefficients below rho. */
pmns_mask pmns_montgomery_is_closed(const pmns_montgomery_params *params);

/* Any sum of entries from one column of an operand's matrix is below phi/2. */
pmns_mask pmns_montgomery_fits_words(const pmns_montgomery_params *params);

#endif
