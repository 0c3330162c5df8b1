#include "bench/workers/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int group = -1;
static clockid_t clock_id;

static int open_event(uint64_t event, int leader)
{
    struct perf_event_attr attributes = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof attributes,
        .config = event,
        .read_format = PERF_FORMAT_GROUP,
        .disabled = leader < 0, /* until the group is whole */
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, leader, 0);
}

const char *counters_open(bool wall_clock)
{
    clock_id = wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    int leader = open_event(PERF_COUNT_HW_CPU_CYCLES, -1);
    if (leader < 0 || open_event(PERF_COUNT_HW_INSTRUCTIONS, leader) < 0 ||
        ioctl(leader, PERF_EVENT_IOC_ENABLE, PERF_IOC_FLAG_GROUP) != 0)
        return errno == ENOENT ? "the machine exposes none" : strerror(errno);
    group = leader;
    return NULL;
}

static counters read_events(void)
{
    struct {
        uint64_t events, cycles, instructions;
    } values;
    if (group < 0 || read(group, &values, sizeof values) != sizeof values)
        return (counters){};
    return (counters){.cycles = (double)values.cycles, .instructions = (double)values.instructions};
}

static double read_clock(void)
{
    struct timespec now;
    clock_gettime(clock_id, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

/* The clock is read between the counters, so that it does not time their reading. */
void counters_start(counters *reading)
{
    *reading = read_events();
    reading->nanoseconds = read_clock();
}

void counters_stop(counters *reading)
{
    reading->nanoseconds = read_clock() - reading->nanoseconds;
    counters now = read_events();
    reading->cycles = now.cycles - reading->cycles;
    reading->instructions = now.instructions - reading->instructions;
}
