// Rebuilds the selection's orders from the world and the order log, and gives them again.
#include "game/repeat.h"

#include "files/text/grow.h"
#include "game/contact.h"
#include "game/drill.h"
#include "game/level.h"
#include "game/orders.h"

#include <stdlib.h>

#define MOST_REPEATED_WAYPOINTS 256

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

static uint32_t list_followers(const app *game, follower *followers) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->chosen.count; i++) {
        muster_unit_id unit = game->chosen.units[i];
        muster_unit_info info;
        if (muster_unit_read(app_world(game), unit, &info) != MUSTER_OK || !info.order.serial) continue;
        muster_order_info order;
        if (muster_order_read(app_world(game), info.order, &order) == MUSTER_OK &&
            verb_seeks_contact(order.verb))
            continue; // it has no mode and no layout to change
        vec places[MOST_REPEATED_WAYPOINTS];
        uint32_t left = muster_inspect_waypoints(app_world(game), unit, places, MOST_REPEATED_WAYPOINTS);
        uint32_t hash = 0;
        for (uint32_t j = 0; j < left; j++)
            hash = (hash * 31 + (uint32_t)round_int(places[j].x)) * 65599 + (uint32_t)round_int(places[j].y);
        followers[count++] = (follower){(uint64_t)info.order.serial << 32 | hash, unit};
    }
    qsort(followers, count, sizeof *followers, by_party);
    return count;
}

// The facing outlives a change of mode or layout. The width was drawn for one layout, and goes with it.
static muster_stance stance_to_repeat(app *game, muster_order_id order, muster_layout_id shape) {
    const order_story *story = order_log_find(&game->shown.past->orders, order);
    muster_stance stance = story ? story->stance : (muster_stance){0};
    if (story && story->formation.layout.serial) stance.layout = story->formation.layout;
    if (story && story->formation.state == MUSTER_FORMATION_ARRIVED) {
        stance.has_facing = true;
        stance.facing = story->formation.heading;
    }
    if (shape.serial) stance.width = 0;
    if (shape.serial) stance.layout = shape;
    if (!stance.layout.serial) stance.layout = game->next_layout;
    stance.companies = game->keeps_companies && stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED;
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
static muster_order_info queued_order(const app *game, uint32_t *after, vec click) {
    for (uint32_t index = *after + 1; index < session_order_count(game->shown.play); index++) {
        muster_order_info order = session_order(game->shown.play, index);
        if (order.closed || vec_distance(order.to, click) > 0) continue;
        *after = index;
        return order;
    }
    return (muster_order_info){.verb = MUSTER_DO_MOVE, .to = click};
}

// Returns how many there are.
static uint32_t list_legs(app *game, muster_unit_id member, muster_order_id present, leg *legs) {
    uint32_t index = 0;
    if (!session_order_find(game->shown.play, present, &index)) return 0;
    vec clicks[MOST_REPEATED_WAYPOINTS];
    uint32_t count = muster_inspect_waypoints(app_world(game), member, clicks, MOST_REPEATED_WAYPOINTS);
    for (uint32_t i = 0; i < count; i++) {
        legs[i] = (leg){.order = i ? queued_order(game, &index, clicks[i])
                                   : session_order(game->shown.play, index)};
        if (legs[i].order.id.serial) legs[i].terms = session_order_terms(game->shown.play, index);
        vec line[MUSTER_MAX_LINE_POINTS];
        uint32_t points =
            muster_inspect_line(app_world(game), legs[i].order.id, line, MUSTER_MAX_LINE_POINTS);
        legs[i].line = points ? copy_array(line, points, sizeof *line) : NULL;
        app_check_memory(game, !points || legs[i].line);
        if (legs[i].line) legs[i].line_count = points;
    }
    return count;
}

// A ring, a line and an escort are no formations, so a layout takes their place.
static muster_command with_aim(muster_command command, const leg *step, bool takes_layout) {
    command.verb = takes_layout && step->order.verb == MUSTER_DO_FOLLOW ? MUSTER_DO_MOVE : step->order.verb;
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

static void repeat_leg(app *game, muster_command command, const leg *step, bool takes_layout, bool queue) {
    if (step->order.verb != MUSTER_DO_APPROACH) {
        order_send(game, with_aim(command, step, takes_layout), step->order.to, queue);
        return;
    }
    selection targets = {0};
    command = (muster_command){.units = command.units, .unit_count = command.unit_count};
    contact_aim_again(game, &step->terms, &command, &targets);
    order_send(game, command, step->order.to, queue);
    selection_free(&targets);
}

static void repeat_order(app *game, const muster_unit_id *units, uint32_t count, muster_layout_id shape) {
    muster_unit_info unit;
    if (muster_unit_read(app_world(game), units[0], &unit) != MUSTER_OK) return;
    muster_command command = muster_command_default(MUSTER_DO_LAYOUT);
    command.units = units;
    command.unit_count = count;
    command.stance = stance_to_repeat(game, unit.order, shape);
    muster_formation_info formation;
    if (shape.serial && formation_of(game, units[0], &formation)) {
        order_apply(game, &command, NULL);
        return;
    }
    command.match_speed = game->matches_speed;
    leg legs[MOST_REPEATED_WAYPOINTS];
    uint32_t leg_count = list_legs(game, units[0], unit.order, legs);
    for (uint32_t i = 0; i < leg_count; i++) {
        if (i == 0 || legs[0].order.verb != MUSTER_DO_PATROL)
            repeat_leg(game, command, &legs[i], shape.serial != 0, i > 0);
        command.stance.has_facing = false;
        free(legs[i].line);
    }
}

uint32_t order_repeat(app *game, muster_layout_id shape) {
    follower *followers = calloc((size_t)game->chosen.count + 1, sizeof *followers);
    muster_unit_id *units = calloc((size_t)game->chosen.count + 1, sizeof *units);
    uint32_t count = 0;
    if (followers && units) count = list_followers(game, followers);
    app_check_memory(game, followers && units);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && followers[end].party == followers[start].party; end++)
            units[end] = followers[end].unit;
        repeat_order(game, units + start, end - start, shape);
    }
    free(followers);
    free(units);
    return count;
}

