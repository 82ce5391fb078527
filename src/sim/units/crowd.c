// A counting sort into cells.
#include "sim/units/crowd.h"
#include "sim/base/wide.h"
#include <string.h>

enum { LEAST_SIDE = 16, LEAST_OTHER_SIDE = 4, GRAIN = 4096 };

static const float LARGEST_REACH[CROWD_TIERS - 1] = {28, 90};

typedef struct Job {
    Crowd *crowd;
    const Units *units;
} Job;

static uint32_t side_for(uint32_t count, uint32_t slot) {
    uint32_t side = slot ? LEAST_OTHER_SIDE : LEAST_SIDE;
    while (2 * side * side < count) side *= 2;
    return side;
}

// A tier has fewer cells than twice its units, but for the least.
bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count) {
    size_t other_tiers = count < LAYERS * CROWD_TIERS ? count : LAYERS * CROWD_TIERS;
    size_t cells = 2 * (size_t)count + (size_t)CROWD_TIERS * LEAST_SIDE * LEAST_SIDE +
                   other_tiers * LEAST_OTHER_SIDE * LEAST_OTHER_SIDE + 3;
    return array_reserve(memory, &crowd->cell_start, cells) &&
#define X(name) array_resize(memory, &crowd->name, (size_t)count + MOST_LANES, 0) &&
           CROWD_COLUMNS(X)
#undef X
               array_reserve(memory, &crowd->cell, count);
}

void crowd_free(Crowd *crowd, Memory *memory) {
    array_free(memory, &crowd->cell_start);
    array_free(memory, &crowd->cell);
#define X(name) array_free(memory, &crowd->name);
    CROWD_COLUMNS(X)
#undef X
}

static int tier_of(float reach) {
    return (reach > LARGEST_REACH[0]) + (reach > LARGEST_REACH[1]);
}

static bool is_all_one_layer(const Units *units) {
    return !units->now.last_slot && !units->now.has_ghosts;
}

static void count_tiers(Crowd *crowd, const Units *units) {
    memset(crowd->grids, 0, (units->now.last_slot + 2) * sizeof *crowd->grids);
    bool is_one = is_all_one_layer(units);
    uint32_t longest_run = is_one ? units->awake.count : 0;
    for (uint32_t i = 0, run = 0; i < units->awake.count; i += run) {
        uint32_t unit = units->awake.at[i];
        float reach = units->update_rate.at[unit].reach;
        for (run = 1;
             i + run < longest_run && units->update_rate.at[units->awake.at[i + run]].reach == reach;)
            run++;
        CrowdTier *tier = &crowd->grids[is_one ? 0 : crowd_slot_of(units, unit)].tiers[tier_of(reach)];
        tier->count += run;
        tier->reach = greater(tier->reach, reach);
    }
}

// Returns the number of cells. The last is for the ghostly.
static uint32_t shape_grids(Crowd *crowd, const Units *units) {
    count_tiers(crowd, units);
    uint32_t cells = 0, count = 0, slot = 0;
    for (; slot <= units->now.last_slot; slot++) {
        CrowdGrid *grid = &crowd->grids[slot];
        grid->first = count;
        for (CrowdTier *tier = grid->tiers; tier < grid->tiers + CROWD_TIERS; tier++) {
            if (!tier->count) continue;
            tier->first_cell = cells;
            tier->side = side_for(tier->count, slot);
            tier->cells_per_unit = 1 / (2 * tier->reach);
            cells += tier->side * tier->side;
            count += tier->count;
        }
        grid->end = count;
    }
    CrowdTier whole = {.first_cell = cells, .side = 1};
    crowd->grids[slot] = (CrowdGrid){{whole, whole, whole}, count, units->awake.count};
    return cells + 1;
}

static void locate_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    bool is_one = is_all_one_layer(units);
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->awake.at[i];
        const CrowdTier *tier = &job->crowd->grids[is_one ? 0 : crowd_slot_of(units, unit)]
                                     .tiers[tier_of(units->update_rate.at[unit].reach)];
        Vec at = units->position.at[unit];
        job->crowd->cell.at[i] =
            crowd_row_start(tier, crowd_cell_of(tier, at.y)) + (crowd_cell_of(tier, at.x) & (tier->side - 1));
    }
}

static void copy_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->units;
    Crowd *crowd = job->crowd;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->awake.at[i];
        Vec at = units->position.at[unit], velocity = units->velocity.at[unit],
            avoidance = units->avoidance.at[unit];
        crowd->x.at[i] = at.x;
        crowd->y.at[i] = at.y;
        crowd->reach.at[i] = units->update_rate.at[unit].reach;
        crowd->radius.at[i] = units->radius.at[unit];
        crowd->velocity_x.at[i] = velocity.x;
        crowd->velocity_y.at[i] = velocity.y;
        crowd->avoidance_x.at[i] = avoidance.x;
        crowd->avoidance_y.at[i] = avoidance.y;
    }
}

void crowd_sort(Crowd *crowd, Units *units, Workers *workers) {
    uint32_t count = units->awake.count, cells = shape_grids(crowd, units), *start = crowd->cell_start.at;
    if (!count) return;
    Job job = {crowd, units};
    workers_run(workers, locate_run, &job, count, GRAIN);
    const uint32_t *cell = crowd->cell.at, *unsorted = units->awake.at;
    memset(start, 0, (cells + 2) * sizeof *start);
    for (uint32_t i = 0; i < count; i++) start[cell[i] + 2]++;
    for (uint32_t i = 2, sum = 0; i < cells + 2; i++) start[i] = sum += start[i];
    for (uint32_t i = 0, *sorted = units->due.at; i < count; i++) sorted[start[cell[i] + 1]++] = unsorted[i];
    units->due.count = count;
    SWAP(Indices, units->awake, units->due);
    workers_run(workers, copy_run, &job, count, GRAIN);
}
