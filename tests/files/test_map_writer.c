// Writing maps: what is written reads back bit for bit, and merging walls moves no edge.
#include "files/map/map_object.h"
#include "support/playing.h"

#include <math.h>

static const char *written(const map_data *map) {
    FILE *stream = fopen("out.json", "w");
    REQUIRE(stream);
    map_write(stream, map, "\"100%s\"\n", "");
    REQUIRE(fclose(stream) == 0);
    return read_file("out.json");
}

static void every_part_is_written_as_one_would_type_it(void **state) {
    (void)state;
    const char *text = "{\n"
                       "  'version': 1,\n"
                       "  'name': '\\'100%s\\'\\u000a',\n"
                       "  'size': [600, 300.5],\n"
                       "  'walls': [\n"
                       "    {'rect': [0.1, -2, 30, 40], 'id': 'T\u00FCr'},\n"
                       "    {'polygon': [[0, 0], [90, 0], [0, 70]], 'look': 'water'}\n"
                       "  ],\n"
                       "  'areas': [\n"
                       "    {'circle': [9, 9, 9], 'name': 'bog', 'cost': 2.5},\n"
                       "    {'circle': [50, 9, 9], 'cost': 1}\n"
                       "  ],\n"
                       "  'zones': [\n"
                       "    {'rect': [1, 2, 3, 4], 'kind': 'reform'}\n"
                       "  ],\n"
                       "  'links': [\n"
                       "    {'from': [1, 2], 'to': [3, 4]},\n"
                       "    {'from': [5, 6], 'to': [7, 8], 'both_ways': false}\n"
                       "  ]\n"
                       "}\n";
    scenario *plan = must_load_json(text);
    assert_int_equal(plan->warnings.count, 0);
    assert_string_equal(written(&plan->map), read_file("test.json"));
    scenario_free(plan);
}

static void any_float_reads_back_exactly(void **state) {
    (void)state;
    map_data map = {.size = {99, 99}};
    uint32_t seed = 1;
    problem error;
    for (int i = 0; i < 20000; i++) {
        float value = ldexpf((float)(next_random(&seed) % 0xFFFFFF + 1), -8 - i % 60);
        REQUIRE(map_add_wall(&map, &(muster_shape){MUSTER_SHAPE_CIRCLE, {-value, 0}, .radius = value}, NULL,
                             &error));
    }
    written(&map);
    scenario *plan = must_load("out.json");
    REQUIRE(plan->map.wall_count == map.wall_count);
    for (uint32_t i = 0; i < map.wall_count; i++)
        assert_true(plan->map.walls[i].radius == map.walls[i].radius &&
                    plan->map.walls[i].at.x == map.walls[i].at.x);
    scenario_free(plan);
    map_free(&map);
}

static void rectangles_merge_but_doors_do_not(void **state) {
    (void)state;
    scenario *plan = must_load_json(
        "{'size': [99, 99], 'walls': [{'rect': [10, 10, 10, 10]}, {'rect': [0, 0, 10, 10]}, {'circle': [9, "
        "9, 9]},"
        " {'rect': [20, 0, 10, 20], 'id': 'door'}, {'rect': [5, 0, 15, 10]}, {'rect': [0, 10, 10, 10]},"
        " {'rect': [2, 0, 3, 10]}, {'rect': [0, 21, 20, 5]}]}");
    REQUIRE(map_merge_walls(&plan->map));
    assert_contains(written(&plan->map),
                    "[\n    {\"circle\": [9, 9, 9]},\n    {\"rect\": [20, 0, 10, 20], \"id\": \"door\"},\n"
                    "    {\"rect\": [0, 0, 20, 20]},\n    {\"rect\": [0, 21, 20, 5]}\n  ]");
    assert_int_equal(plan->map.vertex_count, 13);
    scenario_free(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_part_is_written_as_one_would_type_it),
        SCRATCH_TEST(any_float_reads_back_exactly),
        SCRATCH_TEST(rectangles_merge_but_doors_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
