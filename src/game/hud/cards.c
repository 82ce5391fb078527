// Order cards: who got a place, what the bodies then did, and what it cost.
#include "game/hud/panels.h"
#include "game/view/marks.h"
#include "game/view/order_words.h"

#include <string.h>

#define PADDING 10.0F
#define TITLE_HEIGHT 24.0F
#define ROW_HEIGHT 22.0F
#define BAR_HEIGHT 18.0F
#define STATE_ROW_HEIGHT 20.0F
#define FIGURES_HEIGHT 40.0F
#define NAME_WIDTH 72.0F
#define OPEN_WIDTH 18.0F
#define GAP 8.0F
#define MOST_DESCRIPTION_LINES 14.0F

static const colour ALLOCATION_COLOURS[MUSTER_ALLOCATION_COUNT] = {COLOUR_BAD, COLOUR_WARNING, COLOUR_GOOD};
static const colour RESULT_COLOURS[MUSTER_RESULT_COUNT] = {
    COLOUR_INFO, COLOUR_GOOD, COLOUR_BAD, COLOUR_MUTED, COLOUR_BAD, COLOUR_BAD, COLOUR_WARNING};

void order_title_draw(ui *widgets, const scene *view, box *row, text_style style, const order_story *story) {
    const muster_order_info *info = &story->info;
    phrase title = phrase_capital(order_name(info, &story->terms));
    ui_words(widgets, row, ALIGN_LEFT, style, info->closed ? COLOUR_FAINT : COLOUR_ACCENT,
             phrase_of("#%u  ", story->index + 1).text);
    ui_words(widgets, row, ALIGN_LEFT, style, info->closed ? COLOUR_MUTED : COLOUR_TEXT,
             phrase_of("%s%s ", title.text, info->verb == MUSTER_DO_PATROL ? " patrol" : "").text);
    for (uint32_t i = 0; i < story->group_count; i++)
        ui_words(widgets, row, ALIGN_LEFT, style,
                 colour_fade(scene_group_colour(view, story->groups[i]), info->closed ? 0.6F : 1),
                 phrase_of(" %s", session_group_name(view->play, story->groups[i])).text);
}

// Returns what is left of the row.
static box draw_result(ui *widgets, box row, const char *name, colour paint, const char *result) {
    ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_SMALL, COLOUR_MUTED, name);
    ui_badge(widgets, &row, ALIGN_LEFT, paint, result);
    cut_left(&row, 4);
    return row;
}

// Where "24,975 of 25,000" does not fit, its first number is what matters.
static void draw_share(ui *widgets, box row, uint32_t part, uint32_t whole) {
    phrase words = phrase_of("%s of %s", phrase_count(part).text, phrase_count(whole).text);
    if (text_width(widgets->faces, TEXT_SMALL, words.text) > row.width) words = phrase_count(part);
    draw_text(widgets->target, widgets->faces, row, TEXT_SMALL, ALIGN_RIGHT, COLOUR_TEXT, words.text);
}

static void draw_allocation(ui *widgets, box row, const order_story *story) {
    const muster_order_info *info = &story->info;
    const char *placeless = order_placeless(info, &story->terms);
    if (placeless || !info->planned) {
        draw_result(widgets, row, "Places", COLOUR_MUTED, placeless ? placeless : "not yet");
        return;
    }
    row = draw_result(widgets, row, "Places", ALLOCATION_COLOURS[info->allocation],
                      muster_allocation_name(info->allocation));
    draw_share(widgets, row, info->assigned, info->members);
}

static void draw_movement(ui *widgets, const scene *view, box row, const order_story *story) {
    const muster_order_info *info = &story->info;
    bool has_arrived = info->result == MUSTER_RESULT_ARRIVED;
    bool is_short = has_arrived && info->is_short;
    phrase result = phrase_spaced(muster_result_name(info->result));
    // Nobody stays at a waypoint.
    if (has_arrived && info->closed && order_story_arrivals(story) == 0) result = phrase_of("passed");
    row = draw_result(widgets, row, "Movement", is_short ? COLOUR_WARNING : RESULT_COLOURS[info->result],
                      is_short ? "arrived short" : result.text);
    if (info->verb != MUSTER_DO_SHUTTLE)
        draw_share(widgets, row, session_arrived_count(view->play, story->index), info->members);
}

