/* What the code that graph.h prints uses to hold a compiler to its order.  Neither macro emits an
 * instruction. */
#ifndef PMNS_SCHEDULE_PRINTED_H
#define PMNS_SCHEDULE_PRINTED_H

#if defined(__clang__)

/* The value exists by here.  Clang would otherwise schedule the code afresh; MemorySanitizer would
 * take this for a use of a secret. */
#if __has_feature(memory_sanitizer)
#define PMNS_COMPUTED(value)
#else
#define PMNS_COMPUTED(value) __asm__ volatile("" : "+v"(value))
#endif
#define PMNS_READ_AFRESH(pointer)

#else

/* Gcc would otherwise spill a constant that it could read again from where it came. */
#define PMNS_COMPUTED(value)
#define PMNS_READ_AFRESH(pointer) __asm__ volatile("" : "+r"(pointer))

#endif

#endif
