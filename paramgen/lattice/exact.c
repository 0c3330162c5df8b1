/* The exact basis.  Entries are signed digits of at most 2^23, taken modulo the power of two that
 * the pass's digits span: the transform's large terms cancel, so they need not be computed. */
#include "paramgen/lattice/stages.h"

#define DIGITS_AT_ONCE 4

/* Leaves a digit of `sum` in *digit and returns the carry. */
PMNS_INLINE vec keep_digit(double *digit, vec sum)
{
    vec carry = nearest_integers(sum * (1 / DIGIT_BASE));
    *(vec *)digit = vec_fnma(carry, vec_all(DIGIT_BASE), sum);
    return carry;
}

static void propagate_carries(double *digits, size_t count, size_t height)
{
    for (size_t row = 0; row < height; row += PMNS_LANES) {
        vec carry = {};
        for (double *digit = &digits[row]; digit < &digits[count * height]; digit += height)
            carry = keep_digit(digit, *(vec *)digit + carry);
    }
}

/* With Y = X^radix and d the degree below, the rows are: the basis below; Y^i (X^j - g_j(Y)) for
 * 0 < j < radix and i < d, where g_j is passenger j below; then the other passengers.  This writes
 * one digit of their coefficients of Y^parent, reducing by Y^d = -beta. */
static void inherit_digit(double *to, const pmns_lattice *lattice, size_t parent, size_t digit)
{
    const pmns_level *level = lattice->level, *below = level - 1;
    const pmns_coordinate *from = lattice->basis_below.coordinates;
    size_t d = below->degree, offset = digit * pmns_level_height(below);

    memcpy(to, &from[parent].digits[offset], d * sizeof *to);
    for (size_t j = 1; j < level->radix; j++) {
        size_t g = offset + d + j - 1;
        for (size_t i = 0; i < d; i++)
            to[j * d + i] = i <= parent ? -from[parent - i].digits[g]
                                        : lattice->beta * from[d + parent - i].digits[g];
    }
    memcpy(&to[level->degree], &from[parent].digits[offset + d + level->radix - 1],
           (level->rows - level->degree) * sizeof *to);
}

void pmns_lattice_lift(pmns_lattice *lattice, size_t parent)
{
    const pmns_level *level = lattice->level, *below = level - 1;
    const pmns_coordinate *children = &lattice->basis.coordinates[parent * level->radix];
    size_t height = pmns_level_height(level);

    for (size_t j = 0; j < level->radix; j++) {
        size_t digits = scale_of(lattice, children[j]).digits;
        memset(children[j].digits, 0, digits * height * sizeof(double));
        if (j > 0)
            children[j].digits[j * below->degree + parent] = 1;
    }
    /* A finished level has no more digits than its fresh coordinates. */
    size_t digits_below = pmns_pass_origin(below).fresh.digits;
    for (size_t digit = 0; digit < digits_below; digit++)
        inherit_digit(&children[0].digits[digit * height], lattice, parent, digit);
    propagate_carries(children[0].digits, lattice->pass.inherited.digits, height);
}

/* `count` digits of one strip of the product, which read the digit before `from` too.  A term is
 * at most 2^46, so the sums are exact below degree 64.  From there they rely on mixed signs: 2^53
 * is 15 standard deviations away at degree 320. */
PMNS_INLINE vec multiply_digits(double *to, const double *from, vec carry, size_t count,
                                const pmns_lattice *lattice, size_t strip)
{
    const pmns_level *level = lattice->level;
    size_t height = pmns_level_height(level), first_row = strip * PMNS_LANES;
    const vec *low = strip_of(lattice->transform_low, level, strip);
    const vec *high = strip_of(lattice->transform_high, level, strip);
    const double *previous = from - height;

    vec of_low[DIGITS_AT_ONCE], of_high[DIGITS_AT_ONCE];
    UNROLLED
    for (size_t l = 0; l < count; l++) {
        of_low[l] = *(vec *)&to[l * height + first_row];
        of_high[l] = vec_all(0);
    }
    for (size_t k = 0; k < level->degree; k++) {
        UNROLLED
        for (size_t l = 0; l < count; l++) {
            of_low[l] = vec_fma(low[k], vec_all(previous[(l + 1) * height + k]), of_low[l]);
            of_high[l] = vec_fma(high[k], vec_all(previous[l * height + k]), of_high[l]);
        }
    }
    UNROLLED
    for (size_t l = 0; l < count; l++)
        carry = keep_digit(&to[l * height + first_row], of_low[l] + of_high[l] + carry);
    return carry;
}

void pmns_lattice_apply(pmns_lattice *lattice, size_t index)
{
    const pmns_level *level = lattice->level;
    pmns_coordinate coordinate = lattice->basis.coordinates[index];
    size_t digits = scale_of(lattice, coordinate).digits, height = pmns_level_height(level);

    /* The basis moves out, to follow a digit of zeros.  The passengers stay, to be added to. */
    double *copy = lattice->coordinate_copy + height;
    memset(copy - height, 0, height * sizeof *copy);
    memcpy(copy, coordinate.digits, digits * height * sizeof *copy);
    for (size_t digit = 0; digit < digits; digit++)
        memset(&coordinate.digits[digit * height], 0, level->degree * sizeof *copy);

    for (size_t strip = 0; strip < strip_count(level); strip++) {
        vec carry = {};
        for (size_t digit = 0; digit < digits; digit += DIGITS_AT_ONCE) {
            double *to = &coordinate.digits[digit * height], *from = &copy[digit * height];
            if (digits - digit == 1)
                multiply_digits(to, from, carry, 1, lattice, strip);
            else if (digits - digit == 2)
                multiply_digits(to, from, carry, 2, lattice, strip);
            else if (digits - digit == 3)
                multiply_digits(to, from, carry, 3, lattice, strip);
            else
                carry = multiply_digits(to, from, carry, DIGITS_AT_ONCE, lattice, strip);
        }
    }
}
