// Sliders, switches and rows of choices, and the rows that the side panel's lists are made of.
#ifndef GAME_UI_CONTROLS_H
#define GAME_UI_CONTROLS_H

#include "game/ui/ui.h"

#define UI_ROW_HEIGHT 19.0F
#define UI_GAP 6.0F
#define UI_SEGMENT_HEIGHT 26.0F

typedef struct ui_slider {
    action_request request;
    float share, default_share; // along the track, from 0 to 1
    bool is_held, is_disabled;
} ui_slider;

void ui_slider_draw(ui *widgets, box area, const ui_slider *slider);

// How far along the slider in `area` a point is.
float ui_slider_share(box area, vec point);

// Cuts its room from the right of the row. It takes no clicks itself.
void ui_switch(ui *widgets, box *row, bool is_on);

// A label and a switch, of which the whole row takes the click.
void ui_switch_row(ui *widgets, box row, const ui_button *button, text_style style, colour paint);

// Buttons that share the row, of which one is on.
void ui_segments(ui *widgets, box row, const ui_button *buttons, int count);

// These cut their height from the top of `rest`.
void ui_heading(ui *widgets, box *rest, const char *text);
void ui_paragraph(ui *widgets, box *rest, text_style style, colour paint, const char *text);
void ui_fact(ui *widgets, box *rest, const char *name, const char *value);

// A row that lights up under the pointer. Returns its box.
box ui_link_row(ui *widgets, box *rest, action_request request, const char *tip);

// The title of a section that opens and shuts. `note` may be empty.
void ui_fold(ui *widgets, box *rest, const ui_button *title, const char *note);

#endif
