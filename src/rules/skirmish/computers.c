// Shows each computer player what its side knows, and passes on its orders.
#include "rules/skirmish/state.h"

typedef struct seat {
    skirmish *game;
    uint32_t side;
    seen_point points[SKIRMISH_MOST_POINTS];
    skirmish_view view;
} seat;

static muster_status give(void *context, const muster_command *command, muster_outcome *outcome,
                          muster_error *error) {
    const seat *player = context;
    const match_host *host = &player->game->base.host;
    muster_status status = orders_admit_side(player->game, player->side, command, error);
    if (status != MUSTER_OK) return status;
    if (command->verb == MUSTER_DO_HOST) return orders_obey(&player->game->base, command, error);
    // The world's own mode is the player's to change.
    muster_command order = *command;
    if (order.mode == MUSTER_MODE_DEFAULT) order.mode = MUSTER_MODE_ALLOCATION;
    muster_outcome unwanted;
    return host->apply(host->context, &order, outcome ? outcome : &unwanted, error);
}

static allegiance allegiance_of(uint32_t whose, uint32_t side) {
    if (whose == SKIRMISH_NOBODY) return ALLEGIANCE_NONE;
    return whose == side ? ALLEGIANCE_OWN : ALLEGIANCE_ENEMY;
}

static seen_point point_as_seen(const skirmish *game, uint32_t side, uint32_t index) {
    point_info point = skirmish_point(game, index);
    seen_point seen = {point.at, .owner = allegiance_of(point.owner, side)};
    seen.is_in_sight = point.present[side] > 0 || vision_sees(&game->sides[side].sight, point.at);
    if (!seen.is_in_sight) return seen;
    seen.is_contested = point.present[0] > 0 && point.present[1] > 0;
    seen.progress = point.progress;
    return seen;
}

static uint32_t list_in_sight(army *enemies, const vision *sight) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < enemies->count; i++) {
        const seen_unit *unit = &enemies->units[i];
        if (!vision_sees(sight, unit->at)) continue;
        enemies->in_sight[count++] = (seen_unit){unit->id,       unit->type,    unit->at,
                                                 unit->velocity, unit->heading, .health = unit->health};
    }
    return count;
}

static void take_view(seat *player) {
    skirmish *game = player->game;
    side_state *own = &game->sides[player->side], *enemy = &game->sides[other_side(player->side)];
    side_info us = skirmish_side(game, player->side);
    const skirmish_side_def *them = &game->def.sides[other_side(player->side)];
    for (uint32_t i = 0; i < game->def.point_count; i++)
        player->points[i] = point_as_seen(game, player->side, i);
    player->view = (skirmish_view){.tick = skirmish_tick(game),
                                   .team = us.team,
                                   .map_size = game->def.map_size,
                                   .start = us.start,
                                   .enemy_start = them->start,
                                   .rally = us.rally,
                                   .funds = us.funds,
                                   .income = us.income,
                                   .enemy_income = skirmish_side(game, other_side(player->side)).income,
                                   .room = us.room,
                                   .score = us.score,
                                   .enemy_score = points_score(game, other_side(player->side)),
                                   .winning_score = game->def.winning_score,
                                   .own = own->roll.units,
                                   .own_count = own->roll.count,
                                   .enemies = enemy->roll.in_sight,
                                   .enemy_count = list_in_sight(&enemy->roll, &own->sight),
                                   .points = player->points,
                                   .point_count = game->def.point_count,
                                   .offers = game->offers,
                                   .offer_count = game->def.recruit_count,
                                   .sight = &own->sight,
                                   .ground = game->base.host.world,
                                   .figures = game->base.host.fight};
}

muster_status computers_think(skirmish *game) {
    seat players[SKIRMISH_SIDES];
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        players[side] = (seat){.game = game, .side = side};
        if (game->def.sides[side].computer) take_view(&players[side]);
    }
    for (uint32_t place = 0; place < SKIRMISH_SIDES; place++) {
        uint32_t side = side_in_turn(skirmish_tick(game) / COMMANDER_THINK_TICKS, place);
        computer_player *mind = game->def.sides[side].computer;
        if (mind && mind->think(mind, &players[side].view, &(order_channel){give, &players[side]}) ==
                        MUSTER_ERROR_NO_MEMORY)
            return MUSTER_ERROR_NO_MEMORY;
    }
    return MUSTER_OK;
}
