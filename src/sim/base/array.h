// Growable arrays over the world's allocator.
#ifndef SIM_BASE_ARRAY_H
#define SIM_BASE_ARRAY_H

#include "muster.h"

#define NONE UINT32_MAX // no index

// Structs between these two are hashed and copied as bytes, so they must have no padding.
#define STATE_BEGIN _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpadded\"")
#define STATE_END _Pragma("GCC diagnostic pop")

typedef struct Memory {
    muster_allocator allocator;
    bool failed; // set by any refusal, so that a long job can check once at its end
} Memory;

void *memory_resize(Memory *memory, void *block, size_t size);
void memory_free(Memory *memory, void *block);

#define ARRAY(type)                                                                                          \
    struct {                                                                                                 \
        type *at;                                                                                            \
        uint32_t count, capacity;                                                                            \
    }

typedef ARRAY(void) AnyArray;
typedef ARRAY(uint32_t) Indices;
typedef ARRAY(uint64_t) Keys;
typedef ARRAY(muster_vec) Points;

// A run of items in one.
typedef struct Span {
    uint32_t first, count;
} Span;

// `array` points to any ARRAY.
bool array_grow(Memory *memory, void *array, size_t item_size, size_t capacity);
bool array_set_count(Memory *memory, void *array, size_t item_size, size_t count, int fill);
bool array_copy_items(Memory *memory, void *array, size_t item_size, const void *items, size_t count);
void array_free(Memory *memory, void *array);

// Empties an array, and gives its memory back if that is much.
void array_release_items(Memory *memory, void *array, size_t item_size);

#define array_release(memory, array) array_release_items(memory, array, array_item_size(array))

// Gives back an array's room beyond `capacity`. It may move. A refusal is no failure.
void array_fit_items(Memory *memory, void *array, size_t item_size, size_t capacity);

#define array_fit(memory, array) array_fit_items(memory, array, array_item_size(array), (array)->count)

// Likewise, but only for a large array that has far more room than its items and `wanted` need.
void array_trim_items(Memory *memory, void *array, size_t item_size, size_t wanted);

#define array_trim(memory, array, wanted) array_trim_items(memory, array, array_item_size(array), wanted)

#define array_item_size(array) sizeof((array)->at[0])

#define array_reserve(memory, array, wanted)                                                                 \
    ((wanted) <= (array)->capacity || array_grow(memory, array, array_item_size(array), wanted))

// Items that are new have every byte set to `fill`.
#define array_resize(memory, array, count, fill)                                                             \
    array_set_count(memory, array, array_item_size(array), count, fill)

// Every item has every byte set to `fill`.
#define array_reset(memory, array, wanted, fill)                                                             \
    ((array)->count = 0, array_resize(memory, array, wanted, fill))

// False if there was no memory. The item must not be read from the array itself.
#define array_push(memory, array, ...)                                                                       \
    (array_reserve(memory, array, (size_t)(array)->count + 1)                                                \
         ? ((array)->at[(array)->count] = (__VA_ARGS__), (array)->count++, true)                             \
         : false)

#define array_copy(memory, array, from)                                                                      \
    array_copy_items(memory, array, array_item_size(array), (from)->at, (from)->count)

#define array_last(array) ((array)->at[(array)->count - 1])
#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

#define SWAP(type, a, b)                                                                                     \
    do {                                                                                                     \
        type swapped = (a);                                                                                  \
        (a) = (b);                                                                                           \
        (b) = swapped;                                                                                       \
    } while (0)

#endif
