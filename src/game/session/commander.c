// Selecting, control groups, and which of the commander's actions does what.
#include "game/session/commander.h"

#include "game/model/itinerary.h"
#include "game/session/allegiance.h"
#include "game/session/armies.h"
#include "game/session/contact_orders.h"
#include "game/session/formation_orders.h"
#include "game/session/level.h"
#include "game/session/orders.h"
#include "game/session/repeat.h"
#include "play/skirmish_setup.h"

#define DOUBLE_PRESS_SECONDS 0.5F

void commander_init(command_state *commander, run_state *runs, feedback_state *feedback,
                    const input_state *input) {
    *commander = (command_state){runs, feedback, input, .last_group = -1, .options = options_at_start()};
}

void commander_free(command_state *commander) {
    selection_free(&commander->chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_free(&commander->groups[i]);
}

static void fit_to_new_run(command_state *commander, selection *set, bool is_another_scenario) {
    if (is_another_scenario)
        selection_clear(set);
    else
        selection_prune(set, runs_world(commander->runs));
}

void commander_hear(command_state *commander, unsigned items) {
    if (items & NEWS_OPENED) commander->next_layout = (muster_layout_id){0};
    if (!(items & NEWS_STARTED)) return;
    fit_to_new_run(commander, &commander->chosen, items & NEWS_OPENED);
    for (int i = 0; i < CONTROL_GROUPS; i++)
        fit_to_new_run(commander, &commander->groups[i], items & NEWS_OPENED);
}

void commander_update(command_state *commander, float seconds) {
    // A rewind may bring the fog back over an enemy that was selected after the end.
    if (session_fog(runs_play(commander->runs)) && selection_is_foreign(commander))
        selection_clear(&commander->chosen);
    commander->since_group_recall += seconds;
    if (commander->runs->seek.is_on) return;
    selection_prune(&commander->chosen, runs_world(commander->runs));
    int team = commanded_team(runs_play(commander->runs));
    if (team != commander->team && team != EVERY_TEAM)
        feedback_check_memory(commander->feedback, commander_keep_own(commander, &commander->chosen));
    commander->team = team;
}

bool selection_is_foreign(const command_state *commander) {
    const session *play = runs_play(commander->runs);
    return commander->chosen.count > 0 && commanded_team(play) != EVERY_TEAM &&
           muster_unit_exists(session_world(play), commander->chosen.units[0]) &&
           !takes_orders(play, commander->chosen.units[0]);
}

bool commander_keep_own(const command_state *commander, selection *set) {
    selection own = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        if (!takes_orders(runs_play(commander->runs), set->units[i]) || selection_add(&own, set->units[i]))
            continue;
        selection_free(&own);
        return false;
    }
    selection_free(set);
    *set = own;
    return true;
}

// The others can be inspected, but only by themselves, and not under a fog of war.
static void keep_own_units(command_state *commander) {
    for (uint32_t i = 0; i < commander->chosen.count; i++) {
        muster_unit_id unit = commander->chosen.units[i];
        const session *play = runs_play(commander->runs);
        if (!takes_orders(play, unit) && !session_keeps_secret(play, unit)) continue;
        feedback_check_memory(commander->feedback, commander_keep_own(commander, &commander->chosen));
        return;
    }
}

void selection_changed(command_state *commander) {
    keep_own_units(commander);
    commander->last_group = -1;
    if (commander->chosen.count > 0) feedback_sound(commander->feedback, CUE_SELECT);
    feedback_post(commander->feedback, NEWS_SELECTED);
    feedback_log(commander->feedback, "selected %u", commander->chosen.count);
}

static void select_all(command_state *commander) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(commander->runs));
    box map = box_between((vec){0, 0}, commander->runs->plan->map.size);
    feedback_check_memory(commander->feedback, selection_add_area(&commander->chosen, &bodies, map, NULL));
    const session *play = runs_play(commander->runs);
    if (commanded_team(play) != EVERY_TEAM)
        feedback_check_memory(commander->feedback, commander_keep_own(commander, &commander->chosen));
    if (session_is_in_opening(play)) {
        muster_filter own = {MUSTER_TEAMS_OWN, .team = sandbox_commanded(session_match(play))};
        muster_unit_id like = muster_nearest_unit(session_world(play), (vec){0, 0}, INFINITY, &own);
        feedback_check_memory(commander->feedback,
                              selection_keep_one_team(&commander->chosen, &bodies, like));
    }
    selection_changed(commander);
}

