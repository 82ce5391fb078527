// Builds the parted field, and follows a squad across it.
#include "county.h"

Arena *plain(void) {
    return arena_new(1200, 800);
}

Arena *parted(int doors) {
    Arena *arena = plain();
    double top = 0;
    for (int door = 0; door <= doors; door++) {
        double bottom = door == doors ? arena->terrain.size.y : (door ? SIDE_DOOR_Y : MAIN_DOOR_Y) - 30.0;
        add_rect(&arena->terrain, WALL_X - 20, top, 40, bottom - top);
        top = bottom + 60;
    }
    return arena;
}

Crossing cross_over(Arena *arena, Squad squad, uint32_t most_seconds) {
    Crossing crossing = {INFINITY, -INFINITY, 0};
    bool began_east[MOST_SERIALS], crossed[MOST_SERIALS] = {0};
    for (uint32_t i = 0; i < squad.count; i++) began_east[i] = unit_of(arena, squad, i).position.x > WALL_X;
    uint32_t ticks = 0;
    do {
        if (++ticks > most_seconds * SECOND) run_until_rest(arena, 0); // which fails, and says who is left
        run(arena, 1);
        for (uint32_t i = 0; i < squad.count; i++) {
            muster_unit_info unit = unit_of(arena, squad, i);
            assert_true(unit.state != MUSTER_STALLED && unit.state != MUSTER_BLOCKED);
            if (crossed[i] || (unit.position.x > WALL_X) == began_east[i]) continue;
            crossed[i] = true;
            crossing.least_y = fmin(crossing.least_y, unit.position.y);
            crossing.most_y = fmax(crossing.most_y, unit.position.y);
        }
    } while (count_active(arena->world));
    for (uint32_t i = 0; i < squad.count; i++) assert_true(crossed[i]);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    crossing.seconds = (double)ticks / SECOND;
    return crossing;
}

double farthest_from(const Arena *arena, Squad squad, muster_vec point) {
    double farthest = 0;
    for (uint32_t i = 0; i < squad.count; i++)
        farthest = fmax(farthest, apart(unit_of(arena, squad, i).position, point));
    return farthest;
}

uint32_t count_east(const Arena *arena, Squad squad) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) count += unit_of(arena, squad, i).position.x > WALL_X;
    return count;
}
