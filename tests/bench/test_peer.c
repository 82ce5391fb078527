// DetourCrowd as the shadow of a session.
#include "bench/peer.h"
#include "support/playing.h"

#include <math.h>

typedef struct pair {
    scenario *plan;
    session *play;
    peer *other;
} pair;

static pair pair_of(scenario *plan) {
    pair both = {plan, must_start(plan), NULL};
    problem error;
    both.other = peer_create(both.play, peer_style_rival(), &error);
    REQUIRE(both.other);
    peer_listen(both.other, both.play);
    return both;
}

// Each text adds to its list. Group a is one unit at (100, 100).
static pair begin(const char *map, const char *units, const char *script) {
    return pair_of(must_load_json(format_text(
        "{'map': {'size': [1000, 600]%s}, 'types': {'big': {'radius': 30}, 'small': {'radius': 6}},"
        " 'units': [{'group': 'a', 'at': [100, 100]}%s], 'script': [%s]}",
        map, units, script)));
}

static muster_bodies shadow(pair both, double seconds) {
    for (int tick = 0; tick < seconds * MUSTER_TICKS_PER_SECOND; tick++) {
        problem error;
        must_step(both.play, 1);
        assert_true(peer_shadow(both.other, &error));
    }
    return peer_bodies(both.other);
}

static void end(pair both) {
    peer_destroy(both.other);
    session_destroy(both.play);
    scenario_free(both.plan);
}

static float gap(muster_vec at, float x, float y) {
    return hypotf(at.x - x, at.y - y);
}

#define EAST "{'do': 'move', 'group': 'a', 'to': [900, 100]}"

static void it_follows_orders_and_judges_its_own_arrival(void **state) {
    (void)state;
    pair both = begin("", "", EAST ", {'time': 2, 'do': 'move', 'group': 'a', 'to': [300, 500]}");
    muster_bodies bodies = shadow(both, 1.5);
    assert_true(bodies.state[0] == MUSTER_MOVING && bodies.position[0].x > 220 &&
                !peer_has_settled(both.other));
    assert_true(peer_milliseconds(both.other) > 0);
    bodies = shadow(both, 6);
    assert_true(bodies.state[0] == MUSTER_ARRIVED && gap(bodies.position[0], 300, 500) < 10 &&
                peer_has_settled(both.other));
    end(both);
}

static void it_keeps_its_places_when_musters_units_trade(void **state) {
    (void)state;
    pair both = begin(", 'walls': [{'rect': [480, 0, 40, 270]}, {'rect': [480, 330, 40, 270]}]",
                      ", {'group': 'b', 'at': [200, 300], 'count': 29}",
                      "{'do': 'move', 'group': ['a', 'b'], 'to': [800, 300]}");
    muster_vec first[30];
    muster_bodies bodies = shadow(both, 0.1), own = muster_inspect_bodies(session_world(both.play));
    for (int row = 0; row < 30; row++) first[row] = bodies.goal[row];
    bodies = shadow(both, 12);
    int kept = 0, traded = 0, shared = 0;
    for (int row = 0; row < 30; row++) {
        kept += gap(bodies.goal[row], first[row].x, first[row].y) == 0;
        traded += gap(own.goal[row], first[row].x, first[row].y) > 0;
        for (int other = 0; other < 30; other++)
            shared += gap(bodies.goal[row], own.goal[other].x, own.goal[other].y) == 0;
    }
    assert_true(traded > 5);
    assert_int_equal(kept, 30);
    assert_int_equal(shared, 30);
    end(both);
}

static void it_goes_round_a_new_wall_and_through_a_removed_one(void **state) {
    (void)state;
    pair both = begin(", 'walls': [{'id': 'door', 'rect': [700, 0, 20, 600]}]", "",
                      EAST ", {'time': 1, 'do': 'add_wall', 'rect': [400, 0, 20, 300]}, {'time': 2, 'do': "
                           "'remove_wall', 'id': 'door'}");
    float lowest = 0;
    for (int look = 0; look < 130; look++) lowest = fmaxf(lowest, shadow(both, 0.1).position[0].y);
    assert_true(lowest > 300 && gap(peer_bodies(both.other).position[0], 900, 100) < 10);
    end(both);
}

static void it_takes_links_and_is_slowed_by_areas(void **state) {
    (void)state;
    pair both = begin(", 'walls': [{'rect': [500, 0, 40, 600]}], 'links': [{'from': [460, 100], 'to': [580, "
                      "100]}], 'areas': [{'rect': [0, 0, 200, 600], 'cost': 4}]",
                      "", EAST);
    assert_true(fabsf(shadow(both, 2).position[0].x - 150) < 5);
    assert_int_equal(shadow(both, 12).state[0], MUSTER_ARRIVED);
    assert_true(gap(peer_bodies(both.other).position[0], 900, 100) < 10);
    end(both);
}

static void where_areas_overlap_the_last_counts(void **state) {
    (void)state;
    // A road over a marsh, the long way round.
    pair both =
        begin(", 'areas': [{'rect': [0, 0, 1000, 600], 'cost': 8}, {'rect': [60, 60, 80, 380], 'cost': 1},"
              " {'rect': [60, 360, 880, 80], 'cost': 1}, {'rect': [860, 60, 80, 380], 'cost': 1}]",
              "", EAST);
    assert_true(shadow(both, 2).position[0].y > 250);
    assert_int_equal(shadow(both, 38).state[0], MUSTER_ARRIVED);
    end(both);
}

