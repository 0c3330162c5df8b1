/* Key generation, ECDH and ECDSA on curves y^2 = x^3 + ax + b of prime order over a prime field.
 *
 * Every coordinate and scalar is curve->size limbs.  Time depends on the curve alone, and on the
 * points passed in, except in functions named _vartime.  Each call sets and restores the
 * floating-point mode and wipes its own traces; any number of threads may share a curve. */
#ifndef PMNS_CURVES_CURVE_H
#define PMNS_CURVES_CURVE_H

#include "kernels/base/cpu.h"
#include "kernels/base/progress.h"
#include "kernels/base/vault.h"
#include "kernels/integer/number.h"

#define PMNS_CURVE_MAX_LIMBS PMNS_LIMBS(521)

/* A nonce seed has this many limbs more than the order, so reducing it biases by under 2^-128. */
#define PMNS_CURVE_SEED_EXTRA_LIMBS 2

/* One curve on one field kernel.  The built-in ones are constants, and need no set-up. */
typedef struct {
    const char *name;   /* OpenSSL's short name, such as "prime256v1" */
    const char *kernel; /* for the report */
    size_t size;        /* limbs in p, and in the order */
    pmns_number p, order;
    const struct pmns_group *group;
    const struct pmns_field_kernel *field;
    const void *constants; /* the quad (1, a, 3b, beta) */
    const void *comb;      /* the multiples of G */
} pmns_curve;

/* An affine point, so never infinity. */
typedef struct {
    pmns_limb x[PMNS_CURVE_MAX_LIMBS], y[PMNS_CURVE_MAX_LIMBS];
} pmns_point;

typedef struct {
    pmns_limb r[PMNS_CURVE_MAX_LIMBS], s[PMNS_CURVE_MAX_LIMBS];
} pmns_signature;

/* A message's hash, of any length: ECDSA takes as many of its leading bits as the order has. */
typedef struct {
    const unsigned char *bytes;
    size_t length;
} pmns_digest;

/* Outputs mean nothing unless the answer is PMNS_CURVE_OK. */
typedef enum {
    PMNS_CURVE_OK,
    PMNS_CURVE_REJECTED, /* each function says when */
    PMNS_CURVE_NO_MEMORY,
    PMNS_CURVE_INFINITY, /* a wrong signature whose sum is infinity: to libcrypto, an error */
} pmns_curve_status;

/* By OpenSSL's short name, or NULL.  The CPU must run `isa`. */
const pmns_curve *pmns_curve_find(const char *name, pmns_isa isa);

/* Lists the built-in curves: NULL past the last. */
const pmns_curve *pmns_curve_at(size_t index, pmns_isa isa);

/* Whether both coordinates are below p and satisfy the equation.  Such a point has full order. */
bool pmns_curve_contains(const pmns_curve *curve, const pmns_point *point);

/* r = k G.  Scalars are taken modulo the order, here and below.  Rejects k = 0. */
pmns_curve_status pmns_curve_multiply_base(const pmns_curve *curve, pmns_point *r,
                                           const pmns_limb *k);

/* x = the abscissa of k * peer.  Rejects k = 0, and a peer that the curve does not contain. */
pmns_curve_status pmns_ecdh(const pmns_curve *curve, pmns_limb *x, const pmns_limb *k,
                            const pmns_point *peer);

/* Signs with the nonce `seed` modulo the order.  The seed is either a known nonce, or
 * size + PMNS_CURVE_SEED_EXTRA_LIMBS uniformly random limbs.  Rejects when the nonce, r or s is
 * zero: try another seed. */
pmns_curve_status pmns_ecdsa_sign(const pmns_curve *curve, pmns_signature *signature,
                                  const pmns_limb *private_key, pmns_digest digest,
                                  pmns_number seed);

/* Rejects a wrong signature, r or s outside [1, order), and a key that is not on the curve. */
pmns_curve_status pmns_ecdsa_verify_vartime(const pmns_curve *curve, const pmns_point *public_key,
                                            pmns_digest digest, const pmns_signature *signature);

/* Multiples of one public key, which make its verifications faster. */
typedef struct pmns_key_table pmns_key_table;

/* About how much of its vault a table takes. */
size_t pmns_key_table_bytes(const pmns_curve *curve);

/* An empty table, which lives until its vault is cleared.  NULL when memory runs out. */
pmns_key_table *pmns_key_table_new(pmns_vault *vault, const pmns_curve *curve,
                                   const pmns_point *public_key);

/* One slice, which costs about a verification without the table, or less.  Declines a key that is
 * not on the curve.  A ready table is read-only. */
pmns_progress pmns_key_table_prepare(pmns_key_table *table);

/* The verdict of pmns_ecdsa_verify_vartime, from a ready table. */
pmns_curve_status pmns_ecdsa_verify_warm_vartime(const pmns_key_table *table, pmns_digest digest,
                                                 const pmns_signature *signature);

#endif
