// How the time line looks.
#include "game/editor/lanes.h"
#include "game/editor/orders.h"

#define LABEL_HEIGHT 16.0F
#define BAR_HEIGHT 5.0F
#define ZOOM_BUTTON_SIDE 27.0F
#define DOT_ROOM 18.0F
#define SCROLL_BAR_WIDTH 3.0F

static void draw_buttons(const editor *ed, lane_places places) {
    static const struct {
        int direction;
        icon picture;
        const char *tip;
    } ZOOMS[] = {{0, ICON_FIT, "Show the whole script"},
                 {1, ICON_PLUS, "Zoom in on the playhead"},
                 {-1, ICON_MINUS, "Show more time"}};
    ui *widgets = &ed->screen->widgets;
    ui_button_add(
        widgets, &places.fold, ALIGN_LEFT,
        action_button(EDIT_FOLD_SCRIPT, 0, ed->script.is_unfolded ? ICON_DOWN : ICON_RIGHT, "Script"));
    for (int i = 0; i < COUNT_OF(ZOOMS); i++)
        ui_button_draw(
            widgets,
            box_centred(cut_right(&places.zoom, ZOOM_BUTTON_SIDE), ZOOM_BUTTON_SIDE, ZOOM_BUTTON_SIDE),
            &(ui_button){{EDIT_ZOOM_SCRIPT, ZOOMS[i].direction},
                         ZOOMS[i].picture,
                         .tip = ZOOMS[i].tip,
                         .is_flat = true});
}

static void draw_ruler(const editor *ed, box ruler, float bottom) {
    ui *widgets = &ed->screen->widgets;
    ruler_steps steps = lanes_ruler(ed);
    long per_label = lround(steps.labelled / steps.fine);
    for (long i = lround(ceil(ed->script.first_second / steps.fine));; i++) {
        float x = lanes_x_of(ed, (double)i * steps.fine), top = ruler.y + LABEL_HEIGHT + 3;
        if (x > box_right(ruler)) break;
        if (i % per_label != 0) {
            draw_box(widgets->target, (box){x, box_bottom(ruler) - 8, 1, 4}, COLOUR_BORDER);
            continue;
        }
        draw_box(widgets->target, (box){x, top, 1, bottom - top}, COLOUR_BORDER);
        draw_text(widgets->target, widgets->faces, (box){x - 40, ruler.y + 2, 80, LABEL_HEIGHT}, TEXT_SMALL,
                  ALIGN_CENTRE, COLOUR_FAINT, phrase_time((double)i * steps.fine).text);
    }
}

// Between two times, of which the second may be infinite.
static void draw_bar(const editor *ed, box row, double from, double to, colour paint) {
    float left = greater(lanes_x_of(ed, from), row.x), right = lesser(lanes_x_of(ed, to), box_right(row));
    if (right > left)
        draw_box(&ed->screen->frame,
                 (box){left, box_centre(row).y - BAR_HEIGHT / 2, right - left, BAR_HEIGHT}, paint);
}

// A door has a bar while it is shut, and a group while it has an order that never ends by itself.
static void draw_spans(const editor *ed, int lane, box row, colour paint) {
    const scenario *plan = ed->work.plan;
    int door = lane - (int)plan->groups.count;
    double since = door >= 0 && door < (int)plan->map_id_count ? 0 : INFINITY;
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const scenario_event *event = &plan->script[i];
        muster_verb verb = event->command.verb;
        if (!lane_has(plan, lane, event)) continue;
        if (verb == MUSTER_DO_FREEZE)
            draw_bar(ed, row, entry_seconds(event), entry_seconds(event) + (double)event->command.seconds,
                     colour_fade(COLOUR_INFO, 0.6F));
        if (!verb_describe(verb).is_order && !event->door && verb != MUSTER_DO_REMOVE) continue;
        draw_bar(ed, row, since, entry_seconds(event), paint);
        bool lasts = verb == MUSTER_DO_PATROL || verb == MUSTER_DO_FOLLOW || verb == MUSTER_DO_SHUTTLE ||
                     verb == MUSTER_DO_HOLD || verb == MUSTER_DO_ADD_WALL;
        since = lasts ? entry_seconds(event) : INFINITY;
    }
    draw_bar(ed, row, since, INFINITY, paint);
}

static void draw_mark(const editor *ed, lane_mark mark, colour paint, bool is_chosen) {
    canvas *target = &ed->screen->frame;
    box area = box_around(mark.centre, MARK_REACH);
    draw_rounded(target, box_grow(area, 1), 5, COLOUR_PANEL);
    draw_rounded(target, area, 4, is_chosen ? COLOUR_WHITE : paint);
    draw_icon(target, mark.centre, verb_describe(entry_verb_of(mark.event)).picture, COLOUR_PANEL);
    if (is_chosen) draw_rounded_outline(target, box_grow(area, 1.5F), 5, 1.5F, COLOUR_ACCENT);
}

static void draw_marks(const editor *ed, int lane) {
    const scenario *plan = ed->work.plan;
    const scenario_event *chosen = entry_chosen(ed);
    lane_mark marks[MOST_MARKS];
    int count = lane_marks(ed, lane, marks);
    for (int i = 0; i < count; i++)
        draw_mark(ed, marks[i], lane_colour(plan, lane == EVERY_LANE ? lane_of(plan, marks[i].event) : lane),
                  false);
    for (int i = 0; i < count; i++)
        if (marks[i].event == chosen) draw_mark(ed, marks[i], COLOUR_WHITE, true);
}

