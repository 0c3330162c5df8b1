#include "provider/ec/task.h"

#include <openssl/err.h>

#include "kernels/base/ct.h"
#include "kernels/base/vault.h"
#include "provider/bignum.h"
#include "provider/ec/der.h"
#include "provider/ec/nonce.h"

bool pmns_ec_read_point(pmns_point *r, const pmns_curve *curve, const EC_GROUP *group,
                        const EC_POINT *point)
{
    ERR_set_mark();
    BN_CTX *scratch = point == NULL ? NULL : BN_CTX_new();
    bool read = false;
    if (scratch != NULL) {
        BN_CTX_start(scratch);
        BIGNUM *x = BN_CTX_get(scratch), *y = BN_CTX_get(scratch);
        *r = (pmns_point){};
        read = y != NULL && pmns_ec_coordinates(x, y, group, point, scratch) &&
               pmns_limbs_from_bignum(r->x, x, curve->p.bits) &&
               pmns_limbs_from_bignum(r->y, y, curve->p.bits);
        BN_CTX_end(scratch);
        BN_CTX_free(scratch);
    }
    ERR_pop_to_mark();
    return read;
}

bool pmns_ec_task_read(pmns_ec_task *task)
{
    const pmns_ec_request *request = task->request;
    const EC_GROUP *group = pmns_ec_group(request->key);
    if (request->operation == PMNS_EC_DERIVE)
        return pmns_ec_read_point(&task->point, task->curve, group, request->peer);
    return request->operation != PMNS_EC_VERIFY ||
           (pmns_der_read(&task->signature, task->curve, request->signature,
                          request->signature_size) &&
            pmns_ec_read_point(&task->point, task->curve, group, pmns_ec_public_key(request->key)));
}

static bool read_private_key(pmns_limb *secret, const pmns_ec_task *task)
{
    const BIGNUM *private_key = pmns_ec_private_key(task->request->key);
    return private_key != NULL &&
           pmns_limbs_from_bignum(secret, private_key, task->curve->order.bits);
}

/* A seed is rejected about once in `order` tries, which is left to libcrypto like any oddity. */
static bool sign(pmns_ec_task *task, const pmns_limb *secret)
{
    pmns_ec_request *request = task->request;
    const pmns_curve *curve = task->curve;
    pmns_nonce_room room;
    pmns_number seed;
    bool done =
        pmns_nonce_draw(&seed, &room, task->context, curve, secret, request->digest) &&
        pmns_ecdsa_sign(curve, &task->signature, secret, request->digest, seed) == PMNS_CURVE_OK;
    pmns_wipe(&room, sizeof room);
    if (done)
        request->output_size = pmns_der_write(request->output, curve, &task->signature);
    return done;
}

/* The cofactor is 1, so cofactor ECDH is no different. */
static bool derive(const pmns_ec_task *task, const pmns_limb *secret)
{
    pmns_limb x[PMNS_CURVE_MAX_LIMBS];
    size_t size = (task->curve->p.bits + 7) / 8;
    unsigned char *output = pmns_ecdh(task->curve, x, secret, &task->point) == PMNS_CURVE_OK
                                ? OPENSSL_malloc(size)
                                : NULL;
    if (output != NULL) {
        for (size_t i = 0; i < size; i++)
            output[i] = ((const unsigned char *)x)[size - 1 - i];
        task->request->output = output;
        task->request->output_size = size;
    }
    pmns_wipe(x, sizeof x);
    return output != NULL;
}

static bool store_pair(const pmns_ec_task *task, const BIGNUM *private_key, BN_CTX *scratch)
{
    EC_KEY *key = task->request->key;
    const EC_GROUP *group = pmns_ec_group(key);
    int size = (int)(task->curve->size * sizeof(pmns_limb));
    BIGNUM *x = BN_CTX_get(scratch), *y = BN_CTX_get(scratch);
    EC_POINT *public_key = EC_POINT_new(group);
    bool stored = y != NULL && public_key != NULL &&
                  BN_lebin2bn((const unsigned char *)task->point.x, size, x) != NULL &&
                  BN_lebin2bn((const unsigned char *)task->point.y, size, y) != NULL &&
                  pmns_ec_set_coordinates(group, public_key, x, y, scratch) &&
                  pmns_ec_set_private_key(key, private_key) &&
                  pmns_ec_set_public_key(key, public_key);
    EC_POINT_free(public_key);
    return stored;
}

/* The private key is drawn by the very call that libcrypto makes, and lives in its secure heap.
 * The curve's equation, checked in plain integers, catches a fault in the kernel. */
static bool generate(pmns_ec_task *task, pmns_limb *secret)
{
    const BIGNUM *order = EC_GROUP_get0_order(pmns_ec_group(task->request->key));
    BIGNUM *private_key = BN_secure_new();
    BN_CTX *scratch = BN_CTX_new_ex(task->context);
    bool done = false;
    if (private_key != NULL && scratch != NULL) {
        BN_CTX_start(scratch);
        done = BN_priv_rand_range_ex(private_key, order, 0, scratch) &&
               pmns_limbs_from_bignum(secret, private_key, task->curve->order.bits) &&
               pmns_curve_multiply_base(task->curve, &task->point, secret) == PMNS_CURVE_OK &&
               pmns_curve_contains(task->curve, &task->point) &&
               store_pair(task, private_key, scratch);
        BN_CTX_end(scratch);
    }
    BN_CTX_free(scratch);
    BN_clear_free(private_key);
    return done;
}

static bool give_verdict(const pmns_ec_task *task, pmns_curve_status status)
{
    task->request->result = status == PMNS_CURVE_OK;
    return status == PMNS_CURVE_OK || status == PMNS_CURVE_REJECTED;
}

bool pmns_ec_task_run_warm(pmns_ec_task *task, const pmns_key_table *table)
{
    return give_verdict(
        task, pmns_ecdsa_verify_warm_vartime(table, task->request->digest, &task->signature));
}

bool pmns_ec_task_run(pmns_ec_task *task)
{
    pmns_ec_request *request = task->request;
    if (request->operation == PMNS_EC_VERIFY)
        return give_verdict(task, pmns_ecdsa_verify_vartime(task->curve, &task->point,
                                                            request->digest, &task->signature));

    pmns_limb secret[PMNS_CURVE_MAX_LIMBS] = {};
    ERR_set_mark();
    if (request->operation == PMNS_EC_GENERATE)
        request->result = generate(task, secret);
    else
        request->result =
            read_private_key(secret, task) &&
            (request->operation == PMNS_EC_SIGN ? sign(task, secret) : derive(task, secret));
    ERR_pop_to_mark();
    pmns_wipe(secret, sizeof secret);
    /* These two handle their result after the kernel's wipe, and clang does so in vectors. */
    if (request->operation != PMNS_EC_SIGN)
        pmns_wipe_traces();
    return request->result;
}
