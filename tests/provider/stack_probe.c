#include "tests/provider/stack_probe.h"

#include <stdlib.h>
#include <string.h>

#include <openssl/async.h>

#include "kernels/base/compiler.h"
#include "kernels/base/cpu.h"
#include "tests/support/harness.h"

/* An async job has 32 KiB of stack; the test's own frames take little of the rest. */
#define PAINTED_BYTES ((size_t)24 * 1024)
#define PAINT 0xa5

typedef struct {
    void (*operation)(void *);
    void *argument;
    size_t stack_used;
} stack_probe;

static PMNS_NOINLINE const volatile unsigned char *paint_stack(void)
{
    volatile unsigned char area[PAINTED_BYTES];
    for (size_t i = 0; i < PAINTED_BYTES; i++)
        area[i] = PAINT;

    /* A compiler that sees a local's address being returned may return NULL instead. */
    const volatile unsigned char *floor = area;
    __asm__("" : "+r"(floor));
    return floor;
}

static int run_on_painted_stack(void *argument)
{
    stack_probe *probe = *(stack_probe **)argument;
    const volatile unsigned char *floor = paint_stack();
    probe->operation(probe->argument);
    size_t untouched = 0;
    while (floor[untouched] == PAINT)
        untouched++;
    probe->stack_used = PAINTED_BYTES - untouched;
    return 1;
}

void test_assert_fits_async_job(void (*operation)(void *), void *argument)
{
    stack_probe probe = {operation, argument, 0}, *address = &probe;
    ASYNC_JOB *job = NULL;
    int result;
    ck_assert_int_eq(
        ASYNC_start_job(&job, NULL, &result, run_on_painted_stack, &address, sizeof(void *)),
        ASYNC_FINISH);
    ck_assert_uint_gt(probe.stack_used, 1024);
#ifndef PMNS_SANITIZED /* which widens every frame */
    const char *ceiling = getenv("PMNS_ISA");
    bool is_portable = pmns_cpu_isa() == PMNS_ISA_PORTABLE ||
                       (ceiling != NULL && strcmp(ceiling, "portable") == 0);
    ck_assert_uint_le(probe.stack_used, is_portable ? 20480 : 12288);
#endif
}
