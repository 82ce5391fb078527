// The game, as the command line sees it: a window to play in, and pictures made without one.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "files/text/problem.h"
#include "play/session.h"

#include <stdio.h>

// Plays a scenario or a map until the window is closed; with NULL, the first bundled scenario.
// `choice` is what the command line says about reading the map.
// Returns the exit status, and has told standard error the cause if that is not 0.
int game_open(const char *path, const map_choice *choice);

// Follows a session, to draw its last tick with trails, claims, order cards and state strips.
// It needs no display. The session must outlive it.
typedef struct game_picture game_picture;

game_picture *game_picture_create(const session *play, problem *error);
void game_picture_destroy(game_picture *picture); // harmless on NULL

// Shows this rectangle of the world, and not the whole map. A size of 0 goes back to that.
void game_picture_look_at(game_picture *picture, muster_vec corner, muster_vec size);

// Call after every session_step.
void game_picture_observe(game_picture *picture);

// Paints the present tick as a frame of the game would be, with the whole map in view and every unit
// selected, so that it can be timed. The first call also paints the ground and selects.
bool game_picture_paint(game_picture *picture, problem *error);

// Paints the present tick, as 0xAARRGGBB pixels that last until the next call. NULL on failure.
const uint32_t *game_picture_frame(game_picture *picture, int *width, int *height, problem *error);

// Writes the session's present tick as a PNG.
bool game_picture_write(game_picture *picture, FILE *stream, problem *error);

#endif
