// Gathers the obstacles of a window.
#include "sim/contact/window.h"

#define WINDOW_RADII 3.0f
#define LEAST_WINDOW_RADII 0.5f
#define AHEAD_SHARE 0.8f // of its radius, that a window's centre is put ahead of the point
#define EVERYWHERE 1e9f

enum { MOST_WALL_EDGES = 32, MOST_LISTED = 2 * MOST_OBSTACLES };

_Static_assert(MOST_OBSTACLES % WIDE_LANES == 0 && WINDOW_RUN % WIDE_LANES == 0, "lanes are loaded whole");

static inline void put(Window *window, uint32_t index, Edge edge, uint32_t unit) {
    window->obstacles[index] = (Obstacle){edge, unit};
    window->x[index] = edge.a.x;
    window->y[index] = edge.a.y;
    window->size[index] = edge.radius > 0 ? edge.radius : EVERYWHERE;
}

static void replace_farthest(Window *window, Edge edge, uint32_t unit) {
    float most = edge_distance(&edge, window->centre);
    uint32_t farthest = NONE;
    for (uint32_t i = 0; i < MOST_OBSTACLES; i++) {
        float away = edge_distance(&window->obstacles[i].edge, window->centre);
        if (away <= most) continue;
        most = away;
        farthest = i;
    }
    if (farthest != NONE) put(window, farthest, edge, unit);
}

// Returns whether to give up, for a smaller window. One that has shrunk to a point keeps the nearest.
static inline bool note(Window *window, Edge edge, uint32_t unit) {
    if (window->count < MOST_OBSTACLES)
        put(window, window->count++, edge, unit);
    else if (window->radius > 0)
        window->has_overflowed = true;
    else
        replace_farthest(window, edge, unit);
    return window->has_overflowed;
}

// Most are fellows of its own order or enemies, and those are told from the least data.
static inline bool stands_firm(const Units *units, uint32_t unit, uint32_t other) {
    const Journey *journeys = units->journey.at;
    return (journeys[other].order == journeys[unit].order && journeys[other].chase &&
            !units->chases.at[unit].place) ||
           !units_yields(units, other, unit) || chasing_is_held_off(units, unit, other) ||
           units_fixed(units, other) || units_type(units, unit)->def.ghost;
}

static inline bool note_sleeper(void *context, uint32_t other) {
    Window *window = context;
    const Units *units = window->feeler->orders->units;
    uint32_t unit = window->feeler->unit;
    Vec at = units->position.at[other];
    return other != unit && stands_firm(units, unit, other) &&
           note(window, (Edge){at, at, units->radius.at[other]}, other);
}

// An enemy that makes for a spot is a target there, and no fellow to leave room for.
static inline bool note_spot(void *context, uint32_t other) {
    Window *window = context;
    const Units *units = window->feeler->orders->units;
    const Disc *spot = &window->feeler->spots->discs.at[other];
    uint32_t unit = window->feeler->unit;
    bool gives_way = units->state.at[other] == MUSTER_YIELDING && !chasing_is_held_off(units, unit, other);
    return other != unit && units->team.at[other] == units->team.at[unit] && !gives_way &&
           note(window, (Edge){spot->at, spot->at, spot->radius}, other);
}

static inline void note_discs(Window *window, const DiscGrid *grid, uint32_t layer,
                              bool (*visit)(void *, uint32_t)) {
    uint32_t list[MOST_LISTED];
    float reach = window->radius + window->reach;
    uint32_t count = disc_grid_list(grid, layer, window->centre, reach, list, MOST_LISTED);
    if (count >= MOST_LISTED) {
        disc_grid_find(grid, layer, window->centre, reach, visit, window);
        return;
    }
    for (uint32_t i = 0; i < count; i++) visit(window, list[i]);
}

// False if there are too many.
static bool gather(Window *window, Vec centre, float radius) {
    const Feeler *feeler = window->feeler;
    float reach = radius + window->reach;
    Edge edges[MOST_WALL_EDGES];
    uint32_t walls =
        walls_gather(orders_walls(feeler->orders, feeler->unit), centre, reach, edges, MOST_WALL_EDGES);
    if (walls > MOST_WALL_EDGES && radius > 0) return false;
    window->centre = centre;
    window->radius = radius;
    window->count = 0;
    window->has_overflowed = false;
    for (uint32_t i = 0; i < walls && i < MOST_WALL_EDGES; i++) note(window, edges[i], NONE);
    uint32_t layer = contour_layer(feeler->orders, feeler->unit);
    note_discs(window, &feeler->orders->units->sleepers, layer, note_sleeper);
    note_discs(window, feeler->spots, layer, note_spot);
    for (uint32_t i = window->count; i % WIDE_LANES; i++) {
        window->x[i] = window->y[i] = -EVERYWHERE;
        window->size[i] = 0;
    }
    return !window->has_overflowed;
}

void window_begin(Window *window, const Feeler *feeler, float reach) {
    window->feeler = feeler;
    window->radius = -1;
    window->reach = reach;
    window->widest = WINDOW_RADII * feeler->orders->units->radius.at[feeler->unit];
}

void window_at(Window *window, const Feeler *feeler, Vec at, float reach) {
    window_begin(window, feeler, reach);
    gather(window, at, 0);
}

void window_move(Window *window, Vec at, Vec onward, float far) {
    float least = LEAST_WINDOW_RADII * window->feeler->orders->units->radius.at[window->feeler->unit];
    for (;;) {
        float radius = lesser(window->widest, far / (1 + AHEAD_SHARE));
        if (gather(window, add_scaled(at, onward, AHEAD_SHARE * radius), radius)) return;
        window->widest = radius > 2 * least ? radius / 2 : 0;
    }
}

float window_free_run(const Window *window, Vec at, Vec way, float reach) {
    Vec to_centre = sub(window->centre, at);
    Wide run = wide_of(dot(to_centre, way) +
                       sqrtf(greater(squared(window->radius) - squared(cross(to_centre, way)), 0)));
    for (uint32_t i = 0; i < window->count; i += WIDE_LANES) {
        Wide x = wide_load(window->x + i) - at.x, y = wide_load(window->y + i) - at.y,
             touching = wide_load(window->size + i) + reach;
        Wide along = x * way.x + y * way.y, aside = x * way.y - y * way.x,
             spare = touching * touching - aside * aside;
        Wide half_chord = wide_sqrt(wide_greater(spare, wide_of(0)));
        WideTest is_missed = (spare <= 0) | (along + half_chord <= 0);
        run = wide_lesser(
            run, (Wide)((is_missed & (WideTest)run) | (~is_missed & (WideTest)(along - half_chord))));
    }
    return greater(lesser(lesser(run[0], run[1]), lesser(run[2], run[3])), 0);
}
