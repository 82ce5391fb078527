// Follows a route: each unit walks toward the farthest point of it that it can see.
#ifndef SIM_ORDERS_PATH_H
#define SIM_ORDERS_PATH_H

#include "sim/orders/orders.h"

// The bits of PathCursor.has_turned. A new turn of its lane leaves a unit on the same route.
enum { TURNED_ON_ROUTE = 1, TURNED_IN_LANE = 2 };

void path_begin(Orders *orders, uint32_t unit, const Leg *leg);

// Looks along the route and moves the unit's aim. It writes only this unit. False if it needs a new route.
bool path_look(const Orders *orders, uint32_t unit);

// Whether a unit may take a straight short cut.
bool path_may_cut(const Orders *orders, uint32_t unit, Vec to);

// Takes the next leg without looking, for a unit that has come to the end of its own.
void path_next_leg(const Orders *orders, uint32_t unit);

// Sets `beyond`, after the aim or the goal has changed.
void path_measure(const Routes *routes, PathCursor *path, Vec goal);

static inline Vec path_leg_end(const Routes *routes, const PathCursor *path, Vec goal) {
    return path->waypoint == NONE ? goal : routes->waypoints.at[path->waypoint].at;
}

// Whether it walks straight at the start of a jump.
static inline bool path_takes_off(const Routes *routes, const PathCursor *path) {
    return routes_jump_at(routes, path->waypoint) &&
           is_zero(sub(path->aim, routes->waypoints.at[path->waypoint].at));
}

// Moves a path on by one leg. False if it was on the last.
bool path_advance(const Routes *routes, PathCursor *path);

// The point that is a walk of this length along a path from `at`, or else its goal or its next take-off.
Vec path_point_ahead(const Routes *routes, PathCursor path, Vec at, Vec goal, float walk);

// Where a unit would be if its route were laid out straight behind its last leg. Distances from there to
// places near the route's end compare as the walks do.
Vec path_unrolled(const Routes *routes, uint32_t waypoint, Vec at);

// ---- On a ribbon: lane_path.c

// Aims the unit at the next turn of its lane. False if it has to go by a thin route; it then has a ribbon
// only if it has yet to get there.
bool lane_look(const Orders *orders, uint32_t unit);

static inline bool lane_is_walked(const PathCursor *path) {
    return path->ribbon != NO_RIBBON && path->section != OFF_RIBBON;
}

// Finds where the unit is to leave a ribbon for its goal, and sets its `exit`, `depth` and `tail`. False if
// no way leads from the ribbon to there.
bool lane_find_exit(const Orders *orders, uint32_t unit, const Ribbon *ribbon);

// Writes the turns of the unit's lane and of its way on, and returns their number.
uint32_t lane_read(const Orders *orders, uint32_t unit, Vec *points, uint32_t capacity);

// Where a unit that walks a lane is now, in the terms of PathCursor.depth.
Vec lane_depth(const Orders *orders, uint32_t unit);

// Moves the unit's section past those that it has come to.
void lane_pass_sections(const Orders *orders, uint32_t unit);

// Clear of walls and unit walls, but for what its crowd flows around.
bool walker_sees(const Walker *walker, Vec from, Vec to, float radius);

#endif
