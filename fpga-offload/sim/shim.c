/* The library that LD_PRELOAD puts in front of libc.  Each node is a real file, so poll, locks, dup
 * and close need no help, and a descriptor is known by its inode, whatever has happened to it. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fpga-offload/sim/driver.h"
#include "fpga-offload/sim/faults.h"
#include "kernels/base/compiler.h"

#define EXPORTED __attribute__((visibility("default")))
#define ALIAS(name, of) EXPORTED typeof(of)(name) __attribute__((alias(#of)))

#define FIND_NEXT(name) (next.name = (typeof(name) *)dlsym(RTLD_NEXT, #name))

typedef struct {
    typeof(openat) *openat;
    typeof(read) *read;
    typeof(write) *write;
    typeof(pread) *pread;
    typeof(pwrite) *pwrite;
    typeof(lseek) *lseek;
} functions;

/* libc's own.  They are found by the time that our constructor has run, before there are threads or
 * signal handlers. */
static const functions *libc(void)
{
    static functions next;
    if (next.lseek == NULL) {
        FIND_NEXT(openat);
        FIND_NEXT(read);
        FIND_NEXT(write);
        FIND_NEXT(pread);
        FIND_NEXT(pwrite);
        FIND_NEXT(lseek);
    }
    return &next;
}

static pmns_sim_mailbox *mailbox;
static char folder[PATH_MAX - NAME_MAX];
static int mailbox_error = ENOENT;

__attribute__((constructor)) static void join_simulator(void)
{
    libc();
    const char *named = getenv(PMNS_SIM_FOLDER_VARIABLE);
    if (named == NULL)
        return;
    int before = errno;
    snprintf(folder, sizeof folder, "%s", named);
    mailbox = pmns_sim_mailbox_open(folder);
    mailbox_error = errno;
    errno = before;
}

static int fail(int error)
{
    errno = error;
    return -1;
}

/* PMNS_SIM_NODES if it is none. */
static pmns_sim_node node_of(int fd)
{
    struct stat file;
    if (mailbox == NULL || fstat(fd, &file) != 0 || file.st_dev != mailbox->device)
        return PMNS_SIM_NODES;
    pmns_sim_node node = 0;
    while (node < PMNS_SIM_NODES && mailbox->inodes[node] != file.st_ino)
        node++;
    return node;
}

static bool is_dma(pmns_sim_node node)
{
    return node == PMNS_SIM_H2C || node == PMNS_SIM_C2H;
}

/* A real card at this path is never reached.  The driver ignores O_NONBLOCK. */
static PMNS_NOINLINE int open_node(const char *name, int flags)
{
    if (mailbox == NULL)
        return fail(mailbox_error);
    if (pmns_sim_current_fault()->hides_nodes) {
        mailbox->strikes++;
        return fail(ENOENT);
    }
    for (pmns_sim_node node = 0; node < PMNS_SIM_NODES; node++) {
        if (strcmp(name, pmns_sim_node_names[node]) == 0) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s", folder, pmns_sim_node_names[node]);
            return libc()->openat(AT_FDCWD, path, flags & (O_ACCMODE | O_CLOEXEC));
        }
    }
    return fail(ENOENT);
}

static int open_at(int at, const char *path, int flags, mode_t mode)
{
    size_t length = strlen(PMNS_SIM_PREFIX);
    if (path != NULL && strncmp(path, PMNS_SIM_PREFIX, length) == 0)
        return open_node(path + length, flags);
    return libc()->openat(at, path, flags, mode);
}

static mode_t mode_of(int flags, va_list rest)
{
    return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved. */

EXPORTED int openat(int at, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = mode_of(flags, rest);
    va_end(rest);
    return open_at(at, path, flags, mode);
}

EXPORTED int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = mode_of(flags, rest);
    va_end(rest);
    return open_at(AT_FDCWD, path, flags, mode);
}

EXPORTED int __open_2(const char *path, int flags)
{
    return open_at(AT_FDCWD, path, flags, 0);
}

EXPORTED int __openat_2(int at, const char *path, int flags)
{
    return open_at(at, path, flags, 0);
}

/* A line's read blocks until its flag is set, and clears it. */
static ssize_t serve(int fd, pmns_sim_call call)
{
    if (call.node < PMNS_SIM_EVENTS)
        return pmns_sim_drive(mailbox, &call);
    if (call.writes)
        return fail(EINVAL);
    return call.count == sizeof(uint32_t) ? libc()->read(fd, call.buffer, call.count)
                                          : fail(EPROTO);
}

/* Registers advance the file's offset, and DMA does not. */
static ssize_t serve_at_offset(int fd, pmns_sim_call call)
{
    call.offset = libc()->lseek(fd, 0, SEEK_CUR);
    ssize_t result = serve(fd, call);
    if (result > 0 && call.node < PMNS_SIM_EVENTS && !is_dma(call.node))
        libc()->lseek(fd, result, SEEK_CUR);
    return result;
}

EXPORTED ssize_t pread(int fd, void *buffer, size_t count, off_t offset)
{
    pmns_sim_call call = {node_of(fd), false, buffer, count, offset};
    return call.node == PMNS_SIM_NODES ? libc()->pread(fd, buffer, count, offset) : serve(fd, call);
}

EXPORTED ssize_t pwrite(int fd, const void *buffer, size_t count, off_t offset)
{
    pmns_sim_call call = {node_of(fd), true, (void *)buffer, count, offset};
    return call.node == PMNS_SIM_NODES ? libc()->pwrite(fd, buffer, count, offset)
                                       : serve(fd, call);
}

EXPORTED ssize_t read(int fd, void *buffer, size_t count)
{
    pmns_sim_call call = {node_of(fd), false, buffer, count, 0};
    return call.node == PMNS_SIM_NODES ? libc()->read(fd, buffer, count)
                                       : serve_at_offset(fd, call);
}

EXPORTED ssize_t write(int fd, const void *buffer, size_t count)
{
    pmns_sim_call call = {node_of(fd), true, (void *)buffer, count, 0};
    return call.node == PMNS_SIM_NODES ? libc()->write(fd, buffer, count)
                                       : serve_at_offset(fd, call);
}

EXPORTED off_t lseek(int fd, off_t offset, int whence)
{
    pmns_sim_node node = node_of(fd);
    return node == PMNS_SIM_NODES || is_dma(node) ? libc()->lseek(fd, offset, whence)
                                                  : fail(ESPIPE);
}

/* What a fortified program calls instead. */
EXPORTED ssize_t __read_chk(int fd, void *buffer, size_t count, size_t room)
{
    if (count > room)
        abort();
    return read(fd, buffer, count);
}

EXPORTED ssize_t __pread_chk(int fd, void *buffer, size_t count, off_t offset, size_t room)
{
    if (count > room)
        abort();
    return pread(fd, buffer, count, offset);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* NOLINTBEGIN(readability-redundant-declaration) */
ALIAS(open64, open);
ALIAS(openat64, openat);
ALIAS(__open64_2, __open_2);
ALIAS(__openat64_2, __openat_2);
ALIAS(pread64, pread);
ALIAS(__pread64_chk, __pread_chk);
ALIAS(pwrite64, pwrite);
ALIAS(lseek64, lseek);
/* NOLINTEND(readability-redundant-declaration) */
