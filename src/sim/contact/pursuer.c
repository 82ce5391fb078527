// The ways in which a unit on a chase sets off, steers, gives up and waits.
#include "sim/contact/pursuer.h"

#define HELD_SHARE 0.3f      // of its speed: slower than this it is held up
#define LONGEST_RADII 200.0f // of a way round

#define SHUT_IN_RADII 2.0f

enum { MOST_TRIES = 3 };

void pursuit_set_goal(Orders *orders, uint32_t unit, bool has_goal, Vec goal) {
    Units *units = orders->units;
    Order *order = &orders->list.at[units->journey.at[unit].order];
    int state =
        units->state.at[unit] == MUSTER_YIELDING ? units->journey.at[unit].rest_state : units->state.at[unit];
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

void pursuer_choose_again_within(const Pursuer *pursuer, uint32_t period) {
    uint32_t now = pursuer->units->now.tick;
    pursuer->chase->due_tick = now + period - (now + pursuer->unit) % period;
}

void pursuer_rest(const Pursuer *pursuer, muster_state state, muster_reason reason) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    disc_grid_take(&pursuer->contact->spots, unit);
    pursuer->journey->awaits_route = pursuer->journey->path_blocked = false;
    pursuer->chase->side = 0;
    pursuit_set_goal(pursuer->orders, unit, false, pursuer->at);
    units_stay(units, unit);
    units_set_state(units, unit, state, reason);
}

bool pursuer_gets_nowhere(const Pursuer *pursuer) {
    const Units *units = pursuer->units;
    return state_is_active(units->state.at[pursuer->unit]) && !pursuer->chase->is_new &&
           (units_ticks_stuck(units, pursuer->unit) > 2 * STUCK_TICKS ||
            units->now.tick - units->clocks.at[pursuer->unit].record > CIRCLING_TICKS / 2);
}

bool pursuer_has_tried_enough(const Pursuer *pursuer) {
    return !state_is_active(pursuer->units->state.at[pursuer->unit]) && pursuer->chase->tries == MOST_TRIES;
}

void pursuer_wait_behind(const Pursuer *pursuer, uint32_t blocker) {
    Chase *chase = pursuer->chase;
    const Units *units = pursuer->units;
    if (units->state.at[pursuer->unit] != MUSTER_WAITING) {
        bool in_vain = distance(chase->waited_at, pursuer->at) < NEAR_RADII * pursuer->radius &&
                       pursuer_gets_nowhere(pursuer);
        chase->tries = in_vain ? (uint8_t)(chase->tries + (chase->tries < MOST_TRIES)) : 0;
        chase->waited_at = pursuer->at;
    }
    bool is_stirring = blocker != NONE && state_is_active(units->state.at[blocker]);
    chase->behind = is_stirring ? NONE : blocker;
    pursuer_rest(pursuer, MUSTER_WAITING, MUSTER_REASON_NO_ROOM_AT_TARGET);
    pursuer_choose_again_within(
        pursuer, is_stirring && units->state.at[blocker] == MUSTER_YIELDING ? QUICK_TICKS : WAIT_TICKS);
    // Until it may search again, a look could only show that the one ahead has gone, and that it hears.
    if (chase->behind != NONE && chase->due_tick < chase->rests_until) chase->due_tick += WAIT_TICKS;
}

void pursuer_set_off(const Pursuer *pursuer, Vec goal) {
    Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    muster_state state = units->state.at[unit];
    if (!walls_fit(orders_walls(pursuer->orders, unit), goal, pursuer->radius)) goal = pursuer->at;
    pursuit_set_goal(pursuer->orders, unit, true, goal);
    if ((state == MUSTER_MOVING || state == MUSTER_QUEUED) && !pursuer->chase->is_new) return;
    pursuer->chase->set_off_tick = units->now.tick;
    pursuer->chase->changes = 0;
    if (pursuer->journey->queued_order == NONE && disc_grid_has(&pursuer->orders->claims, unit))
        orders_unclaim(pursuer->orders, unit); // a ghost may have one
    pursuer->orders->list.at[pursuer->journey->order].target_writes++;
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_MOVING,
                    pursuer->chase->is_new    ? MUSTER_REASON_ROUTE_ACCEPTED
                    : state == MUSTER_ARRIVED ? MUSTER_REASON_TARGET_LEFT
                                              : MUSTER_REASON_RESUMED);
}

// It chooses again before it is there. Its aim is drawn out, so that it never stops short of that.
void pursuer_steer_at(const Pursuer *pursuer, Vec aim, float beyond) {
    Units *units = pursuer->units;
    PathCursor *path = &units->path.at[pursuer->unit];
    float away = distance(pursuer->at, aim), step = units->top_speed.at[pursuer->unit] * TICK_SECONDS;
    uint32_t period = SLOW_TICKS;
    while (period > 1 && beyond > 0 && (float)period * step > greater(away, pursuer->radius)) period /= 2;
    pursuer_choose_again_within(pursuer, period);
    if (beyond > 0)
        aim = add_scaled(pursuer->at, direction(pursuer->at, aim), greater(away, 2 * pursuer->radius));
    if (dot(direction(pursuer->at, aim), direction(pursuer->at, path->aim)) < FACING_COSINE)
        units_alert(units, pursuer->unit);
    path->aim = aim;
    path->sight = sub(aim, pursuer->at);
    path->beyond = beyond;
    path->has_turned = true;
}

void pursuer_drop_route(const Pursuer *pursuer) {
    PathCursor *path = &pursuer->units->path.at[pursuer->unit];
    *path = path_straight(pursuer->at, path->aim);
    pursuer->journey->awaits_route = pursuer->journey->path_blocked = false;
}

bool pursuer_is_held_up(const Pursuer *pursuer) {
    const Units *units = pursuer->units;
    uint32_t unit = pursuer->unit;
    return units->now.tick >= pursuer->chase->set_off_tick + SLOW_TICKS &&
           dot(units->velocity.at[unit], direction(pursuer->at, pursuer->chase->mark)) <
               HELD_SHARE * units->top_speed.at[unit];
}

bool pursuer_closes_up(const Pursuer *pursuer, const FeltWay *way) {
    bool walks = state_is_active(pursuer->units->state.at[pursuer->unit]);
    if (walks ? way->room > SLACK_RADII * pursuer->radius ||
                    (!pursuer_is_held_up(pursuer) && !units_is_ghostly(pursuer->units, pursuer->unit))
              : way->room >= ROOM_RADII * pursuer->radius && !pursuer_has_tried_enough(pursuer))
        return true;
    pursuer_wait_behind(pursuer, way->blocker);
    // Most of a large crowd is shut in among others that wait, and hears when the one ahead goes.
    uint32_t ahead = pursuer->chase->behind;
    if (!walks && way->strayed < SHUT_IN_RADII * pursuer->radius && ahead != NONE &&
        pursuer->units->state.at[ahead] == MUSTER_WAITING &&
        pursuer->chase->clearance > NEAR_RADII * pursuer->radius)
        pursuer_choose_again_within(pursuer, SHUT_IN_TICKS);
    return false;
}

Feeler pursuer_feeler(const Pursuer *pursuer, const Bearing *toward) {
    return (Feeler){pursuer->orders,
                    &pursuer->contact->targets,
                    &pursuer->contact->spots,
                    pursuer->unit,
                    *toward,
                    targets_stand_off(pursuer->orders, pursuer->unit),
                    LONGEST_RADII * pursuer->radius,
                    FAR_AWAY,
                    pursuer->chase->side,
                    !pursuer->chase->side,
                    false};
}
