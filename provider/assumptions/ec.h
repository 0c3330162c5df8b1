/* The elliptic curves' share of the assumptions that common.h lists. */
#ifndef PMNS_PROVIDER_ASSUMPTIONS_EC_H
#define PMNS_PROVIDER_ASSUMPTIONS_EC_H

#include <openssl/ec.h>

#include "kernels/curves/curve.h"
#include "provider/assumptions/common.h"

/* Room for the built-in curves, in what is kept for each.  Any more get no race, and a slower
 * import. */
#define PMNS_EC_MAX_CURVES 32

typedef enum {
    PMNS_EC_SIGN,
    PMNS_EC_VERIFY,
    PMNS_EC_DERIVE,
    PMNS_EC_GENERATE,
    PMNS_EC_OPERATIONS,
} pmns_ec_operation;

/* One call of a key's method. */
typedef struct {
    pmns_ec_operation operation;
    EC_KEY *key;
    pmns_digest digest;
    const unsigned char *signature; /* to verify, in DER */
    size_t signature_size;
    const EC_POINT *peer;

    /* Signing writes DER to the caller's buffer.  Deriving allocates one, with OPENSSL_malloc. */
    unsigned char *output;
    size_t output_size;
    int result; /* 1 for success; verifying gives 0 for a wrong signature and -1 for an error */
} pmns_ec_request;

/* What one EC key calls instead of libcrypto. */
typedef struct pmns_ec_hook {
    void (*serve)(struct pmns_ec_hook *hook, pmns_ec_request *request);
    /* Announces work that libcrypto does on the key without asking. */
    void (*bypassed)(const EC_KEY *key, pmns_ec_operation operation);
    void (*release)(struct pmns_ec_hook *hook);
    const EC_KEY *owner; /* set by pmns_ec_attach() */
} pmns_ec_hook;

/* For key data that has not been used yet, or for a copy, which shares its original's hook until
 * then.  False if memory ran out or an ENGINE has the key, which is then left as it was. */
bool pmns_ec_attach(void *key_data, pmns_ec_hook *hook);

/* NULL if the key has none. */
pmns_ec_hook *pmns_ec_hook_of(const EC_KEY *key);

void pmns_ec_serve_by_libcrypto(pmns_ec_request *request);

/* Gives a key that has only a group its pair, by whichever method it has. */
bool pmns_ec_generate_pair(EC_KEY *key);

/* Each is NULL if the key lacks it. */
const EC_GROUP *pmns_ec_group(const EC_KEY *key);
const BIGNUM *pmns_ec_private_key(const EC_KEY *key);
const EC_POINT *pmns_ec_public_key(const EC_KEY *key);

/* Each makes a copy. */
bool pmns_ec_set_group(EC_KEY *key, const EC_GROUP *group);
bool pmns_ec_set_private_key(EC_KEY *key, const BIGNUM *private_key);
bool pmns_ec_set_public_key(EC_KEY *key, const EC_POINT *public_key);

/* A key without a hook, or NULL. */
EC_KEY *pmns_ec_key_new(OSSL_LIB_CTX *context, const EC_GROUP *group);
void pmns_ec_key_free(EC_KEY *key);

/* EC_POINT_get_affine_coordinates, without the inversion that libcrypto's code for the NIST curves
 * makes even of Z = 1.  `scratch` has been started. */
bool pmns_ec_coordinates(BIGNUM *x, BIGNUM *y, const EC_GROUP *group, const EC_POINT *point,
                         BN_CTX *scratch);

/* EC_POINT_set_affine_coordinates, without the check that the point is on the curve. */
bool pmns_ec_set_coordinates(const EC_GROUP *group, EC_POINT *point, const BIGNUM *x,
                             const BIGNUM *y, BN_CTX *scratch);

#endif
