/* GMP's low-level functions, of which pmns may call only the side-channel silent ones:
 *
 *   mpn_sec_mul, mpn_sec_sqr, mpn_cnd_add_n   made for secrets
 *   mpn_add_n, mpn_sub_n                      plain carry chains
 *   mpn_addmul_1                              the row of mpn_sec_powm's own reduction
 *
 * tests/secrecy runs each of them on secrets, and scripts/secrecy refuses any other. */
#ifndef PMNS_INTEGER_GMP_H
#define PMNS_INTEGER_GMP_H

#include <gmp.h>

#include "kernels/integer/number.h"

static_assert(GMP_NUMB_BITS == PMNS_LIMB_BITS, "GMP's limbs must be pmns's");

/* Both products are schoolbook and take no scratch; tests/integer asks the installed GMP. */
#define PMNS_GMP_NO_SCRATCH NULL

#endif
