#include "tests/fuzz/input.h"

#include <string.h>

static const uint8_t *next, *end;

void fuzz_open(const uint8_t *data, size_t size)
{
    next = data;
    end = size == 0 ? data : data + size;
}

static size_t take_byte(void)
{
    return next < end ? *next++ : 0;
}

size_t fuzz_below(size_t count)
{
    size_t value = take_byte();
    if (count > 256)
        value |= take_byte() << 8;
    return value % count;
}

/* The middle value, since libFuzzer is fond of 0x00, 0x01, 0x80 and 0xff. */
bool fuzz_rarely(size_t odds)
{
    return take_byte() % odds == odds / 2;
}

static void take_raw(mpz_t x, size_t bits)
{
    mpz_set_ui(x, 0);
    for (size_t i = 0; i < bits; i += 8) {
        mpz_mul_2exp(x, x, 8);
        mpz_add_ui(x, x, take_byte());
    }
    mpz_fdiv_r_2exp(x, x, bits);
}

/* Seeding GMP's default generator would take longer than most operations. */
static void take_seeded(mpz_t x, size_t bits,
                        void (*draw)(mpz_ptr, __gmp_randstate_struct *, mp_bitcnt_t))
{
    gmp_randstate_t random;
    gmp_randinit_lc_2exp_size(random, 128);
    gmp_randseed_ui(random, fuzz_below(65536) + 1);
    draw(x, random, bits);
    gmp_randclear(random);
}

static void nudge(mpz_t x)
{
    mpz_add_ui(x, x, fuzz_below(40));
    mpz_sub_ui(x, x, 32);
    mpz_abs(x, x);
}

void fuzz_number(mpz_t x, const mpz_t bound)
{
    size_t bits = mpz_sizeinbase(bound, 2);
    switch (fuzz_below(10)) {
    case 1:
        take_raw(x, bits);
        break;
    case 2:
        take_seeded(x, bits - 1, mpz_rrandomb);
        break;
    case 3:
        take_seeded(x, fuzz_below(bits), mpz_urandomb);
        break;
    case 4:
        mpz_set_ui(x, fuzz_below(256));
        break;
    case 5:
        mpz_fdiv_q_ui(x, bound, 1 + fuzz_below(3));
        nudge(x);
        break;
    case 6:
        mpz_ui_pow_ui(x, 2, fuzz_below(bits + 1));
        nudge(x);
        break;
    default:
        take_seeded(x, bits + 64, mpz_urandomb);
        if (mpz_sgn(bound) > 0)
            mpz_mod(x, x, bound);
    }
}

void fuzz_prime(mpz_t p, size_t bits)
{
    mpz_t step;
    mpz_init(step);
    mpz_setbit(step, bits - 1);
    fuzz_number(p, step);
    mpz_fdiv_r_2exp(p, p, bits - 1);
    mpz_setbit(p, bits - 1);

    /* The power of two in p - 1 decides how set-up finds its root. */
    size_t twos = fuzz_rarely(2) ? 1 + fuzz_below(80) : 1;
    mpz_ui_pow_ui(step, 2, twos);
    mpz_fdiv_q_2exp(p, p, twos);
    mpz_mul_2exp(p, p, twos);
    mpz_setbit(p, 0);
    if (mpz_tstbit(p, bits - 2))
        mpz_neg(step, step);
    while (!mpz_probab_prime_p(p, 1))
        mpz_add(p, p, step);
    mpz_clear(step);
}

bool fuzz_spoil(mpz_t x, const mpz_t bound, size_t odds)
{
    if (!fuzz_rarely(odds))
        return false;
    mpz_t original_bound; /* x may be the bound */
    mpz_init_set(original_bound, bound);
    switch (fuzz_below(7)) {
    case 0:
        mpz_combit(x, fuzz_below(mpz_sizeinbase(bound, 2) + 2));
        break;
    case 1:
        mpz_addmul_ui(x, original_bound, 1 + fuzz_below(3));
        break;
    case 2:
        mpz_sub(x, original_bound, x);
        mpz_abs(x, x);
        break;
    case 3:
        mpz_mul_2exp(x, x, fuzz_below(130));
        break;
    case 4:
        mpz_set_ui(x, fuzz_below(3));
        break;
    case 5:
        mpz_fdiv_q_2exp(original_bound, original_bound, 1);
        mpz_add(x, x, original_bound);
        break;
    default:
        fuzz_number(x, original_bound);
    }
    mpz_clear(original_bound);
    return true;
}

void fuzz_spoil_bytes(test_bytes *bytes, size_t odds)
{
    if (!fuzz_rarely(odds))
        return;
    for (size_t edits = 1 + fuzz_below(4); edits > 0 && bytes->size < TEST_MAX_BYTES; edits--) {
        size_t at = fuzz_below(bytes->size + 1), kind = fuzz_below(4);
        unsigned char *place = bytes->data + at;
        if (kind == 0 || at == bytes->size) {
            memmove(place + 1, place, bytes->size++ - at);
            *place = (unsigned char)take_byte();
        } else if (kind == 1) {
            memmove(place, place + 1, --bytes->size - at);
        } else if (kind == 2) {
            bytes->size = at;
        } else {
            *place = (unsigned char)(*place + take_byte());
        }
    }
}

test_bytes fuzz_bytes_of(const mpz_t x, size_t size)
{
    test_bytes bytes = {.ok = true, .size = size};
    ck_assert_uint_le(size, TEST_MAX_BYTES);
    for (size_t i = 0; i < size; i++)
        bytes.data[size - 1 - i] = (unsigned char)(mpz_getlimbn(x, (long)i / 8) >> 8 * (i % 8));
    return bytes;
}

void fuzz_from_bignum(mpz_t x, const BIGNUM *from)
{
    unsigned char bytes[TEST_MAX_BYTES];
    mpz_import(x, (size_t)BN_bn2bin(from, bytes), 1, 1, 0, 0, bytes);
}
