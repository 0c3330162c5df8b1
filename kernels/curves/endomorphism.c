/* On secp256k1, (x, y) -> (beta x, y) multiplies by a cube root of unity lambda modulo the order n.
 * So k = k0 + k1 lambda with halves of 128 bits, which share their doublings. */
#include "kernels/curves/multiply.h"

#include "kernels/integer/gmp.h"
#include "kernels/integer/limbs.h"

#define SCALAR_LIMBS 4
#define HALF_LIMBS 3
#define HALF_BITS (HALF_LIMBS * PMNS_LIMB_BITS)
#define WINDOW 5
#define WINDOWS 26
#define MIDDLE (1 << (WINDOW - 1))

static_assert(PMNS_ENDOMORPHISM_SPARE == MIDDLE + 1, "a quad for each magnitude of a digit");

/* Two short pairs (a, b) with a + b lambda = 0 mod n, in two's complement.  Their determinant is n.
 */
static const pmns_limb basis[2][2][HALF_LIMBS] = {
    {{0xe86c90e49284eb15, 0x3086d221a7d46bcd, 0x0000000000000000},
     {0x90ab8056f5401b3d, 0x1bbc8129fef177d7, 0xffffffffffffffff}},
    {{0x57c1108d9d44cfd8, 0x14ca50f7a8e2f3f6, 0x0000000000000001},
     {0xe86c90e49284eb15, 0x3086d221a7d46bcd, 0x0000000000000000}},
};

/* The first row of the inverse of the basis, times 2^384 and rounded down. */
#define DUAL_POINT 6
static const pmns_limb dual[2][SCALAR_LIMBS] = {
    {0xe893209a45dbb030, 0x3daa8a1471e8ca7f, 0xe86c90e49284eb15, 0x3086d221a7d46bcd},
    {0x1571b4ae8ac47f71, 0x221208ac9df506c6, 0x6f547fa90abfe4c4, 0xe4437ed6010e8828},
};

/* MIDDLE in every window.  With this added a half lies in [0, 2^130), and a window that reads t
 * stands for t - MIDDLE. */
static const pmns_limb offset[HALF_LIMBS] = {0x0842108421084210, 0x1084210842108421,
                                             0x0000000000000002};

/* Takes the nearest point of the lattice away from (k, 0), and adds `start` to both halves.  The
 * point's coordinates err by barely more than 1/2, so the halves themselves are within 2^128. */
static void split(pmns_limb halves[2][HALF_LIMBS], const pmns_limb *k, const pmns_limb *start)
{
    mpn_add_n(halves[0], start, k, HALF_LIMBS);
    memcpy(halves[1], start, sizeof halves[1]);
    for (int row = 0; row < 2; row++) {
        pmns_limb product[2 * SCALAR_LIMBS], times[2];
        pmns_limbs_multiply(product, k, SCALAR_LIMBS, dual[row], SCALAR_LIMBS);
        mpn_add_n(times, product + DUAL_POINT, (pmns_limb[]){product[DUAL_POINT - 1] >> 63, 0}, 2);
        for (int half = 0; half < 2; half++) {
            pmns_limbs_multiply(product, basis[row][half], HALF_LIMBS, times, 2);
            mpn_sub_n(halves[half], halves[half], product, HALF_LIMBS);
        }
    }
}

/* Fills `count` spare quads with SPLIT_TOTAL, plus OTHER, plus OTHER again and so on. */
static void make_multiples(pmns_work *work, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            pmns_work_run(work, &pmns_formula_split_add, 0);
        pmns_work_run(work, &pmns_formula_split_keep, 0);
        pmns_work_move(work, PMNS_REGISTERS + i, PMNS_MULTIPLE);
    }
}

static void start_from_infinity(pmns_work *work, const pmns_point *point)
{
    pmns_work_load_base(work, point);
    pmns_work_move(work, PMNS_OTHER, PMNS_BASE);
    pmns_work_run(work, &pmns_formula_split_clear, 0);
}

