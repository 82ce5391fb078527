// Four floats at once, or eight in a file that defines WIDE_AVX2. Each lane does what scalar code would, so
// the result never depends on the processor.
#ifndef SIM_BASE_WIDE_H
#define SIM_BASE_WIDE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef WIDE_AVX2
#include <immintrin.h>
#elif defined __SSE__
#include <xmmintrin.h>
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#endif

#ifdef WIDE_AVX2
enum { WIDE_LANES = 8 };
#else
enum { WIDE_LANES = 4 };
#endif
enum { MOST_LANES = 8 };

typedef float Wide __attribute__((vector_size(WIDE_LANES * sizeof(float))));
typedef int32_t WideTest __attribute__((vector_size(WIDE_LANES * sizeof(float))));

static inline Wide wide_load(const float *from) {
    Wide loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline Wide wide_abs(Wide value) {
    return (Wide)((WideTest)value & INT32_MAX);
}

static inline Wide wide_of(float value) {
    return value - (Wide){0};
}

static inline Wide wide_sqrt(Wide value) {
#ifdef WIDE_AVX2
    return _mm256_sqrt_ps(value);
#elif defined __SSE__
    return _mm_sqrt_ps(value);
#elif defined __wasm_simd128__
    return (Wide)wasm_f32x4_sqrt((v128_t)value);
#else
    return (Wide){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

static inline Wide wide_lesser(Wide a, Wide b) {
#ifdef WIDE_AVX2
    return _mm256_min_ps(a, b);
#elif defined __SSE__
    return _mm_min_ps(a, b);
#elif defined __wasm_simd128__
    return (Wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a); // in this order, zeros and NaNs go as with SSE
#else
    return (Wide)(((a < b) & (WideTest)a) | (~(a < b) & (WideTest)b));
#endif
}

static inline Wide wide_greater(Wide a, Wide b) {
#ifdef WIDE_AVX2
    return _mm256_max_ps(a, b);
#elif defined __SSE__
    return _mm_max_ps(a, b);
#elif defined __wasm_simd128__
    return (Wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return (Wide)(((a > b) & (WideTest)a) | (~(a > b) & (WideTest)b));
#endif
}

// One bit for each lane that is negative, as one that passed a test is.
static inline uint32_t wide_bits(WideTest test) {
#ifdef WIDE_AVX2
    return (uint32_t)_mm256_movemask_ps((__m256)test);
#elif defined __SSE__
    return (uint32_t)_mm_movemask_ps((__m128)test);
#elif defined __wasm_simd128__
    return wasm_i32x4_bitmask((v128_t)test);
#else
    return (uint32_t)((test[0] < 0) | (test[1] < 0) << 1 | (test[2] < 0) << 2 | (test[3] < 0) << 3);
#endif
}

// Takes the lowest set bit out of `bits`, and returns its number.
static inline uint32_t take_bit(uint32_t *bits) {
    uint32_t lowest = (uint32_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

#endif
