// The panel that says what a level asks for now.
#include "game/hud/panels.h"
#include "game/view/marks.h"
#include "play/goals.h"

#define PARS_WIDTH 160.0F
#define LOSSES_WIDTH 56.0F // more, where the pars bound the losses
#define HEADING_WIDTH 84.0F
#define COUNTERS_WIDTH 104.0F
#define ROW_HEIGHT 15.0F
#define PADDING 9.0F
#define MOST_LINES 8.0F

phrase bounds_text(goal_bounds bounds) {
    phrase orders = phrase_of("%u order%s", bounds.orders, bounds.orders == 1 ? "" : "s");
    if (bounds.ticks == GOALS_NO_LIMIT)
        return bounds.orders == GOALS_NO_LIMIT ? phrase_of("any win") : orders;
    return bounds.orders == GOALS_NO_LIMIT
               ? phrase_ticks(bounds.ticks)
               : phrase_of("%s  ·  %s", phrase_ticks(bounds.ticks).text, orders.text);
}

static phrase par_text(goal_bounds bounds, uint32_t losses) {
    if (losses == GOALS_NO_LIMIT) return bounds_text(bounds);
    if (bounds.ticks == GOALS_NO_LIMIT && bounds.orders == GOALS_NO_LIMIT)
        return phrase_of("%u lost", losses);
    return phrase_of("%s  ·  %u lost", bounds_text(bounds).text, losses);
}

static bool bounds_losses(const scenario_goals *goals) {
    return goals->loss_limit != GOALS_NO_LIMIT || goals->loss_pars[0] != GOALS_NO_LIMIT ||
           goals->loss_pars[1] != GOALS_NO_LIMIT;
}

// A row for each number of stars, dimmed once it is out of reach.
static void draw_pars(ui *widgets, box column, const scenario_goals *goals, const goal_standing *standing) {
    uint32_t in_reach = standing->outcome == GOALS_OPEN
                            ? goals_stars_for(goals, standing->tick, standing->orders, standing->losses)
                            : standing->stars;
    for (uint32_t stars = GOALS_MOST_STARS; stars > 0; stars--) {
        box row = cut_top(&column, ROW_HEIGHT);
        draw_stars(widgets->target, cut_left(&row, 42), stars <= in_reach ? stars : 0);
        cut_left(&row, PADDING);
        ui_text(widgets, row, TEXT_SMALL, stars <= in_reach ? COLOUR_TEXT : COLOUR_FAINT,
                (stars > 1 ? par_text(goals->pars[stars - 2], goals->loss_pars[stars - 2])
                           : par_text(goals->limits, goals->loss_limit))
                    .text);
    }
}

// A pip for each step, under the title.
static void draw_heading(ui *widgets, box column, const scenario_goals *goals, bool is_practice,
                         const goal_standing *standing) {
    phrase title = goals->step_count > 1 ? phrase_of("STEP %u OF %u", standing->step + 1, goals->step_count)
                                         : phrase_of("GOAL");
    if (is_practice) title = phrase_of("PRACTICE");
    if (standing->outcome != GOALS_OPEN) title = phrase_of(standing->outcome == GOALS_WON ? "DONE" : "LOST");
    column = box_centred(column, column.width, ROW_HEIGHT + PADDING);
    ui_text(widgets, cut_top(&column, ROW_HEIGHT), TEXT_SMALL_BOLD, COLOUR_ACCENT, title.text);
    float pitch = (column.width - UI_PADDING) / (float)goals->step_count;
    for (uint32_t step = 0; step < goals->step_count; step++) {
        colour paint = step == standing->step ? COLOUR_ACCENT : COLOUR_RAISED;
        draw_rounded(widgets->target, box_centred(cut_left(&column, pitch), greater(pitch - 2, 1), 4), 2,
                     step < standing->step || standing->outcome == GOALS_WON ? COLOUR_GOOD : paint);
    }
}

