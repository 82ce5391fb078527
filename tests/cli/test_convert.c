// `muster convert`, run as a user would.
#include "cli/results.h"

#define GRID "type octile\nheight 3\nwidth 4\nmap\n.@@.\n.@@.\n....\n"

static const char *hash_on(const char *map) {
    write_json("play.json", format_text("{'map': %s, 'units': [{'group': 'a', 'at': [20, 20]}],"
                                        " 'script': [{'do': 'move', 'group': 'a', 'to': [140, 20]}]}",
                                        map));
    return field(with_status(0, MUSTER("run", "play.json", "--report", "-")).output, "hash");
}

static void a_converted_map_plays_the_same(void **state) {
    (void)state;
    write_file("level", GRID);
    assert_string_equal(with_status(0, MUSTER("convert", "level", "out.json", "--cell", "40.1")).output,
                        "out.json: 160.4 x 120.3, 1 wall\n");
    assert_string_equal(hash_on("'out.json'"), hash_on("{'file': 'level', 'cell': 40.1}"));
    assert_string_not_equal(hash_on("'out.json'"), hash_on("{'file': 'level', 'cell': 41}"));
}

static void layers_are_chosen_and_standard_output_is_only_json(void **state) {
    (void)state;
    const char *level = MUSTER_SOURCE_FOLDER "/tests/files/tiled/tiles.tmj";
    const char *map = with_status(0, MUSTER("convert", "--walls", "loose", level, "-")).output;
    assert_string_equal(field(map, "walls"), "[{\"rect\":[72,17,16,12]},{\"rect\":[72,41,32,12]}]");
}

static void every_command_takes_the_choice_of_walls(void **state) {
    (void)state;
    write_file("level", "<map width='4' height='2' tilewidth='32' tileheight='32'>"
                        "<layer name='Rocks'><data>0,0,1,0,0,0,0,0</data></layer></map>");
    write_json("play.json", "{'map': {'file': 'level', 'walls': 'Gone'}, 'units': [{'at': [20, 20]}]}");
    assert_contains(with_status(2, MUSTER("run", "level")).errors, "Choose them, as in --walls Rocks ");
    assert_contains(with_status(0, MUSTER("check", "level", "--walls", "Rocks", "--cell", "10")).output,
                    "40 x 20, 1 wall");
    assert_contains(with_status(0, MUSTER("check", "level", "--walls", "none")).output, "0 walls");
    with_status(0, MUSTER("compare", "play.json", "--walls", "Rocks", "--ticks", "1"));
    with_status(0, MUSTER("sweep", "play.json", "--walls", "Rocks", "--ticks", "1", "--vary", "margin=3,4"));
    with_status(0, MUSTER("run", "play.json", "--walls", "Rocks", "--record", "run.replay"));
    assert_contains(with_status(0, MUSTER("check", "run.replay")).output, "1 wall");
    assert_contains(with_status(0, MUSTER("run", "run.replay", "--walls", "Rocks")).errors, "has no layers");
}

static void a_refusal_changes_no_file(void **state) {
    (void)state;
    write_file("level", GRID);
    write_file("out.json", "kept");
    write_json("play.json", "{'map': 'level'}");
    static const char *const cases[][8] = {
        {"name the map to read", "convert", "level"},
        {"--cell must be a number", "convert", "level", "out.json", "--cell", "wide"},
        {"passes the limit of 65536", "convert", "level", "out.json", "--cell", "30000"},
        {"absent: cannot be opened", "convert", "absent", "out.json"},
        {"is a scenario", "convert", "play.json", "out.json", "--cell", "9"},
        {"is the input", "convert", "level", "./level"},
        {"is the input", "convert", "play.json", "level"},
        {"is the input", "run", "play.json", "--report", "level"},
        {"no/out.json", "convert", "level", "no/out.json"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(with_status(2, program_wait(program_start(cases[i] + 1))).errors, cases[i][0]);
    assert_string_equal(read_file("out.json"), "kept");
    assert_string_equal(read_file("level"), GRID);
    assert_int_equal(count_files("."), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_converted_map_plays_the_same),
        SCRATCH_TEST(layers_are_chosen_and_standard_output_is_only_json),
        SCRATCH_TEST(every_command_takes_the_choice_of_walls),
        SCRATCH_TEST(a_refusal_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
