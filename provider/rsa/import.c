#include "provider/rsa/import.h"

#include <stdatomic.h>

#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/assumptions/rsa.h"
#include "provider/dispatch.h"
#include "provider/rsa/toy_key.h"

/* RSA and RSA-PSS share one import function. */
static OSSL_FUNC_keymgmt_import_fn *_Atomic stock_import;

void pmns_rsa_import_through(const OSSL_DISPATCH *keymgmt)
{
    stock_import = PMNS_FUNCTION(keymgmt, keymgmt_import, KEYMGMT_IMPORT);
}

typedef enum { UNKNOWN, KEPT, REVERSED } prime_order;

/* Not studied at load: libcrypto frees twice if memory runs out while it imports more than two
 * primes, and only a host with such keys should run that risk. */
static prime_order stock_order(void)
{
    static _Atomic prime_order order;
    RSA *toy = order == UNKNOWN ? pmns_rsa_new() : NULL;
    if (toy != NULL && stock_import(toy, OSSL_KEYMGMT_SELECT_KEYPAIR, pmns_toy_four_prime_key)) {
        pmns_rsa_parts parts;
        pmns_rsa_get_parts(&parts, toy);
        if (parts.count == 4)
            order = BN_is_word(parts.primes[2], PMNS_TOY_THIRD_PRIME) ? KEPT : REVERSED;
    }
    pmns_rsa_free(toy);
    return order;
}

static void swap_names(OSSL_PARAM params[], const char *one, const char *other)
{
    OSSL_PARAM *a = OSSL_PARAM_locate(params, one), *b = OSSL_PARAM_locate(params, other);
    if (a != NULL && b != NULL) {
        a->key = other;
        b->key = one;
    }
}

/* Of at most five primes, reversing all but two swaps the third with the last. */
static void reverse_primes(OSSL_PARAM params[])
{
    bool five = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_RSA_FACTOR5) != NULL;
    swap_names(params, OSSL_PKEY_PARAM_RSA_FACTOR3,
               five ? OSSL_PKEY_PARAM_RSA_FACTOR5 : OSSL_PKEY_PARAM_RSA_FACTOR4);
    swap_names(params, OSSL_PKEY_PARAM_RSA_EXPONENT3,
               five ? OSSL_PKEY_PARAM_RSA_EXPONENT5 : OSSL_PKEY_PARAM_RSA_EXPONENT4);
    swap_names(params, OSSL_PKEY_PARAM_RSA_COEFFICIENT2,
               five ? OSSL_PKEY_PARAM_RSA_COEFFICIENT4 : OSSL_PKEY_PARAM_RSA_COEFFICIENT3);
}

int pmns_rsa_import(void *keydata, int selection, const OSSL_PARAM params[])
{
    OSSL_FUNC_keymgmt_import_fn *import = stock_import;
    bool has_four = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_RSA_FACTOR4) != NULL;
    prime_order order = has_four ? stock_order() : KEPT;
    if (order != REVERSED)
        return order == KEPT && import(keydata, selection, params);

    /* A merge copies the array but not the secrets that it points to. */
    OSSL_PARAM *reversed = OSSL_PARAM_merge(params, NULL);
    if (reversed == NULL)
        return 0;
    reverse_primes(reversed);
    int imported = import(keydata, selection, reversed);
    OSSL_PARAM_free(reversed);
    return imported;
}
