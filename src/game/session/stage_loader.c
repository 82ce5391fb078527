// Adds to a new session what the game gives it: a history, a bare map's squad, and the tuning of the run
// before.
#include "game/session/stage_loader.h"

#include "platform/process.h"
#include "play/firm_ground.h"

#define SQUAD_SIZE 36
#define SQUAD_ROOM 160.0F // from its middle to beyond its corners
#define REWIND_BYTES ((size_t)192 << 20)

static bool add_squad(session *play, problem *error) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = SQUAD_SIZE;
    if (!session_group_add(play, "Squad 1", &spawn.block.tag, error)) return false;
    if (!session_find_firm_ground(play, SQUAD_ROOM, &spawn.block.at, error)) return false;
    // A map too cramped for the squad still opens, with as many as fit.
    for (; spawn.block.count > 0; spawn.block.count /= 2)
        if (session_apply(play, &spawn, NULL, error)) return true;
    // Land and water may leave the default type no ground at all. The palette has types that pass them.
    if (session_scenario(play)->map.kind_names.count > 0) return true;
    problem_prefix(error, session_scenario(play)->path);
    return false;
}

// What the script will set by itself is no tuning of the player's.
static bool is_scripted(const scenario *plan, const muster_command *change) {
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const muster_command *command = &plan->script[i].command;
        if (command->verb == change->verb && command->setting == change->setting &&
            command->block.type.serial == change->block.type.serial)
            return true;
    }
    return false;
}

static bool carry_settings(session *play, const muster_world *before, bool is_mode_only, problem *error) {
    muster_command change = muster_command_default(MUSTER_DO_SET);
    for (change.setting = 0; change.setting < muster_setting_count(); change.setting++) {
        if (is_mode_only && change.setting != muster_setting_find("mode")) continue;
        change.value = muster_setting_value(before, change.setting);
        if (change.value != muster_setting_value(session_world(play), change.setting) &&
            !is_scripted(session_scenario(play), &change) && !session_apply(play, &change, NULL, error))
            return false;
    }
    return true;
}

static bool carry_types(session *play, const muster_world *before, problem *error) {
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    for (uint32_t i = 0; i < session_type_count(play); i++) {
        change.block.type = session_type_id(play, i);
        muster_type_def fresh;
        if (muster_type_read(session_world(play), change.block.type, &fresh) != MUSTER_OK ||
            muster_type_read(before, change.block.type, &change.type) != MUSTER_OK)
            continue;
        change.type.radius = fresh.radius;
        change.type.layer = fresh.layer;
        if (type_keys_differ(&fresh, &change.type) && !is_scripted(session_scenario(play), &change) &&
            !session_apply(play, &change, NULL, error))
            return false;
    }
    return true;
}

static bool furnish_new(stage *made, const stage *before, problem *error) {
    if (made->plan->is_bare_map && !add_squad(made->play, error)) return false;
    if (before) plots_keep_as_ghost(&made->past->figures, &before->past->figures);
    if (!before || made->plan->replay.given || made->plan->goals.given) return true;
    // A skirmish allows tuning once it is over, but the next would refuse it.
    bool is_mode_only = made->plan->skirmish.given;
    return carry_settings(made->play, session_world(before->play), is_mode_only, error) &&
           (is_mode_only || carry_types(made->play, session_world(before->play), error));
}

// The squad and the tuning are on the track.
static void furnish_repeat(stage *made, const stage *before) {
    plots_keep_as_ghost(&made->past->figures, &before->past->figures);
    made->past->first_team = before->past->first_team;
    made->past->has_teams = before->past->has_teams;
    made->has_work = before->has_work;
    made->is_taken_over = before->is_taken_over;
}

static void furnish_resumed(stage *made) {
    history_rewind(made->past, made->play, 0); // so that old arrivals are no news
    muster_bodies bodies = stage_bodies(made);
    muster_unit_info unit;
    for (uint32_t row = 0; row < bodies.count; row++)
        if (muster_unit_read(session_world(made->play), bodies.id[row], &unit) == MUSTER_OK)
            history_note_team(made->past, unit.team);
}

static session_options usual_options(void) {
    return (session_options){.threads = process_core_count(), .rewind_bytes = REWIND_BYTES};
}

bool stage_loader_begin(stage_loader *loader, scenario *plan, const stage *before, bool plays_solution,
                        problem *error) {
    session_options options = usual_options();
    options.plays_solution = plays_solution;
    options.prepares_default_type = plan->is_bare_map;
    *loader = (stage_loader){loader_begin(plan, &options, error), plan, .before = before};
    return loader->pieces != NULL;
}

bool stage_loader_begin_repeat(stage_loader *loader, const stage *before, problem *error) {
    session_options options = usual_options();
    options.plays_solution = before->plays_solution;
    options.prepares_default_type = before->plan->is_bare_map;
    options.repeats = before->play;
    *loader =
        (stage_loader){loader_begin(before->plan, &options, error), before->plan, before, .repeats = true};
    return loader->pieces != NULL;
}

bool stage_loader_begin_saved(stage_loader *loader, const saved_game *saved, problem *error) {
    session_options options = usual_options();
    *loader = (stage_loader){loader_begin_saved(saved, &options, error), saved->plan, .is_resumed = true};
    return loader->pieces != NULL;
}

bool stage_loader_advance(stage_loader *loader, double deadline, problem *error) {
    while (!stage_loader_is_done(loader)) {
        if (!loader_step(loader->pieces, error)) return false;
        if (seconds_now() > deadline) break;
    }
    return true;
}

bool stage_loader_end(stage_loader *loader, stage *made, problem *error) {
    *made = (stage){.plan = loader->plan, .play = loader_end(loader->pieces, &loader->info)};
    loader->pieces = NULL;
    made->plays_solution = session_plays_solution(made->play);
    made->past = history_create(made->play);
    if (made->past && loader->is_resumed) furnish_resumed(made);
    if (made->past && loader->repeats) furnish_repeat(made, loader->before);
    if (made->past ? loader->is_resumed || loader->repeats || furnish_new(made, loader->before, error)
                   : FAIL_NO_MEMORY(error))
        return true;
    stage_free(made);
    return false;
}

void stage_loader_abandon(stage_loader *loader) {
    session *play = loader->pieces ? loader_end(loader->pieces, NULL) : NULL;
    if (play) session_destroy(play);
    loader->pieces = NULL;
}
