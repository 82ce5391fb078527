// Approaches, shuttles, exits and kinds of wall, from the file to the world and back into a replay.
#include "play/goals.h"
#include "play/timeline.h"
#include "support/playing.h"

#include <math.h>

#define MAP                                                                                                  \
    "'map': {'size': [800, 400], 'walls': [{'rect': [100, 40, 40, 40], 'id': 'hall', 'look': 'house'},"      \
    " {'rect': [300, 300, 40, 40], 'id': 'mine'}, {'rect': [700, 300, 40, 40], 'id': 'mine'},"               \
    " {'rect': [500, 0, 20, 400], 'id': 'gate', 'kind': 'Ours'}]}"
#define UNITS                                                                                                \
    "'units': [{'group': 'a', 'at': [100, 200], 'count': 2}, {'group': 'b', 'at': [400, 100], 'team': 1}]"

enum { HALL, MINE, GATE, SECOND = MUSTER_TICKS_PER_SECOND };

static session *start_with(const char *members) {
    problem error;
    session *play = session_create(must_load_json(format_text("{" MAP ", %s}", members)),
                                   &(session_options){.rewind_bytes = 1 << 24}, &error);
    if (!play) fail_msg("%s", error.text);
    return play;
}

static session *start_script(const char *entries) {
    return start_with(format_text(UNITS ", 'duration': 30, 'script': [%s]", entries));
}

static muster_unit_info unit_of(const session *play, uint32_t serial) {
    muster_unit_info unit;
    REQUIRE(muster_unit_read(session_world(play), (muster_unit_id){serial}, &unit) == MUSTER_OK);
    return unit;
}

static void assert_replays(const session *live) {
    FILE *stream = fopen("live.replay", "w");
    problem error;
    REQUIRE(stream && session_write_replay(live, stream, &error) && fclose(stream) == 0);
    session *again = must_start(must_load("live.replay"));
    must_play_to_the_end(again);
    assert_int_equal(session_scenario(again)->warnings.count, 0);
    assert_null(session_divergence(again));
    assert_int_equal(muster_hash(session_world(again)), muster_hash(session_world(live)));
    end_session(again);
}

static void every_way_to_name_a_target_reaches_it(void **state) {
    (void)state;
    static const char *const targets[] = {"'target': 'b'", "'target': ['b']", "'target': 2",
                                          "'target': [[2, 9]]", "'team': 1"};
    for (size_t i = 0; i < LENGTH_OF(targets); i++) {
        session *play =
            start_script(format_text("{'do': 'approach', 'group': 'a', 'reach': 20, %s}", targets[i]));
        must_play_to_the_end(play);
        muster_unit_info unit = unit_of(play, 1);
        assert_true(unit.in_reach && unit.target.serial == 3);
        assert_in_range(hypotf(unit.position.x - 400, unit.position.y - 100), 30, 40);
        assert_replays(play);
        end_session(play);
    }
}

static void a_shuttle_takes_the_nearer_wall_of_an_id_and_keeps_the_run_going(void **state) {
    (void)state;
    session *play = start_script("{'do': 'shuttle', 'group': 'a', 'walls': ['mine', 'Hall'], 'pause': 0.5}");
    must_play_to_the_end(play);
    order_terms terms = session_order_terms(play, 0);
    assert_true(terms.wall_count == 2 && terms.walls[0].serial == 2 && terms.walls[1].serial == 1);
    assert_int_equal(muster_tick(session_world(play)), 30 * SECOND);
    assert_replays(play);
    end_session(play);
}

static void a_target_that_is_gone_gets_a_warning(void **state) {
    (void)state;
    session *play =
        start_script("{'do': 'remove_wall', 'id': 'hall'}, {'do': 'approach', 'group': 'a', 'wall': 'hall'},"
                     " {'do': 'remove', 'group': 'b'}, {'do': 'approach', 'group': 'a', 'target': 'b'}");
    must_play_to_the_end(play);
    const problem_list *warnings = session_warnings(play);
    REQUIRE(warnings->count == 2);
    assert_contains(warnings->items[0].text, "script[1].wall: \"hall\" does not stand by then");
    assert_contains(warnings->items[1].text, "script[3].target: \"b\": it has no units by then");
    assert_replays(play);
    end_session(play);
}

static void those_who_leave_are_dropped_from_their_group_until_a_rewind(void **state) {
    (void)state;
    session *play =
        start_script("{'do': 'move', 'group': 'a', 'to': [300, 200], 'within': 30, 'then': 'remove'},"
                     " {'time': 5, 'do': 'move', 'group': ['a', 'b'], 'to': [400, 200]}");
    must_play_to_the_end(play);
    uint32_t count;
    session_group_units(play, 0, &count);
    assert_true(count == 0 && session_departed_count(play) == 2 && session_order(play, 1).members == 1);
    assert_int_equal(session_endings(play, 0).of_kind[ENDING_KIND_ARRIVED], 2);
    assert_replays(play);
    problem error;
    REQUIRE(timeline_jump(play, 0, &error));
    session_group_units(play, 0, &count);
    assert_true(count == 2 && session_departed_count(play) == 0);
    must_step(play, 4 * SECOND);
    session_group_units(play, 0, &count);
    assert_int_equal(count, 0);
    end_session(play);
}

