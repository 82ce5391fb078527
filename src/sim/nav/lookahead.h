// What the walls' corners see, found ahead of need a piece at a time. That is most of the cost of finding
// gates. It is no state: it holds just what looking would give.
#ifndef SIM_NAV_LOOKAHEAD_H
#define SIM_NAV_LOOKAHEAD_H

#include "sim/nav/gates.h"

// Zeroed, it has not begun.
typedef struct Lookahead {
    float least_radius, largest_radius; // of the bodies that it is for
    float first_reach;                  // see Looking
    ARRAY(Sighting) seen;               // by rank, which here is the wall's serial and the corner's number
    uint32_t last_serial;               // of the walls that are done
    float fraction;
    bool is_dropped;
} Lookahead;

void lookahead_begin(Lookahead *ahead, float least_radius, float largest_radius);
bool lookahead_advance(Lookahead *ahead, Memory *memory, const Walls *walls); // false for want of memory

// It never begins again, or walls that keep changing would keep it from ending.
void lookahead_drop(Lookahead *ahead, Memory *memory);

bool lookahead_suits(const Lookahead *ahead, const Outlook *outlook);

// As corner_look.
uint32_t lookahead_recall(const Lookahead *ahead, const Walls *walls, uint32_t serial, uint32_t corner,
                          Sighting *seen);

#endif
