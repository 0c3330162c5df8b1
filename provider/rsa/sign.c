#include "provider/rsa/sign.h"

#include <sys/random.h>

/* libcrypto's own limit. */
#define MAX_BITS 16384

/* Between big-endian bytes and little-endian limbs. */
static void reverse(unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size / 2; i++) {
        unsigned char first = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = first;
    }
}

pmns_crt_outcome pmns_rsa_sign(const pmns_crt *crt, size_t bits, const pmns_rsa_signing *request)
{
    pmns_limb limbs[PMNS_LIMBS(MAX_BITS)];
    unsigned char *bytes = (unsigned char *)limbs;
    size_t size = (bits + 7) / 8;
    if (bits > MAX_BITS || !pmns_crt_can_blind(crt))
        return PMNS_CRT_DECLINED;

    pmns_crt_outcome outcome = PMNS_CRT_DECLINED;
    pmns_crt_blinder blinder;
    limbs[PMNS_LIMBS(bits) - 1] = 0;
    if (pmns_rsa_pad(bytes, size, request) &&
        getrandom(&blinder, sizeof blinder, GRND_NONBLOCK) == sizeof blinder) {
        reverse(bytes, size);
        outcome = pmns_crt_sign(crt, limbs, limbs, &blinder);
    }
    if (outcome == PMNS_CRT_DONE) {
        reverse(bytes, size);
        memcpy(request->out, bytes, size);
    }
    pmns_wipe(&blinder, sizeof blinder);
    pmns_wipe(bytes, size);
    return outcome;
}
