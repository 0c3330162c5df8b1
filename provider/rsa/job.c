#include "provider/rsa/job.h"

#include <stdlib.h>

#include <openssl/bn.h>
#include <openssl/err.h>

#include "kernels/base/ct.h"
#include "provider/engines.h"
#include "provider/report.h"

/* Operands of larger keys go to the heap, since an async job has little stack. */
#define STACK_LIMBS PMNS_LIMBS(4096)

const char pmns_rsa_private[] = "rsa-private";

size_t pmns_rsa_bits(const RSA *rsa)
{
    const BIGNUM *n = pmns_rsa_modulus(rsa);
    return n == NULL ? 0 : (size_t)BN_num_bits(n);
}

pmns_crt_outcome pmns_rsa_run(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in, size_t bits)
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

static void *open_crt(void *job, pmns_vault *vault, pmns_choice *choice)
{
    const pmns_rsa_job *current = job;
    *choice = pmns_rsa_choose(current->rsa);
    return choice->engine == NULL ? NULL : pmns_rsa_open(vault, current->rsa, *choice);
}

pmns_progress pmns_rsa_prepare(void *crt)
{
    return pmns_crt_prepare(crt);
}

/* The input is n/2.  The result, a signature that nobody asked for, is wiped, and errors are not
 * the caller's to see. */
bool pmns_rsa_rehearse(const pmns_rsa_job *current, pmns_rsa_runner *run, const pmns_crt *crt)
{
    RSA *rsa = current->rsa;
    ERR_set_mark();
    BIGNUM *in = BN_new(), *out = BN_new();
    bool done = in != NULL && out != NULL && BN_rshift1(in, pmns_rsa_modulus(rsa)) &&
                (crt == NULL ? pmns_rsa_stock_power(out, in, rsa, current->scratch)
                             : run(crt, out, in, pmns_rsa_bits(rsa)) == PMNS_CRT_DONE);
    BN_free(in);
    BN_clear_free(out);
    ERR_pop_to_mark();
    return done;
}

static bool rehearse_kernel(void *job, const void *crt)
{
    return pmns_rsa_rehearse(job, pmns_rsa_run, crt);
}

static bool rehearse_libcrypto(void *job)
{
    return rehearse_kernel(job, NULL);
}

static const pmns_recipe recipe = {open_crt, pmns_rsa_prepare, rehearse_kernel, rehearse_libcrypto};

bool pmns_rsa_settle(pmns_setup *setup, size_t bits, pmns_crt_outcome outcome)
{
    if (outcome == PMNS_CRT_FAULT)
        pmns_setup_note_fault(setup);
    if (outcome != PMNS_CRT_DONE)
        return false;
    pmns_setup_note_success(setup);
    pmns_report_count(pmns_rsa_private, bits, setup->choice.engine->name);
    return true;
}

bool pmns_rsa_serve(const pmns_rsa_job *current, pmns_setup *setup, pmns_rsa_runner *run,
                    const pmns_crt *crt)
{
    size_t bits = pmns_rsa_bits(current->rsa);
    return pmns_rsa_settle(setup, bits, run(crt, current->out, current->in, bits));
}

void pmns_rsa_count_handed_back(const RSA *rsa)
{
    pmns_report_count(pmns_rsa_private, pmns_rsa_bits(rsa), pmns_engine_name(NULL));
}

static const pmns_crt *warm_crt(const pmns_rsa_job *current)
{
    return current->setup == NULL ? NULL : pmns_setup_state(current->setup);
}

bool pmns_rsa_rehearse_cpu(void *job)
{
    return rehearse_kernel(job, warm_crt(job));
}

bool pmns_rsa_on_cpu(void *job, bool may_set_up)
{
    const pmns_rsa_job *current = job;
    pmns_setup *setup = may_set_up ? current->setup : NULL;
    bool eager = pmns_active_settings.eager;
    if (setup != NULL && eager)
        pmns_setup_finish(setup, &recipe, job);
    const pmns_crt *crt = warm_crt(current);
    if (crt != NULL && pmns_rsa_serve(current, current->setup, pmns_rsa_run, crt))
        return true;

    pmns_rsa_count_handed_back(current->rsa);
    pmns_nanoseconds start = pmns_clock();
    bool done = pmns_rsa_stock_power(current->out, current->in, current->rsa, current->scratch);
    if (done && setup != NULL && !eager)
        pmns_setup_advance(setup, &recipe, job, pmns_clock() - start);
    return done;
}
