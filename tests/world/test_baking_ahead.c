// A navmesh that is baked in pieces, whatever happens between them, gives the run that a spawn's own gives.
#include "muster_inspect.h"
#include "support/arena.h"

enum { WATER = 1, SIDE = 1600, MOST_PIECES = 1000 };

static const uint32_t SWIMS[] = {WATER};

static muster_world *make_world(uint32_t threads) {
    const muster_shape walls[] = {RECT(780, 0, 40, 700), RECT(780, 780, 40, 820), CIRCLE(400, 900, 150)};
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){SIDE, SIDE};
    def.walls = walls;
    def.wall_kinds = (const uint32_t[]){0, 0, WATER};
    def.wall_count = LENGTH_OF(walls);
    def.links = &(muster_link){{700, 1400}, {900, 1400}, .both_ways = true};
    def.link_count = 1;
    def.threads = threads;
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    return world;
}

static muster_outcome must_apply(muster_world *world, muster_command command) {
    muster_outcome outcome;
    assert_int_equal(muster_apply(world, &command, &outcome, NULL), MUSTER_OK);
    return outcome;
}

static float bake_pieces(muster_world *world, const muster_bake_def *def, uint32_t most) {
    uint64_t hash = muster_hash(world);
    float fraction = 0;
    for (uint32_t i = 0; i < most && fraction < 1; i++) {
        float before = fraction;
        assert_int_equal(muster_bake(world, def, &fraction, NULL), MUSTER_OK);
        assert_true(fraction >= before && fraction <= 1);
    }
    assert_true(muster_hash(world) == hash);
    return fraction;
}

static void spawn_and_send(muster_world *world, const muster_bake_def *body) {
    muster_command command = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    command.type.radius = body->radius;
    command.passes = body->passes;
    command.pass_count = body->pass_count;
    muster_type_id type = must_apply(world, command).type;
    command = muster_command_default(MUSTER_DO_SPAWN);
    command.block = (muster_block){type, {200, 1200}, 1, .spacing = -1};
    muster_unit_id unit = must_apply(world, command).first_unit;
    command = muster_command_default(MUSTER_DO_MOVE);
    command.units = &unit;
    command.unit_count = 1;
    command.to = (muster_vec){1400, 300};
    must_apply(world, command);
    for (int i = 0; i < 30; i++) muster_step(world);
}

static void change_walls(muster_world *world, uint32_t seed) {
    muster_command command = muster_command_default(MUSTER_DO_REMOVE_WALL);
    command.wall.serial = 1 + next_random(&seed) % 6;
    if (muster_wall_exists(world, command.wall)) must_apply(world, command);
    command.verb = MUSTER_DO_ADD_WALL;
    command.shape = CIRCLE(next_random(&seed) % SIDE, next_random(&seed) % SIDE, 60);
    command.wall_kind = next_random(&seed) % 2;
    must_apply(world, command);
    if (next_random(&seed) % 2) muster_step(world);
}

static void *snapshot_of(const muster_world *world, size_t *size) {
    *size = muster_snapshot_size(world);
    void *bytes = keep_until_teardown(malloc(*size));
    assert_int_equal(muster_snapshot_save(world, bytes, *size), MUSTER_OK);
    return bytes;
}

static void walls_spawns_and_restores_may_come_between_the_pieces(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        muster_world *plain = make_world(1), *ahead = make_world(1 + seed % 2);
        muster_bake_def body = {.radius = 6, .passes = SWIMS, .pass_count = seed / 2 % 2};
        size_t size;
        const void *start = snapshot_of(plain, &size);
        for (uint32_t round = 0, random = seed * 7919; round < 3; round++) {
            for (int i = 0; i < 3; i++) {
                bake_pieces(ahead, &body, next_random(&random) % 2 ? MOST_PIECES : 2);
                change_walls(plain, random);
                change_walls(ahead, random);
            }
            spawn_and_send(plain, &body);
            spawn_and_send(ahead, &body);
            assert_true(muster_hash(plain) == muster_hash(ahead));
            assert_true(muster_inspect_mesh_hash(plain) == muster_inspect_mesh_hash(ahead));
            if (seed == 8) muster_bake_abandon(ahead);
            assert_int_equal(muster_snapshot_restore(plain, start, size, NULL), MUSTER_OK);
            assert_int_equal(muster_snapshot_restore(ahead, start, size, NULL), MUSTER_OK);
        }
        muster_world_destroy(plain);
        muster_world_destroy(ahead);
    }
}

// The least radius decides whether the doorway of 80 is a gate, and the largest whether the wider gaps are.
static void gates_are_the_same_in_whatever_order_sizes_come(void **state) {
    (void)state;
    const muster_bake_def bodies[] = {{.radius = 45}, {.radius = 6}, {.radius = 12}};
    for (size_t first = 0; first < LENGTH_OF(bodies); first++) {
        muster_world *plain = make_world(1), *ahead = make_world(1);
        for (size_t i = 0; i < LENGTH_OF(bodies); i++) bake_pieces(ahead, &bodies[i], MOST_PIECES);
        for (size_t i = 0; i < LENGTH_OF(bodies); i++) {
            spawn_and_send(plain, &bodies[(first + i) % LENGTH_OF(bodies)]);
            spawn_and_send(ahead, &bodies[(first + i) % LENGTH_OF(bodies)]);
            assert_true(muster_hash(plain) == muster_hash(ahead));
        }
        muster_world_destroy(plain);
        muster_world_destroy(ahead);
    }
}

static void it_is_kept_until_it_is_abandoned(void **state) {
    (void)state;
    muster_world *world = make_world(1);
    const muster_bake_def body = {.radius = 6};
    size_t size;
    const void *start = snapshot_of(world, &size);
    assert_true(bake_pieces(world, &body, 1) < 0.5f);
    assert_true(bake_pieces(world, &body, MOST_PIECES) == 1);
    spawn_and_send(world, &body);
    assert_true(bake_pieces(world, &(muster_bake_def){.type = {1}}, 1) == 1);
    assert_int_equal(muster_snapshot_restore(world, start, size, NULL), MUSTER_OK);
    assert_true(bake_pieces(world, &body, 1) == 1);
    muster_bake_abandon(world);
    assert_true(bake_pieces(world, &body, 1) < 0.5f);
    muster_world_destroy(world);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    muster_world *world = make_world(1);
    const struct {
        muster_bake_def def;
        muster_status status;
    } cases[] = {{{.type = {9}}, MUSTER_ERROR_STALE_ID},
                 {{.radius = 1}, MUSTER_ERROR_LIMIT},
                 {{.radius = NAN}, MUSTER_ERROR_INVALID},
                 {{.radius = 9, .pass_count = 1}, MUSTER_ERROR_INVALID},
                 {{.reserved = {1}}, MUSTER_ERROR_INVALID}};
    float fraction;
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_int_equal(muster_bake(world, &cases[i].def, &fraction, NULL), cases[i].status);
    assert_int_equal(muster_bake(world, NULL, &fraction, NULL), MUSTER_ERROR_INVALID);
    muster_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(walls_spawns_and_restores_may_come_between_the_pieces),
        SCRATCH_TEST(gates_are_the_same_in_whatever_order_sizes_come),
        SCRATCH_TEST(it_is_kept_until_it_is_abandoned),
        SCRATCH_TEST(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
