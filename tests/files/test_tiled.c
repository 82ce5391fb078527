// Tiled maps: those that Tiled exported against its own drawings of them, and then the unusual and the
// broken.
#include "files/map/shapes.h"
#include "support/playing.h"

#include <png.h>

#define EXPORTS MUSTER_SOURCE_FOLDER "/tests/files/tiled/"
#define HEAD "'width': 2, 'height': 2, 'tilewidth': 32, 'tileheight': 32"
#define TILES(keys) "{'type': 'tilelayer', 'name': 'walls', " keys "}"
#define OBJECTS(list) "{'type': 'objectgroup', 'name': 'walls', 'objects': [" list "]}"

static bool is_wall(const map_data *map, float x, float y) {
    for (uint32_t i = 0; i < map->wall_count; i++) {
        if (shape_covers(&map->walls[i], (muster_vec){x, y})) return true;
    }
    return false;
}

// Tiled draws shapes with an outline and a shadow, so pixels this near an edge prove nothing.
static bool is_near_an_edge(const map_data *map, float x, float y, int margin) {
    for (int dy = -margin; dy <= margin; dy++) {
        for (int dx = -margin; dx <= margin; dx++) {
            if (is_wall(map, x + (float)dx, y + (float)dy) != is_wall(map, x, y)) return true;
        }
    }
    return false;
}

static void assert_is_as_drawn(const char *name, const char *drawing, int margin) {
    scenario *plan = must_load(format_text(EXPORTS "%s", name));
    assert_int_equal(plan->warnings.count, 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, format_text(EXPORTS "%s.png", drawing)));
    image.format = PNG_FORMAT_GA;
    uint8_t *pixels = keep_until_teardown(malloc(PNG_IMAGE_SIZE(image)));
    REQUIRE(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        uint32_t column = i % image.width, row = i / image.width;
        float x = (float)column + 0.5F, y = (float)row + 0.5F;
        if (is_wall(&plan->map, x, y) != (pixels[2 * i + 1] > 0) &&
            !is_near_an_edge(&plan->map, x, y, margin))
            fail_msg("%s differs from Tiled's drawing at %u, %u", name, column, row);
    }
    scenario_free(plan);
}

static void tiles_lie_where_tiled_draws_them(void **state) {
    (void)state;
    static const char *const names[] = {"tiles.tmj",      "tiles_base64.tmj", "tiles_zlib.tmj",
                                        "tiles_gzip.tmj", "tiles_zstd.tmj",   "tiles.tmx",
                                        "tiles_zlib.tmx"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) assert_is_as_drawn(names[i], "tiles", 0);
}

static void objects_lie_where_tiled_draws_them(void **state) {
    (void)state;
    assert_is_as_drawn("objects.tmx", "objects", 5);
    assert_is_as_drawn("objects.tmj", "objects", 5); // a polygon's first point is marked with a dot
    scenario *plan = must_load(EXPORTS "objects.tmj");
    assert_true(plan->map.walls[1].kind == MUSTER_SHAPE_RECT &&
                plan->map.walls[3].kind == MUSTER_SHAPE_CIRCLE);
    REQUIRE(scenario_source_count(plan) == 3);
    assert_contains(scenario_source(plan, 1), "centred.tsx");
    assert_contains(scenario_source(plan, 2), "rock.tj");
    scenario_free(plan);
}

static void tiles_own_shapes_lie_where_tiled_draws_them(void **state) {
    (void)state;
    assert_is_as_drawn("shapes.tmx", "shapes", 2);
    assert_is_as_drawn("shapes.tmj", "shapes", 2);
}

static void an_infinite_map_begins_at_its_chunks_and_merges_across_them(void **state) {
    (void)state;
    assert_is_as_drawn("infinite.tmj", "infinite", 3);
    assert_is_as_drawn("infinite.tmx", "infinite", 3);
    scenario *plan = must_load_json("{'map': {'file': '" EXPORTS "infinite.tmj', 'cell': 32}}");
    assert_true(plan->map.size.x == 1024 && plan->map.size.y == 768 && plan->map.wall_count == 3);
    assert_true(is_wall(&plan->map, 113, 465) && !is_wall(&plan->map, 111, 465));
    scenario_free(plan);
}

static const char *write_level(const char *layers) {
    return write_json("level", format_text("{" HEAD ", 'layers': [%s]}", layers));
}

static float wall_area_with(const char *walls) {
    scenario *plan = must_load_json(format_text("{'map': {'file': 'level', 'walls': %s}}", walls));
    float area = 0;
    for (uint32_t i = 0; i < plan->map.wall_count; i++)
        area += plan->map.walls[i].size.x * plan->map.walls[i].size.y;
    scenario_free(plan);
    return area / (32 * 32);
}

