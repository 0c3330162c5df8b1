#include "tests/stress/failing_heap.h"

#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "kernels/base/compiler.h"

/* A child that hangs is ended after this long, and counts as crashed. */
#define PATIENCE_SECONDS 120

/* begin_trial(), the allocator that called it, and a sanitizer's wrapper of backtrace(). */
#ifdef PMNS_SANITIZED
#define OWN_FRAMES 3
#else
#define OWN_FRAMES 2
#endif

static test_findings *findings;
static test_trial *own_trial;
static long blocks[TEST_ALLOCATORS];
static bool is_armed, stays_exhausted;

/* Whether to fail.  A bare system call, since pmns's fork handler would wait for this thread. */
static PMNS_NOINLINE bool begin_trial(int allocator)
{
    if (!is_armed || test_heap_has_failed())
        return is_armed && stays_exhausted;
    if (findings->count == TEST_MAX_TRIALS)
        abort();
    test_trial *trial = &findings->trials[findings->count++];
    void *trace[OWN_FRAMES + TEST_TRACE_DEPTH] = {};
    backtrace(trace, PMNS_COUNT(trace));
    memcpy(trial->trace, trace + OWN_FRAMES, sizeof trial->trace);
    trial->allocator = allocator;

    pid_t child = (pid_t)syscall(SYS_fork);
    if (child != 0) {
        waitpid(child, NULL, 0);
        return false;
    }
    own_trial = trial;
    close(STDERR_FILENO); /* or hundreds of failed loads would complain */
    alarm(PATIENCE_SECONDS);
    errno = ENOMEM;
    return true;
}

static void *counted(int allocator, void *block)
{
    blocks[allocator] += block != NULL;
    return block;
}

/* The linker sends pmns's calls here. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    return begin_trial(TEST_PMNS) ? NULL : counted(TEST_PMNS, __real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return begin_trial(TEST_PMNS) ? NULL : counted(TEST_PMNS, __real_calloc(count, size));
}

int __wrap_asprintf(char **text, const char *format, ...)
{
    if (begin_trial(TEST_PMNS))
        return -1;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(text, format, arguments);
    va_end(arguments);
    blocks[TEST_PMNS] += length >= 0;
    return length;
}

void __wrap_free(void *block)
{
    blocks[TEST_PMNS] -= block != NULL;
    __real_free(block);
}

static void *crypto_malloc(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return size == 0 || begin_trial(TEST_LIBCRYPTO) ? NULL
                                                    : counted(TEST_LIBCRYPTO, __real_malloc(size));
}

static void crypto_free(void *block, const char *file, int line)
{
    (void)file, (void)line;
    blocks[TEST_LIBCRYPTO] -= block != NULL;
    __real_free(block);
}

static void *crypto_realloc(void *block, size_t size, const char *file, int line)
{
    if (size == 0) {
        crypto_free(block, file, line);
        return NULL;
    }
    if (begin_trial(TEST_LIBCRYPTO))
        return NULL;
    blocks[TEST_LIBCRYPTO] += block == NULL;
    return realloc(block, size);
}

void test_heap_install(test_findings *shared, bool failures_last)
{
    stays_exhausted = failures_last;
    findings = shared;
    own_trial = &findings->undisturbed;
    if (!CRYPTO_set_mem_functions(crypto_malloc, crypto_realloc, crypto_free))
        abort();
    /* libcrypto crashes by itself in some trials.  libcheck's alarm would end the whole test. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){});
    signal(SIGALRM, SIG_DFL);
    signal(SIGSEGV, SIG_DFL);
}

void test_heap_arm(bool armed)
{
    is_armed = armed;
}

bool test_heap_has_failed(void)
{
    return own_trial != &findings->undisturbed;
}

void test_heap_end(bool is_right, long kept)
{
    blocks[TEST_PMNS] -= kept;
    memcpy(own_trial->blocks, blocks, sizeof blocks);
    own_trial->is_right = is_right;
    own_trial->ended = true;
    _exit(EXIT_SUCCESS);
}
