// Hands out ids that are never used again, each bound to a row number that is.
#ifndef SIM_BASE_SLOTS_H
#define SIM_BASE_SLOTS_H

#include "sim/base/array.h"

STATE_BEGIN
typedef struct SlotCounts {
    uint32_t last_serial, living, rows;
    uint32_t run_start, run_length; // serials; until a row is used again, they are bound to the rows in turn
    uint32_t freed_entries;         // in Slots.by_serial
} SlotCounts;
STATE_END

typedef struct Slots {
    SlotCounts counts;
    Indices run_bits; // set for those of the run that are open
    Keys by_serial; // serial and slot of the later ones, in order; a freed one has the slot NONE until it is
                    // swept out
    Indices vacant;
} Slots;

// Makes sure that `more` slots can be opened, and tells how many rows there will then be. Whoever skips
// serials does so before this.
bool slots_reserve(Slots *slots, Memory *memory, uint32_t more, uint32_t *rows);
uint32_t slots_open(Slots *slots); // its serial is counts.last_serial
bool slots_reserve_closing(Slots *slots, Memory *memory, uint32_t count);
// For want of memory, its row is never used again.
void slots_close(Slots *slots, Memory *memory, uint32_t serial);
uint32_t slots_find(const Slots *slots, uint32_t serial); // NONE if stale

// For going through them in the order of their serials.
static inline uint32_t slots_entry_count(const Slots *slots) {
    return slots->counts.run_length + slots->by_serial.count;
}
uint32_t slots_at_entry(const Slots *slots, uint32_t entry); // NONE if that one is closed

#endif
