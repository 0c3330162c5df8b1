/* Four lanes with AVX2 and FMA.  Include vector.h, which describes these. */
#ifndef PMNS_VECTOR_AVX2_H
#define PMNS_VECTOR_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#include "kernels/base/compiler.h"

#define PMNS_BACKEND_SUFFIX avx2
#define PMNS_LANES 4
#define PMNS_FUSED 1
#define PMNS_MADD52 0

typedef double vec __attribute__((vector_size(32)));
typedef uint64_t ivec __attribute__((vector_size(32)));

#define vec_fma _mm256_fmadd_pd
#define vec_fms _mm256_fmsub_pd
#define vec_fnma _mm256_fnmadd_pd
#define vec_arrange_quads _mm256_permute4x64_pd
#define vec_blend_quads _mm256_blend_pd

PMNS_INLINE void vec_exchange(vec *x, vec *y, int distance)
{
    vec a = *x, b = *y;
    *x = distance == 1 ? _mm256_unpacklo_pd(a, b) : _mm256_permute2f128_pd(a, b, 0x20);
    *y = distance == 1 ? _mm256_unpackhi_pd(a, b) : _mm256_permute2f128_pd(a, b, 0x31);
}

PMNS_INLINE ivec ivec_repeat_quad(const void *quad)
{
    return (ivec)_mm256_loadu_pd(quad);
}

PMNS_INLINE vec vec_permute_quads(vec x, ivec from)
{
    return (vec)_mm256_permutevar8x32_ps((__m256)x, (__m256i)from);
}

PMNS_INLINE vec vec_join_quads(vec x, int x_quad, vec y, int y_quad)
{
    (void)x_quad, (void)y, (void)y_quad;
    return x;
}

#endif
