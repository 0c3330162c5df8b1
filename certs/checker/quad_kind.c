/* The quad kernel's certificates: reading them, their algebra, and their rows of the catalogue. */
#include <gmp.h>

#include "certs/checker/formula_weight.h"
#include "certs/checker/kind.h"
#include "certs/checker/quad_bounds.h"
#include "kernels/base/real.h"

/* These keep every number that is derived here exact in a double. */
#define COEFFICIENT_BITS 51
#define EXTERNAL_BITS 12
#define SHORT_BITS 50
#define MAX_FOLD 0x1p30

enum { ROOT, VANISHES, INVERSE, CONVERSION, EXACT, CLOSED, FORMULAS, CLAIM_COUNT };

static const pmns_claim claims[CLAIM_COUNT] = {
    [ROOT] = {"root", "X^degree + external must be 0 at gamma, modulo p"},
    [VANISHES] = {"vanishes", "M must be 0 at gamma, modulo p"},
    [INVERSE] = {"inverse", "short_vector times inverse must be -1 modulo E and 2^split_bits"},
    [CONVERSION] = {"conversion", "digit_base and entry must have their values, within bounds"},
    [EXACT] = {"exact", "split_bits, weight and bounds must keep every sum of a product exact"},
    [CLOSED] = {"closed", "a product of that weight must lie within bounds"},
    [FORMULAS] = {"formulas", "weight must be enough for the point formulas"},
};

typedef struct {
    pmns_quad_certificate row;
    const pmns_limb *gamma;
    pmns_quad_polynomial external; /* E without its leading term */
} quad_set;

static void read_polynomial(pmns_fields *fields, double *r, const char *key, int degree,
                            size_t bits)
{
    const int64_t *words = pmns_fields_list(fields, key, degree, bits);
    for (int i = 0; words != NULL && i < degree; i++)
        r[i] = (double)words[i];
}

static double read_power(pmns_fields *fields, const char *key)
{
    return (double)(INT64_C(1) << pmns_fields_integer(fields, key, 1, COEFFICIENT_BITS));
}

/* r = X x, modulo E. */
static void shift_up(double *r, const double *x, const quad_set *set)
{
    int n = set->row.params.degree;
    for (int i = 0; i < n; i++)
        r[i] = (i == 0 ? 0 : x[i - 1]) - x[n - 1] * set->external[i];
}

static void find_folds(pmns_fields *fields, quad_set *set, int count)
{
    pmns_quad_params *params = &set->row.params;
    pmns_quad_polynomial highest = {};
    highest[params->degree - 1] = 1;
    for (int j = 0; j < count; j++) {
        shift_up(params->folds[j], j == 0 ? highest : params->folds[j - 1], set);
        for (int i = 0; i < params->degree; i++) {
            if (pmns_real_abs(params->folds[j][i]) > MAX_FOLD)
                pmns_fields_refuse(fields, "external", "powers of X grow too fast modulo E");
        }
    }
}

static void read_sparse(pmns_fields *fields, quad_set *set)
{
    pmns_quad_params *params = &set->row.params;
    int total = pmns_quad_columns(params) + params->stride;
    params->radix = read_power(fields, "radix_bits");
    params->over_radix = 1 / params->radix;
    if (total > PMNS_QUAD_MAX_COLUMNS)
        pmns_fields_refuse(fields, "degree", "a product and its carries may span %d coefficients",
                           PMNS_QUAD_MAX_COLUMNS);
    else
        find_folds(fields, set, total - params->degree);
}

static void read_dense(pmns_fields *fields, quad_set *set)
{
    pmns_quad_params *params = &set->row.params;
    int n = params->degree;
    params->is_trinomial = true;
    for (int i = 0; i < n; i++)
        params->is_trinomial &= set->external[i] == (i < 2 ? -1 : 0);
    params->wrap = params->is_trinomial ? 1 : params->wrap;
    if (params->wrap == 0)
        pmns_fields_refuse(fields, "external",
                           "with stride 0, E must be a binomial or X^%d - X - 1", n);
    read_polynomial(fields, params->short_vector[0], "short_vector", n, SHORT_BITS);
    read_polynomial(fields, params->inverse[0], "inverse", n, COEFFICIENT_BITS);
    find_folds(fields, set, 1);

    /* Only the inverse's residue matters.  An entry of M's that this rounds fails the claim
     * "exact".
     */
    uint64_t phi = (uint64_t)params->split;
    for (int i = 1; i < n; i++) {
        const double *before = params->inverse[i - 1];
        shift_up(params->short_vector[i], params->short_vector[i - 1], set);
        for (int k = 0; k < n; k++) {
            uint64_t entry = (uint64_t)(int64_t)(k == 0 ? 0 : before[k - 1]) -
                             (uint64_t)(int64_t)before[n - 1] * (uint64_t)(int64_t)set->external[k];
            params->inverse[i][k] = (double)(int64_t)(((entry + phi / 2) & (phi - 1)) - phi / 2);
        }
    }
}

