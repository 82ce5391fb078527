// The short cuts of baking, each against the long way to the same answer.
#include "sim/nav/corners.h"
#include "sim/world/world.h"
#include "support/arena.h"

#include <xxhash.h>

enum { WALLS = 400, CORNERS = 5 };

typedef struct Litter {
    muster_shape shapes[WALLS];
    muster_vec corners[WALLS][CORNERS];
} Litter;

// Circles, pentagons and rectangles, some of them long and on whole numbers. They may overlap.
static void scatter(Litter *litter, uint32_t seed, Vec from, float side) {
    for (int i = 0; i < WALLS; i++) {
        double x = random_between(&seed, 0, side), y = random_between(&seed, 0, side),
               size = random_between(&seed, 0.002, 0.02) * side;
        Vec at = add(from, AT(x, y));
        for (int k = 0; k < CORNERS; k++)
            litter->corners[i][k] = add(at, AT(size * cos(x + k * 1.2), size * sin(x + k * 1.2)));
        muster_shape pentagon = {MUSTER_SHAPE_POLYGON, .points = litter->corners[i], .point_count = CORNERS};
        litter->shapes[i] = i % 3 == 0   ? CIRCLE(at.x, at.y, size)
                            : i % 3 == 1 ? pentagon
                                         : RECT(16 * floorf(at.x / 16), 16 * floorf(at.y / 16),
                                                i % 20 ? 16 : 32 * ceil(size), 16);
    }
}

// Tries every edge in reach against every other.
static uint32_t look_the_long_way(const Looking *looking, const Walls *walls, Corner corner, Vec *ends) {
    Edge edges[MOST_NEARBY];
    float reach = 2 * looking->widest;
    uint32_t count, seen = 0;
    do {
        reach /= 2;
        count = walls_gather(walls, corner.at, corner.radius + reach, edges, MOST_NEARBY);
    } while (count > MOST_NEARBY && reach > 2 * looking->narrowest);
    for (const Edge *edge = edges; count <= MOST_NEARBY && edge < edges + count; edge++) {
        Vec facing = nearest_on_segment(corner.at, edge->a, edge->b), across = direction(corner.at, facing);
        Vec end = add_scaled(facing, across, -edge->radius),
            middle = mix(add_scaled(corner.at, across, corner.radius), end, 0.5f);
        float width = distance(corner.at, facing) - corner.radius - edge->radius;
        bool is_portal = width >= looking->narrowest && dot(across, corner.arriving) >= -0.002f &&
                         dot(across, corner.leaving) <= 0.002f && !walls_contain(walls, middle);
        for (uint32_t i = 0; is_portal && i < count; i++)
            is_portal = edge_distance(&edges[i], middle) >= width / 2 - 0.05f;
        if (is_portal) ends[seen++] = end;
    }
    return seen;
}

static uint32_t compare_looks(Looking *looking, const Walls *walls, const Wall *wall, uint32_t number) {
    const Edge *edges = &walls->edges.at[wall->first_edge], *edge = &edges[number],
               *before = &edges[(number + wall->edge_count - 1) % wall->edge_count];
    Corner corner = {edge->a, direction(before->a, before->b), direction(edge->a, edge->b), edge->radius};
    Sighting seen[MOST_NEARBY];
    Vec ends[MOST_NEARBY];
    uint32_t count = look_the_long_way(looking, walls, corner, ends);
    assert_int_equal(corner_look(looking, walls, corner, seen), count);
    for (uint32_t i = 0; i < count; i++) assert_memory_equal(&seen[i].b, &ends[i], sizeof(Vec));
    return count;
}

static void a_corner_that_looks_less_far_misses_no_portal(void **state) {
    (void)state;
    static Litter litter;
    uint32_t portals = 0;
    for (uint32_t seed = 1; seed <= 24; seed++) {
        float side = (float)(150 << seed % 6), from = seed % 4 ? 0 : MUSTER_MAX_MAP_SIDE - side;
        scatter(&litter, seed, vec(from, from), side);
        muster_world_def def = {
            .size = {from + side, from + side}, .walls = litter.shapes, .wall_count = WALLS};
        Memory memory = {0};
        Walls walls = {0};
        assert_int_equal(walls_build(&walls, &memory, &def, NULL), MUSTER_OK);
        Looking looking = looking_for(seed % 5 ? 8 : 2, seed % 7 ? 10 : 60);
        for (const Wall *wall = walls.list.at; wall < walls.list.at + WALLS; wall++)
            for (uint32_t i = 0; i < wall->edge_count; i++)
                portals += compare_looks(&looking, &walls, wall, i);
        walls_free(&walls, &memory);
    }
    assert_true(portals > 10000);
}

// The hash is that of the polygons which rcBuildPolyMesh makes of these outlines when it gets them whole.
static void long_outlines_are_cut_as_recast_would(void **state) {
    (void)state;
    static muster_shape posts[WALLS];
    for (int i = 0; i < WALLS; i++) {
        int column = i % 20, row = i / 20;
        posts[i] = RECT(64 + 64 * column, 64 + 64 * row, 16, 16);
    }
    muster_world_def def = {.size = {9000, 1400}, .walls = posts, .wall_count = WALLS};
    muster_world *world = muster_world_create(&def, NULL);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    REQUIRE(muster_apply(world, &spawn, NULL, NULL) == MUSTER_OK);
    const Mesh *mesh = &world->nav.meshes[0];
    uint64_t hash = 0;
    for (const Polygon *polygon = mesh->polygons.at; polygon < mesh->polygons.at + mesh->polygons.count;
         polygon++)
        hash = XXH3_64bits_withSeed(polygon->points, polygon->point_count * sizeof(Vec),
                                    hash + polygon->open_edges);
    assert_int_equal(mesh->region_bounds.count, 1);
    assert_int_equal(hash, 0x688cd4da801b05a8u);
    muster_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corner_that_looks_less_far_misses_no_portal),
        cmocka_unit_test(long_outlines_are_cut_as_recast_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
