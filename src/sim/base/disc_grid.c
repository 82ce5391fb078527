// A wrapping grid of linked lists.
#include "sim/base/disc_grid.h"

#include <string.h>

enum { LEAST_SIDE = 16, EMPTY_BYTES = 0xff, CELL_BIAS = 1 << 16 };

static const struct {
    float largest, cells_per_unit;
} LAYERS[DISC_LAYERS] = {{5, 1 / 20.0f}, {14, 1 / 56.0f}, {40, 1 / 128.0f}, {MUSTER_MAX_RADIUS, 1 / 320.0f}};

static int layer_of(float radius) {
    int layer = 0;
    while (layer < DISC_LAYERS - 1 && radius > LAYERS[layer].largest) layer++;
    return layer;
}

static uint32_t cell_of(float coordinate, int layer) {
    return (uint32_t)((int32_t)(coordinate * LAYERS[layer].cells_per_unit) + CELL_BIAS);
}

static uint32_t head_index(const DiscGrid *grid, int layer, uint32_t column, uint32_t row) {
    uint32_t side = grid->shape.side;
    return ((row + (uint32_t)layer * side / DISC_LAYERS) & (side - 1)) * side + (column & (side - 1));
}

static uint32_t *head_of(DiscGrid *grid, const Disc *disc) {
    int layer = layer_of(disc->radius);
    return &grid->heads.at[head_index(grid, layer, cell_of(disc->at.x, layer), cell_of(disc->at.y, layer))];
}

static void link_disc(DiscGrid *grid, uint32_t number) {
    uint32_t *head = head_of(grid, &grid->discs.at[number]);
    grid->discs.at[number].next = *head;
    *head = number;
}

bool disc_grid_reserve(DiscGrid *grid, Memory *memory, uint32_t count) {
    if (!count) return true; // grids are hashed, so room for nothing must leave no trace
    uint32_t side = grid->shape.side ? grid->shape.side : LEAST_SIDE;
    while (2 * side * side < count) side *= 2;
    size_t cells = (size_t)side * side;
    if (!array_reserve(memory, &grid->heads, cells)) return false;
    if (count > grid->discs.count && !array_resize(memory, &grid->discs, count, 0)) return false;
    if (side == grid->shape.side) return true;
    grid->shape.side = side;
    if (!array_reset(memory, &grid->heads, cells, EMPTY_BYTES)) return false;
    for (uint32_t number = 0; number < grid->discs.count; number++)
        if (disc_grid_has(grid, number)) link_disc(grid, number);
    return true;
}

// A grid has fewer cells than twice its discs, but for the least.
bool disc_grid_set_aside(DiscGrid *grid, Memory *memory, uint32_t count) {
    return array_reserve(memory, &grid->heads, 2 * (size_t)count + (size_t)LEAST_SIDE * LEAST_SIDE) &&
           array_reserve(memory, &grid->discs, count);
}

void disc_grid_clear(DiscGrid *grid) {
    grid->shape = (DiscGridShape){0};
    grid->discs.count = grid->heads.count = 0;
}

void disc_grid_free(DiscGrid *grid, Memory *memory) {
    array_free(memory, &grid->discs);
    array_free(memory, &grid->heads);
}

void disc_grid_put(DiscGrid *grid, uint32_t number, Vec at, float radius) {
    disc_grid_take(grid, number);
    grid->discs.at[number] = (Disc){at, radius, NONE};
    grid->shape.in_layer[layer_of(radius)]++;
    link_disc(grid, number);
}

void disc_grid_take(DiscGrid *grid, uint32_t number) {
    Disc *disc = &grid->discs.at[number];
    if (!disc_grid_has(grid, number)) return;
    uint32_t *link = head_of(grid, disc);
    while (*link != number) link = &grid->discs.at[*link].next;
    *link = disc->next;
    grid->shape.in_layer[layer_of(disc->radius)]--;
    *disc = (Disc){0};
}

// Never more than once around the grid.
static uint32_t last_cell(const DiscGrid *grid, uint32_t first, uint32_t last) {
    return last - first < grid->shape.side ? last : first + grid->shape.side - 1;
}

uint32_t disc_grid_find(const DiscGrid *grid, Vec at, float radius, bool (*visit)(void *, uint32_t),
                        void *context) {
    for (int layer = 0; layer < DISC_LAYERS; layer++) {
        if (!grid->shape.in_layer[layer]) continue;
        Box box = box_around(at, radius + LAYERS[layer].largest);
        uint32_t left = cell_of(box.low.x, layer), right = last_cell(grid, left, cell_of(box.high.x, layer));
        uint32_t top = cell_of(box.low.y, layer), bottom = last_cell(grid, top, cell_of(box.high.y, layer));
        for (uint32_t row = top; row <= bottom; row++)
            for (uint32_t column = left; column <= right; column++)
                for (uint32_t number = grid->heads.at[head_index(grid, layer, column, row)]; number != NONE;
                     number = grid->discs.at[number].next) {
                    const Disc *disc = &grid->discs.at[number];
                    if (distance_squared(disc->at, at) < squared(radius + disc->radius) &&
                        layer_of(disc->radius) == layer && (!visit || visit(context, number)))
                        return number;
                }
    }
    return NONE;
}

void disc_grid_scan(const DiscGrid *grid, Box box, void (*visit)(void *, uint32_t), void *context) {
    for (int layer = 0; layer < DISC_LAYERS; layer++) {
        if (!grid->shape.in_layer[layer]) continue;
        Box wide = box_grown(box, LAYERS[layer].largest);
        uint32_t left = cell_of(wide.low.x, layer),
                 right = last_cell(grid, left, cell_of(wide.high.x, layer));
        uint32_t top = cell_of(wide.low.y, layer), bottom = last_cell(grid, top, cell_of(wide.high.y, layer));
        for (uint32_t row = top; row <= bottom; row++)
            for (uint32_t column = left; column <= right; column++)
                for (uint32_t number = grid->heads.at[head_index(grid, layer, column, row)]; number != NONE;
                     number = grid->discs.at[number].next) {
                    const Disc *disc = &grid->discs.at[number];
                    if (boxes_touch(box, box_around(disc->at, disc->radius)) &&
                        layer_of(disc->radius) == layer)
                        visit(context, number);
                }
    }
}

void disc_grid_release(DiscGrid *grid, Memory *memory) {
    disc_grid_clear(grid);
    array_release(memory, &grid->discs);
    array_release(memory, &grid->heads);
}
