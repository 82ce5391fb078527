// Opens the order that a command asks for, and gives it to its members.
#include "sim/base/angle.h"
#include "sim/orders/follow.h"
#include "sim/orders/queued_orders.h"
#include "sim/orders/shift.h"
#include <string.h>

#define SHORTEST_LINE_LEG 0.5f
#define SAME_CLICK_SHARE 0.2f // of the route left: a click this near the last one keeps the route for now

// Keeps only the part of a unit's velocity that serves its new path, so no step goes toward the old goal.
static void turn_at_once(Units *units, uint32_t unit) {
    Vec ahead = direction(units->position.at[unit], units->path.at[unit].aim);
    units->velocity.at[unit] = units->avoidance.at[unit] =
        scale(ahead, greater(0, dot(units->velocity.at[unit], ahead)));
}

// `shifted` is NULL unless the order shifts its group.
static void replace_order(Orders *orders, uint32_t unit, uint32_t order, bool in_reach, const Vec *shifted) {
    Units *units = orders->units;
    PathCursor path = units->path.at[unit];
    Vec goal = units->goal.at[unit];
    bool in_formation = orders->list.at[order].mode == MUSTER_MODE_FORMATION;
    bool has_shape = quarry_has_shape(&orders->list.at[order].quarry);
    bool same_way = !in_formation && !has_shape && in_reach && state_is_active(units->state.at[unit]) &&
                    path.waypoint != NONE &&
                    distance(orders_of(orders, unit)->to, orders->list.at[order].to) <
                        SAME_CLICK_SHARE * units_route_left(units, unit);
    orders_leave(orders, unit);
    units_set_order(units, unit, order);
    units->journey.at[unit].is_open = true;
    units->journey.at[unit].other_end = shifted ? *shifted : units->position.at[unit];
    orders_await_plan(orders, unit, in_reach);
    if (shifted && in_reach) units->path.at[unit].aim = *shifted;
    if (same_way) {
        units->path.at[unit] = path;
        units->goal.at[unit] = goal;
    }
    if (!in_formation && !has_shape && !units->journey.at[unit].airborne) turn_at_once(units, unit);
}

// As it will be under way.
static PushPriority push_of_member(const Units *units, uint32_t unit) {
    PushPriority push = units_push_priority(units, unit);
    push.layers = layer_range(units_type(units, unit)->def.ghost ? NO_LAYER : units->layer.at[unit]);
    return push;
}

static void take_first_member(const Units *units, Order *order, uint32_t unit) {
    order->push = push_of_member(units, unit);
    order->layer = units->layer.at[unit];
    order->loosest_type = order->promptest_type = units->type.at[unit].serial;
}

static void take_member(const Units *units, Order *order, uint32_t unit) {
    PushPriority push = push_of_member(units, unit);
    uint32_t type = units->type.at[unit].serial;
    if (push.team != order->push.team) order->push.team = NONE;
    if (push.priority < order->push.priority) order->push.priority = push.priority;
    order->push.layers = layer_ranges_joined(order->push.layers, push.layers);
    if (units->layer.at[unit] < order->layer) order->layer = units->layer.at[unit];
    if (type_tolerance(units, type) > type_tolerance(units, order->loosest_type)) order->loosest_type = type;
    if (type_cooldown(units, type) < type_cooldown(units, order->promptest_type))
        order->promptest_type = type;
}

void orders_join(Orders *orders, uint32_t unit, uint32_t order) {
    replace_order(orders, unit, order, false, NULL);
    orders->list.at[order].members++;
    take_member(orders->units, &orders->list.at[order], unit);
}

// The ground that the members take, in squared pitches. Layers lie over each other, but not in a formation.
static float area_of(const Units *units, const Indices *members, bool in_formation) {
    float areas[LAYERS], most = 0;
    memset(areas, 0, (units->now.last_slot + 1) * sizeof *areas);
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        float *area = &areas[in_formation ? 0 : units_layer_slot(units, unit)];
        *area += squared(2 * units->radius.at[unit] + units_place_gap(units, unit));
        most = greater(most, *area);
    }
    return most;
}

static bool shares_layer_with(const Units *units, const Indices *members, uint32_t other) {
    for (uint32_t i = 0; i < members->count; i++)
        if (units->layer.at[members->at[i]] == units->layer.at[other]) return true;
    return false;
}

