// Judging a session against its goals.
#include "files/map/shapes.h"
#include "play/goal_judging.h"
#include "play/session_state.h"

unit_walk unit_walk_of(const session *play, const goal_names *groups) {
    return (unit_walk){.play = play, .groups = groups->given ? groups : &play->plan->goals.player};
}

bool unit_walk_next(unit_walk *walk) {
    const goal_names *groups = walk->groups;
    for (; walk->group < (groups->given ? groups->count : session_group_count(walk->play));
         walk->group++, walk->next = 0) {
        const unit_list *units =
            &walk->play->names.groups[groups->given ? groups->items[walk->group] : walk->group].units;
        if (walk->next == units->count) continue;
        walk->id = units->ids[walk->next++];
        return muster_unit_read(walk->play->world, walk->id, &walk->unit) == MUSTER_OK;
    }
    return false;
}

// ---- Judging ------------------------------------------------------------------------------------------

uint32_t goals_region_count(const session *play, const goal_region *region, uint32_t *needed) {
    uint32_t inside = 0, all = 0;
    for (unit_walk walk = unit_walk_of(play, &region->groups); unit_walk_next(&walk); all++)
        inside += shape_covers(&region->shape, walk.unit.position);
    *needed = region->count ? region->count : all ? all : 1;
    return inside;
}

static bool states_hold(const session *play, const goal_step *step) {
    uint32_t counts[MUSTER_STATE_COUNT] = {0};
    for (unit_walk walk = unit_walk_of(play, &play->plan->goals.player); unit_walk_next(&walk);)
        counts[walk.unit.state]++;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        if (counts[state] < step->in_state[state]) return false;
    }
    return true;
}

static bool fits(int wanted, int found) {
    return wanted < 0 || wanted == found;
}

static bool order_holds(const session *play, const goal_order *wanted) {
    uint32_t index;
    if (!session_order_find(play, play->clock.goals.latest_order, &index)) return false;
    muster_order_info order = session_order(play, index);
    wanted_outcome outcome = wanted->outcome;
    int formation = order.mode == MUSTER_MODE_FORMATION ? (int)session_formation(play, index).last.state : -1;
    return fits(wanted->mode, (int)order.mode) && fits(outcome.result, (int)order.result) &&
           fits(wanted->formation, formation) && fits(outcome.allocation, (int)order.allocation) &&
           fits(outcome.is_short, order.is_short) &&
           (order.planned || order.result != MUSTER_RESULT_ACTIVE ||
            (outcome.allocation < 0 && outcome.is_short < 0));
}

bool goals_step_holds(const session *play, const goal_step *step) {
    if (play->clock.goals.orders < step->orders || step->uses & ~play->clock.goals.used ||
        (step->order.given && !order_holds(play, &step->order)))
        return false;
    if (muster_tick(play->world) < step->until_ticks ||
        goals_defeat_count(play, &step->defeat) < step->defeat.count)
        return false;
    for (uint32_t i = 0, needed; i < step->region_count; i++) {
        uint32_t inside = goals_region_count(play, &step->regions[i], &needed);
        if (inside < needed || goals_region_is_contested(play, &step->regions[i])) return false;
    }
    return states_hold(play, step);
}

static bool is_in_hazard(const session *play, const goal_hazard *hazard, muster_vec at) {
    if (!hazard->groups.given) return shape_covers(&hazard->shape, at);
    for (unit_walk walk = unit_walk_of(play, &hazard->groups); unit_walk_next(&walk);) {
        if (shape_covers(&(muster_shape){MUSTER_SHAPE_CIRCLE, walk.unit.position, .radius = hazard->range},
                         at))
            return true;
    }
    return false;
}

// A unit on a link flies over the ground, but is seen all the same.
static bool find_caught(const session *play, goal_standing *standing) {
    const scenario_goals *goals = &play->plan->goals;
    for (unit_walk walk = unit_walk_of(play, &goals->player); goals->hazard_count && unit_walk_next(&walk);) {
        for (uint32_t i = 0; i < goals->hazard_count; i++) {
            const goal_hazard *hazard = &goals->hazards[i];
            if ((walk.unit.state == MUSTER_JUMPING && !hazard->groups.given) ||
                !is_in_hazard(play, hazard, walk.unit.position))
                continue;
            standing->caught = walk.id;
            standing->hazard = i;
            return true;
        }
    }
    return false;
}

uint32_t goals_stars_for(const scenario_goals *goals, uint32_t ticks, uint32_t orders, uint32_t losses) {
    if (!goals->is_scored) return GOALS_MOST_STARS;
    uint32_t stars = 1;
    while (stars < GOALS_MOST_STARS && ticks <= goals->pars[stars - 1].ticks &&
           orders <= goals->pars[stars - 1].orders && losses <= goals->loss_pars[stars - 1])
        stars++;
    return stars;
}

bool goals_are_open(const session *play) {
    return play->plan->goals.given && play->clock.goals.outcome == GOALS_OPEN;
}

bool goals_await_time(const session *play) {
    return goals_are_open(play) &&
           muster_tick(play->world) < play->plan->goals.steps[play->clock.goals.step].until_ticks;
}

