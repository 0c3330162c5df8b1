/* Runs at build time and prints the rows of ntt_primes.c.  For each degree n and each beta it takes
 * the greatest m = 2n c + 1 that the NTT has room for, with c prime to 2n and beta^c = 1.  Then a
 * power of beta is its n-th root.  Nothing here is trusted: the checker verifies each entry used.
 */
#include <inttypes.h>
#include <stdio.h>

#include "certs/spectral.h"
#include "kernels/spectral/small_field.h"

static uint64_t find_zeta(const pmns_small_field *field, uint64_t n, uint64_t cofactor)
{
    uint64_t radix = pmns_spectral_radix((int)n);
    for (uint64_t g = 2;; g++) {
        uint64_t zeta = pmns_small_power(field, g, cofactor);
        if (pmns_small_power(field, zeta, n) == field->m - 1 &&
            (radix == 1 || pmns_small_power(field, zeta, 2 * n / radix) != 1))
            return zeta;
    }
}

static uint64_t inverse_modulo(uint64_t n, uint64_t cofactor)
{
    uint64_t multiple = 1;
    while (multiple % n != 0)
        multiple += cofactor;
    return multiple / n;
}

static bool probably_prime(const pmns_small_field *field)
{
    for (uint64_t base = 2; base < 8; base++)
        if (pmns_small_power(field, base, field->m - 1) != 1)
            return false;
    return true;
}

static void print_row(int degree)
{
    uint64_t n = degree, radix = pmns_spectral_radix(degree);
    pmns_ntt_prime row[PMNS_SPECTRAL_MAX_BETA + 1] = {};
    uint64_t cofactor = (UINT64_C(1) << 50) / pmns_spectral_growth(degree) / (2 * n) - 1;
    for (int missing = PMNS_SPECTRAL_MAX_BETA; missing > 0; cofactor--) {
        if (cofactor % 2 == 0 || (radix > 1 && cofactor % radix == 0))
            continue;
        pmns_small_field field = pmns_small_field_of(2 * n * cofactor + 1);
        if (!probably_prime(&field))
            continue;
        for (uint64_t beta = 1; beta <= PMNS_SPECTRAL_MAX_BETA; beta++) {
            if (row[beta].m != 0 || pmns_small_power(&field, beta, cofactor) != 1)
                continue;
            row[beta].m = field.m;
            row[beta].root = pmns_small_power(&field, beta, inverse_modulo(n, cofactor));
            row[beta].zeta = find_zeta(&field, n, cofactor);
            missing--;
        }
    }

    printf("{%d, {\n", degree);
    for (int beta = 1; beta <= PMNS_SPECTRAL_MAX_BETA; beta++)
        printf("{%" PRIu64 ", %" PRIu64 ", %" PRIu64 "},\n", row[beta].m, row[beta].root,
               row[beta].zeta);
    printf("}},\n");
}

int main(void)
{
#define PRINT_ROW(degree) print_row(degree);
    PMNS_SPECTRAL_DEGREES(PRINT_ROW)
    return fflush(stdout) != 0;
}
