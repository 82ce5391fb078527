// The side panel's tabs, and the list of overlays.
#include "game/actions.h"
#include "game/hud/hud.h"
#include "game/tools/tool.h"

#define OVERLAY_ROW_HEIGHT 39.0F
#define CHECKBOX_COLUMN 30.0F

static void draw_tabs(app *game, box row) {
    static const char *const NAMES[TAB_COUNT] = {"Orders", "Overlays", "Spawn"};
    ui *widgets = &game->widgets;
    draw_box(widgets->target, (box){row.x, box_bottom(row) + 3, row.width, 1}, COLOUR_BORDER);
    float width = row.width / TAB_COUNT;
    for (side_tab tab = 0; tab < TAB_COUNT; tab++) {
        box area = cut_left(&row, width);
        const action *keyed = &ACTIONS[tab == TAB_SPAWN ? ACTION_SPAWN : ACTION_TAB];
        bool is_hovered =
            ui_region_add(widgets, area, (ui_request){ACTION_TAB, (int)tab}, keyed->tip, keyed->key);
        draw_text(widgets->target, widgets->faces, area, TEXT_BOLD, ALIGN_CENTRE,
                  tab == game->tab || is_hovered ? COLOUR_TEXT : COLOUR_MUTED, NAMES[tab]);
        if (tab == game->tab)
            draw_box(widgets->target, (box){area.x, box_bottom(area) + 2, width, 2}, COLOUR_ACCENT);
    }
}

static void draw_overlay_row(app *game, box area, overlay_id id) {
    ui *widgets = &game->widgets;
    const overlay *subject = &OVERLAYS[id];
    if (ui_region_add(widgets, area, (ui_request){ACTION_OVERLAY, (int)id}, subject->help, subject->key))
        draw_rounded(widgets->target, area, UI_CORNER, COLOUR_CARD);
    area = box_centred(area, area.width - 8, area.height - 4);
    box title = cut_top(&area, text_line_height(TEXT_BOLD));
    ui_checkbox(widgets, box_centre(cut_left(&title, CHECKBOX_COLUMN - UI_MARGIN)),
                overlay_is_on(game->overlays, id));
    cut_left(&title, UI_MARGIN);
    ui_key_cap(widgets, &title, ALIGN_RIGHT, subject->key);
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT, subject->name);
    cut_left(&area, CHECKBOX_COLUMN);
    legend_entries(widgets, area, subject, true);
}

void side_panel_draw(app *game, const scene *view) {
    ui *widgets = &game->widgets;
    // As tall as its content was on the last frame, so that it hides no more of the map than it must.
    box area = game->places.side;
    area.height =
        lesser(area.height, game->side_scroll.content_height + UI_BUTTON_HEIGHT + 3 * UI_PADDING - 4);
    box inside = ui_panel(widgets, area);
    inside.y -= 4;
    inside.height += 4;
    draw_tabs(game, cut_top(&inside, UI_BUTTON_HEIGHT));
    cut_top(&inside, UI_PADDING);
    ui_scroll_pass pass = ui_scroll_begin(widgets, &game->side_scroll, inside);
    if (game->active_tool->panel)
        game->active_tool->panel(game, &pass.rest);
    else if (game->tab == TAB_OVERLAYS)
        for (overlay_id id = 0; id < OVERLAY_COUNT; id++)
            draw_overlay_row(game, cut_top(&pass.rest, OVERLAY_ROW_HEIGHT), id);
    else
        cards_draw(widgets, view, &pass.rest);
    ui_scroll_end(widgets, &game->side_scroll, &pass);
}
