// The read-only half of the public header.
#include "sim/base/angle.h"
#include "sim/base/keys.h"
#include "sim/orders/path.h"
#include "sim/world/world.h"

uint32_t muster_version_number(void) {
    return MUSTER_VERSION_NUMBER;
}

uint32_t muster_simulation_version(void) {
    return MUSTER_SIMULATION_VERSION;
}

uint32_t muster_tick(const muster_world *world) {
    return world->units.now.tick;
}
double muster_setting_value(const muster_world *world, int setting) {
    return settings_get(&world->settings, setting);
}
muster_mode muster_world_mode(const muster_world *world) {
    return settings_mode(&world->settings);
}
uint32_t muster_unit_count(const muster_world *world) {
    return world->units.slots.counts.living;
}

uint32_t muster_state_count(const muster_world *world, muster_state state) {
    return (unsigned)state < MUSTER_STATE_COUNT ? world->units.now.in_state[state] : 0;
}

bool muster_unit_exists(const muster_world *world, muster_unit_id unit) {
    return slots_find(&world->units.slots, unit.serial) != NONE;
}

static void describe_chase(const Units *units, uint32_t unit, muster_unit_info *info) {
    const Chase *chase = &units->chases.at[unit];
    *(chase->place ? &info->wall.serial : &info->target.serial) = chase->target;
    info->in_reach = chase->in_reach;
    if (info->state == MUSTER_WAITING && chase->behind != NONE) info->waits_for = units->id.at[chase->behind];
}

muster_status muster_unit_read(const muster_world *world, muster_unit_id id, muster_unit_info *info) {
    if (!world || !info) return MUSTER_ERROR_INVALID;
    const Units *units = &world->units;
    uint32_t unit = slots_find(&units->slots, id.serial);
    if (unit == NONE) return MUSTER_ERROR_STALE_ID;
    const Journey *journey = &units->journey.at[unit];
    muster_state state = units->state.at[unit];
    uint32_t cause =
        state == MUSTER_QUEUED || state == MUSTER_STALLED ? units->progress.at[unit].waits_for : NONE;
    bool has_goal = units->has_goal.at[unit];
    *info = (muster_unit_info){
        .type = units->type.at[unit],
        .tag = units->tag.at[unit],
        .position = units->position.at[unit],
        .velocity = units->velocity.at[unit],
        .heading = angle_of(units->heading.at[unit]),
        .radius = units->radius.at[unit],
        .state = state,
        .reason = journey->reason,
        .order = {orders_of(&world->orders, unit)->serial},
        .revision = journey->revision,
        .has_goal = has_goal,
        .goal = !has_goal                   ? vec(0, 0)
                : journey->formation_status ? world->formations.posts.at[unit].place
                                            : units->goal.at[unit],
        .route_left = has_goal ? units_route_left(units, unit) : 0,
        .waits_for = {cause == NONE ? 0 : units->id.at[cause].serial},
        .team = units->team.at[unit],
        .next_waypoint = state_is_active(state) ? units->path.at[unit].aim : units->position.at[unit],
        .wanted_velocity = units->avoidance.at[unit],
        .speed_factor = units_speed_factor(units, unit),
        .is_ghostly = units_is_ghostly(units, unit),
    };
    if (journey->chase) describe_chase(units, unit, info);
    return MUSTER_OK;
}

uint32_t muster_order_walls(const muster_world *world, muster_order_id order, muster_wall_id *walls,
                            uint32_t capacity) {
    const Orders *orders = &world->orders;
    uint32_t row = orders_find(orders, order.serial);
    if (row == NONE || orders->list.at[row].quarry.kind != QUARRY_WALLS) return 0;
    Span listed = orders->list.at[row].quarry.listed;
    for (uint32_t i = 0; i < listed.count && i < capacity; i++)
        walls[i].serial = key_whole(orders->quarries.at[listed.first + i]);
    return listed.count;
}

uint32_t muster_route_read(const muster_world *world, muster_unit_id id, muster_vec *points,
                           uint32_t capacity) {
    const Units *units = &world->units;
    const Routes *routes = &world->orders.routes;
    uint32_t unit = slots_find(&units->slots, id.serial), count = 0;
    if (unit == NONE || !points || !units->has_goal.at[unit] || capacity < 2) return 0;
    PathCursor path = units->path.at[unit];
    Vec goal = units->goal.at[unit];
    points[count++] = units->position.at[unit];
    if (lane_is_walked(&path) && !path.in_ranks && state_is_awake(units->state.at[unit]))
        return count + lane_read(&world->orders, unit, points + count, capacity - count);
    if (units->state.at[unit] == MUSTER_JUMPING && capacity > 2)
        points[count++] = units->upset.at[unit].landing;
    points[count++] = path.aim;
    do {
        // Nobody walks to the end of a shared route: each turns off for its own place before that.
        bool shared_end =
            path.waypoint != NONE && routes->waypoints.at[path.waypoint].next == NONE && path.tail == NONE;
        Vec end = path_leg_end(routes, &path, goal);
        if (shared_end && orders_open(&world->orders, unit, points[count - 1], goal)) continue;
        if (count < capacity && !is_zero(sub(end, points[count - 1]))) points[count++] = end;
    } while (count < capacity && path_advance(routes, &path));
    return count;
}

muster_status muster_type_read(const muster_world *world, muster_type_id type, muster_type_def *def) {
    if (!world || !def) return MUSTER_ERROR_INVALID;
    if (type.serial >= world->units.types.count) return MUSTER_ERROR_STALE_ID;
    *def = world->units.types.at[type.serial].def;
    return MUSTER_OK;
}

muster_status muster_order_read(const muster_world *world, muster_order_id order, muster_order_info *info) {
    if (!world || !info) return MUSTER_ERROR_INVALID;
    uint32_t row = orders_find(&world->orders, order.serial);
    if (row == NONE || row == NO_ORDER) return MUSTER_ERROR_STALE_ID;
    *info = orders_describe(&world->orders, row);
    return MUSTER_OK;
}

uint32_t muster_order_list(const muster_world *world, muster_order_id *orders, uint32_t capacity) {
    const Slots *slots = &world->orders.slots;
    for (uint32_t i = 0, count = 0; orders && i < slots_entry_count(slots) && count < capacity; i++) {
        uint32_t row = slots_at_entry(slots, i);
        if (row != NONE && row != NO_ORDER) orders[count++].serial = world->orders.list.at[row].serial;
    }
    return world->orders.slots.counts.living - 1;
}

const muster_event *muster_events(const muster_world *world, uint32_t *count) {
    if (count) *count = world->units.events.count;
    return world->units.events.at;
}

muster_status muster_planner_read(const muster_world *world, muster_planner_stats *stats) {
    if (!world || !stats) return MUSTER_ERROR_INVALID;
    muster_planner_info info = muster_inspect_planner(world);
    *stats = (muster_planner_stats){info.searches, info.refused, info.waiting, .work_spent = info.work_spent};
    return MUSTER_OK;
}
