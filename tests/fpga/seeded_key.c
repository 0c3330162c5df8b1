/* seeded_key BITS SEED: an RSA key that is the same on every run, for `openssl asn1parse -genconf`.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tests/integer/rsa_key.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    size_t bits = strtoul(argv[1], NULL, 10) / 2;
    gmp_randstate_t generator;
    test_rsa_key key;
    test_seed(generator, strtoul(argv[2], NULL, 10));
    test_rsa_key_init(&key, generator, (size_t[PMNS_MAX_MODULI]){bits, bits}, "10001");
    mpz_srcptr fields[] = {key.n,
                           key.e,
                           key.d,
                           key.primes[0],
                           key.primes[1],
                           key.exponents[0],
                           key.exponents[1],
                           key.coefficients[0]};
    puts("asn1 = SEQUENCE:key\n[key]\nversion = INTEGER:0");
    for (size_t i = 0; i < PMNS_COUNT(fields); i++)
        gmp_printf("field%zu = INTEGER:%Zd\n", i, fields[i]);
    test_rsa_key_clear(&key);
    gmp_randclear(generator);
    return EXIT_SUCCESS;
}
