// A session that is saved and resumed goes on as if it had not been.
#include "files/scenario/bundle.h"
#include "play/goals.h"
#include "play/saved_session.h"
#include "play/timeline.h"
#include "support/playing.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#define SAVED "game.save"
#define FIXTURE MUSTER_SOURCE_FOLDER "/tests/play/format_1.save"

enum { SECOND = MUSTER_TICKS_PER_SECOND, MOST_UNITS = 150, MARK_SIZE = sizeof SAVED_GAME_MARK - 1 };

static const session_options REWINDING = {.rewind_bytes = 16 << 20};

static void must_save(const session *play) {
    problem error;
    if (!session_save(play, SAVED, NULL, NULL, &error)) fail_msg("%s", error.text);
}

static session *resume(const char *path, problem *error) {
    saved_game saved;
    session *play = saved_game_open(&saved, path, error) ? session_resume(&saved, &REWINDING, NULL) : NULL;
    if (play) saved.plan = NULL;
    saved_game_close(&saved);
    return play;
}

static session *must_resume(const char *path) {
    problem error;
    session *play = resume(path, &error);
    if (!play) fail_msg("%s", error.text);
    REQUIRE(play);
    return play;
}

static void check_same_orders(const session *a, const session *b) {
    assert_int_equal(session_order_count(a), session_order_count(b));
    for (uint32_t i = 0; i < session_order_count(a); i++) {
        muster_order_info one = session_order(a, i), other = session_order(b, i);
        assert_true(one.verb == other.verb && one.result == other.result && one.closed == other.closed &&
                    one.to.x == other.to.x && one.member_ticks == other.member_ticks);
        ending_counts endings[] = {session_endings(a, i), session_endings(b, i)};
        assert_memory_equal(&endings[0], &endings[1], sizeof *endings);
        assert_int_equal(session_formation(a, i).state_count, session_formation(b, i).state_count);
        assert_int_equal(session_formation(a, i).last.state, session_formation(b, i).last.state);
    }
}

static void check_same(const session *a, const session *b) {
    assert_true(muster_hash(session_world(a)) == muster_hash(session_world(b)));
    assert_int_equal(session_is_over(a), session_is_over(b));
    assert_int_equal(session_rest_tick(a), session_rest_tick(b));
    assert_int_equal(session_departed_count(a), session_departed_count(b));
    goal_standing goals[] = {goals_read(a), goals_read(b)};
    assert_memory_equal(&goals[0], &goals[1], sizeof *goals);
    assert_int_equal(session_group_count(a), session_group_count(b));
    for (uint32_t group = 0, counts[2]; group < session_group_count(a); group++) {
        assert_string_equal(session_group_name(a, group), session_group_name(b, group));
        session_group_units(a, group, &counts[0]);
        session_group_units(b, group, &counts[1]);
        assert_int_equal(counts[0], counts[1]);
    }
    assert_int_equal(session_type_count(a), session_type_count(b));
    for (uint32_t door = 0; door < session_door_count(a); door++)
        assert_int_equal(session_door_read(a, door).is_shut, session_door_read(b, door).is_shut);
    check_same_orders(a, b);
}

static void play_side_by_side(session *a, session *b, uint32_t ticks) {
    check_same(a, b);
    must_step(a, ticks);
    must_step(b, ticks);
    check_same(a, b);
}

static void check_bundled(const char *path) {
    problem error;
    scenario *plan = must_load(path);
    uint64_t units = 0;
    for (uint32_t i = 0; i < plan->block_count; i++) units += plan->blocks[i].count;
    session *play =
        units <= MOST_UNITS ? session_create(plan, &(session_options){.plays_solution = true}, &error) : NULL;
    if (play) {
        uint64_t start = muster_hash(session_world(play));
        must_step(play, 3 * SECOND);
        must_save(play);
        session *resumed = must_resume(SAVED);
        play_side_by_side(play, resumed, 10 * SECOND);
        // Its copy of the scenario starts as the scenario does.
        session *restarted = must_start(session_scenario(resumed));
        if (muster_hash(session_world(restarted)) != start) fail_msg("%s starts otherwise", path);
        session_destroy(restarted);
        end_session(resumed);
    }
    session_destroy(play);
    scenario_free(plan);
}

