/* Cycles through more RSA-2048 keys than the cache holds, without pmns and with it in turn, and
 * prints the speed and the most memory used.  Each workload has a process of its own. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/param_build.h>
#include <openssl/provider.h>

#include "bench/support.h"
#include "kernels/base/compiler.h"
#include "provider/names.h"

#define PRIME_BITS 1024
#define POOL_SIZE 202
#define MAX_KEYS 20000
static_assert((POOL_SIZE - 1) * POOL_SIZE / 2 >= MAX_KEYS, "each pair of primes makes one key");

#define MIB (1 << 20)

typedef struct {
    const char *name, *setup;
    bool holds_keys; /* or else imports one for each visit */
    int cycles, uses_per_visit;
} workload;

static const workload workloads[] = {
    {"All held, one use at a time", "gradual", true, 6, 1},
    {"Imported for each use", "gradual", false, 3, 1},
    {"Imported for 10 uses, too few to repay", "gradual", false, 1, 10},
    {"`setup = eager`, to fill the cache", "eager", false, 1, 1},
};

static OSSL_PARAM *key_from(const BIGNUM *p, const BIGNUM *q, const BIGNUM *e, BN_CTX *scratch)
{
    enum { N, D, DP, DQ, Q_INVERSE, P_LESS, Q_LESS, PHI, NUMBERS };
    BIGNUM *x[NUMBERS];
    BN_CTX_start(scratch);
    for (int i = 0; i < NUMBERS; i++)
        x[i] = BN_CTX_get(scratch);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    bool made =
        x[PHI] != NULL && builder != NULL && BN_mul(x[N], p, q, scratch) &&
        BN_sub(x[P_LESS], p, BN_value_one()) && BN_sub(x[Q_LESS], q, BN_value_one()) &&
        BN_mul(x[PHI], x[P_LESS], x[Q_LESS], scratch) && BN_mod_inverse(x[D], e, x[PHI], scratch) &&
        BN_mod(x[DP], x[D], x[P_LESS], scratch) && BN_mod(x[DQ], x[D], x[Q_LESS], scratch) &&
        BN_mod_inverse(x[Q_INVERSE], q, p, scratch) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_N, x[N]) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_E, e) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_D, x[D]) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_FACTOR1, p) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_FACTOR2, q) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_EXPONENT1, x[DP]) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_EXPONENT2, x[DQ]) &&
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_RSA_COEFFICIENT1, x[Q_INVERSE]);
    OSSL_PARAM *key = made ? OSSL_PARAM_BLD_to_param(builder) : NULL;
    bench_require(key != NULL, "make a key");
    OSSL_PARAM_BLD_free(builder);
    BN_CTX_end(scratch);
    return key;
}

/* Keys that share primes are worthless, but cheap, and the cache cannot tell. */
static void make_keys(OSSL_PARAM **keys, size_t count)
{
    static BIGNUM *pool[POOL_SIZE];
    BN_CTX *scratch = BN_CTX_new();
    BIGNUM *e = BN_new();
    bench_require(scratch != NULL && e != NULL && BN_set_word(e, 65537), "allocate");
    for (size_t made = 0, i = 0; made < count; i++) {
        pool[i] = BN_new();
        do
            bench_require(BN_generate_prime_ex(pool[i], PRIME_BITS, 0, NULL, NULL, NULL),
                          "find a prime");
        while (BN_mod_word(pool[i], BN_get_word(e)) == 1);
        for (size_t j = 0; j < i && made < count; j++)
            keys[made++] = key_from(pool[i], pool[j], e, scratch);
    }
    BN_free(e);
    BN_CTX_free(scratch);
}

/* The key is the default provider's, as one from a file would be. */
static EVP_PKEY *import(OSSL_LIB_CTX *context, OSSL_PARAM *numbers)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new_from_name(context, "RSA", "provider=default");
    bench_require(importer != NULL && EVP_PKEY_fromdata_init(importer) > 0 &&
                      EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, numbers) > 0,
                  "import a key");
    EVP_PKEY_CTX_free(importer);
    return key;
}

static double time_visit(const workload *work, OSSL_LIB_CTX *context, EVP_PKEY **key,
                         OSSL_PARAM *numbers)
{
    double start = bench_seconds();
    if (*key == NULL)
        *key = import(context, numbers);
    EVP_PKEY_CTX *signer = EVP_PKEY_CTX_new_from_pkey(context, *key, NULL);
    bench_require(signer != NULL && EVP_PKEY_sign_init(signer) > 0, "start signing");
    for (int use = 0; use < work->uses_per_visit; use++) {
        unsigned char digest[32] = {1}, signature[PRIME_BITS / 4];
        size_t size = sizeof signature;
        bench_require(EVP_PKEY_sign(signer, signature, &size, digest, sizeof digest) > 0, "sign");
    }
    EVP_PKEY_CTX_free(signer);
    if (!work->holds_keys) {
        EVP_PKEY_free(*key);
        *key = NULL;
    }
    return bench_seconds() - start;
}

static size_t size_param(const OSSL_PROVIDER *pmns, const char *name)
{
    size_t value = 0;
    OSSL_PARAM request[] = {OSSL_PARAM_size_t(name, &value), OSSL_PARAM_END};
    bench_require(OSSL_PROVIDER_get_params(pmns, request), "read the cache's size");
    return value;
}

static void run(const workload *work, OSSL_PARAM **keys, size_t count)
{
    static EVP_PKEY *theirs[MAX_KEYS], *ours[MAX_KEYS];
    setenv("PMNS_SETUP", work->setup, 1);
    bench_start();
    const OSSL_PROVIDER *pmns = OSSL_PROVIDER_load(bench_pmns, PMNS_PROVIDER_NAME);
    size_t entries = 0, bytes = 0, heap_before = mallinfo2().arena;
    double without = 0, with = 0;
    for (size_t visit = 0; visit < count * (size_t)work->cycles; visit++) {
        size_t i = visit % count;
        without += time_visit(work, bench_stock, &theirs[i], keys[i]);
        with += time_visit(work, bench_pmns, &ours[i], keys[i]);
        entries = MAX(entries, size_param(pmns, PMNS_PARAM_CACHE_ENTRIES));
        bytes = MAX(bytes, size_param(pmns, PMNS_PARAM_CACHE_BYTES));
    }
    printf("| %s | %.2f | %zu | %.1f | %.1f |\n", work->name, without / with, entries,
           (double)bytes / MIB, ((double)mallinfo2().arena - (double)heap_before) / MIB);
}

int main(int argc, char **argv)
{
    static OSSL_PARAM *keys[MAX_KEYS];
    size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 5000;
    if (argc > 2 || count < 1 || count > MAX_KEYS) {
        (void)fprintf(stderr,
                      "Usage: many-keys [COUNT]\nCOUNT is at most 20000; 5000 if absent.\n");
        return 2;
    }
    make_keys(keys, count);
    printf("The cache's bounds are 4096 entries and 128 MiB. The heap also has the keys held.\n\n"
           "| %zu RSA-2048 keys | Times stock | Most entries | Most MiB | Heap's growth, MiB |\n"
           "| --- | --: | --: | --: | --: |\n",
           count);
    for (size_t i = 0; i < PMNS_COUNT(workloads); i++) {
        (void)fflush(stdout);
        if (fork() == 0) {
            run(&workloads[i], keys, count);
            return 0;
        }
        int status;
        bench_require(wait(&status) > 0 && status == 0, "finish a workload");
    }
    return 0;
}
