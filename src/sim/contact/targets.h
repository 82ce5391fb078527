// What a chase goes for, as shapes: units, a wall or a point. It says which is nearest, and how near.
#ifndef SIM_CONTACT_TARGETS_H
#define SIM_CONTACT_TARGETS_H

#include "sim/contact/disc_tree.h"
#include "sim/orders/orders.h"

// One target, as seen from one point.
typedef struct Bearing {
    uint32_t serial; // of the unit or wall; 0 for a point
    uint32_t row;    // of the unit, or NONE
    Vec mark;        // the nearest point of its surface,
    Vec out;         // and the direction from there
    float away;      // from that; FAR_AWAY if there is no such target
} Bearing;

// The nearest target that some unit could get at, and what that unit was like.
typedef struct Found {
    float range; // 0 if none has looked
    uint32_t type, region, stop;
    Vec from;
    uint32_t row;
} Found;

enum { KEPT_ORDERS = 8 };

// The targets of one order or team, for one tick.
typedef struct Targets {
    const Orders *orders;
    uint32_t gathered; // whose they are, by targets_key; or NONE
    DiscTree tree;
    DiscOrder orders_kept[KEPT_ORDERS], other_order; // by key, for those that have many targets
    uint32_t kept_for[KEPT_ORDERS];                  // whose those are
    uint32_t teams_gathered;
    Found last_found;
    Keys by_team; // every unit, sorted; empty until many teams have been gathered
} Targets;

// Orders with one key have the same targets.
uint32_t targets_key(const Orders *orders, uint32_t unit);

void targets_begin(Targets *targets, const Orders *orders); // after anything has moved

// For `chasers` units like this one. False for want of memory.
bool targets_gather(Targets *targets, uint32_t unit, uint32_t chasers);
void targets_free(Targets *targets, Memory *memory);

static inline bool bearing_exists(const Bearing *bearing) {
    return bearing->away < FAR_AWAY;
}

// The unit's own target, which needs no gathering.
Bearing targets_own(const Orders *orders, uint32_t unit, Vec from);
Bearing targets_again(const Orders *orders, uint32_t unit, const Bearing *earlier, Vec from);

// Of those that are nearer than `most` and pass the filter, which is only for units and may be NULL.
Bearing targets_nearest(const Targets *targets, uint32_t unit, Vec from, float most, DiscFilter filter,
                        void *context);

static inline Bearing bearing_of_disc(Vec centre, float radius, Vec from) {
    Vec offset = sub(from, centre);
    float apart = length(offset);
    Vec out = apart > 0 ? scale(offset, 1 / apart) : vec(1, 0);
    return (Bearing){0, NONE, add_scaled(centre, out, radius), out, apart - radius};
}

static inline Bearing bearing_of_unit(const Units *units, uint32_t row, Vec from) {
    Bearing bearing = bearing_of_disc(units->position.at[row], units->radius.at[row], from);
    bearing.serial = units->id.at[row].serial;
    bearing.row = row;
    return bearing;
}

// How far from a target's surface the unit's centre may be, to be in reach;
float targets_range(const Orders *orders, uint32_t unit);
// and how far it makes for, so as surely to be.
float targets_stand_off(const Orders *orders, uint32_t unit);

// Whether it can walk straight into reach, but for bodies.
bool targets_in_sight(const Orders *orders, uint32_t unit, const Bearing *bearing);

// A point by the target that the unit can walk to. False if no such point is in reach of it.
bool targets_find_ground(const Orders *orders, uint32_t unit, const Bearing *bearing, Vec *ground);

#endif
