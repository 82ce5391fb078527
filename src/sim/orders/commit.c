// Checks a finished plan against the world as it is now, and hands its results to the units.
#include "sim/orders/path.h"
#include "sim/orders/planner.h"
#include "sim/orders/queued_orders.h"

enum { MOST_RETRIES = 2, HANDOUT_STEPS = 20, LEAST_HANDOUTS = 2000 };

static bool is_wanted(const Work *work, const Member *member) {
    return plan_is_wanted(work->orders, work->order, work->plan->now.need, member->unit, member->revision);
}

static bool makes_claims(const Work *work) {
    return work->plan->now.need == NEED_PLACE &&
           work->orders->list.at[work->order].mode != MUSTER_MODE_SHARED;
}

static void locate_again(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    units->journey.at[unit].region =
        nav_region_at(orders->nav, units_type(units, unit)->size_class, units_footing(units, unit));
}

// Only what touches the plan's own members and places can spoil it.
static bool still_holds(const Work *work) {
    Orders *orders = work->orders;
    const Plan *plan = work->plan;
    bool holds = plan->now.map_revision == orders->nav->state.map_revision;
    bool claims_changed = plan->now.claim_revision != orders->now.claim_revision;
    for (const Member *member = plan->members.at; member < plan->members.at + plan->members.count; member++) {
        if (!is_wanted(work, member)) continue;
        if (member->verdict == VERDICT_WORLD_CHANGED) locate_again(orders, member->unit);
        holds = holds && member->verdict != VERDICT_WORLD_CHANGED &&
                member->displacements == orders->units->journey.at[member->unit].displacements &&
                (member->verdict != VERDICT_PLACED || !makes_claims(work) ||
                 plan_place_is_free(work, member->leg.goal, orders->units->radius.at[member->unit],
                                    claims_changed));
    }
    return holds;
}

// A route ends by the click, and goes on from there to the member's own place.
static bool is_too_far(const Work *work, const Member *member) {
    float limit = work_order(work)->route_limit;
    if (limit == 0 || work->plan->now.need != NEED_PLACE || member->verdict != VERDICT_PLACED) return false;
    PathCursor path = {.aim = member->leg.from, .waypoint = member->leg.waypoint, .tail = member->leg.tail};
    path_measure(&work->orders->routes, &path, member->leg.goal);
    return (orders_open(work->orders, member->unit, member->leg.from, member->leg.goal)
                ? distance(member->leg.from, member->leg.goal)
                : path.beyond) > limit;
}

static void queue_handouts(Planner *planner, Work *work, bool spoilt) {
    Plan *plan = work->plan;
    for (uint32_t i = 0; i < plan->members.count; i++) {
        Member member = plan->members.at[i];
        if (!is_wanted(work, &member)) continue;
        if (spoilt) member.verdict = VERDICT_WORLD_CHANGED;
        if (is_too_far(work, &member)) member.verdict = VERDICT_TOO_FAR;
        if (member.verdict == VERDICT_PLACED && makes_claims(work) &&
            !plan_has_later_place(work, member.unit))
            orders_claim(work->orders, member.unit, member.leg.goal, plan->now.tolerance);
        plan->members.at[planner->now.handouts_end++] = member;
    }
}

void planner_commit(Planner *planner, Work *work) {
    Plan *plan = work->plan;
    Order *order = &work->orders->list.at[work->order];

    work->budget -= plan->members.count;
    uint32_t asker = work->order == NO_ORDER ? work->orders->units->journey.at[plan->members.at[0].unit].order
                                             : work->order;
    work->orders->list.at[asker].searches += plan->now.searches;
    planner->now.searches += plan->now.searches;
    // A route alone is never spoilt whole: the member that it no longer suits asks again.
    bool spoilt = plan->now.need == NEED_PLACE && !still_holds(work);
    planner->now.refused += spoilt;
    if (spoilt && order->failures++ < MOST_RETRIES) {
        order->retries++;
        planner_abandon(work);
        return;
    }
    if (plan->now.need == NEED_PLACE) {
        order->failures = 0;
        order->planned |= !plan->now.leaves_layers;
        for (uint32_t i = 0; !spoilt && i < plan->parties.count; i++)
            order->is_short |= (uint8_t)plan->parties.at[i].is_short;
    }
    queue_handouts(planner, work, spoilt);
    plan->now.stage = STAGE_NONE;
    // So that the next plan sees these members as placed. A large plan is handed out over several ticks.
    if (work->orders->settings->target_budget == 0 && planner->now.handouts_end <= LEAST_HANDOUTS)
        planner_hand_out(planner, work->orders);
}

