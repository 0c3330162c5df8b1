#include "kernels/curves/invert.h"

#include "kernels/curves/curve.h"

/* A burst of divsteps runs in two words, and a batch of bursts takes one digit off f and g. */
#define BURST 20
#define BURSTS 3
#define DIGIT_BITS (BURST * BURSTS)
#define DIGIT_MASK ((INT64_C(1) << DIGIT_BITS) - 1)
#define MAX_DIGITS (PMNS_CURVE_MAX_LIMBS * PMNS_LIMB_BITS / DIGIT_BITS + 1)

typedef __int128 wide;

/* Digits in [0, 2^DIGIT_BITS), but for the last, which has the sign. */
typedef int64_t digits[MAX_DIGITS];

/* f R = d x and g R = e x modulo m throughout, with d and e in (-2m, m).  At the end f is 1 or -1.
 */
typedef struct {
    digits m, f, g, d, e;
    uint64_t m_inverse; /* -1/m mod 2^64 */
    int64_t zeta;       /* -(delta + 1/2) */
} inversion;

/* Some steps take (f, g) to (u f + v g, q f + r g) / 2^steps.  Each row sums to at most 2^steps in
 * magnitude. */
typedef struct {
    int64_t u, v, q, r;
} transition;

static void to_digits(int64_t *r, size_t count, const pmns_limb *x, size_t bits)
{
    for (size_t i = 0; i < count; i++)
        r[i] = (int64_t)pmns_number_bits((pmns_number){x, bits}, i * DIGIT_BITS, DIGIT_BITS);
}

static void start(inversion *state, size_t count, const pmns_modulus *m, const pmns_limb *x)
{
    to_digits(state->m, count, m->p, m->bits);
    to_digits(state->g, count, x, m->bits);
    to_digits(state->e, count, m->one, m->bits);
    memcpy(state->f, state->m, sizeof state->f);
    memset(state->d, 0, sizeof state->d);
    state->m_inverse = m->p_inverse;
    state->zeta = -1;
}

/* Each step waits for the last one's parity, so `odd` is taken from the sum before that is halved.
 */
typedef struct {
    uint64_t f, g;
    int64_t zeta;
    pmns_mask odd;
} divstate;

PMNS_INLINE void divstep(divstate *s)
{
    pmns_mask positive = pmns_ct_barrier(s->zeta >> 63), swap = positive & s->odd;
    uint64_t sum = pmns_ct_barrier(s->g - swap) + ((s->f ^ positive) & s->odd);
    s->f = pmns_ct_select(swap, s->g, s->f);
    s->g = (int64_t)sum >> 1;
    s->odd = pmns_ct_barrier((int64_t)(sum << 62) >> 63);
    s->zeta = (int64_t)(s->zeta ^ swap) - 1;
}

/* A burst's word is the low bits of f or g, less its row of the matrix in two fields above them.
 * The steps act on all three at once, and shift the fields down to these places.  Entries lie in
 * (-2^BURST, 2^BURST], so their negatives fit BURST + 1 bits. */
#define FIRST_FIELD (BURST + 1)
#define SECOND_FIELD (2 * FIRST_FIELD)

PMNS_INLINE uint64_t pack(uint64_t value, int field)
{
    return (value & ((1 << BURST) - 1)) - (UINT64_C(1) << (field + BURST));
}

PMNS_INLINE void unpack(int64_t *first, int64_t *second, uint64_t word)
{
    word += UINT64_C(1) << (FIRST_FIELD - 1);
    *first = -((int64_t)(word << (64 - SECOND_FIELD)) >> (64 - FIRST_FIELD));
    *second = -((int64_t)(word + (UINT64_C(1) << (SECOND_FIELD - 1))) >> SECOND_FIELD);
}

PMNS_INLINE void find_transitions(transition *total, inversion *states, int ways)
{
    uint64_t f[2], g[2];
    divstate words[2];
    for (int i = 0; i < ways; i++) {
        f[i] = states[i].f[0];
        g[i] = states[i].g[0];
        words[i].zeta = states[i].zeta;
        total[i] = (transition){1, 0, 0, 1};
    }
    for (int burst = 0; burst < BURSTS; burst++) {
        PMNS_UNROLLED
        for (int i = 0; i < ways; i++) {
            words[i].f = pack(f[i], FIRST_FIELD);
            words[i].g = pack(g[i], SECOND_FIELD);
            words[i].odd = pmns_ct_from_bit(g[i] & 1);
        }
        PMNS_UNROLLED
        for (int step = 0; step < BURST; step++) {
            divstep(&words[0]);
            if (ways == 2)
                divstep(&words[1]);
        }
        PMNS_UNROLLED
        for (int i = 0; i < ways; i++) {
            transition t, s = total[i];
            unpack(&t.u, &t.v, words[i].f);
            unpack(&t.q, &t.r, words[i].g);
            uint64_t next_f = (t.u * f[i] + t.v * g[i]) >> BURST;
            g[i] = (t.q * f[i] + t.r * g[i]) >> BURST;
            f[i] = next_f;
            total[i] = (transition){t.u * s.u + t.v * s.q, t.u * s.v + t.v * s.r,
                                    t.q * s.u + t.r * s.q, t.q * s.v + t.r * s.r};
        }
    }
    for (int i = 0; i < ways; i++)
        states[i].zeta = words[i].zeta;
}

