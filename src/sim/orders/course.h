// Follows a route: each unit walks toward the farthest point of it that it can see.
#ifndef SIM_ORDERS_COURSE_H
#define SIM_ORDERS_COURSE_H

#include "sim/orders/orders.h"

void course_begin(Orders *orders, uint32_t unit, const Leg *leg);

// Looks along the route and moves the unit's aim. It writes only this unit. False if it needs a new route.
bool course_look(const Orders *orders, uint32_t unit);

// Whether a unit may take a straight short cut.
bool course_may_cut(const Orders *orders, uint32_t unit, Vec to);

// Which islets a unit sees past, and steps around when it comes to them. Only a wide crowd does, since a few
// are better served by their routes.
Stepper course_stepper(const Orders *orders, uint32_t unit);

float course_largest_islet(const Order *order, float radius); // or 0

// Takes the next leg without looking, for a unit that has come to the end of its own.
void course_next_leg(const Orders *orders, uint32_t unit);

// Sets `beyond`, after the aim or the goal has changed.
void course_measure(const Routes *routes, Course *course, Vec goal);

static inline Vec course_leg_end(const Routes *routes, const Course *course, Vec goal) {
    return course->waypoint == NONE ? goal : routes->waypoints.at[course->waypoint].at;
}

// Whether it walks straight at the start of a jump.
static inline bool course_takes_off(const Routes *routes, const Course *course) {
    return routes_jump_at(routes, course->waypoint) &&
           is_zero(sub(course->aim, routes->waypoints.at[course->waypoint].at));
}

// Moves a course on by one leg. False if it was on the last.
bool course_advance(const Routes *routes, Course *course);

// Where a unit would be if its route were laid out straight behind its last leg. Distances from there to
// places near the route's end compare as the walks do.
Vec course_unrolled(const Routes *routes, uint32_t waypoint, Vec at);

#endif
