#include "provider/ec/moved.h"

#include "provider/once.h"

/* A failure is kept too, as NULL, so that it is paid for once. */
typedef struct {
    const pmns_curve *moved;
    pmns_vault vault;
} attempt;

static pmns_once_list attempts = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void *try_moving(pmns_vault *vault, const void *builtin, pmns_choice choice)
{
    attempt *fresh = pmns_vault_alloc(vault, sizeof *fresh);
    if (fresh == NULL)
        return NULL;
    fresh->moved = pmns_curve_on_engine(&fresh->vault, builtin, choice.engine, choice.isa);
    if (fresh->moved == NULL)
        pmns_vault_clear(&fresh->vault);
    return fresh;
}

const pmns_curve *pmns_ec_moved_curve(const pmns_curve *builtin, const pmns_engine *engine,
                                      pmns_isa isa)
{
    const attempt *found =
        pmns_open_once(&attempts, builtin->order, (pmns_choice){.engine = engine, .isa = isa},
                       try_moving, builtin);
    return found == NULL ? NULL : found->moved;
}
