/* The heap's half of watch.h.  The linker sends pmns's calls here. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

#include "tests/residue/watch.h"

test_watch_mode test_watching;

void *__real_malloc(size_t size);
void __real_free(void *block);
void __real_pmns_vault_free(pmns_vault *vault, void *memory);
void __real_pmns_vault_clear(pmns_vault *vault);

/* Or a block would inherit the test's own copies of the key. */
void *__wrap_malloc(size_t size)
{
    void *block = __real_malloc(size);
    return block == NULL ? NULL : memset(block, 0, malloc_usable_size(block));
}

void __wrap_free(void *block)
{
    if (block != NULL && test_watching == TEST_WATCHED)
        test_ledger_enter(TEST_FREED, block, malloc_usable_size(block));
    __real_free(block);
}

static void *crypto_malloc(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    return __wrap_malloc(size);
}

static void crypto_free(void *block, const char *file, int line)
{
    (void)file, (void)line;
    __wrap_free(block);
}

static void *crypto_realloc(void *block, size_t size, const char *file, int line)
{
    void *moved = crypto_malloc(size, file, line);
    size_t old_size = malloc_usable_size(block);
    if (block != NULL && moved != NULL)
        memcpy(moved, block, size < old_size ? size : old_size);
    __wrap_free(block);
    return moved;
}

void test_watch_install(void)
{
    if (!CRYPTO_set_mem_functions(crypto_malloc, crypto_realloc, crypto_free))
        abort();
}

void test_note_secret(const void *memory, size_t size)
{
    if (test_watching != TEST_UNWATCHED)
        test_ledger_enter(test_watching == TEST_CONTROL ? TEST_PUBLIC : TEST_SECRET, memory, size);
}

static void enter_block(void *column, void *memory, size_t size)
{
    test_ledger_enter(*(test_column *)column, memory, size);
}

void test_note_vault_as(test_column column, pmns_vault *vault)
{
    pmns_vault_visit(vault, enter_block, &column);
}

void test_note_vault(pmns_vault *vault)
{
    if (test_watching != TEST_UNWATCHED)
        test_note_vault_as(test_watching == TEST_CONTROL ? TEST_PUBLIC : TEST_SECRET, vault);
}

void __wrap_pmns_vault_free(pmns_vault *vault, void *memory)
{
    test_note_vault(vault);
    __real_pmns_vault_free(vault, memory);
}

void __wrap_pmns_vault_clear(pmns_vault *vault)
{
    test_note_vault(vault);
    __real_pmns_vault_clear(vault);
}
