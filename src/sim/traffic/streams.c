// The grid of walkers, and a coarse one of their directions and speeds that spares most units any looking.
#include "sim/traffic/streams.h"

#include "sim/traffic/rank.h"
#include "sim/units/update_rate.h"

#define CELL_RADII 3.5f
#define SAME_WAY 0.7f // cosine
#define SLOWER_SHARE 0.85f
#define STRANGER_RADII 30.0f
#define SLOWEST_STEP 20.0f

enum { FILL_PERIOD = 2, DECISION_PERIOD = 8, ORDER_SHIFT = 32, LEAST_SIDE = 64, BRIDGED_CELLS = 1 };
enum { COARSE = 16, COARSE_SHRINK = 4, OCTANTS = 8, ALL_OCTANTS = (1 << OCTANTS) - 1 };

static uint32_t side_for(uint32_t count) {
    uint32_t side = LEAST_SIDE;
    while (side * side < 2 * count) side *= 2;
    return side;
}

bool streams_reserve(Traffic *traffic, Memory *memory, uint32_t rows) {
    size_t side = side_for(rows), coarse_side = side / COARSE_SHRINK;
    return array_reserve(memory, &traffic->walkers, side * side) &&
           array_reserve(memory, &traffic->headings, coarse_side * coarse_side);
}

static uint64_t *headings_at(const Streams *streams, Vec at, int right, int down) {
    return &streams->traffic->headings.at[streams_cell(at, streams->cells_per_unit / COARSE,
                                                       streams->side / COARSE_SHRINK, right, down)];
}

static uint32_t octant_bit(Vec way) {
    uint32_t quarter = way.y >= 0 ? way.x < 0 : 2 + (way.x >= 0);
    return 1u << (2 * quarter + ((fabsf(way.y) > fabsf(way.x)) != quarter % 2));
}

// One bit for each step of speed, above the octants, so that the bits below a unit's own stand for slower
// units.
static uint32_t speed_bit(float speed) {
    uint32_t bit = 1u << OCTANTS;
    while (speed > SLOWEST_STEP && bit < 1u << 31) {
        speed *= SLOWER_SHARE;
        bit <<= 1;
    }
    return bit;
}

// Above the speeds. Two orders that share a bit overlook each other, and are left to the rules of contact.
static uint64_t order_bit(const Units *units, uint32_t unit) {
    return (uint64_t)1 << (ORDER_SHIFT + units->journey.at[unit].order % ORDER_SHIFT);
}

// Every cell also holds what the cells around it do, so only those on the segment are read.
static uint32_t headings_along(const View *view, Vec from, Vec to) {
    const Streams *streams = view->streams;
    uint64_t own = orders_of(streams->orders, view->unit)->verb == MUSTER_DO_PATROL
                       ? 0
                       : order_bit(streams->units, view->unit),
             seen = 0;
    if (streams->orders_seen == own) return 0;
    int steps = 1 + (int)(distance(from, to) * streams->cells_per_unit / COARSE);
    for (int step = 0; step <= steps; step++)
        seen |= *headings_at(streams, mix(from, to, (float)step / (float)steps), 0, 0);
    return (seen & ~own) >> ORDER_SHIFT ? (uint32_t)seen : 0;
}

static uint32_t octants_around(Vec way) {
    uint32_t octant = octant_bit(way);
    return (octant | octant << 1 | octant >> 1 | octant << (OCTANTS - 1) | octant >> (OCTANTS - 1)) &
           ALL_OCTANTS;
}

bool streams_may_walk(const View *view, Vec from, Vec to, Vec way) {
    return headings_along(view, from, to) & octants_around(way);
}

bool streams_may_be_slower(const View *view, Vec from, Vec to) {
    uint32_t headings = headings_along(view, from, to);
    return headings && (headings & (speed_bit(view->speed) - 1)) > ALL_OCTANTS;
}

Kind streams_kind(const View *view, Vec point, uint32_t *walker) {
    const Units *units = view->streams->units;
    *walker = streams_walker(view->streams, point);
    if (*walker == NONE) return KIND_OTHER;
    Vec wanted = units->preferred.at[*walker];
    float along = dot(wanted, view->ahead);
    if (squared(along) <= squared(SAME_WAY) * length_squared(wanted)) return KIND_OTHER;
    return along < 0                                                   ? KIND_ONCOMING
           : units->top_speed.at[*walker] < SLOWER_SHARE * view->speed ? KIND_SLOWER
                                                                       : KIND_OWN;
}

static void widen(const View *view, Extent *extent, uint32_t unit) {
    const Units *units = view->streams->units;
    float across = dot(sub(units->position.at[unit], view->at), view->right);
    extent->left = lesser(extent->left, across - units->radius.at[unit]);
    extent->right = greater(extent->right, across + units->radius.at[unit]);
}

// It reads two cells deep, away from the viewer's front, since a stream's edge is ragged.
Extent streams_measure(const View *view, uint32_t member, Kind kind, int most_cells) {
    const Streams *streams = view->streams;
    Vec deeper = scale(view->ahead, kind == KIND_OWN ? -streams->cell : streams->cell);
    Extent extent = {FAR_AWAY, -FAR_AWAY};
    widen(view, &extent, member);
    for (int flank = -1; flank <= 1; flank += 2)
        for (int cells = 1, last = 0; cells <= last + 1 + BRIDGED_CELLS && cells <= most_cells; cells++) {
            Vec point = add_scaled(streams->units->position.at[member], view->right,
                                   (float)(flank * cells) * streams->cell);
            uint32_t found;
            if (streams_kind(view, point, &found) != kind &&
                streams_kind(view, add(point, deeper), &found) != kind)
                continue;
            widen(view, &extent, found);
            last = cells;
        }
    return extent;
}

