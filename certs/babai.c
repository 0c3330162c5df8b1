#include "certs/babai.h"

#define WORD 64

/* A row or a column of a matrix. */
typedef struct {
    const int64_t *first;
    size_t stride, count;
} line;

static line row_of(const pmns_babai_params *params, const int64_t *matrix, size_t i)
{
    return (line){matrix + i * params->external.degree, 1, params->external.degree};
}

static line column_of(const pmns_babai_params *params, const int64_t *matrix, size_t k)
{
    return (line){matrix + k, params->external.degree, params->external.degree};
}

/* Numbers are large and passed by value, so every frame here is kept apart from its callers'. */
static PMNS_NOINLINE void add_entry(pmns_column *sums, const pmns_wide *entry)
{
    pmns_column_add(sums, *entry);
}

static PMNS_NOINLINE void keep_greater(pmns_wide *worst, const pmns_wide *x)
{
    *worst = pmns_wide_max(*worst, *x);
}

static PMNS_NOINLINE void sum_line(pmns_column *sums, line x)
{
    *sums = (pmns_column){};
    for (size_t j = 0; j < x.count; j++) {
        pmns_wide entry = pmns_wide_of(x.first[j * x.stride]);
        add_entry(sums, &entry);
    }
}

typedef line (*line_picker)(const pmns_babai_params *, const int64_t *, size_t);

/* The halves of the products are summed apart, so that neither sum can overflow. */
static pmns_wide dot(line a, line b)
{
    __int128 low = 0, high = 0;
    for (size_t j = 0; j < a.count; j++) {
        __int128 product = (__int128)a.first[j * a.stride] * b.first[j * b.stride];
        low += (uint64_t)product;
        high += product >> WORD;
    }
    high += low >> WORD;
    const pmns_limb limbs[] = {(pmns_limb)low, (pmns_limb)high, (pmns_limb)(high >> WORD)};
    return pmns_wide_load(limbs, PMNS_COUNT(limbs));
}

/* How far line k of `left` is from being dual to the first `count` lines of `right`: the norm sums
 * |2^shift [j = k] - <left_k, right_j>| over those j. */
static PMNS_NOINLINE void sum_defects(pmns_column *sums, const pmns_babai_params *params,
                                      line_picker pick, const int64_t *left, size_t k,
                                      const int64_t *right, size_t count, unsigned shift)
{
    *sums = (pmns_column){};
    for (size_t j = 0; j < count; j++) {
        pmns_wide error = dot(pick(params, left, k), pick(params, right, j));
        if (j == k)
            error = pmns_wide_subtract(error, pmns_wide_power_of_two(shift));
        add_entry(sums, &error);
    }
}

/* F 2^h1, where F is how many floors a quotient suffers. */
static PMNS_NOINLINE pmns_wide scaled_floors(const pmns_babai_params *params)
{
    size_t floors = params->optimised ? params->external.degree : 1;
    return pmns_wide_shift_up(pmns_wide_of(floors), params->h1);
}

static void survey_kernel(pmns_babai_survey *survey, const pmns_babai_params *params, size_t k)
{
    pmns_column *sums = &survey->sums;
    sum_line(sums, column_of(params, params->basis, k));
    keep_greater(&survey->basis_norm, &sums->norm);
    sums->norm = pmns_column_twice_one_sided(sums);
    keep_greater(&survey->twice_reach, &sums->norm);

    sum_line(sums, row_of(params, params->dual, k));
    keep_greater(&survey->dual_norm, &sums->norm);
    const int64_t *frame = params->gram_schmidt != NULL ? params->gram_schmidt : params->basis;
    sum_defects(sums, params, column_of, frame, k, params->dual, params->external.degree,
                params->h1);
    keep_greater(&survey->defect, &sums->norm);
}

static void survey_inverse(pmns_babai_survey *survey, const pmns_babai_params *params, size_t k)
{
    pmns_column *sums = &survey->sums;
    sum_line(sums, row_of(params, params->inverse, k));
    keep_greater(&survey->inverse_norm, &sums->norm);
    sum_defects(sums, params, row_of, params->inverse, k, params->basis, params->external.degree,
                params->h3);
    keep_greater(&survey->inverse_defect, &sums->norm);
}

static PMNS_NOINLINE void add_multiple(pmns_wide *sum, const pmns_wide *x, __int128 factor)
{
    *sum = pmns_wide_add(*sum, pmns_wide_multiply(*x, pmns_wide_of(factor)));
}