static void layers_are_chosen_by_name(void **state) {
    (void)state;
    write_level("{'type': 'tilelayer', 'name': 'outerWALL', 'data': [-2147483647, 4026531840, 0, 0]},"
                "{'type': 'imagelayer', 'name': 'wallpaper'},"
                "{'type': 'group', 'name': 'wild', 'layers': [{'type': 'tilelayer', 'name': 'Trees', 'data': "
                "[0, 0, 7, 7]}]}");
    assert_true(wall_area_with("null") == 1 && wall_area_with("[]") == 0);
    assert_true(wall_area_with("'trees'") == 2 && wall_area_with("['wild', 'outerWALL']") == 3);
    assert_contains(
        refusal_of(write_json("test.json", "{'map': {'file': 'level', 'walls': ['Tres']}}")),
        "no layer \"Tres\" of tiles or objects; the layers are \"outerWALL\", \"wild\", \"Trees\"");
}

static void an_object_that_makes_no_shape_is_passed_over(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'point': true", "a point"},
        {"'polyline': [{'x': 0, 'y': 0}, {'x': 9, 'y': 9}]", "a line"},
        {"'text': {'text': 'Keep out'}, 'width': 9, 'height': 9", "text"},
        {"'polygon': [{}, {'x': 9, 'y': 9}, {'x': 9}, {'y': 7}]", "crosses itself"},
        {"'polygon': []", "3 points"},
        {"'ellipse': true, 'width': 0, 'height': 9", "above 0"},
        {"'template': 'tree.tx'", "Detach templates"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scenario *plan = must_load(write_level(format_text(OBJECTS("{'id': 7, %s}"), cases[i][0])));
        assert_true(plan->map.wall_count == 0 && plan->warnings.count == 1);
        assert_contains(plan->warnings.items[0].text,
                        "level: layers[0].objects[0]: object 7 is passed over: ");
        assert_contains(plan->warnings.items[0].text, cases[i][1]);
        scenario_free(plan);
    }
}

static void a_named_capsule_is_a_door_with_round_ends(void **state) {
    (void)state;
    scenario *plan =
        must_load(write_level(OBJECTS("{'name': 'gate', 'capsule': true, 'width': 60, 'height': 20}")));
    assert_string_equal(plan->doors.names[0], "gate");
    assert_true(is_wall(&plan->map, 12, 0.5F) && is_wall(&plan->map, 1, 10) && !is_wall(&plan->map, 2, 2));
    scenario_free(plan);
}

static void a_tile_object_survives_a_missing_tileset(void **state) {
    (void)state;
    write_json("level",
               "{" HEAD
               ", 'tilesets': [{'firstgid': 5, 'source': 'top.tsj'}, {'firstgid': 1, 'source': 'gone.tsx'}],"
               " 'layers': [" OBJECTS("{'gid': 4, 'y': 40}, {'gid': 4, 'y': 40}, {'gid': 5, 'y': 40}") "]}");
    write_json("top.tsj", "{'objectalignment': 'topleft'}");
    scenario *plan = must_load("level");
    assert_true(plan->map.walls[0].at.y == 8 && plan->map.walls[2].at.y == 40 && plan->warnings.count == 1);
    assert_contains(plan->warnings.items[0].text, "tilesets[1].source: gone.tsx: cannot be opened");
    scenario_free(plan);
}

static void a_broken_layer_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'type': 'tilelayer', 'name': 'grass'}", "in its name; the layers are \"grass\""},
        {TILES("'data': [1, 0, 0]"),
         "layers[0].data: has only 3 of its 2 x 2 tiles (in the layer \"walls\")"},
        {"{'type': 'tilelayer.', 'name': 'walls'}", "layers[0].type: must be tilelayer, objectgroup"},
        {TILES("'data': [1, 0, 0, 0, 0]"), "has more than its 2 x 2 tiles"},
        {TILES("'data': [1, 0, 0, 0.5]"), "data[3]: must be a whole number"},
        {TILES("'data': 'AAAAAAA='"), "ends in the middle of a tile"},
        {TILES("'data': 'AA,A'"), "is not base64: see its character 3"},
        {TILES("'data': 'AAAA', 'compression': 'lzma'"), "compression: must be zlib, gzip, zstd"},
        {TILES("'data': 'AAAA', 'compression': 'zlib'"), "cannot be unpacked"},
        {TILES("'data': 'eJxjYA==', 'compression': 'zlib'"), "cut short"},
        {TILES("'data': 'KLUv/SAQ', 'compression': 'zstd'"), "cut short"},
        {TILES("'data': 'eJxjYKAMAAAAQAAB', 'compression': 'zlib'"), "has more than"},
        {TILES("'width': 3, 'data': []"), "do not fit in the map's 2 x 2"},
        {TILES("'offsetx': 1e9, 'data': []"), "its offset passes the limit"},
        {TILES("'chunks': [{'width': 1, 'height': 1}, {'x': 9000, 'width': 1, 'height': 1}]"),
         "limit of 65536"},
        {OBJECTS("{'x': 'left'}"), "objects[0].x: must be a number"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_level(cases[i][0])), cases[i][1]);
    write_json("hut.tj", "{'object': {'width': 'wide'}}");
    assert_contains(refusal_of(write_level(OBJECTS("{'template': 'hut.tj'}"))),
                    "level: layers[0]: hut.tj: object.width: must be a number");
}

