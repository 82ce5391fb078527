// Navmeshes and routes: which gaps are open, and what is in reach.
#include "support/arena.h"

// A wall right across the map, with one gap, and a unit in front of it. Returns the order to the other side.
static muster_outcome order_through_gap(Arena *arena, uint32_t *seed, double radius, double gap_radii) {
    muster_vec size = arena->terrain.size;
    muster_vec gap = turned(AT(size.x / 2, size.y / 2), next_random(seed) % 360, AT(3 * radius, 0));
    double degrees = arena->label % 4 ? random_between(seed, 0, 360) : 45.0 * (next_random(seed) % 8);
    double depth = radius * (arena->label % 3 ? random_between(seed, 0.05, 8) : 0.05);
    double half = gap_radii * radius / 2, far = size.x + size.y;
    add_turned_rect(&arena->terrain, gap, degrees, AT(-depth, half), AT(depth, far));
    add_turned_rect(&arena->terrain, gap, degrees, AT(-depth, -far), AT(depth, -half));
    arena_open(arena);
    Squad unit = spawn_block(arena, (muster_block){define_type(arena, radius, 20 * radius),
                                                   turned(gap, degrees, AT(-depth - 3 * radius, 4 * radius)),
                                                   .count = 1});
    muster_vec to = turned(gap, degrees, AT(depth + 3 * radius, 4 * radius));
    return command_squad(arena, unit, (muster_command){MUSTER_DO_MOVE, .to = to});
}

static void check_gaps(double side_radii, double least_radius, double gap_radii, bool open, uint32_t rounds) {
    uint32_t seed = 11;
    for (uint32_t round = 0; round < rounds; round++) {
        double radius = random_between(&seed, least_radius, MUSTER_MAX_RADIUS);
        Arena *arena = arena_new(side_radii * radius, 64 * radius);
        arena->label = round;
        muster_outcome outcome = order_through_gap(arena, &seed, radius, gap_radii);
        if (outcome.out_of_reach == open) fail_msg("run %u: the gap is %s", round, open ? "shut" : "open");
        run_until_rest(arena, 10);
        muster_order_info order = order_of(arena, outcome.order);
        if (order.result != MUSTER_RESULT_ARRIVED || order.is_short == open)
            fail_msg("run %u: the order is %s", round, muster_result_name(order.result));
        if (open) assert_true(apart(unit_of(arena, (Squad){1, 1}, 0).position, order.to) <= 3);
        arena_close(arena);
    }
}

static void a_gap_of_two_and_a_half_radii_is_open(void **state) {
    (void)state;
    check_gaps(64, MUSTER_MIN_RADIUS, 2.5, true, 200);
}

static void a_gap_of_three_radii_is_open_on_a_large_map(void **state) {
    (void)state;
    check_gaps(128, 65, 3, true, 200);
}

static void a_gap_under_two_radii_is_shut(void **state) {
    (void)state;
    check_gaps(64, MUSTER_MIN_RADIUS, 1.99, false, 60);
    check_gaps(128, 65, 1.99, false, 60);
}

static void check_polygon(void *context, const muster_polygon *polygon) {
    Arena *arena = context;
    assert_in_range(polygon->point_count, 3, 6);
    muster_vec middle = {0};
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        middle.x += polygon->points[i].x / (float)polygon->point_count;
        middle.y += polygon->points[i].y / (float)polygon->point_count;
    }
    if (clearance(&arena->terrain, middle) < muster_inspect_size_radius(arena->world, 0) / 2)
        fail_msg("run %u: a polygon at %.1f, %.1f lies on a wall", arena->label, middle.x, middle.y);
}

static void add_noise(Terrain *terrain, uint32_t *seed) {
    double cell = random_between(seed, 22, 40);
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 30; x++)
            if (next_random(seed) % 4 == 0) add_rect(terrain, x * cell, y * cell, cell, cell);
}

static Arena *noisy_arena(uint32_t label, uint32_t *seed) {
    Arena *arena = arena_new(900, 900);
    arena->label = label;
    if (label % 3 == 0) add_noise(&arena->terrain, seed);
    if (label % 3 == 1) add_clutter(&arena->terrain, seed, 250, 8);
    if (label % 3 == 2) add_clutter(&arena->terrain, seed, 90, 70);
    return arena_open(arena);
}

