// The tab for a level's solution and its pars.
#include "game/editor/level.h"
#include "game/editor/panel.h"
#include "game/view/marks.h"

#define STARS_WIDTH 42.0F

static phrase figures_text(goal_bounds bounds) {
    phrase orders = phrase_of("%u order%s", bounds.orders, bounds.orders == 1 ? "" : "s");
    return bounds.orders == GOALS_NO_LIMIT
               ? phrase_ticks(bounds.ticks)
               : phrase_of("%s, %s", phrase_ticks(bounds.ticks).text, orders.text);
}

static void draw_figures(ui *widgets, box *rest, uint32_t stars, colour paint, const char *lead,
                         goal_bounds bounds, uint32_t losses) {
    box row = cut_top(rest, FIELD_HEIGHT - 3);
    draw_stars(widgets->target, cut_left(&row, STARS_WIDTH), stars);
    cut_left(&row, UI_MARGIN);
    phrase text = phrase_of("%s%s", lead, figures_text(bounds).text);
    if (losses != GOALS_NO_LIMIT) text = phrase_of("%s, %u lost", text.text, losses);
    ui_text(widgets, row, losses == GOALS_NO_LIMIT ? TEXT_BODY : TEXT_SMALL, paint, text.text);
}

static void draw_win(ui *widgets, box *rest, colour paint, const char *lead, const goal_standing *win) {
    draw_figures(widgets, rest, win->stars, paint, lead, (goal_bounds){win->tick, win->orders},
                 win->losses ? win->losses : GOALS_NO_LIMIT);
    cut_top(rest, UI_GAP / 2);
}

static void draw_solution(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    bool has_solution = ed->work.plan->goals.solution_count > 0;
    if (!has_solution)
        panel_add_note(ed, rest,
                       "Play the level and win it. Your orders become its solution, and pars are suggested.");
    else if (ed->checks.verdict == SOLUTION_WINS)
        draw_win(widgets, rest, ed->checks.is_busy ? COLOUR_MUTED : COLOUR_GOOD, "Wins in ",
                 &ed->checks.standing);
    else
        ui_text(widgets, cut_top(rest, FIELD_HEIGHT), TEXT_BODY,
                ed->checks.is_busy ? COLOUR_MUTED : COLOUR_BAD,
                ed->checks.is_busy ? "The solution is being tried." : "The solution no longer wins.");
    box line = {0};
    panel_add_chip(widgets, rest, &line, action_button(EDIT_PLAY, 1, ICON_RECORD, "Record"));
    if (has_solution) panel_add_chip(widgets, rest, &line, action_button(EDIT_WATCH, 0, ICON_PLAY, "Watch"));
    if (has_solution)
        panel_add_chip(widgets, rest, &line, action_button(EDIT_DROP_SOLUTION, 0, ICON_NONE, "Remove"));
    if (!ed->win.orders) return;
    ui_heading(widgets, rest, "YOUR LAST WIN");
    draw_win(widgets, rest, COLOUR_TEXT, "", &ed->win.standing);
    panel_add_chip(widgets, rest, &(box){0},
                   action_button(EDIT_KEEP_WIN, 0, ICON_CHECK, "Make it the solution"));
}

static bool are_same(goal_bounds a, goal_bounds b) {
    return a.ticks == b.ticks && a.orders == b.orders;
}

// What has been taken stays, dimmed, so that nothing moves under the pointer.
static void draw_suggestion(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    const scenario_goals *goals = &ed->work.plan->goals;
    suggested_pars suggested;
    if (!playtest_suggest(ed, &suggested)) return;
    ui_heading(widgets, rest, "SUGGESTED");
    for (uint32_t stars = GOALS_MOST_STARS; stars > 1; stars--)
        draw_figures(widgets, rest, stars, COLOUR_TEXT, "", suggested.pars[stars - 2],
                     suggested.loss_pars[stars - 2]);
    draw_figures(widgets, rest, 1, COLOUR_TEXT, "Limits: ", suggested.limits, suggested.loss_limit);
    ui_button pars = action_button(EDIT_TAKE_PARS, 0, ICON_NONE, "Take the pars");
    ui_button limits = action_button(EDIT_TAKE_LIMITS, 0, ICON_NONE, "Take the limits");
    pars.is_disabled =
        are_same(goals->pars[0], suggested.pars[0]) && are_same(goals->pars[1], suggested.pars[1]) &&
        goals->loss_pars[0] == suggested.loss_pars[0] && goals->loss_pars[1] == suggested.loss_pars[1];
    pars.is_on = !pars.is_disabled;
    limits.is_disabled =
        are_same(goals->limits, suggested.limits) && goals->loss_limit == suggested.loss_limit;
    box line = {0};
    cut_top(rest, UI_GAP / 2);
    panel_add_chip(widgets, rest, &line, pars);
    panel_add_chip(widgets, rest, &line, limits);
}

static void draw_pars(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    ui_button toggle = action_button(EDIT_SCORED, 0, ICON_NONE, "A challenge, with stars");
    toggle.is_on = ed->work.plan->goals.is_scored;
    ui_switch_row(widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
    if (!toggle.is_on) return;
    ui_heading(widgets, rest, "THREE STARS");
    panel_draw_fields(ed, rest, OF_THIRD_STAR);
    ui_heading(widgets, rest, "TWO STARS");
    panel_draw_fields(ed, rest, OF_SECOND_STAR);
}

void panel_draw_stars_tab(const editor *ed, box *rest) {
    if (panel_asks_for_goal(ed, rest)) return;
    draw_solution(ed, rest);
    draw_suggestion(ed, rest);
    cut_top(rest, UI_GAP);
    draw_pars(ed, rest);
}
