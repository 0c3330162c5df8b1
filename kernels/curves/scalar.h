/* Integers modulo a curve's order. */
#ifndef PMNS_CURVES_SCALAR_H
#define PMNS_CURVES_SCALAR_H

#include "kernels/curves/group.h"
#include "kernels/integer/limbs.h"

static inline pmns_mask pmns_residue_is_zero(const pmns_curve *curve, const pmns_limb *x)
{
    return pmns_limbs_equal(x, (pmns_residue){}, curve->size);
}

/* Any curve->size limbs. */
static inline pmns_number pmns_whole_number(const pmns_curve *curve, const pmns_limb *x)
{
    return (pmns_number){x, curve->size * PMNS_LIMB_BITS};
}

/* r = x mod order.  Returns whether that is not zero, which the caller's answer reveals anyway. */
static inline bool pmns_scalar_admit(const pmns_curve *curve, pmns_limb *r, pmns_number x)
{
    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    pmns_mont_reduce(&curve->group->order, r, x, scratch);
    return pmns_declassify(~pmns_residue_is_zero(curve, r), PMNS_REVEAL_ADMISSION);
}

#endif
