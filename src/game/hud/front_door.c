// The band on the first screen, from which each way to play is one click.
#include "game/hud/panels.h"
#include "game/view/looks.h"

#define GAP 6.0F
#define PADDING 5.0F
#define ICON_WIDTH 32.0F
#define PORTRAIT_WIDTH 38.0F
#define DIVIDER_WIDTH 11.0F
#define MOST_SPARE 56.0F // in a door, beyond what its words need

typedef struct front_door {
    action_request request;
    icon picture;
    colour paint;
    const char *name, *blurb; // the blurb shows where it fits, and is the tooltip
    look_id portrait;         // a battle has one in place of the icon
} front_door;

static const front_door OTHER_DOORS[] = {
    {{ACTION_CATEGORY, CATEGORY_TOUR}, ICON_HELP, COLOUR_GOOD, "Lessons", .blurb = "Learn how groups move"},
    {{ACTION_CATEGORY, CATEGORY_CHALLENGES},
     ICON_STAR,
     COLOUR_ACCENT,
     "Challenges",
     .blurb = "Play for three stars"},
    {{ACTION_CATEGORY, CATEGORY_SCENARIOS},
     ICON_PLAY,
     COLOUR_INFO,
     "Scenarios",
     .blurb = "Watch, or take command"},
    {{ACTION_CATEGORY, CATEGORY_MAPS}, ICON_POINTER, COLOUR_RANGE, "Free play", .blurb = "A map and a squad"},
    {{ACTION_EDIT, 1}, ICON_EDIT, COLOUR_PARKED, "Editor", .blurb = "Make your own level"},
};

enum { DOOR_COUNT = WAY_COUNT + COUNT_OF(OTHER_DOORS) };

static front_door door_at(int index) {
    if (index >= WAY_COUNT) return OTHER_DOORS[index - WAY_COUNT];
    const way_look *look = &WAY_LOOKS[index];
    return (front_door){{ACTION_PLAY_WAY, index}, ICON_NONE,   look->paint,
                        WAYS[index].name,         look->blurb, look_named(look->portrait)};
}

static float door_width(ui *widgets, int index, bool has_blurb) {
    front_door way = door_at(index);
    return (way.portrait ? PORTRAIT_WIDTH : ICON_WIDTH) + GAP +
           greater(text_width(widgets->faces, TEXT_BOLD, way.name),
                   has_blurb ? text_width(widgets->faces, TEXT_SMALL, way.blurb) : 0);
}

// If the first so many doors show their blurbs.
static float row_width(ui *widgets, int blurbs) {
    float width = DIVIDER_WIDTH - GAP;
    for (int i = 0; i < DOOR_COUNT; i++) width += door_width(widgets, i, i < blurbs) + GAP;
    return width;
}

static void draw_door(ui *widgets, box area, front_door way, bool has_blurb) {
    bool is_hovered = ui_region_add(widgets, area, way.request, way.blurb);
    float glow = way.portrait ? 0.18F : 0.04F;
    draw_rounded(widgets->target, area, UI_CORNER,
                 colour_mix(COLOUR_CARD, way.paint, glow + (is_hovered ? 0.15F : 0)));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1,
                         colour_fade(way.paint, is_hovered ? 0.9F : 3.5F * glow));
    if (way.portrait)
        draw_portrait(widgets->target, way.portrait, box_grow(cut_left(&area, PORTRAIT_WIDTH), -4),
                      way.paint);
    else
        draw_icon(widgets->target, box_centre(cut_left(&area, ICON_WIDTH)), way.picture, way.paint);
    if (has_blurb) {
        area = box_centred(area, area.width, 2 * text_line_height(TEXT_SMALL));
        ui_text(widgets, cut_bottom(&area, area.height / 2), TEXT_SMALL, COLOUR_MUTED, way.blurb);
    }
    ui_text(widgets, area, TEXT_BOLD, COLOUR_TEXT, way.name);
}

void front_door_draw(const hud_state *hud, ui *widgets) {
    box row = band_begin(widgets, hud->viewport->places.band);
    int blurbs = row_width(widgets, DOOR_COUNT) <= row.width  ? DOOR_COUNT
                 : row_width(widgets, WAY_COUNT) <= row.width ? WAY_COUNT
                                                              : 0;
    float least = row_width(widgets, blurbs), spare = lesser((row.width - least) / DOOR_COUNT, MOST_SPARE);
    row = box_centred(row, least + DOOR_COUNT * spare, row.height - 2 * PADDING);
    for (int i = 0; i < DOOR_COUNT; i++) {
        draw_door(widgets, cut_left(&row, door_width(widgets, i, i < blurbs) + spare), door_at(i),
                  i < blurbs);
        box gap = cut_left(&row, i + 1 == WAY_COUNT ? GAP + DIVIDER_WIDTH : GAP);
        if (i + 1 == WAY_COUNT)
            draw_box(widgets->target, box_centred(gap, 1, gap.height - 2 * PADDING), COLOUR_BORDER);
    }
}
