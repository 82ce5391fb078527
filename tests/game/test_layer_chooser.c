// Choosing a Tiled map's wall layers, and keeping the choice.
#include "files/user/map_choices.h"
#include "game/reader.h"
#include "game/shell/opening.h"

#define LAYER(name, data)                                                                                    \
    "<layer name='" name "' width='4' height='2'><data encoding='csv'>" data "</data></layer>"
#define MAP(layers)                                                                                          \
    "<map orientation='orthogonal' width='4' height='2' tilewidth='200' tileheight='200'>" layers "</map>"
#define GROUND LAYER("Ground", "1,1,1,1,1,1,1,1")
#define SHADOWS LAYER("Tree shadows", "1,1,1,0,0,0,0,0")
#define TREES LAYER("BigTrees", "1,0,0,0,0,0,0,0")
#define HUTS LAYER("Huts", "0,0,0,0,0,0,1,1")
#define UNCLEAR MAP(GROUND SHADOWS "<group name='Top'>" TREES HUTS "</group>")

enum { ROW_GROUND, ROW_SHADOWS, ROW_TOP, ROW_TREES, ROW_HUTS };

static app *start_with_store(void) {
    app *game = start_game(FIELD);
    app_take_store(game, user_store_open(&(problem_list){0}));
    return game;
}

static const char *layers_of(const app *game) {
    return format_text("%s", name_table_listing(&game->runs.plan->map.wall_layers).text);
}

static void the_preview_follows_the_ticks_and_the_choice_opens(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    drop_file(game, write_file("level.tmx", UNCLEAR));
    assert_true(game->chooser.is_ticked[ROW_TREES]);
    click_widget(game, ACTION_TICK_LAYER, ROW_HUTS);
    click_widget(game, ACTION_TICK_LAYER, ROW_TREES);
    assert_contains(screen_text(game), "Walls cover 25%");
    click_widget(game, ACTION_TICK_LAYER, ROW_TOP);
    click_widget(game, ACTION_TICK_LAYER, ROW_HUTS); // out of its ticked group
    press_key(game, SDLK_RETURN, 0);
    assert_false(layer_chooser_is_open(&game->chooser));
    assert_string_equal(layers_of(game), "\"BigTrees\"");
    app_destroy(game);
}

static void a_choice_that_fails_can_be_mended_or_given_up(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    drop_file(game, write_file("level.tmx", UNCLEAR));
    click_widget(game, ACTION_TICK_LAYER, ROW_GROUND);
    assert_contains(screen_text(game), "nowhere to stand");
    press_key(game, SDLK_RETURN, 0);
    assert_true(layer_chooser_is_open(&game->chooser) && game->chooser.trouble.text[0]);
    press_key(game, SDLK_ESCAPE, 0);
    assert_false(layer_chooser_is_open(&game->chooser));
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 6);
    app_destroy(game);
}

static void the_choice_outlasts_a_reload_and_the_program(void **state) {
    (void)state;
    app *game = start_with_store();
    const char *path = write_file("level.tmx", UNCLEAR);
    drop_file(game, path);
    press_key(game, SDLK_RETURN, 0);
    write_file("level.tmx", MAP(GROUND LAYER("BigTrees", "1,0,0,1,0,0,0,0")));
    for (int i = 0; i < 4; i++) {
        app_update(game, FILE_WATCH_SECONDS);
        settle(game);
    }
    assert_int_equal(game->runs.plan->map.wall_count, 2);
    problem error;
    assert_true(user_store_save(game->store, &error));
    app_destroy(game);

    game = start_with_store();
    drop_file(game, path);
    assert_string_equal(layers_of(game), "\"BigTrees\"");
    write_file("level.tmx", MAP(GROUND HUTS));
    drop_file(game, path);
    assert_contains(screen_text(game), "has no layer \"BigTrees\"");
    press_key(game, SDLK_ESCAPE, 0);
    drop_file(game, write_json("level.tmx", "{'size': [500, 500]}")); // no choice applies to this
    assert_true(game->runs.plan->map.size.x == 500);
    app_destroy(game);
}

