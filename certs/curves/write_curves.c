/* Runs at build time, and prints the constants and combs of the curves in rows.h.  It computes on
 * the portable back end, so it runs on any CPU.  A row that cannot be served fails the build. */
#include <gmp.h>
#include <inttypes.h>
#include <stdlib.h>

#include "certs/checker/formula_weight.h"
#include "certs/checker/kind.h"
#include "certs/curves/rows.h"
#include "kernels/curves/comb.h"
#include "kernels/curves/key_table.h"
#include "kernels/quad/quad.h"

static const pmns_curve_row *row;

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", row->name, complaint);
        exit(EXIT_FAILURE);
    }
}

/* r = times * hex, modulo p if that is given.  Returns r with its exact length. */
static pmns_number parse(pmns_limb *r, const char *hex, unsigned times, const char *p)
{
    mpz_t x, modulus;
    require(mpz_init_set_str(x, hex, 16) == 0, "a number is not hex");
    mpz_mul_ui(x, x, times);
    if (p != NULL) {
        mpz_init_set_str(modulus, p, 16);
        mpz_mod(x, x, modulus);
        mpz_clear(modulus);
    }
    size_t bits = mpz_sizeinbase(x, 2);
    require(PMNS_LIMBS(bits) <= PMNS_CURVE_MAX_LIMBS, "a number is too long");
    memset(r, 0, sizeof(pmns_residue));
    mpz_export(r, NULL, -1, sizeof *r, 0, 0, x);
    mpz_clear(x);
    return (pmns_number){r, bits};
}

static pmns_modulus parse_modulus(pmns_vault *vault, const char *hex)
{
    pmns_residue limbs;
    const pmns_modulus *modulus = pmns_modulus_new(vault, parse(limbs, hex, 1, NULL));
    require(modulus != NULL, "out of memory");
    return *modulus;
}

static pmns_group parse_group(pmns_vault *vault)
{
    pmns_group group = {
        .p = parse_modulus(vault, row->p),
        .order = parse_modulus(vault, row->order),
        .window = row->window,
        .has_endomorphism = row->beta != NULL,
    };
    require(group.p.size == group.order.size, "p and the order must have as many limbs");
    require(row->window >= 3 && row->window <= 8, "the window must be from 3 to 8");
    while (PMNS_SLOTS * group.rows * group.window < group.order.bits)
        group.rows++;

    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    parse(group.a, row->a, 1, row->p);
    parse(group.b, row->b, 1, row->p);
    pmns_mont_multiply(&group.p, group.a, group.a, group.p.r_squared, scratch);
    pmns_mont_multiply(&group.p, group.b, group.b, group.p.r_squared, scratch);
    parse(group.generator.x, row->x, 1, NULL);
    parse(group.generator.y, row->y, 1, NULL);
    return group;
}

/* The first certificate for p serves the back ends that have only FMA, and the last those that
 * multiply 52-bit integers. */
static const pmns_quad_certificate *certificate_for(const pmns_group *group, bool has_madd52)
{
    const pmns_quad_certificate *found = NULL;
    for (size_t i = 0; i < pmns_quad_catalogue_count && (found == NULL || has_madd52); i++) {
        const pmns_quad_certificate *set = &pmns_quad_catalogue[i];
        if (set->p.bits == group->p.bits &&
            mpn_cmp(set->p.limbs, group->p.p, (mp_size_t)group->p.size) == 0)
            found = set;
    }
    require(found != NULL, "p has no quad certificate");
    require(pmns_formula_weights(group->has_endomorphism).needed <= found->params.weight,
            "the certificate's weight is too low for the formulas");
    return found;
}

static void *load_constants(pmns_vault *vault, const pmns_field_kernel *field)
{
    pmns_residue one = {1}, a, three_b, beta;
    parse(a, row->a, 1, row->p);
    parse(three_b, row->b, 3, row->p);
    parse(beta, row->beta != NULL ? row->beta : "0", 1, NULL);
    void *quad = pmns_vault_alloc(vault, field->quad_size);
    require(quad != NULL, "out of memory");
    field->ops->load(field, quad, (const pmns_limb *[]){one, a, three_b, beta});
    return quad;
}

