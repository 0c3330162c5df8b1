/* Meloni's internal reductions on 64-bit words: Babai's rounding (Algorithms 5 and 7) and nearest
 * plane (Algorithms 4 and 6).  Constant time; the matrices are secret, and the shifts public. */
#ifndef PMNS_BABAI_REDUCE_H
#define PMNS_BABAI_REDUCE_H

#include <stddef.h>
#include <stdint.h>

#include "kernels/base/compiler.h"

typedef struct {
    size_t degree;
    bool plane;
    bool optimised;  /* only the high word of each term counts; h1 - h2 must be 64 */
    unsigned h1, h2; /* 0 < h2 < 64, and h2 < h1 < 128 */
} pmns_babai_method;

typedef struct {
    pmns_babai_method method;
    uint64_t lift;
    int64_t matrices[];
} pmns_babai_reducer;

/* The power of two by which nearest plane multiplies each quotient; as secret as the basis.  Beyond
 * what the checker asks, R times this must fit a signed word. */
uint64_t pmns_babai_lift(const int64_t *basis, size_t degree, unsigned h2);

/* In bytes. */
size_t pmns_babai_reducer_size(const pmns_babai_method *method);

/* From the basis B and the dual G of certs/babai.h, by rows. */
void pmns_babai_reducer_init(pmns_babai_reducer *reducer, const pmns_babai_method *method,
                             const int64_t *basis, const int64_t *dual);

/* r = v less a nearby lattice vector, for a v within the checker's V.  Destroys v, and takes
 * 2 * degree words of scratch. */
void pmns_babai_reduce(const pmns_babai_reducer *reducer, int64_t *r, pmns_u128 *v,
                       int64_t *scratch);

#endif
