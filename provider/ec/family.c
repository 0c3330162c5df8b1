/* The elliptic curves' place among the provider's algorithms. */
#include "provider/family.h"

#include "provider/borrow.h"
#include "provider/ec/choice.h"
#include "provider/ec/keys.h"
#include "provider/ec/proof.h"
#include "provider/ec/serve.h"
#include "provider/engines.h"

static bool start(void *provider_context)
{
    const OSSL_DISPATCH *signature = pmns_borrowed_functions(OSSL_OP_SIGNATURE, "ECDSA");
    return signature != NULL && pmns_borrowed_functions(OSSL_OP_KEYMGMT, "EC") != NULL &&
           pmns_ec_hook_is_reached(provider_context, pmns_ec_keys.stock, signature);
}

static pmns_ec_choice choose(const char *curve, pmns_ec_operation operation)
{
    return pmns_ec_select(&pmns_active_settings, pmns_cpu_isa(), curve, operation);
}

/* One line for the operations that have this server, if there are any. */
static void print_line(FILE *out, const char *curve, pmns_ec_server server)
{
    pmns_ec_choice choice = {};
    const char *separator = "";
    for (pmns_ec_operation operation = 0; operation < PMNS_EC_OPERATIONS; operation++) {
        if (choose(curve, operation).server != server)
            continue;
        choice = choose(curve, operation);
        fprintf(out, "%s%s", separator, pmns_ec_operation_names[operation]);
        separator = ",";
    }
    if (separator[0] == '\0')
        return;
    if (server == PMNS_EC_LIBCRYPTO)
        fprintf(out, " %s %s\n", curve, pmns_engine_name(NULL));
    else
        fprintf(out, " %s %s (%s)%s\n", curve, choice.curve->kernel, pmns_isa_name(choice.isa),
                server == PMNS_EC_RACE ? ", if it outruns libcrypto here" : "");
}

static void print_plan(FILE *out)
{
    const pmns_curve *curve;
    for (size_t i = 0; (curve = pmns_curve_at(i, PMNS_ISA_PORTABLE)) != NULL; i++)
        for (pmns_ec_server server = PMNS_EC_KERNEL; server <= PMNS_EC_LIBCRYPTO; server++)
            print_line(out, curve->name, server);
}

const pmns_family pmns_ec_family = {
    .name_prefix = "EC",
    .key_types = (pmns_keymgmt *const[]){&pmns_ec_keys, NULL},
    .start = start,
    .print_plan = print_plan,
};
