#include "provider/ec/tables.h"

#include <stdlib.h>

struct pmns_table_hold {
    pmns_setup *entry;
    const pmns_curve *curve;
    pmns_point point;
};

static void *open_table(void *job, pmns_vault *vault, pmns_choice *choice)
{
    const pmns_ec_task *task = job;
    choice->must_race = pmns_active_settings.policy == PMNS_POLICY_AUTO;
    return pmns_key_table_new(vault, task->curve, &task->point);
}

static pmns_progress prepare_table(void *table)
{
    return pmns_key_table_prepare(table);
}

/* The signature in hand is valid, so this also tests the table. */
static bool rehearse_table(void *job, const void *table)
{
    const pmns_ec_task *task = job;
    return pmns_ecdsa_verify_warm_vartime(table, task->request->digest, &task->signature) ==
           PMNS_CURVE_OK;
}

/* The uses that earn a table have timed its rival, which so needs no rehearsal. */
static_assert(PMNS_FREE_USES + 1 >= PMNS_RACE_LAPS, "the rival is timed before set-up begins");
static const pmns_recipe recipe = {open_table, prepare_table, rehearse_table, NULL};

static bool verify_from(const pmns_setup *entry, pmns_ec_task *task)
{
    const pmns_key_table *table = pmns_setup_state(entry);
    if (table == NULL || !pmns_ec_task_run_warm(task, table))
        return false;
    pmns_setup_note_success(entry);
    return true;
}

/* A key object can be given another point, so a hold counts only while it matches. */
bool pmns_table_verify_held(pmns_table_slot *slot, pmns_ec_task *task)
{
    const struct pmns_table_hold *hold = *slot;
    return hold != NULL && hold->curve == task->curve &&
           memcmp(&hold->point, &task->point, sizeof task->point) == 0 &&
           verify_from(hold->entry, task);
}

/* The curve's address stands for its name, its kernel and its back end. */
pmns_setup *pmns_table_pin(const pmns_ec_task *task)
{
    size_t size = task->curve->size;
    pmns_limb identity[1 + 2 * PMNS_CURVE_MAX_LIMBS] = {(uintptr_t)task->curve};
    memcpy(identity + 1, task->point.x, size * sizeof(pmns_limb));
    memcpy(identity + 1 + size, task->point.y, size * sizeof(pmns_limb));
    pmns_fingerprint fingerprint;
    pmns_sha512((unsigned char *)&fingerprint, identity, (1 + 2 * size) * sizeof(pmns_limb));
    return pmns_setup_pin(&pmns_public_cache, &fingerprint);
}

static void free_hold(struct pmns_table_hold *hold)
{
    if (hold != NULL && hold->entry != NULL)
        pmns_cache_unpin(&hold->entry->entry);
    free(hold);
}

static void take_hold(pmns_table_slot *slot, const pmns_ec_task *task)
{
    struct pmns_table_hold *hold = malloc(sizeof *hold), *empty = NULL;
    if (hold == NULL)
        return;
    *hold = (struct pmns_table_hold){pmns_table_pin(task), task->curve, task->point};
    if (hold->entry == NULL || !atomic_compare_exchange_strong(slot, &empty, hold))
        free_hold(hold);
}

bool pmns_table_verify(pmns_setup *entry, pmns_table_slot *slot, pmns_ec_task *task)
{
    if (!verify_from(entry, task))
        return false;
    if (*slot == NULL)
        take_hold(slot, task);
    return true;
}

void pmns_table_advance(pmns_setup *entry, const pmns_ec_task *task, pmns_nanoseconds time)
{
    pmns_setup_advance(entry, &recipe, (void *)task, time);
    if (pmns_active_settings.eager && entry->phase != PMNS_SETUP_COLD)
        pmns_setup_finish(entry, &recipe, (void *)task);
}

void pmns_table_release(pmns_table_slot *slot)
{
    free_hold(*slot);
}
