// The kernels for processors with AVX2. Only this file is built for them.
#include <stdint.h>

#ifdef __x86_64__
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define WIDE_AVX2
#define KERNELS AVX2_KERNELS
#include "sim/avoid/kernels.inl"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
