// Narrowing: giving up files for a street, and starting, ending and meeting others in one.
#include "drill.h"

enum { STREET_FROM = 900, STREET_TO = 1500, FOUR_FILES = 130, THREE_FILES = 100 };

#define START AT(330, 600)
#define GOAL AT(2050, 600)

static Arena *street_of(double width) {
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, STREET_FROM, 0, STREET_TO - STREET_FROM, 600 - width / 2);
    add_rect(&arena->terrain, STREET_FROM, 600 + width / 2, STREET_TO - STREET_FROM, 600 - width / 2);
    return arena;
}

static Arena *narrowing(Arena *arena) {
    set(arena_open(arena), "narrow_to", 3);
    return arena;
}

// A street that turns south halfway, at x = 1300, and ends at y = 1200.
static Arena *bent_street(void) {
    Arena *arena = arena_new(2000, 1900);
    add_rect(&arena->terrain, 700, 0, 1300, 535);
    add_rect(&arena->terrain, 700, 665, 535, 535);
    add_rect(&arena->terrain, 1365, 535, 635, 665);
    add_rect(&arena->terrain, 0, 1160, 700, 40);
    return narrowing(arena);
}

// Returns the farthest that a member was from its slot meanwhile.
static double march_until(Drill *drill, Squad squad, muster_narrowing phase) {
    double farthest = 0;
    for (uint32_t tick = 0; formation_of(drill).narrowing != phase; tick++) {
        if (tick == 40 * SECOND)
            fail_msg("run %u: not phase %d, after: %s", drill->arena->label, phase, drill->states);
        farthest = fmax(farthest, farthest_from_slot(drill->arena, squad));
        drill_run(drill, 1);
    }
    return farthest;
}

// For a column that marches east.
static uint32_t files_of(const Arena *arena, Squad squad) {
    uint32_t files = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        bool is_new = true;
        for (uint32_t other = 0; other < i; other++)
            is_new &=
                fabsf(unit_of(arena, squad, i).position.y - unit_of(arena, squad, other).position.y) > 4;
        files += is_new;
    }
    return files;
}

// Members of one rank keep their order from left to right, and no rank overtakes another.
static void check_nobody_has_crossed(const Arena *arena, Squad squad) {
    for (uint32_t i = 0; i < squad.count; i++)
        for (uint32_t j = 0; j < squad.count; j++) {
            muster_vec a = slot_of(arena, squad, i).offset, b = slot_of(arena, squad, j).offset,
                       at = unit_of(arena, squad, i).position, other = unit_of(arena, squad, j).position;
            if (a.y == b.y && a.x < b.x) assert_true(at.y < other.y + 5);
            if (a.y > b.y + 20) assert_true(at.x > other.x - 5);
        }
}

static void every_layout_passes_a_street_in_ranks_and_keeps_its_slots(void **state) {
    (void)state;
    const struct {
        uint32_t layout, count, width, files;
    } cases[] = {{MUSTER_LAYOUT_BOX, 64, FOUR_FILES, 4},   {MUSTER_LAYOUT_BOX, 49, 190, 6},
                 {MUSTER_LAYOUT_BOX, 16, THREE_FILES, 3},  {MUSTER_LAYOUT_LINE, 15, THREE_FILES, 3},
                 {MUSTER_LAYOUT_WEDGE, 25, FOUR_FILES, 4}, {MUSTER_LAYOUT_CIRCLE, 36, FOUR_FILES, 4}};
    for (uint32_t i = 0; i < LENGTH_OF(cases); i++) {
        Arena *arena = narrowing(street_of(cases[i].width));
        arena->label = i;
        Squad squad = spawn(arena, START, cases[i].count);
        Drill drill = march(arena, squad, GOAL, facing(cases[i].layout, 0));
        drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 10);
        SlotNames before = slot_names(arena, squad);
        assert_true(march_until(&drill, squad, MUSTER_NARROWING_COLUMN) < 20);
        drill_run(&drill, SECOND / 2);
        assert_int_equal(formation_of(&drill).files, cases[i].files);
        if (cases[i].layout <= MUSTER_LAYOUT_LINE || cases[i].layout == MUSTER_LAYOUT_BOX)
            assert_int_equal(files_of(arena, squad), cases[i].files);
        check_nobody_has_crossed(arena, squad);
        assert_true(march_until(&drill, squad, MUSTER_NARROWING_OUT) < 5);
        assert_true(march_until(&drill, squad, MUSTER_NARROWING_NONE) < 20);
        drill_until_rest(&drill, 15);
        SlotNames after = slot_names(arena, squad);
        assert_string_equal(drill.states, OPEN_MARCH);
        assert_int_equal(count_renamed(&before, &after), 0);
        assert_int_equal(formation_of(&drill).files, 0);
        arena_close(arena);
    }
}

