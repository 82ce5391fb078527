// What the walls of a Tiled map are: by its layers' names, by its tiles' own shapes, or by a choice.
#include "files/map/shapes.h"
#include "files/tiled/tiled_names.h"
#include "platform/disk.h"
#include "support/playing.h"

#define MAP(more, parts) "<map width='4' height='1' tilewidth='32' tileheight='32' " more ">" parts "</map>"
#define LAYER(name, tiles) "<layer name='" name "'><data encoding='csv'>" tiles "</data></layer>"
#define SHAPED(id, object) "<tile id='" id "'><objectgroup>" object "</objectgroup></tile>"
#define SAYS(name, value) "<properties><property name='" name "' value='" value "'/></properties>"

// Tile 1 is bare, 2 is solid below, 3 collides, 4 has a rough box over all of it, and 5 says that it does
// not.
#define TILESET                                                                                              \
    "<tileset firstgid='1' tilewidth='32' tileheight='32'>"                                                  \
    "<tile id='1'><objectgroup><object y='16' width='32' height='16'/></objectgroup></tile>"                 \
    "<tile id='2'><properties><property name='collides' value='true'/></properties></tile>"                  \
    "<tile id='3'><objectgroup><object x='0.2' y='-0.1' width='31.6' height='32.3'/></objectgroup></tile>"   \
    "<tile id='4'><properties><property name='solid' value='false'/></properties></tile></tileset>"

// The rectangles of a map, as text.
static const char *rectangles_of(const map_data *map) {
    const char *text = "";
    for (uint32_t i = 0; i < map->wall_count; i++) {
        muster_vec low, high;
        shape_extent(&map->walls[i], &low, &high);
        text = format_text("%s[%g %g %g %g]", text, low.x, low.y, high.x - low.x, high.y - low.y);
    }
    return text;
}

static const char *walls_in(const char *path) {
    scenario *plan = must_load(path);
    const char *text = rectangles_of(&plan->map);
    scenario_free(plan);
    return text;
}

static const char *walls_of(const char *xml) {
    return walls_in(write_file("level", xml));
}

static bool names_walls(const char *group, const char *name) {
    name_verdict verdict = tiled_judge_name(name, tiled_judge_name(group, (name_verdict){0}));
    return verdict.word != WORD_NONE && !verdict.is_denied;
}

static void a_name_may_deny_the_word(void **state) {
    (void)state;
    static const char *const walls[] = {"north wall",
                                        "Snow walls",
                                        "volcanoWall",
                                        "cannonwall",
                                        "KNOT WALL",
                                        "Wall no. 2",
                                        "No 2 wall",
                                        "walls_no_roof",
                                        "non-destructible walls",
                                        "No entry wall",
                                        "walls off screen",
                                        "Collision (not walls)",
                                        "non-wall obstacles",
                                        "wallOffset",
                                        "Walls (free standing)",
                                        "outerWALL",
                                        "wAlL",
                                        "ñno wall",
                                        "solid walls",
                                        "Sun wall"};
    static const char *const others[] = {"Ground (no collision)",
                                         "no-collision",
                                         "NoWalls",
                                         "NOWalls",
                                         "nowalls",
                                         "NOCOLLISION",
                                         "TopNoCollision",
                                         "not_an_obstacle",
                                         "NotAWall",
                                         "noncollision",
                                         "Walls (non-colliding)",
                                         "Walls, not solid",
                                         "without collisions",
                                         "w/o collision",
                                         "decor/no walls",
                                         "no walls or obstacles",
                                         "no wall collision",
                                         "collision-free",
                                         "Collisionless",
                                         "Collision: off",
                                         "walls (collision=false)",
                                         "Layer2NoWall",
                                         "walls don't collide",
                                         "solid colour",
                                         "Ground"};
    for (size_t i = 0; i < LENGTH_OF(walls); i++) {
        if (!names_walls("", walls[i])) fail_msg("\"%s\" is taken for no wall layer", walls[i]);
    }
    for (size_t i = 0; i < LENGTH_OF(others); i++) {
        if (names_walls("", others[i])) fail_msg("\"%s\" is taken for a wall layer", others[i]);
    }
    assert_true(names_walls("Walls", "Stone") && names_walls("No walls", "Collision"));
    assert_false(names_walls("Collision", "Moss (no walls)") || names_walls("No collision", "Walls"));
    assert_string_equal(walls_of(MAP("", "<group name='Walls'>" LAYER("a", "1,0,0,0")
                                             LAYER("no collision", "1,1,1,1") "</group>")),
                        "[0 0 32 32]");
}

