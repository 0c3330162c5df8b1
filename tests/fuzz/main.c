/* A differential fuzzer: each input is one request, which pmns and the default provider must answer
 * alike, in result, output and error codes. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "provider/engines.h"
#include "provider/names.h"
#include "provider/settings.h"
#include "tests/fuzz/input.h"
#include "tests/fuzz/targets.h"

/* Above this size the papers' kernels take seconds to set up under a sanitizer. */
#define MAX_BITS_FOR_PAPERS 576

/* These two stand in for libcheck, so that the tests' helpers work here and abort if they fail. */
void _mark_point(const char *file, int line)
{
    (void)file, (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...)
{
    va_list arguments;
    va_start(arguments, msg);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, msg == NULL ? expr : msg, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void fuzz_choose_kernel(const char *usual, size_t bits)
{
    static const char *const papers[] = {"sequential",  "toeplitz", "avx512",
                                         "wide128",     "threaded", "babai-round",
                                         "babai-plane", "lwpfi",    "rns"};
    const char *name = fuzz_rarely(32) && bits <= MAX_BITS_FOR_PAPERS ? FUZZ_PICK(papers) : usual;
    const pmns_engine *const *engine = pmns_engines;
    while (strcmp((*engine)->name, name) != 0)
        engine++;
    pmns_active_settings.named_engine = *engine;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    pmns_context = test_new_context("eager");
    setenv("PMNS_REPORT", "stderr", 1);
    setenv("PMNS_THREADS", "1", 1);
    ck_assert(OSSL_PROVIDER_add_builtin(pmns_context, PMNS_PROVIDER_NAME, OSSL_provider_init));
    test_load(NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const targets[])(void) = {fuzz_rsa, fuzz_ec, fuzz_dh};
    static const pmns_isa vector_back_ends[] = {PMNS_ISA_IFMA, PMNS_ISA_AVX2, PMNS_ISA_AVX512};
    fuzz_open(data, size);
    void (*target)(void) = FUZZ_PICK(targets);
    pmns_active_settings.isa_ceiling =
        fuzz_rarely(64) ? PMNS_ISA_PORTABLE : FUZZ_PICK(vector_back_ends);
    pmns_active_settings.eager = !fuzz_rarely(32);
    target();
    return 0;
}
