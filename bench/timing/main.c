/* The fixed-against-random timing test; docs/threat-model.md has the method.
 * Usage: timing [-n SAMPLES] [CASE:SUBJECT...]   PMNS_ISA=avx2 chooses that back end. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

#include "bench/timing/cases.h"
#include "bench/timing/welch.h"

#define THRESHOLD 4.5
#define DEFAULT_SAMPLES 1000000
#define FEWEST_SAMPLES 1000
#define WARM_UP 200

static const timing_case *const cases[] = {
    &timing_rsa_input, &timing_rsa_sign,  &timing_rsa_key,     &timing_rsa_set_up,
    &timing_dh,        &timing_dh_keygen, &timing_ecdsa_key,   &timing_ecdh,
    &timing_ec_keygen, &timing_ec_scalar, &timing_ecdsa_nonce, &timing_planted,
};

/* The three curves have the three kinds of reduction and ladder. */
static const char *const usual[] = {
    "planted:prime256v1",     "rsa-input:1024",
    "rsa-sign:1024",          "rsa-key:1024",
    "rsa-set-up:1024",        "dh:dh_1024_160",
    "dh-keygen:ffdhe2048",    "ecdsa-key:prime256v1",
    "ecdsa-nonce:prime256v1", "ecdsa-nonce:brainpoolP256r1",
    "ecdh:prime256v1",        "ecdh:secp256k1",
    "ec-keygen:prime256v1",   "ec-scalar:secp384r1",
};

static uint64_t random_state;
static double nanoseconds_per_tick;

/* SplitMix64. */
uint64_t timing_random(void)
{
    uint64_t x = random_state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

void timing_draw(void *out, const void *fixed, size_t size, pmns_mask is_fixed)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)out)[i] =
            (uint8_t)pmns_ct_select(is_fixed, ((const uint8_t *)fixed)[i], timing_random());
}

void timing_draw_number(uint64_t *limbs, size_t bits, pmns_mask is_fixed)
{
    size_t last = (bits - 1) / 64;
    uint64_t top = (uint64_t)1 << (bits - 1) % 64;
    for (size_t i = 0; i <= last; i++)
        limbs[i] = pmns_ct_select(is_fixed, i == 0, timing_random());
    limbs[last] = (limbs[last] & (top - 1)) | top;
}

static uint64_t ticks(void)
{
    _mm_mfence();
    _mm_lfence();
    uint64_t now = __rdtsc();
    _mm_lfence();
    return now;
}

double timing_measure(bool (*run)(void))
{
    uint64_t start = ticks();
    bool done = run();
    uint64_t taken = ticks() - start;
    bench_require(done, "run the operation");
    return (double)taken * nanoseconds_per_tick;
}

static double wall_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static void calibrate(void)
{
    double start = wall_nanoseconds();
    uint64_t first = ticks();
    usleep(200000);
    nanoseconds_per_tick = (wall_nanoseconds() - start) / (double)(ticks() - first);
}

static pmns_isa chosen_isa(void)
{
    const char *ceiling = getenv("PMNS_ISA");
    if (ceiling == NULL)
        return pmns_cpu_isa();
    bench_require(strcmp(ceiling, "avx2") == 0 && pmns_cpu_isa() >= PMNS_ISA_AVX2,
                  "follow PMNS_ISA: only avx2 is offered, on a CPU that has it");
    return PMNS_ISA_AVX2;
}

static timing_sample take_sample(const timing_case *timed)
{
    pmns_mask is_fixed = pmns_ct_from_bit(timing_random() & 1);
    double usual_time = timed->prepare(is_fixed);
    return (timing_sample){timing_measure(timed->run) - usual_time, is_fixed & 1};
}

/* Whether the case came out as it should. */
static bool test(const timing_case *timed, const char *subject, size_t count)
{
    timing_sample *samples = calloc(count, sizeof *samples);
    bench_require(samples != NULL && getrandom(&random_state, sizeof random_state, 0) > 0, "start");
    if (timed->kernel != NULL) {
        setenv("PMNS_KERNEL", timed->kernel, 1);
        setenv("PMNS_SETUP", "eager", 1);
        bench_start();
    }
    timed->open(subject, chosen_isa());
    for (size_t i = 0; i < WARM_UP; i++)
        take_sample(timed);
    for (size_t i = 0; i < count; i++)
        samples[i] = take_sample(timed);
    bench_require(timed->kernel == NULL || (bench_served() >= count && bench_handed_back() == 0),
                  "keep the work on the kernel");

    timing_verdict verdict = timing_judge(samples, count);
    bool differs = fabs(verdict.t) >= THRESHOLD;
    printf("%-12s %-16s %10.0f %8.1f %10.2f %10.2f %6.0f  %s\n", timed->name, subject,
           verdict.median, fabs(verdict.t), verdict.difference, THRESHOLD * verdict.least_error,
           bench_seconds(), differs ? "LEAKS" : "no leak seen");
    free(samples);
    return differs == (timed == &timing_planted);
}

static const timing_case *case_of(const char *name)
{
    size_t length = strcspn(name, ":");
    for (size_t i = 0; name[length] == ':' && i < PMNS_COUNT(cases); i++)
        if (strlen(cases[i]->name) == length && strncmp(name, cases[i]->name, length) == 0)
            return cases[i];
    fprintf(stderr, "expected CASE:SUBJECT, not \"%s\"; the usual ones are:\n", name);
    for (size_t i = 0; i < PMNS_COUNT(usual); i++)
        fprintf(stderr, "  %s\n", usual[i]);
    exit(EXIT_FAILURE);
}

/* A process for each, since one process has one setting of `kernel`. */
static bool test_apart(const char *name, size_t count)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        exit(!test(case_of(name), strchr(name, ':') + 1, count));
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv)
{
    long count = DEFAULT_SAMPLES;
    for (int option; (option = getopt(argc, argv, "n:")) != -1;) {
        char *end = NULL;
        count = option == 'n' ? strtol(optarg, &end, 10) : 0;
        bench_require(count >= FEWEST_SAMPLES && *end == '\0', "run: -n takes 1000 or more");
    }
    const char *const *names = optind < argc ? (const char *const *)argv + optind : usual;
    size_t name_count = optind < argc ? (size_t)(argc - optind) : PMNS_COUNT(usual);
    for (size_t i = 0; i < name_count; i++)
        case_of(names[i]);

    calibrate();
    printf("%ld samples for each line, on %s; times in ns\n", count, pmns_isa_name(chosen_isa()));
    printf("%-12s %-16s %10s %8s %10s %10s %6s\n", "case", "subject", "median", "max |t|",
           "difference", "resolution", "CPU s");
    bool passed = true;
    for (size_t i = 0; i < name_count; i++)
        passed &= test_apart(names[i], (size_t)count);
    return !passed;
}
