/* Whether sharing a product pays.  Between cores that have no cache in common it is slower than not
 * sharing, and only a clock can tell.  A product's time does not depend on its operands. */
#ifndef PMNS_THREADED_STOPWATCH_H
#define PMNS_THREADED_STOPWATCH_H

#include <stdint.h>
#include <x86intrin.h>

/* All zeros is a valid start. */
typedef struct {
    uint64_t started, best_alone; /* in ticks */
    unsigned products, losses, alone_until;
    bool sharing;
} pmns_stopwatch;

/* Called as each product starts, which ends the last one's lap.  Sets `sharing` for this one. */
static inline void pmns_stopwatch_lap(pmns_stopwatch *watch)
{
    /* One slow lap may hold a table scan or an interrupt, so only a run of them counts. */
    enum { TIMED_ALONE = 3, LOSSES = 8, BREAK = 256 };
    uint64_t now = __rdtsc(), lap = now - watch->started;
    watch->started = now;
    if (watch->sharing)
        watch->losses = lap > watch->best_alone + watch->best_alone / 8 ? watch->losses + 1 : 0;
    else if (watch->products == 0 || lap < watch->best_alone)
        watch->best_alone = watch->products == 0 ? UINT64_MAX / 2 : lap;

    if (watch->losses == LOSSES) {
        watch->losses = 0;
        watch->alone_until = watch->products + BREAK;
    }
    watch->sharing = watch->products >= TIMED_ALONE && watch->products >= watch->alone_until;
    watch->products++;
}

#endif
