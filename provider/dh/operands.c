#include "provider/dh/operands.h"

#include <sys/random.h>

#include "provider/bignum.h"

size_t pmns_dh_usual_bits(const pmns_dh_parts *key)
{
    /* RFC 7919's lengths, which libcrypto also uses for RFC 3526's groups. */
    static const struct {
        int p_bits;
        size_t exponent_bits;
    } lengths[] = {{1536, 200}, {2048, 225}, {3072, 275}, {4096, 325}, {6144, 375}, {8192, 400}};

    int p_bits = BN_num_bits(key->p), q_bits = key->q == NULL ? p_bits : BN_num_bits(key->q);
    if (q_bits > 0 && q_bits < p_bits - 1)
        return (size_t)q_bits;
    for (size_t i = 0; i < PMNS_COUNT(lengths); i++)
        if (p_bits <= lengths[i].p_bits)
            return lengths[i].exponent_bits;
    return (size_t)p_bits;
}

bool pmns_dh_take_modulus(pmns_dh_operands *operands, const pmns_dh_parts *key)
{
    size_t bits = key->p == NULL ? 0 : (size_t)BN_num_bits(key->p);
    return pmns_dh_take_modulus_for(operands, key,
                                    pmns_select(&pmns_active_settings, pmns_cpu_isa(), bits, bits));
}

bool pmns_dh_take_modulus_for(pmns_dh_operands *operands, const pmns_dh_parts *key,
                              pmns_choice choice)
{
    *operands = (pmns_dh_operands){.choice = choice};
    if (key->p == NULL || !BN_is_odd(key->p) || choice.engine == NULL)
        return false;

    size_t bits = (size_t)BN_num_bits(key->p), size = PMNS_LIMBS(bits);
    pmns_limb *limbs = pmns_vault_alloc_scratch(&operands->vault, (4 * size + 1) * sizeof *limbs);
    if (limbs == NULL)
        return false;
    operands->p = (pmns_number){limbs, bits};
    operands->base = (pmns_number){limbs + size, bits};
    operands->exponent = (pmns_number){limbs + 2 * size, bits};
    operands->result = limbs + 3 * size;
    return pmns_limbs_from_bignum(limbs, key->p, bits);
}

/* The time shows the exponent's length, so that must be a public one: the length that was asked
 * for, or the usual one, or else its count of words, which libcrypto's time shows too. */
static bool take_exponent(pmns_dh_operands *operands, const pmns_dh_parts *key, const BIGNUM *x)
{
    size_t lengths[] = {
        key->private_bits,
        pmns_dh_usual_bits(key),
        PMNS_LIMB_BITS * PMNS_LIMBS((size_t)BN_num_bits(x)),
    };
    for (size_t i = 0; i < PMNS_COUNT(lengths); i++) {
        operands->exponent.bits = lengths[i];
        if (lengths[i] > 0 && PMNS_LIMBS(lengths[i]) <= PMNS_LIMBS(operands->p.bits) &&
            pmns_limbs_from_bignum((pmns_limb *)operands->exponent.limbs, x, lengths[i]))
            return true;
    }
    return false;
}

bool pmns_dh_take_power(pmns_dh_operands *operands, const pmns_dh_parts *key, const BIGNUM *base,
                        const BIGNUM *exponent)
{
    return pmns_limbs_from_bignum((pmns_limb *)operands->base.limbs, base, operands->p.bits) &&
           take_exponent(operands, key, exponent);
}

/* The salt comes from the system, since a DH hook cannot learn its library context. */
bool pmns_dh_raise(pmns_dh_operands *operands, const pmns_dh_group *group)
{
    pmns_limb *salt = operands->result;
    return getrandom(salt, sizeof *salt, GRND_NONBLOCK) == sizeof *salt &&
           pmns_dh_power(group, operands->result, operands->base, operands->exponent, *salt);
}
