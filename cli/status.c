/* `pmns status`: loads the configuration as any program would, and sees who would sign. */
#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "cli/commands.h"
#include "cli/openssl_cnf.h"
#include "provider/names.h"
#include "provider/rsa/toy_key.h"
#include "provider/settings.h"

#define COMPLAINT_SIZE 4096

__attribute__((format(printf, 1, 2))) static bool not_running(const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    fputs("pmns is not running: ", stdout);
    vprintf(cause, arguments);
    putchar('\n');
    va_end(arguments);
    return false;
}

static void print_cpu(void)
{
    fputs("CPU features:  ", stdout);
    if (pmns_cpu_isa() == PMNS_ISA_PORTABLE)
        fputs(" none that pmns uses", stdout);
    for (pmns_isa isa = PMNS_ISA_AVX2; isa <= pmns_cpu_isa(); isa++)
        printf(" %s", pmns_isa_name(isa));
    putchar('\n');
}

static bool is_known_key(const char *key)
{
    for (size_t i = 0; pmns_settings_key(i) != NULL; i++)
        if (strcmp(key, pmns_settings_key(i)) == 0)
            return true;
    return strcmp(key, "module") == 0 || strcmp(key, "activate") == 0 ||
           strcmp(key, "identity") == 0 || strcmp(key, "soft_load") == 0;
}

/* A provider cannot list its section's keys, so this is the only place that notices a typo. */
static void print_unknown_keys(const pmns_cnf *cnf)
{
    const CONF_VALUE *entry;
    for (int i = 0; (entry = pmns_cnf_entry(cnf, cnf->pmns, i)) != NULL; i++) {
        if (is_known_key(entry->name))
            continue;
        printf("Warning:        unknown key \"%s\" in [%s] is ignored; the settings are",
               entry->name, cnf->pmns);
        for (size_t key = 0; pmns_settings_key(key) != NULL; key++)
            printf("%s %s", key == 0 ? "" : ",", pmns_settings_key(key));
        putchar('\n');
    }
}

/* Where OpenSSL looks for the module. */
static void module_path(char path[PATH_MAX], const pmns_cnf *cnf)
{
    const char *module = pmns_cnf_value(cnf, cnf->pmns, "module");
    const char *folder = secure_getenv("OPENSSL_MODULES");
    if (module != NULL && module[0] == '/')
        snprintf(path, PATH_MAX, "%s", module);
    else
        snprintf(path, PATH_MAX, "%s/%s",
                 folder != NULL ? folder : OPENSSL_info(OPENSSL_INFO_MODULES_DIR),
                 module != NULL ? module : "pmns.so");
}

static bool explain_absence(const pmns_cnf *cnf, const char *complaint)
{
    if (!cnf->exists)
        return not_running("there is no configuration file; `pmns config` prints one");
    if (cnf->pmns == NULL)
        return not_running(
            "the configuration does not name it; `pmns config` prints one that does");
    if (!cnf->activates_pmns)
        return not_running("[%s] lacks `activate = 1`", cnf->pmns);

    if (complaint[0] != '\0')
        return not_running("%s", complaint);

    char path[PATH_MAX];
    module_path(path, cnf);
    void *module = dlopen(path, RTLD_NOW);
    if (module == NULL)
        return not_running("the module does not open: %s", dlerror());
    bool is_provider = dlsym(module, "OSSL_provider_init") != NULL;
    dlclose(module);
    if (!is_provider)
        return not_running("%s is not an OpenSSL provider", path);
    return not_running("OpenSSL stopped at an error in the configuration before it reached pmns");
}

static int note_if_pmns(OSSL_PROVIDER *provider, void *found)
{
    if (strcmp(OSSL_PROVIDER_get0_name(provider), PMNS_PROVIDER_NAME) == 0)
        *(OSSL_PROVIDER **)found = provider;
    return 1;
}

/* The first use of a provider applies the configuration.  A module that refuses can say why only on
 * standard error, so that is caught in `complaint`. */
