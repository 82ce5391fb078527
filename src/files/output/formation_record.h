// The story of one formation order, as a session keeps it and a report shows it.
#ifndef FILES_OUTPUT_FORMATION_RECORD_H
#define FILES_OUTPUT_FORMATION_RECORD_H

#include "muster.h"

typedef struct state_change {
    uint32_t tick; // the first that shows it
    muster_formation_state state;
} state_change;

// A unit was given a slot, or lost one.
typedef struct reassignment {
    uint32_t tick;
    uint32_t revision;
    muster_cause cause;
    muster_unit_id unit;
    char slot[MUSTER_SLOT_NAME_SIZE]; // "" if it has none from now on
} reassignment;

typedef struct slot_evidence {
    muster_unit_id unit;
    muster_slot_info slot; // as of the formation's last event, so `at` is old
} slot_evidence;

// Zeroed, it is empty, as for an order in another mode.
typedef struct formation_record {
    state_change *states; // oldest first
    uint32_t state_count;
    reassignment *reassignments; // oldest first, from the order's first assignment on
    uint32_t reassignment_count;
    slot_evidence *slots; // of the last revision, by unit
    uint32_t slot_count;
    muster_formation_info last; // the latest reading; it outlasts the order
} formation_record;

#endif
