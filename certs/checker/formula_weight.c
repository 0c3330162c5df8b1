#include "certs/checker/formula_weight.h"

#include <math.h>

#include "kernels/base/real.h"

/* Far above what any kernel can certify. */
#define HOPELESS 0x1p16

static double sum_weight(const pmns_weights *weights, pmns_sum sum, int slot, int choice)
{
    double total = 0;
    for (const pmns_term *term = sum.terms; sum.count-- > 0; term++)
        total += pmns_real_abs(term->times[slot] + choice * term->change[slot]) *
                 weights->of[term->source][pmns_term_from(term, slot)];
    return total;
}

static bool raise_to(double *bound, double value)
{
    bool raised = value > *bound;
    *bound = raised ? value : *bound;
    return raised;
}

/* Returns whether the step can make its result heavier than was known. */
static bool account_for(pmns_weights *weights, const pmns_step *step)
{
    bool raised = false;
    for (int slot = 0; slot < PMNS_SLOTS; slot++) {
        for (int choice = 0; choice < 2; choice++) {
            double left = sum_weight(weights, step->left, slot, choice);
            double right = sum_weight(weights, step->right, slot, choice);
            double result =
                (step->left.count > 0) + sum_weight(weights, step->addend, slot, choice);
            const double demands[] = {left, right, left * right, result};
            for (size_t i = 0; i < PMNS_COUNT(demands); i++)
                raise_to(&weights->needed, demands[i]);
            raised |= raise_to(&weights->of[step->result][slot], result);
        }
    }
    return raised;
}

static bool account_for_all(pmns_weights *weights, const pmns_formula *const *formulas)
{
    bool raised = false;
    for (; *formulas != NULL; formulas++) {
        for (size_t i = 0; i < (*formulas)->count; i++)
            raised |= account_for(weights, &(*formulas)->steps[i]);
    }
    return raised;
}

pmns_weights pmns_formula_weights(bool with_endomorphism)
{
    pmns_weights weights = {};
    for (int i = 0; i < PMNS_REGISTERS; i++) {
        for (int slot = 0; slot < PMNS_SLOTS; slot++)
            weights.of[i][slot] = 1;
    }
    while (account_for_all(&weights, pmns_common_formulas) ||
           (with_endomorphism && account_for_all(&weights, pmns_split_formulas))) {
        if (weights.needed > HOPELESS) {
            weights.needed = INFINITY;
            break;
        }
    }
    return weights;
}
