/* The card as an engine, once for each way in which its results are checked. */
#ifndef PMNS_FPGA_OFFLOAD_ENGINES_H
#define PMNS_FPGA_OFFLOAD_ENGINES_H

#include "kernels/engine.h"

extern const char pmns_card_kernel_name[];

/* For kernels/rsa.  Public exponents run on the CPU, in plain integers, so the check of a result
 * shares nothing with the card.  The caller tells health.h how that check went. */
extern const pmns_engine pmns_card_rsa_engine;

/* For one modulus.  It runs each power twice, independently blinded, and declines unless the two
 * agree. */
extern const pmns_engine pmns_card_dh_engine;

#endif
