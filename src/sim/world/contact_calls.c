// The commands that send units into reach of something, and the one that sets their speed.
#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"

#define LEAST_SPEED_FACTOR 0.01
#define LONGEST_PAUSE 1e6f // seconds

enum { SPARE_QUARRIES = 256 };

static muster_status check_distance(const Call *call, float distance, const char *name) {
    if (distance >= 0 && distance <= MUSTER_MAX_MAP_SIDE) return MUSTER_OK;
    return refuse(call->error, MUSTER_ERROR_INVALID, "`%s` must be from 0 to %d", name, MUSTER_MAX_MAP_SIDE);
}

muster_status command_check_within(const Call *call) {
    const muster_command *command = call->command;
    if (command->verb != MUSTER_DO_MOVE) return MUSTER_OK;
    if ((unsigned)command->then >= MUSTER_THEN_COUNT)
        return refuse(call->error, MUSTER_ERROR_INVALID, "unknown `then`");
    if (command->then != MUSTER_THEN_STAY && command->within == 0)
        return refuse(call->error, MUSTER_ERROR_INVALID, "`then` needs `within`");
    if (command->within > 0 && (command->range > 0 || command->line_count))
        return refuse(call->error, MUSTER_ERROR_INVALID,
                      "a move with `within` has no places, so no range or line");
    return check_distance(call, command->within, "within");
}

static muster_status check_walls(const Call *call, const muster_wall_id *walls, uint32_t count) {
    if (!count || !walls) return refuse(call->error, MUSTER_ERROR_INVALID, "the walls are missing");
    if (count > MUSTER_MAX_STOPS)
        return refuse(call->error, MUSTER_ERROR_LIMIT, "past the limit of %d walls in a shuttle",
                      MUSTER_MAX_STOPS);
    for (uint32_t i = 0; i < count; i++)
        if (!muster_wall_exists(call->world, walls[i]))
            return blame(
                call->error,
                refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no wall with id %u", walls[i].serial),
                i);
    return MUSTER_OK;
}

static muster_status check_targets(const Call *call) {
    const muster_command *command = call->command;
    if (command->target_count && !command->targets)
        return refuse(call->error, MUSTER_ERROR_INVALID, "the targets are missing");
    for (uint32_t i = 0; i < command->target_count; i++)
        if (!muster_unit_exists(call->world, command->targets[i]))
            return blame(call->error,
                         refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no unit with id %u to approach",
                                command->targets[i].serial),
                         i);
    return MUSTER_OK;
}

static muster_status check_quarry(const Call *call) {
    const muster_command *command = call->command;
    if (command->verb == MUSTER_DO_SHUTTLE)
        return command->seconds >= 0
                   ? check_walls(call, command->walls, command->wall_count)
                   : refuse(call->error, MUSTER_ERROR_INVALID, "the pause must be 0 or more");
    switch (command->target) {
    case MUSTER_TARGET_UNITS: return check_targets(call);
    case MUSTER_TARGET_WALL: return check_walls(call, &command->wall, 1);
    case MUSTER_TARGET_TEAM:
        return command->team <= MUSTER_MAX_TEAM ? MUSTER_OK
                                                : refuse(call->error, MUSTER_ERROR_LIMIT,
                                                         "past the limit of %d for a team", MUSTER_MAX_TEAM);
    default: return refuse(call->error, MUSTER_ERROR_INVALID, "unknown kind of target");
    }
}

// Drops the lists of orders that are gone, once they are the most of all. It can fail without harm.
static void sweep_quarries(Orders *orders) {
    if (orders->quarries.count < 2 * orders->now.quarries_in_use + orders->list.count + SPARE_QUARRIES)
        return;
    Keys kept = {0};
    if (!array_grow(orders->memory, &kept, sizeof *kept.at, orders->quarries.capacity)) return;
    for (Order *order = orders->list.at; order < orders->list.at + orders->list.count; order++) {
        Span *listed = &order->quarry.listed;
        memcpy(kept.at + kept.count, orders->quarries.at + listed->first, listed->count * sizeof *kept.at);
        listed->first = kept.count;
        kept.count += listed->count;
    }
    array_free(orders->memory, &orders->quarries);
    orders->quarries = kept;
    orders->now.quarries_in_use = kept.count;
}

