#include "provider/settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fpga-offload/engines.h"
#include "kernels/base/compiler.h"
#include "kernels/threaded/pool.h"
#include "provider/complain.h"
#include "provider/engines.h"

pmns_settings pmns_active_settings;

/* A setting takes one of a list of words, the first being the default; `fpga` and `report` also
 * take a path. */
typedef struct {
    const char *key, *variable;
    const char *(*word)(size_t index); /* NULL after the last */
    void (*set)(pmns_settings *settings, size_t word_index);
    const char *(*get)(const pmns_settings *settings);
    const char *other_choice;
    bool (*set_other)(pmns_settings *settings, const char *value);
} setting;

static size_t card_word_index(void)
{
    size_t engines = 0;
    while (pmns_engines[engines] != NULL)
        engines++;
    return PMNS_POLICY_NAMED + engines + 1;
}

/* The policies that name no kernel, in their order, then the kernels, libcrypto and the card. */
static const char *kernel_word(size_t index)
{
    if (index < PMNS_POLICY_NAMED)
        return index == PMNS_POLICY_AUTO ? "auto" : "roadmap";
    if (index >= card_word_index())
        return index == card_word_index() ? pmns_card_kernel_name : NULL;
    return pmns_engine_name(pmns_engines[index - PMNS_POLICY_NAMED]);
}

static void set_kernel(pmns_settings *settings, size_t index)
{
    settings->prefers_card = index == card_word_index();
    if (settings->prefers_card)
        index = PMNS_POLICY_AUTO;
    bool named = index >= PMNS_POLICY_NAMED;
    settings->policy = named ? PMNS_POLICY_NAMED : (pmns_policy)index;
    settings->named_engine = named ? pmns_engines[index - PMNS_POLICY_NAMED] : NULL;
}

static const char *get_kernel(const pmns_settings *settings)
{
    if (settings->prefers_card)
        return pmns_card_kernel_name;
    return settings->policy == PMNS_POLICY_NAMED ? pmns_engine_name(settings->named_engine)
                                                 : kernel_word(settings->policy);
}

static const char *setup_word(size_t index)
{
    static const char *const words[] = {"gradual", "eager", NULL};
    return words[index];
}

static void set_setup(pmns_settings *settings, size_t index)
{
    settings->eager = index == 1;
}

static const char *get_setup(const pmns_settings *settings)
{
    return setup_word(settings->eager);
}

static const struct {
    const char *word;
    pmns_isa ceiling;
} isa_ceilings[] = {
    {"native", PMNS_ISA_COUNT},
    {"avx512", PMNS_ISA_IFMA},
    {"avx2", PMNS_ISA_AVX2},
    {"portable", PMNS_ISA_PORTABLE},
};

static const char *isa_word(size_t index)
{
    return index < PMNS_COUNT(isa_ceilings) ? isa_ceilings[index].word : NULL;
}

static void set_isa(pmns_settings *settings, size_t index)
{
    settings->isa_ceiling = isa_ceilings[index].ceiling;
}

static const char *get_isa(const pmns_settings *settings)
{
    size_t index = 0;
    while (isa_ceilings[index].ceiling > settings->isa_ceiling)
        index++;
    return isa_word(index);
}

static const char *threads_word(size_t index)
{
    static const char *const words[] = {"auto", "1", "2", "3", "4", "5", "6", "7", "8", NULL};
    static_assert(PMNS_COUNT(words) == PMNS_POOL_MAX_THREADS + 2, "a word for each count");
    return words[index];
}

static void set_threads(pmns_settings *settings, size_t index)
{
    settings->threads = (unsigned)index;
}

static const char *get_threads(const pmns_settings *settings)
{
    return threads_word(settings->threads);
}

static const char *fpga_word(size_t index)
{
    return index == 0 ? "off" : NULL;
}

static void set_fpga(pmns_settings *settings, size_t index)
{
    (void)index;
    settings->card_prefix[0] = '\0';
}

static const char *get_fpga(const pmns_settings *settings)
{
    return settings->card_prefix[0] != '\0' ? settings->card_prefix : fpga_word(0);
}

/* Absolute, so that where keys go does not depend on a program's folder. */
static bool set_card_prefix(pmns_settings *settings, const char *prefix)
{
    int size = sizeof settings->card_prefix;
    return prefix[0] == '/' && snprintf(settings->card_prefix, size, "%s", prefix) < size;
}

static const char *report_word(size_t index)
{
    static const char *const words[] = {
        [PMNS_REPORT_OFF] = "off", [PMNS_REPORT_STDERR] = "stderr", [PMNS_REPORT_FILE] = NULL};
    return words[index];
}

static void set_report(pmns_settings *settings, size_t index)
{
    settings->report = (pmns_report_target)index;
}

static const char *get_report(const pmns_settings *settings)
{
    return settings->report == PMNS_REPORT_FILE ? settings->report_path
                                                : report_word(settings->report);
}

