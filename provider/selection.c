#include "provider/selection.h"

#include "kernels/base/compiler.h"
#include "kernels/threaded/pool.h"
#include "paramgen/montgomery_engines.h"
#include "paramgen/spectral_engine.h"
#include "provider/engines.h"
#include "provider/measured_wins.h"

/* Where a kernel is known to beat libcrypto; the first row that fits decides.  The class is the
 * CPU's, not the `isa` ceiling's, because libcrypto uses all that the CPU has. */
static const struct {
    pmns_isa cpu;
    size_t from_bits;
    const pmns_engine *engine;
} measured_wins[] = {PMNS_MEASURED_WINS};

/* The contender wherever the table is silent. */
static const pmns_engine *const challenger = &pmns_spectral_engine;

static const pmns_engine *measured_winner(pmns_isa cpu, size_t least_bits, size_t most_bits)
{
    /* The measurements are of equal moduli; unequal ones may leave vector lanes idle. */
    if (most_bits - least_bits > PMNS_LIMB_BITS)
        return NULL;
    for (size_t i = 0; i < PMNS_COUNT(measured_wins); i++)
        if (measured_wins[i].cpu == cpu && least_bits >= measured_wins[i].from_bits)
            return measured_wins[i].engine;
    return NULL;
}

/* Section 7 of the guided tour, which finds PMNS unsuited to the sizes between 2048 and 4096. */
static const pmns_engine *roadmap(pmns_isa isa, size_t bits)
{
    if (bits > 4096)
        return pmns_pool_threads() > 1 ? &pmns_threaded_engine : &pmns_wide128_engine;
    if (bits > 2048)
        return NULL;
    if (isa == PMNS_ISA_IFMA)
        return &pmns_avx512_engine;
    return bits > 1024 ? &pmns_toeplitz_engine : &pmns_sequential_engine;
}

const pmns_engine *pmns_requested_engine(const pmns_settings *settings, pmns_isa isa, size_t bits)
{
    return settings->policy == PMNS_POLICY_ROADMAP ? roadmap(isa, bits) : settings->named_engine;
}

pmns_choice pmns_select(const pmns_settings *settings, pmns_isa cpu, size_t least_bits,
                        size_t most_bits)
{
    pmns_choice choice = {.isa = cpu < settings->isa_ceiling ? cpu : settings->isa_ceiling};
    if (settings->policy != PMNS_POLICY_AUTO) {
        choice.engine = pmns_requested_engine(settings, choice.isa, most_bits);
    } else if (choice.isa != PMNS_ISA_PORTABLE) {
        const pmns_engine *winner = measured_winner(cpu, least_bits, most_bits);
        choice.must_race = winner == NULL;
        choice.engine = choice.must_race ? challenger : winner;
    }
    if (choice.engine == NULL || !choice.engine->covers(least_bits) ||
        !choice.engine->covers(most_bits))
        return (pmns_choice){};
    return choice;
}

pmns_choice pmns_select_for_secrets(const pmns_settings *settings, pmns_isa cpu, size_t least_bits,
                                    size_t most_bits)
{
    pmns_choice choice = pmns_select(settings, cpu, least_bits, most_bits);
    return choice.engine != NULL && choice.engine->public_moduli_only ? (pmns_choice){} : choice;
}

void pmns_choice_print(FILE *out, pmns_choice choice)
{
    fputs(pmns_engine_name(choice.engine), out);
    if (choice.engine != NULL)
        fprintf(out, " (%s)", pmns_isa_name(choice.isa));
    if (choice.engine != NULL && choice.engine->public_moduli_only)
        fputs(", for moduli of its form", out);
    fputs(choice.must_race ? ", if it outruns libcrypto here\n" : "\n", out);
}
