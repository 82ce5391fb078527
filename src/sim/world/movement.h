// The phases of the tick that move bodies.
#ifndef SIM_WORLD_MOVEMENT_H
#define SIM_WORLD_MOVEMENT_H

#include "sim/avoid/dash.h"
#include "sim/avoid/kernels.h"
#include "sim/progress/partners.h"
#include "sim/progress/progress.h"

// What a unit's parallel work leaves to be settled one unit at a time.
typedef struct Proposal {
    uint32_t unit;
    Judgement judgement;
    uint32_t wakes[MOST_WAKES];
    Partners partners;
} Proposal;

typedef struct Movement {
    const Kernels *kernels;
    Crowd crowd;
    ARRAY(Snapshot) snapshots; // by unit
    ARRAY(Proposal) proposals; // scratch: one for each unit that does not coast
    Dashes dashes;
} Movement;

bool movement_reserve(Movement *movement, Memory *memory, uint32_t count);
void movement_free(Movement *movement, Memory *memory);

// In order.
void movement_sort(Movement *movement, Orders *orders);
void movement_coast(Movement *movement, Orders *orders);
void movement_move(Movement *movement, Orders *orders);
void movement_settle(Movement *movement, Orders *orders);

#endif
