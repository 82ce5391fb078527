// One run whatever the thread count, and across a snapshot.
#include "support/contact.h"

enum { TICKS = 240, COMMAND_PERIOD = 6, LAYERED = 3, FIRST_ARMED = 3, FIRST_CHASING = 2, HORDE = 5 };

typedef struct Snapshot {
    void *bytes;
    size_t size;
} Snapshot;

static Snapshot save(const muster_world *world) {
    Snapshot snapshot = {.size = muster_snapshot_size(world)};
    snapshot.bytes = malloc(snapshot.size);
    REQUIRE(snapshot.bytes);
    assert_int_equal(muster_snapshot_save(world, snapshot.bytes, snapshot.size), MUSTER_OK);
    return snapshot;
}

// The commands depend only on the tick and the world, so a restored world is given the same ones.
static void play_tick(muster_world *world, const Arena *arena) {
    uint32_t seed = (arena->label * 1000 + muster_tick(world)) * 2654435761u | 1;
    muster_unit_id ids[MOST_SERIALS];
    muster_command command = random_command(&seed, &arena->terrain, world, ids);
    muster_vec line[3];
    if (arena->label >= FIRST_ARMED) arm_command(&seed, &arena->terrain, &command, line);
    muster_wall_id walls[2];
    if (arena->label >= FIRST_CHASING && arena->label < HORDE)
        contact_command(&seed, &arena->terrain, world, &command, walls);
    if (arena->label >= 4 && muster_tick(world) % (4 * COMMAND_PERIOD) == COMMAND_PERIOD)
        command = random_wall_command(&seed, &arena->terrain, world);
    if (arena->label == LAYERED && muster_tick(world) % (5 * COMMAND_PERIOD) == 0)
        command = random_type_command(&seed, world);
    if (arena->label >= HORDE && muster_tick(world) < 2 * TICKS / 3) { // small upsets, which leave ranks
        command.shape = CIRCLE(400 + 4 * muster_tick(world), 250 + muster_tick(world), 20);
        if (command.unit_count) command = (muster_command){MUSTER_DO_KNOCKBACK, ids, 1, .by = AT(0, 20)};
    }
    if (muster_tick(world) % COMMAND_PERIOD == 0 && command.verb != MUSTER_DO_SET)
        (void)muster_apply(world, &command, NULL, NULL); // a refusal is part of the run too
    assert_int_equal(muster_step(world), MUSTER_OK);
}

static void check_replay(muster_world *world, const Arena *arena, Snapshot snapshot, const uint64_t *hashes) {
    assert_int_equal(muster_snapshot_restore(world, snapshot.bytes, snapshot.size, NULL), MUSTER_OK);
    for (uint32_t tick = muster_tick(world), end = tick + 40; tick < TICKS && tick < end; tick++) {
        if (muster_hash(world) != hashes[tick]) fail_msg("run %u parts on tick %u", arena->label, tick);
        play_tick(world, arena);
    }
}

static void check_snapshots(uint32_t label) {
    uint32_t seed = label * 2654435761u, in_mid_plan = 0, in_ranks = 0;
    Arena *arena = arena_new(label >= HORDE ? 2400 : 900, 700);
    arena->label = label;
    add_clutter(&arena->terrain, &seed, label >= HORDE ? 0 : 14, 140);
    if (label == 4) add_random_terrain(&arena->terrain, &seed);
    define_random_types(arena_open(arena)->world, &seed, 9, 18, 300);
    if (label >= FIRST_ARMED) define_army_types(arena->world, &seed);
    if (label == LAYERED || label == LAYERED + 1) layer_types(arena->world, &seed);
    set(arena, "planning_budget", label >= HORDE ? 600 : 40 * label);
    set(arena, "target_budget", label < HORDE && label % 2);
    if (label >= HORDE) {
        set(arena, "full_rate_units", label == HORDE ? 0 : 2000);
        command_squad(arena, spawn(arena, AT(200, 350), 50),
                      (muster_command){MUSTER_DO_MOVE, .to = AT(2200, 350), .mode = MUSTER_MODE_CORRIDOR});
    }
    uint64_t hashes[TICKS];
    Snapshot snapshots[TICKS];
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        hashes[tick] = muster_hash(arena->world);
        assert_true(!tick || hashes[tick] != hashes[tick - 1]);
        snapshots[tick] = save(arena->world);
        in_mid_plan += muster_inspect_planner(arena->world).waiting > 0;
        uint32_t clump;
        muster_vec at;
        for (uint32_t serial = 1; serial <= 50; serial++)
            in_ranks += muster_inspect_reservation(arena->world, (muster_unit_id){serial}, &clump, &at);
        play_tick(arena->world, arena);
    }
    if (label >= HORDE) assert_in_range(in_ranks, 5 * TICKS, 50 * TICKS);
    assert_true(in_mid_plan > (label < HORDE ? TICKS / 10 : 2));
    assert_true(label < 4 || muster_inspect_map_revision(arena->world) >= 3);
    muster_world_def def = def_of(&arena->terrain);
    for (uint32_t tick = TICKS; tick-- > 0;) {
        if (tick % 3 == 0) check_replay(arena->world, arena, snapshots[tick], hashes);
        if (tick % 20 == label) {
            muster_world *fresh = muster_world_create(&def, NULL);
            check_replay(fresh, arena, snapshots[tick], hashes);
            muster_world_destroy(fresh);
        }
        free(snapshots[tick].bytes);
    }
    arena_close(arena);
}

