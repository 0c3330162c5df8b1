#include "kernels/babai/babai.h"

/* The workspace is an unreduced polynomial, a product's scratch, and then the conversions'. */
static int64_t *scratch_of(const pmns_babai_ring *self, pmns_workspace *work)
{
    return (int64_t *)((pmns_u128 *)work + self->system.e.degree);
}

static pmns_limb *limbs_of(const pmns_babai_ring *self, pmns_workspace *work)
{
    return (pmns_limb *)scratch_of(self, work) + PMNS_PRODUCT_SCRATCH(self->system.e.degree);
}

static void reduce(const pmns_babai_ring *self, pmns_workspace *work, pmns_element *r)
{
    pmns_babai_reduce(self->reducer, (int64_t *)r, (pmns_u128 *)work, scratch_of(self, work));
}

static void multiply(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    const pmns_babai_ring *self = (const pmns_babai_ring *)ring;
    pmns_product(&self->system.e, (pmns_u128 *)work, (const int64_t *)a, (const int64_t *)b,
                 scratch_of(self, work));
    reduce(self, work, r);
}

static void square(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                   const pmns_element *a, unsigned times)
{
    const pmns_babai_ring *self = (const pmns_babai_ring *)ring;
    for (; times > 0; times--, a = r) {
        pmns_product_square(&self->system.e, (pmns_u128 *)work, (const int64_t *)a,
                            scratch_of(self, work));
        reduce(self, work, r);
    }
}

static void combine(const pmns_babai_ring *self, pmns_workspace *work, pmns_element *r,
                    const pmns_element *a, const pmns_element *b, int sign)
{
    for (size_t j = 0; j < self->system.e.degree; j++)
        ((__int128 *)work)[j] = ((const int64_t *)a)[j] + sign * ((const int64_t *)b)[j];
    reduce(self, work, r);
}

static void add(const pmns_ring *ring, pmns_workspace *work, pmns_element *r, const pmns_element *a,
                const pmns_element *b)
{
    combine((const pmns_babai_ring *)ring, work, r, a, b, 1);
}

static void subtract(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    combine((const pmns_babai_ring *)ring, work, r, a, b, -1);
}

/* Horner's rule with digits of h2 bits.  Each step is below rho * 2^h2, and so within V. */
static void load(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                 const pmns_number *numbers)
{
    const pmns_babai_ring *self = (const pmns_babai_ring *)ring;
    const pmns_modulus *p = self->system.p;
    unsigned digit_bits = self->reducer->method.h2;
    pmns_limb *residue = limbs_of(self, work);
    pmns_mont_reduce(p, residue, numbers[0], residue + p->size);

    pmns_u128 *v = (pmns_u128 *)work;
    memset(r, 0, ring->element_size);
    for (size_t left = p->bits; left > 0;) {
        unsigned bits = left < digit_bits ? (unsigned)left : digit_bits;
        left -= bits;
        for (size_t j = 0; j < self->system.e.degree; j++)
            v[j] = (pmns_u128)((const int64_t *)r)[j] << bits;
        v[0] += pmns_number_bits((pmns_number){residue, p->bits}, left, bits);
        reduce(self, work, r);
    }
}

static void store(const pmns_ring *ring, pmns_workspace *work, pmns_limb *const *residues,
                  const pmns_element *a)
{
    const pmns_babai_ring *self = (const pmns_babai_ring *)ring;
    pmns_evaluate(self->system.evaluator, residues[0], (const int64_t *)a, limbs_of(self, work));
}

pmns_ring *pmns_babai_ring_new(pmns_vault *vault, const pmns_system *system,
                               const pmns_babai_method *method, const int64_t *basis,
                               const int64_t *dual, int64_t rho, pmns_isa isa)
{
    pmns_babai_ring *self = pmns_vault_alloc(vault, sizeof *self + pmns_babai_reducer_size(method));
    if (self == NULL)
        return NULL;
    size_t n = method->degree;
    size_t words = 2 * n + PMNS_PRODUCT_SCRATCH(n) + pmns_system_scratch(system);
    *self = (pmns_babai_ring){
        .ring = {.ops = &self->ops,
                 .slots = 1,
                 .element_size = pmns_aligned_size(n * sizeof(int64_t)),
                 .workspace_size = pmns_aligned_size(words * sizeof(int64_t)),
                 .entries_per_product = 6 * n},
        .ops = {pmns_unmonitored_begin, pmns_unmonitored_failed, load, store, pmns_constant_one,
                add, subtract, multiply, square, pmns_scanner_for(isa), NULL},
        .system = *system,
        .rho = rho,
        .reducer = (pmns_babai_reducer *)(self + 1),
    };
    pmns_babai_reducer_init(self->reducer, method, basis, dual);
    return &self->ring;
}
