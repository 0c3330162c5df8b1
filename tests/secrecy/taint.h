/* Secrets, as a memory checker sees them: Valgrind and MemorySanitizer both report a branch or an
 * address that depends on undefined memory, so a secret is marked as undefined. */
#ifndef PMNS_SECRECY_TAINT_H
#define PMNS_SECRECY_TAINT_H

#include <stddef.h>

#include "kernels/integer/number.h"

void taint_mark_secret(const void *memory, size_t size);
void taint_mark_public(const void *memory, size_t size);

static inline void taint_mark_number(pmns_number x)
{
    taint_mark_secret(x.limbs, PMNS_LIMBS(x.bits) * sizeof *x.limbs);
}

/* Whether any bit depends on a secret.  Always false when no checker is watching. */
bool taint_is_secret(const void *memory, size_t size);

#endif
