#include "fpga-offload/system.h"

#include <sys/param.h>

#include "certs/systolic.h"
#include "kernels/base/real.h"
#include "kernels/fios/fios.h"
#include "paramgen/montgomery/family.h"
#include "paramgen/polynomial/engine.h"

#define WORD PMNS_FPGA_WORD_BITS
#define MOST_BITS 4096

/* There is no other degree to climb to.  One of 2, 3, 6, 12, 18 and 48 is a fifth power modulo any
 * prime, and a word more than beta = 2 needs has room for them all. */
#define MAX_BETA 48
#define SPARE_WORDS 1

static_assert(WORD == PMNS_SYSTOLIC_WORD_BITS, "the checker judges the card's words");
static_assert(PMNS_FPGA_MAX_LAMBDA == PMNS_SYSTOLIC_MAX_LAMBDA, "and its lambdas");

typedef struct {
    pmns_montgomery_family montgomery;
    size_t degree;
} card_family;

typedef struct {
    const pmns_modulus *p;
    const pmns_ring *ring;
    pmns_systolic_params params;
    pmns_limb *one, *inverse;
    pmns_limb *entry, *exit; /* the card's phi over the ring's, and back, in Montgomery form */
} member;

typedef enum { SEARCH, KEEP, JUDGE, FIND_CONSTANTS } stage;

struct pmns_card_system {
    card_family family;
    pmns_vault *vault;
    pmns_isa isa;
    size_t count, words, most_words;
    member members[PMNS_MAX_MODULI];

    stage stage;
    size_t at; /* the member that the stage has come to */
    void *search;
    pmns_mask admitted;
};

/* The memory of one conversion. */
typedef struct {
    pmns_vault vault;
    pmns_workspace *work;
    pmns_limb *element, *residue, *scratch;
} converter;

static bool open_converter(converter *self, const member *of)
{
    const pmns_ring *ring = of->ring;
    size_t limbs = of->p->size + PMNS_MONT_SCRATCH(of->p->size);
    *self = (converter){};
    char *memory = pmns_vault_alloc_scratch(
        &self->vault, ring->workspace_size + ring->element_size + limbs * sizeof(pmns_limb));
    if (memory == NULL)
        return false;
    self->work = (pmns_workspace *)memory;
    self->element = (pmns_limb *)(memory + ring->workspace_size);
    self->residue = (pmns_limb *)(memory + ring->workspace_size + ring->element_size);
    self->scratch = self->residue + of->p->size;
    ring->ops->begin(ring, self->work);
    return true;
}

static void to_element(converter *self, const member *of, pmns_number x)
{
    pmns_mont_reduce(of->p, self->residue, x, self->scratch);
    pmns_mont_multiply(of->p, self->residue, self->residue, of->entry, self->scratch);
    of->ring->ops->load(of->ring, self->work, (pmns_element *)self->element,
                        &(pmns_number){self->residue, of->p->bits});
}

static void from_element(converter *self, const member *of, pmns_limb *result)
{
    of->ring->ops->store(of->ring, self->work, &self->residue, (pmns_element *)self->element);
    pmns_mont_multiply(of->p, result, self->residue, of->exit, self->scratch);
}

size_t pmns_card_words(const pmns_card_shape *shape, size_t bits)
{
    if (bits < PMNS_FAMILY_LEAST_BITS || bits > MOST_BITS)
        return 0;
    for (size_t words = PMNS_FPGA_MIN_WORDS; words <= shape->rows; words++) {
        if (words * WORD * shape->degree < bits)
            continue;
        pmns_montgomery_family trial = {.kernel = &pmns_fios_kernel, .phi_bits = words * WORD};
        if (trial.phi_bits + SPARE_WORDS * WORD + PMNS_FIOS_WORD > PMNS_MONTGOMERY_MAX_PHI_BITS)
            break;
        if (pmns_montgomery_promising(&trial.family, bits, shape->degree, 2))
            return words;
    }
    return 0;
}

bool pmns_card_covers(size_t bits)
{
    const pmns_card_shape *shape = pmns_card_find();
    return shape != NULL && pmns_card_words(shape, bits) != 0;
}

static bool is_the_cards_degree(const pmns_family *family, size_t bits, size_t degree,
                                unsigned beta)
{
    (void)bits, (void)beta;
    return degree == ((const card_family *)family)->degree;
}

