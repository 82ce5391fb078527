// Narrow places where units could wait for each other for ever.
#include "stage.h"

// Each # of the picture is a square wall. The picture's top left corner is the map's.
static Arena *arena_of_picture(const char *const *rows, size_t count, double cell, bool is_transposed) {
    double width = cell * (double)strlen(rows[0]), height = cell * (double)count;
    Arena *arena = is_transposed ? arena_new(height, width) : arena_new(width, height);
    arena->label = is_transposed;
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; rows[row][column];) {
            size_t run_length = strspn(rows[row] + column, "#");
            double along = cell * (double)column, down = cell * (double)row,
                   length = cell * (double)run_length;
            if (run_length && is_transposed) add_rect(&arena->terrain, down, along, cell, length);
            if (run_length && !is_transposed) add_rect(&arena->terrain, along, down, length, cell);
            column += run_length + 1;
            if (column > strlen(rows[row])) break;
        }
    return arena_open(arena);
}

static muster_vec pictured(double x, double y, bool is_transposed) {
    return is_transposed ? AT(y, x) : AT(x, y);
}

static void two_armies_trade_places_through_a_stepped_passage(void **state) {
    (void)state;
    static const char *const PASSAGE[] = {
        "..............##########################..............",
        "..............##########################..............",
        ".................#######################..............",
        "..................##########....########..............",
        "..............##...########......#######..............",
        "..............###...######...##...######..............",
        "..............####...####...####..######..............",
        "..............#####..###...#####...#####..............",
        "..............#####...#...#######...####..............",
        "..............######.....#########...###..............",
        "..............#######...###########...................",
        "..............######################..................",
        "..............##########################..............",
        "..............##########################..............",
    };
    for (int is_transposed = 0; is_transposed < 2; is_transposed++) {
        Arena *arena = arena_of_picture(PASSAGE, LENGTH_OF(PASSAGE), 32, is_transposed);
        muster_vec west = pictured(190, 224, is_transposed), east = pictured(1540, 224, is_transposed);
        move(arena, spawn(arena, west, 50), east);
        move(arena, spawn(arena, east, 50), west);
        finish_calmly(trips_begin_bare(arena), 75, 10);
    }
}

static void nobody_stands_aside_for_a_gate_that_is_far_off(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 215) {
        Stage stage = stage_new(2400, degrees);
        stage_doors(&stage, 1, 40, 0);
        arena_open(stage.arena);
        Squad west = stage_army(&stage, -700, 0, 12), east = stage_army(&stage, 700, 0, 12);
        move(stage.arena, west, on_stage(&stage, 600, 0));
        move(stage.arena, east, on_stage(&stage, -600, 0));
        Trips *trips = trips_begin(stage.arena);
        trips_run(trips, 2.5);
        assert_between(seconds_queued_each(trips, trips->all), 0, 0.1);
        double widened = 0;
        for (uint32_t i = 0; i < trips->all.count; i++) {
            const Trip *trip = trip_of(trips, trips->all, i);
            widened += fabsf(in_scene(&stage, trip->at).y) - fabsf(in_scene(&stage, trip->start).y);
        }
        assert_between(widened / trips->all.count, -INFINITY, 5);
        finish_calmly(trips, 35, 2);
    }
}

static void lone_walkers_keep_right_in_a_maze(void **state) {
    (void)state;
    static const char *const MAZE[] = {
        ".....#.......", ".###.#.#####.", ".#...#.....#.", ".#.#######.#.", ".#.......#...",
        ".#######.###.", ".....#.......", "####.#.#####.", ".......#.....",
    };
    enum { CELL = 64, COLUMNS = 7, CELLS = 35 }; // counting only those in even rows and columns
    for (int is_transposed = 0; is_transposed < 2; is_transposed++) {
        Arena *arena = arena_of_picture(MAZE, LENGTH_OF(MAZE), CELL, is_transposed);
        muster_vec spots[CELLS];
        for (int i = 0; i < CELLS; i++) {
            int row = i / COLUMNS;
            spots[i] = pictured(CELL * (2 * (i % COLUMNS) + 0.5), CELL * (2 * row + 0.5), is_transposed);
        }
        for (int i = 0; i < CELLS; i++) move(arena, spawn(arena, spots[i], 1), spots[(11 * i + 17) % CELLS]);
        finish_calmly(trips_begin(arena), 40, 1.6);
    }
}

static void two_that_were_pushed_out_of_order_in_single_file_get_back(void **state) {
    (void)state;
    for (int is_transposed = 0; is_transposed < 2; is_transposed++)
        for (int gap = 30; gap <= 90; gap += 30) {
            static const char *const LEDGE[] = {
                "........................", "......############......", "......############......",
                "......############......", "......############......", "......############......",
            };
            Arena *arena = arena_of_picture(LEDGE, LENGTH_OF(LEDGE), 30, is_transposed);
            muster_vec places[] = {pictured(280, 15, is_transposed), pictured(280 + gap, 15, is_transposed)};
            Squad pair = {1, 2};
            for (uint32_t i = 0; i < 2; i++) move(arena, spawn(arena, places[i], 1), places[i]);
            run_until_rest(arena, 2);
            teleport(arena, one_of(pair, 1), pictured(200, 15, is_transposed));
            run_until_rest(arena, 40);
            assert_int_equal(count_in(arena, pair, MUSTER_ARRIVED), 2);
            for (uint32_t i = 0; i < 2; i++)
                assert_between(apart(unit_of(arena, pair, i).position, places[i]), 0, 10);
            arena_close(arena);
        }
}

