#include "provider/rsa/private.h"

#include <stdlib.h>

#include <openssl/bn.h>
#include <openssl/err.h>

#include "fpga-offload/engines.h"
#include "fpga-offload/health.h"
#include "kernels/base/ct.h"
#include "provider/cache/setup.h"
#include "provider/engines.h"
#include "provider/offload.h"
#include "provider/report.h"
#include "provider/rsa/key.h"
#include "provider/rsa/sign.h"

/* Operands of larger keys go to the heap, since an async job has little stack. */
#define STACK_LIMBS PMNS_LIMBS(4096)

const char pmns_rsa_private[] = "rsa-private";

/* Ties a live key to its cache entries from its first private operation on. */
typedef struct {
    pmns_rsa_hook hook;
    pmns_setup *_Atomic setup, *_Atomic card_setup;
} binding;

typedef struct {
    RSA *rsa;
    BN_CTX *scratch;
    BIGNUM *out;
    const BIGNUM *in;
    pmns_setup *setup, *card_setup; /* either may be NULL */
} operation;

static size_t modulus_bits(const RSA *rsa)
{
    const BIGNUM *n = pmns_rsa_modulus(rsa);
    return n == NULL ? 0 : (size_t)BN_num_bits(n);
}

static pmns_crt_outcome run_kernel(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in, size_t bits)
{
    size_t size = PMNS_LIMBS(bits), bytes = (2 * size + 1) * sizeof(pmns_limb);
    pmns_limb on_stack[2 * STACK_LIMBS + 1];
    pmns_limb *input = size <= STACK_LIMBS ? on_stack : malloc(bytes);
    if (input == NULL)
        return PMNS_CRT_DECLINED;
    pmns_limb *result = input + size;

    pmns_crt_outcome outcome = PMNS_CRT_DECLINED;
    if (pmns_limbs_from_bignum(input, in, bits))
        outcome = pmns_crt_private(crt, result, input);
    if (outcome == PMNS_CRT_DONE && !pmns_bignum_from_limbs(out, result, size))
        outcome = PMNS_CRT_DECLINED;

    pmns_wipe(input, bytes);
    if (input != on_stack)
        free(input);
    return outcome;
}

/* The card's engine leaves it to us to say how its results were judged. */
static pmns_crt_outcome run_card(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in, size_t bits)
{
    pmns_crt_outcome outcome = run_kernel(crt, out, in, bits);
    if (outcome == PMNS_CRT_DONE)
        pmns_health_note_success();
    else if (outcome == PMNS_CRT_FAULT)
        pmns_health_note_fault("an RSA result failed its check, or the key's exponents are wrong",
                               0);
    return outcome;
}

typedef pmns_crt_outcome runner(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in, size_t bits);

static void *open_crt(void *job, pmns_vault *vault, pmns_choice *choice)
{
    const operation *current = job;
    *choice = pmns_rsa_choose(current->rsa);
    return choice->engine == NULL ? NULL : pmns_rsa_open(vault, current->rsa, *choice);
}

static pmns_progress prepare_crt(void *crt)
{
    return pmns_crt_prepare(crt);
}

/* On libcrypto if crt is NULL.  The input is n/2; the result, a signature that nobody asked for,
 * is wiped, and errors are not the caller's to see. */
static bool rehearse(const operation *current, runner *run, const pmns_crt *crt)
{
    RSA *rsa = current->rsa;
    ERR_set_mark();
    BIGNUM *in = BN_new(), *out = BN_new();
    bool done = in != NULL && out != NULL && BN_rshift1(in, pmns_rsa_modulus(rsa)) &&
                (crt == NULL ? pmns_rsa_stock_power(out, in, rsa, current->scratch)
                             : run(crt, out, in, modulus_bits(rsa)) == PMNS_CRT_DONE);
    BN_free(in);
    BN_clear_free(out);
    ERR_pop_to_mark();
    return done;
}

static bool rehearse_kernel(void *job, const void *crt)
{
    return rehearse(job, run_kernel, crt);
}

static bool rehearse_libcrypto(void *job)
{
    return rehearse_kernel(job, NULL);
}

static const pmns_recipe recipe = {open_crt, prepare_crt, rehearse_kernel, rehearse_libcrypto};

/* A thread that got there first has pinned the same entry. */
static pmns_setup *keep(pmns_setup *_Atomic *place, pmns_setup *setup)
{
    pmns_setup *rival = NULL;
    if (setup != NULL && !atomic_compare_exchange_strong(place, &rival, setup))
        pmns_cache_unpin(&setup->entry);
    return setup;
}

/* NULL if no kernel fits the key or the cache has no place for it; the next use asks again. */
static pmns_setup *bind(binding *self, const RSA *rsa)
{
    pmns_fingerprint fingerprint;
    if (pmns_rsa_choose(rsa).engine == NULL || !pmns_rsa_fingerprint(&fingerprint, rsa))
        return NULL;
    pmns_setup *setup = pmns_setup_pin(&pmns_private_cache, &fingerprint);
    pmns_wipe(&fingerprint, sizeof fingerprint);
    return keep(&self->setup, setup);
}

/* Takes note of an outcome, and says whether the operation is done. */
static bool settle(pmns_setup *setup, size_t bits, pmns_crt_outcome outcome)
{
    if (outcome == PMNS_CRT_FAULT)
        pmns_setup_note_fault(setup);
    if (outcome != PMNS_CRT_DONE)
        return false;
    pmns_setup_note_success(setup);
    pmns_report_count(pmns_rsa_private, bits, setup->choice.engine->name);
    return true;
}

