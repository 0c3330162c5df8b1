#include "provider/ec/der.h"

#include "kernels/integer/limbs.h"

#define INTEGER 0x02
#define SEQUENCE 0x30

/* From this length on, a length takes a second byte, behind ONE_LENGTH_BYTE. */
#define LONG_FORM 0x80
#define ONE_LENGTH_BYTE 0x81

static_assert(PMNS_DER_MAX_BYTES - 3 <= 0xff, "no length needs a third byte");

static unsigned char byte_at(const pmns_curve *curve, const pmns_limb *x, size_t index)
{
    return index < curve->size * sizeof *x ? ((const unsigned char *)x)[index] : 0;
}

/* The fewest bytes that hold x and a clear sign bit. */
static size_t integer_length(const pmns_curve *curve, const pmns_limb *x)
{
    size_t length = curve->size * sizeof *x;
    while (length > 1 && byte_at(curve, x, length - 1) == 0)
        length--;
    return length + (byte_at(curve, x, length - 1) >> 7);
}

static unsigned char *write_integer(unsigned char *at, const pmns_curve *curve, const pmns_limb *x)
{
    size_t length = integer_length(curve, x);
    *at++ = INTEGER;
    *at++ = (unsigned char)length;
    while (length-- > 0)
        *at++ = byte_at(curve, x, length);
    return at;
}

size_t pmns_der_write(unsigned char *der, const pmns_curve *curve, const pmns_signature *signature)
{
    size_t length = 4 + integer_length(curve, signature->r) + integer_length(curve, signature->s);
    unsigned char *at = der;
    *at++ = SEQUENCE;
    if (length >= LONG_FORM)
        *at++ = ONE_LENGTH_BYTE;
    *at++ = (unsigned char)length;
    at = write_integer(at, curve, signature->r);
    return (size_t)(write_integer(at, curve, signature->s) - der);
}

/* Takes the low bytes of whatever lies at *at, into a zeroed x, and moves past it. */
static bool read_integer(pmns_limb *x, const pmns_curve *curve, const unsigned char *der,
                         size_t size, size_t *at)
{
    if (*at + 2 > size || *at + 2 + der[*at + 1] > size)
        return false;
    size_t length = der[*at + 1];
    *at += 2 + length;
    unsigned char any = 0;
    for (size_t i = 0; i < length && i < curve->size * sizeof *x; i++)
        any |= ((unsigned char *)x)[i] = der[*at - 1 - i];
    return any != 0 && pmns_limbs_less(x, curve->order.limbs, curve->size);
}

/* As libcrypto does, this reads leniently and then demands that writing gives the input back. */
bool pmns_der_read(pmns_signature *signature, const pmns_curve *curve, const unsigned char *der,
                   size_t size)
{
    unsigned char canonical[PMNS_DER_MAX_BYTES];
    size_t at = size > 1 && der[1] == ONE_LENGTH_BYTE ? 3 : 2;
    *signature = (pmns_signature){};
    return read_integer(signature->r, curve, der, size, &at) &&
           read_integer(signature->s, curve, der, size, &at) &&
           pmns_der_write(canonical, curve, signature) == size && memcmp(canonical, der, size) == 0;
}
