#include "fpga-offload/sim/faults.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define GET (1u << PMNS_SIM_GET)
#define SEND (1u << PMNS_SIM_SEND)
#define RECEIVE (1u << PMNS_SIM_RECEIVE)

static bool replace_if(bool struck, pmns_sim_request *request, uint32_t value)
{
    if (struck)
        request->value = value;
    return struck;
}

static bool is_of_a_core(const pmns_sim_request *request, unsigned offset)
{
    return request->address >= PMNS_FPGA_CORE_BASE &&
           request->address % PMNS_FPGA_CORE_STRIDE == offset;
}

static bool is_state(const pmns_sim_request *request, uint32_t state)
{
    return is_of_a_core(request, PMNS_FPGA_CORE_STATE) && request->value == state;
}

static bool other_magic(pmns_sim_request *request)
{
    return replace_if(request->address == PMNS_FPGA_REG_MAGIC, request, 0x10EE7024);
}

static bool all_ones(pmns_sim_request *request)
{
    memset(request->bytes, 0xFF, request->size);
    return true;
}

static bool all_ones_in_a_job(pmns_sim_request *request)
{
    return (is_state(request, PMNS_FPGA_STATE_RUNNING) ||
            is_state(request, PMNS_FPGA_STATE_DONE)) &&
           all_ones(request);
}

static bool never_done(pmns_sim_request *request)
{
    return replace_if(is_state(request, PMNS_FPGA_STATE_DONE), request, PMNS_FPGA_STATE_RUNNING);
}

static bool other_owner(pmns_sim_request *request)
{
    return replace_if(is_of_a_core(request, PMNS_FPGA_CORE_OWNER), request, 2);
}

static bool frozen(pmns_sim_request *request)
{
    return never_done(request) || replace_if(request->address == PMNS_FPGA_REG_CLOCK, request, 0);
}

/* The same bit in both lanes, which a mere comparison of two runs would miss. */
static bool flip_in(pmns_sim_request *request, unsigned element)
{
    bool struck = false;
    for (unsigned lane = 0; lane < PMNS_FPGA_LANES; lane++) {
        uint64_t at =
            PMNS_FPGA_ADDRESS(0, element, lane) - request->address % PMNS_FPGA_ADDRESS(1, 0, 0);
        if (at < request->size) {
            request->bytes[at] ^= 4;
            struck = true;
        }
    }
    return struck;
}

static bool flip_kind(pmns_sim_request *request)
{
    return flip_in(request, PMNS_FPGA_ELEMENT_HEADER);
}

static bool flip_exponent(pmns_sim_request *request)
{
    return flip_in(request, PMNS_FPGA_ELEMENT_EXPONENT);
}

static bool flip_modulus(pmns_sim_request *request)
{
    return flip_in(request, PMNS_FPGA_ELEMENT_MODULUS);
}

static bool flip_result(pmns_sim_request *request)
{
    return flip_in(request, PMNS_FPGA_RESULT(0));
}

static bool zero_result(pmns_sim_request *request)
{
    for (size_t at = 0; at + PMNS_FPGA_BLOCK_BYTES <= request->size; at += PMNS_FPGA_BLOCK_BYTES)
        memset(request->bytes + at, 0, PMNS_FPGA_SEAL_FIELD * sizeof(uint32_t));
    return true;
}

const pmns_sim_fault pmns_sim_faults[] = {
    {"missing", "There are no nodes", .hides_nodes = true},
    {"wrong-bitstream", "The magic number is another design's", .accesses = GET, other_magic},
    {"all-ones", "The link is down", .accesses = GET | RECEIVE, all_ones},
    {"all-ones-job", "The link goes down during a job", .accesses = GET, all_ones_in_a_job},
    {"all-ones-receive", "Results read as all ones", .accesses = RECEIVE, all_ones},
    {"hang", "A job never ends", .accesses = GET, never_done},
    {"busy", "Every core has another owner for ever", .accesses = GET, other_owner},
    {"stopped-clock", "A job never ends, and no cycles pass", .accesses = GET, frozen},
    {"timeout-send", "DMA to the card ends with ETIMEDOUT", .accesses = SEND, .error = ETIMEDOUT},
    {"timeout-receive", "DMA from it does", .accesses = RECEIVE, .error = ETIMEDOUT},
    {"timeout-512-send", "DMA to the card ends with errno 512", .accesses = SEND, .error = 512},
    {"timeout-512-receive", "DMA from it does", .accesses = RECEIVE, .error = 512},
    {"signal-send", "DMA to the card ends with EINTR", .accesses = SEND, .error = EINTR},
    {"signal-receive", "DMA from it does", .accesses = RECEIVE, .error = EINTR},
    {"short-send", "DMA to the card moves half its bytes", .accesses = SEND},
    {"short-receive", "DMA from it does", .accesses = RECEIVE},
    {"flip-kind", "A bit of the job's kind flips", .accesses = SEND, flip_kind},
    {"flip-exponent", "A bit of each exponent flips", .accesses = SEND, flip_exponent},
    {"flip-modulus", "A bit of each M flips", .accesses = SEND, flip_modulus},
    {"flip-result", "A bit of each result flips", .accesses = RECEIVE, flip_result},
    {"zero-result", "Results are zeros, properly sealed", .accesses = RECEIVE, zero_result},
    {},
};

const pmns_sim_fault *pmns_sim_current_fault(void)
{
    const char *name = getenv(PMNS_SIM_FAULT_VARIABLE);
    const pmns_sim_fault *fault = pmns_sim_faults;
    while (fault->name != NULL && (name == NULL || strcmp(fault->name, name) != 0))
        fault++;
    return fault;
}
