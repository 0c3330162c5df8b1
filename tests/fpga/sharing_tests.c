/* More threads and processes than the card has cores, and what servers do to themselves. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/fpga/rig.h"

#define WORKERS 5
#define USES 2
#define NOBODY 65534

/* Each has its own key, so that a job that strayed to another's core would be wrong. */
static void *work(void *index)
{
    test_pair key = test_plain_pair(10 + *(const int *)index, 768);
    test_compare_signatures(key, USES);
    test_pair_free(key);
    return NULL;
}

static const int indexes[WORKERS] = {0, 1, 2, 3, 4};

static pid_t start_process(int index)
{
    pid_t child = fork();
    if (child == 0) {
        work((void *)&indexes[index]);
        _exit(test_served_by("fpga") != USES);
    }
    return child;
}

START_TEST(threads_share_the_card)
{
    pthread_t threads[WORKERS];
    rig_load("fpga", "eager");
    for (int i = 0; i < WORKERS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, (void *)&indexes[i]), 0);
    for (int i = 0; i < WORKERS; i++)
        pthread_join(threads[i], NULL);
    ASSERT_ON_CARD(WORKERS * USES);
    rig_assert_log(0, NULL);
}
END_TEST

START_TEST(forked_processes_share_the_card)
{
    pid_t children[WORKERS];
    rig_load("fpga", "eager");
    for (int i = 0; i < WORKERS; i++)
        children[i] = start_process(i);
    for (int i = 0; i < WORKERS; i++)
        ck_assert(test_child_succeeds(children[i]));
    rig_assert_log(0, NULL);
}
END_TEST

static atomic_bool is_finished;

static void *use_until_finished(void *unused)
{
    while (!is_finished)
        rig_use(false, 1);
    return unused;
}

START_TEST(a_fork_in_another_threads_job_disturbs_neither)
{
    pthread_t thread;
    rig_load("fpga", "eager");
    ck_assert_int_eq(pthread_create(&thread, NULL, use_until_finished, NULL), 0);
    rig_await_cores(1, PMNS_FPGA_STATE_RUNNING);
    pid_t child = start_process(0);
    is_finished = true;
    ck_assert(test_child_succeeds(child));
    pthread_join(thread, NULL);
    ck_assert_uint_gt(test_served_by("fpga"), 0);
    ASSERT_SERVED(0, 0);
    rig_assert_log(0, NULL);
}
END_TEST

/* Sends the signal to processes that hold every core, in the middle of their jobs. */
static void strike_owners(pid_t owners[PMNS_FPGA_MAX_CORES], unsigned cores, int signal)
{
    for (unsigned i = 0; i < cores; i++) {
        owners[i] = fork();
        if (owners[i] == 0)
            for (;;)
                rig_use(false, 1);
    }
    for (bool all_held = false; !all_held;) {
        for (unsigned i = 0; i < cores; i++)
            kill(owners[i], SIGCONT);
        rig_await_cores(cores, PMNS_FPGA_STATE_RUNNING);
        for (unsigned i = 0; i < cores; i++)
            ck_assert(kill(owners[i], SIGSTOP) == 0 && waitpid(owners[i], NULL, WUNTRACED) > 0);
        all_held = rig_count_cores(PMNS_FPGA_STATE_RUNNING) == cores;
    }
    for (unsigned i = 0; i < cores; i++)
        kill(owners[i], signal);
}

START_TEST(the_cores_of_killed_or_stopped_processes_come_back)
{
    pid_t owners[PMNS_FPGA_MAX_CORES];
    unsigned cores = rig_get(PMNS_FPGA_REG_CORES);
    rig_load("fpga", "eager");
    strike_owners(owners, cores, _i == 0 ? SIGKILL : SIGSTOP);
    rig_use(false, 1);
    ASSERT_ON_CARD(1);
    rig_assert_log(0, NULL);
    rig_await_cores(cores, PMNS_FPGA_STATE_FREE);
    for (unsigned i = 0; i < cores; i++)
        kill(owners[i], SIGKILL);
}
END_TEST

static void *take_cores_back(void *unused)
{
    while (!is_finished)
        if (rig_count_cores(PMNS_FPGA_STATE_RUNNING) > 0)
            rig_free_cores();
    return unused;
}

