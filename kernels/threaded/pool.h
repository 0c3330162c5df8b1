/* The process's helper threads, for work that lasts microseconds.  They start at first use, spin
 * between jobs, and park when none comes.  A child of fork() starts its own.
 *
 * Help is never needed: the caller runs every share that no helper has begun, and runs alone for a
 * while when the pool has another caller or a helper has lost its core. */
#ifndef PMNS_THREADED_POOL_H
#define PMNS_THREADED_POOL_H

#include <stddef.h>

#define PMNS_POOL_MAX_THREADS 8

/* How many threads a job may use, with its caller.  Setting 0 restores the default: the CPUs
 * available, up to the maximum. */
void pmns_pool_set_threads(unsigned threads);
unsigned pmns_pool_threads(void);

/* Calls task(context, share) for each share below `shares`, at most PMNS_POOL_MAX_THREADS, and
 * returns when all have ended.  False, with none run, when the caller would do better alone.  Any
 * number of threads may call it at once. */
typedef void pmns_pool_task(const void *context, size_t share);
bool pmns_pool_run(pmns_pool_task *task, const void *context, size_t shares);

#endif
