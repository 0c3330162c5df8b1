#include "kernels/quad/quad.h"

#include "kernels/curves/notation.h"
#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"
#include "kernels/integer/montgomery.h"

enum { VALUE, FACTOR, DIGIT, QUADS };

/* VALUE has weight 2, and a last round, with no digit, leaves it 1. */
static const pmns_formula append_digit =
    FORMULA(PRODUCT_PLUS(VALUE, PLAIN(VALUE), PLAIN(FACTOR), PLAIN(DIGIT)));

static void spread(pmns_quad_coefficient *quad, const double *polynomial, int degree)
{
    for (int i = 0; i < degree; i++) {
        for (int slot = 0; slot < PMNS_SLOTS; slot++)
            quad[i][slot] = polynomial[i];
    }
}

static void set_digit(double *coefficient, const pmns_quad_certificate *set,
                      const pmns_limb *const residues[PMNS_SLOTS], size_t position, unsigned bits)
{
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        coefficient[slot] = (double)(int64_t)pmns_number_bits(
            (pmns_number){residues[slot], set->p.bits}, position, bits);
}

static void append(const pmns_field_kernel *field, char *registers)
{
    static const pmns_mask no_choices[PMNS_SLOTS];
    field->ops->run(field, registers, &append_digit, no_choices);
}

/* Sets VALUE to the residues, at weight 2.  Where gamma is the radix, their digits are already its
 * coefficients.  Otherwise it takes Horner's rule. */
static void read_digits(const pmns_field_kernel *field, char *registers,
                        const pmns_limb *const residues[PMNS_SLOTS])
{
    const pmns_quad_certificate *set = field->parameters;
    const pmns_quad_params *params = &set->params;
    size_t radix_bits = params->stride == 1 ? __builtin_ctzll((int64_t)params->radix) : 0;
    if (params->degree * radix_bits >= set->p.bits) {
        pmns_quad_coefficient *value = (void *)(registers + VALUE * field->quad_size);
        for (int i = 0; i < params->degree; i++)
            set_digit(value[i], set, residues, i * radix_bits, radix_bits);
        return;
    }

    double *digits = (double *)(registers + DIGIT * field->quad_size);
    size_t position = 0;
    while (position < set->p.bits)
        position += PMNS_QUAD_DIGIT_BITS;
    spread((void *)(registers + FACTOR * field->quad_size), params->digit_base, params->degree);
    while (position > 0) {
        position -= PMNS_QUAD_DIGIT_BITS;
        set_digit(digits, set, residues, position, PMNS_QUAD_DIGIT_BITS);
        append(field, registers);
    }
    memset(digits, 0, sizeof(pmns_quad_coefficient));
}

void pmns_quad_load(const pmns_field_kernel *field, void *r,
                    const pmns_limb *const residues[PMNS_SLOTS])
{
    const pmns_quad_params *params = pmns_quad_params_of(field);
    alignas(PMNS_VAULT_ALIGNMENT) char registers[QUADS * PMNS_QUAD_SIZE(PMNS_QUAD_MAX_DEGREE)];
    memset(registers, 0, QUADS * field->quad_size);
    read_digits(field, registers, residues);
    spread((void *)(registers + FACTOR * field->quad_size), params->entry, params->degree);
    append(field, registers);
    memcpy(r, registers, field->quad_size);
}

void pmns_quad_store(const pmns_field_kernel *field, pmns_limb *residue, const void *quad,
                     unsigned slot)
{
    const pmns_quad_certificate *set = field->parameters;
    const pmns_quad_coefficient *coefficients = quad;
    size_t size = PMNS_LIMBS(set->p.bits);

    /* The sum stays below 2^56 p, so shifting one word out of it leaves a residue. */
    pmns_limb sum[PMNS_CURVE_MAX_LIMBS + 1] = {};
    memcpy(sum, set->params.correction, sizeof set->params.correction);
    for (int i = 0; i < set->params.degree; i++)
        sum[size] += mpn_addmul_1(sum, set->params.powers[i], (mp_size_t)size,
                                  (int64_t)coefficients[i][slot] + PMNS_QUAD_OFFSET);
    pmns_modulus p = {
        .size = size,
        .p = (pmns_limb *)set->p.limbs,
        .p_inverse = 0 - pmns_limb_inverse(set->p.limbs[0]),
    };
    pmns_mont_shift_down(&p, residue, sum, 1);
}
