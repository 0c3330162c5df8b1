/* Constant-time building blocks.  A mask is a word of all ones (true) or all zeros (false). */
#ifndef PMNS_BASE_CT_H
#define PMNS_BASE_CT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "kernels/base/compiler.h"

typedef uint64_t pmns_mask;

/* The only facts about a secret that may steer a branch; docs/threat-model.md says what each
 * reveals.  Lengths are public from the start. */
typedef enum {
    PMNS_REVEAL_DEGREE,
    PMNS_REVEAL_ADMISSION,
    PMNS_REVEAL_MONITOR,
    PMNS_REVEAL_FAULT,
} pmns_disclosure;

#ifdef PMNS_SECRECY_TEST
/* Supplied by tests/secrecy, which marks the word as defined for its memory checker. */
void pmns_secrecy_disclose(pmns_mask *verdict, pmns_disclosure what);
#endif

/* Turns a secret mask into a bool that may be branched on. */
PMNS_INLINE bool pmns_declassify(pmns_mask verdict, pmns_disclosure what)
{
#ifdef PMNS_SECRECY_TEST
    pmns_secrecy_disclose(&verdict, what);
#else
    (void)what;
#endif
    return verdict != 0;
}

/* Hides a value's range from the optimiser, which would turn a mask back into a branch. */
PMNS_INLINE uint64_t pmns_ct_barrier(uint64_t x)
{
    __asm__("" : "+r"(x));
    return x;
}

PMNS_INLINE pmns_mask pmns_ct_from_bit(uint64_t bit)
{
    return 0 - pmns_ct_barrier(bit);
}

PMNS_INLINE pmns_mask pmns_ct_is_zero(uint64_t x)
{
    return pmns_ct_from_bit((~x & (x - 1)) >> 63);
}

PMNS_INLINE pmns_mask pmns_ct_equal(uint64_t a, uint64_t b)
{
    return pmns_ct_is_zero(a ^ b);
}

/* a < b, unsigned. */
PMNS_INLINE pmns_mask pmns_ct_less(uint64_t a, uint64_t b)
{
    return pmns_ct_from_bit(((~a & b) | (~(a ^ b) & (a - b))) >> 63);
}

PMNS_INLINE uint64_t pmns_ct_select(pmns_mask mask, uint64_t if_set, uint64_t if_clear)
{
    return if_clear ^ (mask & (if_set ^ if_clear));
}

PMNS_INLINE void pmns_wipe(void *memory, size_t size)
{
    memset(memory, 0, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

#endif
