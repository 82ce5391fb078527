// The band of a skirmish: the race, the points and the clock, the funds, and what they buy. Also its hints.
#include "game/hud/panels.h"
#include "game/session/match_watch.h"
#include "game/view/looks.h"
#include "game/view/marks.h"
#include "game/view/points.h"
#include "play/skirmish_setup.h"

#define NAME_WIDTH 54.0F
#define SCORE_WIDTH 40.0F
#define MOST_RACE_WIDTH 520.0F
#define POINTS_WIDTH 116.0F
#define MOST_TOKEN_PITCH 23.0F
#define FUNDS_WIDTH 92.0F
#define TILE_WIDTH 66.0F
#define NAMED_TILE_WIDTH 112.0F
#define LEAST_RACE_WIDTH 200.0F
#define RALLY_WIDTH 62.0F
#define PORTRAIT_SIZE 26.0F
#define ROW_HEIGHT 16.0F
#define BAR_HEIGHT 8.0F
#define GAP 4.0F

enum { SECOND = MUSTER_TICKS_PER_SECOND, LAST_TICKS = 60 * SECOND, ADVICE_TICKS = 150 * SECOND };
enum { TIP_RACE = 1, TIP_FUNDS, TIP_CLOCK };

phrase side_title(const session *play, uint32_t side) {
    const skirmish_plan *terms = &session_scenario(play)->skirmish;
    if (terms->has_computer[side]) return phrase_capital(opponent_strength_name(terms->strengths[side]));
    return phrase_of(side == 0 ? "You" : "Enemy");
}

phrase minutes_text(uint32_t ticks) {
    uint32_t seconds = (ticks + SECOND - 1) / SECOND;
    return phrase_of("%u:%02u", seconds / 60, seconds % 60);
}

static void draw_race(const session *play, ui *widgets, box area) {
    const skirmish *game = session_skirmish(play);
    uint32_t goal = skirmish_terms(game)->winning_score;
    ui_region_add(
        widgets, area, (action_request){ACTION_HINT, TIP_RACE},
        phrase_of("Each point that you own adds to your score. The first to %s wins", phrase_count(goal).text)
            .text);
    area = box_centred(area, area.width, SKIRMISH_SIDES * ROW_HEIGHT);
    for (uint32_t side = 0; side < SKIRMISH_SIDES; side++) {
        uint32_t earned = skirmish_side(game, side).score;
        colour paint = side_colour(game, side);
        box row = cut_top(&area, ROW_HEIGHT);
        ui_text(widgets, cut_left(&row, NAME_WIDTH), TEXT_SMALL_BOLD, paint, side_title(play, side).text);
        draw_text(widgets->target, widgets->faces, cut_right(&row, SCORE_WIDTH), TEXT_BOLD, ALIGN_RIGHT,
                  COLOUR_TEXT, phrase_of("%u", earned).text);
        box bar = box_centred(row, row.width, BAR_HEIGHT);
        draw_rounded(widgets->target, bar, BAR_HEIGHT / 2, COLOUR_RAISED);
        bar.width = greater(bar.width * (float)earned / (float)goal, BAR_HEIGHT);
        draw_rounded(widgets->target, bar, BAR_HEIGHT / 2, paint);
    }
}

static void draw_points(const session *play, ui *widgets, box area) {
    const skirmish *game = session_skirmish(play);
    uint32_t count = skirmish_terms(game)->point_count, left = skirmish_ticks_left(game);
    box clock = cut_bottom(&area, ROW_HEIGHT);
    ui_region_add(widgets, clock, (action_request){ACTION_HINT, TIP_CLOCK},
                  "When time runs out, the higher score wins");
    draw_text(widgets->target, widgets->faces, clock, TEXT_SMALL, ALIGN_CENTRE,
              left < LAST_TICKS ? COLOUR_BAD : COLOUR_MUTED,
              phrase_of("%s left", minutes_text(left).text).text);
    float pitch = lesser(area.width / (float)count, MOST_TOKEN_PITCH);
    area = box_centred(area, pitch * (float)count, area.height);
    for (uint32_t i = 0; i < count; i++) {
        box cell = cut_left(&area, pitch);
        ui_region_add(widgets, cell, (action_request){ACTION_LOOK_AT_POINT, (int)i},
                      phrase_of("Look at %s", session_scenario(play)->skirmish.point_names[i]).text);
        draw_point_token(widgets->target, widgets->faces, play, i, box_centre(cell), pitch / 2 - 1);
    }
}

