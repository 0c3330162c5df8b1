#include "kernels/rsa/crt.h"

#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

/* Factors are held in the order of Garner's algorithm, which is PKCS #1's with the first two
 * swapped: each coefficient then inverts the product of all the primes before it. */
typedef struct {
    const pmns_modulus *prime;
    pmns_number exponent;
    pmns_limb *coefficient; /* in Montgomery form once the key is admitted */
    pmns_limb *product;     /* of this prime and all before it */
    size_t product_size;    /* the sum of their sizes */
} factor;

struct pmns_crt {
    const pmns_engine *engine;
    void *engine_state;
    bool admitted;
    pmns_number n, e;
    size_t widest; /* limbs of the largest prime */
    size_t total;  /* limbs that hold both n and the product of the primes */
    size_t count;
    factor factors[PMNS_MAX_MODULI];
};

/* The memory of one operation. */
typedef struct {
    pmns_vault vault;
    pmns_limb *bases[PMNS_MAX_MODULI], *powers[PMNS_MAX_MODULI]; /* `widest` limbs each */
    pmns_limb *result, *term;                                    /* `total` limbs each */
    pmns_limb *scratch;
} workspace;

static bool open_workspace(workspace *work, const pmns_crt *crt)
{
    size_t limbs = 2 * crt->count * crt->widest + 2 * crt->total + PMNS_MONT_SCRATCH(crt->widest);
    work->vault = (pmns_vault){};
    pmns_limb *next = pmns_vault_alloc_scratch(&work->vault, limbs * sizeof *next);
    if (next == NULL)
        return false;
    for (size_t i = 0; i < crt->count; i++, next += 2 * crt->widest) {
        work->bases[i] = next;
        work->powers[i] = next + crt->widest;
    }
    work->result = next;
    work->term = next + crt->total;
    work->scratch = next + 2 * crt->total;
    return true;
}

static pmns_number whole_limbs(const pmns_limb *limbs, size_t size)
{
    return (pmns_number){limbs, size * PMNS_LIMB_BITS};
}

static pmns_limb *copy_limbs(pmns_vault *vault, pmns_number x, size_t size)
{
    pmns_limb *copy = pmns_vault_alloc_scratch(vault, size * sizeof *copy);
    if (copy != NULL)
        pmns_limbs_set(copy, size, x);
    return copy;
}

static bool copy_number(pmns_vault *vault, pmns_number *copy, pmns_number x)
{
    *copy = (pmns_number){copy_limbs(vault, x, PMNS_LIMBS(x.bits)), x.bits};
    return copy->limbs != NULL;
}

static bool add_factor(pmns_crt *crt, pmns_vault *vault, const pmns_rsa_key *key)
{
    size_t i = crt->count++, source = i < 2 ? 1 - i : i;
    factor *added = &crt->factors[i];
    added->prime = pmns_modulus_new(vault, key->factors[source].prime);
    if (added->prime == NULL)
        return false;

    size_t size = added->prime->size;
    crt->widest = size > crt->widest ? size : crt->widest;
    crt->total += size;
    added->product_size = crt->total;
    added->product = pmns_vault_alloc(vault, crt->total * sizeof *added->product);
    if (i > 0)
        added->coefficient = copy_limbs(vault, key->factors[source].coefficient, size);
    return added->product != NULL && (i == 0 || added->coefficient != NULL) &&
           copy_number(vault, &added->exponent, key->factors[source].exponent);
}

static PMNS_NOINLINE pmns_crt *copy_key(pmns_vault *vault, const pmns_rsa_key *key,
                                        const pmns_engine *engine, pmns_isa isa)
{
    if (key->count < 2 || key->count > PMNS_MAX_MODULI || key->n.bits == 0 || key->e.bits == 0)
        return NULL;
    for (size_t i = 0; i < key->count; i++) {
        if (!engine->covers(key->factors[i].prime.bits))
            return NULL;
    }

    pmns_crt *crt = pmns_vault_alloc(vault, sizeof *crt);
    if (crt == NULL || !copy_number(vault, &crt->n, key->n) || !copy_number(vault, &crt->e, key->e))
        return NULL;
    const pmns_modulus **primes = pmns_vault_alloc(vault, key->count * sizeof(void *));
    if (primes == NULL)
        return NULL;
    for (size_t i = 0; i < key->count; i++) {
        if (!add_factor(crt, vault, key))
            return NULL;
        primes[i] = crt->factors[i].prime;
    }
    if (crt->total < PMNS_LIMBS(key->n.bits))
        crt->total = PMNS_LIMBS(key->n.bits);

    crt->engine = engine;
    crt->engine_state = engine->open(vault, primes, crt->count, isa);
    return crt->engine_state == NULL ? NULL : crt;
}

