/* Compiled once for each back end. */
#include "kernels/curves/formulas.h"
#include "kernels/quad/operations.h"
#include "kernels/quad/quad.h"

typedef struct {
    const pmns_formula *formula;
    void (*run)(void *registers, const pmns_mask choices[PMNS_SLOTS]);
} compiled_formula;

#define PRODUCT(name)                                                                              \
    static PMNS_NOINLINE void multiply_##name([[maybe_unused]] const pmns_field_kernel *field,     \
                                              vec *r, const stored_vec *a, const stored_vec *b)

/* The degree is followed by the row's compiled formulas, and an empty one. */
#define DEFINE_ROW(name, degree, ...)                                                              \
    static PMNS_NOINLINE void interpret_##name(const pmns_field_kernel *field, void *registers,    \
                                               const pmns_formula *formula,                        \
                                               const pmns_mask choices[PMNS_SLOTS])                \
    {                                                                                              \
        run_formula(field, degree, multiply_##name, registers, formula, choices);                  \
    }                                                                                              \
    static void run_##name(const pmns_field_kernel *field, void *registers,                        \
                           const pmns_formula *formula, const pmns_mask choices[PMNS_SLOTS])       \
    {                                                                                              \
        static const compiled_formula compiled[] = {__VA_ARGS__};                                  \
        const compiled_formula *found = compiled;                                                  \
        while (found->formula != NULL && found->formula != formula)                                \
            found++;                                                                               \
        if (found->formula != NULL)                                                                \
            found->run(registers, choices);                                                        \
        else                                                                                       \
            interpret_##name(field, registers, formula, choices);                                  \
    }                                                                                              \
    static void select_##name(const pmns_field_kernel *field, void *r, const void *table,          \
                              size_t stride, size_t count, const uint64_t indexes[PMNS_SLOTS])     \
    {                                                                                              \
        (void)field;                                                                               \
        select_quad(degree, r, table, stride, count, indexes);                                     \
    }                                                                                              \
    static void gather_##name(const pmns_field_kernel *field, void *r,                             \
                              const void *const sources[PMNS_SLOTS])                               \
    {                                                                                              \
        (void)field;                                                                               \
        gather_quad(degree, r, sources);                                                           \
    }

#define OPERATIONS(name) {run_##name, select_##name, gather_##name, pmns_quad_load, pmns_quad_store}

#ifdef PMNS_BACKEND_PORTABLE

#include "kernels/quad/product.h"

const pmns_quad_certificate pmns_quad_catalogue[] = {
#include "certs/public/quad.inc"
};
const size_t pmns_quad_catalogue_count = PMNS_COUNT(pmns_quad_catalogue);

PRODUCT(any)
{
    multiply_quads(pmns_quad_params_of(field), r, a, b);
}

DEFINE_ROW(any, pmns_quad_params_of(field)->degree, {})
const pmns_field_ops pmns_quad_ops_portable = OPERATIONS(any);

#else

/* What compile.c expects around and within a formula's statements. */
#define BEGIN_FORMULA(name, degree)                                                                \
    static void name(void *memory, const pmns_mask masks[PMNS_SLOTS])                              \
    {                                                                                              \
        stored_vec(*registers)[PMNS_QUAD_SIZE(degree) / sizeof(vec)] = memory;                     \
        [[maybe_unused]] vec choices = choices_of(masks);
#define END_FORMULA }
#define spread_slot(x, slot) vec_all(((const double *)(x))[slot])

#if defined(PMNS_BACKEND_IFMA)
#include "certs/quad/products_ifma.inc"
#elif defined(PMNS_BACKEND_AVX512)
#include "certs/quad/products_avx512.inc"
#else
#include "certs/quad/products_avx2.inc"
#endif

const pmns_field_ops PMNS_PER_BACKEND(pmns_quad_ops)[] = {ROWS};

#endif
