/* The methods' half of watch.h.  As pmns registers a method, the linker lets this put an observer
 * around it. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <cpuid.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/dh.h>
#include <openssl/ec.h>
#include <openssl/rsa.h>

#include "kernels/base/compiler.h"
#include "provider/assumptions/rsa.h"
#include "provider/cache/cache.h"
#include "tests/residue/watch.h"

#define STACK_BYTES 65536
#define MAX_BYTES 2048

static char stack_image[STACK_BYTES];
static alignas(64) char register_image[16384];

void __real_pmns_wipe_traces(void);

/* The test's own handling of secrets must not count. */
static PMNS_NOINLINE void clean_slate(void)
{
    char stack[STACK_BYTES + 4096];
    explicit_bzero(stack, sizeof stack);
    memset(register_image, 0, sizeof register_image);
    __real_pmns_wipe_traces();
}

static bool has_xsave;

__attribute__((constructor)) static void look_for_xsave(void)
{
    unsigned eax, ebx, ecx = 0, edx;
    has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_OSXSAVE);
}

/* Makes no call before it has copied both, since that would overwrite them. */
PMNS_INLINE void take_images(void)
{
    if (has_xsave) /* all but the masks, which libc's string functions fill */
        __asm__ volatile("xsave %0" : "+m"(register_image) : "a"(0xc6), "d"(0));
    else
        __asm__ volatile("fxsave %0" : "+m"(register_image));
    char *to = stack_image;
    size_t count = STACK_BYTES;
    __asm__ volatile("mov %%rsp, %%rsi\n sub %%rcx, %%rsi\n rep movsb"
                     : "+D"(to), "+c"(count)
                     :
                     : "rsi", "memory", "cc");
}

bool test_skips_wiping;

/* What pmns means to wipe includes values that were never in a vault. */
void __wrap_pmns_wipe_traces(void)
{
    take_images();
    test_column column = test_watching == TEST_WATCHED ? TEST_TRANSIENT : TEST_PUBLIC;
    if (test_watching != TEST_UNWATCHED) {
        test_ledger_enter(column, register_image, sizeof register_image);
        test_ledger_enter(column, stack_image, sizeof stack_image);
    }
    explicit_bzero(register_image, sizeof register_image);
    if (!test_skips_wiping)
        __real_pmns_wipe_traces();
}

PMNS_INLINE void inspect(void)
{
    take_images();
    if (test_watching == TEST_WATCHED) {
        test_ledger_enter(TEST_REGISTERS, register_image, sizeof register_image);
        test_ledger_enter(TEST_STACK, stack_image, sizeof stack_image);
    }
}

bool __real_pmns_cache_recount(pmns_entry *entry);

/* Ends each step of set-up, after which gradual set-up may return to the host. */
bool __wrap_pmns_cache_recount(pmns_entry *entry)
{
    if (!entry->cache->is_public) {
        inspect();
        test_note_vault(&entry->vault);
        clean_slate();
    }
    return __real_pmns_cache_recount(entry);
}

#define OBSERVED(call)                                                                             \
    ({                                                                                             \
        clean_slate();                                                                             \
        int observed = (call);                                                                     \
        inspect();                                                                                 \
        observed;                                                                                  \
    })

/* In both byte orders. */
static void note_number(const BIGNUM *x, bool is_secret)
{
    static unsigned char bytes[2 * MAX_BYTES];
    if (x == NULL || BN_bn2lebinpad(x, bytes, MAX_BYTES) < 0)
        return;
    BN_bn2binpad(x, bytes + MAX_BYTES, MAX_BYTES);
    if (is_secret)
        test_note_secret(bytes, sizeof bytes);
    else
        test_ledger_enter(TEST_PUBLIC, bytes, sizeof bytes);
}

