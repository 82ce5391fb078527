// Rewinding: every tick comes back as it was, a branch is a run of its own, and both can be saved.
#include "play/expect.h"
#include "play/timeline.h"
#include "support/playing.h"

#define EVERY_KEY MUSTER_SOURCE_FOLDER "/tests/schemas/every_key.json"
#define SCENARIOS MUSTER_SOURCE_FOLDER "/scenarios/"

enum { PLENTY = 256 << 20, TICKS = 400 };

static session *start(const char *path, size_t bytes) {
    problem error;
    session *play = session_create(must_load(path), &(session_options){.rewind_bytes = bytes}, &error);
    REQUIRE(play);
    return play;
}

static void seek(session *play, uint32_t tick) {
    problem error;
    if (!timeline_seek(play, tick, &error)) fail_msg("%s", error.text);
    assert_int_equal(muster_tick(session_world(play)), tick);
}

// The world's hash, and all that the session adds to it.
static const char *portrait(const session *play) {
    const char *text =
        format_text("%llx rest %u types %u", (unsigned long long)muster_hash(session_world(play)),
                    session_rest_tick(play), session_type_count(play));
    for (uint32_t i = 0, count; i < session_group_count(play); i++) {
        const muster_unit_id *units = session_group_units(play, i, &count);
        if (count)
            text =
                format_text("%s, %s %u from %u", text, session_group_name(play, i), count, units[0].serial);
    }
    for (uint32_t i = 0; i < session_order_count(play); i++) {
        formation_record formation = session_formation(play, i);
        text = format_text("%s, order %d %u %u", text, session_order(play, i).result, formation.state_count,
                           formation.reassignment_count);
    }
    return format_text("%s, door %d, %s", text, session_door_read(play, 0).is_shut,
                       session_type_name(play, session_type_count(play) - 1));
}

static void send(session *play, uint32_t group, muster_vec to) {
    muster_command move = muster_command_default(MUSTER_DO_MOVE);
    move.units = session_group_units(play, group, &move.unit_count);
    move.to = to;
    problem error;
    REQUIRE(session_apply(play, &move, NULL, &error));
}

static void spawn_new_type(session *play, const char *name) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    muster_type_def def = {.radius = 13, .speed = 150, .acceleration = 300};
    spawn.block.at = (muster_vec){450, 120};
    spawn.block.count = 3;
    problem error;
    REQUIRE(session_type_add(play, name, &def, &(type_traits){0}, &spawn.block.type, &error) &&
            session_group_add(play, "own", &spawn.block.tag, &error) &&
            session_apply(play, &spawn, NULL, &error));
    send(play, spawn.block.tag, (muster_vec){80, 80});
}

static void act_by_hand(session *play) {
    problem error;
    uint32_t tick = muster_tick(session_world(play));
    if (tick == 60) spawn_new_type(play, "cart");
    if (tick == 95 || tick == 210) REQUIRE(session_door_set(play, 0, tick > 100, &error));
    if (tick == 150) send(play, 0, (muster_vec){100, 300});
}

static void assert_every_tick_comes_back(size_t bytes) {
    session *play = start(EVERY_KEY, bytes);
    const char *portraits[TICKS + 1];
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        portraits[tick] = portrait(play);
        act_by_hand(play);
        must_step(play, 1);
        assert_true(timeline_read(play).bytes <= bytes);
    }
    send(play, 0, (muster_vec){300, 300});
    portraits[TICKS] = portrait(play);
    for (uint32_t i = 0, seed = 5; i < 120; i++) {
        static const uint32_t edges[] = {TICKS - 1, 0, TICKS, 61, 60, 59, 360, 96};
        uint32_t tick = i < LENGTH_OF(edges) ? edges[i] : next_random(&seed) % (TICKS + 1);
        seek(play, tick);
        assert_string_equal(portrait(play), portraits[tick]);
        assert_true(timeline_is_past(play) == (tick < TICKS) && timeline_read(play).last == TICKS);
    }
    end_session(play);
}

static void seeking_gives_the_straight_run(void **state) {
    (void)state;
    assert_every_tick_comes_back(PLENTY);
    session *play = start(EVERY_KEY, PLENTY);
    must_step(play, TICKS);
    timeline_span span = timeline_read(play);
    assert_true(span.snapshots > 10);
    end_session(play);
    assert_every_tick_comes_back(span.bytes / 3);
}

static void with_no_room_it_plays_on(void **state) {
    (void)state;
    session *play = start(EVERY_KEY, 1);
    must_step(play, 50);
    problem error;
    assert_true(timeline_seek(play, 0, &error) && muster_tick(session_world(play)) == 50 &&
                timeline_read(play).first == 50);
    end_session(play);
}

static const char *save(const session *play, bool (*write)(const session *, FILE *, problem *),
                        const char *path) {
    FILE *stream = fopen(path, "w");
    problem error;
    REQUIRE(stream && write(play, stream, &error) && fclose(stream) == 0);
    return path;
}

