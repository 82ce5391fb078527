// What a session holds. Only its own files include this.
#ifndef PLAY_SESSION_STATE_H
#define PLAY_SESSION_STATE_H

#include "play/doors.h"
#include "play/goals.h"
#include "play/order_history.h"
#include "play/recorder.h"
#include "play/replay_watch.h"
#include "play/roster.h"
#include "play/session.h"
#include "play/timeline_state.h"
#include "play/track.h"

// The session's own counts, which go back with the world.
typedef struct session_clock {
    uint32_t busy_tick; // of the last command or activity
    uint32_t rest_tick;
    uint32_t state_count[MUSTER_STATE_COUNT]; // as the last step left them
    uint32_t steady_tick[MUSTER_STATE_COUNT];
    uint32_t units_created, displaced, departed, walls_added;
    goal_standing goals;
} session_clock;

struct session {
    const scenario *plan;
    muster_world *world;
    battle *fight;
    match *contest; // or NULL
    roster names;
    muster_layout_id *layouts; // one for each of the scenario's
    muster_type_id *types;     // likewise; null until it is defined
    door_table doors;
    recorder record;
    track track;
    session_listener listener;
    replay_watch watch;
    timeline past;
    session_clock clock;
    order_history orders;
    unit_list selection, targets;           // of the script's present command
    muster_wall_id stops[MUSTER_MAX_STOPS]; // likewise
    uint32_t next_event, next_of_solution;
    uint32_t script_end; // the script's length, or where a replay was taken over
    bool plays_solution;
    bool was_rewound, is_being_filmed;
    bool is_automatic;    // the present command is the player's, but the solution or the track gives it
    bool is_scripted;     // the present command is the scenario's, and not the player's
    bool counts_as_order; // the next that is applied spends one of the player's orders
    uint32_t *displaced_in_block; // for each of the scenario's `units`
    muster_shape *resumed_shapes; // of its doors, if it was resumed. It owns their points
    uint32_t resumed_shape_count;
    problem_list warnings;
};

// The stages of making a session, in their order. It starts zeroed but for its `plan`.
bool session_set_up_world(session *play, const session_options *options, problem *error);
bool session_place_block(session *play, uint32_t block, problem *error);
bool session_begin(session *play, const session_options *options, problem *error);

// In place of those, for one that has a saved game's world. It reports to the saved game's `error`.
bool session_begin_saved(session *play, const json_node *notes, const session_options *options);

// session_apply with no branching, for a command whose record may need more: its new type, or one
// more than its door. In the past it is not recorded, since it is the record that gives it.
bool session_apply_as(session *play, const muster_command *command, const new_type *type, uint32_t door,
                      muster_outcome *outcome, problem *error);

// Applies a command through the battle, and keeps the groups and the counts up to date. It records nothing. A
// spawn needs its room reserved first, which is false for want of memory.
bool session_reserve_units(session *play, const muster_block *block);
muster_status session_change_world(session *play, const muster_command *command, muster_outcome *outcome,
                                   muster_error *error);

// For a session that has its world, its types and its groups, whether it is fresh or resumed.
bool session_make_match(session *play, problem *error);

// It refuses what the match does not let the player do.
bool match_admits(const session *play, const muster_command *command, problem *error);

// These two enclose whatever may be a command by the player's hand. The first leaves the past, and the second
// notes the command on the track. It returns `was_applied`.
bool what_if_prepare(session *play, const muster_command *command, const new_type *type, track_entry *entry,
                     problem *error);
bool what_if_settle(session *play, track_entry *entry, bool was_applied);

// For a session that has no world yet: takes the other's track and names.
bool what_if_repeat(session *play, const session *other, problem *error);
void what_if_set_up(session *play); // gives the spawns and the tuning with which the track begins
void what_if_play_due(session *play);
uint32_t what_if_position(const session *play); // on the track, at the tick that is shown

// Takes out of a replay's entry what would undo the player's tuning. False if nothing of it is left.
bool what_if_amend(const session *play, scenario_event *event);

// Brings the clock up to date with the counts of states, at tick 0 and after every step.
void session_watch_states(session *play);

// After the world has been replaced. False for want of memory.
bool session_refill_groups(session *play);

// Applies a MUSTER_DO_DEFINE_TYPE, and names and arms the type. `id` may be NULL.
bool session_define_named(session *play, const muster_command *command, const new_type *type,
                          muster_type_id *id, problem *error);

// Gives the battle the figures of a type that the world and the roster have.
bool session_arm_type(session *play, muster_type_id type, problem *error);

// Defines the scenario's type of this index.
bool session_define_type(session *play, uint32_t index, problem *error);

// These two refuse what the goals or the match do not let the player do, and set `counts_as_order`.
bool goals_admit(session *play, const muster_command *command, problem *error);
bool goals_admit_door(session *play, uint32_t door, problem *error);

// Counts a command that was applied as one of the player's orders. `order` is the one that it opened, or
// null.
void goals_note_order(session *play, const muster_command *command, muster_order_id order);
void goals_judge(session *play); // after every step

// Spawns one of the scenario's blocks.
bool script_spawn(session *play, const muster_block *block, problem *error);

// The entry as a command, which borrows the session's selection. False for want of memory.
bool script_command_for(session *play, const scenario_event *event, muster_command *command);

// The same for an entry that has the world's own ids.
bool script_with_units(session *play, const scenario_event *event, muster_command *command);

// Makes a change of type alter only the entry's keys.
void script_change_keys(const session *play, const scenario_event *event, muster_command *command);

// Notes what is wrong with an entry's layout.
void script_warn_of_layout(session *play, const scenario_event *event, const muster_command *command,
                           const char *text);

// The unit that a follow entry follows. Null, with a warning, if its group has none.
muster_unit_id script_find_target(session *play, const scenario_event *event);

// Gives an approach or a shuttle the walls that its entry names. False, with a warning, if none stands.
bool script_find_walls(session *play, const scenario_event *event, muster_command *command);

// Applies a MUSTER_DO_ADD_WALL whose points last as long as the session, and makes the wall part of a door.
bool session_door_add(session *play, uint32_t door, const muster_command *command, problem *error);

// Applies one of the scenario's entries now, whatever its tick.
bool script_apply_event(session *play, const scenario_event *event, problem *error);

// Gives one of the recorder's commands again.
bool script_apply_recorded(session *play, const scenario_event *event, problem *error);

// Applies the entries that are due, and stops after one that is refused.
bool script_apply_due(session *play, problem *error);

#endif
