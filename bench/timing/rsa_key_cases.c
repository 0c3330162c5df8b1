/* RSA's operation and its set-up, for one key against many.  Where a key lies in memory changes its
 * time, so every key is set up in the same arena, and a sample starts from a snapshot of that. */
#include <stdlib.h>

#include "bench/timing/cases.h"
#include "paramgen/spectral_engine.h"
#include "tests/integer/rsa_key.h"

#define KEYS 128
#define MAX_BITS 8192
#define PILOT_RUNS 51
#define SAMPLES_PER_SLICE 2048

static struct {
    size_t used;
    pmns_vault vault;
    pmns_crt *crt;
    alignas(4096) char bytes[4 << 20];
} arena;
static bool is_in_arena;

void *__real_malloc(size_t size);
void __real_free(void *block);

/* The linker sends the kernels' calls here. */
void *__wrap_malloc(size_t size)
{
    if (!is_in_arena)
        return __real_malloc(size);
    void *block = arena.bytes + arena.used;
    arena.used += pmns_aligned_size(size);
    bench_require(arena.used <= sizeof arena.bytes, "fit a key into the arena");
    return block;
}

void __wrap_free(void *block)
{
    if ((uintptr_t)block - (uintptr_t)arena.bytes >= sizeof arena.bytes)
        __real_free(block);
}

/* The first key is the fixed one. */
static pmns_rsa_key keys[1 + KEYS];
static uint64_t *snapshots[1 + KEYS];
static size_t snapshot_bytes, slices;
static pmns_isa back_end;
static pmns_limb input[PMNS_LIMBS(MAX_BITS)];

static void open_in_arena(const pmns_rsa_key *key)
{
    arena.used = 0;
    arena.vault = (pmns_vault){};
    arena.crt = pmns_crt_open(&arena.vault, key, &pmns_spectral_engine, back_end);
    bench_require(arena.crt != NULL, "open a key of that size");
}

static size_t set_up(const pmns_rsa_key *key)
{
    is_in_arena = true;
    open_in_arena(key);
    size_t count = 1;
    while (pmns_crt_prepare(arena.crt) == PMNS_WORKING)
        count++;
    is_in_arena = false;
    return count;
}

/* Keys that climb to a higher degree take more slices, which is revealed by design.  They are left
 * out: a key with fewer slices than those before it starts the list again. */
static void open_keys(const char *subject, pmns_isa isa)
{
    static pmns_vault vault;
    size_t bits = strtoul(subject, NULL, 10);
    bench_require(bits >= 768 && bits <= MAX_BITS && bits % 2 == 0, "make a key of that size");
    back_end = isa;
    gmp_randstate_t random;
    test_seed(random, timing_random());
    slices = SIZE_MAX;
    for (size_t count = 0; count <= KEYS;) {
        test_rsa_key numbers;
        test_rsa_key_init(&numbers, random, (size_t[PMNS_MAX_MODULI]){bits / 2, bits / 2}, "10001");
        pmns_rsa_key key = test_rsa_key_export(&vault, &numbers);
        test_rsa_key_clear(&numbers);
        size_t taken = set_up(&key);
        if (taken > slices)
            continue;
        count = taken < slices ? 0 : count;
        slices = taken;
        snapshot_bytes = offsetof(typeof(arena), bytes) + arena.used;
        keys[count] = key;
        snapshots[count] = realloc(snapshots[count], snapshot_bytes);
        bench_require(snapshots[count] != NULL, "take a snapshot");
        memcpy(snapshots[count++], &arena, snapshot_bytes);
    }
    gmp_randclear(random);
}

/* Reads both snapshots, whichever it restores. */
static void restore(pmns_mask is_fixed)
{
    const uint64_t *fixed = snapshots[0], *other = snapshots[1 + timing_random() % KEYS];
    uint64_t *words = (uint64_t *)&arena;
    for (size_t i = 0; i < snapshot_bytes / sizeof *words; i++)
        words[i] = pmns_ct_select(is_fixed, fixed[i], other[i]);
}

static double prepare_operation(pmns_mask is_fixed)
{
    restore(is_fixed);
    timing_draw_number(input, keys[0].n.bits - 1, 0);
    return 0;
}

static bool operate(void)
{
    return pmns_crt_private(arena.crt, input, input) == PMNS_CRT_DONE;
}

static bool run_slice(void)
{
    is_in_arena = true;
    bool declined = pmns_crt_prepare(arena.crt) == PMNS_DECLINED;
    is_in_arena = false;
    return !declined;
}

/* Brings every snapshot to the start of the next slice, and returns that slice's usual time. */
static double advance(void)
{
    static size_t next;
    for (size_t i = 0; i <= KEYS; i++) {
        memcpy(&arena, snapshots[i], snapshot_bytes);
        is_in_arena = true;
        if (next % slices == 0)
            open_in_arena(&keys[i]);
        else
            run_slice();
        is_in_arena = false;
        memcpy(snapshots[i], &arena, snapshot_bytes);
    }
    next++;
    double times[PILOT_RUNS];
    for (size_t i = 0; i < PILOT_RUNS; i++) {
        restore(pmns_ct_from_bit(i & 1));
        times[i] = timing_measure(run_slice);
    }
    return bench_median(times, PILOT_RUNS);
}

static double prepare_slice(pmns_mask is_fixed)
{
    static size_t samples;
    static double usual_time;
    if (samples++ % SAMPLES_PER_SLICE == 0)
        usual_time = advance();
    restore(is_fixed);
    return usual_time;
}

const timing_case timing_rsa_key = {"rsa-key", NULL, open_keys, prepare_operation, operate};
const timing_case timing_rsa_set_up = {"rsa-set-up", NULL, open_keys, prepare_slice, run_slice};
