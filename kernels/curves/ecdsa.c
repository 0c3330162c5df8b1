#include "kernels/curves/comb.h"
#include "kernels/curves/invert.h"
#include "kernels/curves/key_table.h"
#include "kernels/curves/multiply.h"
#include "kernels/curves/scalar.h"
#include "kernels/integer/gmp.h"

/* The digest's leading bits, modulo the order. */
static void digest_to_scalar(const pmns_curve *curve, pmns_limb *r, pmns_digest digest)
{
    const pmns_modulus *order = &curve->group->order;
    size_t most = (order->bits + 7) >> 3, length = digest.length < most ? digest.length : most;
    pmns_limb whole[PMNS_CURVE_MAX_LIMBS + 1] = {};
    for (size_t i = 0; i < length; i++)
        whole[i >> 3] |= (pmns_limb)digest.bytes[length - 1 - i] << 8 * (i & 7);

    size_t excess = 8 * length > order->bits ? 8 * length - order->bits : 0;
    for (size_t i = 0; i < order->size; i++)
        r[i] = whole[i] >> excess | whole[i + 1] << 1 << (63 - excess);

    /* It is below twice the order, and adding zero takes the order away if it can. */
    pmns_mont_add(order, r, r, (pmns_residue){});
}

/* s = (digest + r * private_key) / nonce, given R / nonce. */
static pmns_curve_status find_s(const pmns_curve *curve, pmns_signature *signature,
                                const pmns_limb *private_key, pmns_digest digest,
                                const pmns_limb *over_nonce)
{
    const pmns_modulus *order = &curve->group->order;
    pmns_limb scratch[PMNS_CURVE_SCRATCH], *s = signature->s;
    pmns_residue message;
    digest_to_scalar(curve, message, digest);
    pmns_mont_multiply(order, s, signature->r, order->r_squared, scratch);
    pmns_mask degenerate = pmns_residue_is_zero(curve, s);
    pmns_mont_multiply(order, s, s, private_key, scratch);
    pmns_mont_add(order, s, s, message);
    pmns_mont_multiply(order, s, s, over_nonce, scratch);
    degenerate |= pmns_residue_is_zero(curve, s);

    /* Safe to branch on: r and s are about to be published. */
    return pmns_declassify(~degenerate, PMNS_REVEAL_ADMISSION) ? PMNS_CURVE_OK
                                                               : PMNS_CURVE_REJECTED;
}

/* Not inlined, so that its frame is wiped with the rest. */
static PMNS_NOINLINE pmns_curve_status sign(const pmns_curve *curve, pmns_signature *signature,
                                            const pmns_limb *private_key, pmns_digest digest,
                                            pmns_number seed)
{
    pmns_residue nonce, x, z;
    pmns_work work;
    if (!pmns_scalar_admit(curve, nonce, seed))
        return PMNS_CURVE_REJECTED;
    if (!pmns_work_open(&work, curve, 0))
        return PMNS_CURVE_NO_MEMORY;
    pmns_comb_multiply(&work, nonce);
    pmns_work_store(&work, x, PMNS_TOTAL, PMNS_SLOT_X);
    pmns_work_store(&work, z, PMNS_TOTAL, PMNS_SLOT_Z);
    pmns_work_close(&work);

    const pmns_group *group = curve->group;
    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    pmns_invert_both(&group->p, z, &group->order, nonce);
    pmns_mont_multiply(&group->p, x, x, z, scratch);

    /* By Hasse's bound, p is below twice the order. */
    pmns_mont_add(&group->order, signature->r, x, (pmns_residue){});
    return find_s(curve, signature, private_key, digest, nonce);
}

pmns_curve_status pmns_ecdsa_sign(const pmns_curve *curve, pmns_signature *signature,
                                  const pmns_limb *private_key, pmns_digest digest,
                                  pmns_number seed)
{
    pmns_curve_status status = sign(curve, signature, private_key, digest, seed);
    pmns_wipe_traces();
    return status;
}

/* What a signature claims: the abscissa of base G + key Q is r, modulo the order. */
typedef struct {
    pmns_residue base, key;
} multipliers;

