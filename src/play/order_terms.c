// Noting an order's terms from its command.
#include "play/order_terms.h"

static void note_targets(order_terms *terms, const muster_world *world, const muster_command *command) {
    terms->target_count = command->target_count;
    for (uint32_t i = 0; i < command->target_count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(world, command->targets[i], &unit) != MUSTER_OK) continue;
        if (!terms->first_target.serial) {
            terms->first_target = command->targets[i];
            terms->target_group = unit.tag + 1;
            terms->team = unit.team;
        } else if (terms->target_group != unit.tag + 1) {
            terms->target_group = 0;
            return;
        }
    }
}

order_terms order_terms_of(const muster_world *world, const muster_command *command) {
    if (command->verb == MUSTER_DO_MOVE)
        return (order_terms){command->route_limit, command->within, .then = command->then,
                             .purpose = command->purpose};
    if (!verb_seeks_contact(command->verb)) return (order_terms){0};
    order_terms terms = {.reach = command->reach, .target = MUSTER_TARGET_WALL, .purpose = command->purpose};
    if (command->verb == MUSTER_DO_SHUTTLE) {
        terms.pause = command->seconds;
        terms.wall_count = command->wall_count;
        for (uint32_t i = 0; i < command->wall_count && i < TERMS_MOST_WALLS; i++)
            terms.walls[i] = command->walls[i];
        return terms;
    }
    terms.target = command->target;
    if (terms.target == MUSTER_TARGET_WALL) terms.walls[terms.wall_count++] = command->wall;
    if (terms.target == MUSTER_TARGET_TEAM) terms.team = command->team;
    if (terms.target == MUSTER_TARGET_UNITS) note_targets(&terms, world, command);
    return terms;
}
