/* Diffie-Hellman and the curves through EVP and the real module.  Each sample imports its key
 * afresh, so that the heap gives both classes the same addresses. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <openssl/core_names.h>
#include <openssl/rand.h>

#include "bench/timing/cases.h"

#define MAX_BYTES 1024
#define MAX_SECRET_LIMBS 9

/* Shorter than any group's q, and than what libcrypto draws. */
#define DH_SECRET_BITS 159

static const char *group;
static EVP_PKEY_CTX *importer, *operation;
static EVP_PKEY *key, *peer;
static uint64_t secret[MAX_SECRET_LIMBS];
static size_t secret_bits;

static void open_group(const char *type, const char *name)
{
    group = name;
    importer = EVP_PKEY_CTX_new_from_name(bench_pmns, type, NULL);
    operation = EVP_PKEY_CTX_new_from_name(bench_pmns, type, NULL);
    bench_require(EVP_PKEY_fromdata_init(importer) > 0 && EVP_PKEY_keygen_init(operation) > 0 &&
                      EVP_PKEY_CTX_set_group_name(operation, name) > 0 &&
                      EVP_PKEY_keygen(operation, &peer) > 0,
                  "make a key in that group");
}

static void open_dh(const char *name, pmns_isa isa)
{
    (void)isa;
    open_group("DH", name);
    secret_bits = DH_SECRET_BITS;
}

static void open_ec(const char *name, pmns_isa isa)
{
    (void)isa;
    open_group("EC", name);
    secret_bits = (size_t)EVP_PKEY_get_bits(peer) - 1;
}

static void import_key(pmns_mask is_fixed)
{
    timing_draw_number(secret, secret_bits, is_fixed);
    OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, (char *)group, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, (unsigned char *)secret, (secret_bits + 7) / 8),
        OSSL_PARAM_END,
    };
    EVP_PKEY_CTX_free(operation);
    EVP_PKEY_free(key);
    key = NULL;
    bench_require(EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, params) > 0, "import a key");
    operation = EVP_PKEY_CTX_new_from_pkey(bench_pmns, key, NULL);
}

/* Unpadded, libcrypto strips a secret's leading zeros, in a time that shows how many there were. */
static double prepare_derive(pmns_mask is_fixed)
{
    const OSSL_PARAM padded[] = {OSSL_PARAM_uint(OSSL_EXCHANGE_PARAM_PAD, &(unsigned){1}),
                                 OSSL_PARAM_END};
    import_key(is_fixed);
    bench_require(EVP_PKEY_derive_init_ex(operation, padded) > 0 &&
                      EVP_PKEY_derive_set_peer_ex(operation, peer, 0) > 0,
                  "start a derivation");
    return 0;
}

static bool derive(void)
{
    static unsigned char shared[MAX_BYTES];
    return EVP_PKEY_derive(operation, shared, &(size_t){sizeof shared}) > 0;
}

static double prepare_sign(pmns_mask is_fixed)
{
    import_key(is_fixed);
    bench_require(EVP_PKEY_sign_init(operation) > 0, "start a signature");
    return 0;
}

static bool sign(void)
{
    static unsigned char digest[32] = {1}, signature[MAX_BYTES];
    return EVP_PKEY_sign(operation, signature, &(size_t){sizeof signature}, digest, sizeof digest) >
           0;
}

/* What the random generator will give to key generation, highest byte first. */
static unsigned char entropy[8 * MAX_SECRET_LIMBS];

static int give_entropy(unsigned char *bytes, int count)
{
    if ((size_t)count > sizeof entropy)
        return 0;
    memcpy(bytes, entropy, (size_t)count);
    return 1;
}

/* The first byte is 1 in both classes: libcrypto then neither draws again nor skips a zero. */
static double prepare_keygen(pmns_mask is_fixed)
{
    static const RAND_METHOD chosen = {.bytes = give_entropy};
    static const unsigned char zeros[sizeof entropy];
    bench_require(RAND_set_rand_method(&chosen), "replace the random generator");
    timing_draw(entropy, zeros, sizeof entropy, is_fixed);
    entropy[0] = 1;
    EVP_PKEY_free(key);
    key = NULL;
    return 0;
}

static bool generate(void)
{
    return EVP_PKEY_keygen(operation, &key) > 0;
}

const timing_case timing_dh = {"dh", "spectral", open_dh, prepare_derive, derive};
const timing_case timing_dh_keygen = {"dh-keygen", "spectral", open_dh, prepare_keygen, generate};
const timing_case timing_ecdh = {"ecdh", "quad", open_ec, prepare_derive, derive};
const timing_case timing_ecdsa_key = {"ecdsa-key", "quad", open_ec, prepare_sign, sign};
const timing_case timing_ec_keygen = {"ec-keygen", "quad", open_ec, prepare_keygen, generate};