static void tiles_own_shapes_count_only_with_no_wall_layer(void **state) {
    (void)state;
    assert_string_equal(walls_of(MAP("", TILESET LAYER("a", "2,2,5,1") LAYER("b", "0,0,4,3")
                                             LAYER("no collision", "3,3,3,3"))),
                        "[0 16 64 16][64 0 64 32]");
    assert_string_equal(walls_of(MAP("", TILESET LAYER("a", "3,3,3,3") LAYER("walls", "0,2,0,0"))),
                        "[32 0 32 32]");
    assert_string_equal(
        walls_of(
            MAP("", TILESET "<group offsetx='3'><layer offsety='-2'><data>2,3,0,0</data></layer></group>")),
        "[3 14 32 16][35 -2 32 32]");
    assert_contains(refusal_of(write_file("level", MAP("", TILESET LAYER("a", "1,5,1,1")))), "cannot tell");
}

static void a_whole_tile_keeps_only_the_shapes_that_stick_out(void **state) {
    (void)state;
    assert_string_equal(
        walls_of(MAP(
            "",
            "<tileset><tile id='0'>" SAYS(
                "solid", "true") "<objectgroup><object width='9' height='9'/>"
                                 "<object x='30' width='9' height='9'/></objectgroup></tile></tileset>" LAYER(
                                     "a", "1,0,0,0"))),
        "[30 0 9 9][0 0 32 32]");
}

static void tiles_may_be_drawn_at_the_size_of_the_grid(void **state) {
    (void)state;
#define WIDE(more)                                                                                           \
    "<tileset tilewidth='128' tileheight='64' " more "><tile id='0'>" SAYS("solid", "1") "</tile></tileset>"
    assert_string_equal(walls_of(MAP("", WIDE("") LAYER("a", "1,0,0,0"))), "[0 -32 128 64]");
    assert_string_equal(walls_of(MAP("", WIDE("tilerendersize='grid'") LAYER("a", "1,0,0,0"))),
                        "[0 0 32 32]");
    assert_string_equal(
        walls_of(MAP("", WIDE("tilerendersize='grid' fillmode='preserve-aspect-fit'") LAYER("a", "1,0,0,0"))),
        "[0 8 32 16]");
}

static void old_json_tilesets_are_read(void **state) {
    (void)state;
    write_json("set.json", "{'tileproperties': {'1': {'collides': true}, '0': {'colour': 'red'}},"
                           " 'tiles': {'0': {'objectgroup': {'objects': [{'width': 5, 'height': 6}]}}}}");
    write_json("level",
               "{'width': 2, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [{'firstgid': 3,"
               " 'source': 'set.json'}], 'layers': [{'type': 'tilelayer', 'data': [3, 4]}]}");
    assert_string_equal(walls_in("level"), "[0 0 5 6][8 0 8 8]");
}

static void a_tile_object_overrides_its_tile(void **state) {
    (void)state;
    assert_string_equal(
        walls_of(MAP(
            "",
            TILESET "<objectgroup><object gid='3' y='32'>" SAYS(
                "collides", "false") "</object>"
                                     "<object gid='1' x='64' y='32'>" SAYS(
                                         "collides", "true") "</object>"
                                                             "<object width='9' height='9'/></objectgroup>")),
        "[64 0 32 32]");
}

static void a_template_brings_its_own_tileset(void **state) {
    (void)state;
    REQUIRE(disk_make_folders("parts/"));
    write_file("parts/set.tsx", TILESET);
    write_file("parts/fence.tx",
               "<template><tileset firstgid='7' source='set.tsx'/><object gid='8'/></template>");
    assert_string_equal(
        walls_of(MAP("", "<objectgroup><object template='parts/fence.tx' x='9' y='32'/></objectgroup>")),
        "[9 16 32 16]");
}

static void a_tile_object_without_a_size_takes_its_tiles(void **state) {
    (void)state;
    assert_string_equal(
        walls_of(MAP(
            "", "<tileset tilewidth='50' tileheight='20'><tile id='1'><image width='7' height='9'/></tile>"
                "<tile id='2' width='3' height='4'><image width='7' height='9'/></tile></tileset>"
                "<objectgroup name='walls'><object gid='1' y='30'/><object gid='2' y='30'/>"
                "<object gid='3' y='30'/><object gid='1' y='30' width='8'/></objectgroup>")),
        "[0 10 50 20][0 21 7 9][0 26 3 4][0 10 8 20]");
}

