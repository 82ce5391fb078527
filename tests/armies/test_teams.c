// Who makes way for whom, and the refusal of bad teams, turn rates, ranges and lines.
#include "camp.h"

static muster_type_id define_weight(Arena *arena, int32_t priority) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type.priority = priority;
    return command_squad(arena, (Squad){0}, command).type;
}

// Returns whether any of the others stirred while the walkers came to rest.
static bool stirs(Arena *arena, Squad others) {
    bool stirred = false;
    for (int tick = 0; count_active(arena->world); tick++) {
        REQUIRE(tick < 30 * SECOND);
        run(arena, 1);
        stirred |= count_in(arena, others, MUSTER_IDLE) < others.count;
    }
    return stirred;
}

static void a_unit_at_rest_makes_way_only_for_its_team_and_its_weight_or_more(void **state) {
    (void)state;
    static const struct {
        uint32_t team;
        int32_t priority;
        bool yields;
    } SENTRIES[] = {{0, 0, true}, {0, -1, true}, {0, 1, false}, {1, 0, false}, {1, -1, false}};
    for (size_t i = 0; i < LENGTH_OF(SENTRIES); i++) {
        Arena *arena = battlefield(30);
        Squad sentry = spawn_block(arena, (muster_block){define_weight(arena, SENTRIES[i].priority), MIDDLE,
                                                         1, .team = SENTRIES[i].team}),
              walker = spawn(arena, AT(550, 400), 1);
        muster_order_id order = move(arena, walker, AT(850, 400));
        assert_int_equal(stirs(arena, sentry), SENTRIES[i].yields);
        muster_unit_info unit = unit_of(arena, walker, 0);
        assert_int_equal(unit.state, SENTRIES[i].yields ? MUSTER_ARRIVED : MUSTER_STALLED);
        assert_true(SENTRIES[i].yields || unit.reason == MUSTER_REASON_WAY_HELD);
        assert_false(order_of(arena, order).is_short);
        arena_close(arena);
    }
}

static void every_mode_goes_around_a_line_of_enemies(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        Arena *arena = battlefield(0);
        Squad line = spawn_file(arena, (muster_block){.at = MIDDLE, .count = 14, .team = 1}),
              squad = spawn(arena, WEST, mode == MUSTER_MODE_SHARED ? 1 : 9);
        give(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = EAST, .mode = mode});
        assert_false(stirs(arena, line));
        assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
        assert_true(muster_tick(arena->world) < 15 * SECOND);
        arena_close(arena);
    }
}

static void the_blocked_stand_still_until_the_line_leaves(void **state) {
    (void)state;
    Arena *arena = battlefield(70);
    Squad line = spawn_file(arena, (muster_block){.at = MIDDLE, .count = 3, .team = 1}),
          squad = spawn(arena, AT(500, 400), 4),
          passer = spawn_block(arena, (muster_block){.at = {1000, 100}, .count = 1, .team = 1});
    move(arena, squad, EAST);
    run_until_rest(arena, 25);
    move(arena, passer, AT(1100, 100)); // the obstacles change, but no way opens
    for (int tick = 0; tick < 3 * SECOND; tick++) {
        run(arena, 1);
        assert_int_equal(count_in(arena, squad, MUSTER_STALLED), 4);
    }
    move(arena, line, AT(900, 700));
    run_until_rest(arena, 20);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 4);
    arena_close(arena);
}

static void members_of_one_order_make_way_for_each_other(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(900, 26)); // one body wide
    Squad heavy = spawn_block(arena, (muster_block){define_weight(arena, 5), {300, 13}, 1, .team = 1}),
          light = spawn(arena, AT(100, 13), 1);
    move(arena, both(heavy, light), AT(500, 13));
    seconds_to_arrive(arena, both(heavy, light), 10);
    teleport(arena, light, AT(800, 13));
    run_until_rest(arena, 20);
    assert_int_equal(count_in(arena, both(heavy, light), MUSTER_ARRIVED), 2);
    arena_close(arena);
}

static void bad_values_are_refused_and_change_nothing(void **state) {
    (void)state;
    static const muster_vec LINE[] = {{10, 10}, {NAN, 10}};
    Arena *arena = battlefield(0);
    muster_unit_id id = {spawn(arena, WEST, 1).first};
    run(arena, 1);
    uint64_t hash = muster_hash(arena->world);
    const struct {
        muster_command command;
        muster_status status;
    } refusals[] = {
        {{MUSTER_DO_DEFINE_TYPE, .type = {10, 100, 600, .turn_rate = -1}}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_DEFINE_TYPE, .type = {10, 100, 600, .turn_rate = NAN}}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SPAWN, .block = {.count = 1, .team = MUSTER_MAX_TEAM + 1}}, MUSTER_ERROR_LIMIT},
        {{MUSTER_DO_MOVE, &id, 1, .range = -1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .range = NAN}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .stance = {.has_facing = true, .facing = INFINITY}}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .line_count = 1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .line = LINE, .line_count = 2}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .line = LINE, .line_count = 1, .range = 5}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_PATROL, &id, 1, .line = LINE, .line_count = 1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, &id, 1, .line = LINE, .line_count = MUSTER_MAX_LINE_POINTS + 1},
         MUSTER_ERROR_LIMIT},
        {{MUSTER_DO_FOLLOW, &id, 1, .with = {99}}, MUSTER_ERROR_STALE_ID}};
    for (size_t i = 0; i < LENGTH_OF(refusals); i++)
        assert_int_equal(try_command(arena, &refusals[i].command, NULL), refusals[i].status);
    assert_int_equal(muster_hash(arena->world), hash);
    arena_close(arena);
}

static void a_queue_at_a_plugged_gate_closes_up_and_stalls(void **state) {
    (void)state;
    Arena *arena = battlefield(80);
    spawn_file(arena, (muster_block){.at = MIDDLE, .count = 3, .team = 1});
    Squad squad = spawn(arena, WEST, 20);
    move(arena, squad, EAST);
    run_until_rest(arena, 15);
    assert_int_equal(count_in(arena, squad, MUSTER_STALLED), 20);
    arena_close(arena);
}

static void two_teams_sent_to_one_spot_all_arrive(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad late = spawn(arena, AT(100, 400), 30),
          early = spawn_block(arena, (muster_block){.at = {950, 400}, .count = 30, .spacing = -1, .team = 1});
    move(arena, late, MIDDLE);
    move(arena, early, MIDDLE);
    seconds_to_arrive(arena, both(late, early), 20);
    check_places_apart(arena);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_at_rest_makes_way_only_for_its_team_and_its_weight_or_more),
        cmocka_unit_test(every_mode_goes_around_a_line_of_enemies),
        cmocka_unit_test(the_blocked_stand_still_until_the_line_leaves),
        cmocka_unit_test(members_of_one_order_make_way_for_each_other),
        cmocka_unit_test(bad_values_are_refused_and_change_nothing),
        cmocka_unit_test(a_queue_at_a_plugged_gate_closes_up_and_stalls),
        cmocka_unit_test(two_teams_sent_to_one_spot_all_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
