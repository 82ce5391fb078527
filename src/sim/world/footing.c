// Bodies whose own spots are free go first. The others share floods, so that a heap costs linear time.
#include "sim/world/footing.h"

#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"

#define HAIR 0.05f         // a body that overlaps another by no more is meant to touch it
#define FOOTING_RADII 2.3f // displaced bodies get room to start walking
#define SHARED_FLOOD 0.5f  // a flood also serves spots within this share of the radius that it has reached

enum { MOST_PASSED_OVER = 2000, MOST_NUDGES = 6 };

typedef struct Finder {
    muster_world *world;
    const Footing *flooded_for; // NULL until there is a flood
    Heap *heap;
    Vec flooded_at;
    float flood_radius;
    uint32_t passed_over; // free spots beyond the coming wall
} Finder;

static bool stays_put(void *context, uint32_t unit) {
    return !world_is_member(context, unit);
}

bool footing_is_free(muster_world *world, uint32_t layer, Vec at, float radius) {
    return disc_grid_find(&world->units.sleepers, layer, at, radius, stays_put, world) == NONE &&
           disc_grid_find(&world->awake_bodies.grid, layer, at, radius, stays_put, world) == NONE;
}

typedef struct Lowest {
    const muster_world *world;
    uint32_t unit;
} Lowest;

static bool note_lowest(void *context, uint32_t unit) {
    Lowest *lowest = context;
    if (unit < lowest->unit && !world_is_member(lowest->world, unit)) lowest->unit = unit;
    return false;
}

// The grid of awake bodies is no state, so the order in which it finds them must not count.
static const Disc *body_in_the_way(muster_world *world, uint32_t layer, Vec at, float radius) {
    const DiscGrid *grids[] = {&world->put_down, &world->units.sleepers};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        uint32_t found = disc_grid_find(grids[i], layer, at, radius, i ? stays_put : NULL, world);
        if (found != NONE) return &grids[i]->discs.at[found];
    }
    Lowest lowest = {world, NONE};
    disc_grid_find(&world->awake_bodies.grid, layer, at, radius, note_lowest, &lowest);
    return lowest.unit == NONE ? NULL : &world->awake_bodies.grid.discs.at[lowest.unit];
}

static bool is_free(muster_world *world, uint32_t layer, Vec at, float radius) {
    return !body_in_the_way(world, layer, at, radius) &&
           (!world->coming_wall || walls_fit(world->coming_wall, at, radius));
}

static bool is_on_ground(const Nav *nav, const Footing *footing) {
    return walls_fit(nav_walls(nav, footing->size_class), footing->at, nav->state.radii[footing->size_class]);
}

// Rounding must not cost a body its spot.
static Vec nudged_clear(muster_world *world, uint32_t layer, Vec wanted, float radius) {
    Vec at = wanted;
    for (int nudge = 0; nudge < MOST_NUDGES; nudge++) {
        const Disc *other = body_in_the_way(world, layer, at, radius);
        if (!other) return at;
        float depth = radius + other->radius - distance(at, other->at);
        if (depth > HAIR) break;
        at =
            add_scaled(at, direction(other->at, at), depth + footing_grain(greater(at.x, at.y) + 2 * radius));
    }
    return wanted;
}

static bool keeps_its_spot(muster_world *world, Footing *footing, uint32_t *polygon) {
    const Mesh *mesh = &world->nav.meshes[footing->size_class];
    if (!is_on_ground(&world->nav, footing)) return false;
    if (!is_free(world, footing->layer, footing->at, mesh->radius)) {
        Vec nudged = nudged_clear(world, footing->layer, footing->at, mesh->radius);
        if (!is_free(world, footing->layer, nudged, mesh->radius) ||
            !walls_fit(nav_walls(&world->nav, footing->size_class), nudged, mesh->radius))
            return false;
        footing->at = nudged;
    }
    *polygon = mesh_locate(mesh, nav_walls(&world->nav, footing->size_class), footing->at, *polygon);
    footing->region = mesh_region(mesh, *polygon);
    return true;
}

// A spot on the ground starts from its own side of any wall, though the other side be nearer.
static Spot ground_near(const Nav *nav, uint32_t size_class, Vec at) {
    const Walls *walls = nav_walls(nav, size_class);
    const Mesh *mesh = &nav->meshes[size_class];
    uint32_t region =
        walls_contain(walls, at)
            ? NONE
            : mesh_region(mesh, mesh_locate(mesh, walls, walls_keep_off(walls, at, mesh->radius), NONE));
    if (region == NONE) return nav_snap(nav, size_class, at, NONE);
    return nav_snap(nav, size_class, walls_keep_off(walls, at, mesh->radius + WALL_ALLOWANCE), region);
}

