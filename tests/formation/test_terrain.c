// Formations on a map that changes, over slow ground, and across links.
#include "drill.h"

#define DOOR RECT(1000, 570, 40, 60)

enum { SWAMP };

static Arena *walled(int doors) {
    Arena *arena = arena_new(2000, 1200);
    add_rect(&arena->terrain, 1000, 0, 40, doors ? 570 : 630);
    add_rect(&arena->terrain, 1000, 630, 40, doors > 1 ? 340 : 570);
    if (doors > 1) add_rect(&arena->terrain, 1000, 1030, 40, 170);
    return arena;
}

static Drill march_east(Arena *arena, Squad squad) {
    return march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
}

static uint32_t count_through(const Arena *arena, Squad squad) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) count += unit_of(arena, squad, i).position.x > 1040;
    return count;
}

static void check_arrives(Drill *drill, Squad squad) {
    drill_until_rest(drill, 45);
    assert_int_equal(order_of(drill->arena, drill->order).result, MUSTER_RESULT_ARRIVED);
    assert_int_equal(count_in(drill->arena, squad, MUSTER_ARRIVED), squad.count);
    check_places_apart(drill->arena);
}

static void check_ends_in_shape(Drill *drill, Squad squad) {
    check_arrives(drill, squad);
    assert_false(order_of(drill->arena, drill->order).is_short);
    assert_true(apart(formation_of(drill).anchor, EAST) < 1);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(slot_of(drill->arena, squad, i).moved == 0);
    arena_close(drill->arena);
}

static void run_until_some_are_through(Drill *drill, Squad squad) {
    while (count_through(drill->arena, squad) < 2) {
        REQUIRE(muster_tick(drill->arena->world) < 15 * SECOND);
        drill_run(drill, 1);
    }
}

static Squad spawn_hovercraft(Arena *arena, muster_vec at, uint32_t count) {
    muster_command command = {MUSTER_DO_DEFINE_TYPE, .type = muster_type_def_default(),
                              .costs = &(muster_cost){SWAMP, 1}, .cost_count = 1};
    return spawn_block(
        arena, (muster_block){command_squad(arena, (Squad){0}, command).type, at, count, .spacing = -1});
}

// Returns the ticks on which some member is in the first area. The ranks must hold throughout.
static uint32_t march_in_shape(Drill *drill, Squad squad) {
    uint32_t wading = 0;
    drill_until(drill, MUSTER_FORMATION_MOVING_FORMED, 5);
    while (formation_of(drill).route_left > 0) {
        REQUIRE(muster_tick(drill->arena->world) < 40 * SECOND);
        drill_run(drill, 1);
        assert_true(farthest_from_slot(drill->arena, squad) < 12);
        bool wades = false;
        for (uint32_t i = 0; i < squad.count; i++)
            wades |= wall_distance(&drill->arena->terrain.areas[0].shape,
                                   unit_of(drill->arena, squad, i).position) < 0;
        wading += wades;
    }
    return wading;
}

static void it_marches_around_a_new_wall_in_the_same_slots(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 9);
    Drill drill = march_east(arena, squad);
    drill_run(&drill, 2 * SECOND);
    SlotNames before = slot_names(arena, squad);
    build_wall(arena, RECT(1100, 500, 200, 200));
    drill_run(&drill, 1);
    assert_true(order_of(arena, drill.order).searches == 2 && formation_of(&drill).speed > 0);
    drill_until_rest(&drill, 20);
    SlotNames after = slot_names(arena, squad);
    assert_int_equal(count_renamed(&before, &after), 0);
    assert_string_equal(drill.states, OPEN_MARCH);
    check_ends_in_shape(&drill, squad);
}

static void a_wall_behind_it_or_a_tree_ahead_costs_no_search(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 9);
    Drill drill = march_east(arena, squad);
    drill_run(&drill, 5 * SECOND);
    build_wall(arena, RECT(400, 400, 100, 400));
    build_wall(arena, CIRCLE(1300, 610, 12));
    drill_until_rest(&drill, 20);
    assert_true(order_of(arena, drill.order).searches == 1 && formation_of(&drill).revision == 1);
    assert_string_equal(drill.states, OPEN_MARCH);
    check_ends_in_shape(&drill, squad);
}

static void a_wall_may_land_on_the_anchor_or_part_the_ranks(void **state) {
    (void)state;
    for (int fence = 0; fence < 2; fence++) {
        Arena *arena = open_field();
        Squad squad = spawn(arena, WEST, 9);
        Drill drill = march_east(arena, squad);
        drill_run(&drill, 4 * SECOND);
        muster_vec at = formation_of(&drill).anchor;
        build_wall(arena, fence ? RECT(at.x + 10, 400, 4, 400) : CIRCLE(at.x, at.y, 70));
        check_ends_in_shape(&drill, squad);
    }
}

