/* NIST's RSA vectors, through EVP. */
#include <stdlib.h>
#include <string.h>

#include "tests/provider/evp_rsa.h"
#include "tests/provider/records.h"

static const struct {
    const char *file, *padding, *last_field;
    unsigned records, signatures;
} files[] = {
    {"SigGen15_186-2.txt", "pkcs1", "S", 250, 250},
    {"SigGenPSS_186-2.txt", "pss", "S", 250, 500},
    {"SigVer15_186-3.rsp", "pkcs1", "Result", 270, 0},
    {"SigVerPSS_186-3.rsp", "pss", "Result", 270, 90},
};

/* e*d - 1 is a multiple of every element's order, so squaring up from its odd part passes, for
 * half of all bases, a square root of 1 that splits n. */
static void find_factor(mpz_t p, const test_rsa_key *key)
{
    mpz_t odd, power;
    mpz_inits(odd, power, NULL);
    mpz_mul(odd, key->e, key->d);
    mpz_sub_ui(odd, odd, 1);
    mp_bitcnt_t twos = mpz_scan1(odd, 0);
    mpz_fdiv_q_2exp(odd, odd, twos);
    bool split = false;
    for (unsigned base = 2; base < 100 && !split; base++) {
        mpz_set_ui(power, base);
        mpz_powm(power, power, odd, key->n);
        for (mp_bitcnt_t i = 0; i < twos && !split; i++) {
            mpz_sub_ui(p, power, 1);
            mpz_gcd(p, p, key->n);
            split = mpz_cmp_ui(p, 1) != 0 && mpz_cmp(p, key->n) != 0;
            mpz_powm_ui(power, power, 2, key->n);
        }
    }
    ck_assert(split);
    mpz_clears(odd, power, NULL);
}

static void add_crt_parameters(test_rsa_key *key, mpz_t last_factor)
{
    if (!mpz_divisible_p(key->n, last_factor))
        find_factor(last_factor, key);
    key->count = 2;
    for (size_t i = 0; i < key->count; i++)
        mpz_inits(key->primes[i], key->exponents[i], key->coefficients[i], NULL);
    mpz_set(key->primes[0], last_factor);
    mpz_divexact(key->primes[1], key->n, last_factor);
    test_rsa_key_derive(key);
}

/* The key is private only if the record is valid and gives d. */
static EVP_PKEY *import_key(const test_records *records, bool valid, mpz_t last_factor,
                            bool *is_private)
{
    test_rsa_key key = {};
    mpz_init_set_str(key.n, test_records_get(records, "n"), 16);
    mpz_init_set_str(key.e, test_records_get(records, "e"), 16);
    mpz_init_set_str(key.d, valid ? test_records_get(records, "d") : "0", 16);
    *is_private = mpz_sgn(key.d) != 0;
    if (*is_private)
        add_crt_parameters(&key, last_factor);
    EVP_PKEY *imported = test_import(pmns_context, &key);
    test_rsa_key_clear(&key);
    return imported;
}

/* EVP cannot be given a PSS salt, so the vector's own encoded message is signed raw. */
static void check_signing(EVP_PKEY *key, test_scheme scheme, const test_bytes *digest,
                          const test_bytes *expected)
{
    test_bytes signature = test_run(pmns_context, key, TEST_SIGN, scheme, digest);
    if (strcmp(scheme.padding, "pss") == 0) {
        ck_assert(test_verifies(pmns_context, key, scheme, digest, &signature));
        test_bytes encoded = test_run(pmns_context, key, TEST_ENCRYPT, TEST_RAW, expected);
        signature = test_run(pmns_context, key, TEST_SIGN, TEST_RAW, &encoded);
    }
    ck_assert(test_same(&signature, expected));
}

START_TEST(every_record_passes_on_spectral)
{
    static test_records records;
    mpz_t last_factor;
    mpz_init(last_factor);
    test_load("eager");
    test_records_open(&records, files[_i].file);
    unsigned count = 0;
    for (; test_records_next(&records, files[_i].last_field); count++) {
        const char *result = test_records_get(&records, "Result");
        bool valid = result == NULL || result[0] == 'P', is_private;
        EVP_PKEY *key = import_key(&records, valid, last_factor, &is_private);
        test_scheme scheme = {files[_i].padding, test_records_get(&records, "SHAAlg")};
        test_bytes digest = test_records_digest(&records, scheme.digest);
        test_bytes signature = test_records_bytes(&records, "S");

        ck_assert_int_eq(test_verifies(pmns_context, key, scheme, &digest, &signature), valid);
        if (is_private)
            check_signing(key, scheme, &digest, &signature);
        EVP_PKEY_free(key);
    }
    ck_assert_uint_eq(count, files[_i].records);
    ASSERT_SERVED(files[_i].signatures, 0);
    mpz_clear(last_factor);
}
END_TEST

Suite *pmns_test_suite(void)
{
    test_skip_without_vectors();
    Suite *suite = suite_create("vectors");
    tcase_add_loop_test(pmns_test_case(suite, "rsa"), every_record_passes_on_spectral, 0,
                        PMNS_COUNT(files));
    return suite;
}
