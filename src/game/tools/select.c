// The usual tool: the left button selects, and the right one sends, follows, attacks, approaches, or draws a
// line or a front.
#include "game/session/allegiance.h"
#include "game/session/attack_orders.h"
#include "game/session/contact_orders.h"
#include "game/session/orders.h"
#include "game/tools/drag_orders.h"
#include "game/tools/pointing.h"
#include "game/view/aims.h"
#include "play/goals.h"

#define LEAST_DRAG_POINTS 5.0F

static bool is_drag(const tool_state *tools, vec pressed, vec released) {
    return vec_distance(pressed, released) * tools->viewport->lens.now.zoom >= LEAST_DRAG_POINTS;
}

static bool pick(const tool_state *tools, vec pressed, vec released, selection *picked) {
    muster_bodies bodies = pointed_bodies(tools);
    if (is_drag(tools, pressed, released))
        return selection_add_area(picked, &bodies, box_between(pressed, released), NULL);
    muster_unit_id unit = unit_under_pointer(tools);
    muster_unit_info info;
    if (tools->input->mouse.clicks < 2 || muster_unit_read(runs_world(tools->runs), unit, &info) != MUSTER_OK)
        return selection_add(picked, unit);
    return selection_add_area(
        picked, &bodies, camera_box_to_world(&tools->viewport->lens, tools->viewport->lens.view), &info.type);
}

// A box over a melee takes one side. In a level or a battle, that is the player's.
static bool keep_one_side(const tool_state *tools, bool is_box, selection *picked) {
    if (goals_are_open(runs_play(tools->runs)) && tools->runs->plan->goals.player.given) return true;
    if (commanded_team(runs_play(tools->runs)) >= 0) {
        muster_unit_id clicked = is_box ? (muster_unit_id){0} : unit_under_pointer(tools);
        if (!clicked.serial || takes_orders(runs_play(tools->runs), clicked))
            return commander_keep_own(tools->commander, picked);
        selection_clear(picked);
        return selection_add(picked, clicked);
    }
    muster_bodies bodies = pointed_bodies(tools);
    return selection_keep_one_team(picked, &bodies, is_box ? (muster_unit_id){0} : unit_under_pointer(tools));
}

static void release(tool_state *tools, vec pressed, vec released) {
    if (!is_drag(tools, pressed, released) && !unit_under_pointer(tools).serial &&
        door_under_pointer(tools) >= 0) {
        runs_toggle_door(tools->runs, door_under_pointer(tools));
        return;
    }
    selection picked = {0};
    if (!tools->input->shift_is_down) selection_clear(&tools->commander->chosen);
    feedback_check_memory(tools->feedback,
                          pick(tools, pressed, released, &picked) &&
                              keep_one_side(tools, is_drag(tools, pressed, released), &picked) &&
                              selection_toggle(&tools->commander->chosen, &picked));
    selection_free(&picked);
    selection_changed(tools->commander);
}

static void order_at_click(tool_state *tools, vec place, muster_unit_id stranger) {
    muster_wall_id house = stranger.serial ? (muster_wall_id){0} : house_to_approach(tools->commander, place);
    unit_offer offer = offer_for_unit(tools->commander, stranger);
    if (offer == OFFER_ATTACK)
        order_attack(tools->commander, stranger);
    else if (offer == OFFER_APPROACH)
        order_approach_unit(tools->commander, stranger, scope_in_use(tools));
    else if (house.serial)
        order_approach_wall(tools->commander, house, place);
    else
        order_surround(tools->commander, place, offer == OFFER_FOLLOW ? stranger : (muster_unit_id){0}, 0);
}

static void right_release(tool_state *tools, vec pressed, vec released) {
    if (!drag_order_give(tools, pressed, released, PURPOSE_NONE))
        order_at_click(tools, pressed, tools->input->mouse.pressed_stranger);
}

static void draw_offer(const tool_state *tools, const scene *view) {
    if (view->offer == OFFER_ATTACK) draw_attack_offer(tools, view, view->hovered);
    if (view->offer == OFFER_APPROACH) draw_unit_offer(tools, view, view->hovered);
    if (view->hovered.serial || !pointer_asks(tools)) return;
    muster_wall_id house = house_to_approach(tools->commander, viewport_pointer_place(tools->viewport));
    if (house.serial) draw_wall_offer(tools, view, house, "Right-click");
}

// No route is shorter than the straight line, so all beyond the ring is too far.
static void draw_route_limit(const tool_state *tools, const scene *view) {
    float limit = option_value(&tools->commander->options, OPTION_ROUTE_LIMIT);
    if (limit > 0 && tools->commander->chosen.count > 0)
        draw_range_ring(
            view, scene_point(view, selection_centre(&tools->commander->chosen, &view->bodies, view->lag)),
            limit, colour_fade(COLOUR_WARNING, 0.4F));
}

static void draw(const tool_state *tools, const scene *view) {
    draw_offer(tools, view);
    draw_route_limit(tools, view);
    if (tools->input->mouse.held == DRAG_ORDER) drag_order_draw(tools, view, COLOUR_ANCHOR);
    if (tools->input->mouse.held != DRAG_TOOL ||
        !is_drag(tools, tools->input->mouse.pressed_place, viewport_pointer_place(tools->viewport)))
        return;
    box area = box_between(scene_point(view, tools->input->mouse.pressed_place), tools->input->mouse.at);
    draw_catch(view, area, commanded_team(view->play), COLOUR_INFO);
}

const tool SELECT_TOOL = {
    .release = release, .right_release = right_release, .draw = draw, .works_doors = true};
