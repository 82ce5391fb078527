// The list of what the checks found, their marks on the map, and going to one.
#include "game/editor/level.h"
#include "game/editor/panel.h"

#include <stdlib.h>
#include <string.h>

#define HEADER_HEIGHT 36.0F
#define MOST_LIST_SHARE 0.28F // of the side's height
#define ICON_COLUMN 22.0F
#define MARK_RADIUS 11.0F

void findings_follow(editor *ed) {
    static const char *const VERDICTS[] = {"none", "wins", "loses"};
    if (ed->drag.kind > GESTURE_BOX || !checks_follow(&ed->checks, &ed->work)) return;
    ed->open_finding = 0;
    feedback_log(ed->feedback, "checked: %u findings, solution %s", ed->checks.found.count,
                 VERDICTS[ed->checks.verdict]);
}

void findings_fold(editor *ed, int unused) {
    (void)unused;
    ed->hides_findings = !ed->hides_findings;
}

// The index in a path after `list`, such as "steps["; -1 if it has none.
static int index_in(const char *path, const char *list) {
    const char *found = strstr(path, list);
    return found ? (int)strtol(found + strlen(list), NULL, 10) : -1;
}

static void show_subject(editor *ed, const char *path) {
    int step = index_in(path, "steps["), region = index_in(path, "reach["), hazard = index_in(path, "avoid[");
    if (region >= 0)
        level_choose_goal(ed, (int)goals_before(&ed->work.plan->goals, (uint32_t)step) + region);
    else if (hazard >= 0)
        level_choose_hazard(ed, hazard);
    else if (step >= 0)
        level_choose_step(ed, step);
    else if (strstr(path, "stars") || strstr(path, "solution"))
        panel_choose_tab(ed, PANEL_STARS);
    else if (strstr(path, "goals"))
        panel_choose_tab(ed, PANEL_LEVEL);
    if (step < 0 || region >= 0) return;
    ed->open_conditions = strstr(path, ".states") ? OF_STATES : 0;
    if (strstr(path, ".order")) ed->open_conditions = OF_ORDER;
    if (strstr(path, ".uses")) ed->open_conditions = OF_DEEDS;
}

void findings_go_to(editor *ed, int index) {
    if ((uint32_t)index >= ed->checks.found.count) return;
    const level_finding *finding = &ed->checks.found.items[index];
    ed->open_finding = index + 1;
    layout_leave(ed);
    show_subject(ed, finding->path);
    if (finding->has_place) level_show_place(ed, finding->place);
}

static colour colour_of(const level_finding *finding) {
    return finding->is_certain ? COLOUR_BAD : COLOUR_WARNING;
}

void findings_draw_marks(const editor *ed, const scene *view) {
    for (uint32_t i = 0; i < ed->checks.found.count; i++) {
        const level_finding *finding = &ed->checks.found.items[i];
        if (!finding->has_place) continue;
        vec at = scene_point(view, finding->place);
        bool is_lit = ed->open_finding == (int)i + 1 ||
                      requests_match(ed->screen->widgets.hovered, (action_request){EDIT_FINDING, (int)i});
        draw_disc(view->target, at, MARK_RADIUS, colour_fade(COLOUR_PANEL, 0.85F));
        draw_icon(view->target, at, ICON_HAZARD, colour_of(finding));
        if (is_lit) draw_ring(view->target, at, 2 * MARK_RADIUS, 2.5F, colour_of(finding));
    }
}

static void draw_row(const editor *ed, box *rest, int index) {
    ui *widgets = &ed->screen->widgets;
    const level_finding *finding = &ed->checks.found.items[index];
    box words = *rest;
    cut_left(&words, ICON_COLUMN);
    box row =
        cut_top(rest, draw_paragraph(NULL, widgets->faces, words, TEXT_SMALL, 0, finding->text) + UI_GAP);
    if (ui_region_add(widgets, row, (action_request){EDIT_FINDING, index}, NULL) ||
        ed->open_finding == index + 1)
        draw_rounded(widgets->target, row, UI_CORNER / 2, COLOUR_RAISED);
    draw_icon(widgets->target, (vec){row.x + ICON_COLUMN / 2, row.y + ICON_COLUMN / 2}, ICON_HAZARD,
              colour_of(finding));
    cut_top(&words, UI_GAP / 2);
    draw_paragraph(widgets->target, widgets->faces, words, TEXT_SMALL, COLOUR_TEXT, finding->text);
}

static void draw_header(const editor *ed, box row) {
    ui *widgets = &ed->screen->widgets;
    const level_checks *checks = &ed->checks;
    uint32_t count = checks->found.count + checks->found.omitted;
    colour paint = count ? colour_of(checks->found.items) : COLOUR_GOOD;
    if (count) ui_region_add(widgets, row, (action_request){EDIT_CHECKS, 0}, ACTIONS[EDIT_CHECKS].tip);
    row = box_centred(row, row.width - 2 * UI_PADDING, row.height);
    draw_icon(widgets->target, box_centre(cut_left(&row, ICON_COLUMN)), count ? ICON_HAZARD : ICON_CHECK,
              paint);
    if (count)
        draw_icon(widgets->target, box_centre(cut_right(&row, ICON_COLUMN)),
                  ed->hides_findings ? ICON_UP : ICON_DOWN, COLOUR_MUTED);
    if (checks->is_busy)
        ui_badge(widgets, &row, ALIGN_RIGHT, COLOUR_MUTED, "checking");
    else if (checks->verdict == SOLUTION_WINS)
        ui_badge(widgets, &row, ALIGN_RIGHT, COLOUR_GOOD, "solution wins");
    else
        ui_badge(widgets, &row, ALIGN_RIGHT, checks->verdict ? COLOUR_BAD : COLOUR_MUTED,
                 checks->verdict ? "solution loses" : "no solution yet");
    ui_text(widgets, row, TEXT_BOLD, paint,
            count ? phrase_of("%u problem%s", count, count == 1 ? "" : "s").text : "No problems");
}

box findings_area(const editor *ed) {
    box side = ed->places.side;
    float list = ed->hides_findings || ed->checks.found.count == 0
                     ? 0
                     : lesser(ed->screen->widgets.scrolls[SCROLL_EDITOR_CHECKS].content_height,
                              MOST_LIST_SHARE * side.height) +
                           UI_GAP;
    return cut_bottom(&side, ed->work.plan->goals.given ? HEADER_HEIGHT + list : 0);
}

// The header is at the bottom, where it stays however long the list is.
void findings_draw(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    box area = findings_area(ed);
    if (area.height == 0) return;
    ui_panel(widgets, area);
    draw_header(ed, cut_bottom(&area, HEADER_HEIGHT));
    if (area.height <= 0) return;
    cut_top(&area, UI_GAP);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_EDITOR_CHECKS,
                                          box_centred(area, area.width - 2 * UI_PADDING, area.height));
    for (uint32_t i = 0; i < ed->checks.found.count; i++) draw_row(ed, &pass.rest, (int)i);
    ui_scroll_end(widgets, &pass);
}
