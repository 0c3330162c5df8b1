/* The process's one card: finding it, and running a job on one of its cores.  Every failure here
 * goes to health.h, which logs it and rests the card.  Thread-safe, and safe across fork. */
#ifndef PMNS_FPGA_OFFLOAD_CARD_H
#define PMNS_FPGA_OFFLOAD_CARD_H

#include "fpga-offload/health.h"
#include "fpga-offload/job.h"

/* As the card's registers give it. */
typedef struct {
    uint32_t degree, rows, cores, clock_khz, timeout_cycles;
} pmns_card_shape;

/* Looks for the card at once, while the process still has its privileges.  `prefix` must last until
 * pmns_card_detach(), and no other call may run during either.  A `patient` process waits for a
 * free core; any other gives the job up. */
void pmns_card_attach(const char *prefix, bool patient, void (*log)(const char *cause));
void pmns_card_detach(void);

/* NULL until the card has been found, which this retries after each rest.  Then it never changes.
 */
const pmns_card_shape *pmns_card_find(void);

/* Asks the card afresh, resting or not, and logs nothing. */
bool pmns_card_probe(pmns_card_shape *shape, unsigned *free_cores, pmns_trouble *trouble);

/* Begins an operation, of one job or several.  NULL if the card is resting or memory runs out. */
pmns_card_job *pmns_card_job_new(void);
void pmns_card_job_free(pmns_card_job *job);

/* Fills in the results.  They are not to be trusted until the caller has checked them, and told
 * health.h its verdict. */
bool pmns_card_run(pmns_card_job *job);

/* Secret random bytes, from the system.  False if it has none. */
bool pmns_card_random(void *bytes, size_t size);

#endif
