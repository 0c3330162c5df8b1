#include "provider/host.h"

#include <dlfcn.h>
#include <string.h>

#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "provider/assumptions/common.h"
#include "provider/complain.h"
#include "provider/dispatch.h"
#include "provider/names.h"

#define UPCALL(host, name, ID) PMNS_FUNCTION((host)->upcalls, name, ID)

#define FIPS_CAUSE "the host asks for FIPS, and pmns is not a validated module"

bool pmns_release_is_tested(unsigned major, unsigned minor)
{
    return (major == 3 && minor <= 5) || (major == 4 && minor == 0);
}

/* pmns passes the host's objects to its own libcrypto, so the two must be one copy. */
static bool shares_libcrypto(const pmns_host *host)
{
    Dl_info theirs, ours;
    if (!dladdr((const void *)UPCALL(host, core_get_libctx, CORE_GET_LIBCTX), &theirs) ||
        !dladdr(OpenSSL_version(OPENSSL_VERSION), &ours))
        return pmns_complain("not loaded: cannot tell which libcrypto the host uses");
    return theirs.dli_fbase == ours.dli_fbase ||
           pmns_complain("not loaded: the host's libcrypto is in %s, but pmns was built for %s",
                         theirs.dli_fname, ours.dli_fname);
}

static bool runs_tested_release(void)
{
    unsigned major = OPENSSL_version_major(), minor = OPENSSL_version_minor();
    if (major != OPENSSL_VERSION_MAJOR)
        return pmns_complain("not loaded: built for OpenSSL %d, but the host runs %u.%u",
                             OPENSSL_VERSION_MAJOR, major, minor);
    return pmns_release_is_tested(major, minor) ||
           pmns_complain("not loaded: OpenSSL %u.%u is untested; pmns runs on 3.0 to 3.5 and 4.0",
                         major, minor);
}

static void note_fips(pmns_host *host)
{
    if (!atomic_exchange(&host->wants_fips, true) && host->admitted)
        pmns_complain("switched off: " FIPS_CAUSE);
}

static int on_provider_added(const OSSL_CORE_HANDLE *provider, void *watcher)
{
    pmns_host *host = watcher;
    const char *name = UPCALL(host, provider_name, PROVIDER_NAME)(provider);
    if (strcmp(name, "fips") == 0)
        note_fips(host);
    if (strcmp(name, "default") == 0)
        host->default_handle = provider;
    return 1;
}

static int on_provider_removed(const OSSL_CORE_HANDLE *provider, void *watcher)
{
    (void)provider;
    (void)watcher;
    return 1;
}

/* OpenSSL prints the properties from their parsed form, so there is only one spelling. */
static int on_properties(const char *properties, void *watcher)
{
    pmns_host *host = watcher;
    host->knows_properties = true;
    host->has_properties = properties[0] != '\0';
    if (strstr(properties, "fips=yes") != NULL)
        note_fips(host);
    return 1;
}

/* The callbacks hear of the present state at once, and of each later change: a configuration file
 * may well ask for FIPS below the line that loads pmns. */
static bool watch(pmns_host *host)
{
    host->watching = UPCALL(host, provider_register_child_cb, PROVIDER_REGISTER_CHILD_CB)(
        host->handle, on_provider_added, on_provider_removed, on_properties, host);
    /* Short of memory, libcrypto skips the properties and still reports success. */
    return (host->watching && host->knows_properties) ||
           pmns_complain("not loaded: cannot list the host's providers and properties");
}

bool pmns_host_join(pmns_host *host, const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *upcalls)
{
    *host = (pmns_host){.handle = handle, .upcalls = upcalls};
    if (!shares_libcrypto(host) || !runs_tested_release() || !watch(host))
        return false;
    if (host->wants_fips)
        return pmns_complain("not loaded: " FIPS_CAUSE);
    host->admitted = true;

    host->context = pmns_library_context(UPCALL(host, core_get_libctx, CORE_GET_LIBCTX)(handle));
    host->default_provider = OSSL_PROVIDER_load(host->context, "default");
    return host->default_provider != NULL ||
           pmns_complain("not loaded: cannot load the default provider");
}

void pmns_host_leave(pmns_host *host)
{
    if (host->watching)
        UPCALL(host, provider_deregister_child_cb, PROVIDER_DEREGISTER_CHILD_CB)(host->handle);

    /* A context that is being freed may have deactivated it already.  Unloading then fails, and
     * leaves our reference to be dropped. */
    if (host->default_provider != NULL && !OSSL_PROVIDER_unload(host->default_provider) &&
        host->default_handle != NULL)
        UPCALL(host, provider_free, PROVIDER_FREE)(host->default_handle, 0);
}

bool pmns_host_prefer_pmns(pmns_host *host)
{
    return host->has_properties || EVP_set_default_properties(host->context, PMNS_PREFERENCE) ||
           pmns_complain("not loaded: cannot set the default properties");
}

const char *pmns_host_setting(const void *joined_host, const char *key)
{
    const pmns_host *host = joined_host;
    char *value = NULL;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(key, &value, 0), OSSL_PARAM_END};
    return UPCALL(host, core_get_params, CORE_GET_PARAMS)(host->handle, request) ? value : NULL;
}
