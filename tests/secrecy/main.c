/* Runs one constant-time case on one back end.  scripts/secrecy supplies the memory checker. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/secrecy/cases.h"

static const secrecy_case *const families[] = {rsa_cases,  curve_cases, dh_cases,     ring_cases,
                                               card_cases, seal_cases,  planted_cases};

static secrecy_disclosures disclosures;

void secrecy_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

void pmns_secrecy_disclose(pmns_mask *verdict, pmns_disclosure what)
{
    taint_mark_public(verdict, sizeof *verdict);

    /* One of the four listed facts, and one bit of it. */
    REQUIRE(what == PMNS_REVEAL_DEGREE || what == PMNS_REVEAL_ADMISSION ||
            what == PMNS_REVEAL_MONITOR || what == PMNS_REVEAL_FAULT);
    REQUIRE(*verdict == 0 || *verdict == ~(pmns_mask)0);
    disclosures.made[what]++;
    disclosures.set[what] += *verdict != 0;
}

secrecy_disclosures secrecy_take_disclosures(void)
{
    secrecy_disclosures taken = disclosures;
    disclosures = (secrecy_disclosures){};
    return taken;
}

static void list_cases(void)
{
    for (size_t i = 0; i < PMNS_COUNT(families); i++) {
        for (const secrecy_case *each = families[i]; each->name != NULL; each++)
            puts(each->name);
    }
}

static void list_back_ends(void)
{
    for (pmns_isa isa = 0; isa <= pmns_cpu_isa(); isa++)
        puts(pmns_isa_name(isa));
}

static bool run(const char *name, const char *back_end)
{
    pmns_isa isa = 0;
    while (strcmp(back_end, pmns_isa_name(isa)) != 0) {
        if (isa++ == pmns_cpu_isa())
            return false;
    }

    int probe = 0;
    taint_mark_secret(&probe, sizeof probe);
    bool a_memory_checker_is_watching = taint_is_secret(&probe, sizeof probe);
    REQUIRE(a_memory_checker_is_watching);
    taint_mark_public(&probe, sizeof probe);

    for (size_t i = 0; i < PMNS_COUNT(families); i++) {
        for (const secrecy_case *each = families[i]; each->name != NULL; each++) {
            if (strcmp(name, each->name) == 0) {
                each->run(each->parameters, isa);
                return true;
            }
        }
    }
    return false;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "cases") == 0) {
        list_cases();
    } else if (argc == 2 && strcmp(argv[1], "back-ends") == 0) {
        list_back_ends();
    } else if (argc != 3 || !run(argv[1], argv[2])) {
        fprintf(stderr, "usage: %s cases | back-ends | CASE BACK-END\n", argv[0]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
