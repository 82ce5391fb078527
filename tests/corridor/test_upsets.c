// What takes members out of the ranks.
#include "corridor/horde.h"

static Squad set_off(Arena *arena, uint32_t count) {
    Squad squad = spawn(arena, WEST, count);
    march(arena, squad, EAST);
    run(arena, 2 * SECOND);
    assert_true(count_in_ranks(arena->world, squad) > count * 3 / 4);
    return squad;
}

// Whatever else it is told, the crowd is sent off again and again, so that the upsets find it in ranks.
static uint32_t upset_at_random(Arena *arena, uint32_t *seed, Squad crowd) {
    uint32_t in_ranks = 0;
    for (int round = 0; round < 36; round++) {
        muster_unit_id ids[MOST_SERIALS];
        muster_command command = round % 3 == 2 ? random_wall_command(seed, &arena->terrain, arena->world)
                                                : random_command(seed, &arena->terrain, arena->world, ids);
        if (round % 9 == 0) command = (muster_command){MUSTER_DO_MOVE, ids, 0, .to = round % 2 ? WEST : EAST};
        for (uint32_t serial = crowd.first; round % 9 == 0 && serial < crowd.first + crowd.count; serial++)
            if (muster_unit_exists(arena->world, (muster_unit_id){serial}))
                ids[command.unit_count++] = (muster_unit_id){serial};
        command.mode = MUSTER_MODE_CORRIDOR;
        if (command.verb != MUSTER_DO_PATROL && command.verb != MUSTER_DO_SET)
            (void)try_command(arena, &command, NULL);
        run(arena, next_random(seed) % 50);
        check_places_apart(arena);
        in_ranks += count_in_ranks(arena->world, crowd);
    }
    return in_ranks;
}

static void one_that_is_shoved_falls_out_and_in_again(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad squad = set_off(arena, 40), shoved = one_of(squad, 0);
    knock(arena, shoved, AT(-60, 20));
    run(arena, 2);
    assert_int_equal(count_in_ranks(arena->world, shoved), 0);
    run(arena, 5 * SECOND);
    assert_int_equal(count_in_ranks(arena->world, shoved), 1);
    check_all_arrive(arena, squad, 20);
    arena_close(arena);
}

static void a_frozen_member_does_not_stop_its_lane(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad squad = set_off(arena, 60);
    freeze(arena, one_of(squad, 0), 60);
    run_until_past(arena, (Squad){squad.first + 1, squad.count - 1}, 900);
    assert_true(unit_of(arena, squad, 0).position.x < 700);
    arena_close(arena);
}

static void a_new_order_leaves_the_ranks_at_once(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad squad = set_off(arena, 40), leavers = {squad.first, 10};
    move(arena, leavers, AT(600, 120));
    run(arena, 2);
    assert_int_equal(count_in_ranks(arena->world, leavers), 0);
    check_all_arrive(arena, squad, 25);
    assert_true(apart(unit_of(arena, leavers, 0).position, AT(600, 120)) < 80);
    arena_close(arena);
}

static void a_wall_is_built_across_the_way(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad squad = set_off(arena, 60);
    build_wall(arena, RECT(900, 330, 30, 400));
    build_wall(arena, CIRCLE(520, 500, 40));
    check_all_arrive(arena, squad, 32);
    arena_close(arena);
}

static void holders_and_enemies_in_the_way_are_not_moved(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad holders = spawn(arena, AT(1300, 480), 7),
          enemies = spawn_block(arena, (muster_block){define_type(arena, 10, 100), AT(1800, 520), 12,
                                                      .spacing = -1, .team = 1});
    tell(arena, holders, MUSTER_DO_HOLD);
    muster_vec holder = unit_of(arena, holders, 0).position, enemy = unit_of(arena, enemies, 0).position;
    check_all_arrive(arena, set_off(arena, 60), 30);
    assert_true(apart(unit_of(arena, holders, 0).position, holder) +
                    apart(unit_of(arena, enemies, 0).position, enemy) <
                ROUNDING);
    arena_close(arena);
}

static void two_clumps_pass_each_other(void **state) {
    (void)state;
    Arena *arena = arena_open(horde_field());
    Squad east = spawn(arena, WEST, 50), west = spawn(arena, AT(1900, 500), 50);
    march(arena, east, AT(1900, 500));
    march(arena, west, WEST);
    check_all_arrive(arena, both(east, west), 24);
    arena_close(arena);
}

static void the_base_route_takes_a_link_and_crosses_a_swamp(void **state) {
    (void)state;
    Arena *arena = horde_field();
    add_rect(&arena->terrain, 900, 0, 60, 1000);
    add_link(&arena->terrain, AT(850, 400), AT(1020, 400), false);
    add_area(&arena->terrain, RECT(1500, 0, 100, 1000), 0, 3);
    Squad squad = spawn(arena_open(arena), WEST, 20);
    march(arena, squad, EAST);
    check_all_arrive(arena, squad, 45);
    assert_true(apart(unit_of(arena, squad, 0).position, EAST) < 100);
    arena_close(arena);
}

static void random_upsets_break_no_promise(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(4);
    uint32_t in_ranks = 0;
    for (uint32_t label = seeds.first; label <= seeds.last; label++) {
        uint32_t seed = label * 2654435761u | 1;
        Arena *arena = horde_field();
        arena->label = label;
        add_clutter(&arena->terrain, &seed, 8, 100);
        add_random_terrain(&arena->terrain, &seed);
        define_random_types(arena_open(arena)->world, &seed, 7, 14, 250);
        if (label % 2) set(arena, "full_rate_units", 0);
        in_ranks +=
            upset_at_random(arena, &seed, spawn_block(arena, (muster_block){{1}, WEST, 50, .spacing = -1}));
        run_until_rest(arena, 180);
        arena_close(arena);
    }
    assert_true(in_ranks > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_is_shoved_falls_out_and_in_again),
        cmocka_unit_test(a_frozen_member_does_not_stop_its_lane),
        cmocka_unit_test(a_new_order_leaves_the_ranks_at_once),
        cmocka_unit_test(a_wall_is_built_across_the_way),
        cmocka_unit_test(holders_and_enemies_in_the_way_are_not_moved),
        cmocka_unit_test(two_clumps_pass_each_other),
        cmocka_unit_test(the_base_route_takes_a_link_and_crosses_a_swamp),
        cmocka_unit_test(random_upsets_break_no_promise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
