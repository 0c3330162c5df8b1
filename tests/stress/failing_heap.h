/* Tries out the failure of every allocation, pmns's and libcrypto's.  At each one the process
 * splits: a child sees it fail and runs on to the end, and the parent then sees it succeed. */
#ifndef PMNS_STRESS_FAILING_HEAP_H
#define PMNS_STRESS_FAILING_HEAP_H

#include <stddef.h>

#define TEST_TRACE_DEPTH 16
#define TEST_MAX_TRIALS 65536

enum { TEST_PMNS, TEST_LIBCRYPTO, TEST_ALLOCATORS };

typedef struct {
    int allocator;                 /* whose allocation failed */
    void *trace[TEST_TRACE_DEPTH]; /* of its callers */
    bool ended, is_right;
    long blocks[TEST_ALLOCATORS]; /* still allocated at the end */
} test_trial;

typedef struct {
    test_trial undisturbed; /* the parent's own run */
    size_t count;
    test_trial trials[TEST_MAX_TRIALS];
} test_findings;

/* Before libcrypto's first allocation.  The findings must be in shared memory.  If failures last,
 * a child's later allocations fail too while the heap is armed. */
void test_heap_install(test_findings *shared, bool failures_last);

/* Whether allocations are tried out.  Nothing may call libcheck meanwhile. */
void test_heap_arm(bool armed);

/* Whether an allocation has failed in this process. */
bool test_heap_has_failed(void);

/* Records the outcome and exits.  pmns may keep `kept` blocks that other runs do not. */
[[noreturn]] void test_heap_end(bool is_right, long kept);

#endif
