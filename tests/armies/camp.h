// What the tests of teams, vehicles and aimed orders share.
#ifndef TESTS_ARMIES_CAMP_H
#define TESTS_ARMIES_CAMP_H

#include "support/arena.h"

#define WEST AT(250, 400)
#define MIDDLE AT(700, 400)
#define EAST AT(1150, 400)

Arena *battlefield(double door_width); // open; with a wall across its middle, unless the width is 0
Squad spawn_typed(Arena *arena, muster_type_id type, muster_vec at, uint32_t count);
Squad spawn_file(Arena *arena, muster_block block); // shoulder to shoulder, from north to south
muster_order_id give(Arena *arena, Squad squad, muster_command command);

// One tick, in which none of the squad may give up. Returns whether anybody is active.
bool step_calmly(Arena *arena, Squad squad);
double seconds_to_arrive(Arena *arena, Squad squad, uint32_t most_seconds); // calmly
double speed_of(const Arena *arena, Squad squad, uint32_t index);

#endif
