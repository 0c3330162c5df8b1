/* The Verilated card, with XDMA's side of its three ports.  It is a library that the simulator
 * loads, so that nothing else needs Verilator or C++. */
#ifndef PMNS_FPGA_OFFLOAD_SIM_MODEL_H
#define PMNS_FPGA_OFFLOAD_SIM_MODEL_H

#include <stddef.h>
#include <stdint.h>

/* Every call but the first and last lets cycles pass. */
typedef struct {
    void (*power_up)(void);
    bool (*run)(unsigned cycles); /* whether a core is then at work */

    /* Each is false if the card does not answer. */
    bool (*get)(uint32_t *value, uint32_t offset);
    bool (*set)(uint32_t offset, uint32_t value);
    bool (*send)(uint64_t address, const uint8_t *bytes, size_t size);
    bool (*receive)(uint8_t *bytes, uint64_t address, size_t size);

    /* A bit for each line that has risen since the last call. */
    unsigned (*take_interrupts)(void);
} pmns_sim_model;

#define PMNS_SIM_MODEL_SYMBOL "pmns_sim_card"

#endif
