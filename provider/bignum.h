/* Between libcrypto's numbers and limbs.  The time depends on a value only as libcrypto's own
 * does: through its count of words. */
#ifndef PMNS_PROVIDER_BIGNUM_H
#define PMNS_PROVIDER_BIGNUM_H

#include <openssl/bn.h>

#include "kernels/integer/number.h"

/* Writes x as PMNS_LIMBS(bits) limbs.  False unless 0 <= x < 2^bits. */
bool pmns_limbs_from_bignum(pmns_limb *limbs, const BIGNUM *x, size_t bits);

/* Needs room for one limb more, which it overwrites.  False when memory runs out. */
bool pmns_bignum_from_limbs(BIGNUM *x, pmns_limb *limbs, size_t size);

#endif
