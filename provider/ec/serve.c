#include "provider/ec/serve.h"

#include <stdlib.h>

#include "provider/ec/race.h"
#include "provider/ec/tables.h"
#include "provider/engines.h"
#include "provider/report.h"

const char *const pmns_ec_operation_names[PMNS_EC_OPERATIONS] = {
    [PMNS_EC_SIGN] = "ecdsa-sign",
    [PMNS_EC_VERIFY] = "ecdsa-verify",
    [PMNS_EC_DERIVE] = "ecdh",
    [PMNS_EC_GENERATE] = "ec-keygen",
};

typedef struct {
    pmns_ec_hook hook;
    pmns_ec_home *home;
    pmns_table_slot table;
} binding;

void pmns_ec_count_handed_back(const EC_KEY *key, pmns_ec_operation operation)
{
    pmns_report_count_named(pmns_ec_operation_names[operation], pmns_ec_curve_name(key),
                            pmns_engine_name(NULL));
}

static void count_served(const pmns_ec_task *task)
{
    pmns_report_count_named(pmns_ec_operation_names[task->request->operation], task->curve->name,
                            task->curve->kernel);
}

static void hand_back(pmns_ec_request *request)
{
    pmns_ec_count_handed_back(request->key, request->operation);
    pmns_ec_serve_by_libcrypto(request);
}

/* Returns the time that libcrypto took.  A failure may have been quick, so it is no benchmark. */
static pmns_nanoseconds hand_back_timed(const pmns_ec_task *task, pmns_setup *race)
{
    pmns_nanoseconds start = pmns_clock();
    hand_back(task->request);
    pmns_nanoseconds time = pmns_clock() - start;
    if (race != NULL && task->request->result == 1)
        pmns_ec_race_advance(race, task, time);
    return time;
}

/* Serves a task without a table.  For a verification, returns how long that took. */
static pmns_nanoseconds serve_cold(pmns_ec_task *task, pmns_ec_choice choice)
{
    pmns_ec_operation operation = task->request->operation;
    pmns_setup *race = choice.server == PMNS_EC_RACE ? pmns_ec_race_find(choice, operation) : NULL;
    if (race == NULL ? choice.server != PMNS_EC_KERNEL : !pmns_ec_race_is_won(race, task))
        return hand_back_timed(task, race);

    bool is_timed = operation == PMNS_EC_VERIFY;
    pmns_nanoseconds start = is_timed ? pmns_clock() : 0;
    if (!pmns_ec_task_run(task))
        return hand_back_timed(task, NULL);
    count_served(task);
    if (race != NULL)
        pmns_setup_note_success(race);
    return is_timed ? pmns_clock() - start : 0;
}

static void verify(pmns_table_slot *slot, pmns_ec_task *task, pmns_ec_choice choice)
{
    if (pmns_table_verify_held(slot, task)) {
        count_served(task);
        return;
    }
    pmns_setup *entry = pmns_table_pin(task);
    if (entry == NULL) {
        serve_cold(task, choice);
        return;
    }
    if (pmns_table_verify(entry, slot, task)) {
        count_served(task);
    } else {
        pmns_nanoseconds time = serve_cold(task, choice);
        if (task->request->result == 1)
            pmns_table_advance(entry, task, time);
    }
    pmns_cache_unpin(&entry->entry);
}

/* Then reading the operands would be a waste.  A verification may still find a table. */
static bool is_settled_for_libcrypto(pmns_ec_choice choice, pmns_ec_operation operation)
{
    if (choice.server != PMNS_EC_RACE || operation == PMNS_EC_VERIFY)
        return choice.curve == NULL;
    const pmns_setup *race = pmns_ec_race_find(choice, operation);
    return race == NULL || race->phase == PMNS_SETUP_HANDED_BACK;
}

static void serve(pmns_ec_hook *hook, pmns_ec_request *request)
{
    binding *self = (binding *)hook;
    pmns_ec_choice choice = pmns_ec_choose(request->key, request->operation);
    pmns_ec_task task = {.request = request, .context = self->home->context, .curve = choice.curve};
    if (is_settled_for_libcrypto(choice, request->operation) || !pmns_ec_task_read(&task))
        hand_back(request);
    else if (request->operation == PMNS_EC_VERIFY)
        verify(&self->table, &task, choice);
    else
        serve_cold(&task, choice);
}

static void release(pmns_ec_hook *hook)
{
    binding *self = (binding *)hook;
    pmns_table_release(&self->table);
    free(self);
}

bool pmns_ec_adopt(void *key_data, pmns_ec_home *home)
{
    binding *self = malloc(sizeof *self);
    if (self == NULL)
        return false;
    *self = (binding){.hook = {serve, pmns_ec_count_handed_back, release, NULL}, .home = home};
    if (pmns_ec_attach(key_data, &self->hook))
        return true;
    free(self);
    return false;
}

pmns_ec_home *pmns_ec_adopter(const void *key_data)
{
    const binding *self = (const binding *)pmns_ec_hook_of(key_data);
    return self == NULL ? NULL : self->home;
}
