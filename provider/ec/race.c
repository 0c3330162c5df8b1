#include "provider/ec/race.h"

#include <openssl/err.h>

#include "provider/ec/der.h"

#define MAX_RACES (PMNS_EC_MAX_CURVES * PMNS_ISA_COUNT * PMNS_EC_OPERATIONS)

/* A race holds no memory but its record, which stays pinned. */
static pmns_cache records =
    PMNS_CACHE_INITIALIZER(records, pmns_setup, MAX_RACES, 0, .is_public = true);
static pmns_setup *_Atomic races[PMNS_EC_MAX_CURVES][PMNS_ISA_COUNT][PMNS_EC_OPERATIONS];

/* The task's operation on public data: G as each public key, and the digest of nothing as the
 * message, the private key, r and s.  That signature is wrong, which takes as long to find. */
typedef struct {
    pmns_ec_task task;
    pmns_ec_request request;
    unsigned char digest[SHA512_DIGEST_LENGTH], der[PMNS_DER_MAX_BYTES];
} rehearsal;

/* The bytes of the digest that make one number: fewer than any order has. */
#define NUMBER_BYTES 16

static EC_KEY *public_pair(const rehearsal *stage, const EC_GROUP *group)
{
    EC_KEY *key = pmns_ec_key_new(stage->task.context, group);
    BIGNUM *scalar = BN_bin2bn(stage->digest, NUMBER_BYTES, NULL);
    bool made = key != NULL && scalar != NULL && pmns_ec_set_private_key(key, scalar) &&
                pmns_ec_set_public_key(key, EC_GROUP_get0_generator(group));
    BN_free(scalar);
    if (made)
        return key;
    pmns_ec_key_free(key);
    return NULL;
}

/* Apart from the laps, because building a key is no part of what they time. */
static void open_stage(rehearsal *stage, const pmns_ec_task *model)
{
    const EC_GROUP *group = pmns_ec_group(model->request->key);
    stage->task = (pmns_ec_task){
        .request = &stage->request, .context = model->context, .curve = model->curve};
    pmns_sha512(stage->digest, "", 0);
    memcpy(stage->task.signature.r, stage->digest, NUMBER_BYTES);
    memcpy(stage->task.signature.s, stage->digest + NUMBER_BYTES, NUMBER_BYTES);

    ERR_set_mark();
    stage->request = (pmns_ec_request){
        .operation = model->request->operation,
        .key = public_pair(stage, group),
        .digest = {stage->digest, sizeof stage->digest},
        .signature = stage->der,
        .signature_size = pmns_der_write(stage->der, model->curve, &stage->task.signature),
        .peer = EC_GROUP_get0_generator(group),
    };
}

static void close_stage(rehearsal *stage)
{
    pmns_ec_key_free(stage->request.key);
    ERR_pop_to_mark();
}

/* On libcrypto if `on_kernel` is NULL.  There is no stage if another thread began the race while
 * this one was looking, and that lap is lost. */
static bool rehearse(void *job, const void *on_kernel)
{
    rehearsal *stage = job;
    if (stage == NULL || stage->request.key == NULL)
        return false;
    pmns_ec_request *request = &stage->request;
    request->output = request->operation == PMNS_EC_SIGN ? stage->der : NULL;

    bool done;
    if (on_kernel != NULL) {
        done = pmns_ec_task_read(&stage->task) && pmns_ec_task_run(&stage->task);
    } else {
        pmns_ec_serve_by_libcrypto(request);
        done = request->result == (request->operation != PMNS_EC_VERIFY);
    }
    if (request->operation == PMNS_EC_DERIVE)
        OPENSSL_free(request->output);
    return done;
}

static bool rehearse_libcrypto(void *job)
{
    return rehearse(job, NULL);
}

/* The curves need no set-up, so any address will do for a state. */
static void *enter(void *job, pmns_vault *vault, pmns_choice *choice)
{
    (void)job;
    choice->must_race = true;
    return vault;
}

static pmns_progress prepare_nothing(void *state)
{
    (void)state;
    return PMNS_READY;
}

static const pmns_recipe recipe = {enter, prepare_nothing, rehearse, rehearse_libcrypto};

pmns_setup *pmns_ec_race_find(pmns_ec_choice choice, pmns_ec_operation operation)
{
    if (choice.index >= PMNS_EC_MAX_CURVES)
        return NULL;
    pmns_setup *_Atomic *race = &races[choice.index][choice.isa][operation];
    if (*race == NULL) {
        pmns_fingerprint name = {.name = {choice.index, choice.isa, operation}};
        *race = pmns_setup_pin(&records, &name);
    }
    return *race;
}

bool pmns_ec_race_is_won(pmns_setup *race, const pmns_ec_task *task)
{
    if (pmns_active_settings.eager && race->phase < PMNS_SETUP_WARM) {
        rehearsal stage;
        open_stage(&stage, task);
        pmns_setup_finish(race, &recipe, &stage);
        close_stage(&stage);
    }
    return pmns_setup_state(race) != NULL;
}

void pmns_ec_race_advance(pmns_setup *race, const pmns_ec_task *task, pmns_nanoseconds stock_time)
{
    if (race->phase != PMNS_SETUP_RACING) {
        pmns_setup_advance(race, &recipe, NULL, stock_time);
        return;
    }
    rehearsal stage;
    open_stage(&stage, task);
    pmns_setup_advance(race, &recipe, &stage, stock_time);
    close_stage(&stage);
}
