#include "kernels/curves/key_table.h"

#include "kernels/curves/comb.h"
#include "kernels/curves/invert.h"

/* X, Y, ZZ and ZZZ. */
#define POINT_QUADS 4

/* A point that waits to be made affine, then the product of the ZZZ before it. */
#define WAITING_QUADS (POINT_QUADS + 1)

/* B and 2B. */
#define SEEDS 2

/* While the slots are being spread, the start of the comb holds two points. */
static_assert(2 * POINT_QUADS <= 4 * PMNS_ENTRY_QUADS, "a comb has at least four entries");

size_t pmns_key_table_bytes(const pmns_curve *curve)
{
    return sizeof(pmns_key_table) + curve->group->rows * pmns_comb_row_size(curve) +
           SEEDS * PMNS_ENTRY_QUADS * curve->field->quad_size;
}

pmns_key_table *pmns_key_table_new(pmns_vault *vault, const pmns_curve *curve,
                                   const pmns_point *public_key)
{
    pmns_key_table *table = pmns_vault_alloc_scratch(vault, pmns_key_table_bytes(curve));
    if (table != NULL)
        *table = (pmns_key_table){.curve = curve, .key = *public_key};
    return table;
}

static char *quad_at(const pmns_work *work, char *quads, size_t index)
{
    return quads + index * work->curve->field->quad_size;
}

static char *waiting(const pmns_work *work, size_t index)
{
    return pmns_work_quad(work, PMNS_REGISTERS + index * WAITING_QUADS);
}

/* Queues COMB as point `index`. */
static void queue(pmns_work *work, size_t index)
{
    pmns_work_copy(work, waiting(work, index), pmns_work_quad(work, PMNS_COMB_X), POINT_QUADS);
    if (index == 0) {
        pmns_work_move(work, PMNS_RUNNING, PMNS_COMB_ZZZ);
    } else {
        pmns_work_move(work, PMNS_REGISTERS + index * WAITING_QUADS + POINT_QUADS, PMNS_RUNNING);
        pmns_work_run(work, &pmns_formula_comb_wind, 0);
    }
}

/* Also gives the first point its empty product. */
static void invert_running(pmns_work *work)
{
    static const pmns_residue one = {1};
    const pmns_field_kernel *field = work->curve->field;
    const pmns_modulus *p = &work->curve->group->p;
    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    pmns_residue z[PMNS_SLOTS];
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        pmns_work_store(work, z[slot], PMNS_RUNNING, slot);
    for (int slot = 0; slot < PMNS_SLOTS; slot += 2)
        pmns_invert_both(p, z[slot], p, z[slot + 1]);
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        pmns_mont_multiply(p, z[slot], z[slot], one, scratch);
    field->ops->load(field, pmns_work_quad(work, PMNS_RUNNING),
                     (const pmns_limb *[]){z[0], z[1], z[2], z[3]});
    field->ops->load(field, quad_at(work, waiting(work, 0), POINT_QUADS),
                     (const pmns_limb *[]){one, one, one, one});
}

/* Queues COMB and its double after `count` other points, and writes them all as entries. */
static void write_entries(pmns_work *work, char *entries, size_t count)
{
    queue(work, count);
    pmns_work_run(work, &pmns_formula_comb_double, 0);
    queue(work, count + 1);
    invert_running(work);
    for (size_t i = count + SEEDS; i-- > 0;) {
        pmns_work_copy(work, pmns_work_quad(work, PMNS_COMB_X), waiting(work, i), POINT_QUADS);
        pmns_work_move(work, PMNS_EARLIER, PMNS_REGISTERS + i * WAITING_QUADS + POINT_QUADS);
        pmns_work_run(work, &pmns_formula_comb_unwind, 0);
        pmns_work_copy(work, quad_at(work, entries, i * PMNS_ENTRY_QUADS),
                       pmns_work_quad(work, PMNS_ENTRY_X), PMNS_ENTRY_QUADS);
    }
}

static void run_on_entry(pmns_work *work, const pmns_formula *formula, const char *entry)
{
    pmns_work_copy(work, pmns_work_quad(work, PMNS_ENTRY_X), entry, PMNS_ENTRY_QUADS);
    pmns_work_run(work, formula, 0);
}

static void build_row(pmns_work *work, pmns_key_table *table)
{
    char *row = table->comb + table->rows++ * pmns_comb_row_size(table->curve);
    size_t count = pmns_comb_entries(table->curve->group);
    run_on_entry(work, &pmns_formula_comb_start, row);
    queue(work, 0);
    for (size_t i = 1; i < count; i++) {
        run_on_entry(work, &pmns_formula_comb_add, quad_at(work, row, PMNS_ENTRY_QUADS));
        queue(work, i);
    }
    run_on_entry(work, &pmns_formula_comb_add, row);
    write_entries(work, row, count);
}

/* Every slot starts at the key and doubles, and slot s is set aside after s * span doublings. */
static void spread_slots(pmns_work *work, pmns_key_table *table, size_t span)
{
    const pmns_field_kernel *field = table->curve->field;
    char *doubled = table->comb, *aside = quad_at(work, doubled, POINT_QUADS);
    char *comb = pmns_work_quad(work, PMNS_COMB_X);
    if (table->doublings == 0) {
        const pmns_limb *x = table->key.x, *y = table->key.y;
        field->ops->load(field, pmns_work_quad(work, PMNS_ENTRY_X),
                         (const pmns_limb *[]){x, x, x, x});
        field->ops->load(field, pmns_work_quad(work, PMNS_ENTRY_Y),
                         (const pmns_limb *[]){y, y, y, y});
        pmns_work_run(work, &pmns_formula_comb_start, 0);
        pmns_work_copy(work, aside, comb, POINT_QUADS);
    } else {
        pmns_work_copy(work, comb, doubled, POINT_QUADS);
    }

    /* A doubling is 14 steps, so a slice is about half of a ladder. */
    for (size_t i = 0;
         i < 2 * table->curve->group->rows && table->doublings < (PMNS_SLOTS - 1) * span; i++) {
        pmns_work_run(work, &pmns_formula_comb_double, 0);
        table->doublings++;
        for (size_t j = 0; j < POINT_QUADS; j++) {
            const void *sources[PMNS_SLOTS];
            for (size_t slot = 0; slot < PMNS_SLOTS; slot++)
                sources[slot] = quad_at(work, table->doublings == slot * span ? comb : aside, j);
            field->ops->gather(field, quad_at(work, aside, j), sources);
        }
    }

    pmns_work_copy(work, doubled, comb, POINT_QUADS);
    if (table->doublings == (PMNS_SLOTS - 1) * span) {
        pmns_work_copy(work, comb, aside, POINT_QUADS);
        write_entries(work, table->comb, 0);
    }
}

pmns_progress pmns_key_table_prepare(pmns_key_table *table)
{
    const pmns_group *group = table->curve->group;
    pmns_work work;
    if ((table->doublings == 0 && !pmns_curve_contains(table->curve, &table->key)) ||
        !pmns_work_open(&work, table->curve, (pmns_comb_entries(group) + SEEDS) * WAITING_QUADS))
        return PMNS_DECLINED;

    size_t span = group->rows * group->window;
    if (table->doublings < (PMNS_SLOTS - 1) * span)
        spread_slots(&work, table, span);
    else
        build_row(&work, table);
    pmns_work_close(&work);
    return table->rows == group->rows ? PMNS_READY : PMNS_WORKING;
}
