/* What the certificates of the papers' kernels share: E, delta, and a root gamma of E modulo p. */
#ifndef PMNS_CERTS_SETTING_H
#define PMNS_CERTS_SETTING_H

#include "certs/checker/kind.h"
#include "certs/external.h"

typedef struct {
    pmns_number p;
    const pmns_limb *gamma;
    pmns_external external;
} pmns_setting;

/* Their first claims.  Each family numbers its own from PMNS_SETTING_CLAIMS. */
enum {
    PMNS_SETTING_ROOT,
    PMNS_SETTING_VANISHES,
    PMNS_SETTING_CLOSED,
    PMNS_SETTING_WORDS,
    PMNS_SETTING_CLAIMS
};

#define PMNS_SETTING_STATEMENTS                                                                    \
    {"root", "gamma^degree - alpha gamma - lambda must be 0 modulo p"},                            \
        {"vanishes", "short_vector, or each row of basis, must be 0 at gamma, modulo p"},          \
        {"closed", "a product must reduce to coefficients below rho"},                             \
        {"words", "operands and intermediate values must fit the kernel's words"}

static inline uint64_t pmns_unless(pmns_mask held, int claim)
{
    return ~held & UINT64_C(1) << claim;
}

pmns_setting pmns_setting_read(pmns_fields *fields, pmns_number p, bool allows_alpha);

/* The bits of the first two claims, for `count` polynomials whose coefficients each take `width`
 * limbs of two's complement. */
uint64_t pmns_setting_check(const pmns_setting *setting, const pmns_limb *coefficients,
                            size_t count, size_t width);

#endif
