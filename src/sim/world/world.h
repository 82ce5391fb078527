// A world is its layers, each of which knows only those before it.
#ifndef SIM_WORLD_WORLD_H
#define SIM_WORLD_WORLD_H

#include "muster_inspect.h"
#include "sim/contact/contact.h"
#include "sim/formation/formations.h"
#include "sim/orders/planner.h"
#include "sim/steer/steering.h"
#include "sim/world/heaps.h"
#include "sim/world/movement.h"
#include "sim/world/query_room.h"

struct muster_world {
    Memory memory;
    Settings settings;
    Nav nav;
    Units units;
    Field field;
    Orders orders;
    Planner planner;
    Formations formations;

    Queues queues;
    Steering steering;
    Movement movement;
    Contact contact;
    Keys thaws;             // a heap of frozen units, by the tick on which they can move again
    bool events_read;       // a step has ended, so the next change starts a new list of events
    uint32_t former_events; // how many the step before the last had
    bool events_have_gaps;  // a command since the last step was carried out short of memory
    double phase_seconds[MUSTER_PHASE_COUNT];
    AwakeBodies awake_bodies;
    Heaps heaps;                // scratch, for putting bodies down
    DiscGrid put_down;          // scratch, likewise
    const Walls *coming_wall;   // while the units under it are put down; else NULL
    Indices members;            // scratch: the units of a command
    ARRAY(uint8_t) chain_marks; // scratch, for repairs
    Indices marks;              // scratch: a bit for each unit, set if it is one of `members`
    QueryRoom query_room;
};

// Makes room for a number of units in everything that a tick needs for each.
bool world_reserve(muster_world *world, uint32_t rows);

// After a step or a restore, which may have moved any unit and changed any mesh.
void world_follow_with_queries(muster_world *world);

// With any change: drops the events that the host has had its chance to read, which are the first `read`.
void world_begin_change(muster_world *world, uint32_t read);

// Before a step: ends what the commands had under way, and gives back the scratch that is no longer needed.
void world_begin_step(muster_world *world);

enum { MARKS_IN_A_WORD = 32 };

static inline bool world_is_member(const muster_world *world, uint32_t unit) {
    return world->marks.at[unit / MARKS_IN_A_WORD] >> unit % MARKS_IN_A_WORD & 1;
}

bool world_add_member(muster_world *world, uint32_t unit); // harmless if it is one; false for want of memory
void world_drop_member(muster_world *world, uint32_t unit);
void world_clear_members(muster_world *world);

#endif
