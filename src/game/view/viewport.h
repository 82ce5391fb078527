// The player's view of the map: the camera, the panes that it is seen through, and the overlays.
#ifndef GAME_VIEW_VIEWPORT_H
#define GAME_VIEW_VIEWPORT_H

#include "game/input/input.h"
#include "game/model/camera.h"
#include "game/ui/layout.h"
#include "game/ui/ui.h"
#include "muster_inspect.h"

typedef struct view_state {
    const input_state *input;
    const ui *widgets;

    layout places;
    camera lens; // of the pane under the pointer; the other shows the same part of the map
    int pointed; // that pane's side
    bool is_following;
    float edge_seconds; // that the pointer has been at the window's edge
    uint32_t overlays;  // a bit for each overlay_id: the player's preferences
    bool shows_instruments;
    bool shows_battle; // in which every overlay is an instrument
    uint32_t put_away; // the overlays that went with the instruments, and have not been asked for since
} view_state;

void viewport_init(view_state *viewport, const input_state *input, const ui *widgets);

// False if the action is not its own.
bool viewport_act(view_state *viewport, action_request request);

// Leaves the player's preferences as they are.
void viewport_show_instruments(view_state *viewport, bool shows);

// Those that show.
static inline uint32_t viewport_overlays(const view_state *viewport) {
    return viewport->overlays & ~viewport->put_away;
}

// Harmless if nothing has changed.
void viewport_lay_out(view_state *viewport, layout_wishes wishes);

// Starts on a new map. If `seeks_units` and all of it would be very small, it starts near these.
void viewport_open(view_state *viewport, vec map_size, const muster_bodies *bodies, bool seeks_units);

// Moves the camera to the pane under the pointer, unless a drag is under way.
void viewport_follow_pointer(view_state *viewport);

// By the arrows and the window's edge, if it `may_pan`. Panning ends following.
void viewport_pan(view_state *viewport, float seconds, bool may_pan);

camera viewport_lens(const view_state *viewport, int side);

// The pointer is on the map, and not on a panel.
bool viewport_points_at_map(const view_state *viewport);

static inline vec viewport_pointer_place(const view_state *viewport) {
    return camera_to_world(&viewport->lens, viewport->input->mouse.at);
}

#endif
