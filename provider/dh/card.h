/* DH's way to the FPGA card.  Every group needs set-up for it, the named ones too. */
#ifndef PMNS_PROVIDER_DH_CARD_H
#define PMNS_PROVIDER_DH_CARD_H

#include "provider/assumptions/dh.h"

/* The `power` hook: offers the power to the card, or else does it on the CPU, and counts it. */
bool pmns_dh_power_anywhere(const pmns_dh_parts *key, BIGNUM *out, const BIGNUM *base,
                            const BIGNUM *secret, BN_CTX *scratch, BN_MONT_CTX *cached);

#endif
