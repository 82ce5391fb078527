// Layouts: the built-in ones for any number and mix, and authored ones with their roles and flaws.
#include "drill.h"

enum { MEDIC = 7, MOST_MEMBERS = 300 };

static const muster_slot_def ESCORT[] = {{"point", .at = {0, 60}},
                                         {"left", .at = {-50, 0}},
                                         {"right", .at = {90, 0}},
                                         {"rear", {20, -70}, .role = MEDIC}};

static void preview(const Arena *arena, Squad squad, muster_stance stance, muster_vec *offsets) {
    muster_unit_id ids[MOST_MEMBERS] = {0};
    for (uint32_t i = 0; i < squad.count; i++) ids[i].serial = squad.first + i;
    assert_int_equal(muster_layout_preview(arena->world, &stance, ids, squad.count, offsets, MOST_MEMBERS),
                     squad.count);
}

// Returns the width and depth.
static muster_vec check_pattern(const Arena *arena, Squad squad, muster_stance stance, double pitch) {
    muster_vec offsets[MOST_MEMBERS], low = {0}, high = {0};
    preview(arena, squad, stance, offsets);
    double x = 0, y = 0, nearest = INFINITY;
    for (uint32_t i = 0; i < squad.count; i++) {
        x += offsets[i].x;
        y += offsets[i].y;
        low = AT(fminf(low.x, offsets[i].x), fminf(low.y, offsets[i].y));
        high = AT(fmaxf(high.x, offsets[i].x), fmaxf(high.y, offsets[i].y));
        for (uint32_t other = 0; other < i; other++)
            nearest = fmin(nearest, apart(offsets[i], offsets[other]));
    }
    bool is_spaced = squad.count == 1 || (nearest >= pitch - ROUNDING && nearest < 1.1 * pitch);
    if (hypot(x, y) / squad.count > ROUNDING || !is_spaced)
        fail_msg("a %s of %u has its centroid at %g, %g, and slots %g apart",
                 muster_layout_name(stance.layout), squad.count, x / squad.count, y / squad.count, nearest);
    return AT(high.x - low.x, high.y - low.y);
}

static void built_in_layouts_are_centred_and_spaced_for_any_number_and_mix(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad large = spawn_sized(arena, AT(100, 100), 1, 24), small = spawn(arena, AT(1200, 600), MOST_MEMBERS);
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++)
        for (uint32_t count = 1; count <= MOST_MEMBERS; count += 1 + count / 40) {
            muster_stance stance = {.layout = {layout}};
            check_pattern(arena, (Squad){small.first, count}, stance, 30);
            check_pattern(arena, (Squad){large.first, count}, stance, 58);
            stance.spacing = count % 2 ? 45 : 5;
            stance.width = (float)(count % 7 * 50);
            check_pattern(arena, (Squad){small.first, count}, stance, count % 2 ? 45 : 30);
        }
    arena_close(arena);
}

static void a_line_is_one_rank_up_to_twenty_and_width_sets_the_front(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad more = spawn(arena, WEST, 21), twenty = {more.first, 20};
    muster_stance line = {.layout = {MUSTER_LAYOUT_LINE}}, column = {.layout = {MUSTER_LAYOUT_COLUMN}};
    assert_true(check_pattern(arena, twenty, line, 30).y == 0 && check_pattern(arena, more, line, 30).y > 0);
    assert_true(check_pattern(arena, twenty, column, 30).x == 0 &&
                check_pattern(arena, more, column, 30).x > 0);
    line.spacing = 40;
    line.width = 170;
    assert_true(apart(check_pattern(arena, twenty, line, 40), AT(160, 120)) < ROUNDING);
    arena_close(arena);
}

static void check_names_and_places(uint32_t layout, uint32_t count) {
    Arena *arena = arena_open(arena_new(3000, 3000));
    Squad squad = spawn(arena, AT(900, 1500), count);
    run_until_planned(arena, march(arena, squad, AT(1900, 1500), facing(layout, 30)).order);
    muster_slot_info slots[MOST_MEMBERS];
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = slot_of(arena, squad, i);
        assert_true(slots[i].name[0] && slots[i].moved == 0);
        assert_true(apart(slots[i].place,
                          turned(AT(1900, 1500), 30, AT(slots[i].offset.y, slots[i].offset.x))) < 0.1);
        for (uint32_t other = 0; other < i; other++)
            assert_string_not_equal(slots[i].name, slots[other].name);
    }
    arena_close(arena);
}

static void every_member_gets_a_slot_with_a_name_of_its_own(void **state) {
    (void)state;
    static const uint32_t counts[] = {1, 2, 7, 25, 65, 190};
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++)
        for (size_t i = 0; i < LENGTH_OF(counts); i++) check_names_and_places(layout, counts[i]);
}

static void a_role_is_a_hard_constraint(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad medic = spawn_one(arena, (muster_block){.at = AT(480, 600), .role = MEDIC});
    Squad all = both(medic, spawn(arena, WEST, 3));
    Drill drill = march(arena, all, AT(900, 600), facing(define_layout(arena, ESCORT, 4).serial, 90));
    drill_until_rest(&drill, 20);
    assert_string_equal(slot_of(arena, medic, 0).name, "rear");
    assert_true(apart(unit_of(arena, medic, 0).position, AT(880, 530)) <= 3);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), 4);
    arena_close(arena);
}

