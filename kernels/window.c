#include "kernels/window.h"

#include "kernels/base/real.h"

/* A public exponent this short is most likely 2^k + 1, for which a table is a loss. */
#define SHORT_EXPONENT_BITS 64

/* Enough for the length of any modulus. */
#define SELF_TEST_BITS 15

/* A comb's table has 2^COMB_TEETH entries. */
#define COMB_TEETH 4

/* Both methods square, then multiply by the table entry that `window` bits of the exponent pick.
 * In a fixed window the bits are neighbours, and in a comb they are far apart. */
typedef struct {
    const pmns_ring *ring;
    const pmns_power *jobs;
    unsigned window;
    size_t spacing;     /* between the bits of one digit */
    size_t end;         /* digits start below this bit */
    unsigned squarings; /* between two digits */
    bool less_one;      /* the exponents are odd, and their lowest bit does not count */

    pmns_vault vault;
    pmns_workspace *work;
    pmns_element *power, *picked, *table;
    uint64_t *digits; /* from the lowest up, each with a value for every slot */
    size_t digit_count;
    unsigned host_mode;
} exponentiation;

struct pmns_comb {
    const pmns_ring *ring;
    size_t spacing;
    pmns_element *table; /* bit i of an index stands for base^(2^(i * spacing)) */
};

/* Takes scratch, with a table of so many entries unless the job has one, and sets the
 * floating-point mode.  It counts the digits by steps, since no kernel may divide. */
static bool begin(exponentiation *job, size_t entries)
{
    const pmns_ring *ring = job->ring;
    job->digit_count = 1;
    while (job->digit_count * job->squarings < job->end)
        job->digit_count++;
    size_t digits_at = pmns_aligned_size(ring->workspace_size + (2 + entries) * ring->element_size);
    char *memory = pmns_vault_alloc_scratch(
        &job->vault, digits_at + job->digit_count * ring->slots * sizeof *job->digits);
    if (memory == NULL)
        return false;
    job->work = (pmns_workspace *)memory;
    job->power = (pmns_element *)(memory + ring->workspace_size);
    job->picked = pmns_element_at(ring, job->power, 1);
    job->digits = (uint64_t *)(memory + digits_at);
    if (job->table == NULL)
        job->table = pmns_element_at(ring, job->power, 2);
    job->host_mode = pmns_real_enter();
    ring->ops->begin(ring, job->work);
    return true;
}

/* Stores the results, if there are jobs.  False if the ring has failed. */
static bool end(exponentiation *job)
{
    const pmns_ring *ring = job->ring;
    if (job->jobs != NULL) {
        pmns_limb *results[] = {job->jobs[0].result, job->jobs[ring->slots - 1].result};
        ring->ops->store(ring, job->work, results, job->power);
    }
    pmns_mask failed = ring->ops->failed(ring, job->work);
    pmns_real_leave(job->host_mode);
    pmns_vault_clear(&job->vault);
    /* The caller hands a failed operation to libcrypto, which shows in its timing anyway. */
    return !pmns_declassify(failed, PMNS_REVEAL_MONITOR);
}

/* Each window costs one product and one scan of the table, and each entry one product.  A window
 * one bit wider pays while it saves more than it adds; both sides are scaled to stay integers. */
static unsigned choose_window(const pmns_ring *ring, size_t bits)
{
    size_t product = ring->entries_per_product, window = 1;
    for (; window < PMNS_RING_MAX_WINDOW; window++) {
        size_t entries = (size_t)1 << window;
        size_t saved = bits * product;
        size_t added = entries * (bits * (window - 1) + product * window * (window + 1));
        if (added >= saved)
            break;
    }
    return (unsigned)window;
}

static void load_bases(const exponentiation *job, pmns_element *r)
{
    pmns_number bases[PMNS_RING_MAX_SLOTS];
    for (size_t slot = 0; slot < job->ring->slots; slot++)
        bases[slot] = job->jobs[slot].base;
    job->ring->ops->load(job->ring, job->work, r, bases);
}

/* Given entry 1.  From halves, so that neighbouring products are independent and overlap. */
static void fill_table(const exponentiation *job)
{
    const pmns_ring *ring = job->ring;
    ring->ops->one(ring, job->table);
    for (size_t i = 2; i < (size_t)1 << job->window; i++)
        ring->ops->multiply(ring, job->work, pmns_element_at(ring, job->table, i),
                            pmns_element_at(ring, job->table, i / 2),
                            pmns_element_at(ring, job->table, i - i / 2));
}

