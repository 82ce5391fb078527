// A wrapping grid of linked lists.
#include "sim/base/disc_grid.h"

#include <string.h>

#include "sim/base/keys.h"

#define LIST_END 0x80000000u // in a DiscIndex, with the number of the list

enum {
    LEAST_SIDE = 16,
    LARGEST_PLAIN_SIDE = 32,
    EMPTY_BYTES = 0xff,
    CELL_BIAS = 1 << 16,
    WIPED_FOR_A_LINK = 32,
    LISTS_ABREAST = 32
};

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

static Corner corner_of(const DiscGridShape *shape, int tier, uint32_t layer) {
    uint32_t dice = layer ? scramble(layer) : 0;
    return (Corner){dice >> 16, (dice & UINT16_MAX) + (uint32_t)tier * shape->side / DISC_TIERS};
}

// The rows of a large grid shift each time that they wrap, so that a long front does not lie on itself.
static inline uint32_t skew_of(const DiscGridShape *shape, uint32_t row) {
    return shape->side > LARGEST_PLAIN_SIDE ? (row >> __builtin_ctz(shape->side)) * (shape->side * 3 / 8 + 1)
                                            : 0;
}

static inline uint32_t head_index(const DiscGridShape *shape, uint32_t column, uint32_t row) {
    uint32_t side = shape->side;
    return (row & (side - 1)) * side + ((column + skew_of(shape, row)) & (side - 1));
}

static uint32_t list_of(const DiscGridShape *shape, Vec at, float radius, uint32_t layer) {
    int tier = tier_of(radius);
    Corner corner = corner_of(shape, tier, layer);
    return head_index(shape, corner.column + cell_of(at.x, tier), corner.row + cell_of(at.y, tier));
}

static uint32_t *head_of(DiscGrid *grid, const Disc *disc) {
    return &grid->heads.at[list_of(&grid->shape, disc->at, disc->radius, disc->layer)];
}

static void link_disc(DiscGrid *grid, uint32_t number) {
    uint32_t *head = head_of(grid, &grid->discs.at[number]);
    grid->discs.at[number].next = *head;
    *head = number;
}

static uint32_t side_for(uint32_t count) {
    uint32_t side = LEAST_SIDE;
    while (2 * side * side < count) side *= 2;
    return side;
}

bool disc_grid_reserve(DiscGrid *grid, Memory *memory, uint32_t count) {
    if (count <= grid->discs.count) return true; // grids are hashed, so room for nothing must leave no trace
    uint32_t side = side_for(count), cells = side * side;
    if (!array_reserve(memory, &grid->heads, cells) || !array_resize(memory, &grid->discs, count, 0))
        return false;
    if (side == grid->shape.side) return true;
    grid->shape.side = side;
    for (grid->heads.count = 0; grid->heads.count < cells;) grid->heads.at[grid->heads.count++] = NO_DISC;
    for (uint32_t number = 0; number < grid->discs.count; number++)
        if (disc_grid_has(grid, number)) link_disc(grid, number);
    return true;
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
    grid->discs.at[number] = (Disc){at, radius, NO_DISC, layer};
    grid->shape.layers[layer / 32] |= 1u << layer % 32;
    if (radius > (float)(MUSTER_MAX_RADIUS + grid->shape.oversize))
        grid->shape.oversize = (uint32_t)radius + 1 - MUSTER_MAX_RADIUS;
    grid->shape.in_tier[tier_of(radius)]++;
    link_disc(grid, number);
}

void disc_grid_take(DiscGrid *grid, uint32_t number) {
    Disc *disc = &grid->discs.at[number];
    if (!disc_grid_has(grid, number)) return;
    uint32_t *head = head_of(grid, disc);
    if (*head == number) {
        *head = disc->next;
    } else {
        Disc *before = &grid->discs.at[*head];
        while (before->next != number) before = &grid->discs.at[before->next];
        before->next = disc->next;
    }
    grid->shape.in_tier[tier_of(disc->radius)]--;
    *disc = (Disc){0};
}

