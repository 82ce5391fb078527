// One unit's choice, a few times a second: which target, which way, or to wait.
#include "sim/base/keys.h"
#include "sim/contact/contact.h"
#include "sim/orders/path.h"

#define ROOM_RADII 1.5f      // for which one that waits closes up
#define SAME_SPOT_RADII 2.0f // it keeps its spot rather than take one this near
#define AHEAD_RADII 6.0f     // along its route, that it skirts bodies to
#define ASIDE_SHARE 2.0f     // a target in sight is taken if it is at most this many times as far
#define STALE_SHARE 0.25f    // of its route, that a target may move before another is drawn
#define HELD_SHARE 0.3f      // of its speed: slower than this it is held up

enum { ROUTE_TICKS = 2 * SLOW_TICKS, WAIT_TICKS = 2 * SLOW_TICKS, MOST_TRIES = 3, MOST_LOOKS = 8 };

typedef struct Pursuer {
    Contact *contact;
    Orders *orders;
    Units *units;
    uint32_t unit;
    Chase *chase;
    Journey *journey;
    Vec at;
    float radius;
    uint32_t looks; // at other targets, in this choice
} Pursuer;

void pursuit_set_goal(Orders *orders, uint32_t unit, bool has_goal, Vec goal) {
    Units *units = orders->units;
    Order *order = &orders->list.at[units->journey.at[unit].order];
    muster_state state = units->state.at[unit];
    order->assigned += (uint32_t)has_goal - units->has_goal.at[unit];
    order->unplaced += (uint32_t)!has_goal - (state == MUSTER_WAITING || state == MUSTER_BLOCKED);
    order->planned = true;
    units->has_goal.at[unit] = has_goal;
    units->goal.at[unit] = goal;
}

void pursuit_take_target(const Units *units, uint32_t unit, const Bearing *bearing) {
    Chase *chase = &units->chases.at[unit];
    chase->target = bearing->serial;
    chase->target_row = bearing->row;
    chase->mark = bearing->mark;
    if (bearing->serial) chase->place = bearing->row == NONE ? bearing->serial : 0;
}

// Those that go for one target ask for routes on the same ticks, and so share a search.
static uint32_t next_route_tick(const Pursuer *pursuer) {
    uint32_t now = pursuer->units->now.tick;
    return now + ROUTE_TICKS - now % ROUTE_TICKS;
}

static void choose_again_within(const Pursuer *pursuer, uint32_t period) {
    uint32_t now = pursuer->units->now.tick;
    pursuer->chase->due_tick = now + period - (now + pursuer->unit) % period;
}

static void rest(const Pursuer *pursuer, muster_state state, muster_reason reason) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    disc_grid_take(&pursuer->contact->spots, unit);
    pursuer->journey->awaits_route = pursuer->journey->path_blocked = false;
    pursuer->chase->side = 0;
    pursuit_set_goal(pursuer->orders, unit, false, pursuer->at);
    units_stay(units, unit);
    units_set_state(units, unit, state, reason);
}

static void wait_behind(const Pursuer *pursuer, uint32_t blocker) {
    Chase *chase = pursuer->chase;
    const Units *units = pursuer->units;
    if (units->state.at[pursuer->unit] != MUSTER_WAITING) {
        bool in_vain = distance(chase->waited_at, pursuer->at) < pursuer->radius;
        chase->tries = in_vain ? (uint8_t)(chase->tries + (chase->tries < MOST_TRIES)) : 0;
        chase->waited_at = pursuer->at;
    }
    chase->behind = blocker != NONE && units->state.at[blocker] != MUSTER_MOVING ? blocker : NONE;
    rest(pursuer, MUSTER_WAITING, MUSTER_REASON_NO_ROOM_AT_TARGET);
    choose_again_within(pursuer, WAIT_TICKS);
}

static void set_off(const Pursuer *pursuer, Vec goal) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    muster_state state = units->state.at[unit];
    pursuit_set_goal(pursuer->orders, unit, true, goal);
    if ((state == MUSTER_MOVING || state == MUSTER_QUEUED) && !pursuer->chase->is_new) return;
    pursuer->chase->set_off_tick = units->now.tick;
    pursuer->orders->list.at[pursuer->journey->order].target_writes++;
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_MOVING,
                    pursuer->chase->is_new    ? MUSTER_REASON_ROUTE_ACCEPTED
                    : state == MUSTER_ARRIVED ? MUSTER_REASON_TARGET_LEFT
                                              : MUSTER_REASON_RESUMED);
}

