// Starts, steps and rewinds one run.
#include "game/stage.h"

#include "game/model/clearing.h"
#include "play/timeline.h"

#include <SDL_cpuinfo.h>

#define SQUAD_SIZE 36
#define REWIND_BYTES ((size_t)192 << 20)

static void forget_walls(stage *run) {
    terrain_free(&run->ground);
    canvas_free(&run->minimap);
}

void stage_free(stage *run) {
    peer_destroy(run->rival);
    chronicle_destroy(run->past);
    if (run->play) session_destroy(run->play);
    scorecard_free(&run->score);
    forget_walls(run);
    *run = (stage){0};
}

static bool add_squad(session *play, problem *error) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = SQUAD_SIZE;
    if (!clearing_find(&session_scenario(play)->map, &spawn.block.at)) return FAIL_NO_MEMORY(error);
    if (!session_group_add(play, "Squad 1", &spawn.block.tag, error)) return false;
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

static bool carry_settings(session *play, const muster_world *before, problem *error) {
    muster_command change = muster_command_default(MUSTER_DO_SET);
    for (change.setting = 0; change.setting < muster_setting_count(); change.setting++) {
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

static bool furnish(stage *made, const stage *before, problem *error) {
    made->past = chronicle_create(made->play);
    if (!made->past) return FAIL_NO_MEMORY(error);
    if (made->plan->is_bare_map && !add_squad(made->play, error)) return false;
    if (before) plots_keep_as_ghost(&made->past->figures, &before->past->figures);
    if (!before || made->plan->replay.given || made->plan->goals.given) return true;
    return carry_settings(made->play, session_world(before->play), error) &&
           carry_types(made->play, session_world(before->play), error);
}

static session_options as_in_the_game(session_options options) {
    options.threads = (uint32_t)SDL_GetCPUCount();
    options.rewind_bytes = REWIND_BYTES;
    return options;
}

bool stage_start(stage *made, scenario *plan, const stage *before, session_options options, problem *error) {
    options = as_in_the_game(options);
    *made = (stage){.plan = plan,
                    .plays_solution = options.plays_solution,
                    .play = session_create(plan, &options, error)};
    if (made->play && furnish(made, before, error)) return true;
    stage_free(made);
    return false;
}

bool stage_resume(stage *made, const saved_game *saved, muster_progress progress, muster_load_info *info) {
    session_options options = as_in_the_game((session_options){.progress = progress});
    *made = (stage){.plan = saved->plan, .play = session_resume(saved, &options, info)};
    if (!made->play) return false;
    made->plays_solution = session_plays_solution(made->play);
    made->past = chronicle_create(made->play);
    if (!made->past) {
        stage_free(made);
        return JSON_FAIL_NO_MEMORY(&saved->notes.root);
    }
    chronicle_rewind(made->past, made->play, 0); // so that old arrivals are no news
    muster_bodies bodies = stage_bodies(made);
    muster_unit_info unit;
    for (uint32_t row = 0; row < bodies.count; row++)
        if (muster_unit_read(session_world(made->play), bodies.id[row], &unit) == MUSTER_OK)
            chronicle_note_team(made->past, unit.team);
    return true;
}

bool stage_add_peer(stage *run, problem *error) {
    peer_destroy(run->rival);
    run->rival = peer_create(run->play, peer_style_rival(), error);
    if (run->rival) peer_listen(run->rival, run->play);
    return run->rival != NULL;
}

muster_bodies stage_bodies(const stage *run) {
    return run->rival ? peer_bodies(run->rival) : muster_inspect_bodies(session_world(run->play));
}

bool stage_step(stage *run, frame_cost *cost, problem *error) {
    double began = seconds_now();
    if (!session_step(run->play, error)) return false;
    double seconds = seconds_now() - began;
    cost->step_seconds += (float)seconds;
    for (muster_phase phase = 0; phase < MUSTER_PHASE_COUNT; phase++)
        cost->phase_seconds[phase] += (float)muster_inspect_phase_seconds(session_world(run->play), phase);
    cost->ticks++;
    if (run->rival && !peer_shadow(run->rival, error)) return false;
    muster_bodies bodies = stage_bodies(run);
    chronicle_observe_bodies(run->past, run->play, &bodies);
    double milliseconds = run->rival ? peer_milliseconds(run->rival) : 1000 * seconds;
    return !run->score.remembers ||
           scorecard_observe(&run->score, &bodies, session_departed_count(run->play), stage_tick(run),
                             milliseconds) ||
           FAIL_NO_MEMORY(error);
}

bool stage_jump(stage *run, uint32_t tick, problem *error) {
    uint32_t from = stage_tick(run);
    uint32_t revision = muster_inspect_map_revision(session_world(run->play));
    // The peer has no snapshots, so it plays its whole past again.
    if (run->rival && tick >= from) return true;
    if (!timeline_jump(run->play, run->rival ? 0 : tick, error)) return false;
    if (stage_tick(run) != from) chronicle_rewind(run->past, run->play, from);
    if (revision != muster_inspect_map_revision(session_world(run->play))) forget_walls(run);
    return !run->rival || stage_add_peer(run, error);
}

void stage_branch(stage *run) {
    if (timeline_is_past(run->play)) {
        timeline_branch(run->play);
        chronicle_forget_future(run->past, stage_tick(run));
        scorecard_forget_after(&run->score, stage_tick(run));
    }
    session_take_over(run->play);
    run->past->was_replaying = false;
}
