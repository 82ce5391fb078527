// Sweeps a body along its dash, and slides it along what it touches.
#include "sim/avoid/dash.h"

#define SLIDING_BIAS 1.001f // so that rounding cannot turn a slide inward

enum { MOST_SLIDES = 3, MOST_WALLS = 32 };

typedef struct Sweep {
    const Dashes *dashes;
    const Units *units;
    uint32_t unit;
    Vec from, step;
    float radius; // with its skin
    float share;  // of the step that is free
    Vec toward;   // what ends that
} Sweep;

bool dashes_reserve(Dashes *dashes, const Units *units) {
    uint32_t rows = units->slots.counts.rows;
    return (rows <= dashes->left.count || array_resize(units->memory, &dashes->left, rows, 0)) &&
           array_reserve(units->memory, &dashes->dashers, rows);
}

bool dashes_begin(Dashes *dashes, const Units *units) {
    dashes->bodies.fresh = false;
    return array_reserve(units->memory, &dashes->waiting, units->awake.count) &&
           array_reserve(units->memory, &dashes->steps, units->awake.count) &&
           bodies_refresh(&dashes->bodies, units);
}

void dashes_free(Dashes *dashes, Memory *memory) {
    array_free(memory, &dashes->left);
    array_free(memory, &dashes->dashers);
    array_free(memory, &dashes->waiting);
    array_free(memory, &dashes->steps);
    disc_grid_free(&dashes->bodies.grid, memory);
}

static void stop_at(Sweep *sweep, float share, Vec toward) {
    if (share >= sweep->share) return;
    sweep->share = greater(share, 0);
    sweep->toward = toward;
}

// Returns whether the whole step would touch it.
static bool meet_circle(Sweep *sweep, Vec centre, float radius) {
    Vec offset = sub(centre, sweep->from);
    float size = length(sweep->step), along = dot(offset, sweep->step) / size,
          depth = squared(radius + sweep->radius) - squared(cross(offset, sweep->step) / size);
    if (along <= 0 || depth <= 0) return false;
    float share = greater(along - sqrtf(depth), 0) / size;
    stop_at(sweep, share, direction(add_scaled(sweep->from, sweep->step, share), centre));
    return share < 1;
}

static void meet_edge(Sweep *sweep, const Edge *edge) {
    meet_circle(sweep, edge->a, edge->radius);
    if (is_zero(sub(edge->a, edge->b))) return;
    meet_circle(sweep, edge->b, edge->radius);
    Vec span = sub(edge->b, edge->a), toward = right_of(normalized(span));
    float apart = dot(sub(edge->a, sweep->from), toward);
    if (apart < 0) toward = scale(toward, -1);
    float closing = dot(sweep->step, toward);
    if (closing <= 0) return;
    float share = greater(fabsf(apart) - edge->radius - sweep->radius, 0) / closing,
          along = dot(sub(add_scaled(sweep->from, sweep->step, lesser(share, 1)), edge->a), span);
    if (along >= 0 && along <= length_squared(span)) stop_at(sweep, share, toward);
}

// True for one in its way that has yet to dash.
static bool meet_body(void *context, uint32_t other) {
    Sweep *sweep = context;
    return other != sweep->unit &&
           meet_circle(sweep, sweep->units->position.at[other], sweep->units->radius.at[other]) &&
           dashes_has(sweep->dashes, other);
}

// Among too many walls it looks less far.
static void meet_walls(Sweep *sweep, const Walls *walls) {
    Edge edges[MOST_WALLS];
    float size = length(sweep->step);
    while (sweep->share * size > SKIN) {
        float half = sweep->share / 2;
        uint32_t count = walls_gather(walls, add_scaled(sweep->from, sweep->step, half),
                                      half * size + sweep->radius, edges, MOST_WALLS);
        if (count > MOST_WALLS) {
            sweep->share = half;
            continue;
        }
        for (uint32_t i = 0; i < count; i++) meet_edge(sweep, &edges[i]);
        return;
    }
    sweep->share = 0;
}

// Goes on with a dash. Returns a unit that has to dash first, and leaves the rest in `step`; or else NONE.
static uint32_t go_on(Dashes *dashes, const Orders *orders, uint32_t unit, Vec *step) {
    const Units *units = orders->units;
    uint32_t layer = units_body_layer(units, unit);
    Vec *at = &units->position.at[unit];
    float radius = units->radius.at[unit], *clearance = &units->clearance.at[unit];
    for (int slides = units_is_vehicle(units, unit) ? 0 : MOST_SLIDES; slides >= 0 && length(*step) > SKIN;
         slides--) {
        Sweep sweep = {dashes, units, unit, *at, *step, radius + SKIN, .share = 1};
        Vec middle = add_scaled(*at, *step, 0.5f);
        float size = length(*step), reach = size / 2 + sweep.radius;
        uint32_t first = disc_grid_find(&dashes->bodies.grid, layer, middle, reach, meet_body, &sweep);
        if (first != NONE) return first;
        disc_grid_find(&units->sleepers, layer, middle, reach, meet_body, &sweep);
        if (*clearance <= size + SKIN) meet_walls(&sweep, orders_walls(orders, unit));
        *at = add_scaled(*at, *step, sweep.share);
        *clearance = greater(*clearance - sweep.share * size, 0);
        disc_grid_put(&dashes->bodies.grid, unit, *at, radius, layer);
        Vec rest = scale(*step, 1 - sweep.share);
        *step = add_scaled(rest, sweep.toward, -SLIDING_BIAS * greater(dot(rest, sweep.toward), 0));
    }
    return NONE;
}

void dashes_make(Dashes *dashes, const Orders *orders, uint32_t unit) {
    uint32_t *waiting = dashes->waiting.at, count = 0;
    for (uint32_t next = dashes_has(dashes, unit) ? unit : NONE; next != NONE || count;) {
        if (next != NONE) {
            dashes->steps.at[count] = dashes->left.at[next];
            dashes->left.at[next] = vec(0, 0);
            waiting[count++] = next;
        }
        next = go_on(dashes, orders, waiting[count - 1], &dashes->steps.at[count - 1]);
        count -= next == NONE;
    }
}
