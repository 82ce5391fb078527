// Generated maps: sound, the same for both sides, open to the largest body, and the same on every system.
#include "files/land/land.h"
#include "files/map/shapes.h"
#include "files/scenario/scenario.h"
#include "rules/base/plane.h"
#include "rules/sites/terrain_grid.h"
#include "support/support.h"

static map_data generate(uint32_t seed, land_legend *legend) {
    map_data map = {0};
    REQUIRE(land_generate(seed, land_kind_of(seed), &map, legend));
    return map;
}

static void check_twin_points(muster_vec a, muster_vec b) {
    assert_true(a.x + b.x == LAND_WIDTH && a.y + b.y == LAND_HEIGHT);
}

static void check_twin_shapes(uint32_t seed, const muster_shape *a, const muster_shape *b) {
    muster_error error;
    if (muster_shape_check(a, &error) != MUSTER_OK) fail_msg("seed %u: %s", seed, error.message);
    assert_true(a->kind == b->kind && a->radius == b->radius && a->point_count == b->point_count);
    if (a->kind == MUSTER_SHAPE_CIRCLE) check_twin_points(a->at, b->at);
    for (uint32_t i = 0; i < a->point_count; i++) check_twin_points(a->points[i], b->points[i]);
}

static void every_shape_is_valid_and_has_a_twin(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(70);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        land_legend legend;
        map_data map = generate(seed, &legend);
        assert_true(map.wall_count % 2 == 0 && map.area_count % 2 == 0);
        for (uint32_t i = 0; i < map.wall_count; i += 2) {
            check_twin_shapes(seed, &map.walls[i], &map.walls[i + 1]);
            assert_int_equal(map.wall_kinds[i], map.wall_kinds[i + 1]);
        }
        for (uint32_t i = 0; i < map.area_count; i += 2) {
            check_twin_shapes(seed, &map.areas[i].shape, &map.areas[i + 1].shape);
            assert_true(map.areas[i].cost == map.areas[i + 1].cost);
        }
        check_twin_points(legend.starts[0], legend.starts[1]);
        check_twin_points(legend.points[0].at, legend.points[0].at);
        for (int i = 1; i < LAND_POINT_COUNT; i += 2) {
            check_twin_points(legend.points[i].at, legend.points[i + 1].at);
            assert_string_not_equal(legend.points[i].name, legend.points[i + 1].name);
        }
        map_free(&map);
    }
}

static float room_at(const map_data *map, muster_vec at) {
    float room = fminf(fminf(at.x, map->size.x - at.x), fminf(at.y, map->size.y - at.y));
    for (uint32_t i = 0; i < map->wall_count; i++) room = fminf(room, shape_distance(&map->walls[i], at));
    return room;
}

// The grid holds only the largest piece, and is too coarse to find every gap of the least width.
static void all_roomy_ground_is_in_one_piece(void **state) {
    (void)state;
    const float radius = LAND_LEAST_GAP / 2.0F - 8;
    Seeds seeds = seeds_to_try(2 * LAND_KIND_COUNT);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        land_legend legend;
        map_data map = generate(seed, &legend);
        muster_world_def def = map_ground_def(&map);
        terrain_grid grid;
        REQUIRE(terrain_grid_sample(&grid, &def, radius) == MUSTER_OK);
        for (uint32_t i = 0; i < grid.count; i += 3) {
            muster_vec at = terrain_grid_place(&grid, i);
            if (grid.cells[i].cost == 0 && room_at(&map, at) > LAND_LEAST_GAP / 2.0F)
                fail_msg("seed %u: [%g, %g] is cut off", seed, at.x, at.y);
        }
        assert_true(room_at(&map, legend.starts[0]) >= 200);
        for (int i = 0; i < LAND_POINT_COUNT; i++) assert_true(room_at(&map, legend.points[i].at) >= 45);
        terrain_grid_free(&grid);
        map_free(&map);
    }
}

// A change here gives every player other maps for the seeds that they know, so make it on purpose.
static void a_seed_gives_the_same_map_everywhere(void **state) {
    (void)state;
    uint32_t sum = 0;
    for (uint32_t seed = 1; seed <= LAND_KIND_COUNT; seed++) {
        land_legend legend;
        map_data map = generate(seed, &legend);
        for (const muster_shape *wall = map.walls; wall < map.walls + map.wall_count; wall++) {
            muster_vec at = wall->points ? wall->points[0] : wall->at;
            sum = sum * 31 + (uint32_t)(int32_t)(at.x + 7 * at.y + wall->radius);
        }
        map_free(&map);
    }
    assert_int_equal(sum, 0xb22bb9b6);
}

static scenario *load(const char *map, problem *error) {
    return scenario_load(write_json("land.json", format_text("{'map': %s}", map)), error);
}

static void a_scenario_names_a_seed_and_may_name_a_kind(void **state) {
    (void)state;
    problem error;
    land_legend legend;
    map_data third = generate(3, &legend);
    scenario *usual = load("{'generate': {'seed': 3}}", &error);
    scenario *river = load("{'generate': {'seed': 3, 'kind': 'river'}}", &error);
    REQUIRE(usual && river);
    assert_int_equal(usual->warnings.count, 0);
    assert_int_equal(usual->map.vertex_count, third.vertex_count);
    uint32_t index;
    assert_false(name_table_find(&usual->map.area_names, "ford", &index));
    assert_true(name_table_find(&river->map.area_names, "ford", &index));
    assert_true(map_find_kind(&river->map, "water", &index));
    scenario_free(usual);
    scenario_free(river);
    map_free(&third);
}

static void a_bad_recipe_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"{'generate': 7}", "map.generate"},
                                           {"{'generate': {}}", "seed"},
                                           {"{'generate': {'seed': -1}}", "map.generate.seed"},
                                           {"{'generate': {'seed': 1.5}}", "map.generate.seed"},
                                           {"{'generate': {'seed': 1, 'kind': 'moon'}}", "passes"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        problem error;
        assert_null(load(cases[i][0], &error));
        assert_contains(error.text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_valid_and_has_a_twin),
        cmocka_unit_test(all_roomy_ground_is_in_one_piece),
        cmocka_unit_test(a_seed_gives_the_same_map_everywhere),
        SCRATCH_TEST(a_scenario_names_a_seed_and_may_name_a_kind),
        SCRATCH_TEST(a_bad_recipe_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
