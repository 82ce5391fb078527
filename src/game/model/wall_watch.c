// Compares the walls that are there with those that were.
#include "game/model/wall_watch.h"

#include "game/draw/figures.h"
#include "muster_inspect.h"

#include <stdlib.h>
#include <string.h>

typedef struct survey {
    wall_watch *known;
    box changed;
    bool has_memory;
} survey;

static void note_change(survey *job, box bounds) {
    job->changed = job->changed.width > 0 ? box_union(job->changed, bounds) : bounds;
}

static bool make_room(wall_watch *known, uint32_t serial) {
    if (serial < known->capacity) return true;
    uint32_t capacity = 2 * serial;
    known_wall *walls = realloc(known->walls, capacity * sizeof *walls);
    if (!walls) return false;
    memset(walls + known->capacity, 0, (capacity - known->capacity) * sizeof *walls);
    known->walls = walls;
    known->capacity = capacity;
    return true;
}

static void visit_wall(void *context, muster_wall_id id, const muster_shape *shape) {
    survey *job = context;
    job->has_memory = job->has_memory && make_room(job->known, id.serial);
    if (!job->has_memory) return;
    known_wall *wall = &job->known->walls[id.serial];
    if (!wall->seen) {
        wall->bounds = shape_bounds(shape);
        note_change(job, wall->bounds);
    }
    wall->seen = job->known->surveys;
    if (id.serial > job->known->newest) job->known->newest = id.serial;
}

bool wall_watch_poll(wall_watch *known, const muster_world *world, box map, box *changed) {
    *changed = (box){0};
    if (known->surveys > 0 && known->revision == muster_inspect_map_revision(world)) return true;
    known->surveys++;
    survey job = {known, .has_memory = true};
    if (muster_inspect_walls(world, box_corner(map), box_far_corner(map), visit_wall, &job) != MUSTER_OK ||
        !job.has_memory) {
        wall_watch_free(known);
        return false;
    }
    for (uint32_t serial = 1; serial < known->capacity; serial++) {
        known_wall *wall = &known->walls[serial];
        if (!wall->seen || wall->seen == known->surveys) continue;
        note_change(&job, wall->bounds);
        wall->seen = 0;
    }
    known->revision = muster_inspect_map_revision(world);
    *changed = job.changed;
    return true;
}

void wall_watch_free(wall_watch *known) {
    free(known->walls);
    *known = (wall_watch){0};
}
