// Saves a canvas as a PNG.
#ifndef GAME_DRAW_PNG_WRITER_H
#define GAME_DRAW_PNG_WRITER_H

#include "files/text/problem.h"
#include "game/draw/canvas.h"

#include <stdio.h>

bool canvas_write_png(const canvas *source, FILE *stream, problem *error);

#endif
