// Counting a world's memory. Each block has its size in front of it.
#include "bench/memory_meter.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

static void *resize(void *context, void *block, size_t size) {
    memory_meter *meter = context;
    block_head *head = block ? (block_head *)block - 1 : NULL;
    size_t old_size = head ? head->size : 0;
    if (size == 0) {
        free(head);
        meter->held -= old_size;
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    if (!head) return NULL;
    head->size = size;
    size_t growth = size - old_size; // it wraps for a block that shrinks, and wraps back in the sum
    size_t held = atomic_fetch_add(&meter->held, growth) + growth, peak = atomic_load(&meter->peak);
    while (held > peak && !atomic_compare_exchange_weak(&meter->peak, &peak, held)) continue;
    return head + 1;
}

muster_allocator memory_meter_allocator(memory_meter *meter) {
    return (muster_allocator){resize, meter};
}
