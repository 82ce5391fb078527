// Sites on made-up maps, judged by the library's own walks and not by the grid that chose them.
#include "rules/base/dice.h"
#include "rules/base/plane.h"
#include "rules/sites/sites.h"
#include "support/support.h"

#define BODY 18.0F

enum { MOST_WALLS = 200 };

typedef struct sketch {
    muster_shape walls[MOST_WALLS];
    muster_area area;
    muster_world_def def;
} sketch;

static void begin(sketch *map, float width, float height) {
    map->def = muster_world_def_default();
    map->def.size = (muster_vec){width, height};
    map->def.walls = map->walls;
}

static void add_wall(sketch *map, float x, float y, float width, float height) {
    REQUIRE(map->def.wall_count < MOST_WALLS);
    map->walls[map->def.wall_count++] = (muster_shape){MUSTER_SHAPE_RECT, {x, y}, .size = {width, height}};
}

// Long walls with ways round them, and a marsh on one side.
static void strew(sketch *map, uint32_t seed) {
    dice luck = {seed};
    begin(map, dice_between(&luck, 1800, 3200), 1700);
    for (int i = 0; i < 14; i++) {
        float x = dice_between(&luck, 0, map->def.size.x), y = dice_between(&luck, 0, map->def.size.y);
        float length = dice_between(&luck, 100, 600);
        add_wall(map, x, y, i % 2 ? length : 30, i % 2 ? 30 : length);
    }
    map->area = (muster_area){{MUSTER_SHAPE_CIRCLE, {600, 700}, .radius = 400}, .cost = 3};
    map->def.areas = &map->area;
    map->def.area_count = 1;
}

// One corridor that doubles back on itself.
static void wind(sketch *map, float corridor, int turns) {
    begin(map, corridor * (float)turns, 1000);
    for (int i = 1; i < turns; i++)
        add_wall(map, corridor * (float)i - 5, i % 2 ? 0 : corridor, 10, 1000 - corridor);
}

static muster_world *bake(const sketch *map) {
    muster_world *world = muster_world_create(&map->def, NULL);
    REQUIRE(world);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = 0;
    REQUIRE(muster_apply(world, &spawn, NULL, NULL) == MUSTER_OK);
    return world;
}

static float walk(const muster_world *world, muster_vec from, muster_vec to) {
    muster_walk found;
    REQUIRE(muster_measure_walk(world, (muster_type_id){0}, from, to, &found) == MUSTER_OK &&
            found.reachable);
    assert_true(vec_distance(found.from, from) < 1 && vec_distance(found.to, to) < 1);
    return found.cost;
}

static bool has_room(const muster_world *world, muster_vec at, float radius) {
    muster_overlap overlap;
    REQUIRE(muster_shape_overlap(world, (muster_type_id){0},
                                 &(muster_shape){MUSTER_SHAPE_CIRCLE, at, .radius = radius}, NULL,
                                 &overlap) == MUSTER_OK);
    return overlap.is_free;
}

static skirmish_sites check_fairness(const sketch *map, float room) {
    skirmish_sites sites;
    assert_int_equal(sites_for_skirmish(&map->def, BODY, &sites), SITES_FOUND);
    assert_true(sites.point_count == 3 || sites.point_count == 5);
    muster_world *world = bake(map);
    float march = walk(world, sites.starts[0], sites.starts[1]);
    assert_true(march > 1000 && march < 4500);
    assert_true(has_room(world, sites.starts[0], room) && has_room(world, sites.starts[1], room));
    for (uint32_t i = 0; i < sites.point_count; i++) {
        uint32_t twin = i == 0 ? 0 : i % 2 ? i + 1 : i - 1;
        float ours = walk(world, sites.starts[0], sites.points[i]);
        float theirs = walk(world, sites.starts[1], sites.points[twin]);
        bool is_own = i == 0 || i % 2;
        if (fabsf(ours - theirs) > (is_own ? 0.05F : 0.09F) * march)
            fail_msg("point %u is %g and %g away, of %g", i, ours, theirs, march);
    }
    muster_world_destroy(world);
    return sites;
}

