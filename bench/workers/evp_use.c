/* Keys used as most programs use them, with a fresh context for each call.  It compiles against
 * OpenSSL, where OPENSSL_CONF may load pmns, and against AWS-LC.
 *
 * Usage: evp-use WAY rsa DER-FILE, or evp-use WAY ec CURVE.  WAY is `sign` alone, `one` for all
 * uses of one key, `threads`, or a number of keys to take in turn. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "bench/workers/evp_keys.h"
#include "bench/workers/worker.h"

#define MAX_KEYS 1000

/* Each thread's share of a run, long enough to hide the cost of starting it. */
#define RSA_SIGNATURES_EACH 32
#define EC_SIGNATURES_EACH 512

typedef struct {
    unsigned char bytes[1024];
    size_t size;
} blob;

typedef struct {
    unsigned char *der;
    int size;
} encoding;

static EVP_PKEY *keys[MAX_KEYS];
static blob signatures[MAX_KEYS], ciphertext;
static size_t key_count = 1, turn, signatures_each;
static encoding private_key, public_key;
static const char *curve;
static const unsigned char message[] = "a short message";

static void sign_with(EVP_PKEY *key, blob *signature)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    signature->size = sizeof signature->bytes;
    worker_require(context != NULL &&
                       EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, key) > 0 &&
                       EVP_DigestSign(context, signature->bytes, &signature->size, message,
                                      sizeof message) > 0,
                   "sign");
    EVP_MD_CTX_free(context);
}

static void verify_with(EVP_PKEY *key, const blob *signature)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    worker_require(context != NULL &&
                       EVP_DigestVerifyInit(context, NULL, EVP_sha256(), NULL, key) > 0 &&
                       EVP_DigestVerify(context, signature->bytes, signature->size, message,
                                        sizeof message) == 1,
                   "verify");
    EVP_MD_CTX_free(context);
}

static void sign(void)
{
    turn = (turn + 1) % key_count;
    sign_with(keys[turn], &signatures[turn]);
}

static void verify(void)
{
    turn = (turn + 1) % key_count;
    verify_with(keys[turn], &signatures[turn]);
}

static void parse_and_sign(void)
{
    const unsigned char *der = private_key.der;
    EVP_PKEY *key = d2i_PrivateKey(EVP_PKEY_id(keys[0]), NULL, &der, private_key.size);
    sign_with(key, &signatures[0]);
    EVP_PKEY_free(key);
}

static EVP_PKEY *parse_public_key(void)
{
    const unsigned char *der = public_key.der;
    return d2i_PUBKEY(NULL, &der, public_key.size);
}

static void parse_and_verify(void)
{
    EVP_PKEY *key = parse_public_key();
    verify_with(key, &signatures[0]);
    EVP_PKEY_free(key);
}

static void crypt_oaep(blob *out, const unsigned char *in, size_t size, bool decrypting)
{
    EVP_PKEY_CTX *context =
        evp_start(keys[0], decrypting ? EVP_PKEY_decrypt_init : EVP_PKEY_encrypt_init);
    out->size = sizeof out->bytes;
    worker_require(EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_OAEP_PADDING) > 0 &&
                       (decrypting ? EVP_PKEY_decrypt : EVP_PKEY_encrypt)(context, out->bytes,
                                                                          &out->size, in, size) > 0,
                   "encrypt and decrypt");
    EVP_PKEY_CTX_free(context);
}

static void decrypt(void)
{
    blob plaintext;
    crypt_oaep(&plaintext, ciphertext.bytes, ciphertext.size, true);
}

/* The peer's point, as TLS imports it.  AWS-LC has no such call, but parses as quickly. */
static EVP_PKEY *import_peer(const EVP_PKEY *own)
{
#ifdef OPENSSL_IS_AWSLC
    (void)own;
    return parse_public_key();
#else
    size_t point_size = 1 + 2 * (((size_t)EVP_PKEY_get_bits(own) + 7) / 8);
    const unsigned char *point = public_key.der + public_key.size - point_size;
    EVP_PKEY *peer = EVP_PKEY_new();
    worker_require(peer != NULL && EVP_PKEY_copy_parameters(peer, own) > 0 &&
                       EVP_PKEY_set1_encoded_public_key(peer, point, point_size) > 0,
                   "import the peer's key");
    return peer;
#endif
}

static void exchange(void)
{
    EVP_PKEY *own = evp_generate(EVP_PKEY_EC, curve), *peer = import_peer(own);
    EVP_PKEY_CTX *context = evp_start(own, EVP_PKEY_derive_init);
    blob secret = {.size = sizeof secret.bytes};
    worker_require(EVP_PKEY_derive_set_peer(context, peer) > 0 &&
                       EVP_PKEY_derive(context, secret.bytes, &secret.size) > 0,
                   "derive");
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(own);
}

static void *sign_a_share(void *unused)
{
    blob signature;
    for (size_t i = 0; i < signatures_each; i++)
        sign_with(keys[0], &signature);
    return unused;
}

static void on_one_thread(void)
{
    sign_a_share(NULL);
    sign_a_share(NULL);
}

static void on_two_threads(void)
{
    pthread_t other;
    worker_require(pthread_create(&other, NULL, sign_a_share, NULL) == 0, "start a thread");
    sign_a_share(NULL);
    pthread_join(other, NULL);
}

static void make_keys(bool is_rsa, const char *source)
{
    if (is_rsa)
        evp_read_keys(keys, key_count, source);
    curve = source;
    for (size_t i = 0; i < key_count; i++) {
        if (!is_rsa)
            keys[i] = evp_generate(EVP_PKEY_EC, curve);
        sign_with(keys[i], &signatures[i]);
    }
    private_key.size = i2d_PrivateKey(keys[0], &private_key.der);
    public_key.size = i2d_PUBKEY(keys[0], &public_key.der);
    worker_require(private_key.size > 0 && public_key.size > 0, "encode the key");
    if (is_rsa)
        crypt_oaep(&ciphertext, message, sizeof message, false);
}

int main(int argc, char **argv)
{
    worker_require(argc == 4, "run without WAY rsa DER-FILE or WAY ec CURVE");
    const char *way = argv[1];
    bool is_rsa = strcmp(argv[2], "rsa") == 0;
    worker_job job = {.operations = {{"sign", sign}}};
    if (strcmp(way, "one") == 0) {
        job.operations[1] = (worker_operation){"verify", verify};
        job.operations[2] = (worker_operation){"parse-sign", parse_and_sign};
        job.operations[3] = (worker_operation){"parse-verify", parse_and_verify};
        job.operations[4] = is_rsa ? (worker_operation){"decrypt", decrypt}
                                   : (worker_operation){"exchange", exchange};
    } else if (strcmp(way, "threads") == 0) {
        signatures_each = is_rsa ? RSA_SIGNATURES_EACH : EC_SIGNATURES_EACH;
        job = (worker_job){
            .operations = {{"one-thread", on_one_thread}, {"two-threads", on_two_threads}},
            .extra_results = 2 * signatures_each - 1,
            .uses_threads = true};
    } else if (strcmp(way, "sign") != 0) {
        key_count = strtoul(way, NULL, 10);
        worker_require(key_count >= 1 && key_count <= MAX_KEYS, "take that many keys");
        job = (worker_job){.operations = {{"many-sign", sign}, {"many-verify", verify}}};
    }
    make_keys(is_rsa, argv[3]);
    job.library = OpenSSL_version(OPENSSL_VERSION);
    worker_serve(&job);
    return 0;
}
