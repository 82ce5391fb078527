// Measures how deep bodies are in each other, with geometry that the library does not share.
#ifndef PLAY_OVERLAP_H
#define PLAY_OVERLAP_H

#include "muster_inspect.h"

// Zeroed, it is empty. It only keeps its memory between calls.
typedef struct overlap_meter {
    uint32_t *first, *next; // chains of rows by cell: one more than a row, or 0
    uint32_t first_capacity, next_capacity;
} overlap_meter;

// Raises `worst` to the deepest overlap of two bodies, in world units. Jumpers and ghosts do not count, and
// nor do two of different layers. False for want of memory.
bool overlap_measure(overlap_meter *meter, const muster_bodies *bodies, float *worst);
void overlap_meter_free(overlap_meter *meter);

#endif
