#include "kernels/base/vault.h"

#include <alloca.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "kernels/base/cpu.h"
#include "kernels/base/ct.h"

/* AddressSanitizer must be told that the padding behind a block is not part of it. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#endif

/* The deepest that kernels and set-up go below a caller of pmns_wipe_traces(). */
#define STACK_DEPTH 8192

/* Sits just below the memory handed out. */
struct pmns_vault_block {
    struct pmns_vault_block *next;
    void *allocation;
    size_t size;
};

#define OVERHEAD (sizeof(struct pmns_vault_block) + PMNS_VAULT_ALIGNMENT)

void *pmns_vault_alloc_scratch(pmns_vault *vault, size_t size)
{
    /* Aligned by hand: glibc's aligned_alloc fragments the heap when called once per operation. */
    char *allocation = size <= SIZE_MAX - OVERHEAD ? malloc(size + OVERHEAD) : NULL;
    if (allocation == NULL)
        return NULL;
    char *memory = allocation + OVERHEAD;
    memory -= (uintptr_t)memory % PMNS_VAULT_ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(memory + size, (size_t)(allocation + OVERHEAD - memory));

    struct pmns_vault_block *block = (struct pmns_vault_block *)memory - 1;
    *block = (struct pmns_vault_block){vault->blocks, allocation, size};
    vault->blocks = block;
    vault->bytes += size + OVERHEAD;
    return memory;
}

void *pmns_vault_alloc(pmns_vault *vault, size_t size)
{
    void *memory = pmns_vault_alloc_scratch(vault, size);
    return memory == NULL ? NULL : memset(memory, 0, size);
}

static void release(pmns_vault *vault, struct pmns_vault_block **link)
{
    struct pmns_vault_block *block = *link;
    *link = block->next;
    vault->bytes -= block->size + OVERHEAD;
    pmns_wipe(block + 1, block->size);
    free(block->allocation);
}

void pmns_vault_free(pmns_vault *vault, void *memory)
{
    for (struct pmns_vault_block **link = &vault->blocks; *link != NULL; link = &(*link)->next) {
        if (*link + 1 == memory) {
            release(vault, link);
            return;
        }
    }
}

void pmns_vault_clear(pmns_vault *vault)
{
    while (vault->blocks != NULL)
        release(vault, &vault->blocks);
}

void pmns_vault_visit(pmns_vault *vault, void (*visit)(void *context, void *memory, size_t size),
                      void *context)
{
    for (struct pmns_vault_block *block = vault->blocks; block != NULL; block = block->next)
        visit(context, block + 1, block->size);
}

static atomic_size_t wipe_depth = STACK_DEPTH;

void pmns_deepen_wipes(void)
{
    wipe_depth = 2 * (size_t)STACK_DEPTH;
}

PMNS_NOINLINE void pmns_wipe_traces(void)
{
    size_t depth = wipe_depth;
    pmns_wipe(alloca(depth), depth);

    /* No clobber list: the ABI lets any call destroy every vector and mask register. */
    pmns_isa isa = pmns_cpu_isa();
    if (isa >= PMNS_ISA_AVX512)
        __asm__ volatile(".irp r,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                         "vpxord %xmm\\r, %xmm\\r, %xmm\\r\n.endr\n"
                         ".irp r,0,1,2,3,4,5,6,7\nkxorw %k\\r, %k\\r, %k\\r\n.endr");
    if (isa >= PMNS_ISA_AVX2) /* NOLINT(bugprone-branch-clone): it cannot read assembly */
        __asm__ volatile("vzeroall");
    else
        __asm__ volatile(".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
                         "pxor %xmm\\r, %xmm\\r\n.endr");
}