static void a_wall_on_its_places_moves_them_and_its_removal_puts_them_back(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 9);
    Drill drill = march_east(arena, squad);
    drill_run(&drill, SECOND);
    muster_wall_id wall = build_wall(arena, RECT(EAST.x - 100, EAST.y + 25, 200, 100));
    drill_run(&drill, 1);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(slot_of(arena, squad, i).moved == 0);
    assert_true(formation_of(&drill).end.y <= EAST.y - 15 &&
                formation_of(&drill).cause == MUSTER_CAUSE_INVALID_SLOT);
    remove_wall(arena, wall);
    check_ends_in_shape(&drill, squad);
}

static void once_it_has_arrived_only_those_under_a_wall_move(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, AT(1400, 600), 25);
    Drill drill = march_east(arena, squad);
    check_arrives(&drill, squad);
    muster_vec before[25];
    for (uint32_t i = 0; i < squad.count; i++) before[i] = slot_of(arena, squad, i).place;
    build_wall(arena, RECT(EAST.x - 2, 0, 4, 1200));
    check_arrives(&drill, squad);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true((apart(slot_of(arena, squad, i).place, before[i]) > 0) ==
                    (fabsf(before[i].x - EAST.x) < 12));
    uint32_t revision = formation_of(&drill).revision;
    tell(arena, one_of(squad, 0), MUSTER_DO_REMOVE);
    build_wall(arena, CIRCLE(200, 200, 50));
    drill_run(&drill, SECOND);
    assert_int_equal(formation_of(&drill).revision, revision);
    arena_close(arena);
}

static void it_takes_the_other_door_whenever_the_first_shuts(void **state) {
    (void)state;
    for (int when = 0; when < 3; when++) {
        Arena *arena = arena_open(walled(2));
        Squad squad = spawn(arena, AT(600, 600), 9);
        Drill drill = march_east(arena, squad);
        drill_until(&drill, when ? MUSTER_FORMATION_RELEASED : MUSTER_FORMATION_MOVING_FORMED, 10);
        if (when == 2) run_until_some_are_through(&drill, squad);
        build_wall(arena, DOOR);
        check_ends_in_shape(&drill, squad);
    }
}

static void it_stops_short_of_a_shut_door_and_goes_on_when_that_opens(void **state) {
    (void)state;
    for (int waits = 0; waits < 2; waits++) {
        Arena *arena = arena_open(walled(1));
        Squad squad = spawn(arena, AT(600, 600), 9);
        Drill drill = march_east(arena, squad);
        drill_run(&drill, SECOND);
        muster_wall_id door = build_wall(arena, DOOR);
        drill_run(&drill, SECOND);
        if (waits) check_arrives(&drill, squad);
        assert_true(order_of(arena, drill.order).is_short);
        remove_wall(arena, door);
        check_ends_in_shape(&drill, squad);
    }
}

static void cut_in_two_it_is_blocked_until_the_door_opens(void **state) {
    (void)state;
    Arena *arena = arena_open(walled(1));
    Squad squad = spawn(arena, AT(600, 600), 16);
    Drill drill = march_east(arena, squad);
    run_until_some_are_through(&drill, squad);
    muster_wall_id door = build_wall(arena, DOOR);
    drill_until_rest(&drill, 2);
    assert_int_equal(count_in(arena, squad, MUSTER_BLOCKED), 16);
    remove_wall(arena, door);
    check_ends_in_shape(&drill, squad);
}

static void a_door_may_shut_on_any_tick_of_a_slow_validation(void **state) {
    (void)state;
    for (uint32_t ticks = 1;; ticks += 2) {
        Arena *arena = arena_open(walled(1));
        set(arena, "planning_budget", 40);
        Squad squad = spawn(arena, AT(800, 600), 4);
        Drill drill = march(arena, squad, AT(1300, 600), facing(MUSTER_LAYOUT_BOX, 0));
        drill_run(&drill, ticks);
        bool validating = formation_of(&drill).state == MUSTER_FORMATION_VALIDATING;
        build_wall(arena, DOOR);
        check_arrives(&drill, squad);
        assert_true(order_of(arena, drill.order).is_short && !strstr(drill.states, "failed"));
        arena_close(arena);
        assert_true(validating || ticks > 3);
        if (!validating) break;
    }
}

static void a_snapshot_in_the_middle_of_a_new_track_runs_on_the_same(void **state) {
    (void)state;
    Arena *arena = arena_open(walled(2));
    Squad squad = spawn(arena, WEST, 9);
    Drill drill = march_east(arena, squad);
    drill_run(&drill, SECOND);
    set(arena, "planning_budget", 300);
    build_wall(arena, DOOR);
    muster_world_def def = def_of(&arena->terrain);
    muster_world *twin = muster_world_create(&def, NULL);
    uint32_t ticks = 0;
    for (; formation_of(&drill).revision == 1; ticks++) {
        REQUIRE(ticks < 2 * SECOND);
        drill_run_with_twin(&drill, twin, 1);
        assert_true(formation_of(&drill).speed > 0 || order_of(arena, drill.order).searches == 2);
    }
    assert_true(ticks > 5);
    muster_world_destroy(twin);
    check_ends_in_shape(&drill, squad);
}