pmns_crt *pmns_crt_open(pmns_vault *vault, const pmns_rsa_key *key, const pmns_engine *engine,
                        pmns_isa isa)
{
    if (engine->public_moduli_only)
        return NULL;
    pmns_crt *crt = copy_key(vault, key, engine, isa);
    pmns_wipe_traces();
    return crt;
}

/* Extends the product of the primes by this one, and says whether its coefficient inverts the
 * product so far. */
static pmns_mask join_factor(factor *next, const factor *before, workspace *work)
{
    const pmns_modulus *p = next->prime;
    pmns_limb *unit = work->bases[0];
    pmns_limbs_multiply(next->product, before->product, before->product_size, p->p, p->size);

    pmns_mont_multiply(p, next->coefficient, next->coefficient, p->r_squared, work->scratch);
    pmns_mont_reduce(p, unit, whole_limbs(before->product, before->product_size), work->scratch);
    pmns_mont_multiply(p, unit, unit, next->coefficient, work->scratch);
    pmns_mont_multiply(p, unit, unit, p->r_squared, work->scratch);
    return pmns_limbs_equal(unit, p->one, p->size);
}

/* Inverses exist only among coprime numbers, so an admitted key's residues determine a number
 * modulo n.  The fault check rests on that, and not on the factors' being prime. */
static PMNS_NOINLINE bool admit(pmns_crt *crt)
{
    workspace work;
    if (!open_workspace(&work, crt))
        return false;

    factor *first = crt->factors, *last = first + crt->count - 1;
    memcpy(first->product, first->prime->p, first->product_size * sizeof *first->product);
    pmns_mask sound = ~(pmns_mask)0;
    for (factor *next = first + 1; next <= last; next++)
        sound &= join_factor(next, next - 1, &work);

    /* The factors of an odd product are odd. */
    pmns_limbs_set(work.result, crt->total, whole_limbs(last->product, last->product_size));
    pmns_limbs_set(work.term, crt->total, crt->n);
    sound &= pmns_limbs_equal(work.result, work.term, crt->total);
    sound &= pmns_ct_from_bit(work.result[0] & 1);
    pmns_vault_clear(&work.vault);

    /* Every well-formed key gives the same answer. */
    return pmns_declassify(sound, PMNS_REVEAL_ADMISSION);
}

pmns_progress pmns_crt_prepare(pmns_crt *crt)
{
    pmns_progress progress;
    if (crt->admitted) {
        progress = crt->engine->prepare(crt->engine_state);
    } else {
        crt->admitted = admit(crt);
        progress = crt->admitted ? PMNS_WORKING : PMNS_DECLINED;
    }
    pmns_wipe_traces();
    return progress;
}

/* work->bases = x modulo each prime, for an x of n's limbs. */
static void split(const pmns_crt *crt, workspace *work, const pmns_limb *x)
{
    for (size_t i = 0; i < crt->count; i++) {
        pmns_mont_reduce(crt->factors[i].prime, work->bases[i],
                         whole_limbs(x, PMNS_LIMBS(crt->n.bits)), work->scratch);
    }
}

/* work->powers = x to the private or the public exponent, modulo each prime.  The private one may
 * come with a blinder, or NULL. */
static bool exponentiate(const pmns_crt *crt, workspace *work, const pmns_limb *x,
                         pmns_exponent_kind kind, const pmns_crt_blinder *blinder)
{
    pmns_power jobs[PMNS_MAX_MODULI];
    split(crt, work, x);
    for (size_t i = 0; i < crt->count; i++) {
        pmns_number exponent = kind == PMNS_PUBLIC_EXPONENT ? crt->e : crt->factors[i].exponent;
        jobs[i] =
            (pmns_power){work->powers[i], {work->bases[i], crt->factors[i].prime->bits}, exponent};
    }
    if (blinder == NULL)
        return crt->engine->power(crt->engine_state, jobs, kind);
    pmns_blinding blinding = {crt->e, whole_limbs(blinder->limbs, PMNS_COUNT(blinder->limbs))};
    return crt->engine->power_blinded(crt->engine_state, jobs, &blinding);
}

