#include "paramgen/spectral/ladder.h"

#include "certs/spectral.h"

/* A degree is worth a lattice reduction only if beta may reach this. */
#define LEAST_USEFUL_BETA 6

static const int degrees[] = PMNS_SPECTRAL_DEGREE_LIST;

/* 16 log2(x), within 2. */
static int sixteenths(unsigned x)
{
    int whole = 31 - __builtin_clz(x);
    return 16 * (whole - 1) + (int)((x << 4) >> whole);
}

/* Whether the checker is likely to admit beta.  It needs mu F^2 < 2^50, where F^2 is near
 * n beta^(7/4) / 8, and mu near 2.3 * 1.0135^n * p^(1/n) * sqrt(beta) after lattice reduction.  A
 * wrong guess costs time, never correctness. */
static bool likely_admitted(size_t bits, int degree, unsigned beta)
{
    int spare = 16 * 51 + 12 - sixteenths(degree) - 5 * degree / 16 - 9 * sixteenths(beta) / 4;
    return spare > 0 && 16 * bits <= (size_t)spare * degree;
}

static unsigned greatest_beta(size_t bits, int degree)
{
    unsigned beta = PMNS_SPECTRAL_MAX_BETA;
    while (beta > 0 && !likely_admitted(bits, degree, beta))
        beta--;
    return beta;
}

/* Each base costs an exponentiation.  Small keys can repay few; the rare key that climbs a rung
 * gets more, so as not to climb again. */
static unsigned bases_for(size_t bits, unsigned rung)
{
    return rung > 0 ? 8 : bits <= 1024 ? 5 : 6;
}

pmns_root_query pmns_ladder_rung(size_t bits, unsigned rung)
{
    size_t first = 0;
    while (first < PMNS_COUNT(degrees) &&
           (bits > 35 * (size_t)degrees[first] ||
            !likely_admitted(bits, degrees[first], LEAST_USEFUL_BETA)))
        first++;
    if (rung >= PMNS_LADDER_RUNGS || first + rung >= PMNS_COUNT(degrees))
        return (pmns_root_query){};

    int degree = degrees[first + rung];
    return (pmns_root_query){degree, bases_for(bits, rung), greatest_beta(bits, degree)};
}

/* With b bits of the modulus to a coefficient, the claim on digits allows about 18 + b/2. */
unsigned pmns_ladder_digit_bits(size_t bits, int degree)
{
    unsigned digit_bits = PMNS_SPECTRAL_MAX_DIGIT_BITS;
    while (2 * (size_t)(digit_bits - 16) * degree > bits)
        digit_bits--;
    return digit_bits;
}
