#include "kernels/curves/comb.h"

#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

/* Puts entry indexes[s] of a row in slot s of ENTRY. */
typedef void entry_reader(pmns_work *work, const char *row, const uint64_t *indexes);

static void read_entry(pmns_work *work, const char *row, const uint64_t *indexes)
{
    const pmns_field_kernel *field = work->curve->field;
    for (size_t i = 0; i < PMNS_ENTRY_QUADS; i++)
        field->ops->select(field, pmns_work_quad(work, PMNS_ENTRY_X + i),
                           row + i * field->quad_size, PMNS_ENTRY_QUADS * field->quad_size,
                           pmns_comb_entries(work->curve->group), indexes);
}

static void read_entry_vartime(pmns_work *work, const char *row, const uint64_t *indexes)
{
    const pmns_field_kernel *field = work->curve->field;
    for (size_t i = 0; i < PMNS_ENTRY_QUADS; i++) {
        const void *sources[PMNS_SLOTS];
        for (int slot = 0; slot < PMNS_SLOTS; slot++)
            sources[slot] = row + (indexes[slot] * PMNS_ENTRY_QUADS + i) * field->quad_size;
        field->ops->gather(field, pmns_work_quad(work, PMNS_ENTRY_X + i), sources);
    }
}

/* A window has from 3 to 8 bits. */
#define MAX_ROWS (PMNS_CURVE_MAX_LIMBS * PMNS_LIMB_BITS / (3 * PMNS_SLOTS))

/* Twice each entry's index, plus one to negate it: the wiped stack has no room for more. */
typedef uint8_t row_digits[PMNS_SLOTS];

/* All at once, for the reason that kernels/window.c gives. */
PMNS_NOINLINE static void find_digits(const pmns_group *group, row_digits *rows, const pmns_limb *k)
{
    size_t size = group->order.size, window = group->window, half = pmns_comb_entries(group);

    /* For an even k, take the odd number order - k and negate every digit. */
    pmns_residue odd;
    pmns_mask negated = pmns_ct_is_zero(k[0] & 1);
    mpn_sub_n(odd, group->order.p, k, (mp_size_t)size);
    pmns_limbs_copy_if(~negated, odd, k, size);

    /* Drop the low bit and set a bit just above the last window's others.  Then a window that reads
     * t stands for the digit 2t + 1 - 2^window. */
    for (size_t row = 0; row < group->rows; row++) {
        for (size_t slot = 0; slot < PMNS_SLOTS; slot++) {
            size_t digit = slot * group->rows + row;
            uint64_t t =
                pmns_number_bits((pmns_number){odd, group->order.bits}, digit * window + 1, window);
            t |= digit + 1 == PMNS_SLOTS * group->rows ? half : 0;
            pmns_mask negative = pmns_ct_is_zero(t & half);
            uint64_t index = (t ^ negative) & (half - 1);
            rows[row][slot] = (uint8_t)(index << 1 | ((negative ^ negated) & 1));
        }
    }
}

/* Adds k times the table's point to the slots of COMB, the first row by the formula `first`.
 *
 * Within a slot that starts empty, each digit outweighs all those before it, and their span is far
 * below the order, so no addition meets equal or opposite points. */
static void add_digits(pmns_work *work, const char *table, const pmns_limb *k, entry_reader *read,
                       const pmns_formula *first)
{
    const pmns_group *group = work->curve->group;
    size_t count = group->rows;
    row_digits rows[MAX_ROWS];
    find_digits(group, rows, k);
    for (size_t row = 0; row < count; row++, table += pmns_comb_row_size(work->curve)) {
        uint64_t indexes[PMNS_SLOTS];
        pmns_mask signs[PMNS_SLOTS];
        for (size_t slot = 0; slot < PMNS_SLOTS; slot++) {
            indexes[slot] = rows[row][slot] >> 1;
            signs[slot] = pmns_ct_from_bit(rows[row][slot] & 1);
        }
        read(work, table, indexes);
        pmns_work_run_each(work, row == 0 ? first : &pmns_formula_comb_add, signs);
    }
}

/* Neighbouring slots of one scalar differ as its digits do.  But all four span the order, so the
 * two halves can be equal or opposite, and the last addition is complete. */
static void sum_slots(pmns_work *work)
{
    pmns_work_run(work, &pmns_formula_comb_join, 0);
    pmns_work_run(work, &pmns_formula_add, 0);
}

void pmns_comb_multiply(pmns_work *work, const pmns_limb *k)
{
    add_digits(work, work->curve->comb, k, read_entry, &pmns_formula_comb_start);
    sum_slots(work);
}

void pmns_comb_multiply_vartime(pmns_work *work, const pmns_limb *k)
{
    add_digits(work, work->curve->comb, k, read_entry_vartime, &pmns_formula_comb_start);
    sum_slots(work);
}

void pmns_comb_multiply_two_vartime(pmns_work *work, const pmns_limb *k, const pmns_limb *l,
                                    const void *table)
{
    add_digits(work, work->curve->comb, k, read_entry_vartime, &pmns_formula_comb_start);
    add_digits(work, table, l, read_entry_vartime, &pmns_formula_comb_add);
    sum_slots(work);
}
