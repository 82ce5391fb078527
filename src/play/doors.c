// Opening and shutting walls by their id.
#include "files/text/grow.h"
#include "play/session_state.h"

#include <stdlib.h>

static bool make_room(door_walls *door) {
    size_t needed = (size_t)door->count + 1;
    muster_shape *shapes = grow_array(door->shapes, &door->shape_capacity, needed, sizeof *shapes);
    if (shapes) door->shapes = shapes;
    muster_wall_id *walls = grow_array(door->walls, &door->wall_capacity, needed, sizeof *walls);
    if (walls) door->walls = walls;
    uint32_t *kinds = grow_array(door->kinds, &door->kind_capacity, needed, sizeof *kinds);
    if (kinds) door->kinds = kinds;
    return shapes && walls && kinds;
}

// Room must have been made.
static void add_part(door_walls *door, const muster_shape *shape, uint32_t kind, muster_wall_id wall) {
    door->kinds[door->count] = kind;
    door->shapes[door->count] = *shape;
    door->walls[door->count++] = wall;
}

bool door_add_part(door_walls *door, const muster_shape *shape, uint32_t kind, muster_wall_id wall) {
    if (!make_room(door)) return false;
    add_part(door, shape, kind, wall);
    return true;
}

bool door_table_create(door_table *table, const scenario *plan) {
    table->doors = calloc((size_t)plan->doors.count + 1, sizeof *table->doors);
    if (!table->doors) return false;
    table->count = plan->doors.count;
    const map_data *map = &plan->map;
    for (uint32_t i = 0, door; i < map->wall_count; i++) {
        if (!map->wall_ids[i] || !name_table_find(&plan->doors, map->wall_ids[i], &door)) continue;
        if (!door_add_part(&table->doors[door], &map->walls[i], map->wall_kinds[i], (muster_wall_id){i + 1}))
            return false;
    }
    return true;
}

size_t door_table_size(const door_table *table) {
    size_t size = table->count * sizeof *table->doors;
    for (uint32_t i = 0; i < table->count; i++)
        size += table->doors[i].count * (sizeof(muster_shape) + sizeof(muster_wall_id) + sizeof(uint32_t));
    return size;
}

bool door_table_copy(door_table *copy, const door_table *table) {
    *copy = (door_table){calloc((size_t)table->count + 1, sizeof *copy->doors), 0};
    bool whole = copy->doors != NULL;
    for (; whole && copy->count < table->count; copy->count++) {
        const door_walls *door = &table->doors[copy->count];
        door_walls twin = {copy_array(door->shapes, door->count, sizeof *door->shapes),
                           copy_array(door->walls, door->count, sizeof *door->walls),
                           copy_array(door->kinds, door->count, sizeof *door->kinds),
                           door->count,
                           door->count,
                           door->count,
                           door->count};
        copy->doors[copy->count] = twin;
        whole = twin.shapes && twin.walls && twin.kinds;
    }
    return whole;
}

void door_table_free(door_table *table) {
    for (uint32_t i = 0; i < table->count; i++) {
        free(table->doors[i].shapes);
        free(table->doors[i].walls);
        free(table->doors[i].kinds);
    }
    free(table->doors);
    *table = (door_table){0};
}

uint32_t session_door_count(const session *play) {
    return play->doors.count;
}

session_door session_door_read(const session *play, uint32_t door) {
    const door_walls *parts = &play->doors.doors[door];
    session_door info = {play->plan->doors.names[door],       parts->shapes, parts->count, false,
                         scenario_is_house(play->plan, door), parts->walls};
    for (uint32_t i = 0; i < parts->count && !info.is_shut; i++)
        info.is_shut = muster_wall_exists(play->world, parts->walls[i]);
    return info;
}

static bool work_door(session *play, uint32_t door, bool shut, problem *error) {
    const door_walls *parts = &play->doors.doors[door];
    for (uint32_t i = 0; i < parts->count; i++) {
        if (muster_wall_exists(play->world, parts->walls[i]) == shut) continue;
        muster_command command = muster_command_default(shut ? MUSTER_DO_ADD_WALL : MUSTER_DO_REMOVE_WALL);
        if (shut) {
            command.shape = parts->shapes[i];
            command.wall_kind = parts->kinds[i];
        } else {
            command.wall = parts->walls[i];
        }
        muster_outcome outcome;
        if (!session_apply_as(play, &command, NULL, door + 1, &outcome, error)) return false;
        if (shut) parts->walls[i] = outcome.wall;
    }
    return true;
}

bool session_door_set(session *play, uint32_t door, bool shut, problem *error) {
    const door_walls *parts = &play->doors.doors[door];
    bool changes = false;
    for (uint32_t i = 0; i < parts->count; i++)
        changes |= muster_wall_exists(play->world, parts->walls[i]) != shut;
    if (!changes) return true;
    muster_command command = muster_command_default(shut ? MUSTER_DO_ADD_WALL : MUSTER_DO_REMOVE_WALL);
    track_entry entry;
    if (!goals_admit_door(play, door, error) || !what_if_prepare(play, &command, NULL, &entry, error))
        return false;
    entry.event.door = door + 1;
    return what_if_settle(play, &entry, work_door(play, door, shut, error));
}

// A door that is open forgets what it was, so a script can move one.
bool session_door_add(session *play, uint32_t door, const muster_command *command, problem *error) {
    door_walls *parts = &play->doors.doors[door];
    bool was_shut = session_door_read(play, door).is_shut;
    if (!make_room(parts)) return FAIL_NO_MEMORY(error);
    muster_outcome outcome;
    if (!session_apply_as(play, command, NULL, door + 1, &outcome, error)) return false;
    if (!was_shut) parts->count = 0;
    add_part(parts, &command->shape, command->wall_kind, outcome.wall);
    return true;
}
