// Units are moved in batches, from a grid that wraps. Neither may lose a neighbour, or change a result.
#include "play/overlap.h"
#include "sim/world/world.h"
#include "support/arena.h"

enum { FRONT = 3000 };

static void apply(muster_world *world, muster_command command) {
    assert_int_equal(muster_apply(world, &command, NULL, NULL), MUSTER_OK);
}

static void step(muster_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) assert_int_equal(muster_step(world), MUSTER_OK);
}

static void send(muster_world *world, muster_block block, muster_vec to) {
    static muster_unit_id ids[FRONT];
    uint32_t first = muster_unit_count(world) + 1;
    apply(world, (muster_command){MUSTER_DO_SPAWN, .block = block});
    for (uint32_t i = 0; i < block.count; i++) ids[i].serial = first + i;
    apply(world, (muster_command){MUSTER_DO_MOVE, ids, block.count, .to = to});
}

// Two long fronts about to meet, which wrap their grid several times. Among them are large, small, fast and
// flying units.
static muster_world *fronts(muster_allocator allocator) {
    muster_world *world =
        muster_world_create(&(muster_world_def){.size = AT(1500, 12000), .allocator = allocator}, NULL);
    REQUIRE(world);
    apply(world,
          (muster_command){MUSTER_DO_SET, .setting = muster_setting_find("planning_budget"), .value = 1e7});
    const muster_type_def types[] = {{40, 60, .acceleration = 300},
                                     {2, 80, .acceleration = 900},
                                     {10, 500, .acceleration = 5000},
                                     {10, 100, 600, .layer = 1}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        apply(world, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = types[i]});
    send(world, (muster_block){{1}, AT(750, 3000), 1, .spacing = -1}, AT(200, 3000));
    send(world, (muster_block){{2}, AT(690, 3000), 400, .spacing = 4.5f}, AT(1300, 3000));
    for (int y = 500; y < 12000; y += 1000) {
        send(world, (muster_block){{0}, AT(500, y), 200, .columns = 5, .spacing = 24}, AT(1300, y));
        send(world, (muster_block){{0}, AT(950, y), 200, .columns = 5, .spacing = 24}, AT(200, y));
        send(world, (muster_block){{3}, AT(1350, y), 5, .spacing = -1}, AT(100, y));
        send(world, (muster_block){{4}, AT(500, y), 20, .spacing = 22}, AT(1300, y));
    }
    return world;
}

typedef struct Census {
    const uint32_t *indices;
    uint32_t pairs, crushes;
} Census;

static void compare_with_all(void *context, uint32_t first, const Batch *batch, const Move *moves) {
    (void)moves;
    Census *census = context;
    const Crowd *crowd = batch->crowd;
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        Surroundings around = {batch, lane};
        uint32_t own = census->indices[first + lane], expected = 0, listed = 0, awake = 0;
        const Body *self = &crowd->bodies.at[own];
        assert_int_equal(surroundings_self(around).unit, self->unit);
        for (uint32_t i = 0; i < batch->units->awake.count; i++) {
            const Body *other = &crowd->bodies.at[i];
            if (i == own ||
                distance_squared(crowd_position(crowd, own), crowd_position(crowd, i)) >=
                    squared(crowd->reach.at[i] + crowd->reach.at[own]) ||
                !units_meet(batch->units, self->unit, other->unit))
                continue;
            expected++;
            for (uint32_t slot = 0; slot < surroundings_count(around); slot++)
                listed += surroundings_other(around, slot).unit == other->unit;
        }
        for (uint32_t slot = 0; slot < surroundings_count(around); slot++)
            awake += !(surroundings_other(around, slot).flags & MOVER_ASLEEP);
        assert_int_equal(listed, awake);
        assert_int_equal(listed, expected < MOST_NEIGHBOURS ? expected : MOST_NEIGHBOURS);
        assert_int_equal(batch->safe_step[lane]<FAR_AWAY, expected> MOST_NEIGHBOURS);
        census->pairs += expected;
        census->crushes += expected > MOST_NEIGHBOURS;
    }
}

static void a_batch_has_the_neighbours_that_brute_force_finds(void **state) {
    (void)state;
    for (int portable = 0; portable < 2; portable++) {
        muster_world *world = fronts((muster_allocator){0});
        step(world, SECOND / 4);
        Movement *movement = &world->movement;
        crowd_sort(&movement->crowd, &world->units, NULL);
        assert_int_equal(movement->crowd.grids[0].tier_count, 2);
        assert_int_not_equal(movement->crowd.grids[0].tiers[0].skew, 0);
        uint32_t count = world->units.awake.count, *indices = world->units.due.at;
        for (uint32_t i = 0; i < count; i++) indices[i] = i;
        Census census = {indices, 0, 0};
        kernels_choose(portable)->update(&(Scene){&world->orders, &movement->crowd, movement->snapshots.at},
                                         indices, count, compare_with_all, &census);
        assert_in_range(census.pairs, 4 * count, 64 * count);
        assert_int_not_equal(census.crushes, 0);
        muster_world_destroy(world);
    }
}

