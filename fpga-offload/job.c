#include "fpga-offload/job.h"

#include "kernels/base/ct.h"

#define WORD PMNS_FPGA_WORD_BITS
#define WORD_MASK ((UINT32_C(1) << WORD) - 1)

static_assert(sizeof(pmns_card_block) == PMNS_FPGA_BLOCK_BYTES, "a block has no padding");

static pmns_card_block *marked(pmns_card_block *block)
{
    block->seal = 1;
    return block;
}

void pmns_card_job_pack(const pmns_card_job *job, pmns_card_block *blocks,
                        const pmns_limb *polynomial, size_t width)
{
    for (size_t k = 0; k < job->degree; k++) {
        pmns_number coefficient = {polynomial + k * width, width * PMNS_LIMB_BITS};
        for (size_t j = 0; j < job->words; j++)
            marked(&blocks[j])->fields[k] = (uint32_t)pmns_number_bits(coefficient, j * WORD, WORD);
    }
}

void pmns_card_job_unpack(const pmns_card_job *job, pmns_limb *polynomial, size_t width,
                          const pmns_card_block *blocks)
{
    for (size_t k = 0; k < job->degree; k++) {
        pmns_mask negative = pmns_ct_from_bit(blocks[job->words - 1].fields[k] >> (WORD - 1) & 1);
        pmns_u128 pending = 0;
        for (size_t i = 0, j = 0, held = 0; i < width; i++, held -= PMNS_LIMB_BITS) {
            for (; held < PMNS_LIMB_BITS; j++, held += WORD) {
                uint64_t word = j < job->words ? blocks[j].fields[k] : negative;
                pending |= (pmns_u128)(word & WORD_MASK) << held;
            }
            *polynomial++ = (pmns_limb)pending;
            pending >>= PMNS_LIMB_BITS;
        }
    }
}

static void fill_header(const pmns_card_job *job, pmns_card_block *header,
                        const pmns_card_lane *lane)
{
    marked(&header[PMNS_FPGA_HEADER_LAMBDA])->fields[0] = (uint32_t)lane->lambda;
    for (size_t k = 0; k < job->degree; k++)
        marked(&header[PMNS_FPGA_HEADER_INVERSE])->fields[k] = lane->inverse[k] & WORD_MASK;
}

static void fill_exponent(const pmns_card_job *job, pmns_card_block *blocks, pmns_number exponent)
{
    for (size_t d = 0; d < job->digits; d++) {
        uint8_t *bytes = (uint8_t *)marked(&blocks[d / PMNS_FPGA_BLOCK_DIGITS])->fields;
        bytes[d % PMNS_FPGA_BLOCK_DIGITS] =
            (uint8_t)pmns_number_bits(exponent, d * PMNS_FPGA_DIGIT_BITS, PMNS_FPGA_DIGIT_BITS);
    }
}

void pmns_card_job_fill(pmns_card_job *job, size_t index, const pmns_card_lane *lane)
{
    uint32_t *sizes =
        marked(&job->inputs[PMNS_FPGA_ELEMENT_HEADER][0][PMNS_FPGA_HEADER_JOB])->fields;
    sizes[PMNS_FPGA_JOB_KIND] = PMNS_FPGA_KIND_POWER;
    sizes[PMNS_FPGA_JOB_WORDS] = (uint32_t)job->words;
    sizes[PMNS_FPGA_JOB_COUNT] = (uint32_t)job->digits;

    fill_header(job, job->inputs[PMNS_FPGA_ELEMENT_HEADER][index], lane);
    fill_exponent(job, job->inputs[PMNS_FPGA_ELEMENT_EXPONENT][index], lane->exponent);
    pmns_card_job_pack(job, job->inputs[PMNS_FPGA_ELEMENT_MODULUS][index], lane->m, lane->width);
    for (size_t i = 0; i < 2; i++) {
        pmns_card_job_pack(job, job->inputs[PMNS_FPGA_LEFT(i)][index],
                           i == 0 ? lane->base : lane->one, lane->width);
        pmns_card_job_pack(job, job->inputs[PMNS_FPGA_RIGHT(i)][index],
                           i == 0 ? lane->one : lane->base, lane->width);
    }
}
