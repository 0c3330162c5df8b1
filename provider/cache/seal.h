/* Encrypts a vault where it lies, with ChaCha20 (RFC 8439).  Not libcrypto's, because sealing
 * happens while a key is being freed: nothing may fail then, and there may be no library context
 * left to fetch from. */
#ifndef PMNS_PROVIDER_SEAL_H
#define PMNS_PROVIDER_SEAL_H

#include <stdint.h>

#include "kernels/base/vault.h"

typedef struct {
    uint32_t key[8], nonce[3];
} pmns_seal;

/* XORs the vault's blocks with the key stream, so a second call undoes the first.  Each block
 * starts at the next multiple of 512 bytes in the stream. */
void pmns_seal_toggle(pmns_vault *vault, const pmns_seal *seal);

#endif
