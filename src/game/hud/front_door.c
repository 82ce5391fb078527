// The band on the first screen, from which each way to play is one click.
#include "game/hud/panels.h"

#define GAP 6.0F
#define PADDING 5.0F
#define ICON_WIDTH 32.0F
#define MOST_DOOR_WIDTH 240.0F

static const struct door {
    action_request request;
    icon picture;
    colour paint;
    const char *name, *blurb; // the blurb shows where it fits, and is the tooltip
} DOORS[] = {
    {{ACTION_CATEGORY, CATEGORY_TOUR}, ICON_HELP, COLOUR_GOOD, "Lessons", "Learn how groups move"},
    {{ACTION_CATEGORY, CATEGORY_CHALLENGES}, ICON_STAR, COLOUR_ACCENT, "Challenges", "Play for three stars"},
    {{ACTION_CATEGORY, CATEGORY_SCENARIOS}, ICON_PLAY, COLOUR_INFO, "Scenarios", "Watch, or take command"},
    {{ACTION_CATEGORY, CATEGORY_MAPS}, ICON_POINTER, COLOUR_RANGE, "Free play", "A map and a squad"},
    {{ACTION_EDIT, 1}, ICON_EDIT, COLOUR_PARKED, "Editor", "Make your own level"},
};

static void draw_door(ui *widgets, box area, const struct door *way, bool has_blurb) {
    bool is_hovered = ui_region_add(widgets, area, way->request, way->blurb);
    draw_rounded(widgets->target, area, UI_CORNER,
                 colour_mix(COLOUR_CARD, way->paint, is_hovered ? 0.22F : 0.07F));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1,
                         colour_fade(way->paint, is_hovered ? 0.9F : 0.25F));
    draw_icon(widgets->target, box_centre(cut_left(&area, ICON_WIDTH)), way->picture, way->paint);
    if (has_blurb) {
        area = box_centred(area, area.width, 2 * text_line_height(TEXT_SMALL));
        ui_text(widgets, cut_bottom(&area, area.height / 2), TEXT_SMALL, COLOUR_MUTED, way->blurb);
    }
    ui_text(widgets, area, TEXT_BOLD, COLOUR_TEXT, way->name);
}

void front_door_draw(const hud_state *hud, ui *widgets) {
    box row = band_begin(widgets, hud->viewport->places.band);
    float count = (float)COUNT_OF(DOORS);
    float width = lesser(floorf((row.width + GAP) / count) - GAP, MOST_DOOR_WIDTH);
    row = box_centred(row, count * (width + GAP) - GAP, row.height - 2 * PADDING);
    bool has_blurbs = true;
    for (int i = 0; i < COUNT_OF(DOORS); i++)
        has_blurbs &= ICON_WIDTH + text_width(widgets->faces, TEXT_SMALL, DOORS[i].blurb) + GAP <= width;
    for (int i = 0; i < COUNT_OF(DOORS); i++) {
        draw_door(widgets, cut_left(&row, width), &DOORS[i], has_blurbs);
        cut_left(&row, GAP);
    }
}
