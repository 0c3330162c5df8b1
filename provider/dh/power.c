#include "provider/dh/power.h"

#include "provider/bignum.h"
#include "provider/dh/custom.h"
#include "provider/dh/named.h"
#include "provider/engines.h"

const char pmns_dh_operation[] = "dh";

const char *pmns_dh_deliver(BIGNUM *out, const pmns_dh_operands *operands)
{
    return pmns_bignum_from_limbs(out, operands->result, PMNS_LIMBS(operands->p.bits))
               ? operands->choice.engine->name
               : NULL;
}

/* What libcrypto does for a secret exponent. */
static const char *hand_back(const pmns_dh_request *request)
{
    return BN_mod_exp_mont_consttime(request->out, request->base, request->secret, request->key->p,
                                     request->scratch, request->cached)
               ? pmns_engine_name(NULL)
               : NULL;
}

static bool raise_in_named(pmns_dh_operands *operands, pmns_named_group *group,
                           const pmns_dh_parts *key, const BIGNUM *base)
{
    const pmns_dh_group *arithmetic = pmns_named_group_arithmetic(group);
    size_t usual_bits = pmns_dh_usual_bits(key);
    const pmns_comb *comb = NULL;
    if (key->is_named && base == key->g && operands->exponent.bits <= usual_bits)
        comb = pmns_named_group_comb(group, operands->base, usual_bits);
    return comb != NULL
               ? pmns_dh_power_of_fixed(arithmetic, comb, operands->result, operands->exponent)
               : pmns_dh_raise(operands, arithmetic);
}

static const char *power_in_custom(const pmns_dh_request *request, pmns_dh_operands *operands,
                                   bool may_set_up)
{
    pmns_setup *setup = pmns_dh_pin(operands->p);
    if (setup == NULL)
        return hand_back(request);
    pmns_dh_job job = {request->key, operands, request->scratch, request->cached};
    bool eager = pmns_active_settings.eager;
    if (may_set_up && eager)
        pmns_setup_finish(setup, &pmns_dh_recipe, &job);

    const pmns_dh_group *group = pmns_setup_state(setup);
    const char *kernel = NULL;
    if (group != NULL && pmns_dh_raise(operands, group))
        kernel = pmns_dh_deliver(request->out, operands);
    if (kernel != NULL) {
        pmns_setup_note_success(setup);
    } else {
        pmns_nanoseconds start = pmns_clock();
        kernel = hand_back(request);
        if (kernel != NULL && may_set_up && !eager)
            pmns_setup_advance(setup, &pmns_dh_recipe, &job, pmns_clock() - start);
    }
    pmns_cache_unpin(&setup->entry);
    return kernel;
}

const char *pmns_dh_power_on_cpu(const pmns_dh_request *request, bool may_set_up)
{
    const pmns_dh_parts *key = request->key;
    pmns_dh_operands operands;
    bool fits = pmns_dh_take_modulus(&operands, key) &&
                pmns_dh_take_power(&operands, key, request->base, request->secret);
    pmns_named_group *group = fits ? pmns_named_group_for(operands.p, operands.choice) : NULL;

    const char *kernel = NULL;
    if (fits && group == NULL) {
        kernel = power_in_custom(request, &operands, may_set_up);
    } else {
        if (fits && raise_in_named(&operands, group, key, request->base))
            kernel = pmns_dh_deliver(request->out, &operands);
        if (kernel == NULL)
            kernel = hand_back(request);
    }
    pmns_vault_clear(&operands.vault);
    return kernel;
}

bool pmns_dh_is_settled(const pmns_dh_parts *key)
{
    pmns_dh_operands operands;
    pmns_setup *setup = NULL;
    if (pmns_dh_take_modulus(&operands, key) &&
        pmns_named_group_for(operands.p, operands.choice) == NULL)
        setup = pmns_dh_pin(operands.p);
    pmns_vault_clear(&operands.vault);
    bool settled = setup == NULL || pmns_setup_is_settled(setup);
    if (setup != NULL)
        pmns_cache_unpin(&setup->entry);
    return settled;
}

bool pmns_dh_is_ready(const pmns_dh_parts *key)
{
    pmns_dh_operands operands;
    bool ready = pmns_dh_take_modulus(&operands, key) &&
                 pmns_named_group_for(operands.p, operands.choice) != NULL;
    pmns_vault_clear(&operands.vault);
    return ready;
}
