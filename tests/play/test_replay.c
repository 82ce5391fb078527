// Recording a session, and playing the replay.
#include "support/playing.h"

#include <string.h>

#define EVERY_KEY MUSTER_SOURCE_FOLDER "/tests/schemas/every_key.json"

static session *start_recording(const char *path) {
    problem error;
    session *play = session_create(must_load(path), &(session_options){.records = true}, &error);
    REQUIRE(play);
    return play;
}

static const char *save(const session *play, const char *path) {
    FILE *stream = fopen(path, "w");
    problem error;
    REQUIRE(stream && session_write_replay(play, stream, &error) && fclose(stream) == 0);
    return path;
}

static void give(session *play, muster_command command, const muster_unit_id *units, uint32_t count) {
    command.units = units;
    command.unit_count = count;
    problem error;
    if (!session_apply(play, &command, NULL, &error)) fail_msg("%s", error.text);
    must_step(play, 7);
}

// What only a player does: a new type and group, odd selections, inexact numbers, doors and nameless walls.
static void play_by_hand(session *play) {
    problem error;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN),
                   move = muster_command_default(MUSTER_DO_MOVE);
    muster_type_def cart = {
        .radius = 100.0F / 9, .speed = 200.0F / 3, .acceleration = 99, .turn_rate = 77.7F};
    REQUIRE(session_type_add(play, "a \"cart\" %s", &cart, &(type_traits){0}, &spawn.block.type, &error) &&
            session_group_add(play, "Squad 9", &spawn.block.tag, &error));
    spawn.block.at = (muster_vec){1000.0F / 7, 1000.0F / 3};
    spawn.block.count = 4;
    give(play, spawn, NULL, 0);
    uint32_t count;
    const muster_unit_id *carts = session_group_units(play, spawn.block.tag, &count);
    muster_unit_id chosen[] = {carts[2], carts[3], {1}, carts[0]};
    move.to = (muster_vec){3000.0F / 7, 2000.0F / 9};
    give(play, move, chosen, 4);
    give(play, (muster_command){MUSTER_DO_PATROL, .to = {99, 99}, .queue = true}, chosen, 1);
    give(play, (muster_command){MUSTER_DO_FOLLOW, .with = carts[1], .range = 50}, chosen + 3, 1);
    give(play, muster_command_default(MUSTER_DO_FOLLOW), chosen + 1, 1);
    give(play,
         (muster_command){MUSTER_DO_SET, .setting = muster_setting_find("patience"), .value = 0.1 + 0.2},
         NULL, 0);
    give(play, (muster_command){MUSTER_DO_REMOVE_WALL, .wall = {2}}, NULL, 0);
    REQUIRE(session_door_set(play, 0, false, &error) && session_door_set(play, 0, true, &error));
    assert_false(session_apply(play, &(muster_command){MUSTER_DO_REMOVE_WALL, .wall = {2}}, NULL, &error));
}

static void assert_replays(const session *live) {
    session *again = start_recording(save(live, "live.replay"));
    assert_int_equal(session_scenario(again)->warnings.count, 0);
    must_play_to_the_end(again);
    if (session_divergence(again)) fail_msg("%s", session_divergence(again)->text);
    assert_int_equal(muster_tick(session_world(again)), muster_tick(session_world(live)));
    assert_int_equal(muster_hash(session_world(again)), muster_hash(session_world(live)));
    assert_string_equal(read_file(save(again, "again.replay")), read_file("live.replay"));
    assert_true(session_door_read(again, 0).is_shut && !session_is_replaying(again));
    end_session(again);
}

static void every_command_is_played_again_exactly(void **state) {
    (void)state;
    session *live = start_recording(EVERY_KEY);
    assert_replays(live);
    must_step(live, 100);
    play_by_hand(live);
    must_step(live, REPLAY_HASH_EVERY_TICKS);
    assert_replays(live);
    end_session(live);
}

static void commands_of_the_last_tick_are_kept(void **state) {
    (void)state;
    session *live = start_recording(EVERY_KEY);
    must_step(live, 10);
    problem error;
    REQUIRE(session_door_set(live, 0, false, &error));
    session *again = start_recording(save(live, "live.replay"));
    must_step(live, 1);
    must_step(again, 11);
    assert_true(!session_divergence(again) &&
                muster_hash(session_world(again)) == muster_hash(session_world(live)));
    end_session(again);
    end_session(live);
}

