// A counting sort into cells.
#include "sim/units/crowd.h"
#include "sim/base/wide.h"
#include <string.h>

enum { LEAST_SIDE = 16, GRAIN = 4096 };

static const float LARGEST_REACH[CROWD_LAYERS - 1] = {28, 90};

typedef struct Job {
    Crowd *crowd;
    const Units *units;
} Job;

static uint32_t side_for(uint32_t count) {
    uint32_t side = LEAST_SIDE;
    while (2 * side * side < count) side *= 2;
    return side;
}

// A layer has fewer cells than twice its units, but for the least.
bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count) {
    size_t cells = 2 * (size_t)count + (size_t)CROWD_LAYERS * LEAST_SIDE * LEAST_SIDE + 2;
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

static int layer_of(float reach) {
    return (reach > LARGEST_REACH[0]) + (reach > LARGEST_REACH[1]);
}

// Returns the number of cells.
static uint32_t shape_layers(Crowd *crowd, const Units *units) {
    memset(crowd->layers, 0, sizeof crowd->layers);
    for (uint32_t i = 0, run = 0; i < units->awake.count; i += run) {
        float reach = units->update_rate.at[units->awake.at[i]].reach;
        for (run = 1;
             i + run < units->awake.count && units->update_rate.at[units->awake.at[i + run]].reach == reach;)
            run++;
        CrowdLayer *layer = &crowd->layers[layer_of(reach)];
        layer->count += run;
        layer->reach = greater(layer->reach, reach);
    }
    uint32_t cells = 0;
    for (CrowdLayer *layer = crowd->layers; layer < crowd->layers + CROWD_LAYERS; layer++) {
        if (!layer->count) continue;
        layer->first_cell = cells;
        layer->side = side_for(layer->count);
        layer->cells_per_unit = 1 / (2 * layer->reach);
        cells += layer->side * layer->side;
    }
    return cells;
}

static void locate_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = job->units->awake.at[i];
        const CrowdLayer *layer = &job->crowd->layers[layer_of(job->units->update_rate.at[unit].reach)];
        Vec at = job->units->position.at[unit];
        job->crowd->cell.at[i] = crowd_row_start(layer, crowd_cell_of(layer, at.y)) +
                                 (crowd_cell_of(layer, at.x) & (layer->side - 1));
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
    uint32_t count = units->awake.count, cells = shape_layers(crowd, units), *start = crowd->cell_start.at;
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
