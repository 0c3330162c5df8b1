/* Whole operations in libsecp256k1, which does not export its field arithmetic.
 * scripts/bench compiles this, and defines LIBRARY as its name and version. */
#include <secp256k1.h>
#include <secp256k1_ecdh.h>

#include "bench/workers/worker.h"

#ifndef LIBRARY
#define LIBRARY "libsecp256k1"
#endif

[[gnu::nonstring]] static const unsigned char key[32] = "a private key of thirty-two byte";
[[gnu::nonstring]] static unsigned char digest[32] = "the message's digest, as signed.";
static secp256k1_context *context;
static secp256k1_pubkey public_key;
static secp256k1_ecdsa_signature signature;

static void sign(void)
{
    worker_require(secp256k1_ecdsa_sign(context, &signature, digest, key, NULL, NULL), "sign");
}

static void verify(void)
{
    worker_require(secp256k1_ecdsa_verify(context, &signature, digest, &public_key), "verify");
}

static void derive(void)
{
    unsigned char secret[32];
    worker_require(secp256k1_ecdh(context, secret, &public_key, key, NULL, NULL), "derive");
}

/* Nonces are deterministic, so only a new digest gives a new signature. */
static void draw(void)
{
    digest[0]++;
    sign();
}

int main(void)
{
    context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
    worker_require(secp256k1_ec_pubkey_create(context, &public_key, key), "make a key");
    worker_serve(
        &(worker_job){.library = LIBRARY,
                      .operations = {{"sign", sign}, {"verify", verify}, {"derive", derive}},
                      .draw = draw});
    return 0;
}
