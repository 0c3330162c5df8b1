#include "fpga-offload/sim/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernels/base/compiler.h"

#define LIFE_CHECK_NANOSECONDS 200000000

const char *const pmns_sim_node_names[PMNS_SIM_NODES] = {
    "user",      "control",   "h2c_0",     "c2h_0",     "events_0",  "events_1",  "events_2",
    "events_3",  "events_4",  "events_5",  "events_6",  "events_7",  "events_8",  "events_9",
    "events_10", "events_11", "events_12", "events_13", "events_14", "events_15",
};

static int open_file(const char *folder, int flags)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" PMNS_SIM_MAILBOX_FILE, folder);
    return open(path, flags | O_RDWR | O_CLOEXEC, 0600);
}

static pmns_sim_mailbox *map(int fd)
{
    void *memory = mmap(NULL, sizeof(pmns_sim_mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

pmns_sim_mailbox *pmns_sim_mailbox_create(const char *folder, int *fd)
{
    *fd = open_file(folder, O_CREAT | O_EXCL);
    pmns_sim_mailbox *mailbox = *fd < 0 || ftruncate(*fd, sizeof *mailbox) != 0 ? NULL : map(*fd);
    if (mailbox == NULL)
        return NULL;
    pthread_mutexattr_t robust;
    pthread_mutexattr_init(&robust);
    pthread_mutexattr_setpshared(&robust, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&robust, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&mailbox->life, &robust);
    for (size_t i = 0; i < PMNS_COUNT(mailbox->requests); i++)
        pthread_mutex_init(&mailbox->requests[i].holder, &robust);
    return mailbox;
}

pmns_sim_mailbox *pmns_sim_mailbox_open(const char *folder)
{
    int fd = open_file(folder, 0);
    if (fd < 0)
        return NULL;
    pmns_sim_mailbox *mailbox = flock(fd, LOCK_SH) == 0 ? map(fd) : NULL;
    close(fd);
    return mailbox;
}

bool pmns_sim_wait(atomic_uint *word, unsigned value, long nanoseconds)
{
    struct timespec limit = {.tv_nsec = nanoseconds};
    return syscall(SYS_futex, word, FUTEX_WAIT, value, &limit) == 0 || errno != EINTR;
}

void pmns_sim_wake(atomic_uint *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE, INT_MAX);
}

/* Whether we hold it now, from its holder's death or not. */
static bool seize(pthread_mutex_t *mutex)
{
    int error = pthread_mutex_trylock(mutex);
    if (error == EOWNERDEAD)
        pthread_mutex_consistent(mutex);
    return error == 0 || error == EOWNERDEAD;
}

static bool await_answer(pmns_sim_mailbox *mailbox, pmns_sim_request *request)
{
    bool undisturbed = true;
    while (request->is_pending && mailbox->is_up) {
        mailbox->doorbell++;
        pmns_sim_wake(&mailbox->doorbell);
        undisturbed &= pmns_sim_wait(&request->is_pending, 1, LIFE_CHECK_NANOSECONDS);
        if (request->is_pending && seize(&mailbox->life)) {
            mailbox->is_up = false;
            pthread_mutex_unlock(&mailbox->life);
        }
    }
    return undisturbed;
}

pmns_sim_request *pmns_sim_request_take(pmns_sim_mailbox *mailbox)
{
    for (;; usleep(1000)) {
        for (size_t i = 0; i < PMNS_COUNT(mailbox->requests); i++) {
            pmns_sim_request *request = &mailbox->requests[i];
            if (seize(&request->holder)) {
                await_answer(mailbox, request); /* to a holder that died */
                return request;
            }
        }
    }
}

bool pmns_sim_request_post(pmns_sim_mailbox *mailbox, pmns_sim_request *request)
{
    request->answered = false;
    request->is_pending = 1;
    return await_answer(mailbox, request);
}

void pmns_sim_request_leave(pmns_sim_request *request)
{
    memset(request->bytes, 0, request->size);
    pthread_mutex_unlock(&request->holder);
}
