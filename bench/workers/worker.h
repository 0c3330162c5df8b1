/* A worker is one contender in a process of its own, so that rival libraries never meet and each
 * can have its own environment.  It sets up, then takes one short sample for each request, which
 * lets the driver interleave all contenders.  Each answer is a line of JSON. */
#ifndef PMNS_BENCH_WORKER_H
#define PMNS_BENCH_WORKER_H

#include <stddef.h>

#define WORKER_MAX_OPERATIONS 8

typedef struct {
    const char *name;
    void (*run)(void);
} worker_operation;

typedef struct {
    const char *library; /* with its version */
    worker_operation operations[WORKER_MAX_OPERATIONS];
    size_t extra_results; /* that one run yields beyond the first, and that share its cost */
    void (*draw)(void);   /* optional: a new data set, before each sample */
    bool (*check)(void);  /* optional: whether the results are right, after each sample */
    bool uses_threads;    /* whose gain only the wall clock shows */
} worker_job;

/* Answers requests, "OPERATION BATCH-NANOSECONDS", until standard input ends. */
void worker_serve(const worker_job *job);

/* Exits after telling the driver why this contender cannot take part. */
[[noreturn]] void worker_decline(const char *reason);

/* Exits with "cannot WHAT", for what should never fail. */
void worker_require(bool succeeded, const char *what);

#endif