static void check_breaks_ranks(Arena *arena, muster_stance stance, uint32_t count) {
    Drill drill = march(arena, spawn(arena, START, count), GOAL, stance);
    drill_until_rest(&drill, 50);
    assert_string_equal(drill.states, THROUGH_A_GATE);
    arena_close(arena);
}

static void it_breaks_ranks_if_it_may_not_narrow_or_not_far_enough(void **state) {
    (void)state;
    check_breaks_ranks(arena_open(street_of(FOUR_FILES)), facing(MUSTER_LAYOUT_BOX, 0), 36);
    check_breaks_ranks(narrowing(street_of(60)), facing(MUSTER_LAYOUT_BOX, 0), 16);
    Arena *arena = narrowing(street_of(FOUR_FILES));
    const muster_slot_def slots[] = {
        {"left", .at = AT(-90, 0)}, {"middle", .at = AT(0, 0)}, {"right", .at = AT(90, 0)}};
    check_breaks_ranks(arena, facing(define_layout(arena, slots, LENGTH_OF(slots)).serial, 0),
                       LENGTH_OF(slots));
}

static void past_a_door_in_a_long_street_it_forms_again_as_a_column(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 1200);
    add_rect(&arena->terrain, 700, 0, 1600, 535);
    add_rect(&arena->terrain, 700, 665, 1600, 535);
    add_barrier(arena, 700, 45);
    Squad squad = spawn(narrowing(arena), START, 36);
    Drill drill = march(arena, squad, AT(2700, 600), facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_RELEASED, 10);
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 25);
    assert_true(formation_of(&drill).files == 4 && formation_of(&drill).anchor.x < 1800);
    drill_until_rest(&drill, 30);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    arena_close(arena);
}

static void echelons_stay_in_their_order_each_with_the_files_that_fit_it(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    muster_command heavy = {MUSTER_DO_DEFINE_TYPE, .type = muster_type_def_default()};
    heavy.type.radius = 22;
    heavy.type.echelon = 1;
    muster_type_id type = command_squad(arena, (Squad){0}, heavy).type;
    Squad foot = spawn(arena, AT(400, 600), 32),
          tanks = spawn_block(arena, (muster_block){.at = AT(220, 600), .count = 4, .type = type});
    Drill drill = march(arena, both(foot, tanks), GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 10);
    march_until(&drill, both(foot, tanks), MUSTER_NARROWING_COLUMN);
    drill_run(&drill, SECOND / 2);
    assert_int_equal(files_of(arena, foot), 4);
    assert_int_equal(files_of(arena, tanks), 2);
    check_nobody_has_crossed(arena, both(foot, tanks));
    drill_until_rest(&drill, 25);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static uint32_t ticks_round_the_bend(uint32_t clicks) {
    Arena *arena = bent_street();
    Squad squad = spawn(arena, START, 64);
    Drill drill = march(arena, squad, AT(1300, 1600), (muster_stance){0});
    drill_run(&drill, 6 * SECOND);
    for (uint32_t click = 0; click < clicks; click++) {
        drill = march(arena, squad, AT(1300, 1600), (muster_stance){0});
        drill_run(&drill, 3 * SECOND / 2);
        assert_true(formation_of(&drill).files == 4 && farthest_from_slot(arena, squad) < 25);
    }
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 30);
    assert_null(strstr(drill.states, "released"));
    uint32_t ticks = muster_tick(arena->world);
    arena_close(arena);
    return ticks;
}

