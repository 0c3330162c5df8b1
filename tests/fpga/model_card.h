/* Stands in for fpga-offload/card.c, with the `fios` kernel's 17-bit steps for the array, so that
 * the host's arithmetic can be tested without Verilator. */
#ifndef PMNS_TESTS_MODEL_CARD_H
#define PMNS_TESTS_MODEL_CARD_H

#include "fpga-offload/card.h"

typedef struct {
    pmns_card_shape shape;
    size_t jobs;

    /* Optional: see the inputs as they reach the card, the results as they leave it, and each
     * draw of random bytes. */
    void (*on_arrival)(pmns_card_job *job);
    void (*on_return)(pmns_card_job *job);
    void (*on_draw)(const void *bytes, size_t size);
} model_card_state;

extern model_card_state model_card;

#endif