static uint64_t digit_of(const exponentiation *job, pmns_number exponent, size_t from)
{
    if (job->spacing == 1) {
        uint64_t dropped = job->less_one && from == 0;
        return pmns_number_bits(exponent, from, job->window) & ~dropped;
    }
    uint64_t digit = 0;
    for (unsigned i = 0; i < job->window; i++)
        digit |= pmns_number_bits(exponent, from + i * job->spacing, 1) << i;
    return digit;
}

/* All at once.  When they are cut out between the products, Zen 5 runs an exponent with a long run
 * of zeros some 20 ns faster, though no branch or address depends on it. */
static void find_digits(const exponentiation *job)
{
    uint64_t *next = job->digits;
    for (size_t i = 0; i < job->digit_count; i++)
        for (size_t slot = 0; slot < job->ring->slots; slot++)
            *next++ = digit_of(job, job->jobs[slot].exponent, i * job->squarings);
}

static void pick(const exponentiation *job, pmns_element *r, const uint64_t *digits)
{
    job->ring->ops->select(job->ring, r, job->table, (size_t)1 << job->window, digits);
}

static void square_and_pick(const exponentiation *job, const uint64_t *digits)
{
    const pmns_ring *ring = job->ring;
    if (ring->ops->square_and_select == NULL) {
        ring->ops->square(ring, job->work, job->power, job->power, job->squarings);
        pick(job, job->picked, digits);
        return;
    }
    ring->ops->square_and_select(ring, job->work, job->power, job->squarings, job->picked,
                                 job->table, (size_t)1 << job->window, digits);
}

static void raise_by_digits(const exponentiation *job)
{
    const pmns_ring *ring = job->ring;
    size_t top = job->digit_count - 1;
    find_digits(job);
    pick(job, job->power, job->digits + top * ring->slots);
    for (size_t i = top; i-- > 0;) {
        square_and_pick(job, job->digits + i * ring->slots);
        ring->ops->multiply(ring, job->work, job->power, job->power, job->picked);
    }
}

static bool has_bit_vartime(const exponentiation *job, pmns_number exponent, size_t bit)
{
    return pmns_number_bits(exponent, bit, 1) && !(bit == 0 && job->less_one);
}

/* power = base^exponent, or to one less if that is asked of an odd one. */
static void raise_binary_vartime(const exponentiation *job, const pmns_element *base,
                                 pmns_number exponent)
{
    const pmns_ring *ring = job->ring;
    size_t length = exponent.bits;
    while (length > 0 && !has_bit_vartime(job, exponent, length - 1))
        length--;
    if (length == 0) {
        ring->ops->one(ring, job->power);
        return;
    }
    memcpy(job->power, base, ring->element_size);
    for (size_t bit = length - 1; bit-- > 0;) {
        ring->ops->square(ring, job->work, job->power, job->power, 1);
        if (has_bit_vartime(job, exponent, bit))
            ring->ops->multiply(ring, job->work, job->power, job->power, base);
    }
}

static exponentiation plan_windows(const pmns_ring *ring, const pmns_power *jobs)
{
    exponentiation job = {.ring = ring, .jobs = jobs, .spacing = 1, .end = 1};
    for (size_t slot = 0; slot < ring->slots; slot++)
        if (jobs[slot].exponent.bits > job.end)
            job.end = jobs[slot].exponent.bits;
    job.squarings = job.window = choose_window(ring, job.end);
    return job;
}

bool pmns_window_power(const pmns_ring *ring, const pmns_power *jobs, pmns_exponent_kind kind)
{
    exponentiation job = plan_windows(ring, jobs);
    bool binary = kind == PMNS_PUBLIC_EXPONENT && job.end <= SHORT_EXPONENT_BITS;
    if (!begin(&job, binary ? 2 : (size_t)1 << job.window))
        return false;
    pmns_element *base = pmns_element_at(ring, job.table, 1);
    load_bases(&job, base);
    if (binary) {
        raise_binary_vartime(&job, base, jobs[0].exponent);
    } else {
        fill_table(&job);
        raise_by_digits(&job);
    }
    return end(&job);
}