// Never more than once around the grid.
static uint32_t last_cell(const DiscGridShape *shape, uint32_t first, uint32_t last) {
    return last - first < shape->side ? last : first + shape->side - 1;
}

static float largest_in(const DiscGridShape *shape, int tier) {
    return TIERS[tier].largest + (tier == DISC_TIERS - 1 ? (float)shape->oversize : 0);
}

typedef struct Cells {
    uint32_t left, right, top, bottom;
} Cells;

static inline Cells cells_in(const DiscGridShape *shape, int tier, uint32_t layer, Box box) {
    Corner corner = corner_of(shape, tier, layer);
    uint32_t left = corner.column + cell_of(box.low.x, tier), top = corner.row + cell_of(box.low.y, tier);
    uint32_t right = corner.column + cell_of(box.high.x, tier),
             bottom = corner.row + cell_of(box.high.y, tier);
    if (bottom - top >= shape->side && shape->side > LARGEST_PLAIN_SIDE)
        right = left + shape->side; // any skew
    return (Cells){left, last_cell(shape, left, right), top, last_cell(shape, top, bottom)};
}

uint32_t disc_grid_find(const DiscGrid *grid, uint32_t layer, Vec at, float radius,
                        bool (*visit)(void *, uint32_t), void *context) {
    if (layer == NO_LAYER) return NONE;
    for (int tier = 0; tier < DISC_TIERS; tier++) {
        if (!grid->shape.in_tier[tier]) continue;
        Cells cells =
            cells_in(&grid->shape, tier, layer, box_around(at, radius + largest_in(&grid->shape, tier)));
        for (uint32_t row = cells.top; row <= cells.bottom; row++)
            for (uint32_t column = cells.left; column <= cells.right; column++)
                for (uint32_t number = grid->heads.at[head_index(&grid->shape, column, row)];
                     number != NO_DISC; number = grid->discs.at[number].next) {
                    const Disc *disc = &grid->discs.at[number];
                    if (distance_squared(disc->at, at) < squared(radius + disc->radius) &&
                        disc->layer == layer && tier_of(disc->radius) == tier &&
                        (!visit || visit(context, number)))
                        return number;
                }
    }
    return NONE;
}

typedef struct Listing {
    Vec at;
    float radius, above, up_to; // the last two bound the radii of the tier
    uint32_t layer;
    uint32_t *list, count, last;
} Listing;

// It takes a disc of each list in turn and never branches on one, so that their loads overlap and the
// processor has no list's end to guess.
static inline void list_abreast(const Disc *discs, uint32_t *cursors, uint32_t count, Listing *into) {
    Listing own = *into;
    for (uint32_t taken = 0; taken != count; taken++) {
        uint32_t number = cursors[taken % LISTS_ABREAST];
        Disc disc = discs[number];
        cursors[count % LISTS_ABREAST] = disc.next;
        count += disc.next != NO_DISC;
        own.list[own.count < own.last ? own.count : own.last] = number;
        own.count += (distance_squared(disc.at, own.at) < squared(own.radius + disc.radius)) &
                     (disc.layer == own.layer) & (disc.radius > own.above) & (disc.radius <= own.up_to);
    }
    into->count = own.count;
}

uint32_t disc_grid_list(const DiscGrid *grid, uint32_t layer, Vec at, float radius, uint32_t *list,
                        uint32_t room) {
    Listing listing = {at, radius, .layer = layer, .last = room - 1};
    listing.list = list;
    for (int tier = 0; tier < DISC_TIERS && layer != NO_LAYER; tier++) {
        if (!grid->shape.in_tier[tier]) continue;
        listing.above = tier ? TIERS[tier - 1].largest : 0;
        listing.up_to = largest_in(&grid->shape, tier);
        Cells cells = cells_in(&grid->shape, tier, layer, box_around(at, radius + listing.up_to));
        uint32_t cursors[LISTS_ABREAST], count = 0, mask = grid->shape.side - 1;
        for (uint32_t row = cells.top; row <= cells.bottom; row++) {
            const uint32_t *heads = &grid->heads.at[(row & mask) * grid->shape.side];
            uint32_t skew = skew_of(&grid->shape, row);
            for (uint32_t column = cells.left; column <= cells.right; column++) {
                cursors[count] = heads[(column + skew) & mask];
                count += cursors[count] != NO_DISC;
                if (count < LISTS_ABREAST) continue;
                list_abreast(grid->discs.at, cursors, count, &listing);
                count = 0;
            }
        }
        list_abreast(grid->discs.at, cursors, count, &listing);
    }
    return listing.count;
}

