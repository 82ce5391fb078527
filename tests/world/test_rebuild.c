// What is derived from the walls follows them, and does not depend on how they came to be.
#include "county.h"

enum { MOST_POLYGONS = 4096, MOST_GATES = 512 };

typedef struct Survey {
    uint32_t polygon_count, gate_count;
    muster_polygon polygons[MOST_POLYGONS];
    muster_gate gates[MOST_GATES];
} Survey;

static void note_polygon(void *context, const muster_polygon *polygon) {
    Survey *survey = context;
    REQUIRE(survey->polygon_count < MOST_POLYGONS);
    survey->polygons[survey->polygon_count++] = *polygon;
}

static void note_gate(void *context, const muster_gate *gate) {
    Survey *survey = context;
    REQUIRE(gate->number < MOST_GATES);
    survey->gates[gate->number] = *gate;
    survey->gate_count++;
}

static Survey *survey_of(const Arena *arena, uint32_t size_class) {
    Survey *survey = calloc(1, sizeof *survey);
    REQUIRE(survey);
    muster_inspect_navmesh(arena->world, size_class, AT(0, 0), arena->terrain.size, note_polygon, survey);
    muster_inspect_gates(arena->world, size_class, AT(0, 0), arena->terrain.size, note_gate, survey);
    return survey;
}

static void check_same_ground(const Arena *changed, const Arena *fresh, uint32_t size_class) {
    Survey *a = survey_of(changed, size_class), *b = survey_of(fresh, size_class);
    assert_true(a->polygon_count > 0 && a->gate_count > 0);
    assert_int_equal(a->polygon_count, b->polygon_count);
    assert_int_equal(a->gate_count, b->gate_count);
    assert_memory_equal(a->polygons, b->polygons, sizeof a->polygons);
    for (uint32_t i = 0; i < MOST_GATES; i++) {
        assert_memory_equal(a->gates[i].mouths, b->gates[i].mouths, sizeof a->gates[i].mouths);
        assert_true(a->gates[i].width == b->gates[i].width && a->gates[i].dead_end == b->gates[i].dead_end);
    }
    free(a);
    free(b);
}

static Arena *built_afresh(const Terrain *terrain) {
    Arena *fresh = arena_new(terrain->size.x, terrain->size.y);
    fresh->terrain = *terrain;
    fresh->terrain.count = fresh->terrain.added = 0;
    memset(fresh->terrain.gone, 0, sizeof fresh->terrain.gone);
    for (uint32_t i = 0; i < terrain->count; i++)
        if (!terrain->gone[i]) add_shape(&fresh->terrain, terrain->walls[i]);
    return arena_open(fresh);
}

static uint32_t count_gates(const Arena *arena) {
    Survey *survey = survey_of(arena, 0);
    uint32_t count = survey->gate_count;
    free(survey);
    return count;
}

static bool is_out_of_reach(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to}).out_of_reach;
}

static void a_changed_map_equals_one_that_was_made_that_way(void **state) {
    (void)state;
    for (uint32_t label = 1; label <= 4; label++) {
        uint32_t seed = label * 2654435761u;
        Arena *arena = plain();
        add_clutter(&arena->terrain, &seed, 16, 150);
        add_random_terrain(&arena->terrain, &seed);
        spawn(arena_open(arena), WEST, 1);
        spawn_sized(arena, EAST, 1, 16);
        for (int change = 0; change < 16; change++) {
            muster_command command = random_wall_command(&seed, &arena->terrain, arena->world);
            (void)try_command(arena, &command, NULL);
        }
        assert_true(muster_inspect_map_revision(arena->world) >= 8);
        Arena *fresh = built_afresh(&arena->terrain);
        spawn(fresh, WEST, 1);
        spawn_sized(fresh, EAST, 1, 16);
        for (uint32_t size = 0; size < 2; size++) check_same_ground(arena, fresh, size);
        arena_close(fresh);
        arena_close(arena);
    }
}

static void only_the_touched_tiles_are_baked_again(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3200, 3200)); // ten tiles of 320 a side
    spawn(arena, WEST, 1);
    assert_int_equal(muster_inspect_tiles_baked(arena->world), 100);
    muster_wall_id hut = build_wall(arena, RECT(1400, 1400, 60, 60));
    assert_int_equal(muster_inspect_tiles_baked(arena->world), 101);
    build_wall(arena, CIRCLE(640, 640, 20));
    assert_int_equal(muster_inspect_tiles_baked(arena->world), 105);
    remove_wall(arena, hut);
    assert_int_equal(muster_inspect_tiles_baked(arena->world), 106);
    arena_close(arena);
}

static void regions_and_gates_follow_at_once(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    Squad unit = spawn(arena, WEST, 1);
    assert_true(count_gates(arena) == 1 && !is_out_of_reach(arena, unit, EAST));
    muster_wall_id door = build_wall(arena, MAIN_DOOR);
    assert_true(count_gates(arena) == 0 && is_out_of_reach(arena, unit, EAST));
    remove_wall(arena, door);
    assert_true(count_gates(arena) == 1 && !is_out_of_reach(arena, unit, EAST));
    arena_close(arena);
}

static void a_size_that_comes_later_is_baked_from_the_changed_map(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    spawn(arena, WEST, 1);
    build_wall(arena, MAIN_DOOR);
    assert_true(is_out_of_reach(arena, spawn_sized(arena, AT(200, 600), 1, 6), EAST));
    arena_close(arena);
}

static void a_wall_may_bury_whole_tiles(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1600, 1000));
    Squad squad = spawn(arena, AT(100, 100), 3);
    build_wall(arena, RECT(250, 0, 1100, 900));
    move(arena, squad, AT(1500, 100));
    run_until_rest(arena, 45);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    arena_close(arena); // which must not free the buried tiles again
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_map_equals_one_that_was_made_that_way),
        cmocka_unit_test(only_the_touched_tiles_are_baked_again),
        cmocka_unit_test(regions_and_gates_follow_at_once),
        cmocka_unit_test(a_size_that_comes_later_is_baked_from_the_changed_map),
        cmocka_unit_test(a_wall_may_bury_whole_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
