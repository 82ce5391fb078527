// Turns ghosts solid one after another, so no two take the same ground. One that has to walk claims its spot
// like a place, and so a heap of them spreads out at the first try.
#include "sim/world/ghosts.h"

#include "sim/base/clusters.h"
#include "sim/base/keys.h"
#include "sim/contact/targets.h"

#define BODY_MARGIN 1.0f  // as for a place
#define SHARED_FLOOD 0.5f // a flood also serves ghosts within this share of the radius that it has reached

typedef struct Settler {
    muster_world *world;
    uint32_t unit;
    uint32_t flooded_for; // a unit, or NONE
    Heap *heap;
    float flood_radius;
    uint32_t full_order; // for which there was no more room in reach, or NO_ORDER
} Settler;

static bool is_another(void *context, uint32_t unit) {
    return unit != ((const Settler *)context)->unit;
}

static bool is_free_spot(Settler *settler, Vec at) {
    const muster_world *world = settler->world;
    const Units *units = &world->units;
    uint32_t layer = units->layer.at[settler->unit];
    float radius = units->radius.at[settler->unit], tolerance = units_tolerance(units, settler->unit),
          room = radius + tolerance + BODY_MARGIN;
    return disc_grid_find(&world->orders.claims, layer, at,
                          radius + settings_claim_gap(&world->settings, tolerance), is_another,
                          settler) == NONE &&
           disc_grid_find(&units->sleepers, layer, at, room, NULL, NULL) == NONE &&
           disc_grid_find(&world->awake_bodies.grid, layer, at, room, NULL, NULL) == NONE;
}

static bool shares_flood(const Settler *settler) {
    const Units *units = &settler->world->units;
    uint32_t unit = settler->unit, first = settler->flooded_for;
    return first != NONE && units->journey.at[first].chase == units->journey.at[unit].chase &&
           units->type.at[first].serial == units->type.at[unit].serial &&
           distance(units->position.at[first], units->position.at[unit]) <=
               SHARED_FLOOD * settler->flood_radius &&
           walls_passable(orders_walls(&settler->world->orders, unit), units->position.at[first],
                          units->position.at[unit], 0);
}

static bool start_flood(Settler *settler) {
    muster_world *world = settler->world;
    const Units *units = &world->units;
    uint32_t unit = settler->unit, size = units_type(units, unit)->size_class;
    FloodAim aim = {.size_class = size,
                    .origin =
                        nav_snap(&world->nav, size, units->position.at[unit], units->journey.at[unit].region),
                    .pitch = 2 * units->radius.at[unit] + units_place_gap(units, unit) + PITCH_ROUNDING,
                    .rings = -1};
    bool has_ground = units->journey.at[unit].region != NONE && aim.origin.polygon != NONE;
    settler->heap = has_ground ? heaps_open(&world->heaps, &world->nav, aim) : NULL;
    settler->flooded_for = settler->heap ? unit : NONE;
    settler->flood_radius = 0;
    return settler->heap;
}

static bool is_in_reach(const Settler *settler, Vec at) {
    const Orders *orders = &settler->world->orders;
    return targets_own(orders, settler->unit, at).away <=
           targets_range(orders, settler->unit) - units_tolerance(orders->units, settler->unit);
}

static bool follow_flood(Settler *settler, bool keeps_in_reach, Vec *at) {
    muster_world *world = settler->world;
    float farthest = keeps_in_reach ? 2 * targets_range(&world->orders, settler->unit) : FAR_AWAY;
    int64_t budget = INT64_MAX;
    for (Spot spot; settler->flood_radius <= farthest &&
                    flood_next(&settler->heap->flood, &world->nav, &budget, &spot) == FLOOD_FOUND;) {
        settler->flood_radius = distance(spot.at, settler->heap->flood.aim.origin.at);
        *at = spot.at;
        if ((!keeps_in_reach || is_in_reach(settler, spot.at)) && is_free_spot(settler, spot.at)) return true;
    }
    return false;
}

