/* One private operation on a blinded input: on a kernel, or on libcrypto while set-up advances. */
#ifndef PMNS_PROVIDER_RSA_JOB_H
#define PMNS_PROVIDER_RSA_JOB_H

#include "provider/cache/setup.h"
#include "provider/rsa/key.h"

/* Its name in the report. */
extern const char pmns_rsa_private[];

typedef struct {
    RSA *rsa;
    BN_CTX *scratch;
    BIGNUM *out;
    const BIGNUM *in;
    pmns_setup *setup, *card_setup; /* either may be NULL */
} pmns_rsa_job;

size_t pmns_rsa_bits(const RSA *rsa);

/* The whole operation, by the best path that the CPU has so far. */
bool pmns_rsa_on_cpu(void *job, bool may_set_up);

/* Takes note of a kernel's outcome, and says whether the operation is done. */
bool pmns_rsa_settle(pmns_setup *setup, size_t bits, pmns_crt_outcome outcome);
void pmns_rsa_count_handed_back(const RSA *rsa);

/* The parts that the card's path shares.  A rehearsal runs on libcrypto if crt is NULL. */
typedef pmns_crt_outcome pmns_rsa_runner(const pmns_crt *crt, BIGNUM *out, const BIGNUM *in,
                                         size_t bits);
pmns_rsa_runner pmns_rsa_run;
pmns_progress pmns_rsa_prepare(void *crt);
bool pmns_rsa_serve(const pmns_rsa_job *current, pmns_setup *setup, pmns_rsa_runner *run,
                    const pmns_crt *crt);
bool pmns_rsa_rehearse(const pmns_rsa_job *current, pmns_rsa_runner *run, const pmns_crt *crt);
bool pmns_rsa_rehearse_cpu(void *job);

#endif
