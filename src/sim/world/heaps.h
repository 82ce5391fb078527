// The floods that find ground for bodies whose spots are taken. While one command follows another, the spots
// that a flood has offered mostly stay taken, so it goes on where it left off, and a heap costs linear time
// however many commands make it. That never changes a result, so all of this is scratch.
#ifndef SIM_WORLD_HEAPS_H
#define SIM_WORLD_HEAPS_H

#include "sim/orders/orders.h"
#include "sim/route/flood.h"

typedef enum Putting { PUTTING_OTHERWISE, PUTTING_RECRUITS, PUTTING_TELEPORTED } Putting;

enum { MOST_HEAPS = 8 };

typedef struct Heap {
    Flood flood;     // its tag is the layer
    Putting putting; // for which it can go on; PUTTING_OTHERWISE if it cannot
    float reach;     // from its origin, to the farthest spot that it has offered
} Heap;

typedef struct Heaps {
    Heap list[MOST_HEAPS];
    uint32_t oldest;
    Putting putting;     // of the present command
    uint32_t opened;     // since the last step
    uint32_t idle_ticks; // since any was
} Heaps;

// The flood for this aim, under way or new. NULL for want of memory.
Heap *heaps_open(Heaps *heaps, const Nav *nav, FloodAim aim);

// Before a command for these units: ends the floods in which it may free a spot.
void heaps_mind(Heaps *heaps, const Orders *orders, muster_verb verb, const Indices *members);

void heaps_end(Heaps *heaps);

// Before a step: ends them all. Their memory goes back after a burst, or once they have been idle a while.
void heaps_rest(Heaps *heaps, Memory *memory);
void heaps_free(Heaps *heaps, Memory *memory);

#endif
