/* No key material stays in freed memory, on the stack, in vector registers or in an idle entry. */
#include <stdlib.h>
#include <string.h>

#include <openssl/x509.h>

#include "kernels/spectral/spectral.h"
#include "provider/assumptions/common.h"
#include "tests/provider/evp_ec.h"
#include "tests/residue/watch.h"
#include "tests/stress/builtin.h"
#include "tests/stress/workload.h"

typedef struct {
    test_workload_kind kind;
    const char *subject, *kernel;
} scenario;

typedef enum { NOTHING, GAMMA, SHORT_VECTOR, SPECTRUM } plant;
static plant planted;

static void free_a_copy(const void *memory, size_t size)
{
    void *copy = malloc(size);
    ck_assert_ptr_nonnull(copy);
    memcpy(copy, memory, size);
    __asm__ volatile("" : : "r"(copy) : "memory"); /* or the compiler would drop the copy */
    free(copy);
}

typeof(pmns_evaluator_new) __real_pmns_evaluator_new;
typeof(pmns_spectral_ring_new) __real_pmns_spectral_ring_new;
typeof(pmns_sha512) __real_pmns_sha512;

pmns_evaluator *__wrap_pmns_evaluator_new(pmns_vault *vault, const pmns_modulus *p,
                                          const pmns_limb *gamma, size_t count)
{
    if (planted == GAMMA)
        free_a_copy(gamma, sizeof *gamma);
    return __real_pmns_evaluator_new(vault, p, gamma, count);
}

pmns_ring *__wrap_pmns_spectral_ring_new(pmns_vault *vault, const pmns_spectral_slot *slots,
                                         size_t count, pmns_isa isa)
{
    if (planted == SHORT_VECTOR)
        free_a_copy(slots->params->short_vector, 4 * sizeof(int64_t));
    if (planted == SPECTRUM)
        free_a_copy(slots->spectrum->values, sizeof(double));
    return __real_pmns_spectral_ring_new(vault, slots, count, isa);
}

/* The second half seals an entry or seeds a nonce. */
void __wrap_pmns_sha512(unsigned char digest[SHA512_DIGEST_LENGTH], const void *data, size_t size)
{
    __real_pmns_sha512(digest, data, size);
    test_note_secret(digest + SHA512_DIGEST_LENGTH / 2, SHA512_DIGEST_LENGTH / 2);
}

static EVP_PKEY *read_from_file(const test_workload *work)
{
    EVP_PKEY *original = test_workload_key(work, stock_context);
    unsigned char *der = NULL;
    int size = i2d_PrivateKey(original, &der);
    EVP_PKEY *key = d2i_PrivateKey_ex(EVP_PKEY_get_base_id(original), NULL,
                                      &(const unsigned char *){der}, size, pmns_context, NULL);
    OPENSSL_free(der);
    EVP_PKEY_free(original);
    return key;
}

/* The key arrives in three ways, and its entry is sealed between them.  Set-up is eager, because
 * what libcrypto's own arithmetic leaves is not the question here. */
static void use_key(const test_workload *work, const char *kernel, test_watch_mode mode)
{
    unsigned long served = test_served_by(kernel);
    EVP_PKEY *decoded = read_from_file(work);
    test_watching = mode;
    EVP_PKEY *imported = test_workload_key(work, pmns_context);
    EVP_PKEY *keys[] = {imported, EVP_PKEY_dup(imported), decoded};
    for (size_t i = 0; i < PMNS_COUNT(keys); i++) {
        ck_assert(test_workload_use(work, pmns_context, keys[i]).ok);
        EVP_PKEY_free(keys[i]);
    }
    test_watching = TEST_UNWATCHED;
    ck_assert_uint_ge(test_served_by(kernel), served + PMNS_COUNT(keys));
    ck_assert_uint_eq(test_served_by("libcrypto"), 0);
}

static void watch(scenario given)
{
    test_watch_install();
    setenv("PMNS_THREADS", "1", 1);
    test_load_builtin(given.kernel, "eager");
    test_workload control, work;
    test_workload_init(&control, given.kind, given.subject);
    test_workload_init(&work, given.kind, given.subject);
    OSSL_PARAM *unused_peer = control.peer;
    control.peer = work.peer;
    use_key(&control, given.kernel, TEST_CONTROL);
    use_key(&work, given.kernel, TEST_WATCHED);

    for (pmns_entry *entry = TAILQ_FIRST(&pmns_private_cache.idle); entry != NULL;
         entry = TAILQ_NEXT(entry, in_idle_queue)) {
        test_ledger_enter(TEST_IDLE_CACHE, entry, sizeof(pmns_setup));
        test_note_vault_as(TEST_IDLE_CACHE, &entry->vault);
    }
    control.peer = unused_peer;
    test_workload_clear(&control);
    test_workload_clear(&work);
    test_unload();
    ck_assert_uint_gt(test_ledger_secrets_in(TEST_SECRET), 20);
    ck_assert(test_ledger_size(TEST_FREED) > 0 && test_ledger_size(TEST_STACK) > 0);
}

