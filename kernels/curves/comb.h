/* Multiples of a fixed point, from a table and without doublings.
 *
 * The scalar is made odd and cut into 4 * rows digits, each odd and below 2^window in magnitude.
 * Slot s sums digits s * rows and up.  Entry e of row i is two quads, x and y, whose slot s holds
 * (2e + 1) * 2^(window * (s * rows + i)) times the point.  Scalars are residues modulo the order.
 */
#ifndef PMNS_CURVES_COMB_H
#define PMNS_CURVES_COMB_H

#include "kernels/curves/work.h"

#define PMNS_ENTRY_QUADS 2

static inline size_t pmns_comb_entries(const pmns_group *group)
{
    return (size_t)1 << (group->window - 1);
}

static inline size_t pmns_comb_row_size(const pmns_curve *curve)
{
    return pmns_comb_entries(curve->group) * PMNS_ENTRY_QUADS * curve->field->quad_size;
}

/* TOTAL = k G */
void pmns_comb_multiply(pmns_work *work, const pmns_limb *k);
void pmns_comb_multiply_vartime(pmns_work *work, const pmns_limb *k);

/* TOTAL = k G + l Q, where `table` is the comb of Q.  If a partial sum meets its own abscissa in
 * that table or itself in the next slot, which whoever chose Q can arrange, TOTAL is (0 : 0 : 0)
 * instead. */
void pmns_comb_multiply_two_vartime(pmns_work *work, const pmns_limb *k, const pmns_limb *l,
                                    const void *table);

#endif
