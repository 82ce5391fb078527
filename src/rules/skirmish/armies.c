// Takes the roll of both sides' units, and has them look around.
#include "rules/base/plane.h"
#include "rules/skirmish/state.h"

#include <stdlib.h>

#define POINT_SIGHT 2.0F // in its radii
#define START_SIGHT 300.0F
#define GLIMPSE 40.0F // around an enemy that gives itself away

enum { GLIMPSE_TICKS = 2 * MUSTER_TICKS_PER_SECOND };

static bool grow(seen_unit **list, uint32_t capacity) {
    seen_unit *grown = realloc(*list, capacity * sizeof *grown);
    if (grown) *list = grown;
    return grown != NULL;
}

static bool reserve(skirmish *game, uint32_t count) {
    if (count <= game->capacity) return true;
    uint32_t capacity = 2 * count;
    muster_unit_id *ids = realloc(game->ids, capacity * sizeof *ids);
    if (!ids) return false;
    game->ids = ids;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        army *roll = &game->sides[side].roll;
        if (!grow(&roll->units, capacity) || !grow(&roll->in_sight, capacity)) return false;
    }
    game->capacity = capacity;
    return true;
}

void armies_free(skirmish *game) {
    free(game->ids);
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        free(game->sides[side].roll.units);
        free(game->sides[side].roll.in_sight);
    }
}

static uint32_t list_units(const skirmish *game, uint32_t side, muster_unit_id *ids, uint32_t capacity) {
    muster_filter own = {.teams = MUSTER_TEAMS_OWN, .team = game->def.sides[side].team};
    return muster_units_in_box(game->base.host.world, (muster_vec){0, 0}, game->def.map_size, &own, ids,
                               capacity);
}

uint32_t army_size(const skirmish *game, uint32_t side) {
    return list_units(game, side, NULL, 0);
}

bool armies_call_roll(skirmish *game) {
    const match_host *host = &game->base.host;
    if (!reserve(game, muster_unit_count(host->world) + 1)) return false;
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        army *roll = &game->sides[side].roll;
        roll->count = list_units(game, side, game->ids, game->capacity);
        for (uint32_t i = 0; i < roll->count; i++) {
            muster_unit_info unit = {0};
            fighter_info fighter = {0};
            (void)muster_unit_read(host->world, game->ids[i], &unit);
            (void)battle_unit_read(host->fight, game->ids[i], &fighter);
            roll->units[i] =
                (seen_unit){game->ids[i],   unit.type, unit.position, unit.velocity, unit.heading,
                            fighter.health, unit.tag,  unit.state,    fighter.task};
        }
    }
    return true;
}

uint32_t army_worth_in(const skirmish *game, uint32_t side, uint32_t offer) {
    const army *roll = &game->sides[side].roll;
    const recruit_def *recruit = &game->def.recruits[offer];
    uint32_t count = 0;
    for (uint32_t i = 0; i < roll->count; i++) count += roll->units[i].type.serial == recruit->type.serial;
    return count * recruit->cost;
}

bool type_is_airborne(const skirmish *game, muster_type_id type) {
    muster_type_def def;
    return muster_type_read(game->base.host.world, type, &def) == MUSTER_OK && def.layer != 0;
}

// One who stands close to the last of its type to look would add next to nothing.
static void look_from_units(skirmish *game, uint32_t side) {
    side_state *own = &game->sides[side];
    const float near = 1.5F * own->sight.grid.cell_size;
    const seen_unit *last = NULL;
    for (uint32_t i = 0; i < own->roll.count; i++) {
        const seen_unit *unit = &own->roll.units[i];
        if (last && last->type.serial == unit->type.serial && vec_distance(last->at, unit->at) < near)
            continue;
        last = unit;
        vision_add(&own->sight, type_is_airborne(game, unit->type) ? NULL : game->opaque, unit->at,
                   battle_type(game->base.host.fight, unit->type)->sight);
    }
}

// An enemy that strikes gives itself away, even from behind a wall.
static void glimpse_fighters(skirmish *game, uint32_t side) {
    vision *sight = &game->sides[side].sight;
    const army *enemies = &game->sides[other_side(side)].roll;
    for (uint32_t i = 0; i < enemies->count; i++) {
        const seen_unit *enemy = &enemies->units[i];
        fighter_info fighter;
        if (vision_bit(sight->latest, vision_cell_at(&sight->grid, enemy->at)) ||
            !battle_unit_read(game->base.host.fight, enemy->id, &fighter))
            continue;
        if (fighter.struck_tick > 0 && fighter.struck_tick + GLIMPSE_TICKS > skirmish_tick(game))
            vision_add(sight, NULL, enemy->at, GLIMPSE);
    }
}

void armies_look(skirmish *game) {
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        vision *sight = &game->sides[side].sight;
        vision_begin_look(sight);
        vision_add(sight, game->opaque, game->def.sides[side].start, START_SIGHT);
        for (uint32_t i = 0; i < game->def.point_count; i++) {
            const skirmish_point_def *point = &game->def.points[i];
            if (game->points[i].owner == side)
                vision_add(sight, game->opaque, point->at, POINT_SIGHT * point->radius);
        }
        look_from_units(game, side);
        glimpse_fighters(game, side);
        vision_end_look(sight);
    }
}
