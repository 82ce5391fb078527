// What a unit keeps while it approaches a target, shuttles, or moves to within a distance. contact/ writes
// it.
#ifndef SIM_UNITS_CHASE_H
#define SIM_UNITS_CHASE_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

// Journey.chase. From CHASE_SKIRTING on, contact/ sets the aim and the route is not looked at.
typedef enum ChaseStage {
    CHASE_NONE,
    CHASE_ROUTED,    // walks a route, as on any move
    CHASE_SKIRTING,  // goes round bodies that stand on that route, or has yet to get one
    CHASE_CLOSING,   // has its target in sight, or a way round to it
    CHASE_SHUFFLING, // is in reach, and moves over to let another in
    CHASE_PAUSING,   // stands at a stop of its shuttle
} ChaseStage;

STATE_BEGIN
typedef struct Chase {
    Vec mark;            // what it presses toward: its target's surface, or a point ahead on its route
    Vec routed_to;       // where its target was when it last asked for a route
    Vec home;            // where its way was last free
    Vec last_stop;       // where it last paused on its shuttle; or zero
    Vec waited_at;       // where it last had to wait
    float clearance;     // how much nearer all targets can come before one is in reach
    uint32_t target;     // the serial of a unit or a wall, or 0
    uint32_t target_row; // of that unit, or NONE
    uint32_t place;      // the same for all that go for one wall or point; 0 if it goes for units
    uint32_t behind;     // the unit at rest that leaves it no room, or NONE
    uint32_t due_tick;   // when it next chooses its way, or ends its pause
    uint32_t set_off_tick;
    uint32_t cruises_until, trusts_until, rests_until; // see contact/pacing.h
    float way_left;                                    // likewise
    uint8_t stop;                                      // of its shuttle
    uint8_t changes;                                   // of its goal, since it set off
    int8_t side; // it goes round with the obstacle on its left (1) or right (-1); 0 if it need not
    uint8_t in_reach;
    uint8_t tries; // times that it has set off in vain from `waited_at`
    uint8_t is_new, listed;
    uint8_t has_route;
    uint32_t asks; // times that fellows have closed their gaps for it, since it was last in reach
} Chase;
STATE_END

#endif
