// The scenario that is open, its one or two runs, and the clock that they keep to. Every command enters here.
#ifndef GAME_SESSION_RUNS_H
#define GAME_SESSION_RUNS_H

#include "files/user/user_store.h"
#include "game/input/actions.h"
#include "game/model/file_watch.h"
#include "game/model/pace.h"
#include "game/session/feedback.h"
#include "game/session/match_state.h"
#include "game/session/stage.h"
#include "game/ui/layout.h"
#include "play/what_if.h"

typedef struct seek_state {
    bool is_on;
    bool has_jumped; // to a snapshot, from which it steps
    uint32_t tick;
} seek_state;

typedef struct level_state {
    bool waits_for_order; // a challenge's clock has not started
    bool has_ended, is_best;
    uint32_t step;           // as last seen
    practice_cause practice; // as last seen while it was open, or at its end
    float seconds_to_result; // of real time; 0 if none is due
    match_state match;
} level_state;

typedef struct run_state {
    feedback_state *feedback;
    user_store *store; // NULL: nothing is remembered

    scenario *plan; // NULL until the first is opened
    file_watch sources;
    stage sides[MOST_SIDES]; // from the left
    int side_count;
    int chosen;       // the side that the panels show, and that tuning is for
    bool is_unlinked; // orders too are for the chosen side alone
    bool have_parted; // the sides number their units or walls differently, so they cannot be linked
    pace clock;
    seek_state seek;
    level_state level;
} run_state;

// These take over stages that are ready, in place of runs that have been moved out or freed. The plan is
// borrowed, since runs that were set aside may share it.
void runs_open(run_state *runs, const stage *fresh, file_watch sources);
void runs_restart(run_state *runs, const stage *fresh, int count);

// Frees the stages, and leaves the plan.
void runs_free_sides(run_state *runs);
bool runs_have_work(const run_state *runs);

// False if the action is not theirs.
bool runs_act(run_state *runs, action_request request);

// Takes the ticks that this much real time makes due, and returns what they cost.
frame_cost runs_advance(run_state *runs, float seconds);

// Tells the player and the log what the chosen run has done since the last call.
void runs_announce(run_state *runs);

// Call before the player changes the world other than by runs_apply: the sides that take orders drop their
// futures there. No seek may be under way.
void runs_take_over(run_state *runs);

// Call after tuning the chosen side other than by runs_apply, with whether it was in the past before.
void runs_note_tuning(run_state *runs, bool was_past);

// Tuning is for the chosen side, and keeps the orders to come. Orders drop them, and go to both sides while
// those are linked. These tell the player of a refusal. `outcome` may be NULL.
bool runs_apply(run_state *runs, const muster_command *command, muster_outcome *outcome);
bool runs_set_mode(run_state *runs, muster_mode mode);
void runs_toggle_door(run_state *runs, int index);

muster_command mode_command(muster_mode mode);

static inline bool runs_are_split(const run_state *runs) {
    return runs->side_count > 1;
}

static inline bool runs_side_takes_orders(const run_state *runs, int side) {
    return side < runs->side_count && (side == runs->chosen || !runs->is_unlinked);
}

// The chosen side, to change.
static inline stage *runs_chosen(run_state *runs) {
    return &runs->sides[runs->chosen];
}

// The chosen side, to read.
static inline const stage *runs_shown(const run_state *runs) {
    return &runs->sides[runs->chosen];
}

static inline const session *runs_play(const run_state *runs) {
    return runs_shown(runs)->play;
}

static inline const muster_world *runs_world(const run_state *runs) {
    return session_world(runs_play(runs));
}

static inline const history *runs_history(const run_state *runs) {
    return runs_shown(runs)->past;
}

static inline vec runs_nearest_on_map(const run_state *runs, vec place) {
    return box_nearest(box_between((vec){0, 0}, runs->plan->map.size), place);
}

#endif
