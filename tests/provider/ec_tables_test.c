/* Public keys' tables, and the choice of server.  Linked with the provider, to see its cache. */
#include <pthread.h>

#include "provider/ec/choice.h"
#include "provider/ec/der.h"
#include "provider/ec/serve.h"
#include "provider/ec/tables.h"
#include "provider/engines.h"
#include "tests/provider/evp_ec.h"

/* Every use runs at least one slice, and a table has far fewer than this. */
#define ENOUGH_USES 1000

#define THREADS 4

static const unsigned char message[32] = {1}, other_message[32] = {2};

typedef struct {
    EC_KEY *key;
    unsigned char signature[PMNS_DER_MAX_BYTES];
    size_t signature_size;
} signer;

static const pmns_engine *curve_kernel(void)
{
    const pmns_engine *const *engine = pmns_engines;
    while (strcmp((*engine)->name, TEST_CURVE_KERNEL) != 0)
        engine++;
    return *engine;
}

static void name_the_kernel(void)
{
    pmns_active_settings = (pmns_settings){
        .policy = PMNS_POLICY_NAMED, .named_engine = curve_kernel(), .isa_ceiling = PMNS_ISA_COUNT};
}

static EC_KEY *hooked_key(const EC_GROUP *group)
{
    EC_KEY *key = pmns_ec_key_new(NULL, group);
    static pmns_ec_home home;
    ck_assert(key != NULL && pmns_ec_adopt(key, &home));
    return key;
}

static void sign_with_new_pair(signer *self)
{
    pmns_ec_request request = {.operation = PMNS_EC_SIGN,
                               .key = self->key,
                               .digest = {message, sizeof message},
                               .output = self->signature};
    ck_assert(pmns_ec_generate_pair(self->key));
    pmns_ec_serve_by_libcrypto(&request);
    self->signature_size = request.output_size;
}

static signer new_signer(const char *curve)
{
    EC_GROUP *group = test_ec_group(curve);
    signer self = {.key = hooked_key(group)};
    sign_with_new_pair(&self);
    EC_GROUP_free(group);
    return self;
}

static int verify(const signer *self, const unsigned char *digest)
{
    pmns_ec_request request = {.operation = PMNS_EC_VERIFY,
                               .key = self->key,
                               .digest = {digest, sizeof message},
                               .signature = self->signature,
                               .signature_size = self->signature_size};
    pmns_ec_hook *hook = pmns_ec_hook_of(self->key);
    hook->serve(hook, &request);
    return request.result;
}

static void use_in_place(const signer *self)
{
    ck_assert_int_eq(verify(self, message), 1);
}

static void use_a_fresh_import(const signer *self)
{
    signer import = *self;
    import.key = hooked_key(pmns_ec_group(self->key));
    ck_assert(pmns_ec_set_public_key(import.key, pmns_ec_public_key(self->key)));
    use_in_place(&import);
    pmns_ec_key_free(import.key);
}

static bool is_warm(const signer *self)
{
    pmns_ec_task task = {.curve = pmns_ec_choose(self->key, PMNS_EC_VERIFY).curve};
    ck_assert(pmns_ec_read_point(&task.point, task.curve, pmns_ec_group(self->key),
                                 pmns_ec_public_key(self->key)));
    pmns_setup *entry = pmns_table_pin(&task);
    bool warm = pmns_setup_state(entry) != NULL;
    pmns_cache_unpin(&entry->entry);
    return warm;
}

static void warm_up(const signer *self, void (*use)(const signer *))
{
    for (int uses = 0; uses < ENOUGH_USES && !is_warm(self); uses++)
        use(self);
    ck_assert(is_warm(self));
    use(self);
}

START_TEST(a_key_earns_its_table_gradually_however_it_is_imported)
{
    void (*use)(const signer *) = _i < TEST_CURVES ? use_in_place : use_a_fresh_import;
    signer self = new_signer(test_curve(_i % TEST_CURVES));
    for (int uses = 0; uses < PMNS_FREE_USES; uses++)
        use(&self);
    ck_assert_uint_eq(pmns_public_cache.bytes, 0);
    use(&self);
    ck_assert(pmns_public_cache.bytes > 0 && !is_warm(&self));

    warm_up(&self, use);
    use_in_place(&self);
    ck_assert_int_eq(verify(&self, other_message), 0);
    ck_assert_uint_eq(pmns_public_cache.entries, 1);
    ck_assert_uint_gt(pmns_public_cache.pinned_bytes, 0);
    pmns_ec_key_free(self.key);
    ck_assert_uint_eq(pmns_public_cache.pinned_bytes, 0);
}
END_TEST

START_TEST(wrong_signatures_earn_nothing_and_eager_set_up_waits_for_the_third_use)
{
    pmns_active_settings.eager = true;
    signer self = new_signer(test_curve(1));
    for (int uses = 0; uses < 10; uses++)
        ck_assert_int_eq(verify(&self, other_message), 0);
    for (int uses = 0; uses < PMNS_FREE_USES; uses++)
        use_in_place(&self);
    ck_assert_uint_eq(pmns_public_cache.bytes, 0);
    use_in_place(&self);
    ck_assert(is_warm(&self));
    pmns_ec_key_free(self.key);
}
END_TEST

