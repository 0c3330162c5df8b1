#include "provider/cache/setup.h"

#include <sys/param.h>

#include "provider/cache/debt.h"

/* A whole set-up costs about this many libcrypto operations.  Booking them at its start keeps
 * thousands of keys from all starting, and none finishing, under one cap. */
#define EXPECTED_COST 32

/* Of the time that libcrypto spends on cached keys, one part in this many is written off the debt.
 * Set-up that never pays can so slow a process by 3%, but cannot block later keys for ever. */
#define WRITE_OFF_DIVISOR 32

/* A lap leaves out the reading of operands, so a near tie goes to libcrypto. */
#define WINNING_MARGIN_DIVISOR 16

pmns_cache pmns_private_cache =
    PMNS_CACHE_INITIALIZER(pmns_private_cache, pmns_setup, 4096, (size_t)128 << 20);
pmns_cache pmns_public_cache = PMNS_CACHE_INITIALIZER(pmns_public_cache, pmns_setup, 1024,
                                                      (size_t)32 << 20, .is_public = true);

pmns_setup *pmns_setup_pin(pmns_cache *cache, const pmns_fingerprint *fingerprint)
{
    return (pmns_setup *)pmns_cache_pin(cache, fingerprint);
}

const void *pmns_setup_state(const pmns_setup *setup)
{
    return setup->phase == PMNS_SETUP_WARM ? setup->state : NULL;
}

static bool is_settled(pmns_setup_phase phase)
{
    return phase == PMNS_SETUP_WARM || phase == PMNS_SETUP_HANDED_BACK;
}

bool pmns_setup_is_settled(const pmns_setup *setup)
{
    return is_settled(setup->phase);
}

void pmns_setup_forgo(pmns_setup *setup)
{
    if (!pmns_cache_claim(&setup->entry, false))
        return;
    if (setup->phase == PMNS_SETUP_COLD)
        setup->phase = PMNS_SETUP_HANDED_BACK;
    pmns_cache_unclaim(&setup->entry);
}

static void record_stock_time(pmns_setup *setup, pmns_nanoseconds time)
{
    setup->stock_times[setup->stock_runs++ % PMNS_RACE_LAPS] = time;
}

/* Zero until libcrypto has been timed often enough. */
static pmns_nanoseconds best_stock_time(const pmns_setup *setup)
{
    pmns_nanoseconds best = setup->stock_times[0];
    for (size_t i = 1; i < PMNS_RACE_LAPS; i++)
        best = MIN(best, setup->stock_times[i]);
    return best;
}

static pmns_setup_phase open_state(pmns_setup *setup, const pmns_recipe *recipe, void *job)
{
    setup->state = recipe->open(job, &setup->entry.vault, &setup->choice);
    return setup->state == NULL ? PMNS_SETUP_HANDED_BACK : PMNS_SETUP_PREPARING;
}

static pmns_setup_phase run_slice(pmns_setup *setup, const pmns_recipe *recipe)
{
    pmns_progress progress = recipe->prepare(setup->state);
    if (progress == PMNS_WORKING)
        return PMNS_SETUP_PREPARING;
    if (progress != PMNS_READY)
        return PMNS_SETUP_HANDED_BACK;
    return setup->choice.skips_lap ? PMNS_SETUP_WARM : PMNS_SETUP_RACING;
}

/* A kernel that need not race runs a lap all the same: that measures what each use will save, and
 * turns away a key with wrong exponents. */
static pmns_setup_phase run_lap(pmns_setup *setup, const pmns_recipe *recipe, void *job)
{
    pmns_nanoseconds start = pmns_clock();
    if (setup->choice.must_race && setup->stock_runs < PMNS_RACE_LAPS) {
        bool done = recipe->rehearse_libcrypto(job);
        record_stock_time(setup, pmns_clock() - start);
        return done ? PMNS_SETUP_RACING : PMNS_SETUP_HANDED_BACK;
    }

    bool done = recipe->rehearse_kernel(job, setup->state);
    setup->saving = best_stock_time(setup) - (pmns_clock() - start);
    bool won = setup->saving > best_stock_time(setup) / WINNING_MARGIN_DIVISOR;
    if (done && (won || !setup->choice.must_race))
        return PMNS_SETUP_WARM;
    return ++setup->laps_lost < PMNS_RACE_LAPS ? PMNS_SETUP_RACING : PMNS_SETUP_HANDED_BACK;
}