static float states_height(const state_counts *counts) {
    int present = 0;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) present += counts->of[state] > 0;
    // Room for four from the start, so that the cards below do not jump as states come and go.
    int rows = greater_int((present + 1) / 2, 2);
    return (float)rows * STATE_ROW_HEIGHT;
}

static void draw_states(ui *widgets, box area, const state_counts *counts) {
    box row = {0};
    int shown = 0;
    for (muster_state state = 0; state < MUSTER_STATE_COUNT; state++) {
        if (counts->of[state] == 0) continue;
        if (shown++ % 2 == 0) row = cut_top(&area, STATE_ROW_HEIGHT);
        box cell = cut_left(&row, area.width / 2);
        draw_state_symbol(widgets->target, box_centre(cut_left(&cell, 2 * GAP)), state);
        cut_left(&cell, GAP / 2);
        ui_words(widgets, &cell, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT,
                 phrase_count(counts->of[state]).text);
        ui_text(widgets, cell, TEXT_SMALL, COLOUR_MUTED, phrase_of(" %s", muster_state_name(state)).text);
    }
}

static void draw_figure(ui *widgets, box cell, const char *value, const char *name) {
    ui_text(widgets, cut_top(&cell, text_line_height(TEXT_BOLD)), TEXT_BOLD, COLOUR_TEXT, value);
    ui_text(widgets, cell, TEXT_SMALL, COLOUR_MUTED, name);
}

static void draw_figures(ui *widgets, box area, const muster_order_info *info) {
    draw_box(widgets->target, cut_top(&area, 1), COLOUR_BORDER);
    cut_top(&area, GAP - 1);
    double queued =
        (double)info->queued_ticks / MUSTER_TICKS_PER_SECOND / (info->members ? info->members : 1);
    float width = area.width;
    draw_figure(widgets, cut_left(&area, width * 0.38F), phrase_seconds(queued).text, "queued, each");
    draw_figure(widgets, cut_left(&area, width * 0.28F), phrase_count(info->searches).text,
                info->searches == 1 ? "search" : "searches");
    draw_figure(widgets, area, phrase_count(info->target_writes).text, "target writes");
}

static void draw_formation(ui *widgets, const scene *view, box area, const order_story *story) {
    draw_box(widgets->target, cut_top(&area, 1), COLOUR_BORDER);
    cut_top(&area, GAP - 1);
    box row = draw_result(widgets, cut_top(&area, ROW_HEIGHT), "Formation",
                          formation_colour(story->formation.state),
                          formation_state_title(story->formation.state).text);
    draw_text(widgets->target, widgets->faces, row, TEXT_SMALL, ALIGN_RIGHT, COLOUR_TEXT,
              session_layout_name_of(view->play, story->formation.layout));
    formation_card_draw(widgets, view, area, story);
}

// What sets the order apart from a plain move. Each part begins with a separator.
static phrase terms_of(const session *play, const order_story *story) {
    const muster_order_info *info = &story->info;
    phrase terms = phrase_of("%s", story->has_line ? " · along a line" : "");
    if (info->target.serial) terms = phrase_of(" · unit %u", info->target.serial - 1);
    const order_terms *asked = &story->terms;
    if (verb_seeks_contact(info->verb))
        terms =
            phrase_of(" · %s · reach %g", order_target_words(play, info, asked).text, (double)asked->reach);
    if (asked->purpose == PURPOSE_ATTACK)
        terms = verb_seeks_contact(info->verb)
                    ? phrase_of(" · %s", order_target_words(play, info, asked).text)
                    : phrase_of(" · in %s mode%s", muster_mode_name(info->mode), terms.text);
    if (asked->pause > 0) terms = phrase_of("%s · pause %g s", terms.text, (double)asked->pause);
    if (asked->within > 0)
        terms = phrase_of(" · within %g%s", (double)asked->within,
                          asked->then == MUSTER_THEN_REMOVE ? ", then off the map" : "");
    if (asked->route_limit > 0)
        terms = phrase_of("%s · route limit %g", terms.text, (double)asked->route_limit);
    if (info->range > 0) terms = phrase_of("%s · range %.0f", terms.text, (double)info->range);
    if (info->matched_speed > 0)
        terms = phrase_of("%s · all at speed %.0f", terms.text, (double)info->matched_speed);
    if (info->unranked)
        terms = info->unranked == info->members ? phrase_of("%s · too few together for ranks", terms.text)
                                                : phrase_of("%s · %s in clumps too small for ranks",
                                                            terms.text, phrase_count(info->unranked).text);
    if (story->formation.companies) terms = phrase_of("%s · in companies", terms.text);
    return terms;
}

