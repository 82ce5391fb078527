// Narrow gates that follow each other closely: files must not meet in the pocket between them.
#include "trips.h"

// Each crowd goes to the end that is `step` further on in the list. Closes the arena.
static void change_ends(Arena *arena, const muster_vec *ends, uint32_t count, uint32_t step, uint32_t each) {
    arena_open(arena);
    for (uint32_t i = 0; i < count; i++) move(arena, spawn(arena, ends[i], each), ends[(i + step) % count]);
    Trips *trips = trips_begin(arena);
    trips_finish(trips, 70);
    assert_all_arrive(trips, trips->all);
    assert_between(reversals_each(trips, trips->all), 0, 3);
    trips_end(trips);
}

static void add_wall_with_door(Arena *arena, double x, double door_y) {
    add_rect(&arena->terrain, x, 0, 40, door_y - 15);
    add_rect(&arena->terrain, x, door_y + 15, 40, FIELD_HEIGHT - door_y - 15);
}

static void two_crowds_change_sides_through_an_airlock(void **state) {
    (void)state;
    for (uint32_t offset = 0; offset <= 150; offset += 150) {
        Arena *arena = field();
        arena->label = offset;
        add_wall_with_door(arena, MID_X - 70, MID_Y);
        add_wall_with_door(arena, MID_X + 30, MID_Y + offset);
        change_ends(arena, (muster_vec[]){WEST, EAST}, 2, 1, 40);
    }
}

static void three_files_share_a_t_junction(void **state) {
    (void)state;
    for (uint32_t width = 30; width <= 50; width += 20) {
        Arena *arena = field();
        arena->label = width;
        double half = width / 2.0;
        add_rect(&arena->terrain, 500, 0, 600, 300 - half);
        add_rect(&arena->terrain, 500, 300 + half, 300 - half, 300);
        add_rect(&arena->terrain, MID_X + half, 300 + half, 300 - half, 300);
        add_rect(&arena->terrain, 0, 560, 500, 40);
        add_rect(&arena->terrain, 1100, 560, 500, 40);
        change_ends(arena, (muster_vec[]){AT(180, 280), AT(1420, 280), AT(MID_X, 860)}, 3, 1, 15);
    }
}

static void four_files_share_a_narrow_crossing(void **state) {
    (void)state;
    Arena *arena = arena_new(1600, 1600);
    muster_vec middle = AT(800, 800), ends[4];
    for (int quarter = 0; quarter < 4; quarter++) {
        add_turned_rect(&arena->terrain, middle, 90 * quarter, AT(15, 15), AT(250, 250));
        // A fence from each block to the map's corner leaves no way around.
        add_turned_rect(&arena->terrain, middle, 90 * quarter + 45, AT(300, -20), AT(1130, 20));
        ends[quarter] = turned(middle, 90 * quarter, AT(580, 0));
    }
    change_ends(arena, ends, 4, 2, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_crowds_change_sides_through_an_airlock),
        cmocka_unit_test(three_files_share_a_t_junction),
        cmocka_unit_test(four_files_share_a_narrow_crossing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
