// Doors, area costs and links, from the file to the world; and the warnings that need no run.
#include "support/playing.h"

#define MAP                                                                                                  \
    "'map': {'size': [600, 300], 'walls': [{'rect': [290, 0, 20, 100]}, {'rect': [290, 100, 20, 100], "      \
    "'id': 'gate'},"                                                                                         \
    " {'rect': [290, 200, 20, 100], 'id': 'gate'}], 'areas': [{'circle': [9, 9, 9], 'name': 'bog', 'cost': " \
    "4},"                                                                                                    \
    " {'circle': [50, 9, 9], 'name': 'sand', 'cost': 2}]}"
#define SQUAD "'units': [{'group': 'a', 'at': [100, 150]}]"
#define CROSS "{'do': 'move', 'group': 'a', 'to': [500, 150]}"

static session *start_with(const char *members) {
    return must_start(must_load_json(format_text("{" MAP ", %s}", members)));
}

static uint32_t standing_walls(const session *play) {
    uint32_t count = 0;
    for (uint32_t serial = 1; serial < 20; serial++)
        count += muster_wall_exists(session_world(play), (muster_wall_id){serial});
    return count;
}

static void walls_with_one_id_open_and_shut_together(void **state) {
    (void)state;
    session *play = start_with(SQUAD);
    problem error;
    const uint32_t door = 0;
    REQUIRE(session_door_count(play) == 1);
    assert_string_equal(session_door_read(play, door).name, "gate");
    for (int i = 0; i < 4; i++) {
        bool shut = i >= 2;
        REQUIRE(session_door_set(play, door, shut, &error));
        assert_true(session_door_read(play, door).is_shut == shut && standing_walls(play) == (shut ? 3 : 1));
    }
    end_session(play);
}

static void a_script_opens_shuts_and_moves_a_door(void **state) {
    (void)state;
    session *play = start_with(
        "'script': [{'do': 'remove_wall', 'id': 'Gate'}, {'do': 'remove_wall', 'id': 'gate'},"
        " {'time': 1, 'do': 'add_wall', 'id': 'gate'}, {'time': 2, 'do': 'remove_wall', 'id': 'gate'},"
        " {'time': 2, 'do': 'add_wall', 'id': 'gate', 'polygon': [[9, 9], [90, 9], [9, 90]]},"
        " {'time': 3, 'do': 'add_wall', 'id': 'hut', 'circle': [500, 99, 9]},"
        " {'time': 3, 'do': 'add_wall', 'circle': [500, 199, 9]}]");
    assert_true(session_door_count(play) == 2 && session_door_read(play, 1).shape_count == 0);
    static const uint32_t walls_each_second[] = {1, 3, 2, 4};
    for (size_t i = 0; i < LENGTH_OF(walls_each_second); i++) {
        must_step(play, 60);
        assert_int_equal(standing_walls(play), walls_each_second[i]);
    }
    session_door gate = session_door_read(play, 0);
    assert_true(gate.shape_count == 1 && gate.shapes[0].points[1].x == 90 &&
                session_door_read(play, 1).is_shut);
    end_session(play);
}

static void a_type_has_its_own_costs(void **state) {
    (void)state;
    session *play = start_with("'types': {'hover': {'costs': {'Bog': 1, 'snad': 3}}}");
    muster_type_id hover = session_type_id(play, 1);
    assert_true(session_type_cost(play, hover, 0) == 1 && session_type_cost(play, hover, 1) == 2);
    assert_true(session_type_cost(play, (muster_type_id){0}, 0) == 4);
    assert_contains(
        session_scenario(play)->warnings.items[0].text,
        "types.hover.costs.snad: is ignored, because the map has no such area; the nearest is \"sand\"");
    end_session(play);
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {MAP ", 'script': [{'do': 'remove_wall', 'id': 'gaet'}]",
         "script[0].id: there is no wall with the id \"gaet\"; the nearest is \"gate\""},
        {MAP ", 'script': [{'do': 'add_wall', 'id': 'hut'}]", "there is no wall with the id \"hut\""},
        {MAP ", 'script': [{'do': 'remove_wall'}]", "script[0].id: is missing"},
        {MAP ", 'script': [{'do': 'add_wall'}]", "script[0]: needs exactly one of"},
        {MAP ", 'types': {'t': {'costs': {'bog': 0.5}}}", "types.t.costs.bog: must be a number from 1"},
        {MAP ", 'types': {'t': {'costs': {'bog': 2, 'BOG': 3}}}", "types.t.costs: \"bog\" is given twice"},
        {"'size': [99, 99], 'areas': [{'circle': [9, 9, 9], 'cost': 0}]",
         "areas[0].cost: must be a number from 1"},
        {"'size': [99, 99], 'links': [{'from': [9, 9]}]", "links[0].to: is missing"},
        {"'size': [99, 99], 'links': [{'from': [9, 9], 'to': [9, 100]}]",
         "links[0].to: [9, 100] is outside the map"},
        {"'size': [99, 99], 'links': [{'from': [9, 9], 'to': [9, 9]}]", "links[0]: begins and ends"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_json("test.json", format_text("{%s}", cases[i][0]))), cases[i][1]);
}

// The first warning, or "".
static const char *foreseen_with(const char *members) {
    session *play = start_with(members);
    problem error;
    REQUIRE(session_lint(play, &error));
    const char *warning = format_text("%s", session_warnings(play)->items[0].text);
    end_session(play);
    return warning;
}

static void surprises_are_foreseen_without_false_alarms(void **state) {
    (void)state;
    assert_contains(foreseen_with(SQUAD ", 'script': [" CROSS "]"),
                    "test.json: script[0].to: [500, 150] is out of reach");
    assert_string_equal(foreseen_with(SQUAD ", 'script': [{'do': 'remove_wall', 'id': 'gate'}, " CROSS "]"),
                        "");
    assert_string_equal(
        foreseen_with(SQUAD ", 'script': [{'do': 'teleport', 'group': 'a', 'to': [400, 99]}, " CROSS "]"),
        "");
    assert_string_equal(foreseen_with(SQUAD ", 'script': [{'do': 'move', 'group': 'a', 'to': [200, 99]}]"),
                        "");
    assert_contains(foreseen_with("'script': [{'do': 'spawn', 'group': 'a', 'at': [99, 99]}, {'do': "
                                  "'add_wall', 'circle': [9, 9, 9]}, " CROSS "]"),
                    "script[2].to: [500, 150] is out of reach");
    assert_string_equal(
        foreseen_with("'script': [{'do': 'spawn', 'group': 'a', 'at': [99, 99], 'count': 9999}, " CROSS "]"),
        "");
    assert_contains(foreseen_with("'units': [{'at': [99, 99]}, {'at': [280, 150], 'count': 2}]"),
                    "units[1]: 1 of 2 would be in a wall");
    assert_string_equal(foreseen_with("'units': [{'at': [99, 99], 'count': 9, 'spacing': 0}]"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(walls_with_one_id_open_and_shut_together),
        SCRATCH_TEST(a_script_opens_shuts_and_moves_a_door),
        SCRATCH_TEST(a_type_has_its_own_costs),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),
        SCRATCH_TEST(surprises_are_foreseen_without_false_alarms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