static OSSL_PROVIDER *load_configuration(char complaint[COMPLAINT_SIZE])
{
    int trap = memfd_create("complaint", 0), saved = dup(STDERR_FILENO);
    bool caught = trap >= 0 && saved >= 0 && dup2(trap, STDERR_FILENO) >= 0;
    OSSL_PROVIDER *pmns = NULL;
    OSSL_PROVIDER_do_all(NULL, note_if_pmns, &pmns);

    ssize_t size = caught ? pread(trap, complaint, COMPLAINT_SIZE - 1, 0) : 0;
    complaint[size > 0 ? size - 1 : 0] = '\0';
    if (caught)
        dup2(saved, STDERR_FILENO);
    if (trap >= 0)
        close(trap);
    if (saved >= 0)
        close(saved);
    return pmns;
}

static const char *without_prefix(const char *complaint)
{
    static const char prefix[] = "pmns: not loaded: ";
    return strncmp(complaint, prefix, strlen(prefix)) == 0 ? complaint + strlen(prefix) : complaint;
}

/* The provider that would sign with a key of the default provider's, as keys from files are. */
static const OSSL_PROVIDER *rsa_signer(void)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new_from_name(NULL, "RSA", "provider=default");
    if (importer != NULL && EVP_PKEY_fromdata_init(importer) > 0)
        EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, (OSSL_PARAM *)pmns_toy_rsa_key);

    EVP_PKEY_CTX *signer = key == NULL ? NULL : EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    const OSSL_PROVIDER *provider = signer != NULL && EVP_PKEY_sign_init(signer) > 0
                                        ? EVP_PKEY_CTX_get0_provider(signer)
                                        : NULL;
    EVP_PKEY_CTX_free(signer);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(importer);
    return provider;
}

static void print_text(const OSSL_PROVIDER *pmns, const char *heading, const char *name)
{
    char text[2 * PATH_MAX] = "";
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_string(name, text, sizeof text - 1), OSSL_PARAM_END};
    if (!OSSL_PROVIDER_get_params(pmns, request))
        return;
    printf("%s:\n", heading);
    for (char *rest, *line = strtok_r(text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest))
        printf("  %s\n", line);
}

static bool print_status(pmns_cnf *cnf)
{
    bool readable = pmns_cnf_read(cnf);
    printf("OpenSSL:        %s\n", OpenSSL_version(OPENSSL_VERSION_STRING));
    printf("Configuration:  %s\n", cnf->path);
    print_cpu();
    if (!readable)
        return not_running("cannot read the configuration: %s", cnf->problem);
    print_unknown_keys(cnf);
    if (pmns_cnf_needs_module(cnf))
        puts("Warning:        the configuration " PMNS_CNF_NEEDS_MODULE);

    char complaint[COMPLAINT_SIZE] = "";
    const OSSL_PROVIDER *pmns = load_configuration(complaint);
    if (pmns == NULL) {
        fflush(stdout);
        ERR_print_errors_fp(stderr);
        return explain_absence(cnf, without_prefix(complaint));
    }
    if (OSSL_PROVIDER_available(NULL, "fips") || EVP_default_properties_is_fips_enabled(NULL))
        return not_running("the configuration asks for FIPS");
    if (rsa_signer() != pmns)
        return not_running("it is loaded, but RSA goes to another provider; "
                           "default_properties must include " PMNS_PREFERENCE);

    char path[PATH_MAX];
    module_path(path, cnf);
    printf("Module:         %s\n", path);
    print_text(pmns, "Settings", PMNS_PARAM_SETTINGS);
    print_text(pmns, "Kernels", PMNS_PARAM_PLAN);
    puts("pmns is running");
    return true;
}

int pmns_status_command(char **operands)
{
    (void)operands;
    pmns_cnf cnf;
    bool running = print_status(&cnf);
    pmns_cnf_free(&cnf);
    return running ? EXIT_SUCCESS : EXIT_FAILURE;
}
