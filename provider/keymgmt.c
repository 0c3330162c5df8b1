#include "provider/keymgmt.h"

#include "kernels/base/ct.h"

typedef void *new_ex_function(void *provider_context, const OSSL_PARAM params[]);

bool pmns_keymgmt_patch(pmns_keymgmt *type, const OSSL_DISPATCH *stock)
{
    type->stock = stock;
    size_t count = 0;
    for (; stock->function_id != 0; stock++) {
        const OSSL_DISPATCH *ours = pmns_dispatch_entry(type->replacements, stock->function_id);
        if (stock->function_id == OSSL_FUNC_KEYMGMT_DUP && ours->function == NULL)
            continue;
        if (count == PMNS_KEYMGMT_CAPACITY - 1)
            return false;
        type->patched[count++] = ours->function != NULL ? *ours : *stock;
    }
    return true;
}

static void *adopted(const pmns_keymgmt *type, void *key_data)
{
    if (key_data != NULL && type->adopt != NULL)
        type->adopt(key_data);
    return key_data;
}

void *pmns_keymgmt_new(const pmns_keymgmt *type, void *provider_context)
{
    return adopted(type, PMNS_FUNCTION(type->stock, keymgmt_new, KEYMGMT_NEW)(provider_context));
}

void *pmns_keymgmt_new_ex(const pmns_keymgmt *type, void *provider_context,
                          const OSSL_PARAM params[])
{
    new_ex_function *new_ex =
        (new_ex_function *)pmns_dispatch_entry(type->stock, PMNS_KEYMGMT_NEW_EX)->function;
    return adopted(type, new_ex(provider_context, params));
}

void *pmns_keymgmt_gen(const pmns_keymgmt *type, void *generator, OSSL_CALLBACK *progress,
                       void *argument)
{
    OSSL_FUNC_keymgmt_gen_fn *gen = PMNS_FUNCTION(type->stock, keymgmt_gen, KEYMGMT_GEN);
    return adopted(type, gen(generator, progress, argument));
}

void *pmns_keymgmt_load(const pmns_keymgmt *type, const void *reference, size_t size)
{
    return adopted(type, PMNS_FUNCTION(type->stock, keymgmt_load, KEYMGMT_LOAD)(reference, size));
}

typedef struct {
    OSSL_CALLBACK *receive;
    void *argument;
} receiver;

/* A BIGNUM has no flat form, so these parameters are always the exporter's own copies. */
static int pass_on_and_wipe(const OSSL_PARAM params[], void *untyped)
{
    const receiver *to = untyped;
    int result = to->receive(params, to->argument);
    for (const OSSL_PARAM *param = params; param != NULL && param->key != NULL; param++)
        if (param->data_type == OSSL_PARAM_UNSIGNED_INTEGER && param->data_size > sizeof(uint64_t))
            pmns_wipe(param->data, param->data_size);
    return result;
}

int pmns_keymgmt_export(const pmns_keymgmt *type, void *key_data, int selection,
                        OSSL_CALLBACK *receive, void *argument)
{
    return PMNS_FUNCTION(type->stock, keymgmt_export, KEYMGMT_EXPORT)(
        key_data, selection, pass_on_and_wipe, &(receiver){receive, argument});
}
