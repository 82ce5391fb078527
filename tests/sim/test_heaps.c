// Many small commands on one tick share their work, and that never changes what they do.
#include "support/arena.h"

static void reload(muster_world *world) {
    size_t size = muster_snapshot_size(world);
    void *bytes = malloc(size);
    REQUIRE(bytes);
    assert_int_equal(muster_snapshot_save(world, bytes, size), MUSTER_OK);
    assert_int_equal(muster_snapshot_restore(world, bytes, size, NULL), MUSTER_OK);
    free(bytes);
}

// A restore forgets all that commands share.
static uint64_t hash_of_heaps(uint32_t seed, bool forgets) {
    static const muster_verb VERBS[] = {
        MUSTER_DO_SPAWN,    MUSTER_DO_SPAWN, MUSTER_DO_SPAWN, MUSTER_DO_SPAWN, MUSTER_DO_TELEPORT,
        MUSTER_DO_TELEPORT, MUSTER_DO_MOVE,  MUSTER_DO_MOVE,  MUSTER_DO_STOP,  MUSTER_DO_REMOVE};
    static const muster_vec SPOTS[] = {{200, 300}, {380, 300}, {1300, 300}};
    Arena *arena = arena_new(1600, 600);
    add_rect(&arena->terrain, 240, 200, 30, 150);
    define_type(arena_open(arena), 14, 100);
    define_layered(arena, 0, true);
    define_layered(arena, 1, false);
    uint32_t displaced = 0, units = 1;
    for (int round = 1; round <= 300; round++) {
        muster_vec at = SPOTS[next_random(&seed) % LENGTH_OF(SPOTS)];
        muster_unit_id unit = {1 + next_random(&seed) % units};
        muster_command command = {VERBS[next_random(&seed) % LENGTH_OF(VERBS)], &unit, 1, at,
                                  .block = {{next_random(&seed) % 4}, at, .count = 1}};
        muster_outcome outcome;
        if (muster_apply(arena->world, &command, &outcome, NULL) == MUSTER_OK)
            units += command.verb == MUSTER_DO_SPAWN;
        displaced += outcome.displaced;
        if (round % 50 == 0) assert_int_equal(muster_step(arena->world), MUSTER_OK);
        if (forgets) reload(arena->world);
    }
    assert_true(displaced > 50);
    uint64_t hash = muster_hash(arena->world);
    arena_close(arena);
    return hash;
}

static void bodies_land_where_they_would_if_each_command_began_afresh(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(10);
    for (uint32_t label = seeds.first; label <= seeds.last; label++)
        assert_int_equal(hash_of_heaps(label * 2654435761u | 1, false),
                         hash_of_heaps(label * 2654435761u | 1, true));
}

static void many_small_orders_fill_the_rings_round_one_target(void **state) {
    (void)state;
    enum { ARCHERS = 500 };
    Arena *arena = arena_open(arena_new(3000, 1600));
    Squad archers = spawn(arena, AT(500, 800), ARCHERS);
    for (uint32_t i = 0; i < ARCHERS; i++)
        command_squad(arena, one_of(archers, i),
                      (muster_command){MUSTER_DO_MOVE, .to = {2200, 800}, .range = 60});
    while (muster_state_count(arena->world, MUSTER_PLANNING)) run(arena, 1);
    check_places_apart(arena);
    // Packed, they would reach to 365.
    for (uint32_t i = 0; i < ARCHERS; i++)
        assert_in_range(apart(unit_of(arena, archers, i).goal, AT(2200, 800)), 59, 480);
    arena_close(arena);
}

static void recruits_that_come_one_by_one_fill_their_rally_point_as_a_disc(void **state) {
    (void)state;
    enum { RECRUITS = 700 };
    Arena *arena = arena_open(arena_new(3200, 1600));
    muster_type_id type = define_type(arena, 10, 400);
    for (uint32_t i = 0; i < RECRUITS; i++) {
        move(arena, spawn_of(arena, type, AT(300, 700 + i % 5 * 50), 1), AT(2200, 800));
        run(arena, 6);
    }
    run_until_rest(arena, 30);
    check_places_apart(arena);
    Squad all = {1, RECRUITS};
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), RECRUITS);
    // Packed, they would reach to 420.
    for (uint32_t i = 0; i < RECRUITS; i++)
        assert_in_range(apart(unit_of(arena, all, i).position, AT(2200, 800)), 0, 620);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_land_where_they_would_if_each_command_began_afresh),
        cmocka_unit_test(many_small_orders_fill_the_rings_round_one_target),
        cmocka_unit_test(recruits_that_come_one_by_one_fill_their_rally_point_as_a_disc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
