/* Every lock in the provider is taken inside this gate, and fork() waits until the gate is empty.
 * A child therefore inherits no held lock and no half-finished slice of set-up. */
#ifndef PMNS_PROVIDER_FORK_GATE_H
#define PMNS_PROVIDER_FORK_GATE_H

#include <pthread.h>

/* Enters the gate and locks.  The calls do not nest: a second lock is a plain pthread one. */
void pmns_gated_lock(pthread_mutex_t *lock);
bool pmns_gated_trylock(pthread_mutex_t *lock);
void pmns_gated_unlock(pthread_mutex_t *lock);

#endif
