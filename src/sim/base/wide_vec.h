// Plane vectors in lanes. Each function gives every lane the bits that its namesake in vec.h would.
#ifndef SIM_BASE_WIDE_VEC_H
#define SIM_BASE_WIDE_VEC_H

#include "sim/base/vec.h"
#include "sim/base/wide.h"

// Vectors pass in registers only if no call is left.
#define WIDE static inline __attribute__((always_inline))

#define FOR_EACH_LANE(lane) _Pragma("GCC unroll 8") for (uint32_t lane = 0; lane < WIDE_LANES; lane++)

// Initialises a vector from a macro of the lane. Compilers do that far better than setting lane by lane.
#ifdef WIDE_AVX2
#define EACH_LANE(of) of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)
#else
#define EACH_LANE(of) of(0), of(1), of(2), of(3)
#endif

// As they lie in memory, where code of any width can read them.
typedef struct VecLanes {
    float x[MOST_LANES], y[MOST_LANES];
} VecLanes;

static inline Vec vec_in(const VecLanes *lanes, uint32_t lane) {
    return vec(lanes->x[lane], lanes->y[lane]);
}

static inline void vec_put(VecLanes *lanes, uint32_t lane, Vec value) {
    lanes->x[lane] = value.x;
    lanes->y[lane] = value.y;
}

typedef struct WideVec {
    Wide x, y;
} WideVec;

// Whole numbers have the type of a test.
typedef WideTest WideInt;

