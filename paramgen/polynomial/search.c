#include "paramgen/polynomial/search.h"

#include "paramgen/lattice/lattice.h"
#include "paramgen/root/root.h"

/* Most degrees cost only a root search, and an odd one seldom fails it. */
#define MAX_ROOT_SEARCHES 16
#define MAX_REDUCTIONS 6

/* Each base costs an exponentiation, and a larger beta seldom saves a degree. */
#define BASES 3
#define MAX_BETA 32

/* Up to here the direct reduction is cheap, and curves' primes of special form need it. */
#define DIRECT_DEGREE 16

/* Above this, a degree without a small factor costs far more to reduce than it saves. */
#define ANY_DEGREE 64

typedef enum { FIND_ROOT, REDUCE, RAISE_GAMMA, VERIFY_ROWS, DERIVE } stage;

typedef struct {
    const pmns_family *family;
    pmns_vault *vault;
    pmns_isa isa;
    pmns_system system;
    unsigned root_searches, reductions;

    stage stage;
    void *worker; /* the stage's own state */
    size_t row;
    pmns_mask vanishes;
    uint64_t beta;
    pmns_limb *rows;
    pmns_evaluator *evaluator;
    pmns_limb *gamma, *value;
    pmns_limb scratch[];
} family_search;

/* With beta = 2, since X^n + 1 is reducible for most n. */
static size_t degree_after(const pmns_family *family, size_t bits, size_t degree)
{
    while (++degree <= PMNS_LATTICE_MAX_DEGREE) {
        bool towered =
            degree <= ANY_DEGREE || degree % 2 == 0 || degree % 3 == 0 || degree % 5 == 0;
        if (towered && family->promising(family, bits, degree, 2))
            return degree;
    }
    return 0;
}

size_t pmns_family_first_degree(const pmns_family *family, size_t bits)
{
    return degree_after(family, bits, 1);
}

void *pmns_family_search_begin(const pmns_family *family, pmns_vault *vault,
                               const pmns_modulus *const *moduli, size_t *count, pmns_isa isa)
{
    const pmns_modulus *p = moduli[0];
    size_t scratch =
        pmns_system_scratch(&(pmns_system){.p = p, .e.degree = PMNS_LATTICE_MAX_DEGREE});
    family_search *search =
        pmns_vault_alloc(vault, sizeof *search + (scratch + 2 * p->size) * sizeof(pmns_limb));
    if (search == NULL)
        return NULL;
    *count = 1;
    search->family = family;
    search->vault = vault;
    search->isa = isa;
    search->system = (pmns_system){.p = p, .e.degree = pmns_family_first_degree(family, p->bits)};
    search->gamma = search->scratch + scratch;
    search->value = search->gamma + p->size;
    return search;
}

static pmns_progress move_to(family_search *search, stage next)
{
    pmns_vault_free(search->vault, search->worker);
    search->worker = NULL;
    search->stage = next;
    return PMNS_WORKING;
}

static pmns_progress working_if(const void *allocated)
{
    return allocated != NULL ? PMNS_WORKING : PMNS_DECLINED;
}

static pmns_progress climb(family_search *search)
{
    pmns_system *system = &search->system;
    pmns_vault_free(search->vault, search->rows);
    pmns_vault_free(search->vault, search->evaluator);
    search->rows = NULL;
    search->evaluator = NULL;
    system->e.degree = degree_after(search->family, system->p->bits, system->e.degree);
    if (system->e.degree == 0 || search->root_searches == MAX_ROOT_SEARCHES ||
        search->reductions == MAX_REDUCTIONS)
        return PMNS_DECLINED;
    return move_to(search, FIND_ROOT);
}

static pmns_progress find_root(family_search *search)
{
    pmns_system *system = &search->system;
    if (search->worker == NULL) {
        unsigned max_beta = search->family->max_beta != 0 ? search->family->max_beta : MAX_BETA;
        pmns_root_query query = {system->e.degree, BASES, max_beta};
        while (query.max_beta > 2 && !search->family->promising(search->family, system->p->bits,
                                                                query.degree, query.max_beta))
            query.max_beta--;
        search->root_searches++;
        search->worker = pmns_root_search_new(search->vault, system->p, query);
        return working_if(search->worker);
    }
    if (pmns_root_search_step(search->worker) == PMNS_WORKING)
        return PMNS_WORKING;

    pmns_mask found = pmns_root_search_result(search->worker, &search->beta, search->gamma);
    system->e.lambda = -(int64_t)search->beta;
    /* This decides the degree, which every later operation shows by its timing. */
    return pmns_declassify(~found, PMNS_REVEAL_DEGREE) ? climb(search) : move_to(search, REDUCE);
}

