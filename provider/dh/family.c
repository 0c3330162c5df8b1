/* Diffie-Hellman's place among the provider's algorithms. */
#include "provider/family.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "kernels/base/compiler.h"
#include "provider/borrow.h"
#include "provider/dh/card.h"
#include "provider/dh/peer.h"
#include "provider/dh/power.h"
#include "provider/offload.h"
#include "provider/selection.h"

static void *generate(void *generator, OSSL_CALLBACK *progress, void *argument);
static int validate(const void *key_data, int selection, int kind);

PMNS_DEFINE_KEYMGMT(dh_keys, "DH", pmns_dh_attach,
                    {OSSL_FUNC_KEYMGMT_GEN, (pmns_any_function *)generate},
                    {OSSL_FUNC_KEYMGMT_VALIDATE, (pmns_any_function *)validate});
PMNS_DEFINE_KEYMGMT(dhx_keys, "DHX", pmns_dh_attach,
                    {OSSL_FUNC_KEYMGMT_GEN, (pmns_any_function *)generate},
                    {OSSL_FUNC_KEYMGMT_VALIDATE, (pmns_any_function *)validate});

/* The two key types share these stock functions, as `start` verifies. */
static void *generate(void *generator, OSSL_CALLBACK *progress, void *argument)
{
    pmns_dh_attach_at_creation(true);
    void *key_data = pmns_keymgmt_gen(&dh_keys, generator, progress, argument);
    pmns_dh_attach_at_creation(false);
    return key_data;
}

static int validate(const void *key_data, int selection, int kind)
{
    if (selection == OSSL_KEYMGMT_SELECT_PUBLIC_KEY && kind == OSSL_KEYMGMT_VALIDATE_FULL_CHECK) {
        pmns_dh_parts key = pmns_dh_get_parts(key_data);
        if (pmns_dh_peer_is_surely_valid(&key))
            return 1;
    }
    return PMNS_FUNCTION(dh_keys.stock, keymgmt_validate, KEYMGMT_VALIDATE)(key_data, selection,
                                                                            kind);
}

static bool types_share(int function_id)
{
    return pmns_dispatch_entry(dh_keys.stock, function_id)->function ==
           pmns_dispatch_entry(dhx_keys.stock, function_id)->function;
}

/* Parameters alone, since a key would start the random generator before the configuration has
 * chosen one. */
static bool generated_keys_are_hooked(void *provider_context)
{
    char name[] = "ffdhe2048";
    const OSSL_PARAM group[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name - 1),
        OSSL_PARAM_END,
    };
    void *generator = PMNS_FUNCTION(dh_keys.stock, keymgmt_gen_init, KEYMGMT_GEN_INIT)(
        provider_context, OSSL_KEYMGMT_SELECT_DOMAIN_PARAMETERS, group);
    void *key_data = generator == NULL ? NULL : generate(generator, NULL, NULL);
    bool hooked = key_data != NULL && pmns_dh_is_hooked(key_data);
    PMNS_FUNCTION(dh_keys.stock, keymgmt_free, KEYMGMT_FREE)(key_data);
    PMNS_FUNCTION(dh_keys.stock, keymgmt_gen_cleanup, KEYMGMT_GEN_CLEANUP)(generator);
    return hooked;
}

static const pmns_dh_hooks hooks = {pmns_dh_power_anywhere, pmns_dh_is_ready};

static bool start(void *provider_context)
{
    return dh_keys.stock != NULL && dhx_keys.stock != NULL && types_share(OSSL_FUNC_KEYMGMT_GEN) &&
           types_share(OSSL_FUNC_KEYMGMT_VALIDATE) && pmns_dh_install(&hooks) &&
           generated_keys_are_hooked(provider_context);
}

/* The named groups: their certificates spare them the race. */
static void print_plan(FILE *out)
{
    static const size_t sizes[] = {1024, 1536, 2048, 3072, 4096, 6144, 8192};
    for (size_t i = 0; i < PMNS_COUNT(sizes); i++) {
        pmns_choice choice = pmns_select(&pmns_active_settings, pmns_cpu_isa(), sizes[i], sizes[i]);
        choice.must_race = false;
        fprintf(out, "%s %zu ", pmns_dh_operation, sizes[i]);
        pmns_offload_print_choice(out, sizes[i]);
        pmns_choice_print(out, choice);
    }
}

const pmns_family pmns_dh_family = {
    .name_prefix = "DH",
    .key_types = (pmns_keymgmt *const[]){&dh_keys, &dhx_keys, NULL},
    .start = start,
    .print_plan = print_plan,
};
