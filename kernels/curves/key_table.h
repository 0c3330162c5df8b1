/* The comb of any point, built in slices.  The build makes the generator's in the same way. */
#ifndef PMNS_CURVES_KEY_TABLE_H
#define PMNS_CURVES_KEY_TABLE_H

#include "kernels/curves/curve.h"

struct pmns_key_table {
    const pmns_curve *curve;
    pmns_point key;
    size_t doublings, rows; /* done so far */

    /* Laid out as comb.h says.  The first two entries past the finished rows hold B and 2B, where
     * B is the next row's first point. */
    alignas(PMNS_VAULT_ALIGNMENT) char comb[];
};

#endif
