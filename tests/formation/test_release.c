// Release and reform, by zone and by clearance, and one run across snapshots and thread counts.
#include "drill.h"

static void check_passes_the_gate(Arena *arena, muster_trigger trigger) {
    Squad squad = spawn(arena, AT(250, 600), 9);
    Drill drill = march(arena, squad, AT(2000, 600), facing(MUSTER_LAYOUT_WEDGE, 0));
    drill_until(&drill, MUSTER_FORMATION_RELEASED, 15);
    SlotNames before = slot_names(arena, squad);
    assert_true(formation_of(&drill).trigger == trigger && formation_of(&drill).cleared == 0);
    drill_until(&drill, MUSTER_FORMATION_REFORMING, 15);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(unit_of(arena, squad, i).position.x > 1000);
    drill_until_rest(&drill, 20);
    SlotNames after = slot_names(arena, squad);
    assert_string_equal(drill.states, THROUGH_A_GATE);
    assert_int_equal(count_renamed(&before, &after), 0);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 9);
    arena_close(arena);
}

static void zones_release_and_reform_it(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_barrier(arena, 1000, 50);
    const muster_zone zones[] = {
        {{MUSTER_SHAPE_RECT, {800, 0}, .size = {300, 1200}}, .kind = MUSTER_ZONE_RELEASE},
        {{MUSTER_SHAPE_CIRCLE, {1350, 600}, .radius = 150}, .kind = MUSTER_ZONE_REFORM}};
    muster_world_def def = def_of(&arena->terrain);
    def.zones = zones;
    def.zone_count = LENGTH_OF(zones);
    arena->world = muster_world_create(&def, NULL);
    REQUIRE(arena->world);
    set(arena, "auto_release", 0);
    check_passes_the_gate(arena, MUSTER_TRIGGER_ZONE);
}

static void it_finds_the_gate_with_no_zones(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_barrier(arena, 1000, 50);
    check_passes_the_gate(arena_open(arena), MUSTER_TRIGGER_CLEARANCE);
}

static void check_states(Arena *arena, uint32_t layout, const char *states) {
    Squad squad = spawn(arena_open(arena), AT(200, 600), 7);
    Drill drill = march(arena, squad, AT(2200, 600), facing(layout, 0));
    drill_until_rest(&drill, 50);
    assert_string_equal(drill.states, states);
    arena_close(arena);
}

static void it_reforms_between_two_gates_only_if_the_ground_stays_open(void **state) {
    (void)state;
    for (int far = 0; far < 2; far++) {
        Arena *arena = arena_new(2400, 1200);
        add_barrier(arena, 800, 50);
        add_barrier(arena, far ? 1700 : 1000, 50);
        check_states(arena, MUSTER_LAYOUT_LINE,
                     far ? "forming moving_formed released reforming moving_formed released reforming "
                           "moving_formed arrived"
                         : THROUGH_A_GATE);
    }
}

static void a_column_through_a_gate_and_a_line_past_a_tree_stay_formed(void **state) {
    (void)state;
    Arena *gate = arena_new(2400, 1200), *meadow = arena_new(2400, 1200);
    add_barrier(gate, 1000, 50);
    check_states(gate, MUSTER_LAYOUT_COLUMN, OPEN_MARCH);
    add_circle(&meadow->terrain, AT(1200, 655), 14);
    check_states(meadow, MUSTER_LAYOUT_LINE, OPEN_MARCH);
}

static void a_released_group_that_gets_nowhere_times_out(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_barrier(arena, 1000, 36);
    Squad squad = spawn(arena_open(arena), WEST, 6);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 0));
    drill_until(&drill, MUSTER_FORMATION_RELEASED, 15);
    tell(arena, spawn(arena, AT(1020, 600), 1), MUSTER_DO_HOLD);
    drill_run(&drill, 25 * SECOND);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_TIMEOUT);
    assert_int_equal(count_in(arena, squad, MUSTER_IDLE), 6);
    arena_close(arena);
}

static void step(muster_world *world, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) assert_int_equal(muster_step(world), MUSTER_OK);
}

static void a_snapshot_from_any_state_runs_on_to_the_same_hash(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_barrier(arena, 1000, 50);
    Squad squad = spawn(arena_open(arena), WEST, 10);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 45));
    muster_world_def def = def_of(&arena->terrain);
    muster_world *twin = muster_world_create(&def, NULL);
    uint32_t seen = 0;
    while (!(seen >> MUSTER_FORMATION_ARRIVED & 1)) {
        REQUIRE(muster_tick(arena->world) < 40 * SECOND);
        seen |= 1u << formation_of(&drill).state;
        drill_run_with_twin(&drill, twin, 15);
    }
    assert_int_equal(seen, (1u << MUSTER_FORMATION_FAILED) - 1);
    muster_world_destroy(twin);
    arena_close(arena);
}

// Enough members that every parallel phase has work to share.
static uint64_t hash_of_three_armies(uint32_t threads) {
    Arena *arena = arena_new(4000, 3600);
    add_rect(&arena->terrain, 1300, 0, 40, 1700);
    muster_world_def def = def_of(&arena->terrain);
    def.threads = threads;
    arena->world = muster_world_create(&def, NULL);
    REQUIRE(arena->world);
    for (uint32_t army = 0; army < 3; army++)
        march(arena, spawn(arena, AT(700, 700 + 1100 * army), 900), AT(3000, 2900 - 1100 * army),
              facing(MUSTER_LAYOUT_WEDGE + army, 0));
    step(arena->world, 100);
    assert_true(muster_inspect_awake_count(arena->world) > 2500);
    uint64_t hash = muster_hash(arena->world);
    arena_close(arena);
    return hash;
}

static void the_thread_count_does_not_change_the_march(void **state) {
    (void)state;
    uint64_t alone = hash_of_three_armies(1);
    assert_int_equal(hash_of_three_armies(2), alone);
    assert_int_equal(hash_of_three_armies(5), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_release_and_reform_it),
        cmocka_unit_test(it_finds_the_gate_with_no_zones),
        cmocka_unit_test(it_reforms_between_two_gates_only_if_the_ground_stays_open),
        cmocka_unit_test(a_column_through_a_gate_and_a_line_past_a_tree_stay_formed),
        cmocka_unit_test(a_released_group_that_gets_nowhere_times_out),
        cmocka_unit_test(a_snapshot_from_any_state_runs_on_to_the_same_hash),
        cmocka_unit_test(the_thread_count_does_not_change_the_march),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
