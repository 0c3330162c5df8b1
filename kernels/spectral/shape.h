/* The degrees of the spectral kernel, and where a ring of each keeps things.
 *
 * A vector's lanes are shared equally among the ring's slots, `width` lanes each.  Coefficient j
 * of a slot's polynomial sits in vector j / width, at lane j % width of that slot's share. */
#ifndef PMNS_SPECTRAL_SHAPE_H
#define PMNS_SPECTRAL_SHAPE_H

#include "kernels/base/compiler.h"

/* X(degree) for each; all are 2^k, 3 * 2^k or 5 * 2^k. */
#define PMNS_SPECTRAL_DEGREES(X)                                                                   \
    X(16) X(24) X(32) X(40) X(48) X(64) X(80) X(96) X(128) X(160) X(192) X(256) X(320)
#define PMNS_SPECTRAL_LISTED(degree) degree,
#define PMNS_SPECTRAL_DEGREE_LIST {PMNS_SPECTRAL_DEGREES(PMNS_SPECTRAL_LISTED)}
#define PMNS_SPECTRAL_MAX_DEGREE 320
#define PMNS_SPECTRAL_MAX_RADIX 5

/* Conversion takes in this many digits per product. */
#define PMNS_SPECTRAL_DIGITS 8

/* The odd part of a degree: the radix of the transforms' outermost layer. */
PMNS_INLINE int pmns_spectral_radix(int degree)
{
    return degree >> __builtin_ctz((unsigned)degree);
}

/* Whether a back end has a product with its lanes in one share or two; every degree has one.
 * Two moduli side by side save a lane layer and fill the pipelines at small degrees.  At large
 * ones their code and tables overflow the first-level caches. */
PMNS_INLINE bool pmns_spectral_has_product(int degree, int lanes, int shares)
{
    if (shares == 2)
        return degree <= 12 * lanes;
    return degree >= (lanes == 8 ? 48 : 32);
}

/* The constants of a ring, each a vector that repeats one value per slot. */
enum {
    PMNS_SPECTRAL_ROOT_BETA,
    PMNS_SPECTRAL_INVERSE_ROOT_BETA,
    PMNS_SPECTRAL_LIMIT,
    PMNS_SPECTRAL_FIELD, /* the first of those that describe m; residue.h lays them out */
    PMNS_SPECTRAL_FIELD_SIZE = 8,
    PMNS_SPECTRAL_CONSTANTS = PMNS_SPECTRAL_FIELD + PMNS_SPECTRAL_FIELD_SIZE,
};

/* The vectors at the start of a workspace. */
enum {
    PMNS_SPECTRAL_TRIPPED,      /* a lane's top bit is set for good by a product out of bounds */
    PMNS_SPECTRAL_COEFFICIENTS, /* of the last product; then as many again, for its passes */
};

/* How a transform runs its last layers, whose butterflies join lanes of one vector.  Each of the
 * `paired` ones exchanges lanes between two vectors and then joins those.  If the vectors come in
 * fours, the last two layers are instead one step of radix 4 on a transposed *quartet*; with two
 * lanes to a slot, that takes in a layer that would have joined whole vectors. */
typedef struct {
    int paired;
    bool quartets;
    int least_span;       /* of the layers left to join whole vectors */
    int quartet_twiddles; /* three for each, after one for each pair in each paired layer */
    int twiddles;
} pmns_lane_plan;

PMNS_INLINE pmns_lane_plan pmns_lane_plan_of(int vectors, int lane_layers)
{
    bool quartets = vectors % 4 == 0;
    int paired = !quartets ? lane_layers : lane_layers > 2 ? lane_layers - 2 : 0;
    int before = paired * ((vectors + 1) / 2);
    return (pmns_lane_plan){paired, quartets, quartets && lane_layers == 1 ? 2 : 1, before,
                            before + (quartets ? 3 * vectors / 4 : 0)};
}

