#include "kernels/polynomial/montgomery_ring.h"

#include "kernels/integer/power.h"

typedef struct {
    pmns_montgomery_head head;
    pmns_ring_ops ops;
    size_t digit_bits, scratch_size;
    void *tables;
    pmns_limb *one;          /* within half of r, which leaves room for a sum as its cofactor */
    pmns_limb *entry, *exit; /* the conversions' powers of two, in Montgomery form */
} montgomery_ring;

/* The workspace is the kernel's scratch, and then these. */
typedef struct {
    pmns_limb *operand, *constant; /* elements */
    pmns_limb *residue, *scratch;
} spares;

static spares spares_of(const montgomery_ring *self, pmns_workspace *work)
{
    size_t limbs = self->head.ring.element_size / sizeof(pmns_limb);
    pmns_limb *first = (pmns_limb *)((char *)work + self->scratch_size);
    return (spares){first, first + limbs, first + 2 * limbs,
                    first + 2 * limbs + self->head.system.p->size};
}

static void multiply(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    const montgomery_ring *self = (const montgomery_ring *)ring;
    self->head.kernel->multiply(self->tables, work, (pmns_limb *)r, (const pmns_limb *)a,
                                (const pmns_limb *)b);
}

static void square(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                   const pmns_element *a, unsigned times)
{
    for (; times > 0; times--, a = r)
        multiply(ring, work, r, a, a);
}

/* A sum has left the bounds, and a product by one brings it back. */
static void combine(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                    const pmns_element *a, const pmns_element *b, pmns_limb negate)
{
    const montgomery_ring *self = (const montgomery_ring *)ring;
    const pmns_limb *x = (const pmns_limb *)a, *y = (const pmns_limb *)b;
    pmns_limb *sum = spares_of(self, work).operand;
    for (size_t j = 0, at = 0; j < self->head.system.e.degree; j++) {
        pmns_u128 carry = negate & 1;
        for (size_t i = 0; i < self->head.system.width; i++, at++, carry >>= PMNS_LIMB_BITS) {
            carry += (pmns_u128)x[at] + (y[at] ^ negate);
            sum[at] = (pmns_limb)carry;
        }
    }
    self->head.kernel->multiply(self->tables, work, (pmns_limb *)r, sum, self->one);
}

static void add(const pmns_ring *ring, pmns_workspace *work, pmns_element *r, const pmns_element *a,
                const pmns_element *b)
{
    combine(ring, work, r, a, b, 0);
}

static void subtract(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                     const pmns_element *a, const pmns_element *b)
{
    combine(ring, work, r, a, b, ~(pmns_limb)0);
}

static void one(const pmns_ring *ring, pmns_element *r)
{
    memcpy(r, ((const montgomery_ring *)ring)->one, ring->element_size);
}

/* Adds `count` bits of x to a coefficient. */
static void add_digit(pmns_limb *coefficient, size_t width, pmns_number x, size_t from,
                      size_t count)
{
    enum { HALF = PMNS_LIMB_BITS / 2 };
    pmns_u128 carry = 0;
    for (size_t i = 0; i < width; i++, carry >>= PMNS_LIMB_BITS) {
        carry += coefficient[i];
        for (size_t at = i * PMNS_LIMB_BITS; at < (i + 1) * PMNS_LIMB_BITS && at < count;
             at += HALF)
            carry += pmns_number_bits(x, from + at, count - at < HALF ? count - at : HALF)
                     << at % PMNS_LIMB_BITS;
        coefficient[i] = (pmns_limb)carry;
    }
}

/* Horner's rule from the low end: a product by the constant 2^PMNS_DIGIT_GAP divides by the radix.
 * The entry factor has made up for all those divisions. */
static void load(const pmns_ring *ring, pmns_workspace *work, pmns_element *r,
                 const pmns_number *numbers)
{
    const montgomery_ring *self = (const montgomery_ring *)ring;
    const pmns_modulus *p = self->head.system.p;
    spares spare = spares_of(self, work);
    pmns_mont_reduce(p, spare.residue, numbers[0], spare.scratch);
    pmns_mont_multiply(p, spare.residue, spare.residue, self->entry, spare.scratch);

    pmns_limb *sum = (pmns_limb *)r;
    memset(sum, 0, ring->element_size);
    spare.constant[0] = 1 << PMNS_DIGIT_GAP;
    for (size_t from = 0; from < p->bits; from += self->digit_bits) {
        add_digit(sum, self->head.system.width, (pmns_number){spare.residue, p->bits}, from,
                  self->digit_bits);
        self->head.kernel->multiply(self->tables, work, sum, sum, spare.constant);
    }
}

