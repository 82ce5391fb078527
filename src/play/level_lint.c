// Surveying a level for the lint, and keeping its findings.
#include "play/level_survey.h"
#include "play/region_ground.h"
#include "play/session_state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPAWN_GAP = 10 }; // between the bodies of a block that gives no spacing

// ---- Findings -----------------------------------------------------------------------------------------

void level_findings_add(level_findings *found, level_finding about, const char *format, ...) {
    uint32_t place = 0;
    for (const level_finding *other = found->items; other < found->items + found->count; other++) {
        if (other->fault == about.fault && strcmp(other->path, about.path) == 0) return;
        place += other->is_certain || !about.is_certain;
    }
    if (found->count == LEVEL_MOST_FINDINGS) {
        found->omitted++;
        if (place == found->count) return;
        found->count--;
    }
    problem text;
    va_list values;
    va_start(values, format);
    problem_set_list(&text, format, values);
    va_end(values);
    (void)snprintf(about.text, sizeof about.text, "%.*s", (int)sizeof about.text - 1, text.text);
    memmove(&found->items[place + 1], &found->items[place], (found->count++ - place) * sizeof about);
    found->items[place] = about;
}

level_finding finding_at(level_fault fault, bool is_certain, const char *format, ...) {
    level_finding about = {.fault = fault, .is_certain = is_certain};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(about.path, sizeof about.path, format, values);
    va_end(values);
    return about;
}

level_finding finding_placed(level_finding about, muster_vec place) {
    about.has_place = true;
    about.place = place;
    return about;
}

level_finding finding_of_region(level_fault fault, bool is_certain, const surveyed_region *goal) {
    return finding_placed(finding_at(fault, is_certain, "goals.steps[%u].reach[%u]", goal->step, goal->index),
                          shape_anchor(&goal->region->shape));
}

problem region_title(const surveyed_region *goal) {
    problem title;
    if (*goal->region->name)
        problem_set(&title, "\"%.60s\"", goal->region->name);
    else
        problem_set(&title, "region %u of step %u", goal->index + 1, goal->step + 1);
    return title;
}

double seconds_of(uint32_t ticks) {
    return (double)ticks / MUSTER_TICKS_PER_SECOND;
}

// ---- The cast -----------------------------------------------------------------------------------------

bool actor_is_for(const actor *unit, const goal_region *region) {
    return region->groups.given ? goal_names_have(&region->groups, unit->group) : unit->is_players;
}

static bool chooses(const unit_choice *choice, uint32_t group, uint32_t serial) {
    for (uint32_t i = 0; i < choice->range_count; i++) {
        if (serial >= choice->ranges[i].first && serial <= choice->ranges[i].last) return true;
    }
    return goal_names_have(&(goal_names){true, choice->groups, choice->group_count}, group);
}

// The script's entries from `next` on may move it or remove it.
static void read_fate(const scenario *plan, actor *unit, uint32_t serial, uint32_t next) {
    unit->removed = NEVER;
    for (; next < plan->event_count && unit->removed == NEVER; next++) {
        const scenario_event *event = &plan->script[next];
        muster_verb verb = event->command.verb;
        if (!chooses(&event->members, unit->group, serial)) continue;
        if (verb == MUSTER_DO_REMOVE)
            unit->removed = event->tick;
        else
            unit->is_moved |= verb != MUSTER_DO_HOLD && verb != MUSTER_DO_STOP && verb != MUSTER_DO_FREEZE;
    }
}

static actor *add_actor(level_survey *level, const muster_block *block, uint32_t number) {
    actor *unit = &level->actors[level->actor_count++];
    *unit = (actor){block->at, .count = block->count, .group = block->tag, .block = number,
                    .is_players = goals_may_command(level->play, block->tag)};
    if (block->type.serial) unit->type = level->play->types[block->type.serial - 1];
    (void)muster_type_read(level->play->world, unit->type, &unit->body); // every type is defined by now
    const combat_def *figures = &session_type_traits(level->play, unit->type)->combat;
    unit->is_moved = unit->is_armed = figures->weapon.damage > 0;
    unit->is_mortal = figures->health > 0;
    return unit;
}