/* Garner's algorithm: work->result is right modulo the primes so far, and a multiple of their
 * product makes it right modulo the next. */
static void recombine(const pmns_crt *crt, workspace *work)
{
    pmns_limbs_set(work->result, crt->total,
                   whole_limbs(work->powers[0], crt->factors[0].product_size));
    for (size_t i = 1; i < crt->count; i++) {
        const factor *next = &crt->factors[i], *before = next - 1;
        const pmns_modulus *p = next->prime;
        pmns_limb *digit = work->bases[i];
        pmns_mont_reduce(p, digit, whole_limbs(work->result, before->product_size), work->scratch);
        pmns_mont_subtract(p, digit, work->powers[i], digit);
        pmns_mont_multiply(p, digit, digit, next->coefficient, work->scratch);
        pmns_limbs_multiply(work->term, before->product, before->product_size, digit, p->size);
        mpn_add_n(work->result, work->result, work->term, next->product_size);
    }
}

/* A result that is wrong modulo just one prime reveals the others, so nothing leaves until
 * result^e has given the input back.  The check starts from the very limbs that will leave and
 * reduces the input again: it reuses no value that a fault could have touched. */
static pmns_crt_outcome check(const pmns_crt *crt, workspace *work, const pmns_limb *in)
{
    if (!exponentiate(crt, work, work->result, PMNS_PUBLIC_EXPONENT, NULL))
        return PMNS_CRT_DECLINED;
    split(crt, work, in);
    pmns_mask right = pmns_limbs_less(work->result, crt->n.limbs, PMNS_LIMBS(crt->n.bits));
    for (size_t i = 0; i < crt->count; i++)
        right &= pmns_limbs_equal(work->powers[i], work->bases[i], crt->factors[i].prime->size);

    /* The outcome tells the caller as much. */
    return pmns_declassify(right, PMNS_REVEAL_FAULT) ? PMNS_CRT_DONE : PMNS_CRT_FAULT;
}

static PMNS_NOINLINE pmns_crt_outcome run_private(const pmns_crt *crt, pmns_limb *out,
                                                  const pmns_limb *in,
                                                  const pmns_crt_blinder *blinder)
{
    workspace work;
    pmns_crt_outcome outcome = PMNS_CRT_DECLINED;
    if (open_workspace(&work, crt) &&
        exponentiate(crt, &work, in, PMNS_SECRET_EXPONENTS, blinder)) {
        recombine(crt, &work);
        outcome = check(crt, &work, in);
    }

    size_t bytes = PMNS_LIMBS(crt->n.bits) * sizeof *out;
    if (outcome == PMNS_CRT_DONE)
        memcpy(out, work.result, bytes);
    else
        memset(out, 0, bytes);
    pmns_vault_clear(&work.vault);
    return outcome;
}

pmns_crt_outcome pmns_crt_private(const pmns_crt *crt, pmns_limb *out, const pmns_limb *in)
{
    pmns_crt_outcome outcome = run_private(crt, out, in, NULL);
    pmns_wipe_traces();
    return outcome;
}

/* A long e would make blinding cost as much as the signature. */
bool pmns_crt_can_blind(const pmns_crt *crt)
{
    return crt->engine->power_blinded != NULL && crt->e.bits <= PMNS_LIMB_BITS;
}

pmns_crt_outcome pmns_crt_sign(const pmns_crt *crt, pmns_limb *out, const pmns_limb *in,
                               const pmns_crt_blinder *blinder)
{
    /* libcrypto refuses such an input in the open. */
    if (!pmns_declassify(pmns_limbs_less(in, crt->n.limbs, PMNS_LIMBS(crt->n.bits)),
                         PMNS_REVEAL_ADMISSION))
        return PMNS_CRT_DECLINED;
    pmns_crt_outcome outcome = run_private(crt, out, in, blinder);
    pmns_wipe_traces();
    return outcome;
}
