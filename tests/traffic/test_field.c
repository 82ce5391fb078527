// What units do about the crowds that the field shows them, and that the switches turn it off.
#include "stage.h"

static void send_through_the_middle(const Stage *stage, uint32_t armies, uint32_t each, double from) {
    for (uint32_t i = 0; i < armies; i++) {
        double degrees = stage->degrees + 360.0 * i / armies;
        move(stage->arena, spawn(stage->arena, turned(stage->middle, degrees, AT(from, 0)), each),
             turned(stage->middle, degrees, AT(-from, 0)));
    }
}

// Returns how many of the parked were moved by more than a radius.
static uint32_t march_past_parked(uint32_t degrees, uint32_t parked, uint32_t count, bool has_stream_rules) {
    Stage stage = stage_new(3000, degrees);
    set(arena_open(stage.arena), "stream_rules", has_stream_rules);
    Squad friends = stage_army(&stage, 0, 0, parked), army = stage_army(&stage, -1100, 30, count);
    Trips *trips = trips_begin_bare(stage.arena);
    trips_run(trips, 1);
    move(stage.arena, army, on_stage(&stage, 1100, 30));
    trips_finish(trips, has_stream_rules ? 45 : 90);
    assert_all_arrive(trips, army);
    uint32_t shoved = 0;
    for (uint32_t i = 0; i < parked; i++) shoved += trip_of(trips, friends, i)->strayed > 10;
    trips_end(trips);
    return shoved;
}

static void an_army_goes_round_a_thousand_parked_friends(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 125)
        assert_between(march_past_parked(degrees, 1000, 200, true), 0, 20);
}

static void without_stream_rules_a_squad_goes_through_parked_friends(void **state) {
    (void)state;
    assert_between(march_past_parked(0, 225, 20, true), 0, 5);
    assert_between(march_past_parked(0, 225, 20, false), 20, 225);
}

static void three_armies_cross_in_the_open(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 120; degrees += 50) {
        Stage stage = stage_new(2400, degrees);
        arena_open(stage.arena);
        send_through_the_middle(&stage, 3, 120, 850);
        finish_calmly(trips_begin_bare(stage.arena), 24, 0.5);
    }
}

static void four_armies_share_a_crossing_of_streets(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 60; degrees += 30) {
        Stage stage = stage_new(2000, degrees);
        for (int quarter = 0; quarter < 4; quarter++) {
            double turn = degrees + 90.0 * quarter;
            add_turned_rect(&stage.arena->terrain, stage.middle, turn, AT(60, 60), AT(400, 400));
            // A fence from each block leaves no way around.
            add_turned_rect(&stage.arena->terrain, stage.middle, turn + 45, AT(500, -20),
                            AT(stage.beyond, 20));
        }
        arena_open(stage.arena);
        send_through_the_middle(&stage, 4, 50, 720);
        finish_calmly(trips_begin_bare(stage.arena), 48, 2);
    }
}

static void a_lone_unit_is_never_queued(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        uint32_t random = seed;
        Arena *arena = field_with_door(20 + 6 * seed, 60 * seed);
        arena->label = seed;
        for (int rock = 0; rock < 12; rock++)
            add_circle(&arena->terrain,
                       AT((rock % 2 ? 450 : 1150) + random_between(&random, -60, 60), 40 + 80 * rock), 40);
        arena_open(arena);
        Squad walker = spawn_block(arena, (muster_block){define_vehicle(arena, 10, 100, seed % 2 ? 0 : 90),
                                                         AT(200, 200 * seed), .count = 1});
        move(arena, walker, AT(1400, 100));
        move_next(arena, walker, AT(200, 900));
        Trips *trips = trips_begin(arena);
        trips_finish(trips, 60);
        assert_all_arrive(trips, walker);
        assert_int_equal(trip_of(trips, walker, 0)->queued_ticks, 0);
        trips_end(trips);
    }
}

static bool dodges_a_stream(const Arena *arena, muster_unit_id id) {
    muster_passing passing;
    return muster_inspect_passing(arena->world, id, &passing) &&
           (passing.veer != 0 || passing.pace < 1 || passing.stops_for.serial || passing.is_in_band ||
            passing.keeps_right);
}

static bool minds_a_gate(const Arena *arena, muster_unit_id id) {
    muster_mind mind;
    muster_reason reason = unit_of(arena, (Squad){id.serial, 1}, 0).reason;
    REQUIRE(muster_inspect_mind(arena->world, id, &mind) == MUSTER_OK);
    return mind.gate >= 0 || reason == MUSTER_REASON_GATE_QUEUE || reason == MUSTER_REASON_GATE_OTHER_SIDE;
}

// Whether that holds for anybody in the next seconds. Closes the arena.
static bool ever_holds(Arena *arena, bool (*holds)(const Arena *arena, muster_unit_id id)) {
    bool held = false;
    for (uint32_t tick = 0; tick < 8 * SECOND && !held; tick++) {
        assert_int_equal(muster_step(arena->world), MUSTER_OK);
        for (uint32_t serial = 1; serial <= muster_unit_count(arena->world); serial++)
            held |= holds(arena, (muster_unit_id){serial});
    }
    arena_close(arena);
    return held;
}

static void streams_dodge_each_other_only_with_stream_rules(void **state) {
    (void)state;
    for (uint32_t armies = 2; armies <= 3; armies++)
        for (int is_on = 0; is_on < 2; is_on++) {
            Stage stage = stage_new(1400, 20);
            set(arena_open(stage.arena), "stream_rules", is_on);
            send_through_the_middle(&stage, armies, 40, 500);
            assert_int_equal(ever_holds(stage.arena, dodges_a_stream), is_on);
        }
}

static void units_mind_a_gate_only_with_gate_queues(void **state) {
    (void)state;
    for (int is_on = 0; is_on < 2; is_on++) {
        Stage stage = stage_new(1400, 20);
        stage_doors(&stage, 1, 30, 0);
        set(arena_open(stage.arena), "gate_queues", is_on);
        send_through_the_middle(&stage, 2, 20, 400);
        assert_int_equal(ever_holds(stage.arena, minds_a_gate), is_on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_army_goes_round_a_thousand_parked_friends),
        cmocka_unit_test(without_stream_rules_a_squad_goes_through_parked_friends),
        cmocka_unit_test(three_armies_cross_in_the_open),
        cmocka_unit_test(four_armies_share_a_crossing_of_streets),
        cmocka_unit_test(a_lone_unit_is_never_queued),
        cmocka_unit_test(streams_dodge_each_other_only_with_stream_rules),
        cmocka_unit_test(units_mind_a_gate_only_with_gate_queues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
