// Validation: its evidence, and its success or failure as a whole.
#include "drill.h"

static void slots_in_or_behind_a_wall_move_to_the_anchors_side(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 1200, 640, 1200, 30);
    Squad squad = spawn(arena_open(arena), AT(900, 350), 12);
    set(arena, "slot_reach", 100); // too little for it to end whole
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 0));
    drill_until_rest(&drill, 40);
    uint32_t moved = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_slot_info slot = slot_of(arena, squad, i);
        assert_true(apart(slot.wanted, AT(1700, 600 + slot.offset.x)) < ROUNDING);
        assert_true(fabs(slot.moved - apart(slot.wanted, slot.place)) < ROUNDING);
        assert_int_equal(slot.moved > 0, slot.wanted.y > 630);
        assert_true(slot.place.y <= 630 + ROUNDING &&
                    apart(unit_of(arena, squad, i).position, slot.place) <= 3);
        moved += slot.moved > 0;
    }
    assert_int_equal(moved, 5);
    assert_int_equal(formation_of(&drill).scattered, 5);
    arena_close(arena);
}

static void no_slot_stays_in_a_door_or_back_through_it(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 1180, 0, 40, 580);
    add_rect(&arena->terrain, 1180, 620, 40, 580);
    Squad squad = spawn(arena_open(arena), AT(900, 600), 40);
    Drill drill = march(arena, squad, AT(1260, 600), facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 45);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(slot_of(arena, squad, i).place.x > 1220);
    arena_close(arena);
}

static void a_member_that_is_already_there_has_evidence_too(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad unit = spawn(arena, WEST, 1);
    Drill drill = march(arena, unit, WEST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 5);
    muster_slot_info slot = slot_of(arena, unit, 0);
    assert_true(apart(slot.wanted, WEST) < ROUNDING && apart(slot.place, WEST) < ROUNDING && slot.required);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static void places_keep_clear_of_a_holding_unit(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad holder = spawn(arena, AT(900, 600), 1), squad = spawn(arena, WEST, 9);
    tell(arena, holder, MUSTER_DO_HOLD);
    Drill drill = march(arena, squad, AT(900, 600), facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 25);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true(apart(slot_of(arena, squad, i).place, AT(900, 600)) >= 20);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 9);
    arena_close(arena);
}

// The last member stands beyond a wall with no door.
static Drill march_with_one_cut_off(bool optional, Squad *squad) {
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 200, 0, 40, 1200);
    *squad = spawn(arena_open(arena), WEST, 5);
    set(arena, "unreachable", 1);
    Squad all = both(*squad, spawn_one(arena, (muster_block){.at = AT(100, 600), .optional = optional}));
    Drill drill = march(arena, all, AT(900, 600), facing(MUSTER_LAYOUT_WEDGE, 0));
    drill_until_rest(&drill, 20);
    return drill;
}

static void a_required_member_out_of_reach_fails_the_whole(void **state) {
    (void)state;
    Squad squad;
    Drill drill = march_with_one_cut_off(false, &squad);
    assert_string_equal(drill.states, "failed");
    assert_int_equal(muster_state_count(drill.arena->world, MUSTER_BLOCKED), 6);
    assert_int_equal(order_of(drill.arena, drill.order).allocation, MUSTER_ALLOCATION_NONE);
    assert_true(apart(unit_of(drill.arena, squad, 1).position, AT(400, 585)) < ROUNDING);
    arena_close(drill.arena);
}

static void an_optional_member_out_of_reach_is_left(void **state) {
    (void)state;
    Squad squad;
    Drill drill = march_with_one_cut_off(true, &squad);
    assert_string_equal(drill.states, OPEN_MARCH);
    assert_int_equal(count_in(drill.arena, squad, MUSTER_ARRIVED), 5);
    assert_int_equal(order_of(drill.arena, drill.order).allocation, MUSTER_ALLOCATION_PARTIAL);
    arena_close(drill.arena);
}

