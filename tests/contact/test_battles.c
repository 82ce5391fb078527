// Large battles: the tree of targets, and chasers that are paced.
#include "sim/contact/disc_tree.h"
#include "support/contact.h"

#include <stdlib.h>

#define MIDDLE AT(1500, 1500)

static bool is_odd(void *context, uint32_t unit) {
    (void)context;
    return unit % 2;
}

static muster_vec somewhere(uint32_t *seed, double side) {
    return AT(random_between(seed, 0, side), random_between(seed, 0, side));
}

static float rim_away(const TreeDisc *disc, muster_vec point) {
    return distance(disc->at, point) - disc->radius;
}

static void check_nearest(const DiscTree *tree, muster_vec point, float most, DiscFilter filter) {
    float least = most;
    for (const TreeDisc *disc = tree->discs.at; disc < tree->discs.at + tree->discs.count; disc++)
        if (!filter || filter(NULL, disc->unit)) least = lesser(least, rim_away(disc, point));
    uint32_t found = disc_tree_nearest(tree, point, most, filter, NULL);
    assert_true(least == (found == NONE ? most : rim_away(&tree->discs.at[found], point)));
    assert_true(found == NONE || !filter || filter(NULL, found));
}

static void the_tree_finds_what_brute_force_does(void **state) {
    (void)state;
    Memory memory = {0};
    DiscTree tree = {0};
    DiscOrder order = {0};
    for (uint32_t count = 1, seed = 5; count < 3000; count += 1 + count / 4) {
        double side = count % 2 ? 300 : MUSTER_MAX_MAP_SIDE; // in a heap, or far apart
        disc_tree_clear(&tree);
        for (uint32_t unit = 0; unit < count; unit++) {
            TreeDisc disc = {somewhere(&seed, side), 2 + 98 / (float)(1 + next_random(&seed) % 50), unit};
            REQUIRE(array_push(&memory, &tree.discs, disc));
        }
        disc_tree_index(&tree, &order, &memory);
        assert_true(count < 100 || tree.nodes.count > 0);
        for (int look = 0; look < 40; look++)
            check_nearest(&tree, somewhere(&seed, 1.5 * side), look % 3 ? FAR_AWAY : 20,
                          look % 2 ? is_odd : NULL);
    }
    disc_tree_free(&tree, &memory);
    array_free(&memory, &order.keys);
}

// A restored world has not the order that the first had. On a lattice, many discs are equally near.
static void the_order_of_other_discs_changes_no_answer(void **state) {
    (void)state;
    enum { SIDE = 30, COUNT = SIDE * SIDE, LOOKS = 500 };
    Memory memory = {0};
    DiscTree tree = {0};
    DiscOrder order = {0};
    uint32_t answers[2][LOOKS];
    for (uint32_t round = 0; round < 2; round++) {
        disc_tree_clear(&tree);
        for (uint32_t i = 0; i < COUNT; i++) {
            uint32_t unit = round ? i * 7 % COUNT : i, row = unit / SIDE;
            TreeDisc disc = {AT(60000 + 30 * (unit % SIDE), 60000 + 30 * row), 10, unit};
            REQUIRE(array_push(&memory, &tree.discs, disc));
        }
        disc_tree_index(&tree, &order, &memory);
        assert_int_equal(order.uses, round + 1);
        for (uint32_t look = 0, seed = 9; look < LOOKS; look++) {
            muster_vec point = AT(59700 + 15 * (next_random(&seed) % 100), 59700 + 15 * (look % 100));
            answers[round][look] = disc_tree_nearest(&tree, point, FAR_AWAY, NULL, NULL);
        }
    }
    assert_memory_equal(answers[0], answers[1], sizeof answers[0]);
    disc_tree_free(&tree, &memory);
    array_free(&memory, &order.keys);
}

typedef struct Battle {
    Arena *arena;
    Squad blue, red;
} Battle;

static Battle begin_battle(uint32_t each, double degrees, bool is_paced) {
    Battle battle = {.arena = arena_open(arena_new(3000, 3000))};
    if (is_paced) set(battle.arena, "full_rate_units", 0);
    battle.blue = spawn_team(battle.arena, turned(MIDDLE, degrees, AT(-500, 0)), each, 0);
    battle.red = spawn_team(battle.arena, turned(MIDDLE, degrees, AT(500, 0)), each, 1);
    approach_team(battle.arena, battle.blue, 1, 6);
    approach(battle.arena, battle.red, battle.blue, 6);
    return battle;
}

static uint32_t in_reach_at_rest(Battle battle) {
    Squad all = both(battle.blue, battle.red);
    for (uint32_t quiet = 0; quiet < 3 * SECOND; quiet = count_active(battle.arena->world) ? 0 : quiet + 1) {
        assert_true(muster_tick(battle.arena->world) < 70 * SECOND);
        run(battle.arena, 1);
    }
    uint32_t arrived = count_in(battle.arena, all, MUSTER_ARRIVED);
    assert_int_equal(arrived + count_in(battle.arena, all, MUSTER_WAITING), all.count);
    arena_close(battle.arena);
    return arrived;
}

