#include "fpga-offload/sim/simulator.h"

#include <errno.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "fpga-offload/health.h"
#include "kernels/base/compiler.h"

/* Cycles between looks at the doorbell, and at the time. */
#define STEP 16
#define STRETCH 4096

#define IDLE_NAP (50 * PMNS_MILLISECOND)

/* A process holds no flock in the middle of an exec, so the card waits this long for it. */
#define GRACE (1000 * PMNS_MILLISECOND)

static bool answer(const pmns_sim_model *model, pmns_sim_request *request)
{
    switch (request->access) {
    case PMNS_SIM_GET:
        return model->get(&request->value, (uint32_t)request->address);
    case PMNS_SIM_SET:
        return model->set((uint32_t)request->address, request->value);
    case PMNS_SIM_SEND:
        return model->send(request->address, request->bytes, request->size);
    case PMNS_SIM_RECEIVE:
        return model->receive(request->bytes, request->address, request->size);
    }
    return false;
}

static void answer_all(const pmns_simulator *self, unsigned *heard)
{
    if (self->mailbox->doorbell == *heard)
        return;
    *heard = self->mailbox->doorbell;
    for (size_t i = 0; i < PMNS_COUNT(self->mailbox->requests); i++) {
        pmns_sim_request *request = &self->mailbox->requests[i];
        if (request->is_pending) {
            request->answered = answer(self->model, request);
            request->is_pending = 0;
            pmns_sim_wake(&request->is_pending);
        }
    }
}

/* A line has one flag, so interrupts merge. */
static void pass_interrupts(const pmns_simulator *self)
{
    for (unsigned risen = self->model->take_interrupts(); risen != 0; risen &= risen - 1) {
        int line = self->lines[__builtin_ctz(risen)], held = 0;
        if (ioctl(line, FIONREAD, &held) == 0 && held == 0)
            (void)!write(line, &(uint32_t){1}, sizeof(uint32_t));
    }
}

static uint32_t get(const pmns_simulator *self, uint32_t offset)
{
    uint32_t value = 0;
    self->model->get(&value, offset);
    return value;
}

static bool needs_clock(const pmns_simulator *self)
{
    for (uint32_t core = get(self, PMNS_FPGA_REG_CORES); core-- > 0;)
        if (get(self, PMNS_FPGA_CORE_REGISTERS(core) + PMNS_FPGA_CORE_STATE) !=
            PMNS_FPGA_STATE_FREE)
            return true;
    return false;
}

/* Never faster than the clock that the card reports, so that its time-outs leave a slow host as
 * long as they promise. */
static void run_stretch(const pmns_simulator *self, unsigned *heard)
{
    int64_t due =
        pmns_health_clock() + STRETCH * PMNS_MILLISECOND / get(self, PMNS_FPGA_REG_CLOCK_KHZ);
    for (unsigned cycles = 0; cycles < STRETCH; cycles += STEP) {
        answer_all(self, heard);
        self->model->run(STEP);
        pass_interrupts(self);
    }
    for (int64_t early; (early = due - pmns_health_clock()) > 0;) {
        pmns_sim_wait(&self->mailbox->doorbell, *heard, MIN(early, IDLE_NAP));
        answer_all(self, heard);
    }
}

/* By the command, which need not have loaded the shim, or by any process that has. */
static bool is_wanted(const pmns_simulator *self)
{
    if (kill(self->command, 0) == 0 || errno != ESRCH ||
        flock(self->mailbox_fd, LOCK_EX | LOCK_NB) != 0)
        return true;
    flock(self->mailbox_fd, LOCK_UN);
    return false;
}

void pmns_simulator_power_up(const pmns_simulator *self)
{
    self->model->power_up();
    pthread_mutex_lock(&self->mailbox->life);
    self->mailbox->is_up = true;
}

void pmns_simulator_serve(const pmns_simulator *self)
{
    int64_t last_wanted = pmns_health_clock();
    for (unsigned heard = 0;;) {
        int64_t now = pmns_health_clock();
        if (is_wanted(self))
            last_wanted = now;
        else if (now - last_wanted > GRACE)
            return;

        if (needs_clock(self)) {
            run_stretch(self, &heard);
        } else {
            pmns_sim_wait(&self->mailbox->doorbell, heard, IDLE_NAP);
            answer_all(self, &heard);
        }
    }
}
