/* Both transforms split X^n + beta down one tree.  A node is X^length - theta(e)^length, where
 * theta(e) = root * zeta^e in C or modulo m; its halves are those of e and e + 2n/length, and the
 * twiddle that splits it is theta(e)^(length/2).  The NTT starts from e = 1 and length n; the FFT,
 * whose input is folded, from length n/2. */
#include "kernels/spectral/tables.h"

#define ALL_LANES (-1)

typedef struct {
    const pmns_spectral_ring *ring;
    const pmns_spectral_shape *shape;
    size_t slot;
    const pmns_spectral_params *params;
    const pmns_spectrum *spectrum;

    pmns_small_field field;
    uint64_t *root_powers, *zeta_powers; /* n and 2n of them */
    uint64_t *short_vector;              /* M modulo m */
} builder;

typedef struct {
    int vectors;
    int step;                           /* between the values of e at its leaves */
    int twiddles, cubes, lane_twiddles; /* where the forward tables start; cubes is the FFT's */
    pmns_lane_plan plan;
    void (*put_twiddle)(const builder *b, int pair, int lane, int e, int power);
    void (*put_leaf)(const builder *b, int vector, int lane, int e);
} transform;

/* Writes one lane, or all, of the slot's share of a vector. */
static void put_word(const builder *b, int vector, int lane, uint64_t word)
{
    int lanes = b->ring->backend->lanes;
    for (int i = 0; i < lanes; i++)
        if (pmns_spectral_slot_of(b->ring, i) == b->slot &&
            (lane == ALL_LANES || lane == (i & (b->shape->width - 1))))
            b->ring->tables[vector * lanes + i] = word;
}

static void put_complex(const builder *b, int pair, int lane, pmns_complex_pair z)
{
    put_word(b, 2 * pair, lane, pmns_real_bits(z.re.high));
    put_word(b, 2 * pair + 1, lane, pmns_real_bits(z.im.high));
}

static void put_factor(const builder *b, int pair, int lane, uint64_t w)
{
    uint64_t words[2];
    b->ring->backend->encode_factor(words, &b->field, w, pair >= b->shape->ntt_last);
    put_word(b, 2 * pair, lane, words[0]);
    put_word(b, 2 * pair + 1, lane, words[1]);
}

static void put_with_cube(const builder *b, int pair, int lane, uint64_t w)
{
    put_factor(b, pair, lane, w);
    if (b->shape->shallow && pair >= b->shape->ntt_forward)
        put_factor(b, pair + b->shape->ntt_cubes, lane,
                   pmns_small_multiply(&b->field, pmns_small_multiply(&b->field, w, w), w));
}

/* A power of zeta, as an index below 2n. */
static int turn_of(const builder *b, int turn)
{
    int period = 2 * b->shape->degree;
    for (int multiple = period << 9; multiple >= period; multiple >>= 1)
        turn -= turn >= multiple ? multiple : 0;
    return turn;
}

static uint64_t theta_power(const builder *b, int e, int power)
{
    return pmns_small_multiply(&b->field, b->root_powers[power],
                               b->zeta_powers[turn_of(b, e * power)]);
}

static void put_fft_twiddle(const builder *b, int pair, int lane, int e, int power)
{
    pmns_pair weight = b->spectrum->weights[power];
    pmns_complex_pair turn = b->spectrum->turns[turn_of(b, e * power)];
    put_complex(b, pair, lane, pmns_complex_scale(turn, weight));

    turn.im = (pmns_pair){-turn.im.high, -turn.im.low};
    put_complex(b, pair + b->shape->fft_inverse - b->shape->fft_forward, lane,
                pmns_complex_scale(turn, pmns_pair_reciprocal(weight)));
}

/* The factor n/2 under the root is the one that the inverse FFT leaves out. */
static void put_fft_scale(const builder *b, int vector, int lane, int e)
{
    pmns_pair half_degree = {0.5 * b->shape->degree, 0};
    put_complex(
        b, b->shape->fft_scale + vector, lane,
        pmns_complex_inverse_sqrt(pmns_complex_scale(b->spectrum->values[e / 4], half_degree)));
}

static void put_ntt_twiddle(const builder *b, int pair, int lane, int e, int power)
{
    put_with_cube(b, pair, lane, theta_power(b, e, power));
}

static uint64_t residue_scale(const builder *b)
{
    return pmns_small_reduce(&b->field, UINT64_C(1) << b->ring->backend->r_bits);
}

