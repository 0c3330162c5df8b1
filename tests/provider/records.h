/* Reads NIST CAVP files: `name = value` lines, where a value holds until its name recurs. */
#ifndef PMNS_TESTS_RECORDS_H
#define PMNS_TESTS_RECORDS_H

#include <stdio.h>

#include "tests/provider/evp_rsa.h"

typedef struct {
    FILE *file;
    char section[32]; /* the latest [header], without its brackets */
    size_t count;
    struct {
        char name[32], value[1100];
    } fields[16];
} test_records;

/* Ends the program as skipped unless PMNS_TEST_VECTORS names a folder. */
void test_skip_without_vectors(void);

void test_records_open(test_records *records, const char *file_name);

/* Reads through the next line named `last`.  At the end of the file, closes it and returns false.
 */
bool test_records_next(test_records *records, const char *last);

/* NULL if the name has not appeared. */
const char *test_records_get(const test_records *records, const char *name);

/* A field in hex. */
test_bytes test_records_bytes(const test_records *records, const char *name);

/* The hash of the field Msg. */
test_bytes test_records_digest(const test_records *records, const char *hash);

#endif
