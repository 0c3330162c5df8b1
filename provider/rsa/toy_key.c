#include "provider/rsa/toy_key.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/dispatch.h"

#define TOY(name, value) OSSL_PARAM_uint(OSSL_PKEY_PARAM_RSA_##name, &(unsigned){value})

/* clang-format off */
const OSSL_PARAM pmns_toy_rsa_key[] = {
    TOY(N, 3233), TOY(E, 17), TOY(D, 413),
    TOY(FACTOR1, 61), TOY(EXPONENT1, 53), TOY(COEFFICIENT1, 38),
    TOY(FACTOR2, 53), TOY(EXPONENT2, 49),
    OSSL_PARAM_END,
};

const OSSL_PARAM pmns_toy_four_prime_key[] = {
    TOY(N, 5005), TOY(E, 7), TOY(D, 43),
    TOY(FACTOR1, 5), TOY(EXPONENT1, 3), TOY(COEFFICIENT1, 3),
    TOY(FACTOR2, 7), TOY(EXPONENT2, 1),
    TOY(FACTOR3, PMNS_TOY_THIRD_PRIME), TOY(EXPONENT3, 3), TOY(COEFFICIENT2, 6),
    TOY(FACTOR4, 13), TOY(EXPONENT4, 7), TOY(COEFFICIENT3, 5),
    OSSL_PARAM_END,
};
/* clang-format on */

void *pmns_toy_rsa_import(void *provider_context, const OSSL_DISPATCH *keymgmt)
{
    OSSL_FUNC_keymgmt_import_fn *import = PMNS_FUNCTION(keymgmt, keymgmt_import, KEYMGMT_IMPORT);
    void *key = PMNS_FUNCTION(keymgmt, keymgmt_new, KEYMGMT_NEW)(provider_context);
    if (key == NULL || import(key, OSSL_KEYMGMT_SELECT_KEYPAIR, pmns_toy_rsa_key))
        return key;
    PMNS_FUNCTION(keymgmt, keymgmt_free, KEYMGMT_FREE)(key);
    return NULL;
}
