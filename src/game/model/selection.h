// A set of units, and the ways that the pointer picks them.
#ifndef GAME_MODEL_SELECTION_H
#define GAME_MODEL_SELECTION_H

#include "game/draw/geometry.h"
#include "muster_inspect.h"

// Zeroed, it is empty. A function that returns false ran out of memory, and leaves a valid set.
typedef struct selection {
    muster_unit_id *units;
    uint32_t count;
    bool *is_member;   // by serial
    uint32_t capacity; // of both arrays
} selection;

static inline bool selection_has(const selection *set, muster_unit_id unit) {
    return unit.serial < set->capacity && set->is_member[unit.serial];
}

void selection_free(selection *set);
void selection_clear(selection *set);
bool selection_add(selection *set, muster_unit_id unit);
bool selection_add_all(selection *set, const selection *others);

// What Shift does: adds `others`, or removes them if they are all in the set already.
bool selection_toggle(selection *set, const selection *others);

// Adds the bodies that touch `area`; with `type`, only those of that type.
bool selection_add_area(selection *set, const muster_bodies *bodies, box area, const muster_type_id *type);

// Keeps the units of one team: that of `like` if it is in the set, or else the team that has the most there.
bool selection_keep_one_team(selection *set, const muster_bodies *bodies, muster_unit_id like);

// Drops the units that no longer exist.
void selection_prune(selection *set, const muster_world *world);

// How many of them still exist.
uint32_t selection_living(const selection *set, const muster_world *world);

// The mean position of those that exist, of whom there must be some, `lag` seconds ago.
vec selection_centre(const selection *set, const muster_bodies *bodies, float lag);

// The unit whose edge is nearest to `place`, if it is within `reach`; or else null. A flyer
// hides what is under it.
muster_unit_id unit_at(const muster_bodies *bodies, vec place, float reach);

#endif
