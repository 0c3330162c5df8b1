/* A vault owns every block of memory that holds one key's secrets, so that they can be counted,
 * encrypted in place and wiped together, whatever state their users are in.  Not thread-safe. */
#ifndef PMNS_BASE_VAULT_H
#define PMNS_BASE_VAULT_H

#include <stddef.h>

#define PMNS_VAULT_ALIGNMENT 64

static inline size_t pmns_aligned_size(size_t bytes)
{
    return (bytes + PMNS_VAULT_ALIGNMENT - 1) & ~(size_t)(PMNS_VAULT_ALIGNMENT - 1);
}

/* All zeros is an empty vault.  A vault must not move while it holds blocks. */
typedef struct {
    struct pmns_vault_block *blocks;
    size_t bytes; /* held now, with the bookkeeping */
} pmns_vault;

/* A zeroed, aligned block, or NULL. */
void *pmns_vault_alloc(pmns_vault *vault, size_t size);

/* The same with arbitrary contents, for scratch that is written before it is read. */
void *pmns_vault_alloc_scratch(pmns_vault *vault, size_t size);

/* Wipes and frees one block; NULL is ignored. */
void pmns_vault_free(pmns_vault *vault, void *memory);

/* Wipes and frees every block. */
void pmns_vault_clear(pmns_vault *vault);

/* Visits each block, in the same order for as long as none is added or freed. */
void pmns_vault_visit(pmns_vault *vault, void (*visit)(void *context, void *memory, size_t size),
                      void *context);

/* Overwrites the stack below the caller, and the vector registers: functions that have returned
 * leave secrets in both. */
void pmns_wipe_traces(void);

/* Has that go twice as deep from now on, for a kernel with large frames. */
void pmns_deepen_wipes(void);

#endif
