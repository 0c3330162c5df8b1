/* An exponentiation job as it lies in card memory.  Constant time, but for `words` and `digits`. */
#ifndef PMNS_FPGA_OFFLOAD_JOB_H
#define PMNS_FPGA_OFFLOAD_JOB_H

#include "fpga-offload/registers.h"
#include "kernels/integer/number.h"

typedef struct {
    uint32_t fields[PMNS_FPGA_SEAL_FIELD];
    uint32_t seal; /* in an input: not 0 if the card is to take the block */
} pmns_card_block;

typedef pmns_card_block pmns_card_element[PMNS_FPGA_ELEMENT_BLOCKS];

/* Starts as zeros, with the sizes set.  Each array is one transfer. */
typedef struct {
    pmns_card_element inputs[PMNS_FPGA_RIGHT(1) + 1][PMNS_FPGA_LANES];
    pmns_card_element results[PMNS_FPGA_LANES];
    size_t degree, words, digits;
} pmns_card_job;

/* What one lane computes.  A polynomial's coefficients take `width` limbs of two's complement. */
typedef struct {
    size_t width;
    int64_t lambda;
    const pmns_limb *m, *one, *base;
    const pmns_limb *inverse; /* the low limb of each coefficient of -1/M */
    pmns_number exponent;
} pmns_card_lane;

static inline size_t pmns_card_digits(size_t exponent_bits)
{
    return exponent_bits == 0 ? 1 : (exponent_bits - 1) / PMNS_FPGA_DIGIT_BITS + 1;
}

static inline uint64_t pmns_card_cycles(size_t degree, size_t words, size_t digits)
{
    return PMNS_FPGA_POWER_PRODUCTS(digits) * PMNS_FPGA_FRAME_CYCLES(degree, words);
}

/* Lane 0 must be among those that are filled. */
void pmns_card_job_fill(pmns_card_job *job, size_t index, const pmns_card_lane *lane);

/* Between a polynomial and the job's blocks. */
void pmns_card_job_pack(const pmns_card_job *job, pmns_card_block *blocks,
                        const pmns_limb *polynomial, size_t width);
void pmns_card_job_unpack(const pmns_card_job *job, pmns_limb *polynomial, size_t width,
                          const pmns_card_block *blocks);

#endif