static void plan_next_queued_order(Orders *orders, uint32_t unit, uint32_t queued_order) {
    if (queued_order != NONE && !orders->queued_orders.at[queued_order].planned)
        orders_request_for(orders, orders->queued_orders.at[queued_order].order, unit, NEED_PLACE);
}

static void refuse_place(Orders *orders, uint32_t unit, Verdict verdict) {
    Units *units = orders->units;
    units->journey.at[unit].awaits_route = units->has_goal.at[unit] = false;
    bool has_no_way = verdict == VERDICT_UNREACHABLE || verdict == VERDICT_TOO_FAR;
    if (has_no_way && units->journey.at[unit].queued_order != NONE)
        units_end_journey(units, unit, MUSTER_ENDING_FAILED,
                          verdict == VERDICT_TOO_FAR ? MUSTER_FAILURE_TOO_FAR : MUSTER_FAILURE_UNREACHABLE);
    if (orders_go_on(orders, unit)) return;
    units_stay(units, unit);
    if (has_no_way)
        units_set_state(units, unit, MUSTER_BLOCKED,
                        verdict == VERDICT_TOO_FAR ? MUSTER_REASON_TOO_FAR : MUSTER_REASON_UNREACHABLE);
    else
        units_set_state(units, unit, MUSTER_WAITING,
                        verdict == VERDICT_NO_PLACE ? MUSTER_REASON_NO_PLACE : MUSTER_REASON_WORLD_CHANGED);
}

static void take_route(Orders *orders, const Member *member) {
    path_begin(orders, member->unit, &member->leg);
    orders->list.at[orders->units->journey.at[member->unit].order].target_writes++;
}

// For a unit that has kept its place while it asked for another. Its walk goes on, and so does its stall
// clock.
static void move_on(Orders *orders, const Member *member) {
    Units *units = orders->units;
    uint32_t unit = member->unit;
    Journey *journey = &units->journey.at[unit];
    journey->moves_on = false;
    journey->awaits_route = false;
    if (member->verdict != VERDICT_PLACED) return;
    if (!units->has_goal.at[unit]) {
        orders->list.at[journey->order].unplaced--;
        orders->list.at[journey->order].assigned++;
    }
    journey->path_blocked = (uint8_t)member->path_blocked;
    int state = units_ground_state(units, unit);
    if (state != MUSTER_MOVING && state != MUSTER_QUEUED) {
        orders_start_leg(orders, unit, &member->leg);
        return;
    }
    units->goal.at[unit] = member->leg.goal;
    take_route(orders, member);
    units->wait.at[unit].is_led_on = true;
}

static void give_place(Orders *orders, uint32_t order, const Member *member) {
    uint32_t unit = member->unit;
    QueuedOrder *queued_order = queued_orders_awaiting(orders, unit, order);
    Journey *journey = &orders->units->journey.at[unit];
    if (!queued_order && journey->moves_on) {
        move_on(orders, member);
        return;
    }
    if (!queued_order) journey->path_blocked = (uint8_t)member->path_blocked;
    orders->list.at[order].assigned += member->verdict == VERDICT_PLACED;
    if (member->verdict != VERDICT_PLACED) {
        if (queued_order) return; // it asks again when its turn comes
        orders->list.at[order].unplaced++;
        refuse_place(orders, unit, member->verdict);
    } else if (queued_order) {
        queued_orders_plan(orders, unit, queued_order, &member->leg);
        plan_next_queued_order(orders, unit, queued_order->next);
    } else {

        orders_start_leg(orders, unit, &member->leg);
        plan_next_queued_order(orders, unit, orders->units->journey.at[unit].queued_order);
    }
}