/* With t = x r^(e - 1), x^d is t (t r)^(d - 1), since r^(e d) = r.  So nothing is inverted. */
bool pmns_window_power_blinded(const pmns_ring *ring, const pmns_power *jobs,
                               const pmns_blinding *blinding)
{
    exponentiation job = plan_windows(ring, jobs);
    size_t entries = (size_t)1 << job.window;
    job.less_one = true;
    if (!begin(&job, entries + 1))
        return false;
    pmns_element *base = pmns_element_at(ring, job.table, 1);
    pmns_element *t = pmns_element_at(ring, job.table, entries);

    ring->ops->load(ring, job.work, base, (pmns_number[]){blinding->r, blinding->r});
    raise_binary_vartime(&job, base, blinding->e);
    load_bases(&job, t);
    ring->ops->multiply(ring, job.work, t, t, job.power);
    ring->ops->multiply(ring, job.work, base, base, t);

    fill_table(&job);
    raise_by_digits(&job);
    ring->ops->multiply(ring, job.work, job.power, job.power, t);
    return end(&job);
}

pmns_comb *pmns_window_comb_new(pmns_vault *vault, const pmns_ring *ring, pmns_number base,
                                size_t exponent_bits)
{
    pmns_comb *comb =
        pmns_vault_alloc(vault, PMNS_VAULT_ALIGNMENT + (ring->element_size << COMB_TEETH));
    exponentiation job = {.ring = ring};
    if (comb == NULL || !begin(&job, 0)) {
        pmns_vault_free(vault, comb);
        return NULL;
    }
    pmns_element *table = (pmns_element *)((char *)comb + PMNS_VAULT_ALIGNMENT);
    *comb = (pmns_comb){ring, (exponent_bits + COMB_TEETH - 1) / COMB_TEETH, table};

    ring->ops->one(ring, table);
    ring->ops->load(ring, job.work, pmns_element_at(ring, table, 1), &base);
    for (size_t tooth = 2; tooth < 1 << COMB_TEETH; tooth *= 2) {
        pmns_element *power = pmns_element_at(ring, table, tooth);
        ring->ops->square(ring, job.work, power, pmns_element_at(ring, table, tooth / 2),
                          (unsigned)comb->spacing);
        for (size_t i = 1; i < tooth; i++)
            ring->ops->multiply(ring, job.work, pmns_element_at(ring, table, tooth + i), power,
                                pmns_element_at(ring, table, i));
    }
    if (end(&job))
        return comb;
    pmns_vault_free(vault, comb);
    return NULL;
}

bool pmns_window_comb_power(const pmns_comb *comb, pmns_limb *result, pmns_number exponent)
{
    exponentiation job = {
        .ring = comb->ring,
        .jobs = &(pmns_power){.result = result, .exponent = exponent},
        .window = COMB_TEETH,
        .spacing = comb->spacing,
        .end = comb->spacing,
        .squarings = 1,
        .table = comb->table,
    };
    if (exponent.bits > COMB_TEETH * comb->spacing || !begin(&job, 0))
        return false;
    raise_by_digits(&job);
    return end(&job);
}

bool pmns_window_self_test(const pmns_ring *ring, const pmns_modulus *const *moduli)
{
    pmns_vault vault = {};
    pmns_power jobs[PMNS_RING_MAX_SLOTS] = {};
    pmns_limb exponents[PMNS_RING_MAX_SLOTS] = {};
    size_t slots = ring->slots;
    for (size_t slot = 0; slot < slots; slot++) {
        const pmns_modulus *p = moduli[slot];
        pmns_limb *x = pmns_vault_alloc(&vault, p->size * sizeof *x), borrow = 2;
        if (x == NULL) {
            pmns_vault_clear(&vault);
            return false;
        }
        for (size_t i = 0; i < p->size; i++) {
            x[i] = p->p[i] - borrow;
            borrow = pmns_ct_less(p->p[i], borrow) & 1;
        }
        exponents[slot] = (p->bits - 2) & ~(size_t)1;
        jobs[slot] = (pmns_power){x, {x, p->bits}, {&exponents[slot], SELF_TEST_BITS}};
    }

    bool ran = pmns_window_power(ring, jobs, PMNS_SECRET_EXPONENTS);
    pmns_limb wrong = 0;
    for (size_t slot = 0; slot < slots; slot++) {
        pmns_limb *x = jobs[slot].result;
        x[exponents[slot] / PMNS_LIMB_BITS] ^= (pmns_limb)1 << exponents[slot] % PMNS_LIMB_BITS;
        for (size_t i = 0; i < moduli[slot]->size; i++)
            wrong |= x[i];
    }
    pmns_vault_clear(&vault);
    /* On a sound machine the verdict is the same for every modulus. */
    return ran && pmns_declassify(pmns_ct_is_zero(wrong), PMNS_REVEAL_FAULT);
}
