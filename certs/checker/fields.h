/* The text of a certificate, as `key = value` fields.  docs/certificates.md gives the format.
 *
 * The first problem sticks, with its line and cause, and every later call does nothing and returns
 * zero or NULL.  So a reader asks for all its fields in a row, and looks for a problem once. */
#ifndef PMNS_CERTS_FIELDS_H
#define PMNS_CERTS_FIELDS_H

#include "kernels/base/vault.h"
#include "kernels/integer/number.h"

#define PMNS_FIELDS_MAX_BYTES (4 << 20)
#define PMNS_FIELDS_MAX_COUNT 64
#define PMNS_FIELDS_MAX_BITS 16384

typedef struct {
    const char *key;
    const char *value; /* may span lines */
    unsigned line;
    bool used;
} pmns_field;

/* All zeros is a valid start.  Whatever these functions return lives until the vault is cleared. */
typedef struct {
    pmns_vault vault;
    pmns_field list[PMNS_FIELDS_MAX_COUNT];
    size_t count;
    char problem[256]; /* empty while there is none */
} pmns_fields;

void pmns_fields_parse(pmns_fields *fields, const char *text, size_t size);

static inline bool pmns_fields_ok(const pmns_fields *fields)
{
    return fields->problem[0] == '\0';
}

/* Records a problem on the key's line, or with the whole text if the key is NULL. */
__attribute__((format(printf, 3, 4))) void pmns_fields_refuse(pmns_fields *fields, const char *key,
                                                              const char *format, ...);

/* Records a problem if some field has not been asked for. */
void pmns_fields_refuse_unused(pmns_fields *fields);

/* Zeroed memory; running out is a problem like any other. */
void *pmns_fields_alloc(pmns_fields *fields, size_t size);

/* One word, in lower case. */
const char *pmns_fields_word(pmns_fields *fields, const char *key);

int64_t pmns_fields_integer(pmns_fields *fields, const char *key, int64_t least, int64_t most);

/* A positive integer, with its exact bit length. */
pmns_number pmns_fields_number(pmns_fields *fields, const char *key);

/* An integer from 1 to p - 1, in as many limbs as p. */
const pmns_limb *pmns_fields_residue(pmns_fields *fields, const char *key, pmns_number p);

/* Exactly `count` integers below 2^bits in magnitude, each in PMNS_LIMBS(bits + 1) limbs of two's
 * complement.  Up to 63 bits, that is an array of int64_t. */
const void *pmns_fields_list(pmns_fields *fields, const char *key, size_t count, size_t bits);

#endif
