// Echelons and companies, and layouts that widen as members join.
#include "drill.h"

enum { MOST_MEMBERS = 400 };

static Squad spawn_echelon(Arena *arena, muster_vec at, uint32_t count, float radius, int32_t echelon,
                           uint32_t tag) {
    muster_command define = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    define.type.radius = radius;
    define.type.echelon = echelon;
    muster_outcome outcome;
    REQUIRE(try_command(arena, &define, &outcome) == MUSTER_OK);
    return spawn_block(arena, (muster_block){outcome.type, at, count, .spacing = -1, .tag = tag});
}

// Of the places, for a formation that faces east.
static void bound_places(const Arena *arena, Squad squad, muster_vec *low, muster_vec *high) {
    *low = *high = slot_of(arena, squad, 0).place;
    for (uint32_t i = 1; i < squad.count; i++) {
        muster_vec at = slot_of(arena, squad, i).place;
        *low = AT(fminf(low->x, at.x), fminf(low->y, at.y));
        *high = AT(fmaxf(high->x, at.x), fmaxf(high->y, at.y));
    }
}

static double nearest_places(const Arena *arena, Squad squad) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < squad.count; i++)
        for (uint32_t other = 0; other < i; other++)
            nearest =
                fmin(nearest, apart(slot_of(arena, squad, i).place, slot_of(arena, squad, other).place));
    return nearest;
}

static void check_whole(const Arena *arena, Squad squad, muster_vec to) {
    double x = 0, y = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_slot_info slot = slot_of(arena, squad, i);
        assert_true(slot.moved == 0);
        x += slot.place.x;
        y += slot.place.y;
        for (uint32_t other = 0; other < i; other++)
            assert_string_not_equal(slot.name, slot_of(arena, squad, other).name);
    }
    assert_true(apart(AT(x / squad.count, y / squad.count), to) < 0.1);
    check_places_apart(arena);
}

static void check_echelons(uint32_t layout, uint32_t foot_count, uint32_t small_count, uint32_t large_count) {
    Arena *arena = arena_open(arena_new(4000, 3000));
    Squad large = spawn_echelon(arena, AT(900, 1500), large_count, 22, 7, 0),
          foot = spawn_echelon(arena, AT(500, 1200), foot_count, 10, -1, 0),
          small = spawn_echelon(arena, AT(500, 1800), small_count, 6, 0, 0),
          all = both(both(large, foot), small);
    run_until_planned(arena, march(arena, all, AT(2500, 1500), facing(layout, 0)).order);
    check_whole(arena, all, AT(2500, 1500));
    muster_vec low[3], high[3];
    const Squad in_order[] = {foot, small, large};
    for (int i = 0; i < 3; i++) bound_places(arena, in_order[i], &low[i], &high[i]);
    assert_true(low[0].x > high[1].x && low[1].x > high[2].x);
    if (foot_count > 2) assert_true(nearest_places(arena, foot) < 31);
    if (small_count > 2) assert_true(nearest_places(arena, small) < 23);
    arena_close(arena);
}

static void lower_echelons_stand_in_front_each_at_its_own_spacing(void **state) {
    (void)state;
    static const uint32_t counts[][3] = {{1, 1, 1}, {2, 1, 2},   {5, 3, 1},
                                         {8, 9, 4}, {24, 24, 4}, {90, 7, 12}};
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++)
        for (size_t i = 0; i < LENGTH_OF(counts); i++)
            check_echelons(layout, counts[i][0], counts[i][1], counts[i][2]);
}

static void companies_stand_two_spacings_apart_as_they_stood(void **state) {
    (void)state;
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++) {
        Arena *arena = arena_open(arena_new(3000, 2000));
        Squad middle = spawn_echelon(arena, AT(500, 1000), 9, 10, 0, 1),
              right = spawn_echelon(arena, AT(400, 1300), 14, 10, 0, 2),
              left = spawn_echelon(arena, AT(600, 700), 5, 10, 0, 3), all = both(both(middle, right), left);
        muster_stance stance = facing(layout, 0);
        stance.companies = 1;
        muster_unit_id ids[MOST_MEMBERS];
        muster_slot_preview slots[MOST_MEMBERS];
        for (uint32_t i = 0; i < all.count; i++) ids[i].serial = all.first + i;
        assert_int_equal(
            muster_move_preview(arena->world, &stance, AT(2000, 1000), ids, all.count, slots, MOST_MEMBERS),
            all.count);
        assert_true(slots[0].like.serial >= left.first);
        Drill drill = march(arena, all, AT(2000, 1000), stance);
        drill_until_rest(&drill, 40);
        assert_string_equal(drill.states, OPEN_MARCH);
        check_whole(arena, all, AT(2000, 1000));
        muster_vec low[3], high[3];
        const Squad in_order[] = {left, middle, right};
        for (int i = 0; i < 3; i++) bound_places(arena, in_order[i], &low[i], &high[i]);
        assert_true(fabsf(low[1].y - high[0].y - 60) < 0.5 && fabsf(low[2].y - high[1].y - 60) < 0.5);
        arena_close(arena);
    }
}

