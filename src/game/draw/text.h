// Text in the bundled font, rendered at the canvas's own pixel size so that it is crisp at any scale.
#ifndef GAME_DRAW_TEXT_H
#define GAME_DRAW_TEXT_H

#include "game/draw/canvas.h"

#define TEXT_CAPACITY 256 // bytes of one line; the rest is dropped

typedef enum text_style {
    TEXT_SMALL,
    TEXT_SMALL_BOLD,
    TEXT_BODY,
    TEXT_BOLD,
    TEXT_TITLE,
    TEXT_HEADLINE,
    TEXT_STYLE_COUNT,
} text_style;

typedef enum text_align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align;

typedef struct fonts fonts;

// NULL on failure, with the cause in SDL_GetError().
fonts *fonts_open(const char *folder, float scale);
void fonts_close(fonts *faces);

// Hands each line that is drawn to `hear`, so that a test can read the screen. NULL stops that.
void fonts_listen(fonts *faces, void (*hear)(const char *line));

float text_width(fonts *faces, text_style style, const char *text);
float text_line_height(text_style style);

// One line, centred on the box's height, and ended with an ellipsis if it is too wide. Returns its width.
float draw_text(canvas *target, fonts *faces, box area, text_style style, text_align align, colour paint,
                const char *text);

// Wraps at spaces into as many lines as the box holds, and returns their height. A NULL target only measures.
float draw_paragraph(canvas *target, fonts *faces, box area, text_style style, colour paint,
                     const char *text);

// How many bytes go on the first line. A word wider than the line is split.
size_t text_wrapped_bytes(fonts *faces, text_style style, const char *text, float width);

// A formatted line that lives to the end of the expression or variable that holds it.
typedef struct phrase {
    char text[TEXT_CAPACITY];
} phrase;

phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
phrase phrase_capital(const char *word);
phrase phrase_spaced(const char *name); // moving_formed becomes two words
phrase phrase_count(uint64_t count);    // 12,345
phrase phrase_ticks(uint32_t ticks);    // as seconds
phrase phrase_seconds(double seconds);  // 4.2 s, 3:05 or 1:03:05

#endif