static void a_door_keeps_its_kind_and_a_house_is_no_door(void **state) {
    (void)state;
    session *play = start_with("'types': {'guard': {'passes': ['ours', 'fence'], 'patience': 9}},"
                               " 'units': [{'group': 'a', 'at': [400, 200], 'type': 'guard'}],"
                               " 'script': [{'do': 'add_wall', 'rect': [600, 0, 10, 400], 'kind': 'fence'},"
                               " {'do': 'move', 'group': 'a', 'to': [700, 200]}]");
    problem error;
    REQUIRE(session_door_set(play, GATE, false, &error) && session_door_set(play, GATE, true, &error));
    assert_false(session_door_set(play, HALL, false, &error));
    assert_contains(error.text, "\"hall\" is a house, and no door");
    must_play_to_the_end(play);
    assert_true(unit_of(play, 1).position.x > 690 && session_door_read(play, GATE).is_shut);
    assert_true(muster_type_setting_value(session_world(play), unit_of(play, 1).type,
                                          muster_setting_find("patience")) == 9);
    assert_replays(play);
    end_session(play);
}

static void a_challenge_counts_contact_orders_and_lets_nobody_leave(void **state) {
    (void)state;
    session *play =
        start_with(UNITS ", 'goals': {'player': 'a', 'steps': [{'reach': [{'rect': [700, 0, 99, 99]}]}],"
                         " 'stars': [{'time': 9}, {'time': 5}]}");
    muster_command command = muster_command_default(MUSTER_DO_APPROACH);
    command.units = session_group_units(play, 0, &command.unit_count);
    command.target = MUSTER_TARGET_TEAM;
    command.team = 1;
    problem error;
    REQUIRE(session_apply(play, &command, NULL, &error));
    command = (muster_command){MUSTER_DO_MOVE, command.units, command.unit_count, .within = 99,
                               .then = MUSTER_THEN_REMOVE};
    assert_false(session_apply(play, &command, NULL, &error));
    assert_int_equal(goals_read(play).orders, 1);
    end_session(play);
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const entries[][2] = {
        {"'approach'", "script[0]: must have one of \"target\""},
        {"'approach', 'target': 'b', 'wall': 'hall'", "and only one"},
        {"'approach', 'wall': 'hal'",
         "script[0].wall: there is no wall with the id \"hal\"; the nearest is \"hall\""},
        {"'approach', 'wall': ['hall']", "script[0].wall: must be the id of a wall"},
        {"'approach', 'target': 'c'", "script[0].target: there is no group \"c\""},
        {"'approach', 'target': 'b', 'reach': -1", "script[0].reach: must be a number from 0"},
        {"'shuttle'", "script[0].walls: is missing"},
        {"'shuttle', 'walls': []", "script[0].walls: must list the ids of walls"},
        {"'shuttle', 'walls': ['hall', true]", "script[0].walls[1]: must be the id of a wall"},
        {"'set_speed', 'factor': 2", "script[0].factor: must be a number from 0.01"},
        {"'move', 'to': [9, 9], 'then': 'remove'", "script[0].then: needs a \"within\" above 0"},
        {"'move', 'to': [9, 9], 'within': 9, 'range': 9", "no places to put on a \"range\""},
        {"'add_wall', 'circle': [9, 9, 9], 'kind': '*'", "script[0].kind: must be a name"},
        {"'set_for_type', 'key': 'margin'", "script[0].key: "},
    };
    for (size_t i = 0; i < LENGTH_OF(entries); i++) {
        const char *text =
            format_text("{" MAP ", " UNITS ", 'script': [{'group': 'a', 'do': %s}]}", entries[i][0]);
        assert_contains(refusal_of(write_json("test.json", text)), entries[i][1]);
    }
    static const char *const types[][2] = {
        {"'passes': [3]", "types.t.passes[0]: must be a kind of wall"},
        {"'layer': 256", "types.t.layer: must be a whole number from 0 to the limit of 255"},
        {"'ghost': 'x'", "types.t.ghost: must be true or false"},
        {"'patience': 0", "types.t.patience: must be a number from 0.1"}};
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        assert_contains(
            refusal_of(write_json("test.json", format_text("{" MAP ", 'types': {'t': {%s}}}", types[i][0]))),
            types[i][1]);
    session *play = start_with("'types': {'t': {'passes': 'our'}}");
    assert_contains(session_scenario(play)->warnings.items[0].text,
                    "no wall is of the kind \"our\"; the nearest is \"Ours\"");
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_to_name_a_target_reaches_it),
        SCRATCH_TEST(a_shuttle_takes_the_nearer_wall_of_an_id_and_keeps_the_run_going),
        SCRATCH_TEST(a_target_that_is_gone_gets_a_warning),
        SCRATCH_TEST(those_who_leave_are_dropped_from_their_group_until_a_rewind),
        SCRATCH_TEST(a_door_keeps_its_kind_and_a_house_is_no_door),
        SCRATCH_TEST(a_challenge_counts_contact_orders_and_lets_nobody_leave),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