/* Set-up ends with a rehearsal on n/2. */
static void note_rsa_key(const RSA *rsa)
{
    pmns_rsa_parts parts;
    pmns_rsa_get_parts(&parts, rsa);
    note_number(parts.n, false);
    BIGNUM *rehearsed = BN_new();
    if (BN_rshift1(rehearsed, parts.n))
        note_number(rehearsed, false);
    BN_free(rehearsed);
    note_number(RSA_get0_d(rsa), true);
    for (size_t i = 0; i < parts.count; i++) {
        note_number(parts.primes[i], true);
        note_number(parts.exponents[i], true);
        note_number(parts.coefficients[i], true);
    }
}

typedef int rsa_power(BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch);
typedef int rsa_sign(int size, const unsigned char *in, unsigned char *out, RSA *rsa, int padding);
typedef int rsa_finish(RSA *rsa);
typedef int dh_power(const DH *dh, BIGNUM *out, const BIGNUM *base, const BIGNUM *secret,
                     const BIGNUM *p, BN_CTX *scratch, BN_MONT_CTX *cached);
typedef int ec_sign(int type, const unsigned char *digest, int digest_size, unsigned char *der,
                    unsigned *size, const BIGNUM *nonce_inverse, const BIGNUM *r, EC_KEY *key);
typedef int ec_derive(unsigned char **secret, size_t *size, const EC_POINT *peer,
                      const EC_KEY *key);
typedef int ec_generate(EC_KEY *key);

/* pmns's own. */
static struct {
    rsa_power *rsa_power;
    rsa_sign *rsa_sign;
    rsa_finish *rsa_finish;
    dh_power *dh_power;
    ec_sign *ec_sign;
    ec_derive *ec_derive;
    ec_generate *ec_generate;
} real;

static bool power_was_called;

static int observe_rsa_power(BIGNUM *out, const BIGNUM *in, RSA *rsa, BN_CTX *scratch)
{
    power_was_called = true;
    int result = OBSERVED(real.rsa_power(out, in, rsa, scratch));
    note_rsa_key(rsa);
    note_number(in, true);
    note_number(out, true);
    return result;
}

static int observe_rsa_sign(int size, const unsigned char *in, unsigned char *out, RSA *rsa,
                            int padding)
{
    power_was_called = false;
    clean_slate();
    int result = real.rsa_sign(size, in, out, rsa, padding);
    if (!power_was_called) /* else pmns's part has been seen, and the rest is libcrypto's blinding
                            */
        inspect();
    note_rsa_key(rsa);
    BIGNUM *signature = BN_bin2bn(out, result, NULL);
    note_number(signature, false);
    BN_free(signature);
    return result;
}

/* This seals the key's entry. */
static int observe_rsa_finish(RSA *rsa)
{
    return OBSERVED(real.rsa_finish(rsa));
}

static int observe_dh_power(const DH *dh, BIGNUM *out, const BIGNUM *base, const BIGNUM *secret,
                            const BIGNUM *p, BN_CTX *scratch, BN_MONT_CTX *cached)
{
    int result = OBSERVED(real.dh_power(dh, out, base, secret, p, scratch, cached));
    note_number(base, false);
    note_number(secret, true);
    note_number(out, base != DH_get0_g(dh));
    return result;
}

/* k = (digest + r * key) / s, and its inverse, for a digest no longer than the order. */
static void note_nonce(const EC_KEY *key, const unsigned char *digest, int digest_size,
                       const unsigned char *der, unsigned size)
{
    test_watch_mode mode = test_watching;
    test_watching = TEST_UNWATCHED;
    const BIGNUM *order = EC_GROUP_get0_order(EC_KEY_get0_group(key));
    ECDSA_SIG *signature = d2i_ECDSA_SIG(NULL, &der, size);
    const BIGNUM *r = ECDSA_SIG_get0_r(signature), *s = ECDSA_SIG_get0_s(signature);
    BN_CTX *scratch = BN_CTX_new();
    BIGNUM *nonce = BN_bin2bn(digest, digest_size, NULL), *term = BN_new();
    if (!BN_mod_mul(term, r, EC_KEY_get0_private_key(key), order, scratch) ||
        !BN_add(nonce, nonce, term) || !BN_mod_inverse(term, s, order, scratch) ||
        !BN_mod_mul(nonce, nonce, term, order, scratch) ||
        !BN_mod_inverse(term, nonce, order, scratch))
        abort();
    test_watching = mode;
    note_number(r, false);
    note_number(s, false);
    note_number(nonce, true);
    note_number(term, true);
    BN_clear_free(nonce);
    BN_clear_free(term);
    BN_CTX_free(scratch);
    ECDSA_SIG_free(signature);
}

