// Bodies whose own spots are free go first. The others share floods, so that a heap costs linear time.
#include "sim/world/footing.h"

#include "sim/base/error.h"

#define TOUCH_SLACK 0.01f // bodies may be put down touching
#define PITCH_RADII 2.3f  // displaced bodies get room to start walking
#define SHARED_FLOOD 0.5f // a flood also serves spots within this share of the radius that it has reached

typedef struct Finder {
    muster_world *world;
    const Footing *flooded_for; // NULL until there is a flood
    Vec flooded_at;
    float flood_radius;
} Finder;

static bool stays_put(void *context, uint32_t unit) {
    return !world_is_member(context, unit);
}

static bool is_free(muster_world *world, Vec at, float radius) {
    radius -= TOUCH_SLACK;
    return disc_grid_find(&world->put_down, at, radius, NULL, NULL) == NONE &&
           disc_grid_find(&world->units.sleepers, at, radius, stays_put, world) == NONE &&
           disc_grid_find(&world->awake_bodies.grid, at, radius, stays_put, world) == NONE;
}

static bool keeps_its_spot(muster_world *world, Footing *footing, uint32_t *polygon) {
    const Walls *walls = &world->nav.walls;
    const Mesh *mesh = &world->nav.meshes[footing->size_class];
    if (walls_contain(walls, footing->at) ||
        walls_clearance(walls, footing->at, mesh->radius) < mesh->radius - TOUCH_SLACK ||
        !is_free(world, footing->at, mesh->radius))
        return false;
    *polygon = mesh_locate(mesh, walls, footing->at, *polygon);
    footing->region = mesh_region(mesh, *polygon);
    return true;
}

// A spot on the ground starts from its own side of any wall, though the other side be nearer.
static Spot ground_near(const Nav *nav, uint32_t size_class, Vec at) {
    const Mesh *mesh = &nav->meshes[size_class];
    uint32_t region =
        walls_contain(&nav->walls, at)
            ? NONE
            : mesh_region(
                  mesh, mesh_locate(mesh, &nav->walls, walls_keep_off(&nav->walls, at, mesh->radius), NONE));
    if (region == NONE) return nav_snap(nav, size_class, at, NONE);
    return nav_snap(nav, size_class, walls_keep_off(&nav->walls, at, mesh->radius + WALL_ALLOWANCE), region);
}

static bool start_flood(Finder *finder, const Footing *footing, Vec near) {
    muster_world *world = finder->world;
    FloodAim aim = {.size_class = footing->size_class,
                    .origin = ground_near(&world->nav, footing->size_class, near),
                    .pitch = PITCH_RADII * world->nav.state.radii[footing->size_class],
                    .rings = -1};
    *finder = (Finder){world, NULL, footing->at, 0};
    if (aim.origin.polygon != NONE && flood_start(&world->ground, &world->nav, aim))
        finder->flooded_for = footing;
    return finder->flooded_for;
}

static bool take_from_flood(Finder *finder, Footing *footing) {
    muster_world *world = finder->world;
    const Mesh *mesh = &world->nav.meshes[footing->size_class];
    int64_t budget = INT64_MAX;
    for (Spot spot; flood_next(&world->ground, &world->nav, &budget, &spot) == FLOOD_FOUND;) {
        if (!is_free(world, spot.at, mesh->radius)) continue;
        finder->flood_radius = distance(spot.at, finder->flooded_at);
        footing->at = spot.at;
        footing->region = mesh_region(mesh, spot.polygon);
        return true;
    }
    return false;
}

// If the nearest ground is a pocket that is full, the body joins one that has found room.
static bool displace(Finder *finder, Footing *footing, const Footing *settled) {
    bool shares = finder->flooded_for && finder->flooded_for->size_class == footing->size_class &&
                  distance(footing->at, finder->flooded_at) <= SHARED_FLOOD * finder->flood_radius;
    if (shares && take_from_flood(finder, footing)) return true;
    if (start_flood(finder, footing, footing->at) && take_from_flood(finder, footing)) return true;
    return settled && start_flood(finder, footing, settled->at) && take_from_flood(finder, footing);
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
        disc_grid_put(&world->put_down, i, footings[i].at, radii[footings[i].size_class]);
        if (!settled) settled = &footings[i];
    }
    Finder finder = {.world = world};
    for (uint32_t i = 0; i < count; i++) {
        if (!footings[i].displaced) continue;
        if (!displace(&finder, &footings[i], settled))
            return world->memory.failed ? refuse_memory(error)
                                        : refuse(error, MUSTER_ERROR_NO_ROOM,
                                                 "there is no free ground for %u units of radius %g", count,
                                                 radii[footings[i].size_class]);
        disc_grid_put(&world->put_down, i, footings[i].at, radii[footings[i].size_class]);
        if (!settled) settled = &footings[i];
    }
    return MUSTER_OK;
}