static const void *build_comb(pmns_vault *vault, const pmns_curve *curve)
{
    pmns_key_table *table = pmns_key_table_new(vault, curve, &curve->group->generator);
    require(table != NULL, "out of memory");
    pmns_progress progress = PMNS_WORKING;
    while (progress == PMNS_WORKING)
        progress = pmns_key_table_prepare(table);
    require(progress == PMNS_READY, "G is not on the curve");
    return table->comb;
}

static void print_quads(const char *role, ptrdiff_t index, const double *quads, size_t size)
{
    printf("static const alignas(PMNS_VAULT_ALIGNMENT) double %s_%s_%td[] = {", row->name, role,
           index);
    for (size_t i = 0; i < size / sizeof *quads; i++)
        printf("%" PRId64 ",%s", (int64_t)quads[i], i % 8 == 7 ? "\n" : "");
    puts("};");
}

static void print_residue(const char *before, const pmns_limb *limbs, size_t size)
{
    fputs(before, stdout);
    pmns_print_words(stdout, (const int64_t *)limbs, size);
}

static void print_modulus(const char *role, const pmns_modulus *m)
{
    printf("static const pmns_limb %s_%s[][PMNS_CURVE_MAX_LIMBS] = ", row->name, role);
    print_residue("{", m->p, m->size);
    print_residue(",", m->one, m->size);
    print_residue(",", m->r_squared, m->size);
    printf("};\n#define %s_%s_modulus MODULUS(%s_%s, %zu, %" PRIu64 "u)\n", row->name, role,
           row->name, role, m->bits, m->p_inverse);
}

static void print_group(const pmns_group *group)
{
    print_modulus("p", &group->p);
    print_modulus("order", &group->order);
    printf("static const pmns_group %s_group = {.p = %s_p_modulus, .order = %s_order_modulus,\n"
           ".window = %u, .rows = %u, .has_endomorphism = %d",
           row->name, row->name, row->name, group->window, group->rows, group->has_endomorphism);
    print_residue(",\n.a = ", group->a, group->p.size);
    print_residue(",\n.b = ", group->b, group->p.size);
    print_residue(",\n.generator.x = ", group->generator.x, group->p.size);
    print_residue(",\n.generator.y = ", group->generator.y, group->p.size);
    puts("};");
}

/* Returns the certificate's row in the catalogue. */
static ptrdiff_t print_tables(pmns_vault *vault, const pmns_group *group,
                              const pmns_quad_certificate *set)
{
    pmns_field_kernel field = {&pmns_quad_ops_portable, PMNS_QUAD_SIZE(set->params.degree), set};
    pmns_curve curve = {
        .size = group->p.size,
        .group = group,
        .field = &field,
        .constants = load_constants(vault, &field),
    };
    ptrdiff_t index = set - pmns_quad_catalogue;
    print_quads("constants", index, curve.constants, field.quad_size);
    print_quads("comb", index, build_comb(vault, &curve), group->rows * pmns_comb_row_size(&curve));
    printf("#define %s_degree_%td %d\n", row->name, index, set->params.degree);
    return index;
}

static void write_curve(void)
{
    pmns_vault vault = {};
    pmns_group group = parse_group(&vault);
    print_group(&group);
    const pmns_quad_certificate *first = certificate_for(&group, false);
    const pmns_quad_certificate *last = certificate_for(&group, true);
    ptrdiff_t fma_row = print_tables(&vault, &group, first);
    ptrdiff_t madd52_row = last == first ? fma_row : print_tables(&vault, &group, last);
    printf("DEFINE_CURVE(%s, %zu, %zu, %td, %td)\n", row->name, group.p.bits, group.order.bits,
           fma_row, madd52_row);
    pmns_vault_clear(&vault);
}

int main(void)
{
    const pmns_curve_row *end = pmns_curve_rows + PMNS_COUNT(pmns_curve_rows);
    for (row = pmns_curve_rows; row < end; row++)
        write_curve();
    fputs("static const pmns_curve *const curves[] = {", stdout);
    for (row = pmns_curve_rows; row < end; row++)
        printf("%s, ", row->name);
    puts("};");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