// One that has come in reach of a target, or within a distance, stays so if there is room.
static bool find_spot(Settler *settler, Vec *at) {
    const Units *units = &settler->world->units;
    uint32_t unit = settler->unit, order = units->journey.at[unit].order;
    if (!shares_flood(settler) && !start_flood(settler)) return false;
    if (units->journey.at[unit].chase && units->chases.at[unit].in_reach && order != settler->full_order) {
        if (follow_flood(settler, true, at)) return true;
        settler->full_order = order;
        if (!start_flood(settler)) return false;
    }
    return follow_flood(settler, false, at);
}

// For one that has arrived, the spot becomes its place.
static void send_aside(Settler *settler) {
    muster_world *world = settler->world;
    Units *units = &world->units;
    uint32_t unit = settler->unit;
    Vec spot;
    if (!find_spot(settler, &spot)) {
        if (!world->memory.failed) units->progress.at[unit].cornered_tick = units->now.tick + 1;
        return;
    }
    units->goal.at[unit] = spot;
    units->journey.at[unit].shares_goal = false;
    if (formations_of_unit(&world->formations, unit)) world->formations.posts.at[unit].place = spot;
    orders_claim(&world->orders, unit, spot, units_tolerance(units, unit));
    progress_disturb(&world->orders, unit, MUSTER_REASON_MAKING_WAY);
}

// One that found no room looks again now and then.
static bool may_step_aside(const Units *units, uint32_t unit) {
    uint32_t cornered = units->progress.at[unit].cornered_tick;
    return !state_is_active(units->state.at[unit]) && units->state.at[unit] != MUSTER_STALLED &&
           !units_frozen(units, unit) && !units->journey.at[unit].hosted &&
           (!cornered || units->now.tick >= cornered + BIDING_TICKS);
}

static void turn_solid(muster_world *world, uint32_t unit) {
    Units *units = &world->units;
    units_turn_solid(units, unit);
    if (state_is_awake(units->state.at[unit]))
        disc_grid_put(&world->awake_bodies.grid, unit, units->position.at[unit], units->radius.at[unit],
                      units->layer.at[unit]);
    if (!units->has_goal.at[unit] && units->journey.at[unit].queued_order == NONE)
        orders_unclaim(&world->orders, unit);
}

// Returns whether it has to find other ground. For a passer-by it waits a moment.
static bool try_where_it_is(muster_world *world, uint32_t unit) {
    const Units *units = &world->units;
    uint32_t layer = units->layer.at[unit];
    Vec at = units->position.at[unit];
    float radius = units->radius.at[unit] - SKIN / 2;
    if (disc_grid_find(&units->sleepers, layer, at, radius, NULL, NULL) != NONE) return true;
    if (!bodies_refresh(&world->awake_bodies, units)) return false;
    if (disc_grid_find(&world->awake_bodies.grid, layer, at, radius, NULL, NULL) != NONE)
        return units_ticks_stuck(units, unit) > BIDING_TICKS;
    turn_solid(world, unit);
    return false;
}

// Lists those that are to walk, by cell, so that those who can share a flood come together.
static void try_all(muster_world *world, Keys *walkers) {
    Units *units = &world->units;
    const uint8_t *all = units->ghostly.at, *end = all + units->slots.counts.rows;
    units->now.ghosts_are_done = false;
    for (const uint8_t *next = all; (next = memchr(next, true, (size_t)(end - next))); next++) {
        uint32_t unit = (uint32_t)(next - all);
        if (state_is_active(units->state.at[unit]) && units_type(units, unit)->def.ghost) continue;
        if (units->state.at[unit] != MUSTER_JUMPING && try_where_it_is(world, unit) &&
            may_step_aside(units, unit))
            (void)array_push(
                &world->memory, walkers,
                clusters_key(units->position.at[unit], LOOK_RADII * units->radius.at[unit], unit));
        units->now.ghosts_are_done |= units_is_ghostly(units, unit);
    }
}

void ghosts_settle(muster_world *world) {
    if (!world->units.now.ghosts_are_done) return;
    Keys walkers = {0};
    try_all(world, &walkers);
    Settler settler = {.world = world, .flooded_for = NONE};
    if (walkers.count && keys_sort_all(&world->memory, &walkers) &&
        bodies_refresh(&world->awake_bodies, &world->units))
        for (uint32_t i = 0; i < walkers.count && !world->memory.failed; i++) {
            settler.unit = key_index(walkers.at[i]);
            send_aside(&settler);
        }
    array_free(&world->memory, &walkers);
}
