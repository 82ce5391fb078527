// Where an order in allocation mode puts its members.
#include "support/arena.h"

#define PITCH 30 // between the places of default units

static double farthest_goal(const Arena *arena, Squad squad, muster_vec click) {
    double farthest = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_unit_info unit = unit_of(arena, squad, i);
        if (unit.has_goal) farthest = fmax(farthest, apart(unit.goal, click));
    }
    return farthest;
}

static muster_order_info plan_move(Arena *arena, Squad squad, muster_vec to) {
    muster_order_id order = move(arena, squad, to);
    run_until_planned(arena, order);
    check_places_apart(arena);
    return order_of(arena, order);
}

static void rings_fill_from_the_click_outward(void **state) {
    (void)state;
    for (uint32_t rings = 0; rings < 4; rings++) {
        Arena *arena = arena_open(arena_new(1000, 1000));
        Squad squad = spawn(arena, AT(200, 200), 1 + 3 * rings * (rings + 1));
        assert_int_equal(plan_move(arena, squad, AT(700, 700)).allocation, MUSTER_ALLOCATION_FULL);
        assert_float_equal(farthest_goal(arena, squad, AT(700, 700)), rings * PITCH, 0.5);
        arena_close(arena);
    }
}

static void members_beyond_max_rings_wait(void **state) {
    (void)state;
    for (uint32_t rings = 0; rings < 3; rings++) {
        Arena *arena = arena_open(arena_new(1000, 1000));
        set(arena, "max_rings", rings);
        Squad squad = spawn(arena, AT(300, 500), 25);
        muster_order_info order = plan_move(arena, squad, AT(700, 500));
        assert_int_equal(order.allocation, MUSTER_ALLOCATION_PARTIAL);
        assert_int_equal(order.assigned, 1 + 3 * rings * (rings + 1));
        run_until_rest(arena, 20);
        assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), order.assigned);
        assert_int_equal(count_in(arena, squad, MUSTER_WAITING), squad.count - order.assigned);
        assert_int_equal(order_of(arena, order.id).result, MUSTER_RESULT_INCOMPLETE);
        arena_close(arena);
    }
}

// How far a point lies along a direction from an origin.
static double along(muster_vec origin, double degrees, muster_vec point) {
    return turned(AT(0, 0), -degrees, AT(point.x - origin.x, point.y - origin.y)).x;
}

// The wall has a door right by the click, and there is room enough on the click's side.
static void places_are_not_behind_a_wall_nor_in_its_door(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 25) {
        Arena *arena = arena_new(1400, 1400);
        muster_vec door = AT(700, 700);
        add_turned_rect(&arena->terrain, door, degrees, AT(-10, 25), AT(10, 2000));
        add_turned_rect(&arena->terrain, door, degrees, AT(-10, -2000), AT(10, -25));
        Squad squad = spawn(arena_open(arena), turned(door, degrees, AT(-300, 0)), 40);
        assert_int_equal(plan_move(arena, squad, turned(door, degrees, AT(70, 30))).assigned, squad.count);
        for (uint32_t i = 0; i < squad.count; i++) {
            muster_vec goal = unit_of(arena, squad, i).goal;
            assert_true(along(door, degrees, goal) > 19 && apart(goal, door) > PITCH);
        }
        arena_close(arena);
    }
}

static void a_click_in_a_door_puts_a_unit_there(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 480, 0, 40, 280);
    add_rect(&arena->terrain, 480, 320, 40, 280);
    Squad unit = spawn(arena_open(arena), AT(200, 200), 1);
    plan_move(arena, unit, AT(500, 300));
    assert_true(farthest_goal(arena, unit, AT(500, 300)) < 0.5);
    arena_close(arena);
}

static void a_dead_end_in_any_direction_is_filled_from_the_back(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 23) {
        Arena *arena = arena_new(1400, 1400);
        arena->label = degrees;
        muster_vec mouth = AT(700, 700);
        add_turned_rect(&arena->terrain, mouth, degrees, AT(0, 15), AT(320, 60));
        add_turned_rect(&arena->terrain, mouth, degrees, AT(0, -60), AT(320, -15));
        add_turned_rect(&arena->terrain, mouth, degrees, AT(300, -60), AT(340, 60));
        Squad squad = spawn(arena_open(arena), turned(mouth, degrees, AT(-150, 0)), 8);
        plan_move(arena, squad, turned(mouth, degrees, AT(285, 0)));
        run_until_rest(arena, 30);
        assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
        for (uint32_t i = 0; i < squad.count; i++)
            assert_true(along(mouth, degrees, unit_of(arena, squad, i).position) > 285 - 8 * PITCH);
        arena_close(arena);
    }
}

