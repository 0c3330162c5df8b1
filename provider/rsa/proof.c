#include "provider/rsa/proof.h"

#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/assumptions/rsa.h"
#include "provider/dispatch.h"
#include "provider/rsa/toy_key.h"

/* Not the true signature, so only the hook can have produced it. */
#define HOOK_MARK 42

static bool leave_mark(pmns_rsa_hook *hook, BIGNUM *out, const BIGNUM *in, RSA *rsa,
                       BN_CTX *scratch)
{
    (void)hook, (void)in, (void)rsa, (void)scratch;
    return BN_set_word(out, HOOK_MARK);
}

static void ignore_bypass(const RSA *rsa)
{
    (void)rsa;
}

static void keep(pmns_rsa_hook *hook)
{
    (void)hook;
}

static bool signature_is_marked(void *provider_context, const OSSL_DISPATCH *signature, void *key)
{
    void *signer =
        PMNS_FUNCTION(signature, signature_newctx, SIGNATURE_NEWCTX)(provider_context, NULL);
    if (signer == NULL)
        return false;

    char none[] = OSSL_PKEY_RSA_PAD_MODE_NONE;
    const OSSL_PARAM raw[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PAD_MODE, none, sizeof none - 1),
        OSSL_PARAM_END,
    };
    unsigned char message[2] = {0, 2}, result[2];
    size_t size;
    bool signed_ok =
        PMNS_FUNCTION(signature, signature_sign_init, SIGNATURE_SIGN_INIT)(signer, key, raw) &&
        PMNS_FUNCTION(signature, signature_sign, SIGNATURE_SIGN)(
            signer, result, &size, sizeof result, message, sizeof message) > 0;
    PMNS_FUNCTION(signature, signature_freectx, SIGNATURE_FREECTX)(signer);
    return signed_ok && result[0] == 0 && result[1] == HOOK_MARK;
}

bool pmns_rsa_hook_is_reached(void *provider_context, const OSSL_DISPATCH *keymgmt,
                              const OSSL_DISPATCH *signature)
{
    static pmns_rsa_hook marker = {leave_mark, ignore_bypass, keep, NULL};

    void *key = pmns_toy_rsa_import(provider_context, keymgmt);
    if (key == NULL)
        return false;

    /* Blinding would start the random generator before the configuration has chosen one. */
    pmns_rsa_disable_blinding(key);
    bool reached =
        pmns_rsa_attach(key, &marker) && signature_is_marked(provider_context, signature, key);
    PMNS_FUNCTION(keymgmt, keymgmt_free, KEYMGMT_FREE)(key);
    return reached;
}