/* (x, y) = (t (x, y) + (x_times, y_times) m) / 2^DIGIT_BITS, where the division is exact. */
PMNS_INLINE void transform(int64_t *x, int64_t *y, size_t count, transition t, const int64_t *m,
                           int64_t x_times, int64_t y_times)
{
    wide x_sum = 0, y_sum = 0;
    for (size_t i = 0; i < count; i++) {
        x_sum += (wide)t.u * x[i] + (wide)t.v * y[i] + (wide)x_times * m[i];
        y_sum += (wide)t.q * x[i] + (wide)t.r * y[i] + (wide)y_times * m[i];
        if (i > 0) {
            x[i - 1] = (int64_t)x_sum & DIGIT_MASK;
            y[i - 1] = (int64_t)y_sum & DIGIT_MASK;
        }
        x_sum >>= DIGIT_BITS;
        y_sum >>= DIGIT_BITS;
    }
    x[count - 1] = (int64_t)x_sum;
    y[count - 1] = (int64_t)y_sum;
}

/* The multiple of m that makes u d + v e divisible.  It first adds m to each of d and e that is
 * negative, which puts them in (-m, m), and then takes away less than 2^DIGIT_BITS times m. */
static int64_t multiple_for(const inversion *state, size_t count, int64_t u, int64_t v)
{
    int64_t lift = (u & (int64_t)pmns_ct_barrier(state->d[count - 1] >> 63)) +
                   (v & (int64_t)pmns_ct_barrier(state->e[count - 1] >> 63));
    uint64_t low = (uint64_t)u * state->d[0] + (uint64_t)v * state->e[0];
    return lift - (int64_t)((lift - low * state->m_inverse) & DIGIT_MASK);
}

static void advance(inversion *state, size_t count, transition t)
{
    transform(state->f, state->g, count, t, state->m, 0, 0);
    transform(state->d, state->e, count, t, state->m, multiple_for(state, count, t.u, t.v),
              multiple_for(state, count, t.q, t.r));
}

/* Negates d under the mask, then adds m if it is negative. */
static void lift(inversion *state, size_t count, pmns_mask negate)
{
    int64_t *d = state->d;
    for (int pass = 0; pass < 2; pass++) {
        pmns_mask negative = pmns_ct_barrier(d[count - 1] >> 63);
        int64_t carry = 0;
        for (size_t i = 0; i < count; i++) {
            carry +=
                (int64_t)(pass == 0 ? (d[i] ^ negate) - negate : d[i] + (state->m[i] & negative));
            d[i] = i + 1 < count ? carry & DIGIT_MASK : carry;
            carry >>= DIGIT_BITS;
        }
    }
}

static void finish(pmns_limb *x, size_t size, inversion *state, size_t count)
{
    lift(state, count, 0);
    lift(state, count, pmns_ct_barrier(state->f[count - 1] >> 63));

    pmns_u128 pending = 0;
    for (size_t i = 0, next = 0, held = 0; i < size; i++, held -= PMNS_LIMB_BITS) {
        for (; held < PMNS_LIMB_BITS; held += DIGIT_BITS)
            pending |= next < count ? (pmns_u128)state->d[next++] << held : 0;
        x[i] = (pmns_limb)pending;
        pending >>= PMNS_LIMB_BITS;
    }
}

PMNS_INLINE void invert_each(const pmns_modulus *const *moduli, pmns_limb *const *values, int ways)
{
    size_t bits =
        moduli[0]->bits > moduli[ways - 1]->bits ? moduli[0]->bits : moduli[ways - 1]->bits;
    size_t count = 1;
    while (count * DIGIT_BITS < bits + 2)
        count++;

    inversion states[2];
    for (int i = 0; i < ways; i++)
        start(&states[i], count, moduli[i], values[i]);

    /* From delta = 1/2, g is zero once 4096 steps >= 9437 bits + 1.  That is the HOL Light theorem
     * DIVSTEP_ENDTOEND_BITS_SIMPLE. */
    for (size_t steps = 0; 4096 * steps < 9437 * bits + 1; steps += DIGIT_BITS) {
        transition t[2];
        find_transitions(t, states, ways);
        for (int i = 0; i < ways; i++)
            advance(&states[i], count, t[i]);
    }
    for (int i = 0; i < ways; i++)
        finish(values[i], moduli[i]->size, &states[i], count);
}

void pmns_invert(const pmns_modulus *m, pmns_limb *x)
{
    invert_each(&m, &x, 1);
}

void pmns_invert_both(const pmns_modulus *m, pmns_limb *x, const pmns_modulus *n, pmns_limb *y)
{
    invert_each((const pmns_modulus *[]){m, n}, (pmns_limb *[]){x, y}, 2);
}