// False once the removal comes too late to fall within validation.
static bool remove_during_validation(uint32_t ticks, uint32_t lost) {
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 900, 300, 40, 600);
    Squad squad = spawn(arena_open(arena), WEST, 6);
    set(arena, "planning_budget", 10);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_WEDGE, 0));
    drill_run(&drill, ticks);
    bool validating = formation_of(&drill).state == MUSTER_FORMATION_VALIDATING;
    if (validating) {
        assert_true(apart(extent_of(arena, squad), AT(60, 30)) == 0 &&
                    unit_of(arena, squad, 0).position.x == 370);
        tell(arena, one_of(squad, lost), MUSTER_DO_REMOVE);
        drill_until(&drill, MUSTER_FORMATION_FORMING, 20);
        assert_int_equal(formation_of(&drill).members, 5);
        assert_true(ticks == 0 || formation_of(&drill).revision > 1);
        assert_int_equal(muster_state_count(arena->world, MUSTER_BLOCKED), 0);
        assert_int_equal(drill.given[MUSTER_CAUSE_INVALID_SLOT], 0);
    }
    arena_close(arena);
    return validating;
}

static void a_member_removed_during_validation_is_no_unreachable_slot(void **state) {
    (void)state;
    uint32_t ticks = 0;
    while (remove_during_validation(ticks, 0) && remove_during_validation(ticks, 4)) ticks++;
    assert_true(ticks >= 3);
}

// A member with a move queued behind the march claims that move's place, through any revision.
static void check_later_claims(double target_budget) {
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 4), others = spawn(arena, AT(400, 200), 7);
    Drill drill = march(arena, squad, AT(900, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_run(&drill, 5);
    set(arena, "target_budget", target_budget);
    run_until_planned(arena, move_next(arena, squad, AT(900, 200)));
    command_squad(arena, squad, (muster_command){MUSTER_DO_LAYOUT, .stance.layout = {MUSTER_LAYOUT_BOX}});
    drill_run(&drill, 10);
    run_until_planned(arena, move(arena, others, AT(900, 200)));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 10);
    check_places_apart(arena);
    arena_close(arena);
}

static void a_revision_leaves_later_claims_alone_even_before_they_are_handed_out(void **state) {
    (void)state;
    check_later_claims(0);
    check_later_claims(1);
}

static void a_refused_formation_sets_off_whole_once_its_member_is_brought_over(void **state) {
    (void)state;
    Squad squad;
    Drill drill = march_with_one_cut_off(false, &squad);
    teleport(drill.arena, one_of(squad, 5), AT(330, 600));
    drill_until_rest(&drill, 20);
    assert_string_equal(drill.states, "failed " OPEN_MARCH);
    assert_int_equal(muster_state_count(drill.arena->world, MUSTER_ARRIVED), 6);
    arena_close(drill.arena);
}

static void a_body_that_comes_onto_a_place_during_validation_is_seen(void **state) {
    (void)state;
    uint32_t retries = 0;
    for (uint32_t ticks = 0, validating = true; validating; ticks++) {
        Arena *arena = open_field();
        Squad squad = spawn(arena, WEST, 9);
        set(arena, "planning_budget", 20);
        Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
        drill_run(&drill, ticks);
        validating = formation_of(&drill).state == MUSTER_FORMATION_VALIDATING;
        spawn(arena, EAST, 1);
        run_until_planned(arena, drill.order);
        for (uint32_t i = 0; validating && i < squad.count; i++)
            assert_true(apart(slot_of(arena, squad, i).place, EAST) >= 20);
        retries += order_of(arena, drill.order).retries;
        arena_close(arena);
    }
    assert_true(retries > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_in_or_behind_a_wall_move_to_the_anchors_side),
        cmocka_unit_test(no_slot_stays_in_a_door_or_back_through_it),
        cmocka_unit_test(a_member_that_is_already_there_has_evidence_too),
        cmocka_unit_test(places_keep_clear_of_a_holding_unit),
        cmocka_unit_test(a_required_member_out_of_reach_fails_the_whole),
        cmocka_unit_test(an_optional_member_out_of_reach_is_left),
        cmocka_unit_test(a_member_removed_during_validation_is_no_unreachable_slot),
        cmocka_unit_test(a_revision_leaves_later_claims_alone_even_before_they_are_handed_out),
        cmocka_unit_test(a_refused_formation_sets_off_whole_once_its_member_is_brought_over),
        cmocka_unit_test(a_body_that_comes_onto_a_place_during_validation_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
