// The card over each side of a split window: what it is, and its score so far.
#include "game/hud/panels.h"
#include "game/session/split.h"
#include "play/goals.h"
#include "play/skirmish_setup.h"

#define TITLE_HEIGHT 34.0F
#define PADDING 8.0F

// Settings are named while they are few enough to read.
static phrase tuning_of(const stage *run, const stage *against) {
    const muster_world *world = session_world(run->play);
    phrase words = {{0}};
    int count = 0;
    for (int i = 0; i < muster_setting_count(); i++) {
        const muster_setting_info *info = muster_setting_describe(i);
        double value = muster_setting_value(world, i);
        if (i == muster_setting_find("mode") ||
            value == muster_setting_value(session_world(against->play), i))
            continue;
        phrase shown = phrase_of("%g", value);
        if (info->kind == MUSTER_SETTING_SWITCH) shown = phrase_of("%s", value != 0 ? "on" : "off");
        if (info->kind == MUSTER_SETTING_CHOICE) shown = phrase_of("%s", info->choices[(int)value]);
        words = phrase_of("%s%s%s %s", words.text, count++ ? ", " : "", info->key, shown.text);
    }
    return count > 2 ? phrase_of("%d settings differ", count) : words;
}

static phrase peer_words(void) {
    crowd_tuning tuning = peer_style_rival().tuning;
    return phrase_of("tuned: %g Hz, range %g, separation %g", tuning.rate, tuning.range, tuning.separation);
}

// The left card has what concerns both sides.
static void draw_shared_buttons(const run_state *runs, ui *widgets, box *row) {
    ui_button link = action_button(ACTION_LINK_SIDES, 0, ICON_NONE, "Order both");
    link.is_on = !runs->is_unlinked;
    link.is_disabled = split_has_peer(runs);
    ui_button_add(widgets, row, ALIGN_RIGHT, link);
    ui_button_add(widgets, row, ALIGN_RIGHT, action_button(ACTION_REPEAT, 0, ICON_NONE, "Play again"));
}

static void draw_winner(const session *play, ui *widgets, box *row) {
    match_verdict verdict = {0};
    if (session_match(play))
        verdict = session_match(play)->verdict;
    else
        verdict.is_over = battle_winner(session_battle(play), &verdict.winner);
    if (!verdict.is_over) return;
    phrase words = verdict.is_draw ? phrase_of("A draw") : phrase_of("%s won", team_name(verdict.winner));
    if (verdict.tick) words = phrase_of("%s in %s", words.text, phrase_ticks(verdict.tick).text);
    ui_words(widgets, row, ALIGN_LEFT, TEXT_BOLD,
             verdict.is_draw ? COLOUR_TEXT : team_colour(verdict.winner, 0), words.text);
    cut_left(row, 2 * PADDING);
}

static void draw_outcome(const stage *run, ui *widgets, box *row) {
    goal_standing standing = goals_read(run->play);
    if (standing.outcome == GOALS_OPEN || run->rival) return;
    bool has_won = standing.outcome == GOALS_WON;
    ui_badge(widgets, row, ALIGN_LEFT, has_won ? COLOUR_GOOD : COLOUR_BAD,
             has_won ? phrase_of("won, %s", phrase_ticks(standing.tick).text).text
                     : goals_loss_title(run->play));
    cut_left(row, PADDING);
}

static void draw_title(const hud_state *hud, ui *widgets, box row, int side, bool has_buttons) {
    const stage *run = &hud->runs->sides[side];
    if (side == 0 && has_buttons) draw_shared_buttons(hud->runs, widgets, &row);
    if (side == 1 && has_buttons) {
        ui_button_add(widgets, &row, ALIGN_RIGHT, action_button(ACTION_SPLIT, 1, ICON_CLOSE, NULL));
        ui_button versus = action_button(ACTION_PEER, 0, ICON_NONE, "Peer");
        versus.is_on = run->rival != NULL;
        if (!battle_is_armed(session_battle(run->play))) ui_button_add(widgets, &row, ALIGN_RIGHT, versus);
    }
    ui_badge(widgets, &row, ALIGN_LEFT, side == hud->runs->chosen ? COLOUR_ACCENT : COLOUR_MUTED,
             side_name(side));
    cut_left(&row, PADDING);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_BOLD, COLOUR_TEXT,
             run->rival ? "DetourCrowd"
                        : phrase_capital(muster_mode_name(muster_world_mode(session_world(run->play)))).text);
    cut_left(&row, PADDING);
    draw_outcome(run, widgets, &row);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED,
            run->rival ? peer_words().text : tuning_of(run, &hud->runs->sides[!side]).text);
}

// Times and distances of runs that got different numbers there do not compare.
static bool is_better(const score *own, const score *other, score_figure figure) {
    const float clear_share = 0.95F;
    const float *mine = own->figures;
    const float *theirs = other->figures;
    if (figure == SCORE_ARRIVED) return mine[figure] > theirs[figure];
    if ((figure == SCORE_LAST_ARRIVAL || figure == SCORE_WALKED) &&
        (mine[SCORE_ARRIVED] == 0 || mine[SCORE_ARRIVED] != theirs[SCORE_ARRIVED]))
        return false;
    return mine[figure] < clear_share * theirs[figure] - powf(10, (float)-SCORE_FIGURES[figure].decimals) / 2;
}

