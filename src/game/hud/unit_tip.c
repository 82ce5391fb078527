// What the unit under the pointer is doing, and why.
#include "game/hud/panels.h"
#include "game/lab/why.h"
#include "game/view/features.h"
#include "game/view/fighters.h"
#include "play/skirmish_setup.h"

#define TIP_WIDTH 236.0F
#define LEAST_TIP_WIDTH 150.0F
#define PADDING 10.0F
#define ROW_HEIGHT 20.0F
#define HEALTH_HEIGHT 5.0F
#define DISTANCE 18.0F
#define MOST_REASON_LINES 3.0F

static phrase details_of(const muster_unit_info *unit) {
    if (!muster_state_is_active(unit->state)) return (phrase){{0}};
    if (unit->state == MUSTER_PLANNING) return phrase_of("speed %.0f", (double)vec_length(unit->velocity));
    return phrase_of("speed %.0f  ·  %s to go", (double)vec_length(unit->velocity),
                     phrase_count((uint64_t)clamp(unit->route_left, 0, (float)INT32_MAX)).text);
}

static phrase slot_of(const scene *view) {
    muster_slot_info slot;
    if (muster_slot_read(view->world, view->hovered, &slot) != MUSTER_OK) return (phrase){{0}};
    const char *duty = slot.required ? "required" : "optional";
    phrase moved = slot.moved >= 1 ? phrase_of("  ·  moved %.0f", (double)slot.moved) : (phrase){{0}};
    return phrase_of("%s  ·  %s%s", slot.name, slot.commander ? "commander" : duty, moved.text);
}

static phrase footing_of(const scene *view, const muster_unit_info *unit) {
    const map_data *map = &session_scenario(view->play)->map;
    int area = unit->state == MUSTER_JUMPING ? -1 : area_at(map, unit->position);
    if (area < 0) return (phrase){{0}};
    float cost = session_type_cost(view->play, unit->type, (uint32_t)area);
    return cost > 1 ? phrase_of("%s slows it to %.3g%%", area_name(map, area), 100 / (double)cost)
                    : phrase_of("%s does not slow it", area_name(map, area));
}

static phrase traits_of(const scene *view, const muster_unit_info *unit) {
    muster_type_def type;
    phrase traits = view->past->has_teams ? phrase_of("team %u", unit->team) : (phrase){{0}};
    if (muster_type_read(view->world, unit->type, &type) != MUSTER_OK) return traits;
    if (type.priority)
        traits = phrase_of("%s%spriority %d", traits.text, traits.text[0] ? "  ·  " : "", type.priority);
    if (type.turn_rate > 0)
        traits =
            phrase_of("%s%sturns %g°/s", traits.text, traits.text[0] ? "  ·  " : "", (double)type.turn_rate);
    return traits;
}

static colour offer_colour(const scene *view) {
    return view->offer >= OFFER_APPROACH ? COLOUR_APPROACH : COLOUR_FOLLOW;
}

static void draw_health_row(ui *widgets, box row, const fighter_info *fighter) {
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, COLOUR_TEXT,
             phrase_of("   %.0f / %.0f", (double)ceilf(fighter->health), (double)ceilf(fighter->full_health))
                 .text);
    box bar = box_centred(row, row.width, HEALTH_HEIGHT);
    draw_health_bar(widgets->target, bar, fighter->health / fighter->full_health);
}

static box place_tip(const scene *view, const muster_unit_info *unit, float width, float height) {
    box body = box_around(scene_unit_point(view, unit), unit->radius * scene_zoom(view) + DISTANCE);
    box room = view->lens->focus;
    box area = box_centred(body, width, height);
    area.x = box_right(body) + width < box_right(room) ? box_right(body) : greater(body.x - width, room.x);
    // It hangs down, since labels go above what they name.
    area.y = clamp(box_centre(body).y, room.y, box_bottom(room) - height);
    return area;
}

// Returns its inside.
static box begin_tip(ui *widgets, const scene *view, const muster_unit_info *unit, float width,
                     float inner_height) {
    box area = place_tip(view, unit, width, 2 * PADDING - 4 + inner_height);
    draw_rounded(widgets->target, area, UI_CORNER, colour_fade(COLOUR_VOID, 0.94F));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_BORDER);
    return box_centred(area, width - 2 * PADDING, inner_height);
}

