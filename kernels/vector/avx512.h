/* Eight lanes with AVX-512, with or without IFMA.  Include vector.h, which describes these. */
#ifndef PMNS_VECTOR_AVX512_H
#define PMNS_VECTOR_AVX512_H

#include <immintrin.h>
#include <stdint.h>

#include "kernels/base/compiler.h"

#define PMNS_LANES 8
#define PMNS_FUSED 1

typedef double vec __attribute__((vector_size(64)));
typedef uint64_t ivec __attribute__((vector_size(64)));

#define vec_fma _mm512_fmadd_pd
#define vec_fms _mm512_fmsub_pd
#define vec_fnma _mm512_fnmadd_pd
#define vec_arrange_quads _mm512_permutex_pd
#define vec_blend_quads(x, y, lanes) _mm512_mask_blend_pd(0x11 * (lanes), x, y)

PMNS_INLINE void vec_exchange(vec *x, vec *y, int distance)
{
    vec a = *x, b = *y;
    if (distance == 1) {
        *x = _mm512_unpacklo_pd(a, b);
        *y = _mm512_unpackhi_pd(a, b);
    } else if (distance == 2) {
        *x = _mm512_mask_permutex_pd(a, 0xcc, b, 0x4e);
        *y = _mm512_mask_permutex_pd(b, 0x33, a, 0x4e);
    } else {
        *x = _mm512_shuffle_f64x2(a, b, 0x44);
        *y = _mm512_shuffle_f64x2(a, b, 0xee);
    }
}

PMNS_INLINE ivec ivec_repeat_quad(const void *quad)
{
    return (ivec)_mm512_broadcast_f64x4(_mm256_loadu_pd(quad));
}

PMNS_INLINE vec vec_permute_quads(vec x, ivec from)
{
    const uint64_t next_quad = UINT64_C(8) << 32 | 8;
    from += (ivec){0, 0, 0, 0, next_quad, next_quad, next_quad, next_quad};
    return (vec)_mm512_permutexvar_ps((__m512i)from, (__m512)x);
}

PMNS_INLINE vec vec_join_quads(vec x, int x_quad, vec y, int y_quad)
{
    if (x_quad == 0)
        return y_quad == 0 ? _mm512_shuffle_f64x2(x, y, 0x44) : _mm512_shuffle_f64x2(x, y, 0xe4);
    return y_quad == 0 ? _mm512_shuffle_f64x2(x, y, 0x4e) : _mm512_shuffle_f64x2(x, y, 0xee);
}

#ifdef PMNS_BACKEND_IFMA
#define PMNS_BACKEND_SUFFIX ifma
#define PMNS_MADD52 1
#define ivec_madd_low(c, a, b)                                                                     \
    (ivec) _mm512_madd52lo_epu64((__m512i)(c), (__m512i)(a), (__m512i)(b))
#define ivec_madd_high(c, a, b)                                                                    \
    (ivec) _mm512_madd52hi_epu64((__m512i)(c), (__m512i)(a), (__m512i)(b))
#else
#define PMNS_BACKEND_SUFFIX avx512
#define PMNS_MADD52 0
#endif

#endif
