/* A list of what is opened at its first use, and then kept for the life of the process. */
#ifndef PMNS_PROVIDER_ONCE_H
#define PMNS_PROVIDER_ONCE_H

#include <pthread.h>

#include "provider/selection.h"

/* It only grows, at its head.  The lock is for its writers, and for the entries' vaults. */
typedef struct {
    struct pmns_once_entry *_Atomic entries;
    pthread_mutex_t lock;
} pmns_once_list;

/* Makes something in a vault that will not move.  After NULL the next use tries again. */
typedef void *pmns_opener(pmns_vault *vault, const void *subject, pmns_choice choice);

/* What `open` made of the subject with this public name, for the choice's engine and back end. NULL
 * if it fails or memory runs out.  Locks only until it has succeeded. */
void *pmns_open_once(pmns_once_list *list, pmns_number name, pmns_choice choice, pmns_opener *open,
                     const void *subject);

#endif
