/* The curves of rows.h on the quad kernel, from the tables that write_curves.c prints. */
#include "kernels/curves/group.h"
#include "kernels/quad/quad.h"

/* `limbs` holds the modulus, R and R^2.  Nothing writes through these pointers. */
#define MODULUS(limbs, length, inverse)                                                            \
    {                                                                                              \
        .bits = (length),                                                                          \
        .size = PMNS_LIMBS(length),                                                                \
        .p = (pmns_limb *)(limbs)[0],                                                              \
        .one = (pmns_limb *)(limbs)[1],                                                            \
        .r_squared = (pmns_limb *)(limbs)[2],                                                      \
        .p_inverse = (inverse),                                                                    \
    }

#define CURVE_ON(ops, id, p_bits, order_bits, row)                                                 \
    {                                                                                              \
        .name = #id,                                                                               \
        .kernel = "quad",                                                                          \
        .size = PMNS_LIMBS(p_bits),                                                                \
        .p = {id##_p[0], p_bits},                                                                  \
        .order = {id##_order[0], order_bits},                                                      \
        .group = &id##_group,                                                                      \
        .field = &(const pmns_field_kernel){ops, PMNS_QUAD_SIZE(id##_degree_##row),                \
                                            &pmns_quad_catalogue[row]},                            \
        .constants = id##_constants_##row,                                                         \
        .comb = id##_comb_##row,                                                                   \
    }

#define DEFINE_CURVE(id, p_bits, order_bits, fma_row, madd52_row)                                  \
    static const pmns_curve id[PMNS_ISA_COUNT] = {                                                 \
        CURVE_ON(&pmns_quad_ops_portable, id, p_bits, order_bits, madd52_row),                     \
        CURVE_ON(&pmns_quad_ops_avx2[fma_row], id, p_bits, order_bits, fma_row),                   \
        CURVE_ON(&pmns_quad_ops_avx512[fma_row], id, p_bits, order_bits, fma_row),                 \
        CURVE_ON(&pmns_quad_ops_ifma[madd52_row], id, p_bits, order_bits, madd52_row),             \
    };

#include "certs/curves/curves.inc"

const pmns_curve *pmns_curve_at(size_t index, pmns_isa isa)
{
    return index < PMNS_COUNT(curves) ? &curves[index][isa] : NULL;
}

const pmns_curve *pmns_curve_find(const char *name, pmns_isa isa)
{
    for (size_t i = 0; i < PMNS_COUNT(curves); i++) {
        if (strcmp(name, curves[i]->name) == 0)
            return &curves[i][isa];
    }
    return NULL;
}
