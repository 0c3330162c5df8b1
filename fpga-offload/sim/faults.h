/* Faults between the driver and the card.  A process has the one that its environment names at that
 * moment, so a test can begin and end a fault with setenv(). */
#ifndef PMNS_FPGA_OFFLOAD_SIM_FAULTS_H
#define PMNS_FPGA_OFFLOAD_SIM_FAULTS_H

#include "fpga-offload/sim/mailbox.h"

#define PMNS_SIM_FAULT_VARIABLE "PMNS_SIM_FAULT"

typedef struct {
    const char *name, *description;
    bool hides_nodes;

    /* The accesses that it may strike: a bit for each pmns_sim_access. */
    unsigned accesses;

    /* Changes what goes to the card, or what has come from it.  Returns whether it did. */
    bool (*spoil)(pmns_sim_request *request);

    /* Or else half of a transfer moves, and the call ends with this errno, or if 0 with its count.
     */
    int error;
} pmns_sim_fault;

/* Ends with a NULL name. */
extern const pmns_sim_fault pmns_sim_faults[];

/* The list's end, which strikes nothing, if the environment names none of them. */
const pmns_sim_fault *pmns_sim_current_fault(void);

#endif
