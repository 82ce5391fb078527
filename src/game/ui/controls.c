// How the controls and list rows look.
#include "game/ui/controls.h"

#define THUMB_RADIUS 6.0F
#define TRACK_HEIGHT 4.0F
#define SWITCH_WIDTH 30.0F
#define SWITCH_HEIGHT 16.0F
#define SEGMENT_INSET 2.0F
#define HEADING_HEIGHT 28.0F
#define FOLD_HEIGHT 30.0F

static box track_of(box area) {
    return box_centred(area, area.width - 2 * THUMB_RADIUS, TRACK_HEIGHT);
}

float ui_slider_share(box area, vec point) {
    box track = track_of(area);
    return saturate((point.x - track.x) / track.width);
}

void ui_slider_draw(ui *widgets, box area, const ui_slider *slider) {
    bool is_lit =
        slider->is_held || (!slider->is_disabled && ui_region_add(widgets, area, slider->request, NULL));
    box track = track_of(area);
    vec thumb = {track.x + track.width * slider->share, box_centre(track).y};
    vec notch = {track.x + track.width * slider->default_share, thumb.y};
    colour paint = slider->share == slider->default_share ? COLOUR_TEXT : COLOUR_ACCENT;
    if (slider->is_disabled) paint = COLOUR_FAINT;
    draw_rounded(widgets->target, track, TRACK_HEIGHT, COLOUR_BORDER);
    draw_box(widgets->target,
             (box){lesser(thumb.x, notch.x), track.y, fabsf(thumb.x - notch.x), track.height},
             colour_fade(paint, 0.7F));
    draw_box(widgets->target, box_centred(box_around(notch, 0), 2, 2 * THUMB_RADIUS - 2), COLOUR_MUTED);
    if (is_lit) draw_disc(widgets->target, thumb, THUMB_RADIUS + 3.5F, colour_fade(paint, 0.22F));
    draw_disc(widgets->target, thumb, THUMB_RADIUS, paint);
}

void ui_switch(ui *widgets, box *row, bool is_on) {
    box area = box_centred(cut_right(row, SWITCH_WIDTH), SWITCH_WIDTH, SWITCH_HEIGHT);
    draw_rounded(widgets->target, area, SWITCH_HEIGHT / 2, is_on ? COLOUR_GOOD : COLOUR_BORDER);
    box end = is_on ? cut_right(&area, SWITCH_HEIGHT) : cut_left(&area, SWITCH_HEIGHT);
    draw_disc(widgets->target, box_centre(end), SWITCH_HEIGHT / 2 - 2.5F,
              is_on ? COLOUR_PANEL : COLOUR_MUTED);
}

void ui_switch_row(ui *widgets, box row, const ui_button *button, text_style style, colour paint) {
    ui_button_region(widgets, row, button);
    ui_switch(widgets, &row, button->is_on);
    ui_text(widgets, row, style, paint, button->label);
}

void ui_segments(ui *widgets, box row, const ui_button *buttons, int count) {
    draw_rounded(widgets->target, row, UI_CORNER, COLOUR_CARD);
    float spare = row.width;
    for (int i = 0; i < count; i++) spare -= text_width(widgets->faces, TEXT_SMALL_BOLD, buttons[i].label);
    for (int i = 0; i < count; i++) {
        const ui_button *button = &buttons[i];
        box area =
            cut_left(&row, text_width(widgets->faces, TEXT_SMALL_BOLD, button->label) + spare / (float)count);
        bool is_hovered = ui_button_region(widgets, area, button);
        if (button->is_on)
            draw_rounded(widgets->target, box_grow(area, -SEGMENT_INSET), UI_CORNER - SEGMENT_INSET,
                         COLOUR_BORDER);
        colour ink = is_hovered ? COLOUR_TEXT : COLOUR_MUTED;
        draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_CENTRE,
                  button->is_on ? COLOUR_ACCENT : ink, button->label);
    }
}

void ui_heading(ui *widgets, box *rest, const char *text) {
    box row = cut_top(rest, HEADING_HEIGHT);
    row = cut_bottom(&row, UI_ROW_HEIGHT);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_MUTED, text);
    cut_left(&row, UI_GAP);
    draw_box(widgets->target, box_centred(row, row.width, 1), COLOUR_BORDER);
}

void ui_paragraph(ui *widgets, box *rest, text_style style, colour paint, const char *text) {
    cut_top(rest, draw_paragraph(widgets->target, widgets->faces, *rest, style, paint, text));
}

void ui_fact(ui *widgets, box *rest, const char *name, const char *value) {
    box row = cut_top(rest, UI_ROW_HEIGHT);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL, COLOUR_MUTED, name);
    cut_left(&row, UI_GAP);
    draw_text(widgets->target, widgets->faces, row, TEXT_SMALL, ALIGN_RIGHT, COLOUR_TEXT, value);
}

box ui_link_row(ui *widgets, box *rest, action_request request, const char *tip) {
    box row = cut_top(rest, UI_ROW_HEIGHT);
    if (ui_region_add(widgets, row, request, tip))
        draw_rounded(widgets->target, row, UI_CORNER / 2, COLOUR_RAISED);
    return row;
}

void ui_fold(ui *widgets, box *rest, const ui_button *title, const char *note) {
    box row = cut_top(rest, FOLD_HEIGHT);
    draw_box(widgets->target, (box){row.x, row.y, row.width, 1}, COLOUR_BORDER);
    bool is_lit = ui_region_add(widgets, row, title->request, title->tip) || title->is_on;
    draw_icon(widgets->target, box_centre(cut_left(&row, 2 * UI_GAP)), title->is_on ? ICON_DOWN : ICON_RIGHT,
              is_lit ? COLOUR_TEXT : COLOUR_MUTED);
    cut_left(&row, UI_GAP);
    if (note[0]) ui_badge(widgets, &row, ALIGN_RIGHT, COLOUR_ACCENT, note);
    ui_text(widgets, row, TEXT_BOLD, is_lit ? COLOUR_TEXT : colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.6F),
            title->label);
}
