/* Welch's t-test between two classes of timings, with dudect's cropping. */
#ifndef PMNS_TIMING_WELCH_H
#define PMNS_TIMING_WELCH_H

#include <stddef.h>

typedef struct {
    double nanoseconds;
    bool is_fixed;
} timing_sample;

typedef struct {
    double median;
    double t, difference; /* fixed minus random, for the crop with the largest |t| */
    double least_error;   /* the smallest standard error of that difference, over all crops */
} timing_verdict;

/* Interruptions only add time, and would drown a small difference.  So the test is run on all the
 * samples, and again on those below each of several percentiles.  Sorts the samples. */
timing_verdict timing_judge(timing_sample *samples, size_t count);

#endif
