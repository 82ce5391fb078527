// Rebuilds the selection's orders from the world and the order log, and gives them again.
#include "game/session/repeat.h"

#include "files/text/grow.h"
#include "game/model/itinerary.h"
#include "game/session/armies.h"
#include "game/session/contact_orders.h"
#include "game/session/formation_orders.h"
#include "game/session/level.h"
#include "game/session/orders.h"
#include "game/session/split.h"

#include <stdlib.h>

// Units go again together if they share an order and have the same waypoints left.
typedef struct follower {
    uint64_t party;
    muster_unit_id unit;
} follower;

static int by_party(const void *a, const void *b) {
    const follower *first = a;
    const follower *second = b;
    if (first->party != second->party) return first->party < second->party ? -1 : 1;
    return first->unit.serial < second->unit.serial ? -1 : 1;
}

static uint32_t list_followers(const command_state *commander, follower *followers) {
    const session *play = runs_play(commander->runs);
    uint32_t count = 0;
    for (uint32_t i = 0; i < commander->chosen.count; i++) {
        muster_unit_id unit = commander->chosen.units[i];
        muster_order_id order = itinerary_order(play, unit);
        uint32_t index = 0;
        // An order that seeks contact has no mode and no layout to change.
        if (!session_order_find(play, order, &index) || verb_seeks_contact(session_order(play, index).verb))
            continue;
        itinerary left;
        itinerary_read(play, unit, &left);
        uint32_t hash = 0;
        for (const vec *place = left.places; place < left.places + left.count; place++)
            hash = (hash * 31 + (uint32_t)round_int(place->x)) * 65599 + (uint32_t)round_int(place->y);
        followers[count++] = (follower){(uint64_t)order.serial << 32 | hash, unit};
    }
    qsort(followers, count, sizeof *followers, by_party);
    return count;
}

// The facing outlives a change of mode or layout. The width was drawn for one layout, and goes with it.
static muster_stance stance_to_repeat(command_state *commander, muster_order_id order,
                                      muster_layout_id shape) {
    const order_story *story = order_log_find(&runs_chosen(commander->runs)->past->orders, order);
    muster_stance stance = story ? story->stance : (muster_stance){0};
    if (story && story->formation.layout.serial) stance.layout = story->formation.layout;
    if (story && story->formation.state == MUSTER_FORMATION_ARRIVED) {
        stance.has_facing = true;
        stance.facing = story->formation.heading;
    }
    if (shape.serial) stance.width = 0;
    if (shape.serial) stance.layout = shape;
    if (!stance.layout.serial) stance.layout = commander->next_layout;
    stance.companies = commander->keeps_companies && stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED;
    return stance;
}

// One order of a unit's chain, kept while the world drops it.
typedef struct leg {
    muster_order_info order;
    order_terms terms;
    vec *line;
    uint32_t line_count;
} leg;

// The world names a unit's queued orders only by their clicks. One that is not found counts as a plain move.
static muster_order_info queued_order(const command_state *commander, uint32_t *after, vec click) {
    for (uint32_t index = *after + 1; index < session_order_count(runs_play(commander->runs)); index++) {
        muster_order_info order = session_order(runs_play(commander->runs), index);
        if (order.closed || vec_distance(order.to, click) > 0) continue;
        *after = index;
        return order;
    }
    return (muster_order_info){.verb = MUSTER_DO_MOVE, .to = click};
}

// Returns how many there are.
static uint32_t list_legs(command_state *commander, muster_unit_id member, muster_order_id present,
                          leg *legs) {
    uint32_t index = 0;
    if (!session_order_find(runs_play(commander->runs), present, &index)) return 0;
    itinerary left;
    itinerary_read(runs_play(commander->runs), member, &left);
    for (uint32_t i = 0; i < left.count; i++) {
        bool is_known = i == 0 || session_order_find(runs_play(commander->runs), left.orders[i], &index);
        legs[i] = (leg){.order = !is_known ? queued_order(commander, &index, left.places[i])
                                           : session_order(runs_play(commander->runs), index)};
        if (legs[i].order.id.serial) legs[i].terms = session_order_terms(runs_play(commander->runs), index);
        vec line[MUSTER_MAX_LINE_POINTS];
        muster_order_id carrier =
            battle_world_order(session_battle(runs_play(commander->runs)), legs[i].order.id);
        uint32_t points =
            muster_inspect_line(runs_world(commander->runs), carrier, line, MUSTER_MAX_LINE_POINTS);
        legs[i].line = points ? copy_array(line, points, sizeof *line) : NULL;
        feedback_check_memory(commander->feedback, !points || legs[i].line);
        if (legs[i].line) legs[i].line_count = points;
    }
    return left.count;
}

// A ring, a line and an escort are no formations, so a layout takes their place.
static muster_command with_aim(muster_command command, const leg *step, bool takes_layout) {
    command.verb = takes_layout && step->order.verb == MUSTER_DO_FOLLOW ? MUSTER_DO_MOVE : step->order.verb;
    command.purpose = step->terms.purpose;
    command.route_limit = step->terms.route_limit;
    if (takes_layout) return command;
    command.within = step->terms.within;
    command.then = step->terms.then;
    command.range = step->order.range;
    command.with = step->order.target;
    command.line = step->line;
    command.line_count = step->line_count;
    return command;
}

