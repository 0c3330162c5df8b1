#include "paramgen/root/candidates.h"

#include "certs/irreducible.h"
#include "kernels/integer/limbs.h"
#include "paramgen/root/residue.h"

#define EXPONENT_BITS 4

/* Ends with the first prime above PMNS_ROOT_MAX_BETA, which stops every loop over it. */
static const uint16_t primes[] = {
    2,   3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,  41,  43,  47,  53,  59,  61,  67,
    71,  73,  79,  83,  89,  97,  101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163,
    167, 173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257,
};

void pmns_candidates_init(pmns_candidates *candidates, pmns_root_query query)
{
    while (query.bases > 0 && primes[query.bases - 1] > query.max_beta)
        query.bases--;
    candidates->query = query;
}

/* Whether the public prime q is a square modulo p. */
static pmns_mask is_square(const pmns_modulus *p, uint64_t q, pmns_limb *scratch)
{
    if (q == 2)
        return pmns_ct_is_zero((p->p[0] >> 1 ^ p->p[0] >> 2) & 1);

    /* By reciprocity, ask instead whether p or -p, whichever is 1 mod 4, is a square modulo q.
     * The division leaves -p times an even power of two, which has the same answer as -p. */
    uint64_t negated = pmns_limbs_divide(scratch, p->p, p->size, q);
    uint64_t residue = pmns_ct_select(pmns_ct_from_bit(p->p[0] >> 1 & 1), negated, q - negated);
    pmns_mask found = 0;
    for (uint64_t odd = 1, square = 0; odd < q; odd += 2) {
        square = pmns_residue_add(square, odd, q);
        found |= pmns_ct_equal(square, residue);
    }
    return found;
}

/* Half of all primes are 3 mod 4, and need a beta that is not a square: were the bases fixed, one
 * such prime in 2^bases would have none, at any degree. */
void pmns_candidates_choose_bases(pmns_candidates *candidates, const pmns_modulus *p,
                                  pmns_limb *scratch)
{
    size_t count = candidates->query.bases;
    pmns_mask all_squares = ~(pmns_mask)0;
    for (size_t i = 0; count > 0 && primes[i] <= candidates->query.max_beta; i++) {
        pmns_mask square = is_square(p, primes[i], scratch);
        uint64_t *last = &candidates->bases[count - 1];
        if (i < count)
            candidates->bases[i] = primes[i];
        else
            *last = pmns_ct_select(all_squares & ~square, primes[i], *last);
        all_squares &= square;
    }
}

static pmns_candidate describe_prime(const pmns_candidates *candidates, uint64_t prime,
                                     const uint64_t *characters)
{
    pmns_candidate described = {};
    for (size_t i = 0; i < candidates->query.bases; i++) {
        pmns_mask match = pmns_ct_equal(candidates->bases[i], prime);
        described.smooth |= match;
        described.character |= match & characters[i];
        described.exponents |= match & UINT64_C(1) << EXPONENT_BITS * i;
    }
    return described;
}

pmns_mask pmns_candidates_choose_beta(pmns_candidates *candidates, const uint64_t *characters)
{
    pmns_root_query query = candidates->query;
    pmns_candidate *sieve = candidates->sieve;

    /* sieve[k] describes -k.  Its largest prime writes it last, from an entry that is final. */
    sieve[1] = (pmns_candidate){~(pmns_mask)0, characters[query.bases], 0};
    for (const uint16_t *prime = primes; *prime <= query.max_beta; prime++) {
        pmns_candidate factor = describe_prime(candidates, *prime, characters);
        for (size_t k = 1; k * *prime <= query.max_beta; k++) {
            sieve[k * *prime] = (pmns_candidate){
                sieve[k].smooth & factor.smooth,
                pmns_residue_add(sieve[k].character, factor.character, query.degree),
                sieve[k].exponents + factor.exponents,
            };
        }
    }

    pmns_mask found = 0;
    candidates->beta = 1;
    candidates->beta_exponents = 0;
    for (uint64_t beta = query.max_beta; beta > 0; beta--) {
        pmns_mask works = sieve[beta].smooth & pmns_ct_is_zero(sieve[beta].character) &
                          pmns_binomial_is_irreducible(query.degree, beta);
        candidates->beta = pmns_ct_select(works, beta, candidates->beta);
        candidates->beta_exponents =
            pmns_ct_select(works, sieve[beta].exponents, candidates->beta_exponents);
        found |= works;
    }
    return found;
}

uint64_t pmns_candidates_exponent(const pmns_candidates *candidates, size_t base)
{
    return candidates->beta_exponents >> EXPONENT_BITS * base & ((1u << EXPONENT_BITS) - 1);
}

unsigned pmns_candidates_max_exponent(const pmns_candidates *candidates, size_t base)
{
    unsigned exponent = 0;
    for (unsigned power = primes[base]; power <= candidates->query.max_beta; power *= primes[base])
        exponent++;
    return exponent;
}