static void bundled_scenarios_and_levels_go_on_alike(void **state) {
    (void)state;
    bool (*const listers[])(bundle_list *, problem *) = {bundle_list_scenarios, bundle_list_lessons,
                                                         bundle_list_challenges};
    for (size_t shelf = 0; shelf < LENGTH_OF(listers); shelf++) {
        bundle_list list;
        problem error;
        REQUIRE(listers[shelf](&list, &error) && list.count > 0);
        for (size_t i = 0; i < list.count; i++) check_bundled(list.entries[i].path);
        bundle_list_free(&list);
    }
}

// Its map and its settings are in other files, and its script has much left to do after two seconds.
static session *start_siege(void) {
    write_json("keep.json",
               "{'size': [500, 400], 'walls': [{'rect': [240, 0, 20, 150]}, {'rect': [240, 250, 20, 150]},"
               " {'id': 'gate', 'polygon': [[240, 150], [260, 150], [260, 250], [240, 250]]}]}");
    write_json("tuning.json", "{'settings': {'margin': 7}, 'types': {'ram': {'speed': 70}}}");
    write_json("siege.json",
               "{'name': 'Siege', 'map': 'keep.json', 'settings_file': 'tuning.json', 'types': {'ram': "
               "{'radius': 12}},"
               " 'units': [{'group': 'men', 'at': [80, 200], 'count': 4}, {'group': 'rams', 'type': 'ram', "
               "'at': [60, 60]}],"
               " 'script': [{'time': 0, 'do': 'move', 'group': 'men', 'to': [170, 200], 'mode': 'formation'},"
               " {'time': 0.5, 'do': 'add_wall', 'id': 'trap', 'polygon': [[400, 20], [440, 20], [420, 60]]},"
               " {'time': 1, 'do': 'remove_wall', 'id': 'trap'}, {'time': 3, 'do': 'add_wall', 'id': 'trap'},"
               " {'time': 3, 'do': 'remove_wall', 'id': 'gate'},"
               " {'time': 4, 'do': 'spawn', 'group': 'rams', 'type': 'ram', 'at': [60, 340]},"
               " {'time': 5, 'do': 'move', 'group': ['men', 'rams'], 'to': [400, 200]}]}");
    problem error;
    session *play = session_create(must_load("siege.json"), &REWINDING, &error);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = (muster_vec){450, 350};
    REQUIRE(play && session_group_add(play, "Squad 1", &spawn.block.tag, &error) &&
            session_type_add(play, "scout", &spawn.type, &(type_traits){0}, &spawn.block.type, &error));
    must_step(play, 2 * SECOND);
    REQUIRE(session_apply(play, &spawn, NULL, &error));
    return play;
}

static void check_the_siege_ends(session *play) {
    must_play_to_the_end(play);
    assert_int_equal(muster_state_count(session_world(play), MUSTER_ARRIVED), 6);
    assert_true(!session_door_read(play, 0).is_shut && session_door_read(play, 1).is_shut);
    assert_string_equal(session_type_name(play, 2), "scout");
    assert_string_equal(session_group_name(play, 2), "Squad 1");
    assert_int_equal(session_order_count(play), 2);
    end_session(play);
}

static void it_needs_no_other_file(void **state) {
    (void)state;
    session *play = start_siege();
    must_save(play);
    REQUIRE(unlink("keep.json") == 0 && unlink("tuning.json") == 0 && unlink("siege.json") == 0);
    session *resumed = must_resume(SAVED);
    assert_true(session_scenario(resumed)->types[0].speed == 70);
    assert_int_equal(session_formation(resumed, 0).slot_count, 4);
    play_side_by_side(play, resumed, 2 * SECOND);
    must_save(resumed);
    end_session(resumed);
    resumed = must_resume(SAVED);
    play_side_by_side(play, resumed, 2 * SECOND);
    check_the_siege_ends(resumed);
    end_session(play);
}

// Never write the fixture again: it stands for the files that players have, from another build.
static void the_first_format_still_resumes(void **state) {
    (void)state;
    check_the_siege_ends(must_resume(FIXTURE));
}

