#include "provider/rsa/card.h"

#include "fpga-offload/engines.h"
#include "fpga-offload/health.h"
#include "provider/offload.h"

/* The card's engine leaves it to us to say how its results were judged. */
static pmns_crt_outcome run_card(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in, size_t bits)
{
    pmns_crt_outcome outcome = pmns_rsa_run(crt, out, in, bits);
    if (outcome == PMNS_CRT_DONE)
        pmns_health_note_success();
    else if (outcome == PMNS_CRT_FAULT)
        pmns_health_note_fault("an RSA result failed its check, or the key's exponents are wrong",
                               0);
    return outcome;
}

static void *open_for_card(void *job, pmns_vault *vault, pmns_choice *choice)
{
    *choice = pmns_offload_choice(&pmns_card_rsa_engine);
    return pmns_rsa_open(vault, ((const pmns_rsa_job *)job)->rsa, *choice);
}

static bool rehearse_card(void *job, const void *crt)
{
    return pmns_rsa_rehearse(job, run_card, crt);
}

static bool on_card(void *job, const void *crt)
{
    const pmns_rsa_job *current = job;
    return pmns_rsa_serve(current, current->card_setup, run_card, crt);
}

static const pmns_offload_paths paths = {
    {open_for_card, pmns_rsa_prepare, rehearse_card, pmns_rsa_rehearse_cpu},
    on_card,
    pmns_rsa_on_cpu};

bool pmns_rsa_fits_card(pmns_rsa_sizes *sizes, const RSA *rsa)
{
    return pmns_offload_is_on() && pmns_rsa_measure(sizes, rsa) &&
           pmns_offload_fits(sizes->least_bits, sizes->most_bits);
}

bool pmns_rsa_offer_to_card(pmns_rsa_job *current, pmns_rsa_sizes sizes)
{
    pmns_offer offer = {
        .card_setup = current->card_setup,
        .cpu_is_settled = current->setup == NULL || pmns_setup_is_settled(current->setup),
        .powers = sizes.count,
        .modulus_bits = sizes.most_bits,
        .exponent_bits = sizes.most_bits,
    };
    return pmns_offload(&paths, current, &offer);
}