// The arena checks on every tick that a unit says that it is in reach exactly when it is.
static void a_paced_front_grows_as_wide_and_comes_to_rest(void **state) {
    (void)state;
    uint32_t paced = 0, usual = 0;
    for (int degrees = 0; degrees < 60; degrees += 37) {
        paced += in_reach_at_rest(begin_battle(120, degrees, true));
        usual += in_reach_at_rest(begin_battle(120, degrees, false));
    }
    assert_true(usual > 220 && paced > 0.9 * usual);
}

static void one_that_rests_from_searching_takes_a_freed_spot_at_once(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3000, 3000));
    set(arena, "full_rate_units", 0);
    Squad enemy = spawn_team(arena, MIDDLE, 1, 1), first = spawn(arena, AT(1300, 1500), 6),
          second = spawn(arena, AT(800, 1500), 1);
    approach(arena, first, enemy, 3);
    approach(arena, second, enemy, 3);
    while (unit_of(arena, second, 0).state != MUSTER_WAITING) {
        assert_true(muster_tick(arena->world) < 20 * SECOND);
        run(arena, 1);
    }
    tell(arena, first, MUSTER_DO_REMOVE);
    run(arena, 2 * SECOND / 3);
    assert_int_equal(unit_of(arena, second, 0).state, MUSTER_ARRIVED);
    arena_close(arena);
}

// They are more than fit any window of obstacles that the giant would like.
static void a_giant_feels_its_way_round_a_carpet_of_small_bodies(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3000, 3000));
    Squad small = spawn_block(
        arena, (muster_block){.type = define_type(arena, 3, 100), .at = MIDDLE, .count = 900, .spacing = 7});
    tell(arena, small, MUSTER_DO_HOLD);
    Squad enemy = spawn_team(arena, AT(1750, 1500), 1, 1), giant = spawn_sized(arena, AT(1250, 1510), 1, 40);
    approach(arena, giant, enemy, 3);
    run(arena, 10 * SECOND);
    assert_int_equal(unit_of(arena, giant, 0).state, MUSTER_ARRIVED);
    arena_close(arena);
}

static muster_world *restored_from(muster_world *old, const muster_world_def *def) {
    size_t size = muster_snapshot_size(old);
    void *bytes = malloc(size);
    muster_world *fresh = muster_world_create(def, NULL);
    REQUIRE(bytes && fresh && muster_snapshot_save(old, bytes, size) == MUSTER_OK);
    assert_int_equal(muster_snapshot_restore(fresh, bytes, size, NULL), MUSTER_OK);
    free(bytes);
    muster_world_destroy(old);
    return fresh;
}

// Enough for every phase of contact to be split among the threads. An arena's checks would be too slow.
static uint64_t hash_of_a_battle(uint32_t threads, bool is_restored) {
    enum { EACH = 2200 };
    static muster_unit_id ids[EACH];
    muster_world_def def = muster_world_def_default();
    def.size = AT(1200, 8000);
    def.threads = threads;
    muster_world *world = muster_world_create(&def, NULL);
    REQUIRE(world);
    for (uint32_t team = 0; team < 2; team++) {
        muster_command spawn = muster_command_default(MUSTER_DO_SPAWN),
                       go = muster_command_default(MUSTER_DO_APPROACH);
        spawn.block = (muster_block){
            .at = AT(400 + 400 * team, 4000), .count = EACH, .columns = 10, .spacing = 30, .team = team};
        muster_outcome outcome;
        REQUIRE(muster_apply(world, &spawn, &outcome, NULL) == MUSTER_OK);
        for (uint32_t i = 0; i < EACH; i++) ids[i].serial = outcome.first_unit.serial + i;
        go.units = ids;
        go.unit_count = EACH;
        go.target = MUSTER_TARGET_TEAM;
        go.team = 1 - team;
        REQUIRE(muster_apply(world, &go, NULL, NULL) == MUSTER_OK);
    }
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        if (is_restored && tick == 41) world = restored_from(world, &def);
        REQUIRE(muster_step(world) == MUSTER_OK);
    }
    assert_true(muster_state_count(world, MUSTER_ARRIVED) > 400 &&
                muster_state_count(world, MUSTER_WAITING) > 400);
    uint64_t hash = muster_hash(world);
    muster_world_destroy(world);
    return hash;
}

static void a_battle_is_the_same_on_other_threads_and_after_a_restore(void **state) {
    (void)state;
    assert_int_equal(hash_of_a_battle(3, true), hash_of_a_battle(1, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_finds_what_brute_force_does),
        cmocka_unit_test(the_order_of_other_discs_changes_no_answer),
        cmocka_unit_test(a_paced_front_grows_as_wide_and_comes_to_rest),
        cmocka_unit_test(one_that_rests_from_searching_takes_a_freed_spot_at_once),
        cmocka_unit_test(a_giant_feels_its_way_round_a_carpet_of_small_bodies),
        cmocka_unit_test(a_battle_is_the_same_on_other_threads_and_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