static void a_tilesets_faults_show_only_where_walls_depend_on_them(void **state) {
    (void)state;
#define FAULTY                                                                                               \
    "<tileset>" SHAPED("0", "<object><polygon points='0,0 9'/></object>") SHAPED(                            \
        "1",                                                                                                 \
        "<object id='4'><polyline points='0,0 9,9'/></object><object width='9' height='9'/>") "</tileset>"
    assert_string_equal(walls_of(MAP("", FAULTY LAYER("walls", "1,0,0,0"))), "[0 0 32 32]");
    assert_contains(refusal_of(write_file("level", MAP("", FAULTY LAYER("a", "1,0,0,0")))),
                    "tilesets[0].tiles[0].objectgroup.objects[0].polygon: must be pairs");
    scenario *plan = must_load(write_file("level", MAP("", FAULTY LAYER("a", "2,0,2,2"))));
    assert_true(plan->map.wall_count == 3 && plan->warnings.count == 1);
    assert_contains(plan->warnings.items[0].text, "object 4 is passed over: a line");
    scenario_free(plan);
    assert_contains(
        refusal_of(write_file("level", MAP("", "<tileset source='gone.tsx'/>" LAYER("a", "1,0,0,0")))),
        "gone.tsx: cannot be opened");
}

static void the_shapes_of_a_large_map_merge(void **state) {
    (void)state;
    enum { SIDE = 520 }; // unmerged, its walls would pass the limit on vertices
    char *tiles = keep_until_teardown(calloc(2 * SIDE * SIDE + 1, 1));
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        tiles[2 * i] = i / SIDE < 500 ? '2' : '4';
        tiles[2 * i + 1] = ',';
    }
    scenario *plan = must_load(write_file(
        "level", format_text("<map width='%d' height='%d' tilewidth='32' tileheight='32'>" TILESET LAYER(
                                 "a", "%s") "</map>",
                             SIDE, SIDE, tiles)));
    assert_int_equal(plan->map.wall_count, 501);
    scenario_free(plan);
}

static void an_infinite_map_takes_in_its_objects(void **state) {
    (void)state;
#define FAR                                                                                                  \
    "<objectgroup name='walls'><object x='-40' y='-8' width='9' height='9'/></objectgroup>"                  \
    "<objectgroup name='marks' offsetx='100'><object x='200' y='70'><point/></object><object x='wide'/>"     \
    "<object template='gone.tx'/><object><polyline points='0,0 0,150'/></object></objectgroup>"
    scenario *plan = must_load(write_file("level", MAP("infinite='1'", FAR)));
    assert_true(plan->map.size.x == 384 && plan->map.size.y == 192 && plan->warnings.count == 0);
    assert_string_equal(rectangles_of(&plan->map), "[24 24 9 9]");
    scenario_free(plan);
    plan = must_load(write_file(
        "level",
        MAP("infinite='1'", FAR "<layer><data><chunk x='1' width='1' height='1'>1</chunk></data></layer>")));
    assert_true(plan->map.size.x == 288 && plan->map.size.y == 160);
    assert_contains(plan->warnings.items[0].text, "lies outside the map");
    scenario_free(plan);
}

#define UNCLEAR                                                                                              \
    MAP("", LAYER("Ground", "1,1,1,1") "<group name='Top'>" LAYER(                                           \
                "Big trees", "1,1,0,0") "<objectgroup name='Props'><object x='112' width='32' "              \
                                        "height='32'/></objectgroup></group>")

static void a_map_that_does_not_say_is_surveyed(void **state) {
    (void)state;
    write_file("level", UNCLEAR);
    wall_survey survey = {0};
    problem error;
    assert_null(scenario_load_with(write_json("play.json", "{'map': 'level'}"),
                                   &(map_options){.survey = &survey}, &error));
    assert_contains(error.text, "\"Ground\" (100%), \"Top\" (63%), \"Big trees\" (50%), \"Props\" (13%). "
                                "Choose them, as in --walls \"Big trees\" ");
    REQUIRE(survey.is_taken && survey.count == 4);
    const wall_candidate *trees = &survey.candidates[2];
    assert_true(survey.likeliest == trees && trees->kind == CANDIDATE_TILES && trees->depth == 1 &&
                survey.size.x == 128);
    assert_string_equal(rectangles_of(&trees->preview), "[0 0 64 32]");
    wall_survey_free(&survey);

    assert_null(scenario_load_with(write_file("broken", MAP("", LAYER("walls", "1"))),
                                   &(map_options){.survey = &survey}, &error));
    assert_false(survey.is_taken);
    REQUIRE(scenario_survey_walls(write_file("level", MAP("", LAYER("walls", "1") LAYER("b", "0,0,0,1"))), 0,
                                  &survey, &error));
    assert_contains(survey.candidates[0].trouble, "has only 1 of its 4 x 1 tiles");
    assert_string_equal(rectangles_of(&survey.candidates[1].preview), "[96 0 32 32]");
    wall_survey_free(&survey);
    assert_contains(refusal_of(write_file("level", MAP("", LAYER("$5 o&apos;clock", "1,0,0,0")))),
                    "--walls '$5 o'\\''clock' ");
}