static void points_are_fair_by_the_walk_on_lopsided_maps(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(12);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        sketch map;
        strew(&map, seed);
        check_fairness(&map, 90);
    }
}

static void a_maze_and_a_vast_plain_get_a_march_of_minutes(void **state) {
    (void)state;
    sketch map;
    wind(&map, 160, 14);
    check_fairness(&map, 40);
    begin(&map, 30000, 20000);
    check_fairness(&map, 150);
}

static void sites_keep_to_the_largest_piece_unless_a_link_joins_two(void **state) {
    (void)state;
    sketch map;
    begin(&map, 3000, 1200);
    add_wall(&map, 1000, 0, 2, 1200);
    skirmish_sites sites = check_fairness(&map, 120);
    assert_true(sites.starts[0].x > 1000 && sites.starts[1].x > 1000);
    map.def.links = &(muster_link){{950, 600}, {1050, 600}, .both_ways = true};
    map.def.link_count = 1;
    sites = check_fairness(&map, 120);
    assert_true(fminf(sites.starts[0].x, sites.starts[1].x) < 1000);
}

static void a_keep_has_room_and_its_entrances_are_far(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        sketch map;
        strew(&map, seed);
        defence_sites sites;
        assert_int_equal(sites_for_defence(&map.def, BODY, &sites), SITES_FOUND);
        muster_world *world = bake(&map);
        assert_true(has_room(world, sites.keep, 200));
        assert_true(sites.entrance_count > 0);
        for (uint32_t i = 0; i < sites.entrance_count; i++) {
            assert_in_range(walk(world, sites.entrances[i], sites.keep), 800, 2900);
            assert_true(has_room(world, sites.entrances[i], 45));
        }
        muster_world_destroy(world);
    }
}

static void armies_that_are_to_meet_stand_near_with_room(void **state) {
    (void)state;
    sketch map;
    strew(&map, 3);
    muster_vec starts[2];
    assert_int_equal(sites_for_battle(&map.def, BODY, starts), SITES_FOUND);
    muster_world *world = bake(&map);
    assert_in_range(vec_distance(starts[0], starts[1]), 600, 1000);
    assert_true(has_room(world, starts[0], 130) && has_room(world, starts[1], 130));
    muster_world_destroy(world);
}

static void check_refusal(const sketch *map, sites_verdict verdict) {
    assert_int_equal(sites_for_skirmish(&map->def, BODY, &(skirmish_sites){0}), verdict);
    assert_int_equal(sites_for_defence(&map->def, BODY, &(defence_sites){0}), verdict);
}

static void small_cramped_and_solid_maps_are_refused(void **state) {
    (void)state;
    sketch map;
    begin(&map, 500, 400);
    check_refusal(&map, SITES_TOO_SMALL);
    wind(&map, 60, 30);
    check_refusal(&map, SITES_TOO_CRAMPED);
    begin(&map, 1, 1);
    check_refusal(&map, SITES_TOO_CRAMPED);
    begin(&map, 65536, 1);
    check_refusal(&map, SITES_TOO_CRAMPED);
    begin(&map, 2000, 2000);
    add_wall(&map, 0, 0, 2000, 2000);
    check_refusal(&map, SITES_TOO_CRAMPED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_fair_by_the_walk_on_lopsided_maps),
        cmocka_unit_test(a_maze_and_a_vast_plain_get_a_march_of_minutes),
        cmocka_unit_test(sites_keep_to_the_largest_piece_unless_a_link_joins_two),
        cmocka_unit_test(a_keep_has_room_and_its_entrances_are_far),
        cmocka_unit_test(armies_that_are_to_meet_stand_near_with_room),
        cmocka_unit_test(small_cramped_and_solid_maps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
