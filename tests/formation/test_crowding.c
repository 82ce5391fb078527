// Formations in each other's way, and in their own: nobody locks, and every wait is a true one.
#include "drill.h"

enum { LEADER = 1 };

static void run_without_stalls(Drill *drill, uint32_t most_seconds) {
    for (uint32_t tick = 0; formation_of(drill).state != MUSTER_FORMATION_ARRIVED; tick++) {
        if (tick == most_seconds * SECOND)
            fail_msg("run %u: no arrival, after: %s", drill->arena->label, drill->states);
        drill_run(drill, 1);
        assert_int_equal(muster_state_count(drill->arena->world, MUSTER_STALLED), 0);
    }
}

// The leader starts at the back, and its slot is in the middle of the front, behind closed ranks.
static void a_member_is_let_through_the_ranks_to_its_slot(void **state) {
    (void)state;
    enum { FILES = 7, RANKS = 5 };
    char names[FILES * RANKS][2];
    muster_slot_def slots[FILES * RANKS];
    for (int i = 0; i < FILES * RANKS; i++) {
        int rank = i / FILES, file = i % FILES;
        memcpy(names[i], (char[]){(char)('A' + i), 0}, sizeof names[i]);
        slots[i] = (muster_slot_def){names[i], AT(30 * file - 90, 60 - 30 * rank),
                                     .role = rank == 1 && file == 3 ? LEADER : 0};
    }
    Arena *arena = open_field();
    Squad leader = spawn_one(arena, (muster_block){.at = AT(150, 600), .role = LEADER});
    Squad all = both(leader, spawn(arena, WEST, FILES * RANKS - 1));
    Drill drill =
        march(arena, all, AT(2100, 600), facing(define_layout(arena, slots, FILES * RANKS).serial, 0));
    drill_until(&drill, MUSTER_FORMATION_MOVING_FORMED, 20);
    assert_true(formation_of(&drill).route_left > 200);
    run_without_stalls(&drill, 25);
    arena_close(arena);
}

static void ranks_that_wait_for_a_straggler_let_a_walker_by(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 300, 0, 1800, 555);
    add_rect(&arena->terrain, 300, 645, 1800, 555);
    Squad squad = spawn_block(arena_open(arena),
                              (muster_block){.at = AT(700, 600), .count = 12, .columns = 4, .spacing = -1});
    Squad late = spawn(arena, AT(150, 200), 1), walker = spawn(arena, AT(400, 600), 1);
    set(arena, "auto_release", 0);
    set(arena, "straggler_timeout", 60);
    freeze(arena, late, 30);
    Drill drill = march(arena, both(squad, late), EAST, (muster_stance){.width = 60});
    drill_run(&drill, 3 * SECOND);
    move(arena, walker, AT(2250, 600));
    drill_run(&drill, 26 * SECOND);
    assert_int_equal(unit_of(arena, walker, 0).state, MUSTER_ARRIVED);
    assert_int_equal(count_in(arena, squad, MUSTER_QUEUED), squad.count);
    assert_int_equal(formation_of(&drill).waits_for.serial, late.first);
    arena_close(arena);
}

static void formations_that_cross_between_two_rocks_all_arrive(void **state) {
    (void)state;
    for (uint32_t turn = 0; turn < 6; turn++) {
        Arena *arena = arena_new(1600, 1600);
        arena->label = turn;
        add_circle(&arena->terrain, AT(720, 830), 25);
        add_circle(&arena->terrain, AT(910, 740), 75);
        arena_open(arena);
        Drill drills[3];
        for (uint32_t i = 0; i < LENGTH_OF(drills); i++) {
            double degrees = 20 * turn + 120 * i;
            drills[i] = march(arena, spawn(arena, turned(AT(800, 800), degrees, AT(400, 0)), 14 + 15 * i),
                              turned(AT(800, 800), degrees, AT(-250, 0)), (muster_stance){0});
        }
        run_until_rest(arena, 90);
        for (uint32_t i = 0; i < LENGTH_OF(drills); i++)
            assert_int_equal(order_of(arena, drills[i].order).result, MUSTER_RESULT_ARRIVED);
        arena_close(arena);
    }
}

static void with_no_room_to_reform_the_members_go_straight_to_their_places(void **state) {
    (void)state;
    Arena *arena = arena_new(1200, 1200);
    add_barrier(arena, 1000, 50);
    Squad squad = spawn(arena_open(arena), WEST, 9);
    Drill drill = march(arena, squad, AT(1100, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_until(&drill, MUSTER_FORMATION_RELEASED, 15);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true(apart(slot_of(arena, squad, i).at, slot_of(arena, squad, i).place) == 0);
    run_without_stalls(&drill, 20);
    arena_close(arena);
}

static void dormant_slots_lie_on_the_ground_and_nobody_slows_the_waiting_anchor(void **state) {
    (void)state;
    for (int x = 1120; x < 1240; x += 20) {
        Arena *arena = arena_new(2400, 1200);
        add_barrier(arena, 1000, 50);
        add_circle(&arena->terrain, AT(x, 690), 20);
        Squad squad = spawn(arena_open(arena), WEST, 9);
        Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 0));
        drill_until(&drill, MUSTER_FORMATION_RELEASED, 15);
        drill_run(&drill, 1);
        for (uint32_t i = 0; i < squad.count; i++)
            assert_true(clearance(&arena->terrain, slot_of(arena, squad, i).at) >= 10 - ROUNDING);
        assert_int_equal(formation_of(&drill).waits_for.serial, 0);
        run_without_stalls(&drill, 25);
        arena_close(arena);
    }
}

// Its slot sweeps through the tree while it is out of sight behind the wall.
static void a_far_member_finds_routes_to_a_slot_that_passes_through_trees(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 0, 300, 1500, 30);
    for (int x = 600; x < 1600; x += 150) add_circle(&arena->terrain, AT(x, 530), 30);
    Squad squad = spawn(arena_open(arena), WEST, 4),
          far = spawn_one(arena, (muster_block){.at = AT(300, 100), .optional = true});
    Drill drill = march(arena, squad, AT(2000, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_run(&drill, 5);
    command_squad(arena, far, (muster_command){MUSTER_DO_JOIN, .with = {squad.first}});
    drill_until_rest(&drill, 40);
    assert_int_equal(count_in(arena, both(squad, far), MUSTER_ARRIVED), 5);
    assert_int_equal(formation_of(&drill).cause, MUSTER_CAUSE_MEMBER_JOINED);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_member_is_let_through_the_ranks_to_its_slot),
        cmocka_unit_test(ranks_that_wait_for_a_straggler_let_a_walker_by),
        cmocka_unit_test(formations_that_cross_between_two_rocks_all_arrive),
        cmocka_unit_test(with_no_room_to_reform_the_members_go_straight_to_their_places),
        cmocka_unit_test(dormant_slots_lie_on_the_ground_and_nobody_slows_the_waiting_anchor),
        cmocka_unit_test(a_far_member_finds_routes_to_a_slot_that_passes_through_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
