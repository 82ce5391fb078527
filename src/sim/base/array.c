// Growable arrays over the world's allocator.
#include "sim/base/array.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_CAPACITY = 16, MOST_IDLE_BYTES = 1 << 16, LARGE_BYTES = 1 << 19 };

void *memory_resize(Memory *memory, void *block, size_t size) {
    const muster_allocator *host = &memory->allocator;
    void *resized = host->resize ? host->resize(host->context, block, size) : realloc(block, size);
    if (!resized) memory->failed = true;
    return resized;
}

void memory_free(Memory *memory, void *block) {
    const muster_allocator *host = &memory->allocator;
    if (!host->resize)
        free(block);
    else if (block)
        host->resize(host->context, block, 0);
}

// Arrays of different item types are different structs, so they are read and written by copying.
bool array_grow(Memory *memory, void *array, size_t item_size, size_t capacity) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    if (capacity <= any.capacity) return true;
    // Slack is what counts in a large array, and realloc moves its pages without copying them.
    size_t slack = any.capacity / (any.capacity * item_size < LARGE_BYTES ? 2 : 16);
    size_t ample = (size_t)any.capacity + slack + LEAST_CAPACITY;
    if (capacity < ample) capacity = ample;
    if (capacity >= NONE) {
        memory->failed = true;
        return false;
    }
    any.at = memory_resize(memory, any.at, capacity * item_size);
    if (!any.at) return false;
    any.capacity = (uint32_t)capacity;
    memcpy(array, &any, sizeof any);
    return true;
}

bool array_set_count(Memory *memory, void *array, size_t item_size, size_t count, int fill) {
    if (!array_grow(memory, array, item_size, count)) return false;
    AnyArray any;
    memcpy(&any, array, sizeof any);
    if (count > any.count)
        memset((char *)any.at + any.count * item_size, fill, (count - any.count) * item_size);
    any.count = (uint32_t)count;
    memcpy(array, &any, sizeof any);
    return true;
}

bool array_copy_items(Memory *memory, void *array, size_t item_size, const void *items, size_t count) {
    if (!array_set_count(memory, array, item_size, count, 0)) return false;
    AnyArray any;
    memcpy(&any, array, sizeof any);
    if (count) memcpy(any.at, items, count * item_size);
    return true;
}

void array_free(Memory *memory, void *array) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    memory_free(memory, any.at);
    memset(array, 0, sizeof any);
}

void array_release_items(Memory *memory, void *array, size_t item_size) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    any.count = 0;
    memcpy(array, &any, sizeof any);
    if (any.capacity * item_size > MOST_IDLE_BYTES) array_free(memory, array);
}

void array_fit_items(Memory *memory, void *array, size_t item_size, size_t capacity) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    if (!capacity || capacity < any.count || capacity >= any.capacity) return;
    any.at = memory_resize(&(Memory){.allocator = memory->allocator}, any.at, capacity * item_size);
    any.capacity = (uint32_t)capacity;
    if (any.at) memcpy(array, &any, sizeof any);
}

void array_trim_items(Memory *memory, void *array, size_t item_size, size_t wanted) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    size_t capacity = 2 * (wanted > any.count ? wanted : any.count) + LEAST_CAPACITY;
    if (any.capacity * item_size > MOST_IDLE_BYTES && any.capacity >= 2 * capacity)
        array_fit_items(memory, array, item_size, capacity);
}