static void assert_clean(scenario given)
{
    watch(given);
    size_t found[] = {test_ledger_secrets_in(TEST_FREED), test_ledger_secrets_in(TEST_STACK),
                      test_ledger_secrets_in(TEST_REGISTERS),
                      test_ledger_secrets_in(TEST_IDLE_CACHE)};
    ck_assert_msg(found[0] + found[1] + found[2] + found[3] == 0,
                  "workload %d, %s on %s: %zu freed, %zu on the stack, %zu in registers, %zu idle",
                  given.kind, given.subject ? given.subject : "small", given.kernel, found[0],
                  found[1], found[2], found[3]);
}

static const char *const back_ends[] = {"native", "avx2", "portable"};

static const scenario powers[] = {
    {TEST_RSA, "2048", "spectral"},           {TEST_RSA_DECRYPT, NULL, "spectral"},
    {TEST_RSA_DECRYPT, "4096", "spectral"},   {TEST_RSA_OF_MANY_PRIMES, NULL, "spectral"},
    {TEST_DH_CUSTOM, NULL, "spectral"},       {TEST_DH_NAMED, "ffdhe2048", "spectral"},
    {TEST_DH_NAMED, "ffdhe8192", "spectral"}, {TEST_DH_KEYGEN, "ffdhe3072", "spectral"},
};

START_TEST(rsa_and_dh_leave_nothing)
{
    setenv("PMNS_ISA", back_ends[_i % PMNS_COUNT(back_ends)], 1);
    assert_clean(powers[_i / PMNS_COUNT(back_ends)]);
}
END_TEST

static const test_workload_kind on_curves[] = {TEST_ECDSA_SIGN, TEST_ECDH, TEST_EC_KEYGEN};

START_TEST(the_curves_leave_nothing)
{
    setenv("PMNS_ISA", back_ends[_i / TEST_CURVES % PMNS_COUNT(back_ends)], 1);
    assert_clean((scenario){on_curves[_i / TEST_CURVES / PMNS_COUNT(back_ends)],
                            test_curve(_i % TEST_CURVES), "quad"});
}
END_TEST

static const scenario on_other_kernels[] = {
    {TEST_RSA_DECRYPT, NULL, "sequential"},  {TEST_RSA_DECRYPT, NULL, "toeplitz"},
    {TEST_RSA_DECRYPT, NULL, "wide128"},     {TEST_RSA_DECRYPT, NULL, "threaded"},
    {TEST_RSA_DECRYPT, NULL, "babai-round"}, {TEST_RSA_DECRYPT, NULL, "babai-plane"},
    {TEST_RSA_DECRYPT, NULL, "rns"},         {TEST_RSA_DECRYPT, NULL, "fios"},
    {TEST_RSA_DECRYPT, NULL, "avx512"},      {TEST_ECDSA_SIGN, NULL, "sequential"},
    {TEST_ECDH, "secp521r1", "sequential"},
};

START_TEST(the_papers_kernels_leave_nothing)
{
    if (pmns_cpu_isa() < PMNS_ISA_IFMA)
        setenv("PMNS_ISA", "portable", 1);
    assert_clean(on_other_kernels[_i]);
}
END_TEST

START_TEST(a_freed_scrap_of_a_derived_secret_is_noticed)
{
    planted = _i;
    watch((scenario){TEST_RSA, NULL, "spectral"});
    ck_assert_uint_gt(test_ledger_secrets_in(TEST_FREED), 0);
}
END_TEST

static const scenario unwiped[] = {
    {TEST_RSA_DECRYPT, NULL, "spectral"},
    {TEST_DH_NAMED, NULL, "spectral"},
    {TEST_ECDSA_SIGN, NULL, "quad"},
    {TEST_ECDH, NULL, "quad"},
};

START_TEST(unwiped_stack_and_registers_are_noticed)
{
    test_skips_wiping = true;
    watch(unwiped[_i]);
    ck_assert_uint_gt(test_ledger_secrets_in(TEST_STACK), 0);
    ck_assert_uint_gt(test_ledger_secrets_in(TEST_REGISTERS), 0);
}
END_TEST

START_TEST(a_byte_beside_a_public_word_is_no_secret)
{
    const uint64_t frame[] = {0xce, 0x2c71eb8140a3a100};
    test_ledger_enter(TEST_TRANSIENT, frame, sizeof frame);
    test_ledger_enter(TEST_STACK, frame, sizeof frame);
    ck_assert_uint_gt(test_ledger_secrets_in(TEST_STACK), 0);
    test_ledger_enter(TEST_PUBLIC, &frame[1], sizeof frame[1]);
    ck_assert_uint_eq(test_ledger_secrets_in(TEST_STACK), 0);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("residue");
    TCase *clean = pmns_test_case(suite, "clean"), *plants = pmns_test_case(suite, "planted");
    tcase_add_loop_test(clean, rsa_and_dh_leave_nothing, 0,
                        PMNS_COUNT(powers) * PMNS_COUNT(back_ends));
    tcase_add_loop_test(clean, the_curves_leave_nothing, 0,
                        PMNS_COUNT(on_curves) * PMNS_COUNT(back_ends) * TEST_CURVES);
    tcase_add_loop_test(clean, the_papers_kernels_leave_nothing, 0, PMNS_COUNT(on_other_kernels));
    tcase_add_loop_test(plants, a_freed_scrap_of_a_derived_secret_is_noticed, GAMMA, SPECTRUM + 1);
    tcase_add_loop_test(plants, unwiped_stack_and_registers_are_noticed, 0, PMNS_COUNT(unwiped));
    tcase_add_test(plants, a_byte_beside_a_public_word_is_no_secret);
    return suite;
}
