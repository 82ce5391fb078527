// A small picture of a scenario, made from its file alone: no world is built.
#ifndef GAME_VIEW_THUMBNAIL_H
#define GAME_VIEW_THUMBNAIL_H

#include "files/scenario/scenario.h"
#include "files/user/user_store.h"
#include "game/draw/canvas.h"
#include "platform/task.h"

// Fits the map into the middle of the picture. With NULL it is blank. Any thread may call it.
void thumbnail_paint(canvas *picture, const scenario *plan);

// Paints one at a time, on another thread. Zeroed, it is idle. It must not move while it works.
typedef struct thumbnail_painter {
    char *path; // NULL if it is idle
    map_choice choice;
    canvas picture;
    task *worker;
} thumbnail_painter;

// `size` is in points. A file that is broken or very large gives a blank picture. False for want of memory.
bool thumbnail_begin(thumbnail_painter *painter, const char *path, const user_store *store, vec size,
                     float scale);

// Waits for the worker, and puts the result in the place of `picture`, unless that is NULL.
void thumbnail_end(thumbnail_painter *painter, canvas *picture);

#endif
