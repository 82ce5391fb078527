// A scenario being played: its world, its script, its groups and types, and a record of every order.
// The game and the command line both play through a session. It belongs to one thread at a time.
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include "files/output/endings.h"
#include "files/output/formation_record.h"
#include "files/scenario/scenario.h"
#include "files/text/problem.h"
#include "muster.h"
#include "play/order_terms.h"
#include "rules/match/match.h"

#include <stdio.h>

typedef struct session session;

typedef struct session_options {
    uint32_t threads; // 0: the library's default
    // Called by session_create and session_resume as they go, and later for any bake that was not done ahead
    // of its spawn. Its context must last as long as the session.
    muster_progress progress;
    muster_allocator allocator; // the world's
    bool records;               // keeps every command and a check of every tick, for session_write_replay
    size_t rewind_bytes;        // for snapshots; with any, it records, and can be rewound: see timeline.h
    bool plays_solution;        // of its goals, as the player
    bool portable;              // keeps off AVX2
    const session *repeats;     // plays that one's track: see what_if.h. It is read only at the start
    bool prepares_default_type; // bakes its navmesh even if the scenario spawns none
} session_options;

// Makes the world and places the units: tick 0. `plan` is borrowed, and must outlive the session; to
// restart, make another session from it. `options` may be NULL. NULL on failure, and when cancelled.
// loader.h does the same a piece at a time.
session *session_create(const scenario *plan, const session_options *options, problem *error);
void session_destroy(session *play);

const scenario *session_scenario(const session *play);
const muster_world *session_world(const session *play);
const battle *session_battle(const session *play); // never NULL
const match *session_match(const session *play);   // NULL if the scenario is none
bool session_has_rules(const session *play);       // some type is armed, or there is a match

// The losses and the winner so far. A match has its own say in who wins.
battle_score session_battle_score(const session *play);

// Of the world, and of the battle and the match if it has rules.
uint64_t session_hash(const session *play);

// The one way in for commands, the script's among them. A spawn's `tag` must be the index of a group.
// `outcome` may be NULL. what_if.h says what it does to the orders that were still to come.
bool session_apply(session *play, const muster_command *command, muster_outcome *outcome, problem *error);

// It is told of each command that was applied. A session has one listener; a zeroed one is none.
typedef struct session_listener {
    void (*hear)(void *context, const muster_command *command);
    void *context;
} session_listener;

void session_listen(session *play, session_listener listener);

// Applies the script's commands for this tick, and advances one tick. If a command is refused, it fails
// without advancing; calling it again goes on after that command.
bool session_step(session *play, problem *error);

// True at the scenario's duration, or 2 s after the later of the last command and the last activity.
// A fight is activity. A replay is over at its last tick, and goals or a match once their outcome is known.
// Stepping on is allowed.
bool session_is_over(const session *play);

// The first tick from which no unit has been active; one more than the present tick while some are.
uint32_t session_rest_tick(const session *play);

// The last tick on which a command was applied or a unit was active.
uint32_t session_busy_tick(const session *play);

// The tick since which the number of units in this state has been what it is now.
uint32_t session_steady_tick(const session *play, muster_state state);

// How many spawned units did not get their own spot, and were put on the nearest free ground.
uint32_t session_displaced_count(const session *play);

// How many there have ever been, and how many have arrived and left the world there.
uint32_t session_created_count(const session *play);
uint32_t session_departed_count(const session *play);

// What the script's commands were warned of so far, such as a layout that does not suit its members.
const problem_list *session_warnings(const session *play);

// Warns, without playing, of units that had to be moved, unsuitable layouts and goals out of reach. It passes
// over what depends on how the run goes. Call it at tick 0, and do not play the session afterwards.
// False for want of memory.
bool session_lint(session *play, problem *error);

// ---- Replays --------------------------------------------------------------------------------------------

// These write a recorded run up to its present tick. The caller finds a failed write in the stream.
// The scenario has an `expect` of what the run has come to.
bool session_write_replay(const session *play, FILE *stream, problem *error);
bool session_write_scenario(const session *play, FILE *stream, problem *error);

// It plays a replay, has not reached its end, and has not been taken over.
bool session_is_replaying(const session *play);

// NULL while the run is as it was recorded. After that it says where it first was not.
const problem *session_divergence(const session *play);

// It has diverged, though this version of the simulation recorded it.
bool session_divergence_is_a_fault(const session *play);

// Drops the rest of a replay's commands and checks. It does nothing to a scenario.
void session_take_over(session *play);

// ---- Groups. A unit's `tag` is the index of its group ---------------------------------------------------

uint32_t session_group_count(const session *play);
const char *session_group_name(const session *play, uint32_t group); // "" for the group with no name

// Finds the group of this name, or adds an empty one.
bool session_group_add(session *play, const char *name, uint32_t *group, problem *error);

// Its living units in order of creation. Valid until the next command or step.
const muster_unit_id *session_group_units(const session *play, uint32_t group, uint32_t *count);

// ---- Types. Index 0 is the default type, named "default" ------------------------------------------------

uint32_t session_type_count(const session *play);
const char *session_type_name(const session *play, uint32_t index);
muster_type_id session_type_id(const session *play, uint32_t index);
const char *session_type_name_of(const session *play, muster_type_id type);

// Defines a type under a name. The traits are copied, and `type` may be NULL.
bool session_type_add(session *play, const char *name, const muster_type_def *def, const type_traits *traits,
                      muster_type_id *type, problem *error);

// Bakes a piece of the navmesh that a type's first spawn would have to wait for; see muster_bake. It is no
// command, so it may be called in the past too. The type is ready once `fraction` is 1.
bool session_prepare_type(session *play, const muster_bake_def *type, float *fraction, problem *error);

// They are empty for the default type. Valid until the next command or step.
const type_traits *session_type_traits(const session *play, muster_type_id type);

// What that area of the map costs the type.
float session_type_cost(const session *play, muster_type_id type, uint32_t area);

// ---- Doors: all the walls that share an id. Those with none are added and removed with session_apply -----

typedef struct session_door {
    const char *name;
    const muster_shape *shapes; // as it last stood; valid until the next command or step
    uint32_t shape_count;       // 0 until the script has added it
    bool is_shut;
    bool is_house;               // so only the script works it
    const muster_wall_id *walls; // one for each shape: the last that it was in the world
} session_door;

uint32_t session_door_count(const session *play);
session_door session_door_read(const session *play, uint32_t door);

// Does nothing to a door that is so already.
bool session_door_set(session *play, uint32_t door, bool shut, problem *error);

// ---- Layouts: the built-in ones in the library's order, and then the scenario's -------------------------

uint32_t session_layout_count(const session *play);
const char *session_layout_name_of(const session *play, muster_layout_id layout); // null is "box"

// ---- Orders, oldest first, closed ones included ---------------------------------------------------------

uint32_t session_order_count(const session *play);
muster_order_info session_order(const session *play, uint32_t index);
ending_counts session_endings(const session *play, uint32_t index);

// The members whose journeys stand ended as arrived, even if they have gone on to a later order or left.
uint32_t session_arrived_count(const session *play, uint32_t index);
order_terms session_order_terms(const session *play, uint32_t index);
bool session_order_find(const session *play, muster_order_id order, uint32_t *index);

// Empty unless that order is a formation. Its lists are borrowed until the next command or step.
formation_record session_formation(const session *play, uint32_t index);

#endif
