#include "provider/rsa/key.h"

#include <sys/param.h>

#include <openssl/bn.h>

#include "kernels/base/ct.h"

#define MAX_NUMBERS (2 + 3 * PMNS_MAX_MODULI)

/* The key's numbers one after another, each behind a limb that gives its width, so that different
 * keys never give the same limbs. */
typedef struct {
    pmns_vault vault;
    pmns_limb *limbs;
    size_t size;
    pmns_rsa_key key;
} key_copy;

static bool has_coefficient(size_t factor)
{
    return factor != 1;
}

static bool is_complete(const pmns_rsa_parts *parts)
{
    bool complete = parts->n != NULL && parts->e != NULL && !BN_is_zero(parts->e);
    for (size_t i = 0; i < parts->count; i++)
        complete &= parts->primes[i] != NULL && parts->exponents[i] != NULL &&
                    (parts->coefficients[i] != NULL || !has_coefficient(i));
    return complete;
}

bool pmns_rsa_measure(pmns_rsa_sizes *sizes, const RSA *rsa)
{
    pmns_rsa_parts parts;
    if (!pmns_rsa_get_parts(&parts, rsa) || !is_complete(&parts))
        return false;
    *sizes = (pmns_rsa_sizes){.count = parts.count, .least_bits = SIZE_MAX};
    for (size_t i = 0; i < parts.count; i++) {
        size_t bits = (size_t)BN_num_bits(parts.primes[i]);
        sizes->least_bits = MIN(sizes->least_bits, bits);
        sizes->most_bits = MAX(sizes->most_bits, bits);
    }
    return true;
}

pmns_choice pmns_rsa_choose(const RSA *rsa)
{
    pmns_rsa_sizes sizes;
    if (!pmns_rsa_measure(&sizes, rsa))
        return (pmns_choice){};
    return pmns_select_for_secrets(&pmns_active_settings, pmns_cpu_isa(), sizes.least_bits,
                                   sizes.most_bits);
}

/* Appends x, padded to the width of `ruler`. */
static bool append(key_copy *copy, pmns_number *number, const BIGNUM *x, const BIGNUM *ruler)
{
    size_t bits = (size_t)BN_num_bits(ruler);
    pmns_limb *limbs = copy->limbs + copy->size;
    copy->size += 1 + PMNS_LIMBS(bits);
    limbs[0] = bits;
    *number = (pmns_number){limbs + 1, bits};
    return bits > 0 && pmns_limbs_from_bignum(limbs + 1, x, bits);
}

static size_t limbs_of(const BIGNUM *x)
{
    return PMNS_LIMBS((size_t)BN_num_bits(x));
}

/* Whatever the answer, the caller clears the copy's vault. */
static bool copy_key(key_copy *copy, const RSA *rsa)
{
    pmns_rsa_parts parts;
    pmns_rsa_get_parts(&parts, rsa);
    size_t capacity = MAX_NUMBERS + limbs_of(parts.n) + limbs_of(parts.e);
    for (size_t i = 0; i < parts.count; i++)
        capacity += 3 * limbs_of(parts.primes[i]);

    *copy = (key_copy){.key.count = parts.count};
    copy->limbs = pmns_vault_alloc_scratch(&copy->vault, capacity * sizeof(pmns_limb));
    pmns_rsa_key *key = &copy->key;
    bool copied = copy->limbs != NULL && append(copy, &key->n, parts.n, parts.n) &&
                  append(copy, &key->e, parts.e, parts.e);
    for (size_t i = 0; copied && i < parts.count; i++) {
        const BIGNUM *prime = parts.primes[i];
        copied = append(copy, &key->factors[i].prime, prime, prime) &&
                 append(copy, &key->factors[i].exponent, parts.exponents[i], prime) &&
                 (!has_coefficient(i) ||
                  append(copy, &key->factors[i].coefficient, parts.coefficients[i], prime));
    }
    return copied;
}

bool pmns_rsa_fingerprint(pmns_fingerprint *fingerprint, const RSA *rsa)
{
    static_assert(sizeof *fingerprint == SHA512_DIGEST_LENGTH, "one digest fills a fingerprint");
    key_copy copy;
    bool copied = copy_key(&copy, rsa);
    if (copied)
        pmns_sha512((uint8_t *)fingerprint, copy.limbs, copy.size * sizeof(pmns_limb));
    pmns_vault_clear(&copy.vault);
    pmns_wipe_traces();
    return copied;
}

pmns_crt *pmns_rsa_open(pmns_vault *vault, const RSA *rsa, pmns_choice choice)
{
    key_copy copy;
    pmns_crt *crt =
        copy_key(&copy, rsa) ? pmns_crt_open(vault, &copy.key, choice.engine, choice.isa) : NULL;
    pmns_vault_clear(&copy.vault);
    return crt;
}
