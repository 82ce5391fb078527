// Turns what the player asks for into the library's commands.
#include "game/orders.h"

#include "game/drill.h"
#include "game/level.h"
#include "game/rewind.h"
#include "game/split.h"

#include <string.h>

void order_take_over(app *game) {
    rewind_go_on(game, INFINITY);
    if (session_is_replaying(game->shown.play))
        app_tell(game, NOTICE_NEWS, "You have taken over. R plays the replay again.");
    else if (timeline_is_past(game->shown.play))
        app_tell(game, NOTICE_NEWS, "The run takes a new course from here.");
    for (int side = 0; side < split_count(game); side++) stage_branch(split_stage(game, side));
}

bool order_apply(app *game, const muster_command *command, muster_outcome *outcome) {
    const char *lack = split_has_peer(game) ? peer_lacks_for_command(command) : NULL;
    if (lack) {
        app_sound(game, CUE_REFUSAL);
        app_tell(game, NOTICE_ERROR, "%s. Turn the peer off first.", lack);
        return false;
    }
    order_take_over(game);
    problem error;
    muster_outcome unwanted = {0};
    if (!outcome) outcome = &unwanted;
    if (!session_apply(game->shown.play, command, outcome, &error)) {
        app_sound(game, CUE_REFUSAL);
        app_tell(game, NOTICE_ERROR, "Cannot %s: %s", muster_verb_name(command->verb), error.text);
        return false;
    }
    if (outcome->warning[0]) app_tell(game, NOTICE_WARNING, "%s", outcome->warning);
    order_log_refresh(&game->shown.past->orders, game->shown.play);
    split_mirror(game, command);
    level_note_command(game);
    return true;
}

bool order_needs_selection(app *game) {
    if (game->chosen.count == 0)
        app_tell(game, NOTICE_NEWS, "Select some units first: click one, or drag a box.");
    return game->chosen.count > 0;
}

void order_send(app *game, muster_command command, vec place, bool queue) {
    command.to = app_nearest_on_map(game, place);
    command.queue = queue && command.verb != MUSTER_DO_PATROL;
    muster_outcome outcome = {0};
    if (!order_apply(game, &command, &outcome)) return;
    order_story *story = order_log_find(&game->shown.past->orders, outcome.order);
    if (story) story->stance = command.stance;
    app_sound(game, outcome.out_of_reach ? CUE_REFUSAL : CUE_ORDER);
    if (!command.line_count || outcome.out_of_reach)
        ripples_add(&game->clicks, command.to, outcome.out_of_reach,
                    command.verb == MUSTER_DO_APPROACH ? COLOUR_APPROACH : COLOUR_GOOD);
    app_log(game, "%s %u to %.0f %.0f%s%s", muster_verb_name(command.verb), command.unit_count,
            (double)command.to.x, (double)command.to.y, command.queue ? ", queued" : "",
            outcome.out_of_reach ? ", out of reach" : "");
}

void order_send_selection(app *game, muster_command command, vec place, bool queue) {
    if (!order_needs_selection(game)) return;
    command.units = game->chosen.units;
    command.unit_count = game->chosen.count;
    command.match_speed = game->matches_speed && !verb_seeks_contact(command.verb);
    if (command.verb == MUSTER_DO_MOVE)
        command.route_limit = option_value(&game->options, OPTION_ROUTE_LIMIT);
    command.stance.companies =
        companies_in_use(game) && muster_world_mode(app_world(game)) == MUSTER_MODE_FORMATION &&
        command.stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED && !command.line_count &&
        command.range == 0 && command.within == 0 && !verb_seeks_contact(command.verb);
    order_send(game, command, place, queue);
    if (game->next_lesson <= LESSON_ORDER) game->next_lesson = LESSON_SWITCH_MODE;
}

void order_go_as(app *game, muster_verb verb, vec place, muster_stance stance, bool queue) {
    muster_command command = muster_command_default(verb);
    command.stance = stance;
    order_send_selection(game, command, place, queue);
}

void order_surround(app *game, vec place, muster_unit_id target, float range) {
    muster_unit_info unit;
    bool follows = muster_unit_read(app_world(game), target, &unit) == MUSTER_OK;
    muster_command command = muster_command_default(follows ? MUSTER_DO_FOLLOW : MUSTER_DO_MOVE);
    command.with = follows ? target : (muster_unit_id){0};
    command.range = range;
    command.stance.layout = layout_in_use(game);
    order_send_selection(game, command, follows ? unit.position : place, game->shift_is_down);
}

void order_line(app *game, const stroke *line) {
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.line = line->points;
    command.line_count = line->count;
    game->has_drawn_line = true;
    order_send_selection(game, command, line->points[line->count / 2], game->shift_is_down);
}

void order_go(app *game, muster_verb verb, vec place, bool queue) {
    order_go_as(game, verb, place, (muster_stance){.layout = layout_in_use(game)}, queue);
}

bool order_selection(app *game, muster_command command) {
    command.units = game->chosen.units;
    command.unit_count = game->chosen.count;
    if (!order_needs_selection(game) || !order_apply(game, &command, NULL)) return false;
    app_log(game, "%s %u", muster_verb_name(command.verb), command.unit_count);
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

bool order_set_mode(app *game, muster_mode mode) {
    muster_command command = mode_command(mode);
    return order_apply(game, &command, NULL);
}
