// A session's record of its own run.
#ifndef PLAY_RECORDER_H
#define PLAY_RECORDER_H

#include "play/session.h"

typedef struct recorder {
    bool is_on;
    bool is_resumed;        // it began at a saved tick, so it serves only for rewinding, and keeps no checks
    scenario_event *script; // every command since the world was placed
    uint32_t event_count, event_capacity;
    replay_checks checks;
    uint32_t fingerprint_capacity, hash_capacity;
} recorder;

// The command is copied before it is applied, so that the world never changes unrecorded, and is then kept or
// dropped. False for want of memory.
bool recorder_prepare(recorder *record, const muster_command *command, const new_type *type);
void recorder_settle(recorder *record, bool was_applied, uint32_t tick, uint32_t door, bool counts_as_order);

// Call it at tick 0 and after every step. False for want of memory.
bool recorder_note_tick(recorder *record, const session *play);

// Four hex digits' worth of every unit's position and state.
uint16_t recorder_fingerprint(const session *play);

// Keeps only that many commands, and the checks up to that tick.
void recorder_cut(recorder *record, uint32_t event_count, uint32_t tick);
void recorder_free(recorder *record);

#endif