static void draw_card(ui *widgets, const scene *view, box *rest, const order_story *story) {
    const muster_order_info *info = &story->info;
    bool is_followed = !info->closed && state_counts_total(&story->last) > 0;
    bool is_formation = info->mode == MUSTER_MODE_FORMATION;
    float footer = is_formation ? ROW_HEIGHT + GAP + formation_card_height() : FIGURES_HEIGHT;
    float height = 2 * PADDING - 4 + TITLE_HEIGHT + ROW_HEIGHT;
    phrase terms = terms_of(view->play, story);
    if (terms.text[0]) height += text_line_height(TEXT_SMALL);
    if (is_followed) height += ROW_HEIGHT + BAR_HEIGHT + states_height(&story->last) + GAP / 2 + footer;
    cut_top(rest, GAP);
    box area = cut_top(rest, height);
    bool is_hovered =
        is_followed &&
        ui_region_add(widgets, area, (action_request){ACTION_SELECT_ORDER, (int)info->id.serial},
                      ACTIONS[ACTION_SELECT_ORDER].tip);
    draw_rounded(widgets->target, area, UI_CORNER, COLOUR_CARD);
    if (is_hovered) draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_FAINT);
    area = box_grow(area, -PADDING);
    area.y -= 3;
    box title = cut_top(&area, TITLE_HEIGHT);
    ui_button open = action_button(ACTION_WHY_ORDER, (int)info->id.serial, ICON_RIGHT, NULL);
    title.width += GAP / 2;
    ui_button_draw(widgets, box_centred(cut_right(&title, OPEN_WIDTH), OPEN_WIDTH, OPEN_WIDTH), &open);
    ui_words(widgets, &title, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED, phrase_ticks(story->active_ticks).text);
    order_title_draw(widgets, view, &title, TEXT_BOLD, story);
    if (terms.text[0])
        ui_text(widgets, cut_top(&area, text_line_height(TEXT_SMALL)), TEXT_SMALL,
                info->target.serial ? COLOUR_FOLLOW : COLOUR_RANGE, terms.text + strlen(" · "));
    if (!is_followed && !info->closed) {
        ui_text(widgets, cut_top(&area, ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED,
                "A waypoint: it starts after the one before.");
        return;
    }
    if (is_followed) draw_allocation(widgets, cut_top(&area, ROW_HEIGHT), story);
    draw_movement(widgets, view, cut_top(&area, ROW_HEIGHT), story);
    if (!is_followed) return;
    draw_state_shares(widgets->target, box_centred(cut_top(&area, BAR_HEIGHT), area.width, 5), &story->last,
                      false);
    draw_states(widgets, cut_top(&area, states_height(&story->last)), &story->last);
    cut_top(&area, GAP / 2);
    if (is_formation)
        draw_formation(widgets, view, cut_top(&area, footer), story);
    else
        draw_figures(widgets, cut_top(&area, footer), info);
}

static void draw_description(ui *widgets, const scenario *plan, box *rest) {
    const char *text = plan->description;
    if (plan->is_bare_map)
        text = "A bare map, with a squad to try it out. The Spawn tab has more units, of any size.";
    if (!text[0]) text = "Select units and right-click: each order gets a card here.";
    box area = {rest->x + 2, rest->y, rest->width - 4, MOST_DESCRIPTION_LINES * text_line_height(TEXT_SMALL)};
    cut_top(rest, ui_keyed_paragraph(widgets, widgets->target, area, TEXT_SMALL,
                                     colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.35F), text) +
                      2);
}

void cards_draw(ui *widgets, const scene *view, box *rest) {
    const order_story *stories[LOG_ORDERS];
    int count = order_log_rank(&view->past->orders, scene_chosen_unit(view).order, stories);
    draw_description(widgets, session_scenario(view->play), rest);
    for (int i = 0; i < count; i++) draw_card(widgets, view, rest, stories[i]);
}
