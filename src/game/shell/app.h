// The whole game but its window, so that tests can play it with made-up events. It is only the owners put
// together, and nothing outside shell/ knows of it.
#ifndef GAME_SHELL_APP_H
#define GAME_SHELL_APP_H

#include "game/editor/editor.h"
#include "game/hud/hud.h"
#include "game/hud/key_screen.h"
#include "game/hud/layer_chooser.h"
#include "game/shell/backlog.h"
#include "game/shell/job.h"
#include "game/shell/redraw.h"
#include "game/shell/undoing.h"

// For the main loop to carry out.
typedef struct window_wishes {
    float interface_scale;
    int width, height; // when it was last not full screen; 0 if unknown
    bool is_full_screen, wants_screenshot, wants_files, wants_to_quit;
} window_wishes;

// Each owner borrows only from those before it.
struct app {
    user_store *store; // NULL: nothing is remembered
    input_state input;
    display screen;
    view_state viewport;
    feedback_state feedback;
    run_state runs;
    command_state commander;
    tool_state tools;
    lab_state lab;
    hud_state hud;
    editor *editing;
    layer_chooser chooser;
    key_screen binder;

    undo_state undo;
    job work;
    backlog waiting;
    redraw_state redraw;
    window_wishes wishes;
};

// With no scenario and no size yet. NULL for want of memory.
app *app_create(void);
void app_destroy(app *game);

// Takes it over, and lends it to the owners that keep files there.
void app_take_store(app *game, user_store *store);

// In pixels. It opens the fonts, so it must come before anything else.
bool app_resize(app *game, int width, int height, float scale, problem *error);

// Has the owner of the action carry it out.
void app_act(app *game, action_request request);

// Hands the news round, and derives the layout. Call it after changing an owner.
void app_spread_news(app *game);

// The part of a frame that takes none of the game's time: waiting input, a slice of the job, thumbnails.
void app_work(app *game);

// There is a job, a thumbnail under way, or input that waits.
bool app_is_busy(const app *game);

// A frame but for its painting: that work, and then this much real time. Returns what the ticks cost.
frame_cost app_update(app *game, float seconds);

// Paints the whole frame, and changes nothing but `screen`. The main loop goes through redraw.h.
void app_draw(app *game, float seconds);

// The same with no controls and no curtain, for a film.
void app_draw_stage(app *game);

#endif
