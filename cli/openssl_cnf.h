/* The configuration file that OpenSSL would read, parsed by OpenSSL but not applied. */
#ifndef PMNS_CLI_OPENSSL_CNF_H
#define PMNS_CLI_OPENSSL_CNF_H

#include <openssl/conf.h>

typedef struct {
    char *path;
    bool exists;
    CONF *values;
    /* Section names, each NULL if the file has none. */
    const char *init, *providers, *algorithms, *pmns;
    bool activates_pmns, activates_default, activates_fips;
    char problem[256]; /* why it could not be read */
} pmns_cnf;

/* A missing file reads as an empty one, as it does for OpenSSL.  Free the result either way. */
bool pmns_cnf_read(pmns_cnf *cnf);
void pmns_cnf_free(pmns_cnf *cnf);

/* Whether only pmns brings in the default provider.  Should the module then go, or refuse to load,
 * every program is left without algorithms. */
bool pmns_cnf_needs_module(const pmns_cnf *cnf);

#define PMNS_CNF_NEEDS_MODULE                                                                      \
    "activates pmns but not the default provider, so OpenSSL would stop working without the "      \
    "module; `pmns config` adds what is missing"

/* A section's entries in turn, then NULL.  `section` may be NULL. */
const CONF_VALUE *pmns_cnf_entry(const pmns_cnf *cnf, const char *section, int index);

/* A value of the section itself, where NCONF_get_string() would look in [default] too. */
const char *pmns_cnf_value(const pmns_cnf *cnf, const char *section, const char *key);

#endif
