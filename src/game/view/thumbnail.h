// A small picture of a scenario, made from its file alone: no world is built.
#ifndef GAME_VIEW_THUMBNAIL_H
#define GAME_VIEW_THUMBNAIL_H

#include "game/draw/canvas.h"

// Fills the canvas. A file that is broken or very large leaves it blank.
void thumbnail_paint(canvas *picture, const char *path);

#endif
