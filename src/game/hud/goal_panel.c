// The panel that says what a level asks for now, and the dialog at its end.
#include "game/hud/panels.h"
#include "game/view/marks.h"
#include "play/goals.h"

#define PARS_WIDTH 176.0F
#define ROW_HEIGHT 18.0F
#define PADDING 9.0F
#define MOST_LINES 6.0F
#define RESULT_WIDTH 500.0F
#define RESULT_HEIGHT 264.0F

static phrase bounds_text(goal_bounds bounds) {
    phrase orders = phrase_of("%u order%s", bounds.orders, bounds.orders == 1 ? "" : "s");
    if (bounds.ticks == GOALS_NO_LIMIT)
        return bounds.orders == GOALS_NO_LIMIT ? phrase_of("any win") : orders;
    return bounds.orders == GOALS_NO_LIMIT
               ? phrase_ticks(bounds.ticks)
               : phrase_of("%s  ·  %s", phrase_ticks(bounds.ticks).text, orders.text);
}

// A row for each number of stars, dimmed once it is out of reach.
static void draw_pars(ui *widgets, box column, const scenario_goals *goals, const goal_standing *standing) {
    uint32_t in_reach = standing->outcome == GOALS_OPEN
                            ? goals_stars_for(goals, standing->tick, standing->orders)
                            : standing->stars;
    for (uint32_t stars = GOALS_MOST_STARS; stars > 0; stars--) {
        box row = cut_top(&column, ROW_HEIGHT);
        draw_stars(widgets->target, cut_left(&row, 42), stars <= in_reach ? stars : 0);
        cut_left(&row, PADDING);
        ui_text(widgets, row, TEXT_SMALL, stars <= in_reach ? COLOUR_TEXT : COLOUR_FAINT,
                bounds_text(stars > 1 ? goals->pars[stars - 2] : goals->limits).text);
    }
}

static void draw_heading(const hud_state *hud, ui *widgets, box row, const goal_standing *standing) {
    const scenario_goals *goals = &hud->runs->plan->goals;
    phrase title = goals->step_count > 1 ? phrase_of("STEP %u OF %u", standing->step + 1, goals->step_count)
                                         : phrase_of("GOAL");
    if (standing->outcome != GOALS_OPEN) title = phrase_of(standing->outcome == GOALS_WON ? "DONE" : "LOST");
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_ACCENT, title.text);
    cut_left(&row, UI_MARGIN);
    if (runs_shown(hud->runs)->plays_solution)
        ui_badge(widgets, &row, ALIGN_LEFT, COLOUR_INFO, "the solution; R to try it yourself");
    if (goals->limits.orders != GOALS_NO_LIMIT)
        ui_badge(widgets, &row, ALIGN_RIGHT,
                 standing->orders < goals->limits.orders ? COLOUR_MUTED : COLOUR_BAD,
                 phrase_of("%u of %u orders", standing->orders, goals->limits.orders).text);
    else if (goals->is_scored)
        ui_badge(widgets, &row, ALIGN_RIGHT, COLOUR_MUTED,
                 bounds_text((goal_bounds){GOALS_NO_LIMIT, standing->orders}).text);
    cut_right(&row, 4);
    if (goals->limits.ticks == GOALS_NO_LIMIT) return;
    uint32_t left = goals->limits.ticks > standing->tick ? goals->limits.ticks - standing->tick : 0;
    ui_badge(widgets, &row, ALIGN_RIGHT, left < 10 * MUSTER_TICKS_PER_SECOND ? COLOUR_BAD : COLOUR_MUTED,
             phrase_of("%s left", phrase_ticks(left).text).text);
}

