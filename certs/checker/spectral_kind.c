/* The spectral kernel's certificates.  certs/spectral.c judges them, as it does secret primes. */
#include <inttypes.h>

#include "certs/catalogue.h"
#include "certs/checker/kind.h"
#include "certs/spectral.h"

/* Doubles hold these exactly, so the checker sees the numbers that were written. */
#define EXACT_BITS 53

static const pmns_claim claims[PMNS_CLAIM_COUNT] = {
    [PMNS_CLAIM_RANGES] = {"ranges", "beta, digit_bits and the NTT's numbers must be in range"},
    [PMNS_CLAIM_ROOT] = {"root", "gamma^degree + beta must be 0 modulo p"},
    [PMNS_CLAIM_VANISHES] = {"vanishes", "short_vector must be 0 at gamma, modulo p"},
    [PMNS_CLAIM_FIELD] = {"field", "ntt_root and ntt_zeta must give an NTT modulo ntt_prime"},
    [PMNS_CLAIM_GROWTH] = {"growth", "ntt_prime must leave room for an NTT that never reduces"},
    [PMNS_CLAIM_QUOTIENT] = {"quotient", "limit must keep the quotient where it can be rounded"},
    [PMNS_CLAIM_REMAINDER] = {"remainder", "limit must keep a product within ntt_prime/2"},
    [PMNS_CLAIM_DIGITS] = {"digits", "digits of digit_bits must stay within limit"},
    [PMNS_CLAIM_HEADROOM] = {"headroom", "limit must exceed the energy of any exact remainder"},
};

static int read_degree(pmns_fields *fields)
{
#define IS_DEGREE(n) || degree == (n)
#define SPELL(n) " " #n
    int64_t degree = pmns_fields_integer(fields, "degree", -INT64_MAX, INT64_MAX);
    if (false PMNS_SPECTRAL_DEGREES(IS_DEGREE))
        return (int)degree;
    pmns_fields_refuse(fields, "degree", "degree must be one of:" PMNS_SPECTRAL_DEGREES(SPELL));
    return 0;
}

static const void *read_set(pmns_fields *fields, pmns_number p)
{
    pmns_spectral_certificate *set = pmns_fields_alloc(fields, sizeof *set);
    if (set == NULL)
        return NULL;
    pmns_spectral_params *params = &set->params;
    set->p = p;
    set->gamma = pmns_fields_residue(fields, "gamma", p);
    params->degree = read_degree(fields);
    params->beta = pmns_fields_integer(fields, "beta", 0, INT64_MAX);
    params->digit_bits = pmns_fields_integer(fields, "digit_bits", 0, UINT32_MAX);
    params->ntt.m = pmns_fields_integer(fields, "ntt_prime", 0, INT64_MAX);
    params->ntt.root = pmns_fields_integer(fields, "ntt_root", 0, INT64_MAX);
    params->ntt.zeta = pmns_fields_integer(fields, "ntt_zeta", 0, INT64_MAX);
    params->limit = (double)pmns_fields_integer(fields, "limit", 0, INT64_C(1) << EXACT_BITS);
    const int64_t *m = pmns_fields_list(fields, "short_vector", params->degree, EXACT_BITS);
    if (m != NULL)
        memcpy(params->short_vector, m, params->degree * sizeof *m);
    return set;
}

/* Returns the checker's scratch, or NULL when memory runs out. */
static uint64_t *prepare_slot(pmns_vault *vault, pmns_spectral_slot *slot,
                              const pmns_spectral_certificate *set)
{
    int degree = set->params.degree;
    slot->params = &set->params;
    slot->spectrum = pmns_spectrum_new(vault, &set->params);
    slot->modulus = pmns_modulus_new(vault, set->p);
    if (slot->spectrum == NULL || slot->modulus == NULL)
        return NULL;

    size_t words = pmns_spectral_check_scratch(degree, slot->modulus);
    uint64_t *scratch = pmns_vault_alloc(vault, words * sizeof *scratch);
    pmns_evaluator *evaluator = pmns_evaluator_new(vault, slot->modulus, set->gamma, degree + 1);
    if (scratch == NULL || evaluator == NULL)
        return NULL;
    while (pmns_evaluator_prepare(evaluator, scratch) == PMNS_WORKING)
        continue;
    slot->evaluator = evaluator;
    return scratch;
}

static uint64_t check_set(pmns_fields *fields, const void *set)
{
    pmns_spectral_slot slot;
    uint64_t *scratch = prepare_slot(&fields->vault, &slot, set);
    if (scratch != NULL)
        return pmns_spectral_check(&slot, scratch);
    pmns_fields_refuse(fields, NULL, "out of memory");
    return 0;
}

static void print_set(FILE *out, const void *untyped)
{
    const pmns_spectral_certificate *set = untyped;
    const pmns_spectral_params *params = &set->params;
    pmns_vault vault = {};
    pmns_spectral_slot slot;
    if (prepare_slot(&vault, &slot, set) == NULL) {
        fputs("\n#error out of memory\n", out);
    } else {
        fputs(".powers = ", out);
        pmns_print_limbs(out, pmns_evaluator_table(slot.evaluator),
                         (params->degree + 2) * slot.modulus->size);
    }
    pmns_vault_clear(&vault);
    fputs(",\n.gamma = ", out);
    pmns_print_limbs(out, set->gamma, PMNS_LIMBS(set->p.bits));
    fprintf(out,
            ",\n.params = {.degree = %d, .digit_bits = %u, .beta = %" PRIu64 ", .limit = %a,\n"
            ".ntt = {.m = %" PRIu64 ", .root = %" PRIu64 ", .zeta = %" PRIu64 "},\n"
            ".short_vector = ",
            params->degree, params->digit_bits, params->beta, params->limit, params->ntt.m,
            params->ntt.root, params->ntt.zeta);
    pmns_print_words(out, params->short_vector, params->degree);
    fputc('}', out);
}

const pmns_kind pmns_spectral_kind = {"spectral", claims, read_set, check_set, print_set};
