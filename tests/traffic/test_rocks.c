// A large crowd among scattered rocks. It is too large for the arena's checks, so the world is stepped bare.
#include "trips.h"

enum { CROWD = 2000, MOST_SECONDS = 60 };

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
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block.at = AT(1000, 1500);
    command.block.count = CROWD;
    assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
    muster_unit_id ids[CROWD];
    memcpy(ids, muster_inspect_bodies(world).id, sizeof ids);
    command = muster_command_default(MUSTER_DO_MOVE);
    command.units = ids;
    command.unit_count = CROWD;
    command.to = AT(5000, 1500);
    assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_crowd_flows_around_rocks_without_queueing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
