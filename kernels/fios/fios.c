/* Block j of a polynomial holds word j of each coefficient.  Words are unsigned, but for the last
 * block's, which carry the signs. */
#include "kernels/fios/fios.h"

/* The degree of the paper's fastest cores, and the one that most primes get. */
#define USUAL_DEGREE 5

typedef struct {
    pmns_sparse e;
    size_t width, blocks;
    unsigned word_bits;
    int64_t words[]; /* the diagonals of -1/M in 2n words, then M's blocks */
} fios_tables;

static void to_blocks(const fios_tables *tables, int64_t *blocks, const pmns_limb *polynomial)
{
    size_t n = tables->e.degree, bits = tables->width * PMNS_LIMB_BITS;
    unsigned w = tables->word_bits;
    for (size_t j = 0; j < tables->blocks; j++) {
        uint64_t sign = j + 1 == tables->blocks ? UINT64_C(1) << (w - 1) : 0;
        for (size_t k = 0; k < n; k++) {
            pmns_number coefficient = {polynomial + k * tables->width, bits};
            *blocks++ = (int64_t)((pmns_number_bits(coefficient, j * w, w) ^ sign) - sign);
        }
    }
}

static void from_blocks(const fios_tables *tables, pmns_limb *polynomial, const int64_t *blocks)
{
    size_t n = tables->e.degree;
    for (size_t k = 0; k < n; k++) {
        pmns_u128 pending = 0;
        for (size_t i = 0, j = 0, held = 0; i < tables->width; i++, held -= PMNS_LIMB_BITS) {
            for (; held < PMNS_LIMB_BITS && j < tables->blocks; j++, held += tables->word_bits)
                pending += (pmns_u128)blocks[j * n + k] << held;
            *polynomial++ = (pmns_limb)pending;
            pending = (pmns_u128)((__int128)pending >> PMNS_LIMB_BITS);
        }
    }
}

/* sum plus coefficient k of a block times the matrix with those diagonals. */
PMNS_INLINE pmns_u128 add_product(pmns_u128 sum, const int64_t *block, const int64_t *diagonals,
                                  size_t n, size_t k)
{
    _Pragma("GCC unroll 5") for (size_t i = 0; i < n; i++)
    {
        sum += (pmns_u128)((__int128)block[i] * diagonals[n - 1 + k - i]);
        __asm__("" : "+r"(sum)); /* or compilers form all the products first, and spill them */
    }
    return sum;
}

/* One turn of the outer loop: res = (res + a_i b + q_i M) / 2^w.  Coefficients share nothing but
 * q_i, so each runs the inner loop alone, with its carry in registers. */
PMNS_INLINE void scan_block(const fios_tables *tables, int64_t *res, const int64_t *a_block,
                            const int64_t *b, int64_t *scratch, size_t n, unsigned w)
{
    const int64_t *inverse = tables->words, *m = inverse + 2 * n;
    const uint64_t word_mask = (UINT64_C(1) << w) - 1;
    pmns_u128 *first = (pmns_u128 *)scratch;
    int64_t *of_a = scratch + 2 * n, *of_q = of_a + 2 * n, *low = of_q + 2 * n, *q = low + n;

    pmns_product_diagonals(&tables->e, of_a, a_block);
    for (size_t k = 0; k < n; k++) {
        first[k] = add_product((pmns_u128)res[k], b, of_a, n, k);
        low[k] = (int64_t)first[k];
    }
    for (size_t k = 0; k < n; k++)
        q[k] = (int64_t)((uint64_t)add_product(0, low, inverse, n, k) & word_mask);
    pmns_product_diagonals(&tables->e, of_q, q);

    for (size_t k = 0, last = (tables->blocks - 1) * n; k < n; k++) {
        __int128 carry = (__int128)add_product(first[k], m, of_q, n, k) >> w;
        for (size_t at = n; at <= last; at += n) {
            pmns_u128 sum = add_product((pmns_u128)carry + res[at + k], b + at, of_a, n, k);
            sum = add_product(sum, m + at, of_q, n, k);
            res[at - n + k] = (int64_t)((uint64_t)sum & word_mask);
            carry = (__int128)sum >> w;
        }
        res[last + k] = (int64_t)carry;
    }
}

static void multiply(const void *memory, void *scratch, pmns_limb *result, const pmns_limb *a,
                     const pmns_limb *b)
{
    const fios_tables *tables = memory;
    size_t n = tables->e.degree, words = tables->blocks * n;
    int64_t *res = (int64_t *)scratch + 8 * n, *a_blocks = res + words, *b_blocks = a_blocks;
    to_blocks(tables, a_blocks, a);
    if (a != b)
        to_blocks(tables, b_blocks += words, b);
    memset(res, 0, words * sizeof *res);
    for (size_t at = 0; at < words; at += n) {
        if (n == USUAL_DEGREE && tables->word_bits == PMNS_FIOS_WORD)
            scan_block(tables, res, a_blocks + at, b_blocks, scratch, USUAL_DEGREE, PMNS_FIOS_WORD);
        else
            scan_block(tables, res, a_blocks + at, b_blocks, scratch, n, tables->word_bits);
    }
    from_blocks(tables, result, res);
}

/* Room for the shorter word. */
static pmns_montgomery_sizes sizes(const pmns_montgomery_set *set)
{
    size_t n = set->system.e.degree, words = n * (set->phi_bits / PMNS_FIOS_HARDWARE_WORD);
    return (pmns_montgomery_sizes){
        .tables = sizeof(fios_tables) + (2 * n + words) * sizeof(int64_t),
        .scratch = (8 * n + 3 * words) * sizeof(int64_t),
        .multiplications = words * words / 4,
    };
}

static void fill(fios_tables *tables, const pmns_montgomery_set *set, unsigned word_bits,
                 size_t blocks)
{
    *tables = (fios_tables){set->system.e, set->system.width, blocks, word_bits};
    pmns_product_diagonals(&tables->e, tables->words, (const int64_t *)set->inverse);
    to_blocks(tables, tables->words + 2 * tables->e.degree, set->lattice);
}

static void prepare(void *tables, void *scratch, const pmns_montgomery_set *set)
{
    (void)scratch;
    fill(tables, set, PMNS_FIOS_WORD, set->phi_bits / PMNS_FIOS_WORD);
}

static void prepare_as_hardware(void *tables, void *scratch, const pmns_montgomery_set *set)
{
    (void)scratch;
    fill(tables, set, PMNS_FIOS_HARDWARE_WORD, set->phi_bits / PMNS_FIOS_HARDWARE_WORD);
}

/* lambda times a word, and the last word of a partial result, then fit signed words. */
#define FIOS_KERNEL(preparation)                                                                   \
    {                                                                                              \
        .polynomial = true,                                                                        \
        .unsigned_quotient = true,                                                                 \
        .max_lambda = 255,                                                                         \
        .sizes = sizes,                                                                            \
        .prepare = (preparation),                                                                  \
        .multiply = multiply,                                                                      \
    }
const pmns_montgomery_kernel pmns_fios_kernel = FIOS_KERNEL(prepare);
const pmns_montgomery_kernel pmns_fios_hardware_kernel = FIOS_KERNEL(prepare_as_hardware);
