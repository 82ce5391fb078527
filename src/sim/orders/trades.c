// Judges and makes trades of destinations.
#include "sim/orders/trades.h"

#include "sim/base/keys.h"
#include "sim/orders/path.h"

#define LEAST_GAIN_RADII_SQUARED 0.5f
#define LEAST_GAIN_A_UNIT_LEFT 0.02f // rounding grows with the length of the walk
#define FAR_LEAST_LEFT_RADII 4.0f    // nearer than this to its place, a unit trades only with neighbours

// Orders to one spot share their places while both units are on their way, so the first to come go deepest.
static bool share_a_spot(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    const Order *first = orders_of(orders, a), *second = orders_of(orders, b);
    return order_is_plain_move(first) && order_is_plain_move(second) &&
           units->team.at[a] == units->team.at[b] && units->journey.at[a].is_open &&
           units->journey.at[b].is_open &&
           distance(first->to, second->to) < lesser(first->spread, second->spread);
}

// A place is spaced for the tolerance of those that it was found for.
static bool claim_alike(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    return units_tolerance(units, a) == units_tolerance(units, b) ||
           orders->claims.discs.at[a].radius == orders->claims.discs.at[b].radius;
}

// Members of one order and size may trade, and so may idle units of one type and tag, their spots.
static bool are_peers(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    const Journey *first = &units->journey.at[a], *second = &units->journey.at[b];
    if (!units_meet(units, a, b) || first->airborne || second->airborne || first->chase ||
        units_both_shut_out(units, a, b) || units_type(units, a)->profile != units_type(units, b)->profile)
        return false;
    if (units_type(units, a)->size_class != units_type(units, b)->size_class ||
        (first->order != second->order && !share_a_spot(orders, a, b)))
        return false;
    if (orders_of(orders, a)->mode == MUSTER_MODE_FORMATION || first->awaits_route || second->awaits_route ||
        first->shares_goal || first->region != second->region || orders_passing(orders, a) ||
        orders_passing(orders, b) || units_fixed(units, a) || units_fixed(units, b) ||
        units_is_knocked(units, a) || units_is_knocked(units, b))
        return false;
    // The way round a ring is not the one that a trade would measure.
    if (((orders_of(orders, a)->range > 0 && orders_of(orders, a)->lead == 0) ||
         orders_of(orders, a)->goes_round) &&
        (units->path.at[a].beyond > 0 || units->path.at[b].beyond > 0))
        return false;
    if (first->order != NO_ORDER)
        return units->has_goal.at[a] && units->has_goal.at[b] && claim_alike(orders, a, b);
    return units->type.at[a].serial == units->type.at[b].serial && units->tag.at[a] == units->tag.at[b] &&
           units->team.at[a] == units->team.at[b];
}

static float left_by(const PathCursor *path, Vec at) {
    return distance(at, path->aim) + path->beyond;
}

bool trade_suits_neighbours(const Orders *orders, uint32_t unit, uint32_t neighbour) {
    const Units *units = orders->units;
    const PathCursor *own = &units->path.at[unit], *other = &units->path.at[neighbour];
    if (own->in_ranks || other->in_ranks) return false;
    if (own->beyond > 0 && other->beyond > 0 && (own->waypoint != NONE || own->ribbon) &&
        (other->waypoint != NONE || other->ribbon))
        return false;
    Vec here = units->position.at[unit], there = units->position.at[neighbour];
    // Straight walks that do not cross have nothing to gain, which is seen without a root.
    if (own->beyond + other->beyond == 0 && dot(sub(here, there), sub(own->aim, other->aim)) >= 0)
        return false;
    float mine = left_by(own, here), theirs = left_by(other, there);
    float mine_after = left_by(other, here), theirs_after = left_by(own, there);
    // As differences of squares, which keep their precision on long walks.
    float gain =
        (mine - theirs_after) * (mine + theirs_after) + (theirs - mine_after) * (theirs + mine_after);
    return gain >
               LEAST_GAIN_RADII_SQUARED * squared(units->radius.at[unit]) + LEAST_GAIN_A_UNIT_LEFT * mine &&
           are_peers(orders, unit, neighbour);
}

static float claim_radius_of(const Orders *orders, uint32_t unit) {
    return disc_grid_has(&orders->claims, unit) ? orders->claims.discs.at[unit].radius
                                                : orders->units->radius.at[unit];
}

static void swap_goals(Orders *orders, uint32_t a, uint32_t b) {
    Units *units = orders->units;
    SWAP(Vec, units->goal.at[a], units->goal.at[b]);
    if (!units->has_goal.at[a]) return;
    float first = claim_radius_of(orders, a), second = claim_radius_of(orders, b);
    disc_grid_put(&orders->claims, a, units->goal.at[a], second, units->layer.at[a]);
    disc_grid_put(&orders->claims, b, units->goal.at[b], first, units->layer.at[b]);
    orders->list.at[units->journey.at[a].order].target_writes++;
    orders->list.at[units->journey.at[b].order].target_writes++;
}

