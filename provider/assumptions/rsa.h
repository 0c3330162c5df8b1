/* RSA's share of the assumptions that common.h lists. */
#ifndef PMNS_PROVIDER_ASSUMPTIONS_RSA_H
#define PMNS_PROVIDER_ASSUMPTIONS_RSA_H

#include "kernels/engine.h"
#include "provider/assumptions/common.h"

/* The arguments of RSA_private_encrypt. */
typedef struct {
    unsigned char *out;
    const unsigned char *in;
    int size, padding;
} pmns_rsa_signing;

/* What one RSA key calls instead of libcrypto. */
typedef struct pmns_rsa_hook {
    /* out = in^d mod n, for a blinded in < n.  The fault check is the hook's duty. */
    bool (*power)(struct pmns_rsa_hook *hook, BIGNUM *out, const BIGNUM *in, RSA *rsa,
                  BN_CTX *scratch);
    /* Announces a private operation on a key without CRT parameters, which skips `power`. */
    void (*bypassed)(const RSA *rsa);
    void (*release)(struct pmns_rsa_hook *hook);
    /* Optional: a whole signature, blinding included.  False leaves it to libcrypto and `power`. */
    bool (*sign)(struct pmns_rsa_hook *hook, const pmns_rsa_signing *request, const RSA *rsa);
} pmns_rsa_hook;

/* For key data that has not been used yet.  False if memory ran out or an ENGINE has the key,
 * which then works as it did. */
bool pmns_rsa_attach(void *key_data, pmns_rsa_hook *hook);

void pmns_rsa_disable_blinding(void *key_data);

/* The request's input as a big-endian number of `size` bytes.  False, with no error raised, if it
 * does not fit or its padding is X9.31. */
bool pmns_rsa_pad(unsigned char *padded, size_t size, const pmns_rsa_signing *request);

/* libcrypto's own `power`. */
bool pmns_rsa_stock_power(BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch);

const BIGNUM *pmns_rsa_modulus(const RSA *rsa);

/* Laid out as pmns_rsa_key is. */
typedef struct {
    const BIGNUM *n, *e;
    size_t count;
    const BIGNUM *primes[PMNS_MAX_MODULI], *exponents[PMNS_MAX_MODULI];
    const BIGNUM *coefficients[PMNS_MAX_MODULI];
} pmns_rsa_parts;

/* False if the key has too many primes.  A part that the key lacks is NULL. */
bool pmns_rsa_get_parts(pmns_rsa_parts *parts, const RSA *rsa);

/* Empty key data, or NULL. */
RSA *pmns_rsa_new(void);
void pmns_rsa_free(RSA *rsa);

#endif
