// Units that cover many times their own size in a tick.
#include "support/arena.h"

enum { SWARM = 400 };

static Squad spawn_swarm(Arena *arena, muster_vec at, uint32_t count, float acceleration, float turn_rate) {
    muster_type_def def = {2, MUSTER_MAX_SPEED, acceleration, .turn_rate = turn_rate};
    return spawn_of(
        arena, command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = def}).type,
        at, count);
}

static void a_swarm_crosses_open_ground_at_its_speed_and_without_queueing(void **state) {
    (void)state;
    const float accelerations[] = {18000, 600};
    for (size_t i = 0; i < LENGTH_OF(accelerations); i++) {
        Arena *arena = arena_open(arena_new(12000, 600));
        Squad swarm = spawn_swarm(arena, AT(300, 300), SWARM, accelerations[i], 0);
        move(arena, swarm, AT(11700, 300));
        double seconds = 11400.0 / MUSTER_MAX_SPEED + MUSTER_MAX_SPEED / accelerations[i] / 2;
        uint32_t queued = 0;
        for (int tick = 0; tick < (seconds - 0.2) * SECOND; tick++) {
            run(arena, 1);
            queued += muster_state_count(arena->world, MUSTER_QUEUED);
        }
        assert_in_range(queued, 0, SWARM); // a tick each
        run_until_rest(arena, 5);
        assert_int_equal(count_in(arena, swarm, MUSTER_ARRIVED), SWARM);
        arena_close(arena);
    }
}

static uint32_t count_beyond(const Arena *arena, Squad squad, float x) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) count += unit_of(arena, squad, i).position.x > x;
    return count;
}

static void no_dash_leaps_a_thin_wall_or_a_line_of_bodies(void **state) {
    (void)state;
    for (int turn_rate = 0; turn_rate <= 720; turn_rate += 720) {
        Arena *arena = arena_open(arena_new(3000, 100));
        Squad swarm = spawn_swarm(arena, AT(100, 50), 25, 1e5f, (float)turn_rate);
        muster_type_id small = unit_of(arena, swarm, 0).type;
        move(arena, swarm, AT(2900, 50));
        run(arena, 10);
        tell(arena, spawn_block(arena, (muster_block){small, AT(1500, 50), 20, 1, .spacing = 5}),
             MUSTER_DO_HOLD);
        run(arena, 2 * SECOND);
        assert_int_equal(count_beyond(arena, swarm, 1500), 0);
        tell(arena, swarm, MUSTER_DO_REMOVE);
        swarm = spawn_swarm(arena, AT(1300, 50), 25, 1e5f, (float)turn_rate);
        move(arena, swarm, AT(100, 50));
        run(arena, 5);
        build_wall(arena, RECT(500, 0, 1, 100));

        run(arena, 2 * SECOND);
        assert_int_equal(count_beyond(arena, swarm, 500), swarm.count);
        arena_close(arena);
    }
}

static void two_swarms_get_past_each_other_and_round_a_corner(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 600);
    add_rect(&arena->terrain, 1400, 0, 200, 450);
    Squad west = spawn_swarm(arena_open(arena), AT(300, 200), 150, 18000, 0),
          east = spawn_swarm(arena, AT(2700, 200), 150, 18000, 0);
    move(arena, west, AT(2700, 200));
    move(arena, east, AT(300, 200));
    run_until_rest(arena, 6);
    assert_int_equal(count_in(arena, both(west, east), MUSTER_ARRIVED), 300);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swarm_crosses_open_ground_at_its_speed_and_without_queueing),
        cmocka_unit_test(no_dash_leaps_a_thin_wall_or_a_line_of_bodies),
        cmocka_unit_test(two_swarms_get_past_each_other_and_round_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
