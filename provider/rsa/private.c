#include "provider/rsa/private.h"

#include <stdlib.h>

#include "kernels/base/ct.h"
#include "provider/offload.h"
#include "provider/rsa/card.h"
#include "provider/rsa/sign.h"

/* Ties a live key to its cache entries from its first private operation on. */
typedef struct {
    pmns_rsa_hook hook;
    pmns_setup *_Atomic setup, *_Atomic card_setup;
} binding;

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

/* The card cannot blind, so a key that may go there is left to libcrypto's blinding and `power`. */
static bool may_go_to_card(const binding *self, const RSA *rsa)
{
    const pmns_setup *setup = self->card_setup;
    pmns_rsa_sizes sizes;
    return setup != NULL ? setup->phase != PMNS_SETUP_HANDED_BACK : pmns_rsa_fits_card(&sizes, rsa);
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
    size_t bits = pmns_rsa_bits(rsa);
    return crt != NULL && pmns_rsa_sign(crt, bits, request) == PMNS_CRT_DONE &&
           pmns_rsa_settle(setup, bits, PMNS_CRT_DONE);
}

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
    pmns_rsa_job current = {rsa, scratch, out, in, self->setup, self->card_setup};
    if (current.setup == NULL)
        current.setup = bind(self, rsa);

    pmns_rsa_sizes sizes;
    bool fits = pmns_rsa_fits_card(&sizes, rsa);
    if (fits && current.card_setup == NULL)
        current.card_setup = bind_to_card(self, rsa);
    if (!fits || current.card_setup == NULL)
        return pmns_rsa_on_cpu(&current, true);
    return pmns_rsa_offer_to_card(&current, sizes);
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
    *self = (binding){.hook = {power, pmns_rsa_count_handed_back, release, sign}};
    if (!pmns_rsa_attach(key_data, &self->hook))
        free(self);
}
