#include "fpga-offload/card.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/random.h>

#include "fpga-offload/core.h"
#include "fpga-offload/xdma.h"
#include "kernels/base/ct.h"

static const char *node_prefix;
static bool waits_for_cores;

/* Whoever first finds the card writes its shape, and publishes it by the pointer. */
static pmns_card_shape first_shape;
static atomic_flag is_being_written = ATOMIC_FLAG_INIT;
static const pmns_card_shape *_Atomic found;

static bool is_plausible(const pmns_card_shape *shape)
{
    return shape->degree >= 3 && shape->degree <= PMNS_FPGA_MAX_DEGREE &&
           shape->rows >= PMNS_FPGA_MIN_WORDS && shape->rows <= PMNS_FPGA_ELEMENT_BLOCKS &&
           shape->cores >= 1 && shape->cores <= PMNS_FPGA_MAX_CORES && shape->clock_khz > 0;
}

static bool has(unsigned offset, const char *name, uint32_t expected, pmns_trouble *trouble)
{
    uint32_t value;
    return pmns_xdma_get(&value, offset, trouble) &&
           (value == expected || pmns_trouble_is(trouble, "wrong bitstream: its %s is %#x, not %#x",
                                                 name, value, expected));
}

static bool identify(pmns_card_shape *shape, pmns_trouble *trouble)
{
    return pmns_xdma_open(node_prefix, trouble) &&
           has(PMNS_FPGA_REG_MAGIC, "magic number", PMNS_FPGA_MAGIC, trouble) &&
           has(PMNS_FPGA_REG_VERSION, "version", PMNS_FPGA_VERSION, trouble) &&
           pmns_xdma_get(&shape->degree, PMNS_FPGA_REG_DEGREE, trouble) &&
           pmns_xdma_get(&shape->rows, PMNS_FPGA_REG_ROWS, trouble) &&
           pmns_xdma_get(&shape->cores, PMNS_FPGA_REG_CORES, trouble) &&
           pmns_xdma_get(&shape->clock_khz, PMNS_FPGA_REG_CLOCK_KHZ, trouble) &&
           pmns_xdma_get(&shape->timeout_cycles, PMNS_FPGA_REG_TIMEOUT, trouble) &&
           (is_plausible(shape) ||
            pmns_trouble_is(trouble, "wrong bitstream: it has degree %u, %u rows and %u cores",
                            shape->degree, shape->rows, shape->cores));
}

static PMNS_NOINLINE void look_for_card(void)
{
    pmns_card_shape shape;
    pmns_trouble trouble;
    if (!identify(&shape, &trouble)) {
        pmns_health_note_fault(trouble.text, 0);
    } else if (!atomic_flag_test_and_set(&is_being_written)) {
        pmns_xdma_open_lines(node_prefix, shape.cores);
        first_shape = shape;
        found = &first_shape;
        pmns_health_note_success();
    }
}

const pmns_card_shape *pmns_card_find(void)
{
    if (found == NULL && node_prefix != NULL && pmns_health_admits())
        look_for_card();
    return found;
}

void pmns_card_attach(const char *prefix, bool patient, void (*log)(const char *cause))
{
    node_prefix = prefix;
    waits_for_cores = patient;
    pmns_health_reset(log);
    pmns_card_find();
}

void pmns_card_detach(void)
{
    node_prefix = NULL;
    found = NULL;
    atomic_flag_clear(&is_being_written);
    pmns_xdma_close();
}

bool pmns_card_probe(pmns_card_shape *shape, unsigned *free_cores, pmns_trouble *trouble)
{
    *free_cores = 0;
    if (!identify(shape, trouble))
        return false;
    for (unsigned core = 0; core < shape->cores; core++) {
        uint32_t state;
        if (!pmns_xdma_get(&state, PMNS_FPGA_CORE_REGISTERS(core) + PMNS_FPGA_CORE_STATE, trouble))
            return false;
        *free_cores += state == PMNS_FPGA_STATE_FREE;
    }
    return true;
}

pmns_card_job *pmns_card_job_new(void)
{
    return pmns_health_admits() ? pmns_xdma_buffer_new(sizeof(pmns_card_job)) : NULL;
}

void pmns_card_job_free(pmns_card_job *job)
{
    pmns_xdma_buffer_free(job, sizeof *job);
}

bool pmns_card_random(void *bytes, size_t size)
{
    return getrandom(bytes, size, GRND_NONBLOCK) == (ssize_t)size;
}

/* A card can be programmed anew at any time, and no key is to go to another design. */
static bool is_unchanged(pmns_card_shape *shape, pmns_trouble *trouble)
{
    if (!identify(shape, trouble))
        return false;
    pmns_xdma_open_lines(node_prefix, shape->cores);
    return (shape->degree == found->degree && shape->rows >= found->rows) ||
           pmns_trouble_is(trouble, "wrong bitstream: it now has degree %u and %u rows",
                           shape->degree, shape->rows);
}

/* A thread that was cancelled in here would leave its keys in memory, and a line locked. */
bool pmns_card_run(pmns_card_job *job)
{
    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    int64_t start = pmns_health_clock();
    pmns_card_shape shape;
    pmns_trouble trouble = {""};
    bool done =
        is_unchanged(&shape, &trouble) && pmns_core_run(job, &shape, waits_for_cores, &trouble);
    if (!done && trouble.text[0] != '\0')
        pmns_health_note_fault(trouble.text, pmns_health_clock() - start);
    pthread_setcancelstate(cancellation, NULL);
    return done;
}
