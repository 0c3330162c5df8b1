/* Signs with fresh random RSA keys through EVP, with pmns at its default settings and without it in
 * turn, and prints what set-up costs and what it wins. */
#include <stdio.h>
#include <stdlib.h>

#include <openssl/err.h>
#include <openssl/pem.h>

#include "bench/support.h"

#define MAX_KEYS 10000
#define MAX_USES 1000
#define WARM_USES 16

/* A key that is still cold after so many uses counts as declined. */
#define PATIENCE 400

enum { SPEED_UP, SET_UP, SLOWEST_USE, REPAID_AT, FIGURES };

static const char *const captions[FIGURES] = {
    [SPEED_UP] = "warm speed, times stock",
    [SET_UP] = "set-up, in stock signatures",
    [SLOWEST_USE] = "slowest use, times stock",
    [REPAID_AT] = "use at which set-up is repaid",
};

static EVP_PKEY_CTX *signer(OSSL_LIB_CTX *context, EVP_PKEY *key)
{
    EVP_PKEY_CTX *signing = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    bench_require(signing != NULL && EVP_PKEY_sign_init(signing) > 0, "start signing");
    return signing;
}

static double time_signature(EVP_PKEY_CTX *signing)
{
    unsigned char digest[32] = {1}, signature[2048];
    size_t size = sizeof signature;
    double start = bench_seconds();
    bench_require(EVP_PKEY_sign(signing, signature, &size, digest, sizeof digest) > 0, "sign");
    return bench_seconds() - start;
}

/* False if the key never reached the kernel.  Uses are compared one for one, since every 32nd also
 * renews OpenSSL's blinding on both sides. */
static int measure(double *figures, EVP_PKEY *key)
{
    static double theirs[MAX_USES], warm[MAX_USES];
    EVP_PKEY_CTX *without = signer(bench_stock, key), *with = signer(bench_pmns, key);
    unsigned long served = bench_served();
    size_t uses = 0, warm_uses = 0;
    double behind = 0, set_up = 0;
    figures[SLOWEST_USE] = 0;
    while (uses < (warm_uses > 0 ? MAX_USES : PATIENCE) && (behind > 0 || warm_uses < WARM_USES)) {
        double their_time = theirs[uses++] = time_signature(without), time = time_signature(with);
        behind += time - their_time;
        if (behind > 0)
            figures[REPAID_AT] = (double)uses + 1;
        if (time > figures[SLOWEST_USE] * their_time)
            figures[SLOWEST_USE] = time / their_time;
        if (bench_served() > served)
            warm[warm_uses++] = time;
        else
            set_up = behind;
    }
    EVP_PKEY_CTX_free(without);
    EVP_PKEY_CTX_free(with);
    if (warm_uses == 0)
        return 0;
    figures[SET_UP] = set_up / bench_median(theirs, uses);
    figures[SPEED_UP] = bench_median(theirs, uses) / bench_median(warm, warm_uses);
    return 1;
}

/* Generating keys takes far longer than measuring them, so a file keeps them between runs. */
static EVP_PKEY *next_key(FILE *file, size_t bits)
{
    EVP_PKEY *key = PEM_read_PrivateKey_ex(file, NULL, NULL, NULL, bench_stock, NULL);
    if (key == NULL) {
        ERR_clear_error();
        key = EVP_PKEY_Q_keygen(bench_stock, NULL, "RSA", bits);
        bench_require(key != NULL && PEM_write_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL) &&
                          fflush(file) == 0,
                      "make a key");
    }
    bench_require(EVP_PKEY_get_bits(key) == (int)bits, "use a file with keys of another size");
    return key;
}

int main(int argc, char **argv)
{
    size_t bits = argc == 4 ? strtoul(argv[1], NULL, 10) : 0;
    size_t count = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (bits < 512 || bits > 16384 || count < 1 || count > MAX_KEYS) {
        (void)fprintf(stderr, "Usage: fresh-keys BITS COUNT KEY-FILE\n"
                              "BITS is 512 to 16384, and COUNT at most 10000.\n");
        return 2;
    }
    FILE *file = fopen(argv[3], "a+");
    bench_require(file != NULL, "open the key file");
    bench_start();

    static double columns[FIGURES][MAX_KEYS];
    size_t served = 0;
    for (size_t i = 0; i < count; i++) {
        double figures[FIGURES] = {};
        EVP_PKEY *key = next_key(file, bits);
        if (measure(figures, key)) {
            for (int figure = 0; figure < FIGURES; figure++)
                columns[figure][served] = figures[figure];
            served++;
        }
        EVP_PKEY_free(key);
        (void)fprintf(stderr, "\r%zu of %zu keys%s", i + 1, count, i + 1 == count ? "\n" : "");
    }

    printf("RSA-%zu: %zu of %zu keys ran on a kernel\n", bits, served, count);
    printf("%-30s %8s %8s %8s %8s %8s\n", "", "least", "5%", "median", "95%", "most");
    for (int figure = 0; served > 0 && figure < FIGURES; figure++) {
        double *column = columns[figure], middle = bench_median(column, served);
        printf("%-30s %8.2f %8.2f %8.2f %8.2f %8.2f\n", captions[figure], column[0],
               column[served / 20], middle, column[served - 1 - served / 20], column[served - 1]);
    }
    return fclose(file) != 0; /* NOLINT(clang-analyzer-unix.Stream): required above */
}
