// Opens and closes the second side, and keeps it in step.
#include "game/session/split.h"

#include "game/model/wall_styles.h"

#include <stdlib.h>

void split_choose(run_state *runs, int side) {
    if (side < runs->side_count) runs->chosen = side;
}

void split_begin(run_state *runs) {
    runs->sides[0].score.remembers = runs->sides[1].score.remembers = true;
    feedback_post(runs->feedback, NEWS_SPLIT);
    feedback_log(runs->feedback, "split");
}

stage split_end(run_state *runs) {
    int kept = runs_shown(runs)->rival ? 0 : runs->chosen;
    stage other = runs->sides[!kept];
    stage whole = runs->sides[kept];
    scorecard_free(&whole.score);
    whole.score = (scorecard){0};
    runs->sides[0] = whole;
    runs->sides[1] = (stage){0};
    runs->side_count = 1;
    runs->chosen = 0;
    runs->is_unlinked = runs->have_parted = false;
    feedback_post(runs->feedback, NEWS_WHOLE | NEWS_WALLS_REPLACED);
    feedback_log(runs->feedback, "whole");
    return other;
}

void split_toggle_link(run_state *runs) {
    if (!runs_are_split(runs) || split_has_peer(runs)) return;
    if (runs->have_parted) {
        feedback_tell(runs->feedback, NOTICE_WARNING,
                      "The sides no longer have the same units and walls. Restart to give orders to both.");
        return;
    }
    runs->is_unlinked = !runs->is_unlinked;
    feedback_tell(runs->feedback, NOTICE_NEWS,
                  runs->is_unlinked ? "An order goes only to the side that you give it on."
                                    : "Orders go to both sides.");
}

bool split_has_peer(const run_state *runs) {
    return runs->sides[1].rival != NULL;
}

bool split_can_have_peer(const run_state *runs, problem *error) {
    const muster_command *command;
    for (uint32_t i = 0; (command = session_track_command(runs->sides[0].play, i)); i++) {
        const char *lack = command->verb == MUSTER_DO_DEFINE_TYPE
                               ? peer_lacks_for_type(&command->type, command->pass_count > 0)
                               : peer_lacks_for_command(command);
        if (lack) return FAIL(error, "%s. Restart to drop your orders", lack);
    }
    return peer_can_play(runs->plan, error);
}

// Types and groups are not made by commands, and a spawn may name new ones.
static bool copy_names(session *to, const session *from, problem *error) {
    for (uint32_t i = session_type_count(to); i < session_type_count(from); i++) {
        muster_type_def def;
        if (muster_type_read(session_world(from), session_type_id(from, i), &def) != MUSTER_OK)
            return FAIL(error, "a type is missing");
        const type_traits *traits = session_type_traits(from, session_type_id(from, i));
        if (!session_type_add(to, session_type_name(from, i), &def, traits, NULL, error)) return false;
    }
    for (uint32_t i = session_group_count(to), added = 0; i < session_group_count(from); i++)
        if (!session_group_add(to, session_group_name(from, i), &added, error)) return false;
    return true;
}

// Returns a list for the caller to free, or NULL for want of memory.
static muster_unit_id *the_living(const muster_world *world, const muster_unit_id *units, uint32_t *count) {
    muster_unit_id *living = calloc((size_t)*count + 1, sizeof *living);
    uint32_t kept = 0;
    for (uint32_t i = 0; living && i < *count; i++)
        if (muster_unit_exists(world, units[i])) living[kept++] = units[i];
    *count = kept;
    return living;
}

// Some may have left this side by an exit already.
static bool apply_to_the_living(session *play, muster_command command, problem *error) {
    const muster_world *world = session_world(play);
    muster_unit_id *units = the_living(world, command.units, &command.unit_count);
    muster_unit_id *targets = the_living(world, command.targets, &command.target_count);
    command.units = units;
    command.targets = targets;
    if (!muster_unit_exists(world, command.with)) command.with = (muster_unit_id){0};
    bool has_no_host = command.verb == MUSTER_DO_JOIN && !command.with.serial;
    bool applied =
        units && targets ? has_no_host || session_apply(play, &command, NULL, error) : FAIL_NO_MEMORY(error);
    free(units);
    free(targets);
    return applied;
}

void split_mirror(run_state *runs, const muster_command *command) {
    if (!split_is_comparing(runs) || command_is_tuning(command)) return;
    stage *other = &runs->sides[!runs->chosen];
    problem error;
    if (!copy_names(other->play, runs_play(runs), &error) ||
        !apply_to_the_living(other->play, *command, &error)) {
        feedback_tell(runs->feedback, NOTICE_ERROR,
                      "The %s side goes its own way now, since it cannot %s: %s", side_name(!runs->chosen),
                      muster_verb_name(command->verb), error.text);
        runs->is_unlinked = runs->have_parted = true;
        return;
    }
    if (command->verb == MUSTER_DO_SPAWN) history_note_team(other->past, command->block.team);
    order_log_refresh(&other->past->orders, other->play);
}