// A short march, with a second order at tick 60.
static char *recorded_march(void) {
    session *live = start_recording(
        write_json("march.json", "{'map': {'size': [900, 300], 'walls': [{'circle': [850, 30, 20]}]}, "
                                 "'units': [{'group': 'a', 'at': [99, 99], 'count': 3}],"
                                 " 'script': [{'do': 'move', 'group': 'a', 'to': [700, 99]}, {'time': 1, "
                                 "'do': 'freeze', 'group': 'a', 'seconds': 1},"
                                 " {'time': 2, 'do': 'set', 'key': 'straggler_timeout', 'value': 7}]}"));
    must_step(live, 400);
    char *text = read_file(save(live, "march.replay"));
    end_session(live);
    return text;
}

static const char *write_edited(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    REQUIRE(at);
    return write_file("edited.replay",
                      format_text("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static const char *divergence_of(const char *path) {
    session *play = start_recording(path);
    must_play_to_the_end(play);
    const char *text = format_text("%s", session_divergence(play) ? session_divergence(play)->text : "");
    end_session(play);
    return text;
}

static void a_divergence_names_its_first_tick(void **state) {
    (void)state;
    const char *text = recorded_march();
    assert_contains(divergence_of(write_edited(text, "\"time\": 1.000", "\"time\": 1.5")),
                    "edited.replay: the replay diverges at tick 61, where the bodies first differ");
    assert_contains(divergence_of(write_edited(text, "\"value\": 7", "\"value\": 8")),
                    "at tick 300, where the state's hash first differs (it was the same at tick 0)");
    assert_contains(divergence_of(write_edited(text, "[850, 30, 20]", "[400, 99, 40]")),
                    "its navmesh is another");
}

static void a_damaged_file_is_refused(void **state) {
    (void)state;
    const char *text = recorded_march();
    for (size_t length = 1; length < strlen(text) - 2; length += 37)
        assert_contains(refusal_of(write_bytes("cut.replay", text, length)), "cut.replay: line");
    static const char *const cases[][3] = {
        {"\"ticks\": 400", "\"ticks\": 401", "replay.fingerprints: has 401"},
        {"\"mesh\": \"", "\"mesh\": \"x", "replay.mesh: must be 16 hex digits"},
        {"\"tick\": 300", "\"tick\": 0", "replay.hashes[1].tick: must be"},
        {"[[0, 2]]", "[[2, 0]]", "script[0].units[0][1]: must be"},
        {"\"version\": 1", "\"version\": 2", "needs a newer one"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_edited(text, cases[i][0], cases[i][1])), cases[i][2]);
}

static void taking_over_drops_the_rest(void **state) {
    (void)state;
    recorded_march();
    session *play = start_recording("march.replay");
    must_step(play, 30);
    assert_true(session_is_replaying(play));
    session_take_over(play);
    must_step(play, 60);
    muster_unit_info unit;
    REQUIRE(muster_unit_read(session_world(play), (muster_unit_id){1}, &unit) == MUSTER_OK);
    assert_true(unit.velocity.x > 50 && !session_is_replaying(play) && !session_divergence(play));
    assert_string_equal(divergence_of(save(play, "branch.replay")), "");
    end_session(play);
}

// The file stays as it is, so that old replays stay readable. It claims a simulation that there never was.
static void a_replay_of_another_version_plays_with_a_warning(void **state) {
    (void)state;
    session *play = start_recording(MUSTER_SOURCE_FOLDER "/tests/play/format_1.replay");
    const scenario *plan = session_scenario(play);
    assert_int_equal(plan->warnings.count, 1);
    assert_contains(plan->warnings.items[0].text, "recorded by version 0 of the simulation");
    assert_null(session_divergence(play)); // the bodies as placed have the same fingerprint for ever
    must_play_to_the_end(play);
    assert_true(muster_tick(session_world(play)) == 90 && muster_unit_count(session_world(play)) == 2);
    assert_true(session_order_count(play) == 5 && session_type_count(play) == 3);
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_command_is_played_again_exactly),
        SCRATCH_TEST(commands_of_the_last_tick_are_kept),
        SCRATCH_TEST(a_divergence_names_its_first_tick),
        SCRATCH_TEST(a_damaged_file_is_refused),
        SCRATCH_TEST(taking_over_drops_the_rest),
        SCRATCH_TEST(a_replay_of_another_version_plays_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