void *pmns_card_system_open(pmns_vault *vault, const pmns_modulus *const *moduli, size_t count,
                            pmns_isa isa)
{
    size_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        if (!pmns_card_covers(moduli[i]->bits))
            return NULL;
        bits = MAX(bits, moduli[i]->bits);
    }
    pmns_card_system *self = pmns_vault_alloc(vault, sizeof *self);
    if (self == NULL)
        return NULL;

    const pmns_card_shape *shape = pmns_card_find();
    size_t words = pmns_card_words(shape, bits), most = MIN(words + SPARE_WORDS, shape->rows);
    size_t ring_phi_bits = (most * WORD / PMNS_FIOS_WORD + 1) * PMNS_FIOS_WORD;
    self->family.montgomery =
        (pmns_montgomery_family)PMNS_MONTGOMERY_FAMILY(.kernel = &pmns_fios_kernel,
                                                       .phi_bits = ring_phi_bits);
    self->family.montgomery.family.promising = is_the_cards_degree;
    self->family.montgomery.family.max_beta = MAX_BETA;
    self->family.degree = shape->degree;
    self->vault = vault;
    self->isa = isa;
    self->count = count;
    self->words = words;
    self->most_words = most;
    for (size_t i = 0; i < count; i++)
        self->members[i].p = moduli[i];
    return self;
}

/* Whether the stage has now done every member. */
static bool next_member(pmns_card_system *self)
{
    self->at = self->at + 1 < self->count ? self->at + 1 : 0;
    return self->at == 0;
}

static pmns_progress search(pmns_card_system *self, member *current)
{
    if (self->search == NULL) {
        self->search = pmns_family_search_begin(&self->family.montgomery.family, self->vault,
                                                &current->p, &(size_t){1}, self->isa);
        return self->search != NULL ? PMNS_WORKING : PMNS_DECLINED;
    }
    pmns_progress progress = pmns_family_search_step(self->search);
    if (progress != PMNS_READY)
        return progress;
    self->stage = KEEP;
    return PMNS_WORKING;
}

static pmns_progress keep(pmns_card_system *self, member *current)
{
    const void *derivation = pmns_family_search_derivation(self->search);
    const pmns_montgomery_set *set = pmns_montgomery_set_of(derivation);
    size_t n = set->system.e.degree, width = set->system.width, size = current->p->size;
    pmns_limb *m = pmns_vault_alloc(self->vault, ((2 * n + 1) * width + n + 2 * size) * sizeof *m);
    current->ring = pmns_family_search_ring(self->search, 0);
    if (m == NULL || current->ring == NULL)
        return PMNS_DECLINED;

    pmns_limb *rho = m + n * width;
    current->params = (pmns_systolic_params){n, width, set->system.e.lambda, rho, m};
    current->one = rho + width;
    current->inverse = current->one + n * width;
    current->entry = current->inverse + n;
    current->exit = current->entry + size;
    memcpy(m, set->lattice, n * width * sizeof *m);
    memcpy(rho, pmns_montgomery_rho_of(derivation), width * sizeof *m);
    memcpy(current->inverse, set->inverse, n * sizeof *m);

    pmns_family_search_end(self->search);
    self->search = NULL;
    self->stage = next_member(self) ? JUDGE : SEARCH;
    return PMNS_WORKING;
}

/* Lanes share their words, so the batch takes the fewest that suit all of it. */
static pmns_progress judge(pmns_card_system *self, member *current)
{
    const pmns_systolic_params *params = &current->params;
    pmns_limb *scratch = pmns_vault_alloc_scratch(self->vault, (params->degree + 1) *
                                                                   params->width * sizeof *scratch);
    if (scratch == NULL)
        return PMNS_DECLINED;
    if (self->at == 0)
        self->admitted = ~(pmns_mask)0;
    self->admitted &= pmns_systolic_admits(params, self->words, scratch);
    pmns_vault_free(self->vault, scratch);
    if (!next_member(self))
        return PMNS_WORKING;

    /* The time of every job shows its words. */
    if (pmns_declassify(self->admitted, PMNS_REVEAL_ADMISSION))
        self->stage = FIND_CONSTANTS;
    else if (++self->words > self->most_words)
        return PMNS_DECLINED;
    return PMNS_WORKING;
}

