// Steers a member to its moving slot, and says whether it marches, stands or is let through.
#include "sim/formation/marching.h"

#include "sim/formation/vehicles.h"
#include "sim/orders/path.h"

#define RETURNING_RADII 3.0f
#define PASSING_ROOM 1.2f // times the two radii

enum { LOOK_PERIOD = 8, CAUGHT_TICKS = 45, ASIDE_TICKS = 45, LONGEST_BIDING_TICKS = 240 };

static bool walks_alone(const Formation *formation, const Post *post) {
    return formation->state == MUSTER_FORMATION_RELEASED || slot_is_home(formation, post);
}

static void move_slot(Orders *orders, uint32_t unit, Vec at) {
    Units *units = orders->units;
    PathCursor *path = &units->path.at[unit];

    if (sees_slot(units, unit)) path->aim = at;
    units->goal.at[unit] = at;
    if (!sees_slot(units, unit)) path_measure(&orders->routes, path, at);
}

// It goes with its slot and closes on it, but never walks back against the march.
static Vec slot_velocity(const Formations *formations, const Formation *formation, uint32_t unit, Vec drift,
                         Vec aside, Vec way) {
    const Units *units = formations->orders->units;
    const Settings *settings = formations->orders->settings;
    Vec error = sub(add_scaled(add(units->goal.at[unit], aside), drift, settings->slot_lead - TICK_SECONDS),
                    units->position.at[unit]);
    float behind = dot(error, way), lead = lead_of(formations, formation, unit, way);
    Vec velocity = add_scaled(drift, error, settings->catch_up_rate);
    if (behind < 0)
        velocity = add_scaled(velocity, way, behind * (settings->ease_off_rate - settings->catch_up_rate));
    float backward = lesser(dot(drift, way), 0) - dot(velocity, way);
    if (backward > 0 && lead >= -behind - 1) velocity = add_scaled(velocity, way, backward);
    return at_most(velocity, units->top_speed.at[unit]);
}

static void note_waiting(const Formation *formation, Units *units, Post *post, uint32_t unit) {
    post->waited_tick = units->now.tick;
    units->wait.at[unit].excused = units->wait.at[unit].is_led_on = true;
    if (formation->waits_for == unit) return;
    units->wait.at[unit].reason = MUSTER_REASON_FORMATION;
    units->wait.at[unit].unit = formation->waits_for;
}

// Its old route leads to where the slot was. Past the deadband, it needs a new one.
static bool route_is_stale(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const PathCursor *path = &units->path.at[unit];
    if (path->waypoint == NONE ||
        units->now.tick < units->journey.at[unit].routed_tick + ticks_of(units_cooldown(units, unit)))
        return false;
    Vec end = routes_end(&orders->routes, path->tail != NONE ? path->tail : path->waypoint);
    return distance(end, units->goal.at[unit]) >
               orders->settings->slot_deadband + 2 * orders_of(orders, unit)->spread &&
           !orders_open(orders, unit, end, units->goal.at[unit]);
}

// Keeping pace with a slot is progress along the route, but only gaining on it closes the ranks.
static void note_closing(const Units *units, uint32_t unit, Post *post, bool content) {
    float away = units_route_left(units, unit);
    bool gate_queue = units->journey.at[unit].reason == MUSTER_REASON_GATE_QUEUE;
    if (!content && !gate_queue && post->closing_tick >= units->progress.at[unit].started_tick &&
        away > post->closest - units->radius.at[unit] / 2)
        return;
    post->closest = away;
    post->closing_tick = units->now.tick;
}

// Ranks on the march close too stiffly to be pushed apart, so a member moves aside for one that is let
// through.
static Vec room_for_passer(const Units *units, Post *post, uint32_t unit, Vec way) {
    uint32_t passer = post->passer ? post->passer - 1 : units->progress.at[unit].pushed_for;
    post->passer = 0;
    if (passer == NONE || units->journey.at[passer].formation_status != FORMATION_PASSING ||
        units->journey.at[passer].order != units->journey.at[unit].order ||
        units->journey.at[unit].formation_status != FORMATION_MARCHING)
        return vec(0, 0);
    Vec apart = sub(units->goal.at[unit], units->position.at[passer]);
    float room = PASSING_ROOM * (units->radius.at[unit] + units->radius.at[passer]),
          aside = cross(way, apart);
    if (dot(apart, way) < -room || length(apart) > 3 * room || fabsf(aside) >= room) return vec(0, 0);
    if (dot(sub(units->goal.at[passer], units->goal.at[unit]), way) < -room / 2)
        return vec(0, 0); // it stays behind
    post->passer = passer + 1;
    return scale(right_of(way), copysignf(room - fabsf(aside), aside));
}

static bool wants_to_stand(const Formation *formation, const Units *units, uint32_t unit) {
    return length_squared(units->preferred.at[unit]) <
           squared(lesser(formation->slowest, units->top_speed.at[unit]) / 4);
}

