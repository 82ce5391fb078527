// Follows the session's judgement of the goals, and keeps the best scores.
#include "game/session/level.h"

#include "platform/disk.h"
#include "play/goals.h"

bool level_is_strict(const run_state *runs) {
    return runs->plan->goals.is_scored && goals_are_open(runs_play(runs));
}

bool level_allows_mode(const run_state *runs, muster_mode mode) {
    return !goals_are_open(runs_play(runs)) || runs->plan->goals.modes >> mode & 1U;
}

void level_begin(run_state *runs) {
    runs->level =
        (level_state){.waits_for_order = runs->plan->goals.is_scored && !runs_shown(runs)->plays_solution};
    if (runs->plan->goals.given) runs->clock.paused = runs->level.waits_for_order;
}

void level_note_command(run_state *runs) {
    if (runs->level.waits_for_order && goals_read(runs_play(runs)).orders > 0) runs->clock.paused = false;
}

static bool write_replay(const void *play, FILE *stream, problem *error) {
    return session_write_replay(play, stream, error);
}

static void finish(run_state *runs, const goal_standing *standing) {
    problem error;
    runs->level.is_best = false;
    // A draft that is played from the editor has no file to keep a score for.
    bool counts = !runs_shown(runs)->plays_solution && disk_has(runs->plan->path);
    if (standing->outcome == GOALS_WON && runs->store && counts &&
        !user_store_offer_score(runs->store, runs->plan->path,
                                (best_score){standing->stars, standing->tick, standing->orders},
                                session_was_resumed(runs_play(runs)) ? NULL : write_replay, runs_play(runs),
                                &runs->level.is_best, &error))
        feedback_tell(runs->feedback, NOTICE_ERROR, "The score is not kept: %s", error.text);
    feedback_sound(runs->feedback, standing->outcome == GOALS_WON ? CUE_VICTORY : CUE_DEFEAT);
    feedback_log(runs->feedback, "goals: %s", goals_summary(runs_play(runs)).text);
    feedback_post(runs->feedback, NEWS_LEVEL_ENDED);
}

void level_watch(run_state *runs, bool is_scrubbed) {
    if (!runs->plan->goals.given) return;
    goal_standing standing = goals_read(runs_play(runs));
    bool has_ended = standing.outcome != GOALS_OPEN;
    if (!runs->clock.paused) runs->level.waits_for_order = false;
    if (standing.step > runs->level.step) feedback_sound(runs->feedback, CUE_ARRIVAL);
    // Dragging the time line past the end is no new end.
    if (has_ended && !runs->level.has_ended && !is_scrubbed) finish(runs, &standing);
    runs->level.has_ended = has_ended;
    runs->level.step = standing.step;
}
