#include "fpga-offload/health.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/param.h>
#include <time.h>

#define LEAST_REST (1000 * PMNS_MILLISECOND)
#define MOST_REST (3600 * LEAST_REST)

/* Trying a card that fails slowly, as by the driver's time-out, then takes 3% of one thread. */
#define REST_PER_TIME_LOST 32

/* No lock, so that a fork may come at any point.  A race can only lengthen or shorten one rest. */
static _Atomic int64_t resume_at; /* 0 while the card is sound */
static _Atomic int64_t rest, last_fault;
static atomic_bool on_trial;
static void (*log_cause)(const char *cause);

bool pmns_trouble_is(pmns_trouble *trouble, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trouble->text, sizeof trouble->text, format, arguments);
    va_end(arguments);
    return false;
}

int64_t pmns_health_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 * PMNS_MILLISECOND + now.tv_nsec;
}

void pmns_health_reset(void (*log)(const char *cause))
{
    resume_at = rest = last_fault = 0;
    on_trial = false;
    log_cause = log;
}

bool pmns_health_admits(void)
{
    int64_t due = resume_at;
    if (due == 0)
        return true;
    /* A trial may end with no verdict, so it does not bar the next one for ever. */
    int64_t now = pmns_health_clock();
    if (now < due || !atomic_compare_exchange_strong(&resume_at, &due, now + rest))
        return false;
    on_trial = true;
    return true;
}

bool pmns_health_is_resting(void)
{
    return resume_at != 0 && pmns_health_clock() < resume_at;
}

/* The rest doubles from fault to fault, even with successes between them, so a card that fails now
 * and then cannot flood the log.  Operations that were in flight together count once. */
void pmns_health_note_fault(const char *cause, int64_t lost)
{
    int64_t now = pmns_health_clock(), sound = 0;
    bool is_news = atomic_compare_exchange_strong(&resume_at, &sound, now + LEAST_REST);
    int64_t length = rest;
    if (atomic_exchange(&on_trial, false) || is_news)
        length = now - last_fault > 2 * MOST_REST ? 0 : 2 * length;
    length = MAX(length, MAX(LEAST_REST, REST_PER_TIME_LOST * lost));
    rest = MIN(length, MOST_REST);
    last_fault = now;
    resume_at = now + rest;
    if (is_news)
        log_cause(cause);
}

void pmns_health_note_success(void)
{
    if (on_trial && atomic_exchange(&on_trial, false))
        resume_at = 0;
}