static void a_lone_unit_arrives_anywhere_on_noisy_maps(void **state) {
    (void)state;
    for (uint32_t label = 1; label <= 24; label++) {
        uint32_t seed = label * 2654435761u;
        Arena *arena = noisy_arena(label, &seed);
        muster_type_id type = define_type(arena, random_between(&seed, 4, 12), label % 2 ? 600 : 3000);
        Squad unit =
            spawn_block(arena, (muster_block){type, random_point(&seed, &arena->terrain), .count = 1});
        muster_inspect_navmesh(arena->world, 0, AT(0, 0), arena->terrain.size, check_polygon, arena);
        for (int walk = 0; walk < 5; walk++) {
            move(arena, unit, random_point(&seed, &arena->terrain));
            run_until_rest(arena, 60);
            muster_unit_info info = unit_of(arena, unit, 0);
            if (info.state != MUSTER_ARRIVED)
                fail_msg("run %u, walk %d: %s at %.1f, %.1f", label, walk, muster_state_name(info.state),
                         info.position.x, info.position.y);
        }
        arena_close(arena);
    }
}

static void a_click_among_walls_snaps_to_where_a_body_fits(void **state) {
    (void)state;
    for (uint32_t label = 1; label <= 10; label++) {
        uint32_t seed = label * 2654435761u;
        Arena *arena = arena_new(1000, 750);
        add_clutter(&arena->terrain, &seed, 20, 160);
        set(arena_open(arena), "mode", 0);
        Squad unit = spawn_sized(arena, AT(500, 400), 1, 5 * label);
        for (int click = 0; click < 200; click++) {
            run_until_planned(arena, move(arena, unit, random_point(&seed, &arena->terrain)));
            assert_true(clearance(&arena->terrain, unit_of(arena, unit, 0).goal) >= 5 * label - ROUNDING);
        }
        arena_close(arena);
    }
}

static void a_unit_walks_out_of_a_slot_that_is_too_tight_for_the_mesh(void **state) {
    (void)state;
    for (int y = 20; y < 500; y += 80) {
        Arena *arena = arena_new(1500, 500);
        add_rect(&arena->terrain, 200, 0, 1000, 240);
        add_rect(&arena->terrain, 200, 261, 1000, 240);
        Squad unit = spawn(arena_open(arena), AT(500, 250.5), 1);
        move(arena, unit, AT(190, y));
        run_until_rest(arena, 15);
        assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
        arena_close(arena);
    }
}

static void a_route_is_nearly_the_shortest(void **state) {
    (void)state;
    Arena *arena = arena_new(2000, 2000);
    add_rect(&arena->terrain, 990, 0, 20, 1500);
    Squad unit = spawn(arena_open(arena), AT(500, 300), 1);
    run_until_planned(arena, move(arena, unit, AT(1500, 300)));
    double shortest = 2 * apart(AT(500, 300), AT(990, 1500)) + 20;
    assert_in_range(unit_of(arena, unit, 0).route_left, shortest, 1.03 * shortest);
    arena_close(arena);
}

// It leads away from the goal for far longer than the unit's patience.
static void a_long_maze_is_walked_to_its_end(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 400);
    for (int i = 1; i < 60; i++) add_rect(&arena->terrain, 50 * i, i % 2 ? 0 : 40, 4, 360);
    arena_open(arena);
    Squad unit = spawn_block(arena, (muster_block){define_type(arena, 10, 1000), AT(25, 25), .count = 1});
    muster_order_id order = move(arena, unit, AT(2975, 25));
    run_until_rest(arena, 60);
    assert_true(apart(unit_of(arena, unit, 0).position, AT(2975, 25)) <= 3);
    assert_int_equal(order_of(arena, order).searches, 1);
    arena_close(arena);
}

static void the_far_corner_of_the_largest_map_is_as_good_as_any(void **state) {
    (void)state;
    Arena *arena = arena_new(MUSTER_MAX_MAP_SIDE, 1000);
    add_turned_rect(&arena->terrain, AT(65000, 500), 20, AT(-5, -200), AT(5, 200));
    Squad squad = spawn(arena_open(arena), AT(64700, 500), 30);
    move(arena, squad, AT(65530, 990));
    run_until_rest(arena, 40);
    check_places_apart(arena);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_of_two_and_a_half_radii_is_open),
        cmocka_unit_test(a_gap_of_three_radii_is_open_on_a_large_map),
        cmocka_unit_test(a_gap_under_two_radii_is_shut),
        cmocka_unit_test(a_lone_unit_arrives_anywhere_on_noisy_maps),
        cmocka_unit_test(a_click_among_walls_snaps_to_where_a_body_fits),
        cmocka_unit_test(a_unit_walks_out_of_a_slot_that_is_too_tight_for_the_mesh),
        cmocka_unit_test(a_route_is_nearly_the_shortest),
        cmocka_unit_test(a_long_maze_is_walked_to_its_end),
        cmocka_unit_test(the_far_corner_of_the_largest_map_is_as_good_as_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