static void a_restored_world_runs_on_to_the_same_hashes(void **state) {
    (void)state;
    for (uint32_t label = 1; label <= HORDE + 1; label++) check_snapshots(label);
}

static void a_bad_snapshot_is_refused_and_changes_nothing(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(500, 500)), *other = arena_open(arena_new(500, 501));
    spawn(arena, AT(100, 100), 3);
    Snapshot good = save(arena->world);
    run(arena, 1);
    uint64_t hash = muster_hash(arena->world);
    assert_int_equal(muster_snapshot_save(other->world, good.bytes, 8), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_snapshot_restore(other->world, good.bytes, good.size, NULL),
                     MUSTER_ERROR_INVALID);
    assert_int_equal(muster_snapshot_restore(arena->world, NULL, good.size, NULL), MUSTER_ERROR_INVALID);
    for (size_t at = 0; at < good.size; at += 1 + at / 8) {
        assert_int_equal(muster_snapshot_restore(arena->world, good.bytes, at, NULL), MUSTER_ERROR_INVALID);
        ((unsigned char *)good.bytes)[at] ^= 4;
        assert_int_equal(muster_snapshot_restore(arena->world, good.bytes, good.size, NULL),
                         MUSTER_ERROR_INVALID);
        ((unsigned char *)good.bytes)[at] ^= 4;
    }
    assert_int_equal(muster_hash(arena->world), hash);
    free(good.bytes);
    arena_close(arena);
    arena_close(other);
}

// Four armies of two sizes start shoulder to shoulder and cross, so every parallel phase has work to share.
static uint64_t hash_of_a_melee(uint32_t threads) {
    uint32_t seed = 5;
    Arena *arena = arena_new(3000, 3000);
    add_clutter(&arena->terrain, &seed, 40, 150);
    add_random_terrain(&arena->terrain, &seed);
    muster_world_def def = def_of(&arena->terrain);
    def.threads = threads;
    arena->world = muster_world_create(&def, NULL);
    for (int army = 0; army < 4; army++) {
        muster_vec offset = turned(AT(0, 0), 45 + 90 * army, AT(640, 0));
        muster_block block = {define_vehicle(arena, army % 2 ? 10 : 8, 100, army ? 0 : 200),
                              AT(1500 + offset.x, 1500 + offset.y), 800, .spacing = -1, .team = army == 3};
        muster_command order = {army == 2 ? MUSTER_DO_FOLLOW : MUSTER_DO_MOVE,
                                .to = AT(1500 - offset.x, 1500 - offset.y), .with = {1},
                                .range = army == 1 ? 200 : 0,
                                .mode = army == 3 ? MUSTER_MODE_CORRIDOR : MUSTER_MODE_DEFAULT};
        command_squad(arena, spawn_block(arena, block), order);
    }
    for (uint32_t layer = 0; layer < 2; layer++)
        move(arena, spawn_of(arena, define_layered(arena, layer, !layer), AT(500, 1500), 100),
             AT(2500, 1500));
    approach_team(arena, spawn_team(arena, AT(2100, 1450), 100, 0), 1, 3);
    for (int tick = 0; tick < 100; tick++) {
        if (tick == 30) remove_wall(arena, (muster_wall_id){7});
        if (tick == 50) build_wall(arena, RECT(1100, 1300, 800, 400));
        assert_int_equal(muster_step(arena->world), MUSTER_OK);
    }
    assert_true(muster_inspect_awake_count(arena->world) > 3000);
    uint64_t hash = muster_hash(arena->world);
    arena_close(arena);
    return hash;
}

static void the_thread_count_does_not_change_the_run(void **state) {
    (void)state;
    uint64_t alone = hash_of_a_melee(1);
    assert_int_equal(hash_of_a_melee(2), alone);
    assert_int_equal(hash_of_a_melee(8), alone);
}

// A change of behaviour changes this hash, and old replays then have to say that they may differ. So raise
// MUSTER_SIMULATION_VERSION, unless it has been raised since the last release, and pin both anew.
static void a_run_changes_only_with_the_simulation_version(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1400);
    add_rect(&arena->terrain, 1180, 0, 40, 400);
    add_rect(&arena->terrain, 1180, 440, 40, 360);
    add_rect(&arena->terrain, 1180, 950, 40, 450);
    add_circle(&arena->terrain, AT(800, 750), 30);
    add_area(&arena->terrain, RECT(1400, 200, 200, 300), 1, 3);
    arena_open(arena);
    spawn(arena, AT(1600, 950), 40);
    move(arena, spawn(arena, AT(400, 700), 120), AT(2100, 700));
    const muster_mode modes[] = {MUSTER_MODE_SHARED, MUSTER_MODE_FORMATION, MUSTER_MODE_CORRIDOR};
    for (uint32_t i = 0; i < LENGTH_OF(modes); i++)
        command_squad(arena, spawn(arena, AT(2000, 250 + 450 * i), 25),
                      (muster_command){MUSTER_DO_MOVE, .to = AT(250, 1150 - 450 * i), .mode = modes[i]});
    for (int tick = 0; tick < 40 * SECOND; tick++) assert_int_equal(muster_step(arena->world), MUSTER_OK);
    assert_int_equal(MUSTER_SIMULATION_VERSION, 2);
    assert_int_equal(muster_hash(arena->world), 0x6d7655edbf978418u);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_changes_only_with_the_simulation_version),
        cmocka_unit_test(a_restored_world_runs_on_to_the_same_hashes),
        cmocka_unit_test(a_bad_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(the_thread_count_does_not_change_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
