// A wrapping grid of linked lists.
#include "sim/base/disc_grid.h"

#include "sim/base/keys.h"

enum { LEAST_SIDE = 16, EMPTY_BYTES = 0xff, CELL_BIAS = 1 << 16 };

static const struct {
    float largest, cells_per_unit;
} TIERS[DISC_TIERS] = {{5, 1 / 20.0f}, {14, 1 / 56.0f}, {40, 1 / 128.0f}, {MUSTER_MAX_RADIUS, 1 / 320.0f}};

static int tier_of(float radius) {
    int tier = 0;
    while (tier < DISC_TIERS - 1 && radius > TIERS[tier].largest) tier++;
    return tier;
}

static uint32_t cell_of(float coordinate, int tier) {
    return (uint32_t)((int32_t)(coordinate * TIERS[tier].cells_per_unit) + CELL_BIAS);
}

// The cell in which a tier of a layer has its origin.
typedef struct Corner {
    uint32_t column, row;
} Corner;

static Corner corner_of(const DiscGrid *grid, int tier, uint32_t layer) {
    uint32_t dice = layer ? scramble(layer) : 0;
    return (Corner){dice >> 16, (dice & UINT16_MAX) + (uint32_t)tier * grid->shape.side / DISC_TIERS};
}

static uint32_t head_index(const DiscGrid *grid, uint32_t column, uint32_t row) {
    uint32_t side = grid->shape.side;
    return (row & (side - 1)) * side + (column & (side - 1));
}

static uint32_t *head_of(DiscGrid *grid, const Disc *disc) {
    int tier = tier_of(disc->radius);
    Corner corner = corner_of(grid, tier, disc->layer);
    return &grid->heads.at[head_index(grid, corner.column + cell_of(disc->at.x, tier),
                                      corner.row + cell_of(disc->at.y, tier))];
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

void disc_grid_put(DiscGrid *grid, uint32_t number, Vec at, float radius, uint32_t layer) {
    disc_grid_take(grid, number);
    grid->discs.at[number] = (Disc){at, radius, NONE, layer};
    grid->shape.layers[layer / 32] |= 1u << layer % 32;
    if (radius > (float)(MUSTER_MAX_RADIUS + grid->shape.oversize))
        grid->shape.oversize = (uint32_t)radius + 1 - MUSTER_MAX_RADIUS;
    grid->shape.in_tier[tier_of(radius)]++;
    link_disc(grid, number);
}

void disc_grid_take(DiscGrid *grid, uint32_t number) {
    Disc *disc = &grid->discs.at[number];
    if (!disc_grid_has(grid, number)) return;
    uint32_t *link = head_of(grid, disc);
    while (*link != number) link = &grid->discs.at[*link].next;
    *link = disc->next;
    grid->shape.in_tier[tier_of(disc->radius)]--;
    *disc = (Disc){0};
}

// Never more than once around the grid.
static uint32_t last_cell(const DiscGrid *grid, uint32_t first, uint32_t last) {
    return last - first < grid->shape.side ? last : first + grid->shape.side - 1;
}

static float largest_in(const DiscGrid *grid, int tier) {
    return TIERS[tier].largest + (tier == DISC_TIERS - 1 ? (float)grid->shape.oversize : 0);
}

typedef struct Cells {
    uint32_t left, right, top, bottom;
} Cells;

static inline Cells cells_in(const DiscGrid *grid, int tier, uint32_t layer, Box box) {
    Corner corner = corner_of(grid, tier, layer);
    uint32_t left = corner.column + cell_of(box.low.x, tier), top = corner.row + cell_of(box.low.y, tier);
    return (Cells){left, last_cell(grid, left, corner.column + cell_of(box.high.x, tier)), top,
                   last_cell(grid, top, corner.row + cell_of(box.high.y, tier))};
}

uint32_t disc_grid_find(const DiscGrid *grid, uint32_t layer, Vec at, float radius,
                        bool (*visit)(void *, uint32_t), void *context) {
    if (layer == NO_LAYER) return NONE;
    for (int tier = 0; tier < DISC_TIERS; tier++) {
        if (!grid->shape.in_tier[tier]) continue;
        Cells cells = cells_in(grid, tier, layer, box_around(at, radius + largest_in(grid, tier)));
        for (uint32_t row = cells.top; row <= cells.bottom; row++)
            for (uint32_t column = cells.left; column <= cells.right; column++)
                for (uint32_t number = grid->heads.at[head_index(grid, column, row)]; number != NONE;
                     number = grid->discs.at[number].next) {
                    const Disc *disc = &grid->discs.at[number];
                    if (distance_squared(disc->at, at) < squared(radius + disc->radius) &&
                        disc->layer == layer && tier_of(disc->radius) == tier &&
                        (!visit || visit(context, number)))
                        return number;
                }
    }
    return NONE;
}

static void scan_tier(const DiscGrid *grid, int tier, uint32_t layer, Box box,
                      void (*visit)(void *, uint32_t), void *context) {
    Cells cells = cells_in(grid, tier, layer, box_grown(box, largest_in(grid, tier)));
    for (uint32_t row = cells.top; row <= cells.bottom; row++)
        for (uint32_t column = cells.left; column <= cells.right; column++)
            for (uint32_t number = grid->heads.at[head_index(grid, column, row)]; number != NONE;
                 number = grid->discs.at[number].next) {
                const Disc *disc = &grid->discs.at[number];
                if (boxes_touch(box, box_around(disc->at, disc->radius)) && disc->layer == layer &&
                    tier_of(disc->radius) == tier)
                    visit(context, number);
            }
}

void disc_grid_scan(const DiscGrid *grid, Box box, void (*visit)(void *, uint32_t), void *context) {
    for (uint32_t word = 0; word < COUNT_OF(grid->shape.layers); word++)
        for (uint32_t bits = grid->shape.layers[word]; bits; bits &= bits - 1)
            for (int tier = 0; tier < DISC_TIERS; tier++)
                if (grid->shape.in_tier[tier])
                    scan_tier(grid, tier, 32 * word + (uint32_t)__builtin_ctz(bits), box, visit, context);
}

void disc_grid_release(DiscGrid *grid, Memory *memory) {
    disc_grid_clear(grid);
    array_release(memory, &grid->discs);
    array_release(memory, &grid->heads);
}
