// With the target out of sight: asks for routes to it, and goes round the fellows that stand on them.
#include "sim/contact/pursuer.h"
#include "sim/orders/path.h"

#define AHEAD_RADII 6.0f  // along its route, that it skirts bodies to
#define STALE_SHARE 0.25f // of its route, that a target may move before another is drawn

enum { ROUTE_TICKS = 2 * SLOW_TICKS };

// Those that go for one target ask for routes on the same ticks, and so share a search.
static uint32_t next_route_tick(const Pursuer *pursuer) {
    uint32_t now = pursuer->units->now.tick;
    return now + ROUTE_TICKS - now % ROUTE_TICKS;
}

static bool can_get_at(void *context, uint32_t row) {
    const Pursuer *pursuer = context;
    const Units *units = pursuer->units;
    const Nav *nav = pursuer->orders->nav;
    uint32_t size_class = units_type(units, pursuer->unit)->size_class,
             region = units_type(units, row)->size_class == size_class
                          ? units->journey.at[row].region
                          : nav_region_near(nav, size_class, units->position.at[row]);
    if (!nav_reaches(nav, size_class, pursuer->journey->region, region)) return false;
    Bearing bearing = bearing_of_unit(units, row, pursuer->at);
    Vec ground;
    return targets_find_ground(pursuer->orders, pursuer->unit, &bearing, &ground);
}

// Finds the ground to ask a route to. If there is none by this target, it takes the nearest that it can walk
// up to.
static bool find_ground(Pursuer *pursuer, Bearing *target, Vec *ground) {
    // Those that stand together would find the same, and to find it may take a look at every target.
    Found *last = &pursuer->contact->targets.last_found;
    Found own = {targets_range(pursuer->orders, pursuer->unit),
                 pursuer->units->type.at[pursuer->unit].serial,
                 pursuer->journey->region,
                 pursuer->chase->stop,
                 pursuer->at,
                 NONE};
    bool is_alike = last->range == own.range && last->type == own.type && last->region == own.region &&
                    last->stop == own.stop;
    if (is_alike && last->row == NONE) return false;
    if (targets_find_ground(pursuer->orders, pursuer->unit, target, ground)) return true;
    if (!is_alike || distance(last->from, pursuer->at) > LOOK_RADII * pursuer->radius) {
        if (target->row != NONE)
            own.row = targets_nearest(&pursuer->contact->targets, pursuer->unit, pursuer->at, FAR_AWAY,
                                      can_get_at, pursuer)
                          .row;
        *last = own;
    }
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
        pursuer_rest(pursuer, MUSTER_BLOCKED, MUSTER_REASON_UNREACHABLE);
        pursuer_choose_again_within(pursuer, 2 * WAIT_TICKS);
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
    pursuer_set_off(pursuer, ground);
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
    if (is_routed)
        chase->mark = path_point_ahead(&pursuer->orders->routes, units->path.at[unit], pursuer->at,
                                       units->goal.at[unit], AHEAD_RADII * pursuer->radius);
    if (is_routed && (pursuer->journey->awaits_route || !pursuer_is_held_up(pursuer))) return true;
    Bearing mark = {0, NONE, chase->mark, direction(chase->mark, pursuer->at),
                    distance(chase->mark, pursuer->at)};
    Feeler feeler = pursuer_feeler(pursuer, &mark);
    feeler.targets = NULL;
    feeler.stand_off = pursuer->radius;
    uint32_t blocker;
    float room = contour_room(&feeler, scale(mark.out, -1), mark.away - feeler.stand_off, &blocker);
    if (is_routed && (blocker == NONE || room > pursuer->radius || !units->journey.at[blocker].chase ||
                      state_is_active(units->state.at[blocker])))
        return true;
    FeltWay way = contour_find_way(&feeler);
    pursuer->journey->chase = CHASE_SKIRTING;
    if (pursuer_has_tried_enough(pursuer) || (way.side && pursuer_gets_nowhere(pursuer))) {
        chase->has_route = false;
        pursuer_wait_behind(pursuer, way.blocker);
        return false;
    }
    if (way.feeling == FEELING_SHUT && !pursuer_closes_up(pursuer, &way)) {
        chase->has_route = false;
        return false;
    }
    bool goes_round = way.feeling != FEELING_SHUT && way.side;
    chase->side = (int8_t)(goes_round ? way.side : 0);
    if (!chase->has_route) pursuer_drop_route(pursuer);
    pursuer_set_off(pursuer, chase->has_route ? units->goal.at[unit] : chase->mark);
    if (way.feeling != FEELING_SHUT && !way.side && chase->has_route) {
        pursuer->journey->chase = CHASE_ROUTED;
        path_look(pursuer->orders, unit);
        return true;
    }
    float left = units_route_left(units, unit);
    pursuer_steer_at(pursuer, goes_round ? way.aim : chase->mark, greater(left - mark.away, pursuer->radius));
    return true;
}

void pursuer_go_by_route(Pursuer *pursuer, const Bearing *nearest) {
    Units *units = pursuer->units;
    Chase *chase = pursuer->chase;
    muster_state state = units->state.at[pursuer->unit];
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
    pursuer_choose_again_within(pursuer, SLOW_TICKS);
    if (!sets_out && state != MUSTER_STALLED && !skirt(pursuer)) return;
    if (is_stale && !chase->side && (sets_out || units->now.tick % ROUTE_TICKS == 0)) {
        if (sets_out) pursuer->journey->chase = CHASE_CLOSING;
        if (!ask_for_route(pursuer, keeps ? own : *nearest)) return;
        if (sets_out) chase->mark = units->goal.at[pursuer->unit];
    } else if (is_stale && !chase->side && next_route_tick(pursuer) < chase->due_tick) {
        chase->due_tick = next_route_tick(pursuer);
    }
}
