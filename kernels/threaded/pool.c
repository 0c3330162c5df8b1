#include "kernels/threaded/pool.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xmmintrin.h>

#include "kernels/base/vault.h"

/* Some tens of microseconds: many jobs long, and short beside a time slice. */
#define SPINS 4096

/* Jobs for which callers run alone after a sign that cores are short. */
#define REST 2048

/* Waking costs more than a job.  While helpers keep parking, the jobs between two wake-ups double,
 * up to this. */
#define LONGEST_WAKE_GAP 2048

/* Two lines, since CPUs fetch them in pairs. */
#define APART 128

/* Whoever moves a share from POSTED to TAKEN runs it. */
enum { IDLE, POSTED, TAKEN };

typedef struct {
    alignas(APART) atomic_uint state;
    atomic_uint parked; /* a futex */
    pmns_pool_task *task;
    const void *context;
    size_t share;
} helper;

/* Helper 0 stands for the caller, and has no thread. */
static struct {
    helper helpers[PMNS_POOL_MAX_THREADS];
    alignas(APART) atomic_bool owned;
    atomic_uint rest;
    /* The owner's. */
    size_t started;
    unsigned wake_gap, until_wake;
} pool;

static atomic_uint thread_limit;

void pmns_pool_set_threads(unsigned threads)
{
    atomic_store(&thread_limit, threads < PMNS_POOL_MAX_THREADS ? threads : PMNS_POOL_MAX_THREADS);
}

unsigned pmns_pool_threads(void)
{
    unsigned threads = atomic_load_explicit(&thread_limit, memory_order_relaxed);
    if (threads != 0)
        return threads;
    /* The call fails on machines with more CPUs than a set holds. */
    cpu_set_t cpus;
    threads =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (unsigned)CPU_COUNT(&cpus) : CPU_SETSIZE;
    threads = threads < PMNS_POOL_MAX_THREADS ? threads : PMNS_POOL_MAX_THREADS;
    atomic_compare_exchange_strong(&thread_limit, &(unsigned){}, threads);
    return threads;
}

static bool try_share(helper *self)
{
    if (atomic_load_explicit(&self->state, memory_order_relaxed) != POSTED ||
        !atomic_compare_exchange_strong(&self->state, &(unsigned){POSTED}, TAKEN))
        return false;
    self->task(self->context, self->share);
    atomic_store_explicit(&self->state, IDLE, memory_order_release);
    return true;
}

static void *help(void *argument)
{
    helper *self = argument;
    for (;;) {
        for (unsigned spins = 0; spins < SPINS; spins++) {
            if (try_share(self))
                spins = 0;
            else
                _mm_pause();
        }
        pmns_wipe_traces();
        atomic_store(&self->parked, 1);
        while (atomic_load(&self->parked))
            syscall(SYS_futex, &self->parked, FUTEX_WAIT_PRIVATE, 1, NULL, NULL, 0);
    }
    return NULL;
}

static void forget_helpers(void)
{
    memset(&pool, 0, sizeof pool);
}

/* As the library loads, so that no fork can come between a first job and this. */
__attribute__((constructor)) static void watch_for_forks(void)
{
    if (pthread_atfork(NULL, NULL, forget_helpers) != 0)
        atomic_store(&pool.owned, true);
}

/* Helpers take none of the host's signals. */
static bool start_helper(helper *self)
{
    sigset_t all, host_mask;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &host_mask);
    bool started = pthread_create(&thread, NULL, help, self) == 0;
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

static bool is_ready(size_t share)
{
    return share <= pool.started &&
           !atomic_load_explicit(&pool.helpers[share].parked, memory_order_relaxed);
}

/* Returns whether any of them is awake. */
static bool rouse_helpers(size_t shares)
{
    size_t ready = 0;
    for (size_t share = 1; share < shares; share++)
        ready += is_ready(share);
    if (pool.until_wake > 0) {
        pool.until_wake--;
    } else if (ready + 1 == shares) {
        pool.wake_gap = 0;
    } else {
        while (pool.started + 1 < shares && start_helper(&pool.helpers[pool.started + 1]))
            pool.started++;
        for (size_t share = 1; share < shares; share++) {
            if (atomic_exchange(&pool.helpers[share].parked, 0))
                syscall(SYS_futex, &pool.helpers[share].parked, FUTEX_WAKE_PRIVATE, 1, NULL, NULL,
                        0);
        }
        pool.wake_gap += pool.wake_gap < LONGEST_WAKE_GAP / 2 ? pool.wake_gap + 64 : 0;
        pool.until_wake = pool.wake_gap;
    }
    return ready > 0;
}

static void wait_for(helper *self)
{
    for (unsigned spins = 0; atomic_load_explicit(&self->state, memory_order_acquire) != IDLE;) {
        if (spins++ < SPINS) {
            _mm_pause();
        } else {
            atomic_store_explicit(&pool.rest, REST, memory_order_relaxed);
            sched_yield();
        }
    }
}

static void run_with_helpers(pmns_pool_task *task, const void *context, size_t shares)
{
    for (size_t share = 1; share < shares; share++) {
        helper *each = &pool.helpers[share];
        each->task = task;
        each->context = context;
        each->share = share;
        atomic_store_explicit(&each->state, POSTED, memory_order_release);
    }
    task(context, 0);
    for (size_t share = 1; share < shares; share++)
        try_share(&pool.helpers[share]);
    for (size_t share = 1; share < shares; share++)
        wait_for(&pool.helpers[share]);
}

/* Whoever finds the pool owned starts a rest, so two callers that keep meeting share it for about
 * one job in REST. */
bool pmns_pool_run(pmns_pool_task *task, const void *context, size_t shares)
{
    unsigned rest = atomic_load_explicit(&pool.rest, memory_order_relaxed);
    if (rest > 0 || atomic_exchange_explicit(&pool.owned, true, memory_order_acquire)) {
        atomic_store_explicit(&pool.rest, rest > 0 ? rest - 1 : REST, memory_order_relaxed);
        return false;
    }
    bool helped = rouse_helpers(shares);
    if (helped)
        run_with_helpers(task, context, shares);
    atomic_store_explicit(&pool.owned, false, memory_order_release);
    return helped;
}
