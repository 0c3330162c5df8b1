/* What this process remembers of the card's faults.  After one the card rests, so that later
 * operations do not each wait to fail, and then a single operation tries it again. */
#ifndef PMNS_FPGA_OFFLOAD_HEALTH_H
#define PMNS_FPGA_OFFLOAD_HEALTH_H

#include <stdint.h>

#define PMNS_MILLISECOND INT64_C(1000000)

/* Why something failed, in words for the log. */
typedef struct {
    char text[256];
} pmns_trouble;

/* Returns false, for the caller to pass on. */
__attribute__((format(printf, 2, 3))) bool pmns_trouble_is(pmns_trouble *trouble,
                                                           const char *format, ...);

/* Monotonic nanoseconds. */
int64_t pmns_health_clock(void);

/* Forgets all faults.  `log` hears of the first fault, and of the first after each recovery. */
void pmns_health_reset(void (*log)(const char *cause));

/* Whether an operation may use the card.  At the end of a rest it says so to one caller. */
bool pmns_health_admits(void);
bool pmns_health_is_resting(void);

/* `lost` is the time that the operation spent on the card in vain. */
void pmns_health_note_fault(const char *cause, int64_t lost);
void pmns_health_note_success(void);

#endif
