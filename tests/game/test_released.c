// The saved games and the user's folder that release 1.1 wrote, which are never edited, still open whole.
#include "files/user/map_choices.h"
#include "files/user/match_results.h"
#include "game/reader.h"
#include "game/shell/preferences.h"
#include "game/view/defence_ground.h"
#include "game/view/overlays.h"
#include "platform/disk.h"
#include "play/skirmish_setup.h"

#include <stdlib.h>

#define RELEASE_1_1 MUSTER_SOURCE_FOLDER "/tests/game/release_1_1/"
#define YARD MUSTER_SOURCE_FOLDER "/scenarios/yard.json"

static app *resume(const char *way) {
    app *game = start_game(FIELD);
    drop_file(game, format_text(RELEASE_1_1 "%s.save", way));
    REQUIRE(session_match(runs_play(&game->runs)));
    assert_string_equal(session_match(runs_play(&game->runs))->kind->name, way);
    return game;
}

static void each_way_to_play_resumes_and_goes_on_as_it_did(void **state) {
    (void)state;
    static const struct {
        const char *way;
        uint32_t tick, units, grouped;
        uint64_t later_hash;
    } SAVES[] = {{"sandbox", 300, 23, 12, 0x921eea5170c92333},
                 {"skirmish", 900, 58, 14, 0xc22ec0c53727775c},
                 {"defence", 300, 29, 0, 0x93c4cdde8809113c}};
    for (size_t i = 0; i < LENGTH_OF(SAVES); i++) {
        app *game = resume(SAVES[i].way);
        assert_int_equal(tick_of(game), SAVES[i].tick);
        assert_int_equal(muster_unit_count(runs_world(&game->runs)), SAVES[i].units);
        assert_int_equal(game->commander.groups[3].count, SAVES[i].grouped);
        play_ticks(game, 300);
        assert_true(muster_unit_count(runs_world(&game->runs)) < SAVES[i].units);
        if (muster_simulation_version() == 2)
            assert_true(muster_hash(runs_world(&game->runs)) == SAVES[i].later_hash);
        app_destroy(game);
    }
}

static void what_was_built_and_explored_comes_back(void **state) {
    (void)state;
    app *game = resume("defence");
    const defence *siege = session_defence(runs_play(&game->runs));
    assert_true(defence_work_at(siege, (vec){525, 125}) && defence_work_at(siege, (vec){625, 275}));
    assert_int_equal(defence_read(siege).waves_begun, 1);
    app_destroy(game);
    game = resume("skirmish");
    const vision *sight = session_fog(runs_play(&game->runs));
    assert_true(vision_has_explored(sight, (vec){500, 400}) && !vision_has_explored(sight, (vec){1500, 100}));
    assert_true(session_can_be_repeated(runs_play(&game->runs)));
    app_destroy(game);
}

// Nothing here saves, so the folder is only read.
static app *with_the_folder(app *game) {
    REQUIRE(setenv("MUSTER_USER", RELEASE_1_1 "user", 1) == 0);
    problem_list messages = {0};
    preferences_load(game, &messages);
    REQUIRE(game->store && messages.count == 0);
    return game;
}

static void preferences_and_keys_come_back(void **state) {
    (void)state;
    app *game = with_the_folder(start_game(FIELD));
    assert_true(game->feedback.is_muted && game->wishes.is_full_screen &&
                game->wishes.interface_scale == 1.5F);
    assert_true(game->wishes.width == 1400 && game->wishes.height == 900);
    assert_true(overlay_is_on(game->viewport.overlays, OVERLAY_GATES) &&
                !overlay_is_on(game->viewport.overlays, OVERLAY_ANCHORS));
    assert_true(game->hud.setup.seeds[WAY_SKIRMISH] == 41 && game->hud.setup.levels[WAY_DEFENCE] == 2);
    assert_string_equal(keymap_key(&game->input.keys, ACTION_SAVE_GIF), "Ctrl+J");

    // A map's choice is kept under its full path, which has to exist.
    char *map = keep_until_teardown(disk_full_path(write_file("ford.tmx", "")));
    REQUIRE(user_store_set_text(game->store, format_text("map:%s", map),
                                user_store_text(game->store, "map:/maps/ford.tmx", NULL)));
    map_choice choice = map_choice_recall(game->store, map);
    assert_true(choice.cell == 16 && choice.layers.count == 2);
    map_choice_free(&choice);
    app_destroy(game);
}

static void a_match_is_known_again_with_its_results(void **state) {
    (void)state;
    static const struct {
        const char *way;
        uint32_t score, ticks, played;
    } RESULTS[] = {{"skirmish", 420, 5400, 2}, {"defence", 150, 1300, 1}};
    for (size_t i = 0; i < LENGTH_OF(RESULTS); i++) {
        app *game = with_the_folder(resume(RESULTS[i].way));
        match_identity identity;
        REQUIRE(match_identify(game->runs.plan, RESULTS[i].way, &identity));
        match_record record = user_store_match_record(game->store, &identity);
        assert_true(record.played == RESULTS[i].played && record.won == 1);
        assert_true(record.has_best && record.best.has_won);
        assert_true(record.best.score == RESULTS[i].score && record.best.ticks == RESULTS[i].ticks);
        app_destroy(game);
    }
}

static void a_score_comes_back_with_its_replay(void **state) {
    (void)state;
    app *game = with_the_folder(start_game(FIELD));
    best_score best = user_store_best(game->store, YARD);
    assert_true(best.stars == 3 && best.ticks == 30 && best.orders == 1);
    char *path = user_store_best_replay(game->store, YARD);
    REQUIRE(path);
    scenario *replay = must_load(keep_until_teardown(path));
    assert_int_equal(replay->replay.ticks, 30);
    scenario_free(replay);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_way_to_play_resumes_and_goes_on_as_it_did),
        SCRATCH_TEST(what_was_built_and_explored_comes_back),
        SCRATCH_TEST(preferences_and_keys_come_back),
        SCRATCH_TEST(a_match_is_known_again_with_its_results),
        SCRATCH_TEST(a_score_comes_back_with_its_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
