/* Runs at build time, once for each vector back end.  For each row of the catalogue it prints the
 * product, and the formulas that take most of the time, as straight-line C. */
#include <stdio.h>
#include <stdlib.h>

#include "certs/checker/formula_weight.h"
#include "certs/quad/compile.h"
#include "certs/quad/printer.h"
#include "kernels/quad/product.h"

static const pmns_quad_certificate catalogue[] = {
#include "certs/public/quad.inc"
};

static const struct {
    const char *name; /* after pmns_formula_ */
    const pmns_formula *formula;
    bool for_endomorphism;
} busiest[] = {
    {"ladder_step", &pmns_formula_ladder_step, false},
    {"comb_add", &pmns_formula_comb_add, false},
    {"split_double", &pmns_formula_split_double, true},
    {"split_add", &pmns_formula_split_add, true},
    {"comb_join", &pmns_formula_comb_join, false},
    {"add", &pmns_formula_add, false},
};

/* A formula whose products take more instructions than this calls one copy of them, so as to stay
 * in the CPU's cache of decoded instructions. */
#define MAX_SPELLED_OUT 2400

/* Returns about how many instructions it takes. */
static int print_product(size_t row)
{
    const pmns_quad_params *params = &catalogue[row].params;
    vec r[MAX_VECTORS] = {}, a[MAX_VECTORS], b[MAX_VECTORS];
    pmns_printer_reset();
    for (int v = 0; v < MAX_VECTORS; v++) {
        a[v] = pmns_graph_leaf("a[%d]", v);
        b[v] = pmns_graph_leaf("b[%d]", v);
    }
    printf("PRODUCT(%zu)\n{\n", row);
    multiply_quads(params, r, a, b);
    for (int v = VECTORS(params->degree); v-- > 0;)
        printf("    r[%d] = %s;\n", v, pmns_printed_name(r[v]));
    puts("}");
    return pmns_printed_operations();
}

static bool is_compiled(size_t row, size_t i)
{
    return !busiest[i].for_endomorphism ||
           catalogue[row].params.weight >= pmns_formula_weights(true).needed;
}

static void print_row(size_t row)
{
    const pmns_quad_params *params = &catalogue[row].params;
    size_t product_size = print_product(row);
    char product[32];
    snprintf(product, sizeof product, "multiply_%zu", row);
    for (size_t i = 0; i < PMNS_COUNT(busiest); i++) {
        const pmns_formula *formula = busiest[i].formula;
        size_t size = 0;
        for (size_t step = 0; step < formula->count; step++)
            size += formula->steps[step].left.count > 0 ? product_size : 0;
        if (is_compiled(row, i)) {
            pmns_printer_reset();
            printf("BEGIN_FORMULA(%s_%zu, %d)\n", busiest[i].name, row, params->degree);
            pmns_compile_formula(params, formula, size > MAX_SPELLED_OUT ? product : NULL);
            puts("END_FORMULA");
        }
    }

    printf("DEFINE_ROW(%zu, %d,", row, params->degree);
    for (size_t i = 0; i < PMNS_COUNT(busiest); i++) {
        if (is_compiled(row, i))
            printf(" {&pmns_formula_%1$s, %1$s_%2$zu},", busiest[i].name, row);
    }
    puts(" {})");
}

int main(void)
{
    for (size_t row = 0; row < PMNS_COUNT(catalogue); row++)
        print_row(row);
    fputs("#define ROWS", stdout);
    for (size_t row = 0; row < PMNS_COUNT(catalogue); row++)
        printf(" OPERATIONS(%zu),", row);
    putchar('\n');
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