static void a_click_in_a_wall_or_off_the_map_snaps_to_the_ground(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_circle(&arena->terrain, AT(500, 300), 100);
    Squad unit = spawn(arena_open(arena), AT(100, 300), 1);
    assert_false(plan_move(arena, unit, AT(440, 300)).is_short);
    assert_true(farthest_goal(arena, unit, AT(390, 300)) < 10);
    assert_false(plan_move(arena, unit, AT(590, 300)).is_short);
    assert_true(farthest_goal(arena, unit, AT(610, 300)) < 30);
    assert_false(plan_move(arena, unit, AT(5000, -5000)).is_short);
    assert_true(farthest_goal(arena, unit, AT(990, 10)) < 5);
    arena_close(arena);
}

static void a_claim_is_kept_on_arrival_and_freed_by_what_ends_the_order(void **state) {
    (void)state;
    const muster_verb enders[] = {MUSTER_DO_STOP, MUSTER_DO_HOLD, MUSTER_DO_REMOVE, MUSTER_DO_MOVE};
    for (size_t i = 0; i < LENGTH_OF(enders); i++) {
        Arena *arena = arena_open(arena_new(1000, 600));
        set(arena, "max_rings", 0);
        Squad first = spawn(arena, AT(100, 100), 1), second = spawn(arena, AT(100, 500), 1);
        plan_move(arena, first, AT(500, 300));
        assert_int_equal(plan_move(arena, second, AT(510, 300)).allocation, MUSTER_ALLOCATION_NONE);
        assert_int_equal(unit_of(arena, second, 0).reason, MUSTER_REASON_NO_PLACE);
        tell(arena, first, enders[i]);
        assert_int_equal(plan_move(arena, second, AT(510, 300)).allocation, MUSTER_ALLOCATION_FULL);
        run_until_rest(arena, 10);
        assert_int_equal(plan_move(arena, spawn(arena, AT(900, 500), 1), AT(538, 300)).assigned, 0);
        arena_close(arena);
    }
}

static void claims_of_many_groups_on_one_spot_never_collide(void **state) {
    (void)state;
    for (uint32_t label = 1; label <= 12; label++) {
        uint32_t seed = label * 2654435761u;
        Arena *arena = arena_new(1200, 1200);
        arena->label = label;
        add_clutter(&arena->terrain, &seed, 10, 150);
        set(arena_open(arena), "planning_budget", 50 + next_random(&seed) % 500);
        set(arena, "margin", next_random(&seed) % 12);
        Squad squads[6];
        for (size_t i = 0; i < LENGTH_OF(squads); i++)
            squads[i] = spawn_sized(arena, random_point(&seed, &arena->terrain), 8, 8 + 6.0 * (i % 3));
        for (int i = 0; i < 30; i++) {
            Squad squad = squads[next_random(&seed) % LENGTH_OF(squads)];
            move(arena, squad, turned(AT(600, 600), next_random(&seed) % 360, AT(40, 0)));
            run(arena, next_random(&seed) % 12);
            check_places_apart(arena);
        }
        arena_close(arena);
    }
}

static void a_new_place_for_the_present_order_leaves_the_claim_of_a_queued_one(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1000, 600));
    Squad first = spawn(arena, AT(100, 100), 1), second = spawn(arena, AT(900, 500), 1);
    muster_order_id present = move(arena, first, AT(600, 100));
    run_until_planned(arena, move_next(arena, first, AT(600, 500)));
    tell(arena, spawn(arena, AT(600, 100), 1), MUSTER_DO_HOLD);
    run(arena, SECOND);
    assert_true(order_of(arena, present).searches > 1);
    plan_move(arena, second, AT(600, 500));
    assert_true(farthest_goal(arena, second, AT(600, 500)) >= PITCH);
    arena_close(arena);
}

static void clicks_that_are_just_the_spacing_apart_are_each_kept(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1000, 1000));
    Squad squad = spawn(arena, AT(200, 200), 25);
    for (uint32_t i = 0; i < squad.count; i++) {
        uint32_t row = i / 5;
        muster_vec click = turned(AT(700, 600), 37, AT(i % 5 * PITCH, row * PITCH));
        plan_move(arena, one_of(squad, i), click);
        assert_true(farthest_goal(arena, one_of(squad, i), click) < 0.1);
    }
    arena_close(arena);
}

static void places_avoid_says_whether_a_leaving_body_counts(void **state) {
    (void)state;
    for (int all = 0; all < 2; all++) {
        Arena *arena = arena_open(arena_new(1000, 600));
        set(arena, "places_avoid", all);
        Squad leaving = spawn(arena, AT(500, 300), 1), coming = spawn(arena, AT(100, 300), 1);
        plan_move(arena, coming, AT(500, 300));
        assert_true(farthest_goal(arena, coming, AT(500, 300)) > 20);
        move(arena, leaving, AT(900, 300));
        plan_move(arena, coming, AT(500, 300));
        assert_int_equal(farthest_goal(arena, coming, AT(500, 300)) > 20, all);
        arena_close(arena);
    }
}

