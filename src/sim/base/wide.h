// Four floats at once. Each lane does what scalar code would, so the result never depends on the processor.
#ifndef SIM_BASE_WIDE_H
#define SIM_BASE_WIDE_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { WIDE_LANES = 4 };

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

// One bit for each lane that passed.
static inline uint32_t wide_bits(WideTest test) {
#ifdef __SSE__
    return (uint32_t)_mm_movemask_ps((__m128)test);
#else
    return (uint32_t)((test[0] & 1) | (test[1] & 2) | (test[2] & 4) | (test[3] & 8));
#endif
}

// Takes the lowest set bit out of `bits`, and returns its number.
static inline uint32_t take_bit(uint32_t *bits) {
    uint32_t lowest = (uint32_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lowest;
}

#endif
