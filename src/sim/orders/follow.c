// Looks along each leader's route, and has its followers ask for new places when it has moved on.
#include "sim/orders/follow.h"
#include "sim/orders/path.h"

#define SPARE_SECONDS 0.5f // of the leader's walk, so that followers get new places before they brake
#define SPEED_SHARE 0.2f   // of a change in the leader's speed that is taken over in a tick

enum { PERIOD = 4, STALLED_PATIENCES = 2, LONGEST_RING = 8, MOST_LEGS = 16 };
enum { DUTY_NONE, DUTY_MOVE_ON, DUTY_STOP }; // Order.follow_duty

static bool is_walking(const Units *units, uint32_t unit) {
    return state_is_active(units->state.at[unit]) && units->state.at[unit] != MUSTER_YIELDING;
}

// Where it will be after walking this far.
static Vec predict(const Orders *orders, uint32_t leader, float walk) {
    const Units *units = orders->units;
    Vec at = units_footing(units, leader), goal = units->goal.at[leader];
    if (!is_walking(units, leader)) return units->state.at[leader] == MUSTER_STALLED ? at : goal;
    if (units->journey.at[leader].formation_status)
        goal = add_scaled(goal, units->velocity.at[leader], walk / units_speed(units, leader));
    return path_point_ahead(&orders->routes, units->path.at[leader], at, goal, walk);
}

static float horizon_of(const Orders *orders, const Order *order, uint32_t leader) {
    return orders->settings->follow_deadband +
           orders->units->top_speed.at[leader] *
               (type_cooldown(orders->units, order->promptest_type) + SPARE_SECONDS);
}

// Leaves in `way_out` the far mouth of the last gate on a walk that is narrower than `widest`.
static void note_doorways(const Orders *orders, uint32_t unit, float widest, Vec from, Vec to,
                          uint32_t *way_out) {
    const Gates *gates = &orders->nav->gates;
    float farthest = -1;
    BoxWalk walk;
    box_walk_segment(&walk, &gates->tree, from, to, 0);
    for (uint32_t index; gates_walk_next(gates, orders_walls(orders, unit), &walk, &index);) {
        const Portal *portal = &gates->portals.at[index];
        if (gates->list.at[portal->gate].width >= widest || !segments_cross(from, to, portal->a, portal->b))
            continue;
        float share = dot(sub(portal->a, from), portal->forward) / dot(sub(to, from), portal->forward);
        if (share > farthest) *way_out = 2 * portal->gate + !portal_side(portal, from, to);
        farthest = greater(farthest, share);
    }
}

// The way out of the last narrow gate that the leader is to pass before it comes by its followers; or NONE.
static uint32_t exit_toward_followers(const Orders *orders, const Order *order, uint32_t leader) {
    const Units *units = orders->units;
    uint32_t way_out = NONE, found = NONE;
    float widest = greater(ROOMY_RADII * order->largest, order->spread);
    PathCursor path = units->path.at[leader];
    Vec at = units_footing(units, leader);
    float least = FAR_AWAY;
    for (int legs = 0;
         legs < MOST_LEGS && is_walking(units, leader) && !routes_jump_at(&orders->routes, path.waypoint);
         legs++) {
        Vec end = path_leg_end(&orders->routes, &path, units->goal.at[leader]),
            nearest = nearest_on_segment(order->middle, at, end);
        note_doorways(orders, leader, widest, at, nearest, &way_out);
        if (distance(nearest, order->middle) < least) found = way_out;
        least = lesser(least, distance(nearest, order->middle));
        note_doorways(orders, leader, widest, nearest, end, &way_out);
        at = end;
        if (!path_advance(&orders->routes, &path)) break;
    }
    return found;
}

// Followers do not go through a gate against their leader. They wait for it beside the way out.
static Vec rendezvous(const Orders *orders, const Order *order, uint32_t leader, bool *waits) {
    bool meets = layer_ranges_meet(order->push.layers, layer_range(units_body_layer(orders->units, leader)));
    uint32_t way_out = meets ? exit_toward_followers(orders, order, leader) : NONE;
    *waits = way_out != NONE;
    if (!*waits) return predict(orders, leader, horizon_of(orders, order, leader));
    Mouth mouth = gates_mouth(&orders->nav->gates, way_out);
    float clear = order->range + order->spread + NEAR_RADII * order->largest;
    Vec out = add_scaled(mouth.middle, mouth.inward, -clear - order->spread), right = right_of(mouth.inward);
    float aside = copysignf(clear, dot(sub(order->waits_at_gate ? order->to : order->middle, out), right));
    for (int side = 1; side >= -1; side -= 2) {
        Vec spot = add_scaled(out, right, (float)side * aside);
        if (walls_passable(orders_walls(orders, leader), out, spot, 0)) return spot;
    }
    return walls_passable(orders_walls(orders, leader), mouth.middle, out, 0) ? out : order->middle;
}

