/* The module's entry point, and the life of each load.  A process may load pmns into several
 * library contexts; they share the first one's settings, one cache and one report. */
#include <stdlib.h>

#include <openssl/provider.h>

#include "kernels/threaded/pool.h"
#include "provider/borrow.h"
#include "provider/cache/setup.h"
#include "provider/complain.h"
#include "provider/fork_gate.h"
#include "provider/groups.h"
#include "provider/host.h"
#include "provider/instances.h"
#include "provider/offload.h"
#include "provider/params.h"
#include "provider/report.h"

typedef struct instance {
    pmns_host host;
    pmns_settings settings;
    pmns_ec_home ec_home;
    void *_Atomic provider_context; /* the default provider's, once the load has succeeded */
    bool is_taken;
    struct instance *next;
} instance;

/* Records are used again but never freed, so that readers need no lock.  They could not wait at the
 * fork gate: libcrypto calls them with a lock held that a thread inside the gate may need. */
static instance *_Atomic instances;
static pthread_mutex_t instances_lock = PTHREAD_MUTEX_INITIALIZER;
static size_t loads;

/* OpenSSL passes only contexts that a successful load has listed. */
static instance *instance_of(const void *provider_context)
{
    instance *self = instances;
    while (self->provider_context != provider_context)
        self = self->next;
    return self;
}

static const pmns_host *host_of(const void *provider_context)
{
    return &instance_of(provider_context)->host;
}

static instance *take_instance(void)
{
    pmns_gated_lock(&instances_lock);
    instance *self = instances;
    while (self != NULL && self->is_taken)
        self = self->next;
    if (self == NULL && (self = calloc(1, sizeof *self)) != NULL) {
        self->next = instances;
        instances = self;
    }
    if (self != NULL)
        self->is_taken = true;
    pmns_gated_unlock(&instances_lock);
    return self;
}

pmns_ec_home *pmns_ec_home_of(const void *provider_context)
{
    return &instance_of(provider_context)->ec_home;
}

static bool borrow_from(const pmns_host *host)
{
    pmns_gated_lock(&instances_lock);
    bool borrowed = pmns_borrow_algorithms(host->default_provider);
    pmns_gated_unlock(&instances_lock);
    return borrowed;
}

static bool start_families(void *provider_context)
{
    for (size_t i = 0; pmns_families[i] != NULL; i++)
        if (!pmns_families[i]->start(provider_context))
            return pmns_complain("not loaded: libcrypto's %s does not call pmns; is an ENGINE or "
                                 "another method its default?",
                                 pmns_families[i]->name_prefix);
    return true;
}

static bool enlist(instance *self, void *provider_context)
{
    bool ready = true;
    pmns_gated_lock(&instances_lock);
    if (loads == 0) {
        pmns_active_settings = self->settings;
        if (pmns_cpu_isa() == PMNS_ISA_PORTABLE || self->settings.isa_ceiling == PMNS_ISA_PORTABLE)
            pmns_deepen_wipes(); /* that back end keeps its vectors on the stack */
        pmns_pool_set_threads(pmns_active_settings.threads);
        ready = pmns_report_open(&pmns_active_settings);
        if (ready)
            pmns_offload_start();
    }
    if (ready) {
        self->provider_context = provider_context;
        loads++;
    }
    pmns_gated_unlock(&instances_lock);
    return ready;
}

static bool start(instance *self, const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *upcalls)
{
    if (!pmns_host_join(&self->host, handle, upcalls) ||
        !pmns_settings_read(&self->settings, pmns_host_setting, &self->host) ||
        !pmns_settings_suit(&self->settings, pmns_cpu_isa()))
        return false;
    self->ec_home.context = self->host.context;
    void *provider_context = OSSL_PROVIDER_get0_provider_ctx(self->host.default_provider);
    return borrow_from(&self->host) && start_families(provider_context) &&
           pmns_host_prefer_pmns(&self->host) && enlist(self, provider_context);
}

static void discard(instance *self)
{
    pmns_ec_home_clear(&self->ec_home);
    pmns_host_leave(&self->host);
    pmns_gated_lock(&instances_lock);
    self->is_taken = false;
    pmns_gated_unlock(&instances_lock);
}

/* Runs when a library context is freed, so after the last of its keys. */
static void teardown(void *provider_context)
{
    pmns_gated_lock(&instances_lock);
    instance *self = instance_of(provider_context);
    self->provider_context = NULL;
    if (--loads == 0) {
        pmns_report_close();
        pmns_offload_stop();
        pmns_cache_flush(&pmns_private_cache);
        pmns_cache_flush(&pmns_public_cache);
    }
    pmns_gated_unlock(&instances_lock);
    discard(self);
}

static const OSSL_ALGORITHM *query_operation(void *provider_context, int operation, int *no_cache)
{
    *no_cache = 0;
    const OSSL_ALGORITHM *algorithms = pmns_borrowed_algorithms(operation);
    return algorithms == NULL || host_of(provider_context)->wants_fips ? NULL : algorithms;
}

static int get_capabilities(void *provider_context, const char *capability, OSSL_CALLBACK *report,
                            void *argument)
{
    const OSSL_PROVIDER *stock = host_of(provider_context)->default_provider;
    return pmns_forward_groups(stock, capability, report, argument);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        {OSSL_FUNC_PROVIDER_TEARDOWN, (pmns_any_function *)teardown},
        {OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, (pmns_any_function *)pmns_gettable_params},
        {OSSL_FUNC_PROVIDER_GET_PARAMS, (pmns_any_function *)pmns_get_params},
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (pmns_any_function *)query_operation},
        {OSSL_FUNC_PROVIDER_GET_CAPABILITIES, (pmns_any_function *)get_capabilities},
        {0, NULL},
    };

    instance *self = take_instance();
    if (self == NULL)
        return pmns_complain("not loaded: out of memory");
    if (!start(self, handle, in)) {
        discard(self);
        return 0;
    }
    *out = functions;
    *provctx = self->provider_context;
    return 1;
}
