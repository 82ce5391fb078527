// Takes a sandbox back to before its first commands, and gives them again.
#include "play/opening.h"

#include "play/session_state.h"
#include "play/timeline.h"
#include "play/what_if.h"

bool session_is_in_opening(const session *play) {
    return play->plan->is_sandbox && !play->plan->replay.given && muster_tick(play->world) == 0;
}

bool opening_show(session *play, problem *error) {
    return !session_is_in_opening(play) || script_apply_due(play, error);
}

// One more than its index on the track, or 0. Tuning and the choice of a side are no strokes.
static uint32_t last_stroke(const session *play) {
    for (uint32_t i = play->track.next; i > play->track.first; i--) {
        const muster_command *command = &play->track.entries[i - 1].event.command;
        if (!command_is_tuning(command) && command->verb != MUSTER_DO_HOST) return i;
    }
    return 0;
}

bool opening_can_undo(const session *play, bool is_own) {
    uint32_t last = session_is_in_opening(play) && timeline_read(play).snapshots > 0 ? last_stroke(play) : 0;
    return last > 0 && (!is_own || play->track.entries[last - 1].is_own);
}

bool opening_undo(session *play, problem *error) {
    if (!opening_can_undo(play, false)) return FAIL(error, "there is nothing to take back");
    uint32_t index = last_stroke(play) - 1;
    if (!timeline_start_over(play, error)) return false;
    track_remove(&play->track, index);
    return opening_show(play, error);
}

bool opening_retune(session *play, const muster_command *tuning, problem *error) {
    if (timeline_read(play).snapshots > 0 && !timeline_start_over(play, error)) return false;
    problem refusal;
    bool is_tuned = session_apply(play, tuning, NULL, &refusal);
    return opening_show(play, error) && (is_tuned || FAIL(error, "%s", refusal.text));
}
