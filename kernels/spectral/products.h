/* One back end's compiled products. */
#ifndef PMNS_SPECTRAL_PRODUCTS_H
#define PMNS_SPECTRAL_PRODUCTS_H

#include "kernels/spectral/shape.h"
#include "kernels/vector/vector.h"

/* product.h's multiply(), for one shape. */
typedef void product_function(const vec *restrict tables, vec *restrict state, vec *r, const vec *a,
                              const vec *b, const pmns_spectral_shape *shape);

/* `square` ignores b, and need not leave its coefficients in the state. */
typedef struct {
    product_function *product, *square;
} pmns_products;

/* For a shape that pmns_spectral_has_product() allows. */
pmns_products PMNS_PER_BACKEND(pmns_spectral_products)(const pmns_spectral_shape *shape);

#endif