void goal_panel_draw(const hud_state *hud, ui *widgets, box *room) {
    const scenario_goals *goals = &hud->runs->plan->goals;
    goal_standing standing = goals_read(runs_play(hud->runs));
    const goal_step *step = standing.outcome == GOALS_OPEN ? &goals->steps[standing.step] : NULL;
    const char *text =
        step ? step->text : "Play on as you like, or click here for the result and the next level.";
    if (!text[0]) text = "Bring your units to the marked ground.";
    box area = hud->viewport->places.goals;
    box words = {0, 0, area.width - 2 * UI_PADDING - (goals->is_scored ? PARS_WIDTH : 0),
                 MOST_LINES * text_line_height(TEXT_BODY)};
    area.height = greater(area.height, ROW_HEIGHT + 2 * PADDING +
                                           draw_paragraph(NULL, widgets->faces, words, TEXT_BODY, 0, text));
    cut_top(room, greater(box_bottom(area) + UI_MARGIN - room->y, 0));
    ui_panel(widgets, area);
    if (!step) ui_region_add(widgets, area, (action_request){ACTION_RESULT, 0}, NULL);
    if (step && step->hold_ticks > 0 && standing.held_ticks > 0)
        ui_progress_bar(widgets,
                        (box){area.x + UI_PADDING, box_bottom(area) - 5, area.width - 2 * UI_PADDING, 3},
                        (float)standing.held_ticks / (float)step->hold_ticks);
    area = box_centred(area, area.width - 2 * UI_PADDING, area.height - 2 * PADDING + 1);
    if (goals->is_scored) {
        box column = cut_right(&area, PARS_WIDTH);
        cut_left(&column, UI_PADDING);
        draw_pars(widgets, column, goals, &standing);
    }
    draw_heading(hud, widgets, cut_top(&area, ROW_HEIGHT), &standing);
    draw_paragraph(widgets->target, widgets->faces, area, TEXT_BODY, COLOUR_TEXT, text);
}

static void draw_buttons(const hud_state *hud, ui *widgets, box row, bool has_won, bool has_best) {
    ui_button next = action_button(ACTION_NEXT_LEVEL, 0, ICON_NONE, "Next");
    ui_button again = action_button(ACTION_RESTART, 0, ICON_RESTART, "Try again");
    next.is_flat = again.is_flat = false;
    next.is_on = has_won && !runs_shown(hud->runs)->plays_solution;
    again.is_on = !next.is_on;
    ui_button_add(widgets, &row, ALIGN_RIGHT, next);
    cut_right(&row, 4);
    ui_button_add(widgets, &row, ALIGN_RIGHT, again);
    if (hud->runs->plan->goals.solution_count > 0)
        ui_button_add(widgets, &row, ALIGN_LEFT, action_button(ACTION_SOLUTION, 0, ICON_NONE, "Solution"));
    if (has_best)
        ui_button_add(widgets, &row, ALIGN_LEFT,
                      action_button(ACTION_WATCH_BEST, 0, ICON_NONE, "Watch your best"));
}

static void draw_centred(ui *widgets, box *rest, text_style style, colour paint, const char *text) {
    draw_text(widgets->target, widgets->faces, cut_top(rest, text_line_height(style) + 3), style,
              ALIGN_CENTRE, paint, text);
}

void result_draw(const hud_state *hud, ui *widgets) {
    const scenario_goals *goals = &hud->runs->plan->goals;
    goal_standing standing = goals_read(runs_play(hud->runs));
    bool has_won = standing.outcome == GOALS_WON;
    const char *title = standing.outcome == GOALS_CAUGHT ? "Caught" : "Out of time";
    if (has_won) title = goals->is_scored ? "Victory" : "Well done";
    box inside = dialog_begin(widgets, RESULT_WIDTH, RESULT_HEIGHT, title, hud->runs->plan->name);
    best_score best = hud->runs->store && goals->is_scored
                          ? user_store_best(hud->runs->store, hud->runs->plan->path)
                          : (best_score){0};
    draw_buttons(hud, widgets, cut_bottom(&inside, UI_BUTTON_HEIGHT), has_won, best.stars > 0);
    draw_stars(widgets->target, box_centred(cut_top(&inside, 66), 168, 56), standing.stars);
    draw_centred(widgets, &inside, TEXT_TITLE, COLOUR_TEXT,
                 has_won ? bounds_text((goal_bounds){standing.tick, standing.orders}).text
                         : phrase_capital(goals_summary(runs_play(hud->runs)).text).text);
    if (has_won && standing.stars > 0 && standing.stars < GOALS_MOST_STARS)
        draw_centred(
            widgets, &inside, TEXT_BODY, COLOUR_MUTED,
            phrase_of("One more star at %s", bounds_text(goals->pars[standing.stars - 1]).text).text);
    if (best.stars > 0)
        draw_centred(
            widgets, &inside, TEXT_BODY, hud->runs->level.is_best ? COLOUR_GOOD : COLOUR_MUTED,
            hud->runs->level.is_best
                ? "Your best so far"
                : phrase_of("Your best: %s", bounds_text((goal_bounds){best.ticks, best.orders}).text).text);
}
