#include "kernels/schedule/graph.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/schedule/order.h"

/* How many statements may share the constants that they read.  With 16 registers, gcc reloads them
 * so often in shorter stretches that RSA-2048 loses 8%. */
#define SHARING_STATEMENTS(registers) ((registers) > 16 ? 50 : 400)

typedef pmns_graph_node node;

static node nodes[PMNS_MAX_NODES];
static int count;

static node *new_node(void)
{
    if (count == PMNS_MAX_NODES) {
        (void)fprintf(stderr, "the graph has more than %d nodes\n", PMNS_MAX_NODES);
        exit(EXIT_FAILURE);
    }
    nodes[count] = (node){};
    return &nodes[count++];
}

void pmns_graph_reset(void)
{
    count = 0;
    pmns_graph_leaf("(vec){}");
}

pmns_node pmns_graph_leaf(const char *format, ...)
{
    node *leaf = new_node();
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(leaf->text, sizeof leaf->text, format, arguments);
    va_end(arguments);
    return leaf - nodes;
}

pmns_node pmns_graph_apply(pmns_operation operation, pmns_node a, pmns_node b, pmns_node c)
{
    node *result = new_node();
    *result = (node){.operation = operation, .operands = {a, b, c}};
    (void)snprintf(result->text, sizeof result->text, "v%td", result - nodes);
    return result - nodes;
}

void pmns_graph_store(pmns_node leaf, pmns_node value)
{
    nodes[value].destination = leaf;
    nodes[value].users++;
}

static void print_node(const node *n)
{
    printf("    vec %s = ", n->text);
    const pmns_node *operand = n->operands;
    for (const char *c = n->operation.format; *c != '\0'; c++) {
        if (*c == '$')
            printf("%s", nodes[*operand++].text);
        else
            putchar(*c);
    }
    printf(";\n");
    if (n->users > 1)
        printf("    PMNS_COMPUTED(%s);\n", n->text);
    if (n->destination != 0)
        printf("    %s = %s;\n", nodes[n->destination].text, n->text);
}

void pmns_graph_print(int live, int registers)
{
    static pmns_node order[PMNS_MAX_NODES];
    int length = pmns_graph_order(order, nodes, count, live, registers);
    for (int i = 0; i < length; i++) {
        if (i % SHARING_STATEMENTS(registers) == 0)
            printf("    PMNS_READ_AFRESH(tables);\n");
        print_node(&nodes[order[i]]);
    }
}
