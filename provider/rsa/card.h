/* RSA's way to the FPGA card. */
#ifndef PMNS_PROVIDER_RSA_CARD_H
#define PMNS_PROVIDER_RSA_CARD_H

#include "provider/rsa/job.h"

/* Whether a card is on and holds this key's primes, whose sizes it then gives. */
bool pmns_rsa_fits_card(pmns_rsa_sizes *sizes, const RSA *rsa);

/* Does a job that has a card_setup, on the card or else on the CPU. */
bool pmns_rsa_offer_to_card(pmns_rsa_job *current, pmns_rsa_sizes sizes);

#endif
