// A radix sort and a binary heap.
#include "sim/base/keys.h"

enum { FEW_KEYS = 48, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 32 / DIGIT_BITS };

static void insertion_sort(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t hole = i;
        for (; hole > 0 && key_whole(keys[hole - 1]) > key_whole(key); hole--) keys[hole] = keys[hole - 1];
        keys[hole] = key;
    }
}

static uint32_t digit_of(uint64_t key, int digit) {
    return key_whole(key) >> digit * DIGIT_BITS & (DIGIT_VALUES - 1);
}

void keys_sort(uint64_t *keys, uint64_t *spare, uint32_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    uint32_t starts[DIGITS][DIGIT_VALUES] = {{0}};
    _Static_assert(DIGITS == 4, "they are counted one by one, which compilers do not do of a loop at -O2");
    for (const uint64_t *key = keys; key < keys + count; key++) {
        uint64_t value = *key;
        starts[0][digit_of(value, 0)]++;
        starts[1][digit_of(value, 1)]++;
        starts[2][digit_of(value, 2)]++;
        starts[3][digit_of(value, 3)]++;
    }
    uint64_t *from = keys, *to = spare;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        if (start[digit_of(from[0], digit)] == count) continue;
        for (uint32_t value = 0, total = 0; value < DIGIT_VALUES; value++) {
            total += start[value];
            start[value] = total - start[value];
        }
        for (uint32_t i = 0; i < count; i++) to[start[digit_of(from[i], digit)]++] = from[i];
        SWAP(uint64_t *, from, to);
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

bool keys_sort_all(Memory *memory, Keys *keys) {
    if (!keys->count) return true;
    if (!array_reserve(memory, keys, 2 * (size_t)keys->count)) return false;
    keys_sort(keys->at, keys->at + keys->count, keys->count);
    return true;
}

bool heap_push(Memory *memory, Keys *heap, uint64_t key) {
    if (!array_push(memory, heap, key)) return false;
    uint32_t hole = heap->count - 1;
    for (; hole > 0 && heap->at[(hole - 1) / 2] > key; hole = (hole - 1) / 2)
        heap->at[hole] = heap->at[(hole - 1) / 2];
    heap->at[hole] = key;
    return true;
}

uint64_t heap_pop(Keys *heap) {
    uint64_t least = heap->at[0], moved = heap->at[--heap->count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count && heap->at[child + 1] < heap->at[child];
        if (moved <= heap->at[child]) break;
        heap->at[hole] = heap->at[child];
        hole = child;
    }
    heap->at[hole] = moved;
    return least;
}
