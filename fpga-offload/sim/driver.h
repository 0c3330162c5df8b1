/* What the XDMA driver does with a read or a write on its register and DMA nodes, for a build with
 * one channel each way. */
#ifndef PMNS_FPGA_OFFLOAD_SIM_DRIVER_H
#define PMNS_FPGA_OFFLOAD_SIM_DRIVER_H

#include "fpga-offload/sim/mailbox.h"

typedef struct {
    pmns_sim_node node;
    bool writes;
    void *buffer;
    size_t count;
    off_t offset;
} pmns_sim_call;

/* The call's result, with errno if that is -1. */
ssize_t pmns_sim_drive(pmns_sim_mailbox *mailbox, const pmns_sim_call *call);

#endif
