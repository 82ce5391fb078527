// Weighing the navmesh's polygons as a place to start.
#include "play/firm_ground.h"

#include "files/map/shapes.h"
#include "files/text/grow.h"
#include "muster_inspect.h"
#include "play/region_ground.h"
#include "play/session_state.h"

#include <math.h>
#include <stdlib.h>

enum { BISECTIONS = 6, SAMPLES_ACROSS = 128 };

typedef struct patch {
    muster_vec middle;
    float area;
    uint32_t piece;
} patch;

typedef struct choice {
    const muster_world *world;
    const map_data *map;
    float room;
    patch *patches;
    uint32_t count, capacity;
    bool has_failed;
    muster_vec best;
    float best_room; // negative in a costly area
} choice;

static void add_patch(void *context, const muster_polygon *polygon) {
    choice *job = context;
    patch *patches = grow_array(job->patches, &job->capacity, (size_t)job->count + 1, sizeof *patches);
    job->has_failed |= !patches;
    if (!patches) return;
    job->patches = patches;
    patch added = {.piece = polygon->region};
    muster_vec first = polygon->points[0];
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        muster_vec a = polygon->points[i], b = polygon->points[(i + 1) % polygon->point_count];
        added.area += fabsf((a.x - first.x) * (b.y - first.y) - (a.y - first.y) * (b.x - first.x)) / 2;
        added.middle = point_between(added.middle, a, 1 / (float)(i + 1));
    }
    patches[job->count++] = added;
}

static int by_piece(const void *a, const void *b) {
    uint32_t one = ((const patch *)a)->piece, other = ((const patch *)b)->piece;
    return (one > other) - (one < other);
}

// The first patch of the largest piece.
static const patch *largest_piece(choice *job) {
    qsort(job->patches, job->count, sizeof *job->patches, by_piece);
    const patch *largest = job->patches, *first = largest;
    double most = 0, area = 0;
    for (const patch *next = first; next < job->patches + job->count; next++) {
        if (next->piece != first->piece) {
            first = next;
            area = 0;
        }
        area += next->area;
        if (area > most) largest = first;
        most = fmax(most, area);
    }
    return largest;
}

static bool is_open(const choice *job, muster_vec at, float radius) {
    muster_overlap overlap;
    return muster_shape_overlap(job->world, (muster_type_id){0},
                                &(muster_shape){MUSTER_SHAPE_CIRCLE, at, .radius = radius}, NULL,
                                &overlap) == MUSTER_OK &&
           !overlap.wall.serial && !overlap.off_map;
}

static float open_room(const choice *job, muster_vec at) {
    if (is_open(job, at, job->room)) return job->room;
    float clear = 0, blocked = job->room;
    for (int i = 0; i < BISECTIONS; i++) {
        float radius = (clear + blocked) / 2;
        *(is_open(job, at, radius) ? &clear : &blocked) = radius;
    }
    return clear;
}

// Of spots that are all costly, the roomiest still comes first.
static float firm_room(const choice *job, muster_vec at, float open) {
    float room = open;
    for (const muster_area *area = job->map->areas; area < job->map->areas + job->map->area_count && room > 0;
         area++) {
        if (area->cost > 1) room = fminf(room, shape_distance(&area->shape, at));
    }
    return room > 0 ? room : open - job->room - 1;
}

static void weigh(choice *job, muster_vec at, muster_vec home) {
    muster_vec middle = point_between((muster_vec){0}, job->map->size, 0.5F);
    bool is_nearer = point_distance(at, middle) < point_distance(job->best, middle), is_joined = false;
    if (job->best_room == job->room && !is_nearer) return;
    if (job->best_room > 0 && !is_open(job, at, job->best_room)) return;
    float open = open_room(job, at);
    float room = open > 0 ? firm_room(job, at, open) : -INFINITY;
    if (open == 0 || room < job->best_room || (room == job->best_room && !is_nearer) ||
        muster_can_reach(job->world, (muster_type_id){0}, at, home, &is_joined) != MUSTER_OK || !is_joined)
        return;
    job->best = at;
    job->best_room = room;
}

// The polygons find the rooms of a maze, and a lattice the middle of open ground.
static void choose(choice *job) {
    const patch *first = largest_piece(job);
    muster_vec size = job->map->size;
    job->best = first->middle;
    for (const patch *next = first; next < job->patches + job->count && next->piece == first->piece; next++)
        weigh(job, next->middle, first->middle);
    for (int row = 1; row < SAMPLES_ACROSS; row++) {
        for (int column = 1; column < SAMPLES_ACROSS; column++)
            weigh(job,
                  (muster_vec){size.x * (float)column / SAMPLES_ACROSS, size.y * (float)row / SAMPLES_ACROSS},
                  first->middle);
    }
}

bool firm_ground_find(const muster_world *world, const map_data *map, float room, muster_vec *place) {
    int32_t size = muster_inspect_type_size(world, (muster_type_id){0});
    choice job = {world, map, room, .best_room = -INFINITY};
    if (size >= 0) muster_inspect_navmesh(world, (uint32_t)size, (muster_vec){0}, map->size, add_patch, &job);
    bool is_found = job.count && !job.has_failed;
    if (is_found) {
        choose(&job);
        *place = job.best;
    }
    free(job.patches);
    return is_found;
}

// A prepared navmesh comes into use at its first spawn, even one of nobody, and a restore gives it back.
bool session_find_firm_ground(session *play, float room, muster_vec *place, problem *error) {
    const map_data *map = &session_scenario(play)->map;
    *place = point_between((muster_vec){0}, map->size, 0.5F);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = 0;
    size_t size = muster_snapshot_size(play->world);
    void *before = malloc(size);
    bool is_whole = before && muster_snapshot_save(play->world, before, size) == MUSTER_OK;
    if (is_whole && muster_apply(play->world, &spawn, NULL, NULL) == MUSTER_OK) {
        firm_ground_find(play->world, map, room, place);
        is_whole = muster_snapshot_restore(play->world, before, size, NULL) == MUSTER_OK;
    }
    free(before);
    return is_whole || FAIL_NO_MEMORY(error);
}