static bool serve(const operation *current, pmns_setup *setup, runner *run, const pmns_crt *crt)
{
    size_t bits = modulus_bits(current->rsa);
    return settle(setup, bits, run(crt, current->out, current->in, bits));
}

static bool fits_card(pmns_rsa_sizes *sizes, const RSA *rsa)
{
    return pmns_offload_is_on() && pmns_rsa_measure(sizes, rsa) &&
           pmns_offload_fits(sizes->least_bits, sizes->most_bits);
}

/* The card cannot blind, so a key that may go there is left to libcrypto's blinding and `power`. */
static bool may_go_to_card(const binding *self, const RSA *rsa)
{
    const pmns_setup *setup = self->card_setup;
    pmns_rsa_sizes sizes;
    return setup != NULL ? setup->phase != PMNS_SETUP_HANDED_BACK : fits_card(&sizes, rsa);
}

/* Only for a warm key on the CPU.  After a fault `power` tries again, and takes note of it. */
static bool sign(pmns_rsa_hook *hook, const pmns_rsa_signing *request, const RSA *rsa)
{
    binding *self = (binding *)hook;
    if (may_go_to_card(self, rsa))
        return false;
    pmns_setup *setup = self->setup;
    if (setup == NULL)
        setup = bind(self, rsa);
    const pmns_crt *crt = setup == NULL ? NULL : pmns_setup_state(setup);
    size_t bits = modulus_bits(rsa);
    return crt != NULL && pmns_rsa_sign(crt, bits, request) == PMNS_CRT_DONE &&
           settle(setup, bits, PMNS_CRT_DONE);
}

static void count_handed_back(const RSA *rsa)
{
    pmns_report_count(pmns_rsa_private, modulus_bits(rsa), pmns_engine_name(NULL));
}

static const pmns_crt *warm_crt(const operation *current)
{
    return current->setup == NULL ? NULL : pmns_setup_state(current->setup);
}

static bool on_cpu(void *job, bool may_set_up)
{
    const operation *current = job;
    pmns_setup *setup = may_set_up ? current->setup : NULL;
    bool eager = pmns_active_settings.eager;
    if (setup != NULL && eager)
        pmns_setup_finish(setup, &recipe, job);
    const pmns_crt *crt = warm_crt(current);
    if (crt != NULL && serve(current, current->setup, run_kernel, crt))
        return true;

    count_handed_back(current->rsa);
    pmns_nanoseconds start = pmns_clock();
    bool done = pmns_rsa_stock_power(current->out, current->in, current->rsa, current->scratch);
    if (done && setup != NULL && !eager)
        pmns_setup_advance(setup, &recipe, job, pmns_clock() - start);
    return done;
}

static void *open_for_card(void *job, pmns_vault *vault, pmns_choice *choice)
{
    *choice = pmns_offload_choice(&pmns_card_rsa_engine);
    return pmns_rsa_open(vault, ((const operation *)job)->rsa, *choice);
}

static bool rehearse_card(void *job, const void *crt)
{
    return rehearse(job, run_card, crt);
}

static bool rehearse_cpu(void *job)
{
    return rehearse_kernel(job, warm_crt(job));
}

static bool on_card(void *job, const void *crt)
{
    const operation *current = job;
    return serve(current, current->card_setup, run_card, crt);
}

static const pmns_offload_paths paths = {
    {open_for_card, prepare_crt, rehearse_card, rehearse_cpu}, on_card, on_cpu};

/* As `bind`, for the card. */
static PMNS_NOINLINE pmns_setup *bind_to_card(binding *self, const RSA *rsa)
{
    pmns_fingerprint fingerprint;
    if (!pmns_rsa_fingerprint(&fingerprint, rsa))
        return NULL;
    return keep(&self->card_setup, pmns_offload_pin(&pmns_private_cache, &fingerprint));
}

static bool power(pmns_rsa_hook *hook, BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch)
{
    binding *self = (binding *)hook;
    operation current = {rsa, scratch, out, in, self->setup, self->card_setup};
    if (current.setup == NULL)
        current.setup = bind(self, rsa);

    pmns_rsa_sizes sizes;
    bool fits = fits_card(&sizes, rsa);
    if (fits && current.card_setup == NULL)
        current.card_setup = bind_to_card(self, rsa);
    if (!fits || current.card_setup == NULL)
        return on_cpu(&current, true);
    pmns_offer offer = {
        .card_setup = current.card_setup,
        .cpu_is_settled = current.setup == NULL || pmns_setup_is_settled(current.setup),
        .powers = sizes.count,
        .modulus_bits = sizes.most_bits,
        .exponent_bits = sizes.most_bits,
    };
    return pmns_offload(&paths, &current, &offer);
}

static void release(pmns_rsa_hook *hook)
{
    binding *self = (binding *)hook;
    pmns_setup *setups[] = {self->setup, self->card_setup};
    for (size_t i = 0; i < PMNS_COUNT(setups); i++)
        if (setups[i] != NULL)
            pmns_cache_unpin(&setups[i]->entry);
    free(self);
}

void pmns_rsa_adopt(void *key_data)
{
    binding *self = malloc(sizeof *self);
    if (self == NULL)
        return;
    *self = (binding){.hook = {power, count_handed_back, release, sign}};
    if (!pmns_rsa_attach(key_data, &self->hook))
        free(self);
}