static void it_keeps_its_shape_across_slow_ground(void **state) {
    (void)state;
    Arena *arena = arena_new(2000, 1200);
    add_area(&arena->terrain, RECT(900, 0, 150, 1200), SWAMP, 5);
    Squad squad = spawn(arena_open(arena), WEST, 9);
    Drill drill = march_east(arena, squad);
    assert_in_range(march_in_shape(&drill, squad), 10 * SECOND, 13 * SECOND);
    check_ends_in_shape(&drill, squad);
}

static void it_keeps_its_flank_out_of_ground_that_slows_any_member(void **state) {
    (void)state;
    for (uint32_t walkers = 0; walkers <= 3; walkers += 3) {
        Arena *arena = arena_new(2000, 1200);
        add_area(&arena->terrain, RECT(850, 480, 400, 400), SWAMP, 4);
        Squad hovercraft = spawn_hovercraft(arena_open(arena), WEST, 6),
              squad = walkers ? both(hovercraft, spawn(arena, WEST, walkers)) : hovercraft;
        Drill drill = march_east(arena, squad);
        assert_int_equal(march_in_shape(&drill, squad) > 0, !walkers);
        assert_true(muster_tick(arena->world) < 17 * SECOND);
        check_ends_in_shape(&drill, squad);
    }
}

static void it_breaks_ranks_for_a_link_and_forms_beyond_it(void **state) {
    (void)state;
    for (int automatic = 0; automatic < 2; automatic++) {
        Arena *arena = walled(0);
        add_link(&arena->terrain, AT(850, 500), AT(1150, 500), automatic);
        set(arena_open(arena), "auto_release", automatic);
        Squad squad = spawn(arena, WEST, 9);
        Drill drill = march_east(arena, squad);
        drill_until(&drill, MUSTER_FORMATION_RELEASED, 10);
        assert_int_equal(formation_of(&drill).trigger, MUSTER_TRIGGER_LINK);
        drill_until(&drill, MUSTER_FORMATION_REFORMING, 15);
        assert_true(count_through(arena, squad) == 9 && count_in(arena, squad, MUSTER_JUMPING) == 0);
        drill_until_rest(&drill, 15);
        assert_string_equal(drill.states, THROUGH_A_GATE);
        check_ends_in_shape(&drill, squad);
    }
}

static void members_beyond_a_one_way_link_wait_for_the_rest(void **state) {
    (void)state;
    Arena *arena = walled(0);
    add_link(&arena->terrain, AT(950, 300), AT(1090, 300), false);
    Squad west = spawn(arena_open(arena), WEST, 6), squad = both(west, spawn(arena, AT(1200, 1000), 3));
    Drill drill = march_east(arena, squad);
    check_ends_in_shape(&drill, squad);
}

static void it_takes_another_link_when_its_own_is_built_over(void **state) {
    (void)state;
    Arena *arena = walled(0);
    add_link(&arena->terrain, AT(900, 600), AT(1150, 600), false);
    add_link(&arena->terrain, AT(900, 1000), AT(1150, 1000), false);
    Squad squad = spawn(arena_open(arena), WEST, 4);
    Drill drill = march_east(arena, squad);
    drill_run(&drill, SECOND);
    build_wall(arena, CIRCLE(1150, 600, 35));
    drill_run(&drill, 4 * SECOND);
    assert_true(formation_of(&drill).anchor.y > 750);
    check_ends_in_shape(&drill, squad);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_marches_around_a_new_wall_in_the_same_slots),
        cmocka_unit_test(a_wall_behind_it_or_a_tree_ahead_costs_no_search),
        cmocka_unit_test(a_wall_may_land_on_the_anchor_or_part_the_ranks),
        cmocka_unit_test(a_wall_on_its_places_moves_them_and_its_removal_puts_them_back),
        cmocka_unit_test(once_it_has_arrived_only_those_under_a_wall_move),
        cmocka_unit_test(it_takes_the_other_door_whenever_the_first_shuts),
        cmocka_unit_test(it_stops_short_of_a_shut_door_and_goes_on_when_that_opens),
        cmocka_unit_test(cut_in_two_it_is_blocked_until_the_door_opens),
        cmocka_unit_test(a_door_may_shut_on_any_tick_of_a_slow_validation),
        cmocka_unit_test(a_snapshot_in_the_middle_of_a_new_track_runs_on_the_same),
        cmocka_unit_test(it_keeps_its_shape_across_slow_ground),
        cmocka_unit_test(it_keeps_its_flank_out_of_ground_that_slows_any_member),
        cmocka_unit_test(it_breaks_ranks_for_a_link_and_forms_beyond_it),
        cmocka_unit_test(members_beyond_a_one_way_link_wait_for_the_rest),
        cmocka_unit_test(it_takes_another_link_when_its_own_is_built_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
