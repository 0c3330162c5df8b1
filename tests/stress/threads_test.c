/* Many threads on one cold key, and a fork in the middle of its set-up. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "provider/fork_gate.h"
#include "tests/stress/builtin.h"
#include "tests/stress/workload.h"

#define THREADS 32
#define USES_EACH 4
#define FORKING_STEP 2

typedef struct {
    test_workload_kind kind;
    const char *kernel, *setup;
    size_t entries; /* that must become warm */
} scenario;

/* Those with an entry come first.  The others share a named group, a moved curve or a race. */
static const scenario scenarios[] = {
    {TEST_RSA, "spectral", "gradual", 1},       {TEST_RSA, "spectral", "eager", 1},
    {TEST_DH_CUSTOM, "spectral", "gradual", 1}, {TEST_DH_CUSTOM, "spectral", "eager", 1},
    {TEST_ECDSA_VERIFY, "quad", "gradual", 1},  {TEST_ECDSA_VERIFY, "quad", "eager", 1},
    {TEST_RSA, "threaded", "eager", 1},         {TEST_DH_KEYGEN, "spectral", "gradual", 0},
    {TEST_ECDSA_SIGN, "quad", "gradual", 0},    {TEST_ECDH, "sequential", "gradual", 0},
    {TEST_EC_KEYGEN, "auto", "gradual", 0},     {TEST_ECDSA_SIGN, "auto", "eager", 0},
    {TEST_RSA, "auto", "gradual", 0},
};
#define SCENARIOS_WITH_SET_UP 7

static test_workload work;
static EVP_PKEY *shared_key;

static struct worker {
    pthread_t thread;
    atomic_int id;
} workers[THREADS];
static pthread_barrier_t starting_line;
static atomic_bool is_held, may_stop;
static atomic_uint wrong_results;

static void pause_briefly(void)
{
    usleep(1000);
}

static bool use_is_right(bool imports_afresh)
{
    EVP_PKEY *own = imports_afresh ? test_workload_key(&work, pmns_context) : NULL;
    test_bytes output = test_workload_use(&work, pmns_context, imports_afresh ? own : shared_key);
    EVP_PKEY_free(own);
    return test_workload_is_right(&work, &output);
}

static void *keep_using(void *argument)
{
    struct worker *self = argument;
    self->id = gettid();
    pthread_barrier_wait(&starting_line);
    for (int last_uses = 0; last_uses < USES_EACH; last_uses += may_stop) {
        while (is_held)
            pause_briefly();
        wrong_results += !use_is_right((self - workers) % 2);
    }
    return NULL;
}

static void start(const scenario *given)
{
    setenv("PMNS_THREADS", "2", 1);
    test_load_builtin(given->kernel, given->setup);
    test_workload_init(&work, given->kind, NULL);
    shared_key = test_workload_key(&work, pmns_context);
    pthread_barrier_init(&starting_line, NULL, THREADS);
    for (struct worker *each = workers; each < workers + THREADS; each++)
        ck_assert_int_eq(pthread_create(&each->thread, NULL, keep_using, each), 0);
}

static void finish(const scenario *given)
{
    while (test_entries_in(PMNS_SETUP_WARM) < given->entries) {
        ck_assert_uint_eq(test_entries_in(PMNS_SETUP_HANDED_BACK), 0);
        pause_briefly();
    }
    may_stop = true;
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_join(workers[i].thread, NULL), 0);
    ck_assert_uint_eq(wrong_results, 0);
    if (strcmp(given->kernel, "auto") != 0) {
        ck_assert_uint_ge(test_served_by(given->kernel), THREADS * (USES_EACH - 1UL));
        ck_assert_uint_eq(test_entries_in(PMNS_SETUP_WARM), given->entries);
    }
    if (given->entries > 0 && strcmp(given->setup, "eager") == 0)
        ck_assert_uint_eq(test_served_by("libcrypto"), 0);

    EVP_PKEY_free(shared_key);
    test_workload_clear(&work);
    test_unload();
    ck_assert_uint_eq(pmns_private_cache.entries + pmns_public_cache.entries, 0);
}

START_TEST(threads_share_one_cold_key)
{
    start(&scenarios[_i]);
    finish(&scenarios[_i]);
}
END_TEST

static bool is_asleep(int id)
{
    char text[256] = "";
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", id);
    int file = open(text, O_RDONLY);
    bool asleep = read(file, text, sizeof text - 1) > 0 && strstr(text, ") S ") != NULL;
    close(file);
    return asleep;
}