static void put_minus_m(const builder *b, int vector, int lane, int e)
{
    const pmns_small_field *field = &b->field;
    uint64_t point = pmns_small_montgomery(field, theta_power(b, e, 1), field->r_squared), sum = 0;
    for (int j = b->shape->degree - 1; j >= 0; j--)
        sum = pmns_small_montgomery(field, sum, point) + b->short_vector[j];
    put_factor(b, b->shape->ntt_minus_m + vector, lane,
               pmns_small_multiply(field, 2 * field->m - sum, residue_scale(b)));
}

/* The value of e for the block of 2^depth entries that holds this one. */
static int root_at(const builder *b, const transform *t, int entry, int depth)
{
    int entries = t->vectors << b->shape->lane_layers;
    return 1 + t->step * pmns_spectral_root_of(entries >> depth, entry >> depth);
}

static void fill_vector_layers(const builder *b, const transform *t)
{
    int depth = __builtin_ctz((unsigned)t->vectors) + b->shape->lane_layers;
    for (int blocks = b->shape->radix; blocks < t->vectors; blocks *= 2, depth--) {
        for (int block = 0; block < blocks; block++) {
            int e = root_at(b, t, block << depth, depth), length = 1 << depth;
            t->put_twiddle(b, t->twiddles + blocks + block, ALL_LANES, e, length / 2);
            if (t->cubes != 0 && 2 * blocks < t->vectors)
                t->put_twiddle(b, t->cubes + blocks + block, ALL_LANES, e, 3 * length / 4);
        }
    }
}

/* One lane of the layers that join lanes, and of the leaves.  Padding keeps its zeros. */
static void fill_lane(const builder *b, const transform *t, int lane)
{
    const pmns_spectral_shape *s = b->shape;
    const pmns_lane_plan *plan = &t->plan;
    int entries = t->vectors << s->lane_layers, pairs = (t->vectors + 1) / 2;
    for (int layer = 0; layer < plan->paired; layer++) {
        int depth = s->lane_layers - layer;
        for (int pair = 0; pair < pairs; pair++) {
            int entry = pmns_spectral_entry_at(s, layer + 1, false, 2 * pair, lane);
            if (entry < entries)
                t->put_twiddle(b, t->lane_twiddles + layer * pairs + pair, lane,
                               root_at(b, t, entry, depth), 1 << depth >> 1);
        }
    }
    for (int quartet = 0; plan->quartets && quartet < t->vectors / 4; quartet++) {
        int entry = pmns_spectral_entry_at(s, plan->paired, true, 4 * quartet, lane);
        int at = t->lane_twiddles + plan->quartet_twiddles + 3 * quartet;
        int e = root_at(b, t, entry, 2);
        t->put_twiddle(b, at, lane, e, 2);
        t->put_twiddle(b, at + 1, lane, e, 1);
        if (t->cubes != 0)
            t->put_twiddle(b, at + 2, lane, e, 3);
        else
            t->put_twiddle(b, at + 2, lane, root_at(b, t, entry + 2, 1), 1);
    }
    for (int vector = 0; vector < 2 * pairs; vector++) {
        int entry = pmns_spectral_entry_at(s, plan->paired, plan->quartets, vector, lane);
        if (entry < entries)
            t->put_leaf(b, vector, lane, root_at(b, t, entry, 0));
    }
}

static void walk_tree(const builder *b, const transform *t)
{
    fill_vector_layers(b, t);
    for (int lane = 0; lane < b->shape->width; lane++)
        fill_lane(b, t, lane);
}

/* The odd layer: the FFT twists its inputs and runs a plain DFT, and the NTT has a matrix. */
static void fill_odd_layer(const builder *b)
{
    const pmns_spectral_shape *s = b->shape;
    int part = s->degree & -s->degree;
    for (int j = 1; j < s->radix; j++) {
        put_fft_twiddle(b, s->fft_forward + j, ALL_LANES, 1, j * part / 2);
        for (int k = 0; k < s->radix - 1; k++)
            put_ntt_twiddle(b, s->ntt_first + k * (s->radix - 1) + j - 1, ALL_LANES, 1 + 2 * k,
                            j * part);
    }
}

/* Joining two halves of `length`, position j takes zeta^(-j n/length).  At the end, coefficient j
 * is the sum over the last layer's parts k of theta(1 + 2k)^-j / n times that part's value. */
