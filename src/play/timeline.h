// Rewinding a session that was made with `rewind_bytes`. It keeps snapshots within that cap, and plays the
// recorded commands from the nearest one, so every earlier tick comes back bit for bit.
//
// In the past, session_step plays the recorded future. A command of one's own branches the run there, and
// what_if.h says which orders are then given again.
#ifndef PLAY_TIMELINE_H
#define PLAY_TIMELINE_H

#include "play/session.h"

typedef struct timeline_span {
    uint32_t first, last; // the ticks that can be sought; both the present one if none can
    uint32_t snapshots;
    size_t bytes; // that they hold
} timeline_span;

timeline_span timeline_read(const session *play);
bool timeline_is_past(const session *play);

// Goes to a tick, clamped to the span, as it was before its commands; the last tick has had its own.
// After a failure the session may only seek again or be destroyed.
bool timeline_seek(session *play, uint32_t tick, problem *error);

// The quick half of a seek: goes to the nearest start at or before the tick, which may be where it is, and
// leaves the steps from there to the caller.
bool timeline_jump(session *play, uint32_t tick, problem *error);

// Going back for a film does not make the run practice, unless it is then branched or saved in the past.
void timeline_set_filming(session *play, bool is_on);

// Goes back to before the commands of the first tick, and forgets the record. The track is then all to come.
bool timeline_start_over(session *play, problem *error);

// Forgets all that came after the present, the rest of the track too. A scenario's script goes on from here;
// a replay is taken over.
void timeline_branch(session *play);

typedef enum timeline_mark_kind {
    MARK_ORDER,
    MARK_STALL,
    MARK_RELEASE,
    MARK_MAP_CHANGE,
    MARK_KIND_COUNT
} timeline_mark_kind;

// One stands for all of its kind on its tick, and a stall for those of the next half second too.
typedef struct timeline_mark {
    uint32_t tick;
    timeline_mark_kind kind;
    muster_order_id order; // null for a map change
    muster_unit_id unit;   // that stalled
} timeline_mark;

// Of the whole span, by tick. Valid until the next command or step.
const timeline_mark *timeline_marks(const session *play, uint32_t *count);

#endif