void goals_judge(session *play) {
    if (!goals_are_open(play)) return;
    const scenario_goals *goals = &play->plan->goals;
    goal_standing *standing = &play->clock.goals;
    standing->tick = muster_tick(play->world);
    goals_count_deaths(play, standing);
    standing->loss = goals_judge_losses(play, standing);
    if (standing->loss != LOSS_NONE) {
        standing->outcome = GOALS_DEFEATED;
        return;
    }
    if (find_caught(play, standing)) {
        standing->outcome = GOALS_CAUGHT;
        return;
    }
    const goal_step *step = &goals->steps[standing->step];
    standing->held_ticks = goals_step_holds(play, step) ? standing->held_ticks + 1 : 0;
    if (standing->held_ticks && standing->held_ticks >= step->hold_ticks) {
        standing->held_ticks = standing->used = 0;
        standing->step++;
    }
    if (standing->step == goals->step_count) {
        standing->outcome = GOALS_WON;
        standing->stars = goals_stars_for(goals, standing->tick, standing->orders, standing->losses);
    } else if (goals_is_wiped_out(play)) {
        standing->outcome = GOALS_DEFEATED;
        standing->loss = LOSS_WIPED_OUT;
    } else if (standing->tick >= goals->limits.ticks) {
        standing->outcome = GOALS_OUT_OF_TIME;
    } else if (goals_find_loss(play, standing)) {
        bool is_late = standing->loss == LOSS_NO_TIME_TO_HOLD || standing->loss == LOSS_NO_TIME_TO_WALK;
        standing->outcome = is_late ? GOALS_OUT_OF_TIME : GOALS_UNWINNABLE;
    }
}

// ---- Readings -----------------------------------------------------------------------------------------

goal_standing goals_read(const session *play) {
    return play->clock.goals;
}

const char *goal_outcome_name(goal_outcome outcome) {
    static const char *const names[] = {"open", "won", "out_of_time", "caught", "unwinnable", "defeated"};
    return names[outcome];
}

static const char *hazard_name(const session *play, const goal_hazard *hazard) {
    if (*hazard->name) return hazard->name;
    return hazard->groups.given ? session_group_name(play, hazard->groups.items[0]) : "forbidden ground";
}

const char *goals_loss_title(const session *play) {
    const goal_standing *standing = &play->clock.goals;
    if (standing->outcome == GOALS_CAUGHT) return "Caught";
    if (standing->outcome == GOALS_OUT_OF_TIME) return "Out of time";
    if (standing->outcome == GOALS_DEFEATED) return "Defeated";
    if (standing->loss == LOSS_ENEMIES_GONE) return "They got away";
    if (standing->loss == LOSS_NO_ORDERS) return "Out of orders";
    return standing->loss == LOSS_WAY_SHUT ? "Cut off" : "Too few left";
}

// The indices may come from a saved game.
const goal_region *goals_lost_region(const session *play) {
    const goal_standing *standing = &play->clock.goals;
    if (!standing->lost_region || standing->lost_step >= play->plan->goals.step_count) return NULL;
    const goal_step *step = &play->plan->goals.steps[standing->lost_step];
    return standing->lost_region <= step->region_count ? &step->regions[standing->lost_region - 1] : NULL;
}

static problem defeat_reason(const session *play) {
    const scenario_goals *goals = &play->plan->goals;
    const goal_standing *standing = &play->clock.goals;
    problem text = {"all of your units fell"};
    if (standing->loss == LOSS_ENEMIES_GONE) problem_set(&text, "too few enemies are left to defeat");
    if (standing->loss == LOSS_TOO_MANY_LOSSES)
        problem_set(&text, "you lost %u, and this level allows %u", standing->losses, goals->loss_limit);
    if (standing->loss != LOSS_WARD_FELL || standing->lost_ward >= goals->ward_count) return text;
    const goal_ward *ward = &goals->wards[standing->lost_ward];
    const char *name = ward->groups.given ? session_group_name(play, ward->groups.items[0]) : "your units";
    const char *others = ward->groups.count > 1 ? " and the others" : "";
    if (ward->count == 1)
        problem_set(&text, "%.60s%s fell", name, others);
    else
        problem_set(&text, "fewer than %u of %.60s%s are left", ward->count, name, others);
    return text;
}

static problem loss_reason(const session *play) {
    if (play->clock.goals.loss >= LOSS_ENEMIES_GONE) return defeat_reason(play);
    static const char *const beginnings[LOSS_COUNT] = {
        [LOSS_NO_TIME_TO_HOLD] = "too little time is left to hold",
        [LOSS_NO_TIME_TO_WALK] = "too little time is left to reach",
        [LOSS_UNITS_GONE] = "too few units are left for",
        [LOSS_NO_ORDERS] = "no orders are left for",
        [LOSS_WAY_SHUT] = "no way is left to"};
    const goal_region *region = goals_lost_region(play);
    problem text;
    problem_set(&text, "%s %.60s", beginnings[play->clock.goals.loss],
                region && *region->name ? region->name : "the goal");
    return text;
}

problem goals_summary(const session *play) {
    const scenario_goals *goals = &play->plan->goals;
    goal_standing standing = play->clock.goals;
    double seconds = (double)standing.tick / MUSTER_TICKS_PER_SECOND;
    problem text;
    if (standing.outcome == GOALS_WON) {
        problem_set(&text, "won, %u star%s, %.1f s, %u order%s", standing.stars,
                    standing.stars == 1 ? "" : "s", seconds, standing.orders,
                    standing.orders == 1 ? "" : "s");
        if (battle_is_armed(play->fight)) problem_set(&text, "%s, %u lost", text.text, standing.losses);
    } else if (standing.outcome == GOALS_CAUGHT) {
        const goal_hazard *hazard = &goals->hazards[standing.hazard];
        problem_set(&text, "caught %s %.60s at %.1f s", hazard->groups.given ? "by" : "on",
                    hazard_name(play, hazard), seconds);
    } else if (standing.loss != LOSS_NONE) {
        text = loss_reason(play);
    } else {
        problem_set(&text, "%s at step %u of %u", standing.outcome == GOALS_OPEN ? "still" : "out of time",
                    standing.step + 1, goals->step_count);
    }
    return text;
}
