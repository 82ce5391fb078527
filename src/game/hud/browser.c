// The list of bundled scenarios.
#include "game/actions.h"
#include "game/hud/hud.h"

#include <string.h>

#define WIDTH 760.0F
#define TRIM_HEIGHT 84.0F // the dialog's title and padding
#define ROW_PITCH 68.0F
#define GAP 6.0F
#define NUMBER_WIDTH 36.0F

static float list_height(const app *game) {
    float most = canvas_bounds(&game->frame).height - TRIM_HEIGHT - 4 * UI_MARGIN;
    return lesser((float)game->library.count * ROW_PITCH, most);
}

void browser_move(app *game, int rows) {
    game->library_row = greater_int(lesser_int(game->library_row + rows, (int)game->library.count - 1), 0);
    float top = (float)game->library_row * ROW_PITCH;
    game->dialog_scroll.offset = clamp(game->dialog_scroll.offset, top + ROW_PITCH - list_height(game), top);
}

static void draw_entry(app *game, box area, int row) {
    ui *widgets = &game->widgets;
    const bundle_entry *entry = &game->library.entries[row];
    bool is_hovered = ui_region_add(widgets, area, (ui_request){ACTION_OPEN, row}, NULL, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (row == game->library_row) draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
    area = box_centred(area, area.width - 2 * UI_MARGIN,
                       text_line_height(TEXT_BOLD) + 2 * text_line_height(TEXT_SMALL) + 1);
    ui_text(widgets, cut_left(&area, NUMBER_WIDTH), TEXT_HEADLINE, COLOUR_FAINT,
            phrase_of(" %d", row + 1).text);
    box title = cut_top(&area, text_line_height(TEXT_BOLD));
    ui_words(widgets, &title, ALIGN_LEFT, TEXT_BOLD, COLOUR_TEXT, entry->name);
    cut_left(&title, UI_MARGIN);
    if (strcmp(entry->path, game->shown.plan->path) == 0)
        ui_badge(widgets, &title, ALIGN_LEFT, COLOUR_GOOD, "playing");
    draw_paragraph(widgets->target, widgets->faces, area, TEXT_SMALL, COLOUR_MUTED, entry->description);
}

void browser_draw(app *game) {
    ui *widgets = &game->widgets;
    box inside = dialog_begin(widgets, WIDTH, list_height(game) + TRIM_HEIGHT, "Scenarios",
                              "Or drop a scenario or a map of your own on the window.");
    ui_scroll_pass pass = ui_scroll_begin(widgets, &game->dialog_scroll, inside);
    for (int row = 0; row < (int)game->library.count; row++) {
        draw_entry(game, cut_top(&pass.rest, ROW_PITCH - GAP), row);
        cut_top(&pass.rest, GAP);
    }
    ui_scroll_end(widgets, &game->dialog_scroll, &pass);
}
