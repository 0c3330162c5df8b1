#include "certs/checker/quad_bounds.h"

#include "kernels/base/real.h"

#define UNIT_ROUNDOFF 0x1p-53
#define INTEGERS 0x1p53  /* doubles hold every integer up to here */
#define ROUNDABLE 0x1p51 /* and the rounding trick works below here */

/* Every bound is a sum of products of positive doubles, with under 2^10 roundings. */
static bool is_below(double bound, double limit)
{
    return bound * (1 + 0x1p-40) < limit;
}

/* For each coefficient of a product, the sum of its terms' magnitudes.  Returns the most that an
 * entry of a factor's matrix can be, at weight 1. */
static double bound_columns(const pmns_quad_params *params, double *columns)
{
    int n = params->degree, count = pmns_quad_columns(params);
    double row[PMNS_QUAD_MAX_COLUMNS] = {}, most = 0;
    memcpy(row, params->bounds, n * sizeof *row);
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < count; k++) {
            columns[k] += params->weight * params->bounds[i] * row[k];
            most = row[k] > most ? row[k] : most;
        }
        double excess = count == n ? row[n - 1] : 0;
        for (int k = count - 1; k >= 0; k--)
            row[k] = (k > 0 ? row[k - 1] : 0) +
                     (k < n ? pmns_real_abs(params->folds[0][k]) * excess : 0);
    }
    return most;
}

/* The four-operation sum: its running total keeps one exponent, and its losses add exactly. */
static bool splits_exactly(const pmns_quad_params *params, double column)
{
    double losses = 0.5 * params->degree * params->split;
    return losses <= INTEGERS && is_below(column + losses, ROUNDABLE * params->split);
}

/* Mirrors add_column() of kernels/quad/stepwise.h.  Its sums can be the larger, since they lack
 * what cancels in the powers of X modulo E. */
static bool folds_stepwise(const pmns_quad_params *params, const double *columns, int count)
{
    int n = params->degree;
    double sums[PMNS_QUAD_MAX_COLUMNS] = {};
    bool exact = true;
    for (int k = count - 1; k >= 0; k--) {
        sums[k] += columns[k];
        exact &= is_below(sums[k], INTEGERS);
        for (int i = 0; k >= n && i < n; i++)
            sums[k - n + i] += pmns_real_abs(params->folds[0][i]) * sums[k];
    }
    return exact;
}

/* Mirrors add_carries() and fold() of kernels/quad/sparse.h. */
static void carry_and_fold(pmns_quad_verdict *verdict, const pmns_quad_params *params, double *rest,
                           const double *carries, int count)
{
    int n = params->degree;
    for (int k = 0; k < count; k++)
        rest[k + params->stride] += carries[k];
    verdict->stepwise &= folds_stepwise(params, rest, count + params->stride);
    for (int k = count + params->stride - 1; k >= 0; k--) {
        verdict->exact &= is_below(rest[k], INTEGERS);
        if (k >= n) {
            for (int i = 0; i < n; i++)
                rest[i] += pmns_real_abs(params->folds[k - n][i]) * rest[k];
            rest[k] = 0;
        }
    }
}

static void bound_sparse(pmns_quad_verdict *verdict, const pmns_quad_params *params, double *result,
                         const double *columns)
{
    int n = params->degree;
    double carries[PMNS_QUAD_MAX_COLUMNS] = {};
    verdict->exact &= params->split >= params->radix;
    for (int k = 0; k < pmns_quad_columns(params); k++) {
        verdict->exact &=
            splits_exactly(params, columns[k]) &&
            is_below((n + 2) * UNIT_ROUNDOFF * (columns[k] + params->split), params->split / 2);
        result[k] = 0.5 * n * params->split;
        carries[k] = (columns[k] + result[k]) * params->over_radix;
    }
    carry_and_fold(verdict, params, result, carries, pmns_quad_columns(params));

    for (int k = 0; k < n; k++) {
        verdict->exact &= is_below(result[k], ROUNDABLE * params->radix);
        carries[k] = result[k] * params->over_radix + 0.5;
        result[k] = 0.5 * params->radix;
    }
    carry_and_fold(verdict, params, result, carries, n);
}

/* The most that coefficient k of a product by this matrix can be, for a factor within 1/2. */
static double half_reach(const pmns_quad_matrix matrix, int degree, int k)
{
    double sum = 0;
    for (int i = 0; i < degree; i++)
        sum += pmns_real_abs(matrix[i][k]);
    return sum / 2;
}

static bool bound_dense(const pmns_quad_params *params, double *result, const double *columns)
{
    int n = params->degree;
    bool exact = true;
    for (int k = 0; k < n; k++) {
        exact &= splits_exactly(params, columns[k]);
        exact &= splits_exactly(params, half_reach(params->inverse, n, k) * params->split);
        result[k] = columns[k] * params->over_split + half_reach(params->short_vector, n, k);
        exact &= is_below((2 * n + 2) * UNIT_ROUNDOFF * result[k], 0.5);
    }
    return exact;
}

pmns_quad_verdict pmns_quad_judge(const pmns_quad_params *params)
{
    double columns[PMNS_QUAD_MAX_COLUMNS] = {}, result[PMNS_QUAD_MAX_COLUMNS] = {};
    double entry = bound_columns(params, columns);
    pmns_quad_verdict verdict = {.exact = true, .closed = true, .stepwise = params->stride != 0};
    if (params->stride != 0)
        bound_sparse(&verdict, params, result, columns);
    else
        verdict.exact = bound_dense(params, result, columns);
    verdict.exact &= is_below(params->weight * entry, ROUNDABLE);
    for (int k = 0; k < params->degree; k++)
        verdict.closed &= is_below(result[k], params->bounds[k]);
    return verdict;
}
