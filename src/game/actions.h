// All that a key or a button can ask for. One table gives each its key, its tooltip and its work.
#ifndef GAME_ACTIONS_H
#define GAME_ACTIONS_H

#include "game/app.h"

typedef enum action_id {
    ACTION_NONE,
    ACTION_SELECT_ALL,
    ACTION_CANCEL,
    ACTION_STOP,
    ACTION_HOLD,
    ACTION_PATROL,
    ACTION_RANGE,
    ACTION_APPROACH,
    ACTION_SHUTTLE,
    ACTION_WITHIN,
    ACTION_MORE_ORDERS,
    ACTION_OPTION, // see option_choice
    ACTION_MATCH_SPEED,
    ACTION_SET_GROUP,    // the digit
    ACTION_RECALL_GROUP, // the digit
    ACTION_SELECT_ORDER, // the order's serial
    ACTION_NEXT_MODE,
    ACTION_SET_MODE, // a muster_mode
    ACTION_NEXT_LAYOUT,
    ACTION_SET_LAYOUT, // its serial
    ACTION_COMPANIES,
    ACTION_FREEZE,
    ACTION_JOIN,
    ACTION_REMOVE,
    ACTION_FIT,
    ACTION_FOLLOW,
    ACTION_MINIMAP, // input.c follows the drag
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_RESTART,
    ACTION_OVERLAY, // an overlay_id; the key is in the overlay's row
    ACTION_TAB,     // a side_tab
    ACTION_SPAWN,
    ACTION_SPAWN_TYPE,  // the palette's row
    ACTION_SPAWN_COUNT, // likewise
    ACTION_SPAWN_TEAM,  // the team
    ACTION_SPAWN_DUTY,  // a spawn_duty
    ACTION_BUILD,
    ACTION_EDIT,
    ACTION_WHY,
    ACTION_WHY_PAGE,      // a why_page
    ACTION_WHY_UNIT,      // its serial
    ACTION_WHY_NEIGHBOUR, // 1 or -1
    ACTION_WHY_ORDER,     // its serial
    ACTION_WHY_FINDING,   // a muster_finding; it is only hovered over
    ACTION_SLOW_PLANNING,
    ACTION_TUNE,
    ACTION_TUNE_FOLD,   // the section
    ACTION_TUNE_TYPE,   // its index in the session
    ACTION_KNOB_SLIDE,  // the knob; input.c follows the drag
    ACTION_KNOB_TYPE,   // the knob
    ACTION_KNOB_RESET,  // likewise
    ACTION_KNOB_CHOOSE, // see knob_choice
    ACTION_USE_PRESET,  // its index
    ACTION_REVERT_TUNING,
    ACTION_SAVE_TUNING,
    ACTION_PLOTS,
    ACTION_PLOT_SPAN, // its index
    ACTION_FOLD,
    ACTION_HELP,
    ACTION_BROWSE,
    ACTION_OPEN,  // the browser's row
    ACTION_SHELF, // a shelf_kind
    ACTION_RESULT,
    ACTION_NEXT_LEVEL,
    ACTION_SOLUTION,
    ACTION_WATCH_BEST,
    ACTION_ENLARGE,
    ACTION_SHRINK,
    ACTION_CLOSE_DIALOG,
    ACTION_DISMISS, // the notice's index
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_SAVE_GAME,
    ACTION_RESUME_GAME,
    ACTION_SAVE_REPLAY,
    ACTION_SAVE_SCENARIO,
    ACTION_SAVE_GIF,
    ACTION_SPLIT,
    ACTION_CONTRAST,
    ACTION_CHOOSE_SIDE, // 0 is the left
    ACTION_PEER,
    ACTION_TIME_LINE,
    ACTION_STEP_BACK,
    ACTION_SCRUB, // input.c follows the drag
    ACTION_MUTE,
    ACTION_MENU,
    ACTION_MENU_ROW, // the action
    ACTION_QUIT,
    ACTION_COUNT,
} action_id;

typedef struct action {
    const char *key; // as the player reads it, and as input.c spells a key press; may be NULL
    const char *tip;
    void (*run)(app *game, int argument);
    bool repeats;          // while its key is held
    bool works_in_dialogs; // its key does
} action;

extern const action ACTIONS[ACTION_COUNT];

void action_run(app *game, ui_request request);

// Action 0 if the key does nothing.
ui_request action_for_key(const char *key);

// A flat button with the action's tooltip and key.
ui_button action_button(action_id id, int argument, icon picture, const char *label);

// Call after changing the selection on the player's behalf.
void selection_changed(app *game);

#endif
