// The frame that dialogs share, and the curtain that shows during long work.
#include "game/actions.h"
#include "game/hud/hud.h"

#define PADDING 22.0F
#define DIMMING 0.66F
#define CURTAIN_WIDTH 380.0F
#define CURTAIN_HEIGHT 120.0F

box dialog_begin(ui *widgets, float width, float height, const char *title, const char *subtitle) {
    box window = canvas_bounds(widgets->target);
    draw_box(widgets->target, window, colour_fade(COLOUR_SHADOW, DIMMING));
    widgets->region_count = 0;
    ui_region_add(widgets, window, (ui_request){ACTION_CLOSE_DIALOG, 0}, NULL, NULL);
    box area =
        box_centred(window, lesser(width, window.width - PADDING), lesser(height, window.height - PADDING));
    ui_panel(widgets, area);
    box inside = box_grow(area, -PADDING);
    box row = cut_top(&inside, text_line_height(TEXT_HEADLINE));
    add_button(widgets, &row, ALIGN_RIGHT,
               (ui_button){{ACTION_CLOSE_DIALOG, 1},
                           ICON_CLOSE,
                           .tip = "Close",
                           .key = ACTIONS[ACTION_CANCEL].key,
                           .is_flat = true});
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_HEADLINE, COLOUR_TEXT, title);
    cut_left(&row, PADDING);
    cut_top(&row, 6); // brings the smaller text to the title's baseline
    ui_text(widgets, row, TEXT_BODY, COLOUR_MUTED, subtitle);
    cut_top(&inside, UI_MARGIN);
    return inside;
}

void curtain_draw(canvas *target, const canvas *behind, fonts *faces, const char *title, float fraction) {
    ui widgets = {.target = target, .faces = faces};
    box window = canvas_bounds(target);
    draw_box(target, window, COLOUR_VOID);
    canvas_copy(target, behind, 0, 0);
    draw_box(target, window, colour_fade(COLOUR_SHADOW, DIMMING));
    box inside = box_grow(ui_panel(&widgets, box_centred(window, CURTAIN_WIDTH, CURTAIN_HEIGHT)), -UI_MARGIN);
    box row = cut_top(&inside, text_line_height(TEXT_TITLE));
    draw_logo(target, box_centre(cut_left(&row, PADDING)), PADDING);
    cut_left(&row, UI_MARGIN);
    if (fraction > 0)
        ui_words(&widgets, &row, ALIGN_RIGHT, TEXT_BOLD, COLOUR_ACCENT,
                 phrase_of("%.0f%%", 100 * (double)fraction).text);
    ui_text(&widgets, row, TEXT_TITLE, COLOUR_TEXT, title);
    row = cut_bottom(&inside, text_line_height(TEXT_BODY));
    ui_key_cap(&widgets, &row, ALIGN_LEFT, ACTIONS[ACTION_CANCEL].key);
    ui_text(&widgets, row, TEXT_SMALL, COLOUR_MUTED, "  cancels");
    ui_progress_bar(&widgets, box_centred(inside, inside.width, 6), fraction);
}