static void a_choice_is_kept_for_the_next_load(void **state) {
    (void)state;
    static const char *const names[] = {"big trees"};
    static const char *const walls[] = {"", "[0 0 20 10]"};
    for (size_t count = 0; count < 2; count++) {
        problem error;
        scenario *plan = scenario_load_with(write_file("level", UNCLEAR),
                                            &(map_options){10, .wall_layers = {names, count}}, &error);
        REQUIRE(plan);
        map_options kept = map_choice_options(&plan->choice);
        scenario *again = scenario_load_with(plan->path, &kept, &error);
        REQUIRE(again);
        assert_string_equal(rectangles_of(&again->map), walls[count]);
        scenario_free(again);
        scenario_free(plan);
    }
}

static void worlds_projects_and_sessions_name_their_maps(void **state) {
    (void)state;
    REQUIRE(disk_make_folders("maps/caves/"));
    write_file("maps/caves/deep.tmx", UNCLEAR);
    write_file("maps/set.tsx", "<tileset/>");
    static const char *const cases[][3] = {
        {"{'type': 'world', 'maps': [{'fileName': 'a.tmx'}, {'fileName': 'b.tmj'}]}", "Tiled world",
         ": \"a.tmx\", \"b.tmj\""},
        {"{'patterns': [{'regexp': 'ow-(.*).tmx'}]}", "Tiled world", "match: \"ow-(.*).tmx\""},
        {"{'folders': ['.', 'gone']}", "Tiled project", ": \"maps/caves/deep.tmx\""},
        {"{'folders': []}", "Tiled project", "open a map (.tmx or .tmj)"},
        {"{'openFiles': ['set.tsx', 'a.tmx'], 'recentFiles': ['a.tmx']}", "Tiled session", ": \"a.tmx\""},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *refusal = refusal_of(write_json("index", cases[i][0]));
        assert_contains(refusal, cases[i][1]);
        assert_contains(refusal, cases[i][2]);
    }
}

static void a_map_that_is_too_large_names_a_cell_that_fits(void **state) {
    (void)state;
    write_file(
        "level",
        "<map width='10' height='1500' tilewidth='32' tileheight='64'><objectgroup name='walls'/></map>");
    assert_contains(refusal_of("level"), "a \"cell\" of 21 fits; give --cell 21");
    scenario_free(must_load_json("{'map': {'file': 'level', 'cell': 21}}"));
    assert_contains(refusal_of(write_file("level", "type octile\nheight 2100\nwidth 4000\nmap\n")),
                    "line 3, column 1: a width of 4000 cells of 32 passes the limit of 65536 on a map's "
                    "side: a \"cell\" of 16 fits");
    assert_contains(refusal_of(write_file("level", "height 1\nwidth 70000\nmap\n")),
                    "no \"cell\" makes it fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_may_deny_the_word),
        SCRATCH_TEST(tiles_own_shapes_count_only_with_no_wall_layer),
        SCRATCH_TEST(a_whole_tile_keeps_only_the_shapes_that_stick_out),
        SCRATCH_TEST(tiles_may_be_drawn_at_the_size_of_the_grid),
        SCRATCH_TEST(old_json_tilesets_are_read),
        SCRATCH_TEST(a_tile_object_overrides_its_tile),
        SCRATCH_TEST(a_template_brings_its_own_tileset),
        SCRATCH_TEST(a_tile_object_without_a_size_takes_its_tiles),
        SCRATCH_TEST(a_tilesets_faults_show_only_where_walls_depend_on_them),
        SCRATCH_TEST(the_shapes_of_a_large_map_merge),
        SCRATCH_TEST(an_infinite_map_takes_in_its_objects),
        SCRATCH_TEST(a_map_that_does_not_say_is_surveyed),
        SCRATCH_TEST(a_choice_is_kept_for_the_next_load),
        SCRATCH_TEST(worlds_projects_and_sessions_name_their_maps),
        SCRATCH_TEST(a_map_that_is_too_large_names_a_cell_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
