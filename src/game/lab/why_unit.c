// One unit: what it is doing and why, whom it waits for, and how it came to that.
#include "game/lab/why.h"
#include "game/model/itinerary.h"
#include "game/ui/controls.h"
#include "game/view/marks.h"
#include "game/view/order_words.h"

#define PADDING 9.0F
#define TITLE_HEIGHT 28.0F
#define ARROW_BUTTON 22.0F
#define SYMBOL_WIDTH 18.0F
#define METER_NAME_WIDTH 66.0F
#define METER_VALUE_WIDTH 74.0F

enum { SHOWN_CHANGES = 8, SHOWN_LINKS = 4, SHOWN_TROUBLES = 10, MOST_CORNERS = 256 };

// Units are numbered from 0, as in files.
static phrase name_of(muster_unit_id unit) {
    return phrase_of("Unit %u", unit.serial - 1);
}

static void draw_state(ui *widgets, box *row, text_style style, muster_state state) {
    draw_state_symbol(widgets->target, box_centre(cut_left(row, SYMBOL_WIDTH)), state);
    cut_left(row, 3);
    ui_words(widgets, row, ALIGN_LEFT, style, state_colour(state), muster_state_name(state));
}

// Its height does not follow the words, so that the rows below it stay still. Returns the rest of the first
// row.
static box draw_verdict(ui *widgets, box *rest, muster_state state, const char *reason) {
    box area = cut_top(rest, 3 * text_line_height(TEXT_BODY) + 2 * PADDING - 4);
    draw_rounded(widgets->target, area, UI_CORNER, colour_fade(state_colour(state), 0.09F));
    draw_rounded_outline(widgets->target, area, UI_CORNER, 1, colour_fade(state_colour(state), 0.35F));
    area = box_centred(area, area.width - 2 * PADDING, 3 * text_line_height(TEXT_BODY));
    box row = cut_top(&area, text_line_height(TEXT_BOLD));
    draw_state(widgets, &row, TEXT_BOLD, state);
    draw_paragraph(widgets->target, widgets->faces, area, TEXT_BODY, COLOUR_TEXT, reason);
    return row;
}

void why_teaser_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest) {
    if (lab->commander->chosen.count != 1) return;
    muster_unit_id id = why_subject(lab);
    box area = *rest;
    box row = draw_verdict(widgets, rest, scene_chosen_unit(view).state, why_reason(view->world, id).text);
    area.height = rest->y - area.y;
    bool is_hovered = ui_button_region(
        widgets, area,
        &(ui_button){{ACTION_WHY_UNIT, (int)id.serial}, .tip = ACTIONS[ACTION_WHY].tip, .keyed = ACTION_WHY});
    colour ink = is_hovered ? COLOUR_TEXT : COLOUR_ACCENT;
    draw_icon(widgets->target, box_centre(cut_right(&row, UI_GAP)), ICON_RIGHT, ink);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, ink,
             phrase_of("%s: why?  ", name_of(id).text).text);
    cut_top(rest, UI_MARGIN);
}

static void draw_title(const lab_state *lab, ui *widgets, const scene *view, box row, muster_unit_id id,
                       const muster_unit_info *unit) {
    if (lab->commander->chosen.count > 1) {
        ui_button next = action_button(ACTION_WHY_NEIGHBOUR, 1, ICON_RIGHT, NULL);
        ui_button before = action_button(ACTION_WHY_NEIGHBOUR, -1, ICON_LEFT, NULL);
        ui_button_draw(widgets, box_centred(cut_right(&row, ARROW_BUTTON), ARROW_BUTTON, ARROW_BUTTON),
                       &next);
        ui_button_draw(widgets, box_centred(cut_right(&row, ARROW_BUTTON), ARROW_BUTTON, ARROW_BUTTON),
                       &before);
    }
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_TITLE, COLOUR_TEXT, phrase_of("%s  ", name_of(id).text).text);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, scene_colour(view, unit->team, unit->tag),
             session_group_name(view->play, unit->tag));
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED,
            phrase_of("  %s", session_type_name_of(view->play, unit->type)).text);
}

static void draw_order(ui *widgets, const scene *view, box *rest, const muster_unit_info *unit) {
    uint32_t index = 0;
    if (!unit->order.serial || !session_order_find(view->play, unit->order, &index)) {
        ui_fact(widgets, rest, "Order", phrase_of("none  ·  revision %u", unit->revision).text);
        return;
    }
    muster_order_info order = session_order(view->play, index);
    order_terms terms = session_order_terms(view->play, index);
    box row = ui_link_row(widgets, rest, (action_request){ACTION_WHY_ORDER, (int)unit->order.serial},
                          ACTIONS[ACTION_WHY_ORDER].tip);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_TEXT,
             phrase_of("  ·  revision %u", unit->revision).text);
    ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL_BOLD, COLOUR_ACCENT,
             phrase_of("#%u %s", index + 1, order_name(&order, &terms)).text);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, "Order");
}

