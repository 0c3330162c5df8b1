#include "provider/dh/custom.h"

#include <openssl/bn.h>
#include <openssl/err.h>

pmns_fingerprint pmns_dh_fingerprint(pmns_number p)
{
    pmns_fingerprint fingerprint;
    pmns_sha512((uint8_t *)&fingerprint, p.limbs, PMNS_LIMBS(p.bits) * sizeof *p.limbs);
    /* Other families share this cache, and a peer could make a p of the bytes that they hash. */
    fingerprint.name[3] ^= 'D' << 8 | 'H';
    return fingerprint;
}

pmns_setup *pmns_dh_pin(pmns_number p)
{
    pmns_fingerprint fingerprint = pmns_dh_fingerprint(p);
    return pmns_setup_pin(&pmns_public_cache, &fingerprint);
}

void *pmns_dh_open_group(void *job, pmns_vault *vault, pmns_choice *choice)
{
    const pmns_dh_operands *operands = ((const pmns_dh_job *)job)->operands;
    *choice = operands->choice;
    return pmns_dh_open(vault, operands->p, choice->engine, choice->isa);
}

pmns_progress pmns_dh_prepare_group(void *group)
{
    return pmns_dh_prepare(group);
}

/* On libcrypto if the group is NULL.  The base is p/2, and the exponent is as much of it as the
 * operation in hand has of its own. */
bool pmns_dh_rehearse(void *untyped, const void *group)
{
    const pmns_dh_job *job = untyped;
    pmns_dh_operands operands = {};
    ERR_set_mark();
    BIGNUM *base = BN_new(), *exponent = BN_new(), *out = BN_new();
    int spare = (int)job->operands->p.bits - (int)job->operands->exponent.bits;
    bool done = base != NULL && exponent != NULL && out != NULL && BN_rshift1(base, job->key->p) &&
                BN_rshift(exponent, job->key->p, spare > 0 ? spare : 0);
    if (done && group == NULL)
        done =
            BN_mod_exp_mont_consttime(out, base, exponent, job->key->p, job->scratch, job->cached);
    else if (done)
        done = pmns_dh_take_modulus_for(&operands, job->key, job->operands->choice) &&
               pmns_dh_take_power(&operands, job->key, base, exponent) &&
               pmns_dh_raise(&operands, group);
    pmns_vault_clear(&operands.vault);
    BN_free(base);
    BN_free(exponent);
    BN_free(out);
    ERR_pop_to_mark();
    return done;
}

static bool rehearse_libcrypto(void *job)
{
    return pmns_dh_rehearse(job, NULL);
}

const pmns_recipe pmns_dh_recipe = {pmns_dh_open_group, pmns_dh_prepare_group, pmns_dh_rehearse,
                                    rehearse_libcrypto};
