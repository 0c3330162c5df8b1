/* The simulated nodes keep the driver's contract, awkward parts included. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/fpga/rig.h"

#define ASSERT_FAILS(call, error)                                                                  \
    do {                                                                                           \
        ssize_t result = (call);                                                                   \
        int cause = errno;                                                                         \
        ck_assert_int_eq(result, -1);                                                              \
        ck_assert_int_eq(cause, error);                                                            \
    } while (0)

START_TEST(registers_move_four_bytes_whatever_the_count)
{
    int user = open("/dev/xdma0_user", O_RDWR), control = open("/dev/xdma0_control", O_RDONLY);
    uint32_t words[2] = {};
    ck_assert_int_eq(read(user, words, sizeof words), 4);
    ck_assert(words[0] == PMNS_FPGA_MAGIC && words[1] == 0);
    ck_assert_int_eq(read(user, words, 1), 4);
    ck_assert_uint_eq(words[0], PMNS_FPGA_VERSION);
    ASSERT_FAILS(pread(user, words, 4, 2), EPROTO);
    ASSERT_FAILS(lseek(user, 0, SEEK_SET), ESPIPE);
    ck_assert_int_eq(pread(control, words, 4, 0x1000), 4);
    ck_assert_uint_eq(words[0], 0x1FC10006);
    ASSERT_FAILS(open("/dev/xdma0_bypass", O_RDWR), ENOENT);
}
END_TEST

START_TEST(dma_goes_one_way_and_never_advances_the_offset)
{
    static uint8_t bytes[100000];
    int to_card = open("/dev/xdma0_h2c_0", O_RDWR), from_card = open("/dev/xdma0_c2h_0", O_RDWR);
    ck_assert(to_card >= 0 && from_card >= 0);
    ck_assert_int_eq(write(to_card, bytes, sizeof bytes), sizeof bytes);
    ck_assert_int_eq(lseek(to_card, 0, SEEK_CUR), 0);
    bytes[sizeof bytes - 1] = 1;
    ck_assert_int_eq(pread(from_card, bytes, sizeof bytes, 4000), sizeof bytes);
    ck_assert_uint_eq(bytes[sizeof bytes - 1], 0);
    ASSERT_FAILS(read(to_card, bytes, 64), EINVAL);
    ASSERT_FAILS(write(from_card, bytes, 64), EINVAL);
    void *read_only = mmap(NULL, 64, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void *writable = mmap(NULL, 64, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (madvise(writable, 64, MADV_POPULATE_WRITE) == 0)
        ASSERT_FAILS(write(to_card, read_only, 64), EFAULT);
}
END_TEST

static bool is_raised(int line, int milliseconds)
{
    return poll(&(struct pollfd){.fd = line, .events = POLLIN}, 1, milliseconds) == 1;
}

/* An empty job is refused, which raises the interrupt too. */
static void raise_line_zero(void)
{
    unsigned core = PMNS_FPGA_CORE_REGISTERS(0);
    rig_await_cores(rig_get(PMNS_FPGA_REG_CORES), PMNS_FPGA_STATE_FREE);
    rig_set(core + PMNS_FPGA_CORE_OWNER, 1);
    rig_set(core + PMNS_FPGA_CORE_KEY, 2);
    rig_set(core + PMNS_FPGA_CORE_START, 2);
    rig_await_cores(1, PMNS_FPGA_STATE_REFUSED);
    rig_set(core + PMNS_FPGA_CORE_RELEASE, 1);
    rig_await_cores(rig_get(PMNS_FPGA_REG_CORES), PMNS_FPGA_STATE_FREE);
}

START_TEST(interrupts_merge_and_stay_until_they_are_read)
{
    raise_line_zero();
    raise_line_zero();
    int line = open("/dev/xdma0_events_0", O_RDONLY);
    uint32_t flags[2] = {};
    ck_assert(is_raised(line, -1) && is_raised(line, 0));
    ASSERT_FAILS(read(line, flags, sizeof flags), EPROTO);
    ck_assert_int_eq(read(line, flags, 4), 4);
    ck_assert(flags[0] == 1 && !is_raised(line, 0));
}
END_TEST

START_TEST(a_stale_interrupt_ends_no_job_early)
{
    raise_line_zero();
    rig_load("fpga", "eager");
    test_compare_signatures(rig_rsa_key(), 1);
    ASSERT_ON_CARD(1);
    rig_assert_log(0, NULL);
}
END_TEST

void add_driver_tests(Suite *suite)
{
    TCase *tests = pmns_test_case(suite, "driver");
    tcase_add_test(tests, registers_move_four_bytes_whatever_the_count);
    tcase_add_test(tests, dma_goes_one_way_and_never_advances_the_offset);
    tcase_add_test(tests, interrupts_merge_and_stay_until_they_are_read);
    tcase_add_test(tests, a_stale_interrupt_ends_no_job_early);
}
