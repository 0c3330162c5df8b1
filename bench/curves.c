/* Times each operation on each curve through EVP, with pmns and without it in turn.  Unlike
 * `openssl speed`, it has secp256k1, key generation, keys that are verified only once, and a TLS
 * server's key exchange. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include <openssl/core_names.h>

#include "bench/support.h"

/* A figure is the best of ROUNDS batches, since noise only ever adds. */
#define BATCH 16
#define ROUNDS 40

/* Enough for any race to end and any table to be built. */
#define WARM_UP_ROUNDS 20

/* The last two include making their contexts, since that is when libcrypto imports a key. */
enum { SIGN, VERIFY_COLD, VERIFY_WARM, DERIVE, GENERATE, VERIFY_PARSED, EXCHANGE, OPERATIONS };

static const char *const captions[OPERATIONS] = {
    "sign",           "verify, cold key",   "verify, warm key", "ECDH",
    "key generation", "verify, parsed key", "key exchange",
};

static const char *const all_curves[] = {
    "secp224r1",       "prime256v1",      "secp384r1",       "secp521r1", "secp256k1",
    "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1", NULL,
};

[[gnu::nonstring]] static const unsigned char digest[32] = "a digest that is 32 bytes long..";

typedef struct {
    EVP_PKEY *key;
    unsigned char signature[160];
    size_t size;
    unsigned char point[160];
    size_t point_size;
} signer;

static EVP_PKEY_CTX *start(OSSL_LIB_CTX *library, EVP_PKEY *key, int operation)
{
    static int (*const init[OPERATIONS])(EVP_PKEY_CTX *) = {
        EVP_PKEY_sign_init,   EVP_PKEY_verify_init, EVP_PKEY_verify_init, EVP_PKEY_derive_init,
        EVP_PKEY_keygen_init, EVP_PKEY_verify_init, EVP_PKEY_derive_init,
    };
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    bench_require(context != NULL && init[operation](context) > 0 &&
                      (operation != DERIVE || EVP_PKEY_derive_set_peer_ex(context, key, 0) > 0),
                  "start an operation");
    return context;
}

static void run(EVP_PKEY_CTX *context, signer *self, int operation)
{
    unsigned char secret[80];
    EVP_PKEY *generated = NULL;
    int result;
    if (operation == SIGN) {
        self->size = sizeof self->signature;
        result = EVP_PKEY_sign(context, self->signature, &self->size, digest, sizeof digest);
    } else if (operation == DERIVE) {
        result = EVP_PKEY_derive(context, secret, &(size_t){sizeof secret});
    } else if (operation == GENERATE) {
        result = EVP_PKEY_generate(context, &generated);
    } else {
        result = EVP_PKEY_verify(context, self->signature, self->size, digest, sizeof digest);
    }
    bench_require(result > 0, captions[operation]);
    EVP_PKEY_free(generated);
}

static signer new_signer(OSSL_LIB_CTX *library, const char *curve)
{
    signer self = {.key = EVP_PKEY_Q_keygen(library, NULL, "EC", curve)};
    bench_require(self.key != NULL, "make a key on that curve");
    EVP_PKEY_CTX *context = start(library, self.key, SIGN);
    run(context, &self, SIGN);
    EVP_PKEY_CTX_free(context);

    /* libcrypto leaves its own point projective, which no key from a file or a peer is. */
    bench_require(EVP_PKEY_get_octet_string_param(self.key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                                                  self.point, sizeof self.point,
                                                  &self.point_size) &&
                      EVP_PKEY_set1_encoded_public_key(self.key, self.point, self.point_size),
                  "set a point");
    return self;
}

