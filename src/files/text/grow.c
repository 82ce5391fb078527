// Growing an array by doubling, and copying one.
#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

void *grow_array(void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    if (needed > UINT32_MAX / 2) return NULL;
    size_t larger = *capacity ? *capacity : 4;
    while (larger < needed) larger *= 2;
    if (larger > SIZE_MAX / item_size) return NULL;
    void *grown = realloc(items, larger * item_size);
    if (grown) *capacity = (uint32_t)larger;
    return grown;
}

void *copy_array(const void *items, size_t count, size_t item_size) {
    void *copy = calloc(count ? count : 1, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}