// What the members have in common.
static void measure_members(const Orders *orders, const Indices *members, Order *order) {
    const Units *units = orders->units;
    float slowest = MUSTER_MAX_SPEED, largest = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        slowest = lesser(slowest, units_speed(units, unit));
        largest = greater(largest, units->radius.at[unit]);
        order->middle = mix(order->middle, units->position.at[unit], 1 / (float)(i + 1));
        (i ? take_member : take_first_member)(units, order, unit);
    }
    order->spread = PACKED_RADIUS * sqrtf(area_of(units, members, order->mode == MUSTER_MODE_FORMATION));
    order->largest = largest;
    order->matched_speed = lesser(order->matched_speed, slowest);
    if (order->verb != MUSTER_DO_FOLLOW || order->leader == NONE) return;
    // A ring must clear the leader's own place.
    float tolerance = greater(orders_tolerance(orders, order), units_tolerance(units, order->leader));
    float least = units->radius.at[order->leader] + largest +
                  settings_place_gap(orders->settings, tolerance) + tolerance;
    if (order->range > 0 && !shares_layer_with(units, members, order->leader)) return;
    order->range = order->range > 0 ? greater(order->range, least) : least + largest;
}

// The room for its waypoints is reserved. Its middle stands for the click.
static void lay_line(Orders *orders, const muster_command *command, Order *order) {
    Routes *routes = &orders->routes;
    Box map = nav_bounds(orders->nav);
    for (uint32_t i = command->line_count; i-- > 0;) {
        Vec at = box_clamp(map, command->line[i]);
        if (order->line == NONE || distance(at, routes->waypoints.at[order->line].at) >= SHORTEST_LINE_LEG)
            order->line = routes_add(routes, orders->memory, at, order->line);
    }
    const Waypoint *from = &routes->waypoints.at[order->line];
    float half = from->left / 2;
    while (from->next != NONE && routes->waypoints.at[from->next].left > half)
        from = &routes->waypoints.at[from->next];
    order->to = from->next == NONE
                    ? from->at
                    : add_scaled(from->at, direction(from->at, routes->waypoints.at[from->next].at),
                                 from->left - half);
}

static uint32_t open_commanded(Orders *orders, const muster_command *command, const Quarry *quarry,
                               const Indices *members) {
    Order order = {.verb = command->verb,
                   .mode = command->mode,
                   .to = command->to,
                   .members = members->count,
                   .range = command->range,
                   .route_limit = command->route_limit,
                   .line = NONE,
                   .quarry = *quarry,
                   .matched_speed = command->match_speed ? MUSTER_MAX_SPEED : 0};
    if (command->stance.has_facing) order.facing = angle_to_direction(command->stance.facing);
    if (command->line_count) lay_line(orders, command, &order);
    if (command->verb == MUSTER_DO_FOLLOW) {
        order.leader_serial = command->with.serial;
        if (!order.leader_serial) order.verdict = MUSTER_RESULT_TARGET_LOST;
        order.leader = slots_find(&orders->units->slots, order.leader_serial);
        orders->now.any_follows = true;
    }
    orders->now.any_patrols |= command->verb == MUSTER_DO_PATROL;
    measure_members(orders, members, &order);
    if (order.verb == MUSTER_DO_FOLLOW && order.leader != NONE) follow_aim(orders, &order, order.leader);
    const Order *last = &orders->list.at[orders->now.last_given];
    order.tick = orders->units->now.tick;
    order.pooled = order.members + (orders_are_pooled(last, &order) ? last->pooled : 0);
    uint32_t row = orders->now.last_given = orders_add(orders, order);
    return orders->list.at[row].push.order = row;
}

static bool is_under_way(const Units *units, uint32_t unit) {
    const Journey *journey = &units->journey.at[unit];
    int state = units_ground_state(units, unit);
    if (state == MUSTER_STALLED) return !journey->shares_goal;
    return journey->order != NO_ORDER && state_is_active(state) && state != MUSTER_YIELDING;
}

bool orders_reserve_giving(Orders *orders, const muster_command *command, uint32_t members) {
    return orders_reserve(orders, 1) &&
           array_reserve(orders->memory, &orders->routes.waypoints,
                         (size_t)orders->routes.waypoints.count + command->line_count) &&
           array_reserve(orders->memory, &orders->requests, (size_t)orders->requests.count + members) &&
           (!command->queue || array_reserve(orders->memory, &orders->queued_orders,
                                             (size_t)orders->queued_orders.count + members));
}

uint32_t orders_give(Orders *orders, const muster_command *command, const Quarry *quarry,
                     const Indices *members, muster_outcome *outcome) {
    Units *units = orders->units;
    uint32_t order = open_commanded(orders, command, quarry, members);
    outcome->order.serial = orders->list.at[order].serial;
    Reach reach = {.to = orders->list.at[order].to};
    Vec shift = command->queue ? vec(0, 0) : shift_measure(orders, order, members);
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t unit = members->at[i];
        Vec shifted = add(shift_spot(units, unit), shift);
        bool in_reach = quarry_has_shape(quarry) || orders_in_reach(orders, &reach, unit);
        outcome->out_of_reach |= !in_reach;
        if (command->queue && is_under_way(units, unit))
            queued_orders_add(orders, unit, order);
        else
            replace_order(orders, unit, order, in_reach, orders->list.at[order].shifts ? &shifted : NULL);
    }
    orders->list.at[order].was_in_reach = !outcome->out_of_reach;
    return order;
}
