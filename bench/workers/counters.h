/* A clock, and perf's counters for the calling thread in user mode. */
#ifndef PMNS_BENCH_COUNTERS_H
#define PMNS_BENCH_COUNTERS_H

typedef struct {
    double nanoseconds, cycles, instructions;
} counters;

/* The clock is the thread's CPU time, which stops while other processes run, unless the wall clock
 * is asked for.  Returns NULL, or why there are no counters: they then read zero. */
const char *counters_open(bool wall_clock);

void counters_start(counters *reading);

/* Turns that reading into what has passed since. */
void counters_stop(counters *reading);

#endif
