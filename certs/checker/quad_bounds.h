/* The worst case of the quad kernel's product, on every back end.  docs/curves.md has the proof. */
#ifndef PMNS_CERTS_QUAD_BOUNDS_H
#define PMNS_CERTS_QUAD_BOUNDS_H

#include "kernels/quad/params.h"

typedef struct {
    bool exact;    /* no intermediate value loses a bit that matters */
    bool closed;   /* the result is within the bounds again */
    bool stepwise; /* M is sparse, and kernels/quad/stepwise.h is exact too */
} pmns_quad_verdict;

pmns_quad_verdict pmns_quad_judge(const pmns_quad_params *params);

#endif
