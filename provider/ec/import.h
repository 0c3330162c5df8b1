/* Importing a key on one of the built-in curves.  libcrypto would build the group from its name
 * each time, which takes longer than a signature, so this builds each group once and copies it. */
#ifndef PMNS_PROVIDER_EC_IMPORT_H
#define PMNS_PROVIDER_EC_IMPORT_H

#include "provider/assumptions/ec.h"

/* What the keys of one load share: its library context, and the groups that they have needed. */
typedef struct {
    OSSL_LIB_CTX *context;
    EC_GROUP *_Atomic groups[PMNS_EC_MAX_CURVES];
} pmns_ec_home;

/* Sets the group and the pair as the default provider's import would, but none of the options that
 * its set_params sets too.  False if anything is unusual or fails; it may have queued errors then,
 * and that import must start again.  Takes no lock, since libcrypto may hold one. */
bool pmns_ec_import(EC_KEY *key, pmns_ec_home *home, int selection, const OSSL_PARAM params[]);

void pmns_ec_home_clear(pmns_ec_home *home);

#endif
