// The views of muster_inspect.h that show units, their orders and the step.
#include "muster_inspect.h"
#include "sim/orders/path.h"
#include "sim/world/world.h"

muster_bodies muster_inspect_bodies(const muster_world *world) {
    const Units *units = &world->units;
    return (muster_bodies){.count = units->slots.counts.rows,
                           .id = units->id.at,
                           .position = units->position.at,
                           .velocity = units->velocity.at,
                           .wanted = units->preferred.at,
                           .heading = units->heading.at,
                           .goal = units->goal.at,
                           .has_goal = units->has_goal.at,
                           .radius = units->radius.at,
                           .state = units->state.at,
                           .tag = units->tag.at,
                           .type = units->type.at,
                           .team = units->team.at,
                           .layer = units->layer.at,
                           .is_ghostly = units->ghostly.at};
}

int32_t muster_inspect_leg_link(const muster_world *world, muster_unit_id id, muster_vec from,
                                muster_vec to) {
    const Units *units = &world->units;
    const Routes *routes = &world->orders.routes;
    uint32_t unit = slots_find(&units->slots, id.serial);
    if (unit == NONE || !world->nav.links.list.count) return -1;
    for (uint32_t i = 0; i < units->flights.count && is_zero(sub(from, units->position.at[unit])); i++)
        if (units->flights.at[i].unit == unit) return (int32_t)(units->flights.at[i].jump / 2);
    for (uint32_t at = units->path.at[unit].waypoint; at != NONE; at = routes->waypoints.at[at].next) {
        const Waypoint *waypoint = &routes->waypoints.at[at];
        if (waypoint->jump != NONE && is_zero(sub(waypoint->at, from)) &&
            is_zero(sub(routes->waypoints.at[waypoint->next].at, to)))
            return (int32_t)(waypoint->jump / 2);
    }
    return -1;
}

uint32_t muster_inspect_line(const muster_world *world, muster_order_id order, muster_vec *points,
                             uint32_t capacity) {
    const Orders *orders = &world->orders;
    uint32_t row = orders_find(orders, order.serial), count = 0;
    for (uint32_t at = row == NONE ? NONE : orders->list.at[row].line; at != NONE && count < capacity;
         at = orders->routes.waypoints.at[at].next)
        points[count++] = orders->routes.waypoints.at[at].at;
    return count;
}

bool muster_inspect_can_reach(const muster_world *world, const muster_unit_id *units, uint32_t count,
                              muster_vec to) {
    Reach reach = {.to = to};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = slots_find(&world->units.slots, units[i].serial);
        if (unit == NONE || !is_finite(to) || !orders_in_reach(&world->orders, &reach, unit)) return false;
    }
    return true;
}

uint32_t muster_inspect_waypoints(const muster_world *world, muster_unit_id id, muster_vec *points,
                                  uint32_t capacity) {
    const Orders *orders = &world->orders;
    uint32_t unit = slots_find(&world->units.slots, id.serial), count = 0;
    if (unit == NONE || !capacity || world->units.journey.at[unit].order == NO_ORDER) return 0;
    points[count++] = orders_of(orders, unit)->to;
    for (uint32_t at = world->units.journey.at[unit].queued_order; at != NONE && count < capacity;
         at = orders->queued_orders.at[at].next)
        points[count++] = orders->list.at[orders->queued_orders.at[at].order].to;
    return count;
}

uint32_t muster_inspect_awake_count(const muster_world *world) {
    return world->units.awake.count;
}

const char *muster_inspect_phase_name(muster_phase phase) {
    static const char *const names[MUSTER_PHASE_COUNT] = {"plan",  "steer", "traffic", "grid",
                                                          "coast", "move",  "settle"};
    return (unsigned)phase < MUSTER_PHASE_COUNT ? names[phase] : NULL;
}

double muster_inspect_phase_seconds(const muster_world *world, muster_phase phase) {
    return (unsigned)phase < MUSTER_PHASE_COUNT ? world->phase_seconds[phase] : 0;
}

bool muster_inspect_uses_avx2(const muster_world *world) {
    return world->movement.kernels != &PORTABLE_KERNELS;
}
