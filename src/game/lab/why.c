// What the Why tab is about, and its actions.
#include "game/lab/why.h"

#include "game/actions.h"
#include "game/ui/controls.h"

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

muster_unit_id why_subject(const app *game) {
    if (selection_has(&game->chosen, game->lab.subject)) return game->lab.subject;
    return game->chosen.count > 0 ? game->chosen.units[0] : (muster_unit_id){0};
}

bool why_order(const app *game, uint32_t *index) {
    const session *play = game->shown.play;
    muster_unit_info unit;
    if (game->lab.examined.serial && session_order_find(play, game->lab.examined, index)) return true;
    if (muster_unit_read(app_world(game), why_subject(game), &unit) == MUSTER_OK && unit.order.serial &&
        session_order_find(play, unit.order, index))
        return true;
    *index = session_order_count(play) - 1;
    return session_order_count(play) > 0;
}

phrase why_reason(const muster_world *world, muster_unit_id unit) {
    phrase words = {{0}};
    if (muster_inspect_explain(world, unit, words.text, sizeof words.text) != MUSTER_OK) return words;
    const char *colon = strstr(words.text, ": ");
    return phrase_capital(colon ? colon + strlen(": ") : words.text);
}

void why_turn_to(app *game, int page) {
    game->lab.page = (why_page)page;
    action_run(game, (ui_request){ACTION_TAB, TAB_WHY});
}

void why_ask_unit(app *game, int serial) {
    muster_unit_id unit = {(uint32_t)serial};
    if (!muster_unit_exists(app_world(game), unit)) return;
    if (!selection_has(&game->chosen, unit)) {
        selection_clear(&game->chosen);
        app_check_memory(game, selection_add(&game->chosen, unit));
        selection_changed(game);
    }
    game->lab.subject = unit;
    game->lab.examined = (muster_order_id){0};
    why_turn_to(game, WHY_UNIT);
    muster_unit_info info;
    if (muster_unit_read(app_world(game), unit, &info) == MUSTER_OK &&
        !box_contains(game->lens.focus, camera_to_screen(&game->lens, info.position)))
        camera_look_at(&game->lens, info.position);
    app_log(game, "why unit %d: %s", serial - 1, why_reason(app_world(game), unit).text);
}

void why_ask_neighbour(app *game, int step) {
    const selection *chosen = &game->chosen;
    muster_unit_id subject = why_subject(game);
    for (uint32_t i = 0; i < chosen->count; i++)
        if (chosen->units[i].serial == subject.serial) {
            why_ask_unit(game,
                         (int)chosen->units[(i + chosen->count + (uint32_t)step) % chosen->count].serial);
            return;
        }
}

void why_ask_order(app *game, int serial) {
    game->lab.examined = (muster_order_id){(uint32_t)serial};
    why_turn_to(game, WHY_ORDER);
}

void why_ask(app *game, int unused) {
    (void)unused;
    muster_unit_id pointed = app_points_at_map(game) ? app_unit_under_pointer(game) : (muster_unit_id){0};
    bool is_shown = game->tab == TAB_WHY && !game->side_is_folded;
    if (pointed.serial && (!is_shown || pointed.serial != why_subject(game).serial))
        why_ask_unit(game, (int)pointed.serial);
    else
        action_run(game, (ui_request){ACTION_TAB, is_shown ? TAB_ORDERS : TAB_WHY});
}

void why_draw(app *game, const scene *view, box *rest) {
    static const char *const NAMES[WHY_PAGE_COUNT] = {"Unit", "Order", "Planner"};
    ui_button pages[WHY_PAGE_COUNT];
    for (why_page page = 0; page < WHY_PAGE_COUNT; page++)
        pages[page] =
            (ui_button){{ACTION_WHY_PAGE, (int)page}, .label = NAMES[page], .is_on = page == game->lab.page};
    ui_segments(&game->widgets, cut_top(rest, UI_SEGMENT_HEIGHT), pages, WHY_PAGE_COUNT);
    cut_top(rest, UI_GAP);
    if (game->lab.page == WHY_UNIT) why_unit_draw(game, view, rest);
    if (game->lab.page == WHY_ORDER) why_order_draw(game, view, rest);
    if (game->lab.page == WHY_PLANNER) why_planner_draw(game, rest);
}
