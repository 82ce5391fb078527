// The level lint: whether the limits and the pars leave the time and the orders that the steps take.
#include "files/map/shapes.h"
#include "play/level_survey.h"

#include <math.h>

typedef struct least_orders {
    uint32_t certain, likely;
} least_orders;

// ---- Time ---------------------------------------------------------------------------------------------

static float gap_between(const muster_shape *a, const muster_shape *b) {
    muster_vec a_low, a_high, b_low, b_high;
    shape_extent(a, &a_low, &a_high);
    shape_extent(b, &b_low, &b_high);
    return hypotf(fmaxf(fmaxf(a_low.x - b_high.x, b_low.x - a_high.x), 0),
                  fmaxf(fmaxf(a_low.y - b_high.y, b_low.y - a_high.y), 0));
}

// The least time from one region to another; 0 if there are units enough to fill both at once.
static float time_between(const level_survey *level, const surveyed_region *from, const surveyed_region *to) {
    uint32_t all = 0;
    float speed = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!actor_is_for(unit, from->region) && !actor_is_for(unit, to->region)) continue;
        all += unit->count;
        speed = fmaxf(speed, unit->body.speed);
    }
    if (from->needed + to->needed <= all || speed == 0 || level->script.carries ||
        level->plan->map.link_count)
        return 0;
    return gap_between(&from->region->shape, &to->region->shape) / speed;
}

// The tick after which the script leaves too few units for the region, or NEVER.
static uint32_t last_tick_with_units(const level_survey *level, const surveyed_region *goal) {
    uint32_t lasting = 0, last = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!actor_is_for(unit, goal->region)) continue;
        if (unit->removed == NEVER)
            lasting += unit->count;
        else if (unit->removed > last)
            last = unit->removed;
    }
    return lasting >= goal->needed ? NEVER : last;
}

static void check_removal(const level_survey *level, const surveyed_region *goal, walk_time met) {
    uint32_t last = last_tick_with_units(level, goal);
    if (last == NEVER || (last && met.likely <= seconds_of(last))) return;
    level_findings_add(
        level->found,
        finding_of_region(FAULT_UNITS_REMOVED, last == 0 || met.certain > seconds_of(last), goal),
        "The script removes the units for %s by %.4g s, and the step takes until about %.1f s. Remove "
        "them later, or choose another group.",
        region_title(goal).text, seconds_of(last), met.likely);
}

// When a region can first be filled, if the step before was met at `begun`.
static walk_time time_to_fill(const level_survey *level, const surveyed_region *goal, walk_time begun) {
    walk_time time = level_time_to(level, goal, &goal->region->shape, false);
    float onward = 0;
    for (const surveyed_region *before = level->regions; before < goal; before++) {
        if (before->step + 1 == goal->step && !before->is_faulty)
            onward = fmaxf(onward, time_between(level, before, goal));
    }
    // One that opens too late has a finding of its own.
    if (goal->opens_at < level->plan->goals.limits.ticks)
        time.likely = fmaxf(time.likely, (float)seconds_of(goal->opens_at));
    return (walk_time){fmaxf(time.certain, begun.certain + onward),
                       fmaxf(time.likely, begun.likely + onward)};
}

static walk_time time_to_win(const level_survey *level) {
    const scenario_goals *goals = &level->plan->goals;
    const surveyed_region *goal = level->regions;
    walk_time met = {0};
    for (const goal_step *step = goals->steps; step < goals->steps + goals->step_count; step++) {
        float hold = (float)seconds_of(step->hold_ticks ? step->hold_ticks - 1 : 0);
        walk_time begun = met;
        float until = (float)seconds_of(step->until_ticks);
        met = (walk_time){fmaxf(begun.certain, until) + hold, fmaxf(begun.likely, until) + hold};
        for (uint32_t i = 0; i < step->region_count; i++, goal++) {
            if (goal->is_faulty) continue;
            walk_time time = time_to_fill(level, goal, begun);
            time = (walk_time){time.certain + hold, time.likely + hold};
            check_removal(level, goal, time);
            met = (walk_time){fmaxf(met.certain, time.certain), fmaxf(met.likely, time.likely)};
        }
    }
    return met;
}

// ---- Orders -------------------------------------------------------------------------------------------

