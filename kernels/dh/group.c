#include "kernels/dh/group.h"

#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

static pmns_dh_group *open_group(pmns_vault *vault, pmns_number p, const pmns_engine *engine,
                                 pmns_isa isa, bool certified)
{
    pmns_dh_group *group = pmns_vault_alloc(vault, sizeof *group);
    if (group == NULL || (group->p = pmns_modulus_new(vault, p)) == NULL)
        return NULL;
    group->engine = engine;
    group->state = certified ? engine->open_certified(vault, group->p, isa)
                             : engine->open(vault, &group->p, 1, isa);
    return group->state != NULL ? group : NULL;
}

pmns_dh_group *pmns_dh_open(pmns_vault *vault, pmns_number p, const pmns_engine *engine,
                            pmns_isa isa)
{
    return open_group(vault, p, engine, isa, false);
}

pmns_dh_group *pmns_dh_open_certified(pmns_vault *vault, pmns_number p, const pmns_engine *engine,
                                      pmns_isa isa)
{
    return open_group(vault, p, engine, isa, true);
}

pmns_progress pmns_dh_prepare(pmns_dh_group *group)
{
    return group->engine->prepare(group->state);
}

bool pmns_dh_power(const pmns_dh_group *group, pmns_limb *result, pmns_number base,
                   pmns_number exponent, pmns_limb salt)
{
    const pmns_modulus *p = group->p;
    pmns_vault vault = {};
    pmns_limb *salted = pmns_vault_alloc_scratch(&vault, (p->size + 1) * sizeof *salted);
    if (salted == NULL)
        return false;
    pmns_limbs_set(salted, p->size, base);
    salted[p->size] = mpn_addmul_1(salted, p->p, p->size, salt);

    pmns_power job = {result, {salted, p->bits + PMNS_LIMB_BITS}, exponent};
    bool done = group->engine->power(group->state, &job, PMNS_SECRET_EXPONENTS);
    pmns_vault_clear(&vault);
    pmns_wipe_traces();
    return done;
}

bool pmns_dh_power_of_fixed(const pmns_dh_group *group, const pmns_comb *comb, pmns_limb *result,
                            pmns_number exponent)
{
    bool done = group->engine->power_of_fixed(comb, result, exponent);
    pmns_wipe_traces();
    return done;
}