// Two orders to one spot may leave one's places ringed by units that do not make way for it. That is no
// blockade, so it takes places outside.
static bool is_walled_out(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    uint32_t body =
        standing_in_the_way(&orders->nav->standing, units_push_priority(units, unit),
                            units_footing(units, unit), units->goal.at[unit], units->radius.at[unit]);
    if (body == NONE || units->state.at[body] != MUSTER_ARRIVED || units_fixed(units, body)) return false;
    const Order *own = orders_of(orders, unit), *other = orders_of(orders, body);
    return (own->mode == MUSTER_MODE_ALLOCATION || own->mode == MUSTER_MODE_CORRIDOR) && own->range == 0 &&
           own->line == NONE && other->range == 0 && other->line == NONE &&
           distance(own->to, other->to) < own->spread + other->spread &&
           walls_passable(orders_walls(orders, unit), units->position.at[body], units->goal.at[unit], 0);
}

static void give_route(Orders *orders, uint32_t order, const Member *member) {
    Units *units = orders->units;
    uint32_t unit = member->unit;
    Journey *journey = &units->journey.at[unit];

    journey->awaits_route = false;
    if (member->displacements != journey->displacements) return; // it will ask again from where it is now
    if (member->verdict != VERDICT_PLACED) {
        locate_again(orders, unit);
        orders_place_again(orders, unit);
        return;
    }
    if (member->path_blocked && units->has_goal.at[unit] && is_walled_out(orders, unit)) {
        orders->list.at[order].walled_out = true;
        orders_place_again(orders, unit);
        return;
    }
    bool freed = journey->path_blocked && !member->path_blocked;
    journey->path_blocked = (uint8_t)member->path_blocked;
    // A stalled unit asks without stirring, and goes on only if a way has opened.
    if (units->state.at[unit] == MUSTER_STALLED && !freed) {
        units->path.at[unit].standing_revision = (uint16_t)member->leg.standing_revision;
        return;
    }
    bool world_changed = path_is_older_than(&units->path.at[unit], member->leg.standing_revision) ||
                         units->now.tick < orders->list.at[order].repair_tick;
    take_route(orders, member);
    // A short loss is soon made up. To forgive it would let a unit that stirs its own obstacles go on for
    // ever.
    if (world_changed && units_route_left(units, unit) >
                             units->progress.at[unit].record_left + LOOK_RADII / 2 * units->radius.at[unit])
        units_rebase_progress(units, unit);
    orders->list.at[order].route_changes++;
    if (units->state.at[unit] != MUSTER_STALLED) return;
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_MOVING, MUSTER_REASON_RESUMED);
}

void planner_hand_out(Planner *planner, Orders *orders) {
    uint32_t allowed =
        orders->settings->target_budget > 0
            ? (uint32_t)orders->settings->target_budget
            : (uint32_t)greater(orders->settings->planning_budget / HANDOUT_STEPS, LEAST_HANDOUTS);
    const Plan *plan = &planner->plan;
    uint32_t order = orders_find(orders, plan->now.order_serial);
    while (allowed && planner->now.handouts_start < planner->now.handouts_end) {
        planner_release_handed_out(planner, orders->memory);
        const Member *member = &plan->members.at[planner->now.handouts_start++];
        if (order == NONE || !plan_is_wanted(orders, order, plan->now.need, member->unit, member->revision))
            continue;
        allowed--;
        if (plan->now.need == NEED_PLACE)
            give_place(orders, order, member);
        else
            give_route(orders, order, member);
    }
    if (planner->now.handouts_start == planner->now.handouts_end)
        planner->now.handouts_start = planner->now.handouts_end = 0;
}
