#include "certs/montgomery.h"
#include "kernels/integer/limbs.h"
#include "paramgen/montgomery/family.h"
#include "paramgen/montgomery/inverse.h"

/* The first rows are the shortest, and at least a quarter of all polynomials are units modulo 2 for
 * most degrees. */
#define MAX_CANDIDATES 24

typedef struct derivation derivation;

/* Does one item of its work, and returns whether that was the last. */
typedef bool stage(derivation *self, size_t item);

struct derivation {
    const pmns_montgomery_kernel *kernel;
    pmns_montgomery_set set;
    stage *const *stage;
    size_t item, candidates;
    const pmns_limb *rows;
    pmns_wide norm; /* the greatest column sum of L */
    pmns_wide rho;  /* r + 1 */
    pmns_mask admitted;
    pmns_limb *m, *inverse, *scratch;
    pmns_u128 memory[];
};

static pmns_wide magnitude(const derivation *self, const pmns_limb *coefficients, size_t index)
{
    size_t width = self->set.system.width;
    return pmns_wide_abs(pmns_wide_load(coefficients + index * width, width));
}

static bool measure_column(derivation *self, size_t column)
{
    size_t n = self->set.system.e.degree;
    pmns_wide sum = {};
    for (size_t row = 0; row < n; row++)
        sum = pmns_wide_add(sum, magnitude(self, self->rows, row * n + column));
    self->norm = pmns_wide_max(self->norm, sum);
    return column + 1 == n;
}

static bool eliminate(derivation *self, size_t column)
{
    size_t n = self->set.system.e.degree, width = self->set.system.width;
    pmns_u128 *matrix = (pmns_u128 *)self->scratch;
    for (size_t i = 0; column == 0 && i < n; i++) {
        for (size_t k = 0; k < n; k++)
            memcpy(&matrix[2 * n * i + k], self->rows + (n * i + k) * width,
                   width * sizeof(pmns_limb));
        matrix[2 * n * i + n + i] = ~(pmns_u128)0;
    }
    pmns_eliminate_column(matrix, n, column);
    if (column + 1 < n)
        return false;

    for (size_t i = 0; i < n; i++) {
        for (size_t k = 0; k < n; k++)
            memcpy(self->inverse + (n * i + k) * width, &matrix[2 * n * i + n + k],
                   width * sizeof(pmns_limb));
    }
    return true;
}

static int64_t *low_words(const derivation *self, const pmns_limb *polynomial)
{
    for (size_t j = 0; j < self->set.system.e.degree; j++)
        self->scratch[j] = polynomial[j * self->set.system.width];
    return (int64_t *)self->scratch;
}

/* Keeps the unit whose matrix has the least norm, which is the sum of its first column. */
static bool consider_row(derivation *self, size_t index)
{
    const pmns_sparse *e = &self->set.system.e;
    size_t n = e->degree, limbs = n * self->set.system.width;
    const pmns_limb *row = self->rows + index * limbs;
    pmns_wide norm = {};
    for (size_t j = 1; j < n; j++)
        norm = pmns_wide_add(norm, magnitude(self, row, j));
    norm = pmns_wide_abs(pmns_wide_multiply(norm, pmns_wide_of(e->lambda)));
    norm = pmns_wide_add(norm, magnitude(self, row, 0));

    int64_t *low = low_words(self, row), *inverse = low + n;
    pmns_mask better =
        pmns_invert_modulo_two(e, inverse, low, inverse + n) & pmns_wide_less(norm, self->norm);
    pmns_limbs_copy_if(better, self->norm.limbs, norm.limbs, PMNS_WIDE_LIMBS);
    pmns_limbs_copy_if(better, self->m, row, limbs);
    pmns_limbs_copy_if(better, self->inverse, (pmns_limb *)inverse, n);
    return index + 1 == self->candidates;
}

static bool lift(derivation *self, size_t item)
{
    (void)item;
    const pmns_sparse *e = &self->set.system.e;
    int64_t *low = low_words(self, self->m);
    pmns_lift_inverse(e, (int64_t *)self->inverse, low, low + e->degree);
    return true;
}

pmns_mask pmns_montgomery_takes(const pmns_montgomery_kernel *kernel, const pmns_sparse *e)
{
    if ((e->alpha && !kernel->trinomials) ||
        (kernel->max_degree != 0 && e->degree > kernel->max_degree))
        return 0;
    uint64_t most = kernel->max_lambda != 0 ? kernel->max_lambda : PMNS_EXTERNAL_MAX_LAMBDA;
    return pmns_ct_less((uint64_t)e->lambda + most, 2 * most + 1);
}

