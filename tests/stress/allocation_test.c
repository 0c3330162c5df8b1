/* Each allocation fails in turn, alone and then with all after it.  That may give an error or a
 * hand-back, but no crash, leak or wrong result, unless libcrypto without pmns comes to the same
 * harm from the same allocation. */
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "provider/names.h"
#include "provider/report.h"
#include "tests/stress/builtin.h"
#include "tests/stress/failing_heap.h"
#include "tests/stress/workload.h"

/* Two allocations are the same if this many of their callers are. */
#define IDENTIFYING_FRAMES 3

#define MAX_USES 5

typedef struct {
    test_workload_kind kind;
    int uses; /* none: the load and the unload are tried instead */
    const char *kernel, *setup;
} scenario;

static const scenario scenarios[] = {
    {TEST_RSA, 0, "spectral", "eager"},       {TEST_RSA, 1, "spectral", "eager"},
    {TEST_RSA, 4, "spectral", "gradual"},     {TEST_RSA, 1, "auto", "eager"},
    {TEST_RSA, 1, "sequential", "eager"},     {TEST_RSA_OF_MANY_PRIMES, 1, "spectral", "eager"},
    {TEST_DH_CUSTOM, 2, "spectral", "eager"}, {TEST_DH_NAMED, 1, "spectral", "eager"},
    {TEST_DH_KEYGEN, 1, "spectral", "eager"}, {TEST_ECDSA_SIGN, 1, "quad", "eager"},
    {TEST_ECDSA_SIGN, 1, "auto", "eager"},    {TEST_ECDSA_VERIFY, MAX_USES, "quad", "eager"},
    {TEST_ECDSA_REJECT, 1, "quad", "eager"},  {TEST_ECDH, 1, "quad", "eager"},
    {TEST_ECDH, 1, "auto", "eager"},          {TEST_ECDH, 1, "sequential", "eager"},
    {TEST_EC_KEYGEN, 1, "quad", "eager"},     {TEST_RSA_DECRYPT, 1, "spectral", "eager"},
};

static test_workload work;
static bool has_pmns, failures_last;

/* Short of memory, libcrypto itself may reject a good signature and fail to say why. */
static bool is_right_or_an_error(const test_bytes *output)
{
    return test_workload_is_right(&work, output) ||
           (test_heap_has_failed() && (!output->ok || work.kind == TEST_ECDSA_VERIFY));
}

/* pmns copies a key by libcrypto's export, whose faults the comparison must so meet too. */
static EVP_PKEY *copy_of(EVP_PKEY *key, OSSL_LIB_CTX *context)
{
    if (has_pmns)
        return EVP_PKEY_dup(key);
    test_workload exported = {.type = work.type};
    EVP_PKEY *copy = EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &exported.key)
                         ? test_workload_key(&exported, context)
                         : NULL;
    test_workload_clear(&exported);
    return copy;
}

static bool use_key(OSSL_LIB_CTX *context, int uses, bool armed)
{
    test_bytes outputs[MAX_USES];
    test_heap_arm(armed);
    EVP_PKEY *original = test_workload_key(&work, context);
    EVP_PKEY *key = original == NULL ? NULL : copy_of(original, context);
    EVP_PKEY_free(original);
    for (int i = 0; i < uses; i++)
        outputs[i] = test_workload_use(&work, context, key);
    EVP_PKEY_free(key);
    test_heap_arm(false);

    bool right = true;
    for (int i = 0; i < uses; i++)
        right &= is_right_or_an_error(&outputs[i]);
    return right;
}

/* Each line of the report is a block that pmns keeps, and a hand-back adds one. */
static long read_report(char *text, size_t size)
{
    FILE *out = fmemopen(text, size, "w");
    pmns_report_print(out);
    fclose(out);
    long lines = 0;
    for (const char *at = text; *at != '\0'; at++)
        lines += *at == '\n';
    return lines;
}

/* libcrypto's first fetches allocate thousands of times, with or without pmns. */
static void fetch_on_libcrypto(OSSL_LIB_CTX *context)
{
    pmns_settings settings = pmns_active_settings;
    pmns_active_settings.policy = PMNS_POLICY_NAMED;
    pmns_active_settings.named_engine = NULL;
    use_key(context, 1, false);
    pmns_active_settings = settings;
}

