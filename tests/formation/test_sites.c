// Where a formation ends, and how it takes a short move or the same click again.
#include "drill.h"

enum { MOST_MEMBERS = 100 };

static void check_arrives_whole(Drill *drill, Squad squad) {
    drill_until_rest(drill, 40);
    assert_int_equal(count_in(drill->arena, squad, MUSTER_ARRIVED), squad.count);
    assert_int_equal(formation_of(drill).scattered, 0);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(slot_of(drill->arena, squad, i).moved == 0);
}

// Gives the order, and returns the longest way that a member walks until all are at rest.
static double longest_walk(Arena *arena, Squad squad, muster_vec to, muster_stance stance) {
    double walked[MOST_MEMBERS] = {0}, longest = 0;
    Drill drill = march(arena, squad, to, stance);
    for (uint32_t tick = 0; formation_of(&drill).state != MUSTER_FORMATION_ARRIVED; tick++) {
        REQUIRE(tick < 10 * SECOND);
        drill_run(&drill, 1);
        for (uint32_t i = 0; i < squad.count; i++) {
            walked[i] += apart(unit_of(arena, squad, i).velocity, AT(0, 0)) / SECOND;
            longest = fmax(longest, walked[i]);
        }
    }
    return longest;
}

static void sent_into_a_cliff_it_ends_whole_on_its_own_side(void **state) {
    (void)state;
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++) {
        Arena *arena = arena_new(2400, 1200);
        add_turned_rect(&arena->terrain, EAST, 15, AT(-20, -450), AT(60, 450));
        Squad squad = spawn(arena_open(arena), AT(900, 500), 12);
        Drill drill = march(arena, squad, EAST, (muster_stance){.layout = {layout}});
        check_arrives_whole(&drill, squad);
        muster_vec end = formation_of(&drill).end;
        assert_true(end.x < EAST.x && apart(end, EAST) < (layout == MUSTER_LAYOUT_COLUMN ? 230 : 130));
        assert_true(longest_walk(arena, squad, EAST, (muster_stance){.layout = {layout}}) < 1);
        arena_close(arena);
    }
}

static void a_click_in_a_house_means_the_side_that_it_comes_from(void **state) {
    (void)state;
    for (int bearing = 10; bearing < 360; bearing += 80) {
        Arena *arena = arena_new(2400, 2400);
        add_rect(&arena->terrain, 1140, 1140, 120, 120);
        muster_vec house = AT(1200, 1200), start = turned(house, bearing, AT(600, 0));
        Squad squad = spawn(arena_open(arena), start, 16);
        Drill drill = march(arena, squad, house, (muster_stance){0});
        check_arrives_whole(&drill, squad);
        assert_true(apart(formation_of(&drill).end, start) < 520);
        arena_close(arena);
    }
}

static void repeated_clicks_do_not_slow_it(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 25);
    Drill drill;
    for (int click = 0; click < 25; click++) {
        drill = march(arena, squad, AT(1700, 600 + 20 * (click % 2)), (muster_stance){0});
        drill_run(&drill, SECOND / 5);
    }
    assert_true(formation_of(&drill).anchor.x > WEST.x + 380);
    arena_close(arena);
}

static void later_boxes_end_beside_the_first_and_disturb_nobody(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squads[4];
    muster_vec stood[4][16];
    for (uint32_t turn = 0; turn < LENGTH_OF(squads); turn++) {
        squads[turn] = spawn(arena, AT(900, 600), 16);
        Drill drill = march(arena, squads[turn], EAST, (muster_stance){0});
        check_arrives_whole(&drill, squads[turn]);
        muster_vec end = formation_of(&drill).end;
        assert_true(end.x <= EAST.x + 1 && apart(end, EAST) < (turn ? 260 : 1));
        for (uint32_t i = 0; i < 16; i++) {
            stood[turn][i] = unit_of(arena, squads[turn], i).position;
            for (uint32_t earlier = 0; earlier < turn; earlier++)
                assert_true(apart(unit_of(arena, squads[earlier], i).position, stood[earlier][i]) == 0);
        }
    }
    assert_true(longest_walk(arena, squads[2], EAST, (muster_stance){0}) < 1);
    arena_close(arena);
}

static void a_lone_body_moves_one_slot_and_a_crowd_moves_the_site(void **state) {
    (void)state;
    for (uint32_t standing = 1; standing <= 16; standing += 15) {
        Arena *arena = open_field();
        spawn(arena, EAST, standing);
        Squad squad = spawn(arena, WEST, 25);
        Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
        run_until_planned(arena, drill.order);
        assert_int_equal(formation_of(&drill).scattered, standing == 1);
        assert_int_equal(apart(formation_of(&drill).end, EAST) < 1, standing == 1);
        arena_close(arena);
    }
}

static void a_short_move_shifts_it_as_it_stands(void **state) {
    (void)state;
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++) {
        Arena *arena = arena_open(arena_new(2400, 2400));
        Squad squad = spawn(arena, AT(700, 1200), layout == MUSTER_LAYOUT_BOX ? 90 : 14);
        muster_stance drawn = facing(layout, 20);
        drawn.width = layout == MUSTER_LAYOUT_BOX ? 400 : 0;
        Drill drill = march(arena, squad, AT(1200, 1200), drawn);
        check_arrives_whole(&drill, squad);
        muster_vec to = AT(1200, 1200);
        for (int bearing = 37; bearing < 360; bearing += 110) {
            to = turned(to, bearing, AT(70, 0));
            assert_true(longest_walk(arena, squad, to, (muster_stance){.layout = {layout}}) < 76);
        }
        arena_close(arena);
    }
}

static void the_same_click_moves_nobody_even_where_the_slots_are_scattered(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 1720, 0, 100, 1200);
    Squad squad = spawn(arena_open(arena), AT(1200, 600), 25);
    set(arena, "slot_reach", 20);
    Drill drill = march(arena, squad, EAST, (muster_stance){0});
    drill_until_rest(&drill, 30);
    assert_true(formation_of(&drill).scattered > 0);
    assert_true(longest_walk(arena, squad, EAST, (muster_stance){0}) <
                setting_of(arena, "arrival_tolerance"));
    arena_close(arena);
}

static void joiners_that_no_longer_fit_move_the_site(void **state) {
    (void)state;
    for (uint32_t seconds = 1; seconds < 20; seconds += 14) {
        Arena *arena = arena_new(2400, 1200);
        add_rect(&arena->terrain, 1730, 0, 100, 1200);
        Squad first = spawn(arena_open(arena), AT(900, 600), 1), others = spawn(arena, AT(700, 600), 35);
        Drill drill = march(arena, first, EAST, facing(MUSTER_LAYOUT_BOX, 0));
        drill_run(&drill, seconds * SECOND);
        command_squad(arena, others, (muster_command){MUSTER_DO_JOIN, .with = {first.first}});
        check_arrives_whole(&drill, both(first, others));
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sent_into_a_cliff_it_ends_whole_on_its_own_side),
        cmocka_unit_test(a_click_in_a_house_means_the_side_that_it_comes_from),
        cmocka_unit_test(repeated_clicks_do_not_slow_it),
        cmocka_unit_test(later_boxes_end_beside_the_first_and_disturb_nobody),
        cmocka_unit_test(a_lone_body_moves_one_slot_and_a_crowd_moves_the_site),
        cmocka_unit_test(a_short_move_shifts_it_as_it_stands),
        cmocka_unit_test(the_same_click_moves_nobody_even_where_the_slots_are_scattered),
        cmocka_unit_test(joiners_that_no_longer_fit_move_the_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