static void a_branch_is_the_run_that_would_have_been(void **state) {
    (void)state;
    session *branched = start(SCENARIOS "shutting_gates.json", PLENTY),
            *straight = start(SCENARIOS "shutting_gates.json", PLENTY);
    must_step(branched, 200);
    spawn_new_type(branched, "forgotten");
    must_step(branched, 300); // the script shuts the gate at tick 360
    seek(branched, 100);
    must_step(straight, 100);
    for (int i = 0; i < 2; i++) {
        session *play = i ? branched : straight;
        spawn_new_type(play, "cart");
        assert_true(!timeline_is_past(play) && timeline_read(play).last == 100);
        must_step(play, 300);
    }
    assert_string_equal(portrait(branched), portrait(straight));
    assert_string_equal(read_file(save(branched, session_write_replay, "a")),
                        read_file(save(straight, session_write_replay, "b")));
    uint32_t count, straight_count;
    const timeline_mark *marks = timeline_marks(branched, &count),
                        *straight_marks = timeline_marks(straight, &straight_count);
    assert_int_equal(count, straight_count);
    assert_memory_equal(marks, straight_marks, count * sizeof *marks);
    seek(branched, 150);
    seek(straight, 150);
    assert_string_equal(portrait(branched), portrait(straight));
    end_session(branched);
    end_session(straight);
}

static void a_replay_can_be_rewound_and_is_still_checked(void **state) {
    (void)state;
    session *live = start(EVERY_KEY, PLENTY);
    must_step(live, TICKS);
    seek(live, 350);
    session *play = start(save(live, session_write_replay, "run.replay"), PLENTY);
    must_step(play, 320);
    seek(play, 10);
    must_play_to_the_end(play);
    assert_true(!session_divergence(play) &&
                muster_hash(session_world(play)) == muster_hash(session_world(live)));
    end_session(play);
    end_session(live);
}

static uint32_t marks_of(const session *play, timeline_mark_kind kind) {
    uint32_t count, found = 0;
    const timeline_mark *marks = timeline_marks(play, &count);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(i == 0 || marks[i - 1].tick <= marks[i].tick);
        found += marks[i].kind == kind;
    }
    return found;
}

static session *play_out(const char *path) {
    session *play = start(path, PLENTY);
    must_play_to_the_end(play);
    return play;
}

#define JAM                                                                                                  \
    "{'map': {'size': [600, 300]}, 'units': [{'group': 'a', 'at': [99, 150], 'count': 5}], 'script': "       \
    "[{'do': 'move', 'group': 'a', 'to': [300, 150], 'mode': 'shared'}]}"

static void marks_show_what_happened_once(void **state) {
    (void)state;
    session *play = play_out(SCENARIOS "shutting_gates.json");
    seek(play, 0);
    must_play_to_the_end(play);
    assert_true(marks_of(play, MARK_ORDER) == 2 && marks_of(play, MARK_MAP_CHANGE) == 3 &&
                marks_of(play, MARK_RELEASE) == 0);
    end_session(play);
    play = play_out(SCENARIOS "wedge_at_the_gate.json");
    assert_true(marks_of(play, MARK_RELEASE) == 1 && marks_of(play, MARK_STALL) == 0);
    end_session(play);
    play = play_out(write_json("jam.json", JAM));
    assert_true(marks_of(play, MARK_STALL) > 0);
    end_session(play);
}

// Returns the file's text.
static const char *assert_saves_as_a_passing_test(const session *live) {
    session *play = play_out(save(live, session_write_scenario, "saved.json"));
    problem_list failures = {0};
    assert_int_equal(session_scenario(play)->warnings.count, 0);
    if (!expect_judge(play, &failures)) fail_msg("%s", failures.items[0].text);
    end_session(play);
    return read_file("saved.json");
}

static void a_saved_scenario_meets_its_own_expect(void **state) {
    (void)state;
    session *play = start(EVERY_KEY, PLENTY);
    for (uint32_t tick = 0; tick < 900; tick++) {
        act_by_hand(play);
        if (tick % 150 == 0 || tick == 61) assert_saves_as_a_passing_test(play);
        must_step(play, 1);
    }
    assert_contains(assert_saves_as_a_passing_test(play), "\"within\"");
    seek(play, 100);
    assert_contains(assert_saves_as_a_passing_test(play), "\"duration\": 1.667");
    end_session(play);
    play = play_out(write_json("jam.json", JAM));
    assert_contains(assert_saves_as_a_passing_test(play), "\"stalled\": 4");
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(seeking_gives_the_straight_run),
        SCRATCH_TEST(with_no_room_it_plays_on),
        SCRATCH_TEST(a_branch_is_the_run_that_would_have_been),
        SCRATCH_TEST(a_replay_can_be_rewound_and_is_still_checked),
        SCRATCH_TEST(marks_show_what_happened_once),
        SCRATCH_TEST(a_saved_scenario_meets_its_own_expect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
