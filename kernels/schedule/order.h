/* The nodes of a graph, and the order in which to compute them. */
#ifndef PMNS_SCHEDULE_ORDER_H
#define PMNS_SCHEDULE_ORDER_H

#include "kernels/schedule/graph.h"

#define PMNS_MAX_NODES 16384
#define PMNS_OPERANDS 3

typedef struct {
    pmns_operation operation; /* no format for a leaf */
    pmns_node operands[PMNS_OPERANDS];
    char text[48];         /* how other expressions name it */
    pmns_node destination; /* the leaf that it is stored at, or 0 */
    int users;             /* distinct nodes that a store depends on, and its own store */
} pmns_graph_node;

/* Lists the operations that a store depends on, each after its operands, and returns how many
 * there are.  It completes `users`.  `live` and `registers` are as for pmns_graph_print. */
int pmns_graph_order(pmns_node *order, pmns_graph_node *graph, int size, int live, int registers);

#endif
