/* What was secret and what was left behind, compared by content.  Memory is cut into marks: the
 * shortest runs of words that are too irregular to match by chance. */
#ifndef PMNS_RESIDUE_LEDGER_H
#define PMNS_RESIDUE_LEDGER_H

#include <stddef.h>

typedef enum {
    TEST_SECRET,
    TEST_TRANSIENT, /* secret too, but a key stream among these shows wherever zeros are sealed */
    TEST_PUBLIC,    /* outranks both */

    /* Where leftovers lie. */
    TEST_FREED,
    TEST_STACK,
    TEST_REGISTERS,
    TEST_IDLE_CACHE,
    TEST_COLUMNS,
} test_column;

/* Secret and public memory is read as words, and leftovers from every byte.
 * Calls neither malloc nor libcheck. */
void test_ledger_enter(test_column column, const void *memory, size_t size);

size_t test_ledger_size(test_column column);

/* How many marks of the column are secret. */
size_t test_ledger_secrets_in(test_column column);

#endif
