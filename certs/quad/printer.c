#include "certs/quad/printer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_VALUES 65536

/* How the printed code names each value. */
static char names[MAX_VALUES][96] = {"(vec){}"};
static pmns_node count;
static int operations;

pmns_node pmns_graph_leaf(const char *format, ...)
{
    if (++count == MAX_VALUES) {
        fprintf(stderr, "a function has more than %d values\n", MAX_VALUES);
        exit(EXIT_FAILURE);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(names[count], sizeof names[count], format, arguments);
    va_end(arguments);
    return count;
}

pmns_node pmns_graph_apply(pmns_operation operation, pmns_node a, pmns_node b, pmns_node c)
{
    const pmns_node operands[] = {a, b, c};
    size_t used = 0;
    operations += operation.unit != PMNS_UNIT_NONE;
    pmns_node result = pmns_graph_leaf("v%" PRId64, count);
    printf("    vec %s = ", names[result]);
    for (const char *at = operation.format; *at != '\0'; at++) {
        if (*at == '$' && used < PMNS_COUNT(operands))
            fputs(names[operands[used++]], stdout);
        else
            putchar(*at);
    }
    puts(";");
    return result;
}

vec parked(vec x)
{
    if (PER_VECTOR != 1)
        return x;
    pmns_node place = pmns_graph_leaf("parked%" PRId64, count);
    printf("    volatile vec %s = %s;\n", names[place], names[x]);
    return place;
}

int pmns_printed_operations(void)
{
    return operations;
}

const char *pmns_printed_name(vec x)
{
    return names[x];
}

void pmns_printer_reset(void)
{
    count = operations = 0;
}
