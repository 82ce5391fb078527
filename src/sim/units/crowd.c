// A counting sort into cells, and a wide scan of the cells around a unit.
#include "sim/units/crowd.h"

#include "sim/base/wide.h"

#define LOOK_RADII 0.5f // how far beyond its body a unit looks, and
#define LOOK_TICKS 2.0f // as many steps again

enum { LEAST_SIDE = 16, CELL_BIAS = 1 << 16 };

static const float LARGEST_REACH[CROWD_LAYERS - 1] = {28, 90};

static uint32_t side_for(uint32_t count) {
    uint32_t side = LEAST_SIDE;
    while (side * side < count) side *= 2;
    return side;
}

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count) {
    size_t cells = (size_t)CROWD_LAYERS * side_for(count) * side_for(count) + 2,
           padded = (size_t)count + WIDE_LANES;
    return array_reserve(memory, &crowd->cell_start, cells) && array_reserve(memory, &crowd->cell, count) &&
           array_reserve(memory, &crowd->sorted, count) &&
           array_reserve(memory, &crowd->unsorted_reach, count) &&
           array_resize(memory, &crowd->x, padded, 0) && array_resize(memory, &crowd->y, padded, 0) &&
           array_resize(memory, &crowd->reach, padded, 0);
}

void crowd_free(Crowd *crowd, Memory *memory) {
    void *arrays[] = {&crowd->cell_start, &crowd->cell,  &crowd->sorted,        &crowd->x,
                      &crowd->y,          &crowd->reach, &crowd->unsorted_reach};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
}

float crowd_reach(const Units *units, uint32_t unit) {
    const muster_type_def *type = &units_type(units, unit)->def;
    float ahead = LOOK_TICKS * type->speed * TICK_SECONDS;
    float knocked = length(units->desired.at[unit]) * TICK_SECONDS; // a knockback may be faster than walking
    return (1 + LOOK_RADII) * type->radius + greater(ahead, knocked);
}

static int layer_of(float reach) {
    int layer = 0;
    while (layer < CROWD_LAYERS - 1 && reach > LARGEST_REACH[layer]) layer++;
    return layer;
}

static uint32_t cell_of(const CrowdLayer *layer, float coordinate) {
    return (uint32_t)((int32_t)(coordinate * layer->cells_per_unit) + CELL_BIAS);
}

static uint32_t row_start(const CrowdLayer *layer, uint32_t row) {
    return layer->first_cell + (row & (layer->side - 1)) * layer->side;
}

// Returns the number of cells.
static uint32_t shape_layers(Crowd *crowd, const Units *units) {
    memset(crowd->layers, 0, sizeof crowd->layers);
    for (uint32_t i = 0; i < units->awake.count; i++) {
        float reach = crowd->unsorted_reach.at[i] = crowd_reach(units, units->awake.at[i]);
        CrowdLayer *layer = &crowd->layers[layer_of(reach)];
        layer->count++;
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

void crowd_sort(Crowd *crowd, Units *units) {
    uint32_t count = units->awake.count, cells = shape_layers(crowd, units);
    if (!count) return;
    uint32_t *start = crowd->cell_start.at;
    memset(start, 0, (cells + 2) * sizeof *start);
    for (uint32_t i = 0; i < count; i++) {
        const CrowdLayer *layer = &crowd->layers[layer_of(crowd->unsorted_reach.at[i])];
        Vec at = units->position.at[units->awake.at[i]];
        crowd->cell.at[i] =
            row_start(layer, cell_of(layer, at.y)) + (cell_of(layer, at.x) & (layer->side - 1));
        start[crowd->cell.at[i] + 2]++;
    }
    for (uint32_t cell = 2; cell < cells + 2; cell++) start[cell] += start[cell - 1];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = start[crowd->cell.at[i] + 1]++, unit = units->awake.at[i];
        crowd->sorted.at[index] = unit;
        crowd->x.at[index] = units->position.at[unit].x;
        crowd->y.at[index] = units->position.at[unit].y;
        crowd->reach.at[index] = crowd->unsorted_reach.at[i];
    }
    memcpy(units->awake.at, crowd->sorted.at, count * sizeof *units->awake.at);
}

typedef struct Scan {
    uint32_t own, *found, count, capacity;
    float x, y, reach;
} Scan;

static inline void scan_cells(const Crowd *crowd, Scan *scan, uint32_t first_cell, uint32_t end_cell) {
    uint32_t end = crowd->cell_start.at[end_cell];
    for (uint32_t first = crowd->cell_start.at[first_cell]; first < end; first += WIDE_LANES) {
        Wide x = wide_load(crowd->x.at + first) - scan->x, y = wide_load(crowd->y.at + first) - scan->y;
        Wide reach = wide_load(crowd->reach.at + first) + scan->reach;
        uint32_t bits = wide_bits(x * x + y * y < reach * reach);
        if (end - first < WIDE_LANES) bits &= (1u << (end - first)) - 1;
        while (bits) {
            uint32_t index = first + take_bit(&bits);
            if (scan->count < scan->capacity) scan->found[scan->count] = index;
            scan->count += index != scan->own;
        }
    }
}

// Never more than once around the grid.
static uint32_t cell_span(const CrowdLayer *layer, uint32_t first, float last_coordinate) {
    uint32_t span = cell_of(layer, last_coordinate) - first + 1;
    return span < layer->side ? span : layer->side;
}

uint32_t crowd_neighbours(const Crowd *crowd, uint32_t index, uint32_t *neighbours, uint32_t capacity) {
    Scan scan = {
        index, neighbours, 0, capacity, crowd->x.at[index], crowd->y.at[index], crowd->reach.at[index]};
    for (const CrowdLayer *layer = crowd->layers; layer < crowd->layers + CROWD_LAYERS; layer++) {
        if (!layer->count) continue;
        float range = scan.reach + layer->reach;
        uint32_t left = cell_of(layer, scan.x - range), columns = cell_span(layer, left, scan.x + range);
        uint32_t top = cell_of(layer, scan.y - range), rows = cell_span(layer, top, scan.y + range);
        left &= layer->side - 1;
        uint32_t wrapped = left + columns > layer->side ? left + columns - layer->side : 0;
        for (uint32_t row = top; row < top + rows; row++) {
            uint32_t start = row_start(layer, row);
            scan_cells(crowd, &scan, start + left, start + left + columns - wrapped);
            if (wrapped) scan_cells(crowd, &scan, start, start + wrapped);
        }
    }
    return scan.count;
}
