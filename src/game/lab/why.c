// What the Why tab is about, and its actions.
#include "game/lab/why.h"

#include "game/model/itinerary.h"
#include "game/ui/controls.h"
#include "play/skirmish_setup.h"

#include <string.h>

// One that walks at full pace may brush against a neighbour, but it does not wait for it.
static bool is_unhindered(const muster_world *world, muster_unit_id id, const muster_mind *mind) {
    const float full_pace = 0.85F;
    muster_unit_info unit;
    return muster_unit_read(world, id, &unit) == MUSTER_OK && unit.state == MUSTER_MOVING &&
           vec_dot(unit.velocity, mind->wanted) > full_pace * vec_dot(mind->wanted, mind->wanted);
}

wait_chain wait_chain_from(const muster_world *world, muster_unit_id first) {
    wait_chain chain = {0};
    muster_mind mind;
    for (muster_unit_id unit = first; muster_inspect_mind(world, unit, &mind) == MUSTER_OK;) {
        for (int i = 0; i < chain.count; i++) chain.is_ring |= chain.units[i].serial == unit.serial;
        chain.is_cut_off = !chain.is_ring && chain.count == MOST_CHAIN_LINKS;
        if (chain.is_ring || chain.is_cut_off) break;
        chain.units[chain.count++] = unit;
        if (is_unhindered(world, unit, &mind)) break;
        unit = mind.waits_for;
    }
    return chain;
}

muster_unit_id why_subject(const lab_state *lab) {
    if (selection_has(&lab->commander->chosen, lab->subject)) return lab->subject;
    return lab->commander->chosen.count > 0 ? lab->commander->chosen.units[0] : (muster_unit_id){0};
}

bool why_order(const lab_state *lab, uint32_t *index) {
    const session *play = runs_play(lab->runs);
    if (lab->examined.serial && session_order_find(play, lab->examined, index)) return true;
    if (session_order_find(play, itinerary_order(play, why_subject(lab)), index)) return true;
    *index = session_order_count(play) - 1;
    return session_order_count(play) > 0;
}

phrase why_reason(const muster_world *world, muster_unit_id unit) {
    phrase words = {{0}};
    if (muster_inspect_explain(world, unit, words.text, sizeof words.text) != MUSTER_OK) return words;
    const char *colon = strstr(words.text, ": ");
    return phrase_capital(colon ? colon + strlen(": ") : words.text);
}

void why_turn_to(lab_state *lab, int page) {
    lab->page = (why_page)page;
    feedback_post(lab->feedback, NEWS_ASKED_WHY);
}

void why_ask_unit(lab_state *lab, int serial) {
    muster_unit_id unit = {(uint32_t)serial};
    if (!muster_unit_exists(runs_world(lab->runs), unit) || session_keeps_secret(runs_play(lab->runs), unit))
        return;
    if (!selection_has(&lab->commander->chosen, unit)) {
        selection_clear(&lab->commander->chosen);
        feedback_check_memory(lab->feedback, selection_add(&lab->commander->chosen, unit));
        selection_changed(lab->commander);
    }
    lab->subject = unit;
    lab->examined = (muster_order_id){0};
    why_turn_to(lab, WHY_UNIT);
    muster_unit_info info;
    if (muster_unit_read(runs_world(lab->runs), unit, &info) == MUSTER_OK &&
        !box_contains(lab->viewport->lens.focus, camera_to_screen(&lab->viewport->lens, info.position)))
        camera_look_at(&lab->viewport->lens, info.position);
    feedback_log(lab->feedback, "why unit %d: %s", serial - 1, why_reason(runs_world(lab->runs), unit).text);
}

void why_ask_neighbour(lab_state *lab, int step) {
    const selection *chosen = &lab->commander->chosen;
    muster_unit_id subject = why_subject(lab);
    for (uint32_t i = 0; i < chosen->count; i++)
        if (chosen->units[i].serial == subject.serial) {
            why_ask_unit(lab,
                         (int)chosen->units[(i + chosen->count + (uint32_t)step) % chosen->count].serial);
            return;
        }
}

void why_ask_order(lab_state *lab, int serial) {
    lab->examined = (muster_order_id){(uint32_t)serial};
    why_turn_to(lab, WHY_ORDER);
}

void why_draw(const lab_state *lab, ui *widgets, const scene *view, box *rest) {
    static const char *const NAMES[WHY_PAGE_COUNT] = {"Unit", "Order", "Planner"};
    ui_button pages[WHY_PAGE_COUNT];
    for (why_page page = 0; page < WHY_PAGE_COUNT; page++)
        pages[page] =
            (ui_button){{ACTION_WHY_PAGE, (int)page}, .label = NAMES[page], .is_on = page == lab->page};
    ui_segments(widgets, cut_top(rest, UI_SEGMENT_HEIGHT), pages, WHY_PAGE_COUNT);
    cut_top(rest, UI_GAP);
    if (lab->page == WHY_UNIT) why_unit_draw(lab, widgets, view, rest);
    if (lab->page == WHY_ORDER) why_order_draw(lab, widgets, view, rest);
    if (lab->page == WHY_PLANNER) why_planner_draw(lab, widgets, rest);
}