static phrase figure_text(const score *result, score_figure figure) {
    const score_figure_info *info = &SCORE_FIGURES[figure];
    float value = result->figures[figure];
    bool is_premature = figure == SCORE_LAST_ARRIVAL && result->figures[SCORE_ARRIVED] < (float)result->sent;
    if (value < 0 || is_premature) return phrase_of("–");
    if (figure == SCORE_ARRIVED) return phrase_of("%.0f/%u", (double)value, result->sent);
    return phrase_of("%.*f%s%s", info->decimals, (double)value, info->unit[0] ? " " : "", info->unit);
}

static score score_of(const stage *run) {
    return scorecard_read(&run->score, stage_tick(run));
}

// False if the row has no room for it.
static bool draw_inline_figure(ui *widgets, box *row, colour paint, const char *value, const char *label) {
    if (text_width(widgets->faces, TEXT_SMALL, phrase_of("%s %s", value, label).text) > row->width)
        return false;
    ui_words(widgets, row, ALIGN_LEFT, TEXT_SMALL, paint, phrase_of("%s ", value).text);
    ui_words(widgets, row, ALIGN_LEFT, TEXT_SMALL, COLOUR_MUTED, label);
    cut_left(row, PADDING);
    return true;
}

// What a battle is judged by comes first, and the figures of movement take what room is left.
static void draw_losses(const session *play, ui *widgets, box *row) {
    uint32_t count = 0;
    const team_tally *teams = battle_teams(session_battle(play), &count);
    draw_winner(play, widgets, row);
    for (const team_tally *army = teams; army < teams + count; army++) {
        if (army->alive + army->lost == 0) continue;
        phrase lost =
            phrase_of("%s of %s", phrase_count(army->lost).text, phrase_count(army->alive + army->lost).text);
        if (count > 2) lost = phrase_count(army->lost);
        ui_words(widgets, row, ALIGN_LEFT, TEXT_SMALL_BOLD, team_colour(army->team, 0),
                 team_name(army->team));
        ui_words(widgets, row, ALIGN_LEFT, TEXT_SMALL, COLOUR_TEXT, phrase_of(" lost %s", lost.text).text);
        cut_left(row, 2 * PADDING);
    }
}

static void draw_figures(const hud_state *hud, ui *widgets, box area, int side) {
    bool is_battle = battle_is_armed(session_battle(hud->runs->sides[side].play));
    if (is_battle) draw_losses(hud->runs->sides[side].play, widgets, &area);
    score own = score_of(&hud->runs->sides[side]);
    score other = score_of(&hud->runs->sides[!side]);
    float column = area.width / SCORE_FIGURE_COUNT;
    for (score_figure figure = 0; figure < SCORE_FIGURE_COUNT; figure++) {
        colour paint = is_better(&own, &other, figure) ? COLOUR_GOOD : COLOUR_TEXT;
        phrase value = figure_text(&own, figure);
        const char *label = SCORE_FIGURES[figure].label;
        if (is_battle && (figure == SCORE_ARRIVED || figure == SCORE_LAST_ARRIVAL)) continue;
        if (is_battle || area.height < SCORE_ROW_HEIGHT) {
            if (!draw_inline_figure(widgets, &area, paint, value.text, label)) return;
            continue;
        }
        box cell = cut_left(&area, column);
        ui_text(widgets, cut_top(&cell, text_line_height(TEXT_BOLD)), TEXT_BOLD, paint, value.text);
        ui_text(widgets, cut_top(&cell, text_line_height(TEXT_SMALL) - 2), TEXT_SMALL, COLOUR_MUTED, label);
    }
}

// The figures of movement cover both armies, so a skirmish has its own, which give nothing away.
static void draw_race(const session *play, ui *widgets, box area) {
    const skirmish *game = session_skirmish(play);
    const match_verdict *verdict = &session_match(play)->verdict;
    side_info own = skirmish_side(game, 0), enemy = skirmish_side(game, 1);
    phrase ending = verdict->is_over ? phrase_capital(verdict->cause) : phrase_of("%u to spend", own.funds);
    ui_text(widgets, area, area.height < SCORE_ROW_HEIGHT ? TEXT_SMALL : TEXT_BOLD, COLOUR_TEXT,
            phrase_of("Score %u to %u  ·  points %u to %u  ·  army %u  ·  %s", own.score, enemy.score,
                      own.points, enemy.points, own.units, ending.text)
                .text);
}

void scorecards_draw(const hud_state *hud, ui *widgets, bool has_buttons) {
    box seam = hud->viewport->places.panes[1].view;
    draw_box(widgets->target, (box){seam.x - 1, seam.y, 2, seam.height}, COLOUR_BORDER);
    for (int side = 0; side < 2; side++) {
        box area = hud->viewport->places.panes[side].card;
        ui_panel(widgets, area);
        if (!hud->runs->sides[side].rival)
            ui_region_add(widgets, area, (action_request){ACTION_CHOOSE_SIDE, side},
                          ACTIONS[ACTION_CHOOSE_SIDE].tip);
        if (side == hud->runs->chosen && has_buttons)
            draw_rounded_outline(widgets->target, area, UI_PANEL_CORNER, 1, COLOUR_ACCENT);
        bool is_slim = area.height < TITLE_HEIGHT + SCORE_ROW_HEIGHT;
        area = box_centred(area, area.width - 2 * UI_PADDING, area.height - (is_slim ? 2 : PADDING));
        draw_title(hud, widgets, cut_top(&area, is_slim ? UI_BUTTON_HEIGHT : TITLE_HEIGHT), side,
                   has_buttons);
        if (session_skirmish(hud->runs->sides[side].play))
            draw_race(hud->runs->sides[side].play, widgets, area);
        else
            draw_figures(hud, widgets, area, side);
    }
}
