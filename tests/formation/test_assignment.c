// Who gets which slot, and when that may change: layout changes, joining, and the loss of members.
#include "drill.h"
#include "sim/formation/hungarian.h"

enum { MOST = 7 };

typedef struct Costs {
    uint32_t rows, columns;
    double of[MOST][MOST];
} Costs;

static double cost_of(const void *costs, uint32_t row, uint32_t column) {
    return ((const Costs *)costs)->of[row][column];
}

static double least_by_brute_force(const Costs *costs, uint32_t row, uint32_t taken) {
    if (row == costs->rows) return 0;
    double least = INFINITY;
    for (uint32_t column = 0; column < costs->columns; column++)
        if (!(taken >> column & 1))
            least = fmin(least,
                         costs->of[row][column] + least_by_brute_force(costs, row + 1, taken | 1u << column));
    return least;
}

static void the_hungarian_method_agrees_with_brute_force(void **state) {
    (void)state;
    uint32_t seed = 11;
    for (int trial = 0; trial < 2000; trial++) {
        Costs costs = {.columns = 1 + next_random(&seed) % MOST};
        costs.rows = 1 + next_random(&seed) % costs.columns;
        uint32_t range = trial % 2 ? 4 : 100000, taken = 0; // the small range makes ties
        for (int i = 0; i < MOST * MOST; i++) costs.of[i / MOST][i % MOST] = next_random(&seed) % range;
        Booth booths[MOST];
        Market market = {booths, costs.columns, cost_of, &costs};
        hungarian_open(&market);
        for (uint32_t row = 0; row < costs.rows; row++)
            assert_in_range(hungarian_seat(&market, row), 1, (row + 1) * costs.columns);
        double total = 0;
        for (uint32_t row = 0; row < costs.rows; row++) {
            REQUIRE(booths[row].column < costs.columns && !(taken >> booths[row].column & 1));
            taken |= 1u << booths[row].column;
            total += costs.of[row][booths[row].column];
        }
        assert_true(total == least_by_brute_force(&costs, 0, 0));
    }
}

static void slots_are_given_once_and_kept_around_a_corner(void **state) {
    (void)state;
    Arena *arena = arena_new(2000, 1600);
    add_rect(&arena->terrain, 0, 700, 1000, 900);
    Squad squad = spawn(arena_open(arena), AT(400, 350), 8);
    Drill drill = march(arena, squad, AT(1500, 1300), facing(MUSTER_LAYOUT_LINE, 90));
    drill_until(&drill, MUSTER_FORMATION_FORMING, 1);
    SlotNames first = slot_names(arena, squad);
    uint32_t revision = formation_of(&drill).revision;
    drill_until_rest(&drill, 40);
    SlotNames last = slot_names(arena, squad);
    assert_string_equal(drill.states, OPEN_MARCH);
    assert_int_equal(count_renamed(&first, &last), 0);
    assert_int_equal(formation_of(&drill).revision, revision);
    assert_int_equal(drill.given[MUSTER_CAUSE_ORDER], 8);
    muster_order_info order = order_of(arena, drill.order);
    assert_true(order.target_writes >= 8 && order.target_writes * 100 < order.member_ticks);
    arena_close(arena);
}

static void a_layout_change_is_one_revision_and_the_march_goes_on(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 8);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 0));
    drill_run(&drill, 5 * SECOND);
    muster_formation_info before = formation_of(&drill);
    assert_true(extent_of(arena, squad).x < 10);
    command_squad(arena, one_of(squad, 3),
                  (muster_command){MUSTER_DO_LAYOUT, .stance.layout = {MUSTER_LAYOUT_COLUMN}});
    drill_run(&drill, 1);
    muster_formation_info after = formation_of(&drill);
    assert_true(after.revision == before.revision + 1 && after.cause == MUSTER_CAUSE_LAYOUT);
    assert_true(apart(after.anchor, before.anchor) < 2);
    assert_int_equal(drill.given[MUSTER_CAUSE_LAYOUT], 8);
    assert_int_equal(drill.given_in_revision, after.revision);
    drill_until_rest(&drill, 25);
    assert_true(extent_of(arena, squad).y < 7);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void a_newcomer_gets_a_slot_and_the_others_keep_theirs(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 6), newcomer = spawn(arena, AT(900, 850), 1),
          all = both(squad, newcomer);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_LINE, 0));
    drill_run(&drill, 4 * SECOND);
    SlotNames before = slot_names(arena, all);
    command_squad(arena, newcomer, (muster_command){MUSTER_DO_JOIN, .with = {squad.first}});
    drill_until_rest(&drill, 30);
    SlotNames after = slot_names(arena, all);
    assert_int_equal(count_renamed(&before, &after), 0);
    assert_int_equal(drill.given[MUSTER_CAUSE_MEMBER_JOINED], 1);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), 7);
    assert_true(formation_of(&drill).members == 7 && extent_of(arena, all).x < 7);
    arena_close(arena);
}

