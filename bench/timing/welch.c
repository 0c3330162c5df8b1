#include "bench/timing/welch.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/base/compiler.h"

static const double crops[] = {0.05, 0.1,  0.2,  0.3,  0.4,   0.5,   0.6,    0.7, 0.8,
                               0.9,  0.95, 0.98, 0.99, 0.995, 0.999, 0.9999, 1};

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double count, mean, squares;
} moments;

static void include(moments *so_far, double x)
{
    double deviation = x - so_far->mean;
    so_far->mean += deviation / ++so_far->count;
    so_far->squares += deviation * (x - so_far->mean);
}

static double variance_of_mean(moments of)
{
    return of.squares / (of.count - 1) / of.count;
}

static int by_time(const void *a, const void *b)
{
    double x = ((const timing_sample *)a)->nanoseconds, y = ((const timing_sample *)b)->nanoseconds;
    return (x > y) - (x < y);
}

timing_verdict timing_judge(timing_sample *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, by_time);
    timing_verdict verdict = {.median = samples[count / 2].nanoseconds, .least_error = INFINITY};
    moments classes[2] = {};
    size_t next = 0;
    for (size_t i = 0; i < PMNS_COUNT(crops); i++) {
        double threshold = samples[(size_t)(crops[i] * (double)(count - 1))].nanoseconds;
        for (; next < count && samples[next].nanoseconds <= threshold; next++)
            include(&classes[samples[next].is_fixed], samples[next].nanoseconds);

        double error = sqrt(variance_of_mean(classes[0]) + variance_of_mean(classes[1]));
        double difference = classes[1].mean - classes[0].mean;
        if (!(error > 0)) /* a crop that holds one class, or one tick of the clock */
            continue;
        verdict.least_error = fmin(verdict.least_error, error);
        if (fabs(difference / error) > fabs(verdict.t)) {
            verdict.t = difference / error;
            verdict.difference = difference;
        }
    }
    return verdict;
}