START_TEST(a_key_given_a_new_point_leaves_its_table_alone)
{
    signer old = new_signer(test_curve(1)), renewed = old;
    warm_up(&old, use_in_place);
    sign_with_new_pair(&renewed);
    ck_assert_int_eq(verify(&old, message), 0);
    use_in_place(&renewed);
    pmns_ec_key_free(old.key);
}
END_TEST

/* Live keys first, which hold their tables, and then keys that come and go. */
START_TEST(tables_stay_within_the_caches_bound)
{
    enum { KEYS = 12, ROOM_FOR = 4 };
    size_t table = pmns_key_table_bytes(pmns_curve_find(test_curve(1), pmns_cpu_isa()));
    pmns_public_cache.max_bytes = ROOM_FOR * table + table / 2;
    pmns_active_settings.eager = true;
    signer signers[KEYS];
    int warm = 0;
    for (int i = 0; i < KEYS; i++) {
        signers[i] = new_signer(test_curve(1));
        for (int uses = 0; uses < 5; uses++)
            use_in_place(&signers[i]);
        warm += is_warm(&signers[i]);
    }
    ck_assert_int_eq(warm, ROOM_FOR);

    for (int i = 0; i < KEYS; i++) {
        ck_assert_uint_le(pmns_public_cache.bytes, pmns_public_cache.max_bytes);
        warm_up(&signers[i], use_in_place);
        pmns_ec_key_free(signers[i].key);
    }
}
END_TEST

START_TEST(keys_without_a_table_hold_no_entry)
{
    pmns_public_cache.max_entries = 2;
    signer signers[5];
    for (size_t i = 0; i < PMNS_COUNT(signers); i++) {
        signers[i] = new_signer(test_curve(1));
        use_in_place(&signers[i]);
    }
    ck_assert_uint_eq(pmns_public_cache.entries, 2);
    warm_up(&signers[4], use_in_place);
    for (size_t i = 0; i < PMNS_COUNT(signers); i++)
        pmns_ec_key_free(signers[i].key);
}
END_TEST

static void *warm_up_in_thread(void *self)
{
    while (!is_warm(self))
        use_in_place(self);
    use_in_place(self);
    return NULL;
}

START_TEST(threads_build_and_hold_one_table)
{
    signer self = new_signer(test_curve(1));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, warm_up_in_thread, &self), 0);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    ck_assert_uint_eq(pmns_public_cache.entries, 1);
    pmns_ec_key_free(self.key);
    ck_assert_uint_eq(pmns_public_cache.pinned_bytes, 0);
}
END_TEST

static const struct {
    pmns_isa cpu, ceiling;
    const char *curve;
    pmns_ec_server server;
} auto_choices[] = {
    {PMNS_ISA_AVX2, PMNS_ISA_COUNT, "brainpoolP256r1", PMNS_EC_KERNEL},
    {PMNS_ISA_AVX2, PMNS_ISA_COUNT, "prime256v1", PMNS_EC_RACE},
    {PMNS_ISA_AVX2, PMNS_ISA_COUNT, "prime192v1", PMNS_EC_LIBCRYPTO},
    {PMNS_ISA_IFMA, PMNS_ISA_COUNT, "brainpoolP256r1", PMNS_EC_RACE},
    {PMNS_ISA_IFMA, PMNS_ISA_AVX2, "brainpoolP256r1", PMNS_EC_RACE},
    {PMNS_ISA_IFMA, PMNS_ISA_PORTABLE, "brainpoolP256r1", PMNS_EC_LIBCRYPTO},
    {PMNS_ISA_PORTABLE, PMNS_ISA_COUNT, "brainpoolP256r1", PMNS_EC_LIBCRYPTO},
};

START_TEST(auto_trusts_its_measurements_only_on_avx2)
{
    pmns_settings settings = {.isa_ceiling = auto_choices[_i].ceiling};
    pmns_ec_choice choice =
        pmns_ec_select(&settings, auto_choices[_i].cpu, auto_choices[_i].curve, PMNS_EC_DERIVE);
    ck_assert_int_eq(choice.server, auto_choices[_i].server);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("ec tables");
    TCase *all = pmns_test_case(suite, "ec tables");
    tcase_add_checked_fixture(all, name_the_kernel, NULL);
    tcase_add_loop_test(all, a_key_earns_its_table_gradually_however_it_is_imported, 0,
                        2 * TEST_CURVES);
    tcase_add_test(all, wrong_signatures_earn_nothing_and_eager_set_up_waits_for_the_third_use);
    tcase_add_test(all, a_key_given_a_new_point_leaves_its_table_alone);
    tcase_add_test(all, tables_stay_within_the_caches_bound);
    tcase_add_test(all, keys_without_a_table_hold_no_entry);
    tcase_add_test(all, threads_build_and_hold_one_table);
    tcase_add_loop_test(all, auto_trusts_its_measurements_only_on_avx2, 0,
                        PMNS_COUNT(auto_choices));
    return suite;
}
