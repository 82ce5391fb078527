// Arrays that grow.
#ifndef RULES_BASE_LIST_H
#define RULES_BASE_LIST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// All zero is empty, and free(list.at) ends it.
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *at;                                                                                            \
        uint32_t count, capacity;                                                                            \
    }

// For want of memory it leaves the block and its capacity as they were.
static inline void *list_grown(void *block, uint32_t *capacity, size_t wanted, size_t item_size) {
    size_t room = wanted + wanted / 2 + 8;
    void *grown =
        room <= UINT32_MAX && room <= SIZE_MAX / item_size ? realloc(block, room * item_size) : NULL;
    if (grown) *capacity = (uint32_t)room;
    return grown ? grown : block;
}

// Both are false for want of memory. They evaluate `list` and `wanted` more than once.
#define list_reserve(list, wanted)                                                                           \
    ((list)->capacity >= (wanted) ||                                                                         \
     ((list)->at = list_grown((list)->at, &(list)->capacity, (wanted), sizeof *(list)->at),                  \
      (list)->capacity >= (wanted)))
#define list_push(list, ...)                                                                                 \
    (list_reserve(list, (size_t)(list)->count + 1) && ((list)->at[(list)->count++] = (__VA_ARGS__), true))

#endif
