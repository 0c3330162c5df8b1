/* From libcrypto's RSA key to the kernels'. */
#ifndef PMNS_PROVIDER_RSA_KEY_H
#define PMNS_PROVIDER_RSA_KEY_H

#include "kernels/rsa/crt.h"
#include "provider/assumptions/rsa.h"
#include "provider/bignum.h"
#include "provider/cache/cache.h"
#include "provider/selection.h"

/* The sizes of the key's primes.  False if it lacks a part. */
typedef struct {
    size_t count, least_bits, most_bits;
} pmns_rsa_sizes;
bool pmns_rsa_measure(pmns_rsa_sizes *sizes, const RSA *rsa);

/* The kernel for the key's primes under the active settings; none if it lacks a part. */
pmns_choice pmns_rsa_choose(const RSA *rsa);

/* Both are for a key that has a kernel.  They fail if memory runs out, or if an exponent or a
 * coefficient is longer than its prime.  Nothing else about a secret's value affects their time. */
bool pmns_rsa_fingerprint(pmns_fingerprint *fingerprint, const RSA *rsa);
pmns_crt *pmns_rsa_open(pmns_vault *vault, const RSA *rsa, pmns_choice choice);

#endif