static void time_goes_back_to_the_save_and_a_past_tick_can_be_saved(void **state) {
    (void)state;
    problem error;
    session *play = start_siege();
    must_step(play, 4 * SECOND);
    REQUIRE(timeline_seek(play, 150, &error));
    must_save(play);
    timeline_branch(play);
    session *resumed = must_resume(SAVED);
    play_side_by_side(play, resumed, 4 * SECOND);
    assert_int_equal(timeline_read(resumed).first, 150);
    REQUIRE(timeline_seek(play, 160, &error) && timeline_seek(resumed, 160, &error));
    timeline_branch(play);
    timeline_branch(resumed);
    play_side_by_side(play, resumed, 4 * SECOND);
    assert_false(session_write_replay(resumed, stdout, &error));
    assert_contains(error.text, "resumed from a saved game");
    end_session(resumed);
    end_session(play);
}

static void a_replay_goes_on_being_checked(void **state) {
    (void)state;
    problem error;
    session *play = start_siege();
    must_step(play, 10 * SECOND);
    FILE *stream = fopen("siege.replay", "w");
    REQUIRE(stream && session_write_replay(play, stream, &error) && fclose(stream) == 0);
    session *replay = must_start(must_load("siege.replay"));
    must_step(replay, 6 * SECOND);
    must_save(replay);
    session *resumed = must_resume(SAVED);
    assert_true(session_is_replaying(resumed));
    must_play_to_the_end(resumed);
    assert_null(session_divergence(resumed));
    assert_true(muster_hash(session_world(resumed)) == muster_hash(session_world(play)));
    end_session(resumed);
    end_session(replay);
    end_session(play);
}

static void check_refused(const void *bytes, size_t size, const char *reason) {
    problem error;
    assert_null(resume(write_bytes("bad.save", bytes, size), &error));
    assert_contains(error.text, "bad.save: ");
    assert_contains(error.text, reason);
}

// With one text in it replaced by another as long, and a good checksum.
static void check_edit_refused(const char *file, size_t size, const char *before, const char *after,
                               const char *reason) {
    size_t length = ZSTD_getFrameContentSize(file + MARK_SIZE, size - MARK_SIZE),
           room = ZSTD_compressBound(length);
    char *content = keep_until_teardown(malloc(length)),
         *edited = keep_until_teardown(malloc(MARK_SIZE + room));
    assert_int_equal(ZSTD_decompress(content, length, file + MARK_SIZE, size - MARK_SIZE), length);
    char *found = strstr(content, before);
    REQUIRE(found);
    for (size_t i = 0; after[i]; i++) found[i] = after[i];
    memcpy(edited, file, MARK_SIZE);
    check_refused(edited, MARK_SIZE + ZSTD_compress(edited + MARK_SIZE, room, content, length, 1), reason);
}

static void damage_is_refused_with_a_reason(void **state) {
    (void)state;
    session *play = start_siege();
    must_save(play);
    struct stat file;
    REQUIRE(stat(SAVED, &file) == 0);
    size_t size = (size_t)file.st_size;
    char *bytes = read_file(SAVED);
    for (size_t at = 0; at < size; at += 1 + at / 8)
        check_refused(bytes, at, at < MARK_SIZE ? "is no saved game" : "cut short or damaged");
    bytes[size / 2] ^= 4;
    check_refused(bytes, size, "cut short or damaged");
    bytes[size / 2] ^= 4;
    check_edit_refused(bytes, size, "\"version\": 1", "\"version\": 2", "needs a newer one");
    check_edit_refused(bytes, size, "\"next_event\": 3", "\"next_event\": 9", "session.next_event");
    check_edit_refused(bytes, size, "\"units_created\": 6", "\"units_created\": 2", "does not know unit 2");
    check_edit_refused(bytes, size, "\"door\": 1", "\"door\": 7", "no door");
    check_edit_refused(bytes, size, ", \"scout\"", "         ", "session.types");
    assert_contains(refusal_of(SAVED), "is a saved game");

    problem error;
    assert_false(session_save(play, "absent/game.save", NULL, NULL, &error));
    assert_contains(error.text, "absent/game.save");
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bundled_scenarios_and_levels_go_on_alike),
        SCRATCH_TEST(it_needs_no_other_file),
        SCRATCH_TEST(the_first_format_still_resumes),
        SCRATCH_TEST(time_goes_back_to_the_save_and_a_past_tick_can_be_saved),
        SCRATCH_TEST(a_replay_goes_on_being_checked),
        SCRATCH_TEST(damage_is_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