static phrase route_of(const muster_world *world, muster_unit_id id, const muster_unit_info *unit,
                       const muster_mind *mind) {
    if (mind->awaits_route) return phrase_of("waits for one");
    if (!unit->has_goal || unit->state == MUSTER_BLOCKED) return phrase_of("none");
    if (unit->state == MUSTER_ARRIVED) return phrase_of("done");
    vec points[MOST_CORNERS];
    uint32_t count = muster_route_read(world, id, points, MOST_CORNERS);
    uint32_t corners = count > 2 ? count - 2 : 0;
    phrase left = phrase_count((uint64_t)clamp(unit->route_left, 0, (float)INT32_MAX));
    muster_slot_info slot;
    const char *end = muster_slot_read(world, id, &slot) == MUSTER_OK ? "to its slot" : "to go";
    if (mind->plugged) return phrase_of("%s %s  ·  path blocked", left.text, end);
    muster_lane lane;
    if (muster_inspect_lane(world, id, &lane)) return phrase_of("%s %s  ·  by ribbon", left.text, end);
    if (corners == 0) return phrase_of("%s %s  ·  straight", left.text, end);
    return phrase_of("%s %s  ·  %u%s corner%s", left.text, end, corners, count == MOST_CORNERS ? "+" : "",
                     corners == 1 ? "" : "s");
}

static void draw_destination(ui *widgets, const muster_world *world, box *rest, muster_unit_id id,
                             const muster_unit_info *unit) {
    muster_slot_info slot;
    if (muster_slot_read(world, id, &slot) == MUSTER_OK)
        ui_fact(widgets, rest, "Slot",
                phrase_of("%s  ·  %s", slot.name,
                          slot.commander  ? "commander"
                          : slot.required ? "required"
                                          : "optional")
                    .text);
    ui_fact(widgets, rest, "Place",
            unit->has_goal ? phrase_of("%.0f, %.0f", (double)unit->goal.x, (double)unit->goal.y).text
                           : "none");
}

void why_meter_draw(ui *widgets, box *rest, const char *name, float share, colour paint, const char *value) {
    box row = cut_top(rest, UI_ROW_HEIGHT);
    ui_text(widgets, cut_left(&row, METER_NAME_WIDTH), TEXT_SMALL, COLOUR_MUTED, name);
    draw_text(widgets->target, widgets->faces, cut_right(&row, METER_VALUE_WIDTH), TEXT_SMALL, ALIGN_RIGHT,
              COLOUR_TEXT, value);
    box bar = box_centred(row, row.width, 4);
    draw_rounded(widgets->target, bar, bar.height, COLOUR_RAISED);
    bar.width *= saturate(share);
    if (bar.width >= 1) draw_rounded(widgets->target, bar, bar.height, paint);
}

static void draw_velocity(ui *widgets, box *rest, const char *name, vec velocity, float top_speed,
                          colour paint) {
    float speed = vec_length(velocity);
    phrase value = speed < 0.5F
                       ? phrase_of("0")
                       : phrase_of("%.0f at %d°", (double)speed, round_int(vec_degrees(velocity)) % 360);
    why_meter_draw(widgets, rest, name, speed / greater(top_speed, 1), paint, value.text);
}

static void draw_motion(ui *widgets, const muster_world *world, box *rest, const muster_unit_info *unit,
                        const muster_mind *mind) {
    float patience = (float)muster_type_setting_value(world, unit->type, muster_setting_find("patience"));
    float waited = lesser(mind->stall_seconds, patience);
    draw_velocity(widgets, rest, "Wanted", mind->wanted, mind->top_speed, COLOUR_WANTED);
    draw_velocity(widgets, rest, "In traffic", mind->desired, mind->top_speed, COLOUR_INFO);
    draw_velocity(widgets, rest, "Actual", unit->velocity, mind->top_speed, COLOUR_ACTUAL);
    why_meter_draw(widgets, rest, "Stall timer", waited / patience, COLOUR_BAD,
                   phrase_of("%.1f of %g s", (double)waited, (double)patience).text);
}

static void draw_unit_row(ui *widgets, const scene *view, box *rest, muster_unit_id id) {
    muster_unit_info unit;
    if (muster_unit_read(view->world, id, &unit) != MUSTER_OK) return;
    box row = ui_link_row(widgets, rest, (action_request){ACTION_WHY_UNIT, (int)id.serial},
                          why_reason(view->world, id).text);
    draw_state_symbol(widgets->target, box_centre(cut_left(&row, SYMBOL_WIDTH)), unit.state);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_SMALL_BOLD, COLOUR_TEXT,
             phrase_of(" %s  ", name_of(id).text).text);
    ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED, muster_reason_text(unit.reason));
}

