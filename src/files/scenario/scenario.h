// A scenario as plain data, and loading one from any file that Muster reads.
#ifndef FILES_SCENARIO_SCENARIO_H
#define FILES_SCENARIO_SCENARIO_H

#include "files/map/map_file.h"
#include "files/scenario/goals.h"
#include "files/scenario/replay.h"
#include "files/scenario/score.h"
#include "files/scenario/script_event.h"
#include "files/scenario/skirmish_plan.h"
#include "files/text/names.h"
#include "files/text/problem.h"
#include "muster.h"

enum {
    SCENARIO_DEFAULT_SECONDS = 300,
    SCENARIO_MAX_SECONDS = 24 * 60 * 60,
    SCENARIO_MAX_TICKS = SCENARIO_MAX_SECONDS * MUSTER_TICKS_PER_SECOND,
};

#define USUAL_NARROW_TO "3" // on bare maps and in new files; a scenario that does not say has 0

// An authored layout. It owns its slots' names.
typedef struct scenario_layout {
    muster_slot_def *slots;
    uint32_t slot_count;
} scenario_layout;

typedef struct scenario_expected_order {
    wanted_outcome outcome;
    muster_formation_state *states; // all that it went through after validating; NULL: any will do
    uint32_t state_count;
} scenario_expected_order;

// Zeroed, it expects nothing.
typedef struct battle_expect {
    bool has_winner, has_losses;
    uint32_t winner, most_losses, least_enemy_losses;
} battle_expect;

typedef struct scenario_expect {
    bool given;
    int32_t in_state[MUSTER_STATE_COUNT]; // negative: any number will do
    double within;                        // seconds; negative: any time will do
    int32_t stars;                        // that its goals must give; negative: any number will do
    bool limits[SCORE_FIGURE_COUNT];      // whether `most` is given
    double most[SCORE_FIGURE_COUNT];
    battle_expect battle;
    scenario_expected_order *orders; // the first orders of the run
    uint32_t order_count;
} scenario_expect;

// In every block, `tag` is an index into `groups`, and `type.serial` is 0 for the default type or one more
// than an index into `types`. A role is 0 or one more than an index into `roles`. In the script, a layout's
// serial is a built-in one, or MUSTER_LAYOUT_FIRST_DEFINED more than an index into `layouts`.
typedef struct scenario {
    char *path;
    char *name;        // the file's name if it gives none
    char *description; // may be empty
    char *text;        // that it was read from, for a saved game; NULL for a bare map
    bool is_bare_map;  // the file was only a map: there are no units or script
    bool is_sandbox;   // armies are painted and set going
    map_data map;
    map_choice choice; // that it was loaded with, apart from what its file says
    scenario_setting *settings;
    uint32_t setting_count;
    muster_type_def default_type;
    name_table type_names;
    uint32_t first_types;   // how many are defined before the script, which defines the rest
    muster_type_def *types; // one for each of `type_names`
    type_traits *traits;    // likewise
    uint32_t type_capacity;
    name_table doors; // the ids of the map's walls, and then those that the script adds
    bool *houses;     // for each of the map's own ids: see scenario_is_house
    uint32_t map_id_count;
    name_table layout_names;
    scenario_layout *layouts; // one for each of `layout_names`
    name_table roles;
    name_table groups; // in order of first creation; blocks with no `group` share the one named ""
    muster_block *blocks;
    uint32_t block_count;
    scenario_event *script; // by tick, and then in file order
    uint32_t event_count;
    uint32_t duration_ticks;
    scenario_expect expect;
    scenario_goals goals;
    skirmish_plan skirmish;
    struct defence_def *defence; // NULL unless it is a game of Hold the line
    replay_checks replay;
    problem_list warnings;
} scenario;

// Reads a scenario, a replay or a map, told apart by content. NULL on failure. Any thread may call it.
scenario *scenario_load(const char *path, problem *error);
void scenario_free(scenario *plan);

// The same from UTF-8 in memory. Paths in it are relative to `path`, which need not exist.
scenario *scenario_load_text(const char *text, const char *path, problem *error);

// An empty one, for a program to fill. NULL on failure.
scenario *scenario_create(const char *name, problem *error);

// Loads with a say in how its map is read. The options also tell whether a failure was only for want of a
// choice of layers. To load the same again, pass map_choice_options(&plan->choice).
scenario *scenario_load_with(const char *path, const map_options *options, problem *error);

// Surveys the layers of a Tiled map, or of a scenario's, whether or not its walls are known. The caller frees
// the survey, even on failure.
bool scenario_survey_walls(const char *path, float cell, wall_survey *survey, problem *error);

// The files that it was read from: its own, and then its map's and its settings files.
uint32_t scenario_source_count(const scenario *plan);
const char *scenario_source(const scenario *plan, uint32_t index);

// Refuses a path that is one of those files.
bool scenario_check_output(const scenario *plan, const char *path, problem *error);

// Only these texts, which the caller frees. No map is read.
bool scenario_load_title(const char *path, char **name, char **description, char **category, problem *error);

// The walls of this id are a building: they may be approached, and are no door.
bool scenario_is_house(const scenario *plan, uint32_t door);

bool scenario_is_battle(const scenario *plan); // some type has health or a weapon

// How many of those that a defeat is about can be hurt, among its units and the script's.
uint32_t scenario_count_victims(const scenario *plan, const goal_defeat *defeat);

// Sets or replaces a setting from text, as in `--set patience=5`.
bool scenario_set(scenario *plan, const char *key, const char *value, problem *error);

#endif
