#include "provider/params.h"

#include <stdlib.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/borrow.h"
#include "provider/cache/setup.h"
#include "provider/names.h"
#include "provider/offload.h"
#include "provider/report.h"

const OSSL_PARAM *pmns_gettable_params(void *provider_context)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_utf8_string(PMNS_PARAM_SETTINGS, NULL, 0),
        OSSL_PARAM_utf8_string(PMNS_PARAM_PLAN, NULL, 0),
        OSSL_PARAM_utf8_string(PMNS_PARAM_REPORT, NULL, 0),
        OSSL_PARAM_size_t(PMNS_PARAM_CACHE_ENTRIES, NULL),
        OSSL_PARAM_size_t(PMNS_PARAM_CACHE_BYTES, NULL),
        OSSL_PARAM_END,
    };
    (void)provider_context;
    return gettable;
}

static void print_settings(FILE *out)
{
    pmns_settings_print(out, &pmns_active_settings);
}

static void print_plan(FILE *out)
{
    pmns_offload_print_card(out);
    for (size_t i = 0; pmns_families[i] != NULL; i++)
        pmns_families[i]->print_plan(out);
}

static bool give_text(OSSL_PARAM params[], const char *name, void (*print)(FILE *out))
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    if (param == NULL)
        return true;
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out == NULL)
        return false;
    print(out);
    bool given = fclose(out) == 0 && OSSL_PARAM_set_utf8_string(param, text);
    free(text);
    return given;
}

static bool give_constant(OSSL_PARAM params[], const char *name, const char *value)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return param == NULL || OSSL_PARAM_set_utf8_ptr(param, value);
}

static bool give_number(OSSL_PARAM params[], const char *name, size_t value)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return param == NULL || OSSL_PARAM_set_size_t(param, value);
}

int pmns_get_params(void *provider_context, OSSL_PARAM params[])
{
    (void)provider_context;
    return give_constant(params, OSSL_PROV_PARAM_NAME, "PMNS Provider") &&
           give_constant(params, OSSL_PROV_PARAM_VERSION, PMNS_VERSION) &&
           give_constant(params, OSSL_PROV_PARAM_BUILDINFO,
                         PMNS_VERSION " for OpenSSL " OPENSSL_VERSION_STR) &&
           give_number(params, OSSL_PROV_PARAM_STATUS, 1) &&
           give_text(params, PMNS_PARAM_SETTINGS, print_settings) &&
           give_text(params, PMNS_PARAM_PLAN, print_plan) &&
           give_text(params, PMNS_PARAM_REPORT, pmns_report_print) &&
           give_number(params, PMNS_PARAM_CACHE_ENTRIES, pmns_private_cache.entries) &&
           give_number(params, PMNS_PARAM_CACHE_BYTES, pmns_private_cache.bytes);
}