static void watch_leader(const Units *units, Order *order, uint32_t leader) {
    float lead = distance(units_footing(units, leader), order->to);
    order->leader_at = units_footing(units, leader);
    order->leader_radius = units->radius.at[leader];
    order->leader_speed += SPEED_SHARE * (length(units->velocity.at[leader]) - order->leader_speed);
    order->lead =
        is_walking(units, leader) && !order->waits_at_gate && lead > units->radius.at[leader] ? lead : 0;
}

void follow_aim(const Orders *orders, Order *order, uint32_t leader) {
    bool waits;
    order->to = rendezvous(orders, order, leader, &waits);
    order->waits_at_gate = waits;
    watch_leader(orders->units, order, leader);
    order->aimed_in_motion = order->lead > 0 || waits;
    order->aim_tick = orders->units->now.tick;
}

// Whether its leader, by way of others, follows one of its own members.
static bool chases_itself(const Orders *orders, const Order *order, uint32_t leader) {
    for (int links = 0;
         links < LONGEST_RING && leader != NONE && orders_of(orders, leader)->verb == MUSTER_DO_FOLLOW;
         links++) {
        if (orders_of(orders, leader) == order) return true;
        leader = slots_find(&orders->units->slots, orders_of(orders, leader)->leader_serial);
    }
    return false;
}

// Once the leader rests, the places are put right to within the tolerance, and all round it.
static bool is_due(const Orders *orders, const Order *order, uint32_t leader) {
    const Units *units = orders->units;
    const Settings *settings = orders->settings;
    bool walks = is_walking(units, leader), sets_off = walks && !order->aimed_in_motion;
    if (!order->planned || order->in_line ||
        (!sets_off && units->now.tick < order->aim_tick + orders_cooldown(orders, order)))
        return false;
    bool waits;
    float moved = distance(rendezvous(orders, order, leader, &waits), order->to);
    if (waits != order->waits_at_gate) return true;
    // Each would move the other on for ever, so near will do.
    if (chases_itself(orders, order, leader))
        return moved > settings->follow_deadband + 2 * (order->range + order->spread);
    if (!walks) return order->aimed_in_motion || moved > orders_tolerance(orders, order);
    return moved > settings->follow_deadband;
}

static void serve_member(Orders *orders, Order *order, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    int state = units_ground_state(units, unit);
    if (order->follow_duty == DUTY_STOP) {
        units_end_journey(units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_GONE);
        if (journey->queued_order != NONE && orders_go_on(orders, unit)) return;
        orders_leave(orders, unit);
        units_set_state(units, unit, MUSTER_IDLE, MUSTER_REASON_TARGET_LOST);
    } else if (state == MUSTER_WAITING || state == MUSTER_BLOCKED) {
        orders_ask_again(orders, unit);
    } else if (units->has_goal.at[unit] && !journey->moves_on &&
               (state != MUSTER_STALLED || order->lead == 0 ||
                units_ticks_stuck(units, unit) > STALLED_PATIENCES * ticks_of(units_patience(units, unit)))) {
        journey->moves_on = true;
        orders_request(orders, unit, NEED_PLACE);
    }
}

static bool review_order(Orders *orders, Order *order) {
    uint32_t leader = order->leader = slots_find(&orders->units->slots, order->leader_serial);
    order->follow_duty = DUTY_NONE;
    if (leader == NONE) {
        order->verdict = MUSTER_RESULT_TARGET_LOST;
        order->follow_duty = DUTY_STOP;
        order->lead = 0;
        return true;
    }
    watch_leader(orders->units, order, leader);
    if (chases_itself(orders, order, leader)) order->lead = 0;
    if (orders->units->now.tick % PERIOD || !is_due(orders, order, leader)) return false;
    follow_aim(orders, order, leader);
    order->is_short = order->has_arrived = false;
    order->follow_duty = DUTY_MOVE_ON;
    return true;
}

void follow_run(Orders *orders) {
    const Units *units = orders->units;
    bool any_due = false, any = false;
    for (Order *order = orders->list.at;
         orders->now.any_follows && order < orders->list.at + orders->list.count; order++) {
        if (order->verb != MUSTER_DO_FOLLOW || order->closed) continue;
        any = true;
        any_due |= review_order(orders, order);
    }
    orders->now.any_follows = any;
    for (uint32_t unit = 0; any_due && unit < units->slots.counts.rows; unit++) {
        Order *order = &orders->list.at[units->journey.at[unit].order];
        if (order->follow_duty) serve_member(orders, order, unit);
    }
}