static bool find_radius(derivation *self, size_t item)
{
    (void)item;
    const pmns_sparse *e = &self->set.system.e;
    size_t most_bits = self->set.phi_bits - pmns_montgomery_spare_bits(self->kernel, e->degree);
    self->rho = pmns_wide_add(pmns_wide_shift_up(self->norm, self->kernel->unsigned_quotient),
                              pmns_wide_of(PMNS_RADIUS_MARGIN + 1));
    self->admitted = pmns_montgomery_takes(self->kernel, e) &
                     pmns_wide_less(self->rho, pmns_wide_power_of_two(most_bits));
    return true;
}

/* One of the checker's claims a slice. */
static bool judge(derivation *self, size_t claim)
{
    enum { WORDS, INVERTIBLE, CLOSED };
    const pmns_sparse *e = &self->set.system.e;
    pmns_montgomery_params params = {
        .external = {e->degree, e->alpha, e->lambda,
                     claim == WORDS ? self->kernel->word_headroom : 0},
        .phi_bits = self->set.phi_bits,
        .signed_quotient = !self->kernel->unsigned_quotient,
        .polynomial = self->kernel->polynomial,
        .rho = self->rho.limbs,
        .coefficients = self->set.lattice,
    };
    if (claim == WORDS)
        self->admitted &= pmns_montgomery_fits_words(&params);
    else if (claim == INVERTIBLE)
        self->admitted &= pmns_montgomery_is_invertible(&params, self->scratch);
    else
        self->admitted &= pmns_montgomery_is_closed(&params);
    return claim == CLOSED;
}

void *pmns_montgomery_begin(const pmns_family *family, pmns_vault *vault, const pmns_system *system,
                            const pmns_limb *rows, pmns_isa isa)
{
    static stage *const for_basis[] = {measure_column, eliminate, find_radius, judge, NULL};
    static stage *const for_polynomial[] = {consider_row, lift, find_radius, judge, NULL};
    const pmns_montgomery_family *own = (const pmns_montgomery_family *)family;
    bool polynomial = own->kernel->polynomial;
    size_t n = system->e.degree, limbs = n * system->width;
    size_t scratch =
        polynomial ? 2 * n + PMNS_INVERSE_SCRATCH(n) + PMNS_MONTGOMERY_SCRATCH(n) : 4 * n * n;
    size_t inverse = polynomial ? n : n * limbs;
    derivation *self =
        pmns_vault_alloc(vault, sizeof *self + (scratch + inverse + limbs) * sizeof(pmns_limb));
    if (self == NULL)
        return NULL;

    self->kernel = own->kernel;
    self->stage = polynomial ? for_polynomial : for_basis;
    self->candidates = own->from_certificate ? 1 : n < MAX_CANDIDATES ? n : MAX_CANDIDATES;
    self->rows = rows;
    self->scratch = (pmns_limb *)self->memory;
    self->inverse = self->scratch + scratch;
    self->m = self->inverse + inverse;
    self->set = (pmns_montgomery_set){
        .system = *system,
        .phi_bits = pmns_montgomery_phi_bits(own, system->p->bits, n),
        .isa = isa,
        .lattice = polynomial ? self->m : rows,
        .inverse = self->inverse,
    };
    if (polynomial)
        self->norm = pmns_wide_power_of_two(self->set.phi_bits);
    return self;
}

pmns_progress pmns_montgomery_step(void *state, pmns_mask *admitted)
{
    derivation *self = state;
    if ((*self->stage)(self, self->item++)) {
        self->stage++;
        self->item = 0;
    }
    if (*self->stage != NULL)
        return PMNS_WORKING;
    *admitted = self->admitted;
    return PMNS_READY;
}

pmns_ring *pmns_montgomery_ring(void *state, pmns_vault *vault)
{
    const derivation *self = state;
    return pmns_montgomery_ring_new(vault, self->kernel, &self->set);
}

const pmns_montgomery_set *pmns_montgomery_set_of(const void *state)
{
    return &((const derivation *)state)->set;
}

const pmns_limb *pmns_montgomery_rho_of(const void *state)
{
    return ((const derivation *)state)->rho.limbs;
}
