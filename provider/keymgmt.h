/* The default provider's key management, patched so that each key it makes carries our hooks. */
#ifndef PMNS_PROVIDER_KEYMGMT_H
#define PMNS_PROVIDER_KEYMGMT_H

#include "provider/dispatch.h"

/* OpenSSL 4.0 has 24 key management functions. */
#define PMNS_KEYMGMT_CAPACITY 48

/* OSSL_FUNC_KEYMGMT_NEW_EX, which older headers lack. */
#define PMNS_KEYMGMT_NEW_EX 17

typedef struct {
    const char *name;
    void (*adopt)(void *key_data); /* if set, attaches the hooks or leaves the key as it is */
    const OSSL_DISPATCH *replacements;
    const OSSL_DISPATCH *stock;
    OSSL_DISPATCH patched[PMNS_KEYMGMT_CAPACITY];
} pmns_keymgmt;

/* Fills type->patched: the stock table, with the replacements for those functions that it has.
 * dup is left out unless it is replaced, since the stock one refuses an RSA or DH key with hooks;
 * libcrypto then copies a key by exporting it and importing it again. */
bool pmns_keymgmt_patch(pmns_keymgmt *type, const OSSL_DISPATCH *stock);

void *pmns_keymgmt_new(const pmns_keymgmt *type, void *provider_context);
void *pmns_keymgmt_new_ex(const pmns_keymgmt *type, void *provider_context,
                          const OSSL_PARAM params[]);
void *pmns_keymgmt_gen(const pmns_keymgmt *type, void *generator, OSSL_CALLBACK *progress,
                       void *argument);
void *pmns_keymgmt_load(const pmns_keymgmt *type, const void *reference, size_t size);

/* The stock export frees its copies of a key's numbers as they are, so this wipes them first. */
int pmns_keymgmt_export(const pmns_keymgmt *type, void *key_data, int selection,
                        OSSL_CALLBACK *receive, void *argument);

/* Defines `static pmns_keymgmt type`, with further or overriding replacements as the last
 * arguments.  OpenSSL tells these functions nothing of the key type they belong to, so each type
 * needs its own. */
#define PMNS_DEFINE_KEYMGMT(type, algorithm_name, adopt_key, ...)                                  \
    static pmns_keymgmt type;                                                                      \
    static void *type##_new(void *context)                                                         \
    {                                                                                              \
        return pmns_keymgmt_new(&(type), context);                                                 \
    }                                                                                              \
    static void *type##_new_ex(void *context, const OSSL_PARAM params[])                           \
    {                                                                                              \
        return pmns_keymgmt_new_ex(&(type), context, params);                                      \
    }                                                                                              \
    static void *type##_gen(void *generator, OSSL_CALLBACK *progress, void *argument)              \
    {                                                                                              \
        return pmns_keymgmt_gen(&(type), generator, progress, argument);                           \
    }                                                                                              \
    static void *type##_load(const void *reference, size_t size)                                   \
    {                                                                                              \
        return pmns_keymgmt_load(&(type), reference, size);                                        \
    }                                                                                              \
    static int type##_export(void *key_data, int selection, OSSL_CALLBACK *receive,                \
                             void *argument)                                                       \
    {                                                                                              \
        return pmns_keymgmt_export(&(type), key_data, selection, receive, argument);               \
    }                                                                                              \
    static const OSSL_DISPATCH type##_replacements[] = {                                           \
        __VA_ARGS__,                                                                               \
        {OSSL_FUNC_KEYMGMT_NEW, (pmns_any_function *)type##_new},                                  \
        {PMNS_KEYMGMT_NEW_EX, (pmns_any_function *)type##_new_ex},                                 \
        {OSSL_FUNC_KEYMGMT_GEN, (pmns_any_function *)type##_gen},                                  \
        {OSSL_FUNC_KEYMGMT_LOAD, (pmns_any_function *)type##_load},                                \
        {OSSL_FUNC_KEYMGMT_EXPORT, (pmns_any_function *)type##_export},                            \
        {0, NULL},                                                                                 \
    };                                                                                             \
    static pmns_keymgmt type = {                                                                   \
        .name = (algorithm_name), .adopt = (adopt_key), .replacements = type##_replacements}

#endif