static FormationStatus formation_status_of(const Formation *formation, const Orders *orders, const Post *post,
                                           uint32_t unit) {
    const Units *units = orders->units;
    if (path_takes_off(&orders->routes, &units->path.at[unit])) return FORMATION_MARCHING;
    FormationStatus formation_status = units->journey.at[unit].formation_status;
    float away = units_route_left(units, unit);
    bool released = walks_alone(formation, post);
    // One that stands makes way for those that are still coming, and is not at once their better for being
    // pushed.
    if (wants_to_stand(formation, units, unit) ||
        (released && formation_status == FORMATION_STANDING && away < RETURNING_RADII * formation->radius))
        return FORMATION_STANDING;
    bool caught =
        formation_status == FORMATION_PASSING || units->now.tick > post->closing_tick + CAUGHT_TICKS;
    return caught && !released && away > units->settings->formed_distance ? FORMATION_PASSING
                                                                          : FORMATION_MARCHING;
}

// Like a parked unit, one that has made way lets the other by before it steps back.
static bool is_biding(const Formation *formation, const Units *units, uint32_t unit, Vec drift) {
    uint32_t pushed = units->progress.at[unit].pushed_tick;
    return units->journey.at[unit].formation_status == FORMATION_STANDING &&
           length(drift) < formation->slowest / 4 && pushed && units->now.tick < pushed + ASIDE_TICKS;
}

// Moves the member's goal with its slot, and returns the slot's velocity.
static Vec follow_slot(Formations *formations, const Formation *formation, const NearObstacles *obstacles,
                       uint32_t unit, bool look) {
    Post *post = &formations->posts.at[unit];
    Vec before = post->at;
    float reach = post->reach;
    if (formation->state != MUSTER_FORMATION_RELEASED)
        post->at = formation_slot_now(formations, formation, obstacles, unit, look);
    move_slot(formations->orders, unit, post->at);
    return reach == post->reach
               ? at_most(scale(sub(post->at, before), MUSTER_TICKS_PER_SECOND), formation->slowest)
               : vec(0, 0);
}

// The way round leads no nearer to its slot at first, and is no stall for that.
bool marching_go_round(Formations *formations, uint32_t unit) {
    Units *units = formations->orders->units;
    Post *post = &formations->posts.at[unit];
    if (!post->way_round.is_taken) return false;
    units_alert(units, unit);
    units->journey.at[unit].formation_status = FORMATION_MARCHING;
    units->preferred.at[unit] = units->regulated.at[unit] = post->way_round.velocity;
    units->wait.at[unit].excused = units->wait.at[unit].is_led_on = true;
    post->waited_tick = post->closing_tick = units->now.tick;
    post->joins_at = 0;
    return true;
}

void marching_steer(Formations *formations, const Formation *formation, const NearObstacles *obstacles,
                    uint32_t unit, Vec way) {
    Orders *orders = formations->orders;
    Units *units = orders->units;
    Post *post = &formations->posts.at[unit];
    bool released = walks_alone(formation, post), look = (units->now.tick + unit) % LOOK_PERIOD == 0;
    way = way_of(formation, post, way);
    Vec drift = follow_slot(formations, formation, obstacles, unit, look);
    // A slot that moves on may be in reach again.
    if (look && units->state.at[unit] == MUSTER_STALLED && !units_frozen(units, unit) &&
        length(drift) > formation->slowest / 4)
        formation_retarget(formations, formation, unit);
    if (units->state.at[unit] == MUSTER_JUMPING) post->closing_tick = units->now.tick;
    if (!state_is_awake(units->state.at[unit]) || units_is_knocked(units, unit)) return;
    if (marching_go_round(formations, unit)) return;
    if (look && !released && route_is_stale(orders, unit)) orders_request(orders, unit, NEED_ROUTE);
    Vec aside = room_for_passer(units, post, unit, way);
    bool near = units_route_left(units, unit) <= orders->settings->formed_distance + length(aside);
    if (near) post->joins_at = 0; // its slot has come by
    bool waits_ahead = post->joins_at > formation->travelled ||
                       (formation_is_narrowed(formation) && post_is_waiting(post)),
         bides = is_biding(formation, units, unit, drift) &&
                 ticks_unserved(formations, unit) < LONGEST_BIDING_TICKS;
    if (waits_ahead || bides || (sees_slot(units, unit) && !released))
        units->preferred.at[unit] = units->regulated.at[unit] =
            waits_ahead || bides ? vec(0, 0) : slot_velocity(formations, formation, unit, drift, aside, way);
    note_closing(units, unit, post, near || waits_ahead || bides || vehicle_is_turning(units, unit));
    units->journey.at[unit].formation_status = formation_status_of(formation, orders, post, unit);
    if (units_frozen(units, unit)) return;
    // To be near its slot, or to bide, is no stall. It is no service either, which others could inherit.
    units->wait.at[unit].excused = near || bides;
    units->wait.at[unit].is_led_on |= near || formation->moved_tick == units->now.tick;
    if (near) post->dressed_tick = units->now.tick;
    bool ahead = lead_of(formations, formation, unit, way) > 0 && formation->waits_for != unit;
    if (wants_to_stand(formation, units, unit) && (near || waits_ahead || ahead))
        note_waiting(formation, units, post, unit);
}
