// Gives contact orders, makes up random ones, and checks what units say of their reach.
#include "support/contact.h"

Squad spawn_team(Arena *arena, muster_vec at, uint32_t count, uint32_t team) {
    return spawn_block(arena, (muster_block){.at = at, .count = count, .spacing = -1, .team = team});
}

muster_order_id approach(Arena *arena, Squad squad, Squad targets, double reach) {
    muster_unit_id ids[MOST_SERIALS];
    for (uint32_t i = 0; i < targets.count; i++) ids[i].serial = targets.first + i;
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_APPROACH, .targets = ids, .target_count = targets.count,
                                          .reach = (float)reach})
        .order;
}

muster_order_id approach_team(Arena *arena, Squad squad, uint32_t team, double reach) {
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_APPROACH, .target = MUSTER_TARGET_TEAM, .team = team,
                                          .reach = (float)reach})
        .order;
}

muster_order_id approach_wall(Arena *arena, Squad squad, uint32_t wall, double reach) {
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_APPROACH, .wall = {wall}, .target = MUSTER_TARGET_WALL,
                                          .reach = (float)reach})
        .order;
}

muster_order_id shuttle(Arena *arena, Squad squad, uint32_t first_wall, uint32_t second_wall, double pause) {
    const muster_wall_id walls[] = {{first_wall}, {second_wall}};
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_SHUTTLE, .seconds = (float)pause, .walls = walls,
                                          .wall_count = 2, .reach = 3})
        .order;
}

muster_order_id move_within(Arena *arena, Squad squad, muster_vec to, double within, muster_then then) {
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_MOVE, .to = to, .within = (float)within, .then = then})
        .order;
}

uint32_t count_events(const Arena *arena, muster_event_kind kind, uint32_t serial) {
    uint32_t count, found = 0;
    const muster_event *events = muster_events(arena->world, &count);
    for (uint32_t i = 0; i < count; i++)
        found += events[i].kind == kind && (!serial || events[i].unit.serial == serial);
    return found;
}

// By how much it is out of reach of what it says it goes for; NAN if that is nothing.
static double excess_of(const Arena *arena, const muster_unit_info *unit, const muster_order_info *order) {
    muster_unit_info target;
    if (order->within > 0) return apart(unit->position, order->to) - order->within;
    if (unit->wall.serial && !arena->terrain.gone[unit->wall.serial - 1])
        return wall_distance(&arena->terrain.walls[unit->wall.serial - 1], unit->position) - unit->radius -
               order->reach;
    if (muster_unit_read(arena->world, unit->target, &target) != MUSTER_OK) return NAN;
    return apart(unit->position, target.position) - unit->radius - target.radius - order->reach;
}

void check_contact(const Arena *arena, uint32_t serial, const muster_unit_info *unit) {
    if (!unit->order.serial) return;
    muster_order_info order = order_of(arena, unit->order);
    if (order.verb != MUSTER_DO_APPROACH && order.verb != MUSTER_DO_SHUTTLE && order.within == 0) return;
    double excess = excess_of(arena, unit, &order);
    // A shuttle's member may be in reach of its next stop for the tick in which it turns to that.
    bool may_be_late =
        order.verb == MUSTER_DO_SHUTTLE || unit->state == MUSTER_JUMPING || unit->state == MUSTER_PLANNING;
    if (unit->in_reach ? !(excess <= 2 * ROUNDING)
                       : unit->state == MUSTER_ARRIVED || (excess < -ROUNDING && !may_be_late))
        fail_msg("run %u, tick %u, id %u: it is %s and %g out of reach, and says that it is %s reach",
                 arena->label, muster_tick(arena->world), serial, muster_state_name(unit->state), excess,
                 unit->in_reach ? "in" : "out of");
}

static bool choose_wall(uint32_t *seed, const Terrain *terrain, const muster_world *world,
                        muster_wall_id *wall) {
    wall->serial = 1 + next_random(seed) % (terrain->count + 1);
    return muster_wall_exists(world, *wall);
}

void contact_command(uint32_t *seed, const Terrain *terrain, const muster_world *world,
                     muster_command *command, muster_wall_id *walls) {
    if (command->verb != MUSTER_DO_MOVE || command->range > 0 || command->line_count) return;
    static const double REACHES[] = {0, 0.003, 0.01, 0.15};
    command->reach = (float)(REACHES[next_random(seed) % LENGTH_OF(REACHES)] * terrain->size.x);
    command->team = next_random(seed) % 2;
    bool has_walls = choose_wall(seed, terrain, world, &walls[0]);
    has_walls &= choose_wall(seed, terrain, world, &walls[1]);
    command->wall = walls[0];
    command->walls = walls;
    command->wall_count = 2;
    switch (next_random(seed) % 9) {
    case 0:
        command->verb = MUSTER_DO_APPROACH;
        command->targets = &command->with;
        command->target_count = command->with.serial != 0;
        break;
    case 1:
        command->verb = MUSTER_DO_APPROACH;
        command->target = MUSTER_TARGET_TEAM;
        break;
    case 2: // half of them go for the other half
        command->verb = MUSTER_DO_APPROACH;
        command->target_count = command->unit_count / 2;
        command->unit_count -= command->target_count;
        command->targets = command->units + command->unit_count;
        break;
    case 3:
        command->verb = has_walls ? MUSTER_DO_APPROACH : MUSTER_DO_MOVE;
        command->target = MUSTER_TARGET_WALL;
        break;
    case 4: command->verb = has_walls ? MUSTER_DO_SHUTTLE : MUSTER_DO_MOVE; break;
    case 5:
        command->within = (float)random_between(seed, 0.001, 0.2) * terrain->size.x;
        command->then = next_random(seed) % 3 ? MUSTER_THEN_STAY : MUSTER_THEN_REMOVE;
        break;
    case 6:
        command->verb = MUSTER_DO_SET_SPEED;
        command->value = next_random(seed) % 2 ? 1 : 0.5;
        break;
    default: break;
    }
}
