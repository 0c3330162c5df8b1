/* The hook on each EC key: it sends a request to a table, a kernel or libcrypto, and counts it. */
#ifndef PMNS_PROVIDER_EC_SERVE_H
#define PMNS_PROVIDER_EC_SERVE_H

#include "provider/ec/import.h"

/* Routes a key's operations here.  False leaves a new key to libcrypto, and a copy with its
 * original's hook, so that it must be freed. */
bool pmns_ec_adopt(void *key_data, pmns_ec_home *home);

/* The home that adopted the key or its original, or NULL. */
pmns_ec_home *pmns_ec_adopter(const void *key_data);

void pmns_ec_count_handed_back(const EC_KEY *key, pmns_ec_operation operation);

extern const char *const pmns_ec_operation_names[PMNS_EC_OPERATIONS];

#endif
