// The choice lives in the pattern for new blocks, so it changes nothing that is on the map.
#include "game/editor/palette.h"

#include "game/editor/panel.h"
#include "game/view/looks.h"

#include <string.h>

#define TILE_HEIGHT 50.0F
#define CAPTION_HEIGHT 17.0F

enum { TILES_IN_A_ROW = 4, OFFERED_TEAMS = 4, FACING_LEFT = 180 };

// Otherwise the selected block would become the pattern again.
static cJSON *take_pattern(editor *ed) {
    ed->chosen_count = 0;
    if (!ed->patterns[ITEM_BLOCK]) {
        ed->patterns[ITEM_BLOCK] = cJSON_CreateObject();
        tree_set(ed->patterns[ITEM_BLOCK], "count", cJSON_CreateNumber(FIRST_BLOCK_COUNT));
    }
    return ed->patterns[ITEM_BLOCK];
}

static const char *tile_type(const editor *ed, int tile) {
    return tile > 0 && tile <= (int)ed->roster.names.count ? ed->roster.names.names[tile - 1] : "";
}

void palette_choose_type(editor *ed, int tile) {
    cJSON *pattern = take_pattern(ed);
    tree_set(pattern, "type", tile_type(ed, tile)[0] ? cJSON_CreateString(tile_type(ed, tile)) : NULL);
    tree_set(pattern, "spacing", NULL);
}

// Odd teams face the even ones.
void palette_choose_team(editor *ed, int team) {
    cJSON *pattern = take_pattern(ed);
    tree_set(pattern, "team", team ? cJSON_CreateNumber(team) : NULL);
    tree_set(pattern, "heading", team % 2 ? cJSON_CreateNumber(FACING_LEFT) : NULL);
}

static uint32_t next_team(const editor *ed) {
    const cJSON *team = cJSON_GetObjectItem(ed->patterns[ITEM_BLOCK], "team");
    return cJSON_IsNumber(team) ? (uint32_t)team->valueint : 0;
}

static void draw_tile(const editor *ed, box area, int tile) {
    ui *widgets = &ed->screen->widgets;
    const char *name = tile_type(ed, tile);
    bool is_on = strcmp(name, tree_string(ed->patterns[ITEM_BLOCK], "type")) == 0;
    bool is_pointed = ui_region_add(widgets, area, (action_request){EDIT_NEXT_TYPE, tile}, NULL);
    draw_rounded(widgets->target, area, UI_CORNER, is_on || is_pointed ? COLOUR_RAISED : COLOUR_CARD);
    if (is_on) draw_rounded_outline(widgets->target, area, UI_CORNER, 1.5F, COLOUR_ACCENT);
    draw_text(widgets->target, widgets->faces, cut_bottom(&area, CAPTION_HEIGHT), TEXT_SMALL, ALIGN_CENTRE,
              is_on ? COLOUR_TEXT : COLOUR_MUTED, tile ? name : "plain");
    draw_portrait(widgets->target, tile ? look_named(ed->roster.traits[tile - 1].look) : LOOK_NONE,
                  box_grow(area, -2), team_colour(next_team(ed), 0));
}

void palette_draw(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    float width = (rest->width - (TILES_IN_A_ROW - 1) * UI_GAP) / TILES_IN_A_ROW;
    box row = {0};
    ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, "The next block");
    for (int tile = 0; tile <= (int)ed->roster.names.count; tile++) {
        if (tile % TILES_IN_A_ROW == 0) {
            row = cut_top(rest, TILE_HEIGHT);
            cut_top(rest, UI_GAP);
        }
        draw_tile(ed, cut_left(&row, width), tile);
        cut_left(&row, UI_GAP);
    }
    ui_button teams[OFFERED_TEAMS];
    for (uint32_t team = 0; team < OFFERED_TEAMS; team++)
        teams[team] = (ui_button){
            {EDIT_NEXT_TEAM, (int)team}, .label = team_name(team), .is_on = team == next_team(ed)};
    ui_segments(widgets, cut_top(rest, UI_SEGMENT_HEIGHT), teams, OFFERED_TEAMS);
    cut_top(rest, UI_GAP);
}