static int observe_ec_sign(int type, const unsigned char *digest, int digest_size,
                           unsigned char *der, unsigned *size, const BIGNUM *nonce_inverse,
                           const BIGNUM *r, EC_KEY *key)
{
    int result =
        OBSERVED(real.ec_sign(type, digest, digest_size, der, size, nonce_inverse, r, key));
    note_number(EC_KEY_get0_private_key(key), true);
    if (result == 1)
        note_nonce(key, digest, digest_size, der, *size);
    return result;
}

/* Also in Montgomery's form, in which libcrypto keeps it.  This overwrites x. */
static void note_coordinate(BIGNUM *x, const BIGNUM *p)
{
    note_number(x, false);
    BN_CTX *scratch = BN_CTX_new();
    if (!BN_mod_lshift(x, x, (BN_num_bits(p) + 63) / 64 * 64, p, scratch))
        abort();
    note_number(x, false);
    BN_CTX_free(scratch);
}

static void note_point(const EC_KEY *key, const EC_POINT *point)
{
    const EC_GROUP *group = EC_KEY_get0_group(key);
    BIGNUM *x = BN_new(), *y = BN_new();
    EC_POINT_get_affine_coordinates(group, point, x, y, NULL);
    note_coordinate(x, EC_GROUP_get0_field(group));
    note_coordinate(y, EC_GROUP_get0_field(group));
    BN_free(x);
    BN_free(y);
}

static int observe_ec_derive(unsigned char **secret, size_t *size, const EC_POINT *peer,
                             const EC_KEY *key)
{
    int result = OBSERVED(real.ec_derive(secret, size, peer, key));
    note_point(key, peer);
    note_number(EC_KEY_get0_private_key(key), true);
    BIGNUM *shared = BN_bin2bn(*secret, (int)*size, NULL);
    note_number(shared, true);
    BN_clear_free(shared);
    return result;
}

static int observe_ec_generate(EC_KEY *key)
{
    int result = OBSERVED(real.ec_generate(key));
    note_point(key, EC_KEY_get0_public_key(key));
    note_number(EC_KEY_get0_private_key(key), true);
    return result;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define INTERCEPT(result_type, setter, method_type, name)                                          \
    result_type __real_##setter(method_type *method, name *function);                              \
    result_type __wrap_##setter(method_type *method, name *function)                               \
    {                                                                                              \
        real.name = function;                                                                      \
        return __real_##setter(method, observe_##name);                                            \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

INTERCEPT(int, RSA_meth_set_mod_exp, RSA_METHOD, rsa_power)
INTERCEPT(int, RSA_meth_set_priv_enc, RSA_METHOD, rsa_sign)
INTERCEPT(int, RSA_meth_set_finish, RSA_METHOD, rsa_finish)
INTERCEPT(int, DH_meth_set_bn_mod_exp, DH_METHOD, dh_power)
INTERCEPT(void, EC_KEY_METHOD_set_compute_key, EC_KEY_METHOD, ec_derive)
INTERCEPT(void, EC_KEY_METHOD_set_keygen, EC_KEY_METHOD, ec_generate)

void __real_EC_KEY_METHOD_set_sign(EC_KEY_METHOD *method, ec_sign *sign, void (*setup)(void),
                                   void (*sign_numbers)(void));

void __wrap_EC_KEY_METHOD_set_sign(EC_KEY_METHOD *method, ec_sign *sign, void (*setup)(void),
                                   void (*sign_numbers)(void))
{
    real.ec_sign = sign;
    __real_EC_KEY_METHOD_set_sign(method, observe_ec_sign, setup, sign_numbers);
}