static void the_menu_chooses_again_and_can_forget(void **state) {
    (void)state;
    app *game = start_with_store();
    const char *path = write_file("level.tmx", MAP(LAYER("walls", "1,0,0,0,0,0,0,0") HUTS));
    drop_file(game, path);
    click_widget(game, ACTION_MENU, 0);
    click_widget(game, ACTION_MENU_ROW, ACTION_CHOOSE_WALLS);
    press_key(game, SDLK_DOWN, 0);
    press_key(game, SDLK_SPACE, 0);
    press_key(game, SDLK_RETURN, 0);
    assert_int_equal(game->runs.plan->map.wall_layers.count, 2);
    press_key(game, SDLK_o, KMOD_LCTRL | KMOD_LSHIFT);
    click_widget(game, ACTION_TAKE_LAYERS, TAKE_MAPS_OWN_WALLS);
    assert_string_equal(layers_of(game), "\"walls\"");
    assert_false(map_choice_recall(game->store, path).has_layers);
    app_destroy(game);
}

static uint32_t walls_in_editor(const app *game) {
    problem error;
    REQUIRE(editor_is_open(game->editing));
    scenario *plan = editor_make_plan(game->editing, &error);
    REQUIRE(plan);
    uint32_t count = plan->map.wall_count;
    scenario_free(plan);
    return count;
}

static void the_editor_keeps_the_choice_and_asks_too(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    drop_file(game, write_file("level.tmx", UNCLEAR));
    click_widget(game, ACTION_TICK_LAYER, ROW_TOP);
    press_key(game, SDLK_RETURN, 0);
    press_key(game, SDLK_d, 0);
    assert_int_equal(walls_in_editor(game), 2);
    drop_file(game, write_file("other.tmx", UNCLEAR));
    click_widget(game, ACTION_TAKE_LAYERS, TAKE_TICKED_LAYERS);
    assert_int_equal(walls_in_editor(game), 1);
    app_destroy(game);
}

static app *start_on(const char *path, const map_choice *given) {
    problem error;
    app *game = app_create();
    REQUIRE(game);
    opening_begin_first(game, path, given);
    assert_null(opening_await_refusal(game, INFINITY, true));
    REQUIRE(app_resize(game, (int)LEAST_WINDOW_WIDTH, (int)LEAST_WINDOW_HEIGHT, 1, &error));
    settle(game);
    return game;
}

static void the_first_file_asks_unless_the_command_line_says(void **state) {
    (void)state;
    const char *path = write_file("level.tmx", UNCLEAR);
    map_choice given = {.cell = 100};
    app *game = start_on(path, &given);
    assert_null(game->runs.plan);
    press_key(game, SDLK_RETURN, 0);
    assert_true(game->runs.plan && game->runs.plan->map.size.x == 400);
    app_destroy(game);
    REQUIRE(map_choice_add_layer(&given, "BigTrees, Huts"));
    game = start_on(path, &given);
    assert_int_equal(game->runs.plan->map.wall_layers.count, 2);
    map_choice_free(&given);
    app_destroy(game);
}

#define BODY                                                                                                 \
    "<object width='50' height='50'><properties><property name='bodyType' "                                  \
    "value='static'/></properties></object>"
#define ORNAMENT "<object x='90' width='50' height='50'/>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"

static void static_bodies_are_likelier_than_any_name(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    drop_file(game,
              write_file("level.tmx", MAP(TREES OBJECTS("ground", BODY ORNAMENT) OBJECTS("edges", BODY))));
    const bool *ticks = game->chooser.is_ticked;
    assert_true(!ticks[0] && ticks[1] && ticks[2]);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_preview_follows_the_ticks_and_the_choice_opens),
        SCRATCH_TEST(a_choice_that_fails_can_be_mended_or_given_up),
        SCRATCH_TEST(the_choice_outlasts_a_reload_and_the_program),
        SCRATCH_TEST(the_menu_chooses_again_and_can_forget),
        SCRATCH_TEST(the_editor_keeps_the_choice_and_asks_too),
        SCRATCH_TEST(the_first_file_asks_unless_the_command_line_says),
        SCRATCH_TEST(static_bodies_are_likelier_than_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
