/* A provider that offers nothing, for a configuration to load under any name. */
#include <openssl/core.h>

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH nothing[] = {{0, NULL}};
    (void)handle, (void)in;
    *out = nothing;
    *provctx = NULL;
    return 1;
}
