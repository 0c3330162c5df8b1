/* One exponentiation in a DH group, as limbs. */
#ifndef PMNS_PROVIDER_DH_OPERANDS_H
#define PMNS_PROVIDER_DH_OPERANDS_H

#include "kernels/dh/group.h"
#include "provider/assumptions/dh.h"
#include "provider/selection.h"

typedef struct {
    pmns_choice choice;
    pmns_vault vault;
    pmns_number p, base, exponent;
    pmns_limb *result; /* one limb longer than p */
} pmns_dh_operands;

/* The length of exponent that libcrypto draws in this group by default. */
size_t pmns_dh_usual_bits(const pmns_dh_parts *key);

/* Copies p and chooses a kernel for it.  False if there is none, or memory runs out.  Whatever the
 * answer, the caller clears the vault. */
bool pmns_dh_take_modulus(pmns_dh_operands *operands, const pmns_dh_parts *key);

/* The same for a kernel that the caller has chosen. */
bool pmns_dh_take_modulus_for(pmns_dh_operands *operands, const pmns_dh_parts *key,
                              pmns_choice choice);

/* Then copies the others.  False if either is negative or longer than p. */
bool pmns_dh_take_power(pmns_dh_operands *operands, const pmns_dh_parts *key, const BIGNUM *base,
                        const BIGNUM *exponent);

/* Fills in the result.  False if the kernel declines, or the system has no random numbers. */
bool pmns_dh_raise(pmns_dh_operands *operands, const pmns_dh_group *group);

#endif
