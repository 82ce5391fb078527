// Swatches, and the legend on the map for the overlays that the player has turned on.
#include "game/hud/panels.h"
#include "game/view/marks.h"

#define SWATCH_WIDTH 16.0F
#define GAP 5.0F
#define ROW_HEIGHT 20.0F
#define NAME_WIDTH 76.0F
#define GRADIENT_STEPS 8

static void draw_swatch(canvas *target, box area, const legend_entry *entry) {
    vec middle = box_centre(area);
    vec left = {area.x, middle.y};
    vec right = {box_right(area), middle.y};
    switch (entry->shape) {
    case SWATCH_NONE: break;
    case SWATCH_LINE: draw_line(target, left, right, 2, entry->paint); break;
    case SWATCH_DASHES: draw_dashes(target, left, right, 2, 3, entry->paint); break;
    case SWATCH_ARROW: draw_arrow(target, left, right, 2, entry->paint); break;
    case SWATCH_RING: draw_ring(target, middle, 5, 1.4F, entry->paint); break;
    case SWATCH_DISC: draw_disc(target, middle, 5.5F, colour_fade(entry->paint, 0.8F)); break;
    case SWATCH_HOP:
        draw_arc(target, (vec){middle.x, middle.y + 5}, 8, 1.8F, (vec){0, -1}, 0.4F, entry->paint);
        break;
    case SWATCH_ANCHOR: draw_anchor(target, middle, (vec){1, 0}, 6, false); break;
    case SWATCH_PATCH:
        draw_rounded(target, box_centred(area, 12, 10), 2, colour_fade(entry->paint, 0.7F));
        break;
    case SWATCH_FADING_LINE:
    case SWATCH_HEAT:
        area = box_centred(area, area.width, entry->shape == SWATCH_HEAT ? 10 : 3);
        for (int i = 1; i <= GRADIENT_STEPS; i++) {
            float level = (float)i / GRADIENT_STEPS;
            draw_box(target, cut_left(&area, SWATCH_WIDTH / GRADIENT_STEPS),
                     entry->shape == SWATCH_HEAT ? heat_colour(level) : colour_fade(entry->paint, level));
        }
        break;
    }
}

float legend_entries(ui *widgets, box row, const overlay *subject, bool draws) {
    float start = row.x;
    for (int i = 0; i < LEGEND_ENTRIES && subject->legend[i].shape; i++) {
        const legend_entry *entry = &subject->legend[i];
        if (i > 0) cut_left(&row, 2 * GAP);
        box sample = cut_left(&row, SWATCH_WIDTH);
        cut_left(&row, GAP);
        box words = cut_left(&row, text_width(widgets->faces, TEXT_SMALL, entry->meaning));
        if (!draws) continue;
        draw_swatch(widgets->target, sample, entry);
        ui_text(widgets, words, TEXT_SMALL, COLOUR_MUTED, entry->meaning);
    }
    return row.x - start;
}

static bool needs_legend(const scene *view, overlay_id id) {
    return overlay_is_on(view->overlays, id) && !OVERLAYS[id].starts_on && OVERLAYS[id].layer != LAYER_PANEL;
}

void legend_draw(ui *widgets, const scene *view, box room) {
    float width = 0;
    float height = 0;
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++) {
        if (!needs_legend(view, id)) continue;
        width = greater(width, legend_entries(widgets, room, &OVERLAYS[id], false));
        height += ROW_HEIGHT;
    }
    if (height == 0) return;
    box area = cut_top(&room, height + UI_PADDING);
    area.width = NAME_WIDTH + width + 2 * UI_PADDING;
    box inside = ui_panel(widgets, area);
    inside.y -= UI_PADDING / 2;
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++) {
        if (!needs_legend(view, id)) continue;
        box row = cut_top(&inside, ROW_HEIGHT);
        ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_SMALL_BOLD, COLOUR_TEXT, OVERLAYS[id].name);
        legend_entries(widgets, row, &OVERLAYS[id], true);
    }
}
