// The kernels for any processor, and the choice among them.
#include "sim/avoid/kernels.h"

#define KERNELS PORTABLE_KERNELS
#include "sim/avoid/kernels.inl"

const Kernels *kernels_choose(bool portable) {
#ifdef __x86_64__
    if (!portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return &AVX2_KERNELS;
#endif
    (void)portable;
    return &PORTABLE_KERNELS;
}