static void add_multiple(pmns_work *work, int half, pmns_mask negative)
{
    pmns_mask choices[PMNS_SLOTS] = {[PMNS_SLOT_X] = pmns_ct_from_bit(half),
                                     [PMNS_SLOT_Y] = negative};
    pmns_work_run_each(work, &pmns_formula_split_pick, choices);
    pmns_work_run(work, &pmns_formula_split_add, 0);
}

static void copy_total_to_other(pmns_work *work)
{
    pmns_work_run(work, &pmns_formula_split_keep, 0);
    pmns_work_move(work, PMNS_OTHER, PMNS_MULTIPLE);
}

void pmns_endomorphism_multiply(pmns_work *work, const pmns_limb *k, const pmns_point *point)
{
    const pmns_field_kernel *field = work->curve->field;
    pmns_limb halves[2][HALF_LIMBS];
    split(halves, k, offset);
    start_from_infinity(work, point);
    make_multiples(work, MIDDLE + 1);

    pmns_work_run(work, &pmns_formula_split_clear, 0);
    for (size_t window = WINDOWS; window-- > 0;) {
        for (int half = 0; half < 2; half++) {
            uint64_t t =
                pmns_number_bits((pmns_number){halves[half], HALF_BITS}, window * WINDOW, WINDOW);
            pmns_mask negative = pmns_ct_is_zero(t & MIDDLE);
            uint64_t index = ((t - MIDDLE) ^ negative) - negative;
            field->ops->select(field, pmns_work_quad(work, PMNS_MULTIPLE),
                               pmns_work_quad(work, PMNS_REGISTERS), field->quad_size, MIDDLE + 1,
                               (uint64_t[]){index, index, index, index});
            add_multiple(work, half, negative);
        }
        for (int i = 0; i < WINDOW && window > 0; i++)
            pmns_work_run(work, &pmns_formula_split_double, 0);
    }
    copy_total_to_other(work);
}

/* The non-adjacent form: odd digits below MIDDLE in magnitude, at least WINDOW places apart.  Past
 * bit 128 the half is all sign, and one more digit at most makes the carry cancel that. */
#define SPARSE_DIGITS (128 + WINDOW)

static void recode_vartime(int8_t *digits, const pmns_limb *half)
{
    for (int bit = 0, carry = 0; bit < SPARSE_DIGITS; bit++) {
        int digit = (int)pmns_number_bits((pmns_number){half, HALF_BITS}, bit, WINDOW) + carry;
        if (digit % 2 != 0) {
            carry = digit > MIDDLE;
            digits[bit] = (int8_t)(digit - (carry << WINDOW));
            bit += WINDOW - 1;
        }
    }
}

void pmns_endomorphism_multiply_vartime(pmns_work *work, const pmns_limb *k,
                                        const pmns_point *point)
{
    pmns_limb halves[2][HALF_LIMBS];
    int8_t digits[2][SPARSE_DIGITS] = {};
    split(halves, k, (pmns_limb[HALF_LIMBS]){});
    recode_vartime(digits[0], halves[0]);
    recode_vartime(digits[1], halves[1]);

    /* The odd multiples: from P, in steps of 2P. */
    start_from_infinity(work, point);
    pmns_work_run(work, &pmns_formula_split_add, 0);
    pmns_work_move(work, PMNS_REGISTERS, PMNS_SPLIT_TOTAL);
    pmns_work_run(work, &pmns_formula_split_double, 0);
    copy_total_to_other(work);
    pmns_work_move(work, PMNS_SPLIT_TOTAL, PMNS_REGISTERS);
    make_multiples(work, MIDDLE / 2);

    pmns_work_run(work, &pmns_formula_split_clear, 0);
    bool started = false;
    for (int bit = SPARSE_DIGITS - 1; bit >= 0; bit--) {
        if (started)
            pmns_work_run(work, &pmns_formula_split_double, 0);
        for (int half = 0; half < 2; half++) {
            int digit = (int)digits[half][bit];
            if (digit == 0)
                continue;
            pmns_work_move(work, PMNS_MULTIPLE,
                           PMNS_REGISTERS + ((digit < 0 ? -digit : digit) >> 1));
            add_multiple(work, half, pmns_ct_from_bit(digit < 0));
            started = true;
        }
    }
    copy_total_to_other(work);
}
