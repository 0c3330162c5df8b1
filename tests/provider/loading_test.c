/* Which hosts pmns joins, and what it changes in them. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <stdlib.h>

#include <openssl/core_dispatch.h>
#include <openssl/rsa.h>

#include "provider/names.h"
#include "tests/provider/evp_rsa.h"

static int init_empty_provider(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                               const OSSL_DISPATCH **out, void **provider_context)
{
    static const OSSL_DISPATCH nothing[] = {{0, NULL}};
    (void)handle, (void)in;
    *out = nothing;
    *provider_context = NULL;
    return 1;
}

static OSSL_PROVIDER *fips;

static void load_fips_provider(OSSL_LIB_CTX *context)
{
    ck_assert(OSSL_PROVIDER_add_builtin(context, "fips", init_empty_provider));
    fips = OSSL_PROVIDER_load(context, "fips");
    ck_assert_ptr_nonnull(fips);
}

static void require_fips(OSSL_LIB_CTX *context)
{
    ck_assert(EVP_default_properties_enable_fips(context, 1));
}

static void replace_default_rsa_method(OSSL_LIB_CTX *context)
{
    (void)context;
    RSA_set_default_method(RSA_meth_dup(RSA_PKCS1_OpenSSL()));
}

static void (*const unfit_hosts[])(OSSL_LIB_CTX *) = {load_fips_provider, require_fips,
                                                      replace_default_rsa_method};

START_TEST(an_unfit_host_is_refused_and_left_as_it_was)
{
    OSSL_LIB_CTX *context = test_new_context("eager");
    unfit_hosts[_i](context);
    ck_assert_ptr_null(OSSL_PROVIDER_load(context, PMNS_PROVIDER_NAME));
    ck_assert(!OSSL_PROVIDER_available(context, "default"));
    OSSL_PROVIDER_unload(fips);
    OSSL_LIB_CTX_free(context);
}
END_TEST

static void sign_once(void)
{
    test_pair pair = test_plain_pair(5, 1024);
    test_compare_signatures(pair, 1);
    test_pair_free(pair);
}

START_TEST(fips_after_the_load_switches_pmns_off)
{
    test_load("eager");
    load_fips_provider(pmns_context);
    sign_once();
    ASSERT_SERVED(0, 0);
}
END_TEST

static const struct {
    const char *properties;
    unsigned served;
} preferences[] = {{"", 1}, {"?provider=pmns,?fips=no", 1}, {"provider=default", 0}};

START_TEST(the_hosts_own_properties_are_kept)
{
    pmns_context = test_new_context("eager");
    ck_assert(EVP_set_default_properties(pmns_context, preferences[_i].properties));
    test_load(NULL);
    sign_once();
    ASSERT_SERVED(preferences[_i].served, 0);
}
END_TEST

START_TEST(other_algorithms_still_come_from_default)
{
    test_load("eager");
    EVP_MD *sha256 = EVP_MD_fetch(pmns_context, "SHA256", NULL);
    ck_assert_str_eq(OSSL_PROVIDER_get0_name(EVP_MD_get0_provider(sha256)), "default");
    EVP_MD_free(sha256);
    test_unload();
}
END_TEST

START_TEST(kernel_libcrypto_keeps_no_cache)
{
    pmns_context = test_new_context("eager");
    setenv("PMNS_KERNEL", "libcrypto", 1);
    test_load(NULL);
    sign_once();
    ASSERT_SERVED(0, 1);
    ck_assert_uint_eq(test_size_param(PMNS_PARAM_CACHE_ENTRIES), 0);
}
END_TEST

START_TEST(a_second_context_shares_the_first_ones_settings_and_may_go_first)
{
    test_load("eager");
    OSSL_LIB_CTX *second = test_new_context("gradual");
    OSSL_PROVIDER *again = OSSL_PROVIDER_load(second, PMNS_PROVIDER_NAME);
    ck_assert_ptr_nonnull(again);
    sign_once();
    OSSL_PROVIDER_unload(again);
    OSSL_LIB_CTX_free(second);
    sign_once();
    ASSERT_SERVED(2, 0);
    test_unload();
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("loading");
    TCase *loading = pmns_test_case(suite, "loading");
    tcase_add_loop_test(loading, an_unfit_host_is_refused_and_left_as_it_was, 0,
                        PMNS_COUNT(unfit_hosts));
    tcase_add_test(loading, fips_after_the_load_switches_pmns_off);
    tcase_add_loop_test(loading, the_hosts_own_properties_are_kept, 0, PMNS_COUNT(preferences));
    tcase_add_test(loading, other_algorithms_still_come_from_default);
    tcase_add_test(loading, kernel_libcrypto_keeps_no_cache);
    tcase_add_test(loading, a_second_context_shares_the_first_ones_settings_and_may_go_first);
    return suite;
}
