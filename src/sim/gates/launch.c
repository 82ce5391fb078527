// Sends the units of a link's queue into the air, one at a time and a body's pitch apart.
#include "sim/gates/queue.h"
#include "sim/orders/path.h"

enum { FRONT = 4 };

// A unit in the air that the next has to wait for, or NONE.
static uint32_t flier_in_the_way(const Queue *queue, uint32_t unit, uint32_t jump) {
    const Units *units = queue->orders->units;
    for (uint32_t i = 0; i < units->flights.count; i++) {
        const Flight *flight = &units->flights.at[i];
        if (flight->jump != jump || units_frozen(units, flight->unit) ||
            !units_meet(units, unit, flight->unit))
            continue;
        float pitch = PITCH_RADII * (units->radius.at[unit] + units->radius.at[flight->unit]) / 2;
        if (flight->hover_ticks ||
            distance(units->position.at[flight->unit], units->position.at[unit]) < pitch)
            return flight->unit;
    }
    return NONE;
}

// From here on its path starts at the landing.
static bool take_off(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    const Waypoint *takeoff = &orders->routes.waypoints.at[units->path.at[unit].waypoint];
    Vec landing = orders->routes.waypoints.at[takeoff->next].at;
    if (!units_take_off(units, unit, takeoff->jump, landing)) return false;
    units->journey.at[unit].region = nav_region_at(orders->nav, units_type(units, unit)->size_class, landing);
    units->journey.at[unit].displacements +=
        units->journey.at[unit].awaits_route && units_ground_state(units, unit) != MUSTER_PLANNING;
    units->path.at[unit].ribbon = NO_RIBBON;
    path_next_leg(orders, unit);
    path_next_leg(orders, unit);
    return true;
}

static bool is_at_takeoff(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    return path_takes_off(&orders->routes, path) &&
           distance(units->position.at[unit], path->aim) <= units->radius.at[unit];
}

void launch_ghosts(Orders *orders) {
    const Units *units = orders->units;
    for (uint32_t i = 0; i < units->due.count; i++) {
        uint32_t unit = units->due.at[i];
        if (units_is_ghostly(units, unit) && state_is_awake(units->state.at[unit]) &&
            units->state.at[unit] != MUSTER_PLANNING && !units_frozen(units, unit) &&
            is_at_takeoff(orders, unit))
            take_off(orders, unit);
    }
}

bool queue_launch(const Queue *queue) {
    Orders *orders = queue->orders;
    const Units *units = orders->units;
    for (uint32_t place = 0; place < queue->count && place < FRONT; place++) {
        Ticket *ticket = queue_ticket(queue, place);
        const PathCursor *path = &units->path.at[ticket->unit];
        if (!ticket->admitted || !is_at_takeoff(orders, ticket->unit)) continue;
        ticket->waits_for =
            flier_in_the_way(queue, ticket->unit, orders->routes.waypoints.at[path->waypoint].jump);
        if (ticket->waits_for == NONE) return take_off(orders, ticket->unit);
        ticket->reason = MUSTER_REASON_GATE_QUEUE;
    }
    return false;
}
