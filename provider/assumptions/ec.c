#define OPENSSL_SUPPRESS_DEPRECATED

#include "provider/assumptions/ec.h"

#include <pthread.h>

static EC_KEY_METHOD *hooked_method;
static int hook_index;

static struct {
    int (*sign)(int, const unsigned char *, int, unsigned char *, unsigned *, const BIGNUM *,
                const BIGNUM *, EC_KEY *);
    int (*sign_setup)(EC_KEY *, BN_CTX *, BIGNUM **, BIGNUM **);
    ECDSA_SIG *(*sign_numbers)(const unsigned char *, int, const BIGNUM *, const BIGNUM *,
                               EC_KEY *);
    int (*verify)(int, const unsigned char *, int, const unsigned char *, int, EC_KEY *);
    int (*verify_numbers)(const unsigned char *, int, const ECDSA_SIG *, EC_KEY *);
    int (*derive)(unsigned char **, size_t *, const EC_POINT *, const EC_KEY *);
    int (*generate)(EC_KEY *);
} stock;

pmns_ec_hook *pmns_ec_hook_of(const EC_KEY *key)
{
    return EC_KEY_get_method(key) == hooked_method ? EC_KEY_get_ex_data(key, hook_index) : NULL;
}

static int call_hook(pmns_ec_request *request)
{
    pmns_ec_hook *hook = pmns_ec_hook_of(request->key);
    hook->serve(hook, request);
    return request->result;
}

static int sign(int type, const unsigned char *digest, int digest_size, unsigned char *signature,
                unsigned *size, const BIGNUM *nonce_inverse, const BIGNUM *r, EC_KEY *key)
{
    if (signature == NULL || digest_size < 0 || (nonce_inverse != NULL && r != NULL))
        return stock.sign(type, digest, digest_size, signature, size, nonce_inverse, r, key);
    pmns_ec_request request = {.operation = PMNS_EC_SIGN,
                               .key = key,
                               .digest = {digest, (size_t)digest_size},
                               .output = signature};
    int result = call_hook(&request);
    *size = (unsigned)request.output_size;
    return result;
}

/* Every signature of libcrypto's ends here.  One that brings its nonce, as RFC 6979's does, has had
 * its point computed already and has not passed the hook. */
static ECDSA_SIG *sign_numbers(const unsigned char *digest, int digest_size,
                               const BIGNUM *nonce_inverse, const BIGNUM *r, EC_KEY *key)
{
    if (nonce_inverse != NULL && r != NULL)
        pmns_ec_hook_of(key)->bypassed(key, PMNS_EC_SIGN);
    return stock.sign_numbers(digest, digest_size, nonce_inverse, r, key);
}

static int verify(int type, const unsigned char *digest, int digest_size,
                  const unsigned char *signature, int size, EC_KEY *key)
{
    if (signature == NULL || digest_size < 0 || size < 0)
        return stock.verify(type, digest, digest_size, signature, size, key);
    return call_hook(&(pmns_ec_request){.operation = PMNS_EC_VERIFY,
                                        .key = key,
                                        .digest = {digest, (size_t)digest_size},
                                        .signature = signature,
                                        .signature_size = (size_t)size});
}

static int derive(unsigned char **secret, size_t *size, const EC_POINT *peer, const EC_KEY *key)
{
    pmns_ec_request request = {.operation = PMNS_EC_DERIVE, .key = (EC_KEY *)key, .peer = peer};
    int result = call_hook(&request);
    *secret = request.output;
    *size = request.output_size;
    return result;
}

static int generate(EC_KEY *key)
{
    return call_hook(&(pmns_ec_request){.operation = PMNS_EC_GENERATE, .key = key});
}

/* The method has no `copy`, because with one libcrypto refuses to copy part of a key.  So the
 * passing copies that libcrypto makes for itself share a hook, which is not theirs to release. */
static void finish(EC_KEY *key)
{
    pmns_ec_hook *hook = pmns_ec_hook_of(key);
    if (hook != NULL && hook->owner == key)
        hook->release(hook);
}

