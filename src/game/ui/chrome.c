// The top bar, the frame that dialogs share, and the curtain that shows during long work.
#include "game/ui/chrome.h"

#define LOGO_SIZE 22.0F
#define DIVIDER_WIDTH 13.0F
#define PADDING 22.0F
#define DIMMING 0.66F
#define CURTAIN_WIDTH 380.0F
#define CURTAIN_HEIGHT 120.0F

void top_bar_add_divider(ui *widgets, box *row, text_align end) {
    box slice = end == ALIGN_RIGHT ? cut_right(row, DIVIDER_WIDTH) : cut_left(row, DIVIDER_WIDTH);
    draw_box(widgets->target, box_centred(slice, 1, LOGO_SIZE), COLOUR_BORDER);
}

box top_bar_begin(ui *widgets, box bar) {
    draw_box(widgets->target, bar, COLOUR_PANEL);
    ui_region_add(widgets, bar, (action_request){0}, NULL);
    draw_box(widgets->target, cut_bottom(&bar, 1), COLOUR_BORDER);
    cut_left(&bar, UI_MARGIN);
    cut_right(&bar, UI_MARGIN);
    draw_logo(widgets->target, box_centre(cut_left(&bar, LOGO_SIZE + UI_MARGIN)), LOGO_SIZE);
    if (bar.width >= LEAST_TITLED_WIDTH)
        ui_words(widgets, &bar, ALIGN_LEFT, TEXT_TITLE, COLOUR_TEXT, " Muster ");
    top_bar_add_divider(widgets, &bar, ALIGN_LEFT);
    return bar;
}

static box dialog_area(box window, float width, float height) {
    return box_centred(window, lesser(width, window.width - PADDING),
                       lesser(height, window.height - PADDING));
}

box dialog_inside(box window, float width, float height) {
    box inside = box_grow(dialog_area(window, width, height), -PADDING);
    cut_top(&inside, text_line_height(TEXT_HEADLINE) + UI_MARGIN);
    return inside;
}

box dialog_begin(ui *widgets, float width, float height, const char *title, const char *subtitle) {
    box window = canvas_bounds(widgets->target);
    draw_box(widgets->target, window, colour_fade(COLOUR_SHADOW, DIMMING));
    widgets->region_count = 0;
    ui_region_add(widgets, window, (action_request){ACTION_CLOSE_DIALOG, 0}, NULL);
    box area = dialog_area(window, width, height);
    ui_panel(widgets, area);
    box inside = box_grow(area, -PADDING);
    box row = cut_top(&inside, text_line_height(TEXT_HEADLINE));
    ui_button_add(
        widgets, &row, ALIGN_RIGHT,
        (ui_button){{ACTION_CLOSE_DIALOG, 1}, ICON_CLOSE, .tip = "Close; so does Esc", .is_flat = true});
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_HEADLINE, COLOUR_TEXT, title);
    cut_left(&row, PADDING);
    cut_top(&row, 6); // brings the smaller text to the title's baseline
    ui_text(widgets, row, TEXT_BODY, COLOUR_MUTED, subtitle);
    return dialog_inside(window, width, height);
}

void curtain_draw(ui *widgets, const char *title, float fraction) {
    canvas *target = widgets->target;
    box window = canvas_bounds(target);

    draw_box(target, window, colour_fade(COLOUR_SHADOW, DIMMING));
    int regions = widgets->region_count;
    box inside = box_grow(ui_panel(widgets, box_centred(window, CURTAIN_WIDTH, CURTAIN_HEIGHT)), -UI_MARGIN);
    widgets->region_count = regions; // it takes no clicks, and the labels on the map need not avoid it
    box row = cut_top(&inside, text_line_height(TEXT_TITLE));
    draw_logo(target, box_centre(cut_left(&row, PADDING)), PADDING);
    cut_left(&row, UI_MARGIN);
    if (fraction > 0)
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_BOLD, COLOUR_ACCENT,
                 phrase_of("%.0f%%", 100 * (double)fraction).text);
    ui_text(widgets, row, TEXT_TITLE, COLOUR_TEXT, title);
    row = cut_bottom(&inside, text_line_height(TEXT_BODY));
    ui_key_cap(widgets, &row, ALIGN_LEFT, key_spelling(SDLK_ESCAPE).text);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, "  cancels");
    ui_progress_bar(widgets, box_centred(inside, inside.width, 6), fraction);
}