// Small, since it lies over the fight, and with nothing of how the unit moves. Under a fog of war, an enemy
// shows nothing of what it means to do.
static void draw_fighter_tip(ui *widgets, const scene *view, const muster_unit_info *unit,
                             const fighter_info *fighter) {
    bool has_health = fighter->full_health > 0, has_offer = view->offer_words.text[0];
    phrase title = phrase_of("%s %s", team_name(unit->team), session_type_name_of(view->play, unit->type));
    phrase doing = phrase_of("%s%s", phrase_capital(fighter_task_text(fighter->task)).text,
                             fighter->is_shielded ? "  ·  shielded" : "");
    if (session_keeps_secret(view->play, view->hovered)) doing = phrase_of("Enemy");
    float words = greater(text_width(widgets->faces, TEXT_BOLD, title.text),
                          greater(text_width(widgets->faces, TEXT_SMALL, doing.text),
                                  text_width(widgets->faces, TEXT_SMALL, view->offer_words.text)));
    box area = begin_tip(widgets, view, unit, clamp(ceilf(words) + 2 * PADDING, LEAST_TIP_WIDTH, TIP_WIDTH),
                         ROW_HEIGHT * (float)(2 + has_health + has_offer));
    ui_text(widgets, cut_top(&area, ROW_HEIGHT), TEXT_BOLD, team_colour(unit->team, 0), title.text);
    if (has_health) draw_health_row(widgets, cut_top(&area, ROW_HEIGHT), fighter);
    ui_text(widgets, cut_top(&area, ROW_HEIGHT), TEXT_SMALL, COLOUR_MUTED, doing.text);
    if (has_offer) ui_text(widgets, area, TEXT_SMALL, offer_colour(view), view->offer_words.text);
}

void unit_tip_draw(ui *widgets, const scene *view) {
    muster_unit_info unit;
    if (!view->hovered.serial || muster_unit_read(view->world, view->hovered, &unit) != MUSTER_OK) return;
    fighter_info fighter = {0};
    if (battle_unit_read(view->fight, view->hovered, &fighter) &&
        (view->is_bare || session_keeps_secret(view->play, view->hovered))) {
        draw_fighter_tip(widgets, view, &unit, &fighter);
        return;
    }
    phrase why = why_reason(view->world, view->hovered);
    const char *reason = why.text;
    const struct {
        phrase words;
        colour paint;
    } notes[] = {{slot_of(view), COLOUR_ANCHOR},
                 {why_target(view->play, &unit), COLOUR_RANGE},
                 {footing_of(view, &unit), COLOUR_WARNING},
                 {details_of(&unit), COLOUR_MUTED},
                 {traits_of(view, &unit), COLOUR_MUTED},
                 {why_nature(view->play, &unit), COLOUR_MUTED},
                 {view->offer_words, offer_colour(view)}};
    bool has_health = fighter.full_health > 0;
    float rows = has_health ? 3 : 2;
    for (int i = 0; i < COUNT_OF(notes); i++) rows += notes[i].words.text[0] ? 1 : 0;
    box words = {0, 0, TIP_WIDTH - 2 * PADDING, MOST_REASON_LINES * text_line_height(TEXT_BODY)};
    float reason_height = draw_paragraph(NULL, widgets->faces, words, TEXT_BODY, 0, reason);
    box area = begin_tip(widgets, view, &unit, TIP_WIDTH, ROW_HEIGHT * rows + reason_height);

    box row = cut_top(&area, ROW_HEIGHT);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT,
             phrase_of("Unit %u   ", view->hovered.serial - 1).text);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, scene_colour(view, unit.team, unit.tag),
             session_group_name(view->play, unit.tag));
    draw_text(widgets->target, widgets->faces, row, TEXT_SMALL, ALIGN_RIGHT, COLOUR_MUTED,
              session_type_name_of(view->play, unit.type));
    if (has_health) draw_health_row(widgets, cut_top(&area, ROW_HEIGHT), &fighter);
    row = cut_top(&area, ROW_HEIGHT);
    draw_state_symbol(widgets->target, box_centre(cut_left(&row, ROW_HEIGHT - 5)), unit.state);
    cut_left(&row, 5);
    ui_text(widgets, row, TEXT_BOLD, state_colour(unit.state), muster_state_name(unit.state));
    draw_paragraph(widgets->target, widgets->faces, cut_top(&area, reason_height), TEXT_BODY, COLOUR_TEXT,
                   reason);
    for (int i = 0; i < COUNT_OF(notes); i++)
        if (notes[i].words.text[0])
            ui_text(widgets, cut_top(&area, ROW_HEIGHT), TEXT_SMALL, notes[i].paint, notes[i].words.text);
}
