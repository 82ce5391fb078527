// Paints only what has changed, and tells the main loop how long it may sleep.
#ifndef GAME_SHELL_REDRAW_H
#define GAME_SHELL_REDRAW_H

#include "game/draw/canvas.h"
#include "game/model/camera.h"
#include "game/ui/layout.h"

typedef struct app app;

// What a frame showed of all that can change with no input, to tell whether another would differ.
typedef struct game_look {
    camera_pose pose;
    uint32_t busy_ticks[MOST_SIDES];
    uint32_t beat; // the tick, as coarsely as anything but the clock shows it
    uint32_t notices, told, checks, dialog, lesson, is_behind;
} game_look;

typedef struct redraw_state {
    game_look shown;
    int frames_owed;     // whatever the look
    uint32_t clock_tick; // that the clock shows
} redraw_state;

// For a change that the game's look does not show: any input, or work that goes on from frame to frame.
void redraw_ask(redraw_state *state);

// After app_update. Returns the pixels of the frame that are new: all, the clock's, or none.
pixel_box redraw_paint(app *game, float seconds);

// Until the next update that is of any use, unless there is input. 0 is the display's next refresh.
double redraw_sleep_seconds(const app *game, bool is_visible);

#endif