// A long chain shows its first links and its last, who is the cause.
static void draw_chain(ui *widgets, const scene *view, box *rest, muster_unit_id id) {
    wait_chain chain = wait_chain_from(view->world, id);
    if (chain.count < 2) return;
    ui_heading(widgets, rest, "WAITS FOR");
    bool is_long = chain.count - 1 > SHOWN_LINKS;
    int first = is_long ? SHOWN_LINKS - 2 : chain.count - 1;
    for (int i = 1; i <= first; i++) draw_unit_row(widgets, view, rest, chain.units[i]);
    if (is_long) {
        box row = cut_top(rest, UI_ROW_HEIGHT);
        cut_left(&row, SYMBOL_WIDTH);
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED,
                phrase_of(" and %d more, up to", chain.count - first - 2).text);
        draw_unit_row(widgets, view, rest, chain.units[chain.count - 1]);
    }
    if (chain.is_ring)
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_WARNING, "They wait for each other in a ring.");
    if (chain.is_cut_off)
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED, "The chain goes on from there.");
}

static phrase cause_of(const logged_change *change) {
    const char *reason = muster_reason_text(change->reason);
    if (change->gate >= 0) return phrase_of("%s (gate %d, %u ahead)", reason, change->gate, change->ahead);
    return change->waits_for.serial ? phrase_of("%s (unit %u)", reason, change->waits_for.serial - 1)
                                    : phrase_of("%s", reason);
}

static void draw_history(ui *widgets, const scene *view, box *rest, muster_unit_id id) {
    logged_change changes[SHOWN_CHANGES];
    int count = state_log_recall(&view->past->states, id, muster_tick(view->world), changes, SHOWN_CHANGES);
    if (count > 0) ui_heading(widgets, rest, "LAST CHANGES");
    for (int i = 0; i < count; i++) {
        box row = cut_top(rest, UI_ROW_HEIGHT);
        ui_words(widgets, &row, ALIGN_RIGHT, TEXT_SMALL, COLOUR_MUTED,
                 phrase_seconds((double)changes[i].tick / MUSTER_TICKS_PER_SECOND).text);
        draw_state(widgets, &row, TEXT_SMALL_BOLD, changes[i].state);
        box words = *rest;
        cut_left(&words, SYMBOL_WIDTH + 3);
        ui_paragraph(widgets, &words, TEXT_SMALL, colour_mix(COLOUR_MUTED, COLOUR_TEXT, 0.4F),
                     cause_of(&changes[i]).text);
        cut_top(rest, words.y - rest->y + 2);
    }
}

// With nobody selected, those who most need asking.
static void draw_troubles(ui *widgets, const scene *view, box *rest) {
    ui_paragraph(widgets, rest, TEXT_BODY, COLOUR_MUTED, "Click a unit to see what it is doing, and why.");
    uint32_t found = 0;
    for (uint32_t row = 0; row < view->bodies.count; row++) {
        if (!view->bodies.id[row].serial || !state_is_trouble(view->bodies.state[row])) continue;
        if (found == 0) ui_heading(widgets, rest, "IN TROUBLE");
        if (found++ < SHOWN_TROUBLES) draw_unit_row(widgets, view, rest, view->bodies.id[row]);
    }
    if (found > SHOWN_TROUBLES)
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_MUTED,
                     phrase_of("and %s more", phrase_count(found - SHOWN_TROUBLES).text).text);
}

void why_unit_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest) {
    muster_unit_id id = why_subject(lab);
    muster_unit_info unit;
    muster_mind mind;
    if (muster_unit_read(view->world, id, &unit) != MUSTER_OK ||
        muster_inspect_mind(view->world, id, &mind) != MUSTER_OK) {
        draw_troubles(widgets, view, rest);
        return;
    }
    unit.order = itinerary_order(view->play, id);
    draw_title(lab, widgets, view, cut_top(rest, TITLE_HEIGHT), id, &unit);
    why_fight_draw(widgets, view, rest, id);
    draw_verdict(widgets, rest, unit.state, why_reason(view->world, id).text);
    cut_top(rest, UI_GAP);
    draw_order(widgets, view, rest, &unit);
    fighter_info fighter;
    if (battle_unit_read(session_battle(view->play), id, &fighter) &&
        fighter.target.serial == unit.target.serial)
        unit.target = (muster_unit_id){0}; // it has been named above
    why_contact_draw(widgets, view, rest, &unit);
    draw_destination(widgets, view->world, rest, id, &unit);
    ui_fact(widgets, rest, "Route", route_of(view->world, id, &unit, &mind).text);
    draw_motion(widgets, view->world, rest, &unit, &mind);
    why_way_draw(widgets, view->world, rest, id);
    draw_chain(widgets, view, rest, id);
    draw_history(widgets, view, rest, id);
}