typedef struct {
    int degree, radix, width;
    int lane_layers; /* log2(width) */
    int reals;       /* vectors in a polynomial, or in its NTT */
    int complexes;   /* pairs of vectors, real and imaginary, in its FFT */
    int padded;      /* complexes rounded up to even, since lane layers take two at a time */
    int element;     /* vectors in an element: the padded FFT, then the NTT */
    pmns_lane_plan fft_plan, ntt_plan;

    /* With few vectors and cheap sums of products, the NTT waits on latency.  A shallow one adds
     * products to shorten its chains: it runs two layers at once, and the inverse ends with a
     * matrix even for a power of two. */
    bool shallow;
    int last_radix;

    /* Where each table starts, counted in pairs of vectors from the ring's constants.  A complex
     * factor takes one pair, and so does a factor modulo m.  tables.c says what they hold. */
    int fft_forward, fft_inverse, fft_scale;
    int fft_cubes, fft_lanes; /* from the start of either direction */
    int ntt_first, ntt_minus_m, ntt_inverse_lanes;
    int ntt_forward, ntt_forward_lanes, ntt_inverse;
    int ntt_cubes; /* from a twiddle of those three to its cube, or 0 unless shallow */
    int ntt_last;
    int table_pairs;
} pmns_spectral_shape;

/* width is a power of two that divides degree / 2; madd52 is the back end's PMNS_MADD52. */
PMNS_INLINE pmns_spectral_shape pmns_spectral_shape_of(int degree, int width, bool madd52)
{
    pmns_spectral_shape s = {.degree = degree, .width = width};
    s.radix = pmns_spectral_radix(degree);
    s.lane_layers = __builtin_ctz((unsigned)width);
    s.reals = degree >> s.lane_layers;
    s.complexes = s.reals / 2;
    s.padded = s.complexes + s.complexes % 2;
    s.element = 2 * s.padded + s.reals;
    s.fft_plan = pmns_lane_plan_of(s.complexes, s.lane_layers);
    s.ntt_plan = pmns_lane_plan_of(s.reals, s.lane_layers);
    s.shallow = madd52 && s.reals <= 12;
    s.last_radix = s.shallow && s.radix == 1 ? 2 : s.radix;

    s.fft_forward = (PMNS_SPECTRAL_CONSTANTS + 1) / 2;
    s.fft_cubes = s.complexes;
    s.fft_lanes = s.fft_cubes + s.complexes / 2;
    int direction = s.fft_lanes + s.fft_plan.twiddles;
    s.fft_inverse = s.fft_forward + direction;
    s.fft_scale = s.fft_inverse + direction;
    s.ntt_first = s.fft_scale + s.padded;
    s.ntt_minus_m = s.ntt_first + (s.radix - 1) * (s.radix - 1);
    s.ntt_inverse_lanes = s.ntt_minus_m + s.reals;
    s.ntt_forward = s.ntt_inverse_lanes + s.lane_layers;
    s.ntt_forward_lanes = s.ntt_forward + s.reals;
    s.ntt_inverse = s.ntt_forward_lanes + s.ntt_plan.twiddles;
    int end = s.ntt_inverse + (s.reals & -s.reals);
    s.ntt_cubes = s.shallow ? end - s.ntt_forward : 0;
    s.ntt_last = end + s.ntt_cubes;
    s.table_pairs = s.ntt_last + s.last_radix * s.reals;
    return s;
}

/* Once a transform has split a polynomial into `blocks` parts, radix * 2^k of them, this is the
 * rank of a part's first root among all: its number with the digits reversed. */
PMNS_INLINE int pmns_spectral_root_of(int blocks, int block)
{
    int reversed = 0;
    for (; blocks % 2 == 0; blocks /= 2, block /= 2)
        reversed = 2 * reversed + block % 2;
    return block + blocks * reversed;
}

PMNS_INLINE int pmns_swap_bits(int x, int i, int j)
{
    int differ = (x >> i ^ x >> j) & 1;
    return x ^ differ << i ^ differ << j;
}

/* Which entry of a transform's array is at a lane of a vector's share, after the exchanges of so
 * many paired layers, and then perhaps the quartets'. */
PMNS_INLINE int pmns_spectral_entry_at(const pmns_spectral_shape *s, int paired, bool transposed,
                                       int vector, int lane)
{
    int first = s->lane_layers, entry = vector << first | lane;
    if (transposed)
        entry = pmns_swap_bits(pmns_swap_bits(entry, first, 0), first + 1, 1);
    while (paired-- > 0)
        entry = pmns_swap_bits(entry, first, first - 1 - paired);
    return entry;
}

#endif
