// Mixed armies that are sent another way, ranks that crawl, and sites that hold no layout.
#include "drill.h"

typedef struct Army {
    Squad riders, foot, wagons, all;
} Army;

static Squad spawn_kind(Arena *arena, muster_vec at, uint32_t count, muster_type_def type) {
    muster_command define = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    define.type.radius = type.radius;
    define.type.speed = type.speed;
    define.type.echelon = type.echelon;
    if (type.turn_rate > 0) define.type.turn_rate = type.turn_rate;
    muster_outcome outcome;
    REQUIRE(try_command(arena, &define, &outcome) == MUSTER_OK);
    return spawn_block(arena, (muster_block){outcome.type, at, count, .spacing = -1});
}

// It ends formed on `at`, facing east.
static Army draw_up(Arena *arena, muster_vec at) {
    Army army;
    army.riders = spawn_kind(arena, AT(at.x - 200, at.y), 12,
                             (muster_type_def){.radius = 12, .speed = 150, .echelon = -1});
    army.foot = spawn(arena, AT(at.x - 400, at.y), 48);
    army.wagons = spawn_kind(arena, AT(at.x - 600, at.y), 4,
                             (muster_type_def){.radius = 20, .speed = 80, .echelon = 1, .turn_rate = 90});
    army.all = both(both(army.riders, army.foot), army.wagons);
    Drill drill = march(arena, army.all, at, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 30);
    return army;
}

static double mean_along(const Arena *arena, Squad squad, double degrees) {
    muster_vec way = turned(AT(0, 0), degrees, AT(1, 0));
    double sum = 0;
    for (uint32_t i = 0; i < squad.count; i++)
        sum += unit_of(arena, squad, i).position.x * way.x + unit_of(arena, squad, i).position.y * way.y;
    return sum / squad.count;
}

static void check_sent(double degrees, double way, uint32_t most_seconds) {
    Arena *arena = arena_open(arena_new(3000, 3000));
    arena->label = (uint32_t)(degrees + way);
    Army army = draw_up(arena, AT(1500, 1500));
    double start = mean_along(arena, army.foot, degrees);
    Drill drill = march(arena, army.all, turned(AT(1500, 1500), degrees, AT(way, 0)),
                        facing(MUSTER_LAYOUT_BOX, degrees));
    drill_run(&drill, SECOND);
    assert_int_equal(formation_of(&drill).state, MUSTER_FORMATION_RELEASED); // nobody is there yet
    assert_int_equal(formation_of(&drill).trigger, MUSTER_TRIGGER_DISORDER);
    drill_run(&drill, 2 * SECOND);
    assert_true(mean_along(arena, army.foot, degrees) > start + 130);
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, most_seconds - 3);
    assert_string_equal(drill.states, "forming released reforming moving_formed arrived");
    assert_true(mean_along(arena, army.riders, degrees) > mean_along(arena, army.foot, degrees));
    assert_true(mean_along(arena, army.foot, degrees) > mean_along(arena, army.wagons, degrees));
    arena_close(arena);
}

static void an_army_that_is_sent_back_or_aside_leaves_at_once_and_ends_in_order(void **state) {
    (void)state;
    check_sent(180, 350, 12);
    check_sent(180, 1200, 21);
    check_sent(90, 700, 14);
    check_sent(-135, 700, 14);
}

static void a_slight_turn_breaks_no_ranks(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3000, 3000));
    Army army = draw_up(arena, AT(1500, 1500));
    Drill drill = march(arena, army.all, AT(2400, 1800), (muster_stance){0});
    drill_until_rest(&drill, 20);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static void the_front_echelon_goes_round_the_flanks_also_in_a_restored_world(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3000, 3000)), *twin = arena_open(arena_new(3000, 3000));
    Army army = draw_up(arena, AT(1500, 1500));
    Drill drill = march(arena, army.all, AT(300, 1500), (muster_stance){0});
    drill_run(&drill, 2 * SECOND);
    drill_run_with_twin(&drill, twin->world, SECOND);
    uint32_t on_flanks = 0;
    for (uint32_t i = 0; i < army.riders.count; i++)
        on_flanks += fabsf(unit_of(arena, army.riders, i).position.y - 1500) > 120;
    assert_true(on_flanks >= army.riders.count * 2 / 3);
    arena_close(twin);
    arena_close(arena);
}

static void echelons_out_of_order_do_not_shove_their_way_into_a_column(void **state) {
    (void)state;
    Arena *arena = arena_new(3000, 3000);
    add_rect(&arena->terrain, 0, 1700, 1430, 200);
    add_rect(&arena->terrain, 1570, 1700, 1430, 200);
    set(arena_open(arena), "narrow_to", 3);
    Army army = draw_up(arena, AT(1750, 1450));
    double start = mean_along(arena, army.foot, 90);
    Drill drill = march(arena, army.all, AT(1500, 2400), (muster_stance){0});
    drill_run(&drill, 6 * SECOND);
    assert_true(mean_along(arena, army.foot, 90) > start + 200);
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 18);
    arena_close(arena);
}

static void vehicles_in_the_rear_wheel_at_the_pace_of_slow_ground(void **state) {
    (void)state;
    for (int degrees = 20; degrees <= 80; degrees += 30) {
        Arena *arena = arena_new(2400, 2000);
        arena->label = (uint32_t)degrees;
        add_area(&arena->terrain, RECT(1000, 0, 1400, 2000), 0, 2.5);
        add_rect(&arena->terrain, 1000, 0, 200, 700);
        Army army = draw_up(arena_open(arena), AT(800, 900));
        Drill drill = march(arena, army.all, turned(AT(1400, 850), -degrees, AT(400, 0)), (muster_stance){0});
        drill_until(&drill, MUSTER_FORMATION_ARRIVED, 50);
        assert_true(muster_tick(arena->world) < 46 * SECOND);
        arena_close(arena);
    }
}

static void members_trade_places_in_an_alley_that_holds_no_layout(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_rect(&arena->terrain, 0, 700, 1170, 140);
    add_rect(&arena->terrain, 1230, 700, 1170, 140);
    add_rect(&arena->terrain, 0, 905, 2400, 295);
    Squad squad = spawn_sized(arena_open(arena), AT(1400, 400), 60, 13);
    Drill drill = march(arena, squad, AT(1100, 870), facing(MUSTER_LAYOUT_COLUMN, 320));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 24);
    check_places_apart(arena);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_army_that_is_sent_back_or_aside_leaves_at_once_and_ends_in_order),
        cmocka_unit_test(a_slight_turn_breaks_no_ranks),
        cmocka_unit_test(the_front_echelon_goes_round_the_flanks_also_in_a_restored_world),
        cmocka_unit_test(echelons_out_of_order_do_not_shove_their_way_into_a_column),
        cmocka_unit_test(vehicles_in_the_rear_wheel_at_the_pace_of_slow_ground),
        cmocka_unit_test(members_trade_places_in_an_alley_that_holds_no_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
