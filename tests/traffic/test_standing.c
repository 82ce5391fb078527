// Units that stand in the way: the parked step aside and come back, and the holding are walked around.
#include "trips.h"

// Neighbours may swap spots, so this asks only that each spot is filled again.
static void assert_back_at_rest(Trips *trips, Squad parked) {
    assert_between(farthest_strayed(trips, parked), 5, 500);
    assert_int_equal(count_in(trips->arena, parked, MUSTER_IDLE), parked.count);
    for (uint32_t i = 0; i < parked.count; i++) {
        double nearest = INFINITY;
        for (uint32_t k = 0; k < parked.count; k++)
            nearest = fmin(nearest, apart(trip_of(trips, parked, i)->start, trip_of(trips, parked, k)->at));
        assert_between(nearest, 0, 5);
    }
    trips_run(trips, 2);
    assert_int_equal(muster_inspect_awake_count(trips->arena->world), 0);
}

static void send_past_parked(Arena *arena, Squad parked, Squad movers, muster_vec to, uint32_t seconds) {
    Trips *trips = trips_begin(arena);
    move(arena, movers, to);
    trips_finish(trips, seconds);
    assert_all_arrive(trips, movers);
    assert_back_at_rest(trips, parked);
    trips_end(trips);
}

static void a_parked_crowd_opens_and_closes_again(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(240, 220));
    Squad crowd = spawn_grid(arena, CENTRE, 63, 7, 26);
    send_past_parked(arena, crowd, spawn(arena, WEST, 8), EAST, 25);
}

static void small_bodies_make_way_for_a_large_one(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(240, 220));
    Squad crowd = spawn_grid(arena, CENTRE, 45, 5, 26);
    send_past_parked(arena, crowd, spawn_sized(arena, WEST, 1, 28), EAST, 25);
}

static void idlers_leave_a_corridor_and_return(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(32, 160));
    Squad idlers = spawn_grid(arena, CENTRE, 2, 2, 40);
    send_past_parked(arena, idlers, spawn(arena, WEST, 3), EAST, 25);
}

static void idlers_let_the_deepest_out_of_a_dead_end(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_dead_end(32, 150));
    Squad idlers = spawn_grid(arena, AT(860, MID_Y), 3, 3, 30);
    send_past_parked(arena, idlers, spawn(arena, AT(930, MID_Y), 1), WEST, 20);
}

static void send_past_holders(Trips *trips, Squad holders, Squad movers, uint32_t seconds) {
    tell(trips->arena, holders, MUSTER_DO_HOLD);
    move(trips->arena, movers, EAST);
    trips_finish(trips, seconds);
    assert_true(farthest_strayed(trips, holders) == 0);
}

static void a_holding_rank_is_walked_around(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad rank = spawn_grid(arena, CENTRE, 17, 1, 24), movers = spawn(arena, WEST, 12);
    Trips *trips = trips_begin(arena);
    send_past_holders(trips, rank, movers, 18);
    assert_all_arrive(trips, movers);
    assert_between(detour_ratio(trips, movers), 1.03, 1.25);
    trips_end(trips);
}

static void a_plugged_door_sends_everyone_by_the_other(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_two_doors(34, 850));
    Squad guard = spawn(arena, CENTRE, 1), movers = spawn(arena, WEST, 8);
    Trips *trips = trips_begin(arena);
    send_past_holders(trips, guard, movers, 21);
    assert_all_arrive(trips, movers);
    for (uint32_t i = 0; i < movers.count; i++)
        assert_between(trip_of(trips, movers, i)->crossed.y, 833, 867);
    trips_end(trips);
}

static void a_plugged_only_door_is_reported_rests_and_resumes(void **state) {
    (void)state;
    const muster_verb releases[] = {MUSTER_DO_REMOVE, MUSTER_DO_STOP};
    for (uint32_t i = 0; i < LENGTH_OF(releases); i++) {
        Arena *arena = arena_open(field_with_door(34, 30));
        arena->label = i;
        Squad guard = spawn(arena, CENTRE, 1), movers = spawn(arena, WEST, 7);
        Trips *trips = trips_begin(arena);
        send_past_holders(trips, guard, movers, 20);
        assert_int_equal(count_in(arena, movers, MUSTER_STALLED) + count_in(arena, movers, MUSTER_BLOCKED),
                         movers.count);
        assert_false(order_of(arena, unit_of(arena, movers, 0).order).is_short);
        uint32_t blame_the_guard = 0;
        for (uint32_t k = 0; k < movers.count; k++)
            blame_the_guard += unit_of(arena, movers, k).waits_for.serial == guard.first;
        assert_true(blame_the_guard > 0);
        for (int tick = 0; tick < 5 * SECOND; tick++) assert_false(trips_step(trips));
        tell(arena, guard, releases[i]);
        trips_run(trips, 2);
        trips_finish(trips, 45);
        assert_int_equal(count_in(arena, movers, MUSTER_ARRIVED), movers.count);
        trips_end(trips);
    }
}