/* libcrypto has no fork handlers, so by itself a child hangs if a running thread held one of its
 * locks.  Once pmns has closed its gate, the fork so waits until every worker is between two uses
 * or stopped at that gate: whatever the child then lacks is pmns's doing. */
static void wait_for_quiet(void)
{
    for (int calm_rounds = 0; workers[0].id != 0 && calm_rounds < 3; calm_rounds++) {
        is_held = true;
        pause_briefly();
        for (size_t i = 0; i < THREADS; i++)
            calm_rounds = is_asleep(workers[i].id) ? calm_rounds : -1;
    }
}

static void resume(void)
{
    is_held = false;
}

/* Before pmns's constructors, so that this handler runs after theirs. */
__attribute__((constructor(101))) static void watch_forks(void)
{
    pthread_atfork(wait_for_quiet, resume, NULL);
}

static atomic_bool wants_fork, is_in_set_up, is_forking;

/* For a thread inside the gate.  Passers-by block the entrance too, but only for a moment. */
static void wait_until_gate_closes(void)
{
    static pthread_mutex_t unused = PTHREAD_MUTEX_INITIALIZER;
    for (int refusals = 0; refusals < 5; refusals++) {
        pause_briefly();
        bool entered = pmns_gated_trylock(&unused);
        if (entered)
            pmns_gated_unlock(&unused);
        refusals = entered || !is_forking ? -1 : refusals;
    }
}

/* Ends each step of set-up, with the key's entry claimed. */
bool __real_pmns_cache_recount(pmns_entry *entry);
bool __wrap_pmns_cache_recount(pmns_entry *entry)
{
    static atomic_uint steps;
    if (wants_fork && ++steps == FORKING_STEP) {
        is_in_set_up = true;
        wait_until_gate_closes();
    }
    return __real_pmns_cache_recount(entry);
}

static bool child_carries_on(const scenario *given)
{
    bool right = test_entries_in(PMNS_SETUP_COLD) + test_entries_in(PMNS_SETUP_HANDED_BACK) == 0;
    for (int use = 0; right && test_entries_in(PMNS_SETUP_WARM) == 0; use++)
        right = use_is_right(use % 2);
    unsigned long served = test_served_by(given->kernel);
    return right && use_is_right(false) && use_is_right(true) &&
           test_served_by(given->kernel) == served + 2;
}

START_TEST(a_process_forks_in_mid_set_up)
{
    wants_fork = true;
    start(&scenarios[_i]);
    while (!is_in_set_up)
        pause_briefly();
    is_forking = true;
    pid_t child = fork();
    if (child == 0)
        _exit(!child_carries_on(&scenarios[_i]));
    finish(&scenarios[_i]);
    ck_assert(test_child_succeeds(child));
}
END_TEST

static void *fork_once(void *succeeded)
{
    is_forking = true;
    pid_t child = fork();
    if (child == 0)
        _exit(EXIT_SUCCESS);
    *(bool *)succeeded = test_child_succeeds(child);
    return NULL;
}

/* libcrypto holds a lock of its own during a fetch, which a set-up may need before it can leave the
 * gate.  A fetch that waited for the fork would so close a circle. */
START_TEST(a_fetch_does_not_wait_for_a_fork)
{
    static pthread_mutex_t claim = PTHREAD_MUTEX_INITIALIZER;
    test_load_builtin("spectral", "eager");
    pmns_gated_lock(&claim);
    pthread_t forker;
    bool succeeded = false;
    ck_assert_int_eq(pthread_create(&forker, NULL, fork_once, &succeeded), 0);
    wait_until_gate_closes();
    EVP_SIGNATURE *fetched = EVP_SIGNATURE_fetch(pmns_context, "ECDSA", "provider=pmns");
    pmns_gated_unlock(&claim);
    ck_assert_int_eq(pthread_join(forker, NULL), 0);
    ck_assert(fetched != NULL && succeeded);
    EVP_SIGNATURE_free(fetched);
    test_unload();
}
END_TEST

Suite *pmns_test_suite(void)
{
    Suite *suite = suite_create("threads");
    tcase_add_loop_test(pmns_test_case(suite, "sharing"), threads_share_one_cold_key, 0,
                        PMNS_COUNT(scenarios));
    tcase_add_loop_test(pmns_test_case(suite, "forking"), a_process_forks_in_mid_set_up, 0,
                        SCENARIOS_WITH_SET_UP);
    tcase_add_test(pmns_test_case(suite, "fetching"), a_fetch_does_not_wait_for_a_fork);
    return suite;
}
