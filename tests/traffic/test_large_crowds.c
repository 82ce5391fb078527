// Large crowds: among rocks, round a corner, and on each other's ground.
#include "sim/world/world.h"
#include "trips.h"

enum { CROWD = 2000, MOST_SECONDS = 60 };

// These are too large for the arena's checks, so their worlds are stepped bare.
static void send_crowd(muster_world *world, Squad squad, muster_vec to, muster_mode mode) {
    muster_unit_id ids[CROWD];
    for (uint32_t i = 0; i < squad.count; i++) ids[i].serial = squad.first + i;
    muster_command command = {MUSTER_DO_MOVE, ids, squad.count, .to = to, .mode = mode};
    assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
}

static void all_arrive_within(Arena *arena, uint32_t seconds) {
    muster_world *world = arena->world;
    while (muster_state_count(world, MUSTER_ARRIVED) < muster_unit_count(world) &&
           muster_tick(world) < seconds * SECOND)
        assert_int_equal(muster_step(world), MUSTER_OK);
    assert_int_equal(muster_state_count(world, MUSTER_ARRIVED), muster_unit_count(world));
    arena_close(arena);
}

static void a_large_crowd_flows_around_rocks_without_queueing(void **state) {
    (void)state;
    Arena *arena = arena_new(6000, 3000);
    uint32_t seed = 7;
    for (int column = 0; column < 5; column++)
        for (int row = 0; row < 7; row++) {
            double x = 2200 + 400 * column + random_between(&seed, -60, 60);
            double y = 200 + 400 * row + 200 * (column % 2) + random_between(&seed, -60, 60);
            add_circle(&arena->terrain, AT(x, y), random_between(&seed, 25, 50));
        }
    muster_world *world = arena_open(arena)->world;
    send_crowd(world, spawn(arena, AT(1000, 1500), CROWD), AT(5000, 1500), MUSTER_MODE_ALLOCATION);
    double queued = 0, active = 0;
    while (count_active(world) && muster_tick(world) < MOST_SECONDS * SECOND) {
        assert_int_equal(muster_step(world), MUSTER_OK);
        queued += muster_state_count(world, MUSTER_QUEUED);
        active += count_active(world);
        assert_int_equal(muster_state_count(world, MUSTER_STALLED), 0);
    }
    assert_int_equal(muster_state_count(world, MUSTER_ARRIVED), CROWD);
    assert_between(queued / active, 0, 0.02);
    arena_close(arena);
}

static void a_large_crowd_does_not_gather_where_its_route_enters_a_rock(void **state) {
    (void)state;
    Arena *arena = arena_new(4200, 2000);
    add_circle(&arena->terrain, AT(1700, 1000), 150);
    add_rect(&arena->terrain, 2200, 1150, 200, 850);
    add_rect(&arena->terrain, 2200, 0, 200, 850);
    arena_open(arena);
    send_crowd(arena->world, spawn(arena, AT(700, 1100), 1000), AT(3500, 900), MUSTER_MODE_CORRIDOR);
    all_arrive_within(arena, 78);
}

static void those_who_lose_patience_in_a_large_crowd_try_again(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 1600);
    add_polygon(&arena->terrain, (muster_vec[]){{1100, 1600}, {1500, 500}, {1900, 1600}}, 3);
    set(arena_open(arena), "patience", 0.3);
    send_crowd(arena->world, spawn(arena, AT(600, 1100), 900), AT(2500, 1100), MUSTER_MODE_ALLOCATION);
    all_arrive_within(arena, 100);
}

// So many at rest are counted only now and then.
static void an_army_among_thousands_at_rest_does_not_go_round_itself(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(9000, 6000));
    Squad army = spawn(arena, AT(1000, 1000), 900);
    muster_command spawn_rest = {MUSTER_DO_SPAWN,
                                 .block = {.at = AT(4500, 4200), .count = 12000, .spacing = -1}};
    assert_int_equal(muster_apply(arena->world, &spawn_rest, NULL, NULL), MUSTER_OK);
    send_crowd(arena->world, one_of(army, 0), AT(400, 400), MUSTER_MODE_ALLOCATION); // has them all counted
    assert_int_equal(muster_step(arena->world), MUSTER_OK);
    send_crowd(arena->world, army, AT(8000, 1000), MUSTER_MODE_ALLOCATION);
    for (int tick = 0; tick < SECOND; tick++) {
        assert_int_equal(muster_step(arena->world), MUSTER_OK);
        for (uint32_t i = 1; i < army.count; i++) {
            muster_vec velocity = unit_of(arena, army, i).wanted_velocity;
            assert_true(velocity.x >= fabsf(velocity.y) - 1);
        }
    }
    arena_close(arena);
}

// The rest put a unit's memory as a minute in a crowd of thousands leaves it.

static void one_that_a_large_crowd_lets_go_walks_on(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad walker = spawn(arena, WEST, 1);
    run(arena, 60 * SECOND);
    run_until_planned(arena, move(arena, walker, EAST));
    run(arena, SECOND);
    Progress *progress = arena->world->units.progress.at;
    arena->world->units.clocks.at->record = muster_tick(arena->world) - 20 * SECOND;
    progress->record_left = units_route_left(&arena->world->units, 0);
    progress->slow_ticks = 20;
    run_until_rest(arena, 15);
    assert_int_equal(count_in(arena, walker, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

static void one_that_loses_patience_on_its_place_has_arrived(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad walker = spawn(arena, WEST, 1);
    run(arena, 60 * SECOND);
    move(arena, walker, CENTRE);
    while (apart(unit_of(arena, walker, 0).position, CENTRE) > 2) run(arena, 1);
    arena->world->units.clocks.at->progress = arena->world->units.progress.at->calm_tick = 0;
    run_until_rest(arena, 2);
    assert_int_equal(count_in(arena, walker, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

static void one_that_was_carried_far_gets_back_through_a_row_of_idlers(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad carried = spawn(arena, CENTRE, 1);
    move(arena, carried, CENTRE);
    run_until_rest(arena, 2);
    spawn_grid(arena, AT(MID_X - 150, MID_Y), 40, 1, 22);
    teleport(arena, carried, WEST);
    run_until_rest(arena, 20);
    assert_int_equal(count_in(arena, carried, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_crowd_flows_around_rocks_without_queueing),
        cmocka_unit_test(a_large_crowd_does_not_gather_where_its_route_enters_a_rock),
        cmocka_unit_test(those_who_lose_patience_in_a_large_crowd_try_again),
        cmocka_unit_test(an_army_among_thousands_at_rest_does_not_go_round_itself),
        cmocka_unit_test(one_that_a_large_crowd_lets_go_walks_on),
        cmocka_unit_test(one_that_loses_patience_on_its_place_has_arrived),
        cmocka_unit_test(one_that_was_carried_far_gets_back_through_a_row_of_idlers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
