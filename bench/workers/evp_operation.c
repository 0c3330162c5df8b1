/* Whole operations through EVP, with one key and reused contexts, as `openssl speed` runs them.
 * It compiles against OpenSSL, where OPENSSL_CONF may load pmns, and against AWS-LC. */
#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>

#include "bench/workers/evp_keys.h"
#include "bench/workers/worker.h"

static EVP_PKEY_CTX *signing, *verifying, *deriving;
[[gnu::nonstring]] static const unsigned char digest[32] = "a digest of thirty-two bytes....";
static unsigned char signature[2048];
static size_t signature_size;

static void sign(void)
{
    signature_size = sizeof signature;
    worker_require(EVP_PKEY_sign(signing, signature, &signature_size, digest, sizeof digest) > 0,
                   "sign");
}

static void verify(void)
{
    worker_require(EVP_PKEY_verify(verifying, signature, signature_size, digest, sizeof digest) ==
                       1,
                   "verify");
}

static void derive(void)
{
    unsigned char secret[1024];
    size_t size = sizeof secret;
    worker_require(EVP_PKEY_derive(deriving, secret, &size) > 0, "derive");
}

static void start_signing(EVP_PKEY *key)
{
    signing = evp_start(key, EVP_PKEY_sign_init);
    verifying = evp_start(key, EVP_PKEY_verify_init);
    sign();
}

static void start_deriving(EVP_PKEY *key, EVP_PKEY *peer)
{
    deriving = evp_start(key, EVP_PKEY_derive_init);
    worker_require(EVP_PKEY_derive_set_peer(deriving, peer) > 0, "accept the peer");
    derive();
}

int main(int argc, char **argv)
{
    const char *family = argc == 3 ? argv[1] : "";
    worker_job job = {.library = OpenSSL_version(OPENSSL_VERSION),
                      .operations = {{"sign", sign}, {"verify", verify}}};
    if (strcmp(family, "rsa") == 0) {
        EVP_PKEY *key;
        evp_read_keys(&key, 1, argv[2]);
        start_signing(key);
    } else if (strcmp(family, "ec") == 0) {
        EVP_PKEY *key = evp_generate(EVP_PKEY_EC, argv[2]);
        start_signing(key);
        start_deriving(key, evp_generate(EVP_PKEY_EC, argv[2]));
        job.operations[2] = (worker_operation){"derive", derive};
        job.draw = sign; /* verification's time depends on the signature */
    } else {
        worker_require(strcmp(family, "dh") == 0, "run without rsa DER-FILE, ec CURVE or dh GROUP");
        start_deriving(evp_generate(EVP_PKEY_DH, argv[2]), evp_generate(EVP_PKEY_DH, argv[2]));
        job = (worker_job){.library = job.library, .operations = {{"derive", derive}}};
    }
    worker_serve(&job);
    return 0;
}
