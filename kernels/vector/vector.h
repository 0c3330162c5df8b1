/* The vector types of the back end that this file is being compiled for.
 *
 * vec holds PMNS_LANES doubles and ivec as many 64-bit words; C's operators work on both, and a
 * cast between them keeps the bits.  Each header adds what operators cannot say:
 *
 *   vec_fma(a, b, c)   a*b + c        These round once where PMNS_FUSED is 1, else twice.
 *   vec_fms(a, b, c)   a*b - c
 *   vec_fnma(a, b, c)  c - a*b
 *   vec_exchange(&x, &y, d)           Swaps x[l + d] with y[l] for each lane l with bit d clear;
 *                                     d is a constant power of two.
 *   ivec_madd_low(c, a, b)            c plus the low or high 52 bits of the product of a's and b's
 *   ivec_madd_high(c, a, b)           low 52 bits.  Only where PMNS_MADD52 is 1.
 *
 * A quad is four adjacent lanes, so a vector has one or two:
 *
 *   ivec_repeat_quad(pointer)         Four words from memory, in every quad.
 *   vec_permute_quads(x, from)        Lane l takes lane k of its own quad, where the 32-bit halves
 *                                     of from[l] are 2k and 2k + 1.  from is public.
 *   vec_join_quads(x, i, y, j)        Quad i of x and then, if there is room, quad j of y.
 *
 * Two more take a constant, and serve generated code, which the portable back end has none of:
 *
 *   vec_arrange_quads(x, from)        The same permutation, with k in bits 2l and 2l + 1 of from.
 *   vec_blend_quads(x, y, lanes)      Lane l of each quad is y's if bit l is set, and else x's.
 */
#ifndef PMNS_VECTOR_VECTOR_H
#define PMNS_VECTOR_VECTOR_H

#include <stdint.h>

#include "kernels/base/compiler.h"

#if defined(PMNS_TRACED_LANES)
#include "kernels/vector/trace.h"
#elif defined(PMNS_BACKEND_AVX512) || defined(PMNS_BACKEND_IFMA)
#include "kernels/vector/avx512.h"
#elif defined(PMNS_BACKEND_AVX2)
#include "kernels/vector/avx2.h"
#else
#include "kernels/vector/portable.h"
#endif

/* Gives a function that is compiled once for each back end its own name in each. */
#define PMNS_PER_BACKEND(name) PMNS_PASTE(name, PMNS_BACKEND_SUFFIX)

#ifndef PMNS_TRACED_LANES

/* The operators by name, for code that trace.h must be able to follow. */
#define vec_add(a, b) ((a) + (b))
#define vec_subtract(a, b) ((a) - (b))
#define vec_multiply(a, b) ((a) * (b))
#define ivec_add(a, b) ((a) + (b))
#define ivec_subtract(a, b) ((a) - (b))
#define ivec_or(a, b) ((a) | (b))

/* What vec_exchange() leaves in its first or second argument. */
PMNS_INLINE vec vec_exchanged(vec x, vec y, int distance, int second)
{
    vec_exchange(&x, &y, distance);
    return second ? y : x;
}

/* All ones in the lanes where that bit is set.  It shifts, since MemorySanitizer loses a secret in
 * a negation.  It hides that the result is a mask, lest the compiler branch on it or load through
 * it: a masked-off load may skip the cache. */
PMNS_INLINE ivec ivec_mask_of_bit(ivec x, int bit)
{
    typedef int64_t signed_words __attribute__((vector_size(sizeof(ivec))));
    x = (ivec)((signed_words)(x << (63 - bit)) >> 63);
#if PMNS_FUSED
    __asm__("" : "+v"(x));
#else
    __asm__("" : "+m"(x));
#endif
    return x;
}

/* *x in the lanes of the mask, where `picked` must still be zero, and `picked` in the others.  With
 * an and and an or, Zen 3's time follows the place in a scan at which the mask is set, by up to
 * 5 ns in a power.  A blend brings that below 1 ns, and is faster. */
PMNS_INLINE ivec ivec_pick(ivec picked, const ivec *x, ivec mask)
{
#ifdef PMNS_BACKEND_AVX2
    /* By name, since with -march=native a compiler could make the intrinsic a masked load. */
    __asm__("vblendvpd %2, %1, %0, %0" : "+x"(picked) : "m"(*x), "x"(mask));
    return picked;
#else
    return picked | (*x & mask);
#endif
}

PMNS_INLINE vec vec_all(double x)
{
    return x - (vec){};
}

PMNS_INLINE ivec ivec_all(uint64_t x)
{
    return x + (ivec){};
}

#endif

#endif
