/* Changing any one field of a certificate is refused, by the claim that it breaks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gmp.h> /* declares gmp_fprintf only after <stdio.h> */

#include "kernels/base/compiler.h"
#include "tests/certs/text.h"
#include "tests/support/harness.h"

#define CLAIM(name) "claim \"" name "\" fails"

static const char *const kernels[] = {"spectral", "sequential",  "toeplitz",
                                      "threaded", "wide128",     "avx512",
                                      "fios",     "babai-round", "babai-plane"};

/* A key's first value x becomes x * 2^shift + offset, in each fixture that has the key, or
 * only in those listed. */
typedef struct {
    const char *only, *key;
    int shift;
    long offset;
    const char *expected;
} change;

static const change changes[] = {
    {"", "format", 0, 1, "reads format 1 only"},
    {"", "p", 0, 2, CLAIM("root")},
    {"", "gamma", 0, 1, CLAIM("root")},
    {"", "gamma", 0, -1, CLAIM("vanishes")},
    {"", "degree", 1, 0, "values and needs"},
    {"", "short_vector", 0, 1, CLAIM("vanishes")},
    {"", "basis", 0, 1, CLAIM("vanishes")},

    {"", "beta", 0, 1, CLAIM("root")},
    {"", "beta", 0, 255, CLAIM("ranges")},
    {"", "digit_bits", 0, 1, CLAIM("digits")},
    {"", "digit_bits", 0, 64, CLAIM("ranges")},
    {"", "ntt_prime", 0, 2, CLAIM("field")},
    {"", "ntt_prime", 0, 1L << 47, CLAIM("growth")},
    {"", "ntt_prime", -20, 0, CLAIM("remainder")},
    {"", "ntt_root", 0, 1, CLAIM("field")},
    {"", "ntt_zeta", 0, 1, CLAIM("field")},
    {"", "limit", 1, 0, CLAIM("quotient")},
    {"", "limit", -40, 0, CLAIM("headroom")},

    {"avx512", "alpha", 0, 1, CLAIM("root")},
    {"toeplitz threaded fios", "alpha", 0, 1, "alpha must be from 0 to 0"},
    {"", "lambda", 0, 1, CLAIM("root")},
    {"sequential toeplitz threaded avx512 babai-round", "delta", 0, 1, CLAIM("closed")},
    {"wide128 fios", "delta", 0, 255, CLAIM("closed")},
    {"babai-plane", "delta", 0, 1, CLAIM("quotients")},
    {"", "phi_bits", 0, 1, "phi_bits must be"},
    {"fios", "phi_bits", 0, -17, "more than 50 bits"},
    {"", "rho", 0, -1, CLAIM("closed")},
    {"sequential", "rho", 10, 0, CLAIM("words")},
    {"babai-round babai-plane", "rho", 7, 0, CLAIM("words")},

    {"", "h1", 0, 1, CLAIM("closed")},
    {"", "h2", 0, 1, CLAIM("closed")},
    {"", "h2", 0, -10, CLAIM("words")},
    {"", "dual", -1, 0, CLAIM("closed")},
    {"", "optimised", 0, 2, "optimised must be from 0 to 1"},
    {"", "gram_schmidt", 1, 0, CLAIM("closed")},
    {"", "inverse", -1, 0, CLAIM("quotients")},
    {"", "h3", 0, -1, CLAIM("quotients")},
    {"", "max_quotient", 0, -1, CLAIM("quotients")},
};

/* NULL if the key is absent. */
static const char *value_of(const char *text, const char *key)
{
    char pattern[32];
    snprintf(pattern, sizeof pattern, "\n%s =", key);
    const char *found = strstr(text, pattern);
    return found != NULL ? found + strlen(pattern) : NULL;
}

/* Checks the text after changing the first `count` numbers from `value` on. */
static void check_change(const char *text, const char *value, int count, change c)
{
    char *changed = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&changed, &size);
    fwrite(text, 1, value - text, out);
    mpz_t x, offset;
    mpz_init(x);
    mpz_init_set_si(offset, c.offset);
    for (int length = 0; count-- > 0; value += length) {
        ck_assert_int_eq(gmp_sscanf(value, "%Zi%n", x, &length), 1);
        (c.shift < 0 ? mpz_tdiv_q_2exp : mpz_mul_2exp)(x, x, abs(c.shift));
        mpz_add(x, x, offset);
        gmp_fprintf(out, " %Zd", x);
    }
    fputs(value, out);
    fclose(out);
    test_verdict(changed, size, c.expected);
    mpz_clears(x, offset, NULL);
    free(changed);
}

static bool applies(change c, const char *kernel)
{
    return c.only[0] == '\0' || strstr(c.only, kernel) != NULL;
}

START_TEST(a_change_is_refused)
{
    int tried = 0;
    for (size_t k = 0; k < PMNS_COUNT(kernels); k++) {
        char *text = test_fixture(kernels[k]);
        const char *value = value_of(text, changes[_i].key);
        if (value != NULL && applies(changes[_i], kernels[k])) {
            check_change(text, value, 1, changes[_i]);
            tried++;
        }
        free(text);
    }
    ck_assert_int_gt(tried, 0);
}
END_TEST

START_TEST(a_fixture_is_admitted)
{
    char *text = test_fixture(kernels[_i]);
    test_verdict(text, strlen(text), NULL);
    free(text);
}
END_TEST

/* Doubling a row keeps it in the lattice. */
START_TEST(an_even_determinant_is_refused)
{
    char *text = test_fixture(_i == 0 ? "sequential" : "toeplitz");
    const char *first_row = value_of(text, _i == 0 ? "basis" : "short_vector");
    int degree = (int)strtol(value_of(text, "degree"), NULL, 10);
    check_change(text, first_row, degree, (change){.shift = 1, .expected = CLAIM("invertible")});
    free(text);
}
END_TEST

static const struct {
    const char *kernel, *old, *replacement, *expected;
} switches[] = {
    {"sequential", "alpha = 1", "alpha = 0", CLAIM("root")},
    {"babai-plane", "optimised = 0", "optimised = 1", CLAIM("closed")},
    {"sequential", "= sequential", "= wide128", "phi_bits must be from 128"},
    {"babai-plane", "= babai-plane", "= babai-round", "has no key \"gram_schmidt\""},
};

START_TEST(another_choice_is_refused)
{
    char *fixture = test_fixture(switches[_i].kernel);
    char *text = test_replace(fixture, switches[_i].old, switches[_i].replacement);
    test_verdict(text, strlen(text), switches[_i].expected);
    free(text);
    free(fixture);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("certificate claims");
    TCase *claims = pmns_test_case(suite, "claims");
    tcase_add_loop_test(claims, a_fixture_is_admitted, 0, PMNS_COUNT(kernels));
    tcase_add_loop_test(claims, a_change_is_refused, 0, PMNS_COUNT(changes));
    tcase_add_loop_test(claims, an_even_determinant_is_refused, 0, 2);
    tcase_add_loop_test(claims, another_choice_is_refused, 0, PMNS_COUNT(switches));
    return suite;
}