static void draw_lane(const editor *ed, box names, int lane) {
    ui *widgets = &ed->screen->widgets;
    const scenario *plan = ed->work.plan;
    box row = lane_box(ed, lane), name = {names.x, row.y, names.width, row.height};
    colour paint = lane_colour(plan, lane);
    bool is_group = lane < (int)plan->groups.count, is_chosen = is_group && orders_go_to(ed, (uint32_t)lane);
    bool is_lit = ui_region_add(widgets, name, (action_request){EDIT_LANE, lane}, "Select it on the map");
    if (is_chosen || lane % 2 == 0)
        draw_box(widgets->target, box_union(name, row),
                 colour_fade(is_chosen ? paint : COLOUR_WHITE, is_chosen ? 0.13F : 0.025F));
    draw_rounded(widgets->target, box_around(box_centre(cut_left(&name, DOT_ROOM)), 4), is_group ? 4 : 1,
                 paint);
    ui_text(widgets, name, TEXT_SMALL, is_lit || is_chosen ? COLOUR_TEXT : COLOUR_MUTED,
            lane_name(plan, lane));
    draw_spans(ed, lane, row, colour_fade(paint, 0.45F));
}

static void draw_lanes_in_view(const editor *ed, lane_places places) {
    int first = lanes_first_shown(ed), end = lanes_end_shown(ed), count = lane_count(ed->work.plan);
    for (int lane = first; lane < end; lane++) draw_lane(ed, places.names, lane);
    if (count == 0)
        draw_text(&ed->screen->frame, ed->screen->widgets.faces, places.lanes, TEXT_SMALL, ALIGN_CENTRE,
                  COLOUR_MUTED, "Each group of units and each door gets a row here.");
    if (end - first == count) return;
    float share = places.names.height / (float)count;
    draw_rounded(&ed->screen->frame,
                 (box){places.names.x - SCROLL_BAR_WIDTH, places.names.y + (float)first * share,
                       SCROLL_BAR_WIDTH, greater((float)(end - first) * share, SCROLL_BAR_WIDTH)},
                 SCROLL_BAR_WIDTH, COLOUR_FAINT);
}

static void draw_playhead(const editor *ed, box ruler, float bottom) {
    ui *widgets = &ed->screen->widgets;
    float x = lanes_x_of(ed, ed->script.playhead);
    phrase words = phrase_time(ed->script.playhead);
    float width = text_width(widgets->faces, TEXT_SMALL_BOLD, words.text) + UI_MARGIN;
    box flag = {clamp(x - width / 2, ruler.x, box_right(ruler) - width), ruler.y + 3, width,
                LABEL_HEIGHT - 2};
    bool is_in_view = x >= ruler.x && x <= box_right(ruler);
    if (is_in_view) draw_box(widgets->target, (box){x - 0.5F, flag.y, 2, bottom - flag.y}, COLOUR_ACCENT);
    draw_rounded(widgets->target, flag, 4, is_in_view ? COLOUR_ACCENT : COLOUR_FAINT);
    draw_text(widgets->target, widgets->faces, flag, TEXT_SMALL_BOLD, ALIGN_CENTRE, COLOUR_PANEL, words.text);
}

// Only the mark under the pointer is a widget, since there may be more of them than of all others.
static void add_regions(const editor *ed, lane_places places) {
    ui *widgets = &ed->screen->widgets;
    const scenario *plan = ed->work.plan;
    lane_mark mark;
    ui_button_region(widgets, places.ruler, &(ui_button){{EDIT_TIME_LINE, 0}, .label = "Time line"});
    ui_region_add(widgets, places.lanes, (action_request){EDIT_TIME_LINE, -1}, NULL);
    if (!lanes_mark_at(ed, widgets->pointer, &mark)) return;
    box area = box_around(mark.centre, MARK_REACH);
    phrase tip =
        phrase_of("%s: %s", lane_name(plan, lane_of(plan, mark.event)), entry_title(mark.event).text);
    if (ui_region_add(widgets, area, (action_request){EDIT_TIME_LINE, (int)mark.event->entry + 1}, tip.text))
        draw_rounded_outline(widgets->target, box_grow(area, 1), 5, 1, COLOUR_WHITE);
}

void lanes_draw(const editor *ed) {
    if (ed->layout_name) return;
    lane_places places = lanes_places(ed);
    float bottom = ed->script.is_unfolded ? box_bottom(places.lanes) : box_bottom(places.ruler) - 2;
    ui_panel(&ed->screen->widgets, ed->places.time_line);
    draw_buttons(ed, places);
    draw_ruler(ed, places.ruler, bottom);
    if (ed->script.is_unfolded) draw_lanes_in_view(ed, places);
    draw_playhead(ed, places.ruler, bottom);
    if (!ed->script.is_unfolded) draw_marks(ed, EVERY_LANE);
    for (int lane = lanes_first_shown(ed); lane < lanes_end_shown(ed); lane++) draw_marks(ed, lane);
    add_regions(ed, places);
}
