#include "provider/cache/seal.h"

#include <sys/param.h>

#include "kernels/base/ct.h"
#include "provider/settings.h"

#define WORDS 16
#define LANES 8
#define COUNTER_WORD 12

/* One word of each of eight consecutive ChaCha blocks. */
typedef uint32_t lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

PMNS_INLINE void mix(lanes *sum, const lanes *addend, lanes *rotated, int bits)
{
    *sum += *addend;
    *rotated ^= *sum;
    *rotated = *rotated << bits | *rotated >> (32 - bits);
}

PMNS_INLINE void quarter_round(lanes *x, int a, int b, int c, int d)
{
    mix(&x[a], &x[b], &x[d], 16);
    mix(&x[c], &x[d], &x[b], 12);
    mix(&x[a], &x[b], &x[d], 8);
    mix(&x[c], &x[d], &x[b], 7);
}

PMNS_INLINE void next_blocks(uint32_t stream[LANES][WORDS], lanes *input)
{
    lanes x[WORDS];
    memcpy(x, input, sizeof x);
    for (int round = 0; round < 20; round += 2) {
        PMNS_UNROLLED
        for (int i = 0; i < 4; i++)
            quarter_round(x, i, 4 + i, 8 + i, 12 + i);
        PMNS_UNROLLED
        for (int i = 0; i < 4; i++)
            quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    PMNS_UNROLLED
    for (int word = 0; word < WORDS; word++) {
        lanes sum = x[word] + input[word];
        PMNS_UNROLLED
        for (int lane = 0; lane < LANES; lane++)
            stream[lane][word] = sum[lane];
    }
    input[COUNTER_WORD] += LANES;
}

PMNS_INLINE void xor_into(uint8_t *restrict bytes, const uint8_t *restrict stream, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] ^= stream[i];
}

PMNS_INLINE void toggle_block(void *input, void *memory, size_t size)
{
    uint32_t stream[LANES][WORDS];
    uint8_t *bytes = memory;
    for (size_t done = 0; done < size; done += sizeof stream) {
        next_blocks(stream, input);
        if (size - done >= sizeof stream)
            xor_into(bytes + done, (const uint8_t *)stream, sizeof stream);
        else
            xor_into(bytes + done, (const uint8_t *)stream, size - done);
    }
}

/* A server that reads its key for every handshake unseals and seals it each time. */
#define DEFINE_TOGGLE(name, instructions)                                                          \
    __attribute__((target(instructions))) static void name(void *input, void *memory, size_t size) \
    {                                                                                              \
        toggle_block(input, memory, size);                                                         \
    }
DEFINE_TOGGLE(toggle_portable, "sse2")
DEFINE_TOGGLE(toggle_avx2, "avx2")
DEFINE_TOGGLE(toggle_avx512, "avx512vl")

void pmns_seal_toggle(pmns_vault *vault, const pmns_seal *seal)
{
    uint32_t words[WORDS] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    memcpy(words + 4, seal->key, sizeof seal->key);
    memcpy(words + COUNTER_WORD + 1, seal->nonce, sizeof seal->nonce);

    lanes input[WORDS];
    for (int word = 0; word < WORDS; word++)
        input[word] = (lanes){} + words[word];
    input[COUNTER_WORD] = (lanes){0, 1, 2, 3, 4, 5, 6, 7};

    pmns_isa isa = MIN(pmns_cpu_isa(), pmns_active_settings.isa_ceiling);
    if (isa >= PMNS_ISA_AVX512)
        pmns_vault_visit(vault, toggle_avx512, input);
    else
        pmns_vault_visit(vault, isa == PMNS_ISA_AVX2 ? toggle_avx2 : toggle_portable, input);
    pmns_wipe(words, sizeof words);
    pmns_wipe(input, sizeof input);
    pmns_wipe_traces();
}
