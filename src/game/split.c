// Opens and closes the second side, and keeps it in step.
#include "game/split.h"

#include "game/opening.h"
#include "game/orders.h"

#include <stdlib.h>

static void set_mode(stage *run, muster_mode mode) {
    muster_command command = mode_command(mode);
    problem ignored; // the side's card shows the mode that it has
    if (mode != muster_world_mode(session_world(run->play)))
        (void)session_apply(run->play, &command, NULL, &ignored);
}

void split_choose(app *game, int side) {
    if (!game->sides.is_on || side == game->sides.chosen) return;
    stage held = game->shown;
    game->shown = game->sides.other;
    game->sides.other = held;
    game->sides.chosen = side;
}

bool split_begin(app *game, muster_mode mode) {
    problem error;
    stage second;
    if (!stage_start(&second, game->shown.plan, &game->shown, (session_options){.progress = game->progress},
                     &error)) {
        app_tell(game, NOTICE_ERROR, "%s", error.text);
        return false;
    }
    if (!app_restart(game)) {
        stage_free(&second);
        return false;
    }
    set_mode(&second, mode);
    game->sides = (split){.is_on = true, .other = second};
    game->shown.score.remembers = game->sides.other.score.remembers = true;
    game->side_is_folded = true;
    app_lay_out(game);
    camera_settle(&game->lens);
    app_log(game, "split");
    return true;
}

void split_end(app *game) {
    if (!game->sides.is_on) return;
    if (game->shown.rival) split_choose(game, 0);
    stage_free(&game->sides.other);
    scorecard_free(&game->shown.score);
    game->shown.score = (scorecard){0};
    game->sides = (split){0};
    game->side_is_folded = false;
    app_lay_out(game);
    app_log(game, "whole");
}

bool split_has_peer(const app *game) {
    return game->sides.is_on && (game->shown.rival || game->sides.other.rival);
}

void split_toggle_peer(app *game) {
    problem error;
    if (game->sides.is_on && !peer_can_play(game->shown.plan, &error)) {
        app_tell(game, NOTICE_ERROR, "No peer: %s", error.text);
        return;
    }
    if (!game->sides.is_on || !app_restart(game)) return;
    stage *right = split_stage(game, 1);
    if (right->rival) {
        peer_destroy(right->rival);
        right->rival = NULL;
    } else if (stage_add_peer(right, &error)) {
        set_mode(right, MUSTER_MODE_ALLOCATION);
        split_choose(game, 0);
        app_log(game, "peer");
    } else {
        app_tell(game, NOTICE_ERROR, "No peer: %s", error.text);
    }
}

// Types and groups are not made by commands, and a spawn may name new ones.
static bool copy_names(session *to, const session *from, problem *error) {
    for (uint32_t i = session_type_count(to); i < session_type_count(from); i++) {
        muster_type_def def;
        if (muster_type_read(session_world(from), session_type_id(from, i), &def) != MUSTER_OK)
            return FAIL(error, "a type is missing");
        kind_list passes =
            kinds_passed(&session_scenario(from)->map, session_world(from), session_type_id(from, i));
        if (!session_type_add_with(to, session_type_name(from, i), &def,
                                   &(type_traits){.passes = passes.kinds, .pass_count = passes.count}, NULL,
                                   error))
            return false;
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

void split_mirror(app *game, const muster_command *command) {
    if (!game->sides.is_on || command->verb == MUSTER_DO_SET || command->verb == MUSTER_DO_CHANGE_TYPE)
        return;
    stage *other = &game->sides.other;
    problem error;
    if (!copy_names(other->play, game->shown.play, &error) ||
        !apply_to_the_living(other->play, *command, &error)) {
        // The two would number their units or walls differently from here on.
        app_tell(game, NOTICE_ERROR, "The %s side is closed, since it cannot %s: %s",
                 side_name(!game->sides.chosen), muster_verb_name(command->verb), error.text);
        split_end(game);
        return;
    }
    if (command->verb == MUSTER_DO_SPAWN) chronicle_note_team(other->past, command->block.team);
    order_log_refresh(&other->past->orders, other->play);
}

camera split_lens(const app *game, int side) {
    camera lens = game->lens;
    if (side != game->sides.pointed)
        camera_set_view(&lens, game->places.panes[side].view, game->places.panes[side].focus);
    return lens;
}

void split_follow_pointer(app *game) {
    int side = game->sides.is_on && game->mouse.at.x >= game->places.panes[1].view.x;
    if (game->mouse.held) return;
    game->lens = split_lens(game, side);
    game->sides.pointed = side;
}
