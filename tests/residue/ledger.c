#include "tests/residue/ledger.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A mark has this many bytes other than 0x00 and 0xff, within so many words. */
#define BUSY_BYTES 6
#define MAX_WORDS 4

#define CAPACITY ((size_t)1 << 22)

/* A hash table, in which zero is an empty slot. */
static struct entry {
    uint64_t mark, columns;
} entries[CAPACITY];
static size_t used[CAPACITY], used_count;

static bool is_address(uint64_t word)
{
    return word >> 46 == 1;
}

static int busy_bytes(uint64_t word)
{
    int busy = 0;
    for (int byte = 0; byte < 8; byte++)
        busy += (uint8_t)((word >> 8 * byte) + 1) > 1;
    return busy;
}

/* Zero if no mark starts here.  A word that is a mark by itself ends no longer one: were it public,
 * like the stack's canary, one byte before it would make a secret that matches once in 256. */
static uint64_t mark_at(const char *at, size_t size)
{
    uint64_t mark = 0;
    int busy = 0;
    for (size_t i = 0; i < MAX_WORDS && 8 * (i + 1) <= size; i++) {
        uint64_t word;
        memcpy(&word, at + 8 * i, sizeof word);
        if (word == 0 || is_address(word) || (i > 0 && busy_bytes(word) >= BUSY_BYTES))
            return 0;
        busy += busy_bytes(word);
        mark = (mark ^ mark >> 29 ^ word) * 0x9e3779b97f4a7c15;
        if (busy >= BUSY_BYTES)
            return mark;
    }
    return 0;
}

static void enter_mark(test_column column, uint64_t mark)
{
    if (mark == 0)
        return;
    size_t slot = (mark >> 32) % CAPACITY;
    while (entries[slot].mark != 0 && entries[slot].mark != mark)
        slot = (slot + 1) % CAPACITY;
    if (entries[slot].mark == 0)
        used[used_count++] = slot;
    if (used_count == CAPACITY)
        abort();
    entries[slot].mark = mark;
    entries[slot].columns |= 1U << column;
}

void test_ledger_enter(test_column column, const void *memory, size_t size)
{
    for (size_t at = 0; at < size; at += column >= TEST_FREED ? 1 : 8)
        enter_mark(column, mark_at((const char *)memory + at, size - at));
}

static size_t count_with(uint64_t wanted, uint64_t unwanted)
{
    size_t count = 0;
    for (size_t i = 0; i < used_count; i++)
        count += (entries[used[i]].columns & (wanted | unwanted)) == wanted;
    return count;
}

size_t test_ledger_size(test_column column)
{
    return count_with(1U << column, 0);
}

size_t test_ledger_secrets_in(test_column column)
{
    uint64_t here = 1U << column, secret = 1U << TEST_SECRET, public = 1U << TEST_PUBLIC;
    return count_with(here | secret, public) +
           (column == TEST_IDLE_CACHE ? 0
                                      : count_with(here | 1U << TEST_TRANSIENT, secret | public));
}