/* Takes one step and publishes the new phase.  A set-up that outgrows the cache is given up. */
static void step(pmns_setup *setup, const pmns_recipe *recipe, void *job)
{
    pmns_setup_phase phase = setup->phase;
    if (phase == PMNS_SETUP_COLD)
        phase = open_state(setup, recipe, job);
    else if (phase == PMNS_SETUP_PREPARING)
        phase = run_slice(setup, recipe);
    else
        phase = run_lap(setup, recipe, job);

    if (phase == PMNS_SETUP_HANDED_BACK)
        pmns_vault_clear(&setup->entry.vault);
    setup->phase = pmns_cache_recount(&setup->entry) ? phase : PMNS_SETUP_HANDED_BACK;
}

void pmns_setup_finish(pmns_setup *setup, const pmns_recipe *recipe, void *job)
{
    if (is_settled(setup->phase))
        return;
    pmns_cache_claim(&setup->entry, true);
    if (setup->phase != PMNS_SETUP_COLD || pmns_cache_has_room(&setup->entry))
        while (!is_settled(setup->phase))
            step(setup, recipe, job);
    pmns_cache_unclaim(&setup->entry);
}

static bool may_begin(pmns_setup *setup)
{
    /* One huge key must not book the whole cap. */
    setup->prepaid = MIN(EXPECTED_COST * best_stock_time(setup), PMNS_DEBT_CAP / 4);
    return setup->stock_runs > PMNS_FREE_USES && pmns_cache_has_room(&setup->entry) &&
           pmns_debt_borrow(setup->prepaid);
}

/* Runs slices while another as long as the longest so far would fit, or else a single lap, which
 * takes a whole budget.  Returns the time taken. */
static pmns_nanoseconds work_within(pmns_setup *setup, const pmns_recipe *recipe, void *job,
                                    pmns_nanoseconds budget)
{
    pmns_nanoseconds start = pmns_clock(), spent = 0, longest = 0;
    do {
        step(setup, recipe, job);
        pmns_nanoseconds taken = pmns_clock() - start - spent;
        spent += taken;
        longest = MAX(longest, taken);
    } while (setup->phase == PMNS_SETUP_PREPARING && spent + longest <= budget);
    return spent;
}

static void book(pmns_setup *setup, pmns_nanoseconds spent)
{
    pmns_nanoseconds covered = MIN(spent, setup->prepaid);
    setup->prepaid -= covered;
    pmns_debt_add(spent - covered);
    if (is_settled(setup->phase))
        pmns_debt_repay(setup->prepaid);
}

void pmns_setup_advance(pmns_setup *setup, const pmns_recipe *recipe, void *job,
                        pmns_nanoseconds stock_time)
{
    pmns_debt_repay(stock_time / WRITE_OFF_DIVISOR);
    if (is_settled(setup->phase) || !pmns_cache_claim(&setup->entry, false))
        return;
    record_stock_time(setup, stock_time);
    if (setup->phase == PMNS_SETUP_COLD ? may_begin(setup) : !is_settled(setup->phase)) {
        pmns_nanoseconds own_cost = best_stock_time(setup);
        pmns_nanoseconds spent = work_within(setup, recipe, job, own_cost - own_cost / 8);
        /* More than that is time lost to other processes, which is no debt of ours. */
        book(setup, MIN(spent, own_cost));
    }
    pmns_cache_unclaim(&setup->entry);
}

void pmns_setup_note_success(const pmns_setup *setup)
{
    pmns_debt_repay(setup->saving);
}

/* Other threads may be reading the state, so it stays until the entry is evicted. */
void pmns_setup_note_fault(pmns_setup *setup)
{
    if (++setup->faults >= PMNS_MAX_FAULTS)
        setup->phase = PMNS_SETUP_HANDED_BACK;
}
