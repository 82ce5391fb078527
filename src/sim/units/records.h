// The records that a unit has: its place on its route, its journey, and how it gets on. units.h holds them.
#ifndef SIM_UNITS_RECORDS_H
#define SIM_UNITS_RECORDS_H

#include "sim/base/array.h"
#include "sim/base/vec.h"

enum { NO_RIBBON = 0, OFF_RIBBON = UINT16_MAX };

// A member of a formation that is still under way has a goal that moves, and does not arrive on it.
typedef enum FormationStatus {
    FORMATION_NONE,
    FORMATION_MARCHING,
    FORMATION_STANDING,
    FORMATION_PASSING, // is caught among the ranks away from its slot, and they let it through
} FormationStatus;

// A unit with a new route, or with a wait ahead that its route did not count on, is sorted into a crowd.
typedef enum Crowding {
    CROWDING_DONE,
    CROWDING_NEW_ROUTE,
    CROWDING_NEW_WAIT,
    CROWDING_UNDER_WAY, // for a new route
    CROWDING_WEIGHING,  // for a new wait
} Crowding;

STATE_BEGIN
// Where a unit is on its route. It walks toward `aim`: the farthest point of the present leg that it sees.
typedef struct PathCursor {
    Vec from;          // where the leg begins
    uint32_t waypoint; // where it ends; NONE for the goal
    uint32_t tail;     // the waypoints from the end of a shared route to this unit's goal, or NONE
    Vec aim;
    Vec sight;    // the way that it keeps on the whole, and about how far
    float beyond; // route length from `aim` to the goal
    float lane;   // across its ribbon, from 0 on the left to 1
    float width;  // that the part of its crowd around it needs
    float exit;   // it leaves its ribbon this far from the end
    Vec depth; // its goal as the ribbon's crowd comes to it: how far past the end on foot, and to the right
    uint16_t ribbon;  // one more than its row, or NO_RIBBON
    uint16_t section; // the next of that ribbon; OFF_RIBBON while it walks a route of its own to there
    uint16_t standing_revision; // that the route was planned for; see path_is_older_than
    uint8_t in_ranks;           // its corridor steers it, and `aim` is the position that it has reserved
    // No parallel phase reads these of another unit:
    unsigned crowding : 5;   // a Crowding
    unsigned has_turned : 2; // how `waypoint` has changed since the route was scanned for gates; see path.h
    unsigned owes_look : 1;  // its lane has changed, and it looks along that when it next steers
} PathCursor;

typedef struct Journey {
    uint32_t order; // a row of the order table
    uint32_t revision;
    uint32_t queued_order; // the first of its queued orders, or NONE
    uint32_t region;
    uint32_t routed_tick; // when it last asked for a route
    union {
        Vec other_end; // of a patrol
        Vec shifted;   // where a move that shifts its group wants it
    };
    uint16_t displacements; // teleports and knockbacks so far; only ever compared for equality
    uint8_t reason;
    uint8_t rest_state, rest_reason; // what it goes back to after yielding
    uint8_t awaits_route;            // a request is with the planner
    uint8_t formation_status;        // a FormationStatus
    uint8_t reported;                // since the last step
    uint8_t path_blocked;            // its route leads through a body that will not make way
    uint8_t chase;                   // a ChaseStage
    uint8_t is_open;                 // it has yet to end
    // No parallel phase writes these:
    bool shares_goal : 1; // its goal is not a place of its own
    bool airborne : 1;    // it is `jumping`, whatever it is told
    bool hosted : 1;      // the host moves its body
    bool moves_on : 1;    // it has asked for another place, and keeps its own until then
    unsigned unused : 4;
} Journey;

// What takes a unit's walking out of its own hands for a while.
typedef struct Upset {
    uint32_t frozen_until, knocked_until;
    union {
        Vec knock;   // what is left of a knockback
        Vec landing; // of a jump
    };
    uint16_t landed_state, landed_reason; // that it takes when it lands
} Upset;

typedef struct Flight {
    uint32_t unit, jump;
    uint32_t hover_ticks; // for which its landing has been taken
    uint32_t turned_back; // there was no room at all on the far side
} Flight;

// When a unit is updated; see update_rate.h. Ticks are kept as their lowest byte.
typedef struct UpdateRate {
    float reach; // how far from its centre it needs to know of others
    uint8_t steers_at, steered_at;
    uint8_t coasts_until, moved_at; // the last is when it last chose a velocity
} UpdateRate;

typedef struct Duty {
    uint32_t role;
    uint16_t optional, commander;
} Duty;

// Why a rule holds a unit back. Steering clears it, the rules write it, and progress/ judges it.
typedef struct Wait {
    uint32_t unit;      // whose progress it shares, or NONE
    uint8_t reason;     // a muster_reason, or 0
    uint8_t excused;    // it is where its formation or leader wants it
    uint8_t is_led_on;  // its goal has moved on
    uint8_t minds_gate; // a gate has more to say about its way than the streams have
} Wait;

// When a unit, or whoever it waits for, last got on. The ticks pass down a queue; in a ring they only grow
// old.
typedef struct Clocks {
    uint32_t progress; // by any step along its way
    uint32_t record;   // by coming nearer its goal than it has ever been
} Clocks;

// To the whole world unit below.
typedef struct RoughPoint {
    uint16_t x, y;
} RoughPoint;

// Only progress/ and the functions in units.c write this and the clocks.
typedef struct Progress {
    Vec judged_at;
    RoughPoint record_at;
    float debt;                    // the way to make up before a step counts as progress
    float record_left, worst_left; // the least route that has been left, and the most since then
    uint32_t started_tick;         // when it last set off
    uint32_t calm_tick;            // when it last had no wish to get on, which is no stall
    uint32_t waits_for;            // a unit, or NONE
    uint32_t pushed_tick;          // when it last had to make way
    uint32_t pushed_for;           // the unit at the start of the chain of pushes that moves it, or NONE
    uint32_t makes_way_for;        // the unit that it waits in a siding for, or that has cornered it; or NONE
    uint32_t cornered_tick;        // when it was cornered, or as a ghost found no free ground
    union {
        Vec siding;   // where a parked unit makes way to
        Vec cause_at; // stalled: where the unit that it waits for stood
    };
    unsigned has_siding : 1, is_cornered : 1, still_ticks : 6;
    uint8_t slow_ticks;
    uint8_t pressed_ticks; // for which it has been pushed since anybody got on
    uint8_t push_depth;    // its place in the chain of pushes
} Progress;
STATE_END

static inline PathCursor path_straight(Vec from, Vec to) {
    return (PathCursor){.from = from, .waypoint = NONE, .tail = NONE, .aim = to, .has_turned = true};
}

// The revisions of the standing bodies are told apart by their low bits.
static inline bool path_is_older_than(const PathCursor *path, uint32_t standing_revision) {
    return path->standing_revision != (uint16_t)standing_revision;
}

static inline RoughPoint rough_point_of(Vec at) {
    return (RoughPoint){(uint16_t)clamp(at.x, 0, UINT16_MAX), (uint16_t)clamp(at.y, 0, UINT16_MAX)};
}

static inline Vec rough_point_middle(RoughPoint point) {
    return vec((float)point.x + 0.5f, (float)point.y + 0.5f);
}

#endif