static void assert_no_overlap(const muster_world *world, overlap_meter *meter) {
    muster_bodies bodies = muster_inspect_bodies(world);
    float deepest = 0;
    assert_true(overlap_measure(meter, &bodies, &deepest));
    assert_true(deepest <= ROUNDING);
}

static void coasting_fronts_of_mixed_units_never_overlap(void **state) {
    (void)state;
    muster_world *world = fronts((muster_allocator){0});
    overlap_meter meter = {0};
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        step(world, 1);
        assert_no_overlap(world, &meter);
    }
    assert_true(world->movement.proposals.count < world->units.awake.count / 2);
    overlap_meter_free(&meter);
    muster_world_destroy(world);
}

static void *resize_if_allowed(void *is_allowed, void *block, size_t size) {
    if (!size) free(block);
    return size && *(bool *)is_allowed ? realloc(block, size) : NULL;
}

static void those_whom_there_is_no_memory_to_update_stand_still(void **state) {
    (void)state;
    bool is_allowed = true;
    muster_world *world = fronts((muster_allocator){resize_if_allowed, &is_allowed});
    const Units *units = &world->units;
    is_allowed = false;
    assert_int_equal(muster_step(world), MUSTER_ERROR_NO_MEMORY);
    uint32_t standing = 0;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        const Crowd *before = &world->movement.crowd;
        standing += is_zero(sub(units->position.at[before->bodies.at[i].unit], crowd_position(before, i)));
    }
    assert_in_range(units->awake.count - world->movement.proposals.count, 1, standing);
    is_allowed = true;
    step(world, SECOND);
    standing = 0;
    for (uint32_t i = 0; i < units->awake.count; i++)
        standing += is_zero(units->velocity.at[units->awake.at[i]]);
    assert_true(standing < units->awake.count / 20);
    muster_world_destroy(world);
}

static uint64_t hash_of_chaos(uint32_t seed, bool portable) {
    Arena *arena = arena_new(1200, 900);
    add_clutter(&arena->terrain, &seed, 12, 120);
    muster_world_def def = def_of(&arena->terrain);
    def.portable = portable;
    muster_world *world = arena->world = muster_world_create(&def, NULL);
    apply(world, (muster_command){MUSTER_DO_SET, .setting = muster_setting_find("full_rate_units"),
                                  .value = seed % 2 * 2000});
    define_random_types(world, &seed, 4, 30, 900);
    define_army_types(world, &seed);
    for (int round = 0; round < 80; round++) {
        muster_unit_id ids[MOST_SERIALS];
        muster_vec line[3];
        muster_command command = random_command(&seed, &arena->terrain, world, ids);
        arm_command(&seed, &arena->terrain, &command, line);
        (void)muster_apply(world, &command, NULL, NULL);
        step(world, 6);
    }
    uint64_t hash = muster_hash(world);
    arena_close(arena);
    return hash;
}

// Who shares a batch with whom depends on the width.
static void narrow_and_wide_batches_give_one_run(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 6; seed++)
        assert_int_equal(hash_of_chaos(seed, true), hash_of_chaos(seed, false));
}

static void a_new_unit_has_nothing_of_the_last_in_its_row(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(800, 600));
    Squad first = spawn_block(arena, (muster_block){.at = AT(200, 300), 1, .role = 3, .commander = true});
    command_squad(arena, first, (muster_command){MUSTER_DO_SET_SPEED, .value = 0.5});
    knock(arena, first, AT(100, 0));
    freeze(arena, first, 60);
    tell(arena, first, MUSTER_DO_REMOVE);
    Squad next = spawn(arena, AT(200, 300), 2);
    const Units *units = &arena->world->units;
    assert_int_equal(units->slots.counts.rows, 2);
    for (uint32_t unit = 0; unit < 2; unit++) {
        assert_false(units_duty(units, unit).role || units_duty(units, unit).commander);
        assert_false(units_frozen(units, unit) || units_is_knocked(units, unit));
        assert_true(unit_of(arena, next, unit).speed_factor == 1);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_has_the_neighbours_that_brute_force_finds),
        cmocka_unit_test(coasting_fronts_of_mixed_units_never_overlap),
        cmocka_unit_test(those_whom_there_is_no_memory_to_update_stand_still),
        cmocka_unit_test(narrow_and_wide_batches_give_one_run),
        cmocka_unit_test(a_new_unit_has_nothing_of_the_last_in_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
