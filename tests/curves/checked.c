#include "tests/curves/checked.h"

#include "kernels/base/real.h"
#include "kernels/curves/group.h"
#include "tests/support/harness.h"

void checked_assert_weight(const pmns_field_kernel *field, const void *quad, int slot,
                           double weight)
{
    const pmns_quad_params *params = pmns_quad_params_of(field);
    for (int i = 0; i < params->degree; i++) {
        /* Not ck_assert: that costs a system call even when it holds. */
        double x = ((const pmns_quad_coefficient *)quad)[i][slot];
        if (!(pmns_real_abs(x) <= weight * params->bounds[i]) || x != (double)(int64_t)x)
            ck_abort_msg("coefficient %d of slot %d is %a, for weight %g", i, slot, x, weight);
    }
}

/* A formula of one step is not among those that the build compiles, so it is interpreted. */
static void run_by_steps(const pmns_field_kernel *field, void *registers,
                         const pmns_formula *formula, const pmns_mask choices[PMNS_SLOTS])
{
    const checked_curve *checked = (const checked_curve *)field;
    for (const pmns_step *step = formula->steps; step < formula->steps + formula->count; step++) {
        checked->real->ops->run(checked->real, registers, &(pmns_formula){step, 1}, choices);
        for (int slot = 0; slot < PMNS_SLOTS; slot++)
            checked_assert_weight(field, (char *)registers + step->result * field->quad_size, slot,
                                  checked->weights.of[step->result][slot]);
    }
}

static void run_checked(const pmns_field_kernel *field, void *registers,
                        const pmns_formula *formula, const pmns_mask choices[PMNS_SLOTS])
{
    const pmns_field_kernel *real = ((const checked_curve *)field)->real;
    alignas(PMNS_VAULT_ALIGNMENT) double
        whole[PMNS_REGISTERS * PMNS_QUAD_SIZE(PMNS_QUAD_MAX_DEGREE) / sizeof(double)];
    size_t size = PMNS_REGISTERS * field->quad_size;
    memcpy(whole, registers, size);
    real->ops->run(real, whole, formula, choices);
    run_by_steps(field, registers, formula, choices);
    for (size_t i = 0; i < size / sizeof *whole; i++) {
        if (whole[i] != ((const double *)registers)[i])
            ck_abort_msg("register %zu is not what the steps make it",
                         i * sizeof *whole / field->quad_size);
    }
}

static void load_checked(const pmns_field_kernel *field, void *r,
                         const pmns_limb *const residues[PMNS_SLOTS])
{
    const pmns_field_kernel *real = ((const checked_curve *)field)->real;
    real->ops->load(real, r, residues);
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        checked_assert_weight(field, r, slot, 1);
}

const pmns_curve *checked_curve_init(checked_curve *checked, const pmns_curve *real)
{
    *checked = (checked_curve){
        .field = *real->field,
        .ops = *real->field->ops,
        .weights = pmns_formula_weights(real->group->has_endomorphism),
        .real = real->field,
        .curve = *real,
    };
    checked->ops.run = run_checked;
    checked->ops.load = load_checked;
    checked->field.ops = &checked->ops;
    checked->curve.field = &checked->field;
    return &checked->curve;
}