static void resume(Orders *orders, uint32_t unit, uint32_t partner) {
    Units *units = orders->units;
    muster_state state = units->state.at[unit];
    path_measure(&orders->routes, &units->path.at[unit], units->goal.at[unit]);
    units->path.at[unit].has_turned = true;
    if (lane_is_walked(&units->path.at[unit]) && units->path.at[unit].beyond == 0) path_look(orders, unit);
    units_alert(units, unit);
    if (state_is_active(state)) return;
    units_pass_on_progress(units, unit, partner);
    units->journey.at[unit].rest_state = (uint8_t)state;
    units->journey.at[unit].rest_reason = units->journey.at[unit].reason;
    units_set_state(units, unit, units->has_goal.at[unit] ? MUSTER_MOVING : MUSTER_YIELDING,
                    MUSTER_REASON_TRADED);
}

static void exchange(Orders *orders, uint32_t a, PathCursor a_path, uint32_t b, PathCursor b_path) {
    Units *units = orders->units;

    swap_goals(orders, a, b);
    units->path.at[a] = a_path;
    units->path.at[b] = b_path;
    resume(orders, a, b);
    resume(orders, b, a);
}

static bool sees_aim_of(const Orders *orders, uint32_t unit, uint32_t other) {
    const Units *units = orders->units;
    Vec at = units->position.at[unit], aim = units->path.at[other].aim;
    const Areas *areas = &orders->nav->areas;
    uint32_t profile = units_type(units, unit)->profile;
    return nav_open(orders->nav, orders_walls(orders, unit), units_push_priority(units, unit), at, aim,
                    units->radius.at[unit] / 2) &&
           areas_surcharge(areas, profile, at, aim) <=
               areas_surcharge(areas, profile, units->position.at[other], aim) +
                   areas_surcharge(areas, profile, at, units->position.at[other]) + units->radius.at[unit];
}

bool trade_with_neighbour(Orders *orders, uint32_t unit, uint32_t neighbour) {
    Units *units = orders->units;
    if (!trade_suits_neighbours(orders, unit, neighbour) || !sees_aim_of(orders, unit, neighbour) ||
        !sees_aim_of(orders, neighbour, unit))
        return false;
    exchange(orders, unit, units->path.at[neighbour], neighbour, units->path.at[unit]);
    return true;
}

static bool in_one_crowd(const Orders *orders, uint32_t a, uint32_t b) {
    const PathCursor *first = &orders->units->path.at[a], *second = &orders->units->path.at[b];
    return lane_is_walked(first) && lane_is_walked(second) &&
           ribbons_of(&orders->ribbons, first)->crowd == ribbons_of(&orders->ribbons, second)->crowd;
}

static bool compare_depths(const Orders *orders, uint32_t a, uint32_t b) {
    return in_one_crowd(orders, a, b) &&
           orders->units->path.at[a].beyond + orders->units->path.at[b].beyond > 0;
}

static bool far_trade_suits(const Orders *orders, uint32_t a, uint32_t b) {
    const Units *units = orders->units;
    if (a == b || orders_of(orders, a)->range > 0 ||
        orders_of(orders, a)->goes_round != orders_of(orders, b)->goes_round ||
        !state_is_active(units->state.at[b]) || !are_peers(orders, a, b))
        return false;
    if (!in_one_crowd(orders, a, b) && (units->path.at[a].ribbon || units->path.at[b].ribbon) &&
        units->path.at[a].beyond + units->path.at[b].beyond > 0)
        return false;
    float radius = units->radius.at[a];
    if (lesser(units_route_left(units, a), units_route_left(units, b)) < FAR_LEAST_LEFT_RADII * radius)
        return false;
    bool by_depth = compare_depths(orders, a, b);
    Vec apart = by_depth
                    ? sub(lane_depth(orders, a), lane_depth(orders, b))
                    : sub(path_unrolled(&orders->routes, units->path.at[a].waypoint, units->position.at[a]),
                          path_unrolled(&orders->routes, units->path.at[b].waypoint, units->position.at[b]));
    Vec goals_apart = by_depth ? sub(units->path.at[a].depth, units->path.at[b].depth)
                               : sub(units->goal.at[a], units->goal.at[b]);
    return dot(apart, goals_apart) < -radius * length(apart);
}

