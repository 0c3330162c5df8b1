/* One back end's compiled products. */
#include "kernels/spectral/products.h"

#include "kernels/schedule/printed.h"
#include "kernels/spectral/product.h"

#ifdef PMNS_BACKEND_PORTABLE

/* One function for all shapes, since unrolling buys little without vector registers. */
static void any_product(const vec *restrict tables, vec *restrict state, vec *r, const vec *a,
                        const vec *b, const pmns_spectral_shape *shape)
{
    multiply(shape, tables, state, r, a, b);
}

pmns_products PMNS_PER_BACKEND(pmns_spectral_products)(const pmns_spectral_shape *shape)
{
    (void)shape;
    return (pmns_products){any_product, any_product};
}

#else

typedef struct {
    int degree, width;
    pmns_products functions;
} product_row;

#define FUNCTION(name)                                                                             \
    static void name(const vec *restrict tables, vec *restrict state, vec *r, const vec *a,        \
                     [[maybe_unused]] const vec *b,                                                \
                     [[maybe_unused]] const pmns_spectral_shape *shape)
#define PRODUCT(degree, shares) FUNCTION(product_##degree##_in_##shares)
#define SQUARE(degree, shares) FUNCTION(square_##degree##_in_##shares)
#define TILED(degree, shares)                                                                      \
    pmns_spectral_shape constant =                                                                 \
        pmns_spectral_shape_of(degree, PMNS_LANES / (shares), PMNS_MADD52);                        \
    multiply(&constant, tables, state, r, a, b)
#define ROW(degree, shares, square)                                                                \
    {                                                                                              \
        degree, PMNS_LANES / (shares),                                                             \
        {                                                                                          \
            product_##degree##_in_##shares, square##_##degree##_in_##shares                        \
        }                                                                                          \
    }

#if defined(PMNS_BACKEND_AVX2)
#include "kernels/spectral/products_avx2.inc"
#elif defined(PMNS_BACKEND_AVX512)
#include "kernels/spectral/products_avx512.inc"
#else
#include "kernels/spectral/products_ifma.inc"
#endif

pmns_products PMNS_PER_BACKEND(pmns_spectral_products)(const pmns_spectral_shape *shape)
{
    for (size_t i = 0; i < PMNS_COUNT(products); i++)
        if (products[i].degree == shape->degree && products[i].width == shape->width)
            return products[i].functions;
    return (pmns_products){};
}

#endif