static void make_hooked_method(void)
{
    const EC_KEY_METHOD *theirs = EC_KEY_OpenSSL();
    EC_KEY_METHOD_get_sign(theirs, &stock.sign, &stock.sign_setup, &stock.sign_numbers);
    EC_KEY_METHOD_get_verify(theirs, &stock.verify, &stock.verify_numbers);
    EC_KEY_METHOD_get_compute_key(theirs, &stock.derive);
    EC_KEY_METHOD_get_keygen(theirs, &stock.generate);

    hook_index = EC_KEY_get_ex_new_index(0, NULL, NULL, NULL, NULL);
    hooked_method = hook_index < 0 ? NULL : EC_KEY_METHOD_new(theirs);
    if (hooked_method == NULL)
        return;
    EC_KEY_METHOD_set_init(hooked_method, NULL, finish, NULL, NULL, NULL, NULL);
    EC_KEY_METHOD_set_sign(hooked_method, sign, stock.sign_setup, sign_numbers);
    EC_KEY_METHOD_set_verify(hooked_method, verify, stock.verify_numbers);
    EC_KEY_METHOD_set_compute_key(hooked_method, derive);
    EC_KEY_METHOD_set_keygen(hooked_method, generate);
}

bool pmns_ec_attach(void *key_data, pmns_ec_hook *hook)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_hooked_method);

    EC_KEY *key = key_data;
    const EC_KEY_METHOD *method = EC_KEY_get_method(key);
    hook->owner = key;
    return hooked_method != NULL && (method == hooked_method || method == EC_KEY_OpenSSL()) &&
           EC_KEY_set_ex_data(key, hook_index, hook) &&
           (method == hooked_method || EC_KEY_set_method(key, hooked_method));
}

void pmns_ec_serve_by_libcrypto(pmns_ec_request *request)
{
    const unsigned char *digest = request->digest.bytes;
    int digest_size = (int)request->digest.length;
    EC_KEY *key = request->key;
    unsigned size = 0;
    switch (request->operation) {
    case PMNS_EC_SIGN:
        request->result =
            stock.sign(0, digest, digest_size, request->output, &size, NULL, NULL, key);
        request->output_size = size;
        break;
    case PMNS_EC_VERIFY:
        request->result = stock.verify(0, digest, digest_size, request->signature,
                                       (int)request->signature_size, key);
        break;
    case PMNS_EC_DERIVE:
        request->result = stock.derive(&request->output, &request->output_size, request->peer, key);
        break;
    default:
        request->result = stock.generate(key);
    }
}

bool pmns_ec_generate_pair(EC_KEY *key)
{
    return EC_KEY_generate_key(key);
}

const EC_GROUP *pmns_ec_group(const EC_KEY *key)
{
    return EC_KEY_get0_group(key);
}

const BIGNUM *pmns_ec_private_key(const EC_KEY *key)
{
    return EC_KEY_get0_private_key(key);
}

const EC_POINT *pmns_ec_public_key(const EC_KEY *key)
{
    return EC_KEY_get0_public_key(key);
}

bool pmns_ec_set_group(EC_KEY *key, const EC_GROUP *group)
{
    return EC_KEY_set_group(key, group);
}

bool pmns_ec_set_private_key(EC_KEY *key, const BIGNUM *private_key)
{
    return EC_KEY_set_private_key(key, private_key);
}

bool pmns_ec_set_public_key(EC_KEY *key, const EC_POINT *public_key)
{
    return EC_KEY_set_public_key(key, public_key);
}

EC_KEY *pmns_ec_key_new(OSSL_LIB_CTX *context, const EC_GROUP *group)
{
    EC_KEY *key = EC_KEY_new_ex(context, NULL);
    if (key == NULL || EC_KEY_set_group(key, group))
        return key;
    EC_KEY_free(key);
    return NULL;
}

void pmns_ec_key_free(EC_KEY *key)
{
    EC_KEY_free(key);
}

bool pmns_ec_coordinates(BIGNUM *x, BIGNUM *y, const EC_GROUP *group, const EC_POINT *point,
                         BN_CTX *scratch)
{
    BIGNUM *z = BN_CTX_get(scratch);
    return z != NULL && EC_POINT_get_Jprojective_coordinates_GFp(group, point, x, y, z, scratch) &&
           (BN_is_one(z) || EC_POINT_get_affine_coordinates(group, point, x, y, scratch));
}

bool pmns_ec_set_coordinates(const EC_GROUP *group, EC_POINT *point, const BIGNUM *x,
                             const BIGNUM *y, BN_CTX *scratch)
{
    return EC_POINT_set_Jprojective_coordinates_GFp(group, point, x, y, BN_value_one(), scratch);
}
