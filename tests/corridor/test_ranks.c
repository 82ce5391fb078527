// How a clump is formed, and how it marches.
#include "corridor/horde.h"

typedef struct Survey {
    const Arena *arena;
    uint32_t positions, reserved;
} Survey;

static void check_position(void *context, muster_vec at, muster_unit_id reserved_by) {
    Survey *survey = context;
    survey->positions++;
    assert_true(clearance(&survey->arena->terrain, at) >= 9);
    if (!reserved_by.serial) return;
    survey->reserved++;
    uint32_t clump;
    muster_vec reservation;
    assert_true(muster_inspect_reservation(survey->arena->world, reserved_by, &clump, &reservation));
    assert_true(apart(at, reservation) < ROUNDING);
}

static void add_rocks(Arena *arena) {
    for (int i = 0; i < 4; i++)
        add_circle(&arena->terrain, AT(800 + 300 * i, 420 + 150 * (i % 2) + 10 * i), 30);
}

static void a_crowd_takes_one_search_and_marches_in_ranks(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad squad = spawn(arena, WEST, 100);
    muster_order_id order = march(arena, squad, EAST);
    run(arena, 2 * SECOND);
    muster_vec early = extent_of(arena, squad);
    run_until_past(arena, squad, 1300);
    assert_int_equal(count_in_ranks(arena->world, squad), squad.count);
    assert_true(apart(extent_of(arena, squad), early) < 40);
    check_all_arrive(arena, squad, 12);
    assert_int_equal(order_of(arena, order).searches, 1);
    assert_int_equal(count_in_ranks(arena->world, squad), 0);
    arena_close(arena);
}

static void each_clump_has_its_own_base_route(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rect(&arena->terrain, 100, 400, 900, 200);
    Squad north = spawn(arena_open(arena), AT(300, 200), 30), south = spawn(arena, AT(300, 800), 20),
          all = both(north, south);
    muster_order_id order = march(arena, all, EAST);
    run(arena, 2 * SECOND);
    muster_clump clumps[3];
    assert_int_equal(muster_inspect_clumps(arena->world, clumps, 3), 2);
    for (int i = 0; i < 2; i++) {
        muster_vec route[8];
        uint32_t count = muster_inspect_base_route(arena->world, clumps[i].number, route, 8);
        assert_true(count >= 2 && apart(route[count - 1], EAST) < 100);
        assert_int_equal(clumps[i].members, route[0].y < 500 ? north.count : south.count);
        assert_int_equal(clumps[i].order.serial, order.serial);
    }
    check_all_arrive(arena, all, 25);
    assert_int_equal(order_of(arena, order).searches, 2);
    run(arena, SECOND);
    assert_int_equal(muster_inspect_clumps(arena->world, clumps, 3), 0);
    arena_close(arena);
}

static void lanes_part_around_rocks_and_nobody_queues(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rocks(arena);
    Squad squad = spawn(arena_open(arena), WEST, 100);
    march(arena, squad, EAST);
    run(arena, 2 * SECOND);
    for (int look = 0; look < 24; look++) {
        run(arena, SECOND / 2);
        assert_int_equal(count_in(arena, squad, MUSTER_QUEUED), 0);
        assert_true(count_in_ranks(arena->world, squad) >= 90);
    }
    check_all_arrive(arena, squad, 12);
    arena_close(arena);
}

static void positions_are_clear_of_walls_and_name_who_reserved_them(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rocks(arena);
    add_rect(&arena->terrain, 700, 600, 400, 300);
    Squad squad = spawn(arena_open(arena), WEST, 60);
    march(arena, squad, EAST);
    run(arena, 2 * SECOND);
    muster_clump clump;
    assert_int_equal(muster_inspect_clumps(arena->world, &clump, 1), 1);
    Survey survey = {.arena = arena};
    muster_inspect_positions(arena->world, clump.number, AT(0, 0), arena->terrain.size, check_position,
                             &survey);
    assert_true(survey.positions > 200);
    assert_in_range(survey.reserved, 10, count_in_ranks(arena->world, squad));
    arena_close(arena);
}

static void ranks_break_at_a_neck_and_form_again_behind_it(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rect(&arena->terrain, 800, 0, 40, 455);
    add_rect(&arena->terrain, 800, 545, 40, 455);
    Squad squad = spawn(arena_open(arena), WEST, 60);
    march(arena, squad, EAST);
    run_until_past(arena, squad, 650);
    assert_true(count_in_ranks(arena->world, squad) < squad.count / 2);
    run_until_past(arena, squad, 1250);
    assert_true(count_in_ranks(arena->world, squad) > squad.count * 3 / 4);
    assert_true(extent_of(arena, squad).y > 80); // the neck leaves their centres 70
    check_all_arrive(arena, squad, 14);
    arena_close(arena);
}

static void a_handful_and_vehicles_walk_the_base_route_out_of_ranks(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad few = spawn(arena, AT(300, 150), 4),
          trucks = spawn_block(
              arena, (muster_block){define_vehicle(arena, 14, 120, 90), AT(300, 650), 12, .spacing = -1});
    march(arena, few, AT(1500, 150));
    march(arena, trucks, AT(1500, 650));
    run(arena, 4 * SECOND);
    assert_int_equal(count_in_ranks(arena->world, both(few, trucks)), 0);
    check_all_arrive(arena, both(few, trucks), 25);
    arena_close(arena);
}

static void mixed_sizes_and_speeds_all_arrive(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rocks(arena);
    arena_open(arena);
    Squad slow =
        spawn_block(arena, (muster_block){define_type(arena, 10, 60), AT(420, 500), 20, .spacing = -1});
    Squad all = both(slow, spawn(arena, WEST, 40));
    all = both(all, spawn_sized(arena, AT(150, 500), 4, 24));
    march(arena, all, AT(1800, 500));
    check_all_arrive(arena, all, 35);
    arena_close(arena);
}

static void a_queued_march_forms_ranks_anew(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());

    Squad squad = spawn(arena, WEST, 40);
    march(arena, squad, AT(800, 250));
    command_squad(arena, squad,
                  (muster_command){MUSTER_DO_MOVE, .to = EAST, .mode = MUSTER_MODE_CORRIDOR, .queue = true});
    run_until_past(arena, squad, 1300);
    assert_true(count_in_ranks(arena->world, squad) > squad.count / 2);
    check_all_arrive(arena, squad, 15);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_takes_one_search_and_marches_in_ranks),
        cmocka_unit_test(each_clump_has_its_own_base_route),
        cmocka_unit_test(lanes_part_around_rocks_and_nobody_queues),
        cmocka_unit_test(positions_are_clear_of_walls_and_name_who_reserved_them),
        cmocka_unit_test(ranks_break_at_a_neck_and_form_again_behind_it),
        cmocka_unit_test(a_handful_and_vehicles_walk_the_base_route_out_of_ranks),
        cmocka_unit_test(mixed_sizes_and_speeds_all_arrive),
        cmocka_unit_test(a_queued_march_forms_ranks_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
