// The walk over a battle's state. Whatever is loaded is checked, so that no file can make a step go astray.
#include "rules/combat/duties.h"
#include "rules/combat/fighters.h"

#include <string.h>

enum { MOST_ITEMS = 1 << 24, MOST_SERIAL = 1 << 28 };

// For an enum, whose size is the compiler's choice.
#define ARCHIVE_CHOICE(walk, field, count)                                                                   \
    do {                                                                                                     \
        uint32_t word = (field);                                                                             \
        archive_count(walk, &word, (count)-1);                                                               \
        (field) = word;                                                                                      \
    } while (0)

// A list grows as its items come, so that a false count costs no memory.
#define ARCHIVE_LIST(fight, walk, list, most, archive_item)                                                  \
    do {                                                                                                     \
        uint32_t total = (list)->count;                                                                      \
        archive_count(walk, &total, most);                                                                   \
        for (uint32_t i = 0; i < total && !(walk)->has_failed; i++) {                                        \
            if ((walk)->is_loading) {                                                                        \
                (walk)->has_failed = !list_reserve(list, i + 1);                                             \
                if ((walk)->has_failed) break;                                                               \
                memset(&(list)->at[(list)->count++], 0, sizeof *(list)->at);                                 \
            }                                                                                                \
            archive_item(fight, walk, &(list)->at[i]);                                                       \
        }                                                                                                    \
    } while (0)

#define ARCHIVE_ALL(walk, type, archive_one, ...)                                                            \
    do {                                                                                                     \
        type *const fields[] = {__VA_ARGS__, NULL};                                                          \
        for (size_t field = 0; fields[field]; field++) archive_one(walk, fields[field]);                     \
    } while (0)

#define ARCHIVE_NUMBERS(walk, ...) ARCHIVE_ALL(walk, uint32_t, archive_number, __VA_ARGS__)
#define ARCHIVE_FLOATS(walk, ...) ARCHIVE_ALL(walk, float, archive_float, __VA_ARGS__)
#define ARCHIVE_POINTS(walk, ...) ARCHIVE_ALL(walk, muster_vec, archive_point, __VA_ARGS__)
#define ARCHIVE_SWITCHES(walk, ...) ARCHIVE_ALL(walk, bool, archive_switch, __VA_ARGS__)

static void archive_number(archive *walk, uint32_t *value) {
    archive_words(walk, value, 1);
}

static void require(archive *walk, bool holds) {
    walk->has_failed |= walk->is_loading && !holds;
}

static void archive_name(battle *fight, archive *walk, uint32_t *name) {
    (void)fight;
    archive_number(walk, name);
}

static void archive_line_point(battle *fight, archive *walk, muster_vec *point) {
    (void)fight;
    archive_point(walk, point);
}

static void archive_type(battle *fight, archive *walk, fighter_type *type) {
    combat_def *def = &type->def;
    weapon_def *weapon = &def->weapon;
    ARCHIVE_FLOATS(walk, &def->health, &def->armour, &def->shield, &def->sight, &weapon->reach,
                   &weapon->least_reach, &weapon->damage, &weapon->cooldown, &weapon->missile_speed,
                   &weapon->splash, &weapon->charge, &weapon->brace, &weapon->flank);
    archive_number(walk, &weapon->layers);
    ARCHIVE_LIST(fight, walk, &type->over, MOST_ITEMS, archive_name);
    if (!walk->is_loading) return;
    weapon->over = type->over.at;
    weapon->over_count = type->over.count;
    require(walk,
            !battle_fault_of(def) && fighters_learn_type(fight, (muster_type_id){fight->types.count - 1}));
}

