#include "certs/quad/compile.h"

#include <stdio.h>
#include <string.h>

#include "certs/quad/printer.h"
#include "kernels/curves/formulas.h"
#include "kernels/quad/product.h"

/* Sets of slots have a bit for each, and permutations two, as kernels/vector/vector.h has them. */
#define EVERY_SLOT ((1U << PMNS_SLOTS) - 1)
#define OWN_SLOTS 0xe4

/* A step has three sums, and notation.h allows each 16 terms. */
#define MAX_TERMS 48

/* One permutation of one register.  It serves every term that agrees with it in the slots that both
 * use. */
typedef struct {
    unsigned source, slots, from;
    vec value[MAX_VECTORS]; /* 0 until it is needed */
} route;

typedef struct {
    const pmns_term *term;
    route *way;
    vec multipliers;
} planned_term;

typedef struct {
    const pmns_quad_params *params;
    const char *product;
    int vectors;
    vec held[PMNS_REGISTERS][MAX_VECTORS]; /* 0 for what is to be read from memory */

    /* Of the step in hand. */
    route routes[MAX_TERMS];
    planned_term terms[MAX_TERMS];
    size_t route_count, term_count;
} compiler;

static unsigned slots_gaining(const pmns_term *term)
{
    unsigned slots = 0;
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        slots |= (unsigned)(term->times[slot] != 0 || term->change[slot] != 0) << slot;
    return slots;
}

static unsigned slots_times(const pmns_term *term, double times)
{
    unsigned slots = 0;
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        slots |= (unsigned)(term->times[slot] == times && term->change[slot] == 0) << slot;
    return slots;
}

static unsigned slots_choosing(const pmns_term *term)
{
    unsigned slots = 0;
    for (int slot = 0; slot < PMNS_SLOTS; slot++)
        slots |= (unsigned)(term->change[slot] != 0) << slot;
    return slots;
}

/* Makes the route serve this term too, if it can. */
static bool extend(route *way, const pmns_term *term)
{
    unsigned slots = slots_gaining(term), from = way->from;
    for (int slot = 0; slot < PMNS_SLOTS; slot++) {
        unsigned difference = (from >> 2 * slot & 3) ^ pmns_term_from(term, slot);
        if ((slots >> slot & 1) == 0 || difference == 0)
            continue;
        if ((way->slots >> slot & 1) != 0)
            return false;
        from ^= difference << 2 * slot;
    }
    way->slots |= slots;
    way->from = from;
    return true;
}

/* NULL if the term needs none: with four lanes, a load can spread one slot. */
static route *route_for(compiler *self, const pmns_term *term)
{
    if (term->routing == PMNS_FROM_OWN || (PER_VECTOR == 1 && term->routing == PMNS_FROM_ONE))
        return NULL;
    for (route *way = self->routes; way < self->routes + self->route_count; way++) {
        if (way->source == term->source && extend(way, term))
            return way;
    }
    route *way = &self->routes[self->route_count++];
    *way = (route){.source = term->source, .from = OWN_SLOTS};
    extend(way, term);
    return way;
}

static vec constant(const double *x)
{
    return pmns_graph_leaf("by_slot(vec, %.0f, %.0f, %.0f, %.0f)", x[0], x[1], x[2], x[3]);
}

/* Returns the first of the sum's terms. */
static const planned_term *plan(compiler *self, pmns_sum sum)
{
    const planned_term *first = &self->terms[self->term_count];
    for (const pmns_term *term = sum.terms; sum.count-- > 0; term++) {
        vec multipliers = constant(term->times);
        if (slots_choosing(term) != 0)
            multipliers = vec_fma(pmns_graph_leaf("choices"), constant(term->change), multipliers);
        self->terms[self->term_count++] = (planned_term){term, route_for(self, term), multipliers};
    }
    return first;
}

static vec with_constant(const char *call, unsigned argument, vec x, vec y)
{
    char format[64];
    snprintf(format, sizeof format, "%s, %#x)", call, argument);
    return TRACE(format, ADDER, 0, x, y, 0);
}

static vec blend(vec x, vec y, unsigned slots)
{
    return slots == 0 ? x : with_constant("vec_blend_quads($, $", slots, x, y);
}

static vec in_memory(unsigned index, int v)
{
    return pmns_graph_leaf("registers[%u][%d]", index, v);
}

