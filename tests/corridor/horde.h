// A crowd that marches from west to east in corridor mode.
#ifndef TESTS_HORDE_H
#define TESTS_HORDE_H

#include "support/arena.h"

#define WEST AT(300, 500)
#define EAST AT(2300, 500)

Arena *horde_field(void); // add the walls, then open it
muster_order_id march(Arena *arena, Squad squad, muster_vec to);
uint32_t count_in_ranks(const muster_world *world, Squad squad);

// From its first member to its last, along and across the march.
muster_vec extent_of(const Arena *arena, Squad squad);
void run_until_past(Arena *arena, Squad squad, double x); // every member

// Everyone arrives, and nobody stalls or is blocked on the way.
void check_all_arrive(Arena *arena, Squad squad, uint32_t most_seconds);

#endif
