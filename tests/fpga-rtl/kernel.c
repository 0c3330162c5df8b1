/* The fios kernel's product, as one call for Python. */
#include <stdlib.h>

#include "kernels/fios/fios.h"

/* Coefficients are in two's complement on the limbs that phi needs; the inverse's have one each.
 * Where phi allows it, `long_words` takes the kernel that the provider runs. */
__attribute__((visibility("default"))) bool
multiply(pmns_limb *result, const pmns_limb *a, const pmns_limb *b, const pmns_limb *m,
         const pmns_limb *inverse, size_t degree, int64_t lambda, size_t phi_bits, bool long_words)
{
    const pmns_montgomery_kernel *kernel =
        long_words ? &pmns_fios_kernel : &pmns_fios_hardware_kernel;
    pmns_montgomery_set set = {
        .system = {.e = {.degree = degree, .lambda = lambda}, .width = PMNS_LIMBS(phi_bits)},
        .phi_bits = phi_bits,
        .lattice = m,
        .inverse = inverse,
    };
    pmns_montgomery_sizes sizes = kernel->sizes(&set);
    void *tables = calloc(1, sizes.tables), *scratch = calloc(1, sizes.scratch);
    bool allocated = tables != NULL && scratch != NULL;
    if (allocated) {
        kernel->prepare(tables, scratch, &set);
        kernel->multiply(tables, scratch, result, a, b);
    }
    free(tables);
    free(scratch);
    return allocated;
}