static void archive_terms(archive *walk, muster_command *terms) {
    muster_stance *stance = &terms->stance;
    ARCHIVE_CHOICE(walk, terms->verb, MUSTER_VERB_COUNT);
    ARCHIVE_CHOICE(walk, terms->mode, MUSTER_MODE_COUNT);
    ARCHIVE_CHOICE(walk, terms->target, MUSTER_TARGET_COUNT);
    ARCHIVE_CHOICE(walk, terms->then, MUSTER_THEN_COUNT);
    ARCHIVE_NUMBERS(walk, &terms->purpose, &terms->team, &terms->wall.serial, &terms->with.serial,
                    &stance->layout.serial, &stance->companies);
    ARCHIVE_FLOATS(walk, &terms->to.x, &terms->to.y, &terms->reach, &terms->seconds, &terms->range,
                   &terms->within, &terms->route_limit, &stance->facing, &stance->spacing, &stance->width);
    ARCHIVE_SWITCHES(walk, &terms->match_speed, &stance->has_facing);
    require(walk, duties_are_made_by(terms->verb));
}

static void archive_duty(battle *fight, archive *walk, duty *order) {
    ranks *ranked = &order->ranks;
    ARCHIVE_NUMBERS(walk, &order->serial, &order->carrier, &order->members, &order->arrivals,
                    &order->cancellations, &ranked->phase_tick, &ranked->seen_tick, &ranked->busy_tick,
                    &ranked->shy_until);
    archive_terms(walk, &order->terms);
    ARCHIVE_LIST(fight, walk, &order->names,
                 order->terms.verb == MUSTER_DO_SHUTTLE ? MUSTER_MAX_STOPS : MOST_ITEMS, archive_name);
    ARCHIVE_LIST(fight, walk, &order->line, MUSTER_MAX_LINE_POINTS, archive_line_point);
    ARCHIVE_POINTS(walk, &order->origin, &ranked->aim);
    ARCHIVE_SWITCHES(walk, &order->is_formed, &order->is_taken_over, &order->is_closed,
                     &order->has_lost_target, &ranked->is_balked);
    ARCHIVE_CHOICE(walk, ranked->phase, RANKS_PHASE_COUNT);
    ARCHIVE_FLOATS(walk, &ranked->gap, &ranked->slack, &ranked->facing);
    require(walk, order == fight->duties.at || order[-1].serial < order->serial);
}

static void archive_leg(archive *walk, leg *part) {
    ARCHIVE_NUMBERS(walk, &part->duty, &part->carrier);
    ARCHIVE_CHOICE(walk, part->state, LEG_STATE_COUNT);
}

static void archive_legs(battle *fight, archive *walk, fighter *unit) {
    uint32_t count = 0;
    for (const leg *next = leg_at(fight, unit->first_leg); next; next = leg_at(fight, next->next)) count++;
    archive_count(walk, &count, fight->duties.count);
    for (leg *next = leg_at(fight, unit->first_leg); next; next = leg_at(fight, next->next))
        archive_leg(walk, next);
    for (uint32_t i = 0; walk->is_loading && i < count && !walk->has_failed; i++) {
        leg loaded = {0};
        archive_leg(walk, &loaded);
        duty *order = duty_find(fight, loaded.duty);
        leg *added = order && !order->is_closed ? duties_append(fight, unit, order, loaded.carrier) : NULL;
        require(walk, added != NULL);
        if (added) added->state = loaded.state;
    }
}

static void archive_fighter(archive *walk, fighter *unit) {
    archive_count(walk, &unit->id.serial, MOST_SERIAL);
    ARCHIVE_NUMBERS(walk, &unit->type, &unit->team, &unit->tag, &unit->enemy.serial, &unit->ready_tick,
                    &unit->errand_key, &unit->seen_tick, &unit->shy_until, &unit->presses_until,
                    &unit->charges_until, &unit->struck_tick, &unit->hurt_tick, &unit->hurt_bonuses,
                    &unit->struck_bonuses);
    ARCHIVE_POINTS(walk, &unit->at, &unit->post, &unit->front, &unit->struck_at);
    ARCHIVE_FLOATS(walk, &unit->health, &unit->post_heading, &unit->run);
    ARCHIVE_SWITCHES(walk, &unit->looks_now, &unit->is_holding, &unit->awaits_order, &unit->has_slot);
    ARCHIVE_CHOICE(walk, unit->errand, ERRAND_COUNT);
    ARCHIVE_CHOICE(walk, unit->task, TASK_COUNT);
}

