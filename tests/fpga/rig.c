#define OPENSSL_SUPPRESS_DEPRECATED

#include "tests/fpga/rig.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <openssl/rsa.h>

#include "fpga-offload/sim/faults.h"

/* These take the place of the libraries' own functions, for the module too. */
#define INTERPOSED __attribute__((visibility("default")))
#define NEXT(name) ((typeof(name) *)dlsym(RTLD_NEXT, #name))

pmns_sim_mailbox *rig_mailbox;
bool rig_counts_cpu_time;
long rig_libcrypto_delay, rig_poll_delay;
static atomic_long clock_offset = 24 * HOUR;
static int log_fd, registers;

void rig_move_clock(long seconds)
{
    clock_offset += seconds;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

INTERPOSED int clock_gettime(clockid_t clock, struct timespec *now)
{
    Dl_info caller;
    if (clock != CLOCK_MONOTONIC || dladdr(__builtin_return_address(0), &caller) == 0 ||
        strstr(caller.dli_fname, "/pmns.so") == NULL)
        return NEXT(clock_gettime)(clock, now);
    int result = NEXT(clock_gettime)(rig_counts_cpu_time ? CLOCK_PROCESS_CPUTIME_ID : clock, now);
    now->tv_sec += clock_offset;
    return result;
}

INTERPOSED int poll(struct pollfd *fds, nfds_t count, int milliseconds)
{
    rig_move_clock(rig_poll_delay);
    return NEXT(poll)(fds, count, milliseconds);
}

INTERPOSED int BN_mod_exp_mont_consttime(BIGNUM *r, const BIGNUM *a, const BIGNUM *p,
                                         const BIGNUM *m, BN_CTX *scratch, BN_MONT_CTX *cached)
{
    rig_move_clock(rig_libcrypto_delay);
    return NEXT(BN_mod_exp_mont_consttime)(r, a, p, m, scratch, cached);
}

/* The module asks for it each time that it hands RSA back. */
INTERPOSED int (*RSA_meth_get_mod_exp(const RSA_METHOD *method))(BIGNUM *, const BIGNUM *, RSA *,
                                                                 BN_CTX *)
{
    rig_move_clock(rig_libcrypto_delay);
    return NEXT(RSA_meth_get_mod_exp)(method);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

void rig_load(const char *kernel, const char *setup)
{
    log_fd = memfd_create("log", 0);
    ck_assert(log_fd >= 0 && dup2(log_fd, STDERR_FILENO) >= 0);
    pmns_context = test_new_context(setup);
    setenv("PMNS_KERNEL", kernel, 1);
    setenv("PMNS_FPGA", "/dev/xdma0", 1);
    test_load(setup);
}

void rig_inject(const char *fault)
{
    setenv(PMNS_SIM_FAULT_VARIABLE, fault != NULL ? fault : "", 1);
}

void rig_assert_log(size_t lines, const char *words)
{
    char log[2048] = "";
    ck_assert_int_ge(pread(log_fd, log, sizeof log - 1, 0), 0);
    const char *last = log;
    size_t found = 0;
    for (const char *at = log; *at != '\0'; at = strchr(at, '\n') + 1, found++)
        last = at;
    ck_assert_msg(found == lines, "the log is \"%s\"", log);
    ck_assert_msg(lines == 0 || (strstr(last, "pmns: fpga /dev/xdma0: ") == last &&
                                 strstr(last, words) != NULL && strstr(last, "using the CPU")),
                  "the log is \"%s\"", log);
}

test_pair rig_rsa_key(void)
{
    return test_plain_pair(1, 1024);
}

EVP_PKEY *rig_dh_key(OSSL_LIB_CTX *context, const char *group)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(context, "DHX", NULL);
    ck_assert(EVP_PKEY_keygen_init(generator) == 1 &&
              EVP_PKEY_CTX_set_group_name(generator, group) == 1 &&
              EVP_PKEY_keygen(generator, &key) == 1);
    EVP_PKEY_CTX_free(generator);
    return key;
}

static test_bytes derive(OSSL_LIB_CTX *context, EVP_PKEY *key, EVP_PKEY *peer)
{
    test_bytes secret = {.size = TEST_MAX_BYTES};
    EVP_PKEY_CTX *deriver = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    ck_assert(EVP_PKEY_derive_init(deriver) == 1 &&
              EVP_PKEY_derive_set_peer_ex(deriver, peer, 0) == 1 &&
              EVP_PKEY_derive(deriver, secret.data, &secret.size) == 1);
    EVP_PKEY_CTX_free(deriver);
    return secret;
}

void rig_compare_derivations(EVP_PKEY *ours, EVP_PKEY *peer, unsigned count)
{
    test_bytes expected = derive(stock_context, peer, ours);
    for (; count > 0; count--) {
        test_bytes actual = derive(pmns_context, ours, peer);
        ck_assert(test_same(&actual, &expected));
    }
}

void rig_use(bool dh, unsigned count)
{
    static test_pair rsa;
    static EVP_PKEY *ours, *peer;
    if (ours == NULL) {
        rsa = rig_rsa_key();
        ours = rig_dh_key(stock_context, "dh_1024_160");
        peer = rig_dh_key(stock_context, "dh_1024_160");
    }
    if (dh)
        rig_compare_derivations(ours, peer, count);
    else
        test_compare_signatures(rsa, count);
}

uint32_t rig_get(unsigned offset)
{
    uint32_t value;
    ck_assert_int_eq(pread(registers, &value, sizeof value, offset), sizeof value);
    return value;
}

void rig_set(unsigned offset, uint32_t value)
{
    ck_assert_int_eq(pwrite(registers, &value, sizeof value, offset), sizeof value);
}

unsigned rig_count_cores(uint32_t state)
{
    unsigned found = 0;
    for (unsigned core = rig_get(PMNS_FPGA_REG_CORES); core-- > 0;)
        found += rig_get(PMNS_FPGA_CORE_REGISTERS(core) + PMNS_FPGA_CORE_STATE) == state;
    return found;
}

void rig_await_cores(unsigned count, uint32_t state)
{
    while (rig_count_cores(state) < count)
        usleep(1000);
}

void rig_free_cores(void)
{
    unsigned cores = rig_get(PMNS_FPGA_REG_CORES);
    for (unsigned core = 0; core < cores; core++) {
        unsigned base = PMNS_FPGA_CORE_REGISTERS(core);
        rig_set(base + PMNS_FPGA_CORE_RELEASE, rig_get(base + PMNS_FPGA_CORE_OWNER));
    }
    rig_await_cores(cores, PMNS_FPGA_STATE_FREE);
}

Suite *pmns_test_suite(void)
{
    const char *folder = getenv(PMNS_SIM_FOLDER_VARIABLE);
    rig_mailbox = folder == NULL ? NULL : pmns_sim_mailbox_open(folder);
    if (rig_mailbox == NULL) {
        fputs("run this under scripts/fpga-sim\n", stderr);
        exit(EXIT_FAILURE);
    }
    registers = open("/dev/xdma0_user", O_RDWR);
    Suite *suite = suite_create("card");
    add_driver_tests(suite);
    add_choice_tests(suite);
    add_fault_tests(suite);
    add_sharing_tests(suite);
    return suite;
}
