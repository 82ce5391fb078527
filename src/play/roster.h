// A session's names for things: which units make up each group, and what each type is called.
#ifndef PLAY_ROSTER_H
#define PLAY_ROSTER_H

#include "files/scenario/type_traits.h"
#include "files/text/names.h"
#include "muster.h"

typedef struct unit_list {
    muster_unit_id *ids;
    uint32_t count, capacity;
} unit_list;

typedef struct unit_group {
    unit_list units;
    bool is_marked;
    uint32_t next_marked; // one more than an index, or 0
} unit_group;

typedef struct named_type {
    char *name;
    muster_type_id id;
    type_traits traits;
} named_type;

// Zeroed, it is empty. Every function that returns false does so for want of memory.
typedef struct roster {
    name_table group_names;
    unit_group *groups; // one for each name
    uint32_t first_marked;
    uint32_t group_capacity;
    uint32_t *group_of; // by serial, since the world forgets the tag of a unit that has left
    uint32_t serials_known, serial_capacity;
    named_type *types;
    uint32_t type_count, type_capacity;
    uint32_t types_named; // more than `type_count` after a rewind, which may yet be undone
} roster;

bool unit_list_reserve(unit_list *list, uint32_t more);

bool roster_add_group(roster *names, const char *name, uint32_t *group);
bool roster_add_type(roster *names, const char *name, muster_type_id id, const type_traits *traits);
const char *roster_type_name(const roster *names, muster_type_id id); // NULL if it has none

// Room for `count` more units in a group, up to that serial.
bool roster_reserve(roster *names, uint32_t group, uint32_t count, uint32_t last_serial);

// Room must have been reserved.
void roster_enlist(roster *names, uint32_t group, muster_unit_id first, uint32_t count);

// Notes units that may have gone, so that pruning need look at their groups alone.
void roster_mark(roster *names, const muster_unit_id *units, uint32_t count);

// Drops from the marked groups the units that are no longer in the world.
void roster_prune(roster *names, const muster_world *world);
void roster_free(roster *names);

#endif
