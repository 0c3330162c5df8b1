/* A whole signature on a kernel, from the padding on.  libcrypto's blinding inverts a number for
 * each new key object and every 32 uses, under a lock, so the kernel blinds instead.  Decryption
 * keeps libcrypto's, which also hides the plaintext from its BIGNUMs. */
#ifndef PMNS_PROVIDER_RSA_SIGN_H
#define PMNS_PROVIDER_RSA_SIGN_H

#include "kernels/rsa/crt.h"
#include "provider/assumptions/rsa.h"

/* For a modulus of so many bits.  Unless the answer is PMNS_CRT_DONE, nothing has been written and
 * no error raised, and libcrypto can take the request as it came. */
pmns_crt_outcome pmns_rsa_sign(const pmns_crt *crt, size_t bits, const pmns_rsa_signing *request);

#endif
