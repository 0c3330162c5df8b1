/* The library context that loads pmns: whether it is fit to, and what pmns changes in it. */
#ifndef PMNS_PROVIDER_HOST_H
#define PMNS_PROVIDER_HOST_H

#include <stdatomic.h>

#include <openssl/core.h>

typedef struct {
    const OSSL_CORE_HANDLE *handle;
    const OSSL_DISPATCH *upcalls;
    OSSL_LIB_CTX *context;
    OSSL_PROVIDER *default_provider;
    const OSSL_CORE_HANDLE *default_handle; /* the same provider, as upcalls name it */
    bool watching;
    atomic_bool admitted, knows_properties, has_properties;
    atomic_bool wants_fips; /* can turn true after the load, which then offers no algorithms */
} pmns_host;

bool pmns_release_is_tested(unsigned major, unsigned minor);

/* Checks the host and loads the default provider into it.  False, with a complaint, if pmns must
 * not run there.  Either way the host must stay in place until pmns_host_leave(). */
bool pmns_host_join(pmns_host *host, const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *upcalls);

void pmns_host_leave(pmns_host *host);

/* Makes fetches prefer pmns, unless the host has default properties of its own. */
bool pmns_host_prefer_pmns(pmns_host *host);

/* A pmns_configured_value for a joined host. */
const char *pmns_host_setting(const void *host, const char *key);

#endif
