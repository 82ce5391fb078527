// The dialog at a level's end: how it went, why, and whether it counts.
#include "game/hud/panels.h"
#include "game/session/level.h"
#include "game/view/marks.h"
#include "play/goals.h"

#define RESULT_WIDTH 520.0F
#define RESULT_HEIGHT 264.0F

static void draw_buttons(const hud_state *hud, ui *widgets, box row, bool has_won, bool has_best) {
    ui_button next = action_button(ACTION_NEXT_LEVEL, 0, ICON_NONE, "Next");
    if (hud->is_playtest) next = action_button(ACTION_EDIT, 2, ICON_EDIT, "Back to the editor");
    ui_button again =
        action_button(ACTION_RESTART, 0, ICON_RESTART,
                      hud->runs->level.practice == PRACTICE_REPLAY ? "Watch again" : "Try again");
    next.is_flat = again.is_flat = false;
    next.is_on = has_won && hud->runs->level.practice == PRACTICE_NONE;
    again.is_on = !next.is_on;
    if (hud->runs->level.practice != PRACTICE_REPLAY) ui_button_add(widgets, &row, ALIGN_RIGHT, next);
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
    const char *title = goals->is_scored ? "Victory" : "Well done";
    if (!has_won) title = goals_loss_title(runs_play(hud->runs));
    const char *practice = level_practice_words(hud->runs);
    float height = RESULT_HEIGHT + (practice ? text_line_height(TEXT_BODY) : 0);
    box inside = dialog_begin(widgets, RESULT_WIDTH, height, title, hud->runs->plan->name);
    best_score best = hud->runs->store && goals->is_scored
                          ? user_store_best(hud->runs->store, hud->runs->plan->path)
                          : (best_score){0};
    draw_buttons(hud, widgets, cut_bottom(&inside, UI_BUTTON_HEIGHT), has_won, best.stars > 0);
    draw_stars(widgets->target, box_centred(cut_top(&inside, 66), 168, 56), standing.stars);
    draw_centred(widgets, &inside, TEXT_TITLE, COLOUR_TEXT,
                 has_won ? bounds_text((goal_bounds){standing.tick, standing.orders}).text
                         : phrase_capital(goals_summary(runs_play(hud->runs)).text).text);
    const goal_region *lost = goals_lost_region(runs_play(hud->runs));
    if (lost)
        draw_centred(
            widgets, &inside, TEXT_BODY, COLOUR_BAD,
            phrase_of("%s is marked in red on the map.", lost->name[0] ? lost->name : "The goal").text);
    if (practice) draw_centred(widgets, &inside, TEXT_BODY, COLOUR_WARNING, practice);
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