static void draw_counters(ui *widgets, box column, const scenario_goals *goals,
                          const goal_standing *standing) {
    bool has_clock = goals->limits.ticks != GOALS_NO_LIMIT;
    column = box_centred(column, column.width, column.height - 6);
    if (goals->limits.orders != GOALS_NO_LIMIT || goals->is_scored) {
        box row = cut_bottom(&column, has_clock ? column.height / 2 : column.height);
        ui_badge(widgets, &row, ALIGN_RIGHT,
                 standing->orders < goals->limits.orders ? COLOUR_MUTED : COLOUR_BAD,
                 goals->limits.orders == GOALS_NO_LIMIT
                     ? bounds_text((goal_bounds){GOALS_NO_LIMIT, standing->orders}).text
                     : phrase_of("%u of %u orders", standing->orders, goals->limits.orders).text);
    }
    if (!has_clock) return;
    uint32_t left = goals->limits.ticks > standing->tick ? goals->limits.ticks - standing->tick : 0;
    ui_badge(widgets, &column, ALIGN_RIGHT, left < 10 * MUSTER_TICKS_PER_SECOND ? COLOUR_BAD : COLOUR_MUTED,
             phrase_of("%s left", phrase_ticks(left).text).text);
}

// A text that is too long for the band even in small type shows whole while the pointer is on it.
static void draw_task(ui *widgets, box area, const char *text) {
    box words = {area.x, area.y, area.width, MOST_LINES * text_line_height(TEXT_BODY)};
    text_style style =
        ui_keyed_paragraph(widgets, NULL, words, TEXT_BODY, 0, text) <= area.height ? TEXT_BODY : TEXT_SMALL;
    words.height = ui_keyed_paragraph(widgets, NULL, words, style, 0, text);
    if (words.height > area.height + 1 && box_contains(area, widgets->pointer))
        ui_panel(widgets, box_grow(words, UI_CORNER));
    else
        words = box_centred(area, area.width, lesser(words.height, area.height + 1));
    ui_keyed_paragraph(widgets, widgets->target, words, style, COLOUR_TEXT, text);
}

static float progress_of(const session *play, const goal_step *step, const goal_standing *standing) {
    if (step->hold_ticks && standing->held_ticks)
        return (float)standing->held_ticks / (float)step->hold_ticks;
    if (step->defeat.given) return (float)goals_defeat_count(play, &step->defeat) / (float)step->defeat.count;
    return goals_await_time(play) ? (float)standing->tick / (float)step->until_ticks : 0;
}

static const char *usual_task(const goal_step *step) {
    if (step->defeat.given) return "Defeat the enemy.";
    return step->until_ticks && !step->region_count ? "Hold out." : "Bring your units to the marked ground.";
}

void goal_panel_draw(const hud_state *hud, ui *widgets) {
    const scenario_goals *goals = &hud->runs->plan->goals;
    goal_standing standing = goals_read(runs_play(hud->runs));
    const goal_step *step = standing.outcome == GOALS_OPEN ? &goals->steps[standing.step] : NULL;
    const char *text =
        step ? step->text : "Play on as you like, or click here for the result and the next level.";
    box band = hud->viewport->places.band;
    box row = band_begin(widgets, band);
    if (!step) ui_region_add(widgets, band, (action_request){ACTION_RESULT, 0}, NULL);
    float progress = step ? progress_of(runs_play(hud->runs), step, &standing) : 0;
    if (progress > 0) ui_progress_bar(widgets, cut_bottom(&band, 3), progress);
    if (goals->solution_count > 0)
        ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_SOLUTION, 1, ICON_NONE, "Solution"));
    if (goals->is_scored) {
        box column = cut_right(&row, PARS_WIDTH + (bounds_losses(goals) ? LOSSES_WIDTH : 0));
        cut_left(&column, UI_PADDING);
        cut_top(&column, 1);
        draw_pars(widgets, column, goals, &standing);
    }
    if (goals->is_scored || goals->limits.ticks != GOALS_NO_LIMIT || goals->limits.orders != GOALS_NO_LIMIT)
        draw_counters(widgets, cut_right(&row, COUNTERS_WIDTH), goals, &standing);
    practice_cause practice = hud->runs->level.practice;
    draw_heading(widgets, cut_left(&row, HEADING_WIDTH), goals,
                 practice == PRACTICE_REWOUND || practice == PRACTICE_TRACK, &standing);
    draw_task(widgets, row, step && !text[0] ? usual_task(step) : text);
}
