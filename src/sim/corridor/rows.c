// Makes a corridor's rows along its base route, and keeps the pools that hold them.
#include <string.h>

#include "sim/base/keys.h"
#include "sim/corridor/corridors.h"

#define PITCH_RADII 3.0f
#define WIDEST_SPREADS 1.4f // a clump's half width, were it not strung out
#define SPARE_WIDTH 1.4f    // so that it can pass to one side of its base route
#define SHARPEST_BEND 0.88f // cosine, between a row's way and its leg

enum { LEAST_FLANK = 3, WIDEST_FLANK = 400, POSITIONS_PER_MEMBER = 96, SPARE_POSITIONS = 4096 };
enum { REVIEW_PERIOD = 64, UNUSED_TICKS = 240, STANDING_TICKS = 120 };

// Reads a base route, which is taken to go on straight before its start and past its end.
typedef struct Reader {
    const Waypoint *waypoints;
    uint32_t to, leg;
    Vec from;
    float passed;
} Reader;

static Vec leg_way(const Reader *reader) {
    return direction(reader->from, reader->waypoints[reader->to].at);
}

// `along` must only grow.
static Vec read_point(Reader *reader, float along) {
    for (const Waypoint *to; (to = &reader->waypoints[reader->to])->next != NONE &&
                             reader->passed + distance(reader->from, to->at) < along;
         reader->leg++) {
        reader->passed += distance(reader->from, to->at);
        reader->from = to->at;
        reader->to = to->next;
    }
    return add_scaled(reader->from, leg_way(reader), along - reader->passed);
}

// A row looks along a stretch as long as it is wide, so that its lanes do not fold in a gentle bend.
static void make_rows(Corridors *corridors, Corridor *corridor, float first_along, float length) {
    const Clump *clump = corridor_clump(corridors, corridor);
    Reader here = {corridors->orders->routes.waypoints.at, clump->waypoint, 0, clump->start, 0},
           behind = here, ahead = here;
    float look = (float)corridor->flank * corridor->pitch;
    for (uint32_t i = 0; i < corridor->rows.count; i++) {
        float along = first_along + (float)i * corridor->pitch;
        Vec at = read_point(&here, along),
            way = direction(read_point(&behind, along - look), read_point(&ahead, along + look));
        *corridor_row(corridors, corridor, i) =
            (Row){.at = at, .way = way, .left = length - along, .leg = here.leg};
        bool aloft = here.leg && here.waypoints[clump->waypoint - (here.leg - 1)].jump != NONE;
        if (aloft || dot(way, leg_way(&here)) < SHARPEST_BEND)
            corridor_row(corridors, corridor, i)->way = vec(0, 0);
    }
}

Corridor *corridor_open(Corridors *corridors, uint32_t clump_row) {
    Orders *orders = corridors->orders;
    const Clump *clump = &orders->clumps.at[clump_row];
    if (clump_row >= corridors->list.count &&
        !array_resize(orders->memory, &corridors->list, clump_row + 1, 0))
        return NULL;
    Corridor *corridor = &corridors->list.at[clump_row];
    corridor->used_tick = orders->units->now.tick;
    if (corridor->clump_serial == clump->serial) return corridor;

    const Waypoint *waypoints = orders->routes.waypoints.at, *first = &waypoints[clump->waypoint];
    float radius = orders->nav->state.radii[clump->size_class], pitch = PITCH_RADII * radius;
    float spread = PACKED_RADIUS * pitch * sqrtf((float)clump->members),
          reach = orders->list.at[orders_find(orders, clump->order_serial)].spread;
    float length = distance(clump->start, first->at) + first->left,
          last_leg = first->next == NONE ? length : waypoints[first->last + 1].left;
    float flank = SPARE_WIDTH * clamp(clump->half_width, spread / 2, WIDEST_SPREADS * spread) / pitch;
    Corridor made = {.clump_serial = clump->serial,
                     .flank = (int32_t)clamp(flank, LEAST_FLANK, WIDEST_FLANK),
                     .radius = radius,
                     .pitch = pitch,
                     .last_leg = clump->waypoint - first->last,
                     .ends_straight = last_leg > reach,
                     .revision = 1,
                     .map_revision = orders->nav->state.map_revision,
                     .standing_revision = orders->nav->state.standing_revision,
                     .used_tick = corridor->used_tick};
    uint32_t behind = 2 + (uint32_t)(clump->depth / pitch),
             most = (POSITIONS_PER_MEMBER * clump->members + SPARE_POSITIONS) / corridor_lanes(&made);
    uint32_t rows = (uint32_t)lesser((float)behind + (length + reach) / pitch + 1, (float)most);
    made.rows = (Span){corridors->rows.count, rows};
    made.first_position = corridors->holders.count;
    size_t positions = (size_t)made.first_position + (size_t)rows * corridor_lanes(&made);
    if (!array_reserve(orders->memory, &corridors->holders, positions) ||
        !array_reserve(orders->memory, &corridors->marks, positions) ||
        !array_reserve(orders->memory, &corridors->offsets, positions) ||
        !array_reserve(orders->memory, &corridors->pressures, positions) ||
        !array_resize(orders->memory, &corridors->rows, (size_t)made.rows.first + rows, 0))
        return NULL;
    (void)array_resize(orders->memory, &corridors->holders, positions, 0xff);
    (void)array_resize(orders->memory, &corridors->offsets, positions, 0);
    (void)array_resize(orders->memory, &corridors->marks, positions, 0);
    (void)array_resize(orders->memory, &corridors->pressures, positions, SHUT);
    *corridor = made;
    make_rows(corridors, corridor, -(float)behind * pitch, length);
    return corridor;
}