static bool needs_an_order(const level_survey *level, const surveyed_region *goal) {
    uint32_t unaided = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (actor_is_for(unit, goal->region) &&
            (unit->is_moved || shape_distance(&goal->region->shape, unit->at) <= unit->spread))
            unaided += unit->count;
    }
    return !goal->is_faulty && unaided < goal->needed;
}

// One order may fill several regions of a step, as along a line, and pass through those of several steps.
static least_orders orders_to_win(const level_survey *level) {
    const scenario_goals *goals = &level->plan->goals;
    uint32_t used = 0, given = 0, most_places = 0, door = 0;
    const surveyed_region *goal = level->regions;
    for (const goal_step *step = goals->steps; step < goals->steps + goals->step_count; step++) {
        used += step->uses != 0;
        if (step->orders > given) given = step->orders;
        if (step->order.given && !given) given = 1;
        uint32_t places = 0;
        for (uint32_t i = 0; i < step->region_count; i++, goal++) {
            places += needs_an_order(level, goal) &&
                      (places == 0 || gap_between(&goal[-1].region->shape, &goal->region->shape) > 0);
            door |= goal->needs_door && !goal->is_faulty && !level->script.opens && !level->script.carries;
        }
        if (places > most_places) most_places = places;
    }
    if (used > given) given = used;
    uint32_t certain = door + (most_places > 0), likely = door + most_places;
    return (least_orders){certain > given ? certain : given, likely > given ? likely : given};
}

// ---- Limits and pars ----------------------------------------------------------------------------------

static void check_pars(const level_survey *level, walk_time time, least_orders orders) {
    const scenario_goals *goals = &level->plan->goals;
    for (uint32_t i = 0; i < GOALS_MOST_STARS - 1; i++) {
        goal_bounds par = goals->pars[i];
        double seconds = seconds_of(par.ticks);
        if (time.likely > seconds)
            level_findings_add(
                level->found,
                finding_at(FAULT_PAR_OUT_OF_REACH, time.certain > seconds, "goals.stars[%u].time", i),
                "The par for %u stars is %.4g s, and the level takes at least about %.1f s. Raise it.", i + 2,
                seconds, time.likely);
        if (orders.likely > par.orders)
            level_findings_add(
                level->found,
                finding_at(FAULT_PAR_OUT_OF_REACH, orders.certain > par.orders, "goals.stars[%u].orders", i),
                "The par for %u stars allows %u of the %u orders that the level takes. Raise it.", i + 2,
                par.orders, orders.likely);
    }
    goal_bounds second = goals->pars[0], third = goals->pars[1];
    if ((third.ticks != GOALS_NO_LIMIT && third.ticks > second.ticks) ||
        (third.orders != GOALS_NO_LIMIT && third.orders > second.orders) ||
        (goals->loss_pars[1] != GOALS_NO_LIMIT && goals->loss_pars[1] > goals->loss_pars[0]))
        level_findings_add(
            level->found, finding_at(FAULT_PARS_OUT_OF_ORDER, true, "goals.stars[1]"),
            "The par for 3 stars allows more than that for 2, which it needs too. Make it the harder one.");
}

void level_check_limits(const level_survey *level) {
    const scenario_goals *goals = &level->plan->goals;
    bool is_timed = goals->is_scored || goals->limits.ticks != GOALS_NO_LIMIT || level->script.removes;
    walk_time time = is_timed ? time_to_win(level) : (walk_time){0};
    least_orders orders = orders_to_win(level);
    double limit = seconds_of(goals->limits.ticks);
    if (time.likely > limit || limit == 0)
        level_findings_add(
            level->found, finding_at(FAULT_TOO_LITTLE_TIME, time.certain > limit, "goals.time_limit"),
            "The time limit is %.4g s, and the level takes at least about %.1f s. Raise it, or "
            "shorten the way.",
            limit, time.likely);
    if (orders.likely > goals->limits.orders)
        level_findings_add(
            level->found,
            finding_at(FAULT_TOO_FEW_ORDERS, orders.certain > goals->limits.orders, "goals.order_limit"),
            "The order limit allows %u of the %u orders that the level takes. Raise it.",
            goals->limits.orders, orders.likely);
    if (goals->is_scored) check_pars(level, time, orders);
}
