/* The user's settings: keys in the provider's section of openssl.cnf, or PMNS_<KEY> in the
 * environment, which wins.  docs/settings.md describes each. */
#ifndef PMNS_PROVIDER_SETTINGS_H
#define PMNS_PROVIDER_SETTINGS_H

#include <limits.h>
#include <stdio.h>

#include "kernels/engine.h"

typedef enum { PMNS_POLICY_AUTO, PMNS_POLICY_ROADMAP, PMNS_POLICY_NAMED } pmns_policy;
typedef enum { PMNS_REPORT_OFF, PMNS_REPORT_STDERR, PMNS_REPORT_FILE } pmns_report_target;
typedef enum { PMNS_FLUSH_AT_EXIT, PMNS_FLUSH_EACH_SECOND, PMNS_FLUSH_EACH_OPERATION } pmns_flush;

typedef struct {
    pmns_policy policy;
    const pmns_engine *named_engine;
    bool prefers_card; /* `kernel = fpga`: the policy is `auto` for all that the card leaves */
    bool eager;
    pmns_isa isa_ceiling;
    unsigned threads;      /* 0 for as many as there are CPUs */
    char card_prefix[200]; /* empty if `fpga` is off */
    pmns_report_target report;
    char report_path[PATH_MAX];
    pmns_flush flush;
} pmns_settings;

/* The process's settings.  They change only while no library context has pmns loaded. */
extern pmns_settings pmns_active_settings;

/* The value that openssl.cnf gives a key, or NULL. */
typedef const char *pmns_configured_value(const void *context, const char *key);

/* False, after a line on standard error for each, if any value is bad. */
bool pmns_settings_read(pmns_settings *settings, pmns_configured_value *configured,
                        const void *context);

/* False, after a line on standard error, if they name a kernel that this CPU cannot run. */
bool pmns_settings_suit(const pmns_settings *settings, pmns_isa cpu);

/* One `key = value` line for each setting. */
void pmns_settings_print(FILE *out, const pmns_settings *settings);
void pmns_settings_print_defaults(FILE *out, const char *line_prefix);

/* The keys in turn, then NULL. */
const char *pmns_settings_key(size_t index);

#endif