static void draw_funds(ui *widgets, box area, const side_info *own) {
    ui_region_add(widgets, area, (action_request){ACTION_HINT, TIP_FUNDS},
                  phrase_of("Funds: %u a minute, and more with each point. At %u they spend themselves",
                            own->income, own->most_funds)
                      .text);
    box row = cut_bottom(&area, ROW_HEIGHT);
    ui_text(widgets, row, TEXT_SMALL, own->room > 0 ? COLOUR_MUTED : COLOUR_WARNING,
            phrase_of("army %u/%u", own->units, own->units + own->room).text);
    draw_disc(widgets->target, vec_add(box_centre(cut_left(&area, 3 * GAP + 2)), (vec){-2, 0}), 5,
              COLOUR_ACCENT);
    ui_words(widgets, &area, ALIGN_LEFT, TEXT_TITLE, COLOUR_ACCENT, phrase_of("%u", own->funds).text);
    cut_left(&area, GAP);
    ui_text(widgets, area, TEXT_SMALL, COLOUR_MUTED, phrase_of("+%u", own->income).text);
}

// What the roster's types are for, by their looks.
static const char *role_of(look_id look) {
    switch (look) {
    case LOOK_SPEARS: return ". They stop riders, and lose to swords";
    case LOOK_SWORDS: return ". They beat spears, and lose to a charge";
    case LOOK_ARCHERS: return ". They shoot down flyers, and lose to riders";
    case LOOK_RIDERS: return ". They are fast, ride down archers, and lose to spears";
    case LOOK_CATAPULT: return ". It breaks tight ranks over walls, and needs a guard";
    case LOOK_FLYER: return ". It sees and flies over walls, but takes no points";
    default: return "";
    }
}

