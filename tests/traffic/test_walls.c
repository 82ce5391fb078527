// Ribbons, ranks and short cuts lead nobody into a wall, off the map or onto dear ground.
#include "stage.h"

enum { MOST_POINTS = 256, MOST_RIBBONS = 32, MARSH = 1 };

#define PROBE_STRIDE 15.0 // less than any wall is thick
#define GRAZE 5.0         // by which a line may cut a corner

static void assert_leg_is_open(const Arena *arena, muster_vec from, muster_vec to, const char *what) {
    int probes = 1 + (int)(apart(from, to) / PROBE_STRIDE);
    for (int i = 0; i <= probes; i++) {
        double share = (double)i / probes;
        muster_vec at = AT(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
        if (clearance(&arena->terrain, at) >= -GRAZE) continue;
        fail_msg("run %u, tick %u: %s from %.0f, %.0f to %.0f, %.0f is off the ground at %.0f, %.0f",
                 arena->label, muster_tick(arena->world), what, from.x, from.y, to.x, to.y, at.x, at.y);
    }
}

typedef struct MiddleLine {
    const Arena *arena;
    muster_vec last;
    uint32_t count;
} MiddleLine;

static void check_section(void *context, const muster_section *section) {
    MiddleLine *line = context;
    if (line->count++) assert_leg_is_open(line->arena, line->last, section->middle, "a middle line");
    line->last = section->middle;
}

// Returns the highest number of a crowd, which grows with every plan.
static uint32_t check_ribbons(const Arena *arena) {
    muster_ribbon ribbons[MOST_RIBBONS];
    uint32_t count =
                 muster_inspect_ribbons(arena->world, AT(0, 0), arena->terrain.size, ribbons, MOST_RIBBONS),
             crowd = 0;
    for (uint32_t i = 0; i < count; i++) {
        muster_inspect_sections(arena->world, ribbons[i].number, check_section,
                                &(MiddleLine){.arena = arena});
        if (ribbons[i].crowd > crowd) crowd = ribbons[i].crowd;
    }
    return crowd;
}

static void check_routes(const Trips *trips) {
    for (uint32_t i = 0; i < trips->all.count; i++) {
        muster_vec points[MOST_POINTS];
        uint32_t count = muster_route_read(trips->arena->world, (muster_unit_id){trips->all.first + i},
                                           points, MOST_POINTS);
        for (uint32_t k = 1; k < count; k++)
            assert_leg_is_open(trips->arena, points[k - 1], points[k], "a route");
    }
}

// Two armies trade places round a baffle each, and through two doors between those.
static void ribbons_and_routes_stay_on_the_ground_when_planned_again(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 125) {
        Stage stage = stage_new(2400, degrees);
        stage_doors(&stage, 2, 44, 400);
        stage_wall(&stage, -520, -250, -440, stage.beyond);
        stage_wall(&stage, 440, -stage.beyond, 520, 250);
        arena_open(stage.arena);
        move(stage.arena, stage_army(&stage, -850, 200, 60), on_stage(&stage, 850, -200));
        Squad second = stage_army(&stage, 850, -200, 60);
        Trips *trips = trips_begin_bare(stage.arena);
        trips_run(trips, 2);
        move(stage.arena, second, on_stage(&stage, -850, 200));
        uint32_t plans = 0;
        for (int second_of_run = 0; second_of_run < 30; second_of_run++) {
            trips_run(trips, 1);
            plans = (uint32_t)fmax(plans, check_ribbons(stage.arena));
            check_routes(trips);
        }
        assert_between(plans, 3, INFINITY);
        finish_calmly(trips, 55, 2);
    }
}