// It chooses again before it is there. Its aim is drawn out, so that it never stops short of that.
static void steer_at(const Pursuer *pursuer, Vec aim, float beyond) {
    Units *units = pursuer->units;
    PathCursor *path = &units->path.at[pursuer->unit];
    float away = distance(pursuer->at, aim), step = units->top_speed.at[pursuer->unit] * TICK_SECONDS;
    uint32_t period = SLOW_TICKS;
    while (period > 1 && beyond > 0 && (float)period * step > greater(away, pursuer->radius)) period /= 2;
    choose_again_within(pursuer, period);
    if (beyond > 0)
        aim = add_scaled(pursuer->at, direction(pursuer->at, aim), greater(away, 2 * pursuer->radius));
    if (dot(direction(pursuer->at, aim), direction(pursuer->at, path->aim)) < FACING_COSINE)
        units_alert(units, pursuer->unit);
    path->aim = aim;
    path->sight = sub(aim, pursuer->at);
    path->beyond = beyond;
    path->has_turned = true;
}

static void drop_route(const Pursuer *pursuer) {
    PathCursor *path = &pursuer->units->path.at[pursuer->unit];
    *path = path_straight(pursuer->at, path->aim);
    pursuer->journey->awaits_route = pursuer->journey->path_blocked = false;
}

static bool is_held_up(const Pursuer *pursuer) {
    const Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    return units->now.tick >= pursuer->chase->set_off_tick + SLOW_TICKS &&
           dot(units->velocity.at[unit], direction(pursuer->at, pursuer->chase->mark)) <
               HELD_SHARE * units->top_speed.at[unit];
}

static bool has_tried_enough(const Pursuer *pursuer) {
    return !state_is_active(pursuer->units->state.at[pursuer->unit]) && pursuer->chase->tries == MOST_TRIES;
}

// For one with no way round: it goes straight on as far as there is room. Returns whether it walks.
static bool closes_up(const Pursuer *pursuer, const FeltWay *way) {
    bool walks = state_is_active(pursuer->units->state.at[pursuer->unit]);
    if (walks ? way->room > SLACK_RADII * pursuer->radius || !is_held_up(pursuer)
              : way->room >= ROOM_RADII * pursuer->radius && !has_tried_enough(pursuer))
        return true;
    wait_behind(pursuer, way->blocker);
    return false;
}

static Feeler feeler_of(const Pursuer *pursuer, const Bearing *toward) {
    return (Feeler){pursuer->orders,
                    &pursuer->contact->targets,
                    &pursuer->contact->spots,
                    pursuer->unit,
                    *toward,
                    targets_stand_off(pursuer->orders, pursuer->unit),
                    pursuer->chase->side,
                    !pursuer->chase->side};
}

static bool is_walking(const Units *units, uint32_t row) {
    return row != NONE && length(units->velocity.at[row]) > HEADING_LEAST_SPEED * units->top_speed.at[row];
}

// A spot that it has is kept, since it was chosen to lie close to the next.
static void keep_spot(const Pursuer *pursuer, const Feeler *feeler, FeltWay *way) {
    const DiscGrid *spots = &pursuer->contact->spots;
    Vec spot = spots->discs.at[pursuer->unit].at;
    if (!disc_grid_has(spots, pursuer->unit) || way->feeling != FEELING_SPOT ||
        distance(spot, way->end) > SAME_SPOT_RADII * pursuer->radius || !contour_is_free(feeler, spot))
        return;
    Bearing served = targets_nearest(feeler->targets, pursuer->unit, spot,
                                     targets_range(pursuer->orders, pursuer->unit), NULL, NULL);
    if (!bearing_exists(&served)) return;
    if (is_zero(sub(way->aim, way->end))) way->aim = spot;
    way->end = spot;
}