static void a_column_goes_round_a_bend_and_new_clicks_there_hardly_slow_it(void **state) {
    (void)state;
    uint32_t undisturbed = ticks_round_the_bend(0);
    assert_true(undisturbed < 29 * SECOND);
    assert_true(ticks_round_the_bend(6) < undisturbed + 2 * SECOND);
}

static void a_packed_crowd_at_the_mouth_falls_in_from_the_front(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    Squad squad = spawn_block(arena, (muster_block){.at = AT(770, 600), .count = 100, .spacing = 22});
    Drill drill = march(arena, squad, GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_FORMING, 1);
    assert_true(march_until(&drill, squad, MUSTER_NARROWING_OUT) < 60);
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 20);
    assert_string_equal(drill.states, OPEN_MARCH);
    assert_true(muster_tick(arena->world) < 24 * SECOND);
    arena_close(arena);
}

static void with_no_ground_to_widen_on_the_first_to_come_go_deepest(void **state) {
    (void)state;
    for (int degrees = 0; degrees <= 180; degrees += 90) {
        Arena *arena = narrowing(street_of(FOUR_FILES));
        arena->label = (uint32_t)degrees;
        Squad squad = spawn(arena, START, 64);
        Drill drill = march(arena, squad, AT(1680, 600), facing(MUSTER_LAYOUT_BOX, degrees));
        drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 10);
        march_until(&drill, squad, MUSTER_NARROWING_OUT);
        assert_true(march_until(&drill, squad, MUSTER_NARROWING_NONE) < 30);
        drill_until(&drill, MUSTER_FORMATION_ARRIVED, 5);
        assert_string_equal(drill.states, OPEN_MARCH);
        assert_int_equal(drill.given[MUSTER_CAUSE_LAYOUT] > 0, degrees > 0);
        check_places_apart(arena);
        arena_close(arena);
    }
}

static void a_new_layout_and_a_loss_in_the_street_leave_it_a_column(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    Squad squad = spawn(arena, START, 36), rest = {squad.first + 1, squad.count - 1};
    Drill drill = march(arena, squad, GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 10);
    march_until(&drill, squad, MUSTER_NARROWING_COLUMN);
    command_squad(arena, squad, (muster_command){MUSTER_DO_LAYOUT, .stance.layout = {MUSTER_LAYOUT_WEDGE}});
    drill_run(&drill, SECOND);
    assert_true(formation_of(&drill).files == 4 && farthest_from_slot(arena, squad) < 25);
    tell(arena, one_of(squad, 0), MUSTER_DO_REMOVE);
    drill_until_rest(&drill, 30);
    assert_string_equal(drill.states, OPEN_MARCH);
    assert_int_equal(count_in(arena, rest, MUSTER_ARRIVED), rest.count);
    arena_close(arena);
}

static void a_wall_that_leaves_too_little_of_the_street_releases_it(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    Squad squad = spawn(arena, START, 36);
    Drill drill = march(arena, squad, GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 10);
    march_until(&drill, squad, MUSTER_NARROWING_COLUMN);
    build_wall(arena, RECT(1400, 530, 30, 45));
    drill_until_rest(&drill, 30);
    assert_string_equal(drill.states, THROUGH_A_GATE);
    arena_close(arena);
}

