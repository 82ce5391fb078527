// Where on the map each entry of a script happens. A group's orders are chained: each starts where the last
// one sent it, however far it has come by then.
#ifndef GAME_EDITOR_LEGS_H
#define GAME_EDITOR_LEGS_H

#include "game/draw/colour.h"
#include "game/editor/items.h"

// One group's part in one entry. An entry that goes nowhere has `to` on `from`.
typedef struct leg {
    const scenario_event *event;
    uint32_t group;
    vec from, to;
} leg;

typedef struct leg_list {
    leg *legs; // by time
    uint32_t count, capacity;
} leg_list;

// The caller frees `legs`. False for want of memory.
bool legs_find(const scenario *plan, leg_list *list);

// Where the entries before this tick have sent the group.
vec legs_place_before(const scenario *plan, const leg_list *list, uint32_t group, uint32_t tick);

// The first shape that the map or the script gives a door. NULL if there is none.
const muster_shape *door_shape(const scenario *plan, uint32_t door);

// As the group's first block is drawn.
colour plan_group_colour(const scenario *plan, uint32_t group);

#endif
