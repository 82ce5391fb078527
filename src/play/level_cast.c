// The level lint: whether there are the units, the modes and the doors that the steps ask for.
#include "files/map/shapes.h"
#include "play/level_survey.h"

static uint32_t count_players(const level_survey *level) {
    uint32_t count = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++)
        count += unit->is_players ? unit->count : 0;
    return count;
}

static void check_members(const level_survey *level, surveyed_region *goal) {
    uint32_t all = 0, movable = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!actor_is_for(unit, goal->region)) continue;
        all += unit->count;
        if (unit->is_players || unit->is_moved ||
            shape_distance(&goal->region->shape, unit->at) <= unit->spread)
            movable += unit->count;
    }
    goal->is_faulty = movable < goal->needed;
    if (all == 0)
        level_findings_add(level->found, finding_of_region(FAULT_TOO_FEW_UNITS, true, goal),
                           "There are no units for %s. Give its group some, or choose another group.",
                           region_title(goal).text);
    else if (all < goal->needed)
        level_findings_add(
            level->found, finding_of_region(FAULT_TOO_FEW_UNITS, true, goal),
            "The count of %s is %u, but its groups have only %u. Lower the count, or add units.",
            region_title(goal).text, goal->needed, all);
    else if (goal->is_faulty)
        level_findings_add(
            level->found, finding_of_region(FAULT_NOT_THE_PLAYERS, false, goal),
            "The units for %s are not the player's, and the script does not move them. Add their "
            "group to the player's, or give them an order.",
            region_title(goal).text);
}

static bool lie_apart(const muster_shape *a, const muster_shape *b) {
    muster_vec a_low, a_high, b_low, b_high;
    shape_extent(a, &a_low, &a_high);
    shape_extent(b, &b_low, &b_high);
    return a_high.x <= b_low.x || b_high.x <= a_low.x || a_high.y <= b_low.y || b_high.y <= a_low.y;
}

// The regions of one step that lie apart cannot share a unit.
static void check_sharing(const level_survey *level, const surveyed_region *goal) {
    const surveyed_region *first = goal - goal->index;
    uint64_t needed = 0, all = 0;
    for (const surveyed_region *one = first; one <= goal; one++) {
        if (one->is_faulty) return;
        for (const surveyed_region *other = first; other < one; other++) {
            if (!lie_apart(&one->region->shape, &other->region->shape)) return;
        }
        needed += one->needed;
    }
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        bool is_wanted = false;
        for (const surveyed_region *one = first; one <= goal; one++)
            is_wanted |= actor_is_for(unit, one->region);
        all += is_wanted ? unit->count : 0;
    }
    if (all < needed)
        level_findings_add(
            level->found, finding_of_region(FAULT_TOO_FEW_UNITS, true, goal),
            "Step %u needs %llu units in its regions at once, and there are %llu. Give each region "
            "a count or a group of its own, or put them in separate steps.",
            goal->step + 1, (unsigned long long)needed, (unsigned long long)all);
}

static void check_states(const level_survey *level, uint32_t index, uint32_t players) {
    uint32_t needed = 0;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++)
        needed += level->plan->goals.steps[index].in_state[state];
    if (needed > players)
        level_findings_add(
            level->found, finding_at(FAULT_TOO_FEW_UNITS, true, "goals.steps[%u].states", index),
            "Step %u counts the states of %u units, and the player has %u. Lower the counts, or "
            "add units.",
            index + 1, needed, players);
}

static void check_modes(const level_survey *level, uint32_t index) {
    const scenario_goals *goals = &level->plan->goals;
    const goal_step *step = &goals->steps[index];
    bool needs_formation = step->order.formation >= 0;
    int mode = needs_formation ? MUSTER_MODE_FORMATION : step->order.mode;
    level_finding about = finding_at(FAULT_FORBIDDEN, true, "goals.steps[%u].order", index);
    if (needs_formation && step->order.mode >= 0 && step->order.mode != mode)
        level_findings_add(level->found, about,
                           "Step %u asks for a formation in %s mode, which has none. Drop one of the two.",
                           index + 1, muster_mode_name(step->order.mode));
    if (mode < 0 && step->uses >> GOAL_USE_LAYOUT & 1) {
        mode = MUSTER_MODE_FORMATION;
        about = finding_at(FAULT_FORBIDDEN, false, "goals.steps[%u].uses", index);
    }
    if (mode < 0 || goals->modes >> mode & 1) return;
    // An order for a line or a ring goes in allocation mode, whichever it was given in.
    about.is_certain &= mode != MUSTER_MODE_ALLOCATION;
    level_findings_add(level->found, about,
                       "Step %u needs %s mode, which the level forbids. Add it to the modes.", index + 1,
                       muster_mode_name(mode));
}

static void check_door_use(const level_survey *level, uint32_t index) {
    if (!(level->plan->goals.steps[index].uses >> GOAL_USE_DOOR & 1)) return;
    for (uint32_t door = 0; door < level->plan->doors.count; door++) {
        if (goals_may_work_door(level->play, door) && !scenario_is_house(level->plan, door)) return;
    }
    level_findings_add(
        level->found, finding_at(FAULT_FORBIDDEN, true, "goals.steps[%u].uses", index),
        "Step %u asks the player to work a door, and the player has none. Give a wall an id, and "
        "list it among the player's doors.",
        index + 1);
}

static void check_asks(const level_survey *level, uint32_t index) {
    const goal_step *step = &level->plan->goals.steps[index];
    bool asks = step->region_count || step->order.given || step->orders || step->uses || step->hold_ticks ||
                step->until_ticks || step->defeat.given;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) asks |= step->in_state[state] > 0;
    if (!asks)
        level_findings_add(level->found, finding_at(FAULT_EMPTY_STEP, false, "goals.steps[%u]", index),
                           "Step %u asks for nothing, so it is met at once. Give it a region or a condition.",
                           index + 1);
}

void level_check_cast(level_survey *level) {
    uint32_t players = count_players(level);
    if (players == 0)
        level_findings_add(level->found,
                           finding_at(FAULT_NO_UNITS,
                                      level->actor_count == 0 || level->plan->doors.count == 0, "%s",
                                      level->plan->goals.player.given ? "goals.player" : "units"),
                           "The player has no units. Place some, in a group that is the player's.");
    for (surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++) {
        goal->is_faulty = players == 0 && !goal->region->groups.given;
        if (!goal->is_faulty) check_members(level, goal);
        check_sharing(level, goal);
    }
    for (uint32_t step = 0; step < level->plan->goals.step_count; step++) {
        if (players) check_states(level, step, players);
        check_asks(level, step);
        check_modes(level, step);
        check_door_use(level, step);
    }
}
