// The level lint: whether the player's units start clear of the hazards, and can keep clear of them.
#include "files/map/shapes.h"
#include "play/level_survey.h"
#include "play/region_ground.h"
#include "play/session_state.h"

#include <math.h>

enum { MOST_GUARDS = 256 };

static const float THINNEST_WALL = 1;

static muster_shape watch_of(const goal_hazard *hazard, const actor *guard) {
    return (muster_shape){MUSTER_SHAPE_CIRCLE, guard->at, .radius = hazard->range};
}

static bool is_guard(const goal_hazard *hazard, const actor *unit) {
    return unit->born == 0 && unit->count == 1 && goal_names_have(&hazard->groups, unit->group);
}

static problem hazard_title(const level_survey *level, uint32_t index) {
    const goal_hazard *hazard = &level->plan->goals.hazards[index];
    problem title;
    if (*hazard->name)
        problem_set(&title, "\"%.60s\"", hazard->name);
    else if (hazard->groups.given)
        problem_set(&title, "the range of \"%.60s\"",
                    session_group_name(level->play, hazard->groups.items[0]));
    else
        problem_set(&title, "hazard %u", index + 1);
    return title;
}

// A guard may have gone by the time that the script spawns a unit, but a shape has not.
static bool check_start(const level_survey *level, uint32_t index, const muster_shape *shape, bool lasts) {
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (!unit->is_players || (unit->born && !lasts) || !shape_covers(shape, unit->at)) continue;
        level_finding about = finding_at(FAULT_STARTS_IN_HAZARD, !unit->born, "goals.avoid[%u]", index);
        level_findings_add(level->found, finding_placed(about, unit->at),
                           "A unit of the player's starts in %s, and is caught at once. Move the two apart.",
                           hazard_title(level, index).text);
        return true;
    }
    return false;
}

// A hazard stops a unit's centre, and a wall its surface, so the wall is made smaller where that is simple.
static void wall_off(const level_survey *level, const muster_shape *hazard, float radius) {
    muster_command command = muster_command_default(MUSTER_DO_ADD_WALL);
    muster_shape *wall = &command.shape;
    *wall = *hazard;
    if (wall->kind == MUSTER_SHAPE_CIRCLE) wall->radius = fmaxf(wall->radius - radius, THINNEST_WALL);
    if (wall->kind == MUSTER_SHAPE_RECT) {
        muster_vec size = {fmaxf(wall->size.x - 2 * radius, THINNEST_WALL),
                           fmaxf(wall->size.y - 2 * radius, THINNEST_WALL)};
        wall->at =
            (muster_vec){wall->at.x + (wall->size.x - size.x) / 2, wall->at.y + (wall->size.y - size.y) / 2};
        wall->size = size;
    }
    command.wall_kind = level->plan->map.kind_names.count + 1;    // that no type names among its passes
    (void)muster_apply(level->play->world, &command, NULL, NULL); // without it, there is only less to find
}

static bool is_all_players(const level_survey *level, const goal_region *region) {
    for (uint32_t i = 0; i < region->groups.count; i++) {
        if (!goals_may_command(level->play, region->groups.items[i])) return false;
    }
    return true;
}

static void check_crossing(level_survey *level, uint32_t index, muster_vec place) {
    (void)muster_step(level->play->world); // bakes the new walls
    for (surveyed_region *goal = level->regions; goal < level->regions + level->region_count; goal++) {
        if (goal->is_faulty || !is_all_players(level, goal->region) ||
            level_count_in_reach(level, goal->region) >= goal->needed)
            continue;
        goal->is_faulty = true;
        level_findings_add(
            level->found,
            finding_placed(finding_at(FAULT_CROSSES_HAZARD, false, "goals.avoid[%u]", index), place),
            "Every way to %s leads through %s. Leave a gap beside it, or move it.", region_title(goal).text,
            hazard_title(level, index).text);
    }
}

static float smallest_radius(const level_survey *level) {
    float radius = MUSTER_MAX_RADIUS;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        if (unit->is_players) radius = fminf(radius, unit->body.radius);
    }
    return radius;
}

// Only guards that never leave their posts, and cannot be killed, bar a way.
static void check_guards(level_survey *level, uint32_t index, float radius) {
    const goal_hazard *hazard = &level->plan->goals.hazards[index];
    const actor *posted = NULL;
    uint32_t guards = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count && guards < MOST_GUARDS;
         unit++) {
        if (!is_guard(hazard, unit)) continue;
        guards++;
        muster_shape watch = watch_of(hazard, unit);
        if (check_start(level, index, &watch, false)) return;
        if (unit->is_moved || unit->is_mortal || unit->removed != NEVER) continue;
        wall_off(level, &watch, radius);
        posted = unit;
    }
    if (posted) check_crossing(level, index, posted->at);
}

void level_check_hazards(level_survey *level) {
    float radius = smallest_radius(level);
    for (uint32_t i = 0; i < level->plan->goals.hazard_count; i++) {
        const goal_hazard *hazard = &level->plan->goals.hazards[i];
        if (hazard->groups.given) {
            check_guards(level, i, radius);
        } else if (!check_start(level, i, &hazard->shape, true)) {
            wall_off(level, &hazard->shape, radius);
            check_crossing(level, i, shape_anchor(&hazard->shape));
        }
    }
}
