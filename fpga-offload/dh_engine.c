/* Run m, for m = 1 and 2, draws a secret k and splits the exponent as x = m k u + v.  The card
 * raises y^k to u, and the host raises that to m and multiplies by y^v.  Even a fault that strikes
 * both runs alike then parts them: an error e in the exponent leaves the factors y^(m k e), and a
 * factor c in the result leaves c and c^2.  The group's order plays no part. */
#include "fpga-offload/engines.h"

#include "fpga-offload/system.h"
#include "kernels/integer/limbs.h"
#include "kernels/ring_engine.h"

#define RUNS 2
#define BLIND_BITS 32

typedef struct {
    uint64_t k, v;
    pmns_limb *u;
    pmns_limb *base;   /* y^k, and then the run's result */
    pmns_limb *factor; /* y^v, in Montgomery form */
} run;

typedef struct {
    uint32_t random[RUNS];
    run runs[RUNS];
    pmns_limb *square, *product, *scratch;
    pmns_limb limbs[];
} blinding;

static blinding *new_blinding(pmns_vault *vault, size_t size, size_t exponent_size)
{
    size_t limbs = RUNS * (exponent_size + 2 * size) + 2 * size + PMNS_MONT_SCRATCH(size);
    blinding *self = pmns_vault_alloc(vault, sizeof *self + limbs * sizeof(pmns_limb));
    if (self == NULL || !pmns_card_random(self->random, sizeof self->random))
        return NULL;
    pmns_limb *next = self->limbs;
    for (size_t i = 0; i < RUNS; i++, next += 2 * size + exponent_size) {
        uint64_t k = self->random[i] | UINT64_C(1) << (BLIND_BITS - 1) | 1;
        self->runs[i] = (run){.k = k, .base = next, .factor = next + size, .u = next + 2 * size};
    }
    self->square = next;
    self->product = next + size;
    self->scratch = next + 2 * size;
    return self;
}

/* Long division, a bit at a time. */
static void split(run *self, pmns_number x, uint64_t divisor)
{
    for (size_t bit = x.bits; bit-- > 0;) {
        self->v = 2 * self->v + pmns_number_bits(x, bit, 1);
        pmns_mask goes = ~pmns_ct_less(self->v, divisor);
        self->v -= goes & divisor;
        self->u[bit / PMNS_LIMB_BITS] |= (goes & 1) << bit % PMNS_LIMB_BITS;
    }
}

static void multiply_if(blinding *self, const pmns_modulus *p, pmns_limb *r, uint64_t bit)
{
    pmns_mont_multiply(p, self->product, r, self->square, self->scratch);
    pmns_limbs_copy_if(pmns_ct_from_bit(bit & 1), r, self->product, p->size);
}

/* All four powers of y share one chain of squares. */
static void raise_to_blinds(blinding *self, const pmns_modulus *p, pmns_number y)
{
    pmns_mont_reduce(p, self->square, y, self->scratch);
    pmns_mont_multiply(p, self->square, self->square, p->r_squared, self->scratch);
    for (run *each = self->runs; each < self->runs + RUNS; each++) {
        each->base[0] = 1;
        memcpy(each->factor, p->one, p->size * sizeof *p->one);
    }
    for (unsigned bit = 0; bit <= BLIND_BITS; bit++) {
        for (run *each = self->runs; each < self->runs + RUNS; each++) {
            multiply_if(self, p, each->base, each->k >> bit);
            multiply_if(self, p, each->factor, each->v >> bit);
        }
        pmns_mont_multiply(p, self->square, self->square, self->square, self->scratch);
    }
}

static pmns_mask is_zero(const pmns_limb *x, size_t size)
{
    pmns_limb any = 0;
    for (size_t i = 0; i < size; i++)
        any |= x[i];
    return pmns_ct_is_zero(any);
}

static bool run_twice(const pmns_card_system *system, blinding *self, const pmns_power *job)
{
    const pmns_modulus *p = pmns_card_system_modulus(system, 0);
    run *runs = self->runs;
    size_t bits = job->exponent.bits > BLIND_BITS ? job->exponent.bits - (BLIND_BITS - 1) : 1;
    pmns_power powers[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        split(&runs[i], job->exponent, (i + 1) * runs[i].k);
        powers[i] = (pmns_power){runs[i].base, {runs[i].base, p->bits}, {runs[i].u, bits}};
    }
    raise_to_blinds(self, p, job->base);

    /* A base such as 0, 1 or -1 cannot be blinded.  This says nothing of the exponent. */
    if (pmns_declassify(pmns_limbs_equal(runs[0].base, runs[1].base, p->size),
                        PMNS_REVEAL_ADMISSION) ||
        !pmns_card_system_raise(system, powers, RUNS))
        return false;

    pmns_mont_multiply(p, self->square, runs[1].base, p->r_squared, self->scratch);
    pmns_mont_multiply(p, runs[1].base, runs[1].base, self->square, self->scratch);
    for (size_t i = 0; i < RUNS; i++)
        pmns_mont_multiply(p, runs[i].base, runs[i].base, runs[i].factor, self->scratch);

    /* Zeros would agree under any blinding. */
    pmns_mask agree =
        pmns_limbs_equal(runs[0].base, runs[1].base, p->size) & ~is_zero(runs[0].base, p->size);
    if (!pmns_declassify(agree, PMNS_REVEAL_FAULT)) {
        pmns_health_note_fault("a DH result failed its check", 0);
        return false;
    }
    pmns_health_note_success();
    memcpy(job->result, runs[0].base, p->size * sizeof *job->result);
    return true;
}

static bool power(const void *system, const pmns_power *job, pmns_exponent_kind kind)
{
    (void)kind;
    if (pmns_health_is_resting())
        return false;
    pmns_vault vault = {};
    blinding *self = new_blinding(&vault, pmns_card_system_modulus(system, 0)->size,
                                  PMNS_LIMBS(job->exponent.bits + 1));
    bool done = self != NULL && run_twice(system, self, job);
    pmns_vault_clear(&vault);
    return done;
}

const pmns_engine pmns_card_dh_engine = {
    .name = pmns_card_kernel_name,
    .covers = pmns_card_covers,
    .open = pmns_card_system_open,
    .prepare = pmns_card_system_prepare,
    .power = power,
    .has_certificate = pmns_has_no_certificate,
};