static void a_door_lets_in_those_who_come_along_its_wall_without_a_pause(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 75) {
        Stage stage = stage_new(1600, degrees);
        stage_doors(&stage, 1, 28, 0);
        arena_open(stage.arena);
        for (int side = -1; side <= 1; side += 2)
            move(stage.arena, stage_army(&stage, -100, 400 * side, 20), on_stage(&stage, 500, 200 * side));
        Trips *trips = trips_begin(stage.arena);
        uint32_t through = 0, pause = 0, longest_pause = 0;
        while (through < trips->all.count && longest_pause < 10 * SECOND && trips_step(trips)) {
            uint32_t now = 0;
            for (uint32_t i = 0; i < trips->all.count; i++)
                now += in_scene(&stage, trip_of(trips, trips->all, i)->at).x > 0;
            pause = now > through || !through ? 0 : pause + 1;
            if (now > through) through = now;
            if (pause > longest_pause) longest_pause = pause;
        }
        assert_between(longest_pause, 0, SECOND);
        finish_calmly(trips, 25, 1);
    }
}

// Whether two who are well inside the arms walk toward each other in the same one.
static bool two_meet_in_an_arm(const Stage *stage, const Trips *trips) {
    bool is_walked[3][2] = {0};
    for (uint32_t i = 0; i < trips->all.count; i++) {
        const Trip *trip = trip_of(trips, trips->all, i);
        muster_vec at = in_scene(stage, trip->at), start = in_scene(stage, trip->start);
        double depth = apart(at, AT(0, 0));
        if (depth < 40 || depth > 260) continue;
        long arm = lround(atan2f(at.x, at.y) / M_PI_2), home = lround(atan2f(start.x, start.y) / M_PI_2);
        is_walked[arm + 1][arm == home] = true;
        if (is_walked[arm + 1][arm != home]) return true;
    }
    return false;
}

static void three_files_never_meet_inside_a_t_junction(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 100) {
        Stage stage = stage_new(1800, degrees);
        stage_wall(&stage, -300, -stage.beyond, 300, -16);
        for (int side = -1; side <= 1; side += 2) {
            stage_wall(&stage, 158 * side - 142, 16, 158 * side + 142, 300);
            add_turned_rect(&stage.arena->terrain, stage.middle, degrees + 90.0 + 45 * side, AT(350, -20),
                            AT(stage.beyond, 20));
        }
        arena_open(stage.arena);
        muster_vec ends[] = {on_stage(&stage, -620, 0), on_stage(&stage, 620, 0), on_stage(&stage, 0, 620)};
        for (int i = 0; i < 3; i++) move(stage.arena, spawn(stage.arena, ends[i], 20), ends[(i + 1) % 3]);
        Trips *trips = trips_begin_bare(stage.arena);
        uint32_t ticks_met = 0;
        while (trips_step(trips) && muster_tick(stage.arena->world) < 60 * SECOND)
            ticks_met += two_meet_in_an_arm(&stage, trips);
        assert_between(ticks_met, 0, 0);
        finish_calmly(trips, 60, 3);
    }
}

static void five_idlers_let_a_walker_out_of_a_dead_end_and_get_back_in(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 30) {
        Stage stage = stage_new(1000, degrees);
        stage_wall(&stage, 0, -200, 260, -15);
        stage_wall(&stage, 0, 15, 260, 200);
        stage_wall(&stage, 220, -20, 260, 20);
        arena_open(stage.arena);
        Squad idlers = stage_army(&stage, 30, 0, 1);
        for (int i = 1; i < 5; i++) idlers = both(idlers, stage_army(&stage, 30 + 30 * i, 0, 1));
        Squad walker = stage_army(&stage, 200, 0, 1);
        move(stage.arena, walker, on_stage(&stage, -350, 0));
        Trips *trips = trips_begin(stage.arena);
        trips_finish(trips, 40);
        assert_all_arrive(trips, walker);
        for (uint32_t i = 0; i < idlers.count; i++)
            assert_between(in_scene(&stage, trip_of(trips, idlers, i)->at).x, 20, 160);
        trips_end(trips);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_idlers_let_a_walker_out_of_a_dead_end_and_get_back_in),
        cmocka_unit_test(two_armies_trade_places_through_a_stepped_passage),
        cmocka_unit_test(nobody_stands_aside_for_a_gate_that_is_far_off),
        cmocka_unit_test(lone_walkers_keep_right_in_a_maze),
        cmocka_unit_test(two_that_were_pushed_out_of_order_in_single_file_get_back),
        cmocka_unit_test(a_door_lets_in_those_who_come_along_its_wall_without_a_pause),
        cmocka_unit_test(three_files_never_meet_inside_a_t_junction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
