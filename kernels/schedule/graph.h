/* Records vector arithmetic as a graph at build time, then prints it as straight-line C in an
 * order that keeps a CPU's pipelines full.  Source order does not: a CPU looks only some hundred
 * operations ahead, and compilers do not reorder that far.  Order cannot change a result. */
#ifndef PMNS_SCHEDULE_GRAPH_H
#define PMNS_SCHEDULE_GRAPH_H

#include <stdint.h>

/* A node of the graph.  Node 0 is a vector of zeros. */
typedef int64_t pmns_node;

typedef enum { PMNS_UNIT_NONE, PMNS_UNIT_MULTIPLIER, PMNS_UNIT_ADDER, PMNS_UNIT_COUNT } pmns_unit;

typedef struct {
    const char *format; /* a C expression of type vec, with $ for each operand in turn */
    pmns_unit unit;
    int latency;
} pmns_operation;

/* Starts a new graph. */
void pmns_graph_reset(void);

/* A value that costs nothing, written out wherever it is used: memory, or a constant. */
pmns_node pmns_graph_leaf(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Unused operands are 0. */
pmns_node pmns_graph_apply(pmns_operation operation, pmns_node a, pmns_node b, pmns_node c);

/* Stores value at a leaf.  Every read of that memory must be among the value's ancestors. */
void pmns_graph_store(pmns_node leaf, pmns_node value);

/* Prints statements that make all the stores, for code that keeps about `live` values at once on a
 * machine with so many registers.  They use printed.h, and read constants through `tables`. */
void pmns_graph_print(int live, int registers);

#endif
