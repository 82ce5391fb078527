// Writing an animated GIF that loops.
#ifndef FILES_OUTPUT_GIF_H
#define FILES_OUTPUT_GIF_H

#include "files/text/problem.h"

#include <stdio.h>

// 20 frames a second, the fastest that is both whole ticks and whole hundredths.
enum { GIF_TICKS_A_FRAME = 3, GIF_FRAME_HUNDREDTHS = 5, GIF_LAST_FRAME_HUNDREDTHS = 150 };

typedef struct gif_writer gif_writer;

// The stream is borrowed. NULL on failure.
gif_writer *gif_begin(FILE *stream, int width, int height, problem *error);

// `pixels` are 0xAARRGGBB, row by row; alpha is ignored. The frame is shown for `hundredths` of a second.
bool gif_add_frame(gif_writer *gif, const uint32_t *pixels, uint16_t hundredths, problem *error);

// Writes the last frames, and frees the writer whatever the result. Harmless on NULL.
bool gif_end(gif_writer *gif, problem *error);

#endif
