// The dialog at the end of a match: who won and why, what it cost, and how it stands against the player's
// best.
#include "game/hud/panels.h"
#include "game/session/level.h"
#include "game/session/match_watch.h"
#include "game/ui/chart.h"
#include "game/view/points.h"
#include "play/skirmish_setup.h"

#define CARD_WIDTH 540.0F
#define CARD_HEIGHT 276.0F
#define CHART_HEIGHT 156.0F
#define FIGURES_HEIGHT 60.0F
#define GAP 4.0F

static phrase title_of(const session *play) {
    if (session_match(play)->verdict.is_draw) return phrase_of("Draw");
    if (!match_has_player(play)) return phrase_of("%s wins", team_name(session_match(play)->verdict.winner));
    return phrase_of(match_is_won(play) ? "Victory" : "Defeat");
}

static void add_button(ui *widgets, box *row, ui_button button, bool is_on) {
    button.is_flat = false;
    button.is_on = is_on;
    ui_button_add(widgets, row, ALIGN_RIGHT, button);
    cut_right(row, GAP);
}

static void draw_ways_on(const hud_state *hud, ui *widgets, box *row, int place) {
    const session *play = runs_play(hud->runs);
    bool is_replay = hud->runs->level.practice == PRACTICE_REPLAY, goes_on = match_is_won(play) && !is_replay;
    add_button(widgets, row,
               hud->is_playtest ? action_button(ACTION_EDIT, 2, ICON_EDIT, "Back to the editor")
                                : action_button(ACTION_NEW_MAP, place, ICON_NONE, "New map"),
               goes_on);
    add_button(widgets, row,
               action_button(ACTION_RESTART, place, ICON_RESTART, is_replay ? "Watch again" : "Again"),
               !goes_on);
}

void match_end_buttons_draw(const hud_state *hud, ui *widgets, box *row) {
    draw_ways_on(hud, widgets, row, 1);
    add_button(widgets, row, action_button(ACTION_RESULT, 0, ICON_NONE, "Result"), false);
}

static void draw_figures(const hud_state *hud, ui *widgets, box row) {
    const match_verdict *verdict = &session_match(runs_play(hud->runs))->verdict;
    const uint32_t *lost = hud->runs->level.match.lost;
    const struct {
        phrase value;
        const char *label;
    } figures[] = {{minutes_text(verdict->tick), "time"},
                   {phrase_count(lost[1]), "enemies slain"},
                   {phrase_count(lost[0]), "units lost"},
                   {phrase_count(verdict->score), "rating"}};
    float pitch = (row.width + GAP) / COUNT_OF(figures);
    for (int i = 0; i < COUNT_OF(figures); i++) {
        box cell = {row.x + pitch * (float)i, row.y, pitch - GAP, row.height};
        draw_rounded(widgets->target, cell, UI_CORNER, COLOUR_CARD);
        cell = box_centred(cell, cell.width, text_line_height(TEXT_TITLE) + text_line_height(TEXT_SMALL));
        draw_text(widgets->target, widgets->faces, cut_top(&cell, text_line_height(TEXT_TITLE)), TEXT_TITLE,
                  ALIGN_CENTRE, COLOUR_TEXT, figures[i].value.text);
        draw_text(widgets->target, widgets->faces, cell, TEXT_SMALL, ALIGN_CENTRE, COLOUR_MUTED,
                  figures[i].label);
    }
}

static float score_at(const void *game, uint32_t side, uint32_t sample) {
    return (float)skirmish_course(game).scores[side][sample];
}

static void draw_course(const session *play, ui *widgets, box area) {
    const skirmish *game = session_skirmish(play);
    score_course course = skirmish_course(game);
    chart plot = {"The race",
                  "",
                  .last = course.count - 1,
                  .now = course.count - 1,
                  .seconds_a_sample = (float)course.sample_ticks / MUSTER_TICKS_PER_SECOND,
                  .least_top = (float)skirmish_terms(game)->winning_score,
                  .count = SKIRMISH_SIDES};
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++)
        plot.series[side] = (chart_series){side_title(play, side), side_colour(game, side), .source = game,
                                           .key = side, .value = score_at};
    chart_draw(widgets, area, &plot);
}

static void draw_record(const hud_state *hud, ui *widgets, box row) {
    const level_state *level = &hud->runs->level;
    const match_record *record = &level->match.record;
    const scenario *plan = hud->runs->plan;
    if (level_practice_words(hud->runs)) {
        ui_text(widgets, row, TEXT_BODY, COLOUR_WARNING, level_practice_words(hud->runs));
        return;
    }
    if (!record->has_best) return;
    bool is_news = level->is_best && (record->best.has_won || record->played > 1);
    phrase whom = plan->skirmish.has_computer[1]
                      ? phrase_of(" against the %s", opponent_strength_name(plan->skirmish.strengths[1]))
                      : (phrase){{0}};
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_BODY, COLOUR_MUTED,
             phrase_of("Won %u of %u%s", record->won, record->played, whom.text).text);
    ui_text(widgets, row, TEXT_BODY, is_news ? COLOUR_GOOD : COLOUR_MUTED,
            is_news ? "Your best on this map"
                    : phrase_of("Your best on this map: %s", phrase_count(record->best.score).text).text);
}

void match_card_draw(const hud_state *hud, ui *widgets) {
    const session *play = runs_play(hud->runs);
    bool has_course = session_skirmish(play) != NULL;
    box inside = dialog_begin(widgets, CARD_WIDTH, CARD_HEIGHT + (has_course ? CHART_HEIGHT + UI_MARGIN : 0),
                              title_of(play).text, hud->runs->plan->name);
    box buttons = cut_bottom(&inside, UI_BUTTON_HEIGHT);
    draw_ways_on(hud, widgets, &buttons, 0);
    add_button(widgets, &buttons, action_button(ACTION_BATTLES, 0, ICON_DIE, "Set up…"), false);
    ui_button_add(widgets, &buttons, ALIGN_LEFT,
                  action_button(ACTION_CLOSE_DIALOG, 2, ICON_NONE, "See the field"));
    const char *cause = session_match(play)->verdict.cause;
    ui_text(widgets, cut_top(&inside, text_line_height(TEXT_TITLE)), TEXT_TITLE,
            match_is_won(play) ? COLOUR_GOOD : COLOUR_BAD, phrase_capital(cause ? cause : "").text);
    cut_top(&inside, UI_MARGIN);
    draw_figures(hud, widgets, cut_top(&inside, FIGURES_HEIGHT));
    cut_top(&inside, UI_MARGIN);
    if (has_course) draw_course(play, widgets, cut_top(&inside, CHART_HEIGHT));
    draw_record(hud, widgets, inside);
}
