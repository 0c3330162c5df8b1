/* The hook of each RSA key: it ties the key to the cache, and routes its private operations. */
#ifndef PMNS_PROVIDER_RSA_PRIVATE_H
#define PMNS_PROVIDER_RSA_PRIVATE_H

/* Attaches the hook to new key data, or leaves the key to libcrypto. */
void pmns_rsa_adopt(void *key_data);

#endif
