/* A bounded cache of per-key memory, found by the key's content.  Live keys pin their entries.  An
 * entry with no pin is idle: it stays encrypted under a secret that only its key can give again,
 * until that key returns or the entry, longest idle first, makes room for another. */
#ifndef PMNS_PROVIDER_CACHE_H
#define PMNS_PROVIDER_CACHE_H

#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "provider/cache/seal.h"

#define PMNS_CACHE_BUCKETS 1024

/* The two halves of a hash of everything in the key. */
typedef struct {
    uint64_t name[4];
    uint32_t secret[8];
} pmns_fingerprint;

typedef struct pmns_cache pmns_cache;

/* The first member of the user's own record.  Only the vault is encrypted, and only the vault is
 * the user's to touch. */
typedef struct pmns_entry {
    pmns_vault vault;
    pthread_mutex_t claim;

    pmns_cache *cache;
    uint64_t name[4];
    pmns_seal seal;
    size_t pins, counted_bytes;
    LIST_ENTRY(pmns_entry) in_bucket;
    TAILQ_ENTRY(pmns_entry) in_idle_queue;
} pmns_entry;

struct pmns_cache {
    size_t record_size, max_entries, max_bytes;
    bool is_public;               /* then idle entries are not encrypted */
    atomic_size_t entries, bytes; /* bytes: in the vaults */

    pthread_mutex_t lock;
    size_t pinned_bytes;
    int64_t last_nonce;
    LIST_HEAD(, pmns_entry) buckets[PMNS_CACHE_BUCKETS];
    TAILQ_HEAD(, pmns_entry) idle;
};

#define PMNS_CACHE_INITIALIZER(cache, record_type, entry_limit, byte_limit, ...)                   \
    {.record_size = sizeof(record_type),                                                           \
     .max_entries = (entry_limit),                                                                 \
     .max_bytes = (byte_limit),                                                                    \
     .lock = PTHREAD_MUTEX_INITIALIZER,                                                            \
     .idle = TAILQ_HEAD_INITIALIZER((cache).idle),                                                 \
     __VA_ARGS__}

/* The key's entry, decrypted, or else a zeroed one.  NULL if memory runs out or the cache is full
 * of pinned entries. */
pmns_entry *pmns_cache_pin(pmns_cache *cache, const pmns_fingerprint *fingerprint);
void pmns_cache_unpin(pmns_entry *entry);

/* One thread at a time may change a pinned entry.  False if another has it and `wait` is not set.
 */
bool pmns_cache_claim(pmns_entry *entry, bool wait);
void pmns_cache_unclaim(pmns_entry *entry);

/* For a claimed entry: whether pinned entries leave a quarter of the bytes free to grow into. */
bool pmns_cache_has_room(pmns_entry *entry);

/* For a claimed entry whose vault has changed size: counts it, and evicts to stay in bounds.  If
 * pinned entries alone are too large, clears this vault and returns false. */
bool pmns_cache_recount(pmns_entry *entry);

/* Wipes every idle entry.  The caller is inside the fork gate. */
void pmns_cache_flush(pmns_cache *cache);

#endif
