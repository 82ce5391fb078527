// An allocator for a world that counts the bytes that it was asked for.
#ifndef BENCH_MEMORY_METER_H
#define BENCH_MEMORY_METER_H

#include "muster.h"

typedef struct memory_meter {
    _Atomic size_t held, peak;
} memory_meter;

// The meter must outlive the world.
muster_allocator memory_meter_allocator(memory_meter *meter);

#endif