START_TEST(a_job_that_loses_its_core_goes_to_the_cpu)
{
    pthread_t thread;
    rig_load("fpga", "eager");
    ck_assert_int_eq(pthread_create(&thread, NULL, take_cores_back, NULL), 0);
    while (test_served_by("spectral") + test_served_by("libcrypto") == 0)
        rig_use(false, 1);
    is_finished = true;
    pthread_join(thread, NULL);
    rig_assert_log(1, "");
}
END_TEST

static volatile sig_atomic_t alarms;

static void count_alarm(int signal)
{
    (void)signal;
    alarms++;
}

START_TEST(a_stream_of_signals_aborts_no_transfer)
{
    rig_load("fpga", "eager");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = count_alarm}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    rig_use(false, 2);
    rig_use(true, 2);
    setitimer(ITIMER_REAL, &(struct itimerval){}, NULL);
    ck_assert_int_gt(alarms, 10);
    ASSERT_ON_CARD(4);
    rig_assert_log(0, NULL);
}
END_TEST

/* Whoever is not root has no privileges to drop, and can only hide the nodes. */
START_TEST(the_card_outlasts_chroot_and_dropped_privileges)
{
    char jail[] = "/tmp/pmns-jail-XXXXXX";
    rig_load("fpga", "eager");
    if (geteuid() == 0 && mkdtemp(jail) != NULL && chdir(jail) == 0 && rmdir(jail) == 0 &&
        chroot(".") == 0)
        ck_assert(setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    else
        rig_inject("missing");
    ck_assert(test_child_succeeds(start_process(0)));
    rig_use(true, 1);
    ASSERT_ON_CARD(1);
    rig_assert_log(0, NULL);
}
END_TEST

static bool is_a_node(int fd)
{
    struct stat file;
    for (size_t i = 0; i < PMNS_SIM_NODES && fstat(fd, &file) == 0; i++)
        if (file.st_dev == rig_mailbox->device && file.st_ino == rig_mailbox->inodes[i])
            return true;
    return false;
}

static int count_nodes(void)
{
    int count = 0;
    for (int fd = 0; fd < 256; fd++)
        count += is_a_node(fd);
    return count;
}

START_TEST(a_file_that_takes_a_nodes_descriptor_gets_no_key)
{
    rig_load("fpga", "eager");
    int bystander = memfd_create("bystander", 0), nodes = count_nodes();
    for (int fd = 0; fd < 256; fd++)
        if (is_a_node(fd))
            dup2(bystander, fd);
    rig_use(false, 1);
    ASSERT_ON_CARD(1);
    ck_assert_int_eq(lseek(bystander, 0, SEEK_END), 0);
    ck_assert_int_eq(count_nodes(), nodes - 1); /* all but the rig's own */
    rig_assert_log(0, NULL);
}
END_TEST

START_TEST(unloading_closes_the_nodes_and_a_new_load_finds_them)
{
    int before = count_nodes();
    for (int i = 0; i < 2; i++) {
        rig_load("fpga", "eager");
        ck_assert_int_gt(count_nodes(), before);
        work((void *)&indexes[i]);
        ASSERT_ON_CARD(USES);
        test_unload();
        ck_assert_int_eq(count_nodes(), before);
    }
}
END_TEST

void add_sharing_tests(Suite *suite)
{
    TCase *tests = pmns_test_case(suite, "sharing");
    tcase_add_test(tests, threads_share_the_card);
    tcase_add_test(tests, forked_processes_share_the_card);
    tcase_add_test(tests, a_fork_in_another_threads_job_disturbs_neither);
    tcase_add_loop_test(tests, the_cores_of_killed_or_stopped_processes_come_back, 0, 2);
    tcase_add_test(tests, a_job_that_loses_its_core_goes_to_the_cpu);
    tcase_add_test(tests, a_stream_of_signals_aborts_no_transfer);
    tcase_add_test(tests, the_card_outlasts_chroot_and_dropped_privileges);
    tcase_add_test(tests, a_file_that_takes_a_nodes_descriptor_gets_no_key);
    tcase_add_test(tests, unloading_closes_the_nodes_and_a_new_load_finds_them);
}
