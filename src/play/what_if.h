// "What if": the player's commands are a track, apart from the script's, which can be played again under
// another mode or tuning. Every session that records keeps one.
//
// - Tuning in the past forgets the recorded future, but the track's later orders are given again on their
//   ticks. So is its later tuning, except of the same setting or key, which would undo the experiment. A new
//   mode also replaces the modes that later orders name. The rest of a replay is treated in the same way.
// - Any other command drops the rest of the track, and so does timeline_branch.
// - A session that is made with `repeats` has another's whole track ahead of it. Apply the other mode or
//   tuning to it at tick 0, even if it has that value already. With none, the run is the same bit for bit.
// - The goals count the track's orders as the player's. One that is refused, or whose units have all left, is
//   skipped with a warning.
#ifndef PLAY_WHAT_IF_H
#define PLAY_WHAT_IF_H

#include "play/session.h"

// A change of a setting, the mode included, or of a type. All else that the player does is an order here.
bool command_is_tuning(const muster_command *command);

// As of the tick that is shown, in the past too.
typedef struct track_counts {
    uint32_t to_come;
    uint32_t given, skipped;
} track_counts;

track_counts session_track_counts(const session *play);

// The ticks of the orders to come, rising. Writes up to `capacity`, and returns how many there are.
uint32_t session_track_ticks(const session *play, uint32_t *ticks, uint32_t capacity);

// Any command of the track, without its units. NULL past the last.
const muster_command *session_track_command(const session *play, uint32_t index);

// For a session that repeats `other`, at tick 0: what was tuned by hand in that one holds from the start.
// What cannot, such as a change of a type that is defined later, keeps its tick.
void session_adopt_tuning(session *play, const session *other);

// False if it does not record, or was resumed from a saved game that holds no track.
bool session_can_be_repeated(const session *play);

// Why a run does not score. A saved game keeps it.
typedef enum practice_cause {
    PRACTICE_NONE,
    PRACTICE_REPLAY, // also once it has been taken over
    PRACTICE_SOLUTION,
    PRACTICE_REWOUND,
    PRACTICE_TRACK, // orders of another run have been given, or are to come
    PRACTICE_TUNED, // the player has changed a type, or a setting other than the mode
} practice_cause;

practice_cause session_practice(const session *play);

#endif
