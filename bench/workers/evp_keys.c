#include "bench/workers/evp_keys.h"

#include <openssl/dh.h>
#include <openssl/ec.h>
#include <openssl/objects.h>
#include <openssl/x509.h>

#include "bench/workers/worker.h"

void evp_read_keys(EVP_PKEY **keys, size_t count, const char *path)
{
    BIO *file = BIO_new_file(path, "rb");
    for (size_t i = 0; i < count; i++) {
        keys[i] = file != NULL ? d2i_PrivateKey_bio(file, NULL) : NULL;
        worker_require(keys[i] != NULL, "read a key");
    }
    BIO_free(file);
}

static int set_group(EVP_PKEY_CTX *context, int type, int group)
{
    if (type == EVP_PKEY_EC)
        return EVP_PKEY_CTX_set_ec_paramgen_curve_nid(context, group);
#ifdef OPENSSL_IS_AWSLC
    return 0;
#else
    return EVP_PKEY_CTX_set_dh_nid(context, group);
#endif
}

EVP_PKEY *evp_generate(int type, const char *group)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_id(type, NULL);
    if (context == NULL || EVP_PKEY_keygen_init(context) <= 0 ||
        set_group(context, type, OBJ_sn2nid(group)) <= 0 || EVP_PKEY_keygen(context, &key) <= 0)
        worker_decline("the library's EVP lacks this group");
    EVP_PKEY_CTX_free(context);
    return key;
}

EVP_PKEY_CTX *evp_start(EVP_PKEY *key, int (*initialise)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
    worker_require(context != NULL && initialise(context) > 0, "use the key");
    return context;
}