// It fills up as the funds come in.
static void draw_offer(const session *play, ui *widgets, box area, const company_offer *offer, int number,
                       const side_info *own) {
    muster_type_def type = {0};
    (void)muster_type_read(session_world(play), offer->type, &type);
    look_id look = look_of_type(session_type_traits(play, offer->type)->look, &type,
                                battle_type(session_battle(play), offer->type));
    phrase name = phrase_capital(offer->name);
    phrase tip = phrase_of("%s: %u for %u%s", name.text, offer->count, offer->price, role_of(look));
    action_id keyed =
        ACTION_RECRUIT + number <= ACTION_RECRUIT_6 ? (action_id)(ACTION_RECRUIT + number) : ACTION_NONE;
    bool is_ready = own->funds >= offer->price && own->room >= offer->count;
    bool is_hovered = ui_button_region(
        widgets, area,
        &(ui_button){{ACTION_RECRUIT, number}, .label = name.text, .tip = tip.text, .keyed = keyed});
    draw_rounded(widgets->target, area, UI_CORNER, is_ready || is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (is_ready) {
        draw_rounded_outline(widgets->target, area, UI_CORNER, 1,
                             colour_fade(COLOUR_ACCENT, is_hovered ? 1 : 0.55F));
    } else {
        box bar = {area.x + UI_CORNER, box_bottom(area) - 3, area.width - 2 * UI_CORNER, 2};
        bar.width *= saturate((float)own->funds / (float)offer->price);
        draw_box(widgets->target, bar, colour_fade(COLOUR_ACCENT, 0.6F));
    }
    bool is_named = area.width > TILE_WIDTH;
    colour team = team_colour(own->team, 0);
    draw_portrait(widgets->target, look,
                  box_centred(cut_left(&area, PORTRAIT_SIZE + 2 * GAP), PORTRAIT_SIZE, PORTRAIT_SIZE),
                  is_ready ? team : colour_mix(team, COLOUR_CARD, 0.55F));
    area = box_centred(area, area.width, 2 * (ROW_HEIGHT - 2));
    ui_text(widgets, cut_top(&area, ROW_HEIGHT - 2), TEXT_SMALL, is_ready ? COLOUR_TEXT : COLOUR_MUTED,
            is_named ? phrase_of("%s ×%u", name.text, offer->count).text
                     : phrase_of("×%u", offer->count).text);
    ui_text(widgets, area, TEXT_SMALL_BOLD, is_ready ? COLOUR_ACCENT : COLOUR_FAINT,
            phrase_of("%u", offer->price).text);
}

static void draw_shop(const hud_state *hud, ui *widgets, box *row) {
    const session *play = runs_play(hud->runs);
    side_info own = skirmish_side(session_skirmish(play), 0);
    uint32_t count = 0;
    const company_offer *offers = skirmish_offers(session_skirmish(play), &count);
    ui_button rally = action_button(ACTION_RALLY, 0, ICON_NONE, "Rally");
    rally.is_flat = false;
    rally.is_on = hud->tools->active == &RALLY_TOOL;
    ui_button_draw(widgets, cut_right(row, RALLY_WIDTH), &rally);
    float room = (row->width - FUNDS_WIDTH - POINTS_WIDTH - LEAST_RACE_WIDTH - 2 * UI_PADDING) / (float)count;
    float width = room >= NAMED_TILE_WIDTH ? NAMED_TILE_WIDTH : lesser(floorf(room), TILE_WIDTH);
    for (uint32_t i = count; i-- > 0;) {
        cut_right(row, GAP);
        draw_offer(play, widgets, cut_right(row, width - GAP), &offers[i], (int)i + 1, &own);
    }
    draw_funds(widgets, cut_right(row, FUNDS_WIDTH + GAP), &own);
}

void skirmish_band_draw(const hud_state *hud, ui *widgets) {
    const session *play = runs_play(hud->runs);
    box row = band_begin(widgets, hud->viewport->places.band);
    row = box_centred(row, row.width, row.height - 2 * GAP - 1);
    if (session_match(play)->verdict.is_over)
        match_end_buttons_draw(hud, widgets, &row);
    else if (match_has_player(play))
        draw_shop(hud, widgets, &row);
    draw_race(play, widgets,
              cut_left(&row, lesser(row.width - POINTS_WIDTH - 2 * UI_PADDING, MOST_RACE_WIDTH)));
    cut_left(&row, UI_PADDING);
    draw_points(play, widgets, cut_left(&row, POINTS_WIDTH));
}

phrase skirmish_warning(const hud_state *hud) {
    const session *play = runs_play(hud->runs);
    if (!session_fog(play)) return (phrase){{0}};
    uint32_t ticks = skirmish_side(session_skirmish(play), 0).ticks_to_rout;
    return ticks ? phrase_of("Your army breaks in %u s. Take a point, or recruit!",
                             (ticks + SECOND - 1) / SECOND)
                 : (phrase){{0}};
}

static const char *first_point_advice(const skirmish *game) {
    for (uint32_t i = 0; i < skirmish_terms(game)->point_count; i++) {
        point_info point = skirmish_point(game, i);
        if (point.present[0] == 0) continue;
        return point.present[1] > 0 ? "Drive the enemy out of the ring, or it cannot be taken."
                                    : "Stay in the ring until it fills. Six units are enough.";
    }
    return "Stand in a ring to take it. Points give score and funds.";
}

const char *skirmish_advice(const hud_state *hud) {
    const session *play = runs_play(hud->runs);
    const skirmish *game = session_skirmish(play);
    if (!session_fog(play)) return NULL;
    side_info own = skirmish_side(game, 0);
    const skirmish_def *def = skirmish_terms(game);
    if (hud->runs->level.waits_for_order)
        return hud->commander->chosen.count > 0 ? "Press {attack} and click a ring. That starts the clock."
                                                : "Own the rings to win. Drag a box round some units.";
    if (own.points == 0 && own.score == 0) return first_point_advice(game);
    if (stage_tick(runs_shown(hud->runs)) > ADVICE_TICKS)
        return 2 * skirmish_side(game, 1).points > def->point_count &&
                       skirmish_side(game, 1).score > own.score
                   ? "The enemy is pulling ahead. Take a point from it."
                   : NULL;
    if (own.bought == 0) return "Spend your funds: click a company in the top band.";
    if (own.bought == 1) return "New companies go to the gold flag. {rally} moves it.";
    return 2 * own.points <= def->point_count ? "A point stays yours when you leave. Go for the next." : NULL;
}