static bool start_flood(Finder *finder, const Footing *footing, Spot origin) {
    muster_world *world = finder->world;
    FloodAim aim = {.size_class = footing->size_class,
                    .origin = origin,
                    .pitch = FOOTING_RADII * world->nav.state.radii[footing->size_class],
                    .rings = -1,
                    .tag = footing->layer};
    Heap *heap = origin.polygon == NONE ? NULL : heaps_open(&world->heaps, &world->nav, aim);
    *finder = (Finder){world, heap ? footing : NULL, heap, footing->at, 0, finder->passed_over};
    return heap;
}

static bool is_beyond_coming_wall(const Finder *finder, Vec from, Vec to) {
    const Walls *wall = finder->world->coming_wall;
    return wall && !walls_contain(wall, from) && !walls_passable(wall, from, to, 0);
}

// A recruit in a gap between others' places could not stay there, and would have to shove its way out.
static bool is_in_a_gap(const muster_world *world, uint32_t layer, Vec at, float radius) {
    return world->heaps.putting == PUTTING_RECRUITS &&
           disc_grid_find(&world->orders.claims, layer, at,
                          radius + settings_place_gap(&world->settings, world->settings.arrival_tolerance),
                          NULL, NULL) != NONE;
}

static bool take_from_flood(Finder *finder, Footing *footing) {
    muster_world *world = finder->world;
    const Mesh *mesh = &world->nav.meshes[footing->size_class];
    Heap *heap = finder->heap;
    int64_t budget = INT64_MAX;
    for (Spot spot; flood_next(&heap->flood, &world->nav, &budget, &spot) == FLOOD_FOUND;) {
        heap->reach = greater(heap->reach, distance(spot.at, heap->flood.aim.origin.at));
        if (!is_free(world, footing->layer, spot.at, mesh->radius)) continue;
        if (!flood_was_put_off(&heap->flood) && is_in_a_gap(world, footing->layer, spot.at, mesh->radius)) {
            flood_put_off(&heap->flood, &world->memory, LOOK_RADII * mesh->radius);
            continue;
        }
        if (finder->passed_over < MOST_PASSED_OVER && is_beyond_coming_wall(finder, footing->at, spot.at)) {
            if (++finder->passed_over == MOST_PASSED_OVER) return false;
            continue;
        }
        finder->flood_radius = distance(spot.at, finder->flooded_at);
        footing->at = spot.at;
        footing->region = mesh_region(mesh, spot.polygon);
        return true;
    }
    return false;
}

static uint32_t widest_region(const Mesh *mesh) {
    uint32_t widest = NONE;
    float most = 0;
    for (uint32_t region = 0; region < mesh->region_bounds.count; region++) {
        Vec size = sub(mesh->region_bounds.at[region].high, mesh->region_bounds.at[region].low);
        if (size.x * size.y <= most) continue;
        most = size.x * size.y;
        widest = region;
    }
    return widest;
}

static bool flood_from(Finder *finder, Footing *footing, Spot origin) {
    return start_flood(finder, footing, origin) && take_from_flood(finder, footing);
}

// Sharing must not take a body from the ground that it was wanted on to other ground.
static bool shares_flood(const Finder *finder, const Footing *footing) {
    const Nav *nav = &finder->world->nav;
    const Mesh *mesh = &nav->meshes[footing->size_class];
    float away = distance(footing->at, finder->flooded_at);
    if (!finder->flooded_for || finder->flooded_for->size_class != footing->size_class ||
        finder->flooded_for->layer != footing->layer || away > SHARED_FLOOD * finder->flood_radius)
        return false;
    if (finder->world->coming_wall)
        return walls_passable(nav_walls(nav, footing->size_class), footing->at, finder->flooded_at, 0) &&
               !is_beyond_coming_wall(finder, footing->at, finder->flooded_at);
    return away == 0 || walls_contain(nav_walls(nav, footing->size_class), footing->at) ||
           mesh_region(mesh, ground_near(nav, footing->size_class, footing->at).polygon) ==
               mesh_region(mesh, finder->heap->flood.aim.origin.polygon);
}

// Its own side of the coming wall if there is room, and else any, but never other ground.
static bool evict(Finder *finder, Footing *footing) {
    Spot origin = ground_near(&finder->world->nav, footing->size_class, footing->at);
    if (shares_flood(finder, footing) && take_from_flood(finder, footing)) return true;
    finder->passed_over = 0;
    if (flood_from(finder, footing, origin)) return true;
    finder->passed_over = MOST_PASSED_OVER;
    return flood_from(finder, footing, origin);
}