WIDE WideInt wide_load_ints(const uint32_t *from) {
    WideInt loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

WIDE void wide_store(float *to, Wide value) {
    memcpy(to, &value, sizeof value);
}

WIDE void wide_store_ints(uint32_t *to, WideInt value) {
    memcpy(to, &value, sizeof value);
}

WIDE WideVec wide_load_vec(const VecLanes *from) {
    return (WideVec){wide_load(from->x), wide_load(from->y)};
}

WIDE void wide_store_vec(VecLanes *to, WideVec value) {
    wide_store(to->x, value.x);
    wide_store(to->y, value.y);
}

WIDE WideInt wide_int_of(uint32_t value) {
    return (int32_t)value - (WideInt){0};
}

WIDE WideInt wide_lane_numbers(void) {
    static const uint32_t NUMBERS[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return wide_load_ints(NUMBERS);
}

// The reverse of wide_bits.
WIDE WideTest wide_test_of(uint32_t bits) {
    static const uint32_t BITS[MOST_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (wide_int_of(bits) & wide_load_ints(BITS)) > 0;
}

// How many of the lanes' bits are set.
WIDE uint32_t wide_count(uint32_t bits) {
#ifdef WIDE_AVX2
    return (uint32_t)__builtin_popcount(bits);
#else
    return 0x4332322132212110ULL >> 4 * bits & 0xf;
#endif
}

// Whether any of some flags is set. None may be the highest bit.
WIDE WideTest wide_has(WideInt flags, uint32_t some) {
    typedef uint32_t Unsigned __attribute__((vector_size(sizeof(WideInt))));
    if (some & (some - 1)) return (flags & (int32_t)some) > 0;
    return (WideInt)((Unsigned)flags << __builtin_clz(some)) >> 31; // needs no constant
}

WIDE Wide wide_pick(WideTest test, Wide passed, Wide failed) {
#ifdef WIDE_AVX2
    return _mm256_blendv_ps(failed, passed, (__m256)test);
#else
    return (Wide)((test & (WideTest)passed) | (~test & (WideTest)failed));
#endif
}

WIDE WideInt wide_pick_int(WideTest test, WideInt passed, WideInt failed) {
    return (WideInt)wide_pick(test, (Wide)passed, (Wide)failed);
}

WIDE WideVec wide_pick_vec(WideTest test, WideVec passed, WideVec failed) {
    return (WideVec){wide_pick(test, passed.x, failed.x), wide_pick(test, passed.y, failed.y)};
}

WIDE Wide wide_positive(Wide value) {
    return wide_greater(value, (Wide){0});
}

WIDE Wide wide_clamp(Wide value, Wide low, Wide high) {
    return wide_lesser(wide_greater(value, low), high);
}

WIDE WideVec wide_add(WideVec a, WideVec b) {
    return (WideVec){a.x + b.x, a.y + b.y};
}

WIDE WideVec wide_sub(WideVec a, WideVec b) {
    return (WideVec){a.x - b.x, a.y - b.y};
}

WIDE WideVec wide_scale(WideVec a, Wide factor) {
    return (WideVec){a.x * factor, a.y * factor};
}

WIDE WideVec wide_add_scaled(WideVec a, WideVec b, Wide factor) {
    return wide_add(a, wide_scale(b, factor));
}

WIDE Wide wide_dot(WideVec a, WideVec b) {
    return a.x * b.x + a.y * b.y;
}

WIDE Wide wide_cross(WideVec a, WideVec b) {
    return a.x * b.y - a.y * b.x;
}

WIDE WideVec wide_right_of(WideVec a) {
    return (WideVec){-a.y, a.x};
}

WIDE Wide wide_length(WideVec a) {
    return wide_sqrt(wide_dot(a, a));
}

WIDE WideTest wide_is_zero(WideVec a) {
    return (a.x == 0) & (a.y == 0);
}

WIDE WideVec wide_normalized(WideVec a) {
    Wide size = wide_length(a);
    return wide_pick_vec(size > 1e-12f, wide_scale(a, 1 / size), (WideVec){{0}, {0}});
}

WIDE WideVec wide_at_most(WideVec a, Wide size) {
    Wide actual = wide_dot(a, a);
    return wide_pick_vec(actual > size * size, wide_scale(a, size / wide_sqrt(actual)), a);
}

// Four words of a record for each lane.
typedef struct WideQuad {
    Wide first, second, third, fourth;
} WideQuad;

#ifdef WIDE_AVX2
#define WIDE_SHUFFLE(a, b, i, j, k, l)                                                                       \
    __builtin_shufflevector(a, b, (i) + (i) / 4 * 4, (j) + (j) / 4 * 4, (k) + (k) / 4 * 4,                   \
                            (l) + (l) / 4 * 4, (i) + (i) / 4 * 4 + 4, (j) + (j) / 4 * 4 + 4,                 \
                            (k) + (k) / 4 * 4 + 4, (l) + (l) / 4 * 4 + 4)
#else
#define WIDE_SHUFFLE __builtin_shufflevector
#endif

WIDE void wide_unpack(Vec to[WIDE_LANES], WideVec value) {
#ifdef WIDE_AVX2
    Wide halves[] = {__builtin_shufflevector(value.x, value.y, 0, 8, 1, 9, 2, 10, 3, 11),
                     __builtin_shufflevector(value.x, value.y, 4, 12, 5, 13, 6, 14, 7, 15)};
#else
    Wide halves[] = {WIDE_SHUFFLE(value.x, value.y, 0, 4, 1, 5), WIDE_SHUFFLE(value.x, value.y, 2, 6, 3, 7)};
#endif
    memcpy(to, &halves[0], sizeof(Wide));
    memcpy(to + WIDE_LANES / 2, &halves[1], sizeof(Wide));
}

WIDE Wide wide_load_row(const void *const *records, uint32_t lane, size_t offset) {
    const float *words = (const float *)((const char *)records[lane] + offset);
#ifdef WIDE_AVX2
    return _mm256_loadu2_m128((const float *)((const char *)records[lane + 4] + offset), words);
#else
    return wide_load(words);
#endif
}

// Loads and transposes, which costs far less than a gather for each word.
WIDE WideQuad wide_load_quad(const void *const *records, size_t offset) {
    Wide a = wide_load_row(records, 0, offset), b = wide_load_row(records, 1, offset),
         c = wide_load_row(records, 2, offset), d = wide_load_row(records, 3, offset);
    Wide low_ab = WIDE_SHUFFLE(a, b, 0, 4, 1, 5), high_ab = WIDE_SHUFFLE(a, b, 2, 6, 3, 7),
         low_cd = WIDE_SHUFFLE(c, d, 0, 4, 1, 5), high_cd = WIDE_SHUFFLE(c, d, 2, 6, 3, 7);
    return (WideQuad){WIDE_SHUFFLE(low_ab, low_cd, 0, 1, 4, 5), WIDE_SHUFFLE(low_ab, low_cd, 2, 3, 6, 7),
                      WIDE_SHUFFLE(high_ab, high_cd, 0, 1, 4, 5), WIDE_SHUFFLE(high_ab, high_cd, 2, 3, 6, 7)};
}

WIDE WideVec wide_load_pairs(const void *const *vectors) {
    typedef double Pairs __attribute__((vector_size(sizeof(Wide))));
    double pairs[WIDE_LANES];
    FOR_EACH_LANE (lane) memcpy(&pairs[lane], vectors[lane], sizeof(Vec));
#ifdef WIDE_AVX2
    Wide a = (Wide)(Pairs){pairs[0], pairs[1], pairs[4], pairs[5]},
         b = (Wide)(Pairs){pairs[2], pairs[3], pairs[6], pairs[7]};
#else
    Wide a = (Wide)(Pairs){pairs[0], pairs[1]}, b = (Wide)(Pairs){pairs[2], pairs[3]};
#endif
    return (WideVec){WIDE_SHUFFLE(a, b, 0, 2, 4, 6), WIDE_SHUFFLE(a, b, 1, 3, 5, 7)};
}

WIDE WideInt wide_gather(const uint32_t *table, WideInt indices) {
    uint32_t places[MOST_LANES];
    wide_store_ints(places, indices);
    __asm__("" : "+m"(places)); // loads cost less than taking lanes out of a register, or than a true gather
#define ITEM(lane) (int32_t) table[places[lane]]
    return (WideInt){EACH_LANE(ITEM)};
#undef ITEM
}

WIDE Wide wide_gather_floats(const float *table, const size_t *indices) {
#define ITEM(lane) table[indices[lane]]
    return (Wide){EACH_LANE(ITEM)};
#undef ITEM
}

// Goes through the lanes whose bits are set.
#define FOR_LANES_IN(lane, bits)                                                                             \
    for (uint32_t lane##s_left = (bits), lane = 0; lane##s_left && (lane = take_bit(&lane##s_left), true);)

#endif
