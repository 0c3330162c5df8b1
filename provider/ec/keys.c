#include "provider/ec/keys.h"

#include <stdlib.h>

#include <openssl/err.h>
#include <openssl/params.h>

#include "provider/ec/choice.h"
#include "provider/ec/import.h"
#include "provider/ec/serve.h"
#include "provider/ec/task.h"
#include "provider/instances.h"

#define STOCK(name, ID) PMNS_FUNCTION(pmns_ec_keys.stock, keymgmt_##name, KEYMGMT_##ID)

/* OSSL_FUNC_KEYMGMT_GEN_GET_PARAMS and OSSL_PKEY_PARAM_DHKEM_IKM, which older headers lack. */
#define GEN_GET_PARAMS 15
#define KEM_SEED "dhkem-ikm"

static void *adopted(void *key_data, const void *provider_context)
{
    if (key_data != NULL)
        pmns_ec_adopt(key_data, pmns_ec_home_of(provider_context));
    return key_data;
}

static void *new_key(void *provider_context)
{
    return adopted(STOCK(new, NEW)(provider_context), provider_context);
}

static void *new_key_ex(void *provider_context, const OSSL_PARAM params[])
{
    return adopted(pmns_keymgmt_new_ex(&pmns_ec_keys, provider_context, params), provider_context);
}

static void *copy_key(const void *original, int selection)
{
    void *copy = STOCK(dup, DUP)(original, selection);
    pmns_ec_home *adopter = copy == NULL ? NULL : pmns_ec_adopter(copy);
    if (adopter == NULL || pmns_ec_adopt(copy, adopter))
        return copy;
    STOCK(free, FREE)(copy);
    return NULL;
}

static int import(void *key, int selection, const OSSL_PARAM params[])
{
    pmns_ec_home *adopter = key == NULL ? NULL : pmns_ec_adopter(key);
    ERR_set_mark();
    bool done = adopter != NULL && pmns_ec_import(key, adopter, selection, params) &&
                STOCK(set_params, SET_PARAMS)(key, params);
    ERR_pop_to_mark();
    return done || STOCK(import, IMPORT)(key, selection, params);
}

/* The stock generator is done before a hook can be attached, so a twin with the same settings makes
 * a key that has only its group, and the hook does the rest. */
typedef struct {
    void *whole, *group_only;
    const void *provider_context;
    bool wants_pair, has_kem_seed;
} generator;

static void free_generator(void *untyped)
{
    generator *self = untyped;
    if (self == NULL)
        return;
    STOCK(gen_cleanup, GEN_CLEANUP)(self->whole);
    STOCK(gen_cleanup, GEN_CLEANUP)(self->group_only);
    free(self);
}

static int set_generator_params(void *untyped, const OSSL_PARAM params[])
{
    generator *self = untyped;
    self->has_kem_seed |= OSSL_PARAM_locate_const(params, KEM_SEED) != NULL;
    return STOCK(gen_set_params, GEN_SET_PARAMS)(self->whole, params) &&
           STOCK(gen_set_params, GEN_SET_PARAMS)(self->group_only, params);
}

static void *new_generator(void *provider_context, int selection, const OSSL_PARAM params[])
{
    generator *self = malloc(sizeof *self);
    if (self == NULL)
        return NULL;
    *self = (generator){
        .whole = STOCK(gen_init, GEN_INIT)(provider_context, selection, params),
        .provider_context = provider_context,
        .wants_pair = (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0,
        .has_kem_seed = OSSL_PARAM_locate_const(params, KEM_SEED) != NULL,
    };
    if (self->whole != NULL)
        self->group_only = STOCK(gen_init, GEN_INIT)(provider_context,
                                                     OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS, params);
    if (self->group_only != NULL)
        return self;
    free_generator(self);
    return NULL;
}

static void *at_work(const generator *self)
{
    return self->has_kem_seed ? self->whole : self->group_only;
}

/* libcrypto calls this just before each key, so the idle twin can do without. */
static int set_template(void *untyped, void *template)
{
    return STOCK(gen_set_template, GEN_SET_TEMPLATE)(at_work(untyped), template);
}

static int get_generator_params(void *untyped, OSSL_PARAM params[])
{
    typedef int get_function(void *generator, OSSL_PARAM params[]);
    get_function *get =
        (get_function *)pmns_dispatch_entry(pmns_ec_keys.stock, GEN_GET_PARAMS)->function;
    return get(((generator *)untyped)->whole, params);
}

/* A pair derived from a KEM seed is libcrypto's work: it has no hook for that. */
static void *generate(void *untyped, OSSL_CALLBACK *progress, void *argument)
{
    const generator *self = untyped;
    void *key = adopted(STOCK(gen, GEN)(at_work(self), progress, argument), self->provider_context);
    if (key == NULL || !self->wants_pair)
        return key;
    if (self->has_kem_seed) {
        pmns_ec_count_handed_back(key, PMNS_EC_GENERATE);
    } else if (!pmns_ec_generate_pair(key)) {
        STOCK(free, FREE)(key);
        return NULL;
    }
    return key;
}

/* These curves have prime order, so a point on one has the right order, and the full check's
 * multiplication by it can find nothing.  All that fails goes on to libcrypto, for its errors. */
static int validate(const void *key, int selection, int depth)
{
    const pmns_curve *curve = pmns_ec_choose(key, PMNS_EC_DERIVE).curve;
    pmns_point point;
    if (curve != NULL && selection == OSSL_KEYMGMT_SELECT_PUBLIC_KEY &&
        pmns_ec_read_point(&point, curve, pmns_ec_group(key), pmns_ec_public_key(key)) &&
        pmns_curve_contains(curve, &point))
        return 1;
    return STOCK(validate, VALIDATE)(key, selection,
                                     curve == NULL ? depth : OSSL_KEYMGMT_VALIDATE_QUICK_CHECK);
}

/* The functions that list a generator's parameters ignore the generator, so they can stay. */
static const OSSL_DISPATCH replacements[] = {
    {OSSL_FUNC_KEYMGMT_NEW, (pmns_any_function *)new_key},
    {PMNS_KEYMGMT_NEW_EX, (pmns_any_function *)new_key_ex},
    {OSSL_FUNC_KEYMGMT_DUP, (pmns_any_function *)copy_key},
    {OSSL_FUNC_KEYMGMT_IMPORT, (pmns_any_function *)import},
    {OSSL_FUNC_KEYMGMT_GEN_INIT, (pmns_any_function *)new_generator},
    {OSSL_FUNC_KEYMGMT_GEN_SET_TEMPLATE, (pmns_any_function *)set_template},
    {OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS, (pmns_any_function *)set_generator_params},
    {GEN_GET_PARAMS, (pmns_any_function *)get_generator_params},
    {OSSL_FUNC_KEYMGMT_GEN, (pmns_any_function *)generate},
    {OSSL_FUNC_KEYMGMT_GEN_CLEANUP, (pmns_any_function *)free_generator},
    {OSSL_FUNC_KEYMGMT_VALIDATE, (pmns_any_function *)validate},
    {0, NULL},
};

pmns_keymgmt pmns_ec_keys = {.name = "EC", .replacements = replacements};