static void cast_placed_units(level_survey *level) {
    const scenario *plan = level->plan;
    muster_unit_id id = {1};
    for (uint32_t block = 0; block < plan->block_count; block++) {
        for (uint32_t i = 0; i < plan->blocks[block].count; i++, id.serial++) {
            muster_unit_info info;
            if (muster_unit_read(level->play->world, id, &info) != MUSTER_OK) continue;
            actor *unit = add_actor(level, &plan->blocks[block], block);
            unit->at = info.position;
            unit->count = 1;
            read_fate(plan, unit, id.serial, 0);
        }
    }
}

// A spawn of no units bakes the type's navmesh.
static bool cast_spawned_units(level_survey *level, problem *error) {
    const scenario *plan = level->plan;
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const scenario_event *event = &plan->script[i];
        const muster_block *block = &event->command.block;
        if (event->command.verb == MUSTER_DO_DEFINE_TYPE &&
            !session_define_type(level->play, event->type, error))
            return false;
        if (event->command.verb != MUSTER_DO_SPAWN || block->count == 0) continue;
        actor *unit = add_actor(level, block, plan->block_count + event->entry);
        float columns = block->columns ? (float)block->columns : ceilf(sqrtf((float)block->count));
        float spacing = fmaxf(block->spacing, 2 * unit->body.radius + SPAWN_GAP);
        unit->spread = spacing * hypotf(columns, ceilf((float)block->count / columns)) / 2;
        unit->born = event->tick;
        read_fate(plan, unit, 0, i + 1);
        muster_command bake = muster_command_default(MUSTER_DO_SPAWN);
        bake.block = (muster_block){unit->type, block->at, .tag = block->tag};
        (void)session_apply(level->play, &bake, NULL, error); // with no navmesh, all counts as in its reach
    }
    return true;
}

// Where a region asks for all, those that the script adds or takes away may not be needed.
static uint32_t fewest_needed(const level_survey *level, const goal_region *region) {
    if (region->count) return region->count;
    uint32_t lasting = 0;
    for (const actor *unit = level->actors; unit < level->actors + level->actor_count; unit++) {
        bool may_leave =
            unit->is_mortal || unit->removed != NEVER || (unit->is_moved && level->script.removes);
        if (actor_is_for(unit, region) && unit->born == 0 && !may_leave) lasting += unit->count;
    }
    return lasting ? lasting : 1;
}

static bool begin_survey(level_survey *level, problem *error) {
    const scenario_goals *goals = &level->plan->goals;
    size_t regions = 0;
    for (uint32_t step = 0; step < goals->step_count; step++) regions += goals->steps[step].region_count;
    level->regions = calloc(regions + 1, sizeof *level->regions);
    level->actors = calloc((size_t)muster_unit_count(level->play->world) + level->plan->event_count + 1,
                           sizeof *level->actors);
    if (!level->regions || !level->actors) return FAIL_NO_MEMORY(error);
    level->play->is_scripted = true;
    cast_placed_units(level);
    if (!cast_spawned_units(level, error)) return false;
    for (uint32_t step = 0; step < goals->step_count; step++) {
        for (uint32_t i = 0; i < goals->steps[step].region_count; i++) {
            const goal_region *region = &goals->steps[step].regions[i];
            level->regions[level->region_count++] =
                (surveyed_region){region, step, i, fewest_needed(level, region), .opens_at = NEVER};
        }
    }
    return true;
}

bool level_lint(const scenario *plan, const session_options *options, level_findings *found, problem *error) {
    found->count = found->omitted = 0;
    if (!plan->goals.given || plan->replay.given) return true;
    level_survey level = {plan, session_create(plan, options, error), found,
                          .script = script_outlook_from(plan, 0)};
    if (!level.play) return false;
    bool is_surveyed = begin_survey(&level, error);
    if (is_surveyed) {
        level_check_cast(&level);
        level_check_battle(&level);
        level_check_ways(&level);
        level_check_limits(&level);
        level_check_hazards(&level);
    } else {
        problem_prefix(error, plan->path);
    }
    free(level.actors);
    free(level.regions);
    session_destroy(level.play);
    return is_surveyed;
}
