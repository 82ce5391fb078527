// Vehicles. The arena checks their turn rate and their direction of travel on every tick.
// MUSTER_SEEDS=FIRST-LAST tries other mixes and doors.
#include "camp.h"

static Squad spawn_truck(Arena *arena, muster_vec at, double turn_rate) {
    return spawn_typed(arena, define_vehicle(arena, 14, 120, turn_rate), at, 1);
}

static Squad spawn_mix(Arena *arena, uint32_t *seed, muster_vec at) {
    Squad mix = spawn(arena, at, 1 + next_random(seed) % 8);
    for (int kind = 0; kind < 2; kind++) {
        double speed = random_between(seed, 80, 180), turn_rate = random_between(seed, 40, 240);
        muster_block block = {define_vehicle(arena, kind ? 14 : 10, speed, turn_rate), at,
                              1 + next_random(seed) % 4, .spacing = -1};
        block.heading = (float)(next_random(seed) % 360);
        mix = both(mix, spawn_block(arena, block));
    }
    return mix;
}

// On odd runs another mix comes the other way.
static void send_mixes(uint32_t label, muster_mode mode) {
    uint32_t seed = label * 2654435761u | 1;
    Arena *arena = arena_new(1200, 800);
    arena->label = label;
    double width = random_between(&seed, 36, 100), top = random_between(&seed, 100, 600),
           length = random_between(&seed, 10, 120);
    add_rect(&arena->terrain, 550, 0, length, top);
    add_rect(&arena->terrain, 550, top + width, length, 800);
    Squad all = spawn_mix(arena_open(arena), &seed, AT(250, 400));
    muster_command command = {MUSTER_DO_MOVE, .to = {950, 400}, .mode = mode, .stance = {.has_facing = true}};
    give(arena, all, command);
    if (label % 2) {
        Squad oncoming = spawn_mix(arena, &seed, command.to);
        command.to.x = 250;
        give(arena, oncoming, command);
        all = both(all, oncoming);
    }
    seconds_to_arrive(arena, all, 90);
    arena_close(arena);
}

static void it_turns_on_the_spot_before_it_drives_back(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad truck = spawn_truck(arena, MIDDLE, 60);
    move(arena, truck, WEST);
    run(arena, SECOND);
    assert_true(apart(unit_of(arena, truck, 0).position, MIDDLE) < 5);
    assert_true(degrees_between(unit_of(arena, truck, 0).heading, 0) > 55);
    assert_true(seconds_to_arrive(arena, truck, 10) < 7);
    arena_close(arena);
}

static void turning_is_no_stall(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    set(arena, "patience", 1);
    Squad truck = spawn_truck(arena, MIDDLE, 8);
    move(arena, truck, WEST);
    assert_true(seconds_to_arrive(arena, truck, 40) > 20);
    arena_close(arena);
}

static void it_takes_a_corner_in_an_arc_and_slows_for_a_tight_one(void **state) {
    (void)state;
    double slowest[2] = {INFINITY, INFINITY};
    for (int tight = 0; tight < 2; tight++) {
        Arena *arena = arena_new(1400, 800);
        add_rect(&arena->terrain, 0, 200, 600, 600);
        Squad truck = spawn_truck(arena_open(arena), AT(200, 170), 60);
        move(arena, truck, tight ? AT(640, 700) : AT(1200, 400));
        run(arena, SECOND);
        while (step_calmly(arena, truck) && unit_of(arena, truck, 0).route_left > 100)
            slowest[tight] = fmin(slowest[tight], speed_of(arena, truck, 0));
        seconds_to_arrive(arena, truck, 5);
        arena_close(arena);
    }
    assert_true(slowest[0] > 110 && slowest[1] < 80 && slowest[1] > 5);
}

static void it_never_orbits_a_goal_inside_its_turning_circle(void **state) {
    (void)state;
    for (int degrees = 30; degrees < 360; degrees += 50)
        for (int away = 20; away <= 140; away += 60) {
            Arena *arena = arena_open(arena_new(600, 400));
            Squad truck = spawn_truck(arena, AT(100, 200), 60);
            move(arena, truck, AT(580, 200));
            run(arena, SECOND);
            move(arena, truck, turned(unit_of(arena, truck, 0).position, degrees, AT(away, 0)));
            double swung = 0;
            for (bool active = true; active && swung < 270;) {
                double before = unit_of(arena, truck, 0).heading;
                active = step_calmly(arena, truck);
                swung += degrees_between(before, unit_of(arena, truck, 0).heading);
            }
            assert_int_equal(count_in(arena, truck, MUSTER_ARRIVED), 1);
            arena_close(arena);
        }
}

static void everyone_ends_facing_as_ordered_in_every_mode(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        Arena *arena = battlefield(0);
        Squad squad = spawn_truck(arena, WEST, 60);
        if (mode != MUSTER_MODE_SHARED) squad = both(squad, spawn(arena, WEST, 5));
        muster_order_id order = give(arena, squad,
                                     (muster_command){MUSTER_DO_MOVE, .to = MIDDLE, .mode = mode,
                                                      .stance = {.has_facing = true, .facing = 200}});
        while (order_of(arena, order).result != MUSTER_RESULT_ARRIVED) {
            REQUIRE(muster_tick(arena->world) < 25 * SECOND);
            step_calmly(arena, squad);
        }
        for (uint32_t i = 0; i < squad.count; i++)
            assert_true(degrees_between(unit_of(arena, squad, i).heading, 200) < 1);
        arena_close(arena);
    }
}

static void random_mixes_pass_random_doors(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(8);
    for (uint32_t label = seeds.first; label <= seeds.last; label++)
        for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode < MUSTER_MODE_COUNT; mode++)
            send_mixes(label, mode);
}

// The walker's place is the nearer, so the truck has to give way, and the alley's end is behind it.
static void swinging_to_and_fro_is_no_progress_for_a_cornered_truck(void **state) {
    (void)state;
    Arena *arena = arena_new(800, 400);
    add_rect(&arena->terrain, 400, 0, 400, 178);
    add_rect(&arena->terrain, 400, 222, 400, 178);
    add_rect(&arena->terrain, 530, 0, 270, 400);
    arena_open(arena);
    Squad truck = spawn_block(
              arena, (muster_block){define_vehicle(arena, 20, 80, 90), AT(508, 200), 1, .heading = -120}),
          all = both(truck, spawn(arena, AT(476, 194), 1));
    move(arena, truck, AT(100, 200));
    move(arena, one_of(all, 1), AT(497, 194));
    uint32_t swings = 0;
    double before = 0, last_turn = 0;
    for (int tick = 0; tick < 25 * SECOND; tick++) {
        run(arena, 1);
        double heading = unit_of(arena, truck, 0).heading, turn = remainder(heading - before, 360);
        swings += turn * last_turn < -1;
        before = heading;
        last_turn = turn;
    }
    assert_in_range(swings, 0, 5 * SECOND);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), 2);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swinging_to_and_fro_is_no_progress_for_a_cornered_truck),
        cmocka_unit_test(it_turns_on_the_spot_before_it_drives_back),
        cmocka_unit_test(turning_is_no_stall),
        cmocka_unit_test(it_takes_a_corner_in_an_arc_and_slows_for_a_tight_one),
        cmocka_unit_test(it_never_orbits_a_goal_inside_its_turning_circle),
        cmocka_unit_test(everyone_ends_facing_as_ordered_in_every_mode),
        cmocka_unit_test(random_mixes_pass_random_doors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
