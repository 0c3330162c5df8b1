#include "fpga-offload/core.h"

#include <sys/param.h>

#include "fpga-offload/xdma.h"
#include "kernels/base/ct.h"

#define TICKS_MASK 0x7FFFFFFF

/* Ample for the erasure of the inputs, which ends each job. */
#define ERASURE_CYCLES 16384

/* A clock that shows the same count over this long has stopped. */
#define STILL_FOR (100 * PMNS_MILLISECOND)

/* A nap is a sixteenth of the wait so far, within these. */
#define LEAST_NAP (PMNS_MILLISECOND / 10)
#define MOST_NAP (20 * PMNS_MILLISECOND)

/* Waits are limited in the card's own cycles, so they suit a card of any speed. */
typedef struct {
    uint64_t cycles;
    uint32_t ticks;
    int64_t began, moved;
} stopwatch;

typedef struct {
    unsigned core;
    uint32_t tag, key;
    pmns_trouble *trouble;
} claim;

static bool start_watch(stopwatch *watch, pmns_trouble *trouble)
{
    *watch = (stopwatch){};
    bool answered = pmns_xdma_get(&watch->ticks, PMNS_FPGA_REG_CLOCK, trouble);
    watch->began = watch->moved = pmns_health_clock();
    return answered;
}

static bool read_watch(stopwatch *watch, pmns_trouble *trouble)
{
    int64_t before = pmns_health_clock();
    uint32_t ticks;
    if (!pmns_xdma_get(&ticks, PMNS_FPGA_REG_CLOCK, trouble))
        return false;
    if (ticks == watch->ticks)
        return before - watch->moved < STILL_FOR ||
               pmns_trouble_is(trouble, "timed out: its clock has stopped");
    watch->cycles += (ticks - watch->ticks) & TICKS_MASK;
    watch->ticks = ticks;
    watch->moved = pmns_health_clock();
    return true;
}

static int64_t next_nap(const stopwatch *watch)
{
    return MIN(MAX((watch->moved - watch->began) / 16, LEAST_NAP), MOST_NAP);
}

static bool get(const claim *self, uint32_t *value, unsigned offset)
{
    return pmns_xdma_get(value, PMNS_FPGA_CORE_REGISTERS(self->core) + offset, self->trouble);
}

static bool set(const claim *self, unsigned offset, uint32_t value)
{
    return pmns_xdma_set(PMNS_FPGA_CORE_REGISTERS(self->core) + offset, value, self->trouble);
}

/* Odd and below 2^31, so neither of the values that the card ignores. */
static bool draw(uint32_t *value)
{
    bool drawn = pmns_card_random(value, sizeof *value);
    *value = *value >> 1 | 1;
    return drawn;
}

/* By then the card has freed the cores of dead owners, and others have ended several jobs.  It is
 * stuck, or has far more work than it can do. */
static uint64_t patience(const pmns_card_shape *shape)
{
    size_t longest_exponent = shape->degree * shape->rows * PMNS_FPGA_WORD_BITS;
    return 2 * (uint64_t)shape->timeout_cycles +
           8 * pmns_card_cycles(shape->degree, shape->rows, pmns_card_digits(longest_exponent));
}

static bool try_each_core(claim *self, const pmns_card_shape *shape, bool *taken)
{
    for (self->core = 0; self->core < shape->cores; self->core++) {
        uint32_t owner;
        if (!set(self, PMNS_FPGA_CORE_OWNER, self->tag) || !get(self, &owner, PMNS_FPGA_CORE_OWNER))
            return false;
        *taken = owner == self->tag;
        if (*taken)
            break;
    }
    return true;
}

static bool take_core(claim *self, const pmns_card_shape *shape, bool patient)
{
    stopwatch watch;
    bool taken = false;
    if (!start_watch(&watch, self->trouble))
        return false;
    while (try_each_core(self, shape, &taken) && !taken && patient) {
        if (watch.cycles > patience(shape))
            return pmns_trouble_is(self->trouble, "timed out: no core came free");
        pmns_xdma_nap(next_nap(&watch));
        if (!read_watch(&watch, self->trouble))
            return false;
    }
    return taken;
}

static bool load(const claim *self, pmns_card_job *job)
{
    pmns_card_block *blocks = job->inputs[0][0];
    for (size_t i = 0; i < sizeof job->inputs / sizeof *blocks; i++)
        blocks[i].seal = blocks[i].seal != 0 ? self->key : 0;
    return set(self, PMNS_FPGA_CORE_KEY, self->key) &&
           pmns_xdma_send(PMNS_FPGA_ADDRESS(self->core, 0, 0), job->inputs, sizeof job->inputs,
                          self->trouble);
}

/* The clock is read before the state, so a thread that was kept waiting sees no false time-out. */
static bool await_results(const claim *self, const pmns_card_job *job)
{
    uint64_t limit = 2 * pmns_card_cycles(job->degree, job->words, job->digits) + ERASURE_CYCLES;
    stopwatch watch;
    if (!start_watch(&watch, self->trouble))
        return false;
    for (;;) {
        uint32_t state, owner;
        pmns_xdma_await(self->core % PMNS_FPGA_INTERRUPTS, next_nap(&watch));
        if (!read_watch(&watch, self->trouble) || !get(self, &state, PMNS_FPGA_CORE_STATE) ||
            !get(self, &owner, PMNS_FPGA_CORE_OWNER))
            return false;
        if (owner != self->tag)
            return pmns_trouble_is(self->trouble, "timed out: core %u was taken back", self->core);
        if (state == PMNS_FPGA_STATE_DONE)
            return true;
        if (state == PMNS_FPGA_STATE_REFUSED)
            return pmns_trouble_is(self->trouble, "core %u refused a job", self->core);
        if (watch.cycles > limit)
            return pmns_trouble_is(self->trouble, "timed out: core %u did not finish its job",
                                   self->core);
    }
}

static bool fetch(const claim *self, pmns_card_job *job)
{
    if (!pmns_xdma_receive(job->results, PMNS_FPGA_ADDRESS(self->core, PMNS_FPGA_RESULT(0), 0),
                           sizeof job->results, self->trouble))
        return false;
    for (size_t lane = 0; lane < PMNS_FPGA_LANES; lane++) {
        for (size_t j = 0; j < job->words; j++) {
            uint32_t seal = job->results[lane][j].seal;
            if (seal == UINT32_MAX)
                return pmns_trouble_is(self->trouble, "a result reads as all ones");
            if (seal != self->tag)
                return pmns_trouble_is(self->trouble, "a result is missing or damaged");
        }
    }
    return true;
}

bool pmns_core_run(pmns_card_job *job, const pmns_card_shape *shape, bool patient,
                   pmns_trouble *trouble)
{
    claim self = {.trouble = trouble};
    if (!draw(&self.tag) || !draw(&self.key) || !take_core(&self, shape, patient))
        return false;
    bool done = load(&self, job) && set(&self, PMNS_FPGA_CORE_START, self.key) &&
                await_results(&self, job) && fetch(&self, job);

    /* Should this fail too, the card's own time-out erases the core. */
    pmns_trouble later;
    self.trouble = &later;
    set(&self, PMNS_FPGA_CORE_RELEASE, self.tag);
    return done;
}
