// Finding what would surprise a scenario's author, without playing it.
#include "play/session_state.h"

#include "muster_inspect.h"

#include <math.h>
#include <stdlib.h>

enum { RING_SAMPLES = 32 };

// Nobody walks off here, so later spawns pile up on earlier ones. Past this many, they are left out.
enum { MOST_DISPLACED_SPAWNS = 1000 };

typedef struct script_lint {
    session *play;
    bool *has_changed; // for each group: its units would by now be others than those placed, or elsewhere
    bool wall_removed; // an added one only narrows what is in reach
    uint32_t displaced_before;
    bool stopped_spawning;
    bool lost_track; // units were removed or teleported by their numbers
} script_lint;

// A spacing of 0 asks for the units to be packed wherever they fit.
static void warn_of_moved_units(session *play) {
    const scenario *plan = play->plan;
    for (uint32_t i = 0; i < plan->block_count; i++) {
        uint32_t moved = play->displaced_in_block[i];
        if (moved == 0 || plan->blocks[i].spacing == 0) continue;
        problem_list_add(&play->warnings,
                         "%s: units[%u]: %u of %u would be in a wall or on another unit, and %s moved to the "
                         "nearest free ground",
                         plan->path, i, moved, plan->blocks[i].count, moved == 1 ? "is" : "are");
    }
}

static bool check_layout(session *play, const scenario_event *event, const muster_command *command) {
    muster_mode mode = command->mode == MUSTER_MODE_DEFAULT ? muster_world_mode(play->world) : command->mode;
    if (event->command.stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED ||
        (command->verb != MUSTER_DO_LAYOUT && mode != MUSTER_MODE_FORMATION) || command->range > 0 ||
        command->line_count || command->within > 0) {
        return true;
    }
    muster_error flaw;
    muster_status status =
        muster_layout_check(play->world, command->stance.layout, command->units, command->unit_count, &flaw);
    if (status == MUSTER_ERROR_INVALID) script_warn_of_layout(play, event, command, flaw.message);
    return status == MUSTER_OK || status == MUSTER_ERROR_INVALID;
}

static bool can_reach(const session *play, const muster_command *command, muster_vec to) {
    return muster_inspect_can_reach(play->world, command->units, command->unit_count, to);
}

// A ring may be in reach when its centre is not, as around a fort.
static bool can_reach_ring(const session *play, const muster_command *command, float radius) {
    for (int i = 0; i < RING_SAMPLES; i++) {
        float angle = 2 * (float)M_PI * (float)i / RING_SAMPLES;
        muster_vec spot = {command->to.x + radius * cosf(angle), command->to.y + radius * sinf(angle)};
        if (can_reach(play, command, spot)) return true;
    }
    return false;
}

static void warn_of_reach(session *play, const scenario_event *event, const char *key, muster_vec to) {
    problem_list_add(&play->warnings,
                     "%s: script[%u].%s: [%g, %g] is out of reach of some or all of its units",
                     play->plan->path, event->entry, key, to.x, to.y);
}

// Walking only ever narrows what is in reach, so what holds here holds when the order is given.
static void check_reach(session *play, const scenario_event *event, const muster_command *command) {
    for (uint32_t i = 0; i < command->line_count; i++) {
        if (can_reach(play, command, command->line[i])) continue;
        warn_of_reach(play, event, "line", command->line[i]);
        break;
    }
    if (command->line_count || can_reach(play, command, command->to)) return;
    float around = fmaxf(command->range, command->within);
    if (around == 0 || !can_reach_ring(play, command, around)) warn_of_reach(play, event, "to", command->to);
}

static void try_spawn(script_lint *lint, const muster_block *block) {
    problem ignored; // by then there may be room
    lint->stopped_spawning = lint->stopped_spawning || !script_spawn(lint->play, block, &ignored);
    lint->has_changed[block->tag] |= lint->stopped_spawning;
    lint->stopped_spawning |= lint->play->clock.displaced - lint->displaced_before > MOST_DISPLACED_SPAWNS;
}

static bool lint_entry(script_lint *lint, const scenario_event *event) {
    muster_verb verb = event->command.verb;
    lint->wall_removed |= verb == MUSTER_DO_REMOVE_WALL;
    problem ignored;
    if (verb == MUSTER_DO_DEFINE_TYPE && !session_define_type(lint->play, event->type, &ignored))
        return false;
    if (verb == MUSTER_DO_SPAWN) try_spawn(lint, &event->command.block);
    if (verb == MUSTER_DO_FOLLOW && event->with && !lint->lost_track && !lint->has_changed[event->with - 1])
        script_find_target(lint->play, event);
    bool displaces = verb == MUSTER_DO_REMOVE || verb == MUSTER_DO_TELEPORT;
    lint->lost_track |= event->members.range_count && displaces;
    bool is_known = event->members.group_count > 0 && !lint->lost_track;
    for (uint32_t i = 0; i < event->members.group_count; i++) {
        lint->has_changed[event->members.groups[i]] |= displaces;
        is_known &= !lint->has_changed[event->members.groups[i]];
        lint->has_changed[event->members.groups[i]] |= event->command.then == MUSTER_THEN_REMOVE;
    }
    bool has_goal = verb == MUSTER_DO_MOVE || verb == MUSTER_DO_PATROL;
    if (!is_known || (!has_goal && verb != MUSTER_DO_LAYOUT)) return true;
    muster_command command;
    if (!script_command_for(lint->play, event, &command)) return false;
    if (has_goal && !lint->wall_removed) check_reach(lint->play, event, &command);
    return check_layout(lint->play, event, &command);
}

bool session_lint(session *play, problem *error) {
    const scenario *plan = play->plan;
    if (plan->replay.given) return true; // it has happened already
    play->is_scripted = true;
    warn_of_moved_units(play);
    script_lint lint = {play, calloc((size_t)plan->groups.count + 1, sizeof *lint.has_changed),
                        .displaced_before = play->clock.displaced};
    bool done = lint.has_changed != NULL;
    for (uint32_t i = 0; done && i < plan->event_count; i++) done = lint_entry(&lint, &plan->script[i]);
    free(lint.has_changed);
    return done || FAIL(error, "%s: out of memory", plan->path);
}