static void close_in(const Pursuer *pursuer, const Bearing *target) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    DiscGrid *spots = &pursuer->contact->spots;
    bool has_moved = distance(target->mark, pursuer->chase->mark) > pursuer->radius / 2;
    if (pursuer->journey->chase != CHASE_CLOSING) pursuer->chase->side = 0;
    pursuer->journey->chase = CHASE_CLOSING;
    if (has_moved) pursuer->chase->tries = 0;
    pursuit_take_target(units, unit, target);
    Feeler feeler = feeler_of(pursuer, target);
    FeltWay way = contour_find_way(&feeler);
    keep_spot(pursuer, &feeler, &way);
    disc_grid_take(spots, unit);
    if (has_tried_enough(pursuer) ||
        (state_is_active(units->state.at[unit]) && !pursuer->chase->is_new && way.room < pursuer->radius &&
         units_ticks_stuck(units, unit) > 2 * STUCK_TICKS)) {
        wait_behind(pursuer, way.blocker);
        return;
    }
    if (way.feeling == FEELING_SHUT && !closes_up(pursuer, &way)) return;
    bool has_spot = way.feeling == FEELING_SPOT && !is_walking(units, target->row);
    bool goes_round = way.feeling != FEELING_SHUT && way.side;
    Vec goal = has_spot || goes_round ? way.end : add_scaled(target->mark, target->out, feeler.stand_off);
    if (has_spot) disc_grid_put(spots, unit, goal, pursuer->radius);
    pursuer->chase->side = (int8_t)(goes_round ? way.side : 0);
    drop_route(pursuer);
    set_off(pursuer, goal);
    if (is_walking(units, target->row) && !goes_round) {
        steer_at(pursuer, target->mark, pursuer->radius);
        units->wait.at[unit].is_led_on = true;
    } else {
        Vec aim = goes_round ? way.aim : goal;
        steer_at(pursuer, aim,
                 is_zero(sub(aim, goal))
                     ? 0
                     : greater(way.length - distance(pursuer->at, aim), distance(aim, goal)));
    }
    units_rebase_progress(units, unit);
}

// ---- With the target out of sight

static Vec point_ahead(const Pursuer *pursuer) {
    const Routes *routes = &pursuer->orders->routes;
    PathCursor path = pursuer->units->path.at[pursuer->unit];
    float left = AHEAD_RADII * pursuer->radius - distance(pursuer->at, path.aim);
    if (left <= 0)
        return add(pursuer->at, at_most(sub(path.aim, pursuer->at), AHEAD_RADII * pursuer->radius));
    Vec goal = pursuer->units->goal.at[pursuer->unit];
    if (is_zero(sub(path.aim, path_leg_end(routes, &path, goal))) && !routes_jump_at(routes, path.waypoint))
        path_advance(routes, &path);
    return add(path.aim, at_most(sub(path_leg_end(routes, &path, goal), path.aim), left));
}

static bool can_get_at(void *context, uint32_t row) {
    const Pursuer *pursuer = context;
    Bearing bearing = bearing_of_unit(pursuer->units, row, pursuer->at);
    Vec ground;
    return targets_find_ground(pursuer->orders, pursuer->unit, &bearing, &ground);
}

// Finds the ground to ask a route to. If there is none by this target, it takes the nearest that has some.
static bool find_ground(Pursuer *pursuer, Bearing *target, Vec *ground) {
    if (targets_find_ground(pursuer->orders, pursuer->unit, target, ground)) return true;
    if (target->row == NONE) return false;
    // Those that stand together would find the same, and to find it may take a look at every target.
    Found *last = &pursuer->contact->targets.last_found;
    uint32_t type = pursuer->units->type.at[pursuer->unit].serial;
    float range = targets_range(pursuer->orders, pursuer->unit);
    if (last->range != range || last->type != type || last->region != pursuer->journey->region ||
        (last->row != NONE && distance(last->from, pursuer->at) > LOOK_RADII * pursuer->radius))
        *last = (Found){range, type, pursuer->journey->region, pursuer->at,
                        targets_nearest(&pursuer->contact->targets, pursuer->unit, pursuer->at, FAR_AWAY,
                                        can_get_at, pursuer)
                            .row};
    if (last->row == NONE) return false;
    *target = bearing_of_unit(pursuer->units, last->row, pursuer->at);
    return targets_find_ground(pursuer->orders, pursuer->unit, target, ground);
}

