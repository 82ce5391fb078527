// Finding the walls that a script's approach or shuttle names.
#include "files/map/shapes.h"
#include "play/session_state.h"

#include <math.h>

static muster_vec middle_of_members(const session *play, const muster_command *command) {
    double x = 0, y = 0, count = fmax(command->unit_count, 1);
    for (uint32_t i = 0; i < command->unit_count; i++) {
        muster_unit_info unit;
        if (muster_unit_read(play->world, command->units[i], &unit) != MUSTER_OK) continue;
        x += unit.position.x;
        y += unit.position.y;
    }
    return (muster_vec){(float)(x / count), (float)(y / count)};
}

// Of the walls that share an id, the nearest that stands; or null.
static muster_wall_id nearest_part(const session *play, uint32_t door, muster_vec from) {
    const door_walls *parts = &play->doors.doors[door];
    muster_wall_id nearest = {0};
    float least = INFINITY;
    for (uint32_t i = 0; i < parts->count; i++) {
        float distance = shape_distance(&parts->shapes[i], from);
        if (distance >= least || !muster_wall_exists(play->world, parts->walls[i])) continue;
        least = distance;
        nearest = parts->walls[i];
    }
    return nearest;
}

bool script_find_walls(session *play, const scenario_event *event, muster_command *command) {
    bool shuttles = command->verb == MUSTER_DO_SHUTTLE;
    const muster_wall_id *numbered = shuttles ? event->command.walls : &event->command.wall;
    muster_vec from = middle_of_members(play, command);
    uint32_t found = 0;
    for (uint32_t i = 0; i < (shuttles ? event->command.wall_count : 1); i++) {
        uint32_t door = event->named_walls[i];
        muster_wall_id wall = door ? nearest_part(play, door - 1, from) : numbered[i];
        if (muster_wall_exists(play->world, wall)) {
            play->stops[found++] = wall;
            continue;
        }
        problem name;
        if (door)
            problem_set(&name, "\"%.60s\"", play->plan->doors.names[door - 1]);
        else
            problem_set(&name, "%u", wall.serial - 1);
        problem_list_add(&play->warnings,
                         "%s: script[%u].%s: %s does not stand by then, so nobody goes to it",
                         play->plan->path, event->entry, shuttles ? "walls" : "wall", name.text);
    }
    if (shuttles) {
        command->walls = play->stops;
        command->wall_count = found;
    } else {
        command->wall = play->stops[0];
    }
    return found > 0;
}
