// Turns what the player asks for into the library's commands.
#include "game/session/orders.h"

#include "game/session/allegiance.h"
#include "game/session/formation_orders.h"
#include "game/view/order_words.h"

bool order_needs_selection(const command_state *commander) {
    if (commander->chosen.count == 0)
        feedback_tell(commander->feedback, NOTICE_NEWS, "Select some units first: click one, or drag a box.");
    return commander->chosen.count > 0;
}

bool order_needs_own_units(const command_state *commander) {
    if (!order_needs_selection(commander)) return false;
    if (!selection_is_foreign(commander)) return true;
    feedback_sound(commander->feedback, CUE_REFUSAL);
    feedback_tell(commander->feedback, NOTICE_NEWS,
                  commanded_team(runs_play(commander->runs)) == NO_TEAM
                      ? "You are only watching. Take command of a side to give orders."
                      : "These are not yours to command. Select some of your own.");
    return false;
}

static colour ripple_colour(const muster_command *command) {
    if (command->purpose == PURPOSE_ATTACK) return COLOUR_ATTACK;
    return command->verb == MUSTER_DO_APPROACH ? COLOUR_APPROACH : COLOUR_GOOD;
}

void order_send(command_state *commander, muster_command command, vec place, bool queue) {
    command.to = runs_nearest_on_map(commander->runs, place);
    command.queue = queue && command.verb != MUSTER_DO_PATROL;
    muster_outcome outcome = {0};
    if (!runs_apply(commander->runs, &command, &outcome)) return;
    order_story *story = order_log_find(&runs_chosen(commander->runs)->past->orders, outcome.order);
    if (story) story->stance = command.stance;
    feedback_sound(commander->feedback, outcome.out_of_reach ? CUE_REFUSAL : CUE_ORDER);
    if (!command.line_count || outcome.out_of_reach)
        ripples_add(&commander->feedback->clicks, command.to, outcome.out_of_reach, ripple_colour(&command));
    feedback_log(commander->feedback, "%s %u to %.0f %.0f%s%s",
                 order_verb_word(command.verb, command.purpose), command.unit_count, (double)command.to.x,
                 (double)command.to.y, command.queue ? ", queued" : "",
                 outcome.out_of_reach ? ", out of reach" : "");
}

void order_send_selection(command_state *commander, muster_command command, vec place, bool queue) {
    if (!order_needs_own_units(commander)) return;
    command.units = commander->chosen.units;
    command.unit_count = commander->chosen.count;
    command.match_speed = commander->matches_speed && !verb_seeks_contact(command.verb);
    if (command.verb == MUSTER_DO_MOVE)
        command.route_limit = option_value(&commander->options, OPTION_ROUTE_LIMIT);
    command.stance.companies = companies_in_use(commander) &&
                               muster_world_mode(runs_world(commander->runs)) == MUSTER_MODE_FORMATION &&
                               command.stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED &&
                               !command.line_count && command.range == 0 && command.within == 0 &&
                               !verb_seeks_contact(command.verb);
    order_send(commander, command, place, queue);
    feedback_post(commander->feedback, NEWS_ORDERED);
}

void order_surround(command_state *commander, vec place, muster_unit_id target, float range) {
    muster_unit_info unit;
    bool follows = muster_unit_read(runs_world(commander->runs), target, &unit) == MUSTER_OK;
    muster_command command = muster_command_default(follows ? MUSTER_DO_FOLLOW : MUSTER_DO_MOVE);
    command.with = follows ? target : (muster_unit_id){0};
    command.range = range;
    command.stance.layout = layout_in_use(commander);
    order_send_selection(commander, command, follows ? unit.position : place,
                         commander->input->shift_is_down);
}

void order_line(command_state *commander, const stroke *line, command_purpose purpose) {
    muster_command command = muster_command_default(MUSTER_DO_MOVE);
    command.purpose = purpose;
    command.line = line->points;
    command.line_count = line->count;
    feedback_post(commander->feedback, NEWS_DREW_LINE);
    order_send_selection(commander, command, line->points[line->count / 2], commander->input->shift_is_down);
}

void order_go(command_state *commander, muster_verb verb, vec place, bool queue) {
    muster_command command = muster_command_default(verb);
    command.stance.layout = layout_in_use(commander);
    order_send_selection(commander, command, place, queue);
}

bool order_selection(command_state *commander, muster_command command) {
    command.units = commander->chosen.units;
    command.unit_count = commander->chosen.count;
    if (!order_needs_own_units(commander) || !runs_apply(commander->runs, &command, NULL)) return false;
    feedback_log(commander->feedback, "%s %u", muster_verb_name(command.verb), command.unit_count);
    return true;
}
