// Woods, villages, cliffs and walls: ground on which a formation must not knot up.
#include "drill.h"

static void plant_rows(Arena *arena, double step, double radius, bool are_huts) {
    for (int row = 0; row < 5; row++)
        for (int file = -4; file <= 4; file++) {
            muster_vec at = AT(850 + row * step, 610 + (file + row % 2 / 2.0) * step);
            if (are_huts)
                add_rect(&arena->terrain, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
            else
                add_circle(&arena->terrain, at, radius);
        }
}

static void a_wood_and_a_village_are_narrow_places(void **state) {
    (void)state;
    for (uint32_t kind = 0; kind < 3; kind++) {
        Arena *arena = arena_new(2400, 1200);
        arena->label = kind;
        plant_rows(arena, kind ? 112 : 76, kind == 1 ? 30 : 16, kind == 1);
        arena_open(arena);
        muster_type_id type = kind == 2 ? define_vehicle(arena, 16, 110, 120) : define_type(arena, 10, 100);
        Squad squad = spawn_block(arena, (muster_block){.at = WEST, .count = 16, .type = type});
        Drill drill = march(arena, squad, AT(2000, 600), facing(MUSTER_LAYOUT_BOX, 0));
        drill_until(&drill, MUSTER_FORMATION_ARRIVED, 24);
        assert_string_equal(drill.states, THROUGH_A_GATE);
        arena_close(arena);
    }
}

static void trucks_do_not_creep_past_lone_trees(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    for (int tree = 0; tree < 3; tree++)
        add_circle(&arena->terrain, AT(800 + 350 * tree, 570 + 35 * tree), 16);
    muster_type_id truck = define_vehicle(arena_open(arena), 16, 110, 120);
    Squad squad = spawn_block(arena, (muster_block){.at = WEST, .count = 12, .type = truck});
    Drill drill = march(arena, squad, AT(2000, 600), facing(MUSTER_LAYOUT_BOX, 0));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 21);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

// With this little reach there is no site on which the box stands whole.
static void sent_on_to_a_cliff_it_keeps_its_ranks_until_it_is_there(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 1700, 0, 70, 1200);
    Squad squad = spawn(arena_open(arena), AT(700, 600), 49);
    set(arena, "slot_reach", 80);
    Drill drill = march(arena, squad, AT(1720, 600), (muster_stance){0});
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 2);
    assert_true(formation_of(&drill).scattered > 0);
    while (formation_of(&drill).state == MUSTER_FORMATION_MOVING_FORMED &&
           formation_of(&drill).anchor.x < 1450) {
        muster_vec extent = extent_of(arena, squad);
        assert_true(extent.x > 175 && extent.x < 185 && extent.y < 185);
        drill_run(&drill, 1);
    }
    assert_true(formation_of(&drill).anchor.x >= 1450);
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 5);
    arena_close(arena);
}

static void members_that_stand_along_a_wall_form_up_beside_it(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 0, 0, 900, 540);
    Squad squad = spawn_block(arena_open(arena), (muster_block){.at = WEST, .count = 48, .columns = 12});
    Drill drill = march(arena, squad, AT(2000, 700), facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 22);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static void with_no_room_for_its_last_turn_it_goes_straight_to_its_places(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 1780, 400, 120, 130);
    add_circle(&arena->terrain, AT(1560, 740), 35);
    Squad squad =
        spawn_block(arena_open(arena), (muster_block){.at = AT(900, 600), .count = 54, .columns = 18});
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_COLUMN, -90));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 22);
    assert_non_null(strstr(drill.states, "released"));
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wood_and_a_village_are_narrow_places),
        cmocka_unit_test(trucks_do_not_creep_past_lone_trees),
        cmocka_unit_test(sent_on_to_a_cliff_it_keeps_its_ranks_until_it_is_there),
        cmocka_unit_test(members_that_stand_along_a_wall_form_up_beside_it),
        cmocka_unit_test(with_no_room_for_its_last_turn_it_goes_straight_to_its_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