static void import(mpz_t r, const pmns_limb *limbs, pmns_number p)
{
    mpz_import(r, PMNS_LIMBS(p.bits), -1, sizeof *limbs, 0, 0, limbs);
}

static double phi_of(const pmns_quad_params *params)
{
    return params->stride == 0 ? params->split : 1;
}

static void find_powers(quad_set *set)
{
    pmns_quad_params *params = &set->row.params;
    mpz_t p, gamma, power, sum;
    mpz_inits(p, gamma, power, sum, NULL);
    import(p, set->row.p.limbs, set->row.p);
    import(gamma, set->gamma, set->row.p);
    mpz_set_d(power, 0x1p64 / phi_of(params));
    for (int j = 0; j < params->degree; j++) {
        mpz_mod(power, power, p);
        mpz_export(params->powers[j], NULL, -1, sizeof(pmns_limb), 0, 0, power);
        mpz_submul_ui(sum, power, PMNS_QUAD_OFFSET);
        mpz_mul(power, power, gamma);
    }
    mpz_mod(sum, sum, p);
    mpz_export(params->correction, NULL, -1, sizeof(pmns_limb), 0, 0, sum);
    mpz_clears(p, gamma, power, sum, NULL);
}

static const void *read_set(pmns_fields *fields, pmns_number p)
{
    if (PMNS_LIMBS(p.bits) > PMNS_CURVE_MAX_LIMBS)
        pmns_fields_refuse(fields, "p", "p is too large for a curve");
    quad_set *set = pmns_fields_alloc(fields, sizeof *set);
    if (set == NULL)
        return NULL;
    pmns_quad_params *params = &set->row.params;
    set->row.p = p;
    set->gamma = pmns_fields_residue(fields, "gamma", p);
    int n = params->degree = (int)pmns_fields_integer(fields, "degree", 2, PMNS_QUAD_MAX_DEGREE);
    params->stride = (int)pmns_fields_integer(fields, "stride", 0, n - 1);
    params->weight = pmns_fields_integer(fields, "weight", 1, UINT16_MAX);
    params->split = read_power(fields, "split_bits");
    params->over_split = 1 / params->split;
    read_polynomial(fields, set->external, "external", n, EXTERNAL_BITS);
    read_polynomial(fields, params->bounds, "bounds", n, COEFFICIENT_BITS);
    read_polynomial(fields, params->digit_base, "digit_base", n, COEFFICIENT_BITS);
    read_polynomial(fields, params->entry, "entry", n, COEFFICIENT_BITS);
    if (!pmns_fields_ok(fields))
        return NULL;

    params->wrap = -set->external[0];
    for (int i = 1; i < n; i++)
        params->wrap = set->external[i] == 0 ? params->wrap : 0;
    if (params->stride != 0)
        read_sparse(fields, set);
    else
        read_dense(fields, set);
    find_powers(set);
    return set;
}

/* Whether leading * gamma^count + polynomial(gamma) = value modulo p. */
static bool evaluates_to(const quad_set *set, int leading, const double *polynomial, int count,
                         double value)
{
    mpz_t sum, term, gamma;
    mpz_inits(sum, term, gamma, NULL);
    import(gamma, set->gamma, set->row.p);
    mpz_set_si(sum, leading);
    while (count-- > 0) {
        mpz_mul(sum, sum, gamma);
        mpz_set_d(term, polynomial[count]);
        mpz_add(sum, sum, term);
    }
    mpz_set_d(term, value);
    import(gamma, set->row.p.limbs, set->row.p);
    bool equal = mpz_congruent_p(sum, term, gamma);
    mpz_clears(sum, term, gamma, NULL);
    return equal;
}

