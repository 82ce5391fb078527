// The menu under the top bar's last button.
#include "game/hud/panels.h"

#define WIDTH 290.0F
#define ROW_HEIGHT 28.0F
#define PADDING 6.0F

static const struct {
    action_id id;
    icon picture;
} ROWS[] = {{ACTION_BROWSE, ICON_DOWN},
            {ACTION_BATTLES, ICON_DIE},
            {ACTION_SAVE_GAME, ICON_CHECK},
            {ACTION_RESUME_GAME, ICON_FOLDER},
            {ACTION_EDIT, ICON_EDIT},
            {ACTION_CHOOSE_WALLS, ICON_PANEL},
            {ACTION_SPLIT, ICON_SPLIT},
            {ACTION_CONTRAST, ICON_SPLIT},
            {ACTION_TIME_LINE, ICON_TIME_LINE},
            {ACTION_SAVE_SCENARIO, ICON_CHECK},
            {ACTION_SAVE_GIF, ICON_CAMERA},
            {ACTION_SAVE_REPLAY, ICON_RECORD},
            {ACTION_SCREENSHOT, ICON_CAMERA},
            {ACTION_FILES, ICON_FOLDER},
            {ACTION_FIT, ICON_FIT},
            {ACTION_FOLD, ICON_PANEL},
            {ACTION_FULL_SCREEN, ICON_FULL_SCREEN},
            {ACTION_ENLARGE, ICON_PLUS},
            {ACTION_SHRINK, ICON_MINUS},
            {ACTION_MUTE, ICON_SOUND},
            {ACTION_KEYS, ICON_EDIT},
            {ACTION_HELP, ICON_HELP},
            {ACTION_QUIT, ICON_CLOSE}};

void menu_draw(const hud_state *hud, ui *widgets) {
    widgets->region_count = 0;
    ui_region_add(widgets, canvas_bounds(widgets->target), (action_request){ACTION_CLOSE_DIALOG, 0}, NULL);
    bool has_layers = map_has_layers(&hud->runs->plan->map);
    float count = (float)(COUNT_OF(ROWS) - !has_layers);
    float room = canvas_bounds(widgets->target).height - TOP_BAR_HEIGHT - 2 * PADDING;
    float row_height = lesser(ROW_HEIGHT, floorf(room / count));
    box area = {box_right(hud->viewport->places.top_bar) - WIDTH - PADDING,
                box_bottom(hud->viewport->places.top_bar) - 2, WIDTH, count * row_height + 2 * PADDING};
    ui_panel(widgets, area);
    area = box_grow(area, -PADDING);
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        if (ROWS[i].id == ACTION_CHOOSE_WALLS && !has_layers) continue;
        box row = cut_top(&area, row_height);
        if (ui_region_add(widgets, row, (action_request){ACTION_MENU_ROW, (int)ROWS[i].id}, NULL))
            draw_rounded(widgets->target, row, UI_CORNER, COLOUR_RAISED);
        draw_icon(widgets->target, box_centre(cut_left(&row, ROW_HEIGHT + 2)), ROWS[i].picture, COLOUR_MUTED);
        cut_right(&row, PADDING);
        ui_key_cap(widgets, &row, ALIGN_RIGHT, keymap_key(widgets->keys, ROWS[i].id));
        ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, ACTIONS[ROWS[i].id].tip);
    }
}
