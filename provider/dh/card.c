#include "provider/dh/card.h"

#include <openssl/bn.h>
#include <openssl/err.h>

#include "fpga-offload/engines.h"
#include "provider/dh/custom.h"
#include "provider/dh/power.h"
#include "provider/offload.h"
#include "provider/report.h"

typedef struct {
    pmns_dh_job job; /* first, for the steps of the recipe that custom.c supplies */
    const pmns_dh_request *request;
    pmns_dh_operands operands;
    pmns_setup *setup;
} card_job;

static bool count(const pmns_dh_request *request, const char *kernel)
{
    if (kernel != NULL)
        pmns_report_count(pmns_dh_operation, (size_t)BN_num_bits(request->key->p), kernel);
    return kernel != NULL;
}

static bool on_card(void *job, const void *group)
{
    card_job *self = job;
    if (!pmns_dh_raise(&self->operands, group))
        return false;
    pmns_setup_note_success(self->setup);
    return count(self->request, pmns_dh_deliver(self->request->out, &self->operands));
}

static bool on_cpu(void *job, bool may_set_up)
{
    const pmns_dh_request *request = ((const card_job *)job)->request;
    return count(request, pmns_dh_power_on_cpu(request, may_set_up));
}

/* The operation in hand once more, since its base decides whether a comb serves it. */
static bool rehearse_cpu(void *job)
{
    pmns_dh_request again = *((const card_job *)job)->request;
    ERR_set_mark();
    again.out = BN_new();
    bool done = again.out != NULL && pmns_dh_power_on_cpu(&again, false) != NULL;
    BN_clear_free(again.out);
    ERR_pop_to_mark();
    return done;
}

static const pmns_offload_paths paths = {
    {pmns_dh_open_group, pmns_dh_prepare_group, pmns_dh_rehearse, rehearse_cpu}, on_card, on_cpu};

/* A race decides for one length of exponent, and for key generation or for derivation. */
static pmns_setup *pin(const pmns_dh_request *request, const pmns_dh_operands *operands)
{
    pmns_fingerprint fingerprint = pmns_dh_fingerprint(operands->p);
    if (operands->choice.must_race)
        fingerprint.name[1] ^= 2 * operands->exponent.bits + (request->base == request->key->g);
    return pmns_offload_pin(&pmns_public_cache, &fingerprint);
}

static PMNS_NOINLINE bool offer(const pmns_dh_request *request)
{
    const pmns_dh_parts *key = request->key;
    card_job self = {{key, &self.operands, request->scratch, request->cached}, .request = request};
    if (pmns_dh_take_modulus_for(&self.operands, key, pmns_offload_choice(&pmns_card_dh_engine)) &&
        pmns_dh_take_power(&self.operands, key, request->base, request->secret))
        self.setup = pin(request, &self.operands);

    bool done;
    if (self.setup == NULL) {
        done = on_cpu(&self, true);
    } else {
        pmns_offer terms = {
            .card_setup = self.setup,
            .cpu_is_settled = self.operands.choice.must_race &&
                              !pmns_setup_is_settled(self.setup) && pmns_dh_is_settled(key),
            .powers = 1,
            .modulus_bits = self.operands.p.bits,
            .exponent_bits = self.operands.exponent.bits,
        };
        done = pmns_offload(&paths, &self, &terms);
        pmns_cache_unpin(&self.setup->entry);
    }
    pmns_vault_clear(&self.operands.vault);
    return done;
}

bool pmns_dh_power_anywhere(const pmns_dh_parts *key, BIGNUM *out, const BIGNUM *base,
                            const BIGNUM *secret, BN_CTX *scratch, BN_MONT_CTX *cached)
{
    pmns_dh_request request = {key, out, base, secret, scratch, cached};
    size_t bits = (size_t)BN_num_bits(key->p);
    return pmns_offload_fits(bits, bits) ? offer(&request)
                                         : count(&request, pmns_dh_power_on_cpu(&request, true));
}
