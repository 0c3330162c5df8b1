/* Two passes.  The first times the operations on a CPU with endless registers.  If real ones are
 * scarce, the second reorders nearby operations to spill less, and leaves it to the CPU's own
 * reordering to undo that. */
#include "kernels/schedule/order.h"

#include <string.h>

/* Recent AMD and Intel cores start two multiplications and two additions in a cycle. */
#define UNITS_OF_EACH_KIND 2

/* What the second pass would give, in cycles of the first, to hold one value fewer, and to avoid
 * an operand that is likely to have been spilled. */
#define LIVE_VALUE_COST 8
#define COLD_OPERAND_COST 2

typedef struct {
    int urgency; /* cycles from its start to the last store */
    int start;   /* its cycle in the first pass, counted from 1 */
    bool listed;

    /* Second pass: for the root of a tree, the roots that it reads; and for any root, the trees
     * that have yet to read it, and when one last did. */
    int first_input, inputs;
    int readers, touched;
} plan;

static pmns_graph_node *nodes;
static int count;
static plan plans[PMNS_MAX_NODES];
static pmns_node inputs[PMNS_OPERANDS * PMNS_MAX_NODES];

static bool is_work(pmns_node n)
{
    return nodes[n].operation.format != NULL && nodes[n].users > 0;
}

/* Operands always come before their users, so one pass backwards sees every user first. */
static int find_urgencies(void)
{
    int work = 0;
    for (pmns_node n = count - 1; n > 0; n--) {
        if (!is_work(n))
            continue;
        work++;
        plans[n].urgency += nodes[n].operation.latency;
        const pmns_node *operands = nodes[n].operands;
        for (int i = 0; i < PMNS_OPERANDS; i++) {
            nodes[operands[i]].users += i == 0 || operands[i] != operands[i - 1];
            if (plans[operands[i]].urgency < plans[n].urgency)
                plans[operands[i]].urgency = plans[n].urgency;
        }
    }
    return work;
}

static bool can_start(pmns_node n, int cycle)
{
    for (int i = 0; i < PMNS_OPERANDS; i++) {
        pmns_node operand = nodes[n].operands[i];
        int start = plans[operand].start;
        if (is_work(operand) && (start == 0 || start + nodes[operand].operation.latency > cycle))
            return false;
    }
    return true;
}

/* Where values outnumber registers, leaning towards source order finishes one tile before the next
 * and so spills fewer. */
static long priority(pmns_node n, bool crowded)
{
    return plans[n].urgency - (crowded ? 2 * n : 0);
}

/* 0 if none is ready. */
static pmns_node most_urgent(pmns_unit unit, int cycle, bool crowded)
{
    pmns_node best = 0;
    for (pmns_node n = 1; n < count; n++)
        if (plans[n].start == 0 && nodes[n].operation.unit == unit && is_work(n) &&
            (best == 0 || priority(n, crowded) > priority(best, crowded)) && can_start(n, cycle))
            best = n;
    return best;
}

/* List scheduling: each cycle, each unit starts the ready operation with the longest way to go. */
static void order_by_time(pmns_node *order, int work, bool crowded)
{
    for (int cycle = 1, listed = 0; listed < work; cycle++) {
        for (pmns_unit unit = PMNS_UNIT_MULTIPLIER; unit < PMNS_UNIT_COUNT; unit++) {
            pmns_node n;
            for (int i = 0; i < UNITS_OF_EACH_KIND && (n = most_urgent(unit, cycle, crowded)) != 0;
                 i++) {
                plans[n].start = cycle;
                order[listed++] = n;
            }
        }
    }
}

/* A value with one user is computed just before it, and so takes no register meanwhile.  That makes
 * trees, whose roots are the other values. */
static bool is_root(pmns_node n)
{
    return is_work(n) && (nodes[n].users > 1 || nodes[n].destination != 0);
}

static void find_inputs(plan *tree, pmns_node n) // NOLINT(misc-no-recursion): as deep as the tree
{
    pmns_node *found = inputs + tree->first_input;
    for (int i = 0; i < PMNS_OPERANDS; i++) {
        pmns_node operand = nodes[n].operands[i];
        if (is_root(operand)) {
            int at = 0;
            while (at < tree->inputs && found[at] != operand)
                at++;
            if (at == tree->inputs) {
                found[tree->inputs++] = operand;
                plans[operand].readers++;
            }
        } else if (is_work(operand) && (i == 0 || operand != nodes[n].operands[i - 1])) {
            find_inputs(tree, operand);
        }
    }
}

/* Lists whatever n still waits for, oldest first, then n. */
static pmns_node *list_tree(pmns_node *order, pmns_node n) // NOLINT(misc-no-recursion): likewise
{
    for (;;) {
        pmns_node oldest = 0;
        for (int i = 0; i < PMNS_OPERANDS; i++) {
            pmns_node operand = nodes[n].operands[i];
            if (is_work(operand) && !plans[operand].listed &&
                (oldest == 0 || plans[operand].start < plans[oldest].start))
                oldest = operand;
        }
        if (oldest == 0)
            break;
        order = list_tree(order, oldest);
    }
    plans[n].listed = true;
    *order = n;
    return order + 1;
}

/* Whether more live values than `hot` have been touched since this one. */
static bool is_cold(pmns_node value, int hot)
{
    for (pmns_node n = 1; n < count; n++)
        hot -= plans[n].readers > 0 && plans[n].touched > plans[value].touched;
    return hot <= 0;
}

/* False if the tree waits for another. */
static bool find_cost(int *cost, pmns_node root, int hot)
{
    const plan *tree = &plans[root];
    const pmns_node *read = inputs + tree->first_input;
    for (int i = 0; i < tree->inputs; i++)
        if (!plans[read[i]].listed)
            return false;
    *cost = tree->start + (tree->readers > 0 ? LIVE_VALUE_COST : 0);
    for (int i = 0; i < tree->inputs; i++)
        *cost += (is_cold(read[i], hot) ? COLD_OPERAND_COST : 0) -
                 (plans[read[i]].readers == 1 ? LIVE_VALUE_COST : 0);
    return true;
}

/* 0 if all are listed. */
static pmns_node cheapest_tree(int hot)
{
    pmns_node best = 0;
    for (int n = 1, cost, least = 0; n < count; n++) {
        if (is_root(n) && !plans[n].listed && find_cost(&cost, n, hot) &&
            (best == 0 || cost < least)) {
            best = n;
            least = cost;
        }
    }
    return best;
}

static void order_by_registers(pmns_node *order, int registers)
{
    for (int n = 1, used = 0; n < count; n++) {
        plans[n].first_input = used;
        if (is_root(n))
            find_inputs(&plans[n], n);
        used += plans[n].inputs;
    }
    /* A quarter of the registers go to constants and to the insides of trees. */
    int clock = 0;
    for (pmns_node root; (root = cheapest_tree(registers * 3 / 4)) != 0;) {
        order = list_tree(order, root);
        for (int i = 0; i < plans[root].inputs; i++) {
            plan *input = &plans[inputs[plans[root].first_input + i]];
            input->readers--;
            input->touched = ++clock;
        }
        plans[root].touched = ++clock;
    }
}

int pmns_graph_order(pmns_node *order, pmns_graph_node *graph, int size, int live, int registers)
{
    nodes = graph;
    count = size;
    memset(plans, 0, sizeof plans);
    int work = find_urgencies();
    order_by_time(order, work, live > registers);
    if (2 * live >= registers)
        order_by_registers(order, registers);
    return work;
}
