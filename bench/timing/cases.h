/* The operations under the timing test.  A sample's class may decide values and nothing else: both
 * classes run the same instructions on the same addresses, in their preparation too. */
#ifndef PMNS_TIMING_CASES_H
#define PMNS_TIMING_CASES_H

#include "bench/support.h"
#include "kernels/base/cpu.h"
#include "kernels/base/ct.h"

typedef struct {
    const char *name;
    const char *kernel; /* for the provider, or NULL to call the kernel itself */

    /* The subject is a size, a group or a curve. */
    void (*open)(const char *subject, pmns_isa isa);

    /* Returns the usual time of the step that it has prepared, if steps differ, or else zero. */
    double (*prepare)(pmns_mask is_fixed);
    bool (*run)(void);
} timing_case;

extern const timing_case timing_rsa_input, timing_rsa_sign, timing_rsa_key, timing_rsa_set_up;
extern const timing_case timing_dh, timing_dh_keygen;
extern const timing_case timing_ecdsa_key, timing_ecdh, timing_ec_keygen;
extern const timing_case timing_ecdsa_nonce, timing_ec_scalar, timing_planted;

uint64_t timing_random(void);

/* Random bytes, or else those of `fixed`. */
void timing_draw(void *out, const void *fixed, size_t size, pmns_mask is_fixed);

/* A number of exactly `bits` bits, lowest limb first.  The fixed one has only its top and bottom
 * bits set, so nearly all its digits are zero. */
void timing_draw_number(uint64_t *limbs, size_t bits, pmns_mask is_fixed);

/* In nanoseconds.  Exits if the operation fails. */
double timing_measure(bool (*run)(void));

#endif
