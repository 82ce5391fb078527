// Widgets. Each frame draws them afresh, and leaves a list of where they are; events are tested against that
// list, so a click counts however short it is.
#ifndef GAME_UI_UI_H
#define GAME_UI_UI_H

#include "game/draw/shapes.h"
#include "game/draw/text.h"
#include "game/draw/theme.h"
#include "game/input/key_text.h"
#include "game/ui/icons.h"

#define UI_MARGIN 10.0F // between panels
#define UI_PADDING 12.0F
#define UI_CORNER 7.0F
#define UI_PANEL_CORNER 10.0F
#define UI_BUTTON_HEIGHT 30.0F

enum { UI_MOST_REGIONS = 192 };

typedef struct ui_region {
    box area;
    action_request request;
    char label[24]; // a button's, or the start of it
} ui_region;

// The lists that may be taller than their boxes.
typedef enum scroll_id {
    SCROLL_SIDE,
    SCROLL_DIALOG,
    SCROLL_KEYS,
    SCROLL_EDITOR_SIDE,
    SCROLL_EDITOR_CHECKS,
    SCROLL_COUNT
} scroll_id;

typedef struct ui_scroll {
    float offset;         // may be set to anything: the next frame keeps it within the list
    float content_height; // as of the last frame
} ui_scroll;

typedef struct ui {
    canvas *target;
    fonts *faces;
    const keymap *keys;
    ui_scroll scrolls[SCROLL_COUNT];
    ui_region regions[UI_MOST_REGIONS]; // later ones lie on top
    int region_count;
    vec pointer;
    action_request hovered;
    float hover_seconds;
    struct {
        box subject;
        phrase text, key;
    } tip;
} ui;

typedef struct ui_button {
    action_request request;
    icon picture;
    const char *label; // this and `tip` may be NULL
    const char *tip;
    action_id keyed; // whose key the tip shows, if that is not the request's
    bool is_on, is_disabled;
    bool is_flat; // has no background until it is hovered
} ui_button;

// The pointer may be anywhere, and off the canvas if there is none.
void ui_begin(ui *widgets, vec pointer, float seconds);
bool ui_awaits_tip(const ui *widgets); // the pointer rests on something whose tip is yet to show

// Draws the tooltip, which goes over all else.
void ui_end(ui *widgets);

// NULL where the map shows.
const ui_region *ui_region_at(const ui *widgets, vec point);

// Where the last frame put the widget that asks for this. Empty if it has none.
box ui_area_of(const ui *widgets, action_request request);

// Makes an area take clicks and have a tooltip, which shows the key that is bound to the request. Returns
// whether it is hovered.
bool ui_region_add(ui *widgets, box area, action_request request, const char *tip);

// The same for a button's request, tip and key.
bool ui_button_region(ui *widgets, box area, const ui_button *button);

// A floating surface that keeps clicks from the map. Returns its padded inside.
box ui_panel(ui *widgets, box area);

// A flat button with the action's tip.
ui_button action_button(action_id id, int argument, icon picture, const char *label);

float ui_button_width(ui *widgets, const ui_button *button);
void ui_button_draw(ui *widgets, box area, const ui_button *button);
void ui_checkbox(ui *widgets, vec centre, bool is_checked);
void ui_progress_bar(ui *widgets, box area, float fraction);

// These cut what they use from one end of `row`.
void ui_button_add(ui *widgets, box *row, text_align end, ui_button button);
void ui_key_cap(ui *widgets, box *row, text_align end, const char *key);
void ui_badge(ui *widgets, box *row, text_align end, colour paint, const char *text);
void ui_words(ui *widgets, box *row, text_align end, text_style style, colour paint, const char *text);

// A key cap, whose text may name keys, and what it does.
void ui_help_row(ui *widgets, box row, const char *keys, const char *meaning);

float ui_key_cap_width(ui *widgets, const char *key);
void ui_text(ui *widgets, box area, text_style style, colour paint, const char *text);

// draw_paragraph for a text that may name keys, as in key_text.h.
float ui_keyed_paragraph(ui *widgets, canvas *target, box area, text_style style, colour paint,
                         const char *text);

typedef struct ui_scroll_pass {
    scroll_id list;
    box window;
    box rest; // cut the list's rows from the top of this
    pixel_box outer_clip;
} ui_scroll_pass;

ui_scroll_pass ui_scroll_begin(ui *widgets, scroll_id id, box window);
void ui_scroll_end(ui *widgets, const ui_scroll_pass *pass);

#endif