// Into reserved room.
static Quarry list_quarry(const Call *call) {
    const muster_command *command = call->command;
    const muster_world *world = call->world;
    Keys *listed = &call->world->orders.quarries;
    Quarry quarry = {.listed.first = listed->count, .reach = command->reach, .kind = QUARRY_WALLS};
    if (command->verb == MUSTER_DO_SHUTTLE) {
        quarry.pause = lesser(command->seconds, LONGEST_PAUSE);
        for (uint32_t i = 0; i < command->wall_count; i++)
            listed->at[listed->count++] = key_of_whole(command->walls[i].serial, 0);
    } else if (command->target == MUSTER_TARGET_WALL) {
        listed->at[listed->count++] = key_of_whole(command->wall.serial, 0);
    } else if (command->target == MUSTER_TARGET_TEAM) {
        quarry.kind = QUARRY_TEAM;
        quarry.team = (uint16_t)command->team;
    } else {
        quarry.kind = QUARRY_UNITS;
        for (uint32_t i = 0; i < command->target_count; i++) {
            uint32_t serial = command->targets[i].serial, row = slots_find(&world->units.slots, serial);
            if (!world_is_member(world, row)) listed->at[listed->count++] = key_of_whole(serial, row);
        }
    }
    quarry.listed.count = listed->count - quarry.listed.first;
    return quarry;
}

// For readers: the middle of what it goes for first, or for a team, of its own members.
static Vec middle_of(const muster_world *world, const Order *order) {
    const Quarry *quarry = &order->quarry;
    const uint64_t *listed = world->orders.quarries.at + quarry->listed.first;
    if (quarry->kind == QUARRY_WALLS) {
        Box bounds = world->nav.walls.list.at[nav_find_wall(&world->nav, key_whole(listed[0]))].bounds;
        return mix(bounds.low, bounds.high, 0.5f);
    }
    Vec middle = order->middle;
    for (uint32_t i = 0; i < quarry->listed.count; i++)
        middle = mix(middle, world->units.position.at[key_index(listed[i])], 1 / (float)(i + 1));
    return middle;
}

bool command_reserve_chases(muster_world *world) {
    Units *units = &world->units;
    uint32_t rows = units->slots.counts.rows;
    return contact_reserve(&world->contact, units, rows) &&
           (rows <= units->chases.count || array_resize(&world->memory, &units->chases, rows, 0));
}

muster_status command_approach(const Call *call) {
    muster_world *world = call->world;
    Orders *orders = &world->orders;
    const muster_command *given = call->command;
    muster_status status = check_distance(call, given->reach, "reach");
    if (status == MUSTER_OK) status = check_quarry(call);
    if (status != MUSTER_OK) return status;
    muster_command command = {.verb = given->verb, .mode = MUSTER_MODE_SHARED, .queue = given->queue};
    size_t most = given->verb == MUSTER_DO_SHUTTLE       ? given->wall_count
                  : given->target == MUSTER_TARGET_UNITS ? given->target_count
                                                         : 1;
    if (!array_reserve(&world->memory, &orders->quarries, orders->quarries.count + most + 1) ||
        !orders_reserve_giving(orders, &command, world->members.count) || !command_reserve_chases(world))
        return refuse_memory(call->error);
    sweep_quarries(orders);
    Quarry quarry = list_quarry(call);
    Order *order = &orders->list.at[orders_give(orders, &command, &quarry, &world->members, call->outcome)];
    order->to = middle_of(world, order);
    return MUSTER_OK;
}

muster_status command_set_speed(const Call *call) {
    muster_world *world = call->world;
    Units *units = &world->units;
    double factor = call->command->value;
    if (!((float)factor >= (float)LEAST_SPEED_FACTOR && factor <= 1))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the speed factor must be from %g to 1",
                      LEAST_SPEED_FACTOR);
    if (!units_cover(units, speed_factor)) return refuse_memory(call->error);
    for (uint32_t i = 0; i < world->members.count; i++) {
        uint32_t unit = world->members.at[i];
        units->speed_factor.at[unit] = (float)factor;
        units->top_speed.at[unit] = orders_top_speed(&world->orders, unit, units->position.at[unit]);
    }
    return MUSTER_OK;
}
