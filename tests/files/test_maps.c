// Muster maps, Moving AI maps, and the ways a scenario refers to one.
#include "support/playing.h"

#include <string.h>
#include <sys/stat.h>

#define HEADER "type octile\nheight 3\nwidth 4\nmap\n"
#define ROWS ".GS.\n.@O.\n.TW.\n"

static void assert_is_the_small_grid(const char *path, float cell) {
    scenario *plan = must_load(path);
    const map_data *map = &plan->map;
    REQUIRE(map->wall_count == 1);
    assert_true(map->size.x == 4 * cell && map->size.y == 3 * cell);
    assert_true(map->walls[0].at.x == cell && map->walls[0].at.y == cell);
    assert_true(map->walls[0].size.x == 2 * cell && map->walls[0].size.y == 2 * cell);
    scenario_free(plan);
}

static void a_grid_is_read_however_it_was_saved(void **state) {
    (void)state;
    static const char *const texts[] = {
        HEADER ROWS,
        "\xEF\xBB\xBFtype octile\r\nheight 3\r\nwidth 4\r\nmap\r\n....\r\n.@@.\r\n.@@.",
        "# mine\n\nWidth\t4 \nHEIGHT  3\nMap\n\n.... \n.@@.\t\n\n.@@.\n\n\n",
    };
    for (size_t i = 0; i < LENGTH_OF(texts); i++)
        assert_is_the_small_grid(write_file("level.json", texts[i]), 32);
}

static void a_broken_grid_names_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HEADER "....\n...\n....\n", "level: line 6, column 1: this row has 3 cells, and the width is 4"},
        {HEADER "....\n.....\n....\n", "this row has 5 cells"},
        {HEADER "....\n..?.\n....\n", "line 6, column 3: '?' is neither"},
        {HEADER "....\n....\n", "ends after 2 rows"},
        {HEADER ROWS "....\n", "line 8, column 1: there are more rows"},
        {"type octile\nheight 2000000000\nwidth 4\nmap\n",
         "height of 2000000000 cells of 32 passes the limit"},
        {"type octile\nheight -3\n", "height must be a whole number"},
        {"type octile\nheight 3\nheight 3\n", "height is given twice"},
        {"type octile\nheight 3\nmap\n" ROWS, "no width"},
        {"type octile\nheight 3\nwidth 4\n" ROWS, "line 4, column 1: expected"},
        {"version 1\n0\tlevel.map\t4\t3\t0\t0\t3\t0\t3\n", "list of routes"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_contains(refusal_of(write_file("level", cases[i][0])), cases[i][1]);
    }
}

static void rectangles_cover_each_blocked_cell_once(void **state) {
    (void)state;
    enum { COLUMNS = 23, ROW_COUNT = 17, CELLS = COLUMNS * ROW_COUNT };
    uint32_t seed = 1;
    for (uint32_t percent = 0; percent <= 100; percent++) {
        uint8_t wanted[CELLS], blocked[CELLS], covered[CELLS] = {0};
        for (int i = 0; i < CELLS; i++) wanted[i] = blocked[i] = next_random(&seed) % 100 < percent;
        map_data map = {0};
        problem error;
        REQUIRE(map_add_grid(&map, &(wall_grid){blocked, COLUMNS, ROW_COUNT, .cell = {1, 1}}, &error));
        for (uint32_t i = 0; i < map.wall_count; i++) {
            muster_shape wall = map.walls[i];
            for (int y = (int)wall.at.y; y < (int)(wall.at.y + wall.size.y); y++) {
                for (int x = (int)wall.at.x; x < (int)(wall.at.x + wall.size.x); x++)
                    covered[y * COLUMNS + x]++;
            }
        }
        assert_memory_equal(covered, wanted, CELLS);
        if (percent == 100) assert_int_equal(map.wall_count, 1);
        map_free(&map);
    }
}

static void too_many_vertices_are_refused(void **state) {
    (void)state;
    enum { SIDE = 1024 };
    uint8_t *chequers = keep_until_teardown(malloc((size_t)SIDE * SIDE));
    for (int i = 0; i < SIDE * SIDE; i++) chequers[i] = (i / SIDE + i) % 2;
    map_data map = {0};
    problem error;
    assert_false(map_add_grid(&map, &(wall_grid){chequers, SIDE, SIDE, .cell = {1, 1}}, &error));
    assert_contains(error.text, "limit of 1000000 vertices");
    map_free(&map);
}

