// Takes one click or drag: an enemy to attack, or a place, a line or a front to attack-move to.
#include "game/session/attack_orders.h"
#include "game/tools/drag_orders.h"
#include "game/tools/pointing.h"

static void finish(tool_state *tools) {
    if (!tools->input->shift_is_down) tool_choose(tools, &SELECT_TOOL);
}

static void minimap_click(tool_state *tools, vec place) {
    order_attack_move(tools->commander, place);
    finish(tools);
}

static void release(tool_state *tools, vec pressed, vec released) {
    muster_unit_id clicked = tools->input->mouse.pressed_stranger;
    if (!drag_order_give(tools, pressed, released, attack_purpose(tools->commander))) {
        if (can_attack(tools->commander, clicked))
            order_attack(tools->commander, clicked);
        else
            order_attack_move(tools->commander, pressed);
    }
    finish(tools);
}

static void draw(const tool_state *tools, const scene *view) {
    if (tools->input->mouse.held == DRAG_TOOL && drag_order_draw(tools, view, COLOUR_ATTACK)) return;
    if (!viewport_points_at_map(tools->viewport)) return;
    muster_unit_id pointed = stranger_under_pointer(tools);
    if (can_attack(tools->commander, pointed)) {
        draw_attack_offer(tools, view, pointed);
        return;
    }
    draw_ring(view->target, tools->input->mouse.at, 9, 1.5F, COLOUR_ATTACK);
    draw_attack_badge(tools, view);
}

const tool ATTACK_TOOL = {.hint = "Click a place or an enemy, or drag a front. Right-click cancels.",
                          .release = release,
                          .right_release = tool_put_away,
                          .minimap_click = minimap_click,
                          .draw = draw};
