#define OPENSSL_SUPPRESS_DEPRECATED

#include "provider/assumptions/rsa.h"

#include <pthread.h>

#include <openssl/rsa.h>

static RSA_METHOD *hooked_method;
static int hook_index;

static pmns_rsa_hook *hook_of(const RSA *rsa)
{
    return RSA_get_ex_data(rsa, hook_index);
}

static int call_hook(BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch)
{
    pmns_rsa_hook *hook = hook_of(rsa);
    return hook->power(hook, out, in, rsa, scratch);
}

/* Called before the operation: a branch on a decryption's outcome would be a padding oracle. */
static void announce_bypass(const RSA *rsa)
{
    if (RSA_get0_p(rsa) == NULL || RSA_get0_iqmp(rsa) == NULL)
        hook_of(rsa)->bypassed(rsa);
}

static int sign(int size, const unsigned char *in, unsigned char *out, RSA *rsa, int padding)
{
    pmns_rsa_hook *hook = hook_of(rsa);
    if (hook->sign != NULL && hook->sign(hook, &(pmns_rsa_signing){out, in, size, padding}, rsa))
        return RSA_size(rsa);
    announce_bypass(rsa);
    return RSA_meth_get_priv_enc(RSA_PKCS1_OpenSSL())(size, in, out, rsa, padding);
}

static int decrypt(int size, const unsigned char *in, unsigned char *out, RSA *rsa, int padding)
{
    announce_bypass(rsa);
    return RSA_meth_get_priv_dec(RSA_PKCS1_OpenSSL())(size, in, out, rsa, padding);
}

static int finish(RSA *rsa)
{
    pmns_rsa_hook *hook = hook_of(rsa);
    hook->release(hook);
    return RSA_meth_get_finish(RSA_PKCS1_OpenSSL())(rsa);
}

/* bn_mod_exp stays libcrypto's: with any other, its CRT leaves the fixed-width path. */
static void make_hooked_method(void)
{
    hook_index = RSA_get_ex_new_index(0, NULL, NULL, NULL, NULL);
    hooked_method = hook_index < 0 ? NULL : RSA_meth_dup(RSA_PKCS1_OpenSSL());
    if (hooked_method == NULL)
        return;
    RSA_meth_set_mod_exp(hooked_method, call_hook);
    RSA_meth_set_priv_enc(hooked_method, sign);
    RSA_meth_set_priv_dec(hooked_method, decrypt);
    RSA_meth_set_finish(hooked_method, finish);
}

bool pmns_rsa_attach(void *key_data, pmns_rsa_hook *hook)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_hooked_method);

    RSA *rsa = key_data;
    return hooked_method != NULL && RSA_get_method(rsa) == RSA_PKCS1_OpenSSL() &&
           RSA_set_ex_data(rsa, hook_index, hook) && RSA_set_method(rsa, hooked_method);
}

RSA *pmns_rsa_new(void)
{
    return RSA_new();
}

void pmns_rsa_free(RSA *rsa)
{
    RSA_free(rsa);
}

void pmns_rsa_disable_blinding(void *key_data)
{
    RSA_set_flags(key_data, RSA_FLAG_NO_BLINDING);
}

bool pmns_rsa_pad(unsigned char *padded, size_t size, const pmns_rsa_signing *request)
{
    int room = (int)size;
    if (request->padding == RSA_NO_PADDING)
        return request->size == room && RSA_padding_add_none(padded, room, request->in, room) > 0;
    return request->padding == RSA_PKCS1_PADDING && request->size >= 0 &&
           request->size <= room - RSA_PKCS1_PADDING_SIZE &&
           RSA_padding_add_PKCS1_type_1(padded, room, request->in, request->size) > 0;
}

bool pmns_rsa_stock_power(BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch)
{
    return RSA_meth_get_mod_exp(RSA_PKCS1_OpenSSL())(out, in, rsa, scratch);
}

const BIGNUM *pmns_rsa_modulus(const RSA *rsa)
{
    return RSA_get0_n(rsa);
}

bool pmns_rsa_get_parts(pmns_rsa_parts *parts, const RSA *rsa)
{
    *parts = (pmns_rsa_parts){
        .n = RSA_get0_n(rsa),
        .e = RSA_get0_e(rsa),
        .count = 2 + (size_t)RSA_get_multi_prime_extra_count(rsa),
        .primes = {RSA_get0_p(rsa), RSA_get0_q(rsa)},
        .exponents = {RSA_get0_dmp1(rsa), RSA_get0_dmq1(rsa)},
        .coefficients = {RSA_get0_iqmp(rsa)},
    };
    if (parts->count > PMNS_MAX_MODULI)
        return false;
    RSA_get0_multi_prime_factors(rsa, parts->primes + 2);
    RSA_get0_multi_prime_crt_params(rsa, parts->exponents + 2, parts->coefficients + 2);
    return true;
}
