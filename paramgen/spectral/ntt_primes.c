#include "paramgen/spectral/ntt_primes.h"

#include "certs/spectral.h"

static const struct {
    int degree;
    pmns_ntt_prime by_beta[PMNS_SPECTRAL_MAX_BETA];
} rows[] = {
#include "paramgen/spectral/ntt_primes.inc"
};

pmns_ntt_prime pmns_ntt_prime_for(int degree, uint64_t beta)
{
    pmns_ntt_prime picked = {};
    for (size_t row = 0; row < PMNS_COUNT(rows); row++) {
        for (size_t i = 0; rows[row].degree == degree && i < PMNS_SPECTRAL_MAX_BETA; i++) {
            pmns_mask wanted = pmns_ct_equal(i + 1, beta);
            picked.m |= wanted & rows[row].by_beta[i].m;
            picked.root |= wanted & rows[row].by_beta[i].root;
            picked.zeta |= wanted & rows[row].by_beta[i].zeta;
        }
    }
    return picked;
}
