#include "provider/ec/nonce.h"

#include <sys/param.h>

#include <openssl/rand.h>

#include "kernels/base/ct.h"

#define MAX_BYTES (PMNS_CURVE_MAX_LIMBS * sizeof(pmns_limb))

static_assert(MAX_BYTES + PMNS_CURVE_SEED_EXTRA_LIMBS * sizeof(pmns_limb) <=
                  sizeof(pmns_nonce_room),
              "the longest seed fits");

/* The hash's input is a counter, then the random bytes, the key and the digest, each as wide as the
 * order's limbs at most: a signature depends on no more of a digest.  Up to 256 bits that is one
 * block of SHA-512. */
bool pmns_nonce_draw(pmns_number *seed, pmns_nonce_room *room, OSSL_LIB_CTX *context,
                     const pmns_curve *curve, const pmns_limb *private_key, pmns_digest digest)
{
    size_t width = curve->size * sizeof(pmns_limb), digest_size = MIN(digest.length, width);
    *seed =
        (pmns_number){room->limbs, (curve->size + PMNS_CURVE_SEED_EXTRA_LIMBS) * PMNS_LIMB_BITS};

    unsigned char input[1 + 3 * MAX_BYTES], *output = (unsigned char *)room->limbs;
    bool drawn = RAND_priv_bytes_ex(context, input + 1, width, 0) > 0;
    memcpy(input + 1 + width, private_key, width);
    if (digest_size > 0)
        memcpy(input + 1 + 2 * width, digest.bytes, digest_size);
    for (size_t done = 0; drawn && 8 * done < seed->bits; done += SHA512_DIGEST_LENGTH) {
        input[0] = (unsigned char)done;
        pmns_sha512(output + done, input, 1 + 2 * width + digest_size);
    }
    pmns_wipe(input, sizeof input);
    return drawn;
}
