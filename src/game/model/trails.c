// Hands the trail slots to moving units, and samples their positions.
#include "game/model/trails.h"

#define LEAST_SPEED 5.0F
#define LONGEST_STEP_SLACK 40.0F // a longer step than the speed explains was a teleport

static bool is_moving(const muster_bodies *bodies, uint32_t row) {
    return bodies->id[row].serial &&
           vec_dot(bodies->velocity[row], bodies->velocity[row]) > LEAST_SPEED * LEAST_SPEED;
}

// Scattered by a hash, since rows and serials both run along the ranks of a crowd.
static bool is_sampled(muster_unit_id unit, uint32_t movers) {
    const uint32_t golden_ratio = 0x9E3779B1U;
    return ((uint64_t)(unit.serial * golden_ratio) * movers >> 32) < TRAIL_COUNT;
}

static void extend(trail *path, const muster_bodies *bodies, uint32_t row, uint32_t sample) {
    vec place = bodies->position[row];
    float explained = 2 * vec_length(bodies->velocity[row]) * TRAIL_SAMPLE_TICKS / MUSTER_TICKS_PER_SECOND;
    if (path->last_sample + 1 != sample ||
        vec_distance(place, path->points[path->last_sample % TRAIL_POINTS]) > explained + LONGEST_STEP_SLACK)
        path->first_sample = sample;
    if (sample - path->first_sample >= TRAIL_POINTS) path->first_sample = sample - TRAIL_POINTS + 1;
    if (is_moving(bodies, row)) path->moved_sample = sample;
    path->last_sample = sample;
    path->points[sample % TRAIL_POINTS] = place;
}

void trails_observe(trails *all, const muster_bodies *bodies, uint32_t tick) {
    if (tick % TRAIL_SAMPLE_TICKS != 0) return;
    uint32_t sample = tick / TRAIL_SAMPLE_TICKS;
    for (int i = 0; i < TRAIL_COUNT; i++)
        if (sample - all->slots[i].moved_sample >= TRAIL_POINTS) all->slots[i].unit.serial = 0;
    uint32_t movers = 0;
    for (uint32_t row = 0; row < bodies->count; row++) movers += is_moving(bodies, row);
    for (uint32_t row = 0; row < bodies->count; row++) {
        muster_unit_id unit = bodies->id[row];
        if (!unit.serial) continue;
        trail *path = &all->slots[unit.serial % TRAIL_COUNT];
        if (!path->unit.serial && is_moving(bodies, row) && is_sampled(unit, movers))
            *path =
                (trail){.unit = unit, .tag = bodies->tag[row], .first_sample = sample, .last_sample = sample};
        if (path->unit.serial == unit.serial) extend(path, bodies, row, sample);
    }
}

bool trails_any(const trails *all) {
    for (int i = 0; i < TRAIL_COUNT; i++)
        if (all->slots[i].unit.serial) return true;
    return false;
}

const trail *trail_of(const trails *all, muster_unit_id unit) {
    const trail *path = &all->slots[unit.serial % TRAIL_COUNT];
    return unit.serial && path->unit.serial == unit.serial ? path : NULL;
}

void trails_rewind(trails *all, uint32_t tick) {
    uint32_t sample = tick / TRAIL_SAMPLE_TICKS;
    for (trail *path = all->slots; path < all->slots + TRAIL_COUNT; path++) {
        if (sample < path->first_sample || sample > path->last_sample) path->unit.serial = 0;
        path->last_sample = sample;
        if (path->moved_sample > sample) path->moved_sample = sample;
    }
}