static void set_bit(pmns_limb *x, size_t bit)
{
    x[bit / PMNS_LIMB_BITS] |= (pmns_limb)1 << bit % PMNS_LIMB_BITS;
}

static pmns_progress find_constants(pmns_card_system *self, member *current)
{
    const pmns_modulus *p = current->p;
    size_t gap = self->family.montgomery.phi_bits - self->words * WORD;
    converter convert;
    if (!open_converter(&convert, current))
        return PMNS_DECLINED;
    set_bit(current->entry, p->size * PMNS_LIMB_BITS - gap);
    set_bit(current->exit, gap);
    pmns_mont_multiply(p, current->exit, current->exit, p->r_squared, convert.scratch);
    to_element(&convert, current, (pmns_number){&(pmns_limb){1}, 1});
    memcpy(current->one, convert.element,
           current->params.degree * current->params.width * sizeof(pmns_limb));
    pmns_vault_clear(&convert.vault);
    return next_member(self) ? PMNS_READY : PMNS_WORKING;
}

pmns_progress pmns_card_system_prepare(void *state)
{
    static pmns_progress (*const stages[])(pmns_card_system *, member *) = {
        [SEARCH] = search,
        [KEEP] = keep,
        [JUDGE] = judge,
        [FIND_CONSTANTS] = find_constants,
    };
    pmns_card_system *self = state;
    unsigned host_mode = pmns_real_enter();
    pmns_progress progress = stages[self->stage](self, &self->members[self->at]);
    pmns_real_leave(host_mode);
    return progress;
}

size_t pmns_card_system_count(const pmns_card_system *system)
{
    return system->count;
}

const pmns_modulus *pmns_card_system_modulus(const pmns_card_system *system, size_t index)
{
    return system->members[index].p;
}

static bool fill_lane(pmns_card_job *job, size_t index, const member *of, const pmns_power *power)
{
    converter convert;
    if (!open_converter(&convert, of))
        return false;
    to_element(&convert, of, power->base);
    pmns_card_job_fill(job, index,
                       &(pmns_card_lane){.width = of->params.width,
                                         .lambda = of->params.lambda,
                                         .m = of->params.m,
                                         .one = of->one,
                                         .base = convert.element,
                                         .inverse = of->inverse,
                                         .exponent = power->exponent});
    pmns_vault_clear(&convert.vault);
    return true;
}

static bool read_lane(const pmns_card_job *job, size_t index, const member *of, pmns_limb *result)
{
    converter convert;
    if (!open_converter(&convert, of))
        return false;
    pmns_card_job_unpack(job, convert.element, of->params.width, job->results[index]);
    from_element(&convert, of, result);
    pmns_vault_clear(&convert.vault);
    return true;
}

static const member *member_for(const pmns_card_system *self, size_t power)
{
    return &self->members[self->count == 1 ? 0 : power];
}

static bool run_job(const pmns_card_system *self, pmns_card_job *job, const pmns_power *powers,
                    size_t first, size_t lanes)
{
    job->degree = self->family.degree;
    job->words = self->words;
    for (size_t i = 0; i < lanes; i++)
        job->digits = MAX(job->digits, pmns_card_digits(powers[first + i].exponent.bits));

    bool done = job->digits <= PMNS_FPGA_MAX_DIGITS;
    for (size_t i = 0; done && i < lanes; i++)
        done = fill_lane(job, i, member_for(self, first + i), &powers[first + i]);
    done = done && pmns_card_run(job);
    for (size_t i = 0; done && i < lanes; i++)
        done = read_lane(job, i, member_for(self, first + i), powers[first + i].result);
    return done;
}

bool pmns_card_system_raise(const pmns_card_system *system, const pmns_power *powers, size_t count)
{
    pmns_card_job *job = pmns_card_job_new();
    bool done = job != NULL;
    for (size_t first = 0; done && first < count; first += PMNS_FPGA_LANES) {
        if (first > 0)
            pmns_wipe(job, sizeof *job);
        done = run_job(system, job, powers, first, MIN(count - first, PMNS_FPGA_LANES));
    }
    pmns_card_job_free(job);
    return done;
}