static void a_bare_map_is_a_scenario_without_units(void **state) {
    (void)state;
    scenario *plan = must_load(write_json(
        "old town.json",
        "{'size': [600, 300], 'walls': [{'rect': [1, 2, 3, 4], 'id': 'gate'}, {'circle': [50, 60, 7]},"
        " {'polygon': [[100, 0], [190, 0], [190, 0], [150, 70], [100, 0]]}]}"));
    assert_true(plan->is_bare_map);
    assert_string_equal(plan->name, "old town");
    assert_int_equal(plan->block_count + plan->event_count + plan->warnings.count, 0);
    const map_data *map = &plan->map;
    REQUIRE(map->wall_count == 3);
    assert_true(map->walls[0].kind == MUSTER_SHAPE_RECT && map->walls[0].at.y == 2 &&
                map->walls[0].size.x == 3);
    assert_true(map->walls[1].kind == MUSTER_SHAPE_CIRCLE && map->walls[1].radius == 7);
    assert_true(map->walls[2].point_count == 3 && map->walls[2].points[2].y == 70);
    assert_string_equal(map->wall_ids[0], "gate");
    assert_null(map->wall_ids[1]);
    scenario_free(plan);
}

static void a_map_path_is_relative_to_the_scenario(void **state) {
    REQUIRE(mkdir("play", 0777) == 0 && mkdir("maps", 0777) == 0);
    write_file("maps/level", HEADER ROWS);
    assert_is_the_small_grid(write_json("play/a.json", "{'map': '../maps/level'}"), 32);
    assert_is_the_small_grid(write_json("play/a.json", "{'map': '..\\\\maps\\\\level'}"), 32);
    assert_is_the_small_grid(write_json("play/a.json", "{'map': {'file': '../maps/level', 'cell': 10}}"), 10);
    const char *absolute = format_text("{'map': '%s/maps/level'}", (const char *)*state);
    assert_is_the_small_grid(write_json("play/a.json", absolute), 32);
}

static void a_bad_map_is_named(void **state) {
    (void)state;
    write_file("level", HEADER "?");
    write_json("tiled", "{'type': 'map', 'tilewidth': 32, 'layers': []}");
    static const char *const cases[][2] = {
        {"'absent'", "test.json: map: absent: cannot be opened"},
        {"'level'", "test.json: map: level: line 5"},
        {"'test.json'", "is a scenario, not a map"},
        {"'tiled'", "tiled: tileheight: is missing"},
        {"7", "map: must be a map object or a path, not 7"},
        {"{'file': 'level', 'cell': 0}", "map.cell: must be"},
        {"{'walls': []}", "map.size: is missing"},
        {"{'size': [1e9, 300]}", "map.size[0]: must be a number from 1 to the limit of 65536"},
        {"{'size': [9, 9], 'walls': [{}]}", "map.walls[0]: needs exactly one of"},
        {"{'size': [9, 9], 'walls': [{'rect': [1, 2, 3]}]}", "walls[0].rect: must be [x, y, width, height]"},
        {"{'size': [9, 9], 'walls': [{'circle': [1, 2, -3]}]}", "map.walls[0]: "},
        {"{'size': [9, 9], 'walls': [{'polygon': [[0, 0], [1, 1], [0, 0]]}]}", "at least 3 different points"},
        {"{'size': [99, 99], 'walls': [{'polygon': [[0, 0], [90, 90], [90, 0], [0, 70]]}]}",
         "map.walls[0]: "},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_contains(refusal_of(write_json("test.json", format_text("{'map': %s}", cases[i][0]))),
                        cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_grid_is_read_however_it_was_saved),
        SCRATCH_TEST(a_broken_grid_names_its_line),
        SCRATCH_TEST(rectangles_cover_each_blocked_cell_once),
        SCRATCH_TEST(too_many_vertices_are_refused),
        SCRATCH_TEST(a_bare_map_is_a_scenario_without_units),
        SCRATCH_TEST(a_map_path_is_relative_to_the_scenario),
        SCRATCH_TEST(a_bad_map_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
