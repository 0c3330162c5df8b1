/* Carries taint through GMP.  Valgrind loses it in the carry flag of GMP's loops, and
 * MemorySanitizer does not see inside GMP at all.  So the linker sends pmns's calls here: the real
 * function runs, under Valgrind's eyes, and if any input was secret then every output becomes so.
 */
#include "kernels/integer/gmp.h"
#include "tests/secrecy/taint.h"

#define WRAPPER(name) __wrap___gmpn_##name
#define REAL(name) __real___gmpn_##name
#define DECLARE(name) typeof(mpn_##name) WRAPPER(name), REAL(name)

DECLARE(add_n);
DECLARE(addmul_1);
DECLARE(cnd_add_n);
DECLARE(sec_mul);
DECLARE(sec_sqr);
DECLARE(sub_n);

static bool is_secret(mp_srcptr limbs, mp_size_t size)
{
    return taint_is_secret(limbs, size * sizeof *limbs);
}

static mp_limb_t mark_outputs(bool secret, mp_ptr r, mp_size_t size, mp_limb_t carry)
{
    void (*mark)(const void *, size_t) = secret ? taint_mark_secret : taint_mark_public;
    mark(r, size * sizeof *r);
    mark(&carry, sizeof carry);
    return carry;
}

mp_limb_t WRAPPER(add_n)(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t size)
{
    bool secret = is_secret(a, size) || is_secret(b, size);
    return mark_outputs(secret, r, size, REAL(add_n)(r, a, b, size));
}

mp_limb_t WRAPPER(sub_n)(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t size)
{
    bool secret = is_secret(a, size) || is_secret(b, size);
    return mark_outputs(secret, r, size, REAL(sub_n)(r, a, b, size));
}

mp_limb_t WRAPPER(cnd_add_n)(mp_limb_t condition, mp_ptr r, mp_srcptr a, mp_srcptr b,
                             mp_size_t size)
{
    bool secret = is_secret(&condition, 1) || is_secret(a, size) || is_secret(b, size);
    return mark_outputs(secret, r, size, REAL(cnd_add_n)(condition, r, a, b, size));
}

mp_limb_t WRAPPER(addmul_1)(mp_ptr r, mp_srcptr a, mp_size_t size, mp_limb_t word)
{
    bool secret = is_secret(&word, 1) || is_secret(a, size) || is_secret(r, size);
    return mark_outputs(secret, r, size, REAL(addmul_1)(r, a, size, word));
}

void WRAPPER(sec_mul)(mp_ptr r, mp_srcptr a, mp_size_t a_size, mp_srcptr b, mp_size_t b_size,
                      mp_ptr scratch)
{
    REAL(sec_mul)(r, a, a_size, b, b_size, scratch);
    mark_outputs(is_secret(a, a_size) || is_secret(b, b_size), r, a_size + b_size, 0);
}

void WRAPPER(sec_sqr)(mp_ptr r, mp_srcptr a, mp_size_t size, mp_ptr scratch)
{
    REAL(sec_sqr)(r, a, size, scratch);
    mark_outputs(is_secret(a, size), r, 2 * size, 0);
}
