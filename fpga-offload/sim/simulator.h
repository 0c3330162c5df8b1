/* The process that clocks the card and answers the mailbox. */
#ifndef PMNS_FPGA_OFFLOAD_SIM_SIMULATOR_H
#define PMNS_FPGA_OFFLOAD_SIM_SIMULATOR_H

#include "fpga-offload/sim/mailbox.h"
#include "fpga-offload/sim/model.h"

typedef struct {
    const pmns_sim_model *model;
    pmns_sim_mailbox *mailbox;
    int mailbox_fd, lines[PMNS_FPGA_INTERRUPTS];
    pid_t command;
} pmns_simulator;

/* Sets the mailbox's `is_up`. */
void pmns_simulator_power_up(const pmns_simulator *self);

/* Returns when the command has ended, and none of its processes is left. */
void pmns_simulator_serve(const pmns_simulator *self);

#endif
