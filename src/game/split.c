// Opens and closes the second side, and keeps it in step.
#include "game/split.h"

#include "game/opening.h"
#include "game/orders.h"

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

void split_toggle_peer(app *game) {
    if (!game->sides.is_on || !app_restart(game)) return;
    stage *right = split_stage(game, 1);
    problem error;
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
        if (!session_type_add(to, session_type_name(from, i), &def, NULL, error)) return false;
    }
    for (uint32_t i = session_group_count(to), added = 0; i < session_group_count(from); i++)
        if (!session_group_add(to, session_group_name(from, i), &added, error)) return false;
    return true;
}

void split_mirror(app *game, const muster_command *command) {
    if (!game->sides.is_on || command->verb == MUSTER_DO_SET || command->verb == MUSTER_DO_CHANGE_TYPE)
        return;
    stage *other = &game->sides.other;
    problem error;
    if (!copy_names(other->play, game->shown.play, &error) ||
        !session_apply(other->play, command, NULL, &error)) {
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
