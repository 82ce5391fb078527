// What a session holds for rewinding, and the calls by which it keeps that up.
#ifndef PLAY_TIMELINE_STATE_H
#define PLAY_TIMELINE_STATE_H

#include "play/snapshot.h"
#include "play/timeline.h"

typedef struct timeline_stop {
    uint32_t tick;
    size_t bytes;
    session_snapshot *snapshot;
} timeline_stop;

// Zeroed, it keeps nothing.
typedef struct timeline {
    size_t most_bytes, bytes;
    timeline_stop *stops; // by tick
    uint32_t stop_count, stop_capacity;
    uint32_t ticks_between; // doubles whenever half of the stops have to go
    timeline_mark *marks;
    uint32_t mark_count, mark_capacity;
    bool is_past;
    bool is_torn;           // a restore failed half way
    uint32_t next_recorded; // in the past: the first of the recorder's commands that is still to come
} timeline;

// For the present only: after a command, and at tick 0 and after a step. What finds no memory is left out.
void timeline_note_command(session *play, const muster_command *command, const muster_outcome *outcome);
void timeline_note_tick(session *play);

// For the past: before a step, and after it.
bool timeline_apply_due(session *play, problem *error);
bool timeline_catch_up(session *play, problem *error);

// Makes the tick that is shown the present. The states after it are forgotten, but the script and the track
// go on from there.
void timeline_reopen(session *play);

void timeline_free(timeline *past);

#endif
