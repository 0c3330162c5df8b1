/* key_share PRIME-BITS KEYS [DEGREE]: of that many seeded two-prime keys, how many get parameters
 * for a card with the fewest rows that cover the size, and with one more. */
#include <stdio.h>
#include <stdlib.h>

#include "fpga-offload/system.h"
#include "tests/fpga/model_card.h"
#include "tests/support/numbers.h"

static bool is_served(pmns_vault *vault, const pmns_modulus *const *primes, size_t rows)
{
    model_card.shape.rows = (uint32_t)rows;
    void *system = pmns_card_system_open(vault, primes, 2, pmns_cpu_isa());
    pmns_progress progress = system == NULL ? PMNS_DECLINED : PMNS_WORKING;
    while (progress == PMNS_WORKING)
        progress = pmns_card_system_prepare(system);
    return progress == PMNS_READY;
}

int main(int argc, char **argv)
{
    size_t bits = argc > 2 ? strtoul(argv[1], NULL, 10) : 0, served[2] = {};
    size_t keys = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    model_card.shape.degree = argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 5;
    model_card.shape.rows = PMNS_FPGA_ELEMENT_BLOCKS;
    size_t rows = pmns_card_words(&model_card.shape, bits);
    if (keys == 0 || rows == 0) {
        fputs("usage: key_share PRIME-BITS KEYS [DEGREE], for primes of 224 to 4096 bits\n",
              stderr);
        return EXIT_FAILURE;
    }

    gmp_randstate_t generator;
    mpz_t p;
    test_seed(generator, bits);
    mpz_init(p);
    for (size_t key = 0; key < keys; key++) {
        pmns_vault vault = {};
        const pmns_modulus *primes[2];
        for (size_t i = 0; i < PMNS_COUNT(primes); i++) {
            test_random_prime(p, generator, bits);
            primes[i] = test_modulus(&vault, p);
        }
        bool on_fewest = is_served(&vault, primes, rows);
        served[0] += on_fewest;
        served[1] += on_fewest || is_served(&vault, primes, rows + 1);
        pmns_vault_clear(&vault);
    }
    for (size_t i = 0; i < PMNS_COUNT(served); i++)
        printf("RSA-%zu, degree %u, %zu rows: %zu of %zu keys\n", 2 * bits, model_card.shape.degree,
               rows + i, served[i], keys);
    mpz_clear(p);
    gmp_randclear(generator);
    return EXIT_SUCCESS;
}