static void no_rank_of_a_corridor_leads_into_the_wall_beside_a_door(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 75) {
        Stage stage = stage_new(2000, degrees);
        bool is_head_on = degrees % 150 == 0;
        stage_doors(&stage, 1, is_head_on ? 180 : 50 + degrees / 5.0, 0);
        arena_open(stage.arena);
        Squad clump = is_head_on ? stage_army(&stage, -500, 0, 150) : stage_army(&stage, -450, 400, 100);
        command_squad(stage.arena, clump,
                      (muster_command){MUSTER_DO_MOVE, .to = on_stage(&stage, 600, is_head_on ? 0 : 200),
                                       .mode = MUSTER_MODE_CORRIDOR});
        Trips *trips = trips_begin_bare(stage.arena);
        uint32_t reservations = 0;
        while (trips_step(trips) && muster_tick(stage.arena->world) < 25 * SECOND)
            for (uint32_t i = 0; i < clump.count; i++) {
                uint32_t number;
                muster_vec position;
                if (!muster_inspect_reservation(stage.arena->world, (muster_unit_id){clump.first + i},
                                                &number, &position))
                    continue;
                reservations++;
                if (clearance(&stage.arena->terrain, trip_of(trips, clump, i)->at) < 10.5)
                    assert_leg_is_open(stage.arena, trip_of(trips, clump, i)->at, position,
                                       "a way to a position");
            }
        assert_true(reservations > 0);
        finish_calmly(trips, 32, 1);
    }
}

static void an_army_finds_its_places_among_square_pillars(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 90; degrees += 35) {
        Stage stage = stage_new(2400, degrees);
        for (int x = 100; x < 900; x += 160)
            for (int y = -370; y < 400; y += 160) stage_wall(&stage, x, y, x + 96, y + 96);
        arena_open(stage.arena);
        move(stage.arena, stage_army(&stage, -700, 100, 200), on_stage(&stage, 390, 80));
        finish_calmly(trips_begin_bare(stage.arena), 45, 6);
    }
}

static void a_lone_holder_beside_a_doorpost_is_walked_round(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 125)
        for (uint32_t count = 1; count <= 30; count += 29) {
            Stage stage = stage_new(1400, degrees);
            stage_doors(&stage, 1, 100, 0);
            arena_open(stage.arena);
            // The gap that it leaves to the post is too narrow, and lies on the shortest way.
            Squad holder = stage_army(&stage, -25, 27, 1), walkers = stage_army(&stage, -250, 350, count);
            tell(stage.arena, holder, MUSTER_DO_HOLD);
            move(stage.arena, walkers, on_stage(&stage, 300, 300));
            Trips *trips = trips_begin(stage.arena);
            trips_finish(trips, count == 1 ? 11 : 20);
            assert_all_arrive(trips, walkers);
            assert_between(farthest_strayed(trips, holder), 0, ROUNDING);
            trips_end(trips);
        }
}

static void add_marsh(const Stage *stage, double left, double top, double right, double bottom) {
    add_area(&stage->arena->terrain,
             RECT(stage->middle.x + left, stage->middle.y + top, right - left, bottom - top), MARSH, 12);
}

static bool is_in_an_area(const Terrain *terrain, muster_vec at) {
    for (uint32_t i = 0; i < terrain->area_count; i++)
        if (wall_distance(&terrain->areas[i].shape, at) < 0) return true;
    return false;
}

static void wagons_keep_to_a_causeway_through_a_marsh(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= 16; count *= 4)
        for (int side = -1; side <= 1; side += 2) {
            Stage stage = stage_new(2000, 0);
            stage.arena->label = count;
            add_marsh(&stage, -300, -1000, 300, -60);
            add_marsh(&stage, -300, 60, 300, 1000);
            arena_open(stage.arena);
            Squad wagons = spawn_sized(stage.arena, on_stage(&stage, -650, 400 * side), count, 14);
            move(stage.arena, wagons, on_stage(&stage, 650, 300));
            Trips *trips = trips_begin(stage.arena);
            double crawled = 0;
            while (trips_step(trips) && muster_tick(stage.arena->world) < 30 * SECOND)
                for (uint32_t i = 0; i < count; i++)
                    crawled += is_in_an_area(&stage.arena->terrain, trip_of(trips, wagons, i)->at);
            assert_between(crawled / count / SECOND, 0, 0.5);
            finish_calmly(trips, 30, 2);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ribbons_and_routes_stay_on_the_ground_when_planned_again),
        cmocka_unit_test(no_rank_of_a_corridor_leads_into_the_wall_beside_a_door),
        cmocka_unit_test(an_army_finds_its_places_among_square_pillars),
        cmocka_unit_test(a_lone_holder_beside_a_doorpost_is_walked_round),
        cmocka_unit_test(wagons_keep_to_a_causeway_through_a_marsh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
