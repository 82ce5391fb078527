// The one way by which the player's commands reach the worlds.
#include "files/scenario/host_verbs.h"
#include "game/session/level.h"
#include "game/session/split.h"
#include "play/timeline.h"

#include <string.h>

// Empty if an order would drop nothing.
static phrase branching_words(const run_state *runs) {
    uint32_t to_come = session_track_counts(runs_play(runs)).to_come;
    if (!stage_has_future(runs_shown(runs))) return (phrase){{0}};
    if (runs->plan->replay.given && !runs_shown(runs)->is_taken_over)
        return key_text(runs->feedback->keys, "You have taken over. {restart} plays the replay again.");
    phrase who = runs->is_unlinked ? phrase_of("The %s side", side_name(runs->chosen)) : phrase_of("The run");
    if (to_come == 0) return phrase_of("%s takes a new course from here.", who.text);
    return phrase_of("%s takes a new course from here, without %u later order%s.", who.text, to_come,
                     to_come == 1 ? "" : "s");
}

static void branch(run_state *runs, const phrase *words) {
    if (words->text[0]) feedback_tell(runs->feedback, NOTICE_NEWS, "%s", words->text);
    for (int side = 0; side < runs->side_count; side++)
        if (runs_side_takes_orders(runs, side)) stage_branch(&runs->sides[side]);
}

void runs_take_over(run_state *runs) {
    phrase words = branching_words(runs);
    branch(runs, &words);
}

void runs_note_tuning(run_state *runs, bool was_past) {
    stage_note_command(runs_chosen(runs), was_past);
    runs_chosen(runs)->has_work = true;
}

static bool alters_numbering(muster_verb verb) {
    return verb == MUSTER_DO_SPAWN || verb == MUSTER_DO_ADD_WALL || verb == MUSTER_DO_REMOVE_WALL;
}

bool runs_apply(run_state *runs, const muster_command *command, muster_outcome *outcome) {
    const char *lack = split_has_peer(runs) ? peer_lacks_for_command(command) : NULL;
    if (lack) {
        feedback_sound(runs->feedback, CUE_REFUSAL);
        feedback_tell(runs->feedback, NOTICE_ERROR, "%s. Turn the peer off first.", lack);
        return false;
    }
    phrase branching = branching_words(runs);
    bool was_past = timeline_is_past(runs_play(runs));
    problem error;
    muster_outcome unwanted = {0};
    if (!outcome) outcome = &unwanted;
    bool is_applied = session_apply(runs_chosen(runs)->play, command, outcome, &error);
    stage_note_command(runs_chosen(runs), was_past);
    if (!is_applied) {
        feedback_sound(runs->feedback, CUE_REFUSAL);
        feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot %s: %s",
                      phrase_spaced(script_verb_name(command->verb, command->purpose)).text, error.text);
        return false;
    }
    runs_chosen(runs)->has_work = true;
    if (!command_is_tuning(command)) branch(runs, &branching);
    runs->have_parted |= runs->is_unlinked && alters_numbering(command->verb);
    if (outcome->warning[0]) feedback_tell(runs->feedback, NOTICE_WARNING, "%s", outcome->warning);
    order_log_refresh(&runs_chosen(runs)->past->orders, runs_play(runs));
    split_mirror(runs, command);
    level_note_command(runs, outcome->order.serial != 0);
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
    phrase branching = branching_words(runs);
    bool was_past = timeline_is_past(runs_play(runs));
    session_door door = session_door_read(runs_play(runs), (uint32_t)index);
    bool has_worked = session_door_set(runs_chosen(runs)->play, (uint32_t)index, !door.is_shut, &error);
    stage_note_command(runs_chosen(runs), was_past);
    if (has_worked) branch(runs, &branching);
    runs->have_parted |= has_worked && runs->is_unlinked;
    if (has_worked && runs_side_takes_orders(runs, !runs->chosen))
        has_worked =
            session_door_set(runs->sides[!runs->chosen].play, (uint32_t)index, !door.is_shut, &error);
    level_note_command(runs, true);
    if (has_worked)
        feedback_log(runs->feedback, "door %s %s", door.name, door.is_shut ? "opened" : "shut");
    else
        feedback_tell(runs->feedback, NOTICE_ERROR, "Cannot %s %s: %s", door.is_shut ? "open" : "shut",
                      door.name, error.text);
}