static pmns_progress reduce(family_search *search)
{
    pmns_system *system = &search->system;
    size_t n = system->e.degree;
    if (search->worker == NULL) {
        search->reductions++;
        search->worker = (n <= DIRECT_DEGREE ? pmns_lattice_new_direct : pmns_lattice_new)(
            search->vault, system->p, n, search->beta, search->gamma, search->isa);
        if (search->worker != NULL)
            pmns_lattice_weigh_evenly(search->worker);
        return working_if(search->worker);
    }
    if (pmns_lattice_step(search->worker) == PMNS_WORKING)
        return PMNS_WORKING;

    system->width = search->family->width(search->family, system->p->bits, n);
    search->rows =
        pmns_vault_alloc_scratch(search->vault, n * n * system->width * sizeof(pmns_limb));
    if (search->rows == NULL)
        return PMNS_DECLINED;
    for (size_t i = 0; i < n; i++)
        pmns_lattice_wide_row(search->worker, search->rows + i * n * system->width, system->width,
                              i);
    return move_to(search, RAISE_GAMMA);
}

static pmns_progress raise_gamma(family_search *search)
{
    pmns_system *system = &search->system;
    if (search->evaluator == NULL) {
        system->evaluator = search->evaluator =
            pmns_evaluator_new(search->vault, system->p, search->gamma, system->e.degree);
        return working_if(search->evaluator);
    }
    if (pmns_evaluator_prepare(search->evaluator, search->scratch) == PMNS_WORKING)
        return PMNS_WORKING;
    search->row = 0;
    search->vanishes = ~(pmns_mask)0;
    return move_to(search, VERIFY_ROWS);
}

static pmns_progress verify_rows(family_search *search)
{
    const pmns_system *system = &search->system;
    const pmns_limb *row = search->rows + search->row * system->e.degree * system->width;
    pmns_system_value(system, search->value, row, search->scratch);
    for (size_t i = 0; i < system->p->size; i++)
        search->vanishes &= pmns_ct_is_zero(search->value[i]);
    return ++search->row < system->e.degree ? PMNS_WORKING : move_to(search, DERIVE);
}

static pmns_progress derive(family_search *search)
{
    const pmns_family *family = search->family;
    if (search->worker == NULL) {
        search->worker =
            family->begin(family, search->vault, &search->system, search->rows, search->isa);
        return working_if(search->worker);
    }
    pmns_mask admitted = 0;
    pmns_progress progress = family->step(search->worker, &admitted);
    /* As with the root, the verdict shows in the degree. */
    if (progress == PMNS_READY &&
        pmns_declassify(~(admitted & search->vanishes), PMNS_REVEAL_ADMISSION))
        return climb(search);
    return progress;
}

pmns_progress pmns_family_search_step(void *state)
{
    static pmns_progress (*const stages[])(family_search *) = {
        [FIND_ROOT] = find_root,     [REDUCE] = reduce, [RAISE_GAMMA] = raise_gamma,
        [VERIFY_ROWS] = verify_rows, [DERIVE] = derive,
    };
    family_search *search = state;
    return stages[search->stage](search);
}

pmns_ring *pmns_family_search_ring(void *state, size_t first)
{
    (void)first;
    family_search *search = state;
    return search->family->ring(search->worker, search->vault);
}

const void *pmns_family_search_derivation(const void *state)
{
    return ((const family_search *)state)->worker;
}

/* The evaluator stays: the ring uses it. */
void pmns_family_search_end(void *state)
{
    family_search *search = state;
    pmns_vault_free(search->vault, search->worker);
    pmns_vault_free(search->vault, search->rows);
    pmns_vault_free(search->vault, search);
}

pmns_ring *pmns_family_certified_ring(const pmns_family *family, pmns_vault *vault,
                                      pmns_system system, const pmns_limb *gamma,
                                      const pmns_limb *rows, pmns_isa isa)
{
    pmns_evaluator *evaluator = pmns_evaluator_new(vault, system.p, gamma, system.e.degree);
    pmns_limb *scratch = pmns_vault_alloc(vault, pmns_system_scratch(&system) * sizeof *scratch);
    if (evaluator == NULL || scratch == NULL)
        return NULL;
    while (pmns_evaluator_prepare(evaluator, scratch) == PMNS_WORKING)
        continue;
    pmns_vault_free(vault, scratch);

    system.evaluator = evaluator;
    void *derivation = family->begin(family, vault, &system, rows, isa);
    pmns_mask admitted = 0;
    while (derivation != NULL && family->step(derivation, &admitted) == PMNS_WORKING)
        continue;
    pmns_ring *ring = admitted ? family->ring(derivation, vault) : NULL;
    pmns_vault_free(vault, derivation);
    return ring;
}
