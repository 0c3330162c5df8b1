/* The memory that the simulator shares with every process of its command.  A mapping, unlike a
 * socket, outlasts fork, chroot and the closing of every descriptor, as a driver does. */
#ifndef PMNS_FPGA_OFFLOAD_SIM_MAILBOX_H
#define PMNS_FPGA_OFFLOAD_SIM_MAILBOX_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/types.h>

#include "fpga-offload/registers.h"

/* Names the folder that holds the mailbox, and a file to stand for each node. */
#define PMNS_SIM_FOLDER_VARIABLE "PMNS_SIM_FOLDER"
#define PMNS_SIM_MAILBOX_FILE "mailbox"
#define PMNS_SIM_PREFIX "/dev/xdma0_"

/* The interrupt lines are FIFOs, which hold one word while the line's flag is set. */
typedef enum {
    PMNS_SIM_USER,
    PMNS_SIM_CONTROL,
    PMNS_SIM_H2C,
    PMNS_SIM_C2H,
    PMNS_SIM_EVENTS,
    PMNS_SIM_NODES = PMNS_SIM_EVENTS + PMNS_FPGA_INTERRUPTS,
} pmns_sim_node;

extern const char *const pmns_sim_node_names[PMNS_SIM_NODES];

typedef enum { PMNS_SIM_GET, PMNS_SIM_SET, PMNS_SIM_SEND, PMNS_SIM_RECEIVE } pmns_sim_access;

/* A caller holds one for one request, so a caller that is stopped or killed holds up no other. */
typedef struct {
    pthread_mutex_t holder;
    atomic_uint is_pending;
    pmns_sim_access access;
    uint64_t address;
    size_t size;
    bool answered;
    union {
        uint32_t value;
        uint8_t bytes[1 << 16];
    };
} pmns_sim_request;

typedef struct {
    pthread_mutex_t life; /* the simulator holds it */
    atomic_uint is_up, doorbell;
    dev_t device;
    ino_t inodes[PMNS_SIM_NODES];
    atomic_uint transfers, strikes; /* for tests: DMA calls, and calls that met an injected fault */
    pmns_sim_request requests[32];
} pmns_sim_mailbox;

/* Each returns NULL, with errno, on failure.  Opening takes a shared flock, which lasts as long as
 * the mapping and tells the simulator that it is still wanted.  *fd stays open for it to ask. */
pmns_sim_mailbox *pmns_sim_mailbox_create(const char *folder, int *fd);
pmns_sim_mailbox *pmns_sim_mailbox_open(const char *folder);

/* Sleeps while the word has that value, for less than a second.  False if a signal came. */
bool pmns_sim_wait(atomic_uint *word, unsigned value, long nanoseconds);
void pmns_sim_wake(atomic_uint *word);

/* A caller's side of one request.  It is not answered if the simulator has gone.  Posting returns
 * false if a signal came meanwhile. */
pmns_sim_request *pmns_sim_request_take(pmns_sim_mailbox *mailbox);
bool pmns_sim_request_post(pmns_sim_mailbox *mailbox, pmns_sim_request *request);
void pmns_sim_request_leave(pmns_sim_request *request);

#endif
