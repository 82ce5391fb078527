// What the panels and dialogs remember, and their actions. panels.h draws them.
#ifndef GAME_HUD_HUD_H
#define GAME_HUD_HUD_H

#include "game/hud/setup.h"
#include "game/lab/lab.h"
#include "game/model/catalogue.h"
#include "game/session/seek.h"
#include "game/tools/tool.h"
#include "game/view/thumbnail.h"

typedef enum dialog {
    DIALOG_NONE,
    DIALOG_HELP,
    DIALOG_BROWSER,
    DIALOG_SETUP,
    DIALOG_MENU,
    DIALOG_RESULT
} dialog;
typedef enum side_tab {
    TAB_ORDERS,
    TAB_WHY,
    TAB_TUNE,
    TAB_PLOTS,
    TAB_OVERLAYS,
    TAB_SPAWN,
    TAB_COUNT
} side_tab;

typedef enum help_page { HELP_BASICS, HELP_BATTLES, HELP_PAGE_COUNT } help_page;

// The next thing that a new player has yet to try.
typedef enum lesson { LESSON_SELECT, LESSON_ORDER, LESSON_SWITCH_MODE, LESSON_NONE } lesson;

typedef struct hud_state {
    lab_state *lab; // these two fill the side panel's tabs
    tool_state *tools;
    const command_state *commander;
    const run_state *runs;
    const view_state *viewport;
    feedback_state *feedback;
    ui_scroll *scrolls; // the widgets', by scroll_id

    dialog open_dialog;
    help_page help;
    catalogue library;
    thumbnail_painter painter;
    setup_state setup;
    side_tab tab; // that shows unless the spawn tool is active: see hud_tab
    bool side_is_folded, shows_time_line, shows_more_orders;
    bool is_first_screen;
    bool was_painting;    // a sandbox's armies, whose palette comes and goes with that
    bool is_playtest;     // of the editor's draft
    bool had_instruments; // the side panel comes and goes with them
    tick_span marked;     // on the time line
    lesson next_lesson;
    float last_lesson_seconds;
    bool has_drawn_front, has_drawn_line;
    timings costs;
} hud_state;

void hud_init(hud_state *hud, lab_state *lab, tool_state *tools, ui_scroll *scrolls);
void hud_free(hud_state *hud);

// False if the action is not its own.
bool hud_act(hud_state *hud, action_request request);
void hud_hear(hud_state *hud, unsigned items);
void hud_update(hud_state *hud, float seconds);

layout_wishes hud_layout_wishes(const hud_state *hud);

static inline side_tab hud_tab(const hud_state *hud) {
    return hud->tools->active == &SPAWN_TOOL ? TAB_SPAWN : hud->tab;
}

static inline bool hud_shows_tab(const hud_state *hud, side_tab tab) {
    return !hud->side_is_folded && hud_tab(hud) == tab;
}

#endif