// Those who wait for a gate, or have their turn in it, are kept apart by the gate's own rules.
static bool is_walker(const Units *units, uint32_t unit, Precedence precedence) {
    return precedence == PRECEDENCE_MOVING && !is_zero(units->preferred.at[unit]);
}

static void fill_grids(Streams *streams) {
    const Units *units = streams->units;
    Traffic *traffic = streams->traffic;
    float radii = 0;
    for (uint32_t i = 0; i < units->awake.count; i++) radii += units->radius.at[units->awake.at[i]];
    streams->cell = CELL_RADII * roundf(radii / (float)units->awake.count);
    streams->cells_per_unit = 1 / streams->cell;
    streams->side = side_for(units->awake.count);
    size_t side = streams->side, coarse_side = side / COARSE_SHRINK;
    (void)array_reset(units->memory, &traffic->walkers, side * side, 0xff); // the room is reserved
    (void)array_reset(units->memory, &traffic->headings, coarse_side * coarse_side, 0);
    streams->orders_seen = 0;
    const uint64_t *last_cell = NULL;
    uint64_t marked = 0;
    float last_speed = 0;
    uint32_t speed = 0;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (!is_walker(units, unit, traffic->passages.at[unit].precedence)) continue;
        Vec at = units->position.at[unit];
        traffic->walkers.at[streams_cell(at, streams->cells_per_unit, streams->side, 0, 0)] = unit;
        if (units->top_speed.at[unit] != last_speed) speed = speed_bit(units->top_speed.at[unit]);
        last_speed = units->top_speed.at[unit];
        uint64_t bits = octant_bit(units->preferred.at[unit]) | speed | order_bit(units, unit);
        if (headings_at(streams, at, 0, 0) != last_cell) marked = 0;
        last_cell = headings_at(streams, at, 0, 0);
        if ((marked & bits) == bits) continue;
        marked |= bits;
        streams->orders_seen |= order_bit(units, unit);
        for (int around = 0; around < 9; around++)
            *headings_at(streams, at, around % 3 - 1, around / 3 - 1) |= bits;
    }
}

Streams streams_survey(Traffic *traffic, const Orders *orders) {
    TrafficState *now = &traffic->now;
    const Units *units = orders->units;
    Streams streams = {traffic,
                       orders,
                       units,
                       now->stream_side,
                       (uint64_t)now->stream_orders << ORDER_SHIFT,
                       now->stream_side ? 1 / now->stream_cell : 0,
                       now->stream_cell};
    // With long strides it falls between two servings of the gates.
    bool due = units->now.longest_stride == 1 ? units->now.tick % FILL_PERIOD == 0
                                              : units->now.tick % units->now.longest_stride == 1;
    if (!due && now->stream_side) return streams;
    fill_grids(&streams);

    now->stream_tick = units->now.tick;
    now->stream_side = streams.side;
    now->stream_cell = streams.cell;
    now->stream_orders = (uint32_t)(streams.orders_seen >> ORDER_SHIFT);
    return streams;
}

// Whether units of other orders may be walking against or across its way, near enough for the rules to
// matter.
static bool meets_strangers(const Streams *streams, uint32_t unit) {
    const Units *units = streams->units;
    View view = {.streams = streams,
                 .unit = unit,
                 .at = units->position.at[unit],
                 .ahead = normalized(units->preferred.at[unit])};
    Vec far =
        add_scaled(view.at, view.ahead,
                   STRANGER_RADII * units->radius.at[unit] + 2 * orders_of(streams->orders, unit)->spread);
    uint32_t seen = headings_along(&view, view.at, far) & ALL_OCTANTS;
    return seen && seen & ~octants_around(view.ahead);
}

void streams_decide(const Streams *streams, uint32_t unit) {
    const Units *units = streams->units;
    if (!update_rate_chore_is_due(units, units->update_rate.at[unit].steered_at, FILL_PERIOD * unit,
                                  DECISION_PERIOD))
        return;
    Passage *passage = &streams->traffic->passages.at[unit];
    PathCursor *path = &units->path.at[unit];
    if (path->clump != NO_CLUMP) path->strangers_near = meets_strangers(streams, unit);
    if (path->in_ranks || units->settings->stream_rules == 0 ||
        !is_walker(units, unit, passage->precedence)) {
        passage->veer = 0;
        passage->stops_for = NONE;
        passage->rounds_corner = false;
        return;
    }
    Vec ahead = normalized(units->preferred.at[unit]);
    View view = {streams,
                 unit,
                 units->position.at[unit],
                 ahead,
                 right_of(ahead),
                 units->radius.at[unit],
                 units->top_speed.at[unit],
                 units_route_left(units, unit)};
    if (bands_decide(&view, passage)) return;
    // A lane is measured once, so the grid must show the crowd as it has set off.
    if (units->progress.at[unit].started_tick <= streams->traffic->now.stream_tick)
        corners_decide(&view, passage);
    passing_decide(&view, passage);
    crossing_decide(&view, passage);
}
