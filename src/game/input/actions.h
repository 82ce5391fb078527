// All that a key or a button can ask for. This is only data: each action is run by the owner of what it
// changes.
#ifndef GAME_INPUT_ACTIONS_H
#define GAME_INPUT_ACTIONS_H

#include <stdbool.h>

// A comment says what the request's argument is.
typedef enum action_id {
    ACTION_NONE,

    // The viewport.
    ACTION_PAN_RIGHT, // these four are held, not run
    ACTION_PAN_LEFT,
    ACTION_PAN_DOWN,
    ACTION_PAN_UP,
    ACTION_FIT,
    ACTION_INSTRUMENTS,
    ACTION_SHOW_TRAILS,
    ACTION_SHOW_CLAIMS,
    ACTION_SHOW_ROUTES,
    ACTION_SHOW_RIBBONS,
    ACTION_SHOW_FIELD,
    ACTION_SHOW_NAVMESH,
    ACTION_SHOW_VELOCITY,
    ACTION_SHOW_HEAT,
    ACTION_SHOW_GATES,
    ACTION_SHOW_CORRIDORS,
    ACTION_SHOW_ANCHORS,
    ACTION_SHOW_SLOT_NAMES,
    ACTION_SHOW_NAMES,
    ACTION_SHOW_TIMINGS,
    ACTION_SHOW_STRIPS,

    // The runs.
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_CHOOSE_SIDE, // 0 is the left
    ACTION_LINK_SIDES,
    ACTION_SAVE_REPLAY,
    ACTION_SAVE_SCENARIO,

    // The battle sandbox.
    ACTION_GO,
    ACTION_TAKE_SIDE, // the team, or SANDBOX_NOBODY
    ACTION_UNPAINT,
    ACTION_CLEAR_ARMIES,

    // The commander.
    ACTION_SELECT_ALL,
    ACTION_SELECT_ORDER, // its serial
    ACTION_SELECT_TYPE,  // its serial
    ACTION_SET_GROUP,    // the digit
    ACTION_RECALL_GROUP, // the digit
    ACTION_STOP,
    ACTION_HOLD,
    ACTION_FREEZE,
    ACTION_REMOVE,
    ACTION_OPTION, // see option_choice
    ACTION_MATCH_SPEED,
    ACTION_COMPANIES,
    ACTION_NEXT_MODE,
    ACTION_SET_MODE, // a muster_mode
    ACTION_NEXT_LAYOUT,
    ACTION_SET_LAYOUT, // its serial

    // The tools.
    ACTION_ATTACK,
    ACTION_PATROL,
    ACTION_RANGE,
    ACTION_APPROACH,
    ACTION_SHUTTLE,
    ACTION_WITHIN,
    ACTION_JOIN,
    ACTION_BUILD,
    ACTION_TOWER, // one more than its index, or 0 for the next
    ACTION_DEMOLISH,
    ACTION_CALL_WAVE,
    ACTION_PLAN,
    ACTION_ERASE,
    ACTION_PAINT_TYPE,  // the palette's row, or -1 for the present one
    ACTION_PAINT_TEAM,  // the team
    ACTION_PAINT_SIZE,  // its index
    ACTION_SPAWN_TYPE,  // the palette's row
    ACTION_SPAWN_COUNT, // likewise
    ACTION_SPAWN_TEAM,  // the team
    ACTION_SPAWN_DUTY,  // a spawn_duty

    // A skirmish.
    ACTION_RECRUIT,   // the offer's number, from 1
    ACTION_RECRUIT_1, // these six are its keys
    ACTION_RECRUIT_2,
    ACTION_RECRUIT_3,
    ACTION_RECRUIT_4,
    ACTION_RECRUIT_5,
    ACTION_RECRUIT_6,
    ACTION_RALLY,
    ACTION_LOOK_AT_ALERT,
    ACTION_LOOK_AT_POINT, // its index

    // The laboratory.
    ACTION_WHY_PAGE,      // a why_page
    ACTION_WHY_UNIT,      // its serial
    ACTION_WHY_NEIGHBOUR, // 1 or -1
    ACTION_WHY_ORDER,     // its serial
    ACTION_SLOW_PLANNING,
    ACTION_TUNE_FOLD,   // the section
    ACTION_TUNE_TYPE,   // its index in the session
    ACTION_KNOB_TYPE,   // the knob
    ACTION_KNOB_RESET,  // likewise
    ACTION_KNOB_CHOOSE, // see knob_choice
    ACTION_USE_PRESET,  // its index
    ACTION_REVERT_TUNING,
    ACTION_SAVE_TUNING,
    ACTION_PLOT_SPAN, // its index

    // The panels and dialogs.
    ACTION_TAB, // a side_tab
    ACTION_WHY,
    ACTION_TUNE,
    ACTION_PLOTS,
    ACTION_SPAWN,
    ACTION_FOLD,
    ACTION_MORE_ORDERS,
    ACTION_TIME_LINE,
    ACTION_HELP,
    ACTION_HELP_PAGE, // a help_page
    ACTION_MENU,
    ACTION_RESULT,
    ACTION_BROWSE,
    ACTION_CATEGORY, // a category
    ACTION_SET_UP,   // a way_to_play
    ACTION_BATTLES,
    ACTION_CLOSE_DIALOG,

    // The set-up dialog.
    ACTION_SETUP_WAY,   // a way_to_play
    ACTION_SETUP_MAP,   // its row
    ACTION_SETUP_SEED,  // see hud/setup.h
    ACTION_SETUP_LEVEL, // the level

    // The key screen.
    ACTION_KEYS,       // an action whose page it opens on
    ACTION_KEYS_PAGE,  // its index
    ACTION_KEY_BIND,   // the action
    ACTION_KEY_UNBIND, // likewise
    ACTION_KEY_RESET,  // likewise
    ACTION_KEYS_RESET,
    ACTION_KEYS_ANSWER, // a key_answer

    // The shell: what takes several owners, a job or the window.
    ACTION_CANCEL,
    ACTION_FOLLOW,
    ACTION_STEP_BACK,
    ACTION_RESTART,
    ACTION_REPEAT,
    ACTION_REPLAN,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SOLUTION,
    ACTION_SPLIT,
    ACTION_PEER,
    ACTION_CONTRAST,
    ACTION_OPEN,     // the browser's row
    ACTION_PLAY_WAY, // a way_to_play: begins it at once
    ACTION_SETUP_PLAY,
    ACTION_CHOOSE_WALLS,
    ACTION_TICK_LAYER,  // the chooser's row
    ACTION_TAKE_LAYERS, // see layer_chooser.h
    ACTION_NEXT_LEVEL,
    ACTION_NEW_MAP,
    ACTION_WATCH_BEST,
    ACTION_SAVE_GAME,
    ACTION_RESUME_GAME,
    ACTION_SAVE_GIF,
    ACTION_EDIT,
    ACTION_MENU_ROW, // the action
    ACTION_DISMISS,  // the notice's index
    ACTION_MUTE,
    ACTION_ENLARGE,
    ACTION_SHRINK,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_FILES,
    ACTION_QUIT,

    // Widgets that are dragged, hovered over or looked up, and never run.
    ACTION_MINIMAP,
    ACTION_SCRUB,
    ACTION_KNOB_SLIDE,  // the knob
    ACTION_WHY_FINDING, // a muster_finding
    ACTION_CLOCK,
    ACTION_HINT,

    // The editor, whose keys are a set of their own.
    EDIT_PLAY,
    EDIT_NEW,
    EDIT_OPEN,
    EDIT_SAVE,
    EDIT_SAVE_AS,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_CUT,
    EDIT_COPY,
    EDIT_PASTE,
    EDIT_DUPLICATE,
    EDIT_DELETE,
    EDIT_SELECT_ALL,
    EDIT_CANCEL,
    EDIT_FINISH,
    EDIT_FIT,
    EDIT_HELP,
    EDIT_NEXT_SNAP,
    EDIT_MESH,
    EDIT_USE_SELECT, // these are in the order of edit_tool
    EDIT_USE_WALL,
    EDIT_USE_AREA,
    EDIT_USE_ZONE,
    EDIT_USE_GOAL,
    EDIT_USE_HAZARD,
    EDIT_USE_LINK,
    EDIT_USE_UNITS,
    EDIT_USE_LAYOUT,
    EDIT_RECTANGLE, // these are in the order of muster_shape_kind
    EDIT_CIRCLE,
    EDIT_POLYGON,
    EDIT_MESH_TYPE, // a row of preview_type
    EDIT_FIELD,     // its row in the table of fields
    EDIT_CHOICE,    // see field_choice
    EDIT_COUNT,     // likewise: the choices are less and more
    EDIT_TAB,       // a panel_tab
    EDIT_STEP,      // its index
    EDIT_ADD_STEP,
    EDIT_MOVE_STEP, // -1 or 1
    EDIT_DELETE_STEP,
    EDIT_CONDITIONS,   // the field_owner to unfold
    EDIT_GOAL,         // its index among all steps' regions
    EDIT_GOAL_TO_STEP, // the step's index
    EDIT_HAZARD,       // its index
    EDIT_GUARD,        // the group that is to be a hazard
    EDIT_DROP_GOALS,
    EDIT_SCORED,
    EDIT_TAKE_PARS,
    EDIT_TAKE_LIMITS,
    EDIT_KEEP_WIN,
    EDIT_WATCH,
    EDIT_DROP_SOLUTION,
    EDIT_CHECKS,
    EDIT_FINDING, // its index
    EDIT_NEW_TYPE,
    EDIT_WALL_KIND, // a row of kind_choice
    EDIT_PASS,      // a kind of wall, or -1 for all
    EDIT_TYPE,      // a row of type_choice
    EDIT_LAYOUT,    // its index, or -1 for a new one
    EDIT_ANSWER,    // an answer
    EDIT_SHOW_TYPE, // a row of type_choice
    EDIT_DELETE_TYPE,
    EDIT_TYPE_SLIDE,  // the index of a type's number
    EDIT_TYPE_SWITCH, // likewise
    EDIT_TYPE_RESET,  // likewise
    EDIT_ZOOM_SCRIPT, // 1, -1, or 0 to show all
    EDIT_FOLD_SCRIPT,
    EDIT_TIME_LINE, // it is dragged, and never run
    EDIT_LANE,      // its index
    EDIT_ORDER,     // a muster_verb
    EDIT_MORE_ORDERS,
    EDIT_UNSPAWN,
    EDIT_NEXT_TYPE, // of new blocks: 0 for the default type, or one more than its place in the roster
    EDIT_NEXT_TEAM,
    EDIT_DEFEAT,
    EDIT_WARD, // the entry of `protect` that is to be open; past the last, a new one
    EDIT_DROP_WARD,
    EDIT_WAY, // a way_to_play, or WAY_COUNT for a level
    EDIT_ADD_SITE,
    EDIT_PICK, // the picker's row, or one of PICK_

    ACTION_COUNT,
    EDIT_FIRST = EDIT_PLAY,
} action_id;

typedef struct action_request {
    action_id action;
    int argument;
} action_request;

static inline bool requests_match(action_request a, action_request b) {
    return a.action == b.action && a.argument == b.argument;
}

enum key_trait {
    KEY_REPEATS = 1 << 0,    // while it is held
    KEY_IN_DIALOGS = 1 << 1, // it works while one is open
    KEY_IN_EDITOR = 1 << 2,  // it is the game's, and works in the editor too
};

// Any of the texts may be NULL. An action has a name if it can have a key.
typedef struct action_info {
    const char *name;      // for files, so it never changes
    const char *usual_key; // only the keymap reads this: ask that for the key in force
    const char *tip;
    unsigned traits;
    const char *other_key; // works too while it has its usual key, and is shown nowhere
} action_info;

extern const action_info ACTIONS[ACTION_COUNT];

#endif
