/* The fuzzer's input, read as a string of choices.  Past its end it gives zeros, and zeros describe
 * a valid request, so most inputs stay near one. */
#ifndef PMNS_FUZZ_INPUT_H
#define PMNS_FUZZ_INPUT_H

#include "kernels/base/compiler.h"
#include "tests/provider/evp_rsa.h"

void fuzz_open(const uint8_t *data, size_t size);

/* A choice below `count`, which is at most 65536. */
size_t fuzz_below(size_t count);

/* True for one byte in `odds`, and never for zero. */
bool fuzz_rarely(size_t odds);

#define FUZZ_PICK(array) ((array)[fuzz_below(PMNS_COUNT(array))])

/* A number around [0, bound), and often at an edge of that range or of a limb.  Never negative. */
void fuzz_number(mpz_t x, const mpz_t bound);

/* A number of exactly `bits` bits that is prime, often with long runs of equal bits. */
void fuzz_prime(mpz_t p, size_t bits);

/* With the given odds, damages a number that belongs below `bound`.  Says whether it did. */
bool fuzz_spoil(mpz_t x, const mpz_t bound, size_t odds);

/* With the given odds, changes, inserts or drops bytes. */
void fuzz_spoil_bytes(test_bytes *bytes, size_t odds);

/* The low `size` bytes of x, the highest first. */
test_bytes fuzz_bytes_of(const mpz_t x, size_t size);

void fuzz_from_bignum(mpz_t x, const BIGNUM *from);

#endif
