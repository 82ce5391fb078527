// The SDL window, which only shows a finished canvas. desktop/ and web/ each have their own.
#ifndef GAME_SHELL_WINDOW_H
#define GAME_SHELL_WINDOW_H

#include "files/text/problem.h"
#include "game/draw/canvas.h"
#include "game/session/feedback.h"

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer; // NULL on X11, on Windows and in a page
    SDL_Texture *texture;
    int texture_width, texture_height;
    float asked_scale;  // points to the window's own coordinates, which may not be pixels
    float chosen_scale; // the player's, on top of that
    bool is_full_screen;
} window;

typedef struct window_size {
    int width, height; // pixels
    float scale;       // pixels in a point
    float to_points;   // from an event's coordinates
} window_size;

// Close it whether or not this succeeds.
// With no size wished for, it takes the usual one.
bool window_open(window *screen, int wished_width, int wished_height, problem *error);

// The window grows if the interface would not fit it.
void window_choose_scale(window *screen, float scale);
void window_close(window *screen);

window_size window_measure(const window *screen);

// For one of so many pixels, which is `own_width` wide in its own coordinates.
window_size window_size_of(const window *screen, int width, int height, int own_width);

double window_refresh_seconds(const window *screen); // a page has no need of it
bool window_is_visible(const window *screen);        // neither hidden nor minimised

// For a frame that differs from the last one shown only there.
bool window_show(window *screen, const canvas *frame, pixel_box part, problem *error);
bool window_set_full_screen(window *screen, bool is_full_screen, problem *error);

// What the key in that place types, on the user's keyboard layout.
SDL_Keycode window_key_typed(SDL_Scancode place);

// Lets the player get at the files in the user's folder.
void window_show_files(const char *folder, feedback_state *feedback);

#endif