static void move_down(Corridors *corridors, Corridor *corridor, uint32_t first_row, uint32_t first_position) {
    size_t count = (size_t)corridor->rows.count * corridor_lanes(corridor), from = corridor->first_position;
    memmove(corridors->rows.at + first_row, corridors->rows.at + corridor->rows.first,
            corridor->rows.count * sizeof(Row));
    memmove(corridors->holders.at + first_position, corridors->holders.at + from, count * sizeof(uint32_t));
    memmove(corridors->offsets.at + first_position, corridors->offsets.at + from, count * sizeof(float));
    memmove(corridors->marks.at + first_position, corridors->marks.at + from, count);
    memmove(corridors->pressures.at + first_position, corridors->pressures.at + from, count);
    corridor->rows.first = first_row;
    corridor->first_position = first_position;
}

// The pools are only ever appended to, so they are closed up when they are mostly waste.
static void sweep_pools(Corridors *corridors) {
    Memory *memory = corridors->orders->memory;
    Keys *order = &corridors->order;
    size_t used = 0;
    order->count = 0;
    for (uint32_t i = 0; i < corridors->list.count; i++) {
        const Corridor *corridor = &corridors->list.at[i];
        used += (size_t)corridor->rows.count * corridor_lanes(corridor);
        if (corridor->clump_serial && !array_push(memory, order, key_of_whole(corridor->rows.first, i)))
            return;
    }
    if (corridors->holders.count <= 2 * used || !keys_sort_all(memory, order)) return;
    uint32_t rows = 0, positions = 0;
    for (uint32_t i = 0; i < order->count; i++) {
        Corridor *corridor = &corridors->list.at[key_index(order->at[i])];
        move_down(corridors, corridor, rows, positions);
        rows += corridor->rows.count;
        positions += corridor->rows.count * corridor_lanes(corridor);
    }
    corridors->rows.count = rows;
    corridors->holders.count = corridors->offsets.count = corridors->marks.count =
        corridors->pressures.count = positions;
}

void corridors_review(Corridors *corridors) {
    const Orders *orders = corridors->orders;
    const NavState *nav = &orders->nav->state;
    uint32_t tick = orders->units->now.tick;
    for (uint32_t i = 0; i < corridors->list.count; i++) {
        Corridor *corridor = &corridors->list.at[i];
        if (!corridor->clump_serial) continue;
        if (corridor->clump_serial != orders->clumps.at[i].serial ||
            tick > corridor->used_tick + UNUSED_TICKS) {
            *corridor = (Corridor){0};
        } else if (corridor->map_revision != nav->map_revision ||
                   (corridor->standing_revision != nav->standing_revision &&
                    tick > corridor->revised_tick + STANDING_TICKS)) {
            corridor->revision++;
            if (corridor->map_revision != nav->map_revision) corridor->bent_rows = 0;
            corridor->map_revision = nav->map_revision;
            corridor->standing_revision = nav->standing_revision;
            corridor->revised_tick = tick;
        }
    }
    if (corridors->rows.count && tick % REVIEW_PERIOD == 0) sweep_pools(corridors);
}