static void store(const pmns_ring *ring, pmns_workspace *work, pmns_limb *const *residues,
                  const pmns_element *a)
{
    const montgomery_ring *self = (const montgomery_ring *)ring;
    spares spare = spares_of(self, work);
    pmns_system_value(&self->head.system, spare.residue, (const pmns_limb *)a, spare.scratch);
    pmns_mont_multiply(self->head.system.p, residues[0], spare.residue, self->exit, spare.scratch);
}

static void power_of_two(const pmns_modulus *p, pmns_limb *r, size_t exponent, spares spare)
{
    pmns_mont_add(p, spare.residue, p->one, p->one);
    pmns_mont_power(p, r, spare.residue, exponent, spare.scratch);
}

static void find_constants(montgomery_ring *self, pmns_workspace *work)
{
    size_t phi_bits = self->head.phi_bits;
    const pmns_modulus *p = self->head.system.p;
    spares spare = spares_of(self, work);
    size_t divided = 0;
    while (divided < p->bits)
        divided = pmns_ct_barrier(divided + self->digit_bits); /* or it becomes a division */
    power_of_two(p, self->exit, pmns_system_value_shift(&self->head.system) - phi_bits, spare);

    /* With phi too much in the entry factor, 1 loads as phi, which a bare reduction takes to 1. */
    power_of_two(p, self->entry, divided + 2 * phi_bits, spare);
    load(&self->head.ring, work, (pmns_element *)self->one, &(pmns_number){&(pmns_limb){1}, 1});
    spare.constant[0] = 1;
    self->head.kernel->multiply(self->tables, work, self->one, self->one, spare.constant);
    power_of_two(p, self->entry, divided + phi_bits, spare);
}

/* A scan reads about 16 bytes in the time of one multiplication of words. */
static unsigned entries_per_product(size_t multiplications, size_t element_size)
{
    unsigned entries = 1;
    while (entries * element_size < 16 * multiplications)
        entries *= 2;
    return entries;
}

pmns_ring *pmns_montgomery_ring_new(pmns_vault *vault, const pmns_montgomery_kernel *kernel,
                                    const pmns_montgomery_set *set)
{
    const pmns_system *system = &set->system;
    pmns_montgomery_sizes sizes = kernel->sizes(set);
    size_t element = pmns_aligned_size(system->e.degree * system->width * sizeof(pmns_limb));
    size_t residue = system->p->size * sizeof(pmns_limb),
           scratch = pmns_aligned_size(sizes.scratch);
    size_t workspace = pmns_aligned_size(scratch + 2 * element + residue +
                                         pmns_system_scratch(system) * sizeof(pmns_limb));
    size_t tables_at = pmns_aligned_size(sizeof(montgomery_ring));
    size_t one_at = tables_at + pmns_aligned_size(sizes.tables);

    char *block = pmns_vault_alloc(vault, one_at + element + 2 * residue);
    pmns_workspace *work = block != NULL ? pmns_vault_alloc(vault, workspace) : NULL;
    if (work == NULL)
        return NULL;
    montgomery_ring *self = (montgomery_ring *)block;
    *self = (montgomery_ring){
        .head.ring = {.ops = &self->ops,
                      .slots = 1,
                      .element_size = element,
                      .workspace_size = workspace,
                      .entries_per_product = entries_per_product(sizes.multiplications, element)},
        .ops = {pmns_unmonitored_begin, pmns_unmonitored_failed, load, store, one, add, subtract,
                multiply, square, pmns_scanner_for(set->isa), NULL},
        .head.system = *system,
        .head.kernel = kernel,
        .head.phi_bits = set->phi_bits,
        .digit_bits = set->phi_bits - PMNS_DIGIT_GAP,
        .scratch_size = scratch,
        .tables = block + tables_at,
        .one = (pmns_limb *)(block + one_at),
        .entry = (pmns_limb *)(block + one_at + element),
        .exit = (pmns_limb *)(block + one_at + element + residue),
    };
    kernel->prepare(self->tables, work, set);
    pmns_unmonitored_begin(&self->head.ring, work);
    find_constants(self, work);
    pmns_vault_free(vault, work);
    return &self->head.ring;
}