/* Whoever writes `report = on` does not want a file called "on". */
static bool set_report_path(pmns_settings *settings, const char *path)
{
    static const char *const switches[] = {"0",    "1",     "on",   "yes",   "no",
                                           "true", "false", "none", "stdout"};
    for (size_t i = 0; i < PMNS_COUNT(switches); i++)
        if (strcasecmp(path, switches[i]) == 0)
            return false;
    settings->report = PMNS_REPORT_FILE;
    return snprintf(settings->report_path, PATH_MAX, "%s", path) < PATH_MAX;
}

static const char *flush_word(size_t index)
{
    static const char *const words[] = {"exit", "second", "operation", NULL};
    return words[index];
}

static void set_flush(pmns_settings *settings, size_t index)
{
    settings->flush = (pmns_flush)index;
}

static const char *get_flush(const pmns_settings *settings)
{
    return flush_word(settings->flush);
}

static const setting all_settings[] = {
    {"kernel", "PMNS_KERNEL", kernel_word, set_kernel, get_kernel, NULL, NULL},
    {"setup", "PMNS_SETUP", setup_word, set_setup, get_setup, NULL, NULL},
    {"isa", "PMNS_ISA", isa_word, set_isa, get_isa, NULL, NULL},
    {"threads", "PMNS_THREADS", threads_word, set_threads, get_threads, NULL, NULL},
    {"fpga", "PMNS_FPGA", fpga_word, set_fpga, get_fpga, "a device prefix such as /dev/xdma0",
     set_card_prefix},
    {"report", "PMNS_REPORT", report_word, set_report, get_report, "a file's path",
     set_report_path},
    {"flush", "PMNS_FLUSH", flush_word, set_flush, get_flush, NULL, NULL},
};

static bool apply(pmns_settings *settings, const setting *which, const char *value)
{
    for (size_t i = 0; which->word(i) != NULL; i++) {
        if (strcasecmp(value, which->word(i)) == 0) {
            which->set(settings, i);
            return true;
        }
    }
    return which->set_other != NULL && which->set_other(settings, value);
}

static void append_choice(char *list, size_t size, const char *choice)
{
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used == 0 ? "" : ", ", choice);
}

static bool reject(const setting *which, const char *value, const char *origin)
{
    char choices[256] = "";
    for (size_t i = 0; which->word(i) != NULL; i++)
        append_choice(choices, sizeof choices, which->word(i));
    if (which->other_choice != NULL)
        append_choice(choices, sizeof choices, which->other_choice);
    return pmns_complain("not loaded: %s cannot be \"%.80s\" (from %s); the choices are %s",
                         which->key, value, origin, choices);
}

static bool is_given(const char *value)
{
    return value != NULL && value[0] != '\0';
}

static bool read_one(pmns_settings *settings, const setting *which, const char *configured)
{
    const char *from_environment = secure_getenv(which->variable);
    bool overridden = is_given(from_environment);
    const char *value = overridden ? from_environment : configured;
    return apply(settings, which, is_given(value) ? value : which->word(0)) ||
           reject(which, value, overridden ? which->variable : "the OpenSSL configuration");
}

bool pmns_settings_read(pmns_settings *settings, pmns_configured_value *configured,
                        const void *context)
{
    bool all_good = true;
    for (size_t i = 0; i < PMNS_COUNT(all_settings); i++)
        all_good &= read_one(settings, &all_settings[i], configured(context, all_settings[i].key));
    return all_good;
}

bool pmns_settings_suit(const pmns_settings *settings, pmns_isa cpu)
{
    const pmns_engine *engine = settings->named_engine;
    pmns_isa ceiling = settings->isa_ceiling;
    if (engine == NULL || ceiling == PMNS_ISA_PORTABLE ||
        (cpu >= engine->least_isa && ceiling >= engine->least_isa))
        return true;
    return pmns_complain("not loaded: the %s kernel needs %s, which %s; choose another kernel, or "
                         "isa = portable for a slow emulation",
                         engine->name, pmns_isa_name(engine->least_isa),
                         cpu < engine->least_isa ? "this CPU lacks" : "the isa setting rules out");
}

void pmns_settings_print(FILE *out, const pmns_settings *settings)
{
    for (size_t i = 0; i < PMNS_COUNT(all_settings); i++)
        fprintf(out, "%s = %s\n", all_settings[i].key, all_settings[i].get(settings));
}

void pmns_settings_print_defaults(FILE *out, const char *line_prefix)
{
    for (size_t i = 0; i < PMNS_COUNT(all_settings); i++)
        fprintf(out, "%s%s = %s\n", line_prefix, all_settings[i].key, all_settings[i].word(0));
}

const char *pmns_settings_key(size_t index)
{
    return index < PMNS_COUNT(all_settings) ? all_settings[index].key : NULL;
}
