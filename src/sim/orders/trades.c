// Judges and makes trades of destinations.
#include "sim/orders/trades.h"

#include "sim/base/keys.h"
#include "sim/orders/course.h"

#define LEAST_GAIN_RADII_SQUARED 0.5f
#define FAR_LEAST_LEFT_RADII 4.0f // nearer than this to its place, a unit trades only with neighbours

// Members of one order and size may trade, and so may idle units of one type and tag, their spots.
static bool are_peers(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    const Journey *first = &units->journey.at[a], *second = &units->journey.at[b];
    if (first->order != second->order || units->radius.at[a] != units->radius.at[b]) return false;
    if (first->awaits_route || second->awaits_route || first->shares_goal ||
        first->region != second->region || orders_passing(orders, a) || orders_passing(orders, b) ||
        units_fixed(units, a) || units_fixed(units, b) || first->knocked_until > units->now.tick ||
        second->knocked_until > units->now.tick)
        return false;
    if (first->order != NO_ORDER) return units->has_goal.at[a] && units->has_goal.at[b];
    return units->type.at[a].serial == units->type.at[b].serial && units->tag.at[a] == units->tag.at[b];
}

static float left_by(const Course *course, Vec at) {
    return distance(at, course->aim) + course->beyond;
}

bool trade_suits_neighbours(const Orders *orders, uint32_t unit, uint32_t neighbour) {
    const Units *units = orders->units;
    const Course *own = &units->course.at[unit], *other = &units->course.at[neighbour];
    if (own->waypoint != NONE && other->waypoint != NONE) return false;
    Vec here = units->position.at[unit], there = units->position.at[neighbour];
    float mine = left_by(own, here), theirs = left_by(other, there);
    float mine_after = left_by(other, here), theirs_after = left_by(own, there);
    // As differences of squares, which keep their precision on long walks.
    float gain =
        (mine - theirs_after) * (mine + theirs_after) + (theirs - mine_after) * (theirs + mine_after);
    return gain > LEAST_GAIN_RADII_SQUARED * squared(units->radius.at[unit]) + 0.02f * mine &&
           are_peers(orders, unit, neighbour);
}

static void swap_goals(Orders *orders, uint32_t a, uint32_t b) {
    Units *units = orders->units;
    SWAP(Vec, units->goal.at[a], units->goal.at[b]);
    if (!units->has_goal.at[a]) return;
    disc_grid_put(&orders->claims, a, units->goal.at[a], units->radius.at[a]);
    disc_grid_put(&orders->claims, b, units->goal.at[b], units->radius.at[b]);
    orders->list.at[units->journey.at[a].order].target_writes += 2;
}

static void resume(Orders *orders, uint32_t unit, float shortfall) {
    Units *units = orders->units;
    muster_state state = units->state.at[unit];
    course_measure(&orders->routes, &units->course.at[unit], units->goal.at[unit]);
    units->progress.at[unit].best_left = units_route_left(units, unit) - shortfall;
    units->progress.at[unit].still_ticks = 0;
    if (state_is_active(state)) return;
    units_reset_progress(units, unit);
    units->journey.at[unit].rest_state = (uint8_t)state;
    units->journey.at[unit].rest_reason = units->journey.at[unit].reason;
    units_set_state(units, unit, units->has_goal.at[unit] ? MUSTER_MOVING : MUSTER_YIELDING,
                    MUSTER_REASON_TRADED);
}

static float shortfall_of(const Units *units, uint32_t unit) {
    return greater(0, units_route_left(units, unit) - units->progress.at[unit].best_left);
}

static bool sees_aim_of(const Orders *orders, uint32_t unit, uint32_t other) {
    const Units *units = orders->units;
    return nav_open(orders->nav, units->position.at[unit], units->course.at[other].aim,
                    units->radius.at[unit] / 2);
}

bool trade_with_neighbour(Orders *orders, uint32_t unit, uint32_t neighbour) {
    Units *units = orders->units;
    if (!trade_suits_neighbours(orders, unit, neighbour) || !sees_aim_of(orders, unit, neighbour) ||
        !sees_aim_of(orders, neighbour, unit))
        return false;
    float own = shortfall_of(units, unit), other = shortfall_of(units, neighbour);
    swap_goals(orders, unit, neighbour);
    SWAP(Course, units->course.at[unit], units->course.at[neighbour]);
    resume(orders, unit, own);
    resume(orders, neighbour, other);
    return true;
}

static bool far_trade_suits(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    if (a == b || !state_is_active(units->state.at[b]) || !are_peers(orders, a, b)) return false;
    float radius = units->radius.at[a];
    if (lesser(units_route_left(units, a), units_route_left(units, b)) < FAR_LEAST_LEFT_RADII * radius)
        return false;
    Vec apart = sub(course_unrolled(&orders->routes, units->course.at[a].waypoint, units->position.at[a]),
                    course_unrolled(&orders->routes, units->course.at[b].waypoint, units->position.at[b]));
    return dot(apart, sub(units->goal.at[a], units->goal.at[b])) < -radius * length(apart);
}

// The partner is whoever has claimed a spot picked at random around the unit's own.
uint32_t trade_find_far_partner(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    uint32_t dice = scramble(units->id.at[unit].serial + scramble(units->now.tick));
    Vec offset = vec((float)(dice & 0xfff) / 0x800 - 1, (float)(dice >> 12 & 0xfff) / 0x800 - 1);
    float reach =
        greater(orders_of(orders, unit)->spread / (float)(1 << (dice >> 24) % 4), 4 * units->radius.at[unit]);
    uint32_t partner = disc_grid_find(&orders->claims, add_scaled(units->goal.at[unit], offset, reach),
                                      units->radius.at[unit], NULL, NULL);
    return partner != NONE && far_trade_suits(orders, unit, partner) ? partner : NONE;
}

// One that is on its last leg must see the new place. Others reach it from the end of their route, which
// has to be where the partner's ends.
static bool can_reach_goal_of(const Orders *orders, uint32_t unit, uint32_t partner) {
    const Units *units = orders->units;
    const Waypoint *waypoints = orders->routes.waypoints.at;
    const Course *own = &units->course.at[unit], *other = &units->course.at[partner];
    Vec end = own->waypoint == NONE ? units->position.at[unit] : waypoints[waypoints[own->waypoint].last].at;
    if (own->waypoint == NONE && other->tail != NONE) return false;
    Vec next = other->tail == NONE ? units->goal.at[partner] : waypoints[other->tail].at;
    return nav_open(orders->nav, end, next, units->radius.at[unit]) &&
           (own->waypoint != NONE || own->shunned_gate >= orders->nav->gates.list.count ||
            !gates_crossed(&orders->nav->gates, own->shunned_gate, end, next));
}

void trade_with_far_partner(Orders *orders, uint32_t unit, uint32_t partner) {
    Units *units = orders->units;
    if (!state_is_active(units->state.at[unit]) || !far_trade_suits(orders, unit, partner) ||
        !can_reach_goal_of(orders, unit, partner) || !can_reach_goal_of(orders, partner, unit))
        return;
    uint32_t pair[] = {unit, partner};
    float shortfall[] = {shortfall_of(units, unit), shortfall_of(units, partner)};
    swap_goals(orders, unit, partner);
    SWAP(uint32_t, units->course.at[unit].tail, units->course.at[partner].tail);
    for (int i = 0; i < 2; i++) {
        Course *course = &units->course.at[pair[i]];
        if (course->waypoint == NONE) {
            course->from = units->position.at[pair[i]];
            course->aim = units->goal.at[pair[i]];
        }
        resume(orders, pair[i], shortfall[i]);
    }
}
