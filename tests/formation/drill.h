// Formation orders in an arena, and a record of their events.
#ifndef TESTS_FORMATION_DRILL_H
#define TESTS_FORMATION_DRILL_H

#include "support/arena.h"

#define WEST AT(400, 600)
#define EAST AT(1700, 600)
#define OPEN_MARCH "forming moving_formed arrived"
#define THROUGH_A_GATE "forming moving_formed released reforming moving_formed arrived"

typedef struct Drill {
    Arena *arena;
    muster_order_id order;
    char states[512];                   // after validating, with spaces between them
    uint32_t given[MUSTER_CAUSE_COUNT]; // slot events
    uint32_t given_in_revision;         // of the last of them
} Drill;

typedef struct SlotNames {
    char of[64][MUSTER_SLOT_NAME_SIZE]; // by index in the squad; "" for a unit that has none or is gone
} SlotNames;

Arena *open_field(void);
void add_barrier(Arena *arena, double x, double door_width); // the door is at y = 600
muster_stance facing(uint32_t layout, double degrees);
muster_layout_id define_layout(Arena *arena, const muster_slot_def *slots, uint32_t count);
Squad spawn_one(Arena *arena, muster_block block);

muster_command march_command(muster_vec to, muster_stance stance);
Drill march(Arena *arena, Squad squad, muster_vec to, muster_stance stance);
void drill_run(Drill *drill, uint32_t ticks);
void drill_until(Drill *drill, muster_formation_state state, uint32_t most_seconds);
void drill_until_rest(Drill *drill, uint32_t most_seconds);

// Restores the world into `twin`, runs both for some ticks, and requires one hash.
void drill_run_with_twin(Drill *drill, muster_world *twin, uint32_t ticks);

muster_formation_info formation_of(const Drill *drill);
muster_slot_info slot_of(const Arena *arena, Squad squad, uint32_t index);
SlotNames slot_names(const Arena *arena, Squad squad);
uint32_t count_renamed(const SlotNames *before, const SlotNames *after); // of those that have a slot in both
double farthest_from_slot(const Arena *arena, Squad squad);
muster_vec extent_of(const Arena *arena, Squad squad);

#endif
