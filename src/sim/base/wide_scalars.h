// Lanes for code that is otherwise scalar: four records at a time, and the functions of math.h that it needs.
#ifndef SIM_BASE_WIDE_SCALARS_H
#define SIM_BASE_WIDE_SCALARS_H

#include "sim/base/wide_vec.h"

_Static_assert(WIDE_LANES == 4, "these are not for the AVX2 kernels");

// A member of each of four records, from an array of pointers to them.
#define WIDE_MEMBER(records, member)                                                                         \
    ((Wide){(records)[0]->member, (records)[1]->member, (records)[2]->member, (records)[3]->member})

#define WIDE_VEC_MEMBER(records, member)                                                                     \
    ((WideVec){WIDE_MEMBER(records, member.x), WIDE_MEMBER(records, member.y)})

// Four indices in a row, with the last repeated where they run out.
WIDE void wide_indices(uint32_t first, uint32_t end, uint32_t indices[WIDE_LANES]) {
    FOR_EACH_LANE (lane) indices[lane] = first + lane < end ? first + lane : end - 1;
}

WIDE Wide wide_floats_at(const float *items, const uint32_t indices[WIDE_LANES]) {
    return (Wide){items[indices[0]], items[indices[1]], items[indices[2]], items[indices[3]]};
}

WIDE WideVec wide_vecs_at(const Vec *items, const uint32_t indices[WIDE_LANES]) {
    const Vec *records[] = {items + indices[0], items + indices[1], items + indices[2], items + indices[3]};
    return (WideVec){WIDE_MEMBER(records, x), WIDE_MEMBER(records, y)};
}

WIDE Wide wide_copysign(Wide size, Wide sign) {
    return (Wide)((WideTest)wide_abs(size) | ((WideTest)sign & INT32_MIN));
}

WIDE Wide wide_floor(Wide value) {
    const float whole = 8388608.0f; // floats this large have no fraction
    Wide size = wide_abs(value), nearest = wide_copysign(size + whole - whole, value);
    return wide_pick(size < whole, nearest - (Wide)((nearest > value) & (WideTest)wide_of(1)), value);
}

#endif