static void mixed_sizes_all_arrive_close_together(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1500, 1000));
    Squad all = spawn_sized(arena, AT(200, 200), 20, 5);
    all = both(all, spawn_sized(arena, AT(200, 500), 3, 35));
    all = both(all, spawn(arena, AT(200, 800), 15));
    assert_int_equal(plan_move(arena, all, AT(900, 500)).allocation, MUSTER_ALLOCATION_FULL);
    run_until_rest(arena, 40);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), all.count);
    assert_true(farthest_goal(arena, all, AT(900, 500)) < 200);
    arena_close(arena);
}

static void a_body_too_large_for_the_door_stops_outside(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 490, 0, 20, 280);
    add_rect(&arena->terrain, 490, 320, 20, 280);
    Squad large = spawn_sized(arena_open(arena), AT(300, 100), 1, 30), small = spawn(arena, AT(400, 300), 4);
    muster_order_info order = plan_move(arena, both(large, small), AT(800, 100));
    assert_true(order.is_short);
    assert_true(farthest_goal(arena, large, AT(460, 100)) < 20);
    assert_true(farthest_goal(arena, small, AT(800, 100)) < 2 * PITCH);
    arena_close(arena);
}

static void routes_to_places_in_the_open_do_not_cross(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1500, 1000));
    Squad squad = spawn(arena, AT(300, 400), 20);
    plan_move(arena, squad, AT(1100, 600));
    for (uint32_t i = 0; i < squad.count; i++)
        for (uint32_t k = 0; k < i; k++) {
            muster_unit_info a = unit_of(arena, squad, i), b = unit_of(arena, squad, k);
            double kept = pow(apart(a.position, a.goal), 2) + pow(apart(b.position, b.goal), 2);
            assert_true(kept < pow(apart(a.position, b.goal), 2) + pow(apart(b.position, a.goal), 2) + 100);
        }
    arena_close(arena);
}

static void large_bodies_that_come_last_take_the_near_side(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1600, 800));
    Squad tanks =
        spawn_block(arena, (muster_block){define_type(arena, 25, 50), AT(300, 400), 3, .spacing = -1});
    Squad all = both(tanks, spawn(arena, AT(600, 400), 60));
    run_until_planned(arena, move(arena, all, AT(1200, 400)));
    for (uint32_t i = 0; i < tanks.count; i++) assert_true(unit_of(arena, tanks, i).goal.x < 1200 - 25);
    run_until_rest(arena, 25);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), all.count);
    arena_close(arena);
}

static void the_largest_bodies_settle_again_after_others_have_passed_through(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(9000, 6000));
    muster_type_id giant = define_type(arena, MUSTER_MAX_RADIUS, 1200);
    Squad crowd = spawn_block(arena, (muster_block){giant, AT(2000, 3000), 120, .spacing = -1}),
          passers = spawn_block(arena, (muster_block){giant, AT(8000, 3000), 10, .spacing = -1});
    move(arena, crowd, AT(5500, 3000));
    run_until_rest(arena, 15);
    move(arena, passers, AT(2000, 3100));
    run_until_rest(arena, 20);
    assert_int_equal(count_in(arena, both(crowd, passers), MUSTER_ARRIVED), 130);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_bodies_that_come_last_take_the_near_side),
        cmocka_unit_test(rings_fill_from_the_click_outward),
        cmocka_unit_test(members_beyond_max_rings_wait),
        cmocka_unit_test(places_are_not_behind_a_wall_nor_in_its_door),
        cmocka_unit_test(a_click_in_a_door_puts_a_unit_there),
        cmocka_unit_test(a_dead_end_in_any_direction_is_filled_from_the_back),
        cmocka_unit_test(a_click_in_a_wall_or_off_the_map_snaps_to_the_ground),
        cmocka_unit_test(a_claim_is_kept_on_arrival_and_freed_by_what_ends_the_order),
        cmocka_unit_test(claims_of_many_groups_on_one_spot_never_collide),
        cmocka_unit_test(a_new_place_for_the_present_order_leaves_the_claim_of_a_queued_one),
        cmocka_unit_test(clicks_that_are_just_the_spacing_apart_are_each_kept),
        cmocka_unit_test(places_avoid_says_whether_a_leaving_body_counts),
        cmocka_unit_test(mixed_sizes_all_arrive_close_together),
        cmocka_unit_test(a_body_too_large_for_the_door_stops_outside),
        cmocka_unit_test(routes_to_places_in_the_open_do_not_cross),
        cmocka_unit_test(the_largest_bodies_settle_again_after_others_have_passed_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
