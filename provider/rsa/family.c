/* RSA's place among the provider's algorithms. */
#include "provider/family.h"

#include "kernels/base/compiler.h"
#include "provider/borrow.h"
#include "provider/offload.h"
#include "provider/rsa/import.h"
#include "provider/rsa/job.h"
#include "provider/rsa/private.h"
#include "provider/rsa/proof.h"
#include "provider/selection.h"

PMNS_DEFINE_KEYMGMT(rsa_keys, "RSA", pmns_rsa_adopt,
                    {OSSL_FUNC_KEYMGMT_IMPORT, (pmns_any_function *)pmns_rsa_import});
PMNS_DEFINE_KEYMGMT(pss_keys, "RSA-PSS", pmns_rsa_adopt,
                    {OSSL_FUNC_KEYMGMT_IMPORT, (pmns_any_function *)pmns_rsa_import});

static bool start(void *provider_context)
{
    const OSSL_DISPATCH *signature = pmns_borrowed_functions(OSSL_OP_SIGNATURE, "RSA");
    if (signature == NULL || pmns_borrowed_functions(OSSL_OP_KEYMGMT, "RSA") == NULL)
        return false;
    pmns_rsa_import_through(rsa_keys.stock);
    return pmns_rsa_hook_is_reached(provider_context, rsa_keys.stock, signature);
}

static void print_plan(FILE *out)
{
    static const size_t sizes[] = {512, 1024, 2048, 3072, 4096, 7680, 15360};
    for (size_t i = 0; i < PMNS_COUNT(sizes); i++) {
        size_t prime_bits = sizes[i] / 2;
        fprintf(out, "%s %zu ", pmns_rsa_private, sizes[i]);
        pmns_offload_print_choice(out, prime_bits);
        pmns_choice_print(out, pmns_select_for_secrets(&pmns_active_settings, pmns_cpu_isa(),
                                                       prime_bits, prime_bits));
    }
}

const pmns_family pmns_rsa_family = {
    .name_prefix = "RSA",
    .key_types = (pmns_keymgmt *const[]){&rsa_keys, &pss_keys, NULL},
    .start = start,
    .print_plan = print_plan,
};