static void repeat_leg(command_state *commander, muster_command command, const leg *step, bool takes_layout,
                       bool queue) {
    if (step->order.verb != MUSTER_DO_APPROACH) {
        order_send(commander, with_aim(command, step, takes_layout), step->order.to, queue);
        return;
    }
    selection targets = {0};
    command = (muster_command){.units = command.units, .unit_count = command.unit_count};
    contact_aim_again(commander, &step->terms, &command, &targets);
    order_send(commander, command, step->order.to, queue);
    selection_free(&targets);
}

static void repeat_order(command_state *commander, const muster_unit_id *units, uint32_t count,
                         muster_layout_id shape) {
    muster_order_id present = itinerary_order(runs_play(commander->runs), units[0]);
    muster_command command = muster_command_default(MUSTER_DO_LAYOUT);
    command.units = units;
    command.unit_count = count;
    command.stance = stance_to_repeat(commander, present, shape);
    muster_formation_info formation;
    if (shape.serial && formation_of(commander->runs, units[0], &formation)) {
        runs_apply(commander->runs, &command, NULL);
        return;
    }
    command.match_speed = commander->matches_speed;
    leg legs[ITINERARY_MOST_STOPS];
    uint32_t leg_count = list_legs(commander, units[0], present, legs);
    for (uint32_t i = 0; i < leg_count; i++) {
        if (i == 0 || legs[0].order.verb != MUSTER_DO_PATROL)
            repeat_leg(commander, command, &legs[i], shape.serial != 0, i > 0);
        command.stance.has_facing = false;
        free(legs[i].line);
    }
}

uint32_t order_repeat(command_state *commander, muster_layout_id shape) {
    if (selection_is_foreign(commander)) return 0;
    follower *followers = calloc((size_t)commander->chosen.count + 1, sizeof *followers);
    muster_unit_id *units = calloc((size_t)commander->chosen.count + 1, sizeof *units);
    uint32_t count = 0;
    if (followers && units) count = list_followers(commander, followers);
    feedback_check_memory(commander->feedback, followers && units);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && followers[end].party == followers[start].party; end++)
            units[end] = followers[end].unit;
        repeat_order(commander, units + start, end - start, shape);
    }
    free(followers);
    free(units);
    return count;
}

void order_switch_mode(command_state *commander, muster_mode mode) {
    if (armies_are_being_painted(commander->runs)) {
        armies_set_mode(commander->runs, mode);
        return;
    }
    bool had_future = stage_has_future(runs_shown(commander->runs));
    if (!runs_set_mode(commander->runs, mode)) return;
    feedback_log(commander->feedback, "mode %s", muster_mode_name(mode));
    // A repeated order would drop the orders to come, or spoil the other side's run.
    if (had_future || split_is_comparing(commander->runs)) {
        feedback_offer(commander->feedback, (action_request){ACTION_REPEAT, 1}, "Play from the start",
                       "Orders from here on are in %s mode.", muster_mode_name(mode));
        return;
    }
    if (level_is_strict(commander->runs)) return; // a repeated order would count against the player
    if (order_repeat(commander, (muster_layout_id){0}) > 0)
        feedback_post(commander->feedback, NEWS_TRIED_ANOTHER_MODE);
    else
        feedback_tell(commander->feedback, NOTICE_NEWS,
                      "New orders are in %s mode. Select units that have an order to repeat it.",
                      muster_mode_name(mode));
}

static bool selection_is_under_way(const command_state *commander) {
    muster_unit_info unit;
    for (uint32_t i = 0; i < commander->chosen.count; i++)
        if (muster_unit_read(runs_world(commander->runs), commander->chosen.units[i], &unit) == MUSTER_OK &&
            muster_state_is_active(unit.state))
            return true;
    return false;
}

void order_match_speed(command_state *commander, bool matches) {
    commander->matches_speed = matches;
    if (!level_is_strict(commander->runs) && selection_is_under_way(commander) &&
        muster_world_mode(runs_world(commander->runs)) != MUSTER_MODE_FORMATION)
        order_repeat(commander, (muster_layout_id){0});
    feedback_tell(commander->feedback, NOTICE_NEWS,
                  matches ? "Orders keep to the pace of their slowest member."
                          : "Each unit goes at its own speed.");
}

void order_companies(command_state *commander, bool keeps) {
    commander->keeps_companies = keeps;
    muster_formation_info formation;
    if (!level_is_strict(commander->runs) && commander->chosen.count > 0 &&
        formation_of(commander->runs, commander->chosen.units[0], &formation))
        order_repeat(commander, (muster_layout_id){0});
    feedback_log(commander->feedback, "companies %s", keeps ? "on" : "off");
    feedback_tell(commander->feedback, NOTICE_NEWS,
                  keeps ? "In a formation, each group keeps a block of its own."
                        : "In a formation, the groups stand as one.");
}