/* C_i: bounds the product of G's row i and the result. */
static void survey_coordinate(pmns_babai_survey *survey, const pmns_babai_params *params, size_t i)
{
    pmns_column *sums = &survey->sums;
    pmns_wide *bound = &survey->coordinates[i];
    *bound = scaled_floors(params);
    sum_line(sums, row_of(params, params->dual, i));
    add_multiple(bound, &sums->norm, (__int128)1 << params->h2);
    sum_defects(sums, params, row_of, params->dual, i, params->basis, i + 1, params->h1);
    add_multiple(bound, &sums->norm, params->max_quotient);
}

static void survey_frame(pmns_babai_survey *survey, const pmns_babai_params *params, size_t k)
{
    size_t n = params->external.degree;
    pmns_column sums = {};
    for (size_t i = 0; i < n; i++) {
        pmns_wide term = pmns_wide_multiply(survey->coordinates[i],
                                            pmns_wide_of(params->gram_schmidt[i * n + k]));
        add_entry(&sums, &term);
    }
    keep_greater(&survey->frame_reach, &sums.norm);
}

static PMNS_NOINLINE void survey_operands(pmns_babai_survey *survey,
                                          const pmns_babai_params *params)
{
    survey->operand_bound = pmns_operand_bound(&params->external, pmns_wide_of(params->rho));
    survey->product_bound = pmns_product_bound(&params->external, pmns_wide_of(params->rho));
}

pmns_progress pmns_babai_survey_step(pmns_babai_survey *survey, const pmns_babai_params *params)
{
    static void (*const passes[])(pmns_babai_survey *, const pmns_babai_params *, size_t) = {
        survey_kernel, survey_inverse, survey_coordinate, survey_frame};
    if (survey->pass == 0 && survey->line == 0)
        survey_operands(survey, params);
    passes[survey->pass](survey, params, survey->line);
    if (++survey->line < params->external.degree)
        return PMNS_WORKING;
    survey->line = 0;
    bool more = ++survey->pass < PMNS_COUNT(passes) && params->gram_schmidt != NULL;
    return more ? PMNS_WORKING : PMNS_READY;
}

/* Both sides are doubled and scaled by 2^h1. */
static pmns_mask rounding_is_closed(const pmns_babai_params *params,
                                    const pmns_babai_survey *survey)
{
    pmns_wide dropped = pmns_wide_power_of_two(params->h2);
    pmns_wide error =
        pmns_wide_multiply(pmns_wide_add(survey->product_bound, dropped), survey->defect);
    pmns_wide floors = pmns_wide_multiply(scaled_floors(params), survey->twice_reach);
    pmns_wide room = pmns_wide_subtract(pmns_wide_of(params->rho), dropped);
    return pmns_wide_less(pmns_wide_add(floors, pmns_wide_shift_up(error, 1)),
                          pmns_wide_shift_up(room, params->h1 + 1));
}

/* Whether x < factor (2^shift - defect). */
static pmns_mask below_room(pmns_wide x, int64_t factor, unsigned shift, pmns_wide defect)
{
    pmns_wide room = pmns_wide_subtract(pmns_wide_power_of_two(shift), defect);
    return pmns_wide_less(x, pmns_wide_multiply(pmns_wide_of(factor), room));
}

pmns_mask pmns_babai_is_closed(const pmns_babai_params *params, const pmns_babai_survey *survey)
{
    if (params->gram_schmidt == NULL)
        return rounding_is_closed(params, survey);
    return below_room(survey->frame_reach, params->rho, params->h1, survey->defect);
}

pmns_mask pmns_babai_bounds_quotients(const pmns_babai_params *params,
                                      const pmns_babai_survey *survey)
{
    if (params->gram_schmidt == NULL)
        return ~(pmns_mask)0;
    pmns_wide moved = pmns_wide_add(survey->product_bound, pmns_wide_of(params->rho));
    return below_room(pmns_wide_multiply(moved, survey->inverse_norm), params->max_quotient,
                      params->h3, survey->inverse_defect);
}

pmns_mask pmns_babai_fits_words(const pmns_babai_params *params, const pmns_babai_survey *survey)
{
    pmns_wide subtracted =
        pmns_wide_multiply(pmns_wide_of(params->max_quotient), survey->basis_norm);
    pmns_wide largest = pmns_wide_add(survey->product_bound, subtracted);
    pmns_mask fits = pmns_wide_less(largest, pmns_wide_power_of_two(WORD - 1 + params->h2)) &
                     pmns_wide_less(survey->operand_bound, pmns_wide_power_of_two(WORD - 1));

    /* Otherwise the quotient's word lies within two words of the sum, which may then wrap. */
    if (!params->optimised && params->h1 - params->h2 > WORD) {
        pmns_wide floored = pmns_wide_add(largest, pmns_wide_power_of_two(params->h2));
        fits &= pmns_wide_less(pmns_wide_multiply(floored, survey->dual_norm),
                               pmns_wide_power_of_two(2 * WORD - 1 + params->h2));
    }
    return fits;
}