static void fill_ntt_inverse(const builder *b)
{
    const pmns_spectral_shape *s = b->shape;
    const pmns_small_field *field = &b->field;
    int n = s->degree, in_vector = s->width - 1;
    put_factor(b, s->ntt_inverse_lanes, ALL_LANES, b->zeta_powers[3 * n / 2]);
    for (int layer = 1; layer < __builtin_ctz((unsigned)n); layer++) {
        int length = 1 << layer;
        int first = layer < s->lane_layers ? s->ntt_inverse_lanes + layer
                                           : s->ntt_inverse + (length >> s->lane_layers);
        for (int j = 0; j < length || j < s->width; j++)
            put_with_cube(b, first + (j >> s->lane_layers), j & in_vector,
                          b->zeta_powers[turn_of(b, 2 * n - (j & (length - 1)) * (n >> layer))]);
    }

    uint64_t inverse_root = pmns_small_inverse(field, b->params->ntt.root);
    uint64_t scale = pmns_small_inverse(field, pmns_small_multiply(field, n, residue_scale(b)));
    for (int j = 0; j < n; j++, scale = pmns_small_multiply(field, scale, inverse_root)) {
        for (int k = 0; k < s->last_radix; k++) {
            uint64_t turn = b->zeta_powers[turn_of(b, (2 * n - 1 - 2 * k) * j)];
            put_factor(b, s->ntt_last + (j >> s->lane_layers) * s->last_radix + k, j & in_vector,
                       pmns_small_multiply(field, scale, turn));
        }
    }
}

static void fill_constants(const builder *b)
{
    pmns_pair root_beta = b->spectrum->weights[b->shape->degree / 2];
    put_word(b, PMNS_SPECTRAL_ROOT_BETA, ALL_LANES, pmns_real_bits(root_beta.high));
    put_word(b, PMNS_SPECTRAL_INVERSE_ROOT_BETA, ALL_LANES,
             pmns_real_bits(pmns_pair_reciprocal(root_beta).high));
    put_word(b, PMNS_SPECTRAL_LIMIT, ALL_LANES, pmns_real_bits(b->params->limit));

    uint64_t words[PMNS_SPECTRAL_FIELD_SIZE] = {};
    b->ring->backend->encode_field(words, &b->field);
    for (int i = 0; i < PMNS_SPECTRAL_FIELD_SIZE; i++)
        put_word(b, PMNS_SPECTRAL_FIELD + i, ALL_LANES, words[i]);
}

static void fill_powers(const pmns_small_field *field, uint64_t *powers, uint64_t base, int count)
{
    powers[0] = 1;
    for (int i = 1; i < count; i++)
        powers[i] = pmns_small_multiply(field, powers[i - 1], base);
}

bool pmns_spectral_fill_tables(const pmns_spectral_ring *ring, size_t slot,
                               const pmns_spectral_params *params, const pmns_spectrum *spectrum)
{
    const pmns_spectral_shape *s = &ring->shape;
    size_t n = s->degree;
    pmns_vault vault = {};
    uint64_t *scratch = pmns_vault_alloc(&vault, 4 * n * sizeof(uint64_t));
    if (scratch == NULL)
        return false;
    builder b = {
        .ring = ring,
        .shape = s,
        .slot = slot,
        .params = params,
        .spectrum = spectrum,
        .field = pmns_small_field_of(params->ntt.m),
        .root_powers = scratch,
        .zeta_powers = scratch + n,
        .short_vector = scratch + 3 * n,
    };
    fill_powers(&b.field, b.root_powers, params->ntt.root, s->degree);
    fill_powers(&b.field, b.zeta_powers, params->ntt.zeta, 2 * s->degree);
    /* The checker has shown that no coefficient reaches m. */
    for (size_t j = 0; j < n; j++)
        b.short_vector[j] = pmns_small_reduce(&b.field, params->ntt.m + params->short_vector[j]);

    fill_constants(&b);
    fill_odd_layer(&b);
    walk_tree(&b, &(transform){s->complexes, 4, s->fft_forward, s->fft_forward + s->fft_cubes,
                               s->fft_forward + s->fft_lanes, s->fft_plan, put_fft_twiddle,
                               put_fft_scale});
    walk_tree(&b, &(transform){s->reals, 2, s->ntt_forward, 0, s->ntt_forward_lanes, s->ntt_plan,
                               put_ntt_twiddle, put_minus_m});
    fill_ntt_inverse(&b);
    pmns_vault_clear(&vault);
    return true;
}
