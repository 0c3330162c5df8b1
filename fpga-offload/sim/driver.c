#include "fpga-offload/sim/driver.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "fpga-offload/sim/faults.h"

#define REGISTER_BYTES 4
#define PAGE 4096

static ssize_t fail(int error)
{
    errno = error;
    return -1;
}

static const pmns_sim_fault *fault_for(pmns_sim_access access)
{
    const pmns_sim_fault *fault = pmns_sim_current_fault();
    return fault->accesses >> access & 1 ? fault : NULL;
}

static void spoil(pmns_sim_mailbox *mailbox, pmns_sim_request *request)
{
    const pmns_sim_fault *fault = fault_for(request->access);
    if (fault != NULL && fault->spoil != NULL && fault->spoil(request))
        mailbox->strikes++;
}

/* Moves at most one request's bytes.  False if the card did not answer, or a signal aborted DMA. */
static bool exchange(pmns_sim_mailbox *mailbox, pmns_sim_access access, uint8_t *bytes,
                     uint64_t address, size_t size)
{
    bool writes = access == PMNS_SIM_SET || access == PMNS_SIM_SEND;
    pmns_sim_request *request = pmns_sim_request_take(mailbox);
    request->access = access;
    request->address = address;
    request->size = size;
    if (writes) {
        memcpy(request->bytes, bytes, size);
        spoil(mailbox, request);
    }
    bool undisturbed = pmns_sim_request_post(mailbox, request), answered = request->answered;
    if (!writes && answered) {
        spoil(mailbox, request);
        memcpy(bytes, request->bytes, size);
    }
    pmns_sim_request_leave(request);
    return answered && (undisturbed || access == PMNS_SIM_GET || access == PMNS_SIM_SET);
}

/* The identifiers of XDMA's own blocks, and each channel's alignment. */
static uint32_t control_register(off_t offset)
{
    if (offset % 0x1000 == 0 && offset <= 0x3000)
        return 0x1FC00006 | (uint32_t)offset << 4;
    return offset == 0x4C || offset == 0x104C ? 0x00010140 : 0;
}

/* The count is ignored, and a card that does not answer reads as all ones. */
static ssize_t access_register(pmns_sim_mailbox *mailbox, const pmns_sim_call *call)
{
    if (call->offset % REGISTER_BYTES != 0)
        return fail(EPROTO);
    if (call->node == PMNS_SIM_CONTROL) {
        if (!call->writes)
            memcpy(call->buffer, &(uint32_t){control_register(call->offset)}, REGISTER_BYTES);
    } else if (!exchange(mailbox, call->writes ? PMNS_SIM_SET : PMNS_SIM_GET, call->buffer,
                         call->offset, REGISTER_BYTES) &&
               !call->writes) {
        memset(call->buffer, 0xFF, REGISTER_BYTES);
    }
    return REGISTER_BYTES;
}

static bool takes_writes(void *buffer, size_t size)
{
    size_t lead = (uintptr_t)buffer % PAGE;
    return madvise((char *)buffer - lead, lead + size, MADV_POPULATE_WRITE) == 0;
}

/* The driver pins pages for writing in both directions.  Kernels before 5.14 cannot tell us. */
static bool can_pin(void *buffer, size_t size)
{
    char probe = 0;
    return takes_writes(buffer, size) || !takes_writes(&probe, 1);
}

static ssize_t transfer(pmns_sim_mailbox *mailbox, const pmns_sim_call *call)
{
    pmns_sim_access access = call->writes ? PMNS_SIM_SEND : PMNS_SIM_RECEIVE;
    if (call->writes != (call->node == PMNS_SIM_H2C) || call->count == 0)
        return fail(EINVAL);
    if (!can_pin(call->buffer, call->count))
        return fail(EFAULT);

    mailbox->transfers++;
    const pmns_sim_fault *fault = fault_for(access);
    bool is_cut = fault != NULL && fault->spoil == NULL;
    size_t count = is_cut ? call->count / 2 : call->count;
    for (size_t done = 0, size; done < count; done += size) {
        size = MIN(count - done, sizeof mailbox->requests->bytes);
        if (!exchange(mailbox, access, (uint8_t *)call->buffer + done, call->offset + done, size))
            return done > 0 ? (ssize_t)done : fail(ETIMEDOUT);
    }
    mailbox->strikes += is_cut;
    return is_cut && fault->error != 0 ? fail(fault->error) : (ssize_t)count;
}

ssize_t pmns_sim_drive(pmns_sim_mailbox *mailbox, const pmns_sim_call *call)
{
    if (call->offset < 0)
        return fail(EINVAL);
    return call->node == PMNS_SIM_USER || call->node == PMNS_SIM_CONTROL
               ? access_register(mailbox, call)
               : transfer(mailbox, call);
}
