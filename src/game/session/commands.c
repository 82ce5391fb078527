// The one way by which the player's commands reach the worlds.
#include "game/session/level.h"
#include "game/session/split.h"
#include "play/timeline.h"

#include <string.h>

void runs_take_over(run_state *runs) {
    if (session_is_replaying(runs_play(runs)))
        feedback_tell(runs->feedback, NOTICE_NEWS, "You have taken over. R plays the replay again.");
    else if (timeline_is_past(runs_play(runs)))
        feedback_tell(runs->feedback, NOTICE_NEWS, "The run takes a new course from here.");
    for (int side = 0; side < runs->side_count; side++) stage_branch(&runs->sides[side]);
}

bool runs_apply(run_state *runs, const muster_command *command, muster_outcome *outcome) {
    const char *lack = split_has_peer(runs) ? peer_lacks_for_command(command) : NULL;
    if (lack) {
        feedback_sound(runs->feedback, CUE_REFUSAL);
        feedback_tell(runs->feedback, NOTICE_ERROR, "%s. Turn the peer off first.", lack);
        return false;
    }
    runs_take_over(runs);
    problem error;
    muster_outcome unwanted = {0};
    if (!outcome) outcome = &unwanted;
    if (!session_apply(runs_chosen(runs)->play, command, outcome, &error)) {
        feedback_sound(runs->feedback, CUE_REFUSAL);
        feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot %s: %s", muster_verb_name(command->verb),
                      error.text);
        return false;
    }
    if (outcome->warning[0]) feedback_tell(runs->feedback, NOTICE_WARNING, "%s", outcome->warning);
    order_log_refresh(&runs_chosen(runs)->past->orders, runs_play(runs));
    split_mirror(runs, command);
    level_note_command(runs);
    return true;
}

muster_command mode_command(muster_mode mode) {
    muster_command command = muster_command_default(MUSTER_DO_SET);
    command.setting = muster_setting_find("mode");
    const char *const *choices = muster_setting_describe(command.setting)->choices;
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], muster_mode_name(mode)) == 0) command.value = i;
    return command;
}

bool runs_set_mode(run_state *runs, muster_mode mode) {
    muster_command command = mode_command(mode);
    return runs_apply(runs, &command, NULL);
}

void runs_toggle_door(run_state *runs, int index) {
    problem error;
    runs_take_over(runs);
    session_door door = session_door_read(runs_play(runs), (uint32_t)index);
    bool has_worked = true;
    for (int side = 0; side < runs->side_count; side++)
        has_worked &= session_door_set(runs->sides[side].play, (uint32_t)index, !door.is_shut, &error);
    level_note_command(runs);
    if (has_worked)
        feedback_log(runs->feedback, "door %s %s", door.name, door.is_shut ? "opened" : "shut");
    else
        feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot %s %s: %s", door.is_shut ? "open" : "shut",
                      door.name, error.text);
}
