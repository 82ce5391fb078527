// Keeps a formation's record from its events, since the world holds only the present.
#ifndef PLAY_FORMATION_LOG_H
#define PLAY_FORMATION_LOG_H

#include "files/output/formation_record.h"

// Zeroed, it is empty.
typedef struct formation_log {
    formation_record record;
    uint32_t state_capacity, reassignment_capacity, slot_capacity;
    bool is_stale; // events were noted since the last refresh
} formation_log;

// Notes a MUSTER_EVENT_FORMATION or MUSTER_EVENT_SLOT of the last step, or a member's refusal. False for want
// of memory.
bool formation_log_note(formation_log *log, const muster_world *world, const muster_event *event);

// Call after each step's events. After an event or a revision, it reads the evidence for every slot again.
// False for want of memory.
bool formation_log_refresh(formation_log *log, const muster_world *world, muster_order_id order);

// False for want of memory; the copy must be freed even then.
bool formation_log_copy(formation_log *copy, const formation_log *log);
size_t formation_log_size(const formation_log *log);
void formation_log_free(formation_log *log);

#endif
