/* What the FPGA core asks of a Montgomery parameter set, whose words and sums it holds in fixed
 * widths.  docs/fpga-core.md derives the bounds.  Constant time in lambda, rho and M. */
#ifndef PMNS_CERTS_SYSTOLIC_H
#define PMNS_CERTS_SYSTOLIC_H

#include "certs/montgomery.h"

/* A DSP48E2 multiplies 27 bits by 18, both signed, into a signed sum of 48. */
#define PMNS_SYSTOLIC_WORD_BITS 17
#define PMNS_SYSTOLIC_SUM_BITS 48
#define PMNS_SYSTOLIC_MAX_LAMBDA 255

/* E is X^degree - lambda.  rho and M's coefficients take `width` limbs of two's complement. */
typedef struct {
    size_t degree, width;
    int64_t lambda;
    const pmns_limb *rho, *m;
} pmns_systolic_params;

/* With phi = 2^(17 words): no sum overflows, M and every element fit their words, and a product of
 * elements below rho is below rho.  The caller shows that M vanishes at gamma and is a unit modulo
 * 2.  Takes (degree + 1) * width limbs of scratch. */
pmns_mask pmns_systolic_admits(const pmns_systolic_params *params, size_t words,
                               pmns_limb *scratch);

#endif