/* What libssl does: it reads the peer's share, makes and encodes its own, and derives. */
static void exchange(OSSL_LIB_CTX *library, const char *curve, signer *peer)
{
    EVP_PKEY *own = EVP_PKEY_Q_keygen(library, NULL, "EC", curve), *theirs = EVP_PKEY_new();
    unsigned char *share = NULL;
    bench_require(own != NULL && EVP_PKEY_get1_encoded_public_key(own, &share) > 0 &&
                      EVP_PKEY_copy_parameters(theirs, own) &&
                      EVP_PKEY_set1_encoded_public_key(theirs, peer->point, peer->point_size),
                  "exchange shares");
    EVP_PKEY_CTX *context = start(library, own, EXCHANGE);
    bench_require(EVP_PKEY_derive_set_peer(context, theirs) > 0, "take a peer's share");
    run(context, peer, DERIVE);
    EVP_PKEY_CTX_free(context);
    OPENSSL_free(share);
    EVP_PKEY_free(own);
    EVP_PKEY_free(theirs);
}

typedef struct {
    double seconds;            /* for one operation */
    unsigned long handed_back; /* of the batch */
} timing;

static timing time_batch(OSSL_LIB_CTX *library, const char *curve, const signer *regular,
                         int operation)
{
    signer signers[BATCH];
    EVP_PKEY_CTX *contexts[BATCH] = {};
    bool is_cold = operation == VERIFY_COLD || operation == VERIFY_PARSED;
    for (int i = 0; i < BATCH; i++) {
        /* A key from a file or a certificate is the default provider's. */
        OSSL_LIB_CTX *owner = operation == VERIFY_PARSED ? bench_stock : library;
        signers[i] = is_cold ? new_signer(owner, curve) : *regular;
        if (operation < VERIFY_PARSED)
            contexts[i] = start(library, signers[i].key, operation);
    }
    unsigned long handed_back = bench_handed_back();
    double begun = bench_seconds();
    for (int i = 0; i < BATCH; i++) {
        if (operation == VERIFY_PARSED)
            contexts[i] = start(library, signers[i].key, operation);
        if (operation == EXCHANGE)
            exchange(library, curve, &signers[i]);
        else
            run(contexts[i], &signers[i], operation);
    }
    timing result = {.seconds = (bench_seconds() - begun) / BATCH};
    result.handed_back = bench_handed_back() - handed_back;
    for (int i = 0; i < BATCH; i++) {
        EVP_PKEY_CTX_free(contexts[i]);
        if (is_cold)
            EVP_PKEY_free(signers[i].key);
    }
    return result;
}

static void compare(const char *curve)
{
    signer theirs = new_signer(bench_stock, curve), ours = new_signer(bench_pmns, curve);
    for (int operation = 0; operation < OPERATIONS; operation++) {
        double without = DBL_MAX, with = DBL_MAX;
        timing latest = {};
        for (int round = 0; round < WARM_UP_ROUNDS; round++)
            time_batch(bench_pmns, curve, &ours, operation);
        for (int round = 0; round < ROUNDS; round++) {
            latest = time_batch(bench_stock, curve, &theirs, operation);
            without = MIN(without, latest.seconds);
            latest = time_batch(bench_pmns, curve, &ours, operation);
            with = MIN(with, latest.seconds);
        }
        printf("%-16s %-18s %9.2f %9.2f %6.2fx%s\n", curve, captions[operation], 1e6 * without,
               1e6 * with, without / with, latest.handed_back > 0 ? "  handed back" : "");
        fflush(stdout);
    }
    EVP_PKEY_free(theirs.key);
    EVP_PKEY_free(ours.key);
}

int main(int argc, char **argv)
{
    if (argc > 1 && argv[1][0] == '-') {
        fputs("Usage: curves [CURVE...]\nThe default is every curve that pmns serves.\n", stderr);
        return 2;
    }
    bench_start();
    printf("OpenSSL %-27s %9s %9s %7s\n", OpenSSL_version(OPENSSL_VERSION_STRING), "stock, us",
           "pmns, us", "ratio");
    const char *const *curve = argc > 1 ? (const char *const *)argv + 1 : all_curves;
    for (; *curve != NULL; curve++)
        compare(*curve);
    return EXIT_SUCCESS;
}
