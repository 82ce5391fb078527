// Follows a route: each unit walks toward the farthest point of it that it can see.
#ifndef SIM_ORDERS_PATH_H
#define SIM_ORDERS_PATH_H

#include "sim/orders/orders.h"

void path_begin(Orders *orders, uint32_t unit, const Leg *leg);

// Looks along the route and moves the unit's aim. It writes only this unit. False if it needs a new route.
bool path_look(const Orders *orders, uint32_t unit);

// Whether a unit may take a straight short cut.
bool path_may_cut(const Orders *orders, uint32_t unit, Vec to);

// Which small obstacles a unit sees past, and steps around when it comes to them. Only a wide crowd does,
// since a few are better served by their routes.
Stepper path_stepper(const Orders *orders, uint32_t unit);

float path_largest_obstacle(const Order *order, float radius); // or 0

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

// Where a unit would be if its route were laid out straight behind its last leg. Distances from there to
// places near the route's end compare as the walks do.
Vec path_unrolled(const Routes *routes, uint32_t waypoint, Vec at);

#endif
