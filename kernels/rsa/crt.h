/* The RSA private operation over any engine: CRT, and the check of its result. */
#ifndef PMNS_RSA_CRT_H
#define PMNS_RSA_CRT_H

#include "kernels/engine.h"

/* A private key as PKCS #1 gives it.  n and e are public.  For n, e and each prime, `bits` is
 * the exact bit length; each exponent and coefficient is padded to its prime's. */
typedef struct {
    pmns_number n, e;
    size_t count;
    struct {
        pmns_number prime, exponent;
        /* factors[0]: qInv, the inverse of the second prime.  factors[1]: unused.
         * Later ones: the inverse of the product of all the primes before. */
        pmns_number coefficient;
    } factors[PMNS_MAX_MODULI];
} pmns_rsa_key;

typedef struct pmns_crt pmns_crt;

typedef enum {
    PMNS_CRT_DONE,
    PMNS_CRT_DECLINED, /* the monitor tripped, or memory ran out */
    PMNS_CRT_FAULT,    /* result^e was not the input: a fault, or a key with wrong exponents */
} pmns_crt_outcome;

/* Copies the key into the vault, whose clearing is the only clean-up.  Costs less than a slice.
 * NULL if the engine keeps no secrets or does not cover a prime, or if memory runs out. */
pmns_crt *pmns_crt_open(pmns_vault *vault, const pmns_rsa_key *key, const pmns_engine *engine,
                        pmns_isa isa);

/* One slice of set-up.  Declines a key whose primes are not odd or do not multiply to n, or whose
 * coefficients are wrong, and whatever the engine declines. */
pmns_progress pmns_crt_prepare(pmns_crt *crt);

/* out = in^d mod n, for in < n; both have n's limbs, and may be the same.  Thread-safe once set-up
 * is PMNS_READY.  Unless the answer is PMNS_CRT_DONE, out is zero. */
pmns_crt_outcome pmns_crt_private(const pmns_crt *crt, pmns_limb *out, const pmns_limb *in);

/* Random bits, fresh for each signature.  They are shorter than any prime. */
typedef struct {
    pmns_limb limbs[3];
} pmns_crt_blinder;

/* pmns_crt_private() for an input that nobody has blinded, if pmns_crt_can_blind().  It declines an
 * input that is not below n, and then leaves out alone. */
bool pmns_crt_can_blind(const pmns_crt *crt);
pmns_crt_outcome pmns_crt_sign(const pmns_crt *crt, pmns_limb *out, const pmns_limb *in,
                               const pmns_crt_blinder *blinder);

#endif
