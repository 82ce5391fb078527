#include "corridor/horde.h"

Arena *horde_field(void) {
    return arena_new(2600, 1000);
}

muster_order_id march(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad,
                         (muster_command){MUSTER_DO_MOVE, .to = to, .mode = MUSTER_MODE_CORRIDOR})
        .order;
}

uint32_t count_in_ranks(const muster_world *world, Squad squad) {
    uint32_t count = 0, clump;
    muster_vec at;
    for (uint32_t i = 0; i < squad.count; i++)
        count += muster_inspect_reservation(world, (muster_unit_id){squad.first + i}, &clump, &at);
    return count;
}

static void find_bounds(const Arena *arena, Squad squad, muster_vec *low, muster_vec *high) {
    *low = arena->terrain.size;
    *high = AT(0, 0);
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_vec at = unit_of(arena, squad, i).position;
        *low = AT(fminf(low->x, at.x), fminf(low->y, at.y));
        *high = AT(fmaxf(high->x, at.x), fmaxf(high->y, at.y));
    }
}

muster_vec extent_of(const Arena *arena, Squad squad) {
    muster_vec low, high;
    find_bounds(arena, squad, &low, &high);
    return AT(high.x - low.x, high.y - low.y);
}

static void run_freely(Arena *arena, Squad squad) {
    run(arena, 1);
    assert_int_equal(count_in(arena, squad, MUSTER_STALLED) + count_in(arena, squad, MUSTER_BLOCKED), 0);
}

void run_until_past(Arena *arena, Squad squad, double x) {
    for (uint32_t tick = 0; tick < 40 * SECOND; tick++) {
        muster_vec low, high;
        find_bounds(arena, squad, &low, &high);
        if (low.x > x) return;
        run_freely(arena, squad);
    }
    fail_msg("the crowd does not pass %g", x);
}

void check_all_arrive(Arena *arena, Squad squad, uint32_t most_seconds) {
    for (uint32_t tick = 0;
         tick < most_seconds * SECOND && count_in(arena, squad, MUSTER_ARRIVED) < squad.count; tick++)
        run_freely(arena, squad);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    check_places_apart(arena);
}
