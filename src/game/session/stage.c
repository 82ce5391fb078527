// Steps and rewinds one run.
#include "game/session/stage.h"

#include "play/skirmish_setup.h"
#include "play/timeline.h"
#include "play/what_if.h"

#include <stdlib.h>

void stage_free(stage *run) {
    peer_destroy(run->rival);
    history_destroy(run->past);
    if (run->play) session_destroy(run->play);
    scorecard_free(&run->score);
    *run = (stage){0};
}

bool stage_add_peer(stage *run, problem *error) {
    peer_destroy(run->rival);
    run->rival = peer_create(run->play, peer_style_rival(), error);
    if (run->rival) peer_listen(run->rival, run->play);
    return run->rival != NULL;
}

static muster_bodies all_bodies(const stage *run) {
    return run->rival ? peer_bodies(run->rival) : muster_inspect_bodies(session_world(run->play));
}

// For want of memory it shows nobody, and so gives nothing away.
muster_bodies stage_bodies(const stage *run) {
    muster_bodies bodies = all_bodies(run);
    const vision *sight = session_fog(run->play);
    history *past = run->past;
    if (!sight) return bodies;
    if (bodies.count > past->unveiled_capacity) {
        muster_unit_id *grown = realloc(past->unveiled, 2 * sizeof *grown * bodies.count);
        if (!grown) return (muster_bodies){0};
        past->unveiled = grown;
        past->unveiled_capacity = 2 * bodies.count;
    }
    for (uint32_t row = 0; row < bodies.count; row++) {
        bool is_shown = bodies.team[row] == run->plan->skirmish.def.sides[0].team ||
                        vision_sees(sight, bodies.position[row]);
        past->unveiled[row] = is_shown ? bodies.id[row] : (muster_unit_id){0};
    }
    bodies.id = past->unveiled;
    return bodies;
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
    muster_bodies bodies = all_bodies(run);
    history_observe_bodies(run->past, run->play, &bodies);
    double milliseconds = run->rival ? peer_milliseconds(run->rival) : 1000 * seconds;
    return !run->score.remembers ||
           scorecard_observe(&run->score, &bodies, session_departed_count(run->play), stage_tick(run),
                             milliseconds) ||
           FAIL_NO_MEMORY(error);
}

bool stage_jump(stage *run, uint32_t tick, problem *error) {
    uint32_t from = stage_tick(run);
    // The peer has no snapshots, so it plays its whole past again.
    if (run->rival && tick >= from) return true;
    if (!timeline_jump(run->play, run->rival ? 0 : tick, error)) return false;
    if (stage_tick(run) != from) history_rewind(run->past, run->play, from);
    return !run->rival || stage_add_peer(run, error);
}

bool stage_has_future(const stage *run) {
    const scenario *plan = run->plan;
    return timeline_is_past(run->play) || session_track_counts(run->play).to_come > 0 ||
           (plan->replay.given && !run->is_taken_over && stage_tick(run) < plan->replay.ticks);
}

void stage_note_command(stage *run, bool was_past) {
    run->past->was_replaying = session_is_replaying(run->play);
    if (!was_past || timeline_is_past(run->play)) return;
    history_forget_future(run->past, stage_tick(run));
    scorecard_forget_after(&run->score, stage_tick(run));
}

void stage_branch(stage *run) {
    bool was_past = timeline_is_past(run->play);
    timeline_branch(run->play);
    session_take_over(run->play);
    stage_note_command(run, was_past);
    run->has_work = run->is_taken_over = true;
}
