#include "provider/offload.h"

#include <sys/param.h>

#include "fpga-offload/engines.h"
#include "fpga-offload/system.h"
#include "provider/complain.h"

static const pmns_settings *const settings = &pmns_active_settings;

bool pmns_offload_is_on(void)
{
    return settings->card_prefix[0] != '\0' && settings->policy == PMNS_POLICY_AUTO;
}

static void log_fault(const char *cause)
{
    pmns_complain("fpga %s: %s; using the CPU for now", settings->card_prefix, cause);
}

void pmns_offload_start(void)
{
    if (pmns_offload_is_on())
        pmns_card_attach(settings->card_prefix, settings->prefers_card, log_fault);
    else if (settings->prefers_card)
        pmns_complain("kernel = fpga, but fpga = off names no card; using the CPU");
}

void pmns_offload_stop(void)
{
    pmns_card_detach();
}

bool pmns_offload_fits(size_t least_bits, size_t most_bits)
{
    return pmns_offload_is_on() && pmns_card_covers(least_bits) && pmns_card_covers(most_bits);
}

pmns_setup *pmns_offload_pin(pmns_cache *cache, pmns_fingerprint *fingerprint)
{
    fingerprint->name[2] = ~fingerprint->name[2];
    pmns_setup *setup = pmns_setup_pin(cache, fingerprint);
    pmns_wipe(fingerprint, sizeof *fingerprint);
    return setup;
}

/* A lap would only find the card's faults, which every real use is checked for. */
pmns_choice pmns_offload_choice(const pmns_engine *engine)
{
    return (pmns_choice){engine, MIN(pmns_cpu_isa(), settings->isa_ceiling),
                         .must_race = !settings->prefers_card, .skips_lap = settings->prefers_card};
}

/* The card's cycles alone, at its nominal clock, are a floor under its time.  A card that loses
 * even so costs no set-up and no race, and never sees the key.  Once is enough, since noise only
 * adds to the CPU's time. */
static bool may_beat(const pmns_offer *offer, pmns_nanoseconds cpu_time)
{
    const pmns_card_shape *shape = pmns_card_find();
    uint64_t jobs = (offer->powers + PMNS_FPGA_LANES - 1) / PMNS_FPGA_LANES;
    uint64_t cycles =
        jobs * pmns_card_cycles(shape->degree, pmns_card_words(shape, offer->modulus_bits),
                                pmns_card_digits(offer->exponent_bits));
    return (pmns_nanoseconds)cycles * PMNS_MILLISECOND / shape->clock_khz < cpu_time;
}

/* For set-up.  Under `auto` the card has to beat the CPU at its best, so it waits for the CPU's. */
static bool is_cards_turn(const pmns_offer *offer)
{
    return !pmns_setup_is_settled(offer->card_setup) && !pmns_health_is_resting() &&
           (settings->prefers_card || offer->cpu_is_settled);
}

bool pmns_offload(const pmns_offload_paths *paths, void *job, const pmns_offer *offer)
{
    pmns_setup *setup = offer->card_setup;
    if (settings->prefers_card && settings->eager)
        pmns_setup_finish(setup, &paths->recipe, job);
    const void *state = pmns_setup_state(setup);
    if (state != NULL && paths->on_card(job, state))
        return true;

    bool cards_turn = is_cards_turn(offer);
    pmns_nanoseconds start = pmns_clock();
    bool done = paths->on_cpu(job, !cards_turn);
    pmns_nanoseconds cpu_time = pmns_clock() - start;
    if (!done || !cards_turn)
        return done;
    if (!settings->prefers_card && setup->phase == PMNS_SETUP_COLD && !may_beat(offer, cpu_time))
        pmns_setup_forgo(setup);
    else if (settings->eager)
        pmns_setup_finish(setup, &paths->recipe, job);
    else
        pmns_setup_advance(setup, &paths->recipe, job, cpu_time);
    return true;
}

static size_t most_bits(const pmns_card_shape *shape)
{
    size_t bits = shape->degree * shape->rows * PMNS_FPGA_WORD_BITS;
    while (bits > 0 && pmns_card_words(shape, bits) == 0)
        bits--;
    return bits;
}

void pmns_offload_print_card(FILE *out)
{
    pmns_card_shape shape;
    unsigned free_cores;
    pmns_trouble trouble;
    if (settings->card_prefix[0] == '\0')
        return;
    fprintf(out, "fpga %s: ", settings->card_prefix);
    if (!pmns_offload_is_on())
        fputs("not used, since `kernel` is neither auto nor fpga\n", out);
    else if (!pmns_card_probe(&shape, &free_cores, &trouble))
        fprintf(out, "not working: %s\n", trouble.text);
    else
        fprintf(out,
                "%s; degree %u, %u rows, moduli of up to %zu bits, %g MHz, %u of %u cores free\n",
                pmns_health_is_resting() ? "resting after a fault" : "ready", shape.degree,
                shape.rows, most_bits(&shape), shape.clock_khz / 1000.0, free_cores, shape.cores);
}

void pmns_offload_print_choice(FILE *out, size_t bits)
{
    if (pmns_offload_fits(bits, bits))
        fprintf(out, "%s%s, else ", pmns_card_kernel_name,
                settings->prefers_card ? "" : " if it outruns the CPU");
}
