#include "tests/fpga/model_card.h"

#include <stdlib.h>

#include "kernels/fios/fios.h"

#define ENTRIES (1 << PMNS_FPGA_DIGIT_BITS)
#define MAX_LIMBS                                                                                  \
    (PMNS_FPGA_MAX_DEGREE * PMNS_LIMBS(PMNS_FPGA_ELEMENT_BLOCKS * PMNS_FPGA_WORD_BITS))

model_card_state model_card;

const pmns_card_shape *pmns_card_find(void)
{
    return &model_card.shape;
}

pmns_card_job *pmns_card_job_new(void)
{
    return calloc(1, sizeof(pmns_card_job));
}

void pmns_card_job_free(pmns_card_job *job)
{
    free(job);
}

bool pmns_card_random(void *bytes, size_t size)
{
    static unsigned short state[3] = {1};
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)nrand48(state);
    if (model_card.on_draw != NULL)
        model_card.on_draw(bytes, size);
    return true;
}

static unsigned digit_of(const pmns_card_job *job, size_t lane, size_t d)
{
    const pmns_card_block *blocks = job->inputs[PMNS_FPGA_ELEMENT_EXPONENT][lane];
    return ((const uint8_t *)&blocks[d / PMNS_FPGA_BLOCK_DIGITS])[d % PMNS_FPGA_BLOCK_DIGITS];
}

static void run_lane(pmns_card_job *job, size_t lane)
{
    static pmns_limb m[MAX_LIMBS], power[MAX_LIMBS], table[ENTRIES][MAX_LIMBS];
    const pmns_montgomery_kernel *kernel = &pmns_fios_hardware_kernel;
    const pmns_card_block *header = job->inputs[PMNS_FPGA_ELEMENT_HEADER][lane];
    size_t phi_bits = job->words * PMNS_FPGA_WORD_BITS, width = PMNS_LIMBS(phi_bits);
    pmns_limb inverse[PMNS_FPGA_MAX_DEGREE];
    for (size_t k = 0; k < job->degree; k++)
        inverse[k] = header[PMNS_FPGA_HEADER_INVERSE].fields[k];
    pmns_card_job_unpack(job, m, width, job->inputs[PMNS_FPGA_ELEMENT_MODULUS][lane]);
    pmns_card_job_unpack(job, table[0], width, job->inputs[PMNS_FPGA_RIGHT(0)][lane]);
    pmns_card_job_unpack(job, table[1], width, job->inputs[PMNS_FPGA_LEFT(0)][lane]);

    pmns_montgomery_set set = {
        .system = {.e = {job->degree, false, (int32_t)header[PMNS_FPGA_HEADER_LAMBDA].fields[0]},
                   .width = width},
        .phi_bits = phi_bits,
        .lattice = m,
        .inverse = inverse,
    };
    pmns_vault vault = {};
    void *tables = pmns_vault_alloc(&vault, kernel->sizes(&set).tables);
    void *scratch = pmns_vault_alloc(&vault, kernel->sizes(&set).scratch);
    kernel->prepare(tables, scratch, &set);
    for (size_t i = 2; i < ENTRIES; i++)
        kernel->multiply(tables, scratch, table[i], table[i - 1], table[1]);
    memcpy(power, table[0], sizeof power);
    for (size_t d = job->digits; d-- > 0;) {
        for (size_t i = 0; i < PMNS_FPGA_DIGIT_BITS; i++)
            kernel->multiply(tables, scratch, power, power, power);
        kernel->multiply(tables, scratch, power, power, table[digit_of(job, lane, d) % ENTRIES]);
    }
    pmns_card_job_pack(job, job->results[lane], power, width);
    pmns_vault_clear(&vault);
}

bool pmns_card_run(pmns_card_job *job)
{
    model_card.jobs++;
    if (model_card.on_arrival != NULL)
        model_card.on_arrival(job);
    for (size_t lane = 0; lane < PMNS_FPGA_LANES; lane++)
        run_lane(job, lane);
    if (model_card.on_return != NULL)
        model_card.on_return(job);
    return job->words <= model_card.shape.rows;
}