static Vec centre_of(const Pursuer *pursuer, const Bearing *target) {
    return target->row == NONE ? vec(0, 0) : pursuer->units->position.at[target->row];
}

// False if it has no way to any target.
static bool ask_for_route(Pursuer *pursuer, Bearing target) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    Vec ground;
    if (!find_ground(pursuer, &target, &ground)) {
        if (pursuer->journey->queued_order != NONE) {
            units_end_journey(units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_UNREACHABLE);
            pursuit_set_goal(pursuer->orders, unit, false, pursuer->at);
            orders_go_on(pursuer->orders, unit);
            return false;
        }
        pursuit_take_target(units, unit, &target);
        rest(pursuer, MUSTER_BLOCKED, MUSTER_REASON_UNREACHABLE);
        pursuer->chase->due_tick = next_route_tick(pursuer);
        return false;
    }
    if (!pursuer->chase->has_route || pursuer->journey->chase == CHASE_CLOSING) {
        Vec aim = pursuer->journey->chase == CHASE_SKIRTING ? pursuer->chase->mark : ground;
        units->path.at[unit] = path_straight(pursuer->at, aim);
    }
    Vec mark = pursuer->chase->mark;
    pursuit_take_target(units, unit, &target);
    pursuer->chase->mark = mark;
    pursuer->chase->routed_to = centre_of(pursuer, &target);
    pursuer->chase->has_route = true;
    pursuer->journey->chase = CHASE_ROUTED;
    set_off(pursuer, ground);
    path_measure(&pursuer->orders->routes, &units->path.at[unit], ground);
    units_rebase_progress(units, unit);
    units->wait.at[unit].is_led_on |= target.row != NONE;
    orders_request(pursuer->orders, unit, NEED_ROUTE);
    return true;
}

// Those that wait or are in reach do not make way, and routes know nothing of them. Returns whether it walks.
static bool skirt(const Pursuer *pursuer) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    Chase *chase = pursuer->chase;
    bool is_routed = pursuer->journey->chase == CHASE_ROUTED;
    if (is_routed) chase->mark = point_ahead(pursuer);
    if (is_routed && (pursuer->journey->awaits_route || !is_held_up(pursuer))) return true;
    Bearing mark = {0, NONE, chase->mark, direction(chase->mark, pursuer->at),
                    distance(chase->mark, pursuer->at)};
    Feeler feeler = feeler_of(pursuer, &mark);
    feeler.targets = NULL;
    feeler.stand_off = pursuer->radius;
    uint32_t blocker;
    float room = contour_room(&feeler, scale(mark.out, -1), mark.away - feeler.stand_off, &blocker);
    if (is_routed && (blocker == NONE || room > pursuer->radius || !units->journey.at[blocker].chase ||
                      state_is_active(units->state.at[blocker])))
        return true;
    FeltWay way = contour_find_way(&feeler);
    pursuer->journey->chase = CHASE_SKIRTING;
    if (has_tried_enough(pursuer) || (way.side && state_is_active(units->state.at[unit]) &&
                                      units_ticks_stuck(units, unit) > 4 * STUCK_TICKS)) {
        chase->has_route = false;
        wait_behind(pursuer, way.blocker);
        return false;
    }
    if (way.feeling == FEELING_SHUT && !closes_up(pursuer, &way)) {
        chase->has_route = false;
        return false;
    }
    bool goes_round = way.feeling != FEELING_SHUT && way.side;
    chase->side = (int8_t)(goes_round ? way.side : 0);
    if (!chase->has_route) drop_route(pursuer);
    set_off(pursuer, chase->has_route ? units->goal.at[unit] : chase->mark);
    if (way.feeling != FEELING_SHUT && !way.side && chase->has_route) {
        pursuer->journey->chase = CHASE_ROUTED;
        path_look(pursuer->orders, unit);
        return true;
    }
    float left = units_route_left(units, unit);
    steer_at(pursuer, goes_round ? way.aim : chase->mark, greater(left - mark.away, pursuer->radius));
    return true;
}