static void its_bodies_move_evenly_between_its_steps(void **state) {
    (void)state;
    pair both = begin("", "", EAST);
    REQUIRE(peer_ticks_per_step(both.other) == 3);
    float x = shadow(both, 1).position[0].x;
    for (int tick = 0; tick < 30; tick++) {
        muster_bodies bodies = shadow(both, 0.01);
        assert_float_equal(bodies.position[0].x - x, 100.0 / MUSTER_TICKS_PER_SECOND, 0.1);
        assert_float_equal(bodies.velocity[0].x, 100, 6);
        x = bodies.position[0].x;
    }
    end(both);
}

// Its way has far more polygons than a corridor of DetourCrowd's holds.
static void it_walks_a_very_long_route_to_its_end(void **state) {
    (void)state;
    enum { TURNS = 160, PITCH = 50 };
    const char *walls = "";
    for (int i = 1; i <= TURNS; i++)
        walls =
            format_text("%s%s{'rect': [%d, %d, 10, 60]}", walls, i > 1 ? ", " : "", i * PITCH, i % 2 * 40);
    pair both = pair_of(must_load_json(
        format_text("{'map': {'size': [%d, 100], 'walls': [%s]}, 'units': [{'group': 'a', 'at': [25, 50]}],"
                    " 'script': [{'do': 'move', 'group': 'a', 'to': [%d, 50]}]}",
                    (TURNS + 2) * PITCH, walls, (TURNS + 1) * PITCH)));
    for (int second = 0; shadow(both, 1).state[0] == MUSTER_MOVING; second++) assert_true(second < 300);
    assert_int_equal(peer_bodies(both.other).state[0], MUSTER_ARRIVED);
    end(both);
}

static void it_is_frozen_teleported_and_knocked_back(void **state) {
    (void)state;
    pair both = begin("", "",
                      "{'do': 'freeze', 'group': 'a', 'seconds': 1}, " EAST
                      ", {'time': 2, 'do': 'stop', 'group': 'a'},"
                      "{'time': 3, 'do': 'teleport', 'group': 'a', 'to': [500, 400]}, {'time': 4, 'do': "
                      "'knockback', 'group': 'a', 'by': [0, 80]}");
    assert_true(gap(shadow(both, 1).position[0], 100, 100) < 1);
    assert_true(shadow(both, 1).position[0].x > 170);
    assert_true(gap(shadow(both, 1.5).position[0], 500, 400) < 1);
    assert_true(gap(shadow(both, 1.5).position[0], 500, 480) < 1);
    end(both);
}

static void a_holder_that_plugs_the_way_stalls_it(void **state) {
    (void)state;
    pair both =
        begin(", 'walls': [{'rect': [480, 0, 40, 60]}, {'rect': [480, 140, 40, 460]}]",
              ", {'group': 'b', 'at': [500, 100], 'type': 'big'}", "{'do': 'hold', 'group': 'b'}, " EAST);
    muster_bodies bodies = shadow(both, 40);
    assert_true(bodies.state[1] == MUSTER_HOLDING && gap(bodies.position[1], 500, 100) < 1);
    assert_true(bodies.state[0] == MUSTER_STALLED && peer_has_settled(both.other));
    end(both);
}

static void units_come_and_go_in_new_sizes_and_numbers(void **state) {
    (void)state;
    pair both = begin(
        "", "",
        EAST ", {'time': 1, 'do': 'spawn', 'group': 'b', 'at': [500, 400], 'count': 150, 'type': 'small'},"
             "{'time': 2, 'do': 'remove', 'group': 'b'}, {'time': 3, 'do': 'spawn', 'group': 'c', 'at': "
             "[200, 400], 'type': 'big'}");
    assert_int_equal(shadow(both, 1.5).count, 151);
    muster_bodies bodies = shadow(both, 8);
    uint32_t living = 0;
    for (uint32_t row = 0; row < bodies.count; row++) {
        living += bodies.id[row].serial != 0;
        if (bodies.id[row].serial > 1)
            assert_true(bodies.radius[row] == 30 && gap(bodies.position[row], 200, 400) < 1);
    }
    assert_int_equal(living, 2);
    assert_int_equal(bodies.state[0], MUSTER_ARRIVED);
    end(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_follows_orders_and_judges_its_own_arrival),
        SCRATCH_TEST(it_keeps_its_places_when_musters_units_trade),
        SCRATCH_TEST(it_goes_round_a_new_wall_and_through_a_removed_one),
        SCRATCH_TEST(it_takes_links_and_is_slowed_by_areas),
        SCRATCH_TEST(where_areas_overlap_the_last_counts),
        SCRATCH_TEST(its_bodies_move_evenly_between_its_steps),
        SCRATCH_TEST(it_walks_a_very_long_route_to_its_end),
        SCRATCH_TEST(it_is_frozen_teleported_and_knocked_back),
        SCRATCH_TEST(a_holder_that_plugs_the_way_stalls_it),
        SCRATCH_TEST(units_come_and_go_in_new_sizes_and_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