static void scan_tier(const DiscGrid *grid, int tier, uint32_t layer, Box box,
                      void (*visit)(void *, uint32_t), void *context) {
    Cells cells = cells_in(&grid->shape, tier, layer, box_grown(box, largest_in(&grid->shape, tier)));
    for (uint32_t row = cells.top; row <= cells.bottom; row++)
        for (uint32_t column = cells.left; column <= cells.right; column++)
            for (uint32_t number = grid->heads.at[head_index(&grid->shape, column, row)]; number != NO_DISC;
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

// ---- The index ----------------------------------------------------------------------------------------

bool disc_index_reserve(DiscIndex *index, Memory *memory, uint32_t count) {
    return array_reserve(memory, &index->heads, (size_t)side_for(count) * side_for(count)) &&
           (count <= index->next.count || array_resize(memory, &index->next, count, EMPTY_BYTES));
}

void disc_index_free(DiscIndex *index, Memory *memory) {
    array_free(memory, &index->next);
    array_free(memory, &index->heads);
}

void disc_index_clear(DiscIndex *index, uint32_t expected) {
    uint32_t *next = index->next.at, side = side_for(expected);
    if (index->count > index->next.count / WIPED_FOR_A_LINK)
        memset(next, EMPTY_BYTES, index->next.count * sizeof *next);
    else
        for (uint32_t list = 0; list < index->heads.count; list++)
            for (uint32_t number = index->heads.at[list], after; number < LIST_END; number = after) {
                after = next[number];
                next[number] = NONE;
            }
    index->shape = (DiscGridShape){.side = side};
    index->count = 0;
    index->heads.count = side * side;
    for (uint32_t list = 0; list < index->heads.count; list++) index->heads.at[list] = LIST_END | list;
}

// The disc may have moved, so only its list can tell where it was put.
static void unlink_from_index(DiscIndex *index, uint32_t number) {
    uint32_t *next = index->next.at, end = number;
    while (end < LIST_END) end = next[end];
    uint32_t *link = &index->heads.at[end - LIST_END];
    while (*link != number) link = &next[*link];
    *link = next[number];
    index->count--;
}

void disc_index_put(DiscIndex *index, uint32_t number, Vec at, float radius) {
    if (index->next.at[number] != NONE) unlink_from_index(index, number);
    uint32_t *head = &index->heads.at[list_of(&index->shape, at, radius, 0)];
    index->next.at[number] = *head;
    *head = number;
    index->shape.in_tier[tier_of(radius)] = true;
    index->count++;
}

bool disc_index_has_cells_for(const DiscIndex *index, uint32_t more) {
    return (size_t)index->count + more <= 4 * (size_t)index->heads.count;
}

void disc_index_scan(const DiscIndex *index, const Vec *centres, const float *radii, Box box,
                     void (*visit)(void *, uint32_t), void *context) {
    const DiscGridShape *shape = &index->shape;
    for (int tier = 0; tier < DISC_TIERS; tier++) {
        if (!shape->in_tier[tier]) continue;
        Cells cells = cells_in(shape, tier, 0, box_grown(box, largest_in(shape, tier)));
        for (uint32_t row = cells.top; row <= cells.bottom; row++)
            for (uint32_t column = cells.left; column <= cells.right; column++)
                for (uint32_t number = index->heads.at[head_index(shape, column, row)]; number < LIST_END;
                     number = index->next.at[number])
                    if (boxes_touch(box, box_around(centres[number], radii[number])) &&
                        tier_of(radii[number]) == tier)
                        visit(context, number);
    }
}
