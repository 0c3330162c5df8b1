/* The threaded kernel on ffdhe8192, and its pool.  Each test is a process of its own. */
#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "certs/montgomery_catalogue.h"
#include "kernels/threaded/pool.h"
#include "kernels/threaded/stopwatch.h"
#include "paramgen/montgomery_engines.h"
#include "tests/support/harness.h"
#include "tests/support/numbers.h"

#define BITS 8192
#define EXPONENT_BITS 48
#define CALLERS 4

static pmns_vault vault;
static const void *state;
static pmns_number base, exponent;
static mpz_t expected;

/* With one thread, which starts no helper. */
static void set_up(void)
{
    const pmns_montgomery_catalogue *catalogue = &pmns_toeplitz_catalogue;
    pmns_number prime = catalogue->rows[catalogue->count - 1].p;
    ck_assert_uint_eq(prime.bits, BITS);
    gmp_randstate_t random;
    mpz_t p, power;
    test_seed(random, 1);
    mpz_inits(expected, power, NULL);
    mpz_roinit_n(p, prime.limbs, PMNS_LIMBS(BITS));
    mpz_urandomm(expected, random, p);
    mpz_urandomb(power, random, EXPONENT_BITS);
    base = test_number(&vault, expected, BITS);
    exponent = test_number(&vault, power, EXPONENT_BITS);
    mpz_powm(expected, expected, power, p);
    mpz_clear(power);
    gmp_randclear(random);

    pmns_pool_set_threads(1);
    state = pmns_threaded_engine.open_certified(&vault, pmns_modulus_new(&vault, prime),
                                                pmns_cpu_isa());
    ck_assert_ptr_nonnull(state);
}

static void tear_down(void)
{
    mpz_clear(expected);
    pmns_vault_clear(&vault);
}

static bool power_is_right(void)
{
    pmns_limb result[PMNS_LIMBS(BITS)];
    return pmns_threaded_engine.power(state, &(pmns_power){result, base, exponent},
                                      PMNS_SECRET_EXPONENTS) &&
           test_limbs_equal(result, PMNS_COUNT(result), expected);
}

/* Those of this process, or only those that are not asleep. */
static int count_threads(bool only_awake)
{
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    ck_assert_ptr_nonnull(tasks);
    for (const struct dirent *task; (task = readdir(tasks)) != NULL;) {
        char path[sizeof task->d_name + 32], status = 0;
        snprintf(path, sizeof path, "/proc/self/task/%s/stat", task->d_name);
        FILE *stat = task->d_name[0] != '.' ? fopen(path, "r") : NULL;
        if (stat != NULL) {
            count += fscanf(stat, "%*[^)]) %c", &status) == 1 && !(only_awake && status == 'S');
            fclose(stat);
        }
    }
    closedir(tasks);
    return count;
}

static void sleep_a_millisecond(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

START_TEST(any_number_of_threads_gives_the_same_power)
{
    int before = count_threads(false);
    pmns_pool_set_threads(_i);
    ck_assert(power_is_right());
    int started = count_threads(false) - before;
    ck_assert(_i == 1 ? started == 0 : started > 0);
}

typedef struct {
    pthread_t caller;
    atomic_int runs[PMNS_POOL_MAX_THREADS], elsewhere;
} tally;

/* The caller's share is slow, so that helpers reach theirs even on one core. */
static void count_run(const void *context, size_t share)
{
    tally *counts = (tally *)context;
    counts->runs[share]++;
    counts->elsewhere += !pthread_equal(pthread_self(), counts->caller);
    if (share == 0)
        sleep_a_millisecond();
}

static bool helpers_take_shares(void)
{
    tally counts = {.caller = pthread_self()};
    bool once_each = true;
    for (int tries = 0, jobs = 0; counts.elsewhere == 0 && tries < 1000000; tries++) {
        jobs += pmns_pool_run(count_run, &counts, PMNS_POOL_MAX_THREADS);
        for (size_t share = 0; share < PMNS_POOL_MAX_THREADS; share++)
            once_each &= counts.runs[share] == jobs;
    }
    return once_each && counts.elsewhere > 0;
}

START_TEST(helpers_park_when_idle_and_come_back)
{
    ck_assert(helpers_take_shares());
    for (int waits = 0; count_threads(true) > 1; waits++) {
        ck_assert_int_lt(waits, 10000);
        sleep_a_millisecond();
    }
    ck_assert(helpers_take_shares());
}

static void *raise_repeatedly(void *right)
{
    *(bool *)right = true;
    for (int i = 0; i < 4; i++)
        *(bool *)right &= power_is_right();
    return NULL;
}

START_TEST(several_callers_share_the_pool)
{
    pthread_t callers[CALLERS];
    bool right[CALLERS];
    pmns_pool_set_threads(PMNS_POOL_MAX_THREADS);
    for (size_t i = 0; i < CALLERS; i++)
        ck_assert_int_eq(pthread_create(&callers[i], NULL, raise_repeatedly, &right[i]), 0);
    for (size_t i = 0; i < CALLERS; i++)
        ck_assert(pthread_join(callers[i], NULL) == 0 && right[i]);
}

/* Another thread owns the pool for most of the time, so the fork is likely to cut a job in two. */
START_TEST(a_child_of_fork_has_a_pool_of_its_own)
{
    pthread_t busy;
    bool right;
    pmns_pool_set_threads(2);
    ck_assert(power_is_right());
    ck_assert_int_eq(pthread_create(&busy, NULL, raise_repeatedly, &right), 0);
    sleep_a_millisecond();
    pid_t child = fork();
    if (child == 0)
        _exit(helpers_take_shares() && power_is_right() ? EXIT_SUCCESS : EXIT_FAILURE);

    int status;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS);
    ck_assert(pthread_join(busy, NULL) == 0 && right && power_is_right());
}

/* Moving the start back makes a lap as long as wanted. */
static bool shares_after(pmns_stopwatch *watch, uint64_t lap)
{
    watch->started = __rdtsc() - (lap << 40);
    pmns_stopwatch_lap(watch);
    return watch->sharing;
}

START_TEST(sharing_stops_for_a_while_when_it_is_slower)
{
    pmns_stopwatch watch = {};
    while (!shares_after(&watch, 10))
        continue;
    for (int lap = 0; lap < 100; lap++)
        ck_assert(shares_after(&watch, lap % 5 == 0 ? 20 : 7));
    int slow = 0, alone = 0;
    while (shares_after(&watch, 14))
        ck_assert_int_lt(++slow, 10);
    while (!shares_after(&watch, 10))
        ck_assert_int_lt(++alone, 1000);
    ck_assert_int_gt(alone, 100);
}

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("threaded");
    TCase *pool = pmns_test_case(suite, "pool");
    tcase_add_checked_fixture(pool, set_up, tear_down);
    tcase_add_loop_test(pool, any_number_of_threads_gives_the_same_power, 1,
                        PMNS_POOL_MAX_THREADS + 1);
    tcase_add_test(pool, helpers_park_when_idle_and_come_back);
    tcase_add_test(pool, sharing_stops_for_a_while_when_it_is_slower);
    tcase_add_test(pool, several_callers_share_the_pool);

    /* Apart, because ThreadSanitizer cannot follow new threads in such a child. */
    TCase *forking = pmns_test_case(suite, "fork");
    tcase_add_checked_fixture(forking, set_up, tear_down);
    tcase_add_test(forking, a_child_of_fork_has_a_pool_of_its_own);
    return suite;
}
