/* What a constant-time case is, and what it may ask of the program that runs it.
 * To add a family of cases, define its list and name it here and in main.c. */
#ifndef PMNS_SECRECY_CASES_H
#define PMNS_SECRECY_CASES_H

#include "kernels/base/cpu.h"
#include "kernels/base/ct.h"
#include "tests/secrecy/taint.h"

/* A case marks its secrets and uses them.  The memory checker judges the branches and addresses;
 * the case checks that the work was really done, and done on secrets. */
typedef struct {
    const char *name;
    void (*run)(const void *parameters, pmns_isa isa);
    const void *parameters;
} secrecy_case;

/* Each list ends with a NULL name. */
extern const secrecy_case rsa_cases[], curve_cases[], dh_cases[], ring_cases[], card_cases[],
    seal_cases[], planted_cases[];

#define REQUIRE(condition) ((condition) ? (void)0 : secrecy_fail(__FILE__, __LINE__, #condition))
[[noreturn]] void secrecy_fail(const char *file, int line, const char *condition);

/* How often pmns declassified a verdict of each kind, and how many of those were true. */
typedef struct {
    size_t made[PMNS_REVEAL_FAULT + 1], set[PMNS_REVEAL_FAULT + 1];
} secrecy_disclosures;

/* Those since the last call. */
secrecy_disclosures secrecy_take_disclosures(void);

#endif