static void a_loss_moves_only_the_last_of_its_own_block(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad foot = spawn_echelon(arena, WEST, 16, 10, 1, 0),
          rear = spawn_echelon(arena, AT(250, 600), 8, 14, 2, 0), all = both(foot, rear);
    Drill drill = march(arena, all, EAST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_run(&drill, 3 * SECOND);
    SlotNames before = slot_names(arena, all);
    tell(arena, one_of(foot, 5), MUSTER_DO_REMOVE);
    muster_world_def def = def_of(&arena->terrain);
    muster_world *twin = muster_world_create(&def, NULL);
    drill_run_with_twin(&drill, twin, 5);
    SlotNames after = slot_names(arena, all);
    assert_in_range(count_renamed(&before, &after), 0, 1);
    assert_int_equal(drill.given[MUSTER_CAUSE_MEMBER_LOST], count_renamed(&before, &after));
    muster_world_destroy(twin);
    arena_close(arena);
}

static void joiners_make_the_layout_that_they_would_have_made_together(void **state) {
    (void)state;
    for (uint32_t layout = MUSTER_LAYOUT_LINE; layout < MUSTER_LAYOUT_FIRST_DEFINED; layout++) {
        Arena *arena = open_field();
        Squad first = spawn(arena, WEST, 1), others = spawn(arena, AT(250, 600), 59),
              all = both(first, others);
        Drill drill = march(arena, first, EAST, facing(layout, 0));
        drill_run(&drill, SECOND / 2);
        command_squad(arena, others, (muster_command){MUSTER_DO_JOIN, .with = {first.first}});
        drill_until_rest(&drill, 60);
        assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), all.count);
        muster_vec joined = extent_of(arena, all), low, high;
        run_until_planned(arena, march(arena, all, AT(700, 600), facing(layout, 0)).order);
        bound_places(arena, all, &low, &high);
        assert_true(apart(joined, AT(high.x - low.x, high.y - low.y)) < 10);
        arena_close(arena);
    }
}

// Each order leaves its seats behind, and they are swept while another formation needs its own.
static void a_formation_keeps_its_seats_through_many_orders_to_another(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad front = spawn_echelon(arena, AT(400, 250), 50, 10, 1, 0),
          busy = both(front, spawn_echelon(arena, AT(150, 250), 50, 10, 2, 0));
    march(arena, busy, AT(1500, 250), facing(MUSTER_LAYOUT_BOX, 0));
    Squad foot = spawn_echelon(arena, AT(400, 900), 7, 10, 1, 0),
          calm = both(foot, spawn_echelon(arena, AT(250, 900), 3, 10, 2, 0));
    run_until_planned(arena, march(arena, calm, AT(1500, 900), facing(MUSTER_LAYOUT_WEDGE, 0)).order);
    SlotNames before = slot_names(arena, calm);
    for (int i = 0; i < 60; i++)
        run_until_planned(
            arena, march(arena, busy, AT(1500 + 20 * (i % 2), 250), facing(MUSTER_LAYOUT_BOX, 0)).order);
    SlotNames after = slot_names(arena, calm);
    assert_int_equal(count_renamed(&before, &after), 0);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lower_echelons_stand_in_front_each_at_its_own_spacing),
        cmocka_unit_test(companies_stand_two_spacings_apart_as_they_stood),
        cmocka_unit_test(a_loss_moves_only_the_last_of_its_own_block),
        cmocka_unit_test(joiners_make_the_layout_that_they_would_have_made_together),
        cmocka_unit_test(a_formation_keeps_its_seats_through_many_orders_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
