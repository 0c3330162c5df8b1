/* Prints a formula as straight-line C, which gives what kernels/quad/operations.h would. */
#ifndef PMNS_CERTS_QUAD_COMPILE_H
#define PMNS_CERTS_QUAD_COMPILE_H

#include "kernels/quad/params.h"

/* The statements see `registers` as an array of quads, and `choices` as 0 or 1 in each slot.
 * They call the function `product`, or spell each product out if that is NULL. */
void pmns_compile_formula(const pmns_quad_params *params, const pmns_formula *formula,
                          const char *product);

#endif
