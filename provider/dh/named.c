#include "provider/dh/named.h"

#include "provider/fork_gate.h"
#include "provider/once.h"

struct pmns_named_group {
    pmns_vault *vault;
    const pmns_dh_group *arithmetic;
    const pmns_comb *_Atomic comb;
};

static pmns_once_list groups = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void *open_group(pmns_vault *vault, const void *p, pmns_choice choice)
{
    pmns_named_group *group = pmns_vault_alloc(vault, sizeof *group);
    if (group == NULL)
        return NULL;
    group->vault = vault;
    group->arithmetic =
        pmns_dh_open_certified(vault, *(const pmns_number *)p, choice.engine, choice.isa);
    return group->arithmetic == NULL ? NULL : group;
}

pmns_named_group *pmns_named_group_for(pmns_number p, pmns_choice choice)
{
    return choice.engine->has_certificate(p) ? pmns_open_once(&groups, p, choice, open_group, &p)
                                             : NULL;
}

const pmns_dh_group *pmns_named_group_arithmetic(const pmns_named_group *group)
{
    return group->arithmetic;
}

const pmns_comb *pmns_named_group_comb(pmns_named_group *group, pmns_number generator,
                                       size_t exponent_bits)
{
    const pmns_dh_group *arithmetic = group->arithmetic;
    if (group->comb == NULL && arithmetic->engine->fix_base != NULL) {
        pmns_gated_lock(&groups.lock);
        if (group->comb == NULL)
            group->comb = arithmetic->engine->fix_base(arithmetic->state, group->vault, generator,
                                                       exponent_bits);
        pmns_gated_unlock(&groups.lock);
    }
    return group->comb;
}
