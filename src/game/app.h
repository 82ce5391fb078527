// The whole game but its window, so that tests can play it with made-up events.
#ifndef GAME_APP_H
#define GAME_APP_H

#include "files/scenario/bundle.h"
#include "game/hud/layout.h"
#include "game/lab/lab_state.h"
#include "game/model/file_watch.h"
#include "game/model/look.h"
#include "game/model/order_options.h"
#include "game/model/pace.h"
#include "game/model/shelf.h"
#include "game/model/stroke.h"
#include "game/model/timings.h"
#include "game/sound.h"
#include "game/stage.h"
#include "game/ui/notices.h"
#include "game/ui/ui.h"
#include "game/view/ripples.h"
#include "game/view/terrain.h"

#include <stdio.h>

enum { CONTROL_GROUPS = 10 };

typedef struct tool tool;

typedef enum dialog { DIALOG_NONE, DIALOG_HELP, DIALOG_BROWSER, DIALOG_MENU, DIALOG_RESULT } dialog;
typedef enum side_tab {
    TAB_ORDERS,
    TAB_WHY,
    TAB_TUNE,
    TAB_PLOTS,
    TAB_OVERLAYS,
    TAB_SPAWN,
    TAB_COUNT
} side_tab;

// What the held mouse button is doing.
typedef enum drag {
    DRAG_NONE,
    DRAG_TOOL,
    DRAG_ORDER,
    DRAG_PAN,
    DRAG_MINIMAP,
    DRAG_SLIDER,
    DRAG_SCRUB,
    DRAG_SPAN
} drag;

// The next thing that a new player has yet to try.
typedef enum lesson { LESSON_SELECT, LESSON_ORDER, LESSON_SWITCH_MODE, LESSON_NONE } lesson;

typedef struct split {
    bool is_on;
    int chosen;  // the side that `shown` is: 0 is the left
    int pointed; // the side that `lens` is for
    stage other;
} split;

typedef struct tick_span {
    uint32_t first, last;
} tick_span;

typedef struct time_line_state {
    bool is_open;
    bool is_seeking;
    bool is_filming; // frames are drawn for a GIF, with no controls
    uint32_t sought;
    uint32_t wanted; // one more than the tick that a drag has come to since the last frame, or 0
    tick_span marked;
    box track; // as last drawn
} time_line_state;

typedef struct level_state {
    bool waits_for_order; // a challenge's clock has not started
    bool has_ended, is_best;
    uint32_t step; // as last seen
} level_state;

typedef struct pointer {
    vec at; // off the canvas while it is outside the window
    drag held;
    vec pressed_place;               // in the world, so that a drag survives panning
    vec pressed_at;                  // on the screen
    muster_unit_id pressed_stranger; // the unselected unit that was there, which may have walked on
    stroke drawn;                    // by the right button, in the world
    float travel;                    // the farthest that it has been from `pressed_at`
    int clicks;                      // of the last press: 2 for a double click
    float edge_seconds;
} pointer;

typedef struct app {
    canvas frame;
    fonts *faces;
    ui widgets;
    labels tags;
    layout places;
    vec minimap_corner; // as last drawn

    scenario *plan;
    file_watch sources;
    problem reload_error; // the last, or empty
    stage shown;
    split sides;
    time_line_state time_line;
    camera lens;
    pace clock;
    selection chosen;
    selection groups[CONTROL_GROUPS];
    int last_group;
    float since_group_recall;
    bool is_following;
    uint32_t overlays;
    muster_layout_id next_layout; // for units that are in no formation yet
    bool has_drawn_front, has_drawn_line;
    bool matches_speed, keeps_companies;
    float range; // the range tool's last
    order_options options;

    pointer mouse;
    bool shift_is_down;
    bool arrow_is_down[4]; // right, left, down, up
    const tool *active_tool;
    int spawn_type, spawn_count, spawn_team, spawn_duty; // rows of the palette

    dialog open_dialog;
    shelf library;
    int library_columns; // as last drawn
    bool library_follows_cursor;
    level_state level;
    bool wants_solution; // of the restart that is under way
    user_store *store;   // NULL: nothing is remembered
    float interface_scale;
    int window_width, window_height; // when it was last not full screen; 0 if unknown
    side_tab tab;
    bool side_is_folded;
    lab_state lab;
    struct editor *editing; // NULL until it is first opened
    ui_scroll side_scroll, dialog_scroll;
    lesson next_lesson;
    float last_lesson_seconds;
    notices messages;
    ripples clicks;
    cue heard; // for the window to play, and clear
    bool is_muted;
    timings costs;
    redraw_state redraw;

    muster_progress progress; // how long work keeps the window alive; may be empty
    FILE *log;                // gets a line for each thing that happens; may be NULL
    bool wants_full_screen, wants_screenshot, wants_to_quit;
} app;

// With no scenario and no size yet. NULL for want of memory.
app *app_create(void);
void app_destroy(app *game);

// In pixels. It opens the fonts, so it must come before anything else.
bool app_resize(app *game, int width, int height, float scale, problem *error);

// After the side panel folds or unfolds.
void app_lay_out(app *game);

// Advances the camera and the simulation by real time. Returns what the ticks cost.
frame_cost app_update(app *game, float seconds);

// Paints all of `frame`. The main loop goes through redraw.h.
void app_draw(app *game, float seconds);

void app_tell(app *game, notice_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void app_log(const app *game, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void app_sound(app *game, cue heard) {
    if (!game->is_muted && heard > game->heard) game->heard = heard;
}

// Tells the player if `succeeded` is false, and returns it.
bool app_check_memory(app *game, bool succeeded);

static inline const muster_world *app_world(const app *game) {
    return session_world(game->shown.play);
}
static inline vec app_pointer_place(const app *game) {
    return camera_to_world(&game->lens, game->mouse.at);
}

static inline vec app_nearest_on_map(const app *game, vec place) {
    return box_nearest(box_between((vec){0, 0}, game->shown.plan->map.size), place);
}

// The pointer is on the map, and not on a panel.
bool app_points_at_map(const app *game);
muster_bodies app_pointed_bodies(const app *game); // of the side under the pointer
muster_unit_id app_unit_under_pointer(const app *game);

// The same, but null if it is selected.
muster_unit_id app_stranger_under_pointer(const app *game);

// The bundled font at a scale. NULL on failure.
fonts *open_bundled_fonts(float scale, problem *error);

#endif
