// What the last frame showed of all that can change with no input, to tell whether another would differ.
#ifndef GAME_MODEL_LOOK_H
#define GAME_MODEL_LOOK_H

#include "game/model/camera.h"

typedef struct game_look {
    camera_pose pose;
    uint32_t busy_ticks[2]; // by side
    uint32_t beat;          // the tick, as coarsely as anything but the clock shows it
    uint32_t notices, dialog, lesson, is_behind;
} game_look;

typedef struct redraw_state {
    game_look shown;
    int frames_owed; // whatever the look

    box clock_area;
    uint32_t clock_beat;
    uint32_t clock_stamp; // of its pixels, before anything was drawn over it
} redraw_state;

#endif