static bool inverts(const pmns_quad_params *params)
{
    int n = params->degree;
    uint64_t stray = 0;
    for (int k = 0; k < n; k++) {
        uint64_t sum = k == 0;
        for (int i = 0; i < n; i++)
            sum += (uint64_t)(int64_t)params->short_vector[0][i] *
                   (uint64_t)(int64_t)params->inverse[i][k];
        stray |= sum;
    }
    return (stray & ((uint64_t)params->split - 1)) == 0;
}

static bool converts(const quad_set *set)
{
    const pmns_quad_params *params = &set->row.params;
    double base = 1 << PMNS_QUAD_DIGIT_BITS, phi = phi_of(params);
    bool bounded = base <= params->bounds[0];
    for (int i = 0; i < params->degree; i++)
        bounded &= pmns_real_abs(params->digit_base[i]) <= params->bounds[i] &&
                   pmns_real_abs(params->entry[i]) <= params->bounds[i];
    return bounded && evaluates_to(set, 0, params->digit_base, params->degree, base * phi) &&
           evaluates_to(set, 0, params->entry, params->degree, phi * phi);
}

static uint64_t check_set(pmns_fields *fields, const void *untyped)
{
    (void)fields;
    const quad_set *set = untyped;
    const pmns_quad_params *params = &set->row.params;
    int n = params->degree;
    bool sparse = params->stride != 0;
    pmns_quad_verdict verdict = pmns_quad_judge(params);
    const bool holds[CLAIM_COUNT] = {
        [ROOT] = evaluates_to(set, 1, set->external, n, 0),
        [VANISHES] =
            sparse ? evaluates_to(set, 1, (pmns_quad_polynomial){}, params->stride, params->radix)
                   : evaluates_to(set, 0, params->short_vector[0], n, 0),
        [INVERSE] = sparse || inverts(params),
        [CONVERSION] = converts(set),
        [EXACT] = verdict.exact,
        [CLOSED] = verdict.closed,
        [FORMULAS] = pmns_formula_weights(false).needed <= params->weight,
    };
    uint64_t failed = 0;
    for (int claim = 0; claim < CLAIM_COUNT; claim++)
        failed |= (uint64_t)!holds[claim] << claim;
    return failed;
}

static void print_reals(FILE *out, const char *before, const double *reals, int count)
{
    fprintf(out, "%s{", before);
    for (int i = 0; i < count; i++)
        fprintf(out, "%.0f,", reals[i]);
    fputs("},\n", out);
}

static void print_rows(FILE *out, const char *before, const pmns_quad_polynomial *rows, int count,
                       int degree)
{
    fprintf(out, "%s{", before);
    for (int i = 0; i < count && i < PMNS_QUAD_MAX_COLUMNS; i++)
        print_reals(out, "", rows[i], degree);
    fputs("},\n", out);
}

static void print_residue(FILE *out, const char *before, const pmns_limb *limbs)
{
    fputs(before, out);
    pmns_print_words(out, (const int64_t *)limbs, PMNS_CURVE_MAX_LIMBS);
    fputs(",\n", out);
}

static void print_set(FILE *out, const void *set)
{
    const pmns_quad_params *params = &((const quad_set *)set)->row.params;
    int n = params->degree;
    fprintf(out,
            ".params = {.degree = %d, .wrap = %.0f, .stride = %d, .weight = %u,\n"
            ".split = %a, .over_split = %a, .radix = %a, .over_radix = %a,\n",
            n, params->wrap, params->stride, params->weight, params->split, params->over_split,
            params->radix, params->over_radix);
    fprintf(out, ".is_trinomial = %d, .folds_stepwise = %d,\n", params->is_trinomial,
            pmns_quad_judge(params).stepwise);
    print_rows(out, ".short_vector = ", params->short_vector, n, n);
    print_rows(out, ".inverse = ", params->inverse, n, n);
    print_rows(out, ".folds = ", params->folds, n + params->stride, n);
    print_reals(out, ".bounds = ", params->bounds, n);
    print_reals(out, ".digit_base = ", params->digit_base, n);
    print_reals(out, ".entry = ", params->entry, n);
    print_residue(out, ".correction = ", params->correction);
    fputs(".powers = {", out);
    for (int j = 0; j < n; j++)
        print_residue(out, "", params->powers[j]);
    fputs("}}", out);
}

const pmns_kind pmns_quad_kind = {"quad", claims, read_set, check_set, print_set};
