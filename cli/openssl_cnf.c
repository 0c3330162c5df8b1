#include "cli/openssl_cnf.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/err.h>

#include "provider/names.h"

const CONF_VALUE *pmns_cnf_entry(const pmns_cnf *cnf, const char *section, int index)
{
    return section == NULL ? NULL
                           : sk_CONF_VALUE_value(NCONF_get_section(cnf->values, section), index);
}

const char *pmns_cnf_value(const pmns_cnf *cnf, const char *section, const char *key)
{
    const CONF_VALUE *entry;
    for (int i = 0; (entry = pmns_cnf_entry(cnf, section, i)) != NULL; i++)
        if (strcmp(entry->name, key) == 0)
            return entry->value;
    return NULL;
}

/* OpenSSL 3.0 and 3.1 activate a provider whatever the value is. */
static bool is_activated(const pmns_cnf *cnf, const char *section)
{
    const char *value = pmns_cnf_value(cnf, section, "activate");
    if (value == NULL || OpenSSL_version_num() < 0x30200000)
        return value != NULL;
    return strcmp(value, "0") != 0 && strcasecmp(value, "no") != 0 &&
           strcasecmp(value, "off") != 0 && strcasecmp(value, "false") != 0;
}

/* OpenSSL ignores a prefix such as "1." in a provider's name. */
static const char *after_dot(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot != NULL ? dot + 1 : name;
}

static void find_sections(pmns_cnf *cnf)
{
    cnf->init = pmns_cnf_value(cnf, "default", "openssl_conf");
    cnf->providers = pmns_cnf_value(cnf, cnf->init, "providers");
    cnf->algorithms = pmns_cnf_value(cnf, cnf->init, "alg_section");

    const CONF_VALUE *provider;
    for (int i = 0; (provider = pmns_cnf_entry(cnf, cnf->providers, i)) != NULL; i++) {
        const char *identity = pmns_cnf_value(cnf, provider->value, "identity");
        const char *name = identity != NULL ? identity : after_dot(provider->name);
        bool active = is_activated(cnf, provider->value);
        if (strcmp(name, PMNS_PROVIDER_NAME) == 0) {
            cnf->pmns = provider->value;
            cnf->activates_pmns = active;
        }
        cnf->activates_default |= active && strcmp(name, "default") == 0;
        cnf->activates_fips |= active && strcmp(name, "fips") == 0;
    }
}

static bool fail(pmns_cnf *cnf, const char *problem)
{
    snprintf(cnf->problem, sizeof cnf->problem, "%s", problem);
    return false;
}

bool pmns_cnf_read(pmns_cnf *cnf)
{
    *cnf = (pmns_cnf){.path = CONF_get1_default_config_file(), .values = NCONF_new(NULL)};
    if (cnf->path == NULL || cnf->values == NULL)
        return fail(cnf, strerror(ENOMEM));

    struct stat file;
    if (stat(cnf->path, &file) != 0 || access(cnf->path, R_OK) != 0)
        return errno == ENOENT || fail(cnf, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return fail(cnf, strerror(EISDIR));
    cnf->exists = true;

    long line = 0;
    if (NCONF_load(cnf->values, cnf->path, &line) <= 0) {
        const char *reason = ERR_reason_error_string(ERR_peek_last_error());
        snprintf(cnf->problem, sizeof cnf->problem, "line %ld: %s", line,
                 reason != NULL ? reason : "syntax error");
        return false;
    }
    find_sections(cnf);
    return true;
}

bool pmns_cnf_needs_module(const pmns_cnf *cnf)
{
    return cnf->activates_pmns && !cnf->activates_default;
}

void pmns_cnf_free(pmns_cnf *cnf)
{
    NCONF_free(cnf->values);
    OPENSSL_free(cnf->path);
}
