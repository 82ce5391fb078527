// The choice of the way to play on the Level tab, and a match's sites on the map.
#include "game/editor/panel.h"
#include "game/editor/ways.h"
#include "game/view/features.h"
#include "game/view/looks.h"

#define ICON_POINTS 9.0F

static const char *const NOTES[WAY_COUNT] = {
    [WAY_SANDBOX] = "The player paints more units, and then lets the armies fight.",
    [WAY_SKIRMISH] = "Drag the starts and the points. If you place no units, each side gets an army.",
    [WAY_DEFENCE] = "Drag the keep and the entrances. Units that you place replace the usual garrison.",
};

void ways_draw_choice(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    way_to_play present = ways_present(ed);
    box line = {0};
    ui_text(widgets, cut_top(rest, UI_ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, "Way to play");
    panel_add_chip(widgets, rest, &line,
                   (ui_button){{EDIT_WAY, WAY_LEVEL}, .label = "Level", .is_on = present == WAY_LEVEL});
    for (way_to_play way = 0; way < WAY_COUNT; way++)
        panel_add_chip(widgets, rest, &line,
                       (ui_button){{EDIT_WAY, (int)way}, .label = WAYS[way].name, .is_on = way == present});
    if (present == WAY_LEVEL) return;
    panel_add_note(ed, rest, NOTES[present]);
    if (present == WAY_SANDBOX) return;
    panel_add_chip(widgets, rest, &(box){0},
                   action_button(EDIT_ADD_SITE, 0, ICON_PLUS,
                                 present == WAY_SKIRMISH ? "Add a point" : "Add an entrance"));
    panel_draw_fields(ed, rest, present == WAY_SKIRMISH ? OF_SKIRMISH : OF_DEFENCE);
}

static colour site_colour(const scenario *plan, item site) {
    if (site.kind == ITEM_POINT) return COLOUR_WHITE;
    if (site.kind == ITEM_START) return team_colour(plan->skirmish.def.sides[site.index].team, 0);
    return team_colour(site.kind == ITEM_ENTRANCE, 0);
}

static phrase site_text(const scenario *plan, item site) {
    const skirmish_plan *terms = &plan->skirmish;
    if (site.kind == ITEM_POINT) return phrase_of("%s", terms->point_names[site.index]);
    if (site.kind == ITEM_KEEP) return phrase_of("Keep");
    if (site.kind == ITEM_ENTRANCE) return phrase_of("Entrance %u", site.index + 1);
    return phrase_of("%s start: %s", team_name(terms->def.sides[site.index].team),
                     terms->has_computer[site.index] ? opponent_strength_name(terms->strengths[site.index])
                                                     : "the player");
}

static void draw_site(const editor *ed, const scene *view, item site) {
    muster_shape shape = item_shape(editor_sheet(ed), site);
    colour paint = site_colour(ed->work.plan, site);
    vec centre = scene_point(view, shape.at);
    draw_tint(view, &shape,
              &(fill_style){.ground = colour_fade(paint, site.kind == ITEM_POINT ? 0.1F : 0.3F)});
    box bounds = draw_outline(view, &shape, 2, 0, colour_fade(paint, 0.9F));
    if (!box_overlaps(bounds, view->lens->view)) return;
    if (site.kind == ITEM_KEEP)
        draw_portrait(view->target, LOOK_KEEP, box_around(centre, greater(bounds.width / 3, ICON_POINTS)),
                      paint);
    else
        draw_icon(view->target, centre, site.kind == ITEM_ENTRANCE ? ICON_ATTACK : ICON_GOAL, COLOUR_WHITE);
    labels_add(view->tags, view->faces, bounds, paint, site_text(ed->work.plan, site).text);
}

void ways_draw_sites(const editor *ed, const scene *view) {
    static const item_kind KINDS[] = {ITEM_POINT, ITEM_START, ITEM_KEEP, ITEM_ENTRANCE};
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        for (uint32_t index = 0; index < item_count(editor_sheet(ed), KINDS[i]); index++)
            draw_site(ed, view, (item){KINDS[i], index});
}
