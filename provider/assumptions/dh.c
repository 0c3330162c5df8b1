#define OPENSSL_SUPPRESS_DEPRECATED

#include "provider/assumptions/dh.h"

#include <pthread.h>

#include <openssl/dh.h>
#include <openssl/objects.h>

static const pmns_dh_hooks *_Atomic installed;
static DH_METHOD *hooked_method;

/* Set for a thread whose next key is to be hooked.  Not thread_local, whose first use in a module
 * allocates and aborts if it cannot. */
static pthread_key_t attach_next;

pmns_dh_parts pmns_dh_get_parts(const void *key_data)
{
    const DH *dh = key_data;
    long length = DH_get_length(dh);
    return (pmns_dh_parts){
        .p = DH_get0_p(dh),
        .q = DH_get0_q(dh),
        .g = DH_get0_g(dh),
        .public_value = DH_get0_pub_key(dh),
        .is_named = DH_get_nid(dh) != NID_undef,
        .private_bits = length > 0 ? (size_t)length : 0,
    };
}

static int call_hook(const DH *dh, BIGNUM *out, const BIGNUM *base, const BIGNUM *secret,
                     const BIGNUM *p, BN_CTX *scratch, BN_MONT_CTX *cached)
{
    (void)p;
    pmns_dh_parts key = pmns_dh_get_parts(dh);
    return installed->power(&key, out, base, secret, scratch, cached);
}

static int generate_key(DH *dh)
{
    pmns_dh_parts key = pmns_dh_get_parts(dh);
    if (installed->is_ready(&key))
        DH_clear_flags(dh, DH_FLAG_CACHE_MONT_P);
    return DH_meth_get_generate_key(DH_OpenSSL())(dh);
}

/* libcrypto has no getter for a key's method, so a flag that it does not use marks it. */
#define HOOKED_FLAG 0x40000000

void pmns_dh_attach(void *key_data)
{
    DH *dh = key_data;
#if OPENSSL_VERSION_MAJOR < 4
    if (DH_get0_engine(dh) != NULL)
        return;
#endif
    if (DH_get_default_method() == DH_OpenSSL() && !pmns_dh_is_hooked(dh) &&
        DH_set_method(dh, hooked_method))
        DH_set_flags(dh, HOOKED_FLAG);
}

bool pmns_dh_is_hooked(const void *key_data)
{
    return DH_test_flags(key_data, HOOKED_FLAG) != 0;
}

/* libcrypto calls this for every DH object that it creates. */
static void on_creation(void *dh, void *data, CRYPTO_EX_DATA *slots, int index, long number,
                        void *pointer)
{
    (void)data, (void)slots, (void)index, (void)number, (void)pointer;
    if (pthread_getspecific(attach_next) != NULL) {
        pmns_dh_attach_at_creation(false);
        pmns_dh_attach(dh);
    }
}

void pmns_dh_attach_at_creation(bool wanted)
{
    pthread_setspecific(attach_next, wanted ? &attach_next : NULL);
}

/* Such callbacks belong to the calling thread's default context, whatever the key's own.  A thread
 * that has replaced the global one so gets its keys hooked only after they are generated. */
static bool watch_creation(void)
{
    OSSL_LIB_CTX *previous = OSSL_LIB_CTX_set0_default(OSSL_LIB_CTX_get0_global_default());
    int index = DH_get_ex_new_index(0, NULL, on_creation, NULL, NULL);
    OSSL_LIB_CTX_set0_default(previous);
    return index >= 0;
}

static void make_hooked_method(void)
{
    bool watching = pthread_key_create(&attach_next, NULL) == 0 && watch_creation();
    hooked_method = watching ? DH_meth_dup(DH_OpenSSL()) : NULL;
    if (hooked_method == NULL)
        return;
    DH_meth_set_bn_mod_exp(hooked_method, call_hook);
    DH_meth_set_generate_key(hooked_method, generate_key);
}

bool pmns_dh_install(const pmns_dh_hooks *hooks)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    installed = hooks;
    pthread_once(&once, make_hooked_method);
    return hooked_method != NULL;
}