/* Vector v of a term, before it is multiplied.  Slots that gain nothing hold anything finite. */
static vec operand(const compiler *self, const planned_term *planned, int v)
{
    const pmns_term *term = planned->term;
    vec held = self->held[term->source][v], source = held != 0 ? held : in_memory(term->source, v);
    route *way = planned->way;
    if (term->routing == PMNS_FROM_OWN)
        return source;
    if (way == NULL)
        return pmns_graph_leaf("spread_slot(&registers[%u][%d], %u)", term->source, v, term->one);
    if (way->value[v] == 0)
        way->value[v] = with_constant("vec_arrange_quads($", way->from, source, 0);
    return way->value[v];
}

static vec add_multiples(vec total, vec x, const planned_term *planned)
{
    if (total == 0)
        return vec_multiply(x, planned->multipliers);
    if (slots_times(planned->term, 1) == EVERY_SLOT)
        return vec_add(total, x);
    if (slots_times(planned->term, -1) == EVERY_SLOT)
        return vec_subtract(total, x);
    return vec_fma(x, planned->multipliers, total);
}

/* Vector v of total + terms, where the total may be the node 0.  A term that only copies, into
 * slots that are still empty, is a blend.  If it comes first it is not even that, and its other
 * slots are stray until they are cleared or replaced. */
static vec evaluate(const compiler *self, vec total, const planned_term *terms, size_t count, int v)
{
    unsigned filled = total != 0 ? EVERY_SLOT : 0, stray = 0;
    for (const planned_term *planned = terms; planned < terms + count; planned++) {
        unsigned slots = slots_gaining(planned->term);
        vec x = operand(self, planned, v);
        if (slots == slots_times(planned->term, 1) && (slots & filled) == 0) {
            stray = (total == 0 ? EVERY_SLOT : stray) & ~slots;
            total = total == 0 ? x : blend(total, x, slots);
        } else {
            total = add_multiples(blend(total, 0, stray), x, planned);
            stray = 0;
        }
        filled |= slots;
    }
    return blend(total, 0, stray);
}

static void print_argument(const char *array, pmns_sum sum)
{
    if (sum.plain)
        printf(", registers[%u]", sum.terms->source);
    else
        printf(", %s", array);
}

/* Vector v of a factor.  A product that is called finds it in the array, or in its register. */
static vec factor_of(const compiler *self, const char *array, pmns_sum sum,
                     const planned_term *terms, int v)
{
    if (sum.plain && PER_VECTOR == 1)
        return in_memory(sum.terms->source, v);
    vec x = evaluate(self, 0, terms, sum.count, v);
    if (self->product != NULL && !sum.plain)
        printf("    %s[%d] = %s;\n", array, v, pmns_printed_name(x));
    return x;
}

static void compile_step(compiler *self, const pmns_step *step)
{
    vec r[MAX_VECTORS] = {}, a[MAX_VECTORS] = {}, b[MAX_VECTORS] = {};
    self->route_count = self->term_count = 0;
    const planned_term *left = plan(self, step->left), *right = plan(self, step->right);
    const planned_term *addend = plan(self, step->addend);

    if (step->left.count > 0) {
        for (int v = self->vectors; v-- > 0;) {
            a[v] = factor_of(self, "left", step->left, left, v);
            b[v] = factor_of(self, "right", step->right, right, v);
        }
        if (self->product == NULL) {
            multiply_quads(self->params, r, a, b);
        } else {
            printf("    %s(NULL, product", self->product);
            print_argument("left", step->left);
            print_argument("right", step->right);
            puts(");");
            for (int v = 0; v < self->vectors; v++)
                r[v] = pmns_graph_leaf("product[%d]", v);
        }
        /* The product has taken every one of 16 registers, and a call takes any number. */
        if (PER_VECTOR == 1 || self->product != NULL)
            memset(self->held, 0, sizeof self->held);
    }

    for (int v = self->vectors; v-- > 0;) {
        vec result = TRACE("$", NONE, 0, evaluate(self, r[v], addend, step->addend.count, v), 0, 0);
        printf("    registers[%u][%d] = %s;\n", step->result, v, pmns_printed_name(result));
        self->held[step->result][v] = result;
    }
}

void pmns_compile_formula(const pmns_quad_params *params, const pmns_formula *formula,
                          const char *product)
{
    compiler self = {.params = params, .product = product, .vectors = VECTORS(params->degree)};
    if (product != NULL)
        printf("    vec left[%1$d], right[%1$d], product[%1$d];\n", self.vectors);
    for (size_t i = 0; i < formula->count; i++)
        compile_step(&self, &formula->steps[i]);
}
