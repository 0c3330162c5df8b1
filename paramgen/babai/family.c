#include "certs/babai.h"
#include "kernels/babai/babai.h"
#include "paramgen/babai/duals.h"
#include "paramgen/babai/forecast.h"
#include "paramgen/babai/radius.h"

typedef enum { ORTHOGONALISE, INVERT, CHOOSE_RADIUS, SURVEY } stage;

typedef struct {
    pmns_system system;
    pmns_isa isa;
    bool plane;
    pmns_babai_shifts shifts;
    pmns_babai_params params;
    uint64_t lift;

    stage stage;
    size_t row;
    pmns_duals duals;
    int64_t *frame, *frame_duals, *inverse; /* H, nearest plane's G, and J or rounding's G */
    pmns_babai_survey *survey;
    pmns_pair memory[];
} derivation;

static size_t width(const pmns_family *family, size_t bits, size_t degree)
{
    (void)family;
    (void)bits;
    (void)degree;
    return 1;
}

static void *begin(const pmns_family *family, pmns_vault *vault, const pmns_system *system,
                   const pmns_limb *rows, pmns_isa isa)
{
    size_t n = system->e.degree, entries = n * n;
    size_t matrices = 3 * entries * (sizeof(pmns_pair) + sizeof(int64_t));
    derivation *self = pmns_vault_alloc(vault, sizeof *self + matrices + pmns_babai_survey_size(n));
    if (self == NULL)
        return NULL;

    self->system = *system;
    self->isa = isa;
    self->plane = ((const pmns_babai_family *)family)->plane;
    self->shifts = pmns_babai_shifts_for(self->plane, system->p->bits, n);
    self->duals = (pmns_duals){n, (const int64_t *)rows, self->memory, self->memory + entries,
                               self->memory + 2 * entries};
    self->frame = (int64_t *)(self->memory + 3 * entries);
    self->frame_duals = self->frame + entries;
    self->inverse = self->frame_duals + entries;
    self->survey = (pmns_babai_survey *)(self->inverse + entries);
    self->params = (pmns_babai_params){
        .external = {.degree = n, .alpha = system->e.alpha, .lambda = system->e.lambda},
        .h1 = self->shifts.h1,
        .h2 = self->shifts.h1 - PMNS_LIMB_BITS,
        .optimised = true,
        .basis = self->duals.basis,
        .dual = self->plane ? self->frame_duals : self->inverse,
        .gram_schmidt = self->plane ? self->frame : NULL,
        .inverse = self->plane ? self->inverse : NULL,
        .h3 = self->plane ? self->shifts.h3 : 0,
    };
    return self;
}

static void round_row(const derivation *self, int64_t *to, const pmns_pair *from, unsigned shift)
{
    for (size_t j = self->row * self->duals.n, end = j + self->duals.n; j < end; j++)
        to[j] = pmns_pair_round(from[j], shift);
}

/* What conversion's digits and the lifted quotients ask beyond the checker's claims. */
static pmns_mask suits_kernel(const derivation *self)
{
    pmns_u128 lifted = (pmns_u128)self->params.max_quotient * self->lift;
    return pmns_ct_less(UINT64_C(1) << self->params.h2, (uint64_t)self->params.rho) &
           pmns_ct_is_zero((uint64_t)(lifted >> PMNS_LIMB_BITS) | (uint64_t)lifted >> 63);
}

static pmns_progress judge(derivation *self, pmns_mask *admitted)
{
    pmns_babai_params *params = &self->params;
    *admitted = pmns_babai_is_closed(params, self->survey) &
                pmns_babai_bounds_quotients(params, self->survey) &
                pmns_babai_fits_words(params, self->survey) & suits_kernel(self);

    /* Like the degree, the form shows in the timing of every later operation. */
    if (!params->optimised || pmns_declassify(*admitted, PMNS_REVEAL_DEGREE))
        return PMNS_READY;
    params->optimised = false;
    params->h2 = self->shifts.h2;
    self->stage = CHOOSE_RADIUS;
    return PMNS_WORKING;
}

static pmns_progress step(void *state, pmns_mask *admitted)
{
    derivation *self = state;
    switch (self->stage) {
    case ORTHOGONALISE:
        pmns_duals_orthogonalise(&self->duals, self->row);
        round_row(self, self->frame, self->duals.frame, 0);
        round_row(self, self->frame_duals, self->duals.duals, self->shifts.h1);
        if (++self->row == self->duals.n)
            self->stage = INVERT;
        break;
    case INVERT:
        pmns_duals_invert(&self->duals, --self->row);
        round_row(self, self->inverse, self->duals.duals, self->shifts.h3);
        if (self->row == 0)
            self->stage = CHOOSE_RADIUS;
        break;
    case CHOOSE_RADIUS:
        self->lift = pmns_babai_lift(self->params.basis, self->duals.n, self->params.h2);
        pmns_babai_choose_radius(&self->params, self->lift, (double *)self->memory);
        memset(self->survey, 0, sizeof *self->survey);
        self->stage = SURVEY;
        break;
    case SURVEY:
        if (pmns_babai_survey_step(self->survey, &self->params) == PMNS_READY)
            return judge(self, admitted);
        break;
    }
    return PMNS_WORKING;
}

static pmns_ring *ring(void *state, pmns_vault *vault)
{
    const derivation *self = state;
    const pmns_babai_params *params = &self->params;
    pmns_babai_method method = {self->duals.n, self->plane, params->optimised, params->h1,
                                params->h2};
    return pmns_babai_ring_new(vault, &self->system, &method, params->basis, params->dual,
                               params->rho, self->isa);
}

const pmns_babai_family pmns_rounding_family = {
    {pmns_babai_promising, width, begin, step, .ring = ring}, false};
const pmns_babai_family pmns_plane_family = {
    {pmns_babai_promising, width, begin, step, .ring = ring}, true};
