/* Fills the ledger while pmns works.  Secret are the numbers that its methods take and give, and
 * all that its vaults ever hold or that it means to wipe.  Left behind are the stack and vector
 * registers as each method or step of set-up returns, and every block that pmns or libcrypto frees.
 */
#ifndef PMNS_RESIDUE_WATCH_H
#define PMNS_RESIDUE_WATCH_H

#include "kernels/base/vault.h"
#include "tests/residue/ledger.h"

typedef enum {
    TEST_UNWATCHED,
    TEST_CONTROL, /* another key's run: what it has in common with the real one is public */
    TEST_WATCHED,
} test_watch_mode;

extern test_watch_mode test_watching;

/* Turns pmns_wipe_traces() off. */
extern bool test_skips_wiping;

/* Before libcrypto's first allocation. */
void test_watch_install(void);

void test_note_secret(const void *memory, size_t size);
void test_note_vault(pmns_vault *vault);

/* Enters a vault's blocks as they are. */
void test_note_vault_as(test_column column, pmns_vault *vault);

#endif
