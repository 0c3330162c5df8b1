/* Data sets for the workers that multiply limbs, and the oracle that checks them. */
#ifndef PMNS_BENCH_OPERANDS_H
#define PMNS_BENCH_OPERANDS_H

#include <gmp.h>
#include <stddef.h>

#define OPERAND_LIMBS 128

typedef struct {
    size_t bits, size;
    mp_limb_t p[OPERAND_LIMBS], a[OPERAND_LIMBS], b[OPERAND_LIMBS];
} operands;

/* Takes an odd p in hexadecimal. */
void operands_start(operands *set, const char *modulus);

/* New a and b below p, from a fixed seed. */
void operands_draw(operands *set);

/* Whether r * 2^shift = a * b modulo p. */
bool operands_have_product(const operands *set, const mp_limb_t *r, size_t shift);

#endif