static void a_slot_whose_role_nobody_has_stays_empty_and_a_member_waits(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 4);
    muster_stance stance = {.layout = define_layout(arena, ESCORT, 4)};
    muster_outcome outcome = command_squad(arena, squad, march_command(AT(900, 600), stance));
    assert_contains(outcome.warning, "\"rear\"");
    run_until_rest(arena, 20);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 3);
    assert_int_equal(count_in(arena, squad, MUSTER_WAITING), 1);
    assert_int_equal(order_of(arena, outcome.order).allocation, MUSTER_ALLOCATION_PARTIAL);
    assert_int_equal(order_of(arena, outcome.order).result, MUSTER_RESULT_INCOMPLETE);
    arena_close(arena);
}

static void a_newcomer_to_a_full_layout_is_warned_of_and_gets_the_first_free_slot(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 3), newcomer = spawn(arena, AT(400, 800), 1);
    Drill drill = march(arena, squad, EAST, facing(define_layout(arena, ESCORT, 3).serial, 0));
    drill_run(&drill, SECOND);
    muster_outcome outcome =
        command_squad(arena, newcomer, (muster_command){MUSTER_DO_JOIN, .with = {squad.first}});
    assert_contains(outcome.warning, "only 3 slots");
    drill_run(&drill, SECOND);
    assert_int_equal(unit_of(arena, newcomer, 0).reason, MUSTER_REASON_NO_SLOT);
    assert_int_equal(order_of(arena, drill.order).allocation, MUSTER_ALLOCATION_PARTIAL);
    muster_slot_info freed = slot_of(arena, squad, 1);
    tell(arena, one_of(squad, 1), MUSTER_DO_REMOVE);
    drill_until_rest(&drill, 30);
    assert_string_equal(slot_of(arena, newcomer, 0).name, freed.name);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void slots_too_close_are_named_and_moved_apart(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad pair = spawn(arena, WEST, 2);
    muster_layout_id layout =
        define_layout(arena, (muster_slot_def[]){{"one", .at = {0, 0}}, {"two", .at = {12, 0}}}, 2);
    muster_unit_id ids[] = {{pair.first}, {pair.first + 1}};
    muster_error error;
    assert_int_equal(muster_layout_check(arena->world, layout, ids, 2, &error), MUSTER_ERROR_INVALID);
    assert_int_equal(error.item, 1);
    assert_contains(error.message, "\"two\"");
    Drill drill = march(arena, pair, AT(800, 600), facing(layout.serial, 0));
    drill_until_rest(&drill, 20);
    assert_int_equal(count_in(arena, pair, MUSTER_ARRIVED), 2);
    assert_true(apart(slot_of(arena, pair, 0).place, slot_of(arena, pair, 1).place) >= 30 - 2 * ROUNDING);
    arena_close(arena);
}

static void a_bad_layout_or_stance_is_refused_and_changes_nothing(void **state) {
    (void)state;
    Arena *arena = open_field();
    muster_unit_id unit = {spawn(arena, WEST, 1).first};
    const muster_slot_def twins[] = {{"a", .at = {0, 0}}, {"a", .at = {50, 0}}},
                          unnamed = {NULL, .at = {0, 0}}, nowhere = {"a", .at = {NAN, 0}};
    muster_command commands[] = {
        {MUSTER_DO_DEFINE_LAYOUT, .slots = twins, .slot_count = 2},
        {MUSTER_DO_DEFINE_LAYOUT, .slots = twins, .slot_count = 0},
        {MUSTER_DO_DEFINE_LAYOUT, .slots = &unnamed, .slot_count = 1},
        {MUSTER_DO_DEFINE_LAYOUT, .slots = &nowhere, .slot_count = 1},
        march_command(EAST, facing(MUSTER_LAYOUT_FIRST_DEFINED, 0)),
        march_command(EAST, facing(MUSTER_LAYOUT_LINE, NAN)),
        march_command(EAST, (muster_stance){.spacing = -1}),
        {MUSTER_DO_LAYOUT, .stance.width = INFINITY},
        {MUSTER_DO_JOIN, .with = {99}},
    };
    uint64_t hash = muster_hash(arena->world);
    for (size_t i = 0; i < LENGTH_OF(commands); i++) {
        commands[i].units = &unit;
        commands[i].unit_count = 1;
        assert_int_not_equal(try_command(arena, &commands[i], NULL), MUSTER_OK);
        assert_int_equal(muster_hash(arena->world), hash);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_layouts_are_centred_and_spaced_for_any_number_and_mix),
        cmocka_unit_test(a_line_is_one_rank_up_to_twenty_and_width_sets_the_front),
        cmocka_unit_test(every_member_gets_a_slot_with_a_name_of_its_own),
        cmocka_unit_test(a_role_is_a_hard_constraint),
        cmocka_unit_test(a_slot_whose_role_nobody_has_stays_empty_and_a_member_waits),
        cmocka_unit_test(a_newcomer_to_a_full_layout_is_warned_of_and_gets_the_first_free_slot),
        cmocka_unit_test(slots_too_close_are_named_and_moved_apart),
        cmocka_unit_test(a_bad_layout_or_stance_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
