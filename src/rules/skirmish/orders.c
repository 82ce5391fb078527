// What a side may order, and the commands that are the skirmish's own.
#include "rules/skirmish/state.h"

#include <math.h>

// A stale id is left for the world to refuse.
static bool is_foreign(const skirmish *game, uint32_t side, muster_unit_id id, muster_unit_info *unit) {
    return muster_unit_read(game->base.host.world, id, unit) == MUSTER_OK &&
           unit->team != game->def.sides[side].team;
}

static muster_status admit_targets(const skirmish *game, uint32_t side, const muster_command *command,
                                   muster_error *error) {
    if (command->target == MUSTER_TARGET_TEAM && command->team != game->def.sides[side].team)
        return match_refuse(error, "only enemies in sight can be targets, and not a whole team");
    muster_unit_info unit;
    for (uint32_t i = 0;
         command->target == MUSTER_TARGET_UNITS && command->targets && i < command->target_count; i++)
        if (is_foreign(game, side, command->targets[i], &unit) &&
            !vision_sees(&game->sides[side].sight, unit.position))
            return match_refuse(error, "that enemy is out of sight");
    return MUSTER_OK;
}

static muster_status admit_order(const skirmish *game, uint32_t side, const muster_command *command,
                                 muster_error *error) {
    muster_unit_info unit;
    for (uint32_t i = 0; command->units && i < command->unit_count; i++)
        if (is_foreign(game, side, command->units[i], &unit))
            return match_refuse(error, "only your own units take your orders");
    bool has_leader = command->verb == MUSTER_DO_FOLLOW || command->verb == MUSTER_DO_JOIN;
    if (has_leader && is_foreign(game, side, command->with, &unit))
        return match_refuse(error, "that unit is not yours");
    if (command->then == MUSTER_THEN_REMOVE) return match_refuse(error, "nobody may leave a skirmish");
    return command->verb == MUSTER_DO_APPROACH ? admit_targets(game, side, command, error) : MUSTER_OK;
}

static muster_status admit_own(const skirmish *game, uint32_t side, const muster_command *command,
                               muster_error *error) {
    if (command->team != game->def.sides[side].team) return match_refuse(error, "that side is not yours");
    if (command->purpose == PURPOSE_RECRUIT) return recruiting_admit(game, side, command->block.type, error);
    if (command->purpose != PURPOSE_RALLY) return match_refuse(error, "a skirmish has no such command");
    return isfinite(command->to.x) && isfinite(command->to.y)
               ? MUSTER_OK
               : match_refuse(error, "the rally point is no place");
}

muster_status orders_admit_side(const skirmish *game, uint32_t side, const muster_command *command,
                                muster_error *error) {
    if (match_is_order(command->verb)) return admit_order(game, side, command, error);
    if (command->verb == MUSTER_DO_HOST) return admit_own(game, side, command, error);
    return match_refuse(error, "the sandbox's powers are off in a skirmish");
}

// The mode only says how the player's own orders go. Once the game is over, anything is allowed.
muster_status orders_admit_player(const match *self, const muster_command *command, muster_error *error) {
    const skirmish *game = (const skirmish *)self;
    if (self->verdict.is_over ||
        (command->verb == MUSTER_DO_SET && command->setting == muster_setting_find("mode")))
        return MUSTER_OK;
    if (game->def.sides[0].computer) return match_refuse(error, "the computer plays this side");
    return orders_admit_side(game, 0, command, error);
}

muster_status orders_obey(match *self, const muster_command *command, muster_error *error) {
    skirmish *game = (skirmish *)self;
    uint32_t side = command->team == game->def.sides[0].team ? 0 : 1;
    if (self->verdict.is_over) return match_refuse(error, "the skirmish is over");
    if (command->team != game->def.sides[side].team)
        return match_refuse(error, "that team is no side of the skirmish");
    muster_status status = admit_own(game, side, command, error);
    if (status != MUSTER_OK) return status;
    if (command->purpose == PURPOSE_RECRUIT) return recruiting_buy(game, side, command->block.type, error);
    game->sides[side].rally = (muster_vec){fminf(fmaxf(command->to.x, 0), game->def.map_size.x),
                                           fminf(fmaxf(command->to.y, 0), game->def.map_size.y)};
    return MUSTER_OK;
}

// Otherwise a side's units would lead the way to what the fog hides.
muster_status orders_let_go_of_hidden(skirmish *game, uint32_t side) {
    const army *enemies = &game->sides[other_side(side)].roll;
    muster_command command = muster_command_default(MUSTER_DO_HOST);
    command.purpose = PURPOSE_LOSE_SIGHT;
    command.team = game->def.sides[side].team;
    command.units = game->ids;
    for (const seen_unit *enemy = enemies->units; enemy < enemies->units + enemies->count; enemy++)
        if (!vision_sees(&game->sides[side].sight, enemy->at)) game->ids[command.unit_count++] = enemy->id;
    return game->base.host.apply(game->base.host.context, &command, NULL, NULL);
}
