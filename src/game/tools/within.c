// Takes one click or drag: a circle for the selection to get into, and perhaps to leave the map by.
#include "game/session/contact_orders.h"
#include "game/tools/tool.h"
#include "game/view/aims.h"

static void release(tool_state *tools, vec pressed, vec released) {
    (void)released;
    tools->within = tool_dragged_radius(tools, tools->within);
    order_within(tools->commander, pressed, tools->within);
    if (!tools->input->shift_is_down) tool_choose(tools, &SELECT_TOOL);
}

static void draw(const tool_state *tools, const scene *view) {
    bool is_pressed = tools->input->mouse.held == DRAG_TOOL;
    if (tools->commander->chosen.count == 0 || (!is_pressed && !viewport_points_at_map(tools->viewport)))
        return;
    float within = is_pressed ? tool_dragged_radius(tools, tools->within) : tools->within;
    bool leaves = tools->commander->options.steps[OPTION_THEN] == MUSTER_THEN_REMOVE;
    box bounds = draw_within(
        view, is_pressed ? tools->input->mouse.pressed_place : viewport_pointer_place(tools->viewport),
        within, leaves, 1);
    labels_add(view->tags, view->faces, bounds, COLOUR_WITHIN,
               phrase_of("within %.0f%s", (double)within, leaves ? ", then leave" : "").text);
}

const tool WITHIN_TOOL = {.hint = "Click where they should get to. Drag out from it to set how near.",
                          .release = release,
                          .right_release = tool_put_away,
                          .draw = draw,
                          .options = 1U << OPTION_THEN};