// If the nearest ground is a pocket that is full, the body joins one that has found room, or else takes to
// the widest ground. Only one that was wanted on the pocket's own ground never leaves it.
static bool displace(Finder *finder, Footing *footing, const Footing *settled) {
    const Nav *nav = &finder->world->nav;
    uint32_t size = footing->size_class;
    return (shares_flood(finder, footing) && take_from_flood(finder, footing)) ||
           flood_from(finder, footing, ground_near(nav, size, footing->at)) ||
           (settled && flood_from(finder, footing, ground_near(nav, size, settled->at))) ||
           (!is_on_ground(nav, footing) &&
            flood_from(finder, footing, nav_snap(nav, size, footing->at, widest_region(&nav->meshes[size]))));
}

// Interleaves the bits of x and y, so that points that are near each other sort together.
static uint32_t z_order(Vec at) {
    uint32_t x = (uint32_t)clamp(at.x, 0, UINT16_MAX), y = (uint32_t)clamp(at.y, 0, UINT16_MAX), code = 0;
    for (int bit = 0; bit < 16; bit++) code |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    return code;
}

// Those that can share a flood come together: by size, the large first as the hardest to fit, then by layer,
// class and spot.
static bool list_displaced(muster_world *world, const Footing *footings, uint32_t count, Keys *turns) {
    for (uint32_t i = 0; i < count; i++)
        if (footings[i].displaced &&
            !array_push(&world->memory, turns, key_of_whole(z_order(footings[i].at), i)))
            return false;
    if (!keys_sort_all(&world->memory, turns)) return false;
    for (uint32_t turn = 0; turn < turns->count; turn++) {
        uint32_t i = key_index(turns->at[turn]);
        turns->at[turn] = key_of_whole(footings[i].layer * MUSTER_MAX_CLASSES + footings[i].size_class, i);
    }
    if (!keys_sort_all(&world->memory, turns)) return false;
    for (uint32_t turn = 0; turn < turns->count; turn++) {
        uint32_t i = key_index(turns->at[turn]);
        turns->at[turn] = key_of(-world->nav.state.radii[footings[i].size_class], i);
    }
    return keys_sort_all(&world->memory, turns);
}

static bool displace_all(muster_world *world, Footing *footings, uint32_t count, const Footing *settled) {
    Finder finder = {.world = world};
    Keys turns = {0};
    // A wall is the one command that bakes those before it only if it has to.
    bool fine = list_displaced(world, footings, count, &turns) && (!turns.count || nav_bake(&world->nav));
    for (uint32_t turn = 0; fine && turn < turns.count; turn++) {
        uint32_t i = key_index(turns.at[turn]);
        fine =
            (world->coming_wall ? evict(&finder, &footings[i]) : displace(&finder, &footings[i], settled)) &&
            !world->memory.failed;
        disc_grid_put(&world->put_down, i, footings[i].at, world->nav.state.radii[footings[i].size_class],
                      footings[i].layer);
        if (!settled) settled = &footings[i];
    }
    array_free(&world->memory, &turns);
    return fine;
}

muster_status footing_find(muster_world *world, Footing *footings, uint32_t count, muster_error *error) {
    const float *radii = world->nav.state.radii;
    disc_grid_clear(&world->put_down);
    if (!disc_grid_reserve(&world->put_down, &world->memory, count) ||
        !bodies_refresh(&world->awake_bodies, &world->units))
        return refuse_memory(error);
    const Footing *settled = NULL;
    for (uint32_t i = 0, polygon = NONE; i < count; i++) {
        if (i && footings[i].size_class != footings[i - 1].size_class) polygon = NONE;
        footings[i].displaced = !keeps_its_spot(world, &footings[i], &polygon);
        if (footings[i].displaced) continue;
        disc_grid_put(&world->put_down, i, footings[i].at, radii[footings[i].size_class], footings[i].layer);
        if (!settled) settled = &footings[i];
    }
    bool found = displace_all(world, footings, count, settled);
    disc_grid_release(&world->put_down, &world->memory);
    if (found) return MUSTER_OK;
    if (world->memory.failed) return refuse_memory(error);
    return refuse(error, MUSTER_ERROR_NO_ROOM, "there is no free ground for %u units of radius %g", count,
                  radii[footings[count - 1].size_class]);
}