static void go_by_route(Pursuer *pursuer, const Bearing *nearest) {
    Units *units = pursuer->units;
    Chase *chase = pursuer->chase;
    muster_state state = units->state.at[pursuer->unit];
    bool may_ask = chase->is_new || units->now.tick % ROUTE_TICKS == 0 || state == MUSTER_ARRIVED;
    disc_grid_take(&pursuer->contact->spots, pursuer->unit);
    if (pursuer->journey->chase == CHASE_CLOSING) {
        // It goes on to where it last saw its target.
        chase->has_route = false;
        chase->side = 0;
        pursuer->journey->chase = CHASE_SKIRTING;
    }
    Bearing own = targets_own(pursuer->orders, pursuer->unit, pursuer->at);
    bool keeps = chase->has_route && bearing_exists(&own);
    bool is_stale = !keeps || distance(centre_of(pursuer, &own), chase->routed_to) >
                                  greater(STALE_SHARE * units_route_left(units, pursuer->unit),
                                          NEAR_RADII * pursuer->radius);
    bool sets_out = chase->is_new || state == MUSTER_BLOCKED || state == MUSTER_ARRIVED;
    choose_again_within(pursuer, SLOW_TICKS);
    if (!sets_out && state != MUSTER_STALLED && !skirt(pursuer)) return;
    if (is_stale && !chase->side && may_ask) {
        if (sets_out) pursuer->journey->chase = CHASE_CLOSING;
        if (!ask_for_route(pursuer, keeps ? own : *nearest)) return;
        if (sets_out) chase->mark = units->goal.at[pursuer->unit];
    } else if (is_stale && !chase->side && next_route_tick(pursuer) < chase->due_tick) {
        chase->due_tick = next_route_tick(pursuer);
    }
}

static bool is_in_sight(void *context, uint32_t row) {
    Pursuer *pursuer = context;
    Bearing bearing = bearing_of_unit(pursuer->units, row, pursuer->at);
    return pursuer->looks++ < MOST_LOOKS && targets_in_sight(pursuer->orders, pursuer->unit, &bearing);
}

// A route is kept until its last leg or until the target is near, since a crowd walks its corners better.
static bool keeps_to_route(const Pursuer *pursuer, const Bearing *nearest) {
    const PathCursor *path = &pursuer->units->path.at[pursuer->unit];
    const Quarry *quarry = &orders_of(pursuer->orders, pursuer->unit)->quarry;
    bool is_far =
        nearest->away - targets_range(pursuer->orders, pursuer->unit) > LOOK_RADII * pursuer->radius;
    return pursuer->journey->chase == CHASE_ROUTED && pursuer->chase->has_route &&
           ((quarry->removes &&
             (quarry->reach > pursuer->radius || nearest->away > NEAR_RADII * pursuer->radius)) ||
            (is_far && (quarry->kind == QUARRY_POINT || path->beyond > 0)));
}

void pursuit_choose(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest) {
    Units *units = orders->units;
    Pursuer pursuer = {contact,
                       orders,
                       units,
                       unit,
                       &units->chases.at[unit],
                       &units->journey.at[unit],
                       units->position.at[unit],
                       units->radius.at[unit],
                       0};
    muster_state state = units->state.at[unit];
    // The planner starts a move off, or refuses it; and progress/ speaks for one that is frozen.
    if ((orders_of(orders, unit)->quarry.kind == QUARRY_POINT &&
         (state == MUSTER_PLANNING || state == MUSTER_BLOCKED)) ||
        (units_frozen(units, unit) && !pursuer.chase->is_new && state != MUSTER_ARRIVED)) {
        choose_again_within(&pursuer, SLOW_TICKS);
        return;
    }
    if (keeps_to_route(&pursuer, nearest)) {
        go_by_route(&pursuer, nearest);
        return;
    }
    Bearing target = *nearest;
    bool goes_round = pursuer.journey->chase == CHASE_CLOSING && pursuer.chase->side;
    if (!goes_round && !targets_in_sight(orders, unit, &target))
        target = target.row == NONE ? (Bearing){.away = FAR_AWAY}
                                    : targets_nearest(&contact->targets, unit, pursuer.at,
                                                      ASIDE_SHARE * target.away, is_in_sight, &pursuer);
    if (!bearing_exists(&target))
        go_by_route(&pursuer, nearest);
    else if (state != MUSTER_STALLED || distance(target.mark, pursuer.chase->mark) > pursuer.radius)
        close_in(&pursuer, &target);
    else
        choose_again_within(&pursuer, WAIT_TICKS);
}
