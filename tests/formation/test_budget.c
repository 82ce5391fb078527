// Revisions are planned within the budget of each tick, counted in steps, and do not depend on it.
#include "drill.h"

enum { ARMY = 1000 };

// Returns the ticks until the formation has a new revision.
static uint32_t revise_within_budget(Drill *drill) {
    uint32_t ticks = 0;
    for (uint32_t revision = formation_of(drill).revision; formation_of(drill).revision == revision;
         ticks++) {
        REQUIRE(ticks < 5 * SECOND);
        drill_run(drill, 1);
        assert_in_range(muster_inspect_planner(drill->arena->world).work_spent, 0,
                        setting_of(drill->arena, "planning_budget"));
    }
    return ticks;
}

static void a_thousand_members_are_planned_within_the_budget(void **state) {
    (void)state;
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++) {
        Arena *arena = arena_new(7000, 4000);
        add_rect(&arena->terrain, 3000, 0, 60, 1900);
        Squad army = spawn(arena_open(arena), AT(1500, 2000), ARMY);
        Drill drill = march(arena, army, AT(5400, 2000), facing(layout, 0));
        assert_in_range(revise_within_budget(&drill), 1, 2);
        muster_order_info order = order_of(arena, drill.order);
        assert_true(order.assigned == ARMY && order.searches == 1);
        arena_close(arena);
    }
}

// Almost half of the slots lie in the wall.
static Drill march_to_a_wall(uint32_t count, double budget, Squad *army) {
    Arena *arena = arena_new(5000, 2400);
    add_rect(&arena->terrain, 4030, 0, 970, 2400);
    *army = spawn(arena_open(arena), AT(800, 1200), count);
    set(arena, "planning_budget", budget);
    if (count < ARMY) set(arena, "slot_reach", 150); // too little for it to end whole
    return march(arena, *army, AT(4000, 1200), facing(MUSTER_LAYOUT_BOX, 0));
}

static void so_are_hundreds_of_slots_in_a_wall_and_every_later_revision(void **state) {
    (void)state;
    Squad army;
    Drill drill = march_to_a_wall(ARMY, 40000, &army);
    assert_in_range(revise_within_budget(&drill), 2, 10);
    uint32_t moved = 0;
    for (uint32_t i = 0; i < ARMY; i++) moved += slot_of(drill.arena, army, i).moved > 0;
    assert_in_range(moved, 400, 500);
    check_places_apart(drill.arena);
    tell(drill.arena, one_of(army, 7), MUSTER_DO_REMOVE);
    assert_in_range(revise_within_budget(&drill), 2, 10);
    command_squad(drill.arena, one_of(army, 0),
                  (muster_command){MUSTER_DO_LAYOUT, .stance.layout = {MUSTER_LAYOUT_CIRCLE}});
    assert_in_range(revise_within_budget(&drill), 2, 10);
    assert_int_equal(order_of(drill.arena, drill.order).assigned, ARMY - 1);
    check_places_apart(drill.arena);
    arena_close(drill.arena);
}

static void so_is_the_largest_authored_layout(void **state) {
    (void)state;
    char names[MUSTER_MAX_SLOTS][3];
    muster_slot_def slots[MUSTER_MAX_SLOTS];
    for (int i = 0; i < MUSTER_MAX_SLOTS; i++) {
        int rank = i / 16, file = i % 16;
        memcpy(names[i], (char[]){(char)('a' + rank), (char)('a' + file), 0}, sizeof names[i]);
        slots[i] = (muster_slot_def){names[i], AT(40 * file - 300, 30 * rank), .role = 0};
    }
    Arena *arena = open_field();
    Squad army = spawn(arena, WEST, MUSTER_MAX_SLOTS);
    Drill drill = march(arena, army, EAST, facing(define_layout(arena, slots, MUSTER_MAX_SLOTS).serial, 0));
    assert_in_range(revise_within_budget(&drill), 2, 15);
    assert_int_equal(order_of(arena, drill.order).assigned, MUSTER_MAX_SLOTS);
    arena_close(arena);
}

static void a_small_budget_and_a_restore_on_every_tick_give_the_same_slots(void **state) {
    (void)state;
    Squad army;
    Drill quick = march_to_a_wall(200, 1e8, &army), slow = march_to_a_wall(200, 450, &army);
    muster_world_def def = def_of(&slow.arena->terrain);
    muster_world *twin = muster_world_create(&def, NULL);
    drill_run(&quick, 1);
    while (!order_of(slow.arena, slow.order).planned) {
        REQUIRE(muster_tick(slow.arena->world) < 10 * SECOND);
        assert_int_equal(count_in(slow.arena, army, MUSTER_PLANNING), army.count);
        drill_run_with_twin(&slow, twin, 1);
    }
    assert_true(muster_tick(slow.arena->world) > 50);
    for (uint32_t i = 0; i < army.count; i++) {
        muster_slot_info first = slot_of(quick.arena, army, i), second = slot_of(slow.arena, army, i);
        assert_string_equal(first.name, second.name);
        assert_true(apart(first.place, second.place) == 0);
    }
    muster_world_destroy(twin);
    arena_close(quick.arena);
    arena_close(slow.arena);
}

static void endless_layout_changes_starve_no_other_order(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 30), other = spawn(arena, AT(100, 100), 3);
    run_until_planned(arena, march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0)).order);
    set(arena, "planning_budget", 100);
    muster_order_id order = move(arena, other, AT(900, 100));
    for (uint32_t tick = 0; !order_of(arena, order).planned; tick++) {
        assert_true(tick < SECOND);
        command_squad(arena, squad, (muster_command){MUSTER_DO_LAYOUT, .stance.layout = {1 + tick % 5}});
        run(arena, 1);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_members_are_planned_within_the_budget),
        cmocka_unit_test(so_are_hundreds_of_slots_in_a_wall_and_every_later_revision),
        cmocka_unit_test(so_is_the_largest_authored_layout),
        cmocka_unit_test(a_small_budget_and_a_restore_on_every_tick_give_the_same_slots),
        cmocka_unit_test(endless_layout_changes_starve_no_other_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