static bool fits_world(const battle *fight, const fighter *unit) {
    muster_unit_info body;
    return muster_unit_read(fight->world, unit->id, &body) == MUSTER_OK && !fighter_of(fight, unit->id) &&
           body.type.serial == unit->type && body.team == unit->team && unit->type < fight->types.count &&
           unit->health >= 0 && unit->health <= type_of(fight, unit)->def.health;
}

static void archive_fighters(battle *fight, archive *walk) {
    uint32_t count = fight->fighters.count;
    archive_count(walk, &count, MUSTER_MAX_UNITS);
    for (uint32_t row = 0; row < count && !walk->has_failed; row++) {
        fighter loaded = {0}, *unit = walk->is_loading ? &loaded : &fight->fighters.at[row];
        archive_fighter(walk, unit);
        if (walk->is_loading)
            unit = !walk->has_failed && fits_world(fight, &loaded) ? fighters_add(fight, &loaded) : NULL;
        require(walk, unit != NULL);
        if (unit) archive_legs(fight, walk, unit);
    }
}

static void archive_losses(battle *fight, archive *walk) {
    uint32_t count = fight->teams.count;
    archive_count(walk, &count, MUSTER_MAX_TEAM + 1);
    for (uint32_t i = 0; i < count && !walk->has_failed; i++) {
        uint32_t team = walk->is_loading ? 0 : fight->teams.at[i].team;
        archive_count(walk, &team, MUSTER_MAX_TEAM);
        team_tally *tally = fighters_tally(fight, team);
        require(walk, tally != NULL);
        if (tally) archive_number(walk, &tally->lost);
    }
}

static void archive_missile(battle *fight, archive *walk, missile *shot) {
    ARCHIVE_POINTS(walk, &shot->from, &shot->to);
    ARCHIVE_NUMBERS(walk, &shot->launch_tick, &shot->landing_tick, &shot->type.serial, &shot->team,
                    &shot->target.serial);
    require(walk, shot->type.serial < fight->types.count);
}

static void archive_fallen(battle *fight, archive *walk, fallen_unit *dead) {
    ARCHIVE_NUMBERS(walk, &dead->unit.serial, &dead->type.serial, &dead->team, &dead->tag, &dead->tick);
    archive_point(walk, &dead->at);
    require(walk, dead->type.serial < fight->types.count);
}

static void archive_ending(battle *fight, archive *walk, muster_event *event) {
    (void)fight;
    event->kind = MUSTER_EVENT_JOURNEY_ENDED;
    ARCHIVE_NUMBERS(walk, &event->unit.serial, &event->order.serial);
    ARCHIVE_CHOICE(walk, event->ending, MUSTER_ENDING_COUNT);
    ARCHIVE_CHOICE(walk, event->failure, MUSTER_FAILURE_COUNT);
}

void battle_archive(battle *fight, archive *walk) {
    if (walk->is_loading) battle_empty(fight);
    archive_switch(walk, &fight->is_armed);
    ARCHIVE_NUMBERS(walk, &fight->now, &fight->first_order, &fight->blow_tick, &fight->resume_tick);
    ARCHIVE_LIST(fight, walk, &fight->types, MOST_ITEMS, archive_type);
    ARCHIVE_LIST(fight, walk, &fight->duties, MOST_ITEMS, archive_duty);
    archive_losses(fight, walk);
    archive_fighters(fight, walk);
    ARCHIVE_LIST(fight, walk, &fight->missiles, MOST_ITEMS, archive_missile);
    ARCHIVE_LIST(fight, walk, &fight->impacts, MOST_ITEMS, archive_missile);
    ARCHIVE_LIST(fight, walk, &fight->fallen, MOST_ITEMS, archive_fallen);
    archive_count(walk, &fight->deaths, fight->fallen.count);
    ARCHIVE_LIST(fight, walk, &fight->endings, MOST_ITEMS, archive_ending);
    if (walk->is_loading && walk->has_failed) battle_empty(fight);
}
