/* Each fault gives one line in the log and the right answer from the CPU, and later operations do
 * not touch the card until it has rested. */
#include "kernels/base/cpu.h"
#include "tests/fpga/rig.h"

static const struct {
    const char *name, *words;
} faults[] =
    {
        {"wrong-bitstream", "wrong bitstream"},
        {"all-ones", "reads as all ones"},
        {"all-ones-job", "reads as all ones"},
        {"all-ones-receive", "reads as all ones"},
        {"hang", "timed out: core"},
        {"stopped-clock", "its clock has stopped"},
        {"timeout-send", "DMA to the card timed out (errno 110)"},
        {"timeout-receive", "DMA from the card timed out (errno 110)"},
        {"timeout-512-send", "DMA to the card timed out (errno 512)"},
        {"timeout-512-receive", "DMA from the card timed out (errno 512)"},
        {"signal-send", "DMA to the card was interrupted by a signal"},
        {"signal-receive", "DMA from the card was interrupted by a signal"},
        {"short-send", "DMA to the card was cut short"},
        {"short-receive", "DMA from the card was cut short"},
        {"flip-kind", "refused a job"},
        {"flip-exponent", "result failed its check"},
        {"flip-modulus", "result failed its check"},
        {"flip-result", "result failed its check"},
        {"zero-result", "result failed its check"},
},
  faults_at_load[] = {
      {"missing", "cannot open /dev/xdma0_user: No such file or directory"},
      {"wrong-bitstream", "wrong bitstream: its magic number is 0x10ee7024"},
      {"all-ones", "the PCIe link is down"},
};

/* With the clock put back, no rest can end however slow the machine is. */
static void assert_resting(bool dh)
{
    unsigned strikes = rig_mailbox->strikes, transfers = rig_mailbox->transfers;
    rig_move_clock(-HOUR);
    rig_use(dh, 5);
    rig_move_clock(HOUR);
    ck_assert_uint_eq(rig_mailbox->strikes, strikes);
    ck_assert_uint_eq(rig_mailbox->transfers, transfers);
}

static void assert_recovers(bool dh)
{
    unsigned long on_card = test_served_by("fpga");
    rig_inject(NULL);
    rig_move_clock(HOUR);
    rig_use(dh, 1);
    ASSERT_ON_CARD(on_card + 1);
}

START_TEST(a_fault_in_an_operation)
{
    bool dh = _i % 2;
    rig_load("fpga", "eager");
    unsigned strikes = rig_mailbox->strikes;
    rig_inject(faults[_i / 2].name);
    rig_use(dh, 1);
    ck_assert_uint_gt(rig_mailbox->strikes, strikes);
    assert_resting(dh);
    rig_assert_log(1, faults[_i / 2].words);
    ASSERT_ON_CARD(0);
    if (dh && pmns_cpu_isa() > PMNS_ISA_PORTABLE)
        ASSERT_SERVED(6, 0);
    ck_assert_uint_eq(test_served_by("spectral") + test_served_by("libcrypto"), 6);

    assert_recovers(dh);
    rig_assert_log(1, faults[_i / 2].words);
}
END_TEST

START_TEST(a_fault_at_the_load)
{
    rig_inject(faults_at_load[_i].name);
    rig_load("fpga", "eager");
    assert_resting(false);
    assert_resting(true);
    ASSERT_ON_CARD(0);
    assert_recovers(false);
    rig_assert_log(1, faults_at_load[_i].words);
}
END_TEST

START_TEST(a_lasting_fault_is_logged_once_and_tried_ever_less_often)
{
    rig_counts_cpu_time = true;
    rig_load("fpga", "eager");
    unsigned strikes = rig_mailbox->strikes;
    rig_inject("timeout-send");
    for (int second = 0; second < 1000; second++) {
        rig_use(true, 1);
        rig_move_clock(1);
    }
    ck_assert_uint_ge(rig_mailbox->strikes - strikes, 2);
    ck_assert_uint_le(rig_mailbox->strikes - strikes, 11);
    rig_assert_log(1, "timed out");

    assert_recovers(true);
    rig_inject("short-send");
    rig_use(true, 1);
    rig_assert_log(2, "cut short");
}
END_TEST

START_TEST(a_slow_failure_earns_a_long_rest)
{
    rig_load("fpga", "eager");
    rig_inject("timeout-receive");
    rig_poll_delay = 100;
    rig_use(true, 1);
    unsigned transfers = rig_mailbox->transfers;
    rig_move_clock(HOUR / 2);
    rig_use(true, 1);
    ck_assert_uint_eq(rig_mailbox->transfers, transfers);
}
END_TEST

/* libcrypto signs right with such a key, by falling back on d. */
START_TEST(a_key_with_a_wrong_exponent_leaves_the_card_to_others)
{
    test_rsa_key key;
    test_plain_key(&key, 2, 512);
    mpz_combit(key.exponents[0], 1);
    rig_load("fpga", "eager");
    test_pair spoilt = test_pair_import(&key);
    unsigned transfers = rig_mailbox->transfers;
    for (int i = 0; i < 5; i++) {
        test_compare_signatures(spoilt, 1);
        rig_move_clock(HOUR);
    }
    ck_assert_uint_eq(rig_mailbox->transfers - transfers, 3 * 2);
    rig_assert_log(1, "the key's exponents are wrong");
    assert_recovers(false);
    test_rsa_key_clear(&key);
}
END_TEST

void add_fault_tests(Suite *suite)
{
    TCase *tests = pmns_test_case(suite, "faults");
    tcase_add_loop_test(tests, a_fault_in_an_operation, 0, 2 * PMNS_COUNT(faults));
    tcase_add_loop_test(tests, a_fault_at_the_load, 0, PMNS_COUNT(faults_at_load));
    tcase_add_test(tests, a_lasting_fault_is_logged_once_and_tried_ever_less_often);
    tcase_add_test(tests, a_slow_failure_earns_a_long_rest);
    tcase_add_test(tests, a_key_with_a_wrong_exponent_leaves_the_card_to_others);
}
