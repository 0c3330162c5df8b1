/* Changing a field of a quad certificate is refused, by the claim that it breaks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/base/compiler.h"
#include "tests/certs/text.h"
#include "tests/support/harness.h"

#define CLAIM(name) "claim \"" name "\" fails"

/* A digit in front of a list's first value makes it far larger; a changed sign keeps its size. */
static const struct {
    const char *curve, *old, *replacement, *expected;
} changes[] = {
    {"prime256v1", "weight = 9", "weight = 8", CLAIM("formulas")},
    {"prime256v1", "weight = 9", "weight = 60000", CLAIM("closed")},
    {"prime256v1", "radix_bits = 32", "radix_bits = 31", CLAIM("vanishes")},
    {"prime256v1", "split_bits = 32", "split_bits = 31", CLAIM("exact")},
    {"prime256v1", "split_bits = 32", "split_bits = 51", CLAIM("exact")},
    {"prime256v1", "external =\n    -1", "external =\n    1", CLAIM("root")},
    {"prime256v1", "entry =\n    1", "entry =\n    2", CLAIM("conversion")},
    {"prime256v1", "digit_base =\n    ", "digit_base =\n    -", CLAIM("conversion")},
    {"prime256v1", "bounds =\n    ", "bounds =\n    -", CLAIM("closed")},
    {"prime256v1", "stride = 1", "stride = 0", "E must be a binomial or X^8 - X - 1"},
    {"prime256v1", "stride = 1", "stride = 8", "stride must be from 0 to 7"},
    {"prime256v1", "0 1 -1\n", "0 1 -4000\n", "grow too fast"},
    {"secp384r1", "stride = 1", "stride = 2", "may span 24 coefficients"},
    {"secp521r1", "split_bits = 46", "split_bits = 45", CLAIM("exact")},
    {"secp521r1", "stride = 7", "stride = 5", CLAIM("vanishes")},
    {"secp256k1", "weight = 484", "weight = 4840", CLAIM("exact")},
    {"brainpoolP256r1", "weight = 9", "weight = 10", CLAIM("closed")},
    {"brainpoolP256r1", "split_bits = 51", "split_bits = 50", CLAIM("closed")},
    {"brainpoolP256r1", "external =\n    -2", "external =\n    2", CLAIM("inverse")},
    {"prime256v1-dense", "weight = 9", "weight = 10", CLAIM("closed")},
    {"prime256v1-dense", "-1 -1 0", "-1 0 0", CLAIM("inverse")},
    {"brainpoolP512r1", "split_bits = 50", "split_bits = 51", CLAIM("exact")},
    {"brainpoolP512r1", "p = 0x", "p = 0x1000000000000000000", "too large for a curve"},
};

START_TEST(a_change_is_refused)
{
    char name[64];
    snprintf(name, sizeof name, "../../../certs/public/quad/%s", changes[_i].curve);
    char *text = test_fixture(name);
    char *changed = test_replace(text, changes[_i].old, changes[_i].replacement);
    test_verdict(text, strlen(text), NULL);
    test_verdict(changed, strlen(changed), changes[_i].expected);
    free(text);
    free(changed);
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("quad certificates");
    tcase_add_loop_test(pmns_test_case(suite, "claims"), a_change_is_refused, 0,
                        PMNS_COUNT(changes));
    return suite;
}
