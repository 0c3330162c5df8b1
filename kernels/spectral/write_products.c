/* Runs at build time, once for each vector back end, and prints its products: scheduled
 * straight-line code for the shapes small enough for that, and the tiled loops for the rest. */
#include <stdio.h>

#include "kernels/spectral/product.h"

/* Longer code would overflow the CPU's cache of decoded instructions. */
#define MAX_STRAIGHT_VECTORS 24
#define MAX_SQUARE_VECTORS 8
#define MAX_VECTORS 1024

static void name_leaves(vec *leaves, const char *array)
{
    for (int i = 0; i < MAX_VECTORS; i++)
        leaves[i] = pmns_graph_leaf("%s[%d]", array, i);
}

/* A store for each vector that the product has overwritten. */
static void store_changes(const vec *results, const vec *leaves, int count)
{
    for (int i = 0; i < count; i++)
        if (results[i] != leaves[i])
            pmns_graph_store(leaves[i], results[i]);
}

static void print_straight(const pmns_spectral_shape *shape, bool square)
{
    static vec tables[MAX_VECTORS], a[MAX_VECTORS], b[MAX_VECTORS];
    static vec r[2][MAX_VECTORS], state[2][MAX_VECTORS];
    pmns_graph_reset();
    name_leaves(tables, "tables");
    name_leaves(a, "a");
    name_leaves(b, "b");
    name_leaves(r[0], "r");
    name_leaves(state[0], "state");
    memcpy(r[1], r[0], sizeof r[0]);
    memcpy(state[1], state[0], sizeof state[0]);

    multiply(shape, tables, state[1], r[1], a, square ? a : b);
    store_changes(r[1], r[0], shape->element);
    store_changes(state[1], state[0], PMNS_SPECTRAL_COEFFICIENTS + (square ? 0 : shape->reals));
    pmns_graph_print(shape->reals, PMNS_LANES == 8 ? 32 : 16);
}

/* A square's own code saves 2 to 4% at RSA's usual degrees.  From 12 vectors up, it and the product
 * overflow the half of that cache which a busy sibling thread leaves, and lose more than that. */
static bool has_square(int degree, int shares)
{
    return (degree == 32 || degree == 48 || degree == 64) &&
           degree * shares <= MAX_SQUARE_VECTORS * PMNS_LANES;
}

static void print_product(int degree, int shares)
{
    pmns_spectral_shape shape = pmns_spectral_shape_of(degree, PMNS_LANES / shares, PMNS_MADD52);
    printf("PRODUCT(%d, %d)\n{\n", degree, shares);
    if (shape.reals <= MAX_STRAIGHT_VECTORS)
        print_straight(&shape, false);
    else
        printf("    TILED(%d, %d);\n", degree, shares);
    printf("}\n");
    if (has_square(degree, shares)) {
        printf("SQUARE(%d, %d)\n{\n", degree, shares);
        print_straight(&shape, true);
        printf("}\n");
    }
}

int main(void)
{
    static const int degrees[] = PMNS_SPECTRAL_DEGREE_LIST;
    for (size_t i = 0; i < PMNS_COUNT(degrees); i++)
        for (int shares = 1; shares <= 2; shares++)
            if (pmns_spectral_has_product(degrees[i], PMNS_LANES, shares))
                print_product(degrees[i], shares);

    printf("static const product_row products[] = {\n");
    for (size_t i = 0; i < PMNS_COUNT(degrees); i++)
        for (int shares = 1; shares <= 2; shares++)
            if (pmns_spectral_has_product(degrees[i], PMNS_LANES, shares))
                printf("    ROW(%d, %d, %s),\n", degrees[i], shares,
                       has_square(degrees[i], shares) ? "square" : "product");
    printf("};\n");
    return fflush(stdout) != 0;
}
