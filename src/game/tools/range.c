// Takes one click or drag: the middle and the radius of a ring for the selection to stand on.
#include "game/session/orders.h"
#include "game/tools/pointing.h"
#include "game/view/aims.h"

static void release(tool_state *tools, vec pressed, vec released) {
    (void)released;
    tools->range = tool_dragged_radius(tools, tools->range);
    order_surround(tools->commander, pressed, tools->input->mouse.pressed_stranger, tools->range);
    if (!tools->input->shift_is_down) tool_choose(tools, &SELECT_TOOL);
}

static void draw(const tool_state *tools, const scene *view) {
    bool is_pressed = tools->input->mouse.held == DRAG_TOOL;
    if (tools->commander->chosen.count == 0 || (!is_pressed && !viewport_points_at_map(tools->viewport)))
        return;
    muster_unit_id target = is_pressed ? tools->input->mouse.pressed_stranger : stranger_under_pointer(tools);
    muster_unit_info unit;
    bool follows = muster_unit_read(view->world, target, &unit) == MUSTER_OK;
    vec centre = is_pressed ? scene_point(view, tools->input->mouse.pressed_place) : tools->input->mouse.at;
    if (follows) {
        centre = scene_unit_point(view, &unit);
        draw_target_mark(view, &unit, COLOUR_FOLLOW);
    }
    float range = is_pressed ? tool_dragged_radius(tools, tools->range) : tools->range;
    colour paint = follows ? COLOUR_FOLLOW : COLOUR_RANGE;
    draw_disc(view->target, centre, range * scene_zoom(view), colour_fade(paint, 0.06F));
    draw_range_ring(view, centre, range, paint);
    labels_add(view->tags, view->faces, box_around(centre, range * scene_zoom(view)), paint,
               phrase_of("%s %.0f", follows ? "follow at" : "range", (double)range).text);
}

const tool RANGE_TOOL = {.hint = "Click a place or a unit to surround. Drag out from it to set the range.",
                         .release = release,
                         .right_release = tool_put_away,
                         .draw = draw};
