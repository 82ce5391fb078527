// Growing an array by doubling, and copying one.
#ifndef FILES_TEXT_GROW_H
#define FILES_TEXT_GROW_H

#include <stddef.h>
#include <stdint.h>

// Returns `items`, or the larger block that replaces it, with room for `needed` items.
// NULL for want of memory, and then `items` and `capacity` are as they were.
void *grow_array(void *items, uint32_t *capacity, size_t needed, size_t item_size);

// NULL for want of memory, and never because there are no items.
void *copy_array(const void *items, size_t count, size_t item_size);

#endif
