// How panels, buttons and their small relatives look.
#include "game/ui/ui.h"

#include <stdlib.h>

#define PANEL_SHADOW 12.0F
#define ICON_WIDTH 16.0F
#define ICON_GAP 6.0F
#define BUTTON_PADDING 10.0F
#define CHIP_HEIGHT 18.0F
#define CHIP_PADDING 6.0F
#define CHIP_CORNER 4.0F
#define HELP_KEY_COLUMN 108.0F
#define CHECKBOX_REACH 7.5F

void ui_text(ui *widgets, box area, text_style style, colour paint, const char *text) {
    draw_text(widgets->target, widgets->faces, area, style, ALIGN_LEFT, paint, text);
}

float ui_keyed_paragraph(ui *widgets, canvas *target, box area, text_style style, colour paint,
                         const char *text) {
    char *filled = key_text_copy(widgets->keys, text);
    float height = draw_paragraph(target, widgets->faces, area, style, paint, filled ? filled : text);
    free(filled);
    return height;
}

static box cut_end(box *row, text_align end, float width) {
    width = clamp(width, 0, greater(row->width, 0));
    return end == ALIGN_RIGHT ? cut_right(row, width) : cut_left(row, width);
}

void ui_words(ui *widgets, box *row, text_align end, text_style style, colour paint, const char *text) {
    ui_text(widgets, cut_end(row, end, text_width(widgets->faces, style, text)), style, paint, text);
}

box ui_panel(ui *widgets, box area) {
    draw_rounded_glow(widgets->target, area, UI_PANEL_CORNER, PANEL_SHADOW, colour_fade(COLOUR_BLACK, 0.45F));
    draw_rounded(widgets->target, area, UI_PANEL_CORNER, COLOUR_PANEL);
    draw_rounded_outline(widgets->target, area, UI_PANEL_CORNER, 1, COLOUR_BORDER);
    ui_region_add(widgets, area, (action_request){0}, NULL);
    return box_grow(area, -UI_PADDING);
}

ui_button action_button(action_id id, int argument, icon picture, const char *label) {
    return (ui_button){{id, argument}, picture, label, ACTIONS[id].tip, .is_flat = true};
}

static float content_width(ui *widgets, const ui_button *button) {
    float width = button->label ? text_width(widgets->faces, TEXT_BOLD, button->label) : 0;
    if (button->picture) width += ICON_WIDTH + (button->label ? ICON_GAP : 0);
    return width;
}

float ui_button_width(ui *widgets, const ui_button *button) {
    return button->label ? ceilf(content_width(widgets, button)) + 2 * BUTTON_PADDING : UI_BUTTON_HEIGHT + 2;
}

void ui_button_draw(ui *widgets, box area, const ui_button *button) {
    bool is_lit = ui_button_region(widgets, area, button) && !button->is_disabled;
    colour ground = button->is_on ? COLOUR_ACCENT : COLOUR_RAISED;
    if (is_lit) ground = colour_mix(ground, COLOUR_WHITE, button->is_on ? 0.25F : 0.08F);
    if (is_lit || button->is_on || !button->is_flat) draw_rounded(widgets->target, area, UI_CORNER, ground);
    colour ink = button->is_flat && !is_lit ? colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.5F) : COLOUR_TEXT;
    if (button->is_on) ink = COLOUR_PANEL;
    if (button->is_disabled) ink = COLOUR_FAINT;
    box content =
        box_centred(area, lesser(content_width(widgets, button), area.width - ICON_GAP), area.height);
    if (button->picture) {
        draw_icon(widgets->target, box_centre(cut_left(&content, ICON_WIDTH)), button->picture, ink);
        cut_left(&content, ICON_GAP);
    }
    if (button->label) ui_text(widgets, content, TEXT_BOLD, ink, button->label);
}

void ui_button_add(ui *widgets, box *row, text_align end, ui_button button) {
    const float gap = 2;
    float width = lesser(ui_button_width(widgets, &button), row->width - gap);
    box slice = end == ALIGN_RIGHT ? cut_right(row, width + gap) : cut_left(row, width + gap);
    ui_button_draw(widgets, box_centred(slice, width, UI_BUTTON_HEIGHT), &button);
}

void ui_checkbox(ui *widgets, vec centre, bool is_checked) {
    box area = box_around(centre, CHECKBOX_REACH);
    if (is_checked) {
        draw_rounded(widgets->target, area, CHIP_CORNER, COLOUR_ACCENT);
        draw_icon(widgets->target, centre, ICON_CHECK, COLOUR_PANEL);
    } else {
        draw_rounded_outline(widgets->target, area, CHIP_CORNER, 1, COLOUR_FAINT);
    }
}

void ui_progress_bar(ui *widgets, box area, float fraction) {
    draw_rounded(widgets->target, area, area.height, COLOUR_RAISED);
    area.width = greater(area.width * saturate(fraction), area.height);
    draw_rounded(widgets->target, area, area.height, COLOUR_ACCENT);
}

float ui_key_cap_width(ui *widgets, const char *key) {
    return greater(ceilf(text_width(widgets->faces, TEXT_SMALL_BOLD, key)) + 2 * CHIP_PADDING, CHIP_HEIGHT);
}

static box cut_chip(ui *widgets, box *row, text_align end, const char *text) {
    box slice = cut_end(row, end, ui_key_cap_width(widgets, text));
    return box_centred(slice, slice.width, CHIP_HEIGHT);
}

void ui_key_cap(ui *widgets, box *row, text_align end, const char *key) {
    if (!key[0]) return;
    box cap = cut_chip(widgets, row, end, key);
    draw_rounded(widgets->target, cap, CHIP_CORNER, COLOUR_RAISED);
    draw_rounded_outline(widgets->target, cap, CHIP_CORNER, 1, colour_mix(COLOUR_BORDER, COLOUR_FAINT, 0.4F));
    draw_text(widgets->target, widgets->faces, cap, TEXT_SMALL_BOLD, ALIGN_CENTRE,
              colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.6F), key);
}

void ui_help_row(ui *widgets, box row, const char *keys, const char *meaning) {
    phrase named = key_text(widgets->keys, keys);
    box cap = cut_end(&row, ALIGN_LEFT,
                      greater(HELP_KEY_COLUMN, ui_key_cap_width(widgets, named.text) + CHIP_PADDING));
    ui_key_cap(widgets, &cap, ALIGN_LEFT, named.text);
    ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, key_text(widgets->keys, meaning).text);
}

void ui_badge(ui *widgets, box *row, text_align end, colour paint, const char *text) {
    box chip = cut_chip(widgets, row, end, text);
    draw_rounded(widgets->target, chip, CHIP_CORNER, colour_fade(paint, 0.16F));
    draw_text(widgets->target, widgets->faces, chip, TEXT_SMALL_BOLD, ALIGN_CENTRE, paint, text);
}
