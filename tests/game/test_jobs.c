// Long work: it shows a curtain, Esc cancels it with nothing lost, and other input waits for it.
#include "game/reader.h"
#include "platform/disk.h"

#define OTHER "{'size': [3000, 3000], 'walls': [{'circle': [900, 900, 99]}]}"

// These leave no time for a frame.
static void send_key(app *game, SDL_Keycode key, Uint16 modifiers) {
    app_handle(game, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}}, 1);
}

static void send_click(app *game, Uint8 button, vec point) {
    SDL_Event event = {
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .button = button, .x = round_int(point.x), .y = round_int(point.y)}};
    app_handle(game, &event, 1);
    event.type = SDL_MOUSEBUTTONUP;
    app_handle(game, &event, 1);
}

static void send_drop(app *game, const char *path) {
    app_handle(game, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = format_text("%s", path)}}, 1);
}

// As if it had taken a second so far.
static void drag_on(app *game, const char *title) {
    REQUIRE(game->work.kind);
    game->work.seconds = 1;
    assert_contains(screen_text(game), title);
}

static void cancel(app *game, const char *title) {
    drag_on(game, title);
    send_key(game, SDLK_ESCAPE, 0);
    settle(game);
    assert_contains(last_notice(game), "cancel");
}

static void a_cancelled_opening_keeps_the_scenario(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    send_drop(game, write_json("other.json", OTHER));
    cancel(game, "Reading the map");
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 6);
    app_destroy(game);
}

static void a_cancelled_restart_or_split_keeps_the_run(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    play_ticks(game, 30);
    press_key(game, SDLK_a, KMOD_LCTRL);
    send_key(game, SDLK_r, 0);
    cancel(game, "Baking the navmesh");
    send_key(game, SDLK_v, 0);
    cancel(game, "Baking the navmesh");
    assert_true(tick_of(game) == 30 && !runs_are_split(&game->runs) && game->commander.chosen.count == 6);
    app_destroy(game);
}

static void keys_wait_for_a_job_and_clicks_behind_the_curtain_are_lost(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    send_drop(game, write_json("other.json", OTHER));
    send_key(game, SDLK_a, KMOD_LCTRL);
    send_click(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 300));
    assert_int_equal(game->commander.chosen.count, 0);
    drag_on(game, "cancels");
    settle(game);
    assert_int_equal(game->commander.chosen.count, 36);
    assert_int_equal(session_order_count(runs_play(&game->runs)), 0);
    app_destroy(game);
}

static void an_order_during_a_seek_is_given_at_the_tick_that_was_sought(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    play_ticks(game, 200);
    press_key(game, SDLK_a, KMOD_LCTRL);
    send_key(game, SDLK_COMMA, 0);
    send_key(game, SDLK_COMMA, 0);
    send_click(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 300));
    assert_int_equal(session_order_count(runs_play(&game->runs)), 0);
    settle(game);
    assert_int_equal(session_order_count(runs_play(&game->runs)), 1);
    assert_true(tick_of(game) == 198 && timeline_read(runs_play(&game->runs)).last == 198);
    app_destroy(game);
}

static void a_cancelled_film_leaves_no_file_and_comes_back(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    play_ticks(game, 600);
    send_key(game, SDLK_g, KMOD_LCTRL);
    app_work(game);
    cancel(game, "Making the GIF");
    assert_false(disk_has("muster-0001.gif"));
    assert_int_equal(tick_of(game), 600);
    app_destroy(game);
}

static void a_spawn_waits_for_its_navmesh_and_can_be_cancelled(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_n, 0);
    click_widget(game, ACTION_SPAWN_TYPE, 2);
    uint64_t hash = muster_hash(runs_world(&game->runs));
    send_click(game, SDL_BUTTON_LEFT, on_screen(game, 500, 300));
    cancel(game, "Baking the navmesh");
    assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 500, 300), 1);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 30);
    app_destroy(game);
}

static void a_game_can_end_in_the_middle_of_any_job(void **state) {
    (void)state;
    static const action_id STARTERS[] = {ACTION_CONTRAST, ACTION_SPLIT, ACTION_SAVE_GIF, ACTION_STEP_BACK,
                                         ACTION_EDIT};
    for (int i = 0; i < COUNT_OF(STARTERS); i++) {
        app *game = start_game(FIELD);
        play_ticks(game, 30);
        app_act(game, (action_request){STARTERS[i], 0});
        send_drop(game, "waits.json");
        assert_true(game->work.kind && game->waiting.count == 1);
        app_destroy(game);
    }
    assert_false(disk_has("muster-0001.gif"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_cancelled_opening_keeps_the_scenario),
        SCRATCH_TEST(a_cancelled_restart_or_split_keeps_the_run),
        SCRATCH_TEST(keys_wait_for_a_job_and_clicks_behind_the_curtain_are_lost),
        SCRATCH_TEST(an_order_during_a_seek_is_given_at_the_tick_that_was_sought),
        SCRATCH_TEST(a_cancelled_film_leaves_no_file_and_comes_back),
        SCRATCH_TEST(a_spawn_waits_for_its_navmesh_and_can_be_cancelled),
        SCRATCH_TEST(a_game_can_end_in_the_middle_of_any_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