// In the wide street neither has to narrow, and neither has room to step aside.
static void two_that_meet_in_a_street_break_ranks_and_pass(void **state) {
    (void)state;
    for (int wide = 0; wide < 2; wide++) {
        Arena *arena = wide ? arena_open(street_of(220)) : narrowing(street_of(FOUR_FILES));
        Squad west = spawn(arena, START, 49), east = spawn(arena, GOAL, 49);
        Drill drill = march(arena, west, GOAL, facing(MUSTER_LAYOUT_BOX, 0));
        march(arena, east, START, facing(MUSTER_LAYOUT_BOX, 180));
        drill_until_rest(&drill, 32);
        assert_string_equal(drill.states, THROUGH_A_GATE);
        assert_int_equal(count_in(arena, both(west, east), MUSTER_ARRIVED), 98);
        arena_close(arena);
    }
}

static void a_column_keeps_to_the_middle_of_a_street_in_which_friends_are_parked(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    Squad squad = spawn(arena, START, 64);
    spawn(arena, AT(1200, 600), 6);
    Drill drill = march(arena, squad, GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 28);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static void a_snapshot_of_a_column_runs_on_to_the_same_hash(void **state) {
    (void)state;
    Arena *arena = bent_street();
    muster_world_def def = def_of(&arena->terrain);
    Squad squad = spawn(arena, START, 49);
    Drill drill = march(arena, squad, AT(1300, 1400), facing(MUSTER_LAYOUT_BOX, 0));
    for (int round = 0; round < 12; round++) {
        if (round == 6) drill = march(arena, squad, AT(1300, 1400), facing(MUSTER_LAYOUT_BOX, 0));
        muster_world *twin = muster_world_create(&def, NULL);
        drill_run_with_twin(&drill, twin, 2 * SECOND);
        muster_world_destroy(twin);
    }
    arena_close(arena);
}

static void a_column_ends_if_only_some_members_have_an_order_to_go_on_to(void **state) {
    (void)state;
    Arena *arena = narrowing(street_of(FOUR_FILES));
    Squad squad = spawn(arena, START, 49);
    Drill drill = march(arena, squad, AT(1650, 600), facing(MUSTER_LAYOUT_BOX, 0));
    move_next(arena, one_of(squad, 0), AT(2200, 200));
    drill_until_rest(&drill, 40);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    arena_close(arena);
}

static void members_on_both_sides_of_a_wall_do_not_fall_in_one_by_one(void **state) {
    (void)state;
    Arena *arena = street_of(FOUR_FILES);
    add_rect(&arena->terrain, 740, 250, 20, 700);
    Squad near = spawn(narrowing(arena), AT(830, 600), 25), far = spawn(arena, AT(660, 600), 25);
    Drill drill = march(arena, both(near, far), GOAL, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 32);
    assert_int_equal(formation_of(&drill).in_slot, 50);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_ends_if_only_some_members_have_an_order_to_go_on_to),
        cmocka_unit_test(every_layout_passes_a_street_in_ranks_and_keeps_its_slots),
        cmocka_unit_test(it_breaks_ranks_if_it_may_not_narrow_or_not_far_enough),
        cmocka_unit_test(past_a_door_in_a_long_street_it_forms_again_as_a_column),
        cmocka_unit_test(echelons_stay_in_their_order_each_with_the_files_that_fit_it),
        cmocka_unit_test(a_column_goes_round_a_bend_and_new_clicks_there_hardly_slow_it),
        cmocka_unit_test(a_packed_crowd_at_the_mouth_falls_in_from_the_front),
        cmocka_unit_test(with_no_ground_to_widen_on_the_first_to_come_go_deepest),
        cmocka_unit_test(a_new_layout_and_a_loss_in_the_street_leave_it_a_column),
        cmocka_unit_test(a_wall_that_leaves_too_little_of_the_street_releases_it),
        cmocka_unit_test(two_that_meet_in_a_street_break_ranks_and_pass),
        cmocka_unit_test(a_column_keeps_to_the_middle_of_a_street_in_which_friends_are_parked),
        cmocka_unit_test(a_snapshot_of_a_column_runs_on_to_the_same_hash),
        cmocka_unit_test(members_on_both_sides_of_a_wall_do_not_fall_in_one_by_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