void order_switch_mode(app *game, muster_mode mode) {
    if (!order_set_mode(game, mode)) return;
    app_log(game, "mode %s", muster_mode_name(mode));
    if (level_is_strict(game)) return; // a repeated order would count against the player
    if (order_repeat(game, (muster_layout_id){0}) > 0)
        game->next_lesson = LESSON_NONE;
    else
        app_tell(game, NOTICE_NEWS,
                 "New orders are in %s mode. Select units that have an order to repeat it.",
                 muster_mode_name(mode));
}

static bool selection_is_under_way(const app *game) {
    muster_unit_info unit;
    for (uint32_t i = 0; i < game->chosen.count; i++)
        if (muster_unit_read(app_world(game), game->chosen.units[i], &unit) == MUSTER_OK &&
            muster_state_is_active(unit.state))
            return true;
    return false;
}

void order_match_speed(app *game, bool matches) {
    game->matches_speed = matches;
    if (!level_is_strict(game) && selection_is_under_way(game) &&
        muster_world_mode(app_world(game)) != MUSTER_MODE_FORMATION)
        order_repeat(game, (muster_layout_id){0});
    app_tell(game, NOTICE_NEWS,
             matches ? "Orders keep to the pace of their slowest member."
                     : "Each unit goes at its own speed.");
}

void order_companies(app *game, bool keeps) {
    game->keeps_companies = keeps;
    muster_formation_info formation;
    if (!level_is_strict(game) && game->chosen.count > 0 &&
        formation_of(game, game->chosen.units[0], &formation))
        order_repeat(game, (muster_layout_id){0});
    app_log(game, "companies %s", keeps ? "on" : "off");
    app_tell(game, NOTICE_NEWS,
             keeps ? "In a formation, each group keeps a block of its own."
                   : "In a formation, the groups stand as one.");
}
