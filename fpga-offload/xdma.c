#include "fpga-offload/xdma.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernels/base/ct.h"

#define LINES 16
#define MAX_PATH 256

/* Drivers before 2025.2.0 leak the kernel's ERESTARTSYS for a time-out. */
#define OLD_TIMEOUT_ERRNO 512

/* All zeros is a node that was never opened. */
typedef struct {
    atomic_int fd_plus_one;
    _Atomic dev_t device;
    _Atomic ino_t inode;
} node;

static node user, to_card, from_card, lines[LINES];

/* A bit for each line that a thread of this process is listening to. */
static atomic_uint listening;

static int fd_of(const node *self)
{
    return self->fd_plus_one - 1;
}

/* A daemon may close every descriptor, and a key must not go to the file that gets the number. */
static bool is_node(const node *self, int fd)
{
    struct stat now;
    return fd >= 0 && fstat(fd, &now) == 0 && now.st_dev == self->device &&
           now.st_ino == self->inode;
}

static PMNS_NOINLINE bool reopen(node *self, int stale_fd, const char *prefix, const char *suffix,
                                 int access, pmns_trouble *trouble)
{
    char path[MAX_PATH];
    if (snprintf(path, sizeof path, "%s_%s", prefix, suffix) >= (int)sizeof path)
        return pmns_trouble_is(trouble, "the path is too long");
    int fd = open(path, access | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return pmns_trouble_is(trouble, "cannot open %s: %m", path);

    struct stat opened = {};
    fstat(fd, &opened);
    self->device = opened.st_dev;
    self->inode = opened.st_ino;
    int expected = stale_fd + 1;
    if (!atomic_compare_exchange_strong(&self->fd_plus_one, &expected, fd + 1))
        close(fd);
    return true;
}

static bool keep_open(node *self, const char *prefix, const char *suffix, int access,
                      pmns_trouble *trouble)
{
    int fd = fd_of(self);
    return is_node(self, fd) || reopen(self, fd, prefix, suffix, access, trouble);
}

bool pmns_xdma_open(const char *prefix, pmns_trouble *trouble)
{
    return keep_open(&user, prefix, "user", O_RDWR, trouble) &&
           keep_open(&to_card, prefix, "h2c_0", O_WRONLY, trouble) &&
           keep_open(&from_card, prefix, "c2h_0", O_RDONLY, trouble);
}

/* For writing too, which a lock needs. */
void pmns_xdma_open_lines(const char *prefix, unsigned count)
{
    for (unsigned line = 0; line < count && line < LINES; line++) {
        char suffix[16];
        pmns_trouble ignored;
        snprintf(suffix, sizeof suffix, "events_%u", line);
        keep_open(&lines[line], prefix, suffix, O_RDWR, &ignored);
    }
}

static void close_node(node *self)
{
    int fd = atomic_exchange(&self->fd_plus_one, 0) - 1;
    if (is_node(self, fd))
        close(fd);
}

void pmns_xdma_close(void)
{
    close_node(&user);
    close_node(&to_card);
    close_node(&from_card);
    for (unsigned line = 0; line < LINES; line++)
        close_node(&lines[line]);
}

static bool is_whole(ssize_t moved, size_t size, const char *what, pmns_trouble *trouble)
{
    if (moved == (ssize_t)size)
        return true;
    if (moved >= 0)
        return pmns_trouble_is(trouble, "%s was cut short, at %zd of %zu bytes", what, moved, size);
    if (errno == ETIMEDOUT || errno == OLD_TIMEOUT_ERRNO)
        return pmns_trouble_is(trouble, "%s timed out (errno %d)", what, errno);
    if (errno == EINTR)
        return pmns_trouble_is(trouble, "%s was interrupted by a signal", what);
    return pmns_trouble_is(trouble, "%s failed: %m", what);
}

bool pmns_xdma_get(uint32_t *value, unsigned offset, pmns_trouble *trouble)
{
    ssize_t moved = pread(fd_of(&user), value, sizeof *value, offset);
    return is_whole(moved, sizeof *value, "a register read", trouble) &&
           (*value != UINT32_MAX ||
            pmns_trouble_is(trouble, "a register reads as all ones, so the PCIe link is down"));
}

bool pmns_xdma_set(unsigned offset, uint32_t value, pmns_trouble *trouble)
{
    ssize_t moved = pwrite(fd_of(&user), &value, sizeof value, offset);
    return is_whole(moved, sizeof value, "a register write", trouble);
}

/* The driver pins the pages, and a fork must not then make them copy-on-write. */
void *pmns_xdma_buffer_new(size_t size)
{
    void *buffer =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (buffer == MAP_FAILED)
        return NULL;
    madvise(buffer, size, MADV_DONTFORK);
    madvise(buffer, size, MADV_DONTDUMP);
    return buffer;
}

void pmns_xdma_buffer_free(void *buffer, size_t size)
{
    if (buffer != NULL) {
        pmns_wipe(buffer, size);
        munmap(buffer, size);
    }
}

/* A signal would abort the transfer. */
static bool transfer(const node *self, void *buffer, uint64_t address, size_t size,
                     pmns_trouble *trouble)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool whole = self == &to_card ? is_whole(pwrite(fd_of(self), buffer, size, (off_t)address),
                                             size, "DMA to the card", trouble)
                                  : is_whole(pread(fd_of(self), buffer, size, (off_t)address), size,
                                             "DMA from the card", trouble);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return whole;
}

bool pmns_xdma_send(uint64_t address, void *buffer, size_t size, pmns_trouble *trouble)
{
    return transfer(&to_card, buffer, address, size, trouble);
}

bool pmns_xdma_receive(void *buffer, uint64_t address, size_t size, pmns_trouble *trouble)
{
    return transfer(&from_card, buffer, address, size, trouble);
}

void pmns_xdma_nap(int64_t nanoseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
}

/* A record lock belongs to the process, so it tells a parent from a child that shares its
 * descriptor, and ends when its holder dies. */
static bool set_lock(int fd, short type)
{
    return fcntl(fd, F_SETLK, &(struct flock){.l_type = type, .l_whence = SEEK_SET}) == 0;
}

/* Only a read clears the line's flag, and it blocks for ever if another reader has just done so.
 * A line therefore has one listener at a time in the whole system. */
static bool listen_alone(const node *line, int64_t nanoseconds)
{
    int fd = fd_of(line);
    if (!is_node(line, fd) || !set_lock(fd, F_WRLCK))
        return false;
    struct pollfd wanted = {.fd = fd, .events = POLLIN};
    int ready = poll(&wanted, 1, (int)((nanoseconds + PMNS_MILLISECOND - 1) / PMNS_MILLISECOND));
    uint32_t flag;
    bool works =
        ready <= 0 || (wanted.revents == POLLIN && pread(fd, &flag, sizeof flag, 0) == sizeof flag);
    set_lock(fd, F_UNLCK);
    return works;
}

void pmns_xdma_await(unsigned line, int64_t nanoseconds)
{
    unsigned bit = 1u << line;
    bool listened = false;
    if ((atomic_fetch_or(&listening, bit) & bit) == 0) {
        listened = listen_alone(&lines[line], nanoseconds);
        listening &= ~bit;
    }
    if (!listened)
        pmns_xdma_nap(nanoseconds);
}

static void forget_listeners(void)
{
    listening = 0;
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_listeners);
}
