// What the laboratory asks of the library: reasons, evidence, and rules and types that change on the way.
#include "trips.h"

#include <stdio.h>

static void a_queued_unit_names_its_gate_and_its_place(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(30, 40));
    Squad crowd = spawn(arena, AT(600, MID_Y), 30);
    move(arena, crowd, EAST);
    run(arena, 3 * SECOND);
    uint32_t explained = 0;
    for (uint32_t i = 0; i < crowd.count; i++) {
        if (unit_of(arena, crowd, i).reason != MUSTER_REASON_GATE_QUEUE) continue;
        muster_unit_id id = {crowd.first + i};
        muster_mind mind;
        char text[160], wanted[160];
        assert_int_equal(muster_inspect_mind(arena->world, id, &mind), MUSTER_OK);
        assert_int_equal(muster_inspect_explain(arena->world, id, text, sizeof text), MUSTER_OK);
        (void)snprintf(wanted, sizeof wanted, "queued: waits its turn for gate %d, %u ahead", mind.gate,
                       mind.ahead);
        assert_string_equal(text, wanted);
        assert_in_range(mind.ahead, 1, crowd.count - 1);
        explained++;
    }
    assert_in_range(explained, 10, crowd.count);
    arena_close(arena);
}

static void the_chain_of_waiting_leads_to_the_plug(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(30, 300));
    Squad plug = spawn(arena, AT(900, MID_Y), 1), file = spawn_grid(arena, AT(500, MID_Y), 5, 5, 30);
    tell(arena, plug, MUSTER_DO_HOLD);
    move(arena, file, EAST);
    run_until_rest(arena, 30);
    for (uint32_t i = 0; i < file.count; i++) {
        muster_mind mind = {.waits_for = {file.first + i}};
        for (uint32_t links = 0; links < file.count && mind.waits_for.serial != plug.first; links++)
            assert_int_equal(muster_inspect_mind(arena->world, mind.waits_for, &mind), MUSTER_OK);
        assert_int_equal(mind.waits_for.serial, plug.first);
    }
    arena_close(arena);
}

static void candidates_say_why_they_were_rejected(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    spawn(arena, EAST, 1);
    move(arena, spawn(arena, AT(300, 200), 1), AT(1330, MID_Y));
    muster_order_id order = move(arena, spawn(arena, WEST, 12), EAST);
    run_until_planned(arena, order);
    muster_candidate candidates[64];
    uint32_t found[MUSTER_FINDING_COUNT] = {0};
    for (uint32_t i = muster_inspect_candidates(arena->world, order, candidates, 64); i-- > 0;)
        found[candidates[i].finding]++;
    assert_int_equal(found[MUSTER_FINDING_KEPT], 12);
    assert_int_equal(found[MUSTER_FINDING_OCCUPIED], 1);
    assert_true(found[MUSTER_FINDING_CLAIMED] > 0);
    arena_close(arena);
}

static uint32_t ticks_at_a_two_way_door(const char *key, double value) {
    Arena *arena = arena_open(field_with_door(30, 100));
    set(arena, key, value);
    move(arena, spawn(arena, AT(600, MID_Y), 25), AT(1000, MID_Y));
    move(arena, spawn(arena, AT(1000, MID_Y), 25), AT(600, MID_Y));
    uint32_t ticks = 0;
    for (; ticks < 35 * SECOND && muster_state_count(arena->world, MUSTER_ARRIVED) < 50; ticks++)
        run(arena, 1);
    arena_close(arena);
    return ticks;
}

static void each_rule_is_worth_something(void **state) {
    (void)state;
    uint32_t usual = ticks_at_a_two_way_door("give_way", 1);

    assert_true(ticks_at_a_two_way_door("gate_queues", 0) > usual);
    assert_true(ticks_at_a_two_way_door("queue_spacing", 6) > usual);
}

static void without_giving_way_an_idle_unit_plugs_a_door(void **state) {
    (void)state;
    for (int gives_way = 0; gives_way < 2; gives_way++) {
        Arena *arena = arena_open(field_with_door(30, 40));
        set(arena, "give_way", gives_way);
        spawn(arena, CENTRE, 1);
        Squad walker = spawn(arena, AT(700, MID_Y), 1);
        move(arena, walker, AT(1000, MID_Y));
        run_until_rest(arena, 15);
        assert_int_equal(unit_of(arena, walker, 0).state, gives_way ? MUSTER_ARRIVED : MUSTER_STALLED);
        arena_close(arena);
    }
}

static void a_type_changes_on_the_way_but_for_its_radius(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad walker = spawn(arena, WEST, 1);
    move(arena, walker, EAST);
    run(arena, SECOND);
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    change.type.speed = 40;
    assert_int_equal(try_command(arena, &change, NULL), MUSTER_OK);
    run(arena, 1);
    assert_between(unit_of(arena, walker, 0).velocity.x, 39.9, 40.1);
    change.type.radius = 20;
    assert_int_equal(try_command(arena, &change, NULL), MUSTER_ERROR_INVALID);
    tell(arena, walker, MUSTER_DO_REMOVE);
    assert_int_equal(try_command(arena, &change, NULL), MUSTER_OK);
    assert_between(unit_of(arena, spawn(arena, WEST, 1), 0).radius, 20, 20);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queued_unit_names_its_gate_and_its_place),
        cmocka_unit_test(candidates_say_why_they_were_rejected),
        cmocka_unit_test(each_rule_is_worth_something),
        cmocka_unit_test(the_chain_of_waiting_leads_to_the_plug),
        cmocka_unit_test(without_giving_way_an_idle_unit_plugs_a_door),
        cmocka_unit_test(a_type_changes_on_the_way_but_for_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
