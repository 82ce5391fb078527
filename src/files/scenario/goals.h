// What a lesson or a challenge asks of the player, as plain data. play/goals.h judges it.
#ifndef FILES_SCENARIO_GOALS_H
#define FILES_SCENARIO_GOALS_H

#include "files/scenario/script_event.h"

enum { GOALS_MOST_STARS = 3, GOALS_MOST_DEFEATS = 16, GOALS_NO_LIMIT = INT32_MAX };

// Indices into the scenario's groups or doors.
typedef struct goal_names {
    bool given;
    uint32_t *items;
    uint32_t count;
} goal_names;

// Ground that units must stand on, by their centres.
typedef struct goal_region {
    muster_shape shape;
    char *name;         // may be empty
    goal_names groups;  // if not given, the player's
    uint32_t count;     // 0: all of them
    bool must_be_clear; // of other teams than the player's
} goal_region;

// Units that must have fallen since the level began: of these groups, of that team, or else of any enemy.
typedef struct goal_defeat {
    bool given, has_team;
    goal_names groups;
    uint32_t team;
    uint32_t count; // if the file gives none, all that can be hurt, the script's included
    uint32_t tally; // which of the level's defeats it is
} goal_defeat;

// The level is lost when a death leaves fewer than `count` of these.
typedef struct goal_ward {
    goal_names groups; // if not given, the player's
    uint32_t count;
} goal_ward;

// What an order must have come to, for a step or an `expect`. A negative field may be anything.
typedef struct wanted_outcome {
    int result;     // a muster_result
    int allocation; // a muster_allocation
    int is_short;   // 0 or 1
} wanted_outcome;

// What the player's latest order must be. Likewise.
typedef struct goal_order {
    bool given;
    int mode, formation; // a muster_mode, and a muster_formation_state
    wanted_outcome outcome;
} goal_order;

// What a step may ask the player to do while it is the present one.
typedef enum goal_use {
    GOAL_USE_ORDER, // any
    GOAL_USE_LAYOUT,
    GOAL_USE_FACING,
    GOAL_USE_LINE,
    GOAL_USE_WAYPOINT,
    GOAL_USE_PATROL,
    GOAL_USE_FOLLOW,
    GOAL_USE_HOLD,
    GOAL_USE_DOOR,
    GOAL_USE_ATTACK,
    GOAL_USE_ATTACK_MOVE,
    GOAL_USE_COUNT,
} goal_use;

extern const char *const GOAL_USE_WORDS[GOAL_USE_COUNT];

// It is met once all of its parts have held together for `hold_ticks`.
typedef struct goal_step {
    char *text; // may be empty
    goal_region *regions;
    uint32_t region_count;
    uint32_t in_state[MUSTER_STATE_COUNT]; // at least this many of the player's units
    goal_order order;
    uint32_t orders; // at least this many were given
    uint32_t uses;   // bit u: the player has made that goal_use since the step began
    uint32_t hold_ticks;
    goal_defeat defeat;
    uint32_t until_ticks; // it does not hold before this tick
} goal_step;

// The player loses when one of its units comes within `range` of one of `groups`, or with none, into `shape`.
typedef struct goal_hazard {
    goal_names groups;
    float range;
    muster_shape shape;
    char *name; // may be empty
} goal_hazard;

typedef struct goal_bounds {
    uint32_t ticks, orders; // at most; either may be GOALS_NO_LIMIT
} goal_bounds;

// Zeroed, it is none.
typedef struct scenario_goals {
    bool given;
    bool is_scored;    // it has pars, and so refuses the sandbox's powers
    goal_names player; // if not given, every group. In a battle, the reader gives it those of team 0
    uint32_t team;     // the player's
    goal_names doors;  // if not given: none if it is scored, or else all
    uint32_t modes;    // bit m: muster_mode m is allowed
    goal_step *steps;
    uint32_t step_count;
    goal_hazard *hazards;
    uint32_t hazard_count;
    goal_bounds limits;
    goal_bounds pars[GOALS_MOST_STARS - 1];               // for the second star and the third
    uint32_t loss_limit, loss_pars[GOALS_MOST_STARS - 1]; // the most of the player's units that may fall
    goal_ward *wards;
    uint32_t ward_count, defeat_count;
    scenario_event *solution; // by tick
    uint32_t solution_count;
} scenario_goals;

bool goal_names_have(const goal_names *names, uint32_t index);
bool goal_defeat_takes(const scenario_goals *goals, const goal_defeat *defeat, uint32_t group, uint32_t team);
void scenario_goals_free(scenario_goals *goals);

#endif
