// Short commands for contact orders, and what must hold of them on every tick.
#ifndef TESTS_CONTACT_H
#define TESTS_CONTACT_H

#include "support/arena.h"

Squad spawn_team(Arena *arena, muster_vec at, uint32_t count, uint32_t team);
muster_order_id approach(Arena *arena, Squad squad, Squad targets, double reach);
muster_order_id approach_team(Arena *arena, Squad squad, uint32_t team, double reach);
muster_order_id approach_wall(Arena *arena, Squad squad, uint32_t wall, double reach);
muster_order_id shuttle(Arena *arena, Squad squad, uint32_t first_wall, uint32_t second_wall, double pause);
muster_order_id move_within(Arena *arena, Squad squad, muster_vec to, double within, muster_then then);

// Of the last step. A `serial` of 0 is any unit.
uint32_t count_events(const Arena *arena, muster_event_kind kind, uint32_t serial);

// A unit says that it is in reach exactly when it is, and has arrived only then.
void check_contact(const Arena *arena, uint32_t serial, const muster_unit_info *unit);

// Turns some random moves into approaches, shuttles, moves to within a distance and changes of speed.
// `walls` has room for two.
void contact_command(uint32_t *seed, const Terrain *terrain, const muster_world *world,
                     muster_command *command, muster_wall_id *walls);

#endif
