// A session that is made or resumed a piece at a time.
#include "play/loader.h"
#include "play/timeline.h"
#include "support/playing.h"

static const char *const LATE_SPAWN =
    "{'map': {'size': [2400, 1600]}, 'types': {'scout': {'radius': 7}},"
    " 'units': [{'group': 'a', 'at': [200, 200], 'count': 9}, {'at': [900, 200]}],"
    " 'script': [{'do': 'move', 'group': 'a', 'to': [900, 900]},"
    "            {'time': 1, 'do': 'spawn', 'type': 'scout', 'at': [500, 500]}]}";

static bool count_call(void *calls, float fraction) {
    (void)fraction;
    ++*(uint32_t *)calls;
    return true;
}

static session *must_finish(session_loader *loader) {
    problem error;
    uint32_t pieces = 0;
    REQUIRE(loader);
    for (; !loader_is_done(loader); pieces++) {
        float before = loader_fraction(loader);
        if (!loader_step(loader, &error)) fail_msg("%s", error.text);
        assert_true(loader_fraction(loader) >= before);
    }
    assert_true(pieces > 10 && loader_fraction(loader) == 1);
    return loader_end(loader, NULL);
}

static void nothing_is_left_to_bake_in_the_run_or_in_a_seek(void **state) {
    (void)state;
    scenario *plan = must_load_json(LATE_SPAWN);
    uint32_t bakes = 0;
    session_options options = {.threads = 1, .progress = {count_call, &bakes}, .rewind_bytes = 16 << 20};
    problem error;
    session *play = must_finish(loader_begin(plan, &options, &error));
    must_step(play, 30);
    REQUIRE(session_save(play, "game.save", NULL, NULL, &error));
    must_step(play, 90);
    REQUIRE(timeline_seek(play, 0, &error) && timeline_seek(play, 120, &error));

    saved_game saved;
    REQUIRE(saved_game_open(&saved, "game.save", &error));
    session *resumed = must_finish(loader_begin_saved(&saved, &options, &error));
    must_step(resumed, 90);
    assert_int_equal(muster_unit_count(session_world(resumed)), 11);
    assert_true(muster_hash(session_world(resumed)) == muster_hash(session_world(play)));

    float fraction = 0;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    muster_type_def giant = muster_type_def_default();
    giant.radius = 30;
    while (fraction < 1)
        REQUIRE(session_prepare_type(play, &(muster_bake_def){.radius = giant.radius}, &fraction, &error));
    REQUIRE(session_type_add(play, "giant", &giant, &(type_traits){0}, &spawn.block.type, &error) &&
            session_apply(play, &spawn, NULL, &error));
    assert_int_equal(bakes, 0);
    session_destroy(resumed);
    saved_game_close(&saved);
    end_session(play);
}

static void it_can_be_abandoned_after_any_piece(void **state) {
    (void)state;
    scenario *plan = must_load_json("{'map': {'size': [900, 600]}, 'units': [{'at': [99, 99]}]}");
    session *play = must_start(plan);
    problem error;
    saved_game saved;
    REQUIRE(session_save(play, "game.save", NULL, NULL, &error) &&
            saved_game_open(&saved, "game.save", &error));
    for (int resumes = 0; resumes < 2; resumes++) {
        session *made = NULL;
        for (uint32_t pieces = 0; !made; pieces++) {
            session_loader *loader =
                resumes ? loader_begin_saved(&saved, NULL, &error) : loader_begin(plan, NULL, &error);
            for (uint32_t i = 0; i < pieces; i++) REQUIRE(loader_step(loader, &error));
            bool is_done = loader_is_done(loader);
            made = loader_end(loader, NULL);
            assert_int_equal(made != NULL, is_done);
        }
        assert_true(muster_hash(session_world(made)) == muster_hash(session_world(play)));
        session_destroy(made);
    }
    saved_game_close(&saved);
    end_session(play);
}

static void a_game_of_an_earlier_build_is_planned_again(void **state) {
    (void)state;
    problem error;
    saved_game saved;
    muster_load_info info;
    REQUIRE(saved_game_open(&saved, MUSTER_SOURCE_FOLDER "/tests/play/format_1.save", &error));
    session *play = session_resume(&saved, NULL, &info);
    REQUIRE(play);
    assert_true(info.planned_again);
    session_destroy(play);
    saved_game_close(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nothing_is_left_to_bake_in_the_run_or_in_a_seek),
        SCRATCH_TEST(it_can_be_abandoned_after_any_piece),
        SCRATCH_TEST(a_game_of_an_earlier_build_is_planned_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
