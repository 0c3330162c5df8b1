/* What the tests under scripts/fpga-sim share: the provider on the simulated card, its log, and a
 * clock that they can move.  Each test has a process of its own, and all share one card. */
#ifndef PMNS_TESTS_FPGA_RIG_H
#define PMNS_TESTS_FPGA_RIG_H

#include "fpga-offload/sim/mailbox.h"
#include "tests/provider/evp_rsa.h"

#define HOUR 3600

/* The simulator's counts are there. */
extern pmns_sim_mailbox *rig_mailbox;

/* Makes both contexts, with the card on, and from then on keeps standard error. */
void rig_load(const char *kernel, const char *setup);

/* NULL ends the fault. */
void rig_inject(const char *fault);

/* Standard error has had that many lines, and if any, the last has these words. */
void rig_assert_log(size_t lines, const char *words);

#define ASSERT_ON_CARD(count) ck_assert_uint_eq(test_served_by("fpga"), count)

/* Moves the monotonic clock, as the module sees it. */
void rig_move_clock(long seconds);

/* Set before the load: that clock then leaves out the time for which a busy machine keeps the
 * test waiting. */
extern bool rig_counts_cpu_time;

/* Seconds by which each of libcrypto's exponentiations, and each poll, moves the clock. */
extern long rig_libcrypto_delay, rig_poll_delay;

/* A seeded RSA-1024 key, and a fresh key in a named group. */
test_pair rig_rsa_key(void);
EVP_PKEY *rig_dh_key(OSSL_LIB_CTX *context, const char *group);

/* Derives with pmns, and asserts that stock gets the same secret from the other side. */
void rig_compare_derivations(EVP_PKEY *ours, EVP_PKEY *peer, unsigned count);

/* Such derivations in a 1024-bit group, or signatures with that RSA key which must be stock's. */
void rig_use(bool dh, unsigned count);

/* The card's registers, by a descriptor of the test's own. */
uint32_t rig_get(unsigned offset);
void rig_set(unsigned offset, uint32_t value);

/* Counts the cores in a state, or waits for that many. */
unsigned rig_count_cores(uint32_t state);
void rig_await_cores(unsigned count, uint32_t state);

/* Takes every core from its owner. */
void rig_free_cores(void);

void add_driver_tests(Suite *suite);
void add_choice_tests(Suite *suite);
void add_fault_tests(Suite *suite);
void add_sharing_tests(Suite *suite);

#endif
