/* `pmns config`.  The present file is copied, not included, so that the output can replace it.
 * OpenSSL merges sections of one name and keeps a key's last value, so additions go at the end. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/evp.h>

#include "cli/commands.h"
#include "cli/openssl_cnf.h"
#include "provider/complain.h"
#include "provider/names.h"
#include "provider/settings.h"

/* The module of this command's own build: beside it in a build tree, else the installed one. */
static bool find_module(char module[PATH_MAX])
{
    char command[PATH_MAX], sibling[PATH_MAX];
    if (realpath("/proc/self/exe", command) != NULL &&
        snprintf(sibling, PATH_MAX, "%s/../provider/pmns.so", dirname(command)) < PATH_MAX &&
        realpath(sibling, module) != NULL)
        return true;
    snprintf(module, PATH_MAX, "%s", PMNS_INSTALLED_MODULE);
    return access(module, R_OK) == 0 ||
           pmns_complain("cannot find the module %s: %s", module, strerror(errno));
}

/* Lets OpenSSL parse the properties, in a context of their own. */
static bool properties_ask_for_fips(const char *properties)
{
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    bool asks = context != NULL && EVP_set_default_properties(context, properties) &&
                EVP_default_properties_is_fips_enabled(context);
    OSSL_LIB_CTX_free(context);
    return asks;
}

static bool asks_for_fips(const pmns_cnf *cnf)
{
    const char *mode = pmns_cnf_value(cnf, cnf->algorithms, "fips_mode");
    const char *properties = pmns_cnf_value(cnf, cnf->algorithms, "default_properties");
    return (mode != NULL && strchr("yYtT", mode[0]) != NULL) ||
           (properties != NULL && properties_ask_for_fips(properties)) || cnf->activates_fips;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

/* `pmns config >> openssl.cnf` needs no copy.  Through `| tee -a` the file grows as it is read, so
 * the copy ends where the file did. */
static bool copy_file(const char *path)
{
    struct stat before;
    FILE *file = stat(path, &before) == 0 ? fopen(path, "rb") : NULL;
    if (file == NULL)
        return pmns_complain("cannot read %s: %s", path, strerror(errno));
    off_t left = is_standard_output(&before) ? 0 : before.st_size;
    for (int byte; left-- > 0 && (byte = getc(file)) != EOF;)
        putchar(byte);
    bool copied = !ferror(file);
    fclose(file);
    return copied || pmns_complain("cannot read %s", path);
}

/* Quotes stop comments and variables, but a line break needs an escape outside them. */
static void print_quoted(const char *text)
{
    putchar('"');
    for (; *text != '\0'; text++) {
        if (*text == '\n' || *text == '\r')
            fputs(*text == '\n' ? "\"\\n\"" : "\"\\r\"", stdout);
        else
            printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    putchar('"');
}

/* Returns the section that parent::key names, after adding that key if the file lacks it. */
static const char *link_section(const char *parent, const char *key, const char *existing,
                                const char *fresh)
{
    if (existing != NULL)
        return existing;
    printf("\n[%s]\n%s = %s\n", parent, key, fresh);
    return fresh;
}

/* The module sets the default properties itself, but only where the host has none. */
static bool needs_preference(const pmns_cnf *cnf)
{
    const char *properties = pmns_cnf_value(cnf, cnf->algorithms, "default_properties");
    return cnf->algorithms != NULL &&
           (properties == NULL || strcasestr(properties, "provider") == NULL);
}

static void print_preference(const pmns_cnf *cnf)
{
    const char *properties = pmns_cnf_value(cnf, cnf->algorithms, "default_properties");
    printf("\n[%s]\ndefault_properties = ", cnf->algorithms);
    if (properties != NULL && properties[0] != '\0') {
        print_quoted(properties);
        putchar(',');
    }
    puts(PMNS_PREFERENCE);
}

/* From 4.0 on, `openssl x509` takes each line of [default] for an extension, openssl_conf too,
 * unless `extensions` points elsewhere. */
static void keep_x509_working(const pmns_cnf *cnf)
{
    if (OPENSSL_VERSION_MAJOR >= 4 && pmns_cnf_entry(cnf, "default", 0) == NULL)
        puts("extensions = pmns_no_extensions\n\n[pmns_no_extensions]");
}

static void print_additions(const pmns_cnf *cnf, const char *module)
{
    /* The first line break ends a last line that has none, the second one that ends in "\". */
    puts("\n\n# Added by `pmns config`.");
    const char *init = link_section("default", "openssl_conf", cnf->init, "pmns_init");
    keep_x509_working(cnf);
    const char *providers = link_section(init, "providers", cnf->providers, "pmns_providers");

    /* Naming any provider stops OpenSSL from loading `default` unasked.  With it named, the system
     * keeps working if pmns is removed. */
    if (!cnf->activates_default) {
        const char *stock = link_section(providers, "default",
                                         pmns_cnf_value(cnf, providers, "default"), "pmns_default");
        printf("\n[%s]\nactivate = 1\n", stock);
    }
    if (needs_preference(cnf))
        print_preference(cnf);

    const char *ours = link_section(providers, PMNS_PROVIDER_NAME, cnf->pmns, "pmns_provider");
    printf("\n[%s]\nmodule = ", ours);
    print_quoted(module);
    puts("\nactivate = 1");
    if (cnf->pmns == NULL) {
        puts("# The settings, with their defaults:");
        pmns_settings_print_defaults(stdout, "# ");
    }
}

static bool is_complete(const pmns_cnf *cnf, const char *module)
{
    const char *configured = pmns_cnf_value(cnf, cnf->pmns, "module");
    return cnf->activates_pmns && cnf->activates_default && !needs_preference(cnf) &&
           configured != NULL && strcmp(configured, module) == 0;
}

static bool print_config(pmns_cnf *cnf)
{
    char module[PATH_MAX];
    if (!pmns_cnf_read(cnf))
        return pmns_complain("cannot read %s: %s", cnf->path, cnf->problem);
    if (asks_for_fips(cnf))
        return pmns_complain("%s asks for FIPS, and pmns is not a validated module", cnf->path);
    if (!find_module(module) || (cnf->exists && !copy_file(cnf->path)))
        return false;
    if (!is_complete(cnf, module))
        print_additions(cnf, module);
    return true;
}

int pmns_config_command(char **operands)
{
    (void)operands;
    pmns_cnf cnf;
    bool printed = print_config(&cnf);
    pmns_cnf_free(&cnf);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
