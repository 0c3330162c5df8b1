#include "provider/clock.h"

#include <time.h>

pmns_nanoseconds pmns_clock(void)
{
    struct timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * PMNS_SECOND + now.tv_nsec;
}