static void select_order(command_state *commander, int serial) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(commander->runs));
    selection_clear(&commander->chosen);
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (itinerary_order(runs_play(commander->runs), bodies.id[row]).serial == (uint32_t)serial &&
            !feedback_check_memory(commander->feedback, selection_add(&commander->chosen, bodies.id[row])))
            break;
    }
    selection_changed(commander);
}

// Keeps the units of one type, or with Shift all the others.
static void narrow_to_type(command_state *commander, int serial) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(commander->runs));
    selection kept = {0};
    bool has_memory = true;
    for (uint32_t row = 0; row < bodies.count && has_memory; row++)
        if (bodies.id[row].serial && selection_has(&commander->chosen, bodies.id[row]) &&
            (bodies.type[row].serial == (uint32_t)serial) != commander->input->shift_is_down)
            has_memory = selection_add(&kept, bodies.id[row]);
    if (!feedback_check_memory(commander->feedback, has_memory)) {
        selection_free(&kept);
        return;
    }
    selection_free(&commander->chosen);
    commander->chosen = kept;
    selection_changed(commander);
}

static void set_group(command_state *commander, int digit) {
    selection_clear(&commander->groups[digit]);
    if (!feedback_check_memory(commander->feedback,
                               selection_add_all(&commander->groups[digit], &commander->chosen)))
        return;
    feedback_tell(commander->feedback, NOTICE_NEWS, "Control group %d has %s unit%s.", digit,
                  phrase_count(commander->chosen.count).text, commander->chosen.count == 1 ? "" : "s");
}

static void recall_group(command_state *commander, int digit) {
    const selection *group = &commander->groups[digit];
    if (selection_living(group, runs_world(commander->runs)) == 0) {
        feedback_tell(
            commander->feedback, NOTICE_NEWS, "Control group %d is empty. %s puts the selection in it.",
            digit, keymap_key_for(&commander->input->keys, (action_request){ACTION_SET_GROUP, digit}).text);
        return;
    }
    if (commander->last_group == digit && commander->since_group_recall < DOUBLE_PRESS_SECONDS)
        feedback_post(commander->feedback, NEWS_RECALLED_TWICE);
    if (!commander->input->shift_is_down) selection_clear(&commander->chosen);
    feedback_check_memory(commander->feedback, selection_add_all(&commander->chosen, group));
    selection_prune(&commander->chosen, runs_world(commander->runs));
    selection_changed(commander);
    commander->last_group = digit;
    commander->since_group_recall = 0;
}

// The one after `present` in a ring of 1 to `last`, or with Shift the one before.
static int next_in_ring(const command_state *commander, int present, int last) {
    return (present - 1 + (commander->input->shift_is_down ? last - 1 : 1)) % last + 1;
}

static void next_mode(command_state *commander) {
    muster_mode present = muster_world_mode(runs_world(commander->runs));
    order_switch_mode(commander,
                      level_next_mode(runs_play(commander->runs), present, commander->input->shift_is_down));
}

static void next_layout(command_state *commander) {
    int serial = next_in_ring(commander, (int)layout_in_use(commander).serial,
                              (int)session_layout_count(runs_play(commander->runs)));
    order_layout(commander, (muster_layout_id){(uint32_t)serial});
}

bool commander_act(command_state *commander, action_request request) {
    int argument = request.argument;
    switch (request.action) {
    case ACTION_SELECT_ALL: select_all(commander); break;
    case ACTION_SELECT_ORDER: select_order(commander, argument); break;
    case ACTION_SELECT_TYPE: narrow_to_type(commander, argument); break;
    case ACTION_SET_GROUP: set_group(commander, argument); break;
    case ACTION_RECALL_GROUP: recall_group(commander, argument); break;
    case ACTION_STOP: order_selection(commander, muster_command_default(MUSTER_DO_STOP)); break;
    case ACTION_HOLD: order_selection(commander, muster_command_default(MUSTER_DO_HOLD)); break;
    case ACTION_FREEZE: order_freeze(commander); break;
    case ACTION_REMOVE: order_remove(commander); break;
    case ACTION_OPTION: option_choose(commander, argument); break;
    case ACTION_MATCH_SPEED: order_match_speed(commander, !commander->matches_speed); break;
    case ACTION_COMPANIES: order_companies(commander, !companies_in_use(commander)); break;
    case ACTION_NEXT_MODE: next_mode(commander); break;
    case ACTION_SET_MODE: order_switch_mode(commander, (muster_mode)argument); break;
    case ACTION_NEXT_LAYOUT: next_layout(commander); break;
    case ACTION_SET_LAYOUT: order_layout(commander, (muster_layout_id){(uint32_t)argument}); break;
    default: return false;
    }
    return true;
}
