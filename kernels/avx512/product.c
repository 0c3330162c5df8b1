/* The avx512 kernel's product: four multiply-adds for each entry of an n by n matrix.  V = A B
 * takes both halves of its terms, q = V M' the low ones, and q M the high ones. */
#include "kernels/avx512/tables.h"
#include "kernels/vector/vector.h"

#if PMNS_MADD52

#define PHI_BITS PMNS_AVX512_PHI_BITS
#define BIAS PMNS_AVX512_BIAS

/* Vectors of a result that are summed together, to hide the multiplier's latency. */
#define TILE (PMNS_FUSED ? 4 : 1)

typedef int64_t signed_ivec __attribute__((vector_size(sizeof(ivec))));
typedef uint64_t unaligned_ivec __attribute__((vector_size(sizeof(ivec)), aligned(8), may_alias));

typedef enum { OPERANDS, QUOTIENT, MULTIPLE } phase;

typedef struct {
    const pmns_avx512_tables *tables;
    const uint64_t *factors, *diagonals; /* of the phase's vector and matrix */
    uint64_t factor_sum;
    ivec *low, *high, *q, *result; /* V is low + high phi */
} product_state;

PMNS_INLINE ivec shift_down(ivec x, unsigned bits)
{
    return (ivec)((signed_ivec)x >> bits);
}

PMNS_INLINE uint64_t sum_of(const ivec *vectors, size_t count)
{
    ivec lanes = {};
    for (size_t v = 0; v < count; v++)
        lanes += vectors[v];
    uint64_t sum = 0;
    PMNS_UNROLLED
    for (int lane = 0; lane < PMNS_LANES; lane++)
        sum += lanes[lane];
    return sum;
}

/* With both factors biased, a sum exceeds V by the bias times `excess`.  That of q M exceeds it by
 * the bias times the sums of the biased q and of M's column. */
PMNS_INLINE void finish(const product_state *state, phase which, size_t v, ivec low, ivec high,
                        ivec entry_sum)
{
    const pmns_avx512_tables *tables = state->tables;
    ivec live = ((const ivec *)tables->live)[v];
    if (which == OPERANDS) {
        ivec excess = entry_sum + state->factor_sum;
        state->low[v] = (low - ((excess & 1) << (PHI_BITS - 1))) & live;
        state->high[v] = high - shift_down(excess, 1);
    } else if (which == QUOTIENT) {
        state->q[v] = (low + BIAS) & (live >> (PMNS_LIMB_BITS - PHI_BITS));
    } else {
        ivec scaled = (state->high[v] << tables->guard_bits) +
                      shift_down(state->low[v], PHI_BITS - tables->guard_bits) +
                      ((const ivec *)tables->offsets)[v] - (state->factor_sum >> 1);
        state->result[v] = shift_down(scaled + high, tables->guard_bits) & live;
    }
}

/* Even and odd factors have sums of their own.  An odd degree reads one more factor, a zero. */
PMNS_INLINE void run_tile(const product_state *state, phase which, size_t first, size_t count)
{
    size_t n = state->tables->degree, pitch = which == OPERANDS ? 1 : PMNS_LANES;
    ivec low[TILE][2], high[TILE][2], entry_sums[TILE];
    PMNS_UNROLLED
    for (size_t v = 0; v < count; v++)
        low[v][0] = low[v][1] = high[v][0] = high[v][1] = entry_sums[v] = (ivec){};

    const uint64_t *diagonals = state->diagonals + (n + first * PMNS_LANES) * pitch;
    for (size_t i = 0; i < n; i += 2) {
        PMNS_UNROLLED
        for (size_t odd = 0; odd < 2; odd++) {
            ivec factor = ivec_all(state->factors[i + odd]);
            PMNS_UNROLLED
            for (size_t v = 0; v < count; v++) {
                ivec entry = *(const unaligned_ivec *)(diagonals + v * PMNS_LANES * pitch -
                                                       (i + odd) * pitch);
#if PMNS_FUSED
                if (which == OPERANDS)
                    __asm__("" : "+v"(entry)); /* or it is loaded once for each use */
#endif
                if (which != MULTIPLE)
                    low[v][odd] = ivec_madd_low(low[v][odd], factor, entry);
                if (which != QUOTIENT)
                    high[v][odd] = ivec_madd_high(high[v][odd], factor, entry);
                if (which == OPERANDS)
                    entry_sums[v] += entry;
            }
        }
    }
    PMNS_UNROLLED
    for (size_t v = 0; v < count; v++)
        finish(state, which, first + v, low[v][0] + low[v][1], high[v][0] + high[v][1],
               entry_sums[v]);
}

PMNS_INLINE void run_phase(const product_state *state, phase which)
{
    size_t vectors = state->tables->padded / PMNS_LANES;
    for (size_t first = 0, count; first < vectors; first += count) {
        size_t left = vectors - first;
        count = left <= TILE ? left : left < 2 * TILE ? left / 2 : TILE;
        if (TILE == 1 || count == 1)
            run_tile(state, which, first, 1);
        else if (count == 2)
            run_tile(state, which, first, 2);
        else if (count == 3)
            run_tile(state, which, first, 3);
        else
            run_tile(state, which, first, TILE);
    }
}

void PMNS_PER_BACKEND(pmns_avx512_product)(const pmns_avx512_tables *tables, uint64_t *scratch,
                                           pmns_limb *result, const pmns_limb *a,
                                           const pmns_limb *b)
{
    size_t vectors = tables->padded / PMNS_LANES;
    ivec *biased = (ivec *)scratch, *diagonals = biased + 4 * vectors;
    product_state state = {
        .tables = tables,
        .factors = scratch,
        .diagonals = (const uint64_t *)diagonals,
        .factor_sum = sum_of((const ivec *)a, vectors),
        .low = biased + vectors,
        .high = biased + 2 * vectors,
        .q = biased + 3 * vectors,
        .result = (ivec *)result,
    };
    for (size_t v = 0; v < vectors; v++) {
        biased[v] = ((const ivec *)a)[v] + BIAS;
        diagonals[v] = ((const ivec *)b)[v] * tables->lambda + BIAS;
    }
    for (size_t v = 0; v < vectors; v++)
        ((unaligned_ivec *)(state.diagonals + tables->degree))[v] = ((const ivec *)b)[v] + BIAS;
    run_phase(&state, OPERANDS);

    state.factors = (const uint64_t *)state.low;
    state.diagonals = tables->inverse;
    run_phase(&state, QUOTIENT);

    state.factors = (const uint64_t *)state.q;
    state.diagonals = tables->short_vector;
    state.factor_sum = sum_of(state.q, vectors);
    run_phase(&state, MULTIPLE);
}

#endif