static void joining_a_unit_in_no_formation_does_nothing(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad walker = spawn(arena, WEST, 1), other = spawn(arena, AT(100, 100), 1);
    move(arena, walker, EAST);
    command_squad(arena, other, (muster_command){MUSTER_DO_JOIN, .with = {walker.first}});
    run(arena, 5);
    assert_int_equal(unit_of(arena, other, 0).state, MUSTER_IDLE);
    arena_close(arena);
}

static void a_lost_member_moves_at_most_one_other(void **state) {
    (void)state;
    for (uint32_t lost = 0; lost < 9; lost += 2) {
        Arena *arena = open_field();
        Squad squad = spawn(arena, WEST, 9);
        Drill drill = march(arena, squad, AT(1100, 600), facing(MUSTER_LAYOUT_WEDGE, 0));
        drill_run(&drill, 3 * SECOND);
        SlotNames before = slot_names(arena, squad);
        uint32_t revision = formation_of(&drill).revision;
        tell(arena, one_of(squad, lost), lost % 4 ? MUSTER_DO_REMOVE : MUSTER_DO_STOP);
        drill_until_rest(&drill, 25);
        SlotNames after = slot_names(arena, squad);
        muster_formation_info formation = formation_of(&drill);
        assert_true(formation.revision == revision + 1 && formation.cause == MUSTER_CAUSE_MEMBER_LOST);
        assert_in_range(count_renamed(&before, &after), 0, 1);
        assert_int_equal(drill.given[MUSTER_CAUSE_MEMBER_LOST], count_renamed(&before, &after));
        assert_int_equal(muster_state_count(arena->world, MUSTER_ARRIVED), 8);
        assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_ARRIVED);
        arena_close(arena);
    }
}

static void losing_the_commander_fails_the_order_at_any_stage(void **state) {
    (void)state;
    static const uint32_t ticks[] = {0, 1, 10, 4 * SECOND};
    for (size_t i = 0; i < LENGTH_OF(ticks); i++) {
        Arena *arena = open_field();
        Squad squad = spawn(arena, WEST, 5),
              commander = spawn_one(arena, (muster_block){.at = AT(470, 600), .commander = true});
        Drill drill = march(arena, both(squad, commander), EAST, facing(MUSTER_LAYOUT_BOX, 0));
        drill_run(&drill, ticks[i]);
        tell(arena, commander, MUSTER_DO_REMOVE);
        drill_run(&drill, 5);
        if (order_of(arena, drill.order).result != MUSTER_RESULT_COMMANDER_LOST)
            fail_msg("it goes on after a loss on tick %u", ticks[i]);
        assert_int_equal(count_in(arena, squad, MUSTER_IDLE), 5);
        assert_contains(drill.states, "failed");
        arena_close(arena);
    }
}

static void a_new_order_to_everyone_loses_no_commander(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 3),
          all = both(squad, spawn_one(arena, (muster_block){.at = AT(470, 600), .commander = true}));
    Drill drill = march(arena, all, EAST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_run(&drill, SECOND);
    Drill next = march(arena, all, AT(500, 300), facing(MUSTER_LAYOUT_LINE, 0));
    drill_until_rest(&next, 15);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_CANCELLED);
    assert_int_equal(next.given[MUSTER_CAUSE_ORDER], 4);
    assert_string_equal(next.states, OPEN_MARCH);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hungarian_method_agrees_with_brute_force),
        cmocka_unit_test(slots_are_given_once_and_kept_around_a_corner),
        cmocka_unit_test(a_layout_change_is_one_revision_and_the_march_goes_on),
        cmocka_unit_test(a_newcomer_gets_a_slot_and_the_others_keep_theirs),
        cmocka_unit_test(joining_a_unit_in_no_formation_does_nothing),
        cmocka_unit_test(a_lost_member_moves_at_most_one_other),
        cmocka_unit_test(losing_the_commander_fails_the_order_at_any_stage),
        cmocka_unit_test(a_new_order_to_everyone_loses_no_commander),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
