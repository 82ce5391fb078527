// Hands out ids that are never used again, each bound to a row number that is.
#ifndef SIM_BASE_SLOTS_H
#define SIM_BASE_SLOTS_H

#include "sim/base/array.h"

STATE_BEGIN
typedef struct SlotCounts {
    uint32_t last_serial, living, rows;
} SlotCounts;
STATE_END

typedef struct Slots {
    SlotCounts counts;
    Keys by_serial; // serial and slot, in serial order; a freed one has the slot NONE until it is swept out
    Indices vacant;
} Slots;

// Makes sure that `more` slots can be opened, and tells how many rows there will then be.
bool slots_reserve(Slots *slots, Memory *memory, uint32_t more, uint32_t *rows);
uint32_t slots_open(Slots *slots); // its serial is counts.last_serial
bool slots_reserve_closing(Slots *slots, Memory *memory, uint32_t count);
// For want of memory, its row is never used again.
void slots_close(Slots *slots, Memory *memory, uint32_t serial);
uint32_t slots_find(const Slots *slots, uint32_t serial); // NONE if stale

#endif
