#include "provider/ec/import.h"

#include <stdatomic.h>
#include <string.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/objects.h>
#include <openssl/params.h>

#include "kernels/base/compiler.h"

/* OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, which no call outside libcrypto can set. */
#define WAS_EXPLICIT "decoded-from-explicit"

/* What the default provider exports for a key on a named curve. */
static const char *const usual_params[] = {
    OSSL_PKEY_PARAM_GROUP_NAME,
    OSSL_PKEY_PARAM_PUB_KEY,
    OSSL_PKEY_PARAM_PRIV_KEY,
    OSSL_PKEY_PARAM_EC_ENCODING,
    OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT,
    OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE,
    OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC,
    OSSL_PKEY_PARAM_USE_COFACTOR_ECDH,
};

static bool is_usual(const OSSL_PARAM *param)
{
    int was_explicit;
    if (strcmp(param->key, WAS_EXPLICIT) == 0)
        return OSSL_PARAM_get_int(param, &was_explicit) && was_explicit == 0;
    for (size_t i = 0; i < PMNS_COUNT(usual_params); i++) {
        if (strcmp(param->key, usual_params[i]) == 0)
            return true;
    }
    return false;
}

static const EC_GROUP *group_at(pmns_ec_home *home, size_t index, const char *name)
{
    EC_GROUP *known = home->groups[index];
    if (known != NULL)
        return known;
    EC_GROUP *fresh = EC_GROUP_new_by_curve_name_ex(home->context, NULL, OBJ_sn2nid(name));
    if (atomic_compare_exchange_strong(&home->groups[index], &known, fresh))
        return fresh;
    EC_GROUP_free(fresh);
    return known;
}

static const EC_GROUP *group_named(pmns_ec_home *home, const OSSL_PARAM *name)
{
    if (name == NULL || name->data_type != OSSL_PARAM_UTF8_STRING || name->data == NULL)
        return NULL;
    for (size_t i = 0; i < PMNS_EC_MAX_CURVES; i++) {
        const pmns_curve *curve = pmns_curve_at(i, PMNS_ISA_PORTABLE);
        if (curve == NULL)
            break;
        if (strcmp(name->data, curve->name) == 0)
            return group_at(home, i, curve->name);
    }
    return NULL;
}

static bool set_public_key(EC_KEY *key, const OSSL_PARAM *encoded)
{
    const EC_GROUP *group = pmns_ec_group(key);
    EC_POINT *point = EC_POINT_new(group);
    bool set = point != NULL && encoded->data_type == OSSL_PARAM_OCTET_STRING &&
               encoded->data != NULL &&
               EC_POINT_oct2point(group, point, encoded->data, encoded->data_size, NULL) &&
               pmns_ec_set_public_key(key, point);
    EC_POINT_free(point);
    return set;
}

/* As libcrypto does, this makes room first, so that no allocation shows the key's length. */
static bool set_private_key(EC_KEY *key, const OSSL_PARAM *number)
{
    BIGNUM *secret = BN_secure_new();
    if (secret == NULL)
        return false;
    BN_set_flags(secret, BN_FLG_CONSTTIME);
    bool set = BN_set_bit(secret, EC_GROUP_order_bits(pmns_ec_group(key)) + 2 * BN_BITS2) &&
               OSSL_PARAM_get_BN(number, &secret) && pmns_ec_set_private_key(key, secret);
    BN_clear_free(secret);
    return set;
}

bool pmns_ec_import(EC_KEY *key, pmns_ec_home *home, int selection, const OSSL_PARAM params[])
{
    int needed = OSSL_KEYMGMT_SELECT_PUBLIC_KEY | OSSL_KEYMGMT_SELECT_ALL_PARAMETERS;
    if ((selection & needed) != needed || params == NULL)
        return false;
    for (const OSSL_PARAM *param = params; param->key != NULL; param++) {
        if (!is_usual(param))
            return false;
    }

    const EC_GROUP *group =
        group_named(home, OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME));
    const OSSL_PARAM *public_key = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    const OSSL_PARAM *private_key = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0
                                        ? OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY)
                                        : NULL;
    return group != NULL && pmns_ec_set_group(key, group) &&
           (public_key == NULL || set_public_key(key, public_key)) &&
           (private_key == NULL || set_private_key(key, private_key));
}

void pmns_ec_home_clear(pmns_ec_home *home)
{
    for (size_t i = 0; i < PMNS_EC_MAX_CURVES; i++)
        EC_GROUP_free(atomic_exchange(&home->groups[i], NULL));
}