// The partner is whoever has claimed a spot picked at random around the unit's own.
uint32_t trade_find_far_partner(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    uint32_t dice = scramble(units->id.at[unit].serial + scramble(units->now.tick));
    Vec offset = vec((float)(dice & 0xfff) / 0x800 - 1, (float)(dice >> 12 & 0xfff) / 0x800 - 1);
    const Order *order = orders_of(orders, unit);
    // Other orders to the same spot may have made the crowd there much wider than its own.
    float spread = order_is_plain_move(order) && !order->goes_round
                       ? greater(order->spread, distance(units->goal.at[unit], order->to))
                       : order->spread;
    float reach = greater(spread / (float)(1 << (dice >> 24) % 4), 4 * units->radius.at[unit]);
    uint32_t partner =
        disc_grid_find(&orders->claims, units_body_layer(units, unit),
                       add_scaled(units->goal.at[unit], offset, reach), units->radius.at[unit], NULL, NULL);
    return partner != NONE && far_trade_suits(orders, unit, partner) ? partner : NONE;
}

// The way to the partner's place leads by the end of the unit's own route, unless it sees the place already.
// Returns false if there is no such way.
static bool path_to_goal_of(Orders *orders, uint32_t unit, uint32_t partner, PathCursor *path) {
    const Units *units = orders->units;
    const Waypoint *waypoints = orders->routes.waypoints.at;
    Vec at = units->position.at[unit];
    *path = units->path.at[unit];
    path->tail = units->path.at[partner].tail;
    path->exit = units->path.at[partner].exit;
    path->depth = units->path.at[partner].depth;
    if (in_one_crowd(orders, unit, partner) && path->beyond > 0) return true;
    if (!in_one_crowd(orders, unit, partner)) path->ribbon = NO_RIBBON;
    Vec next = path->tail == NONE ? units->goal.at[partner] : waypoints[path->tail].at;
    if (path->waypoint != NONE)
        return orders_open(orders, unit, routes_end(&orders->routes, path->waypoint), next);
    if (path->tail == NONE && path_may_cut(orders, unit, next)) {
        path->from = at;
        path->aim = next;
        return true;
    }
    if (path->ribbon != NO_RIBBON) {
        path->waypoint = ribbons_of(&orders->ribbons, path)->end;
        return true;
    }
    if (!orders_open(orders, unit, units->goal.at[unit], next)) return false;
    path->waypoint = routes_add(&orders->routes, orders->memory, units->goal.at[unit], NONE);
    return path->waypoint != NONE;
}

void trade_with_far_partner(Orders *orders, uint32_t unit, uint32_t partner) {
    Units *units = orders->units;
    PathCursor own, other;
    if (!state_is_active(units->state.at[unit]) || !far_trade_suits(orders, unit, partner) ||
        !path_to_goal_of(orders, unit, partner, &own) || !path_to_goal_of(orders, partner, unit, &other))
        return;
    exchange(orders, unit, own, partner, other);
}

bool trade_suits_lanes(const Orders *orders, uint32_t unit, uint32_t neighbour) {
    const Units *units = orders->units;
    const PathCursor *own = &units->path.at[unit], *other = &units->path.at[neighbour];
    const Ribbon *ribbon = ribbons_of(&orders->ribbons, own), *its = ribbons_of(&orders->ribbons, other);
    if (own->in_ranks || other->in_ranks || !lane_is_walked(own) || !lane_is_walked(other) ||
        !state_is_awake(units->state.at[neighbour]))
        return false;
    Vec here = units->position.at[unit], there = units->position.at[neighbour],
        way = direction(here, own->aim), its_way = direction(there, other->aim);
    float to_right = cross(add(way, its_way), sub(there, here));
    float lanes_apart = other->lane - own->lane +
                        (ribbon->crowd == its->crowd ? (float)its->branch - (float)ribbon->branch : 0);
    return dot(way, its_way) > 0 && to_right * lanes_apart < 0 && to_right * cross(way, its_way) < 0 &&
           fabsf(to_right) > units->radius.at[unit];
}

// Trades are made on one thread, and in a large crowd a new aim would not be used before the next steering.
static void look_soon(const Orders *orders, uint32_t unit) {
    if (orders->units->now.longest_stride == 1)
        path_look(orders, unit);
    else
        orders->units->path.at[unit].owes_look = true;
}

void trade_lanes(Orders *orders, uint32_t unit, uint32_t neighbour) {
    if (!trade_suits_lanes(orders, unit, neighbour)) return;
    PathCursor *own = &orders->units->path.at[unit], *other = &orders->units->path.at[neighbour];
    SWAP(float, own->lane, other->lane);
    if (ribbons_of(&orders->ribbons, own)->crowd == ribbons_of(&orders->ribbons, other)->crowd) {
        SWAP(uint16_t, own->ribbon, other->ribbon);
        SWAP(uint16_t, own->section, other->section);
    }
    look_soon(orders, unit);
    look_soon(orders, neighbour);
}
