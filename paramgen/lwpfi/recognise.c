#include "paramgen/lwpfi/recognise.h"

#include "certs/lwpfi.h"
#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"
#include "kernels/lwpfi/vartime.h"

/* Each number has `size` limbs: three more than p, which leaves room for a padded product. */
typedef struct {
    pmns_number p;
    size_t size;
    pmns_limb *t, *power, *x, *quotient, *scratch;
} numbers;

#define NUMBER_COUNT 5

static void copy(const numbers *n, pmns_limb *r, const pmns_limb *x)
{
    memcpy(r, x, n->size * sizeof *r);
}

/* quotient = x / divisor, with the remainder left in x. */
static void divide(const numbers *n, const pmns_limb *divisor, size_t size)
{
    pmns_divide_vartime(n->quotient, n->x, n->size, pmns_trim_vartime(divisor, size), n->scratch);
}

/* power = t^exponent */
static void raise_t(const numbers *n, size_t exponent)
{
    size_t t_size = PMNS_LIMBS(pmns_trim_vartime(n->t, n->size).bits);
    copy(n, n->power, n->t);
    while (--exponent > 0) {
        size_t size = PMNS_LIMBS(pmns_trim_vartime(n->power, n->size).bits);
        copy(n, n->scratch, n->power);
        pmns_limbs_multiply(n->power, n->scratch, size, n->t, t_size);
    }
}

/* t = floor(p^(1/degree)).  Newton's steps fall from any start above it, and stop there. */
static void find_root(const numbers *n, pmns_limb degree)
{
    size_t bit = 0;
    while (bit * degree < n->p.bits)
        bit++;
    memset(n->t, 0, n->size * sizeof *n->t);
    n->t[bit / PMNS_LIMB_BITS] = (pmns_limb)1 << bit % PMNS_LIMB_BITS;

    for (;;) {
        raise_t(n, degree - 1);
        pmns_limbs_set(n->x, n->size, n->p);
        divide(n, n->power, n->size);
        copy(n, n->x, n->quotient);
        mpn_addmul_1(n->x, n->t, (mp_size_t)n->size, degree - 1);
        divide(n, &degree, 1);
        if (!pmns_limbs_less(n->quotient, n->t, n->size))
            return;
        copy(n, n->t, n->quotient);
    }
}

/* Reads f from p's digits in base t, which must each be -1, 0 or 1. */
static bool try_base(const numbers *n, pmns_lwpfi_form *form)
{
    pmns_limbs_set(form->t, PMNS_LWPFI_T_LIMBS, pmns_trim_vartime(n->t, n->size));
    pmns_limbs_set(n->quotient, n->size, n->p);
    for (size_t i = 0; i < form->degree; i++) {
        copy(n, n->x, n->quotient);
        pmns_limbs_add_word(n->x, n->size, 1);
        divide(n, n->t, n->size);
        if (pmns_trim_vartime(n->x, n->size).bits > 2)
            return false;
        form->f[i] = 1 - (int)n->x[0];
    }
    return pmns_lwpfi_admits_vartime(form, n->p);
}

bool pmns_lwpfi_recognise_vartime(pmns_lwpfi_form *form, pmns_number p, size_t degree)
{
    pmns_vault vault = {};
    size_t size = PMNS_LIMBS(p.bits) + 3;
    pmns_limb *limbs = pmns_vault_alloc(&vault, NUMBER_COUNT * size * sizeof *limbs);
    if (limbs == NULL)
        return false;
    numbers n = {
        p, size, limbs, limbs + size, limbs + 2 * size, limbs + 3 * size, limbs + 4 * size};

    /* f(t) lies between (t - 1)^l and (t + 1)^l, so the root is t or t - 1. */
    *form = (pmns_lwpfi_form){.degree = degree};
    find_root(&n, degree);
    bool found = try_base(&n, form);
    pmns_limbs_add_word(n.t, size, 1);
    found = found || try_base(&n, form);
    pmns_vault_clear(&vault);
    return found;
}