static void idlers_let_a_mover_into_the_back_of_a_dead_end(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= 3; count += 2) {
        Arena *arena = arena_open(field_with_dead_end(30, 300));
        arena->label = count;
        Squad idlers = spawn_grid(arena, AT(MID_X + 120, MID_Y), count, count, 30);
        Squad mover = spawn(arena, AT(500, MID_Y), 1);
        Trips *trips = trips_begin(arena);
        move(arena, mover, AT(MID_X + 285, MID_Y));
        trips_finish(trips, 45);
        assert_all_arrive(trips, mover);
        assert_between(trip_of(trips, mover, 0)->at.x, MID_X + 280, MID_X + 290);
        assert_int_equal(count_in(arena, idlers, MUSTER_IDLE), count);
        trips_end(trips);
    }
}

static void a_door_half_blocked_by_a_holder_serves_both_sides(void **state) {
    (void)state;
    const struct {
        uint32_t width;
        double holder_y;
    } doors[] = {{60, MID_Y - 19}, {80, MID_Y}};
    for (size_t i = 0; i < LENGTH_OF(doors); i++) {
        Arena *arena = arena_open(field_with_door(doors[i].width, 40));
        arena->label = doors[i].width;
        Squad holder = spawn(arena, AT(MID_X, doors[i].holder_y), 1);
        Squad eastward = spawn(arena, WEST, 30), westward = spawn(arena, EAST, 30);
        Trips *trips = trips_begin(arena);
        move(arena, westward, WEST);
        send_past_holders(trips, holder, eastward, 60);
        assert_all_arrive(trips, both(eastward, westward));
        trips_end(trips);
    }
}

// The idler is as fast as the walker and dead ahead of it, so it could retreat for ever.
static void a_pushed_idler_steps_aside_and_is_not_driven_along(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad idler = spawn(arena, AT(325, MID_Y), 1), walker = spawn(arena, WEST, 1);
    Trips *trips = trips_begin(arena);
    move(arena, walker, EAST);
    trips_finish(trips, 14);
    assert_all_arrive(trips, walker);
    assert_between(farthest_strayed(trips, idler), 1, 60);
    assert_between(apart(trip_of(trips, idler, 0)->start, trip_of(trips, idler, 0)->at), 0, 5);
    trips_end(trips);
}

static void a_walker_goes_around_a_small_parked_crowd(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad crowd = spawn_grid(arena, CENTRE, 25, 5, 26), walker = spawn(arena, WEST, 1);
    Trips *trips = trips_begin(arena);
    move(arena, walker, EAST);
    trips_finish(trips, 14);
    assert_all_arrive(trips, walker);
    assert_between(farthest_strayed(trips, crowd), 0, 1);
    assert_between(detour_ratio(trips, walker), 1, 1.1);
    trips_end(trips);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parked_crowd_opens_and_closes_again),
        cmocka_unit_test(small_bodies_make_way_for_a_large_one),
        cmocka_unit_test(idlers_leave_a_corridor_and_return),
        cmocka_unit_test(idlers_let_the_deepest_out_of_a_dead_end),
        cmocka_unit_test(a_holding_rank_is_walked_around),
        cmocka_unit_test(a_plugged_door_sends_everyone_by_the_other),
        cmocka_unit_test(a_plugged_only_door_is_reported_rests_and_resumes),
        cmocka_unit_test(idlers_let_a_mover_into_the_back_of_a_dead_end),
        cmocka_unit_test(a_door_half_blocked_by_a_holder_serves_both_sides),
        cmocka_unit_test(a_pushed_idler_steps_aside_and_is_not_driven_along),
        cmocka_unit_test(a_walker_goes_around_a_small_parked_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
