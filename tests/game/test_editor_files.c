// Opening, saving and recovering in the editor, none of which may lose anything.
#include "files/map/document.h"
#include "files/map/map_object.h"
#include "game/drafter.h"

#include <string.h>

static void draw_a_wall(editor *ed) {
    press_key(game_of(ed), SDLK_w, 0);
    drag_on_sheet(ed, (vec){400, 200}, (vec){500, 300});
}

static void try_to_quit(app *game) {
    press_key(game, SDLK_q, KMOD_LCTRL);
    app_update(game, 0);
    app_draw(game, 0);
}

static void comments_and_changed_files_are_asked_about(void **state) {
    (void)state;
    editor *ed = start_editing("// mine\n" FIELD);
    const char *before = read_file("test.json");
    draw_a_wall(ed);
    press_control(ed, SDLK_s);
    assert_contains(screen_text(game_of(ed)), "has comments");
    click_edit(ed, EDIT_ANSWER, ANSWER_CANCEL);
    assert_string_equal(read_file("test.json"), before);
    press_control(ed, SDLK_s);
    click_edit(ed, EDIT_ANSWER, ANSWER_YES);
    assert_string_equal(read_file("test.json"), ed->work.text);
    write_json("test.json", FIELD);
    press_control(ed, SDLK_s);
    assert_int_equal(ed->asked, ASK_CHANGED);
    press_key(game_of(ed), SDLK_ESCAPE, 0);
    save_as(ed, write_file("other.json", "precious"));
    assert_int_equal(ed->asked, ASK_REPLACE);
    press_key(game_of(ed), SDLK_ESCAPE, 0);
    assert_string_equal(read_file("other.json"), "precious");
    app_destroy(game_of(ed));
}

static void quitting_asks_even_from_play_and_a_failed_save_stays(void **state) {
    (void)state;
    editor *ed = start_editing(FIELD);
    app *game = game_of(ed);
    press_control(ed, SDLK_n);
    draw_a_wall(ed);
    press_key(game, SDLK_d, 0);
    try_to_quit(game);
    assert_true(!game->wishes.wants_to_quit && ed->asked == ASK_UNSAVED);
    click_edit(ed, EDIT_ANSWER, ANSWER_YES);
    type_text(ed, "no/such/folder");
    press_key(game, SDLK_RETURN, 0);
    assert_contains(last_notice(game), "Not saved");
    assert_false(game->wishes.wants_to_quit);
    try_to_quit(game);
    click_edit(ed, EDIT_ANSWER, ANSWER_YES);
    type_text(ed, "fort");
    press_key(game, SDLK_RETURN, 0);
    assert_true(game->wishes.wants_to_quit);
    assert_contains(read_file("user/scenarios/fort.json"), "[400, 200, 100, 100]");
    app_destroy(game);
}

// The game that "crashes" is never told to quit, and is only freed at the end.
static void unsaved_work_outlasts_a_crash(void **state) {
    (void)state;
    editor *crashed = start_editing(FIELD);
    draw_a_wall(crashed);
    app_update(game_of(crashed), 2);
    problem_list messages = {0};
    app *game = start_game(FIELD);
    app_take_store(game, user_store_open(&messages));
    editor_offer_recovery(game->editing);
    REQUIRE(editor_is_open(game->editing));
    assert_contains(screen_text(game), "Keep your unsaved work?");
    click_edit(game->editing, EDIT_ANSWER, ANSWER_YES);
    assert_string_equal(game->editing->work.text, crashed->work.text);
    assert_int_equal(count_files("user/unsaved"), 1);
    press_control(game->editing, SDLK_s);
    click_edit(game->editing, EDIT_ANSWER, ANSWER_YES);
    assert_string_equal(read_file("test.json"), crashed->work.text);
    assert_int_equal(count_files("user/unsaved"), 0);
    app_destroy(game);
    app_destroy(game_of(crashed));
}

static void a_map_stays_a_map_and_a_foreign_one_is_left_alone(void **state) {
    (void)state;
    editor *ed = start_editing("{'size': [900, 600], 'walls': [{'circle': [100.123, 100, 0.7]}]}");
    draw_a_wall(ed);
    press_control(ed, SDLK_s);
    assert_null(strstr(read_file("test.json"), "\"map\""));
    assert_contains(read_file("test.json"), "[100.123, 100, 0.7]");
    assert_contains(read_file("test.json"), "[400, 200, 100, 100]");
    drop_file(game_of(ed), write_file("grid.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"));
    assert_int_equal(ed->work.plan->map.wall_count, 1);
    press_control(ed, SDLK_s);
    assert_int_equal(ed->asked, ASK_SAVE_AS);
    app_destroy(game_of(ed));
}

// The map as it was read, and every other key as it was parsed.
static const char *content_of(const char *path) {
    char *map = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&map, &size);
    scenario *plan = must_load(path);
    document opened;
    problem error;
    REQUIRE(stream && document_open(&opened, path, NULL, &error));
    map_write(stream, &plan->map, "", "");
    REQUIRE(fclose(stream) == 0);
    cJSON_DeleteItemFromObject(opened.json, "map");
    const char *rest = keep_until_teardown(cJSON_PrintUnformatted(opened.json));
    document_close(&opened);
    scenario_free(plan);
    return format_text("%s%s", (char *)keep_until_teardown(map), rest);
}

static void every_bundled_file_is_saved_as_the_same_run(void **state) {
    (void)state;
    bool (*const listers[])(bundle_list *, problem *) = {bundle_list_scenarios, bundle_list_lessons,
                                                         bundle_list_challenges};
    for (size_t kind = 0; kind < LENGTH_OF(listers); kind++) {
        bundle_list list = {0};
        problem error;
        REQUIRE(listers[kind](&list, &error) && list.count > 0);
        for (size_t i = 0; i < list.count; i++) {
            draft work = {0};
            bool is_map = false;
            if (!draft_from_file(&work, list.entries[i].path, &(map_options){0}, &is_map, &error))
                fail_msg("%s", error.text);
            assert_string_equal(content_of(write_file("copy.json", work.text)),
                                content_of(list.entries[i].path));
            draft_free(&work);
        }
        bundle_list_free(&list);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(comments_and_changed_files_are_asked_about),
        SCRATCH_TEST(quitting_asks_even_from_play_and_a_failed_save_stays),
        SCRATCH_TEST(unsaved_work_outlasts_a_crash),
        SCRATCH_TEST(a_map_stays_a_map_and_a_foreign_one_is_left_alone),
        SCRATCH_TEST(every_bundled_file_is_saved_as_the_same_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
