#include "fpga-offload/engines.h"

#include "fpga-offload/system.h"
#include "kernels/ring_engine.h"

const char pmns_card_kernel_name[] = "fpga";

static bool raise_to_public(const pmns_modulus *p, const pmns_power *job)
{
    pmns_vault vault = {};
    pmns_limb *base =
        pmns_vault_alloc_scratch(&vault, (p->size + PMNS_MONT_SCRATCH(p->size)) * sizeof *base);
    if (base == NULL)
        return false;
    pmns_limb *scratch = base + p->size, *r = job->result;
    pmns_mont_reduce(p, base, job->base, scratch);
    pmns_mont_multiply(p, base, base, p->r_squared, scratch);
    memcpy(r, p->one, p->size * sizeof *r);
    for (size_t bit = job->exponent.bits; bit-- > 0;) {
        pmns_mont_multiply(p, r, r, r, scratch);
        if (pmns_number_bits(job->exponent, bit, 1))
            pmns_mont_multiply(p, r, r, base, scratch);
    }
    memset(base, 0, p->size * sizeof *base);
    base[0] = 1;
    pmns_mont_multiply(p, r, r, base, scratch);
    pmns_vault_clear(&vault);
    return true;
}

static bool power(const void *system, const pmns_power *jobs, pmns_exponent_kind kind)
{
    size_t count = pmns_card_system_count(system);
    if (kind == PMNS_SECRET_EXPONENTS)
        return pmns_card_system_raise(system, jobs, count);
    for (size_t i = 0; i < count; i++)
        if (!raise_to_public(pmns_card_system_modulus(system, i), &jobs[i]))
            return false;
    return true;
}

const pmns_engine pmns_card_rsa_engine = {
    .name = pmns_card_kernel_name,
    .covers = pmns_card_covers,
    .open = pmns_card_system_open,
    .prepare = pmns_card_system_prepare,
    .power = power,
    .has_certificate = pmns_has_no_certificate,
};