static bool is_in_range(const pmns_curve *curve, const pmns_limb *x)
{
    return pmns_limbs_less(x, curve->order.limbs, curve->size) && !pmns_residue_is_zero(curve, x);
}

static bool find_multipliers(const pmns_curve *curve, multipliers *times, pmns_digest digest,
                             const pmns_signature *signature)
{
    if (!is_in_range(curve, signature->r) || !is_in_range(curve, signature->s))
        return false;

    const pmns_modulus *order = &curve->group->order;
    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    pmns_residue over_s;
    memcpy(over_s, signature->s, curve->size * sizeof *over_s);
    pmns_invert(order, over_s);
    digest_to_scalar(curve, times->base, digest);
    pmns_mont_multiply(order, times->base, times->base, over_s, scratch);
    pmns_mont_multiply(order, times->key, signature->r, over_s, scratch);
    return true;
}

typedef enum { MATCHES, DIFFERS, HAS_NO_ABSCISSA } comparison;

/* Compares X with r Z and (r + order) Z, which spares an inversion.  Closes the work. */
static comparison compare_total(pmns_work *work, const pmns_limb *r)
{
    const pmns_curve *curve = work->curve;
    const pmns_modulus *p = &curve->group->p;
    pmns_limb scratch[PMNS_CURVE_SCRATCH];
    pmns_residue x, z, candidate, product;
    pmns_work_store(work, x, PMNS_TOTAL, PMNS_SLOT_X);
    pmns_work_store(work, z, PMNS_TOTAL, PMNS_SLOT_Z);
    pmns_work_close(work);
    if (pmns_residue_is_zero(curve, z))
        return HAS_NO_ABSCISSA;

    pmns_mont_multiply(p, z, z, p->r_squared, scratch);
    memcpy(candidate, r, p->size * sizeof *r);
    for (pmns_limb carry = 0; carry == 0 && pmns_limbs_less(candidate, p->p, p->size);
         carry = mpn_add_n(candidate, candidate, curve->order.limbs, (mp_size_t)p->size)) {
        pmns_mont_multiply(p, product, candidate, z, scratch);
        if (pmns_limbs_equal(product, x, p->size))
            return MATCHES;
    }
    return DIFFERS;
}

pmns_curve_status pmns_ecdsa_verify_vartime(const pmns_curve *curve, const pmns_point *public_key,
                                            pmns_digest digest, const pmns_signature *signature)
{
    multipliers times;
    pmns_work work;
    if (!pmns_curve_contains(curve, public_key) ||
        !find_multipliers(curve, &times, digest, signature))
        return PMNS_CURVE_REJECTED;
    if (!pmns_multiply_open(&work, curve))
        return PMNS_CURVE_NO_MEMORY;

    /* The comb leaves BASE alone. */
    pmns_multiply_vartime(&work, times.key, public_key);
    pmns_work_move(&work, PMNS_BASE, PMNS_OTHER);
    pmns_comb_multiply_vartime(&work, times.base);
    pmns_work_move(&work, PMNS_OTHER, PMNS_BASE);
    pmns_work_run(&work, &pmns_formula_add, 0);
    comparison outcome = compare_total(&work, signature->r);
    if (outcome == HAS_NO_ABSCISSA)
        return PMNS_CURVE_INFINITY;
    return outcome == MATCHES ? PMNS_CURVE_OK : PMNS_CURVE_REJECTED;
}

pmns_curve_status pmns_ecdsa_verify_warm_vartime(const pmns_key_table *table, pmns_digest digest,
                                                 const pmns_signature *signature)
{
    multipliers times;
    pmns_work work;
    if (!find_multipliers(table->curve, &times, digest, signature))
        return PMNS_CURVE_REJECTED;
    if (!pmns_work_open(&work, table->curve, 0))
        return PMNS_CURVE_NO_MEMORY;

    pmns_comb_multiply_two_vartime(&work, times.base, times.key, table->comb);
    comparison outcome = compare_total(&work, signature->r);
    if (outcome == HAS_NO_ABSCISSA) /* infinity, or the comb gave up */
        return pmns_ecdsa_verify_vartime(table->curve, &table->key, digest, signature);
    return outcome == MATCHES ? PMNS_CURVE_OK : PMNS_CURVE_REJECTED;
}
