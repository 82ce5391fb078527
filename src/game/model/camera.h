// Which part of the map is on the screen, and how it glides to where it is sent.
#ifndef GAME_MODEL_CAMERA_H
#define GAME_MODEL_CAMERA_H

#include "game/draw/geometry.h"

#define CAMERA_MAX_ZOOM 6.0F

typedef struct camera_pose {
    vec origin; // where the map's (0, 0) is on the screen
    float zoom; // points for each world unit
} camera_pose;

typedef struct camera {
    box view;  // all of the screen that shows the map
    box focus; // the part of it that no panel covers
    vec map_size;
    camera_pose now, goal;
} camera;

// Starts with the whole map in focus.
camera camera_make(box view, box focus, vec map_size);

// Keeps what was in the middle there, and a fitted map fitted.
void camera_set_view(camera *lens, box view, box focus);

static inline vec camera_to_screen(const camera *lens, vec place) {
    return vec_advance(lens->now.origin, place, lens->now.zoom);
}

static inline vec camera_to_world(const camera *lens, vec point) {
    return vec_scale(vec_subtract(point, lens->now.origin), 1 / lens->now.zoom);
}

box camera_box_to_screen(const camera *lens, box area);
box camera_box_to_world(const camera *lens, box area);
bool camera_shows_whole_map(const camera *lens);

// These set the goal. The middle of the focus never leaves the map.
void camera_fit(camera *lens);
void camera_frame(camera *lens, box area, float most_zoom);

// Slides it, so that it shows no more beyond the map's edges than its zoom must.
void camera_shun_void(camera *lens);
void camera_look_at(camera *lens, vec place);
void camera_zoom_at(camera *lens, vec point, float factor);

// Moves the map on the screen at once.
void camera_pan(camera *lens, vec by);

void camera_glide(camera *lens, float seconds);
bool camera_is_gliding(const camera *lens);
void camera_settle(camera *lens);

#endif