static void a_map_of_another_kind_is_refused(void **state) {
    (void)state;
    assert_contains(refusal_of(write_file("level", "```json\n{}\n```")), "is Markdown");
    assert_contains(refusal_of(write_file("level", "\n<!doctype html><p>")), "is HTML");
    assert_contains(refusal_of(write_json("level", "{" HEAD ", 'orientation': 'hexagonal', 'layers': []}")),
                    "is \"hexagonal\", and only orthogonal");
    assert_contains(
        refusal_of(write_json(
            "level", "{'width': 9000, 'height': 9000, 'tilewidth': 1, 'tileheight': 1, 'layers': []}")),
        "pass the limit of 67108864");
    assert_contains(refusal_of(EXPORTS "centred.tsx"), "is a Tiled tileset or template");
    assert_contains(refusal_of(EXPORTS "rock.tj"), "is a Tiled tileset or template");
}

#define XML_HEAD "<map width='2' height='2' tilewidth='32' tileheight='32'"

static void old_xml_and_an_xml_template_are_read(void **state) {
    (void)state;
    write_file("hut.tx",
               "<template><object name='hut'><polygon points='0,0 9,0 -1.5,9'/></object></template>");
    write_file("level", "<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE map SYSTEM 'map.dtd'>" XML_HEAD ">"
                        "<tileset><tile><objectgroup name='collision'><object width='9' "
                        "height='9'/></objectgroup></tile></tileset>"
                        "<layer name='walls'><data><tile/><tile gid='1'/> <tile/><tile/></data></layer>"
                        "<objectgroup name='walls'><object template='hut.tx' x='5' y='40'/><object "
                        "template='hut.tx'/></objectgroup></map>");
    scenario *plan = must_load("level");
    const map_data *map = &plan->map;
    assert_true(map->wall_count == 3 && plan->warnings.count == 0 && scenario_source_count(plan) == 2);
    assert_true(is_wall(map, 40, 9) && is_wall(map, 6, 41) && is_wall(map, 1, 1) && !is_wall(map, 8, 8));
    assert_string_equal(plan->doors.names[0], "hut");
    scenario_free(plan);
}

static void an_infinite_map_may_have_an_empty_wall_layer(void **state) {
    (void)state;
    scenario *plan = must_load(
        write_file("level", XML_HEAD
                   " infinite='1'><layer name='walls'><data encoding='csv'/></layer>"
                   "<objectgroup name='walls'><object x='-99' width='9' height='9'/></objectgroup></map>"));
    assert_true(plan->warnings.count == 0 && plan->map.size.x == 192 && plan->map.walls[0].at.x == 29);
    scenario_free(plan);
}

static void broken_xml_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {XML_HEAD ">\n<layer></map>", "line 2, column 10: this XML is broken: mismatched tag"},
        {"<svg/>", "no Tiled map"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "DOCTYPE"},
        {"<map tilewidth='wide'/>", "tilewidth: must be a whole number"},
        {XML_HEAD "><layer name='walls'><data encoding='csv'>1,x</data></layer></map>",
         "see its character 3"},
        {XML_HEAD "><objectgroup><object><polygon points='0,0 9'/></object></objectgroup></map>",
         "must be pairs"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_file("level", cases[i][0])), cases[i][1]);
    const char *deep = "<map>";
    for (int i = 0; i < 60; i++) deep = format_text("%s<group>", deep);
    assert_contains(refusal_of(write_file("level", deep)), "nest too deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(tiles_lie_where_tiled_draws_them),
        SCRATCH_TEST(objects_lie_where_tiled_draws_them),
        SCRATCH_TEST(tiles_own_shapes_lie_where_tiled_draws_them),
        SCRATCH_TEST(an_infinite_map_begins_at_its_chunks_and_merges_across_them),
        SCRATCH_TEST(layers_are_chosen_by_name),
        SCRATCH_TEST(an_object_that_makes_no_shape_is_passed_over),
        SCRATCH_TEST(a_named_capsule_is_a_door_with_round_ends),
        SCRATCH_TEST(a_tile_object_survives_a_missing_tileset),
        SCRATCH_TEST(a_broken_layer_is_named),
        SCRATCH_TEST(a_map_of_another_kind_is_refused),
        SCRATCH_TEST(old_xml_and_an_xml_template_are_read),
        SCRATCH_TEST(an_infinite_map_may_have_an_empty_wall_layer),
        SCRATCH_TEST(broken_xml_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
