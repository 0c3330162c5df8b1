/* RSA on a chosen input, through the real module: a signature, and the bare power that decrypts,
 * whose input EVP would blind first. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include <stdlib.h>

#include <openssl/provider.h>
#include <openssl/rsa.h>

#include "bench/timing/cases.h"
#include "provider/dispatch.h"
#include "provider/names.h"

#define MAX_BYTES 2048

static RSA *rsa;
static BIGNUM *input, *output;
static BN_CTX *scratch;
static unsigned char fixed[MAX_BYTES];
static int size;

static RSA *hooked_copy(const EVP_PKEY *key)
{
    OSSL_PROVIDER *pmns = OSSL_PROVIDER_load(bench_pmns, PMNS_PROVIDER_NAME);
    const OSSL_ALGORITHM *type = OSSL_PROVIDER_query_operation(pmns, OSSL_OP_KEYMGMT, &(int){});
    while (strncmp(type->algorithm_names, "RSA:", 4) != 0)
        type++;
    const OSSL_DISPATCH *keymgmt = type->implementation;
    RSA *copy =
        PMNS_FUNCTION(keymgmt, keymgmt_new, KEYMGMT_NEW)(OSSL_PROVIDER_get0_provider_ctx(pmns));
    OSSL_PARAM *params = NULL;
    bench_require(copy != NULL && EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params) &&
                      PMNS_FUNCTION(keymgmt, keymgmt_import,
                                    KEYMGMT_IMPORT)(copy, OSSL_KEYMGMT_SELECT_KEYPAIR, params),
                  "import a key");
    OSSL_PARAM_free(params);
    return copy;
}

/* The fixed input is 1 modulo p and 0 modulo q, so one half of the work is all zeros.  Its top byte
 * is that of the random ones: the key is drawn again until that suits. */
static void open_key(const char *bits, pmns_isa isa)
{
    (void)isa;
    input = BN_new(), output = BN_new(), scratch = BN_CTX_new();
    do {
        size_t length = strtoul(bits, NULL, 10);
        EVP_PKEY *key = EVP_PKEY_Q_keygen(bench_stock, NULL, "RSA", length);
        bench_require(key != NULL, "make a key of that size");
        RSA_free(rsa);
        rsa = hooked_copy(key);
        EVP_PKEY_free(key);
        size = RSA_size(rsa);
        bench_require(size <= MAX_BYTES &&
                          BN_mul(input, RSA_get0_q(rsa), RSA_get0_iqmp(rsa), scratch) &&
                          BN_bn2binpad(input, fixed, size) == size,
                      "make the fixed input");
    } while (fixed[0] == 0 || fixed[0] > 0x7f);
}

static double draw_input(pmns_mask is_fixed)
{
    unsigned char bytes[MAX_BYTES];
    timing_draw(bytes, fixed, (size_t)size, is_fixed);
    bytes[0] = fixed[0];
    bench_require(BN_bin2bn(bytes, size, input) != NULL, "make an input");
    return 0;
}

static bool power(void)
{
    return RSA_meth_get_mod_exp(RSA_get_method(rsa))(output, input, rsa, scratch);
}

static unsigned char digest[32];

static double draw_digest(pmns_mask is_fixed)
{
    static const unsigned char zeros[sizeof digest];
    timing_draw(digest, zeros, sizeof digest, is_fixed);
    return 0;
}

static bool sign(void)
{
    static unsigned char signature[MAX_BYTES];
    return RSA_private_encrypt(sizeof digest, digest, signature, rsa, RSA_PKCS1_PADDING) > 0;
}

const timing_case timing_rsa_sign = {"rsa-sign", "spectral", open_key, draw_digest, sign};
const timing_case timing_rsa_input = {"rsa-input", "spectral", open_key, draw_input, power};