[[noreturn]] static void run(const scenario *given, const char *provider_name,
                             test_findings *findings)
{
    test_heap_install(findings, failures_last);
    OSSL_LIB_CTX *context = test_builtin_context(given->kernel, given->setup);
    has_pmns = strcmp(provider_name, PMNS_PROVIDER_NAME) == 0;
    stock_context = OSSL_LIB_CTX_new();
    test_workload_init(&work, given->kind, NULL);

    test_heap_arm(given->uses == 0);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(context, provider_name);
    test_heap_arm(false);
    if (given->uses > 0)
        fetch_on_libcrypto(context);
    bool right = given->uses == 0 || use_key(context, given->uses, true);
    right &= use_key(context, 1, false);

    char report[1024] = "";
    long lines = read_report(report, sizeof report);
    if (!test_heap_has_failed() && has_pmns)
        right &= strstr(report, given->kernel) != NULL || strcmp(given->kernel, "auto") == 0 ||
                 (!pmns_active_settings.eager && pmns_private_cache.bytes > 0);

    test_heap_arm(given->uses == 0);
    OSSL_PROVIDER_unload(provider);
    OSSL_LIB_CTX_free(context);
    test_heap_arm(false);
    OSSL_LIB_CTX_free(stock_context);
    OPENSSL_cleanup();
    /* One failure makes libcrypto skip a context's whole teardown.  Pinned entries would stay. */
    pmns_cache_flush(&pmns_private_cache);
    test_heap_end(right, lines);
}

static test_findings *new_findings(void)
{
    test_findings *findings =
        mmap(NULL, sizeof *findings, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(findings, MAP_FAILED);
    return findings;
}

static test_findings *try_all(const scenario *given, const char *provider_name)
{
    test_findings *findings = new_findings();
    pid_t child = fork();
    if (child == 0)
        run(given, provider_name, findings);
    ck_assert(test_child_succeeds(child) && findings->undisturbed.is_right);
    return findings;
}

/* NULL if none. */
static const char *harm_of(const test_trial *trial, const test_findings *findings)
{
    const long *usual = findings->undisturbed.blocks;
    return !trial->ended                                           ? "a crash"
           : !trial->is_right                                      ? "a wrong result"
           : trial->blocks[TEST_PMNS] > usual[TEST_PMNS]           ? "a leak in pmns"
           : trial->blocks[TEST_LIBCRYPTO] > usual[TEST_LIBCRYPTO] ? "a leak in libcrypto"
                                                                   : NULL;
}

static bool stock_fares_alike(const test_trial *trial, const char *harm, const test_findings *stock)
{
    for (const test_trial *twin = stock->trials; twin < stock->trials + stock->count; twin++)
        if (harm_of(twin, stock) == harm &&
            memcmp(twin->trace, trial->trace, IDENTIFYING_FRAMES * sizeof(void *)) == 0)
            return true;
    return false;
}

START_TEST(no_failed_allocation_does_harm)
{
    const scenario *given = &scenarios[_i % PMNS_COUNT(scenarios)];
    failures_last = (size_t)_i >= PMNS_COUNT(scenarios);
    const test_findings *ours = try_all(given, PMNS_PROVIDER_NAME), *stock = NULL;
    size_t tried[TEST_ALLOCATORS] = {}, harmful = 0, excused = 0;
    for (const test_trial *trial = ours->trials; trial < ours->trials + ours->count; trial++) {
        const char *harm = harm_of(trial, ours);
        tried[trial->allocator]++;
        if (harm == NULL)
            continue;
        if (stock == NULL)
            stock = try_all(given, "default");
        if (stock_fares_alike(trial, harm, stock)) {
            excused++;
        } else {
            harmful++;
            fprintf(stderr, "%s follows the failure of this allocation:\n", harm);
            backtrace_symbols_fd(trial->trace, TEST_TRACE_DEPTH, STDERR_FILENO);
        }
    }
    printf("scenario %d: %zu allocations of pmns and %zu of libcrypto; %zu harm libcrypto alone\n",
           _i, tried[TEST_PMNS], tried[TEST_LIBCRYPTO], excused);
    ck_assert(tried[TEST_PMNS] > 0 && tried[TEST_LIBCRYPTO] > 0);
    ck_assert_uint_eq(harmful, 0);
}
END_TEST

[[noreturn]] static void load_beside_fips(test_findings *findings)
{
    test_heap_install(findings, failures_last);
    OSSL_LIB_CTX *context = test_builtin_context("auto", "gradual");
    ck_assert(EVP_default_properties_enable_fips(context, 1));
    test_heap_arm(true);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(context, PMNS_PROVIDER_NAME);
    test_heap_arm(false);
    test_heap_end(provider == NULL && EVP_default_properties_is_fips_enabled(context), 0);
}

START_TEST(no_failed_allocation_hides_a_request_for_fips)
{
    test_findings *findings = new_findings();
    pid_t child = fork();
    if (child == 0)
        load_beside_fips(findings);
    ck_assert(test_child_succeeds(child) && findings->count > 0);
    for (size_t i = 0; i < findings->count; i++)
        ck_assert(findings->trials[i].is_right);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("allocation");
    TCase *single = pmns_test_case(suite, "single"), *lasting = pmns_test_case(suite, "lasting");
    size_t count = PMNS_COUNT(scenarios);
    tcase_add_loop_test(single, no_failed_allocation_does_harm, 0, count);
    tcase_add_loop_test(lasting, no_failed_allocation_does_harm, count, 2 * count);
    tcase_set_tags(lasting, "unsanitized");
    tcase_add_test(pmns_test_case(suite, "FIPS"), no_failed_allocation_hides_a_request_for_fips);
    return suite;
}
