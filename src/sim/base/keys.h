// Sorting and priority queues on 64-bit keys: a value above, and below it an index that breaks ties.
#ifndef SIM_BASE_KEYS_H
#define SIM_BASE_KEYS_H

#include <string.h>

#include "sim/base/array.h"

#define SIGN_BIT 0x80000000u

static inline uint64_t key_of_whole(uint32_t value, uint32_t index) {
    return (uint64_t)value << 32 | index;
}

static inline uint64_t key_of(float value, uint32_t index) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return key_of_whole(bits & SIGN_BIT ? ~bits : bits | SIGN_BIT, index);
}

static inline uint32_t key_index(uint64_t key) {
    return (uint32_t)key;
}
static inline uint32_t key_whole(uint64_t key) {
    return (uint32_t)(key >> 32);
}

static inline float key_value(uint64_t key) {
    uint32_t bits = key_whole(key) & SIGN_BIT ? key_whole(key) & ~SIGN_BIT : ~key_whole(key);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Stirs the bits of a number: seeded variety that needs no state.
static inline uint32_t scramble(uint32_t value) {
    value = (value ^ value >> 16) * 0x9e3779b1u;
    value = (value ^ value >> 15) * 0x85ebca77u;
    return value ^ value >> 13;
}

// Sorts by value, in linear time; equal values keep their order. `spare` has room for `count` keys.
void keys_sort(uint64_t *keys, uint64_t *spare, uint32_t count);

// The same, with the spare room taken from the end of the array.
bool keys_sort_all(Memory *memory, Keys *keys);

bool heap_push(Memory *memory, Keys *heap, uint64_t key);
uint64_t heap_pop(Keys *heap); // the least key

#endif
