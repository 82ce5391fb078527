// Routes: chains of waypoints, pulled taut against the true walls. Chains that meet share their rest.
// A route holds only points, so it outlives the search that found it.
#ifndef SIM_ROUTE_ROUTES_H
#define SIM_ROUTE_ROUTES_H

#include "sim/route/search.h"

STATE_BEGIN
typedef struct Waypoint {
    Vec at;
    uint32_t next;          // always a lower index, or NONE at the end
    float left;             // to the end of the chain
    uint32_t jump;          // the way to the next is this jump along a link; or NONE
    uint32_t last_leg : 31; // the waypoint before the chain's end; at the end, itself
    uint32_t firm : 1; // from here the route goes round a queue or a parked crowd, so nobody cuts it short by
                       // sight
} Waypoint;
STATE_END

typedef struct Routes {
    ARRAY(Waypoint) waypoints;
    Points line, next_line; // scratch
    Indices renumbered;     // scratch
} Routes;

static inline bool routes_jump_at(const Routes *routes, uint32_t waypoint) {
    return waypoint != NONE && routes->waypoints.at[waypoint].jump != NONE;
}

// Where the chain through a waypoint ends.
static inline Vec routes_end(const Routes *routes, uint32_t waypoint) {
    const Waypoint *waypoints = routes->waypoints.at, *leg = &waypoints[waypoints[waypoint].last_leg];
    return leg->next == NONE ? leg->at : waypoints[leg->next].at;
}

// The direction of that chain's last leg; zero on its last waypoint.
static inline Vec routes_approach(const Routes *routes, uint32_t waypoint) {
    const Waypoint *waypoints = routes->waypoints.at;
    return direction(waypoints[waypoints[waypoint].last_leg].at, routes_end(routes, waypoint));
}

// Puts a waypoint before `next`, which may be NONE. Returns NONE for want of memory.
uint32_t routes_add(Routes *routes, Memory *memory, Vec at, uint32_t next);

// The chain from a point to the search's origin, by way of one of its visits. Returns its first waypoint.
uint32_t routes_draw_inward(Routes *routes, const Seeker *seeker, Vec from, uint32_t visit);

// The corners from the search's origin out to a point, without either end. NONE if there is no corner,
// or a link on the way.
uint32_t routes_draw_outward(Routes *routes, const Seeker *seeker, Vec to, uint32_t visit);

// Frees the waypoints that nothing leads to, and their room if it is much. `for_each_use` must pass every
// stored index to `action`.
typedef void (*UseAction)(Routes *routes, uint32_t *waypoint);
void routes_collect(Routes *routes, Memory *memory, void (*for_each_use)(void *, Routes *, UseAction),
                    void *context);

#endif
