// A type may have its own patience, arrival tolerance and repath cooldown.
#include "support/arena.h"

static double value_of(const Arena *arena, muster_type_id type, const char *key) {
    return muster_type_setting_value(arena->world, type, muster_setting_find(key));
}

static void a_value_is_read_back_refused_or_given_up(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(400, 400));
    muster_type_id type = define_type(arena, 10, 100);
    set_for_type(arena, type, "patience", 7);
    set(arena, "patience", 5);
    assert_true(value_of(arena, type, "patience") == 7 &&
                value_of(arena, (muster_type_id){0}, "patience") == 5);
    assert_true(value_of(arena, type, "margin") == 4 &&
                isnan(value_of(arena, (muster_type_id){2}, "patience")));
    assert_true(isnan(value_of(arena, type, "no such key")));
    const struct {
        uint32_t type;
        const char *key;
        double value;
        muster_status status;
    } bad[] = {{2, "patience", 1, MUSTER_ERROR_STALE_ID},
               {1, "margin", 1, MUSTER_ERROR_INVALID},
               {1, "patience", 0, MUSTER_ERROR_INVALID},
               {1, "patience", NAN, MUSTER_ERROR_INVALID},
               {1, "arrival_tolerance", 101, MUSTER_ERROR_INVALID},
               {1, "", 1, MUSTER_ERROR_INVALID}};
    uint64_t hash = muster_hash(arena->world);
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        muster_command command = {MUSTER_DO_SET_FOR_TYPE, .block.type = {bad[i].type},
                                  .setting = muster_setting_find(bad[i].key), .value = bad[i].value};
        assert_int_equal(try_command(arena, &command, NULL), bad[i].status);
    }
    assert_int_equal(muster_hash(arena->world), hash);
    set_for_type(arena, type, "patience", -1);
    assert_true(value_of(arena, type, "patience") == 5);
    arena_close(arena);
}

static void each_stalls_after_its_own_patience(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(600, 400));
    muster_type_id hasty = define_type(arena, 10, 100);
    set_for_type(arena, hasty, "patience", 1);
    Squad first = spawn_of(arena, hasty, AT(100, 100), 1), second = spawn(arena, AT(100, 300), 1);
    freeze(arena, both(first, second), 10);
    move(arena, both(first, second), AT(500, 200));
    run(arena, SECOND + 5);
    assert_true(count_in(arena, first, MUSTER_STALLED) && !count_in(arena, second, MUSTER_STALLED));
    run(arena, 2 * SECOND);
    assert_int_equal(count_in(arena, second, MUSTER_STALLED), 1);
    arena_close(arena);
}

static void places_and_arrivals_go_by_the_types_tolerance(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode < MUSTER_MODE_COUNT; mode++) {
        Arena *arena = arena_open(arena_new(1600, 900));
        muster_type_id loose = define_type(arena, 10, 100);
        set_for_type(arena, loose, "arrival_tolerance", 20);
        Squad squad = spawn_of(arena, loose, AT(200, 450), 9), others = spawn(arena, AT(200, 150), 9);
        muster_command command = {MUSTER_DO_MOVE, .to = {1000, 450}, .mode = mode};
        muster_order_id order = command_squad(arena, squad, command).order;
        command_squad(arena, others, command);
        run_until_rest(arena, 30);
        run(arena, SECOND);
        check_places_apart(arena);
        assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
        assert_int_equal(count_in(arena, both(squad, others), MUSTER_ARRIVED), 18);
        set_for_type(arena, loose, "arrival_tolerance", 0.5);
        assert_true(count_in(arena, squad, MUSTER_YIELDING) > 0 &&
                    count_in(arena, others, MUSTER_ARRIVED) == 9);
        run_until_rest(arena, 5);
        assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 9);
        arena_close(arena);
    }
}

static uint32_t searches_of_a_follower(double cooldown) {
    Arena *arena = arena_open(arena_new(2000, 400));
    muster_type_id type = define_type(arena, 10, 100);
    set_for_type(arena, type, "repath_cooldown", cooldown);
    Squad leader = spawn(arena, AT(200, 200), 1), follower = spawn_of(arena, type, AT(100, 200), 1);
    move(arena, leader, AT(1900, 200));
    muster_order_id order =
        command_squad(arena, follower, (muster_command){MUSTER_DO_FOLLOW, .with = {leader.first}}).order;
    run(arena, 12 * SECOND);
    uint32_t searches = order_of(arena, order).searches;
    arena_close(arena);
    return searches;
}

static void new_routes_come_no_sooner_than_the_types_cooldown(void **state) {
    (void)state;
    assert_in_range(searches_of_a_follower(3), 3, 5);
    assert_in_range(searches_of_a_follower(-1), 15, 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_read_back_refused_or_given_up),
        cmocka_unit_test(each_stalls_after_its_own_patience),
        cmocka_unit_test(places_and_arrivals_go_by_the_types_tolerance),
        cmocka_unit_test(new_routes_come_no_sooner_than_the_types_cooldown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
